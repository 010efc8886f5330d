"""Keeps tenants away from the operator's ports: a token for the metrics, and a certificate for the webhook."""

import hashlib
import ssl
import time
from collections.abc import Collection
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from hedgerow.authz.access import UserInfo
from hedgerow.authz.rbac import Permission
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.errors import KubeError
from hedgerow.kube.shares import RateLimit
from hedgerow.kube.tls import verify_as_go

_TRUSTED_SECONDS = 60
_CHECKS_IN_A_BURST, _CHECKS_A_SECOND = 20, 1  # for one address, as each is a request to the API server


def tokens_that_may_read_metrics(client: Client) -> Middleware:
    trusted_until: dict[bytes, float] = {}
    checks = RateLimit(_CHECKS_IN_A_BURST, _CHECKS_A_SECOND)

    async def check(token: str) -> None:
        status = await client.review("tokenreviews.authentication.k8s.io", {"token": token})
        if not status.get("authenticated"):
            raise web.HTTPUnauthorized(text="The API server does not know this token.\n")
        user = msgspec.convert(status["user"], UserInfo)
        if await LiveAuthorizer(client).missing(user, [Permission("get", url="/metrics")]):
            raise web.HTTPForbidden(text=f"{user.username} may not get /metrics. Bind hedgerow-metrics-reader to it.\n")

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal trusted_until
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token or not token.isascii():
            raise web.HTTPUnauthorized(text="Send a bearer token.\n", headers={"WWW-Authenticate": "Bearer"})
        key, now = hashlib.sha256(token.encode()).digest(), time.monotonic()
        if trusted_until.get(key, 0) < now:
            if not checks.allows(request.remote or "", now):
                checks.refused.clear()
                raise web.HTTPTooManyRequests(text="Too many tokens were tried from this address.\n")
            try:
                await check(token)
            except KubeError:
                raise web.HTTPServiceUnavailable(text="The token cannot be checked now.\n") from None
            trusted_until = {each: until for each, until in trusted_until.items() if until > now}
            trusted_until[key] = now + _TRUSTED_SECONDS
        return await handler(request)

    return middleware


def only_the_api_server(tls: ssl.SSLContext, authority: Path, names: Collection[str]) -> Middleware:
    """Makes `tls` demand a certificate. Its name counts too, as a cluster's CA also signs users' certificates."""
    try:
        tls.load_verify_locations(cadata=authority.read_text(encoding="ascii", errors="ignore"))
    except (OSError, ValueError) as error:
        raise HedgerowError(f"{authority} holds no CA certificate in PEM: {error}. Correct webhook.clientCA.") from None
    tls.verify_mode = ssl.CERT_REQUIRED
    verify_as_go(tls)

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        subject = (request.get_extra_info("peercert") or {}).get("subject", ())
        if not any(field == "commonName" and value in names for part in subject for field, value in part):
            raise web.HTTPForbidden(text="The client certificate's name is not in webhook.clientNames.")
        return await handler(request)

    return middleware
