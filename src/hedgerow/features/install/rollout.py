"""Carries out an accepted plan: hooks, objects, pruning and the verdict on the revision. And undoes it all."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.authz.rbac import BoundRule, on, uncovered
from hedgerow.authz.retention import Retention
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.health import REFUSED_IN_EVENTS, health_of, pod_selector, pod_trouble, refusal_in
from hedgerow.features.install.hooks import Hooks
from hedgerow.features.install.inventory import InventoryStore
from hedgerow.features.install.plan import Changes, InstallPlan
from hedgerow.features.install.state import Facts, Seen, state_of
from hedgerow.features.install.steps import fully_applied, partly_applied, with_verdict
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.conditions import counted
from hedgerow.model.decision import Decision
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import BundleObject
from hedgerow.model.problem import Outcome, Problem

_SEEN_IN_OBJECTS = {Reason.INSTALLED: Seen.HEALTHY, Reason.UNHEALTHY: Seen.UNHEALTHY}


class Rolled(NamedTuple):
    outcome: Outcome
    left: Sequence[Ref] | None = None  # what is still to be pruned; None until all is applied


class Rollout:
    def __init__(
        self,
        install: ScopedInstall,
        applier: Applier,
        store: InventoryStore,
        retention: Retention,
        rules: Sequence[BoundRule],
    ) -> None:
        self._install = install
        self._applier = applier
        self._store = store
        self._retention = retention
        self._rules = rules
        self._hooks = Hooks(install, applier, retention, store.current.hooks, store.record_hooks, self._explained)

    async def run(
        self, items: Sequence[BundleObject], drafted: InstallPlan, changes: Changes, because: Decision
    ) -> Rolled:
        applier, store, due = self._applier, self._store, {*changes.added, *changes.changed}
        crds = [item for item in items if item.role == "crd" and item.ref in due]
        objects = [item for item in items if item.role == "object" and item.ref in due]
        try:
            await applier.apply(crds, changes.recreated, drafted.digest, because)
            if stopped := await self._run_hooks(items, "pre", because):
                return Rolled(stopped)
            await applier.apply(objects, changes.recreated, drafted.digest, because)
        except Problem as problem:
            if problem.reason not in (Reason.WRITE_REFUSED, Reason.PROGRESSING):
                raise
            await store.save(partly_applied(store.current, drafted, applier.applied))
            return Rolled(await self._judged(store.current, Seen.WAITING, problem.outcome))
        left = await applier.prune(changes.removed, because)
        await store.save(fully_applied(store.current, drafted, left))
        if stopped := await self._run_hooks(items, "post", because):
            return Rolled(stopped, list(left))
        installed = Outcome(Reason.INSTALLED, f"{counted(len(drafted.hashes), 'object')} installed.")
        health = await self._health() or installed
        seen = _SEEN_IN_OBJECTS.get(health.reason, Seen.WAITING)
        outcome = await self._judged(replace(store.current, installed=True), seen, health)
        return Rolled(next(iter(left.values()), outcome), list(left))

    async def uninstall(self, items: Sequence[BundleObject], because: Decision) -> dict[Ref, Outcome]:
        """Returns what is still there, and why. `items` are for the hooks."""
        since = self._install.metadata.deletion_timestamp
        refs = [ref for ref in self._store.current.hashes if not self._retention.keeps(ref)]
        for event in ("pre-delete", "post-delete"):
            if outcome := await self._hooks.run(items, 0, event, because, self._is_late(since)):
                return {self._install.ref: outcome}
            if event == "pre-delete" and (left := await self._applier.prune(refs, because)):
                return left
        return {}

    async def _run_hooks(self, items: Sequence[BundleObject], when: str, because: Decision) -> Outcome | None:
        """Why the rollout cannot go on yet, if it cannot."""
        record = self._store.current.history[-1]
        if record.state == "Deployed":
            return None
        event, is_late = f"{when}-{record.event}", self._is_late(record.started_at)
        outcome = await self._hooks.run(items, record.number, event, because, is_late)
        if outcome is None:
            return None
        seen = Seen.HOOK_FAILED if outcome.reason is Reason.UNHEALTHY else Seen.WAITING
        return await self._judged(self._store.current, seen, outcome)

    def _is_late(self, since: str | None) -> bool:
        timeout = timedelta(seconds=seconds_of(self._install.spec.timeout))
        return datetime.now(UTC) - datetime.fromisoformat(since) > timeout if since else False

    async def _judged(self, inventory: Inventory, seen: Seen, outcome: Outcome) -> Outcome:
        record = inventory.history[-1]
        facts = Facts(
            seen=seen,
            was_deployed=record.state == "Deployed",
            undoes_a_failure=record.undoes_a_failure,
            is_late=self._is_late(record.started_at),
        )
        inventory, outcome = with_verdict(inventory, self._install, state_of(facts), outcome)
        await self._store.save(inventory)
        return outcome

    async def _health(self) -> Outcome | None:
        found = (
            (ref, live, each) for ref, live in self._applier.live.items() if live and (each := health_of(ref, live))
        )
        worst = min(
            found, key=lambda each: (each[2].reason is not Reason.UNHEALTHY, not pod_selector(*each[:2])), default=None
        )
        return worst and await self._explained(*worst)

    async def _explained(self, ref: Ref, live: Json, outcome: Outcome) -> Outcome:
        """With what its Pods say."""
        pods, where = [live] if ref.resource == "pods" else [], Ref("pods", ref.namespace)
        if (selector := pod_selector(ref, live)) and uncovered(on(where, "list"), self._rules):
            return Outcome(outcome.reason, f"{outcome.message} Let the account list Pods to see their reason here.")
        with suppress(ApiError):
            pods += await self._applier.account.list(where, {"labelSelector": selector}) if selector else []
        trouble = pod_trouble(pods) or await self._refusal_of_pods(ref, live, has_pods=bool(pods))
        return Outcome(outcome.reason, f"{outcome.message} {trouble}".strip())

    async def _refusal_of_pods(self, ref: Ref, live: Json, has_pods: bool) -> str:
        """An Event outlasts its cause, so it counts only while there is no Pod."""
        where, about = Ref("events", ref.namespace), f"involvedObject.uid={live['metadata']['uid']},reason=FailedCreate"
        if has_pods or ref.resource not in REFUSED_IN_EVENTS:
            return ""
        if uncovered(on(where, "list"), self._rules):
            return "It has no Pod. Let the account list Events to see the reason here."
        with suppress(ApiError):
            return refusal_in(await self._applier.account.list(where, {"fieldSelector": about}))
        return ""
