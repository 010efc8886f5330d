"""The one loop that runs every reconciler: it queues keys, waits for caches, plans, applies and backs off."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar, cast

import structlog

from hedgerow.controller.alike import PerNamespace
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.dependencies import Reader
from hedgerow.controller.writer import Refused, Skipped
from hedgerow.kube.errors import Requeue
from hedgerow.kube.objects import Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.kube.shares import Lane
from hedgerow.model.problem import Outcome, Problem
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()

K = TypeVar("K", bound=Hashable)
P = TypeVar("P")


class Result(NamedTuple):
    outcome: object = None  # of the reconciler's `outcome_type`; None erases the last one
    requeue_after: float | None = None


class _Burst(NamedTuple):
    began: float
    ends: float


class Reconciler(ABC, Generic[K, P]):
    """Brings the cluster in line for one key at a time. A key is run again when anything that `plan` read changes."""

    name: str  # the queue's label in metrics
    workers = 1
    tenant_workers = 0  # how many of them one tenant may use; 0 for all, where no tenant has keys of its own
    follows: Collection[str] = ()  # the resources whose changes go to `keys`
    inputs: Collection[str] = ()  # the caches that must be synced before `plan`
    outcome_type: type | None = None  # status planners read outcomes by it, through `Snapshot.result`

    def __init__(self, ctx: LeaderContext) -> None:
        self.ctx = ctx

    @cached_property
    def runner(self) -> "Runner[K, P]":
        return Runner(self)

    def start(self) -> None:
        """Queues the keys that no watch event produces. Every reconciler exists by now."""

    def keys(self, ref: Ref, old: Any, new: Any) -> Iterable[K]:
        """`old` and `new` may be `Undecodable`."""
        return (cast(K, ref),)

    def lane_of(self, ref: Ref, new: Object | None) -> Lane:
        """Whose work it is when an object that it follows changes."""
        return self.ctx.cache.lane_of(ref, withdraws=new is None)

    def owner_of(self, key: K) -> str:
        """The tenant that a key belongs to. Retries and timers wait for its turn."""
        return self.ctx.cache.lane_of(key).tenant if isinstance(key, Ref) else ""

    def reader_of(self, key: K) -> Reader:
        """Whom the tracker tells when something that the key's plan read changes."""
        return self.runner, key

    async def prepare(self, key: K) -> None:
        """Waits for what must come before `plan`, other than caches."""

    def can_plan(self, key: K) -> bool:
        """If not, the key is parked until a cache changes state or `Runner.resume` is called."""
        return self.ctx.cache.has_synced(self.inputs)

    @abstractmethod
    def plan(self, view: Snapshot, key: K) -> P: ...

    @abstractmethod
    async def apply(self, key: K, planned: P) -> Result | None:
        """None leaves the last outcome as it is."""

    def failed(self, key: K, planned: P | None, problem: Outcome) -> object:
        """The outcome for a write that was skipped or refused, or for a plan that met a `Problem`."""
        return None

    def gauges(self) -> Iterable[Gauge]:
        return ()


class EveryNamespace(Reconciler[str, P]):
    """Its keys are the names of namespaces, and it has one for each."""

    def owner_of(self, key: str) -> str:
        return self.ctx.cache.tenant_of(key)

    def reader_of(self, key: str) -> Reader:
        return self._sink, key

    @cached_property
    def _sink(self) -> PerNamespace:
        return PerNamespace(self.runner.add)


class Runner(Generic[K, P]):
    def __init__(self, reconciler: Reconciler[K, P]) -> None:
        self.queue: Queue[K] = Queue(
            reconciler.name,
            self._reconcile,
            reconciler.workers,
            reconciler.tenant_workers,
            shares=reconciler.ctx.cache.shares,
            owner_of=reconciler.owner_of,
        )
        self._reconciler = reconciler
        self._ctx = reconciler.ctx
        self._parked: set[K] = set()
        self._bursts: dict[K, _Burst] = {}

    def start(self) -> None:
        ctx = self._ctx
        ctx.listen(ctx.cache.state_listeners, self.resume)
        for resource in self._reconciler.follows:
            ctx.watch(resource, self._changed)
            for each in ctx.cache.informers[resource].store:
                self._found(Ref(resource, each.metadata.namespace, each.metadata.name), each)
        self._reconciler.start()
        ctx.tasks.create_task(self.queue.run())

    def add(self, key: K, lane: Lane | None = None) -> None:
        self.queue.add(key, lane or self.own_lane(key))

    def debounce(self, key: K, quiet: float, longest: float = math.inf) -> None:
        """Call it at each change. The key runs after `quiet` seconds without one, or else after `longest`."""
        now = asyncio.get_running_loop().time()
        began = self._bursts[key].began if key in self._bursts else now
        self._bursts[key] = _Burst(began, min(now + quiet, began + longest))

    def require_quiet(self, key: K) -> None:
        """Raises `Requeue` while it is debounced."""
        if key in self._bursts:
            remaining = self._bursts[key].ends - asyncio.get_running_loop().time()
            if remaining > 0:
                raise Requeue(remaining)
            del self._bursts[key]

    def hurry(self, key: K) -> None:
        """Ends its debouncing."""
        self._bursts.pop(key, None)

    def own_lane(self, key: K) -> Lane:
        return Lane(self._reconciler.owner_of(key))

    def park(self, key: K) -> NoReturn:
        self._parked.add(key)
        raise Requeue

    def resume(self) -> None:
        parked, self._parked = self._parked, set()
        self.queue.add_gradually(parked)

    def plan(self, key: K) -> P:
        """`apply` may call this to plan again. Raises `Requeue` if the key has to wait."""
        if not self._reconciler.can_plan(key):
            self.park(key)
        try:
            with self._ctx.tracker.reading(*self._reconciler.reader_of(key)) as view:
                return self._reconciler.plan(view, key)
        finally:  # the plan has seen every change that it brought to light
            self.queue.discard(key)

    def _found(self, ref: Ref, found: Object) -> None:
        """At the start. Work that another tenant caused goes to that one's lane, as after a change."""
        for key in self._reconciler.keys(ref, None, found) if self._ctx.writer.is_in_scope(ref) else ():
            lane = self._reconciler.lane_of(ref, found)
            if lane == self.own_lane(key):
                self.queue.add_gradually((key,))
            else:
                self.add(key, lane)

    def _changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if self._ctx.writer.is_in_scope(ref):
            for key in self._reconciler.keys(ref, old, new):
                self.add(key, self._reconciler.lane_of(ref, new))

    async def _reconcile(self, key: K) -> None:
        """Any other exception reaches the queue, which logs it and retries this key alone."""
        reconciler, planned = self._reconciler, None
        self.require_quiet(key)
        await reconciler.prepare(key)
        try:
            planned = self.plan(key)
            result = await reconciler.apply(key, planned)
        except Refused as refused:
            self._publish(key, reconciler.failed(key, planned, refused.outcome))
            raise
        except Problem as problem:
            if not isinstance(problem, Skipped):
                log.warning("work is blocked", queue=reconciler.name, key=str(key), error=str(problem))
            result = Result(reconciler.failed(key, planned, problem.outcome))
        if result is not None:
            self._publish(key, result.outcome)
            if result.requeue_after is not None:
                self.queue.add_after(result.requeue_after, key, self.own_lane(key))

    def _publish(self, key: K, outcome: object) -> None:
        if kind := self._reconciler.outcome_type:
            assert outcome is None or isinstance(outcome, kind)
            self._ctx.tracker.publish(kind, key, outcome)
