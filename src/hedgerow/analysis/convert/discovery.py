"""Drafts ReferencePolicies from the schemas of CRDs. `clues.py` judges each field."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from hedgerow.analysis.convert.clues import Clue, Field, Owner, clues_in, field_of, words_of
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.fields import Model, ObjectName
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import EACH, NAME, value_at
from hedgerow.api.policy_paths import DEEPEST, PolicyPath
from hedgerow.api.presets import every_preset, preset
from hedgerow.api.references import MOST_RESOURCES, Reference, ReferencePolicy, ReferencePolicySpec
from hedgerow.api.settings import PRESET_NAMES
from hedgerow.authz.policies import Policy, policy_of
from hedgerow.features.references.conditions import LONGEST_CONDITION, match_condition
from hedgerow.features.references.status import AGGREGATION_LABEL
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.kinds import is_among
from hedgerow.model.memory import MemorySnapshot

_MOST_STEPS, _MOST_ENTRIES, _DEEPEST_FIELD, _LONGEST_PATH = 12, 64, 32, 1000
# Parts of Kubernetes' own types, which give no more than any author of a Pod or a claim has.
_EMBEDDED = re.compile("pod(Anti)?Affinity|.*DuringExecution|storageos|dataSourceRef|shareProcessNamespace")
_BUILT_IN = {
    **dict.fromkeys(("secret", "credential", "password"), "secrets"),
    **dict.fromkeys(("persistentvolumeclaim", "pvc"), "persistentvolumeclaims"),
    **{kind: f"{kind}s" for kind in ("configmap", "service", "serviceaccount", "pod")},
    **{kind: f"{kind}s.apps" for kind in ("deployment", "statefulset", "daemonset")},
    "gateway": "gateways.gateway.networking.k8s.io",
}

_Entry = Reference | str  # of `references`, or of `namespaces`


class _Names(Model, frozen=True):
    kind: str
    plural: ObjectName


class _Definition(Model, frozen=True):
    group: ObjectName
    scope: str
    names: _Names
    versions: list[dict[str, Any]]

    @property
    def resource(self) -> str:
        return f"{self.names.plural}.{self.group}"


@dataclass
class Drafts:
    policies: list[ReferencePolicySpec] = field(default_factory=list)  # each is for resources of one group
    doubts: list[tuple[str, str]] = field(default_factory=list)  # a resource, and what is unsure about a field
    malformed: list[tuple[str, str]] = field(default_factory=list)  # a CRD's name, and its fault


def discover(crds: Iterable[Json], cluster_resources: tuple[str, ...] = ()) -> Drafts:
    """It reads no preset. `cluster_resources` lengthen a webhook's condition, and so decide where a policy is split."""
    drafts, groups = Drafts(), dict[str, list[_Definition]]()
    for crd in crds:
        try:
            definition = msgspec.convert(crd.get("spec"), _Definition)
        except msgspec.ValidationError as error:
            drafts.malformed.append((str(value_at(crd, ("metadata", "name"))), str(error)))
            continue
        if definition.scope == "Namespaced" and definition.group != GROUP:
            groups.setdefault(definition.group, []).append(definition)
    for definitions in groups.values():
        targets, sharing = _targets(definitions), dict[tuple[_Entry, ...], list[str]]()
        for definition in definitions:
            entries, doubts = _entries(_clues(definition, targets))
            drafts.doubts += [(definition.resource, doubt) for doubt in doubts]
            sharing.setdefault(entries, []).append(definition.resource)
        for entries, resources in sharing.items():
            for start in range(0, len(resources) if entries else 0, MOST_RESOURCES):
                drafts.policies += _policies(resources[start : start + MOST_RESOURCES], entries, cluster_resources)
    return drafts


def _targets(definitions: Sequence[_Definition]) -> dict[str, str]:
    """A kind is also known by an ending that no other has, as MysqlCluster is by clusterRef."""
    endings: dict[str, list[str]] = {}
    for definition in definitions:
        kind = definition.names.kind[:63]
        for capital in re.finditer("(?<=.)[A-Z][a-z]", kind):
            endings.setdefault(kind[capital.start() :].lower(), []).append(definition.resource)
    unique = {ending: resources[0] for ending, resources in endings.items() if len(resources) == 1}
    own = {definition.names.kind.lower(): definition.resource for definition in definitions}
    always_built_in = {kind: _BUILT_IN[kind] for kind in ("secret", "configmap")}
    return unique | _BUILT_IN | own | always_built_in


def _clues(definition: _Definition, targets: dict[str, str]) -> Iterator[Clue]:
    schemas = (
        value_at(version, ("schema", "openAPIV3Schema")) for version in definition.versions if version.get("served")
    )
    pending = [field_of(schema, (), "") for schema in schemas]
    owner = Owner(words_of(definition.names.kind), definition.resource, targets)
    while pending:
        holder = pending.pop()
        members = {key: member for key, member in holder.members().items() if not _is_left_out(key, holder)}
        if len(holder.steps) > _DEEPEST_FIELD or sum(map(len, holder.steps)) > _LONGEST_PATH:
            yield Clue(holder.steps, doubt="its path is too long or too deep, so what it holds is not checked")
            continue
        yield from clues_in(holder, members, owner)
        pending += members.values()


