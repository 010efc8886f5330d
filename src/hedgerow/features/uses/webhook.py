"""Sends a write that asks for something new to the webhook that decides, by giving it a new annotation.

A webhook's conditions cannot read the namespace, so this one is called for every new host, and fails open. The
admission policy admits what the namespace lists, and what has a new annotation. Whatever has one waits for the deciding
webhook, which fails closed. Forging the annotation therefore gains nothing.
"""

import asyncio
from itertools import islice

import msgspec
from aiohttp import web

from hedgerow.api.labels import ASKED, USABLE_HOSTS
from hedgerow.api.uses import CERTIFICATE_REQUESTS
from hedgerow.authz.cluster_exports import listed_in
from hedgerow.authz.uses import is_listed
from hedgerow.controller.cache import Cache
from hedgerow.features.uses.validate import asked_for
from hedgerow.kube.decoding import decoded
from hedgerow.kube.objects import Json, Namespace, Object, Ref, decode_object
from hedgerow.model.uses import uses_in
from hedgerow.webhook.live import Request
from hedgerow.webhook.server import reply_with, review_in

# More than this is left to the deciding webhook, where each tenant waits for its own turn.
_LARGEST_READ, _MOST_READ = 64 << 10, 64
_SETTLE_SECONDS = 2  # the policy reads the namespace from a cache of the API server's, which may be behind ours


class Asker:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._targets = asked_for(cache.settings)
        self._unsettled: dict[str, asyncio.TimerHandle] = {}
        cache.informers[Namespace.resource].store.listeners.append(self._namespace_changed)

    async def handle(self, request: web.Request) -> web.Response:
        asked = await review_in(request, is_foreign=True)
        answer = {"uid": asked.uid, "allowed": True}
        if self._is_listed(asked):
            return reply_with(answer)
        if decoded(decode_object, asked.object).metadata.annotations:
            step: Json = {"op": "add", "path": f"/metadata/annotations/{ASKED.replace('/', '~1')}", "value": asked.uid}
        else:
            step = {"op": "add", "path": "/metadata/annotations", "value": {ASKED: asked.uid}}
        return reply_with({**answer, "patchType": "JSONPatch", "patch": msgspec.json.encode([step])})

    def _is_listed(self, asked: Request) -> bool:
        here, resource = self._cache.meta(Ref(Namespace.resource, "", asked.namespace)), asked.resource.name
        is_unread = len(asked.object) > _LARGEST_READ or resource == CERTIFICATE_REQUESTS
        if here is None or here.name in self._unsettled or is_unread:
            return False
        body, hosts = decoded(msgspec.json.decode, asked.object), listed_in(here, USABLE_HOSTS)
        uses = list(islice(uses_in(resource, body, self._targets), _MOST_READ + 1))
        return len(uses) <= _MOST_READ and all(is_listed(self._cache, here, hosts, use) for use in uses)

    def _namespace_changed(self, old: Object | None, new: Object | None) -> None:
        if old and new and old.metadata.annotations.get(USABLE_HOSTS) != new.metadata.annotations.get(USABLE_HOSTS):
            name = new.metadata.name
            if earlier := self._unsettled.get(name):
                earlier.cancel()
            self._unsettled[name] = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._unsettled.pop, name)
