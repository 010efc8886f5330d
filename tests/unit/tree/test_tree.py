"""Trees: where a namespace may go, what becomes of it, what it inherits, and what admission refuses."""

import pytest

from hedgerow.api.selectors import Requirement, Selector
from hedgerow.authz import tree
from hedgerow.authz.inheritance import labels_down_to, propagates_to
from hedgerow.features.tree.namespaces import plan_namespace
from hedgerow.features.tree.plan import limits_are_enforced, plan
from hedgerow.kube.objects import Namespace
from tests.support.cluster import role_ref, rule, subjects
from tests.support.family import DEPTH, LIMIT_RANGE
from tests.support.memory import ADMIN, FUTURE, PAST, TIER, World, answered_with, decided_as, merged

ENFORCE = "pod-security.kubernetes.io/enforce"
PROPAGATE = "propagate.hnc.x-k8s.io/"


def role(world, namespace, name, verbs="get", **metadata):
    return world.add("Role", namespace, name, rules=[rule(verbs, "pods")], **metadata)


def bind(world, namespace, name, to_role, holders=None):
    fields = {"roleRef": role_ref("Role", to_role), "subjects": holders or subjects("someone")}
    return world.add("RoleBinding", namespace, name, **fields)


def hand_over(world, home, name, to):
    return world.add("Handover", home, "h", spec=merged({"namespace": name}, {"to": to}))


@pytest.mark.parametrize(
    ("roots", "expected"),
    [
        ({}, "Allow"),
        ({"except": ["x"]}, "Allow"),
        ({"except": ["a"]}, "Deny: tree.roots"),
        ({"names": ["a"]}, "Allow"),
        ({"names": ["x"]}, "Deny: tree.roots"),
    ],
)
def test_who_may_start_a_tree(roots, expected):
    world = World("a x", tree={"roots": roots})
    assert decided_as(tree.may_start_tree(world, world.ns("a")), expected)
    assert decided_as(tree.may_place_below(world, "new", world.ns("a")), expected)


@pytest.mark.parametrize(
    ("prefix", "parent", "name", "expected"),
    [
        (True, "a", "a-new", "Allow"),
        (True, "a", "anew", 'Deny: starts with "a-"'),
        (False, "a", "anew", "Allow"),
        (True, "a", "a-b-prod", "Deny: belong to a-b"),
        (True, "a-b", "a-b-prod", "Allow"),
        (True, "a", "a-dev-x", "Allow"),
        (True, "a", "a-dev", "Allow"),
        (False, "a", "a-b", "Deny: someone else made"),
    ],
)
def test_which_names_a_tenant_may_take(prefix, parent, name, expected):
    world = World("a/a-dev a-b", tree={"requirePrefix": prefix})
    assert decided_as(tree.may_take_name(world, name, world.ns(parent)), expected)


@pytest.mark.parametrize(
    ("limits", "name", "parent", "expected"),
    [
        ({}, "x", "c", "Allow"),
        ({}, "a", "c", "Deny: a -> b -> c -> a"),
        ({}, "b", "b", "Deny: b -> b"),
        ({}, "kube-system", "a", "Deny: excluded"),
        ({}, "new", "orphan", "Unknown: is missing"),
        ({"maxDepth": 3}, "new", "c", "Allow"),
        ({"maxDepth": 3}, "x", "c", "Deny: 4 levels below a"),
        ({"maxNamespaces": 3}, "new", "c", "Allow"),
        ({"maxNamespaces": 3}, "x", "c", "Deny: at most 3 namespaces below a"),
        ({"maxNamespaces": 2}, "c", "a", "Allow"),
    ],
)
def test_what_may_be_placed_below_a_parent(limits, name, parent, expected):
    world = World("a/b/c x/y gone/orphan", tree=limits).delete("Namespace", "", "gone")
    assert decided_as(tree.may_place_below(world, name, world.ns(parent)), expected)


