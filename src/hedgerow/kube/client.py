"""Kubernetes verbs on objects addressed by `Ref`."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from typing import Any

import msgspec

from hedgerow.kube.credentials import Login
from hedgerow.kube.decoding import decoded
from hedgerow.kube.discovery import Discovery
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.kube.transport import JSON, Transport

_METADATA = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
_METADATA_LIST = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"

# Pages grow or shrink toward this size, so that memory does not follow the size of the objects.
_PAGE_BYTES = 2 << 20
_FIRST_PAGE = 25
_LARGEST_PAGE = {True: 500, False: 100}  # by metadata_only


class _ListMeta(msgspec.Struct, rename="camel"):
    resource_version: str = ""
    next_page: str = msgspec.field(default="", name="continue")


class Page(msgspec.Struct):
    metadata: _ListMeta
    items: list[msgspec.Raw] | None = None


class WatchEvent(msgspec.Struct):
    type: str
    object: msgspec.Raw


_decode_page = msgspec.json.Decoder(Page).decode
_decode_event = msgspec.json.Decoder(WatchEvent).decode


class Client:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.discovery = Discovery(transport)

    async def get(self, ref: Ref, *, metadata_only: bool = False) -> Json | None:
        try:
            return await self._call("GET", ref, metadata_only=metadata_only)
        except NotFound:
            return None

    async def create(self, ref: Ref, body: Json, *, metadata_only: bool = False, dry_run: bool = False) -> Json:
        return await self._call(
            "POST",
            ref._replace(name=""),
            await self._addressed(ref, body),
            metadata_only=metadata_only,
            query={"dryRun": "All"} if dry_run else None,
        )

    async def replace(
        self,
        ref: Ref,
        body: Json,
        over: Meta,
        *,
        subresource: str = "",
        metadata_only: bool = False,
        dry_run: bool = False,
    ) -> Json:
        """Fails with `Conflict` unless the object is still exactly `over`."""
        addressed = await self._addressed(ref, body)
        addressed["metadata"] |= _preconditions(over)
        return await self._call(
            "PUT",
            ref,
            addressed,
            subresource=subresource,
            metadata_only=metadata_only,
            query={"dryRun": "All"} if dry_run else None,
        )

    async def patch(self, ref: Ref, patch: Json, over: Meta, *, dry_run: bool = False) -> Json:
        """A JSON merge patch. Fails with `Conflict` unless the object is still exactly `over`."""
        return await self._call(
            "PATCH",
            ref,
            {**patch, "metadata": {**patch.get("metadata", {}), **_preconditions(over)}},
            content_type="application/merge-patch+json",
            query={"dryRun": "All"} if dry_run else None,
        )

    async def delete(self, ref: Ref, over: Meta, *, orphan: bool = False) -> Json | None:
        """Returns the object if finalizers keep it for now. With `orphan`, what it owns stays."""
        options = {"preconditions": _preconditions(over), "propagationPolicy": "Orphan" if orphan else "Background"}
        try:
            reply = await self._call("DELETE", ref, options, metadata_only=True)
        except NotFound:
            return None
        return reply if reply.get("metadata", {}).get("deletionTimestamp") else None

    async def review(self, resource: str, spec: Json) -> Json:
        """Puts a question such as a SubjectAccessReview, and returns its status."""
        ref = Ref(resource)
        reply = await self._call("POST", ref, await self._addressed(ref, {"spec": spec}), repeatable=True)
        return dict(reply["status"])

    async def pages(
        self, ref: Ref, selectors: Mapping[str, str] | None = None, *, metadata_only: bool = False
    ) -> AsyncIterator[Page]:
        """One consistent list. `Gone` means that it expired half-way: start over."""
        path = (await self.discovery.resolve(ref.resource)).url_path(ref.namespace)
        query = {**(selectors or {}), "limit": str(_FIRST_PAGE)}
        while True:
            payload = await self.transport.request(
                "GET", path, query=query, accept=_METADATA_LIST if metadata_only else JSON
            )
            page = decoded(_decode_page, payload)
            yield page
            if not page.metadata.next_page:
                return
            fitting = _PAGE_BYTES * max(len(page.items or ()), 1) // len(payload)
            limit = max(2, min(fitting, _LARGEST_PAGE[metadata_only]))
            query |= {"continue": page.metadata.next_page, "limit": str(limit)}

    async def list(self, ref: Ref, selectors: Mapping[str, str] | None = None) -> list[Json]:
        return [
            decoded(msgspec.json.decode, item) async for page in self.pages(ref, selectors) for item in page.items or ()
        ]

    async def watch(
        self, ref: Ref, selectors: Mapping[str, str], since: str, seconds: int, *, metadata_only: bool
    ) -> AsyncGenerator[tuple[WatchEvent, ...], None]:
        """The server ends the stream after `seconds`. Silence for longer than that is `Unreachable`."""
        path = (await self.discovery.resolve(ref.resource)).url_path(ref.namespace)
        query = {
            **selectors,
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": since,
            "timeoutSeconds": str(seconds),
        }
        stream = self.transport.lines(path, query, _METADATA if metadata_only else JSON, seconds * 1.1 + 2)
        async with aclosing(stream):
            async for lines in stream:
                yield tuple(decoded(_decode_event, line) for line in lines if line)

    async def _addressed(self, ref: Ref, body: Json) -> Json:
        resource = await self.discovery.resolve(ref.resource)
        address = {key: value for key, value in (("name", ref.name), ("namespace", ref.namespace)) if value}
        metadata = {**body.get("metadata", {}), **address}
        return {**body, "apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata}

    async def _call(
        self,
        method: str,
        ref: Ref,
        body: Json | None = None,
        *,
        subresource: str = "",
        metadata_only: bool = False,
        **options: Any,
    ) -> Json:
        resource = await self.discovery.resolve(ref.resource)
        payload = await self.transport.request(
            method,
            resource.url_path(ref.namespace, ref.name, subresource),
            body=None if body is None else msgspec.json.encode(body),
            accept=_METADATA if metadata_only else JSON,
            confidential=ref.resource == "secrets" and method != "GET",
            **options,
        )
        return msgspec.json.decode(payload, type=Json)


def _preconditions(over: Meta) -> Json:
    return {"uid": over.uid, "resourceVersion": over.resource_version}


@asynccontextmanager
async def connect(login: Login, user_agent: str, timeout: float = 30) -> AsyncIterator[Client]:
    transport = Transport(login, user_agent, timeout)
    try:
        yield Client(transport)
    finally:
        await transport.close()
