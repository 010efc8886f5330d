import platform

import pytest

from hedgerow.errors import HedgerowError
from hedgerow.lab.node import host
from tests.support.command import hedgerow


@pytest.mark.skipif((platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="no node runs here")
def test_a_host_that_cannot_run_a_node_is_told_all_that_it_lacks(monkeypatch, tmp_path):
    monkeypatch.setattr(host, "SYSTEM_PATH", str(tmp_path))
    with pytest.raises(
        HedgerowError, match=r"(?s)Leave --node out.*containerd iproute2 ipset iptables nftables runc.*kubelet in"
    ):
        host.require_host({})


def test_the_nodes_flags_need_a_node(tmp_path):
    assert "Add --node" in hedgerow("lab", "up", "--dir", tmp_path, "--empty", expect=2).stderr
