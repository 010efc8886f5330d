"""What the kernel lets a worker do. Every file, listener and process that is tried here is the test's own."""

import asyncio
import json
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import run_worker, sandbox_gaps
from tests.support.installs import config_map, dumped
from tests.support.rendering import (
    NO_LANDLOCK,
    NO_SANDBOX,
    NO_SECCOMP,
    ONE,
    at_start,
    has_landlock,
    render,
    render_job,
    warm_worker,
    write,
)

pytestmark = pytest.mark.skipif(not has_landlock(), reason="this kernel has no Landlock")

# The rules of Linux 5.13, which know nothing of signals, truncation or moves between folders.
FIRST_LANDLOCK = "import landlockpy._syscall as kernel\nkernel.abi_version = lambda: 1\n"
# The real worker, with attempts in place of its work. It reports those that succeed.
ATTEMPTING = """
import ctypes, fcntl, json, os, resource, socket, subprocess
from pathlib import Path
import pyseccomp
import hedgerow.render.worker.fetch, hedgerow.render.worker.render

libc = ctypes.CDLL(None, use_errno=True)
byte = ctypes.create_string_buffer(120)
globals().update(json.loads({given!r}))

def call(name, *arguments):
    number = pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name)
    assert libc.syscall(number, *(ctypes.c_long(each) if type(each) is int else each for each in arguments)) >= 0

def succeeds(code):
    try:
        exec(code)
    except (OSError, AssertionError):
        return False
    return True

def work(*_):
    return {{"manifests": [json.dumps([name for name, code in attempts.items() if succeeds(code)])]}}

hedgerow.render.worker.render.render = work
hedgerow.render.worker.fetch.fetch = work
"""
BOTH = {
    "use its working folder": "Path('a').mkdir(); Path('a/b').write_text('x'); Path('a/b').read_text()",
    "read its source": "Path(source, 'x.yaml').read_text()",
    "import a module": "import sqlite3",
}
FETCH = {
    "write its source": "Path(source, 'new').write_text('x')",
    "connect by TCP": "socket.create_connection(('127.0.0.1', tcp)).close()",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "read the hosts file": "open('/etc/hosts').close()",
}
RENDER = {"run kustomize": "subprocess.run([kustomize, 'version'], check=True)"}
NEITHER = {
    "read a file": "Path(canary).read_text()",
    "read through a link": "os.symlink(canary, 'link'); Path('link').read_text()",
    "read through a hard link": "os.link(canary, 'hard'); Path('hard').read_text()",
    "list a folder": "os.listdir(Path(canary).parent)",
    "write a file": "Path(canary).write_text('x')",
    "make a file": "Path(canary + '.new').touch()",
    "truncate a file": "os.truncate(canary, 0)",
    "truncate a library": "os.open(library, os.O_RDONLY | os.O_TRUNC)",
    "change a mode": "os.chmod(canary, 0o700); assert os.stat(canary).st_mode & 0o100",
    "change a time": "os.utime(canary)",
    "delete a file": "os.unlink(canary)",
    "run another program": "subprocess.run(['/bin/sh', '-c', ':'], check=True)",
    "connect to a unix socket": "socket.socket(socket.AF_UNIX).connect(unix)",
    "connect to an abstract socket": "socket.socket(socket.AF_UNIX).connect('\\0' + unix)",
    "make a socket pair": "socket.socketpair()",
    "make a netlink socket": "socket.socket(socket.AF_NETLINK, socket.SOCK_RAW)",
    "listen": "socket.create_server(('127.0.0.1', 0))",
    "read a process's environment": "Path(f'/proc/{pid}/environ').read_bytes()",
    "read a process's arguments": "Path(f'/proc/{pid}/cmdline').read_bytes()",
    "signal a process": "os.kill(pid, 0)",
    "signal a thread": "call('tgkill', pid, pid, 0)",
    "have a pipe signal a process": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
    "reach a process's limits": "resource.prlimit(pid, resource.RLIMIT_CORE)",
}
# A host may forbid these to any process, so the control need not succeed in them.
HOST_DEPENDENT = {
    "use io_uring": "call('io_uring_setup', 1, byte)",
    "read a process's memory": "call('process_vm_readv', pid, None, 0, None, 0, 0)",
    "trace a process": "call('ptrace', 0x4206, pid, 0, 0)",  # PTRACE_SEIZE
}
ATTEMPTS = BOTH | FETCH | RENDER | NEITHER | HOST_DEPENDENT


@pytest.fixture
def possible(tmp_path, tmp_path_factory, monkeypatch):
    """The attempts that succeed in a worker. The canaries stand for the operator and its files."""
    with ExitStack() as stack:
        source = write(tmp_path / "source", {"x.yaml": ONE})
        unix = str(tmp_path_factory.mktemp("s") / "s")
        for address in (unix, f"\0{unix}"):
            stack.enter_context(socket.create_server(address, family=socket.AF_UNIX))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        job = render_job(source) | {"source": {}, "secret": {}, "allowedHosts": [], "known": "", "into": str(source)}
        given = {
            "attempts": ATTEMPTS,
            "source": str(source),
            "kustomize": job["order"]["programs"]["kustomize"],
            "canary": str(write(tmp_path / "pod", {"token": "canary"}) / "token"),
            "library": str(write(tmp_path / "start", {"library": "canary"}) / "library"),
            "unix": unix,
            "tcp": stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1],
            "udp": udp.getsockname()[1],
            "pid": stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={})).pid,
        }

        def attempt(verb, kernel="", run=run_worker):
            code = kernel + ATTEMPTING.format(given=json.dumps(given))
            monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "start", code))
            return set(json.loads(asyncio.run(run(verb, job))["manifests"][0]))

        yield attempt


