"""From consent to the owner's policy, and what 1,000 importers of one Service cost the owner."""

import json
import time
from statistics import median

from bench.tools import Figure, percentile_99, quiet, seconds_until, send
from tests.support.api import manifest, path_of
from tests.support.traffic import CLOSED, DATABASE, admitted, offer, request

IMPORTERS, SAMPLES = 1000, 100


def owner(cluster, name):
    cluster.namespace_once(name)
    cluster.admin.create("NetworkPolicy", name, "closed", spec=CLOSED)
    cluster.admin.create("Service", name, "db", spec=DATABASE)
    cluster.admin.create("Export", name, "db", spec=offer(to={"all": True}))
    cluster.reason("Export", name, "db", "Exported")


def latencies(cluster, home, receiver):
    """From the reply to an Import's creation, and to its deletion, until a watch shows the policy's change."""
    times = {"consent": [], "withdrawal": []}
    with cluster.admin.watch(path_of("NetworkPolicy", home)) as stream:
        events = stream.iter_lines(chunk_size=None)
        for _ in range(SAMPLES):
            for name, found in times.items():
                if name == "consent":
                    cluster.admin.create("Import", receiver, "db", spec=request(home))
                else:
                    cluster.admin.delete("Import", receiver, "db")
                started = time.perf_counter()
                for event in map(json.loads, events):
                    has_it = event["type"] != "DELETED" and f'"{receiver}"' in json.dumps(event["object"]["spec"])
                    if has_it == (name == "consent"):
                        break
                found.append(1000 * (time.perf_counter() - started))
    return times


def owners_writes(cluster, home):
    lines = map(json.loads, cluster.lab.operator.log.read_text().splitlines())
    return sum(line["event"].startswith("copy ") and line["namespace"] == home for line in lines)


def measure(cluster):
    names = [f"team-{number}" for number in range(IMPORTERS)]
    send(cluster, "POST", [manifest("Namespace", "", name) for name in names])
    owner(cluster, "single")
    quiet(cluster)
    for name, times in latencies(cluster, "single", names[0]).items():
        yield Figure(f"From a {name} to the policy, median", median(times), "ms")
        yield Figure(f"From a {name} to the policy, 99th percentile", percentile_99(times), "ms")

    for home, title in (("imported", "Imports"), ("accepted", "importers by one ClusterImport")):
        owner(cluster, home)
        quiet(cluster)
        started = time.perf_counter()
        if home == "imported":
            spec = request(home, **{"as": home})
            seconds = send(cluster, "POST", [manifest("Import", name, home, spec=spec) for name in names])
            yield Figure(f"{IMPORTERS:,} Imports are written in", seconds, "s")
        else:
            cluster.admin.create("ClusterImport", "", home, spec=request(home, namespaces={"names": names}))
        seconds = seconds_until(lambda home=home: len(admitted(cluster.admin, home)) == IMPORTERS, started)
        yield Figure(f"{IMPORTERS:,} {title} are all admitted after", seconds, "s")
        quiet(cluster)
        yield Figure(f"{IMPORTERS:,} {title}: writes of the owner's policy", owners_writes(cluster, home), "", 5)
