"""Keeps the status of one kind equal to what its planner says, writing only differences."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import msgspec

from hedgerow.api.kind import Kind, Reason, Status
from hedgerow.api.labels import PREFIX
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.errors import NotFound
from hedgerow.kube.events import Event
from hedgerow.kube.objects import Namespace, Ref, timestamp
from hedgerow.kube.queue import Queue
from hedgerow.model.conditions import stamped
from hedgerow.model.snapshot import Snapshot

K = TypeVar("K", bound=Kind)

_ORDINARY = (
    Reason.NOT_EXPORTED,
    Reason.PENDING,
    Reason.TERMINATING,
    Reason.WAITING,
    Reason.MOVED,
    Reason.PROGRESSING,
)  # not worth a Warning

# A status that sums up thousands of copies rests this many times as long as it took to compute.
_REST_FACTOR = 50
_SHORTEST_REST = 0.05


class StatusReconciler(Generic[K]):
    def __init__(
        self,
        ctx: LeaderContext,
        kind: type[K],
        planner: Callable[[Snapshot, K], Status | None],
        inputs: Collection[str],
        planned: Callable[[Ref], Awaitable[None]] = lambda ref: asyncio.sleep(0),
        warnings: Callable[[Any, Any], Iterable[tuple[str, str]]] = lambda old, new: (),
        input_of: Callable[[K], str] = lambda current: "",
    ) -> None:
        """`planner` returns None while it is too early to say. `planned` waits for the claims to be current.

        `warnings` gives the reason and message of each Event that a change of status calls for. `input_of` names one
        more cache that one object needs, so that another project's outage holds up no other.
        """
        self._ctx = ctx
        self._kind = kind
        self._planner = planner
        self._inputs = inputs
        self._input_of = input_of
        self._planned = planned
        self._warnings = warnings
        self._resting: dict[Ref, float] = {}
        self._queue: Queue[Ref] = ctx.serve(Queue(f"status/{kind.__name__}", self._report, 8, 4))
        ctx.follow(kind.resource, lambda ref, old, new: self._queue.add(ref, ref.namespace))

    async def _report(self, ref: Ref) -> None:
        ctx, loop = self._ctx, asyncio.get_running_loop()
        if ref in self._resting:
            self._queue.postpone(self._resting[ref] - loop.time(), ref, ref.namespace)
            return
        await self._planned(ref)
        while not self._is_informed(ref):
            await ctx.cache.until(lambda: self._is_informed(ref))
            await self._planned(ref)
        started = loop.time()
        with ctx.tracker.reading(self._queue, ref) as view:
            current = ctx.cache.get(self._kind, ref.namespace, ref.name)
            status = self._planner(view, current) if current and not self._is_leaving(current) else None
        if (rest := (loop.time() - started) * _REST_FACTOR) > _SHORTEST_REST:
            self._resting[ref] = loop.time() + min(rest, 2)
            loop.call_at(self._resting[ref], self._resting.pop, ref)
        if current and status:
            await self._write(current, status)

    def _is_informed(self, ref: Ref) -> bool:
        cache = self._ctx.cache
        own = self._input_of(current) if (current := cache.get(self._kind, ref.namespace, ref.name)) else ""
        return cache.has_synced([*self._inputs, own] if own in cache.informers else self._inputs)

    def _is_leaving(self, current: K) -> bool:
        namespace = self._ctx.cache.get(Namespace, "", current.metadata.namespace)
        waits_for_us = any(each.startswith(PREFIX) for each in current.metadata.finalizers)
        going = current.metadata.deletion_timestamp and not waits_for_us
        return bool(going or (namespace and namespace.metadata.deletion_timestamp))

    async def _write(self, current: K, status: Status) -> None:
        ctx, meta = self._ctx, current.metadata
        status = stamped(status, current.status, meta.generation, timestamp(datetime.now(UTC)))
        if status == current.status:
            return
        with suppress(NotFound):
            body = {"status": msgspec.to_builtins(status)}
            reply = await ctx.client.replace(current.ref, body, meta, subresource="status")
            ctx.cache.informers[current.resource].assume(reply)
            ready, changed = status.condition("Ready"), status.reason != current.status.reason
            if ready and changed and ready.status == "False" and ready.reason not in _ORDINARY:
                ctx.record(Event(current.ref, meta.uid, ready.reason, ready.message, warning=True))
            for reason, message in self._warnings(current.status, status):
                ctx.record(Event(current.ref, meta.uid, reason, message, warning=True))
