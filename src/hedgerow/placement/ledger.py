"""Every claim and its outcome, by plan, by address and by consent."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.rules.claims import PENDING, Claim, Outcome, Placement, Provenance


class Ledger:
    def __init__(self, consent_changed: Callable[[Ref], None]) -> None:
        self.totals: Counter[Reason] = Counter()
        self._consent_changed = consent_changed
        self._by_plan: dict[Hashable, list[Placement]] = {}
        self._by_target: dict[Ref, list[Placement]] = {}
        self._by_consent: dict[Hashable, dict[Placement, None]] = {}
        self._pending: Counter[Hashable] = Counter()

    def at(self, target: Ref) -> Collection[Placement]:
        return self._by_target.get(target, ())

    def under(self, consent: Hashable) -> Collection[Placement] | None:
        return None if consent in self._pending else self._by_consent.get(consent, ())

    def declare(self, plan: Hashable, claims: Iterable[Claim], now: float) -> list[Placement]:
        """Replaces a plan's claims, and returns the placements whose address needs another look."""
        before = {_key(placement.claim): placement for placement in self._by_plan.pop(plan, ())}
        after, unsettled = [], []
        for key, claim in {_key(claim): claim for claim in claims}.items():
            placement = before.pop(key, None)
            if placement is None or placement.claim != claim:
                replaced = placement
                placement = Placement(claim, PENDING if claim.provenance else claim.problem or PENDING, now)
                self._add(placement)
                if replaced:  # second, so that no status is recomputed for the instant between
                    self._remove(replaced)
                unsettled.append(placement)
            after.append(placement)
        for placement in before.values():
            if placement.claim.provenance:  # stays on the books until its copy is gone
                placement.withdrawn = True
                self.resolve(placement, PENDING)
                unsettled.append(placement)
            else:
                self._remove(placement)
        if after:
            self._by_plan[plan] = after
        return [placement for placement in unsettled if placement.claim.provenance]

    def resolve(self, placement: Placement, outcome: Outcome) -> None:
        if outcome != placement.outcome:
            self._count(placement, -1)
            placement.outcome = outcome
            self._count(placement, +1)

    def close_withdrawn(self, target: Ref, but: Provenance | None) -> None:
        for placement in [each for each in self.at(target) if each.withdrawn and each.claim.provenance != but]:
            self._remove(placement)

    def _add(self, placement: Placement) -> None:
        claim = placement.claim
        if claim.provenance:
            self._by_target.setdefault(claim.target, []).append(placement)
        for consent in claim.consents:
            self._by_consent.setdefault(consent, {})[placement] = None
        self._count(placement, +1)

    def _remove(self, placement: Placement) -> None:
        claim = placement.claim
        if claim.provenance:
            self._by_target[claim.target].remove(placement)
            if not self._by_target[claim.target]:
                del self._by_target[claim.target]
        for consent in claim.consents:
            del self._by_consent[consent][placement]
            if not self._by_consent[consent]:
                del self._by_consent[consent]
        self._count(placement, -1)

    def _count(self, placement: Placement, change: int) -> None:
        self.totals[placement.outcome.reason] += change
        for consent in placement.claim.consents:
            if placement.outcome.reason is Reason.PENDING:
                self._pending[consent] += change
                if not self._pending[consent]:
                    del self._pending[consent]
            if consent not in self._pending:
                self._consent_changed(consent)


def _key(claim: Claim) -> Hashable:
    return claim.target, claim.consents, claim.provenance
