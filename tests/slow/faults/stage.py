"""The operator behind a proxy that a fault can steer, and started again whenever it dies."""

import asyncio
import json
import os
import signal
import threading
from contextlib import contextmanager

from hedgerow.api.labels import HISTORY
from hedgerow.lab.processes import Daemon, wait_until
from tests.slow.faults.faults import Fault
from tests.support.api import eventually
from tests.support.proxy import Proxy, serving
from tests.support.replicas import probe

WATCH_SECONDS = 60


def rules_in(patch):
    return [
        (webhook["name"], webhook["rules"], webhook["matchConditions"]) for webhook in json.loads(patch)["webhooks"]
    ]


class FaultyProxy(Proxy):
    def __init__(self, lab):
        super().__init__(lab)
        self.fault = Fault()
        self.concerns = lambda request, body: False
        self.committed = []  # path and body of each write that took effect
        self.streams = set()  # for each open watch, a future that says how it is to end
        self.writes_may_pass = threading.Event()
        self.writes_may_pass.set()

    def _replaces_only_keys(self, request, body):
        """As each start does. To count that as a write of the scenario would have a fault kill every start."""
        earlier = [sent for path, sent in self.committed if path == request.path]
        return "webhookconfigurations" in request.path and bool(earlier) and rules_in(earlier[-1]) == rules_in(body)

    async def exchange(self, request):
        body = await request.read()
        if request.method == "GET":
            return await self.fault.read(request, lambda: self.send(request, body))
        if (
            request.path.endswith(("reviews", "/events"))
            or "dryRun" in request.query
            or HISTORY.encode() in body  # it is written by the clock, and not by a step
            or not self.concerns(request, body)
            or self._replaces_only_keys(request, body)
        ):
            return await self.send(request, body)

        async def commit():
            response = await self.send(request, body)
            if response.status < 300:
                self.committed.append((request.path, body.decode()))
            return response

        while not self.writes_may_pass.is_set():
            await asyncio.sleep(0.01)
        name = json.loads(body).get("metadata", {}).get("name") if request.method == "POST" else ""
        return await asyncio.shield(self.fault.write(request, (request.method, request.path, name), commit))

    async def relay(self, request, chunks, response):
        async def pass_on():
            async for chunk in chunks:
                await self.fault.delivery(request)
                await response.write(chunk)
            await self.fault.delivery(request)

        ending = self.loop.create_future()
        self.streams.add(ending)
        passing = asyncio.ensure_future(pass_on())
        try:
            await asyncio.wait([passing, ending], return_when=asyncio.FIRST_COMPLETED)
            passing.cancel()
            await ending.result()(request, response) if ending.done() else passing.result()
        finally:
            passing.cancel()
            self.streams.discard(ending)

    def end_watches(self, how):
        """`how` is given the request and the response of each."""

        async def end():
            for ending in self.streams:
                ending.done() or ending.set_result(how)

        self.call(end())

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)


# Imports once and forks, as the operator is started thousands of times. Like a kubelet, it replaces one that dies.
_SUPERVISOR = """
import os, pathlib, sys
import hedgerow.operator.main
{sabotage}
while child := os.fork():
    pathlib.Path("child.new").write_text(str(child))
    os.replace("child.new", "child.pid")
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -9:
        sys.exit("the operator crashed, or was stopped")
hedgerow.operator.main.main()
"""


class Stage:
    def __init__(self, cluster, proxy):
        self.cluster, self.proxy = cluster, proxy
        self.operator = Daemon(cluster.lab.folder, "supervisor")
        self._child = cluster.lab.folder / "child.pid"
        self._command, self._environment = cluster.lab.operator_command()
        self._variant = None
        self._lock = threading.Lock()

    def kill(self):
        """Returns once the old process is dead and the next has been started."""
        with self._lock:
            old = self._child.read_text()
            os.kill(int(old), signal.SIGKILL)
            wait_until("it is replaced", lambda: self._child.read_text() != old, self.operator)

    def stop(self):
        if supervisor := self.operator.process():
            supervisor.suspend()
            for child in supervisor.children(recursive=True):
                child.kill()
            self.operator.stop()

    def run_as(self, sabotage="", watch_seconds=WATCH_SECONDS):
        if (sabotage, watch_seconds) != self._variant:
            self.stop()
            self._variant = sabotage, watch_seconds
            program = [*self._command[:2], "-c", _SUPERVISOR.format(sabotage=sabotage), *self._command[4:]]
            environment = {**self._environment, "KUBERNETES_SERVICE_PORT": str(self.proxy.port)}
            self.operator.start([*program, f"--watch-seconds={watch_seconds}"], environment)
        self.await_leader()

    def await_leader(self):
        wait_until("it leads", lambda: probe(self.cluster.lab.ports.metrics, "/readyz?leading") == 200, self.operator)

    def restart_api_server(self):
        api = self.cluster.lab.control_plane.api
        command = api.process().cmdline()
        api.stop()
        api.start(command, {})

    def settle(self, unheard=""):
        """Until the operator has done what it can. It may be killed meanwhile, and may not hear of one kind."""
        eventually(
            lambda: self.cluster.idle(by="NamespacedBundle" if unheard == "Export" else "Export") or True, 90, OSError
        )


@contextmanager
def staged(cluster):
    cluster.namespace_once("barrier")
    cluster.lab.stop_operator()
    with serving(FaultyProxy(cluster.lab)) as proxy:
        stage = Stage(cluster, proxy)
        try:
            yield stage
        finally:
            stage.stop()
