"""Confirms, as a consent is about to act, that its author still holds what it needs. Its status may be behind."""

import asyncio
from typing import NamedTuple

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.labels import GROUP
from hedgerow.api.sharing import Export
from hedgerow.api.trust import GlobalBundle
from hedgerow.authz.access import Authorizer, RbacAuthorizer
from hedgerow.authz.authors import recorded_author, still_authorized
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision

# Through these, someone who has just been removed could gain something. Of the others, only their namespace gains.
_GIVERS = (Export, ScopedInstall, GlobalBundle, ArgoProject)
_ANSWER_LIFE_SECONDS = 1


class _Question(NamedTuple):
    asked: float
    is_lost: asyncio.Task[bool]


class AuthorRecheck:
    """The writes of a fan-out share their questions to the API server."""

    def __init__(self, client: Client, cache: Cache) -> None:
        self._live = LiveAuthorizer(client)
        self._cache = cache
        self._questions: dict[Ref, _Question] = {}

    async def lost(self, because: Decision, since: float | None, *, withdraws: bool) -> Ref | None:
        """A consent that may not act, by an answer from after `since`, which defaults to now."""
        settings = self._cache.settings
        if settings.confined:
            return None
        now = asyncio.get_running_loop().time()
        for ref in because.acting_once:
            if await self._is_lost_since(ref, now):
                return ref
        for each in () if withdraws or settings.authors.on_lost_access == "Report" else because.depends_on:
            ref = each.ref
            if (
                ref.resource.endswith(GROUP)
                and await self._is_in_doubt(ref)
                and await self._is_lost_since(ref, since or now)
            ):
                return ref
        return None

    async def _is_in_doubt(self, ref: Ref) -> bool:
        """A loss is kept in status, which a restored consent lacks at first, and may gain after the plan."""
        consent = self._cache.informers[ref.resource].store.get(*ref[1:])
        if not isinstance(consent, Kind) or consent.metadata.deletion_timestamp:
            return False
        if isinstance(consent, _GIVERS) or consent.author_lost_access:
            return True
        return not consent.status.conditions and await self._is_lost(ref, RbacAuthorizer(self._cache))

    async def _is_lost_since(self, ref: Ref, since: float) -> bool:
        loop = asyncio.get_running_loop()
        while (last := self._questions.get(ref)) and last.asked < since and not last.is_lost.done():
            await asyncio.wait([last.is_lost])
        if last is None or last.asked < since:
            last = self._questions[ref] = _Question(loop.time(), loop.create_task(self._is_lost(ref, self._live)))
            loop.call_later(_ANSWER_LIFE_SECONDS, self._expire, ref, last)
        return last.is_lost.result() if last.is_lost.done() else await asyncio.shield(last.is_lost)

    def _expire(self, ref: Ref, question: _Question) -> None:
        if self._questions.get(ref) is question:
            del self._questions[ref]

    async def _is_lost(self, ref: Ref, authorizer: Authorizer) -> bool:
        consent = self._cache.informers[ref.resource].store.get(ref.namespace, ref.name)
        if not isinstance(consent, Kind):
            raise Stale(f"{ref} has changed")
        return (await still_authorized(self._cache, authorizer, consent, recorded_author(consent.metadata))).denied
