"""Reads and writes copies, and remembers which version of each has which content.

The caches hold only metadata. A copy's content is known from our own write, from the initial list
of a new leader, or from reading it after someone else's write.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
import structlog

from hedgerow.api.labels import MANAGED, ORIGIN
from hedgerow.controller.context import LeaderContext
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Delete, Update
from hedgerow.kube.decoding import decoded
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.shares import Slots
from hedgerow.model.decision import Decision, Housekeeping
from hedgerow.model.desired import Content, CopyState, beside_its_controller, digest_of, with_state
from hedgerow.propagation.hooks import CopyHook, CopyWrite
from hedgerow.propagation.write_log import WriteLog

log = structlog.get_logger()

# Nobody else writes any part of these, and an update costs the API server a quarter less with no record of who did.
_UNTRACKED = ("secrets", "configmaps")


class CopyContents:
    def __init__(self, ctx: LeaderContext, hooks: Sequence[CopyHook]) -> None:
        self.written = WriteLog()
        ctx.callback(self.written.flush)
        self._client, self._cache, self._writer = ctx.client, ctx.cache, ctx.writer
        self._large_writes = Slots(16, 1)  # of bodies that are made for the one write
        self._hooks = hooks
        self._digests: dict[str, dict[str, bytes]] = defaultdict(dict)  # by resource, then each cached version
        self._respelled: dict[Ref, tuple[bytes, bytes]] = {}  # of a proxy: what was stored, and what was sent

    def digest(self, ref: Ref, meta: Meta) -> bytes | None:
        return self._digests[ref.resource].get(meta.resource_version)

    def forget(self, ref: Ref, old: Meta, *, is_gone: bool) -> None:
        """Call it for each version that leaves the cache."""
        self._digests[ref.resource].pop(old.resource_version, None)
        if is_gone:
            self._respelled.pop(ref, None)

    async def list_copies(self, resource: str) -> None:
        informer = self._cache.informers[resource]
        if not any(MANAGED in each.metadata.labels for each in informer.store):
            return
        digests: dict[bytes, bytes] = {}  # so that equal ones are one object
        try:
            async for page in self._client.pages(informer.scope, {"labelSelector": MANAGED}):
                for body in (decoded(msgspec.json.decode, item) for item in page.items or ()):
                    meta = body["metadata"]
                    ref = Ref(resource, meta.get("namespace", ""), meta["name"])
                    if meta["resourceVersion"] not in self._digests[resource]:  # what was sent counts, see `_write`
                        self._learn(ref, body, digests.setdefault(digest := digest_of(body), digest))
        except HedgerowError as error:
            log.warning("cannot list copies; reading them one by one", resource=resource, error=str(error))

    async def inspect(self, ref: Ref, meta: Meta) -> None:
        body = await self._client.get(ref)
        if body is None:
            self._cache.informers[ref.resource].store.assume_deleted(meta)
        else:
            digest = digest_of(body)
            stored, sent = self._respelled.get(ref, (digest, digest))
            self._cache.informers[ref.resource].assume(body)
            self._learn(ref, body, sent if stored == digest else digest)

    async def write(
        self, state: CopyState, over: Meta | None, all_consents: Callable[[], list[tuple[Ref, ...]]]
    ) -> None:
        content, ref = state.desired.content, state.desired.target
        assert content
        asked = CopyWrite(ref, content.digest, over, partial(self._old_digest, ref, over), all_consents)
        if not callable(content.held):
            return await self._write(state, content, content.held, asked)
        async with self._large_writes.held(self._cache.tenant_of(ref.namespace)):
            return await self._write(state, content, await self._cache.shares.in_thread(content.held), asked)

    async def _old_digest(self, ref: Ref, over: Meta | None) -> bytes:
        known = self.digest(ref, over) if over else None
        return known or digest_of(await self._client.get(ref) or {"metadata": {}})

    async def clear_state(self, ref: Ref, over: Meta) -> None:
        """Takes off what hooks have added, and leaves the content as it is."""
        body = await self._client.get(ref)
        if body:
            known = self.digest(ref, over) or digest_of(body)
            reply = await self._writer.write(Update(ref, with_state(body, {}), over), Housekeeping.MARKER)
            self._learn(ref, reply or body, known)

    async def _write(self, state: CopyState, content: Content, body: Json, asked: CopyWrite) -> None:
        ref, over = asked.ref, asked.over
        for hook in self._hooks:
            body = await hook.amended(body, asked)
        write = partial(self._writer.write, because=state.desired.because, since=state.due, whole=content.is_proxy)
        if over and content.is_proxy and (present := await self._client.get(ref)):
            body = beside_its_controller(body, present)
            if digest_of(await write(Update(ref, body, over), dry_run=True) or {}) == digest_of(present):
                self._respelled[ref] = digest_of(present), content.digest
                self._cache.informers[ref.resource].assume(present)
                self._learn(ref, present, content.digest)
                return
        if over and ref.resource in _UNTRACKED:
            body = {**body, "metadata": {**body["metadata"], "managedFields": [{}]}}
        reply = await write(Update(ref, body, over) if over else Create(ref, body))
        assert reply
        if content.is_proxy:  # the server's defaults must not look like drift at each write of its controller
            self._respelled[ref] = digest_of(reply), content.digest
        self._learn(ref, reply, content.digest)  # the digest of what was sent, or a mutating webhook would start a loop
        assert state.desired.origin
        self.written.add("updated" if over else "created", ref, state.desired.origin.source)

    def _learn(self, ref: Ref, body: Json, digest: bytes) -> None:
        cached = self._cache.meta(ref)
        if cached and cached.resource_version == body["metadata"]["resourceVersion"]:
            self._digests[ref.resource][cached.resource_version] = digest

    async def delete(self, ref: Ref, over: Meta, because: Decision, *, orphan: bool) -> None:
        """A proxy is deleted with `orphan`: anything else would garbage-collect the tenant's cloud resources."""
        if digest := self.digest(ref, over):
            for hook in self._hooks:
                await hook.deleted(ref, over, digest)
        if over.finalizers and not orphan:  # drift, which would keep a withdrawn copy readable
            body = await self._client.get(ref) or {"metadata": {}}
            body["metadata"]["finalizers"] = []
            over = meta_of(await self._writer.write(Update(ref, body, over), Housekeeping.FINALIZER) or body)
        await self._writer.write(Delete(ref, over, orphan), because)
        self.written.add("deleted", ref, over.annotations.get(ORIGIN, ""))
