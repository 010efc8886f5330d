"""Leader election on a Lease. Expiry is judged by our own clock, never by the holder's timestamps.

It has a thread and a connection of its own, so that no load on the operator delays a renewal.
"""

import asyncio
import concurrent.futures
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Patch, Update
from hedgerow.kube.client import Client
from hedgerow.kube.informer import Informer
from hedgerow.kube.objects import Json, Object, Ref, meta_of
from hedgerow.kube.ownership import own_account
from hedgerow.kube.writes import send

log = structlog.get_logger()

RENEWALS_A_LIFE = 6
_LONGEST_SILENCE = 5  # lives of the Lease. A leader whose event loop hangs for longer lets the Lease run out.

LEASES = "leases.coordination.k8s.io"


class Terms(NamedTuple):
    lease: Ref
    identity: str
    seconds: int
    annotations: Mapping[str, str]  # what the leader says about itself


class Election:
    def __init__(self, client: Client, terms: Terms) -> None:
        self.leading = False
        self._renewals: list[str] = []  # the campaign's thread adds the last one before each win
        self._client = client
        self._terms = terms
        self._last_heard = time.monotonic()

    @property
    def predecessor_seen(self) -> datetime | None:
        return datetime.fromisoformat(self._renewals[-1]) if self._renewals else None

    async def run(self, lead: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `lead` each time the Lease is won, and cancels it when the Lease is lost."""
        loop, news = asyncio.get_running_loop(), asyncio.Queue[bool]()
        stop: concurrent.futures.Future[None] = concurrent.futures.Future()

        def tell(held: bool) -> bool:
            loop.call_soon_threadsafe(news.put_nowait, held)
            return time.monotonic() - self._last_heard < _LONGEST_SILENCE * self._terms.seconds

        with concurrent.futures.ThreadPoolExecutor(1, "election") as thread:
            campaign = loop.run_in_executor(thread, asyncio.run, self._campaign(tell, stop))
            campaign.add_done_callback(lambda _: news.put_nowait(False))
            try:
                while not campaign.done():
                    if await self._next(news):
                        await self._lead_while_held(lead, news)
            finally:  # the writes have stopped, so the Lease can be given up
                stop.set_result(None)
                await campaign

    async def _next(self, news: asyncio.Queue[bool]) -> bool:
        held = await news.get()
        self._last_heard = time.monotonic()
        return held

    async def _lead_while_held(self, lead: Callable[[], Coroutine[Any, Any, None]], news: asyncio.Queue[bool]) -> None:
        log.info("leading", identity=self._terms.identity)
        self.leading = True
        try:
            async with asyncio.TaskGroup() as tasks:
                leader_task = tasks.create_task(lead())
                while await self._next(news):
                    pass
                leader_task.cancel()
        finally:
            self.leading = False
        log.warning("lost the lease", identity=self._terms.identity)

    async def _campaign(self, tell: Callable[[bool], bool], stop: concurrent.futures.Future[None]) -> None:
        async with self._client.twin() as client, asyncio.TaskGroup() as tasks:
            running = tasks.create_task(_Candidate(client, self._terms, self._renewals).run(tell))
            await asyncio.wrap_future(stop)
            running.cancel()


class _Candidate:
    def __init__(self, client: Client, terms: Terms, renewals: list[str]) -> None:
        self._client = client
        self._renewals = renewals
        self._ref, self._identity, self._seconds, self._annotations = terms
        self._owners: list[Json] | None = None
        self._renew_deadline = terms.seconds * 2 / 3  # the leader stops this long after its last renewal began
        self._retry_seconds = terms.seconds / RENEWALS_A_LIFE
        self._last_seen: tuple[Json | None, float] = (None, 0)

    async def run(self, tell: Callable[[bool], bool]) -> None:
        """`tell` hears whether the Lease is held, and answers whether the operator is alive."""
        try:
            while True:
                await self._renew(await self._win(tell), tell)
                tell(False)
                await asyncio.sleep(self._retry_seconds)
        finally:
            await self._release()

    async def _win(self, tell: Callable[[bool], bool]) -> float:
        """Returns when the winning request began. A watch shows a release at once; without it, this polls."""
        loop, changed, watching = asyncio.get_running_loop(), asyncio.Event(), None
        informer = Informer(self._client, self._ref, Object)
        informer.store.listeners.append(lambda old, new: changed.set())
        try:
            while True:
                changed.clear()
                asked = loop.time()
                if tell(False) and await self._try_to_hold():
                    self._renewals[:] = filter(None, [(self._last_seen[0] or {}).get("renewTime")])
                    return asked
                watching = watching or asyncio.create_task(informer.run())
                spec, seen = self._last_seen
                remaining = seen + (spec or {}).get("leaseDurationSeconds", self._seconds) - loop.time()
                with suppress(TimeoutError):
                    is_near = 0 < remaining < self._retry_seconds
                    await asyncio.wait_for(changed.wait(), remaining + 0.01 if is_near else self._retry_seconds)
        finally:
            if watching:
                watching.cancel()

    async def _renew(self, won: float, tell: Callable[[bool], bool]) -> None:
        loop, held = asyncio.get_running_loop(), True
        with suppress(TimeoutError):
            async with asyncio.timeout_at(won + self._renew_deadline) as deadline:
                while held and tell(True):
                    await asyncio.sleep(self._retry_seconds)
                    asked = loop.time()
                    if renewed := await self._try_to_hold():
                        deadline.reschedule(asked + self._renew_deadline)
                    held = renewed is not False

    async def _try_to_hold(self) -> bool | None:
        """None if the request failed."""
        try:
            async with asyncio.timeout(self._renew_deadline / 2):
                if self._owners is None:
                    self._owners = await own_account(self._client, self._ref.namespace)
                lease, metadata = (
                    await self._client.get(self._ref),
                    {"annotations": self._annotations, "ownerReferences": self._owners},
                )
                if lease is None:
                    await send(self._client, Create(self._ref, {"metadata": metadata, "spec": self._renewed({})}))
                elif self._is_available(lease["spec"]):
                    await send(
                        self._client,
                        Update(self._ref, {"metadata": metadata, "spec": self._renewed(lease["spec"])}, meta_of(lease)),
                    )
                else:
                    return False
        except (HedgerowError, TimeoutError) as error:
            log.warning("cannot hold the lease", error=str(error) or "timed out")
            return None
        return True

    def _is_available(self, spec: Json) -> bool:
        now = asyncio.get_running_loop().time()
        if spec != self._last_seen[0]:
            self._last_seen = (spec, now)
        expired = now - self._last_seen[1] > spec.get("leaseDurationSeconds", self._seconds)
        return bool(expired) or spec.get("holderIdentity", "") in ("", self._identity)

    def _renewed(self, spec: Json) -> Json:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        if spec.get("holderIdentity") != self._identity:
            spec = {"acquireTime": now, "leaseTransitions": spec.get("leaseTransitions", -1) + 1}
        return {**spec, "holderIdentity": self._identity, "renewTime": now, "leaseDurationSeconds": self._seconds}

    async def _release(self) -> None:
        """Spares the next leader the wait. If it fails, the Lease runs out."""
        with suppress(HedgerowError, TimeoutError):
            async with asyncio.timeout(self._retry_seconds):
                lease = await self._client.get(self._ref)
                if lease and lease["spec"].get("holderIdentity") == self._identity:
                    await send(self._client, Patch(self._ref, {"spec": {"holderIdentity": None}}, meta_of(lease)))
