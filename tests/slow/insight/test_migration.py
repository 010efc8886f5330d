"""From HNC, Reflector and trust-manager to Hedgerow, as docs/admins/migration.md tells it. The tests run in order.

The markers are those that the three projects' sources write. None of the three runs here.
"""

import json

import pytest
import yaml

from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.readiness import await_crds
from tests.support.api import encoded, eventually
from tests.support.argocd import install_argocd_crds
from tests.support.certificates import authority, canonical, text
from tests.support.cluster import refusal, role_ref, rule, subjects
from tests.support.command import as_admin, hedgerow
from tests.support.family import DEPTH, LIMIT_RANGE, await_line
from tests.support.guides import follow
from tests.support.operators import install_operators
from tests.support.paths import RISKY
from tests.support.widgets import install_crd, install_widgets

REFLECTOR = "reflector.v1.k8s.emberstack.com/"
ALL_TOOLS = {"adoptFrom": ["hnc", "reflector", "trust-manager"], "tree": {"quotas": True}}
BUDGET = {"hard": {"services": "1"}}
LINE = ["org", "team", "dev"]
ROOT = authority("org")
INHERITED = {
    "Role": {"rules": [rule("get", "pods")]},
    "RoleBinding": {"roleRef": role_ref("Role", "base"), "subjects": subjects("reader")},
    "LimitRange": {"spec": LIMIT_RANGE},
}
# With HNC stopped nothing serves it, and the namespace controller finishes no deletion.
STOPPED_API = {
    "apiVersion": "apiregistration.k8s.io/v1",
    "kind": "APIService",
    "metadata": {"name": "v1alpha2.resources.hnc.x-k8s.io"},
    "spec": {
        "group": "resources.hnc.x-k8s.io",
        "version": "v1alpha2",
        "groupPriorityMinimum": 10,
        "versionPriority": 10,
        "service": {"namespace": "hnc-system", "name": "resourcelist"},
    },
}
COPIES = [
    *((kind, namespace, "base") for kind in INHERITED for namespace in LINE[1:]),
    ("Secret", "team", "db"),
    ("Secret", "dev", "renamed"),
    ("ConfigMap", "dev", "roots"),
]


def from_hnc(ancestor):
    return {"hnc.x-k8s.io/inherited-from": ancestor, "app.kubernetes.io/managed-by": "hnc.x-k8s.io"}


def mirror_of(source):
    return {f"{REFLECTOR}reflects": source, f"{REFLECTOR}auto-reflects": "False", f"{REFLECTOR}reflected-version": "1"}


def seed(admin):
    for depth, name in enumerate(LINE):
        depths = {each + DEPTH: str(depth - at) for at, each in enumerate(LINE[: depth + 1])}
        anchored = {"hnc.x-k8s.io/subnamespace-of": "team"} if name == "dev" else None
        admin.create("Namespace", "", name, labels=depths, annotations=anchored)
        held = ["hnc.x-k8s.io/hasSubnamespace"] if name == "team" else None
        parent = {"parent": LINE[depth - 1]} if depth else {}
        admin.create("HierarchyConfiguration", name, "hierarchy", finalizers=held, spec=parent)
        own = {"labels": {"hnc.x-k8s.io/hrq": "true"}, "annotations": {"propagate.hnc.x-k8s.io/none": "true"}}
        if depth:
            admin.create("ResourceQuota", name, "hrq.hnc.x-k8s.io", spec=BUDGET, **own)
        for kind, fields in INHERITED.items():
            admin.create(kind, name, "base", labels=from_hnc("org") if depth else None, **fields)
    admin.create("HNCConfiguration", "", "config", spec={"resources": [{"resource": "limitranges"}]})
    admin.create("SubnamespaceAnchor", "team", "dev", finalizers=["hnc.x-k8s.io"])
    admin.create("HierarchicalResourceQuota", "team", "budget", spec=BUDGET)
    allowed = {f"{REFLECTOR}reflection-allowed": "true", f"{REFLECTOR}reflection-allowed-namespaces": "team,dev"}
    admin.secret("org", "db", annotations=allowed)
    admin.secret("team", "db", annotations=mirror_of("org/db"))
    admin.secret("dev", "renamed", annotations=mirror_of("org/db"))
    selector = {"matchLabels": {"kubernetes.io/metadata.name": "dev"}}
    spec = {
        "sources": [{"inLine": text(ROOT)}],
        "target": {"configMap": {"key": "ca.crt"}, "namespaceSelector": selector},
    }
    uid = admin.create("Bundle", "", "roots", spec=spec)["metadata"]["uid"]
    marks = {"labels": {"trust.cert-manager.io/bundle": "roots"}, "annotations": {"trust.cert-manager.io/hash": "0"}}
    admin.create("ConfigMap", "dev", "roots", data={"ca.crt": text(ROOT)}, **marks)
    owner = {
        "apiVersion": "trust.cert-manager.io/v1alpha1",
        "kind": "Bundle",
        "name": "roots",
        "uid": uid,
        "controller": True,
    }
    admin.patch("ConfigMap", "dev", "roots", metadata={"ownerReferences": [owner]})