@pytest.mark.parametrize(
    ("count_leaving", "expected"), [(True, "Deny: SubNamespace's maxNamespaces"), (False, "Allow")]
)
def test_a_terminating_namespace_counts_for_the_operator_but_not_for_admission(count_leaving, expected):
    world = World("a").child("a", "b", maxNamespaces=1).child("b", "c").terminate("Namespace", "", "c")
    assert decided_as(tree.may_place_below(world, "new", world.ns("b"), count_leaving=count_leaving), expected)


@pytest.mark.parametrize(
    ("parent", "spec", "reason"),
    [
        ("a", {}, "Placed"),
        ("a", {"expiresAt": FUTURE}, "Placed"),
        ("a", {"expiresAt": PAST}, "Expired"),
        ("a", {"adoptOnly": True}, "SourceNotFound"),
        ("b", {}, "TooLarge"),
        ("leaving", {}, "Pending"),
        ("kube-system", {}, "Excluded"),
    ],
)
def test_when_a_subnamespace_creates_its_namespace(parent, spec, reason):
    world = World("a/b leaving kube-system", tree={"maxDepth": 1}).terminate("Namespace", "", "leaving")
    subns = world.add("SubNamespace", parent, "new", spec=spec).model("SubNamespace", parent, "new")
    assert tree.may_create(world, subns).allowed == (reason == "Placed")
    assert world.settle().ready("SubNamespace", parent, "new").reason == reason
    assert (world.ns("new") and world.line("new")) == ([parent] if reason == "Placed" else None)


def test_of_two_parents_the_older_subnamespace_wins():
    world = World("a z").add("SubNamespace", "z", "new").wait(seconds=1).child("a", "new")
    assert (world.line("new"), world.ready("SubNamespace", "a", "new").reason) == (["z"], "Conflict")


@pytest.mark.parametrize(
    ("spec", "child", "deleted"),
    [
        ({}, None, ["b"]),
        ({"deletionPolicy": "Keep"}, None, []),
        ({}, {}, []),
        ({"cascade": True}, {}, ["c", "b"]),
        ({"cascade": True}, {"deletionPolicy": "Keep"}, ["b"]),
    ],
)
@pytest.mark.parametrize("how", ["deleted", "expired"])
def test_what_goes_with_a_subnamespace(spec, child, deleted, how):
    world = World("a").child("a", "b", expiresAt=FUTURE, **spec)
    if child is not None:
        world.child("b", "c", **child)
    assert not plan_namespace(world, "b").writes
    ended = world.delete("SubNamespace", "a", "b") if how == "deleted" else world.wait(days=4000)
    assert [each.name for each in plan_namespace(ended, "b").delete] == deleted


def test_a_subnamespace_that_went_with_its_crd_deletes_nothing():
    world = World("a").child("a", "b")
    world.crd_epoch = "reinstalled"
    assert plan_namespace(world.delete("SubNamespace", "a", "b"), "b").delete == ()


@pytest.mark.parametrize(
    ("home", "name", "to", "agreed", "expected"),
    [
        ("r", "one", "b", True, "Allow"),
        ("r", "one", "b", False, "Deny: b has not agreed"),
        ("r", "one", "a", False, "Allow"),
        ("r", "one", None, False, "Allow"),
        ("r", "one", "x", True, "Allow"),
        ("x", "x", "r", True, "Allow"),
        ("a", "one", "two", True, "Allow"),
        ("a", "one", "b", True, "Deny: a cannot hand one over"),
        ("x", "one", "x", True, "Deny: x cannot hand one over"),
        ("r", "a", "one", True, "Deny: cycle"),
    ],
)
def test_a_move_takes_a_handover_from_above_and_the_new_parents_subnamespace(home, name, to, agreed, expected):
    world = World("r/a/one r/a/two r/b x").settle()
    before = world.line(name)[:1]
    if agreed:
        world.add("SubNamespace", to, name)
    handover = hand_over(world, home, name, to).model("Handover", home, "h")
    assert tree.may_hand_over(world, handover, world.ns(name)).denied == ("cannot hand" in expected)
    assert decided_as(tree.may_reparent(world, handover, world.ns(name)), expected)
    assert world.settle().line(name)[:1] == (([to] if to else []) if expected == "Allow" else before)
    assert (world.ready("Handover", home, "h").reason == "Spent") == (expected == "Allow")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda world: world.wait(seconds=1).add("Namespace", "", "x"), "older than the present x"),
        (lambda world: world.wait(seconds=1).add("Namespace", "", "a"), "older than the present a"),
        (lambda world: world.terminate("SubNamespace", "a", "x"), "has not agreed"),
        (lambda world: world.patch("SubNamespace", "a", "x", spec={"expiresAt": PAST}), "has not agreed"),
    ],
)
def test_consent_to_a_move_lapses(change, cause):
    world = change(hand_over(World("a x").add("SubNamespace", "a", "x"), "x", "x", "a"))
    assert decided_as(tree.may_reparent(world, world.model("Handover", "x", "h"), world.ns("x")), f"Deny: {cause}")


