"""Restarts the workloads that read `application.namespaces` at start, once it has stopped changing."""

import asyncio

import structlog

from hedgerow.api.labels import ARGOCD_RESTART
from hedgerow.controller.context import LeaderContext
from hedgerow.features.argocd.argocd_types import PARAMETERS_NAME, Parameters
from hedgerow.kube.objects import Ref, meta_of
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import fingerprint

log = structlog.get_logger()

_MOST_POSTPONEMENTS = 10


class Restarter:
    """A Pod template carries a hash of the value, so a restart is neither lost nor repeated after a crash."""

    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._settings = ctx.settings.argocd
        self._first_change: float | None = None
        self._due = 0.0
        self._queue: Queue[str] = ctx.serve(Queue("argocd/restarts", self._work))
        ctx.follow(Parameters.resource, self._changed)

    def _changed(self, ref: Ref, old: Parameters | None, new: Parameters | None) -> None:
        if new and (old is None or old.data != new.data) and not self._ctx.settings.observe_only:
            now, delay = asyncio.get_running_loop().time(), self._settings.restart_after_seconds
            self._first_change = self._first_change or now
            self._due = min(now + delay, self._first_change + _MOST_POSTPONEMENTS * delay)
            for workload in self._settings.restart:
                self._queue.add(workload)

    async def _work(self, workload: str) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.has_synced([Parameters.resource]))
        if (remaining := self._due - asyncio.get_running_loop().time()) > 0:
            self._queue.add_after(remaining, workload)
            return
        self._first_change = None
        plural, _, name = workload.partition("/")
        ref = Ref(f"{plural}.apps", self._settings.namespace, name)
        parameters, body = ctx.cache.get(Parameters, ref.namespace, PARAMETERS_NAME), await ctx.client.get(ref)
        if parameters is None or body is None:
            return
        stamp = {ARGOCD_RESTART: fingerprint(parameters.data.namespaces)}
        if not stamp.items() <= body["spec"]["template"]["metadata"].get("annotations", {}).items():
            await ctx.client.patch(ref, {"spec": {"template": {"metadata": {"annotations": stamp}}}}, meta_of(body))
            log.info("Argo CD workload restarted", object=str(ref))
