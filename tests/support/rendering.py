"""Runs the worker as the operator does, on kernels that can confine it and on ones that cannot."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager, closing, suppress

import psutil

from hedgerow.lab.binaries import find_programs
from hedgerow.render.sandbox import run_worker, worker_reply
from hedgerow.render.warm import WarmWorker
from tests.support.installs import config_map, dumped

# The kernel then answers these calls as one that was built without them.
_WITHOUT = """
import errno, sys
if sys.platform == "linux":
    import pyseccomp
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for name in {names}:
        calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
    if "seccomp" in {names}:
        calls.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))  # PR_SET_SECCOMP
    calls.load()
"""
_LANDLOCK = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
NO_LANDLOCK = _WITHOUT.format(names=_LANDLOCK)
NO_SECCOMP = _WITHOUT.format(names=["seccomp"])
NO_SANDBOX = _WITHOUT.format(names=[*_LANDLOCK, "seccomp"])


def at_start(folder, code):
    """A PYTHONPATH under which each Python process runs `code` first."""
    write(folder, {"sitecustomize.py": code})
    return str(folder)


def warm_processes():
    """This process's own warm workers."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if "warm" in child.cmdline() else []
    return found


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def warm_worker():
    """Gives the like of `run_worker`."""

    async def run(verb, job):
        return json.loads(bytes(await worker_reply(verb, job, warm.run)))

    with closing(WarmWorker()) as warm:
        yield run
        started = warm_processes()
    await until(lambda: not any(each.is_running() for each in started))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def programs():
    return {name: str(path) for name, path in find_programs().items() if name in ("helm", "kustomize")}


def render_job(folder, namespace="ns", directory="", **values):
    order = {"root": str(folder), "directory": directory, "format": "Auto", "values": values, "name": "app"}
    return {"order": {**order, "namespace": namespace, "programs": programs()}, "files": {}}


def render(folder, files=None, **order):
    return asyncio.run(run_worker("render", render_job(write(folder, files or {}), **order)))["manifests"]


ONE = dumped(config_map("x"))


def has_landlock():
    if sys.platform != "linux":
        return False
    import landlockpy

    try:
        return landlockpy.abi_version() > 0
    except OSError:
        return False
