"""`make bench`, or `make bench ARGS=NAME` for one scenario. Exits 1 if a target is missed."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from bench import (
    admission,
    argocd,
    budgets,
    churn,
    command_line,
    failover,
    growth,
    history,
    hosts,
    installs,
    map,
    noise,
    plot,
    policies,
    references,
    scale,
    sharing,
    traffic,
    tree,
    trust,
    who,
)
from hedgerow.lab.lab import signals_as_interrupts
from tests.support.cluster import running_cluster

SCENARIOS = {
    "sharing": sharing.measure,
    "unrelated": sharing.measure_unrelated,
    "traffic": traffic.measure,
    "hosts": hosts.measure,
    "history": history.measure,
    "tree": tree.measure,
    "tree-restart": tree.measure_restart,
    "tree-burst": tree.measure_burst,
    "budgets": budgets.measure,
    "argocd": argocd.measure,
    "installs": installs.measure,
    "trust": trust.measure,
    "references": references.measure,
    "command-line": command_line.measure,
    "growth": growth.measure,
    "who": who.measure,
    "map": map.measure,
    "failover": failover.measure,
    "policies": policies.measure,
    "admission": admission.measure,
    "noise": noise.measure,
    "scale": scale.measure,
    "churn": churn.measure,
}


def main(names):
    if unknown := set(names) - set(SCENARIOS):
        sys.exit(f"No scenario {', '.join(sorted(unknown))}. There are: {', '.join(SCENARIOS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    figures = []
    for name in names or SCENARIOS:
        print(f"\n{name}", flush=True)
        with (
            signals_as_interrupts(),
            tempfile.TemporaryDirectory(prefix="hedgerow-bench-") as folder,
            running_cluster(Path(folder), audit=False) as cluster,
        ):
            for figure in SCENARIOS[name](cluster):
                print(f"  {figure}", flush=True)
                figures.append(figure)
    plot.draw(figures)
    sys.exit(any(each.missed for each in figures))


main(sys.argv[1:])
