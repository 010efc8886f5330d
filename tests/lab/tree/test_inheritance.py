"""What flows down the tree."""

import json
import re

import pytest

from tests.support.api import eventually
from tests.support.cluster import refusal, role_ref, rule
from tests.support.family import DEPTH, LIMIT_RANGE, Family, origins

ENFORCE = "pod-security.kubernetes.io/enforce"
PROPAGATE = "propagate.hnc.x-k8s.io/"
OPEN, CLOSED = {"podSelector": {}, "ingress": [{}]}, {"podSelector": {}}


def test_sources_flow_to_all_below_follow_edits_and_go_with_the_source(cluster, family):
    dev = family.child()
    deep = family.child("x", dev)
    family.owner.create("NetworkPolicy", family.root, "top", spec=CLOSED, labels={"app.kubernetes.io/instance": "a"})
    family.owner.create("NetworkPolicy", dev, "middle", spec=CLOSED)
    eventually(
        lambda: origins(cluster, "NetworkPolicy", deep) == {"top": f"{family.root}/top", "middle": f"{dev}/middle"}
    )
    assert family.owner.get("NetworkPolicy", deep, "top")["metadata"]["labels"] == {"hedgerow.dev/managed": "tree"}
    assert origins(cluster, "NetworkPolicy", family.root) == {}
    assert "read-only copy" in refusal(lambda: family.owner.delete("NetworkPolicy", deep, "top"))
    family.owner.patch("NetworkPolicy", family.root, "top", spec=OPEN)
    eventually(lambda: "ingress" in family.owner.get("NetworkPolicy", deep, "top")["spec"])
    family.owner.delete("NetworkPolicy", family.root, "top")
    cluster.gone("NetworkPolicy", deep, "top")


def test_limits_land_before_access_does(cluster, family):
    cluster.admin.create("LimitRange", family.root, "l", spec=LIMIT_RANGE)
    cluster.admin.create("ResourceQuota", family.root, "q", spec={"hard": {"pods": "1"}})
    family.role("r")
    family.role_binding("r", "someone", "r", "Role")
    child = family.child()

    def revision(kind, name):
        return int(cluster.admin.get(kind, child, name)["metadata"]["resourceVersion"])

    first_binding = min(revision("RoleBinding", name) for name in origins(cluster, "RoleBinding", child))
    assert max(revision("LimitRange", "l"), revision("ResourceQuota", "q")) < min(first_binding, revision("Role", "r"))
    assert revision("Role", "r") < revision("RoleBinding", "r")


def test_no_access_is_granted_while_a_limit_is_refused(cluster, family):
    cluster.admin.create("LimitRange", family.root, "l", spec=LIMIT_RANGE)
    name = f"{family.root}-x"
    cluster.admin.create("Namespace", "", name)
    with cluster.policy(
        name,
        "limitranges",
        ["CREATE"],
        "'no'",
        lambda: cluster.admin.dry_run("LimitRange", name, "x", spec=LIMIT_RANGE),
    ):
        cluster.admin.create("Handover", name, "h", spec={"namespace": name, "to": family.root})
        family.owner.create("SubNamespace", family.root, name)
        cluster.reason("SubNamespace", family.root, name, "WriteRefused")
        assert cluster.admin.names("RoleBinding", name) == set()
    cluster.reason("SubNamespace", family.root, name, "Placed")
    assert family.owner.can("get", "pods", name)


def test_a_local_object_never_displaces_a_limit(cluster, family):
    dev = family.child()
    local = family.owner.create("NetworkPolicy", dev, "default", spec=OPEN)
    family.owner.create("NetworkPolicy", family.root, "default", spec=CLOSED)
    ((other_name, origin),) = eventually(lambda: origins(cluster, "NetworkPolicy", dev)).items()
    assert (other_name.startswith("default-"), origin) == (True, f"{family.root}/default")
    assert family.owner.get("NetworkPolicy", dev, "default") == local
    deep = family.child("x", dev)
    assert set(origins(cluster, "NetworkPolicy", deep).values()) == {f"{family.root}/default", f"{dev}/default"}
    with cluster.writes(dev) as writes:
        family.owner.delete("NetworkPolicy", dev, "default")
        eventually(lambda: list(origins(cluster, "NetworkPolicy", dev)) == ["default"])
    assert [verb for verb, resource, _ in writes if resource == "networkpolicies"] == ["create", "delete"]


def test_a_binding_replaced_with_another_role_is_recreated_even_unseen(cluster, family):
    family.role_binding("b", "someone", "view")
    dev = family.child()
    with cluster.operator_stopped():
        cluster.admin.delete("RoleBinding", family.root, "b")
        family.role_binding("b", "someone", "edit")
    eventually(lambda: (cluster.admin.get("RoleBinding", dev, "b") or {}).get("roleRef", {}).get("name") == "edit")


