"""Holds in full the few objects that planners read, within a budget for each namespace."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.objects import LAST_APPLIED, Json, Ref
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import PENDING, Outcome

MEBIBYTES_PER_NAMESPACE = 16


class _Loaded(NamedTuple):
    revision: int
    size: int
    body: Json | None  # None: it did not fit


class Sources:
    def __init__(
        self, client: Client, cache: Cache, is_read: Callable[[Ref], bool], changed: Callable[[Ref], None]
    ) -> None:
        self.queue: Queue[Ref] = Queue("sources", self._load, workers=16, tenant_workers=4)
        self._client = client
        self._cache = cache
        self._is_read = is_read
        self._changed = changed
        self._loaded: dict[str, dict[Ref, _Loaded]] = {}

    def body(self, ref: Ref) -> Json | Outcome:
        meta, loaded = self._cache.meta(ref), self._loaded.get(ref.namespace, {}).get(ref)
        if meta is None or loaded is None or loaded.revision != meta.revision:
            self.queue.add(ref, ref.namespace)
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
                self.queue.add(ref, namespace)

    async def _load(self, ref: Ref) -> None:
        meta, old = self._cache.meta(ref), self._loaded.get(ref.namespace, {}).get(ref)
        if meta is None or not self._is_read(ref):
            return
        if old and old.revision >= meta.revision and (old.body or old.size > self._room(ref.namespace)):
            return
        body = await self._client.get(ref)
        informer = self._cache.informers[ref.resource]
        if body is None:
            informer.store.assume_deleted(meta)
        elif self._is_read(ref):
            body["metadata"].pop("managedFields", None)
            body["metadata"].get("annotations", {}).pop(LAST_APPLIED, None)
            neighbours, size = self._loaded.setdefault(ref.namespace, {}), len(msgspec.json.encode(body))
            neighbours.pop(ref, None)
            fits = size <= self._room(ref.namespace)
            neighbours[ref] = _Loaded(int(body["metadata"]["resourceVersion"]), size, body if fits else None)
            informer.assume(body)  # so that a planner never sees new data under old labels
            self._changed(ref)
            if old and size < old.size:
                self._offer_room(ref.namespace)
