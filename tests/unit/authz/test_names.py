"""A name is no identity, and a namespace that changes tenants brings none of the giver's access."""

import json

import pytest

from hedgerow.analysis.offboarding import offboarding
from hedgerow.api.labels import HELD_BY
from hedgerow.api.network import NetworkPolicy
from hedgerow.authz.names import change_of_record, is_free_for, named_by, naming
from hedgerow.features.argocd.crossings import listings
from hedgerow.kube.changes import Delete
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.hierarchy import living
from hedgerow.model.holders import NameLease, lease_of
from tests.support.cluster import role_ref, subjects
from tests.support.leader import leading, run, see, stored
from tests.support.memory import ADMIN, World

HOME, RENEWED = "hedgerow-system", {"hedgerow.dev/renewed": "1"}
TO_EU = {"name": "db", "to": {"names": ["shop-eu"]}}


def binding(*holders):
    return {"roleRef": role_ref("ClusterRole", "admin"), "subjects": list(holders)}


def account(namespace):
    return {"kind": "ServiceAccount", "namespace": namespace, "name": "default"}


def teams():
    return World("shop shop-eu data", home=HOME).secret("data", "db").grant("alice", "shop", *ADMIN).settle()


def exporting(to):
    return "Export", "data", {"spec": {"name": "db", "to": to}}


def policy(direction, peers, selector):
    spec = {"policyTypes": [direction], direction.lower(): [{peers: [{"namespaceSelector": selector}]}]}
    return "NetworkPolicy", "data", {"spec": spec}


NAMING = {
    "to": exporting({"names": ["shop-eu"]}),
    "subtreeOf": exporting({"subtreeOf": ["shop-eu"]}),
    "except": exporting({"all": True, "except": ["shop-eu"]}),
    "selector": exporting({"selector": {"matchLabels": {"shop-eu.tree.hnc.x-k8s.io/depth": "0"}}}),
    "from": ("Import", "data", {"spec": {"from": "shop-eu"}}),
    "ClusterImport": ("ClusterImport", "", {"spec": {"from": "data", "namespaces": {"names": ["shop-eu"]}}}),
    "policy": ("InstallPolicy", "", {"spec": {"namespaces": {"all": True, "except": ["shop-eu"]}}}),
    "ArgoProject": ("ArgoProject", "argocd", {"spec": {"sourceNamespaces": {"names": ["shop-eu"]}}}),
    "AppProject": ("AppProject", "argocd", {"spec": {"destinations": [{"namespace": "shop-eu"}]}}),
    "clients": policy("Ingress", "from", {"matchLabels": {"kubernetes.io/metadata.name": "shop-eu"}}),
    "servers": policy("Egress", "to", {"matchLabels": {"shop-eu.tree.hnc.x-k8s.io/depth": "0"}}),
    "account": ("RoleBinding", "data", binding(account("shop-eu"))),
    "account out of force": (
        "RoleBinding",
        "data",
        {**binding(), "annotations": {"hedgerow.dev/suspended-subjects": json.dumps([account("shop-eu")])}},
    ),
    "user": ("RoleBinding", "data", binding(*subjects("system:serviceaccount:shop-eu:ci"))),
    "group": ("ClusterRoleBinding", "", binding({"kind": "Group", "name": "system:serviceaccounts:shop-eu"})),
}


@pytest.mark.parametrize("case", NAMING)
def test_another_tree_cannot_take_a_name_while_something_names_it(case):
    kind, namespace, fields = NAMING[case]
    world = teams().add(kind, namespace, "x", **fields).settle().delete("Namespace", "", "shop-eu").settle()
    refusal = world.refusal("alice", "SubNamespace", "shop", "shop-eu")
    assert "was another tree's name" in refusal and "data" not in refusal
    assert world.delete(kind, namespace, "x").refusal("alice", "SubNamespace", "shop", "shop-eu") == ""
    assert world.settle().metas("leases.coordination.k8s.io", HOME) == []


def test_what_cannot_be_decoded_may_name_any_name_that_is_recorded():
    async def test():
        async with leading(kinds=[NameLease, NetworkPolicy], home=HOME) as ctx:
            cache, at = ctx.cache, Ref(NetworkPolicy.resource, "a", "x")
            see(ctx, lease_of(cache, "gone"), **stored(lease_of(cache, "gone"), annotations={HELD_BY: "other.tree@"}))
            for spec, is_free in (({"policyTypes": ["FromALaterKubernetes"]}, False), ({}, True)):
                see(ctx, at, spec=spec)
                assert is_free_for(cache, "gone", living(cache, "a")).allowed == is_free
                assert isinstance((change_of_record(cache, "gone") or [None])[0], Delete) == is_free
                assert is_free_for(cache, "new", living(cache, "a")).allowed and not change_of_record(cache, "a")

    run(test)


