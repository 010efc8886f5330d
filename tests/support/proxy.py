"""A loopback proxy in front of a lab's API server, which misbehaves on request."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress

import aiohttp
from aiohttp import web
from yarl import URL

_HOP_BY_HOP = ("Host", "Content-Length", "Transfer-Encoding", "Connection", "Content-Encoding")


class Proxy:
    def __init__(self, lab):
        self.port = None
        self.requests = []  # method, path, query
        self.muted = set()  # paths whose watches deliver nothing and never end
        self.intercept = lambda request: None  # may return a response to give instead
        self._plane = lab.control_plane

    async def serve(self, started, stop):
        upstream = aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context(cafile=self._plane.authority))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self._plane.pki / "server.crt", self._plane.pki / "server.key")
        async with aiohttp.ClientSession(connector=upstream, timeout=aiohttp.ClientTimeout()) as self._session:
            application = web.Application(client_max_size=8 << 20)
            application.router.add_route("*", "/{path:.*}", self._forward)
            runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=0.1)
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
            self.port = runner.addresses[0][1]
            started.set()
            await asyncio.to_thread(stop.wait)
            await runner.cleanup()

    async def _forward(self, request):
        self.requests.append((request.method, request.path, dict(request.query)))
        if (instead := self.intercept(request)) is not None:
            return instead
        url = URL(self._plane.server + request.raw_path, encoded=True)
        sent = self._session.request(request.method, url, data=await request.read(), headers=_passed(request.headers))
        async with sent as answer:
            response = web.StreamResponse(status=answer.status, headers=_passed(answer.headers))
            with suppress(ConnectionError):
                await response.prepare(request)
                async for chunk in answer.content.iter_any():
                    await self._hang_if_muted(request)
                    await response.write(chunk)
            await self._hang_if_muted(request)
            return response

    async def _hang_if_muted(self, request):
        if "watch" in request.query and request.path in self.muted:
            await asyncio.Event().wait()


def _passed(headers):
    return [(key, value) for key, value in headers.items() if key not in _HOP_BY_HOP]


def failure(code, **headers):
    return web.json_response({"kind": "Status", "code": code, "message": "injected"}, status=code, headers=headers)


@contextmanager
def proxy_for(lab):
    proxy, started, stop = Proxy(lab), threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(proxy.serve(started, stop)))
    thread.start()
    try:
        assert started.wait(10)
        yield proxy
    finally:
        stop.set()
        thread.join()
