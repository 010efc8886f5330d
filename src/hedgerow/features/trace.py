"""The traces that `hedgerow why` prints, and the steps that several features share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from hedgerow.api.kind import CopiesStatus, Kind, Reason
from hedgerow.api.tree import SubNamespace
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.copies import decide, desired_outcome, observed_from
from hedgerow.model.decision import Decision
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.hierarchy import ancestry, hierarchy_state
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Outcome


class Step(NamedTuple):
    ok: bool | None  # None: the caller may not see
    text: str
    fix: str = ""

    def as_json(self) -> Json:
        return {"holds": self.ok, "text": self.text, "fix": self.fix}


class Trace(NamedTuple):
    title: str
    steps: list[Step]

    @property
    def is_broken(self) -> bool:
        return any(step.ok is False for step in self.steps)


class Question(NamedTuple):
    """An object that `why` is asked about, and that is of none of Hedgerow's kinds."""

    ref: Ref
    meta: Meta | None  # None: it does not exist, or may not be read
    held: Origin | None  # if it is a copy
    sources_above: Sequence[Ref]  # what it would be a copy of in each ancestor, from the root down
    namespace: str  # the caller's, also for a cluster-scoped object


class Explanation(NamedTuple):
    """One feature's part of the answer."""

    incoming: Sequence[Trace] = ()  # how it came here, or why it has not
    from_above: Mapping[Ref, Sequence[Trace]] = {}  # likewise by source; the first feature that has any explains it
    otherwise: Sequence[Trace] = ()  # shown if no feature accounts for it
    outgoing: Sequence[Trace] = ()
    headline: str = ""  # if given, the object is this feature's alone


def trace(title: str, steps: Iterable[Step]) -> Trace:
    """A trace that ends at its first failed step."""
    kept = []
    for step in steps:
        kept.append(step)
        if step.ok is False:
            break
    return Trace(title, kept)


def named(found: Kind) -> str:
    return f"{type(found).__name__} {found.ref.path}"


def hidden(what: object) -> Step:
    return Step(None, f"You may not read {what}.")


def status_step(found: Kind) -> Step:
    ready = found.status.condition("Ready")
    if ready is None or found.status.observed_generation != found.metadata.generation:
        return Step(False, f"The operator has not answered {named(found)} yet.", "See below whether it is alive.")
    return Step(ready.status == "True", f"{named(found)} says {ready.reason}: {ready.message}")


def outcome_for(snapshot: MemorySnapshot, desired: DesiredObject) -> tuple[Outcome, bool]:
    """What has become of it, and whether its copy is there."""
    meta = snapshot.meta(desired.target)
    managed = {desired.origin.feature: desired.target[:1]} if desired.origin else {}
    present = observed_from(desired.target, meta, managed, snapshot.settings) if meta else None
    return desired_outcome(desired, present, decide([desired] if desired.origin else [], present))


def copy_steps(
    snapshot: MemorySnapshot, target: Ref, desired: DesiredObject | None, source: str, reporter: Kind | None
) -> Iterator[Step]:
    """The last step. Without `desired`, `source` is a prefix. The status of `reporter` describes the copy."""
    if not snapshot.may_read(target):
        yield from (hidden(target), *([status_step(reporter)] if reporter else []))
        return
    meta = snapshot.meta(target)
    held = Origin.of(meta) if meta else None
    listed = reporter.status.copies if reporter and isinstance(reporter.status, CopiesStatus) else ()
    reported = next((each for each in listed if (each.resource, each.namespace, each.name) == target), None)
    if reported and reported.reason != Reason.PLACED:
        yield Step(False, f"{reported.reason}: {reported.message}")
    elif held and held.source.startswith(source) and (desired is None or held.source == source):
        yield Step(True, f"{target} is in place, a read-only copy of {held.source}.")
    elif desired and meta:
        outcome, _ = outcome_for(snapshot, desired)
        yield Step(False, f"{outcome.reason}: {outcome.message}")
    elif reporter and (not (said := status_step(reporter)).ok or not desired):
        absent = Step(False, f"{named(reporter)} brings no {target.name}.", "Its status.copies lists what it brings.")
        yield (said if not said.ok else absent)
    else:
        yield Step(False, f"{target} is not placed yet.", "See below whether the operator is alive.")


def ancestors(snapshot: MemorySnapshot, here: Meta) -> tuple[str, ...]:
    """Falls back on the namespace's `HierarchyState` if the caller may not read an ancestor."""
    recorded = tuple(name for name, _ in hierarchy_state(here).ancestors)
    closed = [name for name in recorded if not snapshot.may_read(Ref(Namespace.resource, "", name))]
    return recorded if closed else ancestry(snapshot, here).names


def place_steps(snapshot: MemorySnapshot, here: Meta, up_to: str = "") -> Iterator[Step]:
    line = (here.name, *ancestors(snapshot, here))
    for child, parent in pairwise(line):
        subns = snapshot.get(SubNamespace, parent, child)
        yield Step(True, f"{child} is below {parent}{f', by {named(subns)}' if subns else ''}.")
        if parent == up_to:
            return


def decision_step(snapshot: MemorySnapshot, decision: Decision, allowed: str = "") -> Step:
    """A denial by the settings is only a guess where the caller may not read them."""
    if decision.denied and decision.reason in (Reason.FORBIDDEN, Reason.EXCLUDED) and not snapshot.settings_are_known:
        return hidden("Hedgerow's settings")
    if decision.allowed:
        return Step(True, allowed)
    return Step(False if decision.denied or decision.reason is Reason.FROZEN else None, decision.message, decision.fix)


def namespace_meta(snapshot: MemorySnapshot, name: str) -> Meta:
    return found.metadata if (found := snapshot.get(Namespace, "", name)) else Meta(name)


def status_traces(snapshot: MemorySnapshot, found: Kind) -> Iterator[Trace]:
    """For a kind that has no explanation of its own."""
    copies = found.status.copies if not found.namespaced and isinstance(found.status, CopiesStatus) else ()
    texts = ((copy, f"{copy.namespace}: {copy.reason}. {copy.message}".strip()) for copy in copies)
    steps = [status_step(found), *(Step(None if each.message else True, text) for each, text in texts)]
    yield Trace("Its status", steps)
