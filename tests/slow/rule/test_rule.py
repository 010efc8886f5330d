"""The search for breaches, on a real API server."""

import pytest

from tests.support.cluster import running_cluster
from tests.support.rule.in_lab import InLab
from tests.support.rule.search import require_fair_work, search


@pytest.mark.soak
@pytest.mark.parametrize("on_lost_access", ["Freeze", "Report", "Suspend"])
@pytest.mark.timeout(0)
def test_the_rule_holds_on_a_real_api_server(on_lost_access, soak_seed, request, report, tmp_path):
    examples = request.config.getoption("--soak-lab-examples")
    with running_cluster(tmp_path, {"authors": {"onLostAccess": on_lost_access}}, audit=False) as cluster:
        tally = search(lambda: InLab(cluster, on_lost_access), examples, f"{soak_seed}{on_lost_access}")
    report(dict(tally))
    require_fair_work(tally)
