"""Keeps each feature's desired objects for each namespace current."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.desired import DesiredObject
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.index import CopyIndex

_TERMINATING = Outcome(Reason.TERMINATING, "The namespace is being deleted.")


@dataclass(frozen=True, eq=False)
class CopyPlanner:
    """A feature's desired copies, as the copy reconciler sees them."""

    name: str  # the value of the managed label
    resources: Collection[str]  # where its copies are pruned once they are not desired
    inputs: Collection[str]  # the other caches that its plan reads
    plan: Callable[[Snapshot, Namespace], Iterable[DesiredObject]] | None = None  # None: another planner plans for it
    also_for: tuple[str, ...] = ()  # the features that it plans for besides its own


class _Key(NamedTuple):
    planner: CopyPlanner
    namespace: str


class PlanReconciler(Reconciler[_Key, list[DesiredObject]]):
    name, workers, follows = "plans", 4, (Namespace.resource,)

    def __init__(
        self, ctx: LeaderContext, planners: Sequence[CopyPlanner], index: CopyIndex, changed: Callable[[Ref, str], None]
    ) -> None:
        """`changed` is called with each address to reconcile, and the tenant to queue it under."""
        super().__init__(ctx)
        self.recovered: Callable[[], None] = lambda: None
        self._planners = [each for each in planners if each.plan]
        self._index = index
        self._changed = changed
        self._failed: set[_Key] = set()
        self._all_current = asyncio.Event()

    def keys(self, ref: Ref, old: Namespace | None, new: Namespace | None) -> Iterable[_Key]:
        return [] if old else [_Key(planner, ref.name) for planner in self._planners]  # later changes are tracked

    def plan(self, view: Snapshot, key: _Key) -> list[DesiredObject]:
        if not self.runner.outdated:
            self._all_current.set()
        namespace = self.ctx.cache.get(Namespace, "", key.namespace) and view.get(Namespace, "", key.namespace)
        try:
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
        self.ctx.tracker.settle()
        for planner in self._planners:
            if (key := _Key(planner, namespace)) in self.runner.outdated:
                try:
                    self._declare(key, self.runner.plan(key))
                except Exception:  # the other planners go on; its own turn reports the error and backs off
                    self.runner.queue.add(key, namespace)

    def has_failed(self, feature: str, namespace: str) -> bool:
        return bool(self._failed) and any(
            _Key(each, namespace) in self._failed for each in self._planners if feature in (each.name, *each.also_for)
        )

    async def current(self, namespace: str = "", features: Iterable[str] = ()) -> None:
        """Waits until the plans of that namespace, or of all, are current. Raises if one of `features` failed."""
        self.refresh(namespace)
        while self.runner.outdated and not namespace:
            self._all_current.clear()
            await self._all_current.wait()
            self.ctx.tracker.settle()
        if any(self.has_failed(each, namespace) for each in features):
            raise Stale(f"the copies of {namespace} could not be planned")

    def _declare(self, key: _Key, objects: list[DesiredObject]) -> None:
        for each in self._index.declare(key, objects, asyncio.get_running_loop().time()):
            assert each.desired.origin
            owner = each.desired.origin.namespace
            # Withdrawals are queued as a separate tenant, so they do not wait behind the same owner's fan-out.
            self._changed(each.desired.target, f"{owner}/withdrawals" if each.withdrawn else owner)
        if key in self._failed:
            self._failed.remove(key)
            self.recovered()
