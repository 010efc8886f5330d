"""Confirms with the API server what a decision depends on, so that a late watch cannot leak a new value."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hedgerow.api.labels import GROUP, MANAGED
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import KubeError, Stale
from hedgerow.kube.objects import Meta, ObjectVersion, Ref, decode_object, meta_of

_ANSWER_LIFE_SECONDS = 1
_LISTING_LIFE_SECONDS = 120  # long enough for a fan-out
_READS_AT_ONCE = 16
_all_of = cache(Ref)


class _Answer(NamedTuple):
    asked: float
    found: dict[str, Meta]  # by UID

    def confirms(self, version: ObjectVersion) -> bool:
        return version.matches(self.found.get(version.uid) if version.uid else next(iter(self.found.values()), None))


class LiveRecheck:
    """The writes of a fan-out share their reads, so it costs a few requests and not one for each copy."""

    def __init__(self, client: Client, cache: Cache) -> None:
        self._client = client
        self._cache = cache
        self._answers: dict[Ref, _Answer] = {}  # each about one object, or about all of a resource
        self._questions: dict[Ref, asyncio.Task[_Answer]] = {}

    def stale(self, versions: Iterable[ObjectVersion], since: float) -> list[ObjectVersion]:
        """The versions that no read started after `since` has confirmed."""
        return list({id(each): each for each in versions if not self._is_confirmed(each, since)}.values())

    async def require(self, versions: Sequence[ObjectVersion], since: float | None) -> None:
        """Raises `Stale` unless each of them held at some moment after `since`."""
        if not versions or (since is not None and not self.stale(versions, since)):
            return
        for each in (each for each in versions if each.members is not None):
            await self._require_members(each)
        versions = [each for each in versions if each.members is None]
        clock = asyncio.get_running_loop().time
        since = clock() if since is None else since
        # A parent is marked for deletion before its objects go, so it is read after an object is found to be gone.
        for each in self.stale((each for each in versions if each.deleting or not each.uid), since):
            await self._require(each, since)
            versions, since = [other for other in versions if other is not each], clock()
        stale = self.stale(versions, since)
        for start in range(0, len(stale), _READS_AT_ONCE):
            await asyncio.gather(*(self._require(each, since) for each in stale[start : start + _READS_AT_ONCE]))

    async def list_ahead(self, resource: str, since: float) -> None:
        """Lists a resource for the many writes that follow. That can take seconds, and goes on if this is cancelled."""
        listing = self._answers.get(Ref(resource))
        if listing is None or listing.asked < since:
            await asyncio.shield(self._question(Ref(resource)))

    def _is_confirmed(self, version: ObjectVersion, since: float) -> bool:
        if version.members is not None:
            return False
        answer = self._answers.get(version.ref)
        if answer and answer.asked >= since and answer.confirms(version):
            return True
        listing = self._answers.get(_all_of(version.ref.resource)) if version.uid else None
        return listing is not None and listing.asked >= since and listing.confirms(version)

    async def _require(self, version: ObjectVersion, since: float) -> None:
        for moment in (since, asyncio.get_running_loop().time()):  # a shared answer may be older than the version
            answer = self._answers.get(version.ref)
            while answer is None or answer.asked < moment:
                answer = await asyncio.shield(self._question(version.ref))
            if answer.confirms(version):
                return
        raise Stale(f"{version.ref} has changed; waiting for the watch to say how")

    async def _require_members(self, version: ObjectVersion) -> None:
        async for page in self._client.pages(version.ref, {"labelSelector": f"!{MANAGED}"}, metadata_only=True):
            if any(
                decoded(decode_object, item).metadata.uid not in (version.members or ()) for item in page.items or ()
            ):
                raise Stale(
                    f"{version.ref.namespace} has more {version.ref.resource}; waiting for the watch to say which"
                )

    def _question(self, scope: Ref) -> asyncio.Task[_Answer]:
        if scope not in self._questions:
            self._questions[scope] = asyncio.create_task(self._ask(scope))
        return self._questions[scope]

    async def _ask(self, scope: Ref) -> _Answer:
        """The previous answer stays in use until this one arrives."""
        loop = asyncio.get_running_loop()
        asked = loop.time()
        try:
            answer = self._answers[scope] = _Answer(asked, await (self._read if scope.name else self._list)(scope))
        finally:
            del self._questions[scope]
        loop.call_later(_ANSWER_LIFE_SECONDS if scope.name else _LISTING_LIFE_SECONDS, self._expire, scope, asked)
        return answer

    def _expire(self, scope: Ref, asked: float) -> None:
        if scope in self._answers and self._answers[scope].asked == asked:
            del self._answers[scope]

    async def _read(self, ref: Ref) -> dict[str, Meta]:
        body = await self._client.get(ref, metadata_only=True)
        meta = meta_of(body) if body else None
        if (meta is None or meta.deletion_timestamp) and ref.resource.endswith(GROUP):
            await self._cache.informers[ref.resource].require_same_crd()  # deleting a CRD must not cascade
        return {meta.uid: meta} if meta else {}

    async def _list(self, scope: Ref) -> dict[str, Meta]:
        """Keeps the cache's own objects where they agree, so that the answer takes little memory."""
        found: dict[str, Meta] = {}
        with suppress(KubeError):  # the rest are then read one by one
            async for page in self._client.pages(scope, metadata_only=True):
                for live in (decoded(decode_object, item).metadata for item in page.items or ()):
                    cached = self._cache.meta(Ref(scope.resource, live.namespace, live.name))
                    found[live.uid] = cached if cached and cached.revision == live.revision else live
        return found
