"""One lab that grows from 100 to 10,000 namespaces, with a bare client beside each figure."""

import asyncio
import json
import os
import time
from statistics import median

import uvloop

from bench.tools import (
    ROUNDS,
    SIZES,
    Figure,
    by_bare_client,
    by_operator,
    compared,
    cpu_seconds,
    medians,
    on_separate_cores,
    peak_mebibytes,
    percentile_99,
    quiet,
    seconds_until,
    send,
    session_for,
)
from hedgerow.kube import writes
from hedgerow.kube.changes import Create
from hedgerow.kube.client import connect
from hedgerow.kube.credentials import Credentials, Login
from hedgerow.kube.informer import Informer
from hedgerow.kube.objects import Object, Ref
from hedgerow.kube.tls import client_tls
from hedgerow.lab.processes import wait_until
from hedgerow.propagation.reconciler import CopyReconciler
from tests.support.api import encoded, eventually, manifest, path_of
from tests.support.cluster import scrape
from tests.support.replicas import probe

SOURCES = ("one", "two", "three")
SAMPLES = 100
DATA = encoded({"password": os.urandom(1024)})


def receivers(size):
    return [f"team-{number}" for number in range(size)]


def export(cluster, name):
    spec = {"name": name, "to": {"selector": {"matchLabels": {"receives": "yes"}}, "allowUnprotectedLabels": True}}
    cluster.admin.create("Export", "manager", name, spec=spec)


def copies(size):
    marks = {
        "labels": {"hedgerow.dev/managed": "sharing"},
        "annotations": {"hedgerow.dev/origin": "manager/one", "hedgerow.dev/terms": "one#0123456789"},
    }
    return [manifest("Secret", name, "one", **marks, data=DATA, type="Opaque") for name in receivers(size)]


def fan_out_and_withdrawal(cluster, size, how=""):
    rounds = []
    for _ in range(ROUNDS):
        placed = by_operator(cluster, "created", size, lambda: export(cluster, "one"))
        withdrawn = by_operator(cluster, "deleted", size, lambda: cluster.admin.delete("Export", "manager", "one"))
        quiet(cluster)
        with cluster.operator_stopped():
            bare = [by_bare_client(cluster, method, copies(size)) for method in ("POST", "DELETE")]
        rounds.append((placed, bare[0], withdrawn, bare[1]))
    results = medians(rounds)
    yield from compared(f"fan-out{how}", size, *results[:2], most_cpu=1.3)
    yield from compared(f"withdrawal{how}", size, *results[2:], most_cpu=1.3)


def fan_out_without_deciding(cluster, size):
    """The operator's HTTP client, watch and cache make the copies. Nothing is planned, confirmed or recorded."""
    plane, token = cluster.lab.control_plane, (cluster.lab.folder / "pod" / "token").read_text().strip()
    login = Credentials(
        plane.server,
        client_tls(str(plane.authority)),
        (("Authorization", f"Bearer {token}"),),
        pod_authority=plane.authority.read_bytes(),
    )

    def clocks():
        return time.perf_counter(), time.process_time(), cpu_seconds(*plane.daemons)

    async def work(client, informer, pending):
        for body in pending:
            change = Create(Ref("secrets", body["metadata"]["namespace"], "one"), body)
            informer.assume(await writes.send(client, change, metadata_only=True))

    async def run(pending):
        async with connect(Login(lambda: login), "bench") as client:
            informer, is_synced = Informer(client, Ref("secrets"), Object), asyncio.Event()
            informer.state_listeners.append(is_synced.set)
            watching = asyncio.create_task(informer.run())
            await is_synced.wait()
            before = clocks()
            await asyncio.gather(*(work(client, informer, pending) for _ in range(CopyReconciler.tenant_workers)))
            watching.cancel()
            return [now - then for now, then in zip(clocks(), before, strict=True)]

    rounds = []
    with cluster.operator_stopped():
        for _ in range(3 * ROUNDS):
            quiet(cluster)
            ours = uvloop.run(run(iter(copies(size))))
            send(cluster, "DELETE", copies(size), as_operator=True)
            rounds.append((ours, by_bare_client(cluster, "POST", copies(size))))
            send(cluster, "DELETE", copies(size), as_operator=True)
    return compared("fan-out with nothing decided", size, *medians(rounds))


def withdrawals(cluster, goes_on):
    """Milliseconds from deleting one Export to seeing its copy go."""
    admin, spec = cluster.admin, {"name": "db", "to": {"names": ["receiver"]}}
    times = []
    with admin.watch(path_of("Secret", "receiver")) as stream:
        events = (json.loads(line)["type"] for line in stream.iter_lines(chunk_size=None))
        while goes_on(len(times)):
            admin.create("Export", "owner", "db", spec=spec)
            assert next(events) == "ADDED"
            time.sleep(0.05)  # statuses and Events are written
            started = time.perf_counter()
            admin.delete("Export", "owner", "db")
            assert next(events) == "DELETED"
            times.append((time.perf_counter() - started) * 1000)
    return times


def bare_withdrawals(cluster):
    """The same two deletions, one after the other, by one client."""
    times = []
    for _ in range(SAMPLES):
        for name in ("a", "b"):
            cluster.admin.secret("default", name)
        started = time.perf_counter()
        for name in ("a", "b"):
            cluster.admin.delete("Secret", "default", name)
        times.append((time.perf_counter() - started) * 1000)
    return times


def one_withdrawal_at_rest(cluster):
    quiet(cluster)
    ours = median(percentile_99(withdrawals(cluster, lambda count: count < SAMPLES)) for _ in range(ROUNDS))
    return ours, median(percentile_99(bare_withdrawals(cluster)) for _ in range(ROUNDS))


