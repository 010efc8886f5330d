"""Runs the scenarios on a temporary lab."""

import shutil
import tempfile
from pathlib import Path

from hedgerow.lab.demo import argocd, install, proxies, references, sharing, team, traffic, tree, trust
from hedgerow.lab.demo.runner import ScenarioRunner
from hedgerow.lab.lab import Lab, signals_as_interrupts

SCENARIOS = (
    sharing.play,
    tree.play,
    team.play,
    traffic.play,
    argocd.play,
    trust.play,
    install.play,
    references.play,
    proxies.play,
)


def run_demo(keep: bool) -> Lab:
    lab = Lab(Path(tempfile.mkdtemp(prefix="hedgerow-demo-")))
    print("Starting a real Kubernetes control plane on loopback...", flush=True)
    kept = False
    try:
        with signals_as_interrupts():
            lab.up()
            try:
                runner = ScenarioRunner(lab)
                for play in SCENARIOS:
                    play(runner)
                print("\nEvery step went as told.")
                kept = keep
            finally:
                if not kept:
                    lab.down()
    finally:
        if not kept:
            shutil.rmtree(lab.folder, ignore_errors=True)
    return lab
