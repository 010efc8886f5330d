"""Writes `Moved` on the SubNamespace itself. A restore brings no status, and would create its namespace again."""

from contextlib import suppress

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MOVED
from hedgerow.api.tree import SubNamespace
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Ref
from hedgerow.kube.queue import Queue


class Retirement:
    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._queue: Queue[Ref] = ctx.serve(Queue("tree/moved", self._work))
        ctx.follow(SubNamespace.resource, self._changed)

    def _changed(self, ref: Ref, old: SubNamespace | None, new: SubNamespace | None) -> None:
        if new and _is_due(new) and not self._ctx.settings.observe_only:
            self._queue.add(ref, ref.namespace)

    async def _work(self, ref: Ref) -> None:
        ctx = self._ctx
        if (subns := ctx.cache.get(SubNamespace, ref.namespace, ref.name)) and _is_due(subns):
            mark = {MOVED: "true" if subns.status.reason == Reason.MOVED else None}
            with suppress(NotFound):
                reply = await ctx.client.patch(ref, {"metadata": {"annotations": mark}}, subns.metadata)
                ctx.cache.informers[ref.resource].assume(reply)


def _is_due(subns: SubNamespace) -> bool:
    """The mark goes when a Handover has brought the namespace back."""
    is_bound = subns.status.deletion_policy is not None
    return is_bound if MOVED in subns.metadata.annotations else subns.status.reason == Reason.MOVED
