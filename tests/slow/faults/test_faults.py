"""Each scenario under each fault. Without --all-faults, a few with fixed seeds."""

import random
from contextlib import contextmanager
from functools import cache, partial

import pytest

from tests.slow.faults import faults
from tests.slow.faults.harness import Run
from tests.slow.faults.scenarios import SCENARIOS, VALUES
from tests.slow.faults.stage import staged
from tests.support.api import eventually
from tests.support.argocd import install_argocd_crds
from tests.support.cluster import refusal, rule, running_cluster
from tests.support.widgets import WIDGETS, install_widgets

pytestmark = pytest.mark.timeout(600)


def faults_of(name):
    """Each makes a fault, given how many writes the clean run made."""
    seeded = random.Random(name).random()

    def one(kind):
        return lambda writes: kind(only=int(seeded * writes / 2))  # the later ones may be repeats

    every = (faults.KillBefore, faults.KillAfter, faults.DropReply, faults.FailAfterCommit, faults.LateWrite)
    watches = (faults.ExpireWatches, faults.CutWatches, faults.SilenceWatches)
    made = {kind.__name__: lambda writes, kind=kind: kind() for kind in (*every, *watches)}
    made |= {f"Refuse{code}": lambda writes, code=code: faults.Refuse(code) for code in (429, 500)}
    for kind, hidden in ((kind, hidden) for kind in SCENARIOS[name].watched for hidden in (False, True)):
        made[repr(faults.HoldWatch(kind, hidden))] = lambda writes, kind=kind, hidden=hidden: faults.HoldWatch(
            kind, hidden
        )
    made |= {f"{kind.__name__}Once": one(kind) for kind in (faults.KillAfter, faults.RestartServer)}
    return made | (
        {"VeryLateWrite": lambda writes: faults.VeryLateWrite(only=0)}
        if name in ("sharing", "trust", "stand-ins")
        else {}
    )


QUICK = {
    "sharing": ("KillAfterOnce", "HoldExport", "HideSecret"),
    "labels": ("HoldNamespace",),
    "acceptance": ("HoldImport",),
    "traffic": ("HoldImport",),
    "namesake": ("HoldNamespace",),
    "tree": ("HoldNamespace",),
    "trust": ("DropReply",),
    "argocd": ("Refuse429",),
    "references": ("Refuse500",),
    "stand-ins": ("LateWrite",),
    "install": ("KillAfterOnce",),
    "hooks": ("KillAfterOnce",),
}


def pytest_generate_tests(metafunc):
    if "fault" in metafunc.fixturenames:
        everything = metafunc.config.getoption("--all-faults")
        cases = [(name, fault) for name in SCENARIOS for fault in (faults_of(name) if everything else QUICK[name])]
        metafunc.parametrize(("name", "fault"), cases)


@pytest.fixture(scope="module")
def stage(tmp_path_factory, upstream):
    with running_cluster(tmp_path_factory.mktemp("faults"), VALUES, audited=["admin"]) as cluster:
        install_argocd_crds(cluster, upstream)
        install_widgets(cluster.admin)
        labels = {"hedgerow.dev/aggregate-to-references": "true"}
        cluster.admin.create("ClusterRole", "", "widgets", labels=labels, rules=[rule("list watch", WIDGETS)])
        for name in ("argocd", "cloud"):
            cluster.namespace_once(name)
        with staged(cluster) as running:
            yield running


@cache
def clean_run(stage, name):
    stage.run_as()
    return Run(stage, SCENARIOS[name], faults.Fault()).play()


def test_it_ends_as_the_clean_run_does(stage, name, fault, request):
    clean = clean_run(stage, name)
    assert clean.writes and len(set(clean.states)) == len(clean.states)
    harm = faults_of(name)[fault](clean.writes)
    stage.run_as(watch_seconds=harm.watch_seconds)
    run = Run(stage, SCENARIOS[name], harm, clean).play()
    run.require_like_the_clean_run(restart=request.config.getoption("--all-faults"))
    assert "crashed" not in stage.operator.log.read_text()


NO_PRECONDITION = """
from hedgerow.kube.client import Client
call = Client._call
def careless(self, method, ref, body=None, **more):
    return call(self, method, ref, {} if method == "DELETE" else body, **more)
Client._call = careless
"""
NO_CONFIRMATION = """
from hedgerow.controller.recheck import LiveRecheck
LiveRecheck.stale = lambda self, versions, since: []
"""


@contextmanager
def operator_unconfined(cluster):
    """Admission would stop a careless deletion too, and so hide it from the harness."""
    probe = partial(cluster.operator().dry_run, "Secret", "default", "probe")

    def set_action(action):
        spec = {"validationActions": [action]}
        cluster.admin.patch("ValidatingAdmissionPolicyBinding", "", "hedgerow-operator-copies", spec=spec)
        eventually(lambda: bool(refusal(probe)) == (action == "Deny"))

    set_action("Warn")
    try:
        yield
    finally:
        set_action("Deny")


@pytest.mark.parametrize(
    ("sabotage", "kind", "verdict"),
    [
        (NO_PRECONDITION, "Secret", "is not ours, and was changed"),
        (NO_CONFIRMATION, "Export", "crossed without consent"),
    ],
    ids=["precondition", "confirmation"],
)
def test_the_harness_fails_an_operator_that_lacks_a_safeguard(stage, sabotage, kind, verdict):
    clean = clean_run(stage, "sharing")
    stage.run_as(sabotage)
    with operator_unconfined(stage.cluster), pytest.raises(AssertionError, match=verdict):
        Run(stage, SCENARIOS["sharing"], faults.HoldWatch(kind), clean, patience=10).play()
