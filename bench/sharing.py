"""Rotates a 4 KB Secret into 1,000 and then 10,000 namespaces, each with its own Import."""

import json
import os
import time
from functools import partial
from itertools import pairwise

from bench.scale import receivers
from bench.tools import (
    ROUNDS,
    SIZES,
    Figure,
    by_bare_client,
    by_operator,
    compared,
    medians,
    on_separate_cores,
    peak_mebibytes,
    quiet,
    send,
)
from hedgerow.propagation.reconciler import CopyReconciler
from tests.support.api import encoded, eventually, manifest

UNRELATED = 20_000


def value():
    return encoded({"password": os.urandom(4096)})


def copies(cluster):
    return cluster.admin.list("Secret", labelSelector="hedgerow.dev/managed")


def rotate(cluster, data):
    cluster.admin.patch("Secret", "manager", "db", data=data)


def rotate_by_operator(cluster, size):
    result = by_operator(cluster, "updated", size, partial(rotate, cluster, data := value()))
    assert [copy["data"] for copy in copies(cluster)] == [data] * size
    return result


def rotate_by_bare_client(cluster, concurrency):
    data = value()
    bodies = [{**copy, "apiVersion": "v1", "kind": "Secret", "data": data} for copy in copies(cluster)]
    for body in bodies:
        body["metadata"]["managedFields"] = [{}]  # as the operator does
    rotate(cluster, data)
    return by_bare_client(cluster, "PUT", bodies, concurrency=concurrency)


def rotation(cluster, size, how=""):
    rounds, memory = [], 0
    for _ in range(ROUNDS):
        ours = rotate_by_operator(cluster, size)
        memory = max(memory, peak_mebibytes(cluster))
        with cluster.operator_stopped():
            bare = [rotate_by_bare_client(cluster, each) for each in (CopyReconciler.tenant_workers, 64)]
        rounds.append((ours, *bare))
    ours, *bare = medians(rounds)
    yield from compared(f"rotation{how}", size, ours, min(bare))
    yield Figure("peak resident memory", memory, "MiB", 150 if size <= 1000 else None)


def unrelated(number):
    """Half of them as `kubectl apply` leaves them, with the value again in an annotation."""
    data = encoded({"blob": os.urandom(10_000)})
    applied = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(data)} if number % 2 else None
    return manifest("Secret", f"team-{number % SIZES[1]}", f"other-{number}", annotations=applied, data=data)


def measure_unrelated(cluster):
    prepare(cluster)
    quiet(cluster)
    before = peak_mebibytes(cluster)
    send(cluster, "POST", map(unrelated, range(UNRELATED)))
    quiet(cluster)
    yield Figure("added by 20,000 unrelated 10 KB Secrets, as they arrive", peak_mebibytes(cluster) - before, "MiB", 40)
    cluster.lab.stop_operator()
    cluster.lab.start_operator()
    quiet(cluster)
    yield Figure("added by them, listed after a restart", peak_mebibytes(cluster) - before, "MiB", 40)


def grow(cluster, before, size):
    names, spec = receivers(size)[before:], {"from": "manager", "export": "db"}
    send(cluster, "POST", [manifest("Namespace", "", name) for name in names])
    send(cluster, "POST", [manifest("Import", name, "db", spec=spec) for name in names])
    eventually(lambda: time.sleep(1) or cluster.metric("hedgerow_placements", state="placed") == size, seconds=900)


def prepare(cluster):
    cluster.admin.create("Namespace", "", "manager")
    cluster.admin.create("Secret", "manager", "db", data=value())
    cluster.admin.create("Export", "manager", "db", spec={"name": "db", "to": {"all": True}})
    grow(cluster, 0, SIZES[1])


def measure(cluster):
    prepare(cluster)
    for before, size in pairwise([SIZES[1], *SIZES[1:]]):
        grow(cluster, before, size)
        yield from rotation(cluster, size)
        with on_separate_cores(cluster):
            yield from rotation(cluster, size, " on separate cores")
