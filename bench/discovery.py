"""Scores `convert --from crds`: `python -m bench.discovery CATALOGUE`, given a checkout of datreeio/CRDs-catalog.

It prints precision and recall on the labelled fields, and then, with HEDGEROW_UPSTREAM, how much of each preset is
found again. `--draw SEED` prints fields to label instead, and runs no discovery.
"""

import argparse
import csv
import json
import os
import random
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from hedgerow.analysis.convert.discovery import discover
from hedgerow.api.policy_paths import pattern_of
from hedgerow.api.presets import preset
from hedgerow.api.settings import PRESET_NAMES
from hedgerow.features.references.schemas import places, served_schemas
from hedgerow.model.kinds import is_among, plural_of, seems_namespaced
from tests.support.schemas import crds_of

LABELS = Path(__file__).with_name("discovery_labels.csv")
# Projects that have a preset or are due one, with the groups below each. They are never drawn.
LEFT_OUT = """
    acid.zalan.do aiven.io ais.nvidia.com apisix.apache.org azure.com azmonitoring.coreos.com cert-manager.io cilium.io
    cluster.x-k8s.io cnpg.io cnrm.cloud.google.com cni.cncf.io crossplane.io crunchydata.com doppler.com envoyproxy.io
    external-secrets.io externaldns.k8s.io fission.io flagger.app fleet.cattle.io fluxcd.io grafana.integreatly.org
    helm.cattle.io infisical.com istio.io k8s.elastic.co k8s.mariadb.com keda.sh knative.dev konghq.com kubevirt.io
    kyverno.io longhorn.io metal3.io monitoring.coreos.com gateway.networking.k8s.io gateway.networking.x-k8s.io
    k8s.nginx.org externaldns.nginx.org f5.com openfeature.dev operators.coreos.com platform.confluent.io
    projectcontour.io pulumi.com rabbitmq.com secrets.hashicorp.com services.k8s.aws strimzi.io tekton.dev
    tempo.grafana.com temporal.io traefik.containo.us traefik.io upbound.io velero.io victoriametrics.com
    atlas.mongodb.com atlas.generated.mongodb.com
""".split()  # noqa: SIM905
MOST_NAMED, MOST_DESCRIBED = 8, 3  # fields of a group with "namespace" in their name; in their description alone


def release_of(path):
    major, stage, minor = re.search(r"_v?(\d*)(alpha|beta)?(\d*)[^_]*$", path.stem).groups()
    return int(major or 0), stage or "stable", int(minor or 0)


def catalogued(catalogue, group):
    """The highest version of each kind, as a CRD. The catalogue gives no scope, and kinds in lower case."""
    latest = {
        path.stem.rpartition("_")[0]: path for path in sorted(catalogue.glob(f"{group}/*_*.json"), key=release_of)
    }
    return [as_crd(group, kind, json.loads(path.read_bytes())) for kind, path in sorted(latest.items())]


def as_crd(group, kind, schema):
    versions = [{"name": "v1", "served": True, "schema": {"openAPIV3Schema": schema}}]
    spec = {"group": group, "names": {"kind": kind, "plural": plural_of(kind)}, "versions": versions}
    return with_scope({"metadata": {"name": f"{plural_of(kind)}.{group}"}, "spec": spec})


def with_scope(crd):
    kind, group = crd["spec"]["names"]["kind"], crd["spec"]["group"]
    is_namespaced = kind == "cluster" or (not kind.startswith("cluster") and seems_namespaced(kind, group))
    return {**crd, "spec": {"scope": "Namespaced" if is_namespaced else "Cluster", **crd["spec"]}}


def candidates(schema, path=""):
    """Each field that has "namespace" in its name, or is no structure and has it in its description; and its parent."""
    for name, field in schema.get("properties", {}).items():
        inner = f"{path}.{name}".lstrip(".")
        if inner in ("metadata", "status") or not isinstance(field, dict):
            continue
        below, members = list(candidates(field, inner)), (field.get("items") or field).get("properties", {})
        if "namespace" in name.lower() and not any("namespace" in key.lower() for key in members):
            yield inner, field, schema
            continue
        if "namespace" in field.get("description", "").lower() and (not members or "matchLabels" in members):
            yield inner, field, schema
        yield from below
    for values in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(values, dict):
            yield from candidates({"description": schema.get("description", ""), **values}, f"{path}[*]")


