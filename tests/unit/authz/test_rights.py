"""RBAC's own rules, and the author check that rests on them."""

import asyncio

import pytest

from hedgerow.api.install import Grant
from hedgerow.authz import rbac
from hedgerow.authz.rbac import BoundRule, Permission
from hedgerow.authz.review import Review
from hedgerow.kube.rbac import PolicyRule, RbacName
from tests.support.authors import GET_PODS, ROBOT, group, may
from tests.support.cluster import role_ref, rule
from tests.support.memory import World, decided_as, problem_of


def held(verb="get", resource="pods", namespace="a", group="", names=()):
    return BoundRule(namespace, PolicyRule((verb,), (group,), (resource,), names))


def url(pattern, namespace=""):
    return BoundRule(namespace, PolicyRule(("get",), urls=(pattern,)))


@pytest.mark.parametrize(
    ("bound", "wanted", "covered"),
    [
        (held(), may("get"), True),
        (held(), may("list"), False),
        (held("*"), may("list"), True),
        (held(), may("*"), False),
        (held(), may("get", namespace="b"), False),
        (held(), may("get", namespace=""), False),
        (held(namespace=""), may("get"), True),
        (held(), may("get", "pods.apps"), False),
        (held(group="*"), may("get", "pods.apps"), True),
        (held(), may("get", "pods/log"), False),
        (held(resource="*"), may("get", "pods/log"), True),
        (held(resource="*/log"), may("get", "pods/log"), True),
        (held(resource="*/log"), may("get"), False),
        (held(names=("x",)), may("get", name="x"), True),
        (held(names=("x",)), may("get", name="y"), False),
        (held(names=("x",)), may("get"), False),
        (url("/a"), Permission("get", url="/a"), True),
        (url("/a"), Permission("get", url="/ab"), False),
        (url("/a*"), Permission("get", url="/ab"), True),
        (url("*", "a"), Permission("get", url="/a"), False),
    ],
)
def test_what_a_rule_covers(bound, wanted, covered):
    assert rbac.uncovered([wanted], [bound]) == ([] if covered else [wanted])


@pytest.mark.parametrize(
    ("rules", "permissions"),
    [
        ([held(), held()], [may("get")]),
        ([held(names=("x", "y"))], [may("get", name="x"), may("get", name="y")]),
        ([url("/a")], [Permission("get", url="/a")]),
        ([url("/a", "a")], []),
    ],
)
def test_rules_expand_to_single_permissions(rules, permissions):
    assert rbac.expanded(rules) == permissions


def test_expansion_has_a_limit():
    names = tuple(map(str, range(rbac.MOST_PERMISSIONS + 1)))
    assert len(rbac.expanded([held(names=names[1:])])) == rbac.MOST_PERMISSIONS
    assert "more than 20,000" in problem_of(rbac.expanded, [held(names=names)])


@pytest.mark.parametrize(
    ("permissions", "lines"),
    [
        ([may("list"), may("get")], ["get, list pods in a"]),
        ([may("get", name="y"), may("get", name="x")], ["get pods named x, y in a"]),
        ([may("get"), may("get", name="x")], ["get pods in a", "get pods named x in a"]),
        ([may("get", "jobs/status.batch", "")], ["get jobs.batch/status cluster-wide"]),
        ([Permission("get", url="/metrics")], ["get /metrics cluster-wide"]),
    ],
)
def test_grouping_keeps_exactly_the_same_permissions(permissions, lines):
    grants = rbac.grouped(permissions)
    assert list(map(rbac.described, grants)) == lines
    assert set(rbac.expanded(map(rbac.held_by, grants))) == set(permissions)


@pytest.mark.parametrize(
    ("subject", "holds", "is_a_privilege"),
    [
        (ROBOT, True, True),
        ({"kind": "ServiceAccount", "name": "robot"}, True, True),
        ("system:serviceaccount:a:robot", True, True),
        (group("system:serviceaccounts"), True, True),
        (group("system:serviceaccounts:a"), True, True),
        (group("system:authenticated"), True, False),
        (group("system:serviceaccounts:b"), False, False),
        ({**ROBOT, "namespace": "b"}, False, False),
        ("robot", False, False),
    ],
)
def test_which_bindings_reach_an_account(subject, holds, is_a_privilege):
    world = World("a b").grant(subject, "a", GET_PODS)
    assert rbac.account_rules(world, "a", "robot") == ((held(),) if holds else ())
    assert rbac.account_privileges(world, "a", "robot") == ([may("get")] if is_a_privilege else [])


