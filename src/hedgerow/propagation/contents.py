"""Reads and writes copies, and remembers which version of each has which content.

The caches hold only metadata. A copy's content is known from our own write, from one list when a
term begins, or from reading it after someone else's write.
"""

from collections import Counter

import msgspec
import structlog

from hedgerow.api.labels import MANAGED
from hedgerow.controller.cache import Cache
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.model.desired import Content, beside_its_controller, digest_of

log = structlog.get_logger()


class Writer:
    def __init__(self, client: Client, cache: Cache) -> None:
        self.writes: Counter[tuple[str, str]] = Counter()  # by resource and outcome
        self._client = client
        self._cache = cache
        self._known: dict[Ref, tuple[int, bytes]] = {}
        self._respelled: dict[Ref, tuple[bytes, bytes]] = {}  # of a stand-in: what was stored, and what was sent

    def digest(self, ref: Ref, meta: Meta) -> bytes | None:
        revision, digest = self._known.get(ref, (0, None))
        return digest if revision == meta.revision else None

    def forget(self, ref: Ref) -> None:
        self._known.pop(ref, None)
        self._respelled.pop(ref, None)

    async def survey(self, resource: str) -> None:
        informer = self._cache.informers[resource]
        if not any(MANAGED in each.metadata.labels for each in informer.store):
            return
        try:
            async for page in self._client.pages(informer.scope, {"labelSelector": MANAGED}):
                for body in (decoded(msgspec.json.decode, item) for item in page.items or ()):
                    meta = body["metadata"]
                    ref = Ref(resource, meta["namespace"], meta["name"])
                    if self._cache.meta(ref):  # what a write has taught us meanwhile is newer
                        self._known.setdefault(ref, (int(meta["resourceVersion"]), digest_of(body)))
        except HedgerowError as error:
            log.warning("cannot list copies; reading them one by one", resource=resource, error=str(error))

    async def inspect(self, ref: Ref, meta: Meta) -> None:
        body = await self._client.get(ref)
        if body is None:
            self._cache.informers[ref.resource].store.assume_deleted(meta)
        else:
            digest = digest_of(body)
            stored, sent = self._respelled.get(ref, (digest, digest))
            self._learn(ref, body, sent if stored == digest else digest)

    async def create(self, ref: Ref, content: Content) -> None:
        reply = await self._client.create(ref, content.body, metadata_only=self._is_brief(ref, content))
        self._written(ref, content, reply, "created")

    async def update(self, ref: Ref, content: Content, over: Meta) -> None:
        body = content.body
        if content.is_proxy and (present := await self._client.get(ref)):
            body = beside_its_controller(body, present)
            if digest_of(await self._client.replace(ref, body, over, dry_run=True)) == digest_of(present):
                self._respelled[ref] = digest_of(present), content.digest
                self._learn(ref, present, content.digest)
                return
        reply = await self._client.replace(ref, body, over, metadata_only=self._is_brief(ref, content))
        self._written(ref, content, reply, "updated")

    async def delete(self, ref: Ref, over: Meta, *, orphan: bool) -> None:
        """A stand-in is deleted with `orphan`: anything else would garbage-collect the tenant's cloud resources."""
        informer = self._cache.informers[ref.resource]
        if over.finalizers and not orphan:  # drift, which would keep a withdrawn copy readable
            body = await self._client.get(ref) or {"metadata": {}}
            over = meta_of(
                await self._client.replace(ref, {**body, "metadata": {**body["metadata"], "finalizers": []}}, over)
            )
        if lingering := await self._client.delete(ref, over, orphan=orphan):
            informer.assume(lingering)
        else:
            informer.store.assume_deleted(over)
        self._note(ref, "deleted")

    def _is_brief(self, ref: Ref, content: Content) -> bool:
        return self._cache.informers[ref.resource].metadata_only and not content.is_proxy

    def _written(self, ref: Ref, content: Content, reply: Json, outcome: str) -> None:
        if content.is_proxy:  # the server's defaults must not look like drift at each write of its controller
            self._respelled[ref] = digest_of(reply), content.digest
        self._learn(ref, reply, content.digest)
        self._note(ref, outcome)

    def _learn(self, ref: Ref, reply: Json, digest: bytes) -> None:
        # After a write this is the digest of what we sent: a mutating webhook must not start a loop.
        self._known[ref] = int(reply["metadata"]["resourceVersion"]), digest
        self._cache.informers[ref.resource].assume(reply)

    def _note(self, ref: Ref, outcome: str) -> None:
        self.writes[ref.resource, outcome] += 1
        log.info(f"copy {outcome}", resource=ref.resource, namespace=ref.namespace, name=ref.name)
