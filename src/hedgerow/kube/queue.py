"""A work queue. A key never runs twice at once, failures back off, and tenants take turns."""

import asyncio
import random
import traceback
from collections import OrderedDict, deque
from collections.abc import Callable, Coroutine, Hashable, Iterable, Iterator
from itertools import chain
from typing import Any, Generic, TypeVar

import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.alarms import SHORTEST_TIMER, Alarms
from hedgerow.kube.errors import Conflict, Requeue, Stale
from hedgerow.kube.shares import Lane, Shares

log = structlog.get_logger()

K = TypeVar("K", bound=Hashable)

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 30
PATIENCE_SECONDS = 1.5
MOST_HANGING = 64  # in one lane
_FAILING_REST, _LONGEST_FAILING_REST = 3, 0.5  # a lane of failing work rests that many times as long as it ran
_LANES_AHEAD = 128  # of keys that are added gradually
_FEW_KEYS = 8  # of one owner in a lane. A tuple holds them in a sixth of the memory.
_ADMINS = Lane()


class _Backlog(Generic[K]):
    """The keys of one lane. Those of each owner take turns, so that one receiver cannot delay the others."""

    __slots__ = ("busy", "by_owner", "hanging", "length")

    def __init__(self) -> None:
        self.by_owner: OrderedDict[str, tuple[K, ...] | OrderedDict[K, None]] = OrderedDict()
        self.length = 0
        self.busy = 0
        self.hanging = 0

    def push(self, key: K, owner: str) -> None:
        if key in (keys := self.by_owner.get(owner, ())):
            return
        self.length += 1
        if isinstance(keys, tuple):
            self.by_owner[owner] = (*keys, key) if len(keys) < _FEW_KEYS else OrderedDict.fromkeys((*keys, key))
        else:
            keys[key] = None

    def pop(self) -> K:
        owner, keys = self.by_owner.popitem(last=False)
        if isinstance(keys, tuple):
            key, keys = keys[0], keys[1:]
        else:
            key, _ = keys.popitem(last=False)
        self.length -= 1
        if keys:
            self.by_owner[owner] = keys
        return key