def three_copies_each(cluster, size):
    """Also returns the slowest of another tenant's withdrawals during each of the three fan-outs."""
    slowest = []
    for name in SOURCES:
        quiet(cluster)
        export(cluster, name)
        slowest.append(
            max(withdrawals(cluster, lambda count: not count or cluster.metric("hedgerow_queue_depth") > 50))
        )
    eventually(lambda: cluster.metric("hedgerow_placements", state="placed") == len(SOURCES) * size, seconds=300)
    quiet(cluster)
    return median(slowest)


def bare_lists(cluster):
    """What the operator must read before it can act, all at once, in pages of 500, and not even parsed."""
    metadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
    lists = [(path_of(kind), {}, metadata) for kind in ("Namespace", "Secret", "ConfigMap", "ServiceAccount")]

    async def read(session, path, query, accept):
        token = ""
        while True:
            async with session.get(
                path, params={**query, "limit": 500, "continue": token}, headers={"Accept": accept}
            ) as reply:
                head = (await reply.read())[:1000].decode(errors="ignore")
            if not (token := head.partition('"continue":"')[2].partition('"')[0]):
                return

    async def run():
        async with session_for(cluster, None) as session:
            started = time.perf_counter()
            await asyncio.gather(*(read(session, *each) for each in lists))
            return time.perf_counter() - started

    return uvloop.run(run())


def restarts(cluster, size):
    lab, rounds = cluster.lab, []

    def is_checked():
        placed = cluster.metric("hedgerow_placements", state="placed")
        return placed == len(SOURCES) * size and cluster.metric("hedgerow_queue_depth") == 0

    for _ in range(ROUNDS):
        lab.stop_operator()
        command = lab.operator_command()
        quiet(cluster)
        bare, started = bare_lists(cluster), time.perf_counter()
        lab.operator.start(*command)
        wait_until("it is ready", lambda: probe(lab.ports.metrics) == 200, lab.operator)
        ready, checked = time.perf_counter() - started, seconds_until(is_checked, started, every=0.5)
        written = [
            line for line in scrape(lab.ports.metrics, "/metrics").text.splitlines() if "copy_writes_total{" in line
        ]
        statuses = lab.operator.log.read_text().rpartition('"starting"')[2].count("namespace updated")
        rounds.append((ready, bare, checked, len(written) + statuses))
    ready, bare, checked, _ = map(median, zip(*rounds, strict=True))
    yield Figure(f"restart with {len(SOURCES) * size:,} copies, until ready", ready, "s")
    yield Figure("the bare lists", bare, "s")
    yield Figure("ratio", ready / bare, "x", 2)
    yield Figure("until every copy is checked", checked, "s")
    yield Figure("writes of copies and namespaces", sum(each[3] for each in rounds), "", 0)


def prepare(cluster):
    admin = cluster.admin
    for name in ("manager", "owner", "receiver"):
        admin.create("Namespace", "", name)
    for name in SOURCES:
        admin.create("Secret", "manager", name, data=DATA)
    admin.create(
        "ClusterImport",
        "",
        "all",
        spec={
            "from": "manager",
            "namespaces": {"selector": {"matchLabels": {"receives": "yes"}}, "allowUnprotectedLabels": True},
        },
    )
    admin.secret("owner", "db")
    admin.create("Import", "receiver", "db", spec={"from": "owner"})


def grow(cluster, before, size):
    send(cluster, "POST", [manifest("Namespace", "", name, {"receives": "yes"}) for name in receivers(size)[before:]])
    eventually(
        lambda: time.sleep(0.5) or cluster.admin.get("ServiceAccount", receivers(size)[-1], "default"), seconds=900
    )
    quiet(cluster)


def measure(cluster):
    prepare(cluster)
    at_rest, cpu = {}, {}
    for before, size in zip([0, *SIZES], SIZES, strict=False):
        grow(cluster, before, size)
        if before:
            for figure in fan_out_and_withdrawal(cluster, size):
                cpu |= {size: figure.value} if figure.series == "fan-out by operator" else {}
                yield figure
            with on_separate_cores(cluster):
                yield from fan_out_and_withdrawal(cluster, size, " on separate cores")
        if size == SIZES[1]:
            yield from fan_out_without_deciding(cluster, size)
        busy = three_copies_each(cluster, size)
        largest = size == SIZES[-1]
        yield Figure(
            f"peak memory, {len(SOURCES) * size:,} copies in {size:,} namespaces",
            peak_mebibytes(cluster),
            "MiB",
            150,
            "memory/by size",
            size,
        )
        if largest or not before:
            at_rest[size], bare = one_withdrawal_at_rest(cluster)
            yield Figure(f"one Export withdrawn among {size:,}, 99th percentile", at_rest[size], "ms", 100)
            yield Figure("two deletions by a bare client", bare, "ms")
        if not largest:
            for name in SOURCES:
                cluster.admin.delete("Export", "manager", name)
            quiet(cluster)
    yield Figure(f"ratio to {SIZES[0]:,} namespaces", at_rest[size] / at_rest[SIZES[0]], "x", 1.3)
    yield Figure("the slowest during another tenant's fan-out", busy, "ms", 1000)
    yield Figure("CPU for each copy, largest size to smallest", cpu[size] / cpu[min(cpu)], "x", 1.1)
    yield from restarts(cluster, size)
    yield Figure("peak memory after a restart", peak_mebibytes(cluster), "MiB", 150)
