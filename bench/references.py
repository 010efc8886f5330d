"""What the webhook adds to a write of another operator's object, at rest and during a fan-out."""

import asyncio
import os
import time
from pathlib import Path
from statistics import median, quantiles

import msgspec
import uvloop

from bench import sharing
from bench.tools import ROUNDS, SIZES, Figure, quiet, seconds_to_write, session_for
from tests.support.api import manifest, path_of
from tests.support.operators import install_operators, stack
from tests.support.pair import Pair

PER_SECOND = 100


def latencies(cluster, pair, spec, until):
    """Dry runs, sent on schedule whether or not the last was answered. Milliseconds."""
    path = path_of("Stack", pair.there) + "?dryRun=All"
    body = msgspec.json.encode(manifest("Stack", pair.there, "app", spec=spec))

    async def timed(session):
        started = time.perf_counter()
        async with session.post(path, data=body) as response:
            assert response.ok, await response.text()
            await response.read()
        return (time.perf_counter() - started) * 1000

    async def run():
        async with session_for(cluster, pair.tenant.name) as session:
            await asyncio.gather(*(timed(session) for _ in range(16)))  # opens the connections
            started, sent, over = time.perf_counter(), [], asyncio.create_task(asyncio.to_thread(until))
            while not over.done():
                sent.append(asyncio.create_task(timed(session)))
                await asyncio.sleep(started + len(sent) / PER_SECOND - time.perf_counter())
            return await asyncio.gather(*sent)

    return uvloop.run(run())


def added(cluster, pair, until, turns):
    """The same object with and without a crossing, in turn; only one of them reaches the webhook."""
    specs = {"own": stack(pair.there), "crossing": stack(pair.home, serviceAccountName="default")}
    samples = {name: [] for name in specs}
    for _ in range(turns):
        for name, spec in specs.items():
            samples[name] += latencies(cluster, pair, spec, until)
    own, crossing = (quantiles(each, n=100)[98] for each in samples.values())
    return own, crossing, crossing - own


def measure(cluster):
    install_operators(cluster, Path(os.environ["HEDGEROW_UPSTREAM"]), "pulumi")
    pair = Pair(cluster)
    pair.export(mode="Reference")
    sharing.prepare(cluster)
    quiet(cluster)

    calls = cluster.metric("hedgerow_admissions_total")
    latencies(cluster, pair, stack(pair.there), lambda: time.sleep(2))
    yield Figure(
        "webhook calls for 200 writes that cross nothing", cluster.metric("hedgerow_admissions_total") - calls, "", 0
    )

    def fan_out():
        seconds_to_write(cluster, "updated", SIZES[1], lambda: sharing.rotate(cluster, sharing.value()))

    for when, until, turns, most in (("at rest", lambda: time.sleep(2), 5, 10), ("during a fan-out", fan_out, 2, 100)):
        own, crossing, more = map(
            median, zip(*(added(cluster, pair, until, turns) for _ in range(ROUNDS)), strict=True)
        )
        yield Figure(f"99th percentile {when}, no crossing", own, "ms")
        yield Figure(f"99th percentile {when}, a reference and an account", crossing, "ms")
        yield Figure("added", more, "ms", most)
