"""A credential goes from a platform team to a tenant, and is taken back."""

from hedgerow.lab.demo.runner import ScenarioRunner

_EXPORT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: Export
    metadata: {name: db, namespace: manager}
    spec: {name: db, keys: [{key: password}], to: {names: [team-a]}}
"""
_IMPORT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: Import
    metadata: {name: db, namespace: team-a}
    spec: {from: manager, export: db}
"""
_READ_COPY = "kubectl -n team-a get secret db -o go-template='{{.data.password | base64decode}}'"


def play(runner: ScenarioRunner) -> None:
    runner.title(
        "Sharing a Secret",
        "owner is admin of the namespace manager, and tenant of team-a. "
        "intern may write Exports in manager, but not read Secrets.",
    )
    runner.teams(**{"manager": "owner", "team-a": "tenant"})
    runner.prepare(
        "-n manager create role exporter --verb=create --resource=exports.hedgerow.dev",
        "-n manager create rolebinding intern --role=exporter --user=intern",
        "-n manager create secret generic db --from-literal=password=first --from-literal=root=never-shared",
    )
    runner.say("Nobody can share what they may not read.")
    runner.refused("intern", "kubectl create -f -", "may not get secrets/db", _EXPORT)
    runner.say("One side's consent is not enough.")
    runner.do("tenant", "kubectl create -f -", _IMPORT)
    runner.sees("tenant", "kubectl -n team-a get imports", "NotExported")
    runner.say("The owner agrees too, to one key, and the copy appears.")
    runner.do("owner", "kubectl create -f -", _EXPORT)
    runner.sees("tenant", _READ_COPY, "first")
    runner.say("The copy is read-only, even for the namespace's admin.")
    runner.refused("tenant", "kubectl -n team-a label secret db hedgerow.dev/managed-", "read-only copy")
    runner.say("The owner rotates the password, and the copy follows.")
    runner.do("owner", """kubectl -n manager patch secret db -p '{"stringData":{"password":"second"}}'""")
    runner.sees("tenant", _READ_COPY, "second")
    runner.say("The owner withdraws. The copy goes, and the tenant is told.")
    runner.do("owner", "kubectl -n manager delete export db")
    runner.sees("tenant", "kubectl -n team-a get secret db", "NotFound")
    runner.sees("tenant", "kubectl -n team-a get events -o custom-columns=:.message --no-headers", "has ended")
