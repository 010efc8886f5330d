"""Keeps each feature's desired objects for each namespace current."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.controller.alike import PerNamespace
from hedgerow.controller.background import DerivedReconciler
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.dependencies import Reader
from hedgerow.controller.runner import Reconciler, Runner
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.shares import Lane
from hedgerow.model.desired import DesiredObject
from hedgerow.model.planners import CopyPlanner
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.allowance import CopyAllowance
from hedgerow.propagation.index import CopyIndex

_LONGEST_PATIENCE_SECONDS = 10
_TERMINATING = Outcome(Reason.TERMINATING, "The namespace is being deleted.")


class _Key(msgspec.Struct, frozen=True, gc=False):
    planner: CopyPlanner
    namespace: str  # empty: the cluster scope


class PlanReconciler(Reconciler[_Key, list[DesiredObject]]):
    """Its work never waits, so a plan is current unless its key is due."""

    name, workers, tenant_workers, follows = "plans", 64, 16, (Namespace.resource,)

    def __init__(
        self,
        ctx: LeaderContext,
        planners: Sequence[CopyPlanner],
        index: CopyIndex,
        copies: Runner[Ref, Any],
        derived: DerivedReconciler,
    ) -> None:
        """`copies` is given each address whose desired objects have changed."""
        super().__init__(ctx)
        self._planners = [planner for planner in planners if planner.plan]
        self._sinks = {planner.name: PerNamespace(partial(self._wake, planner)) for planner in self._planners}
        self._index = index
        self._copies = copies
        self._derived = derived
        self._failed: set[_Key] = set()
        self._unplanned: set[_Key] = set()
        self._all_planned = asyncio.Event()
        self._allowance = CopyAllowance[_Key](ctx.cache, self.runner.add)

    def start(self) -> None:
        for planner in (planner for planner in self._planners if planner.plan_cluster):
            self.runner.add(_Key(planner, ""))
        self._unplanned = self.runner.queue.due()
        self._mark_planned(None)

    def keys(self, ref: Ref, old: Namespace | None, new: Namespace | None) -> Iterable[_Key]:
        return [] if old else [_Key(planner, ref.name) for planner in self._planners]  # later changes are tracked

    def owner_of(self, key: _Key) -> str:
        return self.ctx.cache.tenant_of(key.namespace)

    def reader_of(self, key: _Key) -> Reader:
        return self._sinks[key.planner.name], key.namespace

    def _wake(self, planner: CopyPlanner, namespace: str, lane: Lane | None) -> None:
        self.runner.add(_Key(planner, namespace), lane)

    def plan(self, view: Snapshot, key: _Key) -> list[DesiredObject]:
        self._mark_planned(key)
        namespace = self.ctx.cache.get(Namespace, "", key.namespace) and view.get(Namespace, "", key.namespace)
        try:
            if not key.namespace and key.planner.plan_cluster:
                return list(key.planner.plan_cluster(view))
            objects = list(key.planner.plan(view, namespace)) if namespace and key.planner.plan else []
        except Exception:
            self._failed.add(key)  # a plan that failed is unknown, not empty
            raise
        if namespace and namespace.metadata.deletion_timestamp:
            return [replace(each, content=None, problem=_TERMINATING) for each in objects]
        return objects

    async def apply(self, key: _Key, objects: list[DesiredObject]) -> None:
        self._declare(key, objects)

    def refresh(self, namespace: str) -> None:
        """Plans the namespace out of turn, so that nothing is done on a plan that is known to be old."""
        runner, derived = self.runner, self.ctx.tracker.derived
        if not (runner.queue.has_due or derived.has_outdated):
            return
        for key in (_Key(planner, namespace) for planner in self._planners):
            if not runner.queue.is_due(key):
                derived.verify_reads_of(self.reader_of(key))
            if runner.queue.is_due(key):
                try:
                    self._declare(key, runner.plan(key))
                except Exception:  # the other planners go on; its own turn reports the error and backs off
                    runner.add(key)

    def has_failed(self, feature: str, namespace: str) -> bool:
        return bool(self._failed) and any(
            _Key(planner, namespace) in self._failed
            for planner in self._planners
            if feature in (planner.name, *planner.also_for)
        )

    async def current(self, consent: Ref, namespace: str, features: Iterable[str] = ()) -> None:
        """Waits until the plans are current: that namespace's, or else those that the consent's tenant has changed.

        Raises if one of `features` failed.
        """
        if namespace:
            self.refresh(namespace)
        else:
            await self._all_planned.wait()
            owners = [consent.namespace] if consent.namespace else ["", self.ctx.settings.trust.namespace]
            await self._until_drained([self.ctx.cache.tenant_of(owner) for owner in owners])
        if any(self.has_failed(feature, namespace) for feature in features):
            raise Stale(f"the copies of {namespace} could not be planned")

    async def until_all_are_planned(self) -> None:
        """Each namespace that existed when this replica began to lead, once."""
        await self._all_planned.wait()

    async def _until_drained(self, tenants: Sequence[str]) -> None:
        queues = self._derived.runner.queue, self.runner.queue
        lanes = [
            (queue, Lane(tenant, withdraws)) for queue in queues for tenant in tenants for withdraws in (True, False)
        ]
        while busy := [(queue, lane) for queue, lane in lanes if queue.has_work_in(lane)]:
            await busy[0][0].until_drained(busy[0][1])

    def _mark_planned(self, key: _Key | None) -> None:
        self._unplanned.discard(key)
        if not (self._unplanned or self._all_planned.is_set()):
            self._unplanned = set()  # an emptied set keeps its size
            self._all_planned.set()

    def _declare(self, key: _Key, objects: list[DesiredObject]) -> None:
        objects = self._allowance.applied_to(key, key.namespace, objects)
        for each in self._index.declare(key, objects, asyncio.get_running_loop().time()):
            assert each.desired.origin
            if each.desired.patience and not each.withdrawn:
                self._copies.debounce(each.desired.target, each.desired.patience, _LONGEST_PATIENCE_SECONDS)
            else:
                self._copies.hurry(each.desired.target)
            self._copies.add(
                each.desired.target, Lane(self.ctx.cache.tenant_of(each.desired.origin.namespace), each.withdrawn)
            )
        if key in self._failed:
            self._failed.remove(key)
            self._copies.resume()
