"""An HTTP proxy on loopback."""

import asyncio

from tests.support.proxy import pipe


class Tunnel:
    """Speaks CONNECT and SOCKS5, and leads to the lab's API server whichever name is asked for."""

    def __init__(self, port, tls=None):
        self.asked, self._upstream, self._tls = [], port, tls

    async def serve(self, started, stop):
        server = await asyncio.start_server(self._join, "127.0.0.1", 0, ssl=self._tls)
        self.port = server.sockets[0].getsockname()[1]
        started.set()
        await asyncio.to_thread(stop.wait)
        server.close()

    async def _join(self, reader, writer):
        if (first := await reader.read(4096))[0] == 5:
            writer.write(bytes([5, 0]))
            first = await reader.read(4096)
            writer.write(bytes([5, 0, 0, 1, *[0] * 6]))
        else:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.asked.append(first)
        their_reader, their_writer = await asyncio.open_connection("127.0.0.1", self._upstream)
        await asyncio.gather(pipe(reader, their_writer), pipe(their_reader, writer))
