"""Who is a deputy, and what one holds."""

import asyncio

import pytest

from hedgerow.authz.deputies import almighty_accounts, beyond_deputy, listed_deputy
from hedgerow.authz.effects import label_need
from tests.support.authors import ARGO, GET_PODS, INSTALL, ROBOT, group, may
from tests.support.cluster import rule
from tests.support.memory import ADMIN, EVERYTHING, TIER, World, answered_with, decided_as


@pytest.mark.parametrize(
    ("user", "held", "settings", "is_deputy"),
    [
        (ARGO, EVERYTHING, {}, True),
        (ARGO, {**EVERYTHING, "verbs": ["get"]}, {}, False),
        (ARGO, EVERYTHING, {"trustedAccounts": [ARGO]}, False),
        (ARGO, EVERYTHING, {"restorers": [ARGO]}, False),
        ("system:serviceaccount:kube-system:addons", EVERYTHING, {}, False),
        ("alice", EVERYTHING, {}, False),
    ],
)
def test_an_account_that_holds_everything_is_a_deputy_unless_it_is_trusted(user, held, settings, is_deputy):
    world = World("a", **settings).grant(user, "", held)
    assert bool(asyncio.run(world.author(user, "a").as_deputy())) == (user in almighty_accounts(world)) == is_deputy


def test_a_group_of_accounts_is_reported_too():
    world = World("a").grant(group("system:serviceaccounts:flux"), "", EVERYTHING)
    assert list(almighty_accounts(world)) == ["system:serviceaccount:flux:*"]


@pytest.mark.parametrize(
    ("need", "added", "holds"),
    [
        (may("get", "secrets", "a"), [], True),
        (may("get", "secrets", "b"), [], True),
        (may("get", "secrets", "top"), ["secrets"], False),
        (may("get", "secrets", "x"), [], False),
        (may("get", "secrets", ""), [], False),
        (may("create", "treequotas.hedgerow.dev"), [], False),
        (may("create", "treequotas.hedgerow.dev"), ["treequotas"], True),
        (may("create", "treequotas.example.com"), ["treequotas"], False),
        (may("update", "namespaces", "a", "a"), [], False),
        (may("update", "namespaces", "a", "a"), ["namespaces"], True),
        (may("approve"), ["pods"], False),
        (may("override"), ["pods"], False),
        (label_need("cost-centre"), [], True),
        (label_need(TIER), [], False),
    ],
    ids=str,
)
def test_a_deputy_holds_what_admin_holds_in_the_subtree_and_what_its_entry_adds(need, added, holds):
    world = World("top/a/b x", deputies=[{"user": "deputy", "labels": ["cost-centre"], "may": added}])
    assert beyond_deputy(world, listed_deputy(world.settings, "deputy"), "a", [need]) == ([] if holds else [need])


@pytest.mark.parametrize(("home", "expected"), [("a", "Deny: trustedAccounts"), ("argocd", "Allow"), ("", "Allow")])
def test_where_only_admins_feed_a_deputy_its_own_rights_count(home, expected):
    author = World("a x argocd").grant(ARGO, "", EVERYTHING).author(ARGO, home)
    assert decided_as(asyncio.run(author.holds(may("get", "secrets", "x"))), expected)


@pytest.mark.parametrize(
    ("where", "rules", "cause"),
    [("b", ADMIN, ""), ("top", [GET_PODS], "get pods in top"), ("a", [rule("delete", "resourcequotas")], "delete")],
)
def test_a_deputy_installs_only_as_an_account_that_admin_could_have_made(where, rules, cause):
    world = World("top/a/b").grant(ROBOT, "a", *ADMIN).grant(ROBOT, where, *rules)
    assert answered_with(world.refusal("deputy", "ScopedInstall", "a", "x", spec=INSTALL), cause)
