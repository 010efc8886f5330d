"""Reads objects addressed by `Ref`. `kube.writes` has the other verbs."""

import copy
import random
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from typing import Any

import msgspec

from hedgerow.kube.changes import DryRun
from hedgerow.kube.credentials import Login
from hedgerow.kube.decoding import JSON, decoded
from hedgerow.kube.discovery import Discovery
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Json, Ref, Resource
from hedgerow.kube.transport import Transport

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
        self.discovery = Discovery(transport)
        self.home = transport.login.latest.namespace  # of the Pod, or of the kubeconfig's context
        self.requests = transport.requests
        self.dry_run: DryRun | None = None  # of every write
        self._transport = transport
        self._as_user = self._as_group = ""

    def impersonating(self, user: str, group: str = "") -> "Client":
        """The `group` counts for requests about one object."""
        other = copy.copy(self)
        other._as_user, other._as_group = user, group
        return other

    @asynccontextmanager
    async def twin(self) -> AsyncIterator["Client"]:
        """For the event loop of another thread. Enter it there."""
        transport = self._transport.twin()
        try:
            yield Client(transport)
        finally:
            await transport.close()

    async def get(self, ref: Ref, *, metadata_only: bool = False, resource: Resource | None = None) -> Json | None:
        """`resource` chooses an API version other than the preferred one."""
        try:
            return await self._call("GET", ref, resource=resource, metadata_only=metadata_only)
        except NotFound:
            return None

    async def review(self, resource: str, spec: Json) -> Json:
        """Creates a review, such as a SubjectAccessReview, and returns its status."""
        served = await self.discovery.resolve(resource)
        body = {"apiVersion": served.api_version, "kind": served.kind, **({"spec": spec} if spec else {})}
        reply = await self._call("POST", Ref(resource), body, repeatable=True)
        return dict(reply["status"])

    async def pages(
        self, ref: Ref, selectors: Mapping[str, str] | None = None, *, metadata_only: bool = False
    ) -> AsyncIterator[Page]:
        """One consistent list. `Gone` means that it expired half-way: start over."""
        path = (await self.discovery.resolve(ref.resource)).url_path(ref.namespace)
        query = {**(selectors or {}), "limit": str(_FIRST_PAGE)}
        while True:
            accept = _METADATA_LIST if metadata_only else JSON
            payload = await self._transport.request("GET", path, query=query, accept=accept, as_user=self._as_user)
            page = decoded(_decode_page, payload)
            yield page
            if not page.metadata.next_page:
                return
            fitting = _PAGE_BYTES * max(len(page.items or ()), 1) // len(payload)
            limit = max(2, min(fitting, _LARGEST_PAGE[metadata_only]))
            query |= {"continue": page.metadata.next_page, "limit": str(limit)}

    async def items(
        self, ref: Ref, selectors: Mapping[str, str] | None = None, *, metadata_only: bool = False
    ) -> AsyncIterator[Json]:
        async for page in self.pages(ref, selectors, metadata_only=metadata_only):
            for item in page.items or ():
                yield decoded(msgspec.json.decode, item)

    async def list(self, ref: Ref, selectors: Mapping[str, str] | None = None) -> list[Json]:
        return [each async for each in self.items(ref, selectors)]

    async def watch(
        self, ref: Ref, selectors: Mapping[str, str], since: str, seconds: int, *, metadata_only: bool
    ) -> AsyncGenerator[tuple[WatchEvent, ...], None]:
        """The server ends the stream within `seconds`. Silence for longer than that is `Unreachable`."""
        path = (await self.discovery.resolve(ref.resource)).url_path(ref.namespace)
        query = {
            **selectors,
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": since,
            "timeoutSeconds": str(random.randint((seconds + 1) // 2, seconds)),  # so that watches do not end together
        }
        stream = self._transport.lines(path, query, _METADATA if metadata_only else JSON, seconds * 1.1 + 2)
        async with aclosing(stream):
            async for lines in stream:
                yield tuple(decoded(_decode_event, line) for line in lines if line)

    async def _call(
        self,
        method: str,
        ref: Ref,
        body: object = None,
        *,
        resource: Resource | None = None,
        subresource: str = "",
        metadata_only: bool = False,
        **options: Any,
    ) -> Json:
        resource = resource or await self.discovery.resolve(ref.resource)
        payload = await self._transport.request(
            method,
            resource.url_path(ref.namespace, ref.name, subresource),
            body=None if body is None else msgspec.json.encode(body),
            accept=_METADATA if metadata_only else JSON,
            confidential=ref.resource == "secrets" and method != "GET",
            as_user=self._as_user,
            as_group=self._as_group,
            **options,
        )
        return msgspec.json.decode(payload, type=Json)


@asynccontextmanager
async def connect(
    login: Login, user_agent: str, timeout: float = 30, on_warning: Callable[[str], None] | None = None
) -> AsyncIterator[Client]:
    transport = Transport(login, user_agent, timeout, on_warning)
    try:
        yield Client(transport)
    finally:
        await transport.close()
