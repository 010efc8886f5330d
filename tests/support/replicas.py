"""Operator processes beside or instead of the lab's own."""

from contextlib import contextmanager, suppress

import requests

from hedgerow.lab.processes import Daemon, wait_until
from tests.support.cluster import scrape, unique
from tests.support.proxy import proxy_for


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
    with cluster.operator_stopped(), proxy_for(lab) as proxy:
        prepare(proxy)
        with replica(lab, *arguments, KUBERNETES_SERVICE_PORT=str(proxy.port)) as daemon:
            wait_until("it answers", lambda: probe(lab.ports.metrics, path) == 200, daemon)
            yield proxy
