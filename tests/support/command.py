"""Runs the command line: in this process where that makes no difference, as starting Python is slow."""

import asyncio
import gc
import io
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest import mock

import pytest

from hedgerow.cli.main import main
from hedgerow.kube.transport import Transport

# These handle signals, and start or become daemons.
_NEED_A_PROCESS = {"lab", "demo", "operator"}


def command(*arguments):
    return [sys.executable, "-m", "hedgerow", *map(str, arguments)]


def hedgerow(*arguments, expect=0, stdin="", process=False, **environment):
    """Give `process=True` if the test depends on what Python reads as it starts, such as the locale."""
    arguments, environment = list(map(str, arguments)), {name: str(value) for name, value in environment.items()}
    if process or _NEED_A_PROCESS.intersection(arguments[:1]) or not _is_alone():
        options = {"input": stdin, "env": {**os.environ, **environment}}
        result = subprocess.run(command(*arguments), capture_output=True, text=True, **options)
    else:
        result = _in_process(arguments, stdin, environment)
    assert expect in (None, result.returncode), result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    assert "a bug in Hedgerow" not in result.stderr
    return result


def _is_alone():
    """A command takes over the environment and the streams, and runs an event loop. Playwright runs one too."""
    return threading.current_thread() is threading.main_thread() and asyncio._get_running_loop() is None


def _in_process(arguments, stdin, environment):
    source, out, err = (io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8") for text in (stdin, "", ""))
    code, was_collecting = 0, gc.isenabled()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr(sys, "argv", ["hedgerow", *arguments])
        patch.setattr(sys, "stdin", source)
        patch.setattr(sys, "excepthook", sys.excepthook)  # typer replaces it
        for name, value in environment.items():
            patch.setenv(name, value)
        try:
            main()
        except SystemExit as ended:
            code = ended.code or 0
        finally:
            if was_collecting:  # the reports turn it off for the rest of their process
                gc.enable()
    for stream in (out, err):
        stream.seek(0)
    return subprocess.CompletedProcess(arguments, code, out.read(), err.read())


def as_user(cluster, user, *arguments, **options):
    return hedgerow(*arguments, **options, KUBECONFIG=cluster.lab.user(user.name).kubeconfig)


def as_admin(cluster, *arguments, **options):
    return hedgerow(*arguments, **options, KUBECONFIG=cluster.lab.admin.kubeconfig)


@contextmanager
def counted_requests():
    """A list of the requests that commands in this process make in the block."""
    with mock.patch.object(Transport, "request", autospec=True, side_effect=Transport.request) as opened:
        yield opened.call_args_list


def completed(line, **environment):
    """What bash is offered at the end of the line."""
    asked = {"COMP_WORDS": f"hedgerow {line}", "COMP_CWORD": line.count(" ") + 1, **environment}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.modules["__main__"], "__package__", None)  # or typer takes pytest's name for the program's
        result = hedgerow(_HEDGEROW_COMPLETE="complete_bash", **asked)
    assert result.stderr == ""
    return result.stdout.split()
