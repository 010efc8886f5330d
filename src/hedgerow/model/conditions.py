"""Status as every kind has it: Ready, Stalled, and capped lists with failures first."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from hedgerow.api.kind import MOST_LISTED, Condition, CopiesStatus, Copy, Counts, Reason, Status
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import CopyState
from hedgerow.model.problem import Outcome

S = TypeVar("S", bound=Status)

_LONGEST_MESSAGE = 1000


class ReadyCondition(NamedTuple):
    reason: Reason
    message: str
    ready: bool = False
    stalled: bool = False  # only an edit can mend it

    def conditions(self) -> tuple[Condition, ...]:
        reason, message = self.reason.value, clipped(self.message)
        ready = Condition(type="Ready", status="True" if self.ready else "False", reason=reason, message=message)
        stalled = Condition(type="Stalled", status="True", reason=reason, message=message)
        return (ready, stalled) if self.stalled else (ready,)


def clipped(message: str) -> str:
    return message if len(message) <= _LONGEST_MESSAGE else message[: _LONGEST_MESSAGE - 3] + "..."


def some_of(names: Iterable[str], most: int) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if len(listed) > most else "")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def copies_status(condition: ReadyCondition, copies: Collection[CopyState]) -> CopiesStatus:
    relevant = [each for each in _distinct(copies) if each.outcome.reason is not Reason.TERMINATING]
    failed = sum(each.outcome.failed for each in relevant)
    listed = tuple(
        Copy(
            namespace=each.desired.target.namespace,
            resource=each.desired.target.resource,
            name=each.desired.target.name,
            reason=each.outcome.reason.value,
            message=clipped(each.outcome.message),
        )
        for each in heapq.nsmallest(MOST_LISTED, relevant, key=_failures_first)
    )
    counts = Counts(placed=len(relevant) - failed, failed=failed)
    return CopiesStatus(conditions=condition.conditions(), counts=counts, copies=listed)


def _distinct(copies: Iterable[CopyState]) -> Iterator[CopyState]:
    """Two Imports may bring one copy. A pair as the key of each of 30,000 would double the memory."""
    first: dict[Ref, CopyState] = {}
    differing: dict[tuple[Ref, Outcome], CopyState] = {}
    for each in copies:
        if first.setdefault(each.desired.target, each).outcome != each.outcome:
            differing[each.desired.target, each.outcome] = each
    return chain(first.values(), differing.values())


def copies_condition(copies: Collection[CopyState]) -> ReadyCondition:
    """Ready if every copy is in place. Otherwise it reports the first failure."""
    failures = [each for each in copies if each.outcome.failed]
    if not failures:
        placed = sum(each.outcome.reason is Reason.PLACED for each in copies)
        return ReadyCondition(Reason.PLACED, f"{counted(placed, 'copy', 'copies')} in place.", ready=True)
    first = min(failures, key=_failures_first).outcome
    more = f" {counted(len(failures) - 1, 'more failure')} in status.copies." if len(failures) > 1 else ""
    return ReadyCondition(first.reason, first.message + more)


def stamped(new: S, old: Status, generation: int, now: str) -> S:
    """`new` with generations and times filled in. Equal to `old` if nothing changed."""

    def stamp(condition: Condition) -> Condition:
        before = old.condition(condition.type)
        since = before.last_transition_time if before and before.status == condition.status else now
        return replace(condition, observed_generation=generation, last_transition_time=since)

    return replace(new, observed_generation=generation, conditions=tuple(map(stamp, new.conditions)))


def _failures_first(state: CopyState) -> tuple[object, ...]:
    target = state.desired.target
    waits = state.outcome.reason is Reason.WAITING  # for one of the other failures
    return not state.outcome.failed, waits, target.namespace, target, state.outcome
