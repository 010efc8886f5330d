"""Counts what history writes while one Secret reaches 10,000 namespaces."""

import time

from bench.tools import Figure, seconds_to_write, send
from tests.support.api import eventually, manifest
from tests.support.exchange import history, history_leases

RECEIVERS = [f"team-{number}" for number in range(10_000)]


def writes_during(cluster, outcome, action, is_recorded):
    """A Lease has no generation, so this counts the versions that a watch shows."""
    query = {"labelSelector": "hedgerow.dev/history-of=manager", "timeoutSeconds": 1}
    path = "/apis/coordination.k8s.io/v1/namespaces/hedgerow-system/leases"
    start = cluster.admin.request("GET", path, **query)["metadata"]["resourceVersion"]
    seconds_to_write(cluster, outcome, len(RECEIVERS), action)
    eventually(lambda: is_recorded(history(cluster.admin, "manager").get("holders", [])), seconds=60)
    return len(list(cluster.admin.watch(path, **query, resourceVersion=start).iter_lines()))


def measure(cluster):
    admin = cluster.admin
    send(cluster, "POST", [manifest("Namespace", "", name) for name in ("manager", *RECEIVERS)])
    admin.secret("manager", "db")
    admin.create("ClusterImport", "", "db", spec={"from": "manager", "namespaces": {"all": True}})
    cluster.idle()
    placing = writes_during(
        cluster,
        "created",
        lambda: admin.create("Export", "manager", "db", spec={"name": "db", "to": {"all": True}}),
        lambda holders: len(holders) >= len(RECEIVERS),
    )
    size = len(history_leases(cluster, "manager")[0]["metadata"]["annotations"]["hedgerow.dev/history"])
    started = time.monotonic()
    history(admin, "manager")
    asked = time.monotonic() - started
    yield Figure("Writes of history for a fan-out to 10,000", placing, "", 10)
    yield Figure("Its stored size", size / 1024, "KiB")
    yield Figure("A SharingReview of it", asked, "s")
