"""Quantities, and when use may grow."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.quota import Budget
from hedgerow.authz.budgets import may_grow
from hedgerow.model.quantities import amount_of, quantity_of
from tests.support.memory import decided_as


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