@pytest.fixture(scope="module")
def seeded(own_cluster, upstream):
    """With the other tools' objects, and without Hedgerow."""
    lab = own_cluster.lab
    install_argocd_crds(own_cluster, upstream)
    lab.stop_operator()
    lab.admin.run("helm", "uninstall", "hedgerow", "--namespace", NAMESPACE)
    crds = [*upstream.glob("crds/hnc.*"), *upstream.glob("crds/trust.*"), *upstream.glob("crds/core.rukpak.*")]
    lab.admin.run("kubectl", "create", *(f"-f{crd}" for crd in crds))
    await_crds(lab.admin)
    eventually(lambda: own_cluster.admin.dry_run("Namespace", "", "probe", labels={f"x{DEPTH}": "1"}))
    seed(own_cluster.admin)
    return own_cluster


def present(cluster):
    return {address: cluster.admin.get(*address) for address in COPIES}


def test_a_cluster_without_hedgerow_is_audited_by_a_reader_and_gives_the_findings_of_its_files(seeded, upstream):
    admin, risky = seeded.admin, RISKY
    install_operators(seeded, upstream, "pulumi", "flux")
    install_widgets(admin)
    for kind in ("Gateway", "HTTPRoute"):
        install_crd(admin, kind, group="gateway.networking.k8s.io", version="v1")
    admin.create("Namespace", "", "vault")
    # Discovery may list the new CRDs a moment after they are served.
    eventually(lambda: seeded.lab.admin.run("kubectl", "apply", "--validate=false", "-f", risky), 30, HedgerowError)
    reader = seeded.grant(seeded.user(), "", {"verbs": ["get", "list"], "apiGroups": ["*"], "resources": ["*"]})

    def audit(*arguments, user=reader):
        result = hedgerow("audit", *arguments, "-o", "json", expect=1, KUBECONFIG=seeded.lab.user(user.name).kubeconfig)
        assert "hunter2" not in result.stdout
        return json.loads(result.stdout)

    live = audit()
    assert {finding["id"] for finding in live["findings"]} == {finding["id"] for finding in audit(risky)["findings"]}
    assert live["problems"] == [] and "secrets" in audit(user=seeded.user())["problems"][0]

    ignored = next(finding for finding in live["findings"] if finding["object"]["resource"] == "secrets")
    target = ("secret", ignored["object"]["name"], "--namespace", ignored["object"]["namespace"])
    seeded.lab.admin.run("kubectl", "annotate", *target, f"audit.hedgerow.dev/ignore={ignored['id']}: a tenant says so")
    assert audit()["suppressed"] == []
    assert [each["id"] for each in audit("--annotations")["suppressed"]] == [ignored["id"]]
    seeded.lab.admin.run("kubectl", "delete", "--wait=false", "-f", risky)


def test_observing_writes_only_status(seeded):
    before, converted = (
        present(seeded),
        as_admin(seeded, "convert", "--from=hnc", "--from=reflector", "--from=trust-manager").stdout,
    )
    with seeded.writes(*LINE) as writes:
        seeded.lab.upgrade({**ALL_TOOLS, "observeOnly": True})
        seeded.lab.admin.run("kubectl", "apply", "-f-", stdin=converted)
        assert "would adopt" in seeded.reason("Import", "team", "db", "ObserveOnly")["ready"]["message"]
        seeded.reason("GlobalBundle", "", "roots", "ObserveOnly")
        seeded.reason("Handover", "team", "team", "ObserveOnly")
    assert writes and all(resource.endswith("/status") for _, resource, _ in writes)
    assert present(seeded) == before
    assert {each["kind"] for each in yaml.safe_load_all(converted)} == {
        "SubNamespace",
        "Handover",
        "TreeQuota",
        "Export",
        "Import",
        "GlobalBundle",
    }


