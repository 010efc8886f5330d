"""Decides when each install gets a pass, and sees it out when it is deleted."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import structlog

from hedgerow.api.install import ScopedInstall, ScopedInstallStatus
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INSTALL_FINALIZER
from hedgerow.authz.rbac import TooManyPermissions
from hedgerow.controller.context import LeaderContext
from hedgerow.features.install.bundles import Bundles, interval_of
from hedgerow.features.install.plan import InstallState, install_state, state_of
from hedgerow.features.install.run import InstallRun, Shared
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.events import Event
from hedgerow.kube.informer import State
from hedgerow.kube.objects import Namespace, Ref, meta_of
from hedgerow.kube.queue import Queue
from hedgerow.model.conditions import ReadyCondition
from hedgerow.model.desired import Outcome
from hedgerow.model.problem import Problem

log = structlog.get_logger()

# No watch says when these end, so they are looked at again soon, then ever less often.
_UNWATCHED = (
    Reason.PROGRESSING, Reason.UNHEALTHY, Reason.CONFLICT, Reason.WRITE_REFUSED,
    Reason.SOURCE_UNAVAILABLE, Reason.SOURCE_NOT_FOUND,
)  # fmt: skip
_FIRST_LOOK_SECONDS, _LAST_LOOK_SECONDS = 0.5, 30
_PASSES_AFTER_DEPARTURE = 120


class InstallController:
    def __init__(self, ctx: LeaderContext, inputs: Collection[str]) -> None:
        self._ctx = ctx
        self._inputs = inputs
        self._home = ctx.client.transport.login.latest.namespace
        self._shared = Shared(Bundles(ctx))
        self._looks: dict[Ref, float] = {}
        self._departed: dict[Ref, tuple[ScopedInstall, int]] = {}  # with the passes that are left
        self._running: dict[Ref, asyncio.Timeout] = {}
        self._queue: Queue[Ref] = ctx.serve(Queue("installs", self._work, workers=8, tenant_workers=2))
        self._releaser = Releaser(ctx)
        ctx.follow(ScopedInstall.resource, self._changed)
        ctx.listen(ctx.cache.state_listeners, self._release_if_crd_is_going)
        self._release_if_crd_is_going()

    def _release_if_crd_is_going(self) -> None:
        if self._ctx.cache.informers[ScopedInstall.resource].state is State.ABSENT and not self._ctx.settings.confined:
            self._releaser.start()

    def _changed(self, ref: Ref, old: ScopedInstall | None, new: ScopedInstall | None) -> None:
        if old and (new is None or new.metadata.uid != old.metadata.uid) and self._ctx.settings.confined:
            self._departed[ref] = old, _PASSES_AFTER_DEPARTURE
            self._queue.add(ref, ref.namespace)
        if old is None or new is None or old.metadata.generation != new.metadata.generation:
            self._looks.pop(ref, None)
            self._queue.add(ref, ref.namespace)
            if (running := self._running.get(ref)) and not running.expired():  # a slow fetch must not outlast its spec
                running.reschedule(0)

    async def _work(self, ref: Ref) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.has_synced(self._inputs))
        if ref in self._departed and not await self._clear_up_after(ref):
            return
        ctx.tracker.settle()
        install = ctx.cache.get(ScopedInstall, ref.namespace, ref.name)
        with ctx.tracker.reading(self._queue, ref) as view:
            now = view.derive(install_state, ref, self._home) if install else None
        if install is None or now is None:
            self._shared.bundles.forget(ref)
            self._shared.verified.pop(ref, None)
            ctx.tracker.note(ref, None)
            return
        attempt = InstallRun(ctx, self._shared, install, now)
        if now.leaving:
            await self._see_out(install, now, attempt)
        elif not now.namespace_is_leaving:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as self._running[ref]:
                        self._report(install, attempt, await self._outcome(attempt))
            finally:
                del self._running[ref]

    async def _clear_up_after(self, ref: Ref) -> bool:
        """A confined operator sets no finalizer, so it uninstalls from what it last saw. True when that is over."""
        (install, passes), ctx = self._departed[ref], self._ctx
        now = state_of(ctx.cache, install, self._home)
        if install.spec.deletion_policy == "Delete" and not ctx.settings.observe_only:
            attempt = InstallRun(ctx, self._shared, install, now)
            left = list(attempt.inventory.hashes if now.unusable else await attempt.uninstall())
            if left and passes and not now.unusable:
                self._departed[ref] = install, passes - 1
                self._queue.add_after(1, ref, ref.namespace)
                return False
            self._report_leftovers(install, now, left)
        del self._departed[ref]
        return True

    async def _outcome(self, attempt: InstallRun) -> Outcome:
        try:
            return await attempt.install()
        except Problem as problem:
            return Outcome(problem.reason, str(problem))
        except TooManyPermissions as error:
            return Outcome(Reason.TOO_LARGE, f"The bundle cannot be planned: {error}")
        except ApiError as error:
            if not error.is_refusal:
                raise
            return Outcome(Reason.WRITE_REFUSED, f"A request was refused: {error}. Hedgerow keeps trying.")

    def _report(self, install: ScopedInstall, attempt: InstallRun, outcome: Outcome) -> None:
        ref = install.ref
        status = ScopedInstallStatus(
            observed_generation=install.metadata.generation,
            conditions=ReadyCondition(*outcome, ready=outcome.reason is Reason.INSTALLED).conditions(),
            revision=attempt.revision,
            applied_digest=attempt.inventory.digest,
            plan=attempt.plan,
        )
        self._ctx.tracker.note(ref, (install.metadata.uid, status))
        if outcome.reason not in _UNWATCHED:
            self._looks.pop(ref, None)
        self._look_again(install, soon=outcome.reason in _UNWATCHED)

    def _look_again(self, install: ScopedInstall, soon: bool) -> None:
        ref, seconds = install.ref, interval_of(install.spec)
        if soon:
            self._looks[ref] = min(1.5 * self._looks.get(ref, _FIRST_LOOK_SECONDS), _LAST_LOOK_SECONDS)
            seconds = min(seconds, self._looks[ref])
        self._queue.add_after(seconds, ref, ref.namespace)

    async def _see_out(self, install: ScopedInstall, now: InstallState, attempt: InstallRun) -> None:
        ctx, meta = self._ctx, install.metadata
        if INSTALL_FINALIZER not in meta.finalizers or ctx.settings.observe_only:
            return
        if now.spec.deletion_policy == "Delete":
            await ctx.cache.informers[ScopedInstall.resource].require_same_crd()
            unusable = Outcome(Reason.MISSING_PERMISSIONS, now.unusable)
            left = dict.fromkeys(attempt.inventory.hashes, unusable) if now.unusable else await attempt.uninstall()
            refusal = next((each for each in left.values() if each.reason is not Reason.PROGRESSING), None)
            if left and not (now.unusable or now.namespace_is_leaving):  # there is hope yet
                reason, message = refusal or next(iter(left.values()))
                self._report(
                    install, attempt, Outcome(reason, f"{message} To leave the objects, set deletionPolicy: Keep.")
                )
                return
            self._report_leftovers(
                install,
                now,
                [ref for ref in left if not (now.namespace_is_leaving and ref.namespace == meta.namespace)],
            )
        await attempt.release()

    def _report_leftovers(self, install: ScopedInstall, now: InstallState, left: list[Ref]) -> None:
        if left:
            log.warning("objects were left behind", install=install.ref.path, objects=list(map(str, left)))
            message = f"{install.ref} is deleted, but its account could not delete: {', '.join(map(str, left))}."
            # A terminating namespace takes no Event; one about the Namespace itself goes to `default`.
            about = Ref(Namespace.resource, "", install.ref.namespace) if now.namespace_is_leaving else install.ref
            self._ctx.record(
                Event(about, "" if now.namespace_is_leaving else now.uid, "LeftBehind", message, warning=True)
            )


async def release_installs(client: Client) -> int:
    """Takes the finalizer off every ScopedInstall, and deletes nothing."""
    released = 0
    with suppress(NotServed, NotFound):
        for meta in map(meta_of, await client.list(Ref(ScopedInstall.resource))):
            if INSTALL_FINALIZER in meta.finalizers:
                rest = meta.finalizers_with(INSTALL_FINALIZER, held=False)
                with suppress(NotFound):
                    await client.patch(
                        Ref(ScopedInstall.resource, meta.namespace, meta.name), {"metadata": {"finalizers": rest}}, meta
                    )
                released += 1
    return released


class Releaser:
    """For when the feature is off, or its CRD is being deleted."""

    def __init__(self, ctx: LeaderContext) -> None:
        self._client = ctx.client
        self._queue: Queue[str] = ctx.serve(Queue("installs/release", self._work))

    def start(self) -> None:
        self._queue.add("all")

    async def _work(self, key: str) -> None:
        await release_installs(self._client)
