"""The warm worker: when it lives, and what its children have of it and of each other."""

import asyncio
import os
import sys
import threading
from pathlib import Path

import psutil
import pytest

from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import SECONDS
from tests.support.installs import config_map
from tests.support.rendering import ONE, at_start, render_job, until, warm_processes, warm_worker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a warm worker")

# The real worker, which reports on itself in place of rendering.
REPORTING = """
import os, resource, tempfile
import hedgerow.render.worker.confinement, hedgerow.render.worker.render

def report(request):
    kinds = sorted(os.readlink(each.path).partition(":")[0] for each in os.scandir("/proc/self/fd"))
    facts = {
        "sockets": kinds.count("socket"),
        "descriptors": len(kinds),
        "folders": sorted({os.getcwd(), os.environ["HOME"], tempfile.gettempdir()}),
        "memory": resource.getrlimit(resource.RLIMIT_DATA)[1] >> 20,
    }
    return {"manifests": [facts]}

hedgerow.render.worker.confinement.confine = lambda access: []
hedgerow.render.worker.render.render = report
"""


@pytest.fixture
def download(web, tmp_path):
    """Makes a job. The answer to /hangs never comes."""
    web.files |= {"/a": ONE.encode(), "/hangs": (never := threading.Event())}
    job = {"secret": {}, "allowedHosts": ["127.0.0.1"], "known": "", "into": str(tmp_path / "into")}
    yield lambda path, **more: {**job, "source": {"http": {"url": web.url + path}}, **more}
    never.set()


def test_it_starts_with_the_first_job_serves_the_next_and_ends_when_idle(download, tmp_path, monkeypatch):
    async def scenario():
        async with warm_worker() as run:
            assert warm_processes() == []
            await run("fetch", download("/a"))
            (first,) = warm_processes()
            monkeypatch.setattr("hedgerow.render.warm.IDLE_SECONDS", 0)
            large = render_job(tmp_path / "into") | {"more than a pipe holds": "x" * (1 << 20)}
            assert (await run("render", large))["manifests"] == [config_map("x")]
            assert set(warm_processes()) <= {first}
            await until(lambda: not first.is_running())
            assert await run("fetch", download("/a"))

    asyncio.run(scenario())


def test_a_job_that_hangs_delays_no_other_and_ends_with_its_caller_or_its_deadline(download, web, monkeypatch):
    async def scenario():
        async with warm_worker() as run:
            hanging = asyncio.create_task(run("fetch", download("/hangs")))
            await until(lambda: web.requests)
            assert await run("fetch", download("/a"))
            (warm,) = warm_processes()
            assert len(warm.children()) == 1
            hanging.cancel()
            await asyncio.wait([hanging])
            assert warm.children() == []
            monkeypatch.setitem(SECONDS, "fetch", 0.2)
            with pytest.raises(Problem, match=r"more than 0\.2 s to fetch"):
                await run("fetch", download("/hangs"))
            assert warm.children() == []

    asyncio.run(scenario())


def test_a_warm_worker_that_is_killed_is_replaced_and_leaves_no_job_behind(download, web):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    async def scenario():
        async with warm_worker() as run:
            hanging = asyncio.create_task(run("fetch", download("/hangs")))
            await until(lambda: web.requests)
            assert await run("fetch", download("/a"))
            (warm,) = warm_processes()
            (orphan,) = warm.children()
            warm.kill()
            await until(lambda: not warm.is_running())
            assert await run("fetch", download("/a"))
            hanging.cancel()
            await until(lambda: has_ended(orphan))

    asyncio.run(scenario())


def test_a_child_has_its_own_folder_and_limits_and_nothing_of_another_job(download, web, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "start", REPORTING))

    async def scenario():
        async with warm_worker() as run:
            (alone,) = (await run("render", render_job(tmp_path / "source")))["manifests"]
            hanging = asyncio.create_task(run("fetch", download("/hangs")))
            await until(lambda: web.requests)
            (beside,) = (await run("render", render_job(tmp_path / "source")))["manifests"]
            hanging.cancel()
            return alone, beside

    alone, beside = asyncio.run(scenario())
    assert len({*alone.pop("folders"), *beside.pop("folders")}) == 2
    assert alone == beside == {"sockets": 0, "descriptors": 6, "memory": 512}  # three streams, two of its job, the list


def test_no_credential_is_ever_in_the_warm_worker(download, web):
    def holds(process, word):
        with Path(f"/proc/{process.pid}/mem").open("rb", 0) as memory:
            spans = [each.addr.split("-") for each in process.memory_maps(grouped=False) if "w" in each.perms]
            return any(
                word in os.pread(memory.fileno(), int(end, 16) - int(start, 16), int(start, 16)) for start, end in spans
            )

    async def scenario():
        async with warm_worker() as run:
            await run("fetch", download("/a", secret={"token": "first-canary"}))
            hanging = asyncio.create_task(run("fetch", download("/hangs", secret={"token": "second-canary"})))
            await until(lambda: "/hangs" in web.requests)
            (warm,) = warm_processes()
            (child,) = warm.children()
            found = [[holds(each, word) for word in (b"first-canary", b"second-canary")] for each in (warm, child)]
            hanging.cancel()
            return found

    assert asyncio.run(scenario()) == [[False, False], [False, True]]