def test_the_isolation_that_a_kept_namespace_still_has_keeps_the_name_of_its_team():
    kind, _, fields = policy("Ingress", "from", {"matchLabels": {"shop-eu.tree.hnc.x-k8s.io/depth": "0"}})
    world = World("shop shop-eu/archive", home=HOME).grant("alice", "shop", *ADMIN).add(kind, "shop-eu", "x", **fields)
    world.settle().delete("Namespace", "", "shop-eu").settle()
    assert "was another tree's name" in world.refusal("alice", "SubNamespace", "shop", "shop-eu")
    assert world.delete("Namespace", "", "archive").refusal("alice", "SubNamespace", "shop", "shop-eu") == ""


def test_a_policy_that_names_a_team_is_listed_without_its_copies():
    kind, namespace, fields = NAMING["clients"]
    world = World("shop-eu data/data-x", home=HOME).add(kind, namespace, "x", **fields).settle()
    assert [ref.namespace for ref, _ in offboarding(world, "shop-eu", False).named_by] == ["data"]


def test_a_name_that_nobody_has_held_is_free_though_something_names_it():
    world = teams().add("Export", "data", "db", spec={"name": "db", "to": {"names": ["shop-new"]}}).settle()
    world.write("alice", "SubNamespace", "shop", "shop-new").add("Import", "shop-new", "db", spec={"from": "data"})
    assert world.settle().values("shop-new", "db")


def test_a_subnamespace_that_waited_for_the_name_does_not_get_it():
    world = teams().add("Export", "data", "db", spec=TO_EU).add("SubNamespace", "shop", "shop-eu").settle()
    assert world.delete("Namespace", "", "shop-eu").settle().ns("shop-eu") is None
    assert "another tree's name" in world.ready("SubNamespace", "shop", "shop-eu").message


def test_the_same_tree_makes_a_preview_again():
    world = teams().add("Export", "data", "db", spec={"name": "db", "to": {"names": ["shop-pr"]}})
    for _ in range(2):
        world.write("alice", "SubNamespace", "shop", "shop-pr").add("Import", "shop-pr", "db", spec={"from": "data"})
        assert world.settle().values("shop-pr", "db")
        assert world.delete("SubNamespace", "shop", "shop-pr").settle().ns("shop-pr") is None


@pytest.mark.parametrize("is_restored", [True, False])
def test_a_root_is_the_same_after_a_restore_and_another_if_made_anew(is_restored):
    world = teams().add("Export", "data", "db", spec=TO_EU).settle()
    saved = world.ns("shop-eu").annotations if is_restored else {}
    world.delete("Namespace", "", "shop-eu").settle().add("Namespace", "", "shop-eu", annotations=saved)
    world.add("Import", "shop-eu", "db", spec={"from": "data"}).settle()
    assert bool(world.values("shop-eu", "db")) == is_restored


@pytest.mark.parametrize("case", ["to", "subtreeOf", "selector"])
def test_an_admin_who_reuses_a_name_is_told_and_consents_wait_for_a_renewal(case):
    spec = NAMING[case][2]["spec"]
    world = teams().write("admin", "Export", "data", "db", spec=spec).delete("Namespace", "", "shop-eu").settle()
    world.write("admin", "SubNamespace", "shop", "shop-eu")
    assert "these still name it: exports/db in data" in world.warnings
    assert world.add("Import", "shop-eu", "db", spec={"from": "data"}).settle().values("shop-eu", "db") is None
    world.write("admin", "Export", "data", "db", spec=spec | {"onSourceMissing": "Keep"})
    assert world.values("shop-eu", "db") is None and "does not apply to shop-eu" in world.warnings[0]
    assert world.write("admin", "Export", "data", "db", annotations=RENEWED, spec=spec).values("shop-eu", "db")


def test_an_import_takes_nothing_from_a_new_holder_of_its_source():
    world = teams().write("admin", "Import", "data", "x", spec={"from": "shop-eu"}).delete("Namespace", "", "shop-eu")
    world.settle().add("Namespace", "", "shop-eu").secret("shop-eu", "planted")
    world.add("Export", "shop-eu", "planted", spec={"name": "planted", "to": {"all": True}}).settle()
    assert world.values("data", "planted") is None and world.ready("Import", "data", "x").reason == "Frozen"
    world.write("admin", "Import", "data", "x", annotations=RENEWED, spec={"from": "shop-eu"})
    assert world.values("data", "planted")


def test_a_project_does_not_list_a_new_holder():
    world = teams().add("ArgoProject", "argocd", "eu", **NAMING["ArgoProject"][2]).settle()
    assert len(list(listings(world))) == 1
    assert list(listings(world.delete("Namespace", "", "shop-eu").settle().add("Namespace", "", "shop-eu"))) == []


