"""Holds in full the few objects that planners read, within each tenant's `sourceBytes`."""

from collections import Counter
from typing import NamedTuple

from hedgerow.api.labels import BUNDLE_TARGET, MANAGED, ORIGIN
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.limits import as_source, exceeded, memory_for
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot


class _Loaded(NamedTuple):
    revision: int
    size: int
    body: Json | None  # None: it did not fit
    tenant: str
    free: int  # how much of it was in use before this leader, and is held whatever the limit

    @property
    def charge(self) -> int:
        return max(self.size - self.free, 0)


class SourceReconciler(Reconciler[Ref, Meta | None]):
    name, workers, tenant_workers = "sources", 32, 4

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._loaded: dict[Ref, _Loaded] = {}
        self._charged: Counter[str] = Counter()  # by tenant
        self._left_out: dict[str, dict[Ref, None]] = {}  # by tenant
        self._in_use = self._copied_revisions()
        ctx.tracker.sources = self

    def body(self, ref: Ref) -> Json | Outcome:
        meta, loaded = self.ctx.cache.meta(ref), self._loaded.get(ref)
        if meta is None or loaded is None or loaded.revision != meta.revision:
            self.runner.add(ref)
            return PENDING
        return loaded.body or exceeded(self.ctx.settings, loaded.tenant, "sourceBytes", f"{ref} is not read")

    def size(self, ref: Ref) -> int:
        return self._loaded[ref].size if ref in self._loaded else 0

    def forget(self, ref: Ref) -> None:
        if (dropped := self._drop(ref)) and dropped.body:
            self._offer_room(dropped.tenant)

    def plan(self, view: Snapshot, ref: Ref) -> Meta | None:
        return self.ctx.cache.meta(ref)

    async def apply(self, ref: Ref, meta: Meta | None) -> None:
        old, tenant = self._loaded.get(ref), self.owner_of(ref)
        if meta is None or not self.ctx.tracker.is_body_read(ref):
            return
        if old and old.revision >= meta.revision and (old.body or old.charge > self._room(tenant)):
            return
        body = await self.ctx.client.get(ref)
        informer = self.ctx.cache.informers[ref.resource]
        if body is None:
            informer.store.assume_deleted(meta)
        elif self.ctx.tracker.is_body_read(ref):
            self._keep(ref, as_source(body), tenant)
            informer.assume(body)  # so that a planner never sees new data under old labels
            self.ctx.tracker.body_changed(ref)

    def _keep(self, ref: Ref, body: Json, tenant: str) -> None:
        old, revision, size = self._drop(ref), int(body["metadata"]["resourceVersion"]), memory_for(body)
        free = size if revision <= self._in_use.pop(ref, 0) else old.free if old else 0
        new = _Loaded(revision, size, body, tenant, free)
        if new.charge <= max(self._room(tenant), old.charge if old and old.body else 0):
            self._charged[tenant] += new.charge
        else:
            new = new._replace(body=None)
            self._left_out.setdefault(tenant, {})[ref] = None
        self._loaded[ref] = new
        self._offer_room(tenant)

    def _drop(self, ref: Ref) -> _Loaded | None:
        if (old := self._loaded.pop(ref, None)) and old.body:
            self._charged[old.tenant] -= old.charge
        elif old:
            del self._left_out[old.tenant][ref]
        return old

    def _room(self, tenant: str) -> int:
        return self.ctx.settings.limits.of(tenant, "sourceBytes")[0] - self._charged[tenant]

    def _offer_room(self, tenant: str) -> None:
        """To the first that fits. Once that is read, the next is offered what is left."""
        room = self._room(tenant)
        if fitting := next(
            (each for each in self._left_out.get(tenant, ()) if self._loaded[each].charge <= room), None
        ):
            self.runner.add(fitting)

    def _copied_revisions(self) -> dict[Ref, int]:
        """By source, the revision of its newest copy. A source that is no newer was read by an earlier leader."""
        newest: dict[Ref, int] = {}
        for resource, informer in self.ctx.cache.informers.items():
            for meta in (each.metadata for each in informer.store if MANAGED in each.metadata.labels):
                if meta.labels[MANAGED] == BUNDLE_TARGET:  # a bundle reads its own target
                    source = Ref(resource, meta.namespace, meta.name)
                else:
                    source = Ref(resource, *meta.annotations.get(ORIGIN, "").partition("/")[::2])
                newest[source] = max(newest.get(source, 0), meta.revision)
        return newest
