"""What docs/reference/security-rules.md and docs/tenants/tree.md say reaches a child, and the gaps that they admit."""

from contextlib import ExitStack

import msgspec
import pytest
from msgspec.structs import replace

from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz import installs, namespaces, tree
from hedgerow.authz.access import UserInfo, not_granted_by_rbac
from hedgerow.authz.rbac import on
from hedgerow.features.tree.namespaces import plan_namespace
from hedgerow.kube.errors import Requeue
from hedgerow.kube.objects import Ref
from hedgerow.propagation.namespace_limiter import NamespaceLimiter
from tests.support.certificates import fixed_authority, text
from tests.support.cluster import role_ref, rule, subjects
from tests.support.family import DEPTH, LIMIT_RANGE
from tests.support.gadgets import with_policy, write
from tests.support.leader import run
from tests.support.memory import PAST, TENANT, TIER, World, answered_with, decided_as
from tests.support.projects import lists, project

VIEWER = {"roleRef": role_ref("ClusterRole", "view"), "subjects": subjects("someone")}
BUNDLE = {"sources": [{"inLine": text(fixed_authority("A"))}], "target": {"configMap": {"key": "ca.crt"}}}
INSTALL = {"serviceAccountName": "installer", "source": {"configMaps": [{"name": "v1"}]}}
PROXIES = {"standIns": [{"preset": "azure-service-operator", "from": ["a-cloud"]}]}


def holders(world, kind, name):
    return sorted(each for each in world.settle().names("Namespace") if name in world.origins(kind, each))


def exporting(world, home, **spec):
    return world.secret(home, "db").add("Export", home, "db", spec={"name": "db", **spec})


def move(world, home, name, to):
    return world.add("Handover", home, "h", spec={"namespace": name, "to": to}).child(to, name)


def test_not_in_on_the_parent_label_leaves_out_all_below_that_parent():
    requirement = {"key": "hedgerow.dev/parent", "operator": "NotIn", "values": ["b"]}
    world, chosen = World("a/b/c/d"), msgspec.convert({"selector": {"matchExpressions": [requirement]}}, NamespaceSet)
    assert [name for name in "abcd" if namespaces.selects(world, chosen, world.ns(name)).allowed] == ["a", "b"]


@pytest.mark.parametrize(
    ("chosen", "reached"),
    [({"names": ["a"]}, "a"), ({"subtreeOf": ["a"]}, "a b c"), ({"all": True, "except": ["b"]}, "a")],
)
def test_a_cluster_import_reaches_a_child_only_if_it_says_so(chosen, reached):
    world = exporting(World("a/b/c x"), "x", to={"all": True})
    world.add("ClusterImport", "", "db", spec={"from": "x", "namespaces": chosen})
    assert holders(world, "Secret", "db") == reached.split()


def test_an_exception_keeps_a_child_off_argo_cds_lists():
    assert lists(project({"sourceNamespaces": {"all": True, "except": ["a"]}}))[0] == ["x"]


def test_an_import_takes_nothing_from_a_child_of_the_namespace_that_it_names():
    world = exporting(World("a/b x y"), "b", to={"all": True})
    world.add("Import", "x", "db", spec={"from": "a"}).add("Import", "y", "db", spec={"from": "b"})
    assert holders(world, "Secret", "db") == ["y"]


@pytest.mark.parametrize(("namespace", "cause"), [("a", ""), ("b", "spec.x")])
def test_the_child_of_a_namespace_that_a_reference_policy_exempts_is_not_exempt(namespace, cause):
    world = with_policy(World("a/b"), forbidden=["spec.x"], exemptNamespaces=["a"])
    assert answered_with(write(world, "p", "Gadget", {"x": "set"}, namespace)[0], cause)


def test_also_write_in_opens_only_the_namespace_that_it_names():
    world = World("kube-system/below x hedgerow-system", trust={"alsoWriteIn": ["kube-system"]})
    assert holders(world.add("GlobalBundle", "", "ca", spec=BUNDLE), "ConfigMap", "ca") == ["kube-system", "x"]


