"""Keeps a `Store` equal to the cluster by list and watch, and reports whether it has synced.

STARTING -> SYNCED <-> STALE
      ^         |
      +- ABSENT +
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing
from enum import Enum
from functools import lru_cache, partial
from sys import intern
from typing import Any, Generic

import msgspec
import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client, WatchEvent
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import ApiStatus, Gone, NotFound, NotServed, error_from
from hedgerow.kube.objects import CRDS, LAST_APPLIED, Distilled, Json, Ref, Undecodable, decode_object
from hedgerow.kube.store import Store, T

log = structlog.get_logger()

_LONGEST_PAUSE = 5
_MOST_SHARED_ENTRIES = 16
_FIRST_ABSENT_PAUSE, _LONGEST_ABSENT_PAUSE = 1.0, 10
_DISCOVERY_LAG_SECONDS = 1


class _Version(msgspec.Struct, rename="camel", gc=False):
    namespace: str = ""
    name: str = ""
    resource_version: str = ""


class _Versioned(msgspec.Struct, gc=False):
    metadata: _Version


_decode_version = msgspec.json.Decoder(_Versioned).decode


class WatchState(Enum):
    STARTING = "starting"
    SYNCED = "synced"
    STALE = "stale"
    ABSENT = "absent"  # no such resource, or its CRD is being deleted


class Informer(Generic[T]):
    def __init__(
        self,
        client: Client,
        scope: Ref,
        model: type[T],
        *,
        labels: str = "",
        keep_annotation: Callable[[str], bool] = lambda key: True,
        outlive_crd: bool = False,
        watch_seconds: int = 60,
    ) -> None:
        """A `model` with no fields beyond metadata asks the server for metadata only.

        With `outlive_crd`, objects that vanish along with their CRD are not reported as deleted.
        """
        self.scope = scope
        self.store: Store[T] = Store()
        self.state = WatchState.STARTING
        self.crd_uid = ""  # with `outlive_crd`: changes when the CRD is made anew
        self.state_listeners: list[Callable[[], None]] = []
        self.until_worth_asking: Callable[[], Awaitable[None]] = self._ever_less_often
        self._absent_pause = _FIRST_ABSENT_PAUSE
        self._client = client
        self._model = model
        self._decode = msgspec.json.Decoder(model).decode
        self.metadata_only = model.__struct_fields__ == ("metadata",)
        self._keep_annotation = keep_annotation
        self._outlive_crd = outlive_crd
        self._watch_seconds = watch_seconds
        self._selectors: Mapping[str, str] = {
            **({"labelSelector": labels} if labels else {}),
            **({"fieldSelector": f"metadata.name={scope.name}"} if scope.name else {}),
        }

    @property
    def is_optional_and_absent(self) -> bool:
        """Nothing waits for it: what is distilled is only looked for."""
        return self.state is WatchState.ABSENT and issubclass(self._model, Distilled)

    def assume(self, reply: Json | None) -> None:
        """Stores the reply to a request, ahead of the watch."""
        if reply:
            self.store.assume(self._decoded(partial(msgspec.convert, reply)))

    async def catch_up(self, collection: Ref) -> None:
        """Lists that part of its scope and stores the result, ahead of the watch."""
        async for page in self._client.pages(collection, metadata_only=self.metadata_only):
            for found in map(self.read, page.items or ()):
                self.store.assume(found)

    async def run(self) -> None:
        failures = 0
        while True:
            try:
                await self._list()
                while True:
                    await self._watch()
                    failures = 0
            except (NotServed, NotFound):
                self._client.discovery.forget(self.scope.resource)
                if not self._outlive_crd:
                    self.store.replace((), 0)
                self._enter(WatchState.ABSENT)
                await self.until_worth_asking()
            except (HedgerowError, msgspec.DecodeError) as error:
                if not isinstance(error, Gone):
                    log.warning("cache is stale", resource=self.scope.resource, error=str(error))
                self._enter(WatchState.STALE)
                pause = min(0.1 * 2 ** min(failures, 10), _LONGEST_PAUSE) * random.uniform(0.5, 1)
                failures += 1
                await asyncio.sleep(max(pause, getattr(error, "retry_after", 0)))

    async def _ever_less_often(self) -> None:
        await asyncio.sleep(self._absent_pause)
        self._absent_pause = min(self._absent_pause * 1.1, _LONGEST_ABSENT_PAUSE)

    async def _list(self) -> None:
        objects: list[T] = []
        async for page in self._client.pages(self.scope, self._selectors, metadata_only=self.metadata_only):
            objects += map(self.read, page.items or ())
            revision = int(page.metadata.resource_version)
        if self._outlive_crd:
            self.crd_uid = await self._living_crd()
        self.store.replace(objects, revision)
        self._absent_pause = _FIRST_ABSENT_PAUSE
        self._enter(WatchState.SYNCED)

    async def _watch(self) -> None:
        started = asyncio.get_running_loop().time()
        stream = self._client.watch(
            self.scope, self._selectors, str(self.store.revision), self._watch_seconds, metadata_only=self.metadata_only
        )
        async with aclosing(stream):
            async for events in stream:
                if self._outlive_crd and any(map(_ends_an_object, events)):
                    await self.require_same_crd()
                for event in events:
                    self._apply(event)
        if asyncio.get_running_loop().time() - started < 0.5:  # a server that hangs up at once
            await asyncio.sleep(0.5)

    def _apply(self, event: WatchEvent) -> None:
        if event.type == "ERROR":  # a 410 arrives this way, inside a 200 stream
            raise error_from(msgspec.json.decode(event.object, type=ApiStatus))
        if event.type in ("ADDED", "MODIFIED"):
            if not self.store.has_seen(*msgspec.structs.astuple(decoded(_decode_version, event.object).metadata)):
                self.store.saw(self.read(event.object))
            return
        meta = decoded(decode_object, event.object).metadata
        if event.type == "BOOKMARK":
            self.store.revision = meta.revision
        else:
            self.store.saw_deletion(meta)

    async def require_same_crd(self) -> None:
        """Raises `NotServed` unless the CRD is the one that the store's objects belong to, and is staying."""
        if await self._living_crd() != self.crd_uid:
            raise NotServed(f"The CRD {self.scope.resource} was made anew.")

    async def _living_crd(self) -> str:
        """The CRD's UID, read live: a CRD is marked before its objects are deleted, but watches have no order."""
        if self.scope.namespace:
            return await self._living_resource()
        crd = await self._client.get(Ref(CRDS, "", self.scope.resource), metadata_only=True)
        if crd is None or crd["metadata"].get("deletionTimestamp"):
            raise NotServed(f"The CRD {self.scope.resource} is gone, or going.")
        return str(crd["metadata"]["uid"])

    async def _living_resource(self) -> str:
        """A Role cannot read the CRD, but discovery drops the verb create when its deletion starts."""
        if self.state is WatchState.SYNCED:
            await asyncio.sleep(_DISCOVERY_LAG_SECONDS)
        if not await self._client.discovery.can_create(self.scope.resource):
            raise NotServed(f"The CRD {self.scope.resource} is gone, or going.")
        return ""

    def read(self, raw: msgspec.Raw) -> T:
        if issubclass(self._model, Distilled):
            return self._decoded(partial(msgspec.convert, self._model.kept_of(decoded(msgspec.json.decode, raw))))
        try:
            return self._trimmed(decoded(self._decode, raw))
        except msgspec.ValidationError:
            return self._decoded(partial(msgspec.convert, decoded(msgspec.json.decode, raw)))

    def _decoded(self, convert: Callable[[type[Any]], Any]) -> T:
        """An object that does not fit the model is stored as `Undecodable`. One bad object must not stop the rest."""
        try:
            return self._trimmed(convert(self._model))
        except msgspec.ValidationError as error:
            found = convert(Undecodable)
            found.error, meta = str(error), found.metadata
            ref = Ref(self.scope.resource, meta.namespace, meta.name)
            log.error("cannot decode an object", object=str(ref), error=found.error)
            return self._trimmed(found)

    def _trimmed(self, new: T) -> T:
        """Copies of one source, and the objects that every namespace has, share what is equal. Never change it."""
        meta = new.metadata
        meta.namespace, meta.name = intern(meta.namespace), intern(meta.name)
        meta.uid = meta.uid if meta.namespace else intern(meta.uid)  # a Namespace has it in an annotation too
        meta.creation_timestamp = meta.creation_timestamp and intern(meta.creation_timestamp)
        meta.labels = _shared(tuple(meta.labels.items()))
        # last-applied holds a Secret's values even in a metadata-only reply.
        kept = (each for each in meta.annotations.items() if each[0] != LAST_APPLIED and self._keep_annotation(each[0]))
        meta.annotations = _shared(tuple(kept))
        return new

    def _enter(self, state: WatchState) -> None:
        if state is not self.state:
            self.state = state
            if state is WatchState.ABSENT and not self.is_optional_and_absent:
                log.warning("resource is not served; work that needs it waits", resource=self.scope.resource)
            for listener in list(self.state_listeners):
                listener()


class StaticInformer(Informer[T]):
    """Holds the objects that it was given, and asks the API server nothing."""

    def __init__(self, client: Client, scope: Ref, model: type[T], objects: Iterable[T]) -> None:
        super().__init__(client, scope, model)
        self.store.replace(objects, 0)
        self.state = WatchState.SYNCED

    async def run(self) -> None:
        return


def _ends_an_object(event: WatchEvent) -> bool:
    return event.type == "DELETED" or b'"deletionTimestamp"' in bytes(event.object)


def _shared(entries: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return _recent(entries) if len(entries) <= _MOST_SHARED_ENTRIES else dict(entries)


@lru_cache(maxsize=128)
def _recent(entries: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return {intern(key): intern(value) for key, value in entries}
