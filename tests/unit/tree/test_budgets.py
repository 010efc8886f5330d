"""Quantities, when use may grow, and how long a namespace may live."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.quota import Budget
from hedgerow.authz.budgets import may_grow
from hedgerow.model.quantities import amount_of, quantity_of
from tests.support.cluster import rule
from tests.support.memory import ADMIN, PAST, World, answered_with, decided_as


@pytest.mark.parametrize(
    ("quantity", "thousandths"),
    [
        (3, 3000),
        ("1.5", 1500),
        ("250m", 250),
        ("1n", 1),
        ("1Ki", 1024_000),
        ("1e3", 10**6),
        ("1E", 10**21),
        ("+.5k", 500_000),
        ("1e900000000", 10**24),
        ("9" * 5000, 10**24),
    ],
)
def test_a_quantity_is_read_as_kubernetes_reads_it(quantity, thousandths):
    assert amount_of(quantity) == thousandths


@given(st.sampled_from(["pods", "requests.memory"]), st.integers(0, 2**40), st.sampled_from([1, 1000, 1024_000]))
def test_what_is_written_is_read_back_unchanged(resource, number, unit):
    assert amount_of(quantity_of(resource, number * unit)) == number * unit


@pytest.mark.parametrize(
    ("used", "growth", "expected"),
    [
        ({"pods": 1000}, {"pods": 1000}, "Allow"),
        ({"pods": 2000}, {"pods": 1000}, "Deny: requested: pods=1, used: pods=2, limited: pods=2"),
        ({"pods": 9000}, {"pods": 0, "secrets": 1000}, "Allow"),
        ({}, {"pods": 1000, "cpu": 501}, "Deny: requested: cpu=501m, used: cpu=0, limited: cpu=500m."),
    ],
)
def test_only_what_grows_past_its_limit_is_refused(used, growth, expected):
    assert decided_as(may_grow(Budget("shop", "uid", "budget", {"pods": "2", "cpu": "500m"}), used, growth), expected)


@pytest.mark.parametrize(
    ("key", "words"),
    [("pods", ""), ("resourcequotas", "keep an"), ("count/networkpolicies.networking.k8s.io", "keep an ancestor's")],
)
def test_a_childs_quota_cannot_keep_an_ancestors_limits_out(key, words):
    world = World("r", tree={"quotas": True})
    assert answered_with(world.refusal("admin", "SubNamespace", "r", "r-a", spec={"quota": {key: 0}}), words)


@pytest.mark.parametrize("spec", [{"namespace": "kept"}, {"namespace": "low", "to": "other"}])
def test_only_who_may_create_namespaces_frees_a_survivor_of_a_deleted_roots_limits(spec):
    world = World("r other").child("r", "kept", deletionPolicy="Keep").child("kept", "low")
    world.delete("Namespace", "", "r").settle()
    world.grant("alice", "kept", *ADMIN, rule("update", "namespaces")).settle()
    assert "may not create namespaces" in world.refusal("alice", "Handover", "kept", "h", spec=spec)
    assert world.refusal("admin", "Handover", "kept", "h", spec=spec) == ""


def test_a_cap_holds_for_a_second_subnamespace_and_outlasts_its_own():
    world = World("r").child("r", "p", maxTtl="1h", deletionPolicy="Keep")
    world.child("p", "one", ttl="1h").child("p", "two", ttl="1h")
    world.add("SubNamespace", "two", "one", spec={"ttl": "1h", "deletionPolicy": "Delete"})
    assert "deletionPolicy to Delete" in world.refusal("admin", "SubNamespace", "two", "one", spec={"ttl": "1h"})
    world.delete("Namespace", "", "r").settle()
    assert "within 1h" in world.refusal("admin", "SubNamespace", "p", "two", spec={})


def test_a_subtree_moves_under_a_cap_only_once_all_of_it_expires():
    world = World("r").child("r", "p", maxTtl="1h").child("r", "q").child("q", "low")
    world.add("SubNamespace", "p", "q", spec={"ttl": "1h", "deletionPolicy": "Delete"})
    world.add("Handover", "r", "h", spec={"namespace": "q", "to": "p"}).settle()
    assert "lives too long" in world.ready("SubNamespace", "p", "q").message and world.line("q") == ["r"]
    assert world.patch("SubNamespace", "q", "low", spec={"ttl": "30m"}).settle().line("low") == ["q", "p", "r"]


def test_a_namespace_that_has_expired_leaves_room_for_another():
    world = World("r", tree={"quotas": True})
    world.add("TreeQuota", "r", "budget", spec={"hard": {"count/subnamespaces.hedgerow.dev": 1}})
    world.add("SubNamespace", "r", "old", spec={"expiresAt": "2030-01-02T00:00:00Z"}).settle().child("r", "new")
    assert (world.ns("new"), world.ready("SubNamespace", "r", "new").reason) == (None, "TooLarge")
    assert world.wait(days=2).settle().ns("new") and world.model("SubNamespace", "r", "old")


def test_a_subnamespace_that_is_restored_after_its_end_deletes_nothing_until_someone_edits_that():
    world, spec = World("r/p"), {"expiresAt": PAST, "deletionPolicy": "Delete"}
    assert world.add("SubNamespace", "r", "p", spec=spec).settle().ns("p")
    assert "as by a restore" in world.ready("SubNamespace", "r", "p").message
    assert "would delete the namespace" in world.refusal(
        "admin", "SubNamespace", "r", "p", spec={**spec, "cascade": True}
    )
    assert world.patch("SubNamespace", "r", "p", metadata={"generation": 2}).settle().ns("p") is None
