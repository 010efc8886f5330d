"""Hierarchies of the Hierarchical Namespace Controller: a SubNamespace in each parent, a Handover in each child."""

from collections import Counter

from hedgerow.analysis.convert.hnc_objects import report_differences
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.labels import PARENT
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.quota import TreeQuota
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.memory import MemorySnapshot

_GROUP = "hnc.x-k8s.io"
_HIERARCHIES, _ANCHORS, _CONFIGURATIONS, _QUOTAS = RESOURCES = tuple(
    f"{plural}.{_GROUP}"
    for plural in ("hierarchyconfigurations", "subnamespaceanchors", "hncconfigurations", "hierarchicalresourcequotas")
)
_HIERARCHY = "hierarchy"  # HNC reads no HierarchyConfiguration of another name


def _parents(snapshot: MemorySnapshot) -> dict[str, str]:
    """As HNC decides: a subnamespace's annotation overrides its configuration, and an anchor takes no namespace."""
    configured = {
        ref.namespace: value_at(body, ("spec", "parent"))
        for ref, body in snapshot.everything(_HIERARCHIES)
        if ref.name == _HIERARCHY
    }
    anchors = [
        ref for ref, body in snapshot.everything(_ANCHORS) if value_at(body, ("status", "status")) in (None, "Ok")
    ]
    claims = Counter(ref.name for ref in anchors)
    parents = {ref.name: ref.namespace for ref in anchors if claims[ref.name] == 1}
    for meta in (each.metadata for each in snapshot.every(Namespace)):
        parents.pop(meta.name, None)
        if meta.annotations.get(f"{_GROUP}/managed-by", _GROUP) not in ("", _GROUP):  # another tool's root
            configured.pop(meta.name, None)
        elif (parent := meta.annotations.get(f"{_GROUP}/subnamespace-of")) and not meta.deletion_timestamp:
            configured[meta.name] = parent
    return parents | {child: str(parent) for child, parent in configured.items() if parent}


def _line_above(parents: dict[str, str], name: str) -> list[str]:
    """The ancestors, parent first. If there is a cycle, the last name is a repeat."""
    line: list[str] = []
    while name in parents and len(set(line)) == len(line):
        line.append(name := parents[name])
    return line


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    parents = _parents(snapshot)
    lines = {child: _line_above(parents, child) for child in parents}
    joined: dict[str, list[str]] = {}
    for child, line in sorted(lines.items(), key=lambda each: (len(each[1]), each[0])):
        about, here = Ref(Namespace.resource, "", child), snapshot.get(Namespace, "", child)
        missing = [name for name in line if snapshot.stored and snapshot.get(Namespace, "", name) is None]
        if len(set(line)) < len(line):
            result.fail(about, f"its ancestors form a cycle: {' -> '.join((child, *line))}. Break it in HNC first.")
        elif missing:
            result.fail(about, f"its ancestor {missing[0]} does not exist. Create it, or remove that parent in HNC.")
        elif len(line) > 1 and line[0] not in joined and result.takes_part(about, *line):
            result.fail(about, f"its parent {line[0]} was not translated. Settle that, and convert again.")
        elif result.takes_part(about, child, *line) and (
            (here and here.metadata.labels.get(PARENT) == line[0]) or _child(snapshot, result, about, line)
        ):
            joined[child] = line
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
    labels = {
        child: {key: value for name in (child, *line) for key, value in _set(snapshot, parents, name, "labels").items()}
        for child, line in joined.items()
    }
    report_differences(result, joined, _modes(snapshot.raw(Ref(_CONFIGURATIONS, "", "config")) or {}), labels)


def _set(snapshot: MemorySnapshot, parents: dict[str, str], name: str, part: str) -> dict[str, str]:
    """The labels or annotations that HNC sets on a namespace and below. An anchor's replace the configuration's."""
    anchor = snapshot.raw(Ref(_ANCHORS, parents.get(name, ""), name))
    return _pairs(anchor or snapshot.raw(Ref(_HIERARCHIES, name, _HIERARCHY)) or {}, part)


def _child(snapshot: MemorySnapshot, result: Conversion, about: Ref, line: list[str]) -> bool:
    child, tree = about.name, snapshot.settings.tree
    spec: Json = {"keepAccess": True}
    for part, allowed in (("labels", tree.allowed_labels), ("annotations", tree.allowed_annotations)):
        if pairs := _set(snapshot, {child: line[0]}, child, part):
            spec[part] = pairs
            if others := sorted(set(pairs) - set(allowed)):
                result.note(
                    about,
                    f"add {', '.join(others)} to the chart's tree.allowed{part.title()} and inherit{part.title()}.",
                )
    above = (snapshot.raw(Ref(_HIERARCHIES, name, _HIERARCHY)) for name in (child, *line))
    if any(value_at(each, ("spec", "allowCascadingDeletion")) is True for each in above):
        spec["cascade"] = True
    if len(line) > tree.max_depth:
        result.note(about, f"raise the chart's tree.maxDepth to {len(line)}.")
    handover = {"namespace": child, "to": line[0]}
    return result.add(about, SubNamespace, line[0], child, spec) and result.add(about, Handover, child, child, handover)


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
            result.note(ref, f"add {resource} to the chart's tree.inherit, and convert again to have those checked.")
        elif mode == "AllowPropagate":
            message = f"{resource} are in mode AllowPropagate. Write an Export with toDescendants for each that flows."
            result.fail(ref, message)
