"""Holds in full the few objects that planners read, within a budget for each namespace."""

from typing import NamedTuple

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.objects import LAST_APPLIED, Json, Meta, Ref
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot

MEBIBYTES_PER_NAMESPACE = 16


class _Loaded(NamedTuple):
    revision: int
    size: int
    body: Json | None  # None: it did not fit


class SourceReconciler(Reconciler[Ref, Meta | None]):
    name, workers, tenant_workers = "sources", 16, 4

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._loaded: dict[str, dict[Ref, _Loaded]] = {}
        ctx.tracker.sources = self

    def body(self, ref: Ref) -> Json | Outcome:
        meta, loaded = self.ctx.cache.meta(ref), self._loaded.get(ref.namespace, {}).get(ref)
        if meta is None or loaded is None or loaded.revision != meta.revision:
            self.runner.add(ref, ref.namespace)
            return PENDING
        return loaded.body or Outcome(
            Reason.TOO_LARGE,
            f"{ref} is not read: what {ref.namespace} shares or passes down would come to more than "
            f"{MEBIBYTES_PER_NAMESPACE} MiB. Share less from there.",
        )

    def forget(self, ref: Ref) -> None:
        neighbours = self._loaded.get(ref.namespace, {})
        dropped = neighbours.pop(ref, None)
        if not neighbours:
            self._loaded.pop(ref.namespace, None)
        if dropped and dropped.body:
            self._offer_room(ref.namespace)

    def _room(self, namespace: str) -> int:
        held = sum(each.size for each in self._loaded.get(namespace, {}).values() if each.body)
        return (MEBIBYTES_PER_NAMESPACE << 20) - held

    def _offer_room(self, namespace: str) -> None:
        for ref, loaded in self._loaded.get(namespace, {}).items():
            if loaded.body is None:
                self.runner.add(ref, namespace)

    def plan(self, view: Snapshot, ref: Ref) -> Meta | None:
        return self.ctx.cache.meta(ref)

    async def apply(self, ref: Ref, meta: Meta | None) -> None:
        old = self._loaded.get(ref.namespace, {}).get(ref)
        if meta is None or not self.ctx.tracker.is_body_read(ref):
            return
        if old and old.revision >= meta.revision and (old.body or old.size > self._room(ref.namespace)):
            return
        body = await self.ctx.client.get(ref)
        informer = self.ctx.cache.informers[ref.resource]
        if body is None:
            informer.store.assume_deleted(meta)
        elif self.ctx.tracker.is_body_read(ref):
            body["metadata"].pop("managedFields", None)
            body["metadata"].get("annotations", {}).pop(LAST_APPLIED, None)
            neighbours, size = self._loaded.setdefault(ref.namespace, {}), len(msgspec.json.encode(body))
            neighbours.pop(ref, None)
            fits = size <= self._room(ref.namespace)
            neighbours[ref] = _Loaded(int(body["metadata"]["resourceVersion"]), size, body if fits else None)
            informer.assume(body)  # so that a planner never sees new data under old labels
            self.ctx.tracker.body_changed(ref)
            if old and size < old.size:
                self._offer_room(ref.namespace)
