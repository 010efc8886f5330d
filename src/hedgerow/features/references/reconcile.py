"""Keeps the webhook configuration equal to the policies. The chart owns the object, so it goes with an uninstall."""

import asyncio

import structlog

from hedgerow.api.kind import Reason
from hedgerow.api.references import ReferencePolicy
from hedgerow.controller.backoff import DriftBackoff
from hedgerow.controller.context import LeaderContext
from hedgerow.features.references.policies import coverage
from hedgerow.features.references.status import PUBLISHED, Published
from hedgerow.features.references.webhooks import webhooks
from hedgerow.kube.errors import ApiError
from hedgerow.kube.informer import Informer, State
from hedgerow.kube.objects import CRDS, Json
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import Outcome
from hedgerow.webhook.certificate import CONFIGURATION, Configuration

log = structlog.get_logger()

REFERENCE_CONFIGURATION = CONFIGURATION._replace(name="hedgerow-references")
_DUTY = "the webhooks of the reference policies are not written yet"


class Publisher:
    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._queue: Queue[str] = ctx.serve(Queue("references/webhooks", self._work))
        self._own, self._theirs = (
            Informer(ctx.client, ref, Configuration, watch_seconds=ctx.cache.watch_seconds)
            for ref in (CONFIGURATION, REFERENCE_CONFIGURATION)
        )
        self._repairs: DriftBackoff[str] = DriftBackoff()
        self._last: tuple[list[Json], list[Json]] | None = None  # what was sent, and what was stored for it
        for informer in (self._own, self._theirs):
            ctx.listen(informer.store.listeners, self._enqueue)
            ctx.listen(informer.state_listeners, self._enqueue)
            ctx.spawn(informer.run)
        ctx.startup_checks.add(_DUTY)

    def _enqueue(self, *_: object) -> None:
        self._queue.add(PUBLISHED)

    async def _work(self, key: str) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.is_current([CRDS, ReferencePolicy.resource]))
        if any(each.state is not State.SYNCED for each in (self._own, self._theirs)):
            return
        ctx.tracker.settle()
        with ctx.tracker.reading(self._queue, key) as view:
            covered = view.derive(coverage)
        own, theirs = (next(iter(each.store), None) for each in (self._own, self._theirs))
        problem = None
        try:
            if own and theirs and own.webhooks:
                await self._publish(webhooks(covered, ctx.settings, own.webhooks[0]["clientConfig"]), theirs)
            else:
                problem = Outcome(Reason.NOT_INSTALLED, "A webhook configuration is missing. Reinstall the chart.")
        except ApiError as error:
            if error.is_refusal:
                message = f"Cannot write {REFERENCE_CONFIGURATION}: {error}. Hedgerow keeps trying."
                ctx.tracker.note(PUBLISHED, Published(covered, Outcome(Reason.WRITE_REFUSED, message)))
            raise
        ctx.tracker.note(PUBLISHED, Published(covered, problem))
        ctx.startup_checks.discard(_DUTY)

    async def _publish(self, wanted: list[Json], present: Configuration) -> None:
        """Some clouds add a namespaceSelector to every webhook, which must not start a race."""
        sent, stored = _uncertified(wanted), _uncertified(present.webhooks)
        if sent == stored or self._last == (sent, stored):
            return
        if self._last and self._last[0] == sent:
            await asyncio.sleep(self._repairs.pause(PUBLISHED))
        reply = await self._ctx.client.patch(REFERENCE_CONFIGURATION, {"webhooks": wanted}, present.metadata)
        self._last = sent, _uncertified(reply.get("webhooks", []))
        self._theirs.assume(reply)
        log.info("reference webhooks written", count=len(wanted))


def _uncertified(webhooks: list[Json]) -> list[Json]:
    """Every replica keeps caBundle current."""
    return [{**each, "clientConfig": {**each["clientConfig"], "caBundle": ""}} for each in webhooks]
