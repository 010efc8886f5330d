"""A listed namespace holds a finalizer until it is off every list, so a reused name inherits nothing."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

from hedgerow.api.labels import ARGOCD_FINALIZER
from hedgerow.authz.namespaces import not_excluded
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.changes import Patch
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.decision import Housekeeping
from hedgerow.model.snapshot import Snapshot


class FinalizerReconciler(Reconciler[str, Patch | None]):
    """When no list holds a namespace, as when the feature is off, its finalizer is removed."""

    name, workers, tenant_workers = "argocd/finalizers", 32, 8
    follows = inputs = (Namespace.resource,)

    def __init__(self, ctx: LeaderContext, may_remove: Callable[[], bool]) -> None:
        """`may_remove` is true once every list has been planned."""
        super().__init__(ctx)
        self._may_remove = may_remove
        self._by_list: dict[Ref, frozenset[str]] = {}
        self._holders: Counter[str] = Counter()

    def hold(self, by: Ref, names: frozenset[str]) -> None:
        before = self._by_list.pop(by, frozenset())
        if names:
            self._by_list[by] = names
        for name in names ^ before:
            self._holders[name] += 1 if name in names else -1
            if not self._holders[name]:
                del self._holders[name]
            self.runner.add(name)
        if self._may_remove():
            self.runner.resume()

    def keys(self, ref: Ref, old: Namespace | None, new: Namespace | None) -> Iterable[str]:
        differs = new and (ARGOCD_FINALIZER in new.metadata.finalizers) != (ref.name in self._holders)
        return [ref.name] if differs else []

    def owner_of(self, name: str) -> str:
        return self.ctx.cache.tenant_of(name)

    def can_plan(self, name: str) -> bool:
        return super().can_plan(name) and (name in self._holders or self._may_remove())

    def plan(self, view: Snapshot, name: str) -> Patch | None:
        here, needed = self.ctx.cache.meta(ref := Ref(Namespace.resource, "", name)), name in self._holders
        if here is None or needed == (ARGOCD_FINALIZER in here.finalizers):
            return None
        if needed and (here.deletion_timestamp or not_excluded(view.settings, name).denied):
            return None
        return Patch.finalizer(ref, here, ARGOCD_FINALIZER, needed)

    async def apply(self, name: str, patch: Patch | None) -> None:
        if patch:
            with suppress(NotFound):
                await self.ctx.writer.write(patch, Housekeeping.FINALIZER)