def draw(catalogue, seed, count, used):
    """Fields that repeat one name and description in a group count once, so that Pod affinity does not fill it."""
    chance = random.Random(seed)
    groups = sorted(path.name for path in catalogue.glob("*.*/") if path.name[0] != "." and path.name not in used)
    groups = [group for group in groups if not is_among(f"any.{group}", [f"*.{name}" for name in LEFT_OUT])]
    for group in chance.sample(groups, len(groups)):
        named, described = {}, {}
        for crd in (crd for crd in catalogued(catalogue, group) if crd["spec"]["scope"] == "Namespaced"):
            for path, field, parent in candidates(next(served_schemas(crd))):
                steps = path.lower().split(".")
                alike = named if "namespace" in steps[-1] else described
                likeness = (*steps[-2:], field.get("description")) if alike is named else field["description"]
                alike.setdefault(likeness, (crd["spec"]["names"]["kind"], path, field, parent))
        for alike, most in ((named, MOST_NAMED), (described, MOST_DESCRIBED)):
            yield from ((group, *found) for found in chance.sample(list(alike.values()), min(most, len(alike))))
        count -= bool(named or described)
        if not count:
            return


def checked(crd, specs):
    """The places in a CRD's schemas that hold the namespace of a reference, or name namespaces."""
    found = set()
    for spec in (spec for spec in specs if applies(spec, crd)):
        for schema in served_schemas(crd):
            found |= {path for pattern in spec.namespaces for path, _ in places(schema, pattern_of(pattern))}
            for reference in spec.references:
                for path, held in places(schema, pattern_of(reference.path)):
                    inner = [path for path, _ in places(held, reference.namespace_steps, f".{path}")]
                    found.update(inner or [path])
    return {path.removesuffix("[*]") for path in found}


def applies(spec, crd):
    is_selected = spec.crd_selector and spec.crd_selector.matches(crd["metadata"].get("labels", {}))
    return is_selected or is_among(crd["metadata"]["name"], spec.resources)


def discovered(crds):
    """By kind. `discover` itself reads no preset, so each is hidden from it."""
    specs = discover(crds).policies
    return {crd["metadata"]["name"]: checked(crd, specs) for crd in crds}


def share(part, whole):
    return f"{part:d}/{whole:d} ({part / whole:.0%})" if whole else "-"


def score_labels(catalogue, labels):
    """A field counts as drafted if a draft checks it, or something in it."""
    tallies = {}
    for group in sorted({label["group"] for label in labels}):
        found, tally = discovered(catalogued(catalogue, group)), tallies.setdefault(group, Counter())
        for label in (label for label in labels if label["group"] == group):
            paths = found[f"{plural_of(label['kind'])}.{group}"]
            is_drafted = any(
                f"{path}.".replace("[*]", ".").startswith(f"{label['path']}.".replace("[*]", ".")) for path in paths
            )
            is_true = label["crosses"] == "true"
            tally.update(fields=1, drafted=is_drafted, true=is_true, right=is_drafted and is_true)
            if is_drafted != is_true:
                print(f"{'missed' if is_true else 'wrong'}: {group} {label['kind']} {label['path']}")
    print("\n| Group | Fields | Precision | Recall |\n|---|---|---|---|")
    for group, tally in {**tallies, "By field": sum(tallies.values(), Counter())}.items():
        precision, recall = (share(tally["right"], tally[whole]) for whole in ("drafted", "true"))
        print(f"| {group} | {tally['fields']} | {precision} | {recall} |")
    ratios = (
        [tally["right"] / tally[whole] for tally in tallies.values() if tally[whole]] for whole in ("drafted", "true")
    )
    print(f"| Mean over groups | | {' | '.join(f'{mean(some or [0]):.0%} of {len(some)}' for some in ratios)} |\n")


def score_presets(upstream):
    print("| Preset | Places found again |\n|---|---|")
    total = Counter()
    for name in PRESET_NAMES:
        known, tally = preset(name), Counter()
        crds = [with_scope(crd) for crd in crds_of(upstream, known.groups).values()]
        found = discovered(crds)
        for crd in crds:
            wanted = checked(crd, [*known.enforced.values(), *known.delegated])
            tally.update(wanted=len(wanted), found=len(wanted & found[crd["metadata"]["name"]]))
        total += tally
        print(f"| {name} | {share(tally['found'], tally['wanted'])} |")
    print(f"| In all | {share(total['found'], total['wanted'])} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("--draw", type=int, metavar="SEED")
    parser.add_argument("--groups", type=int, default=40, help="how many to draw")
    parser.add_argument("--without", nargs="*", default=[], metavar="GROUP", help="groups that were drawn before")
    options = parser.parse_args()
    if options.draw is not None:
        for group, kind, path, field, parent in draw(options.catalogue, options.draw, options.groups, options.without):
            about = [field.get("type"), field.get("description"), parent.get("description"), [*parent["properties"]]]
            print(json.dumps([group, kind, path, *about]))
        return
    lines = [line for line in LABELS.read_text().splitlines() if not line.startswith("#")]
    score_labels(options.catalogue, list(csv.DictReader(lines)))
    if upstream := os.environ.get("HEDGEROW_UPSTREAM"):
        score_presets(Path(upstream))


if __name__ == "__main__":
    main()
