"""A work queue. A key never runs twice at once, failures back off, and tenants take turns."""

import asyncio
import random
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from typing import Generic, TypeVar

import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.errors import Conflict, Requeue, Stale

log = structlog.get_logger()

K = TypeVar("K", bound=Hashable)

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 30
PATIENCE_SECONDS = 1.5
_SHORTEST_TIMER = 0.002  # for less, uvloop returns a handle that does not know its time
_MOST_HANGING = 256
_RETRIES = "/retries"  # all retries share one tenant, so that they cannot crowd out new work


class Queue(Generic[K]):
    """A tenant is whoever caused the work. No tenant gets more than `tenant_workers` of the `workers`.

    Work that hangs frees its worker after `PATIENCE_SECONDS`, and keeps running.
    """

    def __init__(
        self, name: str, work: Callable[[K], Awaitable[None]], workers: int = 1, tenant_workers: int = 0
    ) -> None:
        self.name = name
        self.failures_total = 0
        self._work = work
        self._workers = workers
        self._tenant_workers = tenant_workers or workers
        self._tenants: OrderedDict[str, OrderedDict[K, None]] = OrderedDict()
        self._waiting: set[K] = set()
        self._running: set[K] = set()
        self._hanging: set[K] = set()
        self._busy: Counter[str] = Counter()
        self._again: dict[K, str] = {}
        self._failures: dict[K, int] = {}
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._postponed: set[K] = set()
        self._changed_event = asyncio.Event()

    def __len__(self) -> int:
        """Keys that wait for a worker or have one, or were postponed; not those that wait for another timer."""
        return len(self._waiting) + len(self._running) + len(self._postponed)

    def waiting_in(self, tenant: str) -> Iterator[K]:
        return iter(self._tenants.get(tenant, ()))

    def is_running(self, key: K) -> bool:
        return key in self._running

    def has_failed(self, key: K) -> bool:
        """Whether the key's latest attempt failed."""
        return key in self._failures

    def add(self, key: K, tenant: str = "") -> None:
        if key in self._running:
            self._again[key] = tenant
            return
        # A key may be queued under several tenants. It runs at the first of their turns.
        self._waiting.add(key)
        if tenant not in self._tenants:
            self._tenants[tenant] = OrderedDict()
        self._tenants[tenant][key] = None
        self._changed_event.set()

    def discard(self, key: K) -> None:
        """Cancels queued runs of a key that is being planned now."""
        self._again.pop(key, None)
        self._waiting.discard(key)

    def add_after(self, seconds: float, key: K, tenant: str = "") -> None:
        """Of several timers for one key the earliest counts."""
        loop = asyncio.get_running_loop()
        if timer := self._timers.get(key):
            if timer.when() <= loop.time() + seconds:
                return
            timer.cancel()
        self._timers[key] = loop.call_later(max(seconds, _SHORTEST_TIMER), self._ring, key, tenant)

    def postpone(self, seconds: float, key: K, tenant: str = "") -> None:
        """Like `add_after`, but the key counts toward the queue's length meanwhile."""
        self._postponed.add(key)
        self.add_after(seconds, key, tenant)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    await self._changed_event.wait()
                    self._changed_event.clear()
                    while len(self._running) - len(self._hanging) < self._workers and (turn := self._take()):
                        tasks.create_task(self._serve(*turn))
        finally:
            for timer in self._timers.values():
                timer.cancel()

    def _ring(self, key: K, tenant: str) -> None:
        del self._timers[key]
        self._postponed.discard(key)
        self.add(key, tenant)

    def _take(self) -> tuple[K, str] | None:
        while True:
            tenant = next((tenant for tenant in self._tenants if self._busy[tenant] < self._tenant_workers), None)
            if tenant is None:
                return None
            key, _ = self._tenants[tenant].popitem(last=False)
            if self._tenants[tenant]:
                self._tenants.move_to_end(tenant)
            else:
                del self._tenants[tenant]
            if key in self._waiting:
                self._waiting.remove(key)
                self._running.add(key)
                self._busy[tenant] += 1
                return key, tenant

    async def _serve(self, key: K, tenant: str) -> None:
        patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._let_hang, key, tenant)
        try:
            await self._work(key)
            self._failures.pop(key, None)
        except Requeue as requeue:
            if requeue.after is not None:
                self.add_after(requeue.after, key, tenant)
        except Exception as error:
            self._retry(key, error)
        finally:
            patience.cancel()
        self._running.remove(key)
        if key in self._hanging:
            self._hanging.remove(key)
        else:
            self._free_worker(tenant)
        if key in self._again:
            self.add(key, self._again.pop(key))

    def _let_hang(self, key: K, tenant: str) -> None:
        if len(self._hanging) < _MOST_HANGING:
            self._hanging.add(key)
            self._free_worker(tenant)

    def _free_worker(self, tenant: str) -> None:
        self._busy[tenant] -= 1
        if not self._busy[tenant]:
            del self._busy[tenant]
        self._changed_event.set()

    def _retry(self, key: K, error: Exception) -> None:
        failures = self._failures[key] = self._failures.get(key, 0) + 1
        self.failures_total += 1
        pause = min(FIRST_RETRY_SECONDS * 2 ** min(failures - 1, 20), LONGEST_RETRY_SECONDS)
        pause = max(pause * random.uniform(0.75, 1), getattr(error, "retry_after", 0))
        self.add_after(pause, key, _RETRIES)
        if not isinstance(error, HedgerowError):
            log.exception("work crashed", queue=self.name, key=str(key))
        elif failures > 2 or not isinstance(error, Conflict | Stale):  # losing a race now and then is normal
            log.warning("work failed", queue=self.name, key=str(key), failures=failures, error=str(error))
