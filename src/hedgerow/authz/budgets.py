"""Whether use may grow under a budget, and whether a subtree may move under one."""

from collections.abc import Iterable, Mapping

from hedgerow.api.kind import Reason
from hedgerow.api.quota import Budget
from hedgerow.api.tree import SubNamespace
from hedgerow.kube.objects import Meta
from hedgerow.model.budgets import Scoped, budgets_over, of_child, subtree, use_of
from hedgerow.model.decision import ALLOW, Decision, deny, unknown
from hedgerow.model.quantities import amount_of, quantity_of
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
            decision &= fits._replace(message=f"{namespace.name} does not fit: {fits.message}")
    return decision
