"""The roles, bindings and bundles that the machine's users choose from."""

import json

from tests.support.api import manifest
from tests.support.cluster import RBAC, role_ref, rule
from tests.support.gadgets import GADGETS
from tests.support.rule.record import ACCOUNT, APP, CHART, SOURCE, TREE_SELECT, VALUES
from tests.support.rule.state import GROUPS


def _managing(*resources):
    return [rule("get create update patch delete", resource) for resource in resources]


_SHARING = _managing("exports.hedgerow.dev", "imports.hedgerow.dev")
_TREE = _managing("subnamespaces.hedgerow.dev", "handovers.hedgerow.dev")
_BINDING = _managing(f"roles.{RBAC}", f"rolebindings.{RBAC}")
_INSTALLING = _managing("scopedinstalls.hedgerow.dev", "approvals.hedgerow.dev", "configmaps")
_SERVING = _managing("services", "persistentvolumeclaims", "ingresses.networking.k8s.io", GADGETS)
OWNING = [
    *(*_SHARING, *_TREE, *_BINDING, *_INSTALLING, *_SERVING),
    *(*_managing("secrets", "networkpolicies.networking.k8s.io"), rule("list", "secrets")),
]

# Each holds a single verb on a single kind.
CLERKS = {
    f"{verb}-{resource.partition('.')[0]}": [rule(verb, resource)]
    for verbs, resource in (
        ("create patch delete", "subnamespaces.hedgerow.dev"),
        *(("create", f"{kind}.hedgerow.dev") for kind in ("handovers", "exports", "imports", "approvals")),
        ("patch", "scopedinstalls.hedgerow.dev"),
        ("patch", "configmaps"),
        ("get create", "secrets"),
    )
    for verb in verbs.split()
}
TENANT_ROLES = ("owner", "landlord", "builder", "sharer", "courier")
NOBODY = {"names": [], "subtreeOf": [], "except": [], "all": False}
CLASSES = "priorityclasses.scheduling.k8s.io"  # each needs a ClusterExport
REFERENCE_POLICY = {"resources": [GADGETS], "references": [{"path": "spec.source", "resource": "secrets"}]}


def cluster_roles(admin_rules):
    """An owner holds all that the cluster's role `admin` does."""
    owning = [*admin_rules, *OWNING]
    return {
        "owner": owning,
        "landlord": [*owning, rule("update delete", "namespaces")],
        "builder": [*_TREE, *_BINDING],
        "sharer": [*_SHARING, rule("get", "secrets")],
        "courier": [*_SHARING, *_INSTALLING, rule("create", "secrets")],
        "webmaster": [*_SHARING, *_SERVING],
        "installer": [*_BINDING, *_managing("exports.hedgerow.dev", "secrets", "configmaps")],
        "approver": [rule("approve", "scopedinstalls.hedgerow.dev"), rule("create", "approvals.hedgerow.dev")],
        "opt-in": [rule("impersonate", "serviceaccounts", ACCOUNT)],
        "everything": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}],
        **CLERKS,
    }


ROLE_RULES = [[rule("get", "configmaps")], [rule("get", "secrets")], [rule("get create", f"roles.{RBAC}")]]


def subject(name):
    return {"apiGroup": RBAC, "kind": "User" if name in GROUPS else "Group", "name": name}


def service_account(namespace, name=ACCOUNT):
    return {"kind": "ServiceAccount", "namespace": namespace, "name": name}


def binding(kind, role, holder):
    return {"roleRef": role_ref(kind, role), "subjects": [holder]}


def markings(left_out):
    """Metadata that keeps a Role or RoleBinding from some or all of the namespaces below."""
    return [
        {"annotations": {"propagate.hnc.x-k8s.io/none": "true"}},
        {"annotations": {TREE_SELECT: f"!{left_out}"}},
        {"annotations": {TREE_SELECT.lower(): f"!{left_out}"}},
        {"labels": {"app.kubernetes.io/managed-by": "Helm"}},
    ]


def source_of(namespace):
    return f"of-{namespace}"


def export_spec(namespace, to, descends=False):
    """Every field is given, so that it can replace another spec as a merge patch."""
    source = {"mode": "Copy", "resource": "secrets", "name": source_of(namespace)}
    return {**source, "to": NOBODY | to, "toDescendants": descends}


PLACEHOLDER = "{{ .Values.value }}"
CHART_FILES = {"Chart.yaml": json.dumps({"apiVersion": "v2", "name": APP, "version": "1.0.0"})}
INSTALL_SPEC = {
    "serviceAccountName": ACCOUNT,
    "source": {"configMaps": [{"name": CHART}, {"name": SOURCE, "path": "templates"}]},
    "valuesFrom": [{"configMap": {"name": VALUES}}],
    "interval": "1h",
}


def bundle(namespace, revision, receiver, holder, has_token):
    """The data of an install's source. Every revision has the same kinds, so only what it hands out differs."""
    token = {
        "type": "kubernetes.io/service-account-token",
        "annotations": {"kubernetes.io/service-account.name": ACCOUNT},
    }
    items = [
        manifest("ConfigMap", "", APP, data={"revision": revision, "value": PLACEHOLDER}),
        manifest("Secret", "", APP),
        manifest("Export", "", APP, spec=export_spec(namespace, {"names": [receiver]})),
        manifest("Role", "", APP, rules=ROLE_RULES[0]),
        manifest("RoleBinding", "", APP, **binding("Role", APP, subject(holder))),
        *[manifest("Secret", "", "token", **token)] * has_token,
    ]
    return {"all.json": json.dumps({"apiVersion": "v1", "kind": "List", "items": items})}
