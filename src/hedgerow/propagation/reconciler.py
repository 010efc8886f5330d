"""Brings one address at a time to the state that `decide` chooses for it."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED, ORIGIN
from hedgerow.controller.background import DerivedReconciler
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.controller.writer import Refused, Skipped
from hedgerow.kube.errors import ApiError, Stale
from hedgerow.kube.events import Event
from hedgerow.kube.informer import WatchState
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.kube.shares import Lane
from hedgerow.model.copies import CopyAction, Observed, Operation, decide, observed_from, outcome_of
from hedgerow.model.desired import CopyState, DesiredObject, Origin
from hedgerow.model.planners import CopyPlanner
from hedgerow.model.problem import PENDING, PLACED, Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.contents import CopyContents
from hedgerow.propagation.hooks import CopyHook
from hedgerow.propagation.index import CopyIndex
from hedgerow.propagation.namespace_limiter import NamespaceLimiter
from hedgerow.propagation.plans import PlanReconciler

_MOST_OPERATIONS = 8
_LISTED_FOR_ONE_READ = 20  # objects in a list that cost the API server as much as one request
_LIST_PATIENCE_SECONDS = 0.25  # after that, a write reads its own receiver while the list goes on
_WRITES_CONTENT = (Operation.CREATE, Operation.UPDATE)
_INITIAL_LIST = "the copies are not read yet"


class _Plan(NamedTuple):
    action: CopyAction
    present: Observed | None
    winner: CopyState | None


class CopyReconciler(Reconciler[Ref, _Plan]):
    name, workers = "copies", 96
    tenant_workers = 12  # more only lengthens the API server's queue for everyone

    def __init__(
        self, ctx: LeaderContext, planners: Sequence[CopyPlanner], hooks: Sequence[CopyHook], derived: DerivedReconciler
    ) -> None:
        super().__init__(ctx)
        self._hooks = hooks
        self.follows = {resource for planner in planners for resource in planner.resources}
        self.index = CopyIndex(ctx.tracker.copies_changed)
        self.contents = CopyContents(ctx, hooks)
        self.plans = PlanReconciler(ctx, planners, self.index, self.runner, derived)
        self._inputs = {planner.name: planner.inputs for planner in planners}
        self._managed = {planner.name: planner.resources for planner in planners}
        self._may_withdraw = {planner.name: planner.may_withdraw for planner in planners}
        self._limiter = NamespaceLimiter(self.runner.add, self._stalled)
        self._unlabelled: dict[Ref, tuple[str, Origin]] = {}  # copies that lost their label: UID, and former origin
        ctx.startup_checks.add(_INITIAL_LIST)
        ctx.tracker.read_copies = self.index.under

    def start(self) -> None:
        self.ctx.tasks.create_task(self._list_copies())

    async def _list_copies(self) -> None:
        """Withdrawals and new copies do not wait for this; only what depends on a copy's present content does."""
        await asyncio.gather(*map(self.contents.list_copies, self.follows))
        self.ctx.startup_checks.discard(_INITIAL_LIST)
        self.runner.resume()

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        is_copy = new is not None and MANAGED in new.metadata.labels
        if old:
            self.contents.forget(ref, old.metadata, is_gone=new is None)
        if new is None:
            for state in () if self.runner.queue.is_running(ref) else self.index.at(ref):
                state.due = asyncio.get_running_loop().time()  # its namespace may have gone too
        if new is None or is_copy:
            self._unlabelled.pop(ref, None)
        elif old and old.metadata.uid == new.metadata.uid and (was := Origin.of(old.metadata)):
            self._unlabelled[ref] = new.metadata.uid, was
        return (ref,) if is_copy or self.index.at(ref) or ref in self._unlabelled else ()

    def lane_of(self, ref: Ref, new: Object | None) -> Lane:
        origin = Origin.of(new.metadata) if new else None
        return Lane(self.ctx.cache.tenant_of(origin.namespace if origin else ref.namespace))

    def owner_of(self, ref: Ref) -> str:
        return self.ctx.cache.tenant_of(ref.namespace)

    def can_plan(self, ref: Ref) -> bool:
        self.plans.refresh(ref.namespace)
        cache = self.ctx.cache
        if not ref.namespace:  # where its resource is no longer served, the address must still come to rest
            return cache.has_synced([ref.resource])
        return cache.informers[ref.resource].state is WatchState.SYNCED and cache.has_synced([Namespace.resource])

    def plan(self, view: Snapshot, ref: Ref) -> _Plan:
        states, present = self._desired_at(ref), self._observed(ref)
        origins = (*(state.desired.origin for state in states), present.origin if present else None)
        action = decide([state.desired for state in states], present)
        unlisted = action.operation is Operation.INSPECT and _INITIAL_LIST in self.ctx.startup_checks
        if unlisted or not all(self._is_planned(origin.feature, ref.namespace) for origin in origins if origin):
            self.runner.park(ref)
        return _Plan(action, present, next((state for state in states if state.desired is action.winner), None))

    async def apply(self, ref: Ref, planned: _Plan) -> None:
        if (
            planned.winner
            and planned.action.operation in _WRITES_CONTENT
            and await self._list_receivers_ahead(planned.winner)
        ):
            planned = self.runner.plan(ref)
        with self._limiter.turn(ref):
            for _ in range(_MOST_OPERATIONS):
                if not await self._advance(ref, planned) or self._has_settled(ref, planned):
                    return
                planned = self.runner.plan(ref)
                self.runner.require_quiet(ref)
        raise Stale(f"{ref} keeps changing")

    def _has_settled(self, ref: Ref, done: _Plan) -> bool:
        """Ends the usual write, of the only object that is or was wanted there, without planning it again."""
        states, meta, winner = self.index.at(ref), self.ctx.cache.meta(ref), done.winner
        if winner is None and meta is None and all(state.withdrawn for state in states):
            self.index.close_withdrawn(ref, but=None)
        elif winner and winner.desired.content and meta and states == (winner,) and not winner.withdrawn:
            is_as_wanted = self.contents.digest(ref, meta) == winner.desired.content.digest
            if not (is_as_wanted and done.action.operation in _WRITES_CONTENT and MANAGED in meta.labels):
                return False
            self.index.resolve(winner, PLACED)
        else:
            return False
        self.runner.queue.discard(ref)
        return True

    async def _advance(self, ref: Ref, planned: _Plan) -> bool:
        """Carries out one operation, if there is one to carry out now."""
        action, present, _ = planned
        deleting = present.origin if present and action.operation is Operation.DELETE else None
        self.index.close_withdrawn(ref, but=deleting)
        report = partial(self._report, ref, set(self.index.at(ref)), action)
        if action.operation in (Operation.REST, Operation.YIELD):
            report(PLACED)
            return False
        verb = "read" if action.operation is Operation.INSPECT else action.operation.name.lower()
        try:
            if present and action.operation is Operation.INSPECT:
                await self.contents.inspect(ref, present.meta)
                return True
            self.ctx.writer.check(ref, verb)
            if blocker := self._withdrawal_before(action):
                report(Outcome(Reason.WAITING, f"{ref} waits until {blocker} is gone."))
                raise Stale(f"{blocker} goes first")
            await self._write(ref, planned)
        except Skipped as skipped:
            report(skipped.outcome)
            return False
        except ApiError as error:
            # The first refusal may come from the API server's own lagging view of a new namespace.
            if self.runner.queue.has_failed(ref) and error.is_refusal:
                suspects = "that namespace's quotas and policies" if ref.namespace else "its content and your policies"
                message = f"Cannot {verb} {ref}: {error}. Check {suspects}; Hedgerow keeps trying."
                report(Outcome(Reason.WRITE_REFUSED, message))
            raise
        return True

    async def _write(self, ref: Ref, planned: _Plan) -> None:
        _, present, winner = planned
        if winner is None:
            assert present
            return await self._withdraw(ref, present)
        if winner.outcome == PLACED:
            self.ctx.writer.back_off(ref)
        try:
            all_consents = partial(self._consents_to, ref, winner.desired.origin)
            await self.contents.write(winner, present.meta if present else None, all_consents)
        except Refused as error:
            if present and error.immutable:
                await self.contents.delete(ref, present.meta, winner.desired.because, orphan=present.is_proxy)
            elif present and await self._holds_too_much(winner.desired, present):
                await self._withdraw(ref, present)
            else:
                raise

    def current_consents(self, copy: Ref, origin: Origin) -> list[tuple[Ref, ...]] | None:
        """Of each desired object that the copy satisfies. None while its namespace cannot be planned."""
        self.plans.refresh(copy.namespace)
        is_planned = origin.feature not in self._inputs or self._is_planned(origin.feature, copy.namespace)
        return self._consents_to(copy, origin) if is_planned else None

    def _consents_to(self, copy: Ref, origin: Origin | None) -> list[tuple[Ref, ...]]:
        objects = (state.desired for state in self._desired_at(copy))
        return [
            desired.consents for desired in objects if origin and desired.origin and origin.same_source(desired.origin)
        ]

    def _desired_at(self, ref: Ref) -> list[CopyState]:
        return [each for each in self.index.at(ref) if not each.withdrawn]

    def _observed(self, ref: Ref) -> Observed | None:
        meta = self.ctx.cache.meta(ref)
        if meta is None:
            return None
        uid, was = self._unlabelled.get(ref, ("", None))
        present = observed_from(ref, meta, self._managed, self.ctx.settings, was if uid == meta.uid else None)
        return present._replace(digest=self.contents.digest(ref, meta))

    def _is_planned(self, feature: str, namespace: str) -> bool:
        return self.ctx.cache.has_synced(self._inputs[feature]) and not self.plans.has_failed(feature, namespace)

    def _withdrawal_before(self, action: CopyAction) -> Ref | None:
        """A withdrawn copy that must be deleted first, so that a namespace's new owners cannot read it."""
        if action.operation is not Operation.CREATE or not (action.winner and action.winner.opens_access):
            return None
        namespace = action.winner.target.namespace
        for resource in self.follows:
            for meta in self.ctx.cache.metas(resource, namespace):
                if origin := Origin.of(meta):
                    ref = Ref(resource, namespace, meta.name)
                    if self.plans.has_failed(origin.feature, namespace) or self._is_to_be_deleted(ref, origin):
                        return ref
        return None

    def _is_to_be_deleted(self, ref: Ref, held: Origin) -> bool:
        objects = [each.desired for each in self._desired_at(ref)]
        is_kept = any(each.origin == held for each in objects)  # a shortcut, as this is asked of every copy
        return not is_kept and decide(objects, self._observed(ref)).operation is Operation.DELETE

    async def _list_receivers_ahead(self, state: CopyState) -> bool:
        """When many receivers of one owner are next, a list of their Namespaces or Imports costs less than reads.

        Returns whether it has waited.
        """
        desired, recheck, plans = state.desired, self.ctx.writer.recheck, self.plans.runner.queue
        here = desired.target.namespace
        own = (
            each for each in desired.because.depends_on if each.uid and here == (each.ref.namespace or each.ref.name)
        )
        if not (stale := recheck.stale(own, state.due)):
            return False
        lane = Lane(self.ctx.cache.tenant_of(desired.origin.namespace if desired.origin else ""))
        many = max(self.ctx.cache.count(Namespace.resource) // _LISTED_FOR_ONE_READ, _LISTED_FOR_ONE_READ)
        if self.runner.queue.waiting_in(lane) + plans.waiting_in(lane) < many:
            return False
        with suppress(TimeoutError):  # a list confirms only what was planned before it
            async with asyncio.timeout(_LIST_PATIENCE_SECONDS):
                await plans.until_drained(lane)
                if len({each.namespace for each in islice(self.runner.queue.keys_in(lane), 4 * many)}) >= many:
                    await asyncio.gather(*(recheck.list_ahead(each.ref.resource, state.due) for each in stale))
        return True

    async def _holds_too_much(self, desired: DesiredObject, present: Observed) -> bool:
        """A receiver must not keep what was withdrawn by refusing the narrower copy."""
        if desired.content is None or present.origin in (None, desired.origin):
            return False
        body = await self.ctx.client.get(desired.target)
        return body is not None and not desired.content.covers(body)

    async def _withdraw(self, ref: Ref, present: Observed) -> None:
        meta = present.meta
        consents = [each.desired.consents[0] for each in self.index.at(ref) if each.desired.consents]
        assert present.origin, "only a copy is withdrawn"
        because = self._may_withdraw[present.origin.feature](self.ctx.cache, ref)
        await self.contents.delete(ref, meta, because, orphan=present.is_proxy)
        about, uid = ref, meta.uid
        for consent in consents:
            if consent.namespace == ref.namespace and (receiver := self.ctx.cache.meta(consent)):
                about, uid = consent, receiver.uid
        source = meta.annotations.get(ORIGIN, "elsewhere")
        message = f"Deleted {ref}, a copy of {source}: the consent to it has ended or narrowed, or its source is gone."
        remarks = filter(None, (hook.after_withdrawal(ref) for hook in self._hooks))
        self.ctx.writer.record(Event(about, uid, "Withdrawn", " ".join((message, *remarks))))

    def _report(self, ref: Ref, considered: set[CopyState], action: CopyAction, result: Outcome) -> None:
        for state in self.index.at(ref):
            if state in considered:  # the plan may have moved on during a request
                self.index.resolve(state, result if state.withdrawn else outcome_of(state.desired, action, result))

    def _stalled(self, ref: Ref) -> None:
        """Reports a slow namespace, so that the status of an Export need not wait for its slowest receiver."""
        where = ref.namespace or "the cluster scope"
        slow = Outcome(Reason.WAITING, f"Writes in {where} get no answer. Check its admission webhooks.")
        for state in self.index.at(ref):
            if state.outcome == PENDING:
                self.index.resolve(state, slow)
