"""The secret element of each webhook's path, /KEY/NAME, by which the operator knows that the API server calls.

A key is the time of its issue and a signature by the certificate's key, so every replica can check one that it has not
seen yet. When a call to a webhook that fails closed does not arrive, Kubernetes shows its URL to the user. Keys are
therefore replaced after each outage and at intervals, and the webhooks that fail open have keys of their own.
"""

import asyncio
import hmac
import re
import time
from collections.abc import Collection, Mapping

from aiohttp import web
from aiohttp.typedefs import Handler

BUDGETS, REVIEWS, ASKS = "budgets.hedgerow.dev", "reviews.hedgerow.dev", "asks.hedgerow.dev"
FAILING_OPEN = (BUDGETS, REVIEWS, ASKS)

_PATH = re.compile(r"/([0-9]{1,12})-[0-9a-f]{32}/([a-z0-9.-]{1,253})")
_LIFE_SECONDS = 600
_GRACE_SECONDS = 5  # until every API server has seen the next key


def _signed_path(signer: bytes, issued: int, name: str) -> str:
    signature = hmac.new(signer, f"{issued} {name if name in FAILING_OPEN else ''}".encode(), "sha256")
    return f"/{issued}-{signature.hexdigest()[:32]}/{name}"


class PathKeys:
    def __init__(self) -> None:
        self.signers: Collection[bytes] = ()
        self.may_be_known = True  # to a tenant, as after a start
        self._latest = 0
        self._oldest: int | None = None  # that is still answered

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        issued = self._issue_of(request.path)
        if issued is None or self._oldest is None or issued < self._oldest:
            raise web.HTTPForbidden(text="Only the API server may call this.\n")
        return await handler(request)

    def wanted(self, published: Mapping[str, str], signer: bytes | None) -> dict[str, str]:
        """The path for each webhook's name. Without a `signer`, any that is trusted will do."""
        valid = {name: self._issue_of(path) for name, path in published.items() if path.endswith(f"/{name}")}
        issues, now = list(filter(None, valid.values())), int(time.time())
        self._latest = max([self._latest, *issues])
        if self.may_be_known or now - self._latest > _LIFE_SECONDS:
            self._latest, self.may_be_known = max(now, self._latest + 1), False
        if self._oldest is None:
            self._oldest = min([self._latest, *issues])
        kept = {name: published[name] for name, issued in valid.items() if issued == self._latest and signer is None}
        signer = signer or next(iter(self.signers))
        return {name: _signed_path(signer, self._latest, name) for name in published} | kept

    def retire_earlier(self) -> None:
        """Call it once the wanted paths are published."""
        if self._oldest != self._latest:
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, setattr, self, "_oldest", self._latest)

    def _issue_of(self, path: str) -> int | None:
        found = _PATH.fullmatch(path)
        signed = (_signed_path(each, int(found[1]), found[2]) for each in self.signers) if found else ()
        return int(found[1]) if found and any(hmac.compare_digest(each, path) for each in signed) else None
