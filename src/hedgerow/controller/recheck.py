"""Holds the cache against the API server before a write, so that a late watch cannot leak a new value."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import KubeError
from hedgerow.kube.objects import Meta, Namespace, Ref, decode_object, meta_of
from hedgerow.model.desired import DesiredObject
from hedgerow.model.hierarchy import ancestry

_ANSWER_LIFE_SECONDS = 1
_LISTING_LIFE_SECONDS = 120  # long enough for a fan-out


class _Answer(NamedTuple):
    asked: float
    found: dict[str, Meta]  # by UID


class LiveRecheck:
    """A fan-out shares each question, so it costs a few reads and not one per copy."""

    def __init__(self, client: Client, cache: Cache) -> None:
        self._client = client
        self._cache = cache
        # Each about an object, or all of a resource.
        self._answers: dict[Ref, _Answer] = {}
        self._questions: dict[Ref, asyncio.Task[_Answer]] = {}

    def stale(self, desired: DesiredObject, since: float) -> list[Ref]:
        """What the claim rests on, less what the cache is shown to know as it was at some moment after `since`."""
        grounds = [each for each in (desired.grant, desired.import_ref) if each]
        if desired.by_label and (here := self._cache.get(Namespace, "", desired.target.namespace)):
            line = (Ref(Namespace.resource, "", name) for name in ancestry(self._cache, here.metadata).names)
            grounds += [here.ref, *filter(self._cache.meta, line)]
        return [each for each in grounds if not self._is_confirmed(each, since)]

    async def settle(self, stale: list[Ref], since: float) -> list[Ref]:
        """Asks about each, and returns those for which the cache is behind."""
        answers = await asyncio.gather(*(self._answer(each, since) for each in stale))
        return [each for each, answer in zip(stale, answers, strict=True) if not self._agrees(each, answer)]

    def list_ahead(self, desired: DesiredObject, stale: list[Ref], since: float) -> None:
        """For the many receivers that follow this one. A list can take seconds, so nobody waits for it."""
        for ref in stale:
            # Each receiver has its own Namespace and Import; the other grounds are shared.
            if ref.resource == Namespace.resource or (ref == desired.import_ref and ref.namespace):
                listing = self._answers.get(Ref(ref.resource))
                if listing is None or listing.asked < since:
                    self._question(Ref(ref.resource))

    def _is_confirmed(self, ref: Ref, since: float) -> bool:
        answers = self._answers.get(Ref(ref.resource)), self._answers.get(ref)
        return any(each and each.asked >= since and self._agrees(ref, each) for each in answers)

    def _agrees(self, ref: Ref, answer: _Answer) -> bool:
        cached = self._cache.meta(ref)
        return cached is not None and cached.uid in answer.found and _covers(cached, answer.found[cached.uid])

    async def _answer(self, ref: Ref, since: float) -> _Answer:
        answer = self._answers.get(ref)
        while answer is None or answer.asked < since:
            answer = await asyncio.shield(self._question(ref))
        return answer

    def _question(self, scope: Ref) -> asyncio.Task[_Answer]:
        if scope not in self._questions:
            self._questions[scope] = asyncio.create_task(self._ask(scope))
        return self._questions[scope]

    async def _ask(self, scope: Ref) -> _Answer:
        """The last answer serves others until this one comes."""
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
        return {body["metadata"]["uid"]: meta_of(body)} if body else {}

    async def _list(self, scope: Ref) -> dict[str, Meta]:
        """Only what the cache knows already, and as the cache's own objects, so that it takes little memory."""
        found: dict[str, Meta] = {}
        with suppress(KubeError):  # the rest are read one by one, instead of each asking for the list again
            async for page in self._client.pages(scope, metadata_only=True):
                for live in (decoded(decode_object, item).metadata for item in page.items or ()):
                    cached = self._cache.meta(Ref(scope.resource, live.namespace, live.name))
                    if cached and cached.uid == live.uid and _covers(cached, live):
                        found[cached.uid] = cached
        return found


def _covers(cached: Meta, live: Meta) -> bool:
    """A change of status or annotations does not change what was agreed."""
    return cached is live or cached.revision >= live.revision or _terms(cached) == _terms(live)


def _terms(meta: Meta) -> tuple[object, ...]:
    return meta.generation, meta.deletion_timestamp, meta.labels