def _is_left_out(key: str, holder: Field) -> bool:
    if not holder.steps:
        return key in ("metadata", "status")
    if key == "target" and "patch" in holder.words:  # as in Kustomize, it chooses among the object's own manifests
        return True
    return bool(_EMBEDDED.fullmatch(key) or (key == "metadata" and re.search("pod|claim|pvc", holder.words)))


def _entries(clues: Iterable[Clue]) -> tuple[tuple[_Entry, ...], list[str]]:
    """And the doubts. Where versions describe one field differently, the first counts."""
    entries: dict[tuple[str, str], _Entry] = {}
    doubts = set()
    for steps, reference, is_namespace, doubt in clues:
        path = _path(steps)
        inner = (reference.name_path, reference.namespace_path, reference.kind_path) if reference else ()
        is_spellable = _is_valid(path) and all(re.fullmatch(NAME, key) and _is_valid(key) for key in inner if key)
        if (reference or is_namespace) and not is_spellable:
            doubt = "no path of a policy can lead to it, so it is not checked"
        elif reference:
            entries.setdefault((path, reference.namespace_path or "namespace"), replace(reference, path=path))
        elif is_namespace:
            entries[path, ""] = path
        if doubt:
            doubts.add(f"{path}: {doubt}.")
    return tuple(entries[key] for key in sorted(entries)), sorted(doubts)


def _path(steps: Sequence[str]) -> str:
    """One with too many steps skips some with `..`, and so also leads to the fields of that name nearby."""
    parts = ["[*]" if step == EACH else f".{step}" if re.fullmatch(NAME, step) else f'["{step}"]' for step in steps]
    last = max((index for index, part in enumerate(parts) if part[0] == "."), default=0)
    skipped = len(parts) - _MOST_STEPS
    if 0 < skipped <= DEEPEST and skipped < last:
        parts[last - skipped : last] = ["."]
    return "".join(parts).removeprefix(".")


def _is_valid(path: str) -> bool:
    try:
        return bool(msgspec.convert(path, PolicyPath))
    except msgspec.ValidationError:
        return False


def _policies(
    resources: Sequence[str], entries: Sequence[_Entry], cluster_resources: tuple[str, ...]
) -> list[ReferencePolicySpec]:
    """Halves the entries until admission would take each part."""
    references = tuple(entry for entry in entries if isinstance(entry, Reference))
    namespaces = tuple(entry for entry in entries if isinstance(entry, str))
    spec = ReferencePolicySpec(resources=tuple(resources), action="Warn", references=references, namespaces=namespaces)
    is_few = max(len(references), len(namespaces)) <= _MOST_ENTRIES
    if len(entries) == 1 or (
        is_few and len(match_condition(Policy("", spec, "", cluster_resources))) <= LONGEST_CONDITION
    ):
        return [spec]
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return [part for half in halves for part in _policies(resources, half, cluster_resources)]


def _preset_for(resource: str) -> str | None:
    group = resource.partition(".")[2]
    families = {name: [known for known in preset(name).groups if known.startswith("*")] for name in PRESET_NAMES}
    return next(
        (name for name in PRESET_NAMES if group in preset(name).groups or is_among(resource, families[name])), None
    )


def without_preset(snapshot: MemorySnapshot) -> dict[Ref, Any]:
    """Those CRDs. Asking for a body has a `Reader` fetch it."""
    return {ref: snapshot.body(ref) for ref, _ in snapshot.everything(CRDS) if not _preset_for(ref.name)}


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    for ref, _ in snapshot.everything(CRDS):
        if name := _preset_for(ref.name):
            result.notes.append(f"{ref.name.partition('.')[2]} is skipped, as the preset {name} covers it.")
    crds = without_preset(snapshot)
    for ref in (ref for ref, body in crds.items() if not isinstance(body, dict)):
        result.fail(ref, "its schema could not be read. Ask for the right to get it, or give its file.")
    guarded = policy_of(snapshot.settings, "", ReferencePolicySpec()).cluster_resources
    guarded += tuple(resource for known in every_preset() for resource in known.cluster_resources)
    drafts = discover((body for body in crds.values() if isinstance(body, dict)), guarded)
    for name, fault in drafts.malformed:
        result.fail(Ref(CRDS, "", name), f"its spec is not that of a v1 CRD: {fault}.")
    scanned: dict[str, set[str]] = {}
    for policy in drafts.policies:
        about, spec = Ref(CRDS, "", policy.resources[0]), msgspec.json.decode(msgspec.json.encode(policy))
        if result.add(about, ReferencePolicy, "", result.free_name(ReferencePolicy, "", about.name, spec), spec):
            plurals = (resource.partition(".")[0] for resource in policy.resources)
            scanned.setdefault(about.name.partition(".")[2], set()).update(plurals)
    for group, resources in scanned.items():
        metadata = {"name": f"hedgerow-reads-{group}", "labels": {AGGREGATION_LABEL: "true"}}
        rules = [{"apiGroups": [group], "resources": sorted(resources), "verbs": ["list", "watch"]}]
        role = {
            "apiVersion": "rbac.authorization.k8s.io/v1",
            "kind": "ClusterRole",
            "metadata": metadata,
            "rules": rules,
        }
        result.add_plain(Ref(CRDS), "", role)
    result.notes += [f"{resource}: {doubt}" for resource, doubt in drafts.doubts]
    if scanned:
        result.notes.append(
            "These policies are guesses from schemas, and only warn. Check each path before you set Deny."
        )
