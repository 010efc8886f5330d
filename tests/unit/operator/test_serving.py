"""How long a stopping server waits for its callers."""

import asyncio

from aiohttp import ClientSession, web

from hedgerow.lab.processes import free_ports
from hedgerow.operator.serving import Drain, serving


def test_a_call_that_never_ends_does_not_keep_the_server_from_stopping():
    async def main():
        async def stuck(request):
            begun.set()
            await released.wait()
            return web.Response()

        begun, released, application, (port,) = asyncio.Event(), asyncio.Event(), web.Application(), free_ports(1)
        application.router.add_get("/", stuck)
        drain = Drain(application)
        async with serving(application, "127.0.0.1", port), ClientSession() as session:
            call = asyncio.ensure_future(session.get(f"http://127.0.0.1:{port}/"))
            await begun.wait()
            await asyncio.wait_for(drain.until_quiet(seconds=0.1), 10)
            assert not call.done()
            released.set()
            assert (await call).headers["Connection"] == "close"

    asyncio.run(main())
