"""Keeps the status of one kind equal to what its planner says, writing only differences."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.kind import AUTHOR_AUTHORIZED, EXPIRING, Kind, Reason, Status
from hedgerow.api.labels import PREFIX
from hedgerow.authz.authors import is_used_up
from hedgerow.controller.authors import AuthorCheck, identity_of, with_author
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.changes import Update
from hedgerow.kube.errors import NotFound, Requeue
from hedgerow.kube.events import Event
from hedgerow.kube.objects import Meta, Ref, Undecodable, timestamp
from hedgerow.model.conditions import ReadyCondition, stamped
from hedgerow.model.decision import Housekeeping
from hedgerow.model.hierarchy import living
from hedgerow.model.planners import StatusPlanner
from hedgerow.model.snapshot import Snapshot

# Reasons that are not worth a Warning Event.
_ORDINARY = (
    Reason.NOT_EXPORTED,
    Reason.PENDING,
    Reason.TERMINATING,
    Reason.WAITING,
    Reason.MOVED,
    Reason.PROGRESSING,
    Reason.SUSPENDED,
)
# After a status is computed, it is not computed again for this many times as long as that took.
_REST_FACTOR = 50

_SHORTEST_REST = 0.05
_REST_FOR_USE = 1


class _Report(NamedTuple):
    meta: Meta
    old: Status
    new: Status


class StatusReconciler(Reconciler[Ref, _Report | None]):
    workers, tenant_workers = 32, 4

    def __init__(
        self,
        ctx: LeaderContext,
        kind: type[Kind],
        planner: StatusPlanner,
        planned: Callable[[Ref, str], Awaitable[None]],
    ) -> None:
        """`planned` waits until an object's copies in a namespace are planned."""
        super().__init__(ctx)
        self.name, self.follows = f"status/{kind.__name__}", (kind.resource,)
        self._store = ctx.cache.informers[kind.resource].store
        self._planner = planner
        self._planned = planned
        self._resting: dict[Ref, float] = {}

    async def prepare(self, ref: Ref) -> None:
        if ref in self._resting:
            self.runner.queue.postpone(
                self._resting[ref] - asyncio.get_running_loop().time(), ref, self.runner.own_lane(ref)
            )
            raise Requeue
        if self._planner.copies_in and isinstance(self._store.get(ref.namespace, ref.name), Kind):
            await self._planned(ref, self._planner.copies_in(ref))

    def can_plan(self, ref: Ref) -> bool:
        cache, current = self.ctx.cache, self._store.get(ref.namespace, ref.name)
        own = self._planner.input_of(current) if isinstance(current, Kind) else ""
        return cache.has_synced(self._planner.inputs) and (own not in cache.informers or cache.has_synced([own]))

    def plan(self, view: Snapshot, ref: Ref) -> _Report | None:
        current, loop = self._store.get(ref.namespace, ref.name), asyncio.get_running_loop()
        if current is None or _is_leaving(current.metadata) or self._awaits_namespace(view, ref):
            return None
        if isinstance(current, Undecodable):
            return _undecodable(current)
        started = loop.time()
        status = (
            self._with_author(view, current)
            if current.is_consent and not view.settings.confined
            else self._planner.plan(view, current)
        )
        rest = (loop.time() - started) * _REST_FACTOR
        ready = current.status.condition("Ready")
        if ready and ready.reason not in _ORDINARY and self._planner.reports_use(current):
            rest = max(rest, _REST_FOR_USE)
        if rest > _SHORTEST_REST:
            self._resting[ref] = loop.time() + min(rest, 2)
            loop.call_at(self._resting[ref], self._resting.pop, ref)
        return _Report(current.metadata, current.status, status) if status else None

    def _with_author(self, view: Snapshot, current: Kind) -> Status | None:
        check = view.result(AuthorCheck, current.ref)
        if check is None or check.identity != identity_of(current.metadata):
            return None
        status = self._planner.plan(view, current)
        # A loss of access, and its end, are reported even while the rest cannot be.
        is_current = current.status.observed_generation == current.metadata.generation
        stops = check.decision.denied and view.settings.authors.on_lost_access != "Report"
        if status is None and (stops or (is_current and (check.decision.denied or current.author_lost_access))):
            status = current.status
        if status is None or is_used_up(view, replace(current, status=status)):
            return status
        return with_author(view, current, status, check.decision)

    async def apply(self, ref: Ref, report: _Report | None) -> None:
        if report is None:
            return
        meta, old, writer = report.meta, report.old, self.ctx.writer
        new = stamped(report.new, old, meta.generation, timestamp(datetime.now(UTC)))
        if new == old:
            return
        with suppress(NotFound):
            await writer.write(Update(ref, {"status": msgspec.to_builtins(new)}, meta, "status"), Housekeeping.STATUS)
            ready = new.condition("Ready")
            if ready and new.reason != old.reason and ready.status == "False" and ready.reason not in _ORDINARY:
                writer.record(Event(ref, meta.uid, ready.reason, ready.message, warning=True))
            author, before = new.condition(AUTHOR_AUTHORIZED), old.condition(AUTHOR_AUTHORIZED)
            if author and author.status == "False" and (before is None or before.status != "False"):
                writer.record(Event(ref, meta.uid, "AuthorLostAccess", author.message, warning=True))
            if expiring := new.newly(EXPIRING, old):
                writer.record(Event(ref, meta.uid, EXPIRING, expiring.message, warning=True))
            for reason, message in () if type(new) is Status else self._planner.warnings(old, new):
                writer.record(Event(ref, meta.uid, reason, message, warning=True))

    def _awaits_namespace(self, view: Snapshot, ref: Ref) -> bool:
        """Nothing is planned in one that the watch has not shown yet, which would look as if all were in place."""
        if not ref.namespace or living(self.ctx.cache, ref.namespace):  # so that its other changes cause no work
            return False
        return living(view, ref.namespace) is None


def _is_leaving(meta: Meta) -> bool:
    return bool(meta.deletion_timestamp) and not any(finalizer.startswith(PREFIX) for finalizer in meta.finalizers)


def _undecodable(current: Undecodable) -> _Report:
    old = Status()
    with suppress(msgspec.ValidationError):
        old = msgspec.convert(current.status, Status)
    message = f"It cannot be decoded: {current.error}. It grants and removes nothing until you correct or delete it."
    status = Status(conditions=ReadyCondition(Reason.UNDECODABLE, message, stalled=True).conditions())
    return _Report(current.metadata, old, status)