def test_adopting_keeps_every_uid_and_no_ancestors_label_is_ever_missing(seeded):
    admin, before = seeded.admin, present(seeded)
    versions = admin.watch("/api/v1/namespaces", fieldSelector="metadata.name=dev")
    with seeded.writes(*LINE) as writes:
        seeded.lab.upgrade(ALL_TOOLS)
        await_line(seeded, "dev", "team", "org")
        eventually(
            lambda: all(
                "hedgerow.dev/managed" in each["metadata"].get("labels", ()) for each in present(seeded).values()
            )
        )
        seeded.reason("SubNamespace", "team", "dev", "Placed")
    assert {verb for verb, resource, _ in writes if resource != "resourcequotas"} <= {"update", "patch"}
    after = present(seeded)
    assert [each["metadata"]["uid"] for each in after.values()] == [each["metadata"]["uid"] for each in before.values()]
    assert admin.names("LimitRange", "dev") == {"base"} and "ownerReferences" not in after[COPIES[-1]]["metadata"]
    assert after[COPIES[-1]]["data"] == {"ca.crt": canonical(ROOT)}
    for line in versions.iter_lines():
        labels = json.loads(line)["object"]["metadata"]["labels"]
        assert labels[f"org{DEPTH}"] == "2"
        if "hedgerow.dev/parent" in labels:
            break
    admin.rotate("org", "db", password="second")
    eventually(lambda: admin.values("dev", "renamed") == {"password": "second"})


def test_a_forged_marker_gains_a_tenant_nothing(seeded):
    admin, (there, tenant) = seeded.admin, seeded.team()
    forged = tenant.secret(there, "db", {"password": "mine"}, annotations=mirror_of("org/db"))
    tenant.create("Import", there, "db", spec={"from": "org"})
    binding = {"roleRef": role_ref("ClusterRole", "view"), "subjects": subjects("friend"), "labels": from_hnc("org")}
    bound = tenant.create("RoleBinding", there, "base", **binding)
    other = admin.secret("team", "other", {"password": "theirs"}, annotations=mirror_of("elsewhere/db"))
    admin.create("Import", "team", "other", spec={"from": "org", "as": "other"})
    seeded.reason("Import", there, "db", "NotExported")
    seeded.reason("Import", "team", "other", "Conflict")
    assert (
        tenant.get("Secret", there, "db"),
        tenant.get("RoleBinding", there, "base"),
        admin.get("Secret", "team", "other"),
    ) == (forged, bound, other)
    assert "its own" in refusal(lambda: seeded.operator().delete("RoleBinding", there, "base"))

    only_below = {"propagate.hnc.x-k8s.io/treeSelect": "dev"}
    admin.create("Role", "org", "power", annotations=only_below, rules=[rule("get", "secrets")])
    admin.create("Role", "team", "power", labels=from_hnc("org"), rules=[])
    admin.create("RoleBinding", "team", "power", roleRef=role_ref("Role", "power"), subjects=subjects(tenant.name))
    eventually(lambda: admin.get("Role", "dev", "power"))
    seeded.idle()
    assert admin.get("RoleBinding", "dev", "power") is None

    lax = {"limits": [{"type": "Container", "max": {"cpu": "64"}}]}
    admin.create("LimitRange", "dev", "late", labels=from_hnc("org"), finalizers=["example.com/mine"], spec=lax)
    limit = admin.create("LimitRange", "org", "late", spec=LIMIT_RANGE)
    eventually(lambda: admin.get("LimitRange", "dev", "late")["spec"] == limit["spec"])


def test_once_hnc_is_removed_its_budget_holds_and_a_namespace_can_be_deleted(seeded):
    admin, service = seeded.admin, {"clusterIP": "None"}
    seeded.lab.admin.run("kubectl", "create", "-f-", stdin=json.dumps(STOPPED_API))
    eventually(lambda: "ServiceNotFound" in seeded.lab.admin.run("kubectl", "get", "apiservices"))
    follow(seeded, "admins/migration.md", "Remove HNC's objects")
    assert admin.list("ResourceQuota", fieldSelector="metadata.name=hrq.hnc.x-k8s.io") == []
    eventually(lambda: admin.get("TreeQuota", "team", "budget")["status"]["used"] == {"services": "0"})
    eventually(lambda: admin.create("Service", "dev", "first", spec=service))
    assert "budget (a TreeQuota" in refusal(lambda: admin.create("Service", "team", "second", spec=service))
    admin.patch("SubNamespace", "org", "team", spec={"deletionPolicy": "Delete", "cascade": True})
    seeded.reason("SubNamespace", "org", "team", "Placed")
    admin.delete("SubNamespace", "org", "team")
    seeded.gone("Namespace", "", "team")


def test_without_adopt_from_a_marked_object_is_someone_elses(cluster, pair):
    mirror = pair.tenant.secret(pair.there, "db", annotations=mirror_of(f"{pair.home}/db"))
    pair.owner.secret(pair.home, "db", {"password": "second"})
    pair.export()
    pair.accept()
    pair.imported("Conflict")
    assert pair.copy() == mirror and mirror["data"] == encoded({"password": "first"})
