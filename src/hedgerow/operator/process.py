"""Starts a replica's parts and its probes in order, and stops them cleanly on SIGTERM."""

import asyncio
import ctypes
import signal
from contextlib import AsyncExitStack, suppress
from functools import partial

import structlog
from aiohttp import web

from hedgerow import __version__
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import connect
from hedgerow.kube.credentials import Login
from hedgerow.operator.callers import only_the_api_server, tokens_that_may_read_metrics
from hedgerow.operator.logs import LogLimit
from hedgerow.operator.metrics import Metrics
from hedgerow.operator.options import Options
from hedgerow.operator.replica import NAME, Admission, Replica
from hedgerow.operator.serving import Drain, serving
from hedgerow.webhook.server import webhook_application

log = structlog.get_logger()

_FLUSH_SECONDS = 2
_TRIM_SECONDS = 30
_M_ARENA_MAX = -8


async def run_operator(login: Login, options: Options, log_limit: LogLimit) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    log.info("starting", version=__version__, identity=options.identity)
    async with connect(login, f"{NAME}/{__version__}") as client:
        try:
            replica = Replica(client, options)
            log_limit.tenant_of = replica.cache.tenant_of
            await _run(replica, Metrics(replica, log_limit), stop)
        except* HedgerowError as errors:
            raise _first(errors) from None
    log.info("stopped")


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


async def _run(replica: Replica, metrics: Metrics, stop: asyncio.Event) -> None:
    options, admission = replica.options, replica.admission
    if options.settings.isolation_waived:
        log.error(
            "INSECURE_NO_NAMESPACE_ISOLATION is set: the admission guards are not checked, "
            "and references across namespaces are admitted with a warning"
        )
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as servers:
        await servers.enter_async_context(
            serving(probe_application(replica, metrics), options.host, options.metrics_port)
        )
        support = [tasks.create_task(_trim_heap()), tasks.create_task(metrics.measure_lag())]
        if admission:
            support.append(tasks.create_task(admission.policies.run()))
            if not options.settings.isolation_waived:
                await admission.policies.require()
            await _serve_tls(servers, replica, admission, metrics)
            support.append(tasks.create_task(admission.certificate.run()))
            support += (tasks.create_task(webhooks.run()) for webhooks in admission.of_features if webhooks.run)
        else:
            log.info("confined: no webhook, so whoever writes a ScopedInstall here uses its account")
        support += (tasks.create_task(part.run()) for part in (replica.cache, replica.recorder))
        election = tasks.create_task(replica.run_election())
        await stop.wait()
        election.cancel()  # stops the writes, then gives up the Lease
        await asyncio.wait([election])
        with suppress(TimeoutError):
            await asyncio.wait_for(replica.recorder.flush(), _FLUSH_SECONDS)
        await servers.aclose()
        for task in support:
            task.cancel()


async def _serve_tls(servers: AsyncExitStack, replica: Replica, admission: Admission, metrics: Metrics) -> None:
    options, certificate = replica.options, admission.certificate
    webhook = webhook_application(certificate.keys, admission.routes)
    if authority := options.webhook_client_ca:
        webhook.middlewares.append(only_the_api_server(certificate.tls, authority, options.webhook_client_names))
    drain = Drain(webhook)
    await servers.enter_async_context(serving(webhook, options.host, options.webhook_port, certificate.tls))
    servers.push_async_callback(drain.until_quiet)
    if port := options.metrics_auth_port:
        application = web.Application(middlewares=[tokens_that_may_read_metrics(replica.client)])
        application.router.add_get("/metrics", partial(_scrape, metrics))
        await servers.enter_async_context(serving(application, options.host, port, certificate.metrics_tls))


async def _scrape(metrics: Metrics, request: web.Request) -> web.Response:
    return web.Response(body=await metrics.text(), headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})


async def _trim_heap() -> None:
    """glibc keeps freed connection buffers between live blocks, which looks like a leak."""
    libc = ctypes.CDLL(None)
    if trim := getattr(libc, "malloc_trim", None):  # other C libraries have none, and need none
        libc.mallopt(_M_ARENA_MAX, 1)  # or each thread keeps a heap as large as its largest job
    while trim:
        await asyncio.sleep(_TRIM_SECONDS)
        trim(0)


def probe_application(replica: Replica, metrics: Metrics) -> web.Application:
    async def healthz(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")  # a task that dies ends the process, so any answer means healthy

    async def readyz(request: web.Request) -> web.Response:
        reasons = replica.why_not_ready()
        if "leading" in request.query:
            reasons += replica.why_not_leading()
        return web.Response(status=503 if reasons else 200, text="\n".join(reasons or ["ok"]) + "\n")

    async def scrape(request: web.Request) -> web.Response:
        if replica.options.metrics_auth_port and not replica.admission:
            raise web.HTTPForbidden(text="A confined operator can check no token. Set metrics.auth=false.\n")
        if port := replica.options.metrics_auth_port:
            raise web.HTTPForbidden(text=f"The metrics need a token, and are served over TLS on port {port}.\n")
        return await _scrape(metrics, request)

    application = web.Application()
    application.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", scrape)])
    return application
