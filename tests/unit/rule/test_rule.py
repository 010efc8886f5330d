"""Whatever tenants do, in whatever order, the cluster does what the oracle allows and all that it says is agreed."""

import pytest

from tests.support.rule.in_memory import InMemory
from tests.support.rule.search import require_fair_work, search

pytestmark = pytest.mark.parametrize("on_lost_access", ["Freeze", "Report", "Suspend"])


def test_the_rule_holds_in_memory(on_lost_access):
    require_fair_work(search(lambda: InMemory(on_lost_access), examples=4, seed_value=on_lost_access))


@pytest.mark.soak
@pytest.mark.timeout(0)
def test_the_rule_holds_in_memory_for_a_new_seed(on_lost_access, soak_seed, request, report):
    examples = request.config.getoption("--soak-examples")
    tally = search(lambda: InMemory(on_lost_access), examples, f"{soak_seed}{on_lost_access}")
    report(dict(tally))
    require_fair_work(tally)