def test_issuer_discovery_is_no_privilege():
    name = "system:service-account-issuer-discovery"
    world = World("a").add("ClusterRole", "", name, rules=[GET_PODS])
    world.add("ClusterRoleBinding", "", name, roleRef=role_ref("ClusterRole", name), subjects=[ROBOT])
    assert rbac.account_rules(world, "a", "robot") == (held(namespace=""),)
    assert rbac.account_privileges(world, "a", "robot") == []


@pytest.mark.parametrize(
    ("kind", "namespace", "rules"), [("Role", "a", (held().rule,)), ("Role", "b", None), ("ClusterRole", "a", None)]
)
def test_a_role_is_found_only_by_its_kind_and_namespace(kind, namespace, rules):
    assert rbac.rules_of(World("a b").add("Role", "a", "r", rules=[GET_PODS]), RbacName(kind, "r"), namespace) == rules


@pytest.mark.parametrize("confined", [False, True])
def test_a_cluster_role_that_a_confined_operator_cannot_read_still_counts(confined):
    world = World("a", confined=confined)
    world.add("RoleBinding", "a", "b", roleRef=role_ref("ClusterRole", "unread"), subjects=[ROBOT])
    bind = Grant(verbs=("bind",), namespace="a", group=rbac.RBAC, resource="clusterroles", names=("unread",))
    assert rbac.grouped(rbac.account_privileges(world, "a", "robot")) == ([bind] if confined else [])


@pytest.mark.parametrize(
    ("user", "groups", "home", "need", "expected"),
    [
        ("alice", [], "a", may("get"), "Allow"),
        ("alice", [], "a", may("list"), "Deny: alice may not list pods in a, and so may not do it. Ask"),
        ("bob", ["team"], "a", may("get"), "Allow"),
        ("team", [], "a", may("get"), "Deny"),
        ("deputy", [], "a", may("list"), "Allow"),
        ("deputy", [], "a", may("get", namespace="x"), "Deny: is a deputy"),
        ("deputy", [], "", may("get", namespace="x"), "Allow"),
        ("deputy", [], "", may("list"), "Deny: deputy may not list"),
    ],
)
def test_what_an_author_holds(user, groups, home, need, expected):
    world = World("a x").grant("alice", "a", GET_PODS).grant(group("team"), "a", GET_PODS).grant("deputy", "", GET_PODS)
    author = world.author(user, home, groups=groups)
    assert decided_as(asyncio.run(author.holds(need, to="do it")), expected)
    assert asyncio.run(Review(author).may(need)) == (expected == "Allow")


@pytest.mark.parametrize(
    ("where", "rules", "expected"),
    [
        ("a", [], "Deny: unlike it may not: get pods in x."),
        ("a", [GET_PODS], "Deny"),
        ("x", [GET_PODS], "Allow"),
        ("", [GET_PODS], "Allow"),
        ("a", [rule("impersonate", "serviceaccounts", "robot")], "Allow"),
        ("a", [rule("impersonate", "serviceaccounts", "other")], "Deny"),
        ("x", [rule("impersonate", "serviceaccounts")], "Deny"),
    ],
)
def test_an_account_takes_all_that_it_holds_or_impersonation(where, rules, expected):
    world = World("a x").grant(ROBOT, "x", GET_PODS).grant("alice", where, *rules)
    assert decided_as(asyncio.run(world.author("alice", "a").may_use_account("a", "robot")), expected)


def test_an_authorizer_that_knows_more_than_rbac_is_believed():
    class KnowsMore:
        async def missing(self, user, needs):
            return [need for need in needs if need != may("get")]

    world = World("a").grant(ROBOT, "a", GET_PODS)
    author = world.author("alice", "a")._replace(authorizer=KnowsMore())
    assert decided_as(asyncio.run(author.may_use_account("a", "robot")), "Allow")
    world.grant(ROBOT, "a", rule("list", "pods"))
    assert decided_as(asyncio.run(author.may_use_account("a", "robot")), "Deny: may not: list pods in a.")
