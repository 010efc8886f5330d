"""Fills a `MemorySnapshot` from a cluster, with the caller's own rights. It only ever reads."""

import asyncio
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from hedgerow.analysis.offline import configure, settings_ref
from hedgerow.api.settings import Settings
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.objects import CRDS, LAST_APPLIED, Json, Namespace, Ref
from hedgerow.model.holders import NameLease
from hedgerow.model.memory import APPLIED, MemorySnapshot

R = TypeVar("R")

_BRIEF = ("secrets", "configmaps", CRDS)  # listed as metadata; read in full only when a planner asks
_READS_AT_ONCE = 16


class Reader:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.snapshot = MemorySnapshot(Settings())
        self.known: set[Ref] = set()  # the objects and collections that were read
        self._tried_whole: set[Ref] = set()
        self._turns = asyncio.Semaphore(_READS_AT_ONCE)

    def fork(self) -> "Reader":
        """One that starts from what this has read. What it reads, or is refused, does not count here."""
        other = Reader(self.client)
        other.snapshot, other.known = self.snapshot.copy(), set(self.known)
        other.snapshot.closed = set(self.snapshot.closed)
        return other

    async def read_settings(self, operator_namespace: str, values: Path | None) -> None:
        await self._read_whole(ref := settings_ref(operator_namespace))
        configure(self.snapshot, operator_namespace, values)
        self.snapshot.remove(ref)
        await self._read(leases := Ref(NameLease.resource, operator_namespace))
        if leases in self.snapshot.closed:  # a consent's status says which of its names wait
            self.snapshot.closed.remove(leases)
        else:
            await self._read(home := Ref(Namespace.resource, "", operator_namespace))
            self.snapshot.closed.discard(home)
            self.snapshot.settings = replace(self.snapshot.settings, home=operator_namespace)

    async def read(self, refs: Iterable[Ref]) -> None:
        await asyncio.gather(*map(self._read, sorted(set(refs))))

    async def answer(self, question: Callable[[MemorySnapshot], R], *, explore: bool) -> R:
        """Repeats `question` until all it needs has been read. With `explore`, missing objects are fetched too."""
        snapshot = self.snapshot
        snapshot.known = self.known if explore else None
        while True:
            snapshot.wanted.clear()
            snapshot.wanted_whole.clear()
            snapshot.forget_results()
            result = question(snapshot)
            whole = (snapshot.wanted_whole & snapshot.brief) - self._tried_whole
            if not (snapshot.wanted or whole):
                return result
            await self.read(list(snapshot.wanted))
            await asyncio.gather(*map(self._read_whole, whole))

    def unread(self) -> list[str]:
        """The resources that were refused cluster-wide."""
        return sorted(ref.resource for ref in self.snapshot.closed if ref == Ref(ref.resource))

    async def _read(self, ref: Ref) -> None:
        brief = ref.resource in _BRIEF
        try:
            with suppress(NotServed, NotFound, ValueError):  # no such resource, or no possible name
                async with self._turns:
                    if ref.name:
                        self._put(ref.resource, await self.client.get(ref, metadata_only=brief), brief)
                    else:
                        async for body in self.client.items(ref, metadata_only=brief):
                            self._put(ref.resource, body, brief)
            self.known.add(ref)
        except ApiError as error:
            if error.code == 401 or error.code == 429:
                raise
            self.snapshot.closed.add(ref)  # also a kind whose conversion webhook is down

    async def _read_whole(self, ref: Ref) -> None:
        self._tried_whole.add(ref)
        try:
            async with self._turns:
                self._put(ref.resource, await self.client.get(ref), brief=False)
        except ApiError as error:
            if error.code != 403:
                raise

    def _put(self, resource: str, body: Json | None, brief: bool) -> None:
        if body is None:
            return
        metadata = body["metadata"]
        last, managers = metadata.get("annotations", {}).pop(LAST_APPLIED, None), metadata.pop("managedFields", ())
        if not brief:  # for a Secret it repeats the values
            with suppress(RecursionError):
                body[APPLIED] = _applied(last, managers)
        self.snapshot.put(ref := Ref(resource, metadata.get("namespace", ""), metadata["name"]), body, brief=brief)
        self.snapshot.stored.add(ref)


def _applied(last: str | None, managers: Iterable[Json]) -> Json:
    """The fields that a client-side apply, a server-side one or Helm would remove if they were left out."""
    with suppress(ValueError):
        if isinstance(applied := json.loads(last or ""), dict):
            return applied
    declarative = (each for each in managers if each.get("operation") == "Apply" or each.get("manager") == "helm")
    return next((_keys(each.get("fieldsV1", {})) for each in declarative if not each.get("subresource")), {})


def _keys(fields: Json) -> Json:
    return {key.removeprefix("f:"): _keys(inner) for key, inner in fields.items() if key.startswith("f:")}
