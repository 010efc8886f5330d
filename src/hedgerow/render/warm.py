"""Starts jobs from a warm worker, which spares each the import of its libraries. See `worker/forking.py`."""

import asyncio
import os
import signal
import socket
import sys
import tempfile
from contextlib import ExitStack, suppress
from typing import IO

from hedgerow.render.sandbox import in_new_process, start_worker
from hedgerow.render.worker.forking import VERB_BYTES

IDLE_SECONDS = 90.0  # longer than the default interval


class WarmWorker:
    """Its process starts with the first job, and ends when it has had none for `IDLE_SECONDS`."""

    def __init__(self) -> None:
        self._control: socket.socket | None = None
        self._held = ExitStack()  # that socket, and the process's folder
        self._starting = asyncio.Lock()
        self._jobs = 0
        self._idle: asyncio.TimerHandle | None = None

    def close(self) -> None:
        """The process then ends, with any job that is left."""
        self._held.close()
        self._control = None

    async def run(self, verb: str, job: bytes, folder: str, output: IO[bytes]) -> None:
        """Neither the job's process nor one that it started outlives this."""
        if sys.platform != "linux":  # the system libraries of macOS are not safe in a forked child
            await in_new_process(verb, job, folder, output)
            return
        self._jobs += 1
        if self._idle:
            self._idle.cancel()
        try:
            await self._run(verb, job, folder, output)
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)

    async def _run(self, verb: str, job: bytes, folder: str, output: IO[bytes]) -> None:
        with ExitStack() as ours, ExitStack() as theirs:
            lifeline, their_lifeline = socket.socketpair()
            ours.enter_context(lifeline).setblocking(False)
            theirs.enter_context(their_lifeline)
            their_job, job_pipe = _pipe(theirs, ours)
            has_ended, while_alive = _pipe(ours, theirs)
            theirs.callback(os.close, home := os.open(folder, os.O_RDONLY))
            sent = [their_lifeline.fileno(), their_job.fileno(), output.fileno(), home, while_alive.fileno()]
            await self._hand_over(verb, sent)
            theirs.close()
            try:
                await _write(job_pipe, job)
                await _until_ready(has_ended)
            finally:
                await _end(lifeline)

    async def _hand_over(self, verb: str, descriptors: list[int]) -> None:
        message = [verb.ljust(VERB_BYTES).encode()]
        async with self._starting:
            if self._control:
                with suppress(ConnectionError):  # it has been killed
                    socket.send_fds(self._control, message, descriptors)
                    return
            self.close()
            self._control, theirs = socket.socketpair()
            self._held.enter_context(self._control).setblocking(False)
            folder = self._held.enter_context(tempfile.TemporaryDirectory(prefix="hedgerow-"))
            with theirs:
                await start_worker("warm", theirs.fileno(), folder, asyncio.subprocess.DEVNULL)
            socket.send_fds(self._control, message, descriptors)


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    """Each end is closed with its stack."""
    read, write = os.pipe()
    return reader.enter_context(os.fdopen(read, "rb", 0)), writer.enter_context(os.fdopen(write, "wb", 0))


async def _write(pipe: IO[bytes], content: bytes) -> None:
    os.set_blocking(pipe.fileno(), False)
    left = memoryview(content)
    while left := left[pipe.write(left) or 0 :]:
        await _until_ready(pipe)
    pipe.close()


async def _until_ready(pipe: IO[bytes]) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    watch, unwatch = (loop.add_writer, loop.remove_writer) if pipe.writable() else (loop.add_reader, loop.remove_reader)
    watch(pipe.fileno(), ready.set)
    try:
        await ready.wait()
    finally:
        unwatch(pipe.fileno())


async def _end(lifeline: socket.socket) -> None:
    said = b""
    with suppress(OSError):
        lifeline.shutdown(socket.SHUT_WR)
    while more := await asyncio.get_running_loop().sock_recv(lifeline, 32):
        said += more
    if said.isdigit():  # the warm worker was killed before it could end its child
        with suppress(ProcessLookupError):
            os.killpg(int(said), signal.SIGKILL)
