"""The `Review` that the webhook uses, which can also read from the API server."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.kind import Kind
from hedgerow.api.labels import RENEWED
from hedgerow.authz.access import Author, UserInfo
from hedgerow.authz.authors import stamp
from hedgerow.authz.review import Denied, Review, Validator
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.cache import Cache
from hedgerow.kube.changes import Create, Delete
from hedgerow.kube.client import Client
from hedgerow.kube.errors import Conflict, NotFound, NotServed
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, Served, meta_of
from hedgerow.kube.writes import send
from hedgerow.model.holders import NameLease

_WATCH_POLL_SECONDS = 0.002


class _Kind(msgspec.Struct):
    kind: str


class _Resource(msgspec.Struct):
    group: str = ""
    resource: str = ""

    @property
    def name(self) -> str:
        return f"{self.resource}.{self.group}" if self.group else self.resource


class Request(msgspec.Struct, rename="camel"):
    uid: str
    kind: _Kind
    user_info: UserInfo
    object: msgspec.Raw
    old_object: msgspec.Raw = msgspec.Raw(b"null")
    resource: _Resource = msgspec.field(default_factory=_Resource)
    name: str = ""
    namespace: str = ""
    dry_run: bool = False


class LiveReview(Review):
    def __init__(self, client: Client, cache: Cache, request: Request) -> None:
        super().__init__(Author(request.user_info, request.kind.kind, request.namespace, cache, LiveAuthorizer(client)))
        self.request = request
        self._client = client
        self._cache = cache

    async def catch_up(self, *namespaces: str) -> None:
        refs = [Ref(Namespace.resource, "", name) for name in set(namespaces) if is_namespace_name(name)]
        for body in await asyncio.gather(*(self._client.get(ref, metadata_only=True) for ref in refs)):
            if body:
                self._cache.informers[Namespace.resource].assume(body)

    async def until_current(self, *resources: str) -> None:
        await self._cache.until(lambda: self._cache.is_current(resources))

    async def catch_up_on(self, *collections: Ref) -> None:
        async def read(ref: Ref) -> None:
            with suppress(NotServed, NotFound):
                await self._cache.informers[ref.resource].catch_up(ref)

        # Another project's schema may allow any text as a namespace.
        await asyncio.gather(*(read(ref) for ref in collections if is_namespace_name(ref.namespace)))

    async def fetch(self, ref: Ref) -> Json | None:
        return await self._client.get(ref)

    async def record(self, leases: Sequence[Create]) -> list[Meta] | None:
        if self.request.dry_run:
            return None
        created, latest = [], 0
        for lease in leases:
            try:
                reply = await send(self._client, lease, metadata_only=True)
                created += [meta_of(reply)] if reply else []
            except Conflict:
                reply = await self._client.get(lease.ref, metadata_only=True)
            latest = max(latest, meta_of(reply).revision if reply else 0)
        while self._cache.informers[NameLease.resource].store.revision < latest:
            await asyncio.sleep(_WATCH_POLL_SECONDS)
        return created

    async def take_back(self, leases: Sequence[Meta]) -> None:
        for lease in leases:
            await send(self._client, Delete(Ref(NameLease.resource, lease.namespace, lease.name), Meta(uid=lease.uid)))

    async def is_namespaced(self, resource: str) -> bool:
        try:
            return (await self._client.discovery.resolve(resource)).namespaced
        except NotServed as error:
            raise Denied(str(error)) from error

    async def is_served(self, resource: str) -> bool:
        with suppress(NotServed):
            return bool(await self._client.discovery.resolve(resource))
        return False

    async def served(self) -> list[Served]:
        return await self._client.discovery.everything()


async def mutated(mutate: Validator | None, written: Kind, review: Review) -> Json:
    """The kind's own mutation, then the author's stamps."""
    assert isinstance(review, LiveReview)
    changes = (await mutate(written, review) if mutate else None) or {}
    if not written.is_consent:
        return changes
    # Compared as stored, as the admission policy does: it trusts the stamps exactly when this is true.
    new, old = (msgspec.json.decode(each) or {} for each in (review.request.object, review.request.old_object))
    renewed = written.metadata.annotations.get(RENEWED, "")
    is_renewed = renewed not in ("", review.previous.metadata.annotations.get(RENEWED, "") if review.previous else "")
    review.is_authored = not old or is_renewed or new.get("spec", {}) | changes.get("spec", {}) != old.get("spec", {})
    return {**changes, "metadata": await stamp(written, review)}
