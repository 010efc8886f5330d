"""How soon one SubNamespace, or many, are ready, and what a restart costs."""

import json
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from bench.tools import ROUNDS, Figure, by_bare_client, by_operator, medians, peak_mebibytes, quiet, seconds_until, send
from tests.support.api import eventually, manifest, path_of
from tests.support.cluster import role_ref, rule, running_cluster, subjects
from tests.support.family import LIMIT_RANGE

SAMPLES = 21
RESTART_NAMESPACES = 700
BURST = 300


def plant_root(cluster, name):
    """Ten objects to inherit, of every kind that is inherited by default."""
    cluster.admin.create("Namespace", "", name)
    cluster.admin.create("ResourceQuota", name, "quota", spec={"hard": {"pods": "10"}})
    cluster.admin.create("LimitRange", name, "range", spec=LIMIT_RANGE)
    for each in ("one", "two"):
        cluster.admin.create("NetworkPolicy", name, each, spec={"podSelector": {}})
    for each in ("one", "two", "three"):
        cluster.admin.create("Role", name, each, rules=[rule("get", "pods")])
        cluster.admin.create("RoleBinding", name, each, roleRef=role_ref("Role", each), subjects=subjects("someone"))


def milliseconds_to_ready(cluster, root, name):
    with cluster.admin.watch(path_of("SubNamespace", root), fieldSelector=f"metadata.name={name}") as stream:
        started = time.perf_counter()
        cluster.admin.create("SubNamespace", root, name)
        for line in stream.iter_lines(chunk_size=None):
            status = json.loads(line)["object"]["status"]
            if any(each["status"] == "True" for each in status.get("conditions", ()) if each["type"] == "Ready"):
                assert status["counts"]["placed"] == 10
                return (time.perf_counter() - started) * 1000
    raise AssertionError("the watch ended")


def measure(cluster):
    """Two labs, sampled in turn, so that whatever else the machine does falls on both alike."""
    with tempfile.TemporaryDirectory() as folder, running_cluster(Path(folder), audit=False) as small:
        samples = {small: [], cluster: []}
        for lab, others in ((small, 20), (cluster, 2000)):
            send(lab, "POST", [manifest("Namespace", "", f"other-{number}") for number in range(others)])
            plant_root(lab, "root")
            quiet(lab)
        for number in range(SAMPLES):
            for lab, times in samples.items():
                time.sleep(0.3)  # at rest
                times.append(milliseconds_to_ready(lab, "root", f"root-{number}"))
    few, many = map(median, samples.values())
    yield Figure("SubNamespace with 10 objects ready, among 20 namespaces", few, "ms", 300)
    yield Figure("among 2,000", many, "ms", 300)
    yield Figure("ratio", many / few, "x", 1.3)


def measure_restart(cluster):
    def is_at_rest():
        placed = cluster.metric("hedgerow_placements", state="placed")
        return placed == 10 * RESTART_NAMESPACES and cluster.metric("hedgerow_queue_depth") == 0

    plant_root(cluster, "root")
    send(cluster, "POST", [manifest("SubNamespace", "root", f"root-{number}") for number in range(RESTART_NAMESPACES)])
    eventually(lambda: time.sleep(0.5) or is_at_rest(), seconds=600)
    quiet(cluster)
    times, memory, writes = [], 0, 0
    for _ in range(ROUNDS):
        cluster.lab.stop_operator()
        before, started = resource_versions(cluster), time.perf_counter()
        cluster.lab.start_operator()
        times.append(seconds_until(is_at_rest, started))
        writes += len(resource_versions(cluster) - before) + cluster.metric("hedgerow_copy_writes_total")
        memory = max(memory, peak_mebibytes(cluster))
    yield Figure("restart with 700 namespaces of 10 objects, until all are checked", median(times), "s", 10)
    yield Figure("writes", writes, "", 0)
    yield Figure("peak resident memory", memory, "MiB", 150)


def resource_versions(cluster):
    kinds = ("Namespace", "SubNamespace", "Role", "RoleBinding", "NetworkPolicy", "LimitRange", "ResourceQuota")
    return {each["metadata"]["resourceVersion"] for kind in kinds for each in cluster.admin.list(kind)}


def measure_burst(cluster):
    """The bare client makes the same namespaces and RoleBindings, with the labels that the guards demand of it."""
    rounds = []
    for number in range(ROUNDS):
        root, bare_root = f"root{number}", f"bare{number}"
        for name in (root, bare_root):
            cluster.admin.create("Namespace", "", name)
        for name in (f"binding-{each}" for each in range(10)):
            cluster.admin.create(
                "RoleBinding", root, name, roleRef=role_ref("ClusterRole", "view"), subjects=subjects(name)
            )
        asked = [manifest("SubNamespace", root, f"{root}-{each}") for each in range(BURST)]
        ours = by_operator(cluster, "created", 10 * BURST, partial(send, cluster, "POST", asked))
        quiet(cluster)
        namespaces, bindings = like_those_of(cluster, root, bare_root)
        with cluster.operator_stopped():
            rounds.append((ours, by_bare_client(cluster, "POST", namespaces, bindings)))
    ours, bare = medians(rounds)
    yield Figure(f"{BURST} SubNamespaces at once, each inheriting 10 RoleBindings", ours[0], "s")
    yield Figure("the namespaces and bindings, bare client", bare[0], "s")
    yield Figure("ratio", ours[0] / bare[0], "x", 1.4)
    for who, (_, own, theirs) in (("operator", ours), ("bare client", bare)):
        yield Figure(f"CPU for each child: {who}", own / BURST * 1000, "ms")
        yield Figure("and the control plane beside it", theirs / BURST * 1000, "ms")


def like_those_of(cluster, root, other):
    def renamed(kind, body):
        kept = {key: body["metadata"].get(key, "") for key in ("name", "namespace", "labels", "annotations")}
        fields = {key: body[key] for key in ("roleRef", "subjects") if key in body}
        return json.loads(json.dumps({**manifest(kind, "", ""), "metadata": kept, **fields}).replace(root, other))

    children = cluster.admin.list("Namespace", labelSelector=f"hedgerow.dev/parent={root}")
    copies = cluster.admin.list("RoleBinding", labelSelector="hedgerow.dev/managed")
    bindings = [renamed("RoleBinding", each) for each in copies if each["metadata"]["namespace"].startswith(root)]
    return [renamed("Namespace", each) for each in children], bindings
