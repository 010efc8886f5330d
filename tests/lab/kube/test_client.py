"""The client and the informer against a real API server, through a proxy that injects failures."""

import asyncio
import json

import pytest
from aiohttp import web

from hedgerow.cli.kubeconfig import Connection
from hedgerow.kube.changes import Create, Delete, Update
from hedgerow.kube.client import connect
from hedgerow.kube.errors import ApiError, Conflict, NotServed
from hedgerow.kube.informer import Informer, WatchState
from hedgerow.kube.objects import LAST_APPLIED, Object, Ref, meta_of
from hedgerow.kube.writes import send
from tests.support.cluster import unique
from tests.support.proxy import failure, first, proxy_for


@pytest.fixture
def proxy(cluster):
    with proxy_for(cluster.lab) as running:
        yield running


@pytest.fixture
def run(cluster, proxy):
    account = cluster.admin.create("ServiceAccount", "default", unique("client"))["metadata"]["name"]
    cluster.bind(cluster.user(f"system:serviceaccount:default:{account}"), "hedgerow-sharing")
    cluster.bind(cluster.user(f"system:serviceaccount:default:{account}"), "hedgerow")
    token = cluster.lab.admin.run("kubectl", "create", "token", account, "-n", "default")
    connection = Connection(
        server=f"https://127.0.0.1:{proxy.port}",
        token=token,
        certificate_authority=str(cluster.lab.control_plane.authority),
    )

    async def connected(test):
        async with asyncio.timeout(30), connect(connection.login(), "test") as client:
            return await test(client)

    return lambda test: asyncio.run(connected(test))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_reads_and_throttled_writes_are_retried_but_a_write_that_may_have_happened_is_not(cluster, proxy, run):
    ref = Ref("configmaps", cluster.namespace(), "a")

    async def test(client):
        proxy.intercept = first(lambda request: request.method == "POST", failure(500))
        with pytest.raises(ApiError, match="injected"):
            await send(client, Create(ref, {}))
        proxy.intercept = first(lambda request: request.method == "POST", failure(429, **{"Retry-After": "1"}))
        started = asyncio.get_running_loop().time()
        await send(client, Create(ref, {}))
        assert asyncio.get_running_loop().time() - started >= 1
        proxy.intercept = first(lambda request: True, failure(401), failure(503), failure(502))
        assert await client.get(ref)
        proxy.intercept = lambda request: failure(503)
        with pytest.raises(ApiError):  # and not None, which would mean absent
            await client.get(ref)

    run(test)


def test_writes_hold_only_for_the_version_and_the_object_that_was_seen(cluster, run):
    ref = Ref("configmaps", cluster.namespace(), "a")

    async def test(client):
        seen = meta_of(await send(client, Create(ref, {})))
        await send(client, Update(ref, {"data": {"a": "b"}}, seen))
        for stale in (send(client, Update(ref, {}, seen)), send(client, Delete(ref, seen))):
            with pytest.raises(Conflict):
                await stale
        with pytest.raises(NotServed):
            await client.get(Ref("unicorns.example.com", "", "a"))

    run(test)


def test_an_informer_filters_by_label_and_keeps_no_value(cluster, run):
    here = cluster.namespace()
    cluster.admin.secret(here, "in", labels={"watched": "yes"}, annotations={LAST_APPLIED: "password", "note": "kept"})
    cluster.admin.secret(here, "out")

    async def test(client):
        informer = Informer(client, Ref("secrets", here), Object, labels="watched")
        running = asyncio.create_task(informer.run())
        await until(lambda: informer.state is WatchState.SYNCED)
        (cached,) = informer.store
        assert (cached.metadata.name, cached.metadata.annotations) == ("in", {"note": "kept"})
        cluster.admin.patch("Secret", here, "in", metadata={"labels": None})
        await until(lambda: not list(informer.store))
        running.cancel()

    run(test)


def test_an_expired_page_starts_over_and_a_410_in_the_stream_relists(cluster, proxy, run):
    here = cluster.namespace()
    for number in range(40):
        cluster.admin.secret(here, f"s{number}")
    gone = json.dumps({"type": "ERROR", "object": {"kind": "Status", "code": 410}}) + "\n"
    expired_page = first(lambda request: "continue" in request.query, failure(410))
    expired_watch = first(lambda request: "watch" in request.query, web.Response(text=gone))
    proxy.intercept = lambda request: expired_page(request) if "limit" in request.query else expired_watch(request)

    async def test(client):
        informer, states = Informer(client, Ref("secrets", here), Object), []
        informer.state_listeners.append(lambda: states.append((informer.state, len(list(informer.store)))))
        running = asyncio.create_task(informer.run())
        await until(lambda: len(states) == 4)
        running.cancel()
        return states

    assert run(test) == [
        (WatchState.STALE, 0),
        (WatchState.SYNCED, 40),
        (WatchState.STALE, 40),
        (WatchState.SYNCED, 40),
    ]
