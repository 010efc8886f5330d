"""The warm worker: it imports the libraries once, and forks a child for each job.

It is handed descriptors and never reads from them, so no credential, source or result is ever in its memory, or in
that of a later child.
"""

import gc
import importlib
import os
import select
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_LIBRARIES = ("landlockpy", "pyseccomp", "encodings.idna", "netrc")
_FETCHERS = ("fetch", "git", "registry", "repository", "ssh")
VERB_BYTES = 8


def fork_for_each_job(control: socket.socket) -> list[str]:
    """Returns only in a child, with the arguments of a worker. It ends with its children when `control` is closed.

    Each job has a lifeline. This writes the child's ID to it, and when the other side hangs up, it ends the child and
    all that this has started, and writes a full stop.
    """
    _load()
    children: dict[int, int] = {}  # by lifeline
    while True:
        for ready in select.select([control.fileno(), *children], [], [])[0]:
            if ready in children:
                _end(children.pop(ready), ready)
                continue
            verb, descriptors, _, _ = socket.recv_fds(control, VERB_BYTES, 5)
            if not verb:
                for lifeline, child in children.items():
                    _end(child, lifeline)
                sys.exit()
            lifeline, *own = descriptors
            if not (child := os.fork()):
                control.close()
                for other in (lifeline, *children):
                    os.close(other)
                return [verb.decode().strip(), str(_settle_in(*own))]
            with suppress(OSError):  # both do it, as either may run first
                os.setpgid(child, child)
            children[lifeline] = child
            _tell(lifeline, str(child))
            for descriptor in own:
                os.close(descriptor)


def _load() -> None:
    for name in (*_LIBRARIES, *(f"{__package__}.{fetcher}" for fetcher in _FETCHERS)):
        with suppress(ImportError, OSError, RuntimeError):  # the job that needs it says so
            importlib.import_module(name)
    from hedgerow.render.worker.web import public_tls

    public_tls()
    gc.freeze()  # or a child would copy every page by collecting garbage


def _settle_in(job: int, output: int, folder: int, while_alive: int) -> int:
    """Makes this child like a worker that was started for its job. `while_alive` only stays open."""
    os.setpgid(0, 0)
    os.dup2(job, sys.stdin.fileno())
    os.fchdir(folder)
    os.close(job)
    os.close(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = str(Path.cwd())
    tempfile.tempdir = None
    return output


def _end(child: int, lifeline: int) -> None:
    """The ID is still the child's, as it is reaped only here."""
    with suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
    _tell(lifeline, ".")
    os.close(lifeline)


def _tell(lifeline: int, text: str) -> None:
    with suppress(ConnectionError):
        os.write(lifeline, text.encode())
