"""Runs every rule over a `MemorySnapshot`, and applies the suppressions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from hedgerow.analysis import reflector
from hedgerow.analysis.audit.findings import Finding, Rule, Severity
from hedgerow.analysis.audit.grants import Exists, grant_findings
from hedgerow.analysis.audit.operators import WORKLOADS, installer_findings, operator_findings
from hedgerow.analysis.audit.references import reference_findings
from hedgerow.analysis.audit.upgrade import upgrade_findings
from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.edges import inputs_of
from hedgerow.analysis.files import TEMPLATE, Manifest
from hedgerow.analysis.offline import apply, assume_granted_secrets, assume_namespaces
from hedgerow.analysis.simulate import shape_tree
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.settings import PresetChoice, PresetName
from hedgerow.api.sharing import Export
from hedgerow.api.tree import SubNamespace
from hedgerow.errors import UsageError
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.objects import CRDS, Namespace, Ref
from hedgerow.kube.rbac import MODELS, ClusterRole
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.memory import MemorySnapshot

_LARGEST_SUPPRESSIONS = 4 << 20
_ALWAYS_THERE = ("default", "kube-system", "kube-public", "kube-node-lease")
_CLUSTER_ADMIN = {
    "metadata": {"name": "cluster-admin"},
    "rules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}],
}


class Suppression(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    id: str = ""
    rule: str = ""
    object: str = "*"  # a glob over RESOURCE/NAMESPACE/NAME

    def covers(self, finding: Finding) -> bool:
        named = f"{finding.ref.resource}/{finding.ref.path}"
        return (self.rule == finding.rule.slug and fnmatchcase(named, self.object)) or self.id == finding.id


class Reported(NamedTuple):
    finding: Finding
    file: str  # empty for the cluster
    line: int
    suppressed: str  # the reason


class Report(NamedTuple):
    entries: list[Reported]
    problems: list[str]  # what could not be read
    unused: list[Suppression]
    objects: int

    @property
    def standing(self) -> list[Reported]:
        return [each for each in self.entries if not each.suppressed]

    def fails(self, least: Severity) -> bool:
        counting = get_args(Severity)[: get_args(Severity).index(least) + 1]
        return bool(self.problems) or any(each.finding.severity in counting for each in self.standing)


def read_suppressions(path: Path) -> list[Suppression]:
    shape = "Write a list of {id: ID, reason: WHY} or {rule: RULE, object: GLOB, reason: WHY}."
    try:
        lists = msgspec.convert(documents(read_bytes(path, _LARGEST_SUPPRESSIONS), str(path)), list[list[Suppression]])
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {str(error).replace('$[0]', '$')}. {shape}") from None
    found, rules = [each for some in lists for each in some], [rule.slug for rule in Rule]
    for each in found:
        if bool(each.id) == bool(each.rule):
            raise UsageError(f"{path}: give each entry either id or rule. {shape}")
        if each.rule and each.rule not in rules:
            raise UsageError(f"{path}: there is no rule {each.rule[:80]}. There are: {', '.join(rules)}.")
    return found


async def read_cluster(reader: Reader) -> None:
    """Every custom resource, and the few built-in ones that a rule looks at."""
    served = [each.resource for each in await reader.client.discovery.everything() if each.listable]
    built_in = (CRDS, Namespace.resource, *WORKLOADS, *reflector.RESOURCES, *(each.resource for each in MODELS))
    await reader.read(map(Ref, built_in))
    defined = {ref.name for ref, _ in reader.snapshot.everything(CRDS)}
    custom = defined or {ReferenceGrant.resource, *(each for each in served if not may_be_built_in(each))}
    await reader.read(Ref(each) for each in served if each in custom)
    if reader.snapshot.runs_format_1:
        await reader.read(each for each in inputs_of(reader.snapshot) if each.resource not in (*built_in, *defined))
        await reader.answer(upgrade_findings, explore=False)


def with_every_preset(snapshot: MemorySnapshot) -> None:
    """Enables every preset, so that findings do not depend on which ones the cluster enforces."""
    references = snapshot.settings.references
    defaults = {name: PresetChoice(name=name) for name in get_args(PresetName)}
    chosen = defaults | {each.name: each for each in references.presets}
    enabled = replace(references, enabled=True, presets=tuple(chosen.values()))
    snapshot.settings = replace(snapshot.settings, references=enabled)
    snapshot.forget_results()


def audit(
    snapshot: MemorySnapshot,
    manifests: Sequence[Manifest] | None,
    problems: Sequence[str],
    suppressions: Sequence[Suppression],
) -> Report:
    """`manifests` is None for a cluster."""
    count = len(manifests) if manifests is not None else sum(1 for _ in snapshot.everything())
    exists = _existence(snapshot, offline=manifests is not None)
    upgrade = upgrade_findings(snapshot) if manifests is None else []
    with_every_preset(snapshot)
    if manifests is not None:
        assume_namespaces(snapshot)
        shape_tree(snapshot)
    if snapshot.raw(admin := Ref(ClusterRole.resource, "", "cluster-admin")) is None:
        snapshot.put(admin, _CLUSTER_ADMIN)
    by_id, by_rule = {each.id: each for each in suppressions}, [each for each in suppressions if each.rule]
    entries, unused, unread = [], dict.fromkeys(suppressions), list(problems)
    for number, layer in enumerate(_layers(manifests or ())):
        # The first layer is audited in full. Later layers report only on their own objects.
        view = _with(snapshot, layer) if number else snapshot
        assume_granted_secrets(view, everywhere=manifests is not None)
        found = [*upgrade, *reference_findings(view), *operator_findings(view)]
        found += [*installer_findings(view), *grant_findings(view, exists)]
        for finding in {each.id: each for each in reversed(found) if not number or each.ref in layer}.values():
            suppression = by_id.get(finding.id) or next((each for each in by_rule if each.covers(finding)), None)
            if suppression:
                unused.pop(suppression, None)
            place = layer[finding.ref].place if finding.ref in layer else None
            where = (place.file, place.line(finding.at)) if place else ("", 0)
            entries.append(Reported(finding, *where, suppression.reason if suppression else ""))
        unread += (
            f"{_where(layer, ref)}{ref} is not valid, and was left out: {why}."
            for ref, why in view.invalid.items()
            if not number or ref in layer
        )
    rank = get_args(Severity).index
    entries.sort(
        key=lambda each: (rank(each.finding.severity), each.file, each.finding.ref, each.line, each.finding.id)
    )
    return Report(entries, unread, list(unused), count)


def _layers(manifests: Sequence[Manifest]) -> list[dict[Ref, Manifest]]:
    """Splits repeated objects, such as one per environment, into layers. The last occurrence is in the first."""
    layers: list[dict[Ref, Manifest]] = [{}]
    seen: Counter[Ref] = Counter()
    for manifest in reversed(manifests):
        if seen[manifest.ref] == len(layers):
            layers.append({})
        layers[seen[manifest.ref]][manifest.ref] = manifest
        seen[manifest.ref] += 1
    return layers


def _with(snapshot: MemorySnapshot, layer: Mapping[Ref, Manifest]) -> MemorySnapshot:
    """The layer, plus only the resources that consent and RBAC depend on, so that many layers stay cheap."""
    consents = (Export.resource, ReferenceGrant.resource, ReferencePolicy.resource)
    view = snapshot.copy(Namespace.resource, CRDS, *consents, *(each.resource for each in MODELS))
    apply(view, layer.values())
    return view


def _where(layer: Mapping[Ref, Manifest], ref: Ref) -> str:
    return f"{layer[ref].place.file}, line {layer[ref].place.line()}: " if ref in layer else ""


def _existence(snapshot: MemorySnapshot, offline: bool) -> Exists:
    """If the files declare no namespace at all, every namespace is assumed to exist."""
    declared = {ref.name for ref, _ in snapshot.everything(Namespace.resource)}
    if not declared:
        return lambda name: True
    if offline:
        requested = {ref.name for ref, _ in snapshot.everything(SubNamespace.resource)}
        declared |= {ref.namespace for ref, _ in snapshot.everything()} | requested
    return lambda name: name in declared or name in _ALWAYS_THERE or bool(TEMPLATE.search(name))
