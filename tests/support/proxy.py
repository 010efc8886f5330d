"""Loopback servers that a test puts between the operator and the lab's API server."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress

import aiohttp
from aiohttp import web
from yarl import URL

_HOP_BY_HOP = ("Host", "Content-Length", "Transfer-Encoding", "Connection", "Content-Encoding")


class Proxy:
    """Passes every request on. A subclass, or the two attributes, make it misbehave."""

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
        self.loop = asyncio.get_running_loop()
        async with aiohttp.ClientSession(connector=upstream, timeout=aiohttp.ClientTimeout()) as self._session:
            application = web.Application(client_max_size=8 << 20)
            application.router.add_route("*", "/{path:.*}", self._handle)
            runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=0.1)
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
            self.port = runner.addresses[0][1]
            started.set()
            await asyncio.to_thread(stop.wait)
            await runner.cleanup()

    async def _handle(self, request):
        self.requests.append((request.method, request.path, dict(request.query)))
        if (instead := self.intercept(request)) is not None:
            return instead
        try:
            return await (self.watch(request) if "watch" in request.query else self.exchange(request))
        except (aiohttp.ClientError, ConnectionError):
            return hang_up(request)

    def _open(self, request, body):
        url = URL(self._plane.server + request.raw_path, encoded=True)
        return self._session.request(request.method, url, data=body, headers=_passed(request.headers))

    async def exchange(self, request):
        return await self.send(request, await request.read())

    async def send(self, request, body):
        async with self._open(request, body) as answer:
            return web.Response(status=answer.status, headers=_passed(answer.headers), body=await answer.read())

    async def watch(self, request):
        async with self._open(request, None) as answer:
            response = web.StreamResponse(status=answer.status, headers=_passed(answer.headers))
            await response.prepare(request)
            await self.relay(request, answer.content.iter_any(), response)
            return response

    async def relay(self, request, chunks, response):
        async for chunk in chunks:
            await self._hang_if_muted(request)
            await response.write(chunk)
        await self._hang_if_muted(request)

    async def _hang_if_muted(self, request):
        if request.path in self.muted:
            await asyncio.Event().wait()


class Service:
    """Stands for the webhook's Service: a connection goes to the first replica that takes it."""

    def __init__(self, port, backends, alternate=False):
        self._port, self._backends, self._alternate = port, backends, alternate

    async def serve(self, started, stop):
        server = await asyncio.start_server(self._join, "127.0.0.1", self._port)
        started.set()
        await asyncio.to_thread(stop.wait)
        server.close()

    async def _join(self, reader, writer):
        if self._alternate:
            self._backends = self._backends[::-1]
        for port in self._backends:
            with suppress(ConnectionRefusedError):
                their_reader, their_writer = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(pipe(reader, their_writer), pipe(their_reader, writer))
                break
        writer.close()


async def pipe(reader, writer):
    with suppress(ConnectionError):
        while chunk := await reader.read(1 << 16):
            writer.write(chunk)
    writer.close()


def _passed(headers):
    return [(key, value) for key, value in headers.items() if key not in _HOP_BY_HOP]


def failure(code, **headers):
    return web.json_response({"kind": "Status", "code": code, "message": "injected"}, status=code, headers=headers)


def first(matches, *responses):
    """Answers the first matching requests with these."""
    remaining = list(responses)
    return lambda request: remaining.pop(0) if remaining and matches(request) else None


def lagging_authorizer(review, status):
    """The first three reviews of that resource get this answer, as from an authorizer that has not seen a new role."""
    old_answers = (web.json_response({"status": status}, status=201) for _ in range(3))
    return first(lambda request: request.path.endswith(f"/{review}"), *old_answers)


def hang_up(request):
    if request.transport:
        request.transport.abort()
    return web.Response()


@contextmanager
def serving(server):
    started, stop = threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(server.serve(started, stop)))
    thread.start()
    try:
        assert started.wait(10)
        yield server
    finally:
        stop.set()
        thread.join()


def proxy_for(lab):
    return serving(Proxy(lab))
