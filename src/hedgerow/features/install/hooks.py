"""Runs a chart's hooks as Helm does, a step at a time, with each step recorded so that a restart repeats none."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.api.labels import HOOK_RUN
from hedgerow.authz.retention import Retention, may_manage
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.health import hook_state
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import fingerprint
from hedgerow.model.inventory import HookProgress
from hedgerow.model.manifests import BundleObject
from hedgerow.model.problem import Outcome, Problem

Explain = Callable[[Ref, Json, Outcome], Awaitable[Outcome]]


class Hooks:
    def __init__(
        self,
        install: ScopedInstall,
        applier: Applier,
        retention: Retention,
        progress: HookProgress,
        record: Callable[[HookProgress], Awaitable[None]],
        explain: Explain,
    ) -> None:
        self._install, self._applier, self._retention = install, applier, retention
        self._progress, self._record, self._explain = progress, record, explain

    async def run(
        self, items: Sequence[BundleObject], number: int, event: str, because: Decision, is_late: bool
    ) -> Outcome | None:
        """None once all of that event have succeeded. Unhealthy is final."""
        hooks, run = [item for item in items if item.role == "hook" and event in item.events], f"{number} {event}"
        if not hooks or (self._progress.run != run and self._progress.run == run.replace(" pre-", " post-")):
            return None
        if self._progress.run != run:
            self._progress = HookProgress(run)
        while not self._progress.failure and self._progress.finished < len(hooks):
            *earlier, hook = hooks[: self._progress.finished + 1]
            repeats = sum(other.ref == hook.ref for other in earlier)  # each is created in place of the one before
            outcome = await self._step(hook, self._mark() + "+" * repeats, because)
            if outcome and outcome.reason is not Reason.UNHEALTHY and not is_late:
                return Outcome(outcome.reason, f"A {event} hook runs: {outcome.message}")
            if outcome:
                ending = "failed" if outcome.reason is Reason.UNHEALTHY else f"took over {self._install.spec.timeout}"
                await self._advance(failure=f"A {event} hook {ending}: {outcome.message}"[:500])
            else:
                await self._advance(finished=self._progress.finished + 1, started=False)
        if (finished := self._progress.finished) <= len(hooks):
            ended = [(hook, "hook-succeeded") for hook in hooks[:finished]]
            for hook, policy in reversed([*ended, *((hook, "hook-failed") for hook in hooks[finished : finished + 1])]):
                if self._deletes(hook, policy) and (live := await self._read(hook)) and self._is_of_this_run(live):
                    await self._applier.delete(hook.ref, live, because)
            await self._advance(finished=len(hooks) + 1)
        return Outcome(Reason.UNHEALTHY, self._progress.failure) if self._progress.failure else None

    async def _step(self, hook: BundleObject, mark: str, because: Decision) -> Outcome | None:
        live = await self._read(hook)
        if self._progress.started and live is None:  # as for Helm, one that has gone is done, such as a Job with a TTL
            return None
        if not self._progress.started and not (live and _mark_of(live) == mark):
            if live and not may_manage(live, self._install):
                return Outcome(
                    Reason.CONFLICT, f"{hook.ref} exists and is not this install's. Delete it, or set adopt."
                )
            if live and self._deletes(hook, "before-hook-creation"):
                if await self._applier.delete(hook.ref, live, because):
                    return Outcome(Reason.PROGRESSING, f"the last {hook.ref} is being deleted.")
                live = None
            metadata = hook.body["metadata"]
            marked = {**metadata, "annotations": metadata["annotations"] | {HOOK_RUN: mark}}
            try:
                live = await self._applier.write(hook._replace(body={**hook.body, "metadata": marked}), live, because)
            except Problem as problem:
                if problem.reason is not Reason.WRITE_REFUSED:
                    raise
                return problem.outcome
        assert live
        if (outcome := hook_state(hook.ref, live)) and not self._progress.started:
            await self._advance(started=True)
        return outcome and await self._explain(hook.ref, live, outcome)

    async def _read(self, hook: BundleObject) -> Json | None:
        return await self._applier.account.get(hook.ref, resource=hook.resource)

    def _deletes(self, hook: BundleObject, policy: str) -> bool:
        return hook.is_deleted_on(policy) and not self._retention.keeps(hook.ref)

    def _mark(self) -> str:
        return f"{self._progress.run} {fingerprint(self._install.metadata.uid)}"

    def _is_of_this_run(self, live: Json) -> bool:
        return _mark_of(live).startswith(self._mark())

    async def _advance(self, **changes: object) -> None:
        await self._record(progress := replace(self._progress, **changes))
        self._progress = progress


def _mark_of(live: Json) -> str:
    return str(live["metadata"].get("annotations", {}).get(HOOK_RUN, ""))
