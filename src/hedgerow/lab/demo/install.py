"""Manifests are installed with no more than their tenant holds, and a change to them waits for approval."""

import shlex

from hedgerow.lab.demo.runner import ScenarioRunner

_BUNDLE = "{apiVersion: v1, kind: ConfigMap, metadata: {name: greeting}, data: {text: %s}}"
_INSTALL = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    metadata: {name: hello, namespace: apps}
    spec: {serviceAccountName: %s, source: {configMaps: [{name: hello-v1}]}}
"""
_STATE = "kubectl -n apps get scopedinstall hello -o jsonpath='{.status.conditions[0].reason}'"
_GREETING = "kubectl -n apps get configmap greeting -o jsonpath='{.data.text}'"


def play(runner: ScenarioRunner) -> None:
    runner.title(
        "Installing with a tenant's permissions",
        "lead is admin of apps and may approve there. junior may only create ScopedInstalls. "
        "The account root is cluster-admin.",
    )
    runner.prepare(
        "create namespace apps",
        "-n apps create rolebinding lead --clusterrole=admin --user=lead",
        "-n apps create role approver --verb=create --resource=approvals.hedgerow.dev",
        "-n apps create rolebinding approver --role=approver --user=lead",
        "-n apps create role installs --verb=create --resource=scopedinstalls.hedgerow.dev",
        "-n apps create rolebinding junior --role=installs --user=junior",
        "create clusterrolebinding apps-root --clusterrole=cluster-admin --serviceaccount=apps:root",
        f"-n apps create configmap hello-v1 --from-literal={shlex.quote('hello.yaml=' + _BUNDLE % 'hello')}",
    )
    (runner.lab.folder / "hello.yaml").write_text(_BUNDLE % "hello")
    runner.say("Nobody can borrow an account that holds more than they do.")
    runner.refused("junior", "kubectl create -f -", "may not use the account root", _INSTALL % "root")
    runner.say("The plan says what the manifests need, and writes an account with just that.")
    runner.do("lead", "hedgerow plan hello.yaml -n apps --config-map hello-v1")
    runner.pipe("lead", "hedgerow plan hello.yaml -n apps --config-map hello-v1 --rbac", "kubectl apply -f -")
    runner.do("lead", "kubectl create -f -", _INSTALL % "installer")
    runner.sees("lead", _GREETING, "hello")
    runner.say("Someone swaps the source's content. That waits for an approval of exactly this plan.")
    runner.prepare(
        "-n apps patch configmap hello-v1 -p " + shlex.quote('{"data": {"hello.yaml": "%s"}}' % (_BUNDLE % "howdy"))
    )
    runner.sees("lead", _STATE, "AwaitingApproval")
    digest = runner.lab.admin.get("scopedinstall/hello", "-n", "apps")["status"]["plan"]["digest"]
    runner.do("lead", f"hedgerow approve hello -n apps --digest {digest}")
    runner.sees("lead", _GREETING, "howdy")
