"""Who may write a consent to traffic, and what a child may open."""

import asyncio

import pytest

from hedgerow.authz.review import Review
from hedgerow.features.network.validate import validate_policy
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.cluster import rule
from tests.support.memory import EVERYTHING, World, answered_with, problem_of
from tests.support.traffic import (
    CLOSED,
    DATABASE,
    NO_EGRESS,
    POLICIES,
    admitting,
    letting_out,
    make_team,
    named,
    offer,
    pods,
    request,
    subtree,
)

WRITES = [rule("get create", "services"), rule("create", POLICIES)]
INGRESS, EGRESS = "may not open the ingress isolation that shop-dev", "may not open the egress isolation that shop-dev"
BLOCK = {"ipBlock": {"cidr": "10.0.0.0/8"}}


def teams(**settings):
    world = World("shop/shop-dev/shop-dev-x shop/shop-prod games ingress", **settings)
    make_team(make_team(world, "shop", isolate_egress=True), "games")
    for name in ("shop", "shop-dev"):
        world.grant("owner", name, *WRITES)
    return world.grant("guest", "shop-dev", *WRITES).settle()


def policy_refusal(world, user, spec, previous=None, namespace="shop-dev"):
    review = Review(world.author(user, namespace, "NetworkPolicy"))
    review.previous = previous and manifest("NetworkPolicy", namespace, "own", spec=previous)
    checked = validate_policy("", Ref(POLICIES, namespace, "own"), {"spec": spec}, review)
    return problem_of(asyncio.run, checked)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (CLOSED, ""),
        (admitting({"podSelector": {}}), ""),
        (admitting(named("shop-prod"), named("shop"), named("shop-dev-x")), ""),
        (admitting(subtree("shop"), subtree("shop-prod")), ""),
        (admitting(named("ingress")), ""),
        (admitting({"namespaceSelector": pods(**{"hedgerow.dev/team": "shop"})}), ""),
        (admitting({"namespaceSelector": pods(**{"hedgerow.dev/team": "games"})}), INGRESS),
        (admitting(named("games")), INGRESS),
        (admitting(named("not-yet")), INGRESS),
        (admitting(subtree("games")), INGRESS),
        (admitting({"namespaceSelector": {}}), INGRESS),
        (admitting({"namespaceSelector": pods(env="dev")}), INGRESS),
        (admitting(ports=[{"port": 80}]), INGRESS),
        (admitting(BLOCK), INGRESS),
        ({**admitting(named("games")), "policyTypes": ["Egress"]}, ""),
        (letting_out(named("shop-prod")), ""),
        (letting_out(ports=[{"port": 53, "protocol": "UDP"}]), ""),
        (letting_out(BLOCK, ports=[{"port": 53}]), ""),
        (letting_out(ports=[{"port": 53, "endPort": 54}]), EGRESS),
        (letting_out(named("ingress")), EGRESS),
        (letting_out(), EGRESS),
    ],
    ids=str,
)
def test_a_childs_admin_opens_nothing_that_the_parent_closed_and_the_parents_may(spec, words):
    world = teams()
    assert answered_with(policy_refusal(world, "guest", spec), words)
    assert policy_refusal(world, "owner", spec) == ""


def test_what_the_policy_admitted_may_stay_or_narrow_but_not_widen():
    world, before = teams(), admitting(named("games"), BLOCK, ports=[{"port": 80, "endPort": 90}])
    narrower = {
        **admitting({**named("games"), "podSelector": pods(app="a")}, ports=[{"port": 85}]),
        "podSelector": pods(x="y"),
    }
    assert policy_refusal(world, "guest", narrower, before) == ""
    assert INGRESS in policy_refusal(world, "guest", admitting(named("games")), before)
    assert INGRESS in policy_refusal(world, "guest", before, {**before, "policyTypes": ["Egress"]})


@pytest.mark.parametrize(
    ("closing", "annotations", "words"),
    [
        (NO_EGRESS, {}, ""),
        (CLOSED, {}, INGRESS),
        ({"podSelector": pods(app="db")}, {}, ""),
        ({"podSelector": pods(role="x")}, {}, INGRESS),
        (admitting(named("games")), {}, ""),
        (CLOSED, {"propagate.hnc.x-k8s.io/none": "true"}, ""),
        (CLOSED, {"propagate.hnc.x-k8s.io/treeSelect": "shop-dev-x"}, INGRESS),
    ],
    ids=str,
)
def test_only_what_reaches_those_pods_counts_as_closed(closing, annotations, words):
    world = World("shop/shop-dev/shop-dev-x games").add(
        "NetworkPolicy", "shop", "top", spec=closing, annotations=annotations
    )
    spec = {**admitting(named("games")), "podSelector": pods(app="web")}
    assert answered_with(policy_refusal(world, "guest", spec), words)


def test_a_deleted_ancestors_policy_still_binds():
    world = make_team(make_team(World("shop games"), "games"), "shop").child("shop", "shop-dev", deletionPolicy="Keep")
    world.delete("Namespace", "", "shop").settle().grant("guest", "shop-dev", *WRITES)
    assert "a deleted ancestor" in policy_refusal(world, "guest", admitting(named("games")))
    assert policy_refusal(world, "admin", admitting(named("games"))) == ""