def test_a_binding_for_its_own_accounts_or_for_people_names_no_namespace():
    world = teams().add("RoleBinding", "data", "x", **binding(account("data"), account(""), *subjects("shop-eu")))
    assert named_by(world.get(RoleBinding, "data", "x")) == ()
    assert list(naming(world, "shop-eu")) == []


def handed_over(**accepted):
    """The giver has left a binding and an Export in the child of what they hand to shop."""
    world = teams().child("data", "sold").child("sold", "deep").secret("shop", "key").secret("deep", "own")
    world.add("Export", "shop", "key", spec={"name": "key", "toDescendants": True})
    world.add("RoleBinding", "deep", "mine", **binding(*subjects("giver")))
    world.write("admin", "Export", "deep", "own", spec={"name": "own", "to": {"names": ["data"]}})
    world.add("Import", "data", "own", spec={"from": "deep"})
    world.write("admin", "Export", "data", "db", spec={"name": "db", "to": {"names": ["sold"]}})
    world.add("Import", "sold", "db", spec={"from": "data"}).settle()
    world.write("admin", "Handover", "data", "h", spec={"namespace": "sold", "to": "shop"})
    told = world.warnings
    return world.write("admin", "SubNamespace", "shop", "sold", spec=accepted), told


def test_a_namespace_arrives_with_the_givers_bindings_and_consents_out_of_force():
    world, _ = handed_over()
    left = world.read("RoleBinding", "deep", "mine")
    assert "subjects" not in left and world.values("deep", "key") and world.values("sold", "db") is None
    assert json.loads(left["metadata"]["annotations"]["hedgerow.dev/suspended-subjects"]) == [
        {"kind": "User", "name": "giver"}
    ]
    assert not any("hedgerow.dev/arriving" in world.ns(name).labels for name in ("sold", "deep"))
    world.write("admin", "Import", "data", "own", annotations=RENEWED, spec={"from": "deep"})
    assert world.secret("deep", "own", {"password": "new"}).settle().values("data", "own") == {"password": "first"}
    world.write("alice", "Export", "deep", "own", annotations=RENEWED, spec=world.read("Export", "deep", "own")["spec"])
    assert world.values("data", "own") == {"password": "new"}


def test_the_new_owner_can_keep_it_all_beforehand():
    world, _ = handed_over(keepAccess=True)
    assert world.read("RoleBinding", "deep", "mine")["subjects"] and world.values("sold", "db")


def test_both_sides_are_told_what_will_change():
    world, to_giver = handed_over()
    assert to_giver[0] == "this moves: sold, deep" and "exports/db in data" in to_giver[-1]
    assert not any("in shop" in line for line in to_giver)
    assert "exports/key in shop" in world.warnings[-2] and "deletionPolicy Delete" in world.warnings[1]
    assert "rolebindings/mine in deep (for User:giver)" in world.warnings[-1]


def test_asking_for_a_namespace_that_is_not_offered_tells_nothing():
    world = teams().add("RoleBinding", "data", "x", **binding(*subjects("giver")))
    assert world.refusal("alice", "SubNamespace", "shop", "data") == "" and world.warnings == []


def test_nothing_new_reaches_a_namespace_while_a_binding_of_the_givers_is_in_force():
    world = teams().child("shop", "new").add("RoleBinding", "new", "mine", **binding(*subjects("giver")))
    world.secret("shop", "key").add("Export", "shop", "key", spec={"name": "key", "toDescendants": True})
    world.label("new", {"hedgerow.dev/arriving": "true"})
    planned = [desired for ref, objects, _, _ in world._actions() for desired in objects if ref.namespace == "new"]
    assert not any(desired.content for desired in planned)
    assert {desired.problem.reason for desired in planned} == {"Waiting"}


def test_deleting_a_team_lists_what_it_received_and_what_still_names_it():
    world = teams().add("Export", "data", "db", spec=TO_EU).add("Import", "shop-eu", "db", spec={"from": "data"})
    found = offboarding(world.add("RoleBinding", "shop", "x", **binding(account("shop-eu"))).settle(), "shop-eu", False)
    assert [str(crossing.source) for crossing in found.received] == ["secrets/db in data"]
    assert [str(ref) for ref, _ in found.named_by] == ["exports/db in data", "rolebindings/x in shop"]


@pytest.mark.parametrize(("deleted", "is_reached"), [("shop", True), ("middle", False)])
def test_a_deleted_ancestor_in_except_counts_only_below_the_top_of_the_offer(deleted, is_reached):
    world = teams().child("shop", "top").child("top", "middle").child("middle", "low").secret("top", "db")
    world.add("Export", "top", "db", spec={"name": "db", "toDescendants": True, "to": {"except": [deleted]}}).settle()
    assert bool(world.values("low", "db")) == is_reached
    assert bool(world.delete("Namespace", "", deleted).settle().values("low", "db")) == is_reached
