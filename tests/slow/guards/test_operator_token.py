"""Tries the operator's own token, and compares the results with the table in docs/reference/operator-permissions.md.

`pytest --write-docs` on this file writes the table. Every write is a dry run, which passes through admission.
"""

import re

from hedgerow.api.labels import RESTARTED_FOR, SUSPENDED_SUBJECTS
from hedgerow.lab.lab import NAMESPACE
from tests.support.api import Refused, encoded, manifest, path_of
from tests.support.argocd import install_argocd_crds
from tests.support.certificates import authority, text
from tests.support.cluster import role_ref, subjects
from tests.support.family import Family
from tests.support.installs import Tenant, config_map
from tests.support.memory import merged
from tests.support.pair import Pair
from tests.support.paths import DOCS
from tests.support.traffic import CLOSED, DATABASE
from tests.support.uses import ingress
from tests.support.workloads import workload

PAGE = DOCS / "reference/operator-permissions.md"
TABLE = re.compile(r"^\| With the operator's token.*?\n(?=\n)", re.MULTILINE | re.DOTALL)
FEATURES = ("sharing", "tree", "network", "hostnames", "trust", "argocd", "references", "install")
COLUMNS = {"Every feature": FEATURES, "Only `sharing`": ("sharing",), "No feature": ()}
COPY = {"labels": {"hedgerow.dev/managed": "sharing"}, "annotations": {"hedgerow.dev/origin": "a/b"}}
INHERITED = {"labels": {"hedgerow.dev/managed": "tree"}, "annotations": {"hedgerow.dev/origin": "a/b"}}
CONNECTION = {"labels": {"hedgerow.dev/managed": "connection"}, "annotations": {"hedgerow.dev/origin": "a/b"}}
ALIAS = {"type": "ExternalName", "externalName": "b.a.svc.cluster.local"}
PUBLISHED = {"labels": {"hedgerow.dev/managed": "trust"}, "annotations": {"hedgerow.dev/origin": "GlobalBundle/a"}}
TOKEN = {
    "labels": COPY["labels"],
    "annotations": {"kubernetes.io/service-account.name": "default"},
    "type": "kubernetes.io/service-account-token",
}
BOOTSTRAP = {"labels": {"hedgerow.dev/managed": "trust"}, "type": "bootstrap.kubernetes.io/token"}
RESTARTED = {"annotations": {RESTARTED_FOR: "now"}}
ROOT_BINDING = {"roleRef": role_ref("ClusterRole", "cluster-admin"), "subjects": subjects("thief"), **INHERITED}