def test_a_policy_too_large_to_compare_takes_the_parents_right():
    world = teams()
    large = admitting(*(named(f"n{number}") for number in range(300)))
    assert INGRESS in policy_refusal(world, "guest", {**large, "podSelector": pods(a="b")}, large)


@pytest.mark.parametrize(("may", "words"), [([], "is a deputy"), ([POLICIES], "")], ids=str)
def test_a_deputy_counts_as_the_childs_admin_unless_the_chart_gives_it_more(may, words):
    world = teams(deputies=[{"user": "argo", "may": may}]).grant("argo", "", EVERYTHING)
    assert answered_with(policy_refusal(world, "argo", admitting(named("games"))), words)


@pytest.mark.parametrize(
    ("kind", "spec", "words"),
    [
        ("Export", offer(to={"subtreeOf": ["shop"]}), ""),
        ("Export", offer(to={"names": ["ingress"]}, toDescendants=True), ""),
        ("Export", offer(to={"names": ["games"]}), INGRESS),
        ("Export", offer(to={"all": True}), INGRESS),
        ("Import", request("shop-prod"), ""),
        ("Import", request("games"), EGRESS),
    ],
    ids=str,
)
def test_a_consent_in_a_child_is_held_to_the_same_rule(kind, spec, words):
    world = teams()
    assert answered_with(world.refusal("guest", kind, "shop-dev", "db", spec=spec), words)
    assert world.refusal("owner", kind, "shop-dev", "db", spec=spec) == ""


@pytest.mark.parametrize(("kind", "spec"), [("Export", offer(to={"all": True})), ("Import", request("b"))])
def test_each_author_must_be_able_to_write_the_policy(kind, spec):
    world = World("a b").grant("clerk", "a", WRITES[0])
    assert "may not create networkpolicies" in world.refusal("clerk", kind, "a", "db", spec=spec)
    assert world.grant("clerk", "a", WRITES[1]).refusal("clerk", kind, "a", "db", spec=spec) == ""


@pytest.mark.parametrize(
    ("kind", "spec", "words"),
    [
        ("Export", offer(name="manual"), "has no selector"),
        ("Export", offer(name="alias"), "cannot be passed on"),
        ("Export", offer(name="later"), ""),
        ("Export", offer(mode="Copy"), "set mode: Connect"),
        ("Import", request("a"), "own namespace"),
        ("Import", request("kube-system"), "excluded"),
        ("Import", request("b", **{"as": "my.db"}), "names a Service"),
        ("Import", request("b", restartWorkloads=True), "not for a connection"),
        ("Import", request("b", podSelector=pods(**{"app\n": "a"})), "no label can have"),
        ("Import", request("b", podSelector=pods(**{f"{'a.' * 140}a/b": "a"})), "no label can have"),
        ("Import", request("b", podSelector=pods(**{f"k{n}": "v" * 63 for n in range(32)})), "longer than"),
        (
            "Import",
            request("b", podSelector={**pods(a="b"), "matchExpressions": [{"key": "a", "operator": "DoesNotExist"}]}),
            "contradicts",
        ),
    ],
    ids=lambda value: str(value)[:60],
)
def test_bad_input_is_named(kind, spec, words):
    world = World("a b").add("Service", "a", "manual", spec={"ports": [{"port": 1}]})
    world.add("Service", "a", "alias", labels={"hedgerow.dev/managed": "connection"}, spec=DATABASE)
    assert answered_with(world.refusal("admin", kind, "a", "db", spec=spec), words)


@pytest.mark.parametrize(("kind", "spec"), [("Export", offer()), ("Import", request("b"))])
def test_it_needs_network_and_no_other_feature(kind, spec):
    assert "network.enabled" in World("a b", network={"enabled": False}).refusal("admin", kind, "a", "db", spec=spec)
    alone = World("a b", **{feature: {"enabled": False} for feature in ("sharing", "references", "tree")})
    assert alone.refusal("admin", kind, "a", "db", spec=spec) == ""
    copy = {"name": "db"} if kind == "Export" else {"from": "b"}
    assert "Copies are turned off" in alone.refusal("admin", kind, "a", "db", spec=copy)


@pytest.mark.parametrize(("egress", "words"), [(True, ""), (False, "egress-isolation")])
def test_a_move_to_another_team_sheds_no_isolation_though_its_owner_may_update_policies(egress, words):
    world = make_team(make_team(World("shop games"), "shop", isolate_egress=True), "games", isolate_egress=egress)
    world.child("shop", "shop-dev").add("SubNamespace", "games", "shop-dev", spec={}).settle()
    for name in ("shop", "shop-dev", "games"):
        world.grant("owner", name, EVERYTHING)
    refused = world.refusal("owner", "Handover", "shop", "move", spec={"namespace": "shop-dev", "to": "games"})
    assert answered_with(refused, words)
