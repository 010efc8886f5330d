"""A team opens its database to another, and closes it again."""

from hedgerow.lab.demo.runner import ScenarioRunner

_IMPORT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: Import
    metadata: {name: postgres, namespace: orders}
    spec: {from: data, resource: services, podSelector: {matchLabels: {app: api}}}
"""
_WHO = "hedgerow who service/postgres -n data"


def play(runner: ScenarioRunner) -> None:
    runner.title("Traffic by consent", "dana owns the team data, and otto the team orders. Each is isolated.")
    for team, owner in (("data", "dana"), ("orders", "otto")):
        runner.lab.admin.run("hedgerow", "team", "create", team, "--owner", f"user:{owner}")
    runner.prepare("-n data create service clusterip postgres --tcp=5432")
    runner.say("A team cannot take its own isolation away.")
    runner.refused("dana", "kubectl -n data delete networkpolicy isolation", "the team's isolation")
    runner.say("The owner offers its database for 30 days. That opens nothing yet.")
    runner.sees("dana", "hedgerow share service/postgres -n data --to orders --expires 30d --export-only", "created")
    runner.sees("dana", "kubectl -n data get exports -o wide", "Each receiver needs an Import")
    runner.say("The receiver accepts, for some of its Pods. It gets a name for the Service, and the way is opened.")
    runner.do("otto", "kubectl create -f -", _IMPORT)
    runner.sees("otto", "kubectl -n orders get services", "postgres.data.svc.cluster.local")
    runner.sees("admin", _WHO, "Pods with app=api, on 5432/TCP")
    runner.say("The receiver withdraws, and the way is closed.")
    runner.do("otto", "kubectl -n orders delete import postgres")
    runner.sees("dana", "kubectl -n data get exports -o wide", "Open to 0 namespaces")
