"""An act takes the right to each of its effects."""

import pytest

from hedgerow.analysis.diff import written_effects
from hedgerow.kube.objects import Ref
from tests.support.cluster import role_ref, rule, subjects
from tests.support.memory import ADMIN, TIER, World, answered_with

ENFORCE = "pod-security.kubernetes.io/enforce"
GOLD = "gold.storageclass.storage.k8s.io/requests.storage"
SUBNAMESPACES = "subnamespaces.hedgerow.dev"
OWNER = [*ADMIN, rule("update delete", SUBNAMESPACES)]


def shop(**tree):
    world = World("shop other", tree={"quotas": True, "allowedLabels": [TIER], **tree})
    world.child("shop", "shop-prod").child("shop-prod", "app").child("app", "deep").child("shop", "shop-dev")
    return world.grant("alice", "shop", *OWNER).settle()


def moving(world, user, to, name="app"):
    return world.settle().refusal(user, "Handover", "shop", "h", spec={"namespace": name, "to": to})


def test_only_who_holds_a_namespace_gives_it_away():
    world = shop().grant("clerk", "shop", rule("create", SUBNAMESPACES), rule("create", "handovers.hedgerow.dev"))
    assert "clerk may not list secrets in app" in moving(world, "clerk", "other")
    assert moving(world, "alice", "other") == ""


def test_a_descendant_that_the_author_is_kept_out_of_is_not_theirs_to_give():
    world = shop()
    for name in world.names("RoleBinding", "shop"):
        world.patch(
            "RoleBinding", "shop", name, metadata={"annotations": {"propagate.hnc.x-k8s.io/treeSelect": "!deep"}}
        )
    assert "may not give deep away" in moving(world, "alice", "other")


def test_the_new_places_roles_count_once_it_has_agreed():
    world = shop().grant("alice", "other", rule("update", "resourcequotas"))
    assert moving(world, "alice", "other") == "", "nothing is told of a place that has not agreed"
    world.add("SubNamespace", "other", "app", spec={})
    refusal = moving(world, "alice", "other")
    assert "may not give a role" in refusal and not any(name in refusal for name in ("resourcequotas", "grant-"))
    assert moving(world.grant("alice", "app", rule("update", "resourcequotas")), "alice", "other") == ""


@pytest.mark.parametrize(("home", "cause"), [("other", "may not update resourcequotas in deep"), ("third", "")])
def test_a_binding_that_would_flow_down_for_an_account_of_the_new_tree_counts_too(home, cause):
    world = shop().grant(f"system:serviceaccount:{home}:ci", "app", rule("update", "resourcequotas"))
    world.add("SubNamespace", "other", "app", spec={"keepAccess": True})
    assert answered_with(moving(world, "alice", "other"), cause)


def with_power(world, home, user="bob", role="power", **reach):
    """Binds a role that alice lacks."""
    marks = {f"propagate.hnc.x-k8s.io/{key}": value for key, value in reach.items()}
    binding = {"roleRef": role_ref("ClusterRole", role), "subjects": subjects(user)}
    world.add("ClusterRole", "", "power", rules=[rule("update", "resourcequotas")])
    return world.add("RoleBinding", home, "power", annotations=marks, **binding).settle()


@pytest.mark.parametrize(("branch", "cause"), [("shop-dev", "subjects of rolebindings/power in shop"), ("shop", "")])
def test_a_binding_from_above_counts_if_it_is_only_for_the_new_branch(branch, cause):
    world = with_power(shop(), "shop", treeSelect=branch)
    assert answered_with(moving(world.add("SubNamespace", "shop-dev", "app", spec={}), "alice", "shop-dev"), cause)


@pytest.mark.parametrize(
    ("home", "account", "cause"),
    [
        ("other-prod", "deep", "may not give a role"),
        ("other-prod", "shop-dev", ""),  # which stays outside
        ("other-prod-pay", "deep", ""),  # which has nothing below it
    ],
)
def test_a_binding_elsewhere_in_the_new_tree_counts_if_it_would_flow_down_for_an_account_that_arrives(
    home, account, cause
):
    world = shop().child("other", "other-lab").child("other", "other-prod").child("other-prod", "other-prod-pay")
    with_power(world, home, f"system:serviceaccount:{account}:ci").add("SubNamespace", "other-lab", "app", spec={})
    assert answered_with(moving(world, "alice", "other-lab"), cause)
    assert moving(world.grant("alice", "other-prod-pay", rule("update", "resourcequotas")), "alice", "other-lab") == ""


