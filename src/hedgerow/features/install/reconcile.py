"""Decides when each install gets a run, and uninstalls it when it is deleted."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import structlog
from msgspec.structs import replace

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall, ScopedInstallStatus
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INSTALL_FINALIZER
from hedgerow.authz.rbac import TooManyPermissions
from hedgerow.authz.retention import deletes_its_objects
from hedgerow.authz.withdrawals import may_uninstall
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.finalizers import removals
from hedgerow.controller.polling import Pauses
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.controller.writer import Skipped
from hedgerow.features.install.bundles import Bundles
from hedgerow.features.install.plan import WATCHES, Surroundings, read_surroundings, surroundings_of
from hedgerow.features.install.run import InstallRun, Shared
from hedgerow.features.install.state import Facts, State, state_of
from hedgerow.features.install.status import InstallResult
from hedgerow.kube import informer as informers
from hedgerow.kube.errors import ApiError, NotFound, Requeue
from hedgerow.kube.events import Event
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.model.conditions import ReadyCondition
from hedgerow.model.decision import Housekeeping
from hedgerow.model.history import listed
from hedgerow.model.problem import Outcome, Problem
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()

# No watch reports the end of these, so they are polled with backoff.
_UNWATCHED = (
    Reason.PROGRESSING, Reason.UNHEALTHY, Reason.CONFLICT, Reason.WRITE_REFUSED,
    Reason.SOURCE_UNAVAILABLE, Reason.SOURCE_NOT_FOUND,
)  # fmt: skip
_RUNS_AFTER_DELETION = 120


class InstallReconciler(Reconciler[Ref, Surroundings | None]):
    name, workers, tenant_workers = "installs", 16, 2
    follows, outcome_type = (ScopedInstall.resource,), InstallResult
    inputs = (*WATCHES, Namespace.resource, ScopedInstall.resource, Approval.resource, InstallPolicy.resource)

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._shared = Shared(Bundles(ctx))
        self._pauses: Pauses[Ref] = Pauses()
        self._tombstones: dict[Ref, tuple[ScopedInstall, int]] = {}  # with the runs that are left
        self._running: dict[Ref, asyncio.Timeout] = {}
        self._too_few: dict[Ref, object] = {}  # the account's rights, where the last run lacked some

    def start(self) -> None:
        self._shared.bundles.start()

    def gauges(self) -> Iterable[Gauge]:
        return self._shared.bundles.gauges()

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        same = old is not None and new is not None and old.metadata.uid == new.metadata.uid
        if isinstance(old, ScopedInstall) and not same and self.ctx.settings.confined:
            self._tombstones[ref] = old, _RUNS_AFTER_DELETION
        if old and new and same and old.metadata.generation == new.metadata.generation:
            return []
        self._pauses.forget(ref)
        self._shared.verified.pop(ref, None)  # under another ignoreDrift
        if (running := self._running.get(ref)) and not running.expired():  # a slow fetch must not outlast its spec
            running.reschedule(0)
        return [ref]

    def plan(self, view: Snapshot, ref: Ref) -> Surroundings | None:
        return view.derive(read_surroundings, ref, self.ctx.client.home) if self.ctx.cache.meta(ref) else None

    async def apply(self, ref: Ref, now: Surroundings | None) -> Result | None:
        if ref in self._tombstones:
            await self._uninstall_deleted(ref)
            now = self.runner.plan(ref)
        install, too_few = self.ctx.cache.get(ScopedInstall, ref.namespace, ref.name), self._too_few.pop(ref, None)
        if install is None or now is None:
            self._shared.bundles.forget(ref)
            self._shared.verified.pop(ref, None)
            self._shared.settled.pop(ref, None)
            return Result()
        run = InstallRun(self.ctx, self._shared, install, now)
        match state_of(Facts.of(install, now)):
            case State.RELEASED | State.GOING_WITH_NAMESPACE:
                return None
            case State.ABANDONING:
                self.ctx.writer.check(install.ref, "uninstall")
                await run.retire(may_uninstall(install, is_gone=False))
                await run.store.remove_finalizer()
                return None
            case State.UNINSTALLING:
                return await self._uninstall(install, now, run)
        rights = now.unusable, now.bound_rules
        if too_few not in (None, rights):
            self._report_new_rights(install)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._running[ref]:
                    outcome = await _outcome(run)
                    if outcome.reason is Reason.MISSING_PERMISSIONS:
                        self._too_few[ref] = rights
                    return self._result(install, now, run, outcome)
        finally:
            del self._running[ref]
        return None

    def _report_new_rights(self, install: ScopedInstall) -> None:
        """A run can take minutes, in which status would go on asking for what has been given."""
        meta, again = install.metadata, "Its account's rights have changed, so it is being planned again."
        conditions = ReadyCondition(Reason.PENDING, again).conditions()
        status = replace(install.status, observed_generation=meta.generation, conditions=conditions)
        self.ctx.tracker.publish(InstallResult, install.ref, InstallResult(meta.uid, status))

    async def _uninstall(self, install: ScopedInstall, now: Surroundings, run: InstallRun) -> Result | None:
        self.ctx.writer.check(install.ref, "uninstall")
        left = await run.uninstall(may_uninstall(install, is_gone=False))
        if left and not (now.unusable or now.namespace_is_leaving):
            reason, message = min(left.values(), key=lambda outcome: outcome.reason is Reason.PROGRESSING)
            stuck = f"{message} To leave the objects, set deletionPolicy: Keep."
            if install.ref in left:
                stuck += f" To skip the hooks, run `hedgerow suspend {install.ref.name}`."
            return self._result(install, now, run, Outcome(reason, stuck))
        going = install.metadata.namespace if now.namespace_is_leaving else None
        self._report_leftovers(install, now, [ref for ref in left if ref.namespace != going])
        await run.retire(may_uninstall(install, is_gone=False))
        await run.store.remove_finalizer()
        return None

    async def _uninstall_deleted(self, ref: Ref) -> None:
        """A confined operator sets no finalizer, so it uninstalls from what it last saw."""
        install, runs = self._tombstones[ref]
        now = surroundings_of(self.ctx.cache, install, self.ctx.client.home)
        run, because = InstallRun(self.ctx, self._shared, install, now), may_uninstall(install, is_gone=True)
        with suppress(Skipped):
            if deletes_its_objects(install):
                left = await run.uninstall(because)
                if left and runs and not now.unusable:
                    self._tombstones[ref] = install, runs - 1
                    raise Requeue(1)
                self._report_leftovers(install, now, list(left))
            await run.retire(because, is_gone=True)
        del self._tombstones[ref]

    def _result(self, install: ScopedInstall, now: Surroundings, run: InstallRun, outcome: Outcome) -> Result:
        ref, seconds = install.ref, self._shared.bundles.sources.seconds_until_due(install)
        status = ScopedInstallStatus(
            observed_generation=install.metadata.generation,
            conditions=ReadyCondition(*outcome, ready=outcome.reason is Reason.INSTALLED).conditions(),
            revision=run.revision,
            applied_digest=run.inventory.digest,
            plan=run.plan,
            history=listed(ref, run.inventory.history),
        )
        if self._is_unwatched(outcome.reason):
            circumstances = run.inventory.hooks, run.inventory.history[-1:], now.bound_rules
            seconds = min(seconds, self._pauses.next(ref, circumstances))
        else:
            self._pauses.forget(ref)
        return Result(InstallResult(install.metadata.uid, status), seconds)

    def _is_unwatched(self, reason: Reason) -> bool:
        """A confined operator asks the API server for rights, which may learn of a binding after the cache does."""
        return reason in _UNWATCHED or (reason is Reason.MISSING_PERMISSIONS and self.ctx.settings.confined)

    def failed(self, ref: Ref, now: Surroundings | None, problem: Outcome) -> InstallResult | None:
        if (meta := self.ctx.cache.meta(ref)) is None:
            return None
        conditions = ReadyCondition(*problem).conditions()
        status = ScopedInstallStatus(observed_generation=meta.generation, conditions=conditions)
        return InstallResult(meta.uid, status)

    def _report_leftovers(self, install: ScopedInstall, now: Surroundings, left: list[Ref]) -> None:
        if left:
            log.warning("objects were left behind", install=install.ref.path, objects=list(map(str, left)))
            message = f"{install.ref} is deleted, but its account could not delete: {', '.join(map(str, left))}."
            # A terminating namespace takes no Event; one about the Namespace itself goes to `default`.
            about = Ref(Namespace.resource, "", install.ref.namespace) if now.namespace_is_leaving else install.ref
            event = Event(about, "" if now.namespace_is_leaving else now.uid, "LeftBehind", message, warning=True)
            self.ctx.writer.record(event)


async def _outcome(run: InstallRun) -> Outcome:
    try:
        return await run.install()
    except Skipped as skipped:
        return Outcome(skipped.reason, f"{skipped} The plan: {run.plan.summary}." if run.plan else str(skipped))
    except TooManyPermissions as error:
        return Outcome(Reason.TOO_LARGE, f"The install cannot be planned: {error}")
    except Problem as problem:
        return problem.outcome
    except ApiError as error:
        if not error.is_refusal:
            raise
        return Outcome(Reason.WRITE_REFUSED, f"A request was refused: {error}. Hedgerow keeps trying.")


class FinalizerRemover(Reconciler[str, bool]):
    """Takes the finalizer off every ScopedInstall when the feature is off or its CRD is being deleted."""

    name = "installs/release"

    def start(self) -> None:
        self.ctx.listen(self.ctx.cache.state_listeners, partial(self.runner.add, ""))
        self.runner.add("")

    def plan(self, view: Snapshot, key: str) -> bool:
        informer = self.ctx.cache.informers.get(ScopedInstall.resource)
        return not view.settings.confined and (informer is None or informer.state is informers.WatchState.ABSENT)

    async def apply(self, key: str, due: bool) -> None:
        for patch in await removals(self.ctx.client, ScopedInstall.resource, INSTALL_FINALIZER) if due else ():
            with suppress(NotFound, Skipped):
                await self.ctx.writer.write(patch, Housekeeping.FINALIZER)
