"""Runs the machine over a back end, and says what was done."""

from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.support.rule.machine import Tenants

STEPS = 50  # at most, in one example
FAIR_WORK = ("copies", "inherited", "moves", "installs", "upgrades")


def search(backend, examples, seed_value, tally=None, shrink=False):
    """`backend` makes a fresh one for each example. Returns the tally."""
    tally = Counter() if tally is None else tally
    limits = settings(
        max_examples=examples,
        stateful_step_count=STEPS,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(seed_value)(lambda: Tenants(backend(), tally)), settings=limits)
    return tally


def require_fair_work(tally):
    """A cluster that refuses everything breaks no rule, and must not pass."""
    assert tally["accepted"] > tally["refused"] > 0, tally
    assert all(tally[each] for each in FAIR_WORK), tally
