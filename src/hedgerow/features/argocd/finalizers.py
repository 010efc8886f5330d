"""A listed namespace holds a finalizer until it is off every list, so a reused name inherits nothing."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from hedgerow.api.labels import ARGOCD_FINALIZER
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of
from hedgerow.kube.queue import Queue


async def set_finalizer(client: Client, namespace: Meta, held: bool) -> Json | None:
    finalizers = namespace.finalizers_with(ARGOCD_FINALIZER, held)
    with suppress(NotFound):
        return await client.patch(
            Ref(Namespace.resource, "", namespace.name), {"metadata": {"finalizers": finalizers}}, namespace
        )
    return None


async def release_namespaces(client: Client) -> int:
    held = [
        each for each in map(meta_of, await client.list(Ref(Namespace.resource))) if ARGOCD_FINALIZER in each.finalizers
    ]
    for namespace in held:
        await set_finalizer(client, namespace, held=False)
    return len(held)


class Finalizers:
    def __init__(self, ctx: LeaderContext, may_release: Callable[[], bool] = lambda: True) -> None:
        """With no list to hold for, as when the feature is off, it releases every namespace."""
        self._ctx = ctx
        self._may_release = may_release
        self._by_list: dict[Ref, frozenset[str]] = {}
        self._holders: Counter[str] = Counter()
        self._deferred: set[str] = set()
        self._queue: Queue[str] = ctx.serve(Queue("argocd/finalizers", self._work, workers=16))
        ctx.follow(Namespace.resource, self._namespace_changed)

    def hold(self, by: Ref, names: frozenset[str]) -> None:
        before = self._by_list.pop(by, frozenset())
        if names:
            self._by_list[by] = names
        for name in names ^ before:
            self._holders[name] += 1 if name in names else -1
            if not self._holders[name]:
                del self._holders[name]
            self._queue.add(name, by.name)
        self.reconsider()

    def reconsider(self) -> None:
        while self._deferred and self._may_release():
            self._queue.add(self._deferred.pop())

    def _namespace_changed(self, ref: Ref, old: Namespace | None, new: Namespace | None) -> None:
        if new and (ARGOCD_FINALIZER in new.metadata.finalizers) != (ref.name in self._holders):
            self._queue.add(ref.name)

    async def _work(self, name: str) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.has_synced([Namespace.resource]))
        namespace, needed = ctx.cache.get(Namespace, "", name), name in self._holders
        if (
            namespace is None
            or ctx.settings.observe_only
            or not ctx.settings.serves(name)
            or needed == (ARGOCD_FINALIZER in namespace.metadata.finalizers)
        ):
            return
        if needed and (namespace.metadata.deletion_timestamp or name in ctx.settings.excluded_namespaces):
            return
        if not needed and not self._may_release():
            self._deferred.add(name)
        elif reply := await set_finalizer(ctx.client, namespace.metadata, needed):
            ctx.cache.informers[Namespace.resource].assume(reply)