def test_a_role_that_does_not_exist_yet_is_given_only_by_who_may_bind_it():
    world = with_power(shop(), "shop-prod", role="other-future")
    with_power(world, "shop-dev", role="future").add("SubNamespace", "shop-dev", "app", spec={})
    assert "may not bind clusterroles.rbac.authorization.k8s.io/future in app" in moving(world, "alice", "shop-dev")
    world.grant("alice", "app", rule("bind", "clusterroles.rbac.authorization.k8s.io", "future"))
    assert moving(world, "alice", "shop-dev") == ""


@pytest.mark.parametrize(("env", "cause"), [("prod", "may not give a role"), ("test", "")])
@pytest.mark.parametrize("is_kept", [False, True])
def test_a_label_that_makes_a_binding_flow_down_gives_its_role(is_kept, env, cause):
    world = with_power(shop(allowedLabels=["env"]), "shop", select="env=prod")
    if is_kept:
        world.patch("SubNamespace", "shop-prod", "app", spec={"deletionPolicy": "Keep"}).settle()
        world.delete("SubNamespace", "shop-prod", "app").settle()
    spec = {"labels": {"env": env}}
    assert answered_with(world.refusal("alice", "SubNamespace", "shop-prod", "app", spec=spec), cause)
    assert world.refusal("admin", "SubNamespace", "shop-prod", "app", spec=spec) == ""


def without_shop_prod(world):
    """It is deleted, and app is kept."""
    world.patch("SubNamespace", "shop-prod", "app", spec={"deletionPolicy": "Keep"})
    world.patch("SubNamespace", "shop", "shop-prod", spec={"cascade": True}).settle()
    assert world.delete("SubNamespace", "shop", "shop-prod").settle().line("app") == ["shop"]
    return world


@pytest.mark.parametrize(
    "reach",
    [
        {"treeSelect": "!shop-prod"},
        {"select": "kubernetes.io/metadata.name notin (shop-prod)"},
        {"select": "env!=prod"},
    ],
)
def test_what_is_kept_from_a_branch_is_kept_from_what_outlives_it_until_someone_gives_it(reach):
    world = without_shop_prod(with_power(shop().label("shop-prod", {"env": "prod"}), "shop", "alice", **reach))
    assert [name for name in ("shop-dev", "app", "deep") if "power" in world.names("RoleBinding", name)] == ["shop-dev"]
    assert "may not update resourcequotas in app" in moving(world, "alice", "shop")
    world.write("admin", "Handover", "shop", "h", spec={"namespace": "app", "to": "shop"})
    assert "power" in world.names("RoleBinding", "deep")


def test_what_outlives_a_branch_inherits_what_was_kept_from_another_and_is_told_how_to_have_children():
    world = without_shop_prod(with_power(shop(), "shop", treeSelect="!shop-dev"))
    assert "power" in world.names("RoleBinding", "app")
    assert "`hedgerow ns move`" in world.refusal("alice", "SubNamespace", "app", "app-x", spec={})


def test_a_restriction_for_a_branch_stays_on_what_outlives_it():
    marks = {"propagate.hnc.x-k8s.io/treeSelect": "shop-prod"}
    world = without_shop_prod(shop().add("LimitRange", "shop", "small", annotations=marks, spec={"limits": []}))
    assert [name for name in ("shop-dev", "app", "deep") if world.names("LimitRange", name)] == ["app", "deep"]
    assert "lift the restriction limitranges/small" in moving(world, "alice", "shop")


def export_to(**to):
    return lambda world: world.add("Export", "other", "db", spec={"name": "db", "to": to})


def limit(kind, **spec):
    return lambda world: world.add(kind, "shop-prod", "limit", spec=spec)


