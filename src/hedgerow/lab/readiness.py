"""Probes that wait until an installed chart has taken effect."""

import json

from hedgerow.api.labels import API_VERSION
from hedgerow.errors import HedgerowError
from hedgerow.lab.processes import Daemon, wait_until
from hedgerow.lab.tools import Tools

_SENTINEL = "hedgerow-lab-sentinel"


def await_crds(tools: Tools) -> None:
    """One list, where `kubectl wait` takes a tenth of a second for each."""

    def established() -> bool:
        return all(
            any(
                (each["type"], each["status"]) == ("Established", "True")
                for each in crd["status"].get("conditions") or ()
            )
            for crd in tools.get("crds")["items"]
        )

    wait_until("the CRDs are established", established)


def await_policies(tools: Tools, *daemons: Daemon) -> None:
    """Policies take effect late but in order: once one made now refuses, all earlier ones are enforced."""
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["namespaces"], "operations": ["CREATE"]}
    common = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"generateName": f"{_SENTINEL}-"}}
    constraints = {"resourceRules": [{**rule, "resourceNames": [_SENTINEL]}]}
    policy = {"matchConstraints": constraints, "validations": [{"expression": "false"}]}

    def create(kind: str, spec: object) -> str:
        manifest = json.dumps({**common, "kind": kind, "spec": spec})
        return tools.run("kubectl", "create", "-f-", "-oname", "--validate=false", stdin=manifest).strip()

    created = create("ValidatingAdmissionPolicy", policy)
    name = created.partition("/")[2]
    bound = create("ValidatingAdmissionPolicyBinding", {"policyName": name, "validationActions": ["Deny"]})
    dry_run = ("create", "namespace", _SENTINEL, "--dry-run=server")
    wait_until("admission policies are enforced", lambda: name in tools.attempt("kubectl", *dry_run).stderr, *daemons)
    tools.run("kubectl", "delete", bound, created, "--wait=false")


def await_aggregated_roles(tools: Tools, *daemons: Daemon) -> None:
    def aggregated() -> bool:
        roles = {role["metadata"]["name"]: role for role in tools.get("clusterroles")["items"]}
        return all(
            rule in (roles[whole].get("rules") or ())
            for whole in ("view", "edit", "admin")
            for part in roles.values()
            if f"rbac.authorization.k8s.io/aggregate-to-{whole}" in part["metadata"].get("labels", {})
            for rule in part.get("rules") or ()
        )

    wait_until("view, edit and admin are aggregated", aggregated, *daemons)


def await_webhook(tools: Tools, namespace: str, *daemons: Daemon) -> None:
    """An Export in Hedgerow's own namespace is always refused, and only the webhook can say so."""
    metadata = {"name": "probe", "namespace": namespace}
    probe = {"apiVersion": API_VERSION, "kind": "Export", "metadata": metadata, "spec": {"name": "probe"}}

    def refused() -> bool:
        arguments = ("create", "-f-", "--dry-run=server", "--validate=false")
        return 'Export "probe" refused' in tools.attempt("kubectl", *arguments, stdin=json.dumps(probe)).stderr

    wait_until("the API server reaches the webhook", refused, *daemons)


def await_pods(tools: Tools, namespace: str) -> None:
    if tools.attempt(
        "kubectl", "rollout", "status", "deployment/hedgerow", "-n", namespace, "--timeout=150s"
    ).returncode:
        events = tools.attempt("kubectl", "events", "-n", namespace, "--types=Warning").stdout
        logs = tools.attempt("kubectl", "logs", "deployment/hedgerow", "-n", namespace, "--tail=10").stdout
        raise HedgerowError(f"The operator's Pods did not become ready.\n{events}{logs}")
