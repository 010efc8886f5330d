"""What to do about the copy at one address, without I/O.

| At the address                  | Desired objects                 | Action  |
|---------------------------------|---------------------------------|---------|
| nothing                         | the first one has content       | CREATE  |
| another tool's marked copy      | one of its origin has content   | ADOPT   |
| someone else's object           | any                             | YIELD   |
| ours, held by a finalizer       | any                             | YIELD   |
| ours                            | none of its origin may keep it  | DELETE  |
| ours, content not known         | one of its origin has content   | INSPECT |
| ours, other content             | one of its origin has content   | UPDATE  |
| anything else                   |                                 | REST    |
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PROXY
from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.adoption import marked_origin
from hedgerow.model.desired import DesiredObject, Origin, fields_of
from hedgerow.model.problem import PENDING, PLACED, Outcome


class Operation(Enum):
    CREATE = auto()
    UPDATE = auto()
    ADOPT = auto()
    DELETE = auto()
    INSPECT = auto()
    YIELD = auto()
    REST = auto()


class Observed(NamedTuple):
    meta: Meta
    origin: Origin | None  # None: not ours to touch
    digest: bytes | None
    adoptable: str | None = None  # the origin that another tool marked it with

    @property
    def is_proxy(self) -> bool:
        return self.origin is not None and self.origin.feature == PROXY


class CopyAction(NamedTuple):
    operation: Operation
    winner: DesiredObject | None = None
    held_by: tuple[str, ...] = ()  # the finalizers of a proxy that is being deleted


def observed_from(
    ref: Ref, meta: Meta, managed: Mapping[str, Collection[str]], settings: Settings, held: Origin | None = None
) -> Observed:
    """`managed` has each feature's resources. What a disabled feature left, or a dropped resource, is not ours."""
    held = held or Origin.of(meta)
    ours = held is not None and ref.resource in managed.get(held.feature, ())
    return Observed(meta, held if ours else None, None, marked_origin(meta, settings))


def decide(objects: Sequence[DesiredObject], present: Observed | None) -> CopyAction:
    if present is None:
        winner = _first(objects)
        return CopyAction(Operation.CREATE if winner and winner.content else Operation.REST, winner)
    held = present.origin
    if held is None and (winner := _first(desired for desired in objects if _may_adopt(desired, present))):
        return CopyAction(Operation.ADOPT if winner.content else Operation.REST, winner)
    if held is None or present.meta.deletion_timestamp:
        return CopyAction(Operation.YIELD, held_by=present.meta.finalizers if present.is_proxy else ())
    # The existing copy wins: a second consent must not swap a credential that is in use.
    keepers = [desired for desired in objects if _may_keep(desired, held)]
    winner = min(keepers, key=lambda desired: _rank(desired, held), default=None)
    if winner is None:
        return CopyAction(Operation.DELETE)
    if winner.content is None or present.digest == winner.content.digest:
        return CopyAction(Operation.REST, winner)
    return CopyAction(Operation.INSPECT if present.digest is None else Operation.UPDATE, winner)


def _rank(desired: DesiredObject, held: Origin) -> tuple[object, ...]:
    """A frozen consent gives way to one that is in force, if that shares the same source on the same terms."""
    origin = desired.origin or held
    has_other_terms = origin.spec_hash.rpartition("#")[2] != held.spec_hash.rpartition("#")[2]
    is_frozen = desired.problem is not None and desired.problem.reason is Reason.FROZEN
    return has_other_terms, is_frozen, origin != held, not desired.content, desired.consents


def _first(objects: Iterable[DesiredObject]) -> DesiredObject | None:
    eager = (desired for desired in objects if desired.content or desired.problem == PENDING)
    return min(eager, key=lambda desired: desired.consents, default=None)


def _may_adopt(desired: DesiredObject, present: Observed) -> bool:
    wanted = desired.origin
    return wanted is not None and wanted.source == present.adoptable and wanted.feature != PROXY


def _may_keep(desired: DesiredObject, held: Origin) -> bool:
    """A copy with another spec hash may hold more than is shared now, so it stays only if it will be rewritten."""
    if desired.origin is None or not desired.origin.same_source(held):
        return False
    return desired.origin == held or desired.content is not None or desired.problem == PENDING


def outcome_of(desired: DesiredObject, action: CopyAction, result: Outcome) -> Outcome:
    """The outcome of one desired object, given that the winner at its address got `result`."""
    if desired.content is None:
        return desired.problem or PENDING
    winner = action.winner
    if action.held_by:
        message = f"The last {desired.target} is being deleted, and waits for {', '.join(action.held_by)}."
        return Outcome(Reason.WAITING, message)
    if action.operation is Operation.YIELD:
        return Outcome(
            Reason.CONFLICT,
            f"{desired.target} already exists and is not this copy, so it is left alone. "
            "Delete it, or choose another name; the copy appears once the name is free.",
        )
    if winner is None or winner is desired or _is_same_copy(desired, winner):
        return result
    if winner.problem == PENDING:
        return PENDING
    message = f"{desired.target} is taken by another copy. Choose another name, or end the consent to that one."
    return Outcome(Reason.CONFLICT, message)


def _is_same_copy(one: DesiredObject, other: DesiredObject) -> bool:
    if not (one.content and other.content and one.origin and other.origin):
        return False
    if not one.origin.same_source(other.origin):
        return False
    return one.content == other.content or fields_of(one.content.body) == fields_of(other.content.body)


def desired_outcome(desired: DesiredObject, present: Observed | None, action: CopyAction) -> tuple[Outcome, bool]:
    """The outcome of a desired object, and whether its copy exists."""
    held = present.origin if present and action.operation is not Operation.DELETE else None
    there = bool(held and desired.origin and held.same_source(desired.origin))
    if there and desired.problem == PENDING:
        return PLACED, True
    outcome = outcome_of(desired, action, PLACED if there else PENDING)
    return Outcome(Reason.PENDING, "The operator has not placed it yet.") if outcome == PENDING else outcome, there