def test_a_new_parent_is_told_to_ask_for_a_handover_only_while_there_is_none():
    world = World("a x").child("a", "x")
    assert "ask its owner for a Handover" in world.ready("SubNamespace", "a", "x").message
    hand_over(world, "x", "x", "a").patch("Handover", "x", "h", metadata={"creationTimestamp": PAST}).settle()
    assert "its Handover does not act" in world.ready("SubNamespace", "a", "x").message


def test_nobody_leaves_a_subtree_without_its_owner():
    world = (
        World("r")
        .child("r", "a")
        .child("r", "b")
        .child("a", "one")
        .child("a", "two")
        .grant("owner", "a", *ADMIN)
        .settle()
    )
    for home, to in (("one", "b"), ("a", "b"), ("b", "b"), ("a", None)):
        assert "cannot hand" in world.refusal("admin", "Handover", home, "h", spec={"namespace": "one", "to": to})
    assert world.refusal("owner", "Handover", "a", "h", spec={"namespace": "one", "to": "two"}) == ""
    assert hand_over(world, "a", "one", "two").child("two", "one").line("one") == ["two", "a", "r"]


@pytest.mark.parametrize(("to", "limit"), [("full", "at most 1"), ("deep", "maxDepth")])
def test_a_move_respects_depth_and_count(to, limit):
    world = World("r/a/x r/one/deep", tree={"maxDepth": 3}).child("r", "full", maxNamespaces=1)
    ready = hand_over(world, "r", "a", to).child(to, "a").ready("Handover", "r", "h")
    assert (ready.reason, limit in ready.message, world.line("a")) == ("TooLarge", False, ["r"])
    assert limit in world.ready("SubNamespace", to, "a").message, "only the new tree's owner learns its limits"


def test_labels_flow_down_and_when_dropped_leave_the_childs_own():
    world = World("r", tree={"inheritLabels": ["team"], "inheritAnnotations": ["example.com/owner"]})
    world.child("r", "dev").child("dev", "deep").label("deep", {"team": "own", "other": "own"})
    world.label("r", {"team": "top", TIER: "gold", "unlisted": "x"})
    world.patch("Namespace", "", "r", metadata={"annotations": {"example.com/owner": "a"}})

    def seen():
        meta = world.settle().ns("deep")
        keys = ("team", "other", TIER, "unlisted", "example.com/owner")
        return [{**meta.labels, **meta.annotations}.get(key) for key in keys]

    assert seen() == ["top", "own", "gold", None, "a"]
    dropped = {"labels": {"team": None, TIER: None}, "annotations": {"example.com/owner": None}}
    world.patch("Namespace", "", "r", metadata=dropped)
    assert seen() == ["own", "own", None, None, None]


def test_a_child_cannot_weaken_pod_security_by_level_or_by_version():
    world = World("a/b").label("a", {ENFORCE: "restricted"})
    labels = world.label("b", {ENFORCE: "privileged", f"{ENFORCE}-version": "v1.0"}).settle().ns("b").labels
    assert {key: value for key, value in labels.items() if key.startswith(ENFORCE)} == {ENFORCE: "restricted"}


