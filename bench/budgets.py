"""Pod admission under a budget, against a plain ResourceQuota."""

import time
from statistics import median

import msgspec
import uvloop

from bench.tools import Figure, quiet, send, session_for
from tests.support.api import eventually, manifest, path_of
from tests.support.budgets import give_budget, pod
from tests.support.cluster import unique
from tests.support.family import Family

PODS = 300
HARD = {"pods": "10000", "requests.cpu": "1000"}
SIZES = (5, 50, 500)


async def medians(cluster, places):
    """Each create goes to every place in turn, so that whatever else the machine does falls on all alike."""
    times = {here: [] for here in places}
    async with session_for(cluster, "admin") as session:
        for number in range(PODS):
            for here in places if number % 2 else reversed(places):
                body = msgspec.json.encode(manifest("Pod", here, unique("pod"), spec=pod("10m")))
                started = time.perf_counter()
                async with session.post(path_of("Pod", here), data=body) as response:
                    assert response.ok, await response.read()
                    await response.read()
                times[here].append(time.perf_counter() - started)
    return [median(times[here]) * 1000 for here in places]


def measure(cluster):
    family, made, results = Family(cluster), 1, []
    give_budget(cluster, family.root, HARD)
    for size in SIZES:
        more = range(made, size - 1)
        send(
            cluster, "POST", [manifest("SubNamespace", family.root, f"{family.root}-{n}") for n in more], concurrency=2
        )
        budgeted, plain, made = family.child(f"of{size}"), cluster.namespace(), size
        cluster.admin.create("ResourceQuota", plain, "plain", spec={"hard": HARD})
        eventually(
            lambda at=size: (
                f"in {at} n"
                in cluster.admin.get("TreeQuota", family.root, "budget")["status"]["conditions"][0]["message"]
            ),
            300,
        )
        quiet(cluster)
        ours, theirs = uvloop.run(medians(cluster, [budgeted, plain]))
        results.append(ours / theirs)
        yield Figure(
            f"{size} namespaces: {ours:.1f} ms, under a plain ResourceQuota {theirs:.1f}", results[-1], "x", 1.4
        )
    yield Figure(f"that ratio among {SIZES[-1]} namespaces, against {SIZES[0]}", results[-1] / results[0], "x", 1.2)
