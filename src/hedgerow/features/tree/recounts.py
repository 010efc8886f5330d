"""Has Kubernetes count again where one object can be charged to several of Hedgerow's ResourceQuotas.

When a budget with one scope refuses a Pod, Kubernetes does not undo its charge to a budget with another, and by itself
would count again only after five minutes.
"""

import asyncio
from collections.abc import Iterable

from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.tree.budgets import RECOUNT, RecountRequest
from hedgerow.kube.errors import Requeue
from hedgerow.kube.objects import Object, Ref, ResourceQuota
from hedgerow.model.budgets import budget_quotas, is_for_budgets
from hedgerow.model.quantities import amount_of
from hedgerow.model.snapshot import Snapshot

_QUIET_SECONDS = 2  # a count in the midst of creations could miss those that are admitted and not yet stored


class RecountReconciler(Reconciler[Ref, ResourceQuota | None]):
    name, follows, outcome_type = "tree/recounts", (ResourceQuota.resource,), RecountRequest

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._due: dict[Ref, float] = {}

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        if not (isinstance(old, ResourceQuota) and is_for_budgets(old)):
            return ()
        if not isinstance(new, ResourceQuota):
            return (ref,)
        grew = any(amount_of(new.status.used.get(key, 0)) > amount_of(was) for key, was in old.status.used.items())
        if not (grew and budget_quotas(self.ctx.cache, ref.namespace)[1:]):
            return ()
        self._due[ref] = asyncio.get_running_loop().time() + _QUIET_SECONDS
        return (ref,)

    def plan(self, view: Snapshot, ref: Ref) -> ResourceQuota | None:
        return self.ctx.cache.get(ResourceQuota, ref.namespace, ref.name)

    async def apply(self, ref: Ref, quota: ResourceQuota | None) -> Result | None:
        if quota and (remaining := self._due.get(ref, 0) - asyncio.get_running_loop().time()) > 0:
            raise Requeue(remaining)
        if not (self._due.pop(ref, None) and quota):
            return Result()
        return Result(RecountRequest("2" if quota.spec.get("hard", {}).get(RECOUNT) == "1" else "1"))
