"""Records what the checked-out release stores and prints. Run it once at a release, and never edit the result:

    HEDGEROW_UPSTREAM=... .venv/bin/python -m tests.slow.upgrade.record tests/slow/upgrade/v3

chart/           the release's chart, with its CRDs, default values and values schema
values.json      the values that it ran with
objects.yaml     all that the scenario left in the cluster
chart-uids.json  the chart's objects whose UIDs those mention
output-*.json    what commands printed, on that cluster and on the files in inputs/
commands.json, metrics.json
"""

import json
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import yaml

from hedgerow.api.generate import CHART
from tests.slow.upgrade import scenario, state, surface
from tests.support.cluster import running_cluster
from tests.support.command import as_admin


class _OneLine(dict):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


_Dumper.add_representer(_OneLine, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True))


def _is_scenery(body):
    kind, namespace, name = state.address(body)
    by_kubernetes = (kind, name) in (("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt"))
    return by_kubernetes or namespace == "kube-system" or "barrier" in (namespace, name)


def _write_objects(path, objects):
    bodies = [state.portable(each) for each in objects]
    for metadata in (body["metadata"] for body in bodies):
        metadata["managedFields"] = list(map(_OneLine, metadata["managedFields"]))
    path.write_text(yaml.dump_all(bodies, Dumper=_Dumper, sort_keys=False, width=10_000))


def _from_cluster(cluster, folder, upstream):
    state.install_other_crds(cluster, upstream)
    cluster.lab.stop_operator()
    state.upgrade_chart(cluster, CHART, scenario.VALUES)
    cluster.lab.start_operator()
    before = state.read(cluster)
    scenario.Scenario(cluster, partial(as_admin, cluster)).play()
    state.settle(cluster)

    objects = [each for at, each in state.read(cluster).items() if at not in before and not _is_scenery(each)]
    edited = [state.address(o) for o in objects if o["kind"] in state.OWN_KINDS and o["metadata"]["generation"] != 1]
    assert not edited, f"a generation cannot be loaded, so the scenario must not edit {edited}"
    _write_objects(folder / "objects.yaml", objects)
    foreign = set(state.UID.findall(json.dumps(objects))) - {each["metadata"]["uid"] for each in objects}
    chart = {each["metadata"]["uid"]: (at[0], at[2]) for at, each in state.read(cluster, state.CHART_KINDS).items()}
    kubeconfig = cluster.lab.admin.kubeconfig
    return {
        "chart-uids": {uid: chart[uid] for uid in sorted(foreign)},
        "metrics": surface.metrics(cluster),
        "output-cluster": {line: surface.output(line, folder, kubeconfig) for line in scenario.ON_THE_CLUSTER},
    }


def record(folder, upstream):
    folder.mkdir()
    shutil.copytree(CHART, folder / "chart")
    scenario.write_inputs(folder / "inputs")
    files = {
        "values": scenario.VALUES,
        "commands": surface.commands(),
        "output-files": {line: surface.output(line, folder / "inputs") for line in scenario.ON_FILES},
    }
    with tempfile.TemporaryDirectory() as scratch, running_cluster(Path(scratch)) as cluster:
        files |= _from_cluster(cluster, folder, upstream)
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2 or "HEDGEROW_UPSTREAM" not in os.environ:
        sys.exit(__doc__)
    os.environ["KUBECONFIG"] = os.devnull
    record(Path(sys.argv[1]).resolve(), Path(os.environ["HEDGEROW_UPSTREAM"]))
