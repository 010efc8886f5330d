"""Every claim and its outcome, by plan, by address and by consent."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import PENDING, CopyState, DesiredObject, Origin, Outcome


class CopyIndex:
    def __init__(self, consent_changed: Callable[[Ref], None]) -> None:
        self.totals: Counter[Reason] = Counter()
        self._consent_changed = consent_changed
        self._by_plan: dict[Hashable, list[CopyState]] = {}
        self._by_target: dict[Ref, list[CopyState]] = {}
        self._by_consent: dict[Hashable, dict[CopyState, None]] = {}
        self._pending: Counter[Hashable] = Counter()

    def at(self, target: Ref) -> Collection[CopyState]:
        return self._by_target.get(target, ())

    def under(self, consent: Hashable) -> Collection[CopyState] | None:
        return None if consent in self._pending else self._by_consent.get(consent, ())

    def declare(self, plan: Hashable, objects: Iterable[DesiredObject], now: float) -> list[CopyState]:
        """Replaces a plan's claims, and returns the placements whose address needs another look."""
        before = {_key(placement.desired): placement for placement in self._by_plan.pop(plan, ())}
        after, unsettled = [], []
        for key, desired in {_key(desired): desired for desired in objects}.items():
            placement = before.pop(key, None)
            if placement is None or placement.desired != desired:
                replaced = placement
                placement = CopyState(desired, PENDING if desired.origin else desired.problem or PENDING, now)
                self._add(placement)
                if replaced:  # second, so that no status is recomputed for the instant between
                    self._remove(replaced)
                unsettled.append(placement)
            after.append(placement)
        for placement in before.values():
            if placement.desired.origin:  # stays on the books until its copy is gone
                placement.withdrawn = True
                self.resolve(placement, PENDING)
                unsettled.append(placement)
            else:
                self._remove(placement)
        if after:
            self._by_plan[plan] = after
        return [placement for placement in unsettled if placement.desired.origin]

    def resolve(self, placement: CopyState, outcome: Outcome) -> None:
        if outcome != placement.outcome:
            self._count(placement, -1)
            placement.outcome = outcome
            self._count(placement, +1)

    def close_withdrawn(self, target: Ref, but: Origin | None) -> None:
        for placement in [each for each in self.at(target) if each.withdrawn and each.desired.origin != but]:
            self._remove(placement)

    def _add(self, placement: CopyState) -> None:
        desired = placement.desired
        if desired.origin:
            self._by_target.setdefault(desired.target, []).append(placement)
        for consent in desired.consents:
            self._by_consent.setdefault(consent, {})[placement] = None
        self._count(placement, +1)

    def _remove(self, placement: CopyState) -> None:
        desired = placement.desired
        if desired.origin:
            self._by_target[desired.target].remove(placement)
            if not self._by_target[desired.target]:
                del self._by_target[desired.target]
        for consent in desired.consents:
            del self._by_consent[consent][placement]
            if not self._by_consent[consent]:
                del self._by_consent[consent]
        self._count(placement, -1)

    def _count(self, placement: CopyState, change: int) -> None:
        self.totals[placement.outcome.reason] += change
        for consent in placement.desired.consents:
            if placement.outcome.reason is Reason.PENDING:
                self._pending[consent] += change
                if not self._pending[consent]:
                    del self._pending[consent]
            if consent not in self._pending:
                self._consent_changed(consent)


def _key(desired: DesiredObject) -> Hashable:
    return desired.target, desired.consents, desired.origin
