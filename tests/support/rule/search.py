"""Runs a machine over a back end, and says what was done."""

import random
from collections import Counter

from tests.support.rule.machine import Tenants
from tests.support.rule.neighbours import Neighbours

MACHINES = Tenants, Neighbours
MOST_ACTS = 40  # in one example; an act is one request or a few
MOST_EXTRA = 20  # examples, in a short search that has not yet seen each kind of fair work


def search(machine, backend, examples, seed_value, tally=None):
    """`backend` makes a fresh one for each example. Returns the tally, in which a step is one request.

    A cluster that refuses everything breaks no rule, so this fails unless fair work of each kind gets done.
    """
    tally = Counter() if tally is None else tally
    for number in range(examples + MOST_EXTRA):
        chance = random.Random(f"{seed_value}/{number}")
        tenants = machine(backend(), tally, chance)
        acts = tenants.acts()
        weights = [chance.choice([1, 1, 2, 6]) for _ in acts]  # so that an example dwells on a few
        try:
            tenants.start()
            for act in chance.choices(acts, weights, k=MOST_ACTS):
                act(tenants)
            tenants.finish()
        finally:
            tenants.teardown()
        is_fair = tally["accepted"] > tally["refused"] > 0 and all(tally[each] for each in machine.fair_work)
        if is_fair and number + 1 >= examples:
            return tally
    raise AssertionError(f"too little fair work was done: {tally}")
