"""What the operator runs for the tree and its budgets."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hedgerow.api.quota import BudgetStatus, TreeQuota, TreeQuotaStatus
from hedgerow.api.tree import SubNamespace
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge
from hedgerow.controller.runner import Reconciler
from hedgerow.features.runtime import Admitter, Leader, Runtime, Webhooks
from hedgerow.features.tree.budget_webhook import BudgetReviewer
from hedgerow.features.tree.reconcile import MovedMarkerReconciler, NamespaceReconciler
from hedgerow.features.tree.recounts import RecountReconciler
from hedgerow.features.tree.shares import KeepShares, ShareReconciler
from hedgerow.model.quantities import amounts_of
from hedgerow.webhook import keys


def _budget_reconcilers(leader: Leader) -> list[Reconciler[Any, Any]]:
    return [] if leader.ctx.settings.observe_only else [RecountReconciler(leader.ctx), ShareReconciler(leader.ctx)]


def _budget_webhook(admitter: Admitter) -> Webhooks:
    reviewer = BudgetReviewer(*admitter)
    return Webhooks({keys.BUDGETS: reviewer.handle}, reviewer.reservations.run)


def _budget_gauges(cache: Cache) -> Iterator[Gauge]:
    """Amounts are of TreeQuotas alone: a tenant can make as many quotas of SubNamespaces as it has namespaces."""
    quotas = [quota for quota in cache.informers[TreeQuota.resource].store if isinstance(quota, TreeQuota)]

    def values(field: str) -> dict[tuple[str, ...], float]:
        return {
            (quota.metadata.namespace, quota.metadata.name, key): amount / 1000
            for quota in quotas
            for key, amount in amounts_of(getattr(quota.status, field)).items()
        }

    labels = ("root", "name", "resource")
    yield Gauge("tree_quota_used", "What the namespaces under a TreeQuota use together.", values("used"), labels)
    yield Gauge("tree_quota_hard", "What they may use.", values("hard"), labels)

    children = [child for child in cache.informers[SubNamespace.resource].store if isinstance(child, SubNamespace)]
    full = Counter((quota.metadata.namespace,) for quota in quotas if _is_full(quota.status))
    full.update((child.metadata.name,) for child in children if child.status.quota and _is_full(child.status.quota))
    yield Gauge("budgets_full", "Budgets, of either kind, that have none left of a resource.", full, ("namespace",))


def _is_full(budget: TreeQuotaStatus | BudgetStatus) -> bool:
    """A limit of zero is a ban."""
    used = amounts_of(budget.used)
    return any(0 < most <= used.get(resource, 0) for resource, most in amounts_of(budget.hard).items())


TREE = Runtime(lambda leader: (NamespaceReconciler(leader.ctx), MovedMarkerReconciler(leader.ctx)))
BUDGETS = Runtime(_budget_reconcilers, KeepShares, _budget_webhook, _budget_gauges)
