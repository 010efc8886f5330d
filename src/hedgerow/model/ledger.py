"""What the namespaces under each budget use and hold, as sums that follow their ResourceQuotas.

A namespace holds the greater of its use and its standing share, within which it may grow while no webhook answers.
What all of them hold stays within the budget, so the budget holds without the operator.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from hedgerow.api.labels import BUDGETS, SHARE
from hedgerow.api.quota import Budget, decode_budgets
from hedgerow.kube.changes import Patch
from hedgerow.kube.objects import Json, Object, Ref, ResourceQuota
from hedgerow.model.budgets import is_for_budgets, recorded_budgets
from hedgerow.model.quantities import UNLIMITED, Amounts, amount_of, amounts_of, quantities_of

_WHOLE = amount_of(1)


class Holding(NamedTuple):
    """Of one ResourceQuota, or of several together."""

    used: Counter[str]
    held: Counter[str]

    @classmethod
    def of(cls, used: Amounts, share: Amounts) -> "Holding":
        return cls(Counter(used), Counter(used) | Counter(share))

    def add(self, other: "Holding", sign: int = 1) -> None:
        for mine, theirs in zip(self, other, strict=True):
            mine.update({resource: sign * amount for resource, amount in theirs.items()})


class Promise(NamedTuple):
    """What a ResourceQuota will hold once an update that was admitted is stored."""

    quota: Ref
    budgets: tuple[str, ...]
    holding: Holding


def share_of(quota: ResourceQuota) -> Amounts:
    entries = (each.partition("=") for each in quota.metadata.annotations.get(SHARE, "").split(",") if each)
    return {resource: amount_of(amount) for resource, _, amount in entries}


def encoded(share: Amounts) -> str:
    return ",".join(f"{resource}={amount}" for resource, amount in quantities_of(share).items() if share[resource])


def status_patch(quota: ResourceQuota, annotations: Mapping[str, str], hard: Mapping[str, str]) -> Patch:
    """On the version that it was planned on, so that no growth slips in between."""
    body: Json = {"metadata": {"annotations": dict(annotations)}, "status": {"hard": dict(hard)}}
    return Patch(quota.ref, body, quota.metadata, "status")


def next_share(quota: ResourceQuota, used: Amounts, ceilings: Amounts) -> Amounts:
    """With room for as much again, as in a rolling update, but for no more than half of what nobody holds."""
    share = standing_share(quota, {})
    for resource in share.keys() & ceilings.keys():
        spare = max(min(used[resource], (ceilings[resource] - used[resource]) // 2), 0)
        spare -= 0 if resource.endswith("cpu") else spare % _WHOLE
        share[resource] = max(share[resource], used[resource] + spare)
    return share


def standing_share(quota: ResourceQuota, changes: Amounts) -> Amounts:
    """What no budget limits needs no check, and what is denied while the webhook is down always needs one."""
    budgets, present = recorded_budgets(quota.metadata), share_of(quota) | changes
    limited = {resource for each in budgets for resource in each.hard}
    strict = {resource for each in budgets if each.denies_when_unavailable for resource in each.hard}
    counted = (each for each in quota.status.used if each not in strict)
    return {each: present.get(each, 0) if each in limited else amount_of(UNLIMITED) for each in counted}


class Ledger:
    """A question about a budget takes as long under 500 namespaces as under one."""

    def __init__(self) -> None:
        self._totals: dict[str, Holding] = {}  # by the budget's key
        self._members: dict[str, dict[Ref, Holding]] = {}

    def changed(self, old: Object | None, new: Object | None) -> None:
        for key in (each.key for each in budgets_of(old)):
            assert old
            self._totals[key].add(self._members[key].pop(old.ref), -1)
            if not self._members[key]:
                del self._members[key], self._totals[key]
        for key in (each.key for each in budgets_of(new)):
            assert isinstance(new, ResourceQuota)
            holding = Holding.of(amounts_of(new.status.used), share_of(new))
            self._members.setdefault(key, {})[new.ref] = holding
            self._totals.setdefault(key, Holding.of({}, {})).add(holding)

    def members(self, budget: Budget) -> Mapping[Ref, Holding]:
        return self._members.get(budget.key, {})

    def total(self, budget: Budget, but: Ref | None = None, promised: Iterable[Promise] = ()) -> Holding:
        members, total, ahead = self.members(budget), Holding.of({}, {}), dict[Ref, Holding]()
        for each in (each for each in promised if budget.key in each.budgets and each.quota != but):
            before = ahead.get(each.quota) or members.get(each.quota) or each.holding
            ahead[each.quota] = Holding(before.used | each.holding.used, before.held | each.holding.held)
        for holding in filter(None, (self._totals.get(budget.key), *ahead.values())):
            total.add(holding)
        for holding in filter(None, (members.get(ref) for ref in (*ahead, but) if ref)):
            total.add(holding, -1)
        return total

    def idle(self, budget: Budget, resource: str, needed: int, but: Ref) -> Iterator[Ref]:
        """The fewest namespaces whose unused shares come to `needed`, or all that have some."""
        spare = ((each.held[resource] - each.used[resource], ref) for ref, each in self.members(budget).items())
        for amount, ref in sorted((each for each in spare if each[0] > 0 and each[1] != but), reverse=True):
            if needed > 0:
                needed -= amount
                yield ref


def budgets_of(quota: Object | None) -> tuple[Budget, ...]:
    if not (isinstance(quota, ResourceQuota) and is_for_budgets(quota)):
        return ()
    return decode_budgets(quota.metadata.annotations.get(BUDGETS, "")) or ()
