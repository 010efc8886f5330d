"""Rotates a 4 KB Secret into 1,000 namespaces, each with its own Import."""

import json
import os
from statistics import median

from bench.tools import ROUNDS, Figure, peak_mebibytes, quiet, seconds_to_write, send
from tests.support.api import encoded, eventually, manifest

RECEIVERS = [f"team-{number}" for number in range(1000)]
UNRELATED = 20_000


def value():
    return encoded({"password": os.urandom(4096)})


def copies(cluster):
    return cluster.admin.list("Secret", labelSelector="hedgerow.dev/managed")


def rotate(cluster, data):
    return seconds_to_write(
        cluster, "updated", len(RECEIVERS), lambda: cluster.admin.patch("Secret", "manager", "db", data=data)
    )


def by_operator(cluster):
    quiet(cluster)
    seconds = rotate(cluster, data := value())
    assert [copy["data"] for copy in copies(cluster)] == [data] * len(RECEIVERS)
    return seconds


def by_bare_client(cluster, concurrency):
    data = value()
    bodies = [{**copy, "apiVersion": "v1", "kind": "Secret", "data": data} for copy in copies(cluster)]
    for body in bodies:
        body["metadata"]["managedFields"] = [{}]  # as the operator does
    cluster.admin.patch("Secret", "manager", "db", data=data)
    return send(cluster, "PUT", bodies, as_operator=True, concurrency=concurrency)


def unrelated(number):
    """Half of them as `kubectl apply` leaves them, with the value again in an annotation."""
    data = encoded({"blob": os.urandom(10_000)})
    applied = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(data)} if number % 2 else None
    return manifest("Secret", RECEIVERS[number % len(RECEIVERS)], f"other-{number}", annotations=applied, data=data)


def prepare(cluster):
    send(cluster, "POST", [manifest("Namespace", "", name) for name in ("manager", *RECEIVERS)])
    cluster.admin.create("Secret", "manager", "db", data=value())
    cluster.admin.create("Export", "manager", "db", spec={"name": "db", "to": {"all": True}})
    send(
        cluster,
        "POST",
        [manifest("Import", name, "db", spec={"from": "manager", "export": "db"}) for name in RECEIVERS],
    )
    eventually(lambda: cluster.metric("hedgerow_placements", state="placed") == len(RECEIVERS), seconds=120)


def measure(cluster):
    prepare(cluster)
    operator, bare, memory = [], {16: [], 64: []}, 0
    for _ in range(ROUNDS):
        operator.append(by_operator(cluster))
        memory = max(memory, peak_mebibytes(cluster))
        with cluster.operator_stopped():
            for concurrency, times in bare.items():
                times.append(by_bare_client(cluster, concurrency))
    fastest = min(map(median, bare.values()))
    yield Figure("rotation into 1,000 namespaces, operator", median(operator), "s")
    yield Figure("the same writes, bare client", fastest, "s")
    yield Figure("ratio", median(operator) / fastest, "x", 1.15)
    yield Figure("peak resident memory", memory, "MiB", 150)

    quiet(cluster)
    before = peak_mebibytes(cluster)
    send(cluster, "POST", map(unrelated, range(UNRELATED)))
    quiet(cluster)
    yield Figure("added by 20,000 unrelated 10 KB Secrets, as they arrive", peak_mebibytes(cluster) - before, "MiB", 40)
    cluster.lab.stop_operator()
    cluster.lab.start_operator()
    quiet(cluster)
    yield Figure("added by them, listed after a restart", peak_mebibytes(cluster) - before, "MiB", 40)
