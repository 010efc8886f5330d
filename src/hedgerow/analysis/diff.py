"""What some manifests would grant and withdraw: the simulated crossings, before and after."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.files import Manifest
from hedgerow.analysis.offline import apply, assume_namespaces, assume_sources, namespace_body
from hedgerow.analysis.simulate import delete, settle
from hedgerow.api.install import InstallPolicy
from hedgerow.api.labels import PARENT
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.acts import effects_of
from hedgerow.authz.closures import reopened_by
from hedgerow.authz.effects import Deed, Effect, lifts
from hedgerow.features.registry import kinds_by_resource
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.conditions import counted, some_of
from hedgerow.model.crossing import Crossing, Way, namespace_of, sort_key
from hedgerow.model.memory import APPLIED, MemorySnapshot
from hedgerow.model.traffic import Direction, isolated_in, isolates, only_opens, selected_by

_MOST_NAMED = 8
_COUNTED = {
    Deed.GIVES: ("namespace or role", "namespaces or roles"),
    Deed.LIFTS: ("restriction", "restrictions"),
    Deed.DESTROYS: ("namespace", "namespaces"),
}


class Difference(NamedTuple):
    grants: list[Crossing]
    withdraws: list[Crossing]
    changes: list[Crossing]  # copies that stay, with other content
    blocked: list[Crossing]  # newly requested, but refused
    created: list[str]  # namespaces
    deleted: list[str]
    effects: Sequence[tuple[Ref, Effect]] = ()  # of each consent that is written, as admission judges them

    @property
    def changes_anything(self) -> bool:
        """To read or to write is no change until something crosses."""
        return any(self._replace(effects=self._lasting))

    @property
    def _lasting(self) -> list[tuple[Ref, Effect]]:
        return [(ref, effect) for ref, effect in self.effects if effect.deed in _COUNTED]

    @property
    def by_verb(self) -> dict[str, list[Crossing]]:
        return {"grants": self.grants, "withdraws": self.withdraws, "changes": self.changes, "blocks": self.blocked}

    def summary(self) -> str:
        parts = [f"{verb} {_tally(found)}" for verb, found in self.by_verb.items() if found]
        shape = (("creates", self.created), ("deletes", self.deleted))
        parts += [f"{verb} {counted(len(names), 'namespace')}" for verb, names in shape if names]
        deeds = Counter(deed for deed, _ in {(effect.deed, effect.what) for _, effect in self._lasting})
        parts += [f"{deed} {counted(deeds[deed], *nouns)}" for deed, nouns in _COUNTED.items() if deeds[deed]]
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
        effects = [{"object": ref._asdict(), "deed": deed, "what": what} for ref, deed, what in self._distinct()]
        shape = {"creates": self.created, "deletes": self.deleted}
        return {"summary": self.summary(), **lists, **shape, "effects": effects}

    def _distinct(self) -> list[tuple[Ref, str, str]]:
        return list(dict.fromkeys((ref, effect.deed.value, effect.what) for ref, effect in self.effects))

    def lines(self) -> Iterator[str]:
        """In the form of a diff, one line for each source."""
        for sign, found in zip("+-~!", self.by_verb.values(), strict=True):
            groups: dict[tuple[Way, Ref, str], list[Crossing]] = {}
            for crossing in found:
                groups.setdefault((crossing.way, crossing.source, crossing.detail), []).append(crossing)
            for (way, source, detail), some in groups.items():
                what = f"{counted(len(some), way.noun, way.plural)}{f' ({detail})' if detail else ''}"
                yield f"{sign} {what}: {source} -> {_named(namespace_of(crossing.target) for crossing in some)}"
                if sign == "!":
                    yield f"    {some[0].outcome.message}"
        yield from [f"+ creates {_named(self.created)}"] if self.created else ()
        yield from [f"- deletes {_named(self.deleted)}, with all that is in it"] if self.deleted else ()
        yield from (f"* {ref} {deed} {what}" for ref, deed, what in self._distinct())


def _tally(found: Sequence[Crossing]) -> str:
    numbers = Counter(crossing.way for crossing in found)
    return ", ".join(counted(number, way.noun, way.plural) for way, number in numbers.items())


def _named(names: Iterable[str]) -> str:
    return some_of(sorted(set(names)), _MOST_NAMED)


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


def written_effects(before: MemorySnapshot, after: MemorySnapshot, ref: Ref) -> list[Effect]:
    """Admission sees the cluster before the write."""
    kind = kinds_by_resource().get(ref.resource)
    if ref.resource == NetworkPolicy.resource and (policy := after.get(NetworkPolicy, *ref[1:])):
        return reopened_by(before, policy, before.get(NetworkPolicy, *ref[1:]))
    written, previous = (snapshot.get(kind, *ref[1:]) if kind else None for snapshot in (after, before))
    if not written or getattr(written, "spec", 0) == getattr(previous, "spec", 1):
        return []
    return effects_of(before, written, previous)


def difference(before: MemorySnapshot, after: MemorySnapshot, applied: Sequence[Manifest] = ()) -> Difference:
    old, new = _by_identity(before), _by_identity(after)
    held, active = ({key for key, crossing in found.items() if crossing.is_active} for found in (old, new))
    were, are = ({namespace.metadata.name for namespace in side.every(Namespace)} for side in (before, after))
    return Difference(
        grants=sorted((new[key] for key in active - held), key=sort_key),
        withdraws=sorted((old[key] for key in held - active), key=sort_key),
        changes=sorted((new[key] for key in active & held if new[key].digest != old[key].digest), key=sort_key),
        blocked=sorted((new[key] for key in new.keys() - active - (old.keys() - held)), key=sort_key),
        created=sorted(name for name in are - were if not _is_assumed(after, name)),
        deleted=sorted(were - are),
        effects=[
            *((ref, effect) for ref, *_ in applied for effect in written_effects(before, after, ref)),
            *_ended_isolation(before, after, were & are),
            *_loosened_policies(before, after),
        ],
    )


def _ended_isolation(before: MemorySnapshot, after: MemorySnapshot, names: set[str]) -> Iterator[tuple[Ref, Effect]]:
    """To take a Pod's last policy away opens it to all, though no opening is gained."""
    for name, direction in product(sorted(names), Direction):
        still = set(isolated_in(after, name, direction))
        for policy in before.all(NetworkPolicy, name):
            pods = selected_by(policy)
            closes = isolates(policy, direction) and not only_opens(policy)
            if closes and pods not in still and not any(map(pods.implies, still)):
                whose = f"the Pods with {pods} in {name}" if pods.by_key else name
                yield policy.ref, lifts(f"the {direction.lower()} isolation of {whose}", ())


def _loosened_policies(before: MemorySnapshot, after: MemorySnapshot) -> Iterator[tuple[Ref, Effect]]:
    """Any change of a policy that refuses may let more through."""
    kinds: tuple[Any, ...] = (ReferencePolicy, InstallPolicy)
    for kind in kinds:
        for old in before.every(kind):
            new = after.get(kind, "", old.metadata.name)
            if getattr(old.spec, "action", "Deny") == "Deny" and (new is None or new.spec != old.spec):
                yield old.ref, lifts(f"{kind.__name__} {old.metadata.name}{' as it is' if new else ''}", ())


def _by_identity(snapshot: MemorySnapshot) -> dict[tuple[str, Ref, Ref, str], Crossing]:
    """Where several consents ask for the same, the one that is active stands for it."""
    active_last = sorted(crossings(snapshot), key=lambda crossing: crossing.is_active)
    return {crossing.identity: crossing for crossing in active_last}


def _is_assumed(snapshot: MemorySnapshot, name: str) -> bool:
    body = snapshot.raw(Ref(Namespace.resource, "", name)) or {}
    return APPLIED not in body and PARENT not in body["metadata"]["labels"]
