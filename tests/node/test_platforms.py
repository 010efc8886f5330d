"""What hosted clusters do to a webhook and its Pods, as far as a node of our own can show it."""

from contextlib import contextmanager

import psutil
import pytest

from hedgerow.api.labels import ARGOCD_FINALIZER
from hedgerow.lab.lab import NAMESPACE, Lab
from hedgerow.lab.node.configuration import POD_NETWORK
from hedgerow.lab.readiness import await_pods
from tests.support.api import eventually
from tests.support.cluster import Cluster
from tests.support.command import as_admin, hedgerow
from tests.support.doctor import failures
from tests.support.pair import Pair
from tests.support.pods import in_operator, operator_pods


@pytest.fixture(scope="module")
def cluster(empty_node):
    as_admin(empty_node, "install", "--features=sharing", "--set=replicas=1", "--timeout=1m")
    return empty_node


@contextmanager
def hosted(cluster, provider, closed_ports):
    """A node of that provider, and a control plane that does not reach these ports of Pods."""
    run, match = cluster.lab.node.run, f"ct state new ip daddr {POD_NETWORK} tcp dport {closed_ports}"
    cluster.admin.create("Node", "", "hosted", spec={"providerID": f"{provider}://project/zone/node"})
    run("nft", "add table ip hosted { chain out { type filter hook output priority 0; }; }")
    run("nft", f"add rule ip hosted out {match} reject with tcp reset")
    cluster.lab.stop_operator()  # which ends the API server's open connections
    cluster.lab.admin.run("kubectl", "scale", "deployment/hedgerow", "-n", NAMESPACE, "--replicas=1")
    await_pods(cluster.lab.admin, NAMESPACE)
    try:
        yield
    finally:
        run("nft", "delete table ip hosted")
        cluster.admin.delete("Node", "", "hosted")


def test_on_private_gke_doctor_names_the_port_and_the_firewall_rule_and_the_port_works(cluster):
    with hosted(cluster, "gce", "!= { 443, 10250, 8080 }"):  # the last is for the kubelet's probes
        said = failures(cluster)["webhook"]
        assert "webhook.port=10250" in said and "firewall-rules create" in said and "tcp:9443" in said
        as_admin(cluster, "install", "--set=webhook.port=10250", "--timeout=1m")
        eventually(lambda: set(failures(cluster)) == {"replicas"})  # one, on two nodes


def test_on_eks_with_an_overlay_doctor_names_the_host_network_and_that_works(cluster):
    with hosted(cluster, "aws", "!= 8080"):
        assert "hostNetwork=true" in failures(cluster)["webhook"]
        as_admin(cluster, "install", "--set=hostNetwork=true,webhook.port=9443", "--timeout=1m")
        eventually(lambda: set(failures(cluster)) == {"replicas"})  # one, on two nodes


def test_an_image_that_cannot_be_had_is_named_and_the_old_pod_goes_on(cluster):
    as_admin(cluster, "install", "--set=hostNetwork=false", "--timeout=1m")
    absent = ("--image=hedgerow-absent:1", "--set=image.pullPolicy=Never")
    as_admin(cluster, "install", *absent, "--timeout=1s", expect=1)
    said = eventually(lambda: "ErrImageNeverPull" in (failed := failures(cluster))["pods"] and failed)
    assert set(said) == {"pods"} and "hedgerow install --image" in said["pods"]


def test_the_pods_and_helms_uninstall_job_run_with_any_id_and_only_records_are_left(cluster):
    as_openshift = "--set=replicas=1,podSecurityContext.runAsUser=54321,podSecurityContext.runAsGroup=0"
    as_admin(cluster, "install", "--reset-values", "--features=sharing,install,argocd", as_openshift, "--timeout=1m")
    assert in_operator(cluster, "id", "-u").stdout == "54321\n"
    Pair(cluster).share()
    cluster.lab.stop_operator()
    held = cluster.namespace(finalizers=[ARGOCD_FINALIZER])
    cluster.lab.admin.run("helm", "uninstall", "hedgerow", "-n", NAMESPACE)
    assert "finalizers" not in cluster.admin.get("Namespace", "", held)["metadata"]

    def left():
        names = cluster.admin.names("Secret", NAMESPACE) | cluster.admin.names("Lease", NAMESPACE)
        return [name for name in names if not name.startswith(("name.", "history."))]

    eventually(lambda: not left())


def test_lab_up_runs_the_charts_pods_and_down_leaves_nothing_on_the_host(empty_node, tmp_path):
    def host():
        mounts = {partition.mountpoint for partition in psutil.disk_partitions(all=True)}
        return mounts, set(psutil.net_if_addrs())

    empty_node.lab.down()
    before, lab = host(), Lab(tmp_path)
    try:
        hedgerow("lab", "up", "--node", "--dir", tmp_path)
        assert len(operator_pods(Cluster(lab))) == 2
        processes = lab.node.init.process().children(recursive=True)
        processes += filter(None, (daemon.process() for daemon in lab.node.daemons.values()))
        assert "hedgerow" in {process.name() for process in processes}
    finally:
        hedgerow("lab", "down", "--dir", tmp_path)
    assert [process for process in processes if process.is_running() and process.status() != psutil.STATUS_ZOMBIE] == []
    assert host() == before
