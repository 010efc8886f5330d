"""The search for breaches, on a real API server."""

import pytest

from tests.support.cluster import running_cluster
from tests.support.rule.in_lab import InLab
from tests.support.rule.manifests import CLASSES, REFERENCE_POLICY
from tests.support.rule.search import MACHINES, search
from tests.support.widgets import install_crd


@pytest.mark.soak
@pytest.mark.parametrize("on_lost_access", ["Freeze", "Report", "Suspend"])
@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.timeout(0)
def test_the_rule_holds_on_a_real_api_server(machine, on_lost_access, soak_seed, request, report, tmp_path):
    examples = request.config.getoption("--soak-lab-examples")
    values = {"authors": {"onLostAccess": on_lost_access}, "clusterResources": [CLASSES]}
    with running_cluster(tmp_path, values, audit=False) as cluster:
        install_crd(cluster.admin, "Gadget")
        cluster.admin.create("ReferencePolicy", "", "gadgets", spec=REFERENCE_POLICY)
        cluster.reason("ReferencePolicy", "", "gadgets", "Enforced")
        tally = search(machine, lambda: InLab(cluster, on_lost_access), examples, f"{soak_seed}{on_lost_access}")
    report(dict(tally))
