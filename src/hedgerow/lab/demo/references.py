"""Another operator's object may name a foreign Secret only with its owner's consent."""

from hedgerow.lab.demo.runner import ScenarioRunner

_STACK = """
    apiVersion: pulumi.com/v1
    kind: Stack
    metadata: {name: app, namespace: infra}
    spec: {envRefs: {TOKEN: {type: Secret, secret: {namespace: vault, name: cloud, key: token}}}}
"""
_EXPORT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: Export
    metadata: {name: cloud, namespace: vault}
    spec: {mode: Reference, name: cloud, to: {names: [infra]}}
"""


def play(runner: ScenarioRunner) -> None:
    cast = "keeper is admin of vault, and builder of infra. Pulumi's operator itself is not running."
    runner.title("Another operator's references", cast)
    runner.define("pulumi.com/v1", "Stack")
    runner.teams(vault="keeper", infra="builder")
    runner.say("A Stack that names another namespace's Secret is refused, with the way out.")
    runner.refused("builder", "kubectl create -f -", "without consent", _STACK)
    runner.say("The Secret's owner agrees.")
    runner.do("keeper", "kubectl create -f -", _EXPORT)
    runner.do("builder", "kubectl create -f -", _STACK)
    runner.say("The owner withdraws. The Stack is stored already, so it is reported.")
    runner.do("keeper", "kubectl -n vault delete export cloud")
    runner.sees("builder", "kubectl -n infra get events -o custom-columns=:.reason --no-headers", "ReferenceViolation")
