"""What some manifests would grant and withdraw: the simulated cross-namespace edges, before and after."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hedgerow.analysis.edges import Edge, EdgeType, edges, namespace_of
from hedgerow.analysis.files import Manifest
from hedgerow.analysis.offline import apply, assume_namespaces, assume_sources, namespace_body
from hedgerow.analysis.simulate import delete, settle
from hedgerow.api.labels import PARENT
from hedgerow.api.tree import SubNamespace
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.conditions import counted
from hedgerow.model.memory import APPLIED, MemorySnapshot

_NOUNS = {
    EdgeType.COPY: ("copy", "copies"),
    EdgeType.PROXY: ("stand-in", ""),
    EdgeType.INHERITED: ("inherited object", ""),
    EdgeType.BUNDLE: ("trust bundle", ""),
    EdgeType.CHILD: ("place in a tree", "places in a tree"),
    EdgeType.MAY_REFER: ("permission to refer", "permissions to refer"),
    EdgeType.REFERENCE: ("reference", ""),
    EdgeType.ARGOCD: ("Argo CD listing", ""),
}
_MOST_NAMED = 8


class Difference(NamedTuple):
    grants: list[Edge]
    withdraws: list[Edge]
    changes: list[Edge]  # copies that stay, with other content
    blocked: list[Edge]  # newly requested, but refused
    created: list[str]  # namespaces
    deleted: list[str]

    @property
    def by_verb(self) -> dict[str, list[Edge]]:
        return {"grants": self.grants, "withdraws": self.withdraws, "changes": self.changes, "blocks": self.blocked}

    def summary(self) -> str:
        parts = [f"{verb} {_tally(found)}" for verb, found in self.by_verb.items() if found]
        shape = (("creates", self.created), ("deletes", self.deleted))
        parts += [f"{verb} {counted(len(names), 'namespace')}" for verb, names in shape if names]
        return f"This {'; '.join(parts) or 'grants and withdraws nothing'}."

    @classmethod
    def total(cls, differences: Iterable["Difference"]) -> "Difference":
        some = list(differences)
        lists: list[Any] = [[item for each in some for item in getattr(each, name)] for name in cls._fields]
        return cls(*lists)

    def as_json(self) -> Json:
        lists = {
            verb: [
                each.as_json() | ({"message": each.outcome.message} if each.outcome.message else {}) for each in found
            ]
            for verb, found in self.by_verb.items()
        }
        return {"summary": self.summary(), **lists, "creates": self.created, "deletes": self.deleted}

    def lines(self) -> Iterator[str]:
        """In the form of a diff, one line for each source."""
        for sign, found in zip("+-~!", self.by_verb.values(), strict=True):
            groups: dict[tuple[EdgeType, Ref, str], list[Edge]] = {}
            for each in found:
                groups.setdefault((each.type, each.source, each.detail), []).append(each)
            for (kind, source, detail), some in groups.items():
                what = f"{counted(len(some), *_NOUNS[kind])}{f' ({detail})' if detail else ''}"
                yield f"{sign} {what}: {source} -> {_named(namespace_of(each.target) for each in some)}"
                yield from [f"    {some[0].outcome.message}"] if sign == "!" else ()
        yield from [f"+ creates {_named(self.created)}"] if self.created else ()
        yield from [f"- deletes {_named(self.deleted)}, with all that is in it"] if self.deleted else ()


def _tally(found: Sequence[Edge]) -> str:
    return ", ".join(counted(number, *_NOUNS[kind]) for kind, number in Counter(each.type for each in found).items())


def _named(names: Iterable[str]) -> str:
    distinct = sorted(set(names))
    more = f" and {len(distinct) - _MOST_NAMED} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(distinct[:_MOST_NAMED]) + more


def settled(snapshot: MemorySnapshot, offline: bool, coming: Sequence[Manifest] = ()) -> MemorySnapshot:
    """A copy after simulating the operator. Offline, namespaces that `coming` uses are assumed to exist."""
    snapshot = snapshot.copy()
    declared = {each.ref.name for each in coming if each.ref.resource in (Namespace.resource, SubNamespace.resource)}
    for name in {each.ref.namespace for each in coming if offline} - declared - {""}:
        if snapshot.raw(ref := Ref(Namespace.resource, "", name)) is None:
            snapshot.put(ref, namespace_body(snapshot, name))
    if offline:
        assume_namespaces(snapshot)
    assume_sources(snapshot, everywhere=offline)
    settle(snapshot)
    return snapshot


def changed(
    before: MemorySnapshot, applied: Sequence[Manifest], removed: Iterable[Ref], offline: bool
) -> MemorySnapshot:
    after = before.copy()
    for ref in removed:
        delete(after, ref)
    apply(after, applied)
    return settled(after, offline)


def difference(before: MemorySnapshot, after: MemorySnapshot) -> Difference:
    old, new = (
        {_key(each): each for each in sorted(edges(snapshot), key=lambda each: each.active)}
        for snapshot in (before, after)
    )
    held, active = ({key for key, each in found.items() if each.active} for found in (old, new))
    were, are = ({each.metadata.name for each in snapshot.every(Namespace)} for snapshot in (before, after))
    return Difference(
        grants=sorted(new[key] for key in active - held),
        withdraws=sorted(old[key] for key in held - active),
        changes=sorted(new[key] for key in active & held if new[key].digest != old[key].digest),
        blocked=sorted(new[key] for key in new.keys() - active - (old.keys() - held)),
        created=sorted(name for name in are - were if not _is_assumed(after, name)),
        deleted=sorted(were - are),
    )


def _is_assumed(snapshot: MemorySnapshot, name: str) -> bool:
    body = snapshot.raw(Ref(Namespace.resource, "", name)) or {}
    return APPLIED not in body and PARENT not in body["metadata"]["labels"]


def _key(edge: Edge) -> tuple[object, ...]:
    return edge.type, edge.source, edge.target, edge.detail
