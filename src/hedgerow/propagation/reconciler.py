"""Takes one address at a time to where `decide` says it should be."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import islice

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED, ORIGIN
from hedgerow.controller.backoff import DriftBackoff
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.recheck import LiveRecheck
from hedgerow.kube.errors import ApiError, Conflict
from hedgerow.kube.events import Event
from hedgerow.kube.informer import State
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.kube.queue import Queue, Requeue
from hedgerow.model.copies import CopyAction, Observed, Operation, decide, observed_from, outcome_of
from hedgerow.model.desired import PENDING, PLACED, CopyState, DesiredObject, Origin, Outcome
from hedgerow.propagation.contents import Writer
from hedgerow.propagation.index import CopyIndex
from hedgerow.propagation.namespace_limiter import NamespaceLimiter
from hedgerow.propagation.plans import CopyPlanner, Plans

WORKERS = 96
WORKERS_PER_ORIGIN = 12  # more only lengthens the API server's queue for everyone

_MOST_OPERATIONS = 8
_LISTED_FOR_ONE_READ = 20  # objects in a list that cost the API server as much as one request
_SURVEY = "the copies are not read yet"
_WRITES = (Operation.CREATE, Operation.UPDATE, Operation.ADOPT, Operation.DELETE)


class CopyReconciler:
    def __init__(self, ctx: LeaderContext, planners: Sequence[CopyPlanner]) -> None:
        self.index = CopyIndex(ctx.tracker.copies_changed)
        self.writer = Writer(ctx.client, ctx.cache)
        self._ctx = ctx
        self._inputs = {planner.name: planner.inputs for planner in planners}
        self._managed = {planner.name: planner.resources for planner in planners}
        self._resources = {resource for planner in planners for resource in planner.resources}
        self._recheck = LiveRecheck(ctx.client, ctx.cache)
        self._repairs: DriftBackoff[Ref] = DriftBackoff()
        self._queue: Queue[Ref] = ctx.serve(Queue("copies", self._work, WORKERS, WORKERS_PER_ORIGIN))
        self._limiter = NamespaceLimiter(self._resume, self._stalled)
        self._unlabelled: dict[Ref, tuple[str, Origin]] = {}  # UID, and what it said before
        self._parked: set[Ref] = set()  # waiting for a cache, or the survey
        self.plans = Plans(ctx, planners, self.index, self._unsettled)
        ctx.startup_checks.add(_SURVEY)
        ctx.spawn(self._survey)
        ctx.tracker.read_copies = self.index.under
        ctx.listen(ctx.cache.state_listeners, self._unpark)
        for resource in self._resources:
            ctx.follow(resource, self._object_changed)

    async def _survey(self) -> None:
        """Withdrawals and new copies do not wait for this; only what turns on a copy's present content does."""
        await asyncio.gather(*map(self.writer.survey, self._resources))
        self._ctx.startup_checks.discard(_SURVEY)
        self._unpark()

    def _unsettled(self, placement: CopyState) -> None:
        assert placement.desired.origin
        tenant = placement.desired.origin.namespace
        # Withdrawals have a lane of their own: they do not wait behind the same owner's fan-out.
        self._queue.add(placement.desired.target, f"{tenant}/withdrawals" if placement.withdrawn else tenant)

    def _object_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if new is None:
            self.writer.forget(ref)
            for placement in () if self._queue.is_running(ref) else self.index.at(ref):
                placement.due = asyncio.get_running_loop().time()  # its namespace may have gone too
        if new is None or MANAGED in new.metadata.labels:
            self._unlabelled.pop(ref, None)
        elif old and old.metadata.uid == new.metadata.uid and (was := Origin.of(old.metadata)):
            self._unlabelled[ref] = new.metadata.uid, was
        if new and (origin := Origin.of(new.metadata)):
            self._queue.add(ref, origin.namespace)
        elif self.index.at(ref) or ref in self._unlabelled:
            self._queue.add(ref, ref.namespace)

    def _unpark(self) -> None:
        while self._parked:
            self._resume(self._parked.pop())

    def _resume(self, ref: Ref) -> None:
        self._queue.add(ref, ref.namespace)

    def _stalled(self, ref: Ref) -> None:
        """So that the status of an Export need not wait for its slowest receiver."""
        slow = Outcome(Reason.WAITING, f"Writes in {ref.namespace} get no answer. Check its admission webhooks.")
        for placement in self.index.at(ref):
            if placement.outcome == PENDING:
                self.index.resolve(placement, slow)

    async def _work(self, ref: Ref) -> None:
        self._ctx.tracker.release(self._queue, ref)
        with self._limiter.passing(ref):
            for _ in range(_MOST_OPERATIONS):
                if not await self._advance(ref):
                    return
        raise Conflict(409, "Conflict", f"{ref} keeps changing")

    async def _advance(self, ref: Ref) -> bool:
        """Takes one step, if there is one to take now."""
        self.plans.refresh(ref.namespace)
        self._queue.looks_again(ref)
        copies = [each for each in self.index.at(ref) if not each.withdrawn]
        present = self._present(ref)
        if not self._has_synced(ref, copies, present):
            self._parked.add(ref)
            raise Requeue
        action = decide([each.desired for each in copies], present)
        if action.operation is Operation.INSPECT and _SURVEY in self._ctx.startup_checks:
            self._parked.add(ref)
            raise Requeue
        self.index.close_withdrawn(
            ref, but=present.origin if present and action.operation is Operation.DELETE else None
        )
        report = partial(self._resolve, ref, list(self.index.at(ref)), action)
        if action.operation in (Operation.REST, Operation.YIELD):
            report(PLACED)
            return False
        if action.operation in _WRITES and self._ctx.settings.observe_only:
            message = f"observeOnly is set, or Hedgerow would {action.operation.name.lower()} {ref}."
            report(Outcome(Reason.OBSERVE_ONLY, message))
            return False
        if pause := self._pause_before_repair(ref, action, copies):
            self._queue.add_after(pause, ref, ref.namespace)
            raise Requeue
        if blocker := self._withdrawal_before(action):
            report(Outcome(Reason.WAITING, f"{ref} waits until {blocker} is gone."))
            raise Conflict(409, "Conflict", f"{blocker} goes first")
        try:
            await self._take(ref, action, copies, present)
        except ApiError as error:
            # The first refusal may come from the API server's own lagging view of a new namespace.
            if self._queue.has_failed(ref) and error.is_refusal:
                report(_refused(ref, action.operation, error))
            raise
        return True

    def _present(self, ref: Ref) -> Observed | None:
        meta = self._ctx.cache.meta(ref)
        if meta is None:
            return None
        uid, was = self._unlabelled.get(ref, ("", None))
        present = observed_from(ref, meta, self._managed, self._ctx.settings, was if uid == meta.uid else None)
        return present._replace(digest=self.writer.digest(ref, meta))

    def _has_synced(self, ref: Ref, copies: list[CopyState], present: Observed | None) -> bool:
        cache = self._ctx.cache
        if cache.informers[ref.resource].state is not State.SYNCED or not cache.has_synced([Namespace.resource]):
            return False
        origins = [each.desired.origin for each in copies] + [present.origin if present else None]
        return all(cache.has_synced(self._inputs[each.feature]) for each in origins if each)

    def _withdrawal_before(self, action: CopyAction) -> Ref | None:
        """A copy that must go first: a namespace's new owners must not find what its old ones shared."""
        if action.operation is not Operation.CREATE or not (action.winner and action.winner.opens_access):
            return None
        namespace = action.winner.target.namespace
        for resource in self._resources:
            for meta in self._ctx.cache.metas(resource, namespace):
                if MANAGED in meta.labels:
                    ref = Ref(resource, namespace, meta.name)
                    objects = [each.desired for each in self.index.at(ref) if not each.withdrawn]
                    if decide(objects, self._present(ref)).operation is Operation.DELETE:
                        return ref
        return None

    def _pause_before_repair(self, ref: Ref, action: CopyAction, copies: list[CopyState]) -> float:
        """Drift is repaired at once, but a controller that keeps undoing the repair is not raced."""
        drifted = action.operation in _WRITES and any(
            each.desired is action.winner and each.outcome == PLACED for each in copies
        )
        return self._repairs.pause(ref) if drifted else 0

    async def _take(self, ref: Ref, action: CopyAction, copies: list[CopyState], present: Observed | None) -> None:
        winner = action.winner
        if present and action.operation is Operation.INSPECT:
            await self.writer.inspect(ref, present.meta)
        elif present and action.operation is Operation.DELETE:
            await self._withdraw(ref, present)
        elif winner and await self._still_stands(next(each for each in copies if each.desired is winner)):
            await self._write(winner, present)

    async def _still_stands(self, placement: CopyState) -> bool:
        """Two watches have no order between them, so a rotation could otherwise overtake a withdrawal."""
        desired, ref = placement.desired, placement.desired.target
        if not (stale := self._recheck.stale(desired, placement.due)):
            return True
        if self._is_fanning_out(desired):
            self._recheck.list_ahead(desired, stale, placement.due)
        if behind := await self._recheck.settle(stale, placement.due):
            with self._ctx.tracker.reading(self._queue, ref) as view:  # so that the watch ends the wait
                for each in behind:
                    view.meta(each)
            raise Conflict(409, "Conflict", f"{behind[0]} has changed; waiting for the watch to say how")
        self.plans.refresh(ref.namespace)
        return placement in self.index.at(ref) and not placement.withdrawn

    def _is_fanning_out(self, desired: DesiredObject) -> bool:
        """Whether so many receivers of its owner are next that one list costs less than a read for each."""
        assert desired.origin
        tenant = desired.origin.namespace
        many = max(len(self._ctx.cache.all(Namespace)) // _LISTED_FOR_ONE_READ, _LISTED_FOR_ONE_READ)
        if self.plans.is_busy_with(tenant):  # a list counts only for what was planned before it
            return False
        return len({each.namespace for each in islice(self._queue.waiting_in(tenant), 4 * many)}) >= many

    async def _write(self, desired: DesiredObject, present: Observed | None) -> None:
        assert desired.content
        if present is None:
            await self.writer.create(desired.target, desired.content)
            return
        try:
            await self.writer.update(desired.target, desired.content, present.meta)
        except ApiError as error:
            if error.immutable:
                await self.writer.delete(desired.target, present.meta, orphan=present.is_proxy)
            elif error.is_refusal and await self._holds_too_much(desired, present):
                await self._withdraw(desired.target, present)
            else:
                raise

    async def _holds_too_much(self, desired: DesiredObject, present: Observed) -> bool:
        """A receiver must not keep what was withdrawn by refusing the narrower copy."""
        if desired.content is None or present.origin in (None, desired.origin):
            return False
        body = await self._ctx.client.get(desired.target)
        return body is not None and not desired.content.covers(body)

    async def _withdraw(self, ref: Ref, present: Observed) -> None:
        meta = present.meta
        consents = [each.desired.consents[0] for each in self.index.at(ref) if each.desired.consents]
        await self.writer.delete(ref, meta, orphan=present.is_proxy)
        about, uid = ref, meta.uid
        for consent in consents:
            if consent.namespace == ref.namespace and (receiver := self._ctx.cache.meta(consent)):
                about, uid = consent, receiver.uid
        source = meta.annotations.get(ORIGIN, "elsewhere")
        message = f"Deleted {ref}, a copy of {source}: the consent to it has ended or narrowed, or its source is gone."
        self._ctx.record(Event(about, uid, "Withdrawn", message))

    def _resolve(self, ref: Ref, considered: list[CopyState], action: CopyAction, result: Outcome) -> None:
        for placement in self.index.at(ref):
            if placement in considered:  # the plan may have moved on during a request
                outcome = result if placement.withdrawn else outcome_of(placement.desired, action, result)
                self.index.resolve(placement, outcome)


def _refused(ref: Ref, operation: Operation, error: ApiError) -> Outcome:
    verb = "read" if operation is Operation.INSPECT else operation.name.lower()
    return Outcome(
        Reason.WRITE_REFUSED,
        f"Cannot {verb} {ref}: {error}. Check that namespace's quotas and policies; Hedgerow keeps trying.",
    )
