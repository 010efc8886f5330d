"""Keeps each namespace's standing share in step with use that no webhook has seen, and lifts the webhook's limits."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from hedgerow.api.labels import BUDGETS, SHARE
from hedgerow.authz.budgets import overdrawn, rightful_share
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.errors import Conflict, NotFound, Requeue
from hedgerow.kube.objects import Json, Object, Ref, ResourceQuota
from hedgerow.model.budgets import is_for_budgets
from hedgerow.model.decision import Housekeeping
from hedgerow.model.desired import with_state
from hedgerow.model.ledger import Ledger, budgets_of, encoded, status_patch
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.hooks import CopyHook, CopyWrite

_LOWERED_SECONDS = 0.5  # the API server tries again at once


class KeepShares(CopyHook):
    """A budget's ResourceQuota keeps its share for as long as its budgets stay the same."""

    async def amended(self, body: Json, write: CopyWrite) -> Json:
        budgets = body["metadata"]["annotations"].get(BUDGETS)
        if budgets is None:
            return body
        before = write.over.annotations if write.over else {}
        return with_state(body, {SHARE: before.get(SHARE, "") if before.get(BUDGETS) == budgets else ""})


class ShareReconciler(Reconciler[Ref, ResourceQuota | None]):
    name, workers, tenant_workers = "tree/shares", 8, 2
    follows = inputs = (ResourceQuota.resource,)

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._ledger = Ledger()
        self._lowered_since: dict[Ref, float] = {}

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        budgets = (*budgets_of(old), *budgets_of(new))
        before = [overdrawn(self._ledger, budget) for budget in budgets]
        self._ledger.changed(old, new)
        turned = (each for each, was in zip(budgets, before, strict=True) if overdrawn(self._ledger, each) != was)
        is_ours = any(isinstance(each, ResourceQuota) and is_for_budgets(each) for each in (old, new))
        return {*[ref] * is_ours, *(member for each in turned for member in self._ledger.members(each))}

    def plan(self, view: Snapshot, ref: Ref) -> ResourceQuota | None:
        quota = self.ctx.cache.get(ResourceQuota, ref.namespace, ref.name)
        return quota if quota and is_for_budgets(quota) else None

    async def apply(self, ref: Ref, quota: ResourceQuota | None) -> None:
        now = asyncio.get_running_loop().time()
        since = self._lowered_since.pop(ref, now)
        if quota is None:
            return
        limits, share = quota.spec.get("hard", {}), encoded(rightful_share(self._ledger, quota))
        lowered = {key: limits[key] for key, limit in quota.status.hard.items() if limits.get(key, limit) != limit}
        if lowered and (remaining := since + _LOWERED_SECONDS - now) > 0:
            self._lowered_since[ref] = since
            raise Requeue(remaining)
        if lowered or share != quota.metadata.annotations.get(SHARE):
            with suppress(Conflict, NotFound):  # the change brings the key back
                await self.ctx.writer.write(status_patch(quota, {SHARE: share}, lowered), Housekeeping.BUDGET_SHARE)
