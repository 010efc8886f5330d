"""Runs the machine over a back end, and says what was done."""

import random
from collections import Counter

from tests.support.rule.machine import ACTS, Tenants

MOST_ACTS = 40  # in one example; an act is one request or a few
FAIR_WORK = ("copies", "inherited", "moves", "handovers", "installs", "upgrades")


def search(backend, examples, seed_value, tally=None):
    """`backend` makes a fresh one for each example. Returns the tally, in which a step is one request."""
    tally = Counter() if tally is None else tally
    for number in range(examples):
        chance = random.Random(f"{seed_value}/{number}")
        tenants = Tenants(backend(), tally, chance)
        weights = [chance.choice([1, 1, 2, 6]) for _ in ACTS]  # so that an example dwells on a few
        try:
            tenants.start()
            for act in chance.choices(ACTS, weights, k=MOST_ACTS):
                act(tenants)
            tenants.finish()
        finally:
            tenants.teardown()
    return tally


def require_fair_work(tally):
    """A cluster that refuses everything breaks no rule, and must not pass."""
    assert tally["accepted"] > tally["refused"] > 0, tally
    assert all(tally[each] for each in FAIR_WORK), tally
