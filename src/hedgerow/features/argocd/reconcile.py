"""Writes Argo CD's lists: a lone change at once, a burst in a few batches, and a reverted list ever more slowly."""

import asyncio
from collections.abc import Collection, Iterator
from typing import Any

import structlog

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.argocd_types import AppProject
from hedgerow.api.kind import Reason
from hedgerow.api.settings import Settings
from hedgerow.authz.namespaces import is_reliable
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.argocd.finalizers import FinalizerReconciler
from hedgerow.features.argocd.matching import LimitsEnforced
from hedgerow.features.argocd.plan import NamespaceList, plan_list
from hedgerow.features.argocd.status import ListResult
from hedgerow.kube.changes import Patch
from hedgerow.kube.errors import Requeue
from hedgerow.kube.informer import WatchState
from hedgerow.kube.objects import Meta, Object, Ref
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()

_QUIET_SECONDS = 0.15  # a batch ends when nothing has changed for this long
_FIRST_BATCH_SECONDS = 0.45  # the limit of a first batch, and of any that removes a name
_LONGEST_BATCH_SECONDS = 6  # the limit doubles up to this while a burst continues
_CONFLICT_SECONDS = 15  # a conflict is cleared after this long without a revert


class ListReconciler(Reconciler[Ref, NamespaceList]):
    name, workers, tenant_workers = "argocd/lists", 128, 64
    follows = (ArgoProject.resource, AppProject.resource)
    outcome_type = ListResult

    def __init__(
        self, ctx: LeaderContext, inputs: Collection[str], limits_enforced: LimitsEnforced, singles: Collection[Ref]
    ) -> None:
        """`singles` are the lists that the settings ask for, besides the AppProjects."""
        super().__init__(ctx)
        self.inputs = inputs
        self._limits_enforced = limits_enforced
        self._known, self._unplanned = set(singles), set(singles)
        self._agreed: dict[Ref, Any] = {}  # the last correct content of each list
        self._bursts: dict[Ref, tuple[float, float]] = {}  # when a batch was cut short, and after how long
        self._conflict_until: dict[Ref, float] = {}
        self.finalizers = FinalizerReconciler(ctx, lambda: not self._unplanned and self.can_plan(Ref("")))

    def start(self) -> None:
        _warn_of(self.ctx.settings)
        self.ctx.listen(self.ctx.cache.state_listeners, self._add_all)
        self._add_all()

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterator[Ref]:
        if ref.namespace == self.ctx.settings.argocd.namespace:
            if (key := ref._replace(resource=AppProject.resource)) not in self._known:
                self._known.add(key)
                self._unplanned.add(key)
            yield key

    def can_plan(self, ref: Ref) -> bool:
        return self.ctx.cache.is_current([ArgoProject.resource]) and super().can_plan(ref)

    def plan(self, view: Snapshot, ref: Ref) -> NamespaceList:
        cache = self.ctx.cache
        # Without the ArgoProject CRD the desired state is unknown: lists stay, and finalizers are removed.
        paused = ref.resource == AppProject.resource and not cache.has_synced([ArgoProject.resource])
        is_project = ref.resource == AppProject.resource
        gone = is_project and not any(cache.meta(ref._replace(resource=resource)) for resource in self.follows)
        return NamespaceList() if paused or gone else plan_list(view, ref, self._limits_enforced)

    async def apply(self, ref: Ref, planned: NamespaceList) -> Result:
        self._observed(ref, planned)
        if planned.over and (planned.patch or planned.needs_finalizer):
            self.ctx.writer.check(ref, "update")
        # New children are pending for a moment. Batching keeps that out of status.
        is_withholding = any(each and each.withheld for each in (planned.sources, planned.destinations))
        if planned.patch or planned.needs_finalizer or is_withholding:
            planned = await self._batched(ref, planned)
        if planned.over:
            return await self._write(ref, planned, planned.over)
        if ref.resource == AppProject.resource and not planned.generation:
            self._known.discard(ref)
            for memory in (self._agreed, self._bursts, self._conflict_until):
                memory.pop(ref, None)
            return Result()
        informer = self.ctx.cache.informers[ref.resource]
        target = informer.scope._replace(name=ref.name)
        problem = Outcome(Reason.PROJECT_NOT_FOUND, f"There is no {target}. Create it, and its lists are filled in.")
        if informer.state is WatchState.ABSENT:
            problem = Outcome(Reason.NOT_INSTALLED, f"The cluster does not serve {target.resource}. Install Argo CD.")
        return Result(self.failed(ref, planned, problem))

    def failed(self, ref: Ref, planned: NamespaceList | None, problem: Outcome) -> ListResult:
        if ref.resource != AppProject.resource:  # it has no status to say so
            log.warning("an Argo CD list is not current", reason=problem.reason.value, message=problem.message)
        return ListResult(planned, problem)

    def _add_all(self) -> None:
        for ref in self._known:
            self.runner.add(ref)

    def _observed(self, ref: Ref, planned: NamespaceList) -> NamespaceList:
        self._unplanned.discard(ref)
        self.finalizers.hold(ref, planned.holds)
        return planned

    async def _batched(self, ref: Ref, planned: NamespaceList) -> NamespaceList:
        clock = asyncio.get_running_loop().time
        started = clock()
        ended, previous = self._bursts.pop(ref, (0, 0))
        goes_on = previous and started - ended < _FIRST_BATCH_SECONDS
        longest = min(2 * previous, _LONGEST_BATCH_SECONDS) if goes_on else _FIRST_BATCH_SECONDS
        while True:
            await asyncio.sleep(_FIRST_BATCH_SECONDS if goes_on else _QUIET_SECONDS)
            before, planned = planned, self._observed(ref, self.runner.plan(ref))
            if _substance(planned) == _substance(before):
                return planned
            if clock() - started >= (_FIRST_BATCH_SECONDS if planned.removes else longest):
                self._bursts[ref] = clock(), longest
                return planned

    async def _write(self, ref: Ref, planned: NamespaceList, over: Meta) -> Result:
        writer, now, pause = self.ctx.writer, asyncio.get_running_loop().time(), None
        try:
            if planned.patch:
                if self._agreed.get(ref) == planned.wanted:
                    writer.back_off(ref)
                await writer.write(Patch(ref, planned.patch, over), planned.because)
                log.info("Argo CD list updated", object=str(ref))
        except Requeue as requeue:
            pause = requeue.after or 0
            self._conflict_until[ref] = now + pause + _CONFLICT_SECONDS
        self._agreed[ref] = planned.wanted
        if (remaining := self._conflict_until.get(ref, 0) - now) <= 0:
            return Result(ListResult(planned, None))
        message = (
            f"Something keeps reverting the lists of {ref}, so they are repaired ever more slowly. "
            "Take them out of Git, or have Argo CD ignore differences in them."
        )
        return Result(self.failed(ref, planned, Outcome(Reason.CONFLICT, message)), pause or remaining)


def _substance(planned: NamespaceList) -> object:
    return planned.wanted, planned.needs_finalizer, planned.sources, planned.destinations


def _warn_of(settings: Settings) -> None:
    own = settings.argocd
    sets = {
        "applicationNamespaces": own.application_namespaces,
        "clusterSecret.namespaces": own.cluster_secret.namespaces,
    }
    for field, chosen in sets.items():
        if (decision := is_reliable(settings, chosen, f"argocd.{field}")).denied:
            log.warning(str(decision))