def test_a_global_bundle_reaches_a_child_only_by_the_childs_own_labels():
    spec = {**BUNDLE, "target": {**BUNDLE["target"], "namespaceSelector": {"matchLabels": {"env": "prod"}}}}
    world = World("a/b a/c hedgerow-system").label("a", {"env": "prod"}).label("c", {"env": "prod"})
    assert holders(world.add("GlobalBundle", "", "ca", spec=spec), "ConfigMap", "ca") == ["a", "c"]


@pytest.mark.parametrize(("home", "cause"), [("a-cloud", ""), ("below", "only from a-cloud")])
def test_a_child_of_a_proxys_source_is_no_source(home, cause):
    spec = {"resource": "resourcegroups.resources.azure.com", "name": "g"}
    assert answered_with(
        World("a-cloud/below", sharing=PROXIES).refusal("admin", "Export", home, "g", spec=spec), cause
    )


@pytest.mark.parametrize(("most", "expected"), [(2, "Deny: at most 2 namespaces below b"), (3, "Allow")])
def test_max_namespaces_counts_every_level_below(most, expected):
    world = World("a").child("a", "b", maxNamespaces=most).child("b", "c").child("c", "d")
    assert decided_as(tree.may_place_below(world, "new", world.ns("d")), expected)


def test_a_namespace_that_is_cut_off_by_an_exclusion_loses_shared_copies_and_keeps_its_limits():
    world = exporting(World("a/b/c"), "a", toDescendants=True).add("LimitRange", "a", "l", spec=LIMIT_RANGE).settle()
    assert holders(world, "Secret", "db") == ["b", "c"]
    world.settings = replace(world.settings, excluded_namespaces=("b",))
    world.forget_results()
    assert (holders(world, "Secret", "db"), "c" in holders(world, "LimitRange", "l")) == ([], True)


@pytest.mark.parametrize("is_orphaned", [False, True])
def test_a_namespace_leaves_its_old_parents_restrictions_only_by_a_move_and_keeps_its_own_objects(is_orphaned):
    world = exporting(World("r x").child("r", "old").child("old", "kept"), "x", to={"all": True, "except": ["old"]})
    world.add("Import", "kept", "db", spec={"from": "x"}).add("RoleBinding", "kept", "own", **VIEWER)
    world.add("InstallPolicy", "", "p", spec={"namespaces": {"names": ["old"]}})
    world.add("LimitRange", "old", "l", spec=LIMIT_RANGE)

    def restrictions():
        is_left_out = not world.settle().values("kept", "db")
        return {is_left_out, bool(installs.policies_for(world, "kept")), bool(world.origins("LimitRange", "kept"))}

    assert restrictions() == {True}
    if is_orphaned:
        world.delete("Namespace", "", "old")
        assert restrictions() == {True}
    move(world, "r", "kept", "r")
    assert restrictions() == {False}
    assert "own" in world.names("RoleBinding", "kept")


def test_an_orphan_can_have_children_again_once_its_new_parent_gives_it_a_subnamespace():
    world = World("r").child("r", "old").child("old", "kept").delete("Namespace", "", "old").settle()
    assert world.child("kept", "new").ready("SubNamespace", "kept", "new").reason == "TooLarge"
    assert world.child("r", "kept").line("new") == ["kept", "r"]


def test_consent_is_by_name():
    world = exporting(World("a x"), "a", to={"names": ["x"]}).add("Import", "x", "db", spec={"from": "a"}).settle()
    world.delete("Namespace", "", "x").delete("Secret", "a", "db").settle()
    world.add("Namespace", "", "x").add("Import", "x", "db", spec={"from": "a"}).secret("a", "db", {"new": "source"})
    assert world.settle().values("x", "db") == {"new": "source"}


def test_an_exports_status_names_a_receiver_that_it_chose_by_subtree():
    world = exporting(World("a x/hidden"), "a", to={"subtreeOf": ["x"]})
    world.add("Import", "hidden", "db", spec={"from": "a"}).settle()
    assert [copy.namespace for copy in world.status("Export", "a", "db").copies] == ["hidden"]


