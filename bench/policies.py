"""What the admission policies add to the write of a Secret that has nothing to do with Hedgerow."""

import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import msgspec
import uvloop

from bench.tools import Figure, quiet, session_for
from hedgerow.lab import readiness
from tests.support.api import encoded, manifest, path_of
from tests.support.cluster import running_cluster

SECRETS = 1000
POLICY, BINDING = "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"


async def medians(tenants):
    """Each request goes to both labs in turn, so that whatever else the machine does falls on both alike."""
    sessions, times = [session_for(lab, user.name) for lab, _, user in tenants], defaultdict(list)
    for number in range(SECRETS):
        for method in ("POST", "PUT", "DELETE"):
            for side in (0, 1) if number % 2 else (1, 0):
                here = tenants[side][1]
                body = manifest("Secret", here, "app", {"app": "shop"}, data=encoded({"key": os.urandom(1024)}))
                data = None if method == "DELETE" else msgspec.json.encode(body)
                path, started = path_of("Secret", here, "" if method == "POST" else "app"), time.perf_counter()
                async with sessions[side].request(method, path, data=data) as response:
                    assert response.ok, await response.read()
                    await response.read()
                times[method, side].append(time.perf_counter() - started)
    for session in sessions:
        await session.close()
    return [sum(median(times[method, side]) for method in ("POST", "PUT", "DELETE")) / 3 * 1000 for side in (0, 1)]


def compared(tenants, what, at_most=None):
    for lab, _, _ in tenants:
        readiness.await_policies(lab.lab.admin)
        quiet(lab)
    guarded, bare = uvloop.run(medians(tenants))
    return Figure(f"{what}: {guarded:.2f} ms, without any {bare:.2f}", (guarded / bare - 1) * 100, "%", at_most)


def measure(cluster):
    with tempfile.TemporaryDirectory() as folder, running_cluster(Path(folder), audit=False) as bare:
        tenants = [(lab, *lab.team()) for lab in (cluster, bare)]
        for lab in (cluster, bare):
            lab.lab.stop_operator()
        for kind in (BINDING, POLICY):
            bare.admin.delete(kind, "")
        yield compared(tenants, "added by all policies", 3)
        never = [{"name": "never", "expression": "false"}]
        cluster.admin.patch(POLICY, "", "hedgerow-operator-copies", spec={"matchConditions": never})
        yield compared(tenants, "with `false` as hedgerow-operator-copies' condition")
        cluster.admin.delete(POLICY, "", "hedgerow-operator-copies")
        yield compared(tenants, "by all but hedgerow-operator-copies")
