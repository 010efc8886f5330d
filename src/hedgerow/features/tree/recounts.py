"""Has Kubernetes count a budget's ResourceQuota again after it has grown.

Kubernetes charges a quota before the object is stored. It does not undo that when another quota refuses the object, or
the API server dies, and by itself would count again only after five minutes.
"""

from collections.abc import Iterable

from hedgerow.authz.budgets import growth_of
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.tree.budgets import RECOUNT, RecountRequest
from hedgerow.kube.objects import Object, Ref, ResourceQuota
from hedgerow.model.budgets import budget_quotas, is_for_budgets
from hedgerow.model.desired import fingerprint
from hedgerow.model.quantities import amounts_of
from hedgerow.model.snapshot import Snapshot

# A count in the midst of creations could miss those that are admitted and not yet stored.
_QUIET_SECONDS = 15
_QUIET_SECONDS_BESIDE_OTHERS = 2  # there, every refusal leaves a charge behind


class RecountReconciler(Reconciler[Ref, ResourceQuota | None]):
    name, follows, outcome_type = "tree/recounts", (ResourceQuota.resource,), RecountRequest

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._grown: set[Ref] = set()

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        if not (isinstance(new, ResourceQuota) and is_for_budgets(new)):
            return (ref,) if isinstance(old, ResourceQuota) and is_for_budgets(old) else ()
        used = amounts_of(new.status.used)
        if isinstance(old, ResourceQuota):
            grew = not old.status.used.keys().isdisjoint(growth_of(old, used))
        else:  # perhaps while no replica led
            grew = any(used.values()) and _request_in(new) not in _requests_for(new)
        if not grew:
            return ()
        quiet = _QUIET_SECONDS_BESIDE_OTHERS if budget_quotas(self.ctx.cache, ref.namespace)[1:] else _QUIET_SECONDS
        self.runner.debounce(ref, quiet)
        self._grown.add(ref)
        return (ref,)

    def plan(self, view: Snapshot, ref: Ref) -> ResourceQuota | None:
        return self.ctx.cache.get(ResourceQuota, ref.namespace, ref.name)

    async def apply(self, ref: Ref, quota: ResourceQuota | None) -> Result | None:
        has_grown = ref in self._grown
        self._grown.discard(ref)
        if not (has_grown and quota):
            return Result()
        return Result(
            RecountRequest(next(request for request in _requests_for(quota) if request != _request_in(quota)))
        )


def _request_in(quota: ResourceQuota) -> str | None:
    request: str | None = quota.spec.get("hard", {}).get(RECOUNT)
    return request


def _requests_for(quota: ResourceQuota) -> tuple[str, str]:
    """They stand for its use, so that the next leader knows what was counted. A request must differ from the last."""
    digits = int(fingerprint(quota.status.used), 16) % 100_000
    return str(digits * 10 + 1), str(digits * 10 + 2)