@pytest.mark.parametrize(
    ("approver", "expected"),
    [
        ("system:serviceaccount:b:robot", "Deny: wants two people"),
        ("system:serviceaccount:x:robot", "Deny: wants two people"),
        ("deputy", "Deny: is no person"),
        ("alice", "Allow"),
    ],
)
def test_who_counts_as_a_separate_approver(approver, expected):
    world = World("a/b/c x").add("InstallPolicy", "", "p", spec={"namespaces": {"all": True}, "separateApprover": True})
    world.add("ScopedInstall", "b", "app", annotations={"hedgerow.dev/author": "alice"}, spec=INSTALL)
    assert decided_as(installs.may_approve(world, world.model("ScopedInstall", "b", "app"), approver), expected)


@pytest.mark.parametrize(("held_in", "cause"), [("", ""), ("a", "may not approve")])
def test_the_verb_approve_counts_only_cluster_wide(held_in, cause):
    world = World("a").add("InstallPolicy", "", "p", spec={"namespaces": {"all": True}, "approval": "Manual"})
    world.add("ScopedInstall", "a", "app", spec=INSTALL).grant(
        "bob", held_in, rule("approve", "scopedinstalls.hedgerow.dev")
    )
    spec = {"install": "app", "planDigest": "sha256:" + "0" * 64, "decision": "Approve"}
    assert answered_with(world.refusal("bob", "Approval", "a", "go", spec=spec), cause)


def test_someone_who_may_not_read_the_source_cannot_narrow_an_export_either():
    world = exporting(World("a x y"), "a", to={"names": ["x", "y"]})
    assert "may not get secrets/db" in world.refusal(
        "bob", "Export", "a", "db", spec={"name": "db", "to": {"names": ["x"]}}
    )


def test_at_most_four_copies_are_written_to_one_namespace_at_a_time():
    resumed, (*first, fifth) = [], [Ref("secrets", "a", str(number)) for number in range(5)]

    async def test():
        limiter = NamespaceLimiter(resumed.append, lambda ref: None)
        with ExitStack() as writing:
            for ref in (*first, Ref("secrets", "elsewhere", "x")):
                writing.enter_context(limiter.turn(ref))
            with pytest.raises(Requeue):
                writing.enter_context(limiter.turn(fifth))
            assert resumed == []

    run(test)
    assert resumed == [fifth]


@pytest.mark.parametrize(
    ("name", "reserved"), [("a-trust", True), ("a-cloud", True), ("free", True), ("a-free", False), ("other", False)]
)
def test_which_names_are_reserved(name, reserved):
    world = World("a", tree={"requirePrefix": False}, trust={"namespace": "a-trust"}, sharing=PROXIES)
    world.add("InstallPolicy", "", "p", spec={"namespaces": {"all": True, "except": ["free", "a-free"]}})
    refusal = world.grant("alice", "a", *TENANT).refusal("alice", "SubNamespace", "a", name, spec={})
    assert answered_with(refusal, "treat specially" if reserved else "")


def test_a_subnamespace_whose_root_may_not_start_a_tree_is_forbidden():
    world = World("a x", tree={"roots": {"names": ["x"]}}).child("a", "b")
    assert (world.ready("SubNamespace", "a", "b").reason, world.ns("b")) == ("Forbidden", None)


def test_a_new_child_gets_only_inherited_labels_and_those_win_over_its_subnamespace():
    world = World("a", tree={"allowedLabels": [TIER, "env"]}).label("a", {TIER: "gold", "own": "x"})
    labels = world.child("a", "b", labels={TIER: "lead", "env": "dev"}).ns("b").labels
    assert [labels.get(key) for key in (TIER, "env", "own")] == ["gold", "dev", None]


def test_a_depth_label_that_is_not_true_is_removed():
    world = World("a/b").label("b", {"victim" + DEPTH: "1"})
    assert {key for key in world.settle().ns("b").labels if key.endswith(DEPTH)} == {"a" + DEPTH, "b" + DEPTH}


def test_an_inherited_copy_has_none_of_its_sources_labels_or_annotations():
    world = World("a/b").add("RoleBinding", "a", "x", labels={"mine": "x"}, annotations={"note": "x"}, **VIEWER)
    metadata = world.settle().read("RoleBinding", "b", "x")["metadata"]
    assert all(key.startswith("hedgerow.dev/") for key in (*metadata["labels"], *metadata["annotations"]))


