"""How soon a change reaches an AppProject, and what a burst costs."""

import os
import time
from pathlib import Path

from bench.tools import Figure, quiet, seconds_until, send
from tests.support.api import manifest
from tests.support.argocd import Project, both, ensure_argocd_namespace, install_argocd_crds

SAMPLES = 5
BURST = 200


def measure(cluster):
    if "HEDGEROW_UPSTREAM" not in os.environ:
        print("  skipped: HEDGEROW_UPSTREAM does not name a folder with Argo CD's CRDs")
        return
    admin = cluster.admin
    cluster.lab.upgrade({"protectedLabels": ["team"]})
    install_argocd_crds(cluster, Path(os.environ["HEDGEROW_UPSTREAM"]))
    ensure_argocd_namespace(cluster)
    admin.create("Namespace", "", "root")
    project = Project(cluster, **both({"subtreeOf": ["root"], "selector": {"matchLabels": {"team": "a"}}}))
    slowest = {}

    def time_change(label, name, listed, change, *arguments, **fields):
        time.sleep(0.5)  # a lone change
        started = time.perf_counter()
        change(*arguments, **fields)
        seconds = seconds_until(lambda: (name in project.lists()[1]) == listed, started, every=0.01)
        slowest[label] = max(seconds, slowest.get(label, 0))

    for _ in range(SAMPLES):
        name = cluster.namespace()
        time_change("gaining a label", name, True, admin.label, name, {"team": "a"})
        time_change("losing it", name, False, admin.label, name, {"team": None})
        admin.create("SubNamespace", "root", name, spec={"deletionPolicy": "Delete"})
        time_change("a move", name, True, admin.create, "Handover", name, "h", spec={"namespace": name, "to": "root"})
        time_change("a deletion", name, False, admin.delete, "SubNamespace", "root", name)
    for label, seconds in slowest.items():
        yield Figure(f"{label} reaches the AppProject, slowest of {SAMPLES}", seconds, "s", 1)

    def generation():
        return admin.get("AppProject", "argocd", project.name)["metadata"]["generation"]

    quiet(cluster)
    before = generation()
    send(cluster, "POST", [manifest("SubNamespace", "root", f"root-{number}") for number in range(BURST)])
    seconds_until(lambda: len(project.lists()[1]) == BURST + 1, time.perf_counter())
    yield Figure(f"writes to it for {BURST} new SubNamespaces", generation() - before, "", 10)
