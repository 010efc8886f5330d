"""Whether use may grow under a budget, and whether a subtree may move under one."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.quota import Budget
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.kube.objects import Meta, ResourceQuota
from hedgerow.model.budgets import NAMESPACES, Scoped, budgets_over, of_child, recorded_budgets, subtree, use_of
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.hierarchy import levels_below, position
from hedgerow.model.ledger import Ledger, Promise, next_share, share_of, standing_share
from hedgerow.model.quantities import Amounts, amount_of, amounts_of, quantity_of
from hedgerow.model.snapshot import Cluster


def may_grow(budget: Budget, used: Mapping[str, int], growth: Mapping[str, int]) -> Decision:
    """What does not grow never refuses. The words are those of Kubernetes' own refusal, which clients look for."""
    over = sorted(
        key
        for key, hard in budget.hard.items()
        if growth.get(key, 0) > 0 and used.get(key, 0) + growth[key] > amount_of(hard)
    )
    if not over:
        return ALLOW

    def listed(amounts: Mapping[str, int]) -> str:
        return ",".join(f"{key}={quantity_of(key, amounts.get(key, 0))}" for key in over)

    limited = ",".join(f"{key}={budget.hard[key]}" for key in over)
    message = f"exceeded quota: {budget}, requested: {listed(growth)}, used: {listed(used)}, limited: {limited}."
    return deny(message, "Free some in one of its namespaces, or have it raised.", Reason.TOO_LARGE)


class Charge(NamedTuple):
    """The verdict on new use in one ResourceQuota."""

    decision: Decision
    share: Amounts  # for the quota to hold from then on
    room: Amounts  # of each resource that does not fit: how much the quota may use
    short: list[tuple[Budget, str, int]]  # what fits only once others give up unused shares


def may_charge(ledger: Ledger, quota: ResourceQuota, used: Amounts, promised: Collection[Promise]) -> Charge:
    """Kubernetes lets a status pass a quota's limit, as for a claim's allocatedResources. So does this."""
    before, limits = amounts_of(quota.status.used), amounts_of(quota.status.hard)
    growth = growth_of(quota, used)
    decision, room, unheld, short = ALLOW, dict[str, int](), dict[str, int](), []
    for budget in recorded_budgets(quota.metadata):
        others, refusable = ledger.total(budget, quota.ref, promised), {}
        for resource, hard in amounts_of({key: budget.hard[key] for key in growth if key in budget.hard}).items():
            unused, free = max(hard - others.used[resource], 0), hard - others.held[resource]
            unheld[resource] = min(free, unheld.get(resource, free))
            if unused < min(used[resource], limits.get(resource, 0)):
                room[resource], refusable[resource] = min(unused, room.get(resource, unused)), growth[resource]
            elif free < used[resource] <= unused:
                short.append((budget, resource, used[resource] - free))
        decision &= may_grow(budget, others.used + Counter(before), refusable)
    return Charge(decision, next_share(quota, used, unheld), room, short)


def growth_of(quota: ResourceQuota, used: Amounts) -> Amounts:
    return dict(Counter(used) - Counter(amounts_of(quota.status.used)))


def overdrawn(ledger: Ledger, budget: Budget) -> tuple[set[str], set[str]]:
    """The resources of which more is used than it allows, and those of which more is held."""
    total, hard = ledger.total(budget), amounts_of(budget.hard)
    return {key for key in hard if total.used[key] > hard[key]}, {key for key in hard if total.held[key] > hard[key]}


def rightful_share(ledger: Ledger, quota: ResourceQuota) -> Amounts:
    """A namespace keeps the room for what it has, unless a budget is exceeded. Use can come without admission."""
    used = Counter(amounts_of(quota.status.used))
    share = dict(used | Counter(share_of(quota)))
    for exceeded, overheld in (overdrawn(ledger, budget) for budget in recorded_budgets(quota.metadata)):
        share |= {key: 0 if key in exceeded else min(used[key], share.get(key, 0)) for key in overheld}
    return standing_share(quota, share)


def has_room_for_namespaces(cluster: Cluster, budgets: Iterable[Scoped], count: int, count_leaving: bool) -> Decision:
    decision = ALLOW
    for budget in (budget.budget for budget in budgets if NAMESPACES in budget.budget.hard and not budget.scopes):
        below = (each for level in levels_below(cluster, budget.namespace) for each in level)
        used = sum(count_leaving or not each.deletion_timestamp for each in below)
        decision &= may_grow(budget, {NAMESPACES: amount_of(used)}, {NAMESPACES: amount_of(count)})
    return decision


def budgets_gained(cluster: Cluster, namespace: Meta, parent: Meta) -> list[Scoped]:
    """Those that would newly cover the namespace below that parent."""
    if not cluster.settings.tree.quotas:
        return []
    subns = cluster.get(SubNamespace, parent.name, namespace.name)
    present = [each.budget for each in budgets_over(cluster, namespace)]
    future = (*of_child(subns.spec.quota if subns else {}, namespace), *budgets_over(cluster, parent))
    return [each for each in future if each.budget not in present]


def fits_budgets(cluster: Cluster, namespace: Meta, gained: Iterable[Scoped]) -> Decision:
    """The message is for the new parent's owner."""
    decision = ALLOW
    for scoped in gained:
        moving, top = cluster.derive(subtree, namespace.name), scoped.budget.namespace
        others = set(cluster.derive(subtree, top)).difference(moving)
        arriving, there = use_of(cluster, scoped, moving), use_of(cluster, scoped, others)
        if arriving.uncounted or there.uncounted:
            decision &= unknown(
                f"The use of {namespace.name} and of its new budgets is being counted.", reason=Reason.WAITING
            )
        elif (fits := may_grow(scoped.budget, there.total, arriving.total)).denied:
            decision &= replace(fits, message=f"{namespace.name} does not fit: {fits.message}")
    return decision


def may_enforce_budgets(cluster: Cluster, namespace: Meta) -> Decision:
    """It depends on the ancestors, as a TreeQuota that goes with its namespace must not look withdrawn."""
    return allow(*position(cluster, namespace))
