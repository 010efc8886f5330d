"""/healthz, /readyz and /metrics."""

from aiohttp import web
from prometheus_client import generate_latest

from hedgerow.operator.metrics import registry_for
from hedgerow.operator.replica import Replica


def probe_application(replica: Replica) -> web.Application:
    registry = registry_for(replica)

    async def healthz(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")  # a task that dies ends the process, so any answer means healthy

    async def readyz(request: web.Request) -> web.Response:
        reasons = replica.why_not_ready()
        if "leading" in request.query:
            reasons += replica.why_not_leading()
        return web.Response(status=503 if reasons else 200, text="\n".join(reasons or ["ok"]) + "\n")

    async def metrics(request: web.Request) -> web.Response:
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=generate_latest(registry), headers=headers)

    application = web.Application()
    application.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", metrics)])
    return application
