"""Every desired object and its outcome, indexed by plan, by address and by consent.

A rotation leaves each outcome as it was, so it wakes the status of none of its Imports.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import CopyState, DesiredObject, Origin
from hedgerow.model.problem import PENDING, PLACED, Outcome


class CopyIndex:
    def __init__(self, consent_changed: Callable[[Ref], None]) -> None:
        self.totals: Counter[Reason] = Counter()
        self._consent_changed = consent_changed
        self._by_plan: dict[Hashable, tuple[CopyState, ...]] = {}
        self._by_target: dict[Ref, CopyState | tuple[CopyState, ...]] = {}  # nearly always one
        self._by_consent: dict[Hashable, dict[CopyState, None]] = {}
        self._pending: Counter[Hashable] = Counter()
        self._with_news: set[Hashable] = set()  # pending consents whose readers are told when that ends

    def at(self, target: Ref) -> tuple[CopyState, ...]:
        held = self._by_target.get(target, ())
        return held if isinstance(held, tuple) else (held,)

    def under(self, consent: Hashable) -> Collection[CopyState] | None:
        if consent in self._pending:
            self._with_news.add(consent)
            return None
        return self._by_consent.get(consent, ())

    def declare(self, plan: Hashable, objects: Iterable[DesiredObject], now: float) -> list[CopyState]:
        """Replaces a plan's desired objects, and returns those whose address must be reconciled."""
        before = {_key(state.desired): state for state in self._by_plan.pop(plan, ())}
        after, unsettled = [], []
        for key, desired in {_key(desired): desired for desired in objects}.items():
            state = before.pop(key, None)
            if state and state.desired == replace(desired, because=state.desired.because):
                if state.desired.because != desired.because:  # the same copy, under newer consents
                    state.desired = desired
                    unsettled += [] if state.outcome == PLACED else [state]
            else:
                replaced = state
                state = CopyState(desired, PENDING if desired.origin else desired.problem or PENDING, now)
                if replaced and _is_rotation(replaced.desired, desired):
                    state.former = replaced.former if replaced.outcome == PENDING else replaced.outcome
                self._add(state, is_news=state.former is None)
                if replaced:  # second, so that no status is recomputed for the instant between
                    self._remove(replaced, is_news=state.former is None)
                unsettled.append(state)
            after.append(state)
        for state in before.values():
            if state.desired.origin:  # stays in the index until its copy is gone
                state.withdrawn, state.former = True, None
                self.resolve(state, PENDING)
                unsettled.append(state)
            else:
                self._remove(state)
        if after:
            self._by_plan[plan] = tuple(after)
        return [state for state in unsettled if state.desired.origin]

    def resolve(self, state: CopyState, outcome: Outcome) -> None:
        if outcome != state.outcome:
            is_news, state.former = outcome != state.former, None
            self._count(state, -1, is_news=is_news)
            state.outcome = outcome
            self._count(state, +1, is_news=is_news)

    def close_withdrawn(self, target: Ref, but: Origin | None) -> None:
        for state in [each for each in self.at(target) if each.withdrawn and each.desired.origin != but]:
            self._remove(state)

    def _add(self, state: CopyState, *, is_news: bool) -> None:
        desired = state.desired
        if desired.origin:
            others = self.at(desired.target)
            self._by_target[desired.target] = (*others, state) if others else state
        for consent in desired.consents:
            self._by_consent.setdefault(consent, {})[state] = None
        self._count(state, +1, is_news=is_news)

    def _remove(self, state: CopyState, *, is_news: bool = True) -> None:
        desired = state.desired
        if desired.origin:
            states = self._by_target.pop(desired.target)
            if isinstance(states, tuple) and len(states) > 1:
                position = states.index(state)
                self._by_target[desired.target] = states[:position] + states[position + 1 :]
        for consent in desired.consents:
            del self._by_consent[consent][state]
            if not self._by_consent[consent]:
                del self._by_consent[consent]
        self._count(state, -1, is_news=is_news)

    def _count(self, state: CopyState, change: int, *, is_news: bool) -> None:
        self.totals[state.outcome.reason] += change
        for consent in state.desired.consents:
            if state.outcome.reason is Reason.PENDING:
                self._pending[consent] += change
                if not self._pending[consent]:
                    del self._pending[consent]
            if is_news:
                self._with_news.add(consent)
            if consent not in self._pending and consent in self._with_news:
                self._with_news.remove(consent)
                self._consent_changed(consent)


def _is_rotation(old: DesiredObject, new: DesiredObject) -> bool:
    """Not if a Secret gets another type, which the status of an Import of a pull secret depends on."""
    return old.content is not None and new.content is not None and old.content.type == new.content.type


def _key(desired: DesiredObject) -> Hashable:
    return desired.target, desired.consents, desired.origin
