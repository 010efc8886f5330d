"""Does one job from standard input in the working folder, confined, and writes the result to a descriptor."""

import base64
import errno
import io
import os
import resource
import socket
import sys
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.api.install import MOST_OBJECTS
from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Json
from hedgerow.model.builds import Build, Built
from hedgerow.model.problem import Problem, invalid, too_large, unsupported
from hedgerow.render.worker.confinement import Access, confine
from hedgerow.render.worker.files import LARGEST_DOWNLOAD, FileTree
from hedgerow.render.worker.forking import fork_for_each_job
from hedgerow.render.worker.programs import RenderRequest
from hedgerow.render.worker.render import render

_MEMORY = 512 << 20
_LARGEST_RESULT = 16 << 20


def _confine(job: Json, access: Access) -> None:
    """Comes before the first byte of a source is read."""
    if (gaps := confine(access)) and job.get("requireSandbox"):
        raise unsupported(
            f"The source is not fetched or rendered: install.requireSandbox is set, and {', and '.join(gaps)}. "
            "Ask a cluster admin to run Hedgerow on nodes with Landlock (Linux 5.13 or later) and seccomp, "
            "or to turn that setting off."
        )


def _probe(job: Json) -> list[str]:
    return confine(Access())


def _fetch(job: Json) -> str | tuple[str, dict[str, str]]:
    """The revision. A job that brings validators gets those for its next one too."""
    from hedgerow.kube.https import AUTHORITIES
    from hedgerow.render.worker.fetch import FetchRequest, fetch

    tree = FileTree(Path(job["into"]))
    _confine(job, Access(read=[AUTHORITIES], write=[job["into"]], network=True))
    request = msgspec.convert(job, FetchRequest)
    revision = fetch(request, tree)
    tree.finish()
    return revision if request.validators is None else (revision, request.validators)


def _render(job: Json) -> Json:
    request = msgspec.convert(job["order"], RenderRequest)
    tree = FileTree(Path(request.root))
    # Without files to write, the folder may be a user's own.
    _confine(job, Access([request.root], [request.root] if job["files"] else [], tuple(request.programs.values())))
    for name, content in job["files"].items():
        if len(job["files"]) == 1 and name.endswith(".tgz"):
            (archive := Path("source.tgz")).write_bytes(base64.b64decode(content))
            tree.unpack(archive, name)
        else:
            tree.write(name, io.BytesIO(base64.b64decode(content)))
    tree.finish()
    bundle = render(request)
    if "asks" in bundle:
        return bundle
    found = bundle["manifests"]
    if len(found) > MOST_OBJECTS or len(msgspec.json.encode(found)) > _LARGEST_RESULT:
        raise too_large(
            f"The source has more than {MOST_OBJECTS:,} objects, or more than {_LARGEST_RESULT >> 20} MiB of them."
        )
    if not found:
        raise invalid("The source holds no manifest. Files are read if their names end in .yaml, .yml or .json.")
    return bundle


def _build(job: Json) -> list[Built]:
    """Several builds of a user's own repository, each of which may fail alone."""
    from hedgerow.render.worker.build import build

    _confine(job, Access([job["root"]], [], tuple(job["programs"].values())))
    results = []
    for each in msgspec.convert(job["builds"], list[Build]):
        try:
            results.append(build(each, Path(job["root"]), job["programs"]))
        except Exception as error:
            results.append(Built(failure=str(_problem(error, fetching=False))))
    return results


def _problem(error: BaseException, fetching: bool) -> Problem:
    cause: BaseException | None = error
    while cause:  # libraries wrap what passes through them
        if isinstance(cause, Problem):
            return cause
        if isinstance(cause, MemoryError) or (isinstance(cause, OSError) and cause.errno == errno.EFBIG):
            return too_large(
                f"The source needs more than {_MEMORY >> 20} MiB of memory, or a file of {LARGEST_DOWNLOAD >> 20} MiB."
            )
        cause = cause.__cause__ or cause.__context__
    # Only the type: the words of an error may quote a header or a file.
    if fetching:
        message = f"The source cannot be fetched ({type(error).__name__}). Check its address and certificate."
        return Problem(Reason.SOURCE_UNAVAILABLE, message)
    return invalid(f"The source cannot be rendered ({type(error).__name__}). Try `hedgerow plan` on its files.")


def main() -> None:
    limits = {resource.RLIMIT_DATA: _MEMORY, resource.RLIMIT_FSIZE: LARGEST_DOWNLOAD + 1, resource.RLIMIT_CPU: 60}
    for limit, most in limits.items():
        if sys.platform == "linux" or limit != resource.RLIMIT_DATA:
            _, inherited = resource.getrlimit(limit)  # which a process may lower, and never raise
            allowed = most if inherited == resource.RLIM_INFINITY else min(most, inherited)
            resource.setrlimit(limit, (allowed, allowed))
    os.nice(5)  # admission has priority
    verb, descriptor = sys.argv[1:]
    work = {"probe": _probe, "fetch": _fetch, "render": _render, "build": _build}[verb]
    result: dict[str, Any]
    try:
        result = {"value": work(msgspec.json.decode(sys.stdin.buffer.read()))}
    except Exception as error:
        problem = _problem(error, verb == "fetch")
        result = {"reason": problem.reason, "message": str(problem), "retry_after": problem.retry_after}
    with os.fdopen(int(descriptor), "wb") as file:
        file.write(msgspec.json.encode(result))


if sys.argv[1] == "warm":
    sys.argv[1:] = fork_for_each_job(socket.socket(fileno=int(sys.argv[2])))
main()
os._exit(0)  # to take the interpreter apart would cost more than a poll does
