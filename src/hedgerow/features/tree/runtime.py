"""What the operator runs for the tree and its budgets."""

from collections.abc import Iterator
from typing import Any

from hedgerow.api.quota import TreeQuota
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
    """Of TreeQuotas alone: a tenant can make as many quotas of SubNamespaces as it has namespaces."""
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


TREE = Runtime(lambda leader: (NamespaceReconciler(leader.ctx), MovedMarkerReconciler(leader.ctx)))
BUDGETS = Runtime(_budget_reconcilers, KeepShares, _budget_webhook, _budget_gauges)
