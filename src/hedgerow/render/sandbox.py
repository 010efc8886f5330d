"""Runs the worker: in a folder of its own, with no credentials or environment of ours, against a deadline."""

import asyncio
import os
import signal
import site
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import IO, Any

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Json
from hedgerow.model.problem import Problem, too_large

SECONDS = {"fetch": 60, "render": 30, "probe": 30, "build": 240}


async def sandbox_gaps() -> list[str]:
    """Why the kernel cannot confine a worker fully. Empty if it can."""
    try:
        return list(await run_worker("probe", {}))
    except Problem:
        return ["the process that tests the sandbox failed"]


class _Reply(msgspec.Struct):
    value: msgspec.Raw = msgspec.Raw(b"null")
    reason: Reason | None = None
    message: str = ""
    retry_after: float = 0


def _fate(status: int | None) -> str:
    """Of a worker that left no result. The kernel enforces its limits with signals."""
    if status is None or status < 0:
        return "ran out of memory or time."
    return f"ended with status {status} and no result. Check the limits in `ulimit -a`, and the room in TMPDIR."


async def run_worker(verb: str, job: Json) -> Any:
    return msgspec.json.decode(await worker_reply(verb, job))


async def start_worker(verb: str, descriptor: int, folder: str, stdin: int) -> asyncio.subprocess.Process:
    environment = {
        **{name: os.environ[name] for name in ("PYTHONPATH", "LD_LIBRARY_PATH") if name in os.environ},
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
        "HOME": folder,
        "TMPDIR": folder,
        "PATH": os.devnull,  # so kustomize finds no git, and helm no plugin
        "GIT_CONFIG_NOSYSTEM": "1",
        "GOMAXPROCS": "2",
        "GODEBUG": "asyncpreemptoff=1",  # Go would preempt with signals, which the sandbox forbids
    }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "hedgerow.render.worker", verb, str(descriptor)),
        pass_fds=[descriptor],
        stdin=stdin,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )


async def in_new_process(verb: str, job: bytes, folder: str, output: IO[bytes]) -> int | None:
    process = await start_worker(verb, output.fileno(), folder, asyncio.subprocess.PIPE)
    try:
        await process.communicate(job)
        return process.returncode
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()


async def worker_reply(
    verb: str, job: Json, run: Callable[[str, bytes, str, IO[bytes]], Awaitable[int | None]] = in_new_process
) -> msgspec.Raw:
    """The result as JSON, which may be too large to decode on the operator's event loop."""
    # The result has no path, as the worker could put a link to one of our own files there.
    with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder, tempfile.TemporaryFile() as output:
        status = None
        try:
            async with asyncio.timeout(SECONDS[verb]):
                status = await run(verb, msgspec.json.encode(job), folder, output)
            output.seek(0)
            reply = msgspec.json.decode(output.read(), type=_Reply)
        except TimeoutError:
            reason = Reason.SOURCE_UNAVAILABLE if verb == "fetch" else Reason.TOO_LARGE
            raise Problem(reason, f"It took more than {SECONDS[verb]} s to {verb} the source.") from None
        except (OSError, msgspec.DecodeError):
            raise too_large(f"The process that was to {verb} the source {_fate(status)}") from None
    if reply.reason:
        raise Problem(reply.reason, reply.message, reply.retry_after)
    return reply.value
