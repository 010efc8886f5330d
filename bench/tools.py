"""The bare client that the operator is compared with, and ways to measure."""

import asyncio
import os
import re
import ssl
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import aiohttp
import msgspec
import psutil
import uvloop

from hedgerow.propagation.reconciler import CopyReconciler
from tests.support.api import eventually, path_of

ROUNDS = 3
SIZES = [int(each) for each in os.environ.get("HEDGEROW_BENCH_SIZES", "100,1000,10000").split(",")]
_METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    series: str = ""  # for the plot,
    x: float = 0  # and where on it

    @property
    def missed(self):
        return self.at_most is not None and self.value > self.at_most

    def __str__(self):
        target = "" if self.at_most is None else f"  at most {self.at_most:g}: {'MISSED' if self.missed else 'ok'}"
        return f"{self.name:<66}{self.value:9.2f} {self.unit:<4}{target}"


def session_for(cluster, user):
    """`user` has a client certificate; None is the operator."""
    tls = ssl.create_default_context(cafile=cluster.lab.control_plane.authority)
    headers = {"Content-Type": "application/json", "Accept": _METADATA_ONLY, "Accept-Encoding": "identity"}
    if user:
        tls.load_cert_chain(cluster.lab.folder / "users" / f"{user}.pem")
    else:
        headers["Authorization"] = f"Bearer {(cluster.lab.folder / 'pod' / 'token').read_text().strip()}"
    connector = aiohttp.TCPConnector(ssl=tls, limit=0)
    return aiohttp.ClientSession(cluster.lab.control_plane.server, headers=headers, connector=connector)


def send(cluster, method, bodies, as_operator=False, concurrency=CopyReconciler.tenant_workers, user="admin"):
    """Makes the writes and nothing else. Returns the seconds taken; encoding is not counted.

    Nobody but the operator may write copies, and as the operator the same admission rules run.
    """

    def address(body):
        metadata = body["metadata"]
        return path_of(body["kind"], metadata.get("namespace", ""), "" if method == "POST" else metadata["name"])

    pending = iter([(address(body), None if method == "DELETE" else msgspec.json.encode(body)) for body in bodies])

    async def work(session):
        for path, data in pending:
            async with session.request(method, path, data=data) as response:
                reply = await response.read()
                assert response.ok, reply

    async def run():
        async with session_for(cluster, None if as_operator else user) as session:
            started = time.perf_counter()
            await asyncio.gather(*(work(session) for _ in range(concurrency)))
            return time.perf_counter() - started

    return uvloop.run(run())


def percentile_99(times):
    return quantiles(times, n=100, method="inclusive")[98]


def seconds_until(condition, started, every=0.1):
    while not condition():
        assert time.perf_counter() - started < 600, "gave up"
        time.sleep(every)
    return time.perf_counter() - started


def seconds_to_write(cluster, outcome, count, action):
    """From `action` until the operator has logged that many writes. Scraping its metrics would slow it."""
    with cluster.lab.operator.log.open("rb") as log:
        log.seek(0, os.SEEK_END)
        mark, partial, seen = f'"copies {outcome}"'.encode(), b"", 0

        def is_done():
            nonlocal partial, seen
            whole, _, partial = (partial + log.read()).rpartition(b"\n")
            seen += sum(len(msgspec.json.decode(line)["receivers"]) for line in whole.splitlines() if mark in line)
            return seen >= count

        started = time.perf_counter()
        action()
        return seconds_until(is_done, started, every=0.01)


def peak_mebibytes(cluster, field="VmHWM"):
    status = Path(f"/proc/{cluster.lab.operator.process().pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def quiet(cluster):
    """Waits until neither the operator nor the control plane has anything left to do."""
    if cluster.lab.operator.process():
        eventually(lambda: time.sleep(0.2) or cluster.metric("hedgerow_queue_depth") == 0, seconds=900)
    processes = [
        each for daemon in (cluster.lab.operator, *cluster.lab.control_plane.daemons) if (each := daemon.process())
    ]

    def busy_seconds():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    def is_quiet():
        before = busy_seconds()
        time.sleep(1)
        return busy_seconds() - before < 0.2

    seconds_until(is_quiet, time.perf_counter())


def cpu_seconds(*daemons):
    return sum(sum(each.process().cpu_times()[:2]) for each in daemons)


@contextmanager
def on_separate_cores(cluster):
    """One core is the operator's or the bare client's, and the rest are the control plane's, as on two machines."""
    cores = sorted(os.sched_getaffinity(0))

    def pin(clients, servers):
        ours = [psutil.Process(), cluster.lab.operator.process()]
        theirs = [daemon.process() for daemon in cluster.lab.control_plane.daemons]
        for processes, allowed in ((ours, clients), (theirs, servers)):
            for thread in (thread for process in processes for thread in process.threads()):
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, allowed)

    pin(cores[:1], cores[1:])
    try:
        yield
    finally:
        pin(cores, cores)


def by_operator(cluster, outcome, size, action):
    """Seconds until it has made that many writes; its CPU seconds meanwhile, and the control plane's."""
    quiet(cluster)
    sides = [cluster.lab.operator], cluster.lab.control_plane.daemons
    before = [cpu_seconds(*each) for each in sides]
    seconds = seconds_to_write(cluster, outcome, size, action)
    return seconds, *(cpu_seconds(*each) - was for each, was in zip(sides, before, strict=True))


def by_bare_client(cluster, method, *batches, **options):
    quiet(cluster)
    daemons = cluster.lab.control_plane.daemons
    own, theirs = time.process_time(), cpu_seconds(*daemons)
    seconds = sum(send(cluster, method, bodies, as_operator=True, **options) for bodies in batches)
    return seconds, time.process_time() - own, cpu_seconds(*daemons) - theirs


def medians(rounds):
    """Each round has a result of `by_operator` or `by_bare_client` for each side."""
    return [[median(each) for each in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]


def compared(what, size, ours, bare, most_cpu=None):
    yield Figure(f"{what}, {size:,} namespaces", ours[0], "s", None, f"{what}/Hedgerow", size)
    yield Figure("bare client", bare[0], "s", None, f"{what}/bare client", size)
    yield Figure("ratio", ours[0] / bare[0], "x", 1.15)
    for who, (_, own, theirs) in (("operator", ours), ("bare client", bare)):
        yield Figure(f"CPU for each copy: {who}", own / size * 1000, "ms", None, f"{what} by {who}", size)
        yield Figure("and the control plane beside it", theirs / size * 1000, "ms")
    yield Figure("the operator's CPU to the bare client's", ours[1] / bare[1], "x", most_cpu)