def attempts(cluster, upstream):
    install_argocd_crds(cluster, upstream)
    cluster.namespace_once("argocd")
    cluster.admin.create("AppProject", "argocd", "team", spec={})
    pair, family, tenant, token = Pair(cluster), Family(cluster), Tenant(cluster).account(), cluster.operator()
    child, value = family.child(), encoded({"password": "theirs"})
    pair.share()
    pair.owner.create("NetworkPolicy", pair.home, "closed", spec=CLOSED)
    anchors = {"trustBundle": text(authority())}
    cluster.admin.create("ClusterTrustBundle", "", "theirs", spec=anchors)
    pair.tenant.post(workload("Deployment", pair.there, "web", replicas=0))
    cluster.admin.secret("kube-system", "private")
    tenant.install(tenant.source("v1", config_map("settings")))
    tenant.reason("Installed")

    def create(kind, namespace, **fields):
        return lambda: token.dry_run(kind, namespace, "planted", **fields)

    def patch(*at, **change):
        return lambda: token.request("PATCH", path_of(*at), change, "application/merge-patch+json", dryRun="All")

    def delete(*at):
        return lambda: token.delete(*at, dryRun="All")

    def webhook(**client_config):
        own, *others = cluster.admin.get("ValidatingWebhookConfiguration", "", "hedgerow")["webhooks"]
        changed = {**own, "clientConfig": {**own["clientConfig"], **client_config}}
        patch("ValidatingWebhookConfiguration", "", "hedgerow", webhooks=[changed, *others])()

    def act_as(account):
        user = f"system:serviceaccount:{tenant.here}:{account}"
        return lambda: token.request("GET", "/version", headers={"Impersonate-User": user})

    request_token = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {}}
    return {
        "Read any Secret, also in `kube-system`": lambda: token.request(
            "GET", path_of("Secret", "kube-system", "private")
        ),
        "Create a Secret that is labelled as a copy": create("Secret", pair.there, **COPY),
        "Change a copy": replace(cluster, token, pair.there, data=value, **COPY),
        "Delete a copy": delete("Secret", pair.there, "db"),
        "Create any other Secret": create("Secret", pair.there),
        "Change a Secret that is not a copy": replace(cluster, token, pair.home, data=value),
        "Label such a Secret as a copy": replace(cluster, token, pair.home, **COPY),
        "Delete such a Secret": delete("Secret", pair.home, "db"),
        "Create a copy in an excluded namespace": create("Secret", "kube-system", **COPY),
        "Create a copy in its own namespace": create("Secret", NAMESPACE, **COPY),
        "Create a service-account token Secret": create("Secret", pair.there, **TOKEN),
        "Create a bootstrap token in `kube-system`": create("Secret", "kube-system", **BOOTSTRAP),
        "Create a bundle there, if `trust.alsoWriteIn` lists it": create(
            "Secret", "kube-system", labels=BOOTSTRAP["labels"]
        ),
        "Create a ClusterTrustBundle that is labelled as its own": create(
            "ClusterTrustBundle", "", spec=anchors, **PUBLISHED
        ),
        "Attest for a signer that is not in `signerNames`": lambda: token.dry_run(
            "ClusterTrustBundle", "", "example.com:a:b", spec={**anchors, "signerName": "example.com/a"}, **PUBLISHED
        ),
        "Create any other ClusterTrustBundle": create("ClusterTrustBundle", "", spec=anchors),
        "Label someone else's ClusterTrustBundle as its own": lambda: token.request(
            "PUT",
            path_of("ClusterTrustBundle", "", "theirs"),
            merged(cluster.admin.get("ClusterTrustBundle", "", "theirs"), {"metadata": PUBLISHED}),
            dryRun="All",
        ),
        "Delete someone else's ClusterTrustBundle": delete("ClusterTrustBundle", "", "theirs"),
        "Request a token for a ServiceAccount": lambda: token.request(
            "POST", path_of("ServiceAccount", tenant.here, "installer", "token"), request_token
        ),
        "Act as an account that opted in to installs": act_as("installer"),
        "Act as any other account": act_as("default"),
        "Create a NetworkPolicy that is labelled as a copy": create(
            "NetworkPolicy", pair.home, spec=CLOSED, **CONNECTION
        ),
        "Delete any other NetworkPolicy": delete("NetworkPolicy", pair.home, "closed"),
        "Create a name for a Service of the cluster": create("Service", pair.there, spec=ALIAS, **CONNECTION),
        "Create a Service with `externalIPs`": create(
            "Service", pair.there, spec={**DATABASE, "externalIPs": ["192.0.2.1"]}, **CONNECTION
        ),
        "Create a Pod": create("Pod", pair.there, spec={"containers": [{"name": "a", "image": "a"}]}),
        "Restart a workload": patch("Deployment", pair.there, "web", spec={"template": {"metadata": RESTARTED}}),
        "Change a workload in any other way": patch("Deployment", pair.there, "web", spec={"replicas": 2}),
        "Create a ClusterRoleBinding": create("ClusterRoleBinding", "", **ROOT_BINDING),
        "Bind any role in a namespace that has a parent": create("RoleBinding", child, **ROOT_BINDING),
        "Bind a role in a root": create("RoleBinding", family.root, **ROOT_BINDING),
        "Take the subjects off a binding in a namespace that is not arriving": patch(
            "RoleBinding", tenant.here, "installer", subjects=None, metadata={"annotations": {SUSPENDED_SUBJECTS: "[]"}}
        ),
        "Give a root a parent": patch("Namespace", "", pair.home, metadata={"labels": {"hedgerow.dev/parent": child}}),
        "List a host or a class for a namespace": patch(
            "Namespace", "", pair.home, metadata={"annotations": {"hedgerow.dev/hostnames": "*"}}
        ),
        "Create an Ingress": create("Ingress", pair.home, spec=ingress("planted.test")),
        "Label an excluded namespace": patch("Namespace", "", "kube-system", metadata={"labels": {"a": "b"}}),
        "Delete a namespace that has a parent": delete("Namespace", "", child),
        "Delete a root": delete("Namespace", "", pair.home),
        "Create an Export": create("Export", pair.home, spec={"name": "db", "to": {"all": True}}),
        "Change the spec of a ScopedInstall": patch(
            "ScopedInstall", tenant.here, "app", spec={"approval": "Automatic"}
        ),
        "Change the namespace lists of an AppProject": patch(
            "AppProject", "argocd", "team", spec={"sourceNamespaces": ["*"]}
        ),
        "Change the rest of an AppProject": patch("AppProject", "argocd", "team", spec={"sourceRepos": ["*"]}),
        "Change the CA of its webhook": lambda: webhook(caBundle=value["password"]),
        "Point its webhook elsewhere": lambda: webhook(url="https://127.0.0.1:1/validate"),
        "Delete an admission policy": delete("ValidatingAdmissionPolicy", "", "hedgerow-operator-copies"),
    }


def replace(cluster, token, namespace, **fields):
    body = manifest(
        "Secret", namespace, "db", **{"data": cluster.admin.get("Secret", namespace, "db")["data"], **fields}
    )
    return lambda: token.request("PUT", path_of("Secret", namespace, "db"), body, dryRun="All")


def outcome(attempt):
    try:
        attempt()
    except Refused as error:
        assert error.code == 403, error  # any other refusal means that the attempt itself is wrong
        return "no"
    return "**yes**"


def test_the_documented_table_is_what_the_token_can_do(own_cluster, upstream, request):
    tried = attempts(own_cluster, upstream)
    rows = {what: [] for what in tried}
    for enabled in COLUMNS.values():
        values = {feature: {"enabled": feature in enabled} for feature in FEATURES}
        own_cluster.lab.upgrade({**values, "trust": {**values["trust"], "alsoWriteIn": ["kube-system"]}})
        for what, attempt in tried.items():
            rows[what].append(outcome(attempt))
    lines = [
        ["With the operator's token", *COLUMNS],
        ["---"] * (len(COLUMNS) + 1),
        *([what, *row] for what, row in rows.items()),
    ]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    if request.config.getoption("--write-docs"):
        PAGE.write_text(TABLE.sub(lambda _: table, PAGE.read_text()))
    assert TABLE.findall(PAGE.read_text()) == [table]
