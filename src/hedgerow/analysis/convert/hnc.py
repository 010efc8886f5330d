"""Hierarchies of the Hierarchical Namespace Controller: a SubNamespace in each parent, a Handover in each child."""

from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.labels import PARENT, PROPAGATE_PREFIX
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.quota import TreeQuota
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.features.tree.inherited import ROLE_BINDINGS, ROLES, inherited_from
from hedgerow.kube.objects import Json, Namespace, Ref, ResourceQuota
from hedgerow.model.memory import MemorySnapshot

_GROUP = "hnc.x-k8s.io"
_HIERARCHIES, _ANCHORS, _CONFIGURATIONS, _QUOTAS = RESOURCES = tuple(
    f"{plural}.{_GROUP}"
    for plural in ("hierarchyconfigurations", "subnamespaceanchors", "hncconfigurations", "hierarchicalresourcequotas")
)
_OWN_QUOTA = f"hrq.{_GROUP}"  # the ResourceQuota by which HNC enforces its quotas in each namespace


def _parents(snapshot: MemorySnapshot) -> dict[str, str]:
    """A namespace's own configuration overrides a SubnamespaceAnchor, which may be in conflict."""
    anchored = {
        ref.name: ref.namespace
        for ref, body in snapshot.everything(_ANCHORS)
        if value_at(body, ("status", "status")) in (None, "Ok")
    }
    namespaces = snapshot.every(Namespace)
    annotated = {each.metadata.name: each.metadata.annotations.get(f"{_GROUP}/subnamespace-of") for each in namespaces}
    configured = {ref.namespace: value_at(body, ("spec", "parent")) for ref, body in snapshot.everything(_HIERARCHIES)}
    by_precedence = (anchored, annotated, configured)
    return {child: str(parent) for each in by_precedence for child, parent in each.items() if parent}


def _line_above(parents: dict[str, str], name: str) -> list[str]:
    """The ancestors, parent first. If there is a cycle, the last name is a repeat."""
    line: list[str] = []
    while name in parents and len(set(line)) == len(line):
        line.append(name := parents[name])
    return line


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    parents = _parents(snapshot)
    lines = {child: _line_above(parents, child) for child in parents}
    for child, line in sorted(lines.items(), key=lambda each: (len(each[1]), each[0])):
        about, here = Ref(Namespace.resource, "", child), snapshot.get(Namespace, "", child)
        if len(set(line)) < len(line):
            result.fail(about, f"its ancestors form a cycle: {' -> '.join((child, *line))}. Break it in HNC first.")
        elif not (here and here.metadata.labels.get(PARENT) == line[0]) and result.takes_part(about, child, *line):
            _child(snapshot, result, about, line)
    for ref, _ in snapshot.everything(_ANCHORS):
        if parents.get(ref.name) != ref.namespace:
            result.fail(ref, f"{ref.name} is not its subnamespace. Delete the anchor, or settle its conflict in HNC.")
    for ref, body in snapshot.everything(_QUOTAS):
        _quota(result, ref, body)
    for ref, body in snapshot.everything(_HIERARCHIES):
        if ref.namespace not in parents and (any(_pairs(body, part) for part in ("labels", "annotations"))):
            result.note(
                ref,
                "keep its labels and annotations on the Namespace, "
                "with their keys in tree.inheritLabels and inheritAnnotations.",
            )
    for ref, body in snapshot.everything(_CONFIGURATIONS):
        _resources(result, ref, body)
    _newly_inherited(snapshot, result, set(parents.values()))


def _child(snapshot: MemorySnapshot, result: Conversion, about: Ref, line: list[str]) -> None:
    child, tree = about.name, snapshot.settings.tree
    hierarchy = snapshot.raw(Ref(_HIERARCHIES, child, "hierarchy")) or {}
    sources = [hierarchy, snapshot.raw(Ref(_ANCHORS, line[0], child)) or {}]
    spec: Json = {}
    for part, allowed in (("labels", tree.allowed_labels), ("annotations", tree.allowed_annotations)):
        if pairs := _pairs(sources[0], part) | _pairs(sources[1], part):
            spec[part] = pairs
            if others := sorted(set(pairs) - set(allowed)):
                result.note(
                    about,
                    f"add {', '.join(others)} to the chart's tree.allowed{part.title()} and inherit{part.title()}.",
                )
    above = (snapshot.raw(Ref(_HIERARCHIES, name, "hierarchy")) for name in (child, *line))
    if any(value_at(each, ("spec", "allowCascadingDeletion")) is True for each in above):
        spec["cascade"] = True
    if len(line) > tree.max_depth:
        result.note(about, f"raise the chart's tree.maxDepth to {len(line)}.")
    if result.add(about, SubNamespace, line[0], child, spec):
        result.add(about, Handover, child, child, {"namespace": child, "to": line[0]})


def _quota(result: Conversion, ref: Ref, body: Json) -> None:
    """HNC also admits growth while its webhook is down, so `whenUnavailable` keeps its default."""
    spec = body.get("spec", {})
    if not isinstance(spec, dict):
        result.fail(ref, "its spec is not a mapping. Correct it, and convert again.")
    elif result.takes_part(ref, ref.namespace):
        result.add(ref, TreeQuota, ref.namespace, ref.name, {"hard": {}, **spec})


def _pairs(body: Json, part: str) -> dict[str, str]:
    entries = (each for _, each in found_at(body, ("spec", part, "*")))
    return {str(value_at(each, ("key",))): str(value_at(each, ("value",)) or "") for each in entries}


def _modes(configuration: Json) -> dict[str, str]:
    """The propagation mode of each resource."""
    entries = (each for _, each in found_at(configuration, steps_of("spec.resources[*]")))
    return {
        ".".join(str(part) for key in ("resource", "group") if (part := value_at(each, (key,)))): str(
            value_at(each, ("mode",)) or "Propagate"
        )
        for each in entries
    }


def _resources(result: Conversion, ref: Ref, body: Json) -> None:
    for resource, mode in _modes(body).items():
        if mode == "Propagate" and resource not in result.settings.tree.inherit:
            result.note(ref, f"add {resource} to the chart's tree.inherit.")
        elif mode == "AllowPropagate":
            message = f"{resource} are in mode AllowPropagate. Write an Export with toDescendants for each that flows."
            result.fail(ref, message)


def _newly_inherited(snapshot: MemorySnapshot, result: Conversion, parents: set[str]) -> None:
    """HNC propagates only RBAC by default. Hedgerow propagates limits too, such as a deny-all NetworkPolicy."""
    modes = _modes(snapshot.raw(Ref(_CONFIGURATIONS, "", "config")) or {})
    for resource in snapshot.settings.tree.inherit:
        for parent in sorted(parents) if resource not in (ROLES, ROLE_BINDINGS) else ():
            for each in (
                inherited_from(snapshot, parent, resource).objects if modes.get(resource) != "Propagate" else ()
            ):
                if each.source == Ref(ResourceQuota.resource, parent, _OWN_QUOTA):
                    continue
                fix = f"Annotate it {PROPAGATE_PREFIX}none=true, or take {resource} off the chart's tree.inherit."
                result.fail(each.source, f"HNC does not pass it down, and Hedgerow would. {fix}")
