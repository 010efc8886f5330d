"""An operator on a kernel that cannot confine its workers."""

import os

import pytest

from hedgerow.lab.processes import wait_until
from tests.support.cluster import scrape
from tests.support.installs import Tenant
from tests.support.rendering import NO_LANDLOCK, ONE, at_start, has_landlock
from tests.support.replicas import probe, replica

METRIC = "hedgerow_install_sandbox_enforced"


@pytest.mark.skipif(not has_landlock(), reason="this kernel has no Landlock")
def test_the_operator_reports_the_sandbox_and_installs_only_in_it(own_cluster, tmp_path, web):
    lab = own_cluster.lab
    lab.upgrade({"install": {"enabled": True, "allowedHosts": ["127.0.0.1"]}})
    web.commit("repo", {"kustomization.yaml": "resources: [x.yaml]\nnamePrefix: my-", "x.yaml": ONE})
    tenant = Tenant(own_cluster).account()
    start = os.pathsep.join([at_start(tmp_path / "start", NO_LANDLOCK), *filter(None, [os.getenv("PYTHONPATH")])])
    with own_cluster.operator_stopped(), replica(lab, PYTHONPATH=start) as unconfined:
        wait_until("it leads", lambda: probe(lab.ports.metrics, "/readyz?leading") == 200, unconfined)
        tenant.install({"git": {"repository": f"{web.url}/repo"}})
        assert "install.requireSandbox is set, and Landlock is not available" in tenant.message("Unsupported")
        assert f"\n{METRIC} 0.0" in scrape(lab.ports.metrics, "/metrics").text
        assert "the install sandbox is not enforced" in unconfined.log.read_text()
        assert web.requests == []
    tenant.reason("Installed")
    assert tenant.data("my-x") == {"a": "b"}
    assert own_cluster.metric(METRIC) == 1
    assert "the install sandbox is enforced" in lab.operator.log.read_text()
