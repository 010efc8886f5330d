"""Restarts the workloads of each copy that is marked as changed, and takes the mark off once all have rolled."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import structlog

from hedgerow.api.labels import CHANGED, RESTARTED_FOR
from hedgerow.authz.workloads import may_restart_for_any
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.controller.writer import Refused
from hedgerow.features.restarts.pace import Pace
from hedgerow.features.restarts.plan import RestartRollout, changes_of, plan, source_of
from hedgerow.kube.changes import Patch
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.model.changed_keys import last_change
from hedgerow.model.decision import Decision, unknown
from hedgerow.model.desired import Origin
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Cluster, Snapshot
from hedgerow.model.workloads import USABLE, WORKLOADS, Outdated, Workload
from hedgerow.propagation.reconciler import CopyReconciler

log = structlog.get_logger()

_SETTLING = timedelta(seconds=2)  # so that copies which change together cause one rollout, and the caches catch up
_RETRY_SECONDS = 30
_WAITS = "It waits for its turn to be restarted."


class _Plan(NamedTuple):
    copy: Meta
    because: Decision
    rollout: RestartRollout
    has_settled: bool


class RestartReconciler(Reconciler[Ref, _Plan | None]):
    name, workers, tenant_workers, outcome_type = "restarts", 8, 2, Outdated

    def __init__(self, ctx: LeaderContext, copies: CopyReconciler) -> None:
        super().__init__(ctx)
        self._copies = copies
        self.follows = [each for each in USABLE if each in ctx.cache.informers]
        self.inputs = (*self.follows, Namespace.resource, *(workload.resource for workload in WORKLOADS))
        self._pace = Pace(ctx.settings.restarts_per_minute)
        self._refusals: dict[Ref, dict[Ref, str]] = {}  # by copy and workload

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        return (ref,) if new and CHANGED in new.metadata.annotations else ()

    def plan(self, view: Snapshot, copy: Ref) -> _Plan | None:
        meta, changes = self.ctx.cache.meta(copy), changes_of(self.ctx.cache, copy)
        if not (meta and changes):
            return None
        view.meta(copy)
        because = self._may_restart(view, copy, meta)
        rollout = RestartRollout([], []) if because.denied else plan(view, copy, changes)
        # A source that keeps changing must not put the restart off for ever, so the change is no part of that key.
        since = view.first_asked((self.name, copy) if rollout.due else (self.name, copy, meta.annotations[CHANGED]))
        has_settled = view.passed(since + _SETTLING)
        return _Plan(meta, because, rollout, has_settled)

    def _may_restart(self, view: Cluster, copy: Ref, meta: Meta) -> Decision:
        origin = Origin.of(meta)
        assert origin
        all_consents = self._copies.current_consents(copy, origin)
        if all_consents is None:
            return unknown("Its consents are not read yet.")
        return may_restart_for_any(view, all_consents)

    async def apply(self, copy: Ref, planned: _Plan | None) -> Result:
        if not (planned and planned.rollout.due):
            self._pace.forget(copy)
            self._refusals.pop(copy, None)
        if planned is None:
            return Result()
        meta, because, rollout, has_settled = planned
        if not (because.allowed or because.denied):
            return Result(_outdated(rollout, because.message), _RETRY_SECONDS)
        if has_settled and not (rollout.due or rollout.rolling):
            await self._copies.contents.clear_state(copy, meta)
            return Result()
        if not (rollout.due and has_settled):
            return Result(_outdated(rollout, _WAITS))
        refusals, source = self._refusals.setdefault(copy, {}), source_of(self.ctx.cache, meta)
        for each in sorted(rollout.due, key=lambda each: each.ref in refusals):  # a refused one holds up no other
            if pause := self._pace.pause(copy, source, self.owner_of(copy), asyncio.get_running_loop().time()):
                return Result(_outdated(rollout, _WAITS, refusals), pause)
            try:
                await self._restart(each, because)
            except Refused as error:
                refusals[each.ref] = error.outcome.message
        return Result(_outdated(rollout, _WAITS, refusals), _RETRY_SECONDS if refusals else None)

    async def _restart(self, workload: Workload, because: Decision) -> None:
        """The Pod template gets the time of every change that is under way, as its new Pods read them all."""
        followed = (use for use in workload.uses if use.resource in self.follows)
        changes = {last_change(changes_of(self.ctx.cache, use), workload.keys_read(use)) for use in followed}
        stamp = ",".join(sorted(filter(None, changes)))
        self.ctx.writer.back_off((workload.ref, stamp))
        patch = {"spec": {"template": {"metadata": {"annotations": {RESTARTED_FOR: stamp}}}}}
        with suppress(NotFound):
            await self.ctx.writer.write(Patch(workload.ref, patch, Meta(uid=workload.metadata.uid)), because)
            log.info("workload restarted", object=str(workload.ref))

    def failed(self, copy: Ref, planned: _Plan | None, problem: Outcome) -> Outdated | None:
        return _outdated(planned.rollout, problem.message) if planned else None


def _outdated(rollout: RestartRollout, why_due: str, refusals: Mapping[Ref, str] = {}) -> Outdated:
    return Outdated((*((each.ref, refusals.get(each.ref, why_due)) for each in rollout.due), *rollout.rolling))