class Queue(Generic[K]):
    """Work waits in the lane of the tenant that caused it. No lane gets more than `tenant_workers` of the `workers`.

    Withdrawals go first. Work that hangs frees its worker after `PATIENCE_SECONDS`, and keeps running.
    """

    def __init__(
        self,
        name: str,
        work: Callable[[K], Coroutine[Any, Any, None]],
        workers: int = 1,
        tenant_workers: int = 0,
        *,
        shares: Shares | None = None,
        owner_of: Callable[[K], str] = lambda key: "",
    ) -> None:
        """`owner_of` gives the tenant that a key belongs to, which need not be the one that caused the work."""
        self.name = name
        self.failures_total = 0
        self._work = work
        self._free_workers = workers
        self._tenant_workers = tenant_workers or workers
        self._shares = shares
        self._owner_of = owner_of
        self._lanes: dict[Lane, _Backlog[K]] = {}  # those with keys that wait or run
        self._turns: dict[bool, OrderedDict[Lane, None]] = {True: OrderedDict(), False: OrderedDict()}  # by `withdraws`
        self._waiting: set[K] = set()  # until their work begins, which is a little after they get a worker
        self._gradual: deque[K] = deque()  # they wait, and are in no lane yet
        self._running: dict[K, Lane] = {}
        self._patience = Alarms[K](PATIENCE_SECONDS, self._let_hang)
        self._hanging: set[K] = set()
        self._again: dict[K, set[Lane]] = {}
        self._failures: dict[K, int] = {}
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._postponed: set[K] = set()
        self._drained: dict[Lane, asyncio.Event] = {}
        self._changed_event = asyncio.Event()

    def __len__(self) -> int:
        """Keys that wait for a worker or have one, or were postponed; not those that wait for another timer."""
        return len(self._waiting) + len(set(self._running) - self._waiting) + len(self._postponed)

    def is_due(self, key: K) -> bool:
        """Whether it was added since its work last began, and not discarded."""
        return key in self._waiting or key in self._again

    @property
    def has_due(self) -> bool:
        return bool(self._waiting or self._again)

    def due(self) -> set[K]:
        return self._waiting.union(self._again)

    def waiting_in(self, lane: Lane) -> int:
        return self._lanes[lane].length if lane in self._lanes else 0

    def keys_in(self, lane: Lane) -> Iterator[K]:
        backlog = self._lanes.get(lane)
        return (key for keys in (backlog.by_owner.values() if backlog else ()) for key in keys)

    def has_work_in(self, lane: Lane) -> bool:
        return lane in self._lanes

    async def until_drained(self, lane: Lane) -> None:
        if lane in self._lanes:
            await self._drained.setdefault(lane, asyncio.Event()).wait()

    def is_running(self, key: K) -> bool:
        return key in self._running

    def has_failed(self, key: K) -> bool:
        """Whether the key's latest attempt failed."""
        return key in self._failures

    def add(self, key: K, lane: Lane = _ADMINS) -> None:
        if key in self._running:
            self._again.setdefault(key, set()).add(lane)
            return
        # A key may be queued in several lanes. It runs at the first of their turns.
        self._waiting.add(key)
        if (backlog := self._lanes.get(lane)) is None:
            backlog = self._lanes[lane] = _Backlog()
        backlog.push(key, self._owner_of(key))
        self._turns[lane.withdraws][lane] = None
        self._changed_event.set()

    def add_gradually(self, keys: Iterable[K]) -> None:
        """Each goes to its owner's lane as others empty. A lane for each of 10,000 tenants takes 10 MiB."""
        for key in keys:
            if key in self._running:
                self.add(key, Lane(self._owner_of(key)))
            else:
                self._waiting.add(key)
                self._gradual.append(key)
        self._changed_event.set()

    def discard(self, key: K) -> None:
        """Cancels the runs that are queued for it, as the caller has just seen all that they would."""
        self._again.pop(key, None)
        self._waiting.discard(key)

    def add_after(self, seconds: float, key: K, lane: Lane = _ADMINS) -> None:
        """Of several timers for one key the earliest counts."""
        loop = asyncio.get_running_loop()
        if timer := self._timers.get(key):
            if timer.when() <= loop.time() + seconds:
                return
            timer.cancel()
        self._timers[key] = loop.call_later(max(seconds, SHORTEST_TIMER), self._ring, key, lane)

    def postpone(self, seconds: float, key: K, lane: Lane = _ADMINS) -> None:
        """Like `add_after`, but the key counts toward the queue's length meanwhile."""
        self._postponed.add(key)
        self.add_after(seconds, key, lane)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    await self._changed_event.wait()
                    self._fill_lanes()
                    self._changed_event.clear()
                    while self._free_workers and (turn := self._take()):
                        tasks.create_task(self._serve(*turn))
                    if self._gradual and not self._turns[False]:  # those in the lanes have run, or were discarded
                        self._changed_event.set()
        finally:
            for timer in self._timers.values():
                timer.cancel()

    def _fill_lanes(self) -> None:
        """With one key at least, so that busy lanes cannot hold the rest back for ever."""
        while self._gradual:
            if (key := self._gradual.popleft()) in self._waiting:
                self.add(key, Lane(self._owner_of(key)))
                if len(self._turns[False]) >= _LANES_AHEAD:
                    return

    def _ring(self, key: K, lane: Lane) -> None:
        del self._timers[key]
        self._postponed.discard(key)
        self.add(key, lane)

    def _next_lane(self) -> Lane | None:
        withdrawing = self._turns[True]
        for lane in chain(withdrawing, self._turns[False]):
            has_room = self._lanes[lane].busy < (1 if lane.is_failing else self._tenant_workers)
            if has_room and (lane.withdraws or (lane.tenant, True, False) not in withdrawing):
                return lane
        return None

    def _take(self) -> tuple[K, Lane] | None:
        while lane := self._next_lane():
            backlog, turns = self._lanes[lane], self._turns[lane.withdraws]
            key = backlog.pop()
            if backlog.by_owner:
                turns.move_to_end(lane)
            else:
                del turns[lane]
            if key in self._waiting and key not in self._running:
                self._running[key] = lane
                self._free_workers -= 1
                backlog.busy += 1
                return key, lane
            self._drop_if_idle(lane)
        return None

    async def _serve(self, key: K, lane: Lane) -> None:
        if self._shares:
            await self._shares.turn(lane.tenant)
        self._waiting.discard(key)
        loop = asyncio.get_running_loop()
        started = loop.time()
        self._patience.set(key)
        try:
            work = self._attempt(key, lane)
            await (self._shares.metered(lane.tenant, work) if self._shares else work)
        finally:
            self._patience.cancel(key)
        del self._running[key]
        if key in self._hanging:
            self._hanging.remove(key)
            self._lanes[lane].hanging -= 1
        else:
            self._free_worker(lane)
        if lane.is_failing and key in self._failures:
            self._lanes[lane].busy += 1
            rest = min((loop.time() - started) * _FAILING_REST, _LONGEST_FAILING_REST)
            loop.call_later(rest, self._end_rest, lane)
        for each in self._again.pop(key, ()):
            self.add(key, each)
        self._drop_if_idle(lane)

    async def _attempt(self, key: K, lane: Lane) -> None:
        try:
            await self._work(key)
            self._failures.pop(key, None)
        except Requeue as requeue:
            if requeue.after is not None:
                self.add_after(requeue.after, key, lane)
        except Exception as error:
            self._retry(key, lane, error)
            _free_frames(error)

    def _let_hang(self, key: K) -> None:
        lane = self._running[key]
        if (backlog := self._lanes[lane]).hanging < MOST_HANGING:
            backlog.hanging += 1
            self._hanging.add(key)
            self._free_worker(lane)

    def _end_rest(self, lane: Lane) -> None:
        self._lanes[lane].busy -= 1
        self._drop_if_idle(lane)
        self._changed_event.set()

    def _free_worker(self, lane: Lane) -> None:
        self._lanes[lane].busy -= 1
        self._free_workers += 1
        self._changed_event.set()

    def _drop_if_idle(self, lane: Lane) -> None:
        backlog = self._lanes[lane]
        if not (backlog.by_owner or backlog.busy or backlog.hanging):
            del self._lanes[lane]
            if not self._waiting:
                self._waiting.clear()  # or it keeps the size of the largest burst
            if drained := self._drained.pop(lane, None):
                drained.set()

    def _retry(self, key: K, lane: Lane, error: Exception) -> None:
        failures = self._failures[key] = self._failures.get(key, 0) + 1
        self.failures_total += 1
        pause = min(FIRST_RETRY_SECONDS * 2 ** min(failures - 1, 20), LONGEST_RETRY_SECONDS)
        pause = max(pause * random.uniform(0.75, 1), getattr(error, "retry_after", 0))
        # The cause is most often where the key is, so its owner pays for the retry.
        self.add_after(pause, key, Lane(self._owner_of(key) or lane.tenant, lane.withdraws, is_failing=failures > 1))
        if not isinstance(error, HedgerowError):
            log.exception("work crashed", queue=self.name, key=str(key))
        elif failures > 2 or not isinstance(error, Conflict | Stale):  # losing a race now and then is normal
            log.warning("work failed", queue=self.name, key=str(key), failures=failures, error=str(error))


def _free_frames(error: BaseException | None) -> None:
    """They hold the request's body, in cycles that only the garbage collector would find."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__
