"""Converts an AppProject's globs to an ArgoProject: a subtree where one fits, or else the current matches."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.projects import ProjectEntry, entries_of
from hedgerow.api.argocd import ArgoProject
from hedgerow.api.argocd_types import IN_CLUSTER, AppProject
from hedgerow.api.paths import value_at
from hedgerow.authz.namespaces import is_included
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.selection import beginning_with

_LOCAL_NAME = "in-cluster"


class _Chosen(NamedTuple):
    """Together they admit what some entries admit today."""

    namespaces: Json  # a NamespaceSet
    kept: list[ProjectEntry]  # entries that stay as they are
    unlisted: list[str]  # names that a glob admits, and that Hedgerow lists only as extras


class _Namespaces:
    """Only Hedgerow's own tree counts, or the lists would be empty until every Handover has completed."""

    def __init__(self, snapshot: MemorySnapshot) -> None:
        metas = (namespace.metadata for namespace in snapshot.every(Namespace))
        self.lines = {meta.name: ancestry(snapshot, meta).names for meta in metas}
        self.below: dict[str, set[str]] = {}
        for name, line in self.lines.items():
            for ancestor in line:
                self.below.setdefault(ancestor, set()).add(name)
        self._in_order = sorted({*self.lines, *snapshot.settings.excluded_namespaces})
        self.excluded = {name for name in self._in_order if is_included(snapshot, name).denied}

    def matching(self, glob: str, home: str) -> set[str]:
        possible = beginning_with(self._in_order, re.split(r"[*?]", glob)[0])
        return {name for name in (*possible, home) if _matches(glob, name)}


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    for ref, body in snapshot.everything(AppProject.resource):
        entries = [_with_cluster(entry, body) for entry in entries_of(ref, body)]
        if all(entry.is_exact for entry in entries) or snapshot.raw(Ref(ArgoProject.resource, *ref[1:])):
            continue
        if odd := [entry.pattern for entry in entries if not (entry.is_exact or entry.is_plain_glob)]:
            result.fail(ref, f"{odd[0]} is a negation, a class or a regular expression. Write its ArgoProject by hand.")
            continue
        if ref.namespace != snapshot.settings.argocd.namespace:
            result.note(ref, f"set the chart's argocd.namespace to {ref.namespace}.")
        spec: Json = {}
        sources, destinations = ([entry for entry in entries if entry.is_source is wanted] for wanted in (True, False))
        if not all(source.is_exact for source in sources):
            chosen, kept, unlisted = _chosen(result, sources)
            patterns = list(dict.fromkeys((*(each.pattern for each in kept), *unlisted)))
            spec |= {"sourceNamespaces": chosen, "extraSourceNamespaces": patterns or None}
        if not all(destination.is_exact for destination in destinations):
            chosen, kept, unlisted = _chosen(result, destinations)
            translated = {destination.at[2] for destination in destinations if destination not in kept}
            extras = [each for index, each in enumerate(body["spec"]["destinations"]) if index not in translated]
            present = [
                value_at(extra, ("namespace",)) for extra in extras if value_at(extra, ("server",)) == IN_CLUSTER
            ]
            extras += ({"server": IN_CLUSTER, "namespace": name} for name in unlisted if (name or None) not in present)
            spec |= {"destinations": [{"namespaces": chosen}] if chosen else [], "extraDestinations": extras or None}
        if spec.get("sourceNamespaces") or spec.get("destinations"):
            result.add(ref, ArgoProject, ref.namespace, ref.name, spec)


def _with_cluster(entry: ProjectEntry, body: Json) -> ProjectEntry:
    """Argo CD matches a destination by its server or its name, so the other of the two may admit or deny a cluster."""
    if entry.is_source:
        return entry
    destination = body["spec"]["destinations"][entry.at[2]]
    server, name = (str(destination.get(key) or "") for key in ("server", "name"))
    is_local = server in ("", IN_CLUSTER) and name in ("", _LOCAL_NAME) and bool(server or name)
    return entry._replace(cluster=IN_CLUSTER if is_local else " or ".join(filter(None, (server, name))))


def _matches(glob: str, name: str) -> bool:
    """In Argo CD the two ends around a lone star may overlap: team-*-dev matches team-dev."""
    ends = re.split(r"\*+", glob)
    if len(ends) == 2 and "?" not in glob:
        return name.startswith(ends[0]) and name.endswith(ends[1])
    return fnmatchcase(name, glob)


def _chosen(result: Conversion, entries: list[ProjectEntry]) -> _Chosen:
    project, known = entries[0].project, result.snapshot.derive(_Namespaces)
    lines, barred = known.lines, {project.namespace, *known.excluded}
    names, tops, unlisted = set[str](), set[str](), set[str]()
    kept, everything = [], False
    for entry in entries:
        matching = {entry.pattern} if entry.is_exact else known.matching(entry.pattern, project.namespace)
        top = entry.pattern.removesuffix("-*")
        if entry.cluster != IN_CLUSTER or not (matching - barred or entry.is_everything):
            kept.append(entry)
            elsewhere = f"applies to the cluster {entry.cluster}"
            why = "matches no namespace that can be listed" if entry.cluster == IN_CLUSTER else elsewhere
            if not entry.is_exact:
                result.fail(project, f"{entry.pattern} {why}, so it stays a glob. Replace it with names.")
            continue
        unlisted |= matching & barred
        if entry.is_everything:
            everything = True
        elif not entry.is_exact and top in lines and top not in barred and matching == known.below.get(top):
            tops.add(top)
        else:
            names |= matching - barred
            if not entry.is_exact:
                result.note(project, f"{entry.pattern} becomes today's names; no subtree fits yet.")
    if entries[0].is_source:
        unlisted.discard(project.namespace)  # Argo CD always takes Applications from its own namespace
    if unlisted:
        result.note(project, f"it admits {', '.join(sorted(unlisted))}, now as extras. Remove those it does not need.")
    if everything:  # a star also admits an Application that names no destination namespace
        return _Chosen({"all": True}, kept, sorted(unlisted if entries[0].is_source else {"", *unlisted}))
    outside = sorted(top for top in tops - names if not tops.intersection(lines[top]))
    chosen = {"names": sorted(names), "subtreeOf": sorted(tops), "except": outside}
    return _Chosen({key: value for key, value in chosen.items() if value}, kept, sorted(unlisted))
