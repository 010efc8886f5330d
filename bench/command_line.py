"""How long `hedgerow --help` takes, and an audit of plain files and of overlays at two sizes."""

import json
import time
from statistics import median

import yaml

from bench.tools import ROUNDS, Figure
from tests.support.api import encoded, manifest
from tests.support.command import hedgerow
from tests.support.operators import kustomization, stack
from tests.support.repository import flux, write


def application(namespace):
    """Ten manifests as a team keeps them, with three findings."""
    labels = {"app.kubernetes.io/name": "web", "app.kubernetes.io/part-of": namespace}
    probe = {"httpGet": {"path": "/healthz", "port": 8080}, "periodSeconds": 10}
    container = {
        "name": "web",
        "image": "registry.example/web:1.2.3",
        "ports": [{"name": "http", "containerPort": 8080}],
        "env": [{"name": f"SETTING_{number}", "value": f"{namespace}-{number}"} for number in range(8)],
        "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"memory": "128Mi"}},
        "livenessProbe": dict(probe),
        "readinessProbe": dict(probe),
    }
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    for name in ("web", "worker", "admin"):
        yield manifest(
            "Deployment", namespace, name, labels, spec={"selector": {"matchLabels": labels}, "template": template}
        )
    yield manifest("Namespace", "", namespace)
    yield manifest("Service", namespace, "web", labels, spec={"selector": labels, "ports": [{"port": 80}]})
    yield manifest("ConfigMap", namespace, "web", labels, data={f"key{number}": "value" for number in range(20)})
    yield manifest("Secret", namespace, "web", labels, data=encoded({"password": "x" * 64}))
    yield manifest("Kustomization", namespace, "web", spec=kustomization())
    yield manifest("Stack", namespace, "web", spec=stack("vault"))
    yield manifest("AppProject", "argocd", namespace, spec={"sourceNamespaces": [f"{namespace}-*"]})


def seconds(*arguments, expect):
    started = time.perf_counter()
    printed = hedgerow(*arguments, expect=expect, process=True).stdout
    return time.perf_counter() - started, printed


def write_plain(folder, teams):
    folder.mkdir()
    for number, each in enumerate(one for team in range(teams) for one in application(f"team-{team}")):
        (folder / f"{number}.yaml").write_text(yaml.dump(json.loads(json.dumps(each)), Dumper=yaml.CSafeDumper))


def write_overlays(folder, teams):
    """Each team has an overlay of one base, which a Flux Kustomization applies."""
    base = [each for each in application("base") if each["kind"] not in ("Namespace", "AppProject")]
    files = {"base/all.yaml": tuple(base), "base/kustomization.yaml": {"resources": ["all.yaml"]}}
    for name in (f"team-{number}" for number in range(teams)):
        files[f"teams/{name}/kustomization.yaml"] = {"namespace": name, "resources": ["../../base"]}
        files[f"sync/{name}.yaml"] = flux(name, f"teams/{name}")
    write(folder, files)


def measure(cluster):
    yield Figure("--help", median(seconds("--help", expect=0)[0] for _ in range(9)), "s", 0.4)
    small = cluster.lab.folder.parent / "small.yaml"
    small.write_text(json.dumps(manifest("Namespace", "", "one")))
    yield Figure("audit of one small file", median(seconds("audit", small, expect=0)[0] for _ in range(9)), "s", 0.4)
    for what, writer, teams, per_team, findings, target in (
        ("files", write_plain, 1000, 10, 3, 10),
        ("overlays", write_overlays, 50, 1, 2, None),
    ):
        times = []
        for size, rounds in ((teams, ROUNDS), (10 * teams, 1)):
            writer(folder := cluster.lab.folder.parent / f"{what}-{size}", size)
            runs = [seconds("audit", folder, "-o", "json", expect=1) for _ in range(rounds)]
            report = json.loads(runs[0][1])
            assert len(report["findings"]) == findings * size and not report["problems"]
            times.append(median(each for each, _ in runs))
            title = f"audit of {size * per_team:,} {what}, {findings * size:,} findings"
            yield Figure(title, times[-1], "s", target if size == teams else None)
        yield Figure(f"audit of ten times the {what}", times[1] / times[0], "x", 12)
