"""Serves an application on a port, and closes the port without failing a call."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from hedgerow.errors import HedgerowError

_QUIET_SECONDS = 0.5
_DRAIN_SECONDS = 5


@asynccontextmanager
async def serving(
    application: web.Application, host: str | None, port: int, tls: ssl.SSLContext | None = None
) -> AsyncIterator[None]:
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=10)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, ssl_context=tls).start()
        except OSError as error:
            raise HedgerowError(f"Cannot listen on port {port}: {error.strerror}. Choose another.") from error
        yield
    finally:
        await runner.cleanup()


class Drain:
    """Has an application's callers give up their connections before its port closes.

    The API server keeps its connections to a Pod that has left the Service, and repeats no call that fails on one.
    A closing aiohttp server reads nothing more, not even the body of a request that it has begun.
    """

    def __init__(self, application: web.Application) -> None:
        self._draining = False
        self._running = 0
        self._last_answer = -_QUIET_SECONDS
        application.middlewares.append(self._count)
        application.on_response_prepare.append(self._end_connection)

    async def until_quiet(self, seconds: float = _DRAIN_SECONDS) -> None:
        self._draining = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._running or time.monotonic() < self._last_answer + _QUIET_SECONDS:
                    await asyncio.sleep(_QUIET_SECONDS / 10)

    @web.middleware
    async def _count(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._running += 1
        try:
            return await handler(request)
        finally:
            self._running -= 1
            self._last_answer = time.monotonic()

    async def _end_connection(self, request: web.Request, response: web.StreamResponse) -> None:
        if self._draining:
            response.force_close()
            response.headers["Connection"] = "close"