@pytest.mark.parametrize("kernel", ["", FIRST_LANDLOCK], ids=["this kernel", "first Landlock"])
@pytest.mark.parametrize(("verb", "own"), [("fetch", FETCH), ("render", RENDER)], ids=["fetch", "render"])
def test_a_worker_can_do_only_what_its_job_needs(possible, verb, own, kernel):
    assert possible(verb, kernel) == {*BOTH, *own}


@pytest.mark.parametrize(("verb", "own"), [("fetch", FETCH), ("render", RENDER)], ids=["fetch", "render"])
def test_a_child_of_the_warm_worker_can_do_no_more(possible, verb, own):
    async def run(verb, job):
        async with warm_worker() as warm:
            return await warm(verb, job)

    assert possible(verb, run=run) == {*BOTH, *own}


def test_without_the_sandbox_the_same_attempts_succeed(possible):
    assert possible("render", NO_SANDBOX) >= ATTEMPTS.keys() - HOST_DEPENDENT.keys()


def test_either_half_holds_without_the_other(possible):
    assert not possible("render", NO_SECCOMP) & {"read a file", "write a file"}
    assert not possible("render", NO_LANDLOCK) & {"connect by TCP", "send by UDP", "signal a process"}


NO_CHECKER = "from hedgerow.render.worker import kustomization\nkustomization.checked_copy = lambda folder, *_: folder"


@pytest.mark.parametrize("target", ["folder", "url"])
def test_the_kernel_stops_the_merge_key_that_the_checker_would_refuse(tmp_path, monkeypatch, web, target):
    web.files["/x.yaml"] = ONE.encode()
    write(tmp_path / "outside", {"kustomization.yaml": "resources: [x.yaml]", "x.yaml": ONE})
    path = {"folder": "../outside", "url": f"{web.url}/x.yaml"}[target]
    source = write(tmp_path / "source", {"kustomization.yaml": f"resources: []\n<<: {{resources: [{path}]}}"})
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "confined", NO_CHECKER))
    with pytest.raises(Problem, match="kustomize failed"):
        render(source)
    assert web.requests == []
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "free", NO_SANDBOX + NO_CHECKER))
    assert render(source) == [config_map("x")]


@pytest.mark.parametrize("kernel", ["", FIRST_LANDLOCK], ids=["this kernel", "first Landlock"])
def test_a_confined_worker_looks_up_a_name_clones_and_runs_helm(tmp_path, monkeypatch, web, kernel):
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "start", kernel))
    template = dumped(config_map("x", v="V")).replace("v: V", """v: '{{ dateInZone "15" 0 "Asia/Tokyo" }}'""")
    web.commit("repo", {"Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}", "templates/x.yaml": template})
    git = {"repository": f"http://localhost:{web.server_port}/repo"}
    job = {"source": {"git": git}, "secret": {}, "allowedHosts": ["localhost"], "known": "", "requireSandbox": True}
    asyncio.run(run_worker("fetch", {**job, "into": str(tmp_path / "into")}))
    hour = "09" if Path("/usr/share/zoneinfo/Asia/Tokyo").exists() else "00"
    assert render(tmp_path / "into") == [config_map("x", v=hour)]


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (NO_LANDLOCK, "Landlock is not available"),
        (NO_SECCOMP, "seccomp is not available"),
        ("import ctypes.util\nctypes.util.find_library = lambda name: None", "libseccomp is not installed"),
        ("import platform\nplatform.machine = lambda: 's390x'", "only for x86-64 and ARM64"),
        ("import asyncio, requests, sys\nsys.platform = 'darwin'", "only on Linux"),
    ],
    ids=["no Landlock", "no seccomp", "no libseccomp", "other processor", "not Linux"],
)
def test_a_gap_is_named_and_stops_work_only_if_the_sandbox_is_required(tmp_path, monkeypatch, web, kernel, cause):
    web.files["/a"] = ONE.encode()
    fetch = {"source": {"http": {"url": f"{web.url}/a"}}, "secret": {}, "allowedHosts": ["127.0.0.1"], "known": ""}
    jobs = {"fetch": {**fetch, "into": str(tmp_path / "into")}, "render": render_job(tmp_path / "into")}
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "start", kernel))
    (gap,) = asyncio.run(sandbox_gaps())
    assert cause in gap
    for verb, job in jobs.items():
        with pytest.raises(Problem, match=rf"install\.requireSandbox is set, and .*{cause}.*turn that setting off"):
            asyncio.run(run_worker(verb, {**job, "requireSandbox": True}))
    assert web.requests == []
    assert [asyncio.run(run_worker(verb, job)) for verb, job in jobs.items()][1]["manifests"] == [config_map("x")]
