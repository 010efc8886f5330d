"""Keeps each feature's claims for each namespace current."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import CopyState, DesiredObject, Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.index import CopyIndex

_TERMINATING = Outcome(Reason.TERMINATING, "The namespace is being deleted.")


@dataclass(frozen=True, eq=False)
class CopyPlanner:
    """A feature as the engine sees it."""

    name: str  # the value of the managed label
    resources: Collection[str]  # where its unclaimed copies are pruned
    inputs: Collection[str]  # the other caches that its plan reads
    plan: Callable[[Snapshot, Namespace], Iterable[DesiredObject]] | None = None  # None: another supplier claims for it


class _Key(NamedTuple):
    planner: CopyPlanner
    namespace: str


class Plans:
    def __init__(
        self,
        ctx: LeaderContext,
        planners: Sequence[CopyPlanner],
        index: CopyIndex,
        unsettled: Callable[[CopyState], None],
    ) -> None:
        self._tracker = ctx.tracker
        self._planners = [each for each in planners if each.plan]
        self._index = index
        self._unsettled = unsettled
        self._outdated: set[_Key] = set()
        self._crashed: set[_Key] = set()
        self._all_current = asyncio.Event()
        self._all_current.set()
        self._queue: Queue[_Key] = ctx.serve(Queue("plans", self._replan_in_turn, workers=4))
        ctx.follow(Namespace.resource, self._namespace_changed)

    def add(self, key: _Key, tenant: str) -> None:
        self._outdated.add(key)
        self._all_current.clear()
        self._queue.add(key, tenant)

    def is_busy_with(self, tenant: str) -> bool:
        return any(self._queue.waiting_in(tenant))

    def refresh(self, namespace: str) -> None:
        """Plans the namespace out of turn, so that nothing is done on a plan known to be old."""
        self._tracker.settle()
        for planner in self._planners:
            key = _Key(planner, namespace)
            if key in self._outdated or key in self._crashed:
                self._replan(key)

    async def current(self, namespace: str = "") -> None:
        """Returns when the plans of that namespace, or of all, reflect the caches."""
        if namespace:
            self.refresh(namespace)
            return
        self._tracker.settle()
        while self._outdated:
            await self._all_current.wait()
            self._tracker.settle()

    def _namespace_changed(self, ref: Ref, old: Namespace | None, new: Namespace | None) -> None:
        if old is None:  # later changes reach it as they reach any reader
            for planner in self._planners:
                self.add(_Key(planner, ref.name), ref.name)

    async def _replan_in_turn(self, key: _Key) -> None:
        self._tracker.settle()
        if key in self._outdated or key in self._crashed:
            self._replan(key)

    def _replan(self, key: _Key) -> None:
        self._outdated.discard(key)
        if not self._outdated:
            self._all_current.set()
        self._crashed.add(key)  # until proved otherwise: a plan that failed is not an empty plan
        with self._tracker.reading(self, key) as view:
            objects: list[DesiredObject] = []
            if self._tracker.cache.get(Namespace, "", key.namespace):
                namespace = view.get(Namespace, "", key.namespace)
                assert namespace and key.planner.plan
                objects = list(key.planner.plan(view, namespace))
                if namespace.metadata.deletion_timestamp:
                    objects = [_without_writes(desired) for desired in objects]
        self._crashed.discard(key)
        for placement in self._index.declare(key, objects, asyncio.get_running_loop().time()):
            self._unsettled(placement)


def _without_writes(desired: DesiredObject) -> DesiredObject:
    return replace(desired, content=None, grant=None, problem=_TERMINATING)
