"""Converts an AppProject's globs to an ArgoProject: a subtree where one fits, or else the current matches."""

from fnmatch import fnmatchcase

from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.projects import Entry, entries_of
from hedgerow.api.argocd import ArgoProject
from hedgerow.features.argocd.argocd_types import IN_CLUSTER, AppProject
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.memory import MemorySnapshot


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    namespaces = [each.metadata for each in snapshot.every(Namespace)]
    # Only Hedgerow's own tree counts, or the lists would be empty until every Handover has completed.
    lines = {each.name: ancestry(snapshot, each).names for each in namespaces}
    for ref, body in snapshot.everything(AppProject.resource):
        entries = list(entries_of(ref, body))
        if all(each.is_exact for each in entries) or snapshot.raw(Ref(ArgoProject.resource, *ref[1:])):
            continue
        if odd := [each.pattern for each in entries if not (each.is_exact or each.is_plain_glob)]:
            result.fail(ref, f"{odd[0]} is a negation, a class or a regular expression. Write its ArgoProject by hand.")
            continue
        if ref.namespace != snapshot.settings.argocd.namespace:
            result.note(ref, f"set the chart's argocd.namespace to {ref.namespace}.")
        spec: Json = {}
        sources, destinations = ([each for each in entries if each.is_source is wanted] for wanted in (True, False))
        if not all(each.is_exact for each in sources):
            chosen, kept = _chosen(result, sources, lines)
            spec |= {"sourceNamespaces": chosen, "extraSourceNamespaces": [each.pattern for each in kept] or None}
        if not all(each.is_exact for each in destinations):
            chosen, kept = _chosen(result, destinations, lines)
            translated = {each.at[2] for each in destinations if each not in kept}
            extras = [each for index, each in enumerate(body["spec"]["destinations"]) if index not in translated]
            spec |= {"destinations": [{"namespaces": chosen}] if chosen else [], "extraDestinations": extras or None}
        if spec.get("sourceNamespaces") or spec.get("destinations"):
            result.add(ref, ArgoProject, ref.namespace, ref.name, spec)


def _chosen(result: Conversion, entries: list[Entry], lines: dict[str, tuple[str, ...]]) -> tuple[Json, list[Entry]]:
    """A NamespaceSet, and the entries that stay as they are. It admits what they admit today, and no more."""
    barred = {*result.settings.excluded_namespaces, entries[0].project.namespace}
    names: set[str] = set()
    tops: set[str] = set()
    kept, everything = [], False
    for entry in entries:
        matching = {entry.pattern} if entry.is_exact else {name for name in lines if fnmatchcase(name, entry.pattern)}
        top = entry.pattern.removesuffix("-*")
        if entry.cluster != IN_CLUSTER or not (matching - barred or entry.is_everything):
            kept.append(entry)
            elsewhere = f"applies to the cluster {entry.cluster}"
            why = "matches no namespace that is known here" if entry.cluster == IN_CLUSTER else elsewhere
            if not entry.is_exact:
                result.fail(entry.project, f"{entry.pattern} {why}, so it stays a glob.")
        elif entry.is_everything:
            everything = True
            result.note(entry.project, f"* becomes all namespaces but {', '.join(sorted(barred))}.")
        elif not entry.is_exact and matching == {name for name, line in lines.items() if top in line}:
            tops.add(top)
        else:
            names |= matching - barred
            if not entry.is_exact:
                left = f" It loses {', '.join(sorted(matching & barred))}." if matching & barred else ""
                result.note(entry.project, f"{entry.pattern} becomes today's names; no subtree fits yet.{left}")
    if everything:
        return {"all": True}, kept
    outside = sorted(top for top in tops - names if not tops.intersection(lines.get(top, ())))
    chosen = {"names": sorted(names), "subtreeOf": sorted(tops), "except": outside}
    return {key: value for key, value in chosen.items() if value}, kept