# What restricts shop-prod, the words for lifting it, and the right that does.
RESTRICTIONS = {
    "policy": (
        lambda world: world.add("InstallPolicy", "", "p", spec={"namespaces": {"names": ["shop-prod"]}}),
        "lift InstallPolicy p",
        rule("update", "installpolicies.hedgerow.dev"),
    ),
    "budget": (limit("TreeQuota", hard={"pods": 5}), "lift the budget", rule("update", "treequotas.hedgerow.dev")),
    "limit": (limit("LimitRange", limits=[]), "lift the restriction limitranges/limit", rule("update", "limitranges")),
    "level": (
        lambda world: world.label("shop-prod", {ENFORCE: "restricted"}),
        "lift the Pod Security level restricted of shop-prod",
        rule("update", "namespaces"),
    ),
    "label": (
        lambda world: world.label("shop-prod", {TIER: "pci"}),
        f"lift the protected label {TIER}=pci",
        rule("label", "namespacelabels.hedgerow.dev"),
    ),
    "except": (
        export_to(subtreeOf=["shop"], **{"except": ["shop-prod"]}),
        "lift the except by which an Export leaves out shop-prod",
        rule("update", "exports.hedgerow.dev"),
    ),
}


@pytest.mark.parametrize("case", RESTRICTIONS)
def test_a_move_sheds_a_restriction_only_for_who_may_lift_it(case):
    restrict, words, right = RESTRICTIONS[case]
    world = restrict(shop())
    assert words in moving(world, "alice", "shop")
    assert moving(world, "alice", "shop-prod", name="deep") == "", "it stays below what restricts it"
    assert moving(world.grant("alice", "", right), "alice", "shop") == ""


def test_a_refusal_does_not_name_another_tenants_export():
    refusal = moving(export_to(all=True, **{"except": ["shop-prod"]})(shop()), "alice", "shop")
    assert "lift the except" in refusal and "other" not in refusal and "db" not in refusal


def test_an_except_of_the_exports_own_namespace_is_a_restriction_too():
    world = shop().add("Export", "shop-prod", "db", spec={"name": "db", "to": {"all": True, "except": ["shop-prod"]}})
    assert "lift the except" in moving(world, "alice", "shop")
    assert moving(world.grant("alice", "shop-prod", rule("update", "exports.hedgerow.dev")), "alice", "shop") == ""


def test_an_except_is_no_restriction_where_the_export_would_not_reach_anyway():
    assert moving(export_to(names=["x"], **{"except": ["shop-prod"]})(shop()), "alice", "shop") == ""


@pytest.mark.parametrize(("there", "cause"), [("restricted", ""), ("baseline", "Pod Security"), (None, "Pod Security")])
def test_a_level_that_is_as_strict_takes_the_place_of_another(there, cause):
    world = shop().label("shop-prod", {ENFORCE: "restricted"}).label("shop-dev", {ENFORCE: there})
    assert answered_with(moving(world, "alice", "shop-dev"), cause)


@pytest.mark.parametrize(("there", "cause"), [({"pods": 50}, ""), ({"secrets": 5}, "the budget"), (None, "the budget")])
def test_another_teams_budget_takes_the_place_of_a_teams_own(there, cause):
    world = shop().add("TreeQuota", "shop", "budget", spec={"hard": {"pods": 5}})
    if there:
        world.add("TreeQuota", "other", "budget", spec={"hard": there})
    assert answered_with(moving(world, "alice", "other"), cause)


def test_a_cap_on_lifetimes_is_not_shed():
    world = shop().patch("SubNamespace", "shop", "shop-prod", spec={"maxTtl": "1h"})
    assert "lift the maxTtl of shop-prod" in moving(world.grant("bob", "shop", *ADMIN), "bob", "shop")
    assert moving(world, "alice", "shop") == ""
    world = shop(maxTtl=[{"below": {"names": ["shop-dev"]}, "ttl": "1h"}]).child("shop-dev", "pr", ttl="1h")
    assert "tree.maxTtl of 1h" in moving(world, "alice", "shop", name="pr")


def test_an_annotation_that_keeps_an_object_out_is_not_escaped():
    marks = {"propagate.hnc.x-k8s.io/treeSelect": "!shop-prod"}
    world = shop().add("Role", "shop", "debug", annotations=marks, rules=[])
    assert "keeps roles/debug in shop from app" in moving(world, "alice", "shop")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({}, ""),
        ({"ttl": "1s"}, "set the terms"),
        ({"quota": {"pods": 0}}, "set the terms"),
        ({"ttl": "1s", "deletionPolicy": "Delete"}, "may not destroy kept"),
    ],
)
def test_claiming_a_kept_namespace_does_not_make_it_the_claimants_to_delete(spec, cause):
    world = shop().child("shop", "kept", deletionPolicy="Keep").delete("SubNamespace", "shop", "kept").settle()
    world.grant("clerk", "shop", rule("create delete", SUBNAMESPACES)).settle()
    assert answered_with(world.refusal("clerk", "SubNamespace", "shop", "kept", spec=spec), cause)
    assert world.refusal("alice", "SubNamespace", "shop", "kept", spec=spec) == ""


