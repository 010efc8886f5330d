"""Writes rosters: a lone change at once, a burst in a few batches, and a reverted list ever more slowly."""

import asyncio
from collections.abc import Collection
from typing import Any

import structlog

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.kind import Reason
from hedgerow.controller.backoff import DriftBackoff
from hedgerow.controller.context import LeaderContext
from hedgerow.features.argocd.argocd_types import AppProject
from hedgerow.features.argocd.finalizers import Finalizers
from hedgerow.features.argocd.matching import LimitsEnforced
from hedgerow.features.argocd.plan import NamespaceList, plan_list
from hedgerow.features.argocd.status import Result
from hedgerow.kube.errors import ApiError
from hedgerow.kube.informer import State
from hedgerow.kube.objects import Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import Outcome

log = structlog.get_logger()

_QUIET_SECONDS = 0.15  # a batch ends when nothing has changed for this long,
_FIRST_BATCH_SECONDS = 0.45  # or after this; twice as long each time while the burst goes on,
_LONGEST_BATCH_SECONDS = 6  # but never longer than the first if it takes a name off
_CONFLICT_SECONDS = 15  # how long a list must be left alone to be in conflict no more


class ListController:
    def __init__(
        self, ctx: LeaderContext, inputs: Collection[str], limits_enforced: LimitsEnforced, singles: Collection[Ref]
    ) -> None:
        """`singles` are the lists that the settings ask for; the AppProjects are followed."""
        self._ctx = ctx
        self._inputs = [each for each in inputs if each != ArgoProject.resource]
        self._landed = limits_enforced
        self._known: set[Ref] = set()
        self._unread: set[Ref] = set()
        self._agreed: dict[Ref, Any] = {}  # what each object last said that was right
        self._bursts: dict[Ref, tuple[float, float]] = {}  # when a batch was cut short, and after how long
        self._conflict_until: dict[Ref, float] = {}
        self._repairs: DriftBackoff[Ref] = DriftBackoff()
        self._queue: Queue[Ref] = ctx.serve(Queue("argocd/lists", self._work, workers=64))
        self._finalizers = Finalizers(ctx, lambda: not self._unread and self._is_informed())
        for ref in singles:
            self._add(ref)
        for resource in (ArgoProject.resource, AppProject.resource):
            ctx.follow(resource, self._project_changed)
        ctx.listen(ctx.cache.state_listeners, self._caches_changed)

    def _add(self, ref: Ref) -> None:
        if ref not in self._known:
            self._known.add(ref)
            self._unread.add(ref)
        self._queue.add(ref, ref.name)

    def _project_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if ref.namespace == self._ctx.settings.argocd.namespace:
            self._add(ref._replace(resource=AppProject.resource))

    def _caches_changed(self) -> None:
        for ref in self._known:
            self._queue.add(ref, ref.name)
        self._finalizers.reconsider()

    def _state_of(self, resource: str) -> State:
        return self._ctx.cache.informers[resource].state

    def _is_informed(self) -> bool:
        own_kind = self._state_of(ArgoProject.resource) in (State.SYNCED, State.ABSENT)
        return own_kind and self._ctx.cache.has_synced(self._inputs)

    async def _read(self, ref: Ref) -> NamespaceList:
        await self._ctx.cache.until(self._is_informed)
        tracker = self._ctx.tracker
        tracker.settle()
        # Without our CRD nobody can say what is wanted: the lists stay, and the namespaces are let go.
        paused = ref.resource == AppProject.resource and self._state_of(ArgoProject.resource) is State.ABSENT
        with tracker.reading(self._queue, ref) as view:
            planned = NamespaceList() if paused else plan_list(view, ref, self._landed)
        self._unread.discard(ref)
        self._finalizers.hold(ref, planned.holds)
        return planned

    async def _work(self, ref: Ref) -> None:
        planned = await self._read(ref)
        # With observeOnly nothing would change by waiting.
        if (planned.patch or planned.needs_finalizer or _is_landing(planned)) and not self._ctx.settings.observe_only:
            planned = await self._batched(ref, planned)
        try:
            problem = await self._bring_in_line(ref, planned)
        except ApiError as error:
            if error.is_refusal:
                message = f"Cannot update {ref}: {error}. Hedgerow keeps trying."
                self._ctx.tracker.note(ref, Result(planned, Outcome(Reason.WRITE_REFUSED, message)))
            raise
        if ref.resource != AppProject.resource:
            if problem:
                log.warning("an Argo CD list is not current", reason=problem.reason.value, message=problem.message)
        elif planned.over or planned.generation:
            self._ctx.tracker.note(ref, Result(planned, problem))
        else:
            self._forget(ref)

    async def _batched(self, ref: Ref, planned: NamespaceList) -> NamespaceList:
        clock = asyncio.get_running_loop().time
        started = clock()
        ended, previous = self._bursts.pop(ref, (0, 0))
        goes_on = previous and started - ended < _FIRST_BATCH_SECONDS
        longest = min(2 * previous, _LONGEST_BATCH_SECONDS) if goes_on else _FIRST_BATCH_SECONDS
        while True:
            await asyncio.sleep(_FIRST_BATCH_SECONDS if goes_on else _QUIET_SECONDS)
            before, planned = planned, await self._read(ref)
            if _substance(planned) == _substance(before):
                return planned
            if clock() - started >= (_FIRST_BATCH_SECONDS if planned.removes else longest):
                self._bursts[ref] = clock(), longest
                return planned

    async def _bring_in_line(self, ref: Ref, planned: NamespaceList) -> Outcome | None:
        ctx, now = self._ctx, asyncio.get_running_loop().time()
        informer = ctx.cache.informers[ref.resource]
        target = informer.scope._replace(name=ref.name)
        if planned.over is None:
            if informer.state is State.ABSENT:
                return Outcome(Reason.NOT_INSTALLED, f"The cluster does not serve {target.resource}. Install Argo CD.")
            return Outcome(Reason.PROJECT_NOT_FOUND, f"There is no {target}. Create it, and its lists are filled in.")
        if ctx.settings.observe_only and (planned.patch or planned.needs_finalizer):
            return Outcome(Reason.OBSERVE_ONLY, f"observeOnly is set, or Hedgerow would update {target}.")
        if planned.patch and self._agreed.get(ref) == planned.wanted and (pause := self._repairs.pause(ref)):
            self._conflict_until[ref] = now + pause + _CONFLICT_SECONDS
            self._queue.add_after(pause, ref, ref.name)
        elif planned.patch:
            informer.assume(await ctx.client.patch(target, planned.patch, planned.over))
            log.info("Argo CD list updated", object=str(target))
        self._agreed[ref] = planned.wanted
        if (remaining := self._conflict_until.get(ref, 0) - now) <= 0:
            return None
        self._queue.add_after(remaining, ref, ref.name)
        return Outcome(
            Reason.CONFLICT,
            f"Something keeps reverting the lists of {target}, so they are repaired ever more slowly. "
            "Take them out of Git, or have Argo CD ignore differences in them.",
        )

    def _forget(self, ref: Ref) -> None:
        self._known.discard(ref)
        self._ctx.tracker.note(ref, None)
        with self._ctx.tracker.reading(self._queue, ref):
            pass
        for memory in (self._agreed, self._bursts, self._conflict_until):
            memory.pop(ref, None)


def _substance(planned: NamespaceList) -> object:
    return planned.wanted, planned.needs_finalizer, planned.sources, planned.destinations


def _is_landing(planned: NamespaceList) -> bool:
    """New children are withheld for a moment, which is not worth a status of its own."""
    return any(each and each.withheld for each in (planned.sources, planned.destinations))
