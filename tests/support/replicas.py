"""Operator processes beside or instead of the lab's own."""

from contextlib import contextmanager, suppress
from typing import NamedTuple

import requests

from hedgerow.lab.processes import Daemon, free_ports, wait_until
from tests.support.cluster import scrape, unique
from tests.support.proxy import Service, proxy_for, serving


class Replicas(NamedTuple):
    leader: Daemon
    metrics_ports: tuple[int, int]


def probe(port, path="/readyz"):
    with suppress(requests.ConnectionError):
        return scrape(port, path).status_code
    return None


@contextmanager
def replica(lab, *arguments, **environment):
    daemon = Daemon(lab.folder, unique("replica"))
    command, inherited = lab.operator_command()
    daemon.start([*command, *arguments], {**inherited, **environment})
    try:
        yield daemon
        assert "crashed" not in daemon.log.read_text()
    finally:
        daemon.stop(grace_seconds=15)


@contextmanager
def behind_proxy(cluster, *arguments, prepare=lambda proxy: None, path="/readyz?leading"):
    """The operator, restarted so that all its requests pass a proxy."""
    lab = cluster.lab
    with cluster.operator_stopped(), cluster.order.suspended(), proxy_for(lab) as proxy:
        prepare(proxy)
        with replica(lab, *arguments, KUBERNETES_SERVICE_PORT=str(proxy.port)) as daemon:
            wait_until("it answers", lambda: probe(lab.ports.metrics, path) == 200, daemon)
            yield proxy


@contextmanager
def two_replicas(cluster, alternate=False):
    """Instead of the lab's operator, behind the webhook's address. The leader takes the calls, or they alternate."""
    lab, (first, second, metrics) = cluster.lab, free_ports(3)
    with (
        cluster.operator_stopped(),
        serving(Service(lab.ports.webhook, [first, second], alternate)),
        replica(lab, f"--webhook-port={first}") as leader,
    ):
        wait_until("one leads", lambda: probe(lab.ports.metrics, "/readyz?leading") == 200, leader)
        with replica(lab, f"--webhook-port={second}", f"--metrics-port={metrics}", POD_NAME="hedgerow-1") as follower:
            wait_until("the other is ready", lambda: probe(metrics) == 200, follower)
            yield Replicas(leader, (lab.ports.metrics, metrics))
