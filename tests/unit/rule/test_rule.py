"""Whatever tenants do, in whatever order, the cluster does what the oracle allows and all that it says is agreed."""

import pytest

from tests.support.rule.in_memory import InMemory
from tests.support.rule.search import MACHINES, search

pytestmark = [
    pytest.mark.parametrize("on_lost_access", ["Freeze", "Report", "Suspend"]),
    pytest.mark.parametrize("machine", MACHINES),
]


def test_the_rule_holds_in_memory(machine, on_lost_access):
    search(machine, lambda: InMemory(on_lost_access), examples=3, seed_value=on_lost_access)


@pytest.mark.soak
@pytest.mark.timeout(0)
def test_the_rule_holds_in_memory_for_a_new_seed(machine, on_lost_access, soak_seed, request, report):
    examples = request.config.getoption("--soak-examples")
    tally = search(machine, lambda: InMemory(on_lost_access), examples, f"{soak_seed}{on_lost_access}")
    report(dict(tally))
