"""Runs every rule over a cluster, or over each cluster that some files describe."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from hedgerow.analysis.audit import flux
from hedgerow.analysis.audit.copiers import copier_findings
from hedgerow.analysis.audit.crossings import crossing_findings
from hedgerow.analysis.audit.findings import Finding
from hedgerow.analysis.audit.grants import Exists, grant_findings
from hedgerow.analysis.audit.operators import WORKLOADS, installer_findings, operator_findings
from hedgerow.analysis.audit.projects import project_findings
from hedgerow.analysis.audit.references import not_understood, reference_findings
from hedgerow.analysis.audit.report import Report, Reported, rank
from hedgerow.analysis.audit.traffic import traffic_findings
from hedgerow.analysis.audit.upgrade import is_behind, upgrade_findings
from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.copiers import replicator
from hedgerow.analysis.crossings import inputs_of
from hedgerow.analysis.files import TEMPLATE, Manifest, Progress
from hedgerow.analysis.offline import apply, assume_granted_secrets, assume_namespaces
from hedgerow.analysis.repository.clusters import DescribedCluster
from hedgerow.analysis.simulate import shape_tree
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.labels import AUDIT_IGNORE
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.paths import steps_of, value_at
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.settings import AUTO, PRESET_NAMES, PresetChoice
from hedgerow.api.sharing import Export
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.api.uses import VOLUMES, users_of
from hedgerow.authz.own_consent import open_paths
from hedgerow.authz.policies import exempt_by
from hedgerow.features.uses.crossings import TARGETS
from hedgerow.kube.objects import CRDS, Namespace, Ref
from hedgerow.kube.rbac import MODELS, ClusterRole
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.uses import DEFAULTED

_ALWAYS_THERE = ("default", "kube-system", "kube-public", "kube-node-lease")
_OF_OPENSHIFT = re.compile("openshift(-.*)?")  # it creates many, and lets no user request such a name
_CLUSTER_ADMIN = {
    "metadata": {"name": "cluster-admin"},
    "rules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}],
}
# What a finding about another object can depend on.
_CONTEXT = (
    *(CRDS, flux.INSTANCES, Namespace.resource, SubNamespace.resource, Handover.resource),
    *(
        NetworkPolicy.resource,
        Export.resource,
        ClusterExport.resource,
        ReferenceGrant.resource,
        ReferencePolicy.resource,
        *(model.resource for model in MODELS),
    ),
)
_CONTEXT_NAMES = ("hedgerow", "kustomize-controller", "helm-controller")  # our settings, and Flux's flags


async def read_cluster(reader: Reader) -> None:
    """Every custom resource, and the few built-in ones that a rule looks at."""
    reader.snapshot.served = await reader.client.discovery.everything()
    served = [each.resource for each in reader.snapshot.served if each.listable]
    built_in = (CRDS, Namespace.resource, *WORKLOADS, *replicator.RESOURCES, *(model.resource for model in MODELS))
    built_in += (NetworkPolicy.resource, VOLUMES, *DEFAULTED, *filter(served.__contains__, users_of(*TARGETS)))
    await reader.read(map(Ref, built_in))
    defined = {ref.name for ref, _ in reader.snapshot.everything(CRDS)}
    custom = defined or {ReferenceGrant.resource, *(each for each in served if not may_be_built_in(each))}
    await reader.read(Ref(each) for each in served if each in custom and each not in built_in)
    if is_behind(reader.snapshot):
        await reader.read(each for each in inputs_of(reader.snapshot) if each.resource not in (*built_in, *defined))
        await reader.answer(upgrade_findings, explore=False)


def with_every_preset(snapshot: MemorySnapshot) -> None:
    """Enables every preset, so that findings do not depend on which ones the cluster enforces."""
    references = snapshot.settings.references
    chosen = dict.fromkeys(PRESET_NAMES, PresetChoice(name=AUTO, action="Audit")) | references.choices
    named = tuple(
        replace(choice, name=name, exempt_namespaces=exempt_by(name, choice)) for name, choice in chosen.items()
    )
    enabled = replace(references, enabled=True, presets=named)
    snapshot.settings = replace(snapshot.settings, references=enabled)
    snapshot.forget_results()


def audit_cluster(snapshot: MemorySnapshot, problems: Sequence[str]) -> Report:
    count, upgrade = sum(1 for _ in snapshot.everything()), upgrade_findings(snapshot)
    declared = {ref.name for ref, _ in snapshot.everything(Namespace.resource)}
    _prepare(snapshot, offline=False)
    found = [*upgrade, *_findings(snapshot, _existence(declared), "", offline=False)]
    entries = [Reported(each, "", 0, _annotation(snapshot.raw(each.ref)), [""]) for each in _distinct(found)]
    unread = [f"{ref} is not valid, and was left out: {why}." for ref, why in snapshot.invalid.items()]
    report = Report(_in_order(entries), [*problems, *unread], count)
    report.add_not_understood(not_understood(snapshot))
    return report


def audit_files(
    clusters: Sequence[DescribedCluster],
    snapshot_of: Callable[[Iterable[Manifest]], MemorySnapshot],
    progress: Progress,
) -> Report:
    """A finding that several clusters get from one line is reported once."""
    entries: dict[tuple[str, str, int, str], Reported] = {}
    unread: dict[str, None] = {}
    unknown: list[tuple[str, Ref]] = []
    context, namespaces = cache(_context_in), cache(_namespaces_in)
    anywhere = {name for cluster in clusters for name in namespaces(cluster)[1]}
    for number, cluster in enumerate(clusters):
        progress("Checking", number, len(clusters))
        if not cluster.own:
            continue
        around = [*(each for other in cluster.above for each in context(other)), *_common_to(cluster.below, context)]
        snapshot = snapshot_of([*around, *cluster.own])
        _prepare(snapshot, offline=True)
        exists = _existence_in(cluster, namespaces, anywhere)
        for view, layer in _views(snapshot, cluster.own):
            for finding in _distinct(_findings(view, exists, cluster.name, offline=True)):
                written, at = finding.described_in or (finding.ref, finding.at)
                if manifest := layer.get(written) or layer.get(finding.shown_at or written):
                    entry = Reported(finding, *manifest.place.locate(at), _annotation(manifest.body))
                    entry = entries.setdefault((entry.id, entry.file, entry.line, entry.annotation), entry)
                    entry.clusters += [cluster.name] * (cluster.name not in entry.clusters)
            unknown += (found for found in not_understood(view) if found[1] in layer)
            for ref, why in view.invalid.items():
                if manifest := layer.get(ref):
                    unread[f"{manifest.place.locate()}: {ref} is not valid, and was left out: {why}."] = None
    count = len({id(each) for cluster in clusters for each in cluster.own})
    report = Report(_in_order(entries.values()), list(unread), count, [one.name for one in clusters if one.name])
    report.add_not_understood(unknown)
    return report


def _prepare(snapshot: MemorySnapshot, offline: bool) -> None:
    with_every_preset(snapshot)
    if offline:
        assume_namespaces(snapshot)
        shape_tree(snapshot)
    if snapshot.raw(admin := Ref(ClusterRole.resource, "", "cluster-admin")) is None:
        snapshot.put(admin, _CLUSTER_ADMIN)


def _findings(snapshot: MemorySnapshot, exists: Exists, cluster: str, offline: bool) -> list[Finding]:
    assume_granted_secrets(snapshot, everywhere=offline)
    found = [*reference_findings(snapshot), *operator_findings(snapshot), *installer_findings(snapshot)]
    found += (*crossing_findings(snapshot), *traffic_findings(snapshot), *copier_findings(snapshot, exists))
    return [*found, *grant_findings(snapshot, exists), *project_findings(snapshot, exists, cluster)]


def _distinct(found: Sequence[Finding]) -> Iterable[Finding]:
    return {each.id: each for each in reversed(found)}.values()


def _in_order(entries: Iterable[Reported]) -> list[Reported]:
    return sorted(
        entries, key=lambda each: (rank(each.finding.severity), each.file, each.finding.ref, each.line, each.id)
    )


def _annotation(body: object) -> str:
    return str(value_at(body, ("metadata", "annotations", AUDIT_IGNORE)) or "")


def _context_in(cluster: DescribedCluster) -> list[Manifest]:
    resources = {*_CONTEXT, *open_paths()}
    return [found for found in cluster.own if found.ref.resource in resources or found.ref.name in _CONTEXT_NAMES]


def _common_to(
    clusters: Sequence[DescribedCluster], context: Callable[[DescribedCluster], list[Manifest]]
) -> list[Manifest]:
    """What belongs to no cluster in particular can rely only on what each of them has, word for word."""
    common: list[Manifest] | None = None
    inner = set(clusters)
    for leaf in (cluster for cluster in clusters if not cluster.below):
        own = {each.ref: each for other in (*leaf.above, leaf) if other in inner for each in context(other)}
        candidates = own.values() if common is None else common
        common = [
            candidate for candidate in candidates if candidate.ref in own and own[candidate.ref].body == candidate.body
        ]
        if not common:
            break
    return common or []


def _views(
    snapshot: MemorySnapshot, manifests: Sequence[Manifest]
) -> Iterator[tuple[MemorySnapshot, Mapping[Ref, Manifest]]]:
    """Each version of a repeated object is checked. The snapshot has the last; the others get small copies."""
    layers: list[dict[Ref, Manifest]] = [{}]
    seen: Counter[Ref] = Counter()
    for manifest in reversed(manifests):
        if seen[manifest.ref] == len(layers):
            layers.append({})
        layers[seen[manifest.ref]][manifest.ref] = manifest
        seen[manifest.ref] += 1
    yield snapshot, layers[0]
    flux_itself = [(ref, body) for ref, body in snapshot.everything(*WORKLOADS) if ref.name in _CONTEXT_NAMES]
    for layer in layers[1:]:
        view = snapshot.copy(*_CONTEXT, *open_paths())
        for ref, body in flux_itself:
            view.put(ref, body)
        apply(view, layer.values())
        yield view, layer


def _existence(declared: set[str]) -> Exists:
    """If no namespace is known at all, every one is assumed to exist."""
    return lambda name: not declared or name in declared or name in _ALWAYS_THERE or bool(TEMPLATE.search(name))


def _existence_in(
    cluster: DescribedCluster, namespaces: Callable[[DescribedCluster], tuple[bool, set[str]]], anywhere: set[str]
) -> Exists:
    """Where the files do not give a whole cluster, a namespace that any of them declares may be in it."""
    related = (*cluster.above, cluster, *cluster.below)
    usual = _existence({""} if any(namespaces(each)[0] for each in related) else set())
    is_complete = all(each.is_complete for each in related)
    declared = [namespaces(each)[1] for each in related] if is_complete and cluster.name else [anywhere]

    def exists(name: str) -> bool | None:
        is_there = usual(name) or any(name in each for each in declared) or bool(_OF_OPENSHIFT.fullmatch(name))
        return is_there or (False if is_complete else None)

    return exists


def _namespaces_in(cluster: DescribedCluster) -> tuple[bool, set[str]]:
    """Whether it declares a Namespace, and the names of all that it declares, uses or deploys into."""
    names, targets = set(), [steps_of(each) for each in ("spec.targetNamespace", "spec.destination.namespace")]
    for ref, body, _ in cluster.own:
        names.add(ref.name if ref.resource in (Namespace.resource, SubNamespace.resource) else ref.namespace)
        names.update((ref.namespace, *(str(value_at(body, target)) for target in targets if "." in ref.resource)))
    return any(each.ref.resource == Namespace.resource for each in cluster.own), names