@pytest.mark.parametrize(
    ("labels", "reached"), [({}, True), ({"env": "test"}, True), ({"env": "prod"}, False), ({"a" + DEPTH: "2"}, True)]
)
def test_a_propagation_selector_sees_labels_and_ancestors(labels, reached):
    world = World("a/b/c").label("c", {"env": "test"})
    selector = Selector(
        match_expressions=tuple(Requirement(key=key, operator="In", values=(value,)) for key, value in labels.items())
    )
    assert propagates_to(selector, lambda: labels_down_to(world, world.ns("c"), "a"), is_limit=False) == reached


@pytest.mark.parametrize(
    ("annotations", "holders"),
    [({}, "b c d"), ({"none": "true"}, ""), ({"treeSelect": "b"}, "b c"), ({"select": "env=test"}, "d")],
)
def test_where_a_role_flows(annotations, holders):
    world = World("top/a/b/c top/a/d x").label("d", {"env": "test"})
    role(world, "a", "r", annotations={PROPAGATE + key: value for key, value in annotations.items()}).settle()
    assert {name for name in world.names("Namespace") if world.origins("Role", name)} == set(holders.split())


@pytest.mark.parametrize(
    ("kind", "name", "fields", "flows"),
    [
        ("ConfigMap", "settings", {}, True),
        ("ConfigMap", "kube-root-ca.crt", {}, False),
        ("Secret", "s", {"type": "Opaque"}, True),
        ("Secret", "s", {"type": "kubernetes.io/service-account-token"}, False),
        ("Secret", "s", {"type": "helm.sh/release.v1"}, False),
        ("LimitRange", "not-in-the-settings", {"spec": LIMIT_RANGE}, False),
    ],
)
def test_what_is_inherited(kind, name, fields, flows):
    world = World("a/b", tree={"inherit": ["configmaps", "secrets"]}).add(kind, "a", name, **fields).settle()
    assert world.origins(kind, "b") == ({name: f"a/{name}"} if flows else {})


def test_limits_of_one_name_add_up_but_of_two_roles_the_higher_wins():
    world = World("a/b/c")
    for namespace in "ab":
        role(world, namespace, "same").add("LimitRange", namespace, "same", spec=LIMIT_RANGE)
    assert sorted(world.settle().origins("LimitRange", "c").values()) == ["a/same", "b/same"]
    assert world.origins("Role", "c") == {"same": "a/same"}


@pytest.mark.parametrize("enforced", [True, False])
def test_access_waits_until_an_inherited_quota_is_enforced(enforced):
    world = World("a/b").add("ResourceQuota", "a", "q", spec={"hard": {"pods": "1"}}).settle()
    role(world, "a", "r").patch("ResourceQuota", "b", "q", status={} if enforced else None)
    planned = {each.target.name for each in plan(world, world.get(Namespace, "", "b")) if each.content}
    assert (limits_are_enforced(world, "b"), planned) == (enforced, {"q", "r"} if enforced else {"q"})


def test_a_binding_is_not_copied_onto_someone_elses_role():
    world = role(World("r").child("r", "dev"), "dev", "reader", "delete")
    bind(world, "r", "dangling", "reader").settle()
    bind(role(world, "r", "reader"), "r", "reader", "reader").settle()
    ready = world.ready("SubNamespace", "r", "dev")
    assert (ready.reason, "roles/reader" in ready.message) == ("Conflict", True)
    assert not {"reader", "dangling"} & world.names("RoleBinding", "dev")
    assert "reader" in world.delete("Role", "dev", "reader").settle().origins("RoleBinding", "dev")


def test_a_binding_to_an_inherited_role_flows_on_with_explicit_subjects():
    world = role(World("r"), "r", "reader").child("r", "dev")
    bind(world, "dev", "robot", "reader", [{"kind": "ServiceAccount", "name": "robot"}]).child("dev", "deep")
    copy = world.read("RoleBinding", "deep", "robot")
    assert copy["subjects"] == [{"kind": "ServiceAccount", "name": "robot", "namespace": "dev"}]