def test_annotations_narrow_the_flow_and_follow_the_childs_labels(cluster, family):
    a, b = family.child("a"), family.child("b")
    below_a = family.child("x", a)
    for name, annotation in {
        "none": {"none": "True"},
        "under-a": {"treeSelect": f"{a}, !{below_a}"},
        "selected": {"select": "env in (test, preview), !frozen"},
    }.items():
        family.role(name, annotations={PROPAGATE + key: value for key, value in annotation.items()})
    family.role_binding("follows-its-role", "someone", "none", "Role")
    eventually(lambda: cluster.admin.names("Role", a) == {"under-a"})
    cluster.admin.label(b, {"env": "test"})
    eventually(lambda: cluster.admin.names("Role", b) == {"selected"})
    cluster.admin.label(b, {"env": None})
    eventually(lambda: cluster.admin.names("Role", b) == set())
    assert cluster.admin.names("Role", below_a) == set()
    assert "follows-its-role" not in cluster.admin.names("RoleBinding", a)
    cluster.reason("SubNamespace", family.root, a, "Placed")


def test_a_broken_annotation_is_reported_and_errs_toward_the_limit(cluster, family):
    dev, broken = family.child(), {PROPAGATE + "select": "env in test"}
    family.role("r", annotations=broken)
    family.owner.create("NetworkPolicy", family.root, "n", spec=CLOSED, annotations=broken)
    eventually(lambda: origins(cluster, "NetworkPolicy", dev))
    assert (
        "not a label selector" in cluster.reason("SubNamespace", family.root, dev, "InvalidSource")["ready"]["message"]
    )
    assert cluster.admin.names("Role", dev) == set()


@pytest.mark.parametrize("path", ["", "status", "finalize"])
def test_tree_labels_and_inherited_ones_cannot_be_forged_on_any_path(cluster, deputy, path):
    family = Family(cluster, "cluster-admin", labels={ENFORCE: "restricted"})
    dev = family.child()
    assert cluster.labels(dev)[ENFORCE] == "restricted"
    for author in (family.owner, deputy):
        for labels in ({"victim" + DEPTH: "1"}, {family.root + DEPTH: None}, {"hedgerow.dev/parent": "victim"}):
            assert "only Hedgerow" in refusal(lambda a=author, k=labels: a.label(dev, k, path))
        for labels in ({ENFORCE: "privileged"}, {ENFORCE: None}, {f"{ENFORCE}-version": "v1.0"}):
            assert "inherits it" in refusal(lambda a=author, k=labels: a.label(dev, k, path))
        assert author.label(dev, {"free": author.name}, path)
    assert family.owner.label(family.root, {ENFORCE: "baseline"})
    eventually(lambda: cluster.labels(dev)[ENFORCE] == "baseline")


def test_the_label_guard_holds_with_the_operator_down(cluster):
    family = Family(cluster, "cluster-admin", labels={ENFORCE: "restricted"})
    dev = family.child()
    with cluster.operator_stopped():
        assert "inherits it" in refusal(lambda: family.owner.label(dev, {ENFORCE: None}))
        assert "only Hedgerow" in refusal(
            lambda: cluster.admin.dry_run("Namespace", "", "x", labels={dev + DEPTH: "1"})
        )
        wiped = {"annotations": {"hedgerow.dev/inherited-labels": None}}
        assert "only Hedgerow" in refusal(lambda: family.owner.patch("Namespace", "", dev, metadata=wiped))


def test_an_export_reaches_descendants_without_an_import(cluster, family):
    family.owner.secret(family.root, "pull")
    spec = {"name": "pull", "toDescendants": True, "to": {"except": [f"{family.root}-no"]}}
    reader = cluster.grant(cluster.user(), family.root, rule("create", "exports.hedgerow.dev"), rule("get", "secrets"))
    assert "may not create secrets" in refusal(lambda: reader.create("Export", family.root, "pull", spec=spec))
    family.owner.create("Export", family.root, "pull", spec=spec)
    deep = family.child("x", family.child())
    assert family.owner.values(deep, "pull") == {"password": "first"}, "it is there once the SubNamespace is ready"
    assert family.owner.get("Secret", family.child("no"), "pull") is None
    family.owner.patch("Export", family.root, "pull", spec={"toDescendants": False})
    cluster.gone("Secret", deep, "pull")


def test_the_operators_token_can_bind_only_labelled_copies_in_a_child(cluster, family):
    operator, dev = cluster.operator(), family.child()
    own = family.role_binding("own", "someone", namespace=dev)

    def bind(namespace, labels=None):
        fields = {"roleRef": role_ref("ClusterRole", "cluster-admin"), "labels": labels}
        return refusal(lambda: operator.dry_run("RoleBinding", namespace, "x", **fields))

    copy = {"hedgerow.dev/managed": "tree"}
    assert bind(dev, copy) == ""
    assert "its own" in bind(dev)  # two policies refuse each of these, and either may answer
    for namespace in ("kube-system", "hedgerow-system", family.root):
        assert re.search("has a parent|an excluded namespace", bind(namespace, copy))
    assert "has a parent" in refusal(lambda: operator.dry_run("Role", family.root, "x", labels=copy))
    assert "its own" in refusal(lambda: operator.delete("RoleBinding", dev, "own"))
    taken = json.loads(json.dumps(own).replace('"name": "own"', '"name": "own", "labels": ' + json.dumps(copy)))
    path = f"/apis/rbac.authorization.k8s.io/v1/namespaces/{dev}/rolebindings/own"
    assert "its own" in refusal(lambda: operator.request("PUT", path, taken))
    assert "excluded" in refusal(lambda: operator.label("kube-system", {"hedgerow.dev/parent": family.root}))
    assert "have a parent" in refusal(lambda: operator.delete("Namespace", "", family.root, dryRun="All"))
    assert operator.delete("Namespace", "", dev, dryRun="All")