def test_claiming_a_kept_namespace_does_not_end_its_quota():
    world = shop().child("shop", "kept", deletionPolicy="Keep", quota={"pods": 1})
    world.delete("SubNamespace", "shop", "kept").settle().grant("clerk", "shop", rule("create", SUBNAMESPACES))
    assert "lift the quota of kept" in world.refusal("clerk", "SubNamespace", "shop", "kept", spec={})
    assert world.refusal("alice", "SubNamespace", "shop", "kept", spec={}) == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ({}, {"ttl": "1s"}, "deleted sooner"),
        ({"ttl": "1h"}, {"ttl": "2h"}, ""),
        ({"deletionPolicy": "Keep"}, {"deletionPolicy": "Delete"}, "may not destroy shop-prod"),
        ({}, {"cascade": True}, "deleted with it"),
        ({}, {"deletionPolicy": "Keep"}, ""),
    ],
)
def test_an_edit_that_dooms_a_namespace_takes_the_right_to_delete(old, new, cause):
    world = (
        shop().patch("SubNamespace", "shop", "shop-prod", spec=old).grant("clerk", "shop", rule("patch", SUBNAMESPACES))
    )
    assert answered_with(world.settle().refusal("clerk", "SubNamespace", "shop", "shop-prod", spec=new), cause)
    assert world.refusal("alice", "SubNamespace", "shop", "shop-prod", spec=new) == ""


@pytest.mark.parametrize(
    ("cascade", "spec", "cause"),
    [(True, {}, ""), (True, {"deletionPolicy": "Keep"}, "outlive the expiry of pr"), (False, {}, "hold up the expiry")],
)
def test_a_guest_of_a_preview_makes_nothing_that_outlasts_it(cascade, spec, cause):
    world = shop().child("shop", "pr", ttl="1h", cascade=cascade).grant("guest", "pr", *OWNER)
    assert answered_with(world.refusal("guest", "SubNamespace", "pr", "pr-mine", spec=spec), cause)
    assert world.refusal("alice", "SubNamespace", "pr", "pr-mine", spec=spec) == ""


def test_a_guest_cannot_keep_a_child_afterwards():
    world = shop().child("shop", "pr", ttl="1h", cascade=True).child("pr", "pr-mine").grant("guest", "pr", *OWNER)
    assert "outlive" in world.refusal("guest", "SubNamespace", "pr", "pr-mine", spec={"deletionPolicy": "Keep"})


@pytest.mark.parametrize("kind", ["TreeQuota", "ResourceQuota"])
def test_a_tenants_quota_divides_a_class_and_opens_none(kind):
    world, spec = shop(), {"quota": {GOLD: "1Gi", "pods": 1}}
    assert f"may not count {GOLD}" in world.refusal("alice", "SubNamespace", "shop", "shop-x", spec=spec)
    world.add(kind, "shop", "gold", spec={"hard": {GOLD: "5Gi"}})
    assert world.refusal("alice", "SubNamespace", "shop", "shop-x", spec=spec) == ""


def test_keeping_a_givers_access_takes_the_rights_of_the_new_parents_admin():
    world, spec = shop().grant("clerk", "shop", rule("create", SUBNAMESPACES)), {"keepAccess": True}
    assert "what shop passes down" in world.refusal("clerk", "SubNamespace", "shop", "other", spec=spec)
    assert world.refusal("alice", "SubNamespace", "shop", "other", spec=spec) == ""


def test_diff_shows_the_effects_that_admission_judges():
    before = RESTRICTIONS["policy"][0](shop())
    after = RESTRICTIONS["policy"][0](shop()).add("Handover", "shop", "h", spec={"namespace": "app", "to": "shop"})
    shown = set(map(str, written_effects(before, after, Ref("handovers.hedgerow.dev", "shop", "h"))))
    assert {"lifts InstallPolicy p", "gives app away, with all that is in it"} < shown