@pytest.mark.parametrize(
    ("user", "parent", "name", "spec", "cause"),
    [
        ("alice", "a", "a-new", {}, ""),
        ("alice", "a", "free", {}, "starts with"),
        ("admin", "a", "free", {}, ""),
        ("admin", "a", "kube-new", {}, "reserved"),
        ("admin", "a", "kube-new", {"adoptOnly": True}, ""),
        ("admin", "a", "kube-system", {}, "excluded"),
        ("admin", "absent", "new", {}, "does not exist"),
        ("admin", "b", "a", {}, "cycle"),
        ("alice", "c", "c-deepest", {}, ""),
        ("alice", "d", "d-deeper", {}, "tree.maxDepth is 3"),
        ("alice", "a", "a-new", {"labels": {"env": "x"}, "annotations": {"note": "x"}}, ""),
        ("admin", "a", "a-new", {"labels": {"other": "x"}}, "tree.allowedLabels"),
        ("admin", "a", "a-new", {"annotations": {"other": "x"}}, "tree.allowedAnnotations"),
        ("alice", "a", "a-new", {"labels": {TIER: "x"}}, "may not label"),
        ("admin", "a", "a-new", {"labels": {TIER: "x"}}, ""),
        ("alice", "a", "a-gold", {}, "may not label"),
        ("admin", "a", "a-gold", {}, ""),
    ],
)
def test_admission_of_a_subnamespace(user, parent, name, spec, cause):
    world = World("a/b/c/d", tree={"maxDepth": 3, "allowedLabels": ["env", TIER], "allowedAnnotations": ["note"]})
    world.add("SubNamespace", "a", "a-gold", spec={"labels": {TIER: "gold"}})
    assert answered_with(world.refusal(user, "SubNamespace", parent, name, spec=spec), cause)


def test_a_prefix_belongs_to_the_namespace_that_bears_it():
    world = World("r r-b").child("r", "r-dev")
    assert world.refusal("owner", "SubNamespace", "r", "r-b") == ""
    assert world.admitted["spec"] == {"adoptOnly": True}
    for author in ("owner", "deputy"):
        assert "belong to r-b" in world.refusal(author, "SubNamespace", "r", "r-b-prod")
    assert world.refusal("admin", "SubNamespace", "r-b", "r-b-prod") == ""
    assert world.child("r-b", "r-b-prod").refusal("owner", "SubNamespace", "r-b", "r-b-test") == ""
    assert world.refusal("owner", "SubNamespace", "r", "r-dev-sibling") == ""


@pytest.mark.parametrize(
    ("user", "home", "name", "to", "cause"),
    [
        ("alice", "r", "a", "b", ""),
        ("stranger", "r", "a", "b", "may not hand a namespace over"),
        ("alice", "r", "a", "kube-system", "excluded"),
        ("alice", "r", "absent", "b", "does not exist"),
        ("alice", "r", "a", "absent", "does not exist"),
        ("alice", "r", "a", "one", "cycle"),
        ("alice", "r", "a", None, "may not make it a root"),
        ("deputy", "r", "a", None, "is a deputy"),
        ("admin", "r", "a", None, ""),
        ("alice", "r", "r", "x", "may not hand over a root"),
        ("deputy", "r", "r", "x", "is a deputy"),
        ("deputy", "r", "a", "b", ""),
    ],
)
def test_admission_of_a_handover(user, home, name, to, cause):
    world = World("r/a/one r/b x").grant("alice", "r", *ADMIN).settle()
    assert answered_with(world.refusal(user, "Handover", home, "h", spec={"namespace": name, "to": to}), cause)


def test_a_handover_for_an_earlier_namespace_does_not_act_after_a_restore():
    world = World("r x").child("r", "a").add("Handover", "r", "h", spec={"namespace": "a", "to": "x"})
    world.wait(seconds=5).delete("Namespace", "", "a").settle().add("SubNamespace", "x", "a", spec={}).settle()
    for kind, namespace, name in (("Namespace", "", "a"), ("Handover", "r", "h")):
        saved = world.read(kind, namespace, name)
        marks = {key: saved["metadata"][key] for key in ("labels", "annotations") if key in saved["metadata"]}
        world.add(kind, namespace, name, spec=saved.get("spec", {}), **marks)
    assert world.settle().line("a") == ["r"] and world.ready("Handover", "r", "h").reason == "Expired"