def test_a_namespace_passes_down_500_objects_of_one_resource_and_the_oldest_first():
    world = World("a", tree={"inherit": ["configmaps"]})
    for number in range(500):
        world.add("ConfigMap", "a", f"old-{number}")
    world.wait(seconds=1).add("ConfigMap", "a", "new").child("a", "b")
    assert world.names("ConfigMap", "a") - world.names("ConfigMap", "b") == {"new"}
    assert world.ready("SubNamespace", "a", "b").reason == "TooLarge"


@pytest.mark.parametrize(
    ("kind", "resource", "name", "inherited"),
    [
        ("ServiceAccount", "serviceaccounts", "robot", True),
        ("ServiceAccount", "serviceaccounts", "default", False),
        ("ConfigMap", "configmaps", "istio-ca-root-cert", False),
    ],
)
def test_what_every_namespace_has_of_its_own_is_not_inherited(kind, resource, name, inherited):
    world = World("a/b", tree={"inherit": [resource]}).add(kind, "a", name)
    assert holders(world, kind, name) == (["b"] if inherited else [])


@pytest.mark.parametrize(
    ("kind", "resource", "is_limit"),
    [
        ("Widget", "widgets.example.com", True),
        ("Secret", "secrets", False),
        ("ConfigMap", "configmaps", False),
        ("ServiceAccount", "serviceaccounts", False),
    ],
)
def test_only_a_limit_gets_a_suffix_when_its_name_is_taken(kind, resource, is_limit):
    world = World("a", tree={"inherit": [resource]}).child("a", "b").add(kind, "b", "x").add(kind, "a", "x").settle()
    assert [name[:2] for name in world.origins(kind, "b")] == (["x-"] if is_limit else [])
    assert world.ready("SubNamespace", "a", "b").reason == ("Placed" if is_limit else "Conflict")


def test_widening_an_inherited_role_widens_the_childs_own_bindings_to_it():
    world = World("a/b").add("Role", "a", "r", rules=[rule("get", "pods")]).settle()
    world.add("RoleBinding", "b", "own", roleRef=role_ref("Role", "r"), subjects=subjects("bob"))
    need = on(Ref("pods", "b"), "delete")
    assert not_granted_by_rbac(world, UserInfo("bob"), need) == need
    world.add("Role", "a", "r", rules=[rule("get delete", "pods")]).settle()
    assert not_granted_by_rbac(world, UserInfo("bob"), need) == []


def restored(world, *objects):
    """Another cluster, which has those objects under new UIDs and without their status."""
    other = World()
    for kind, namespace, name in objects:
        body = world.read(kind, namespace, name)
        kept = {key: body["metadata"].get(key) for key in ("labels", "annotations")}
        other.add(kind, namespace, name, **kept, spec=body.get("spec", {}))
        other.patch(kind, namespace, name, metadata={"uid": f"restored-{name}"})
    return other


@pytest.mark.parametrize(
    ("then", "kept"),
    [
        (lambda world: world.wait(minutes=9), True),
        (lambda world: world.wait(minutes=11), False),
        (lambda world: world.add("SubNamespace", "a", "b"), False),
    ],
    ids=["nine minutes", "eleven minutes", "its SubNamespace"],
)
def test_a_restored_child_keeps_a_copy_without_a_source_until_its_subnamespace_or_ten_minutes(then, kept):
    before = World("a").add("LimitRange", "a", "l", spec=LIMIT_RANGE).child("a", "b")
    world = restored(before, ("Namespace", "", "b"), ("LimitRange", "b", "l"), ("Namespace", "", "a")).settle()
    assert holders(then(world), "LimitRange", "l") == (["b"] if kept else [])


@pytest.mark.parametrize("marked", [True, False])
def test_the_moved_annotation_alone_stops_a_subnamespace_from_creating_or_deleting(marked):
    annotations = {"hedgerow.dev/moved": "true"} if marked else {}
    world = World("a/c").add("SubNamespace", "a", "b", annotations=annotations)
    world.add("SubNamespace", "a", "c", annotations=annotations, spec={"expiresAt": PAST, "deletionPolicy": "Delete"})
    world.patch("SubNamespace", "a", "c", metadata={"creationTimestamp": "2019-01-01T00:00:00Z"})
    assert {bool(plan_namespace(world, "b").create), bool(plan_namespace(world, "c").delete)} == {not marked}
