"""How long a tenant's Export and Handover take to be admitted, in a cluster of 10,000 namespaces."""

import time

from bench.scale import grow, receivers
from bench.tools import Figure, percentile_99, quiet, send
from tests.support.api import eventually, manifest
from tests.support.family import Family

NAMESPACES, CHILDREN, SAMPLES = 10_000, 300, 500


def milliseconds(request, count):
    times = []
    for _ in range(count):
        started = time.perf_counter()
        request()
        times.append(1000 * (time.perf_counter() - started))
    return times


def measure(cluster):
    family = Family(cluster)
    root, owner, top, other = family.root, family.owner, family.child("top"), family.child("other")
    send(cluster, "POST", [manifest("SubNamespace", top, f"{top}-{number}") for number in range(CHILDREN)])
    eventually(lambda: time.sleep(0.5) or owner.can("get", "secrets", f"{top}-{CHILDREN - 1}"), seconds=120)
    grow(cluster, 0, NAMESPACES)
    owner.secret(root, "db")
    for whom, to in (("all", {"all": True}), ("20 by name", {"names": receivers(20)})):
        quiet(cluster)
        spec = {"name": "db", "to": to}
        times = milliseconds(lambda spec=spec: owner.dry_run("Export", root, "db", spec=spec), SAMPLES)
        yield Figure(f"an Export to {whom}, 99th percentile", percentile_99(times), "ms", 20)
    moving = {"namespace": top, "to": other}
    times = milliseconds(lambda: owner.dry_run("Handover", root, "h", spec=moving), 5)
    yield Figure(f"a Handover of {CHILDREN + 1} namespaces, slowest of 5", max(times), "ms")
