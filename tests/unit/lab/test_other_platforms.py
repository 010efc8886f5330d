"""What needs no lab runs without anything that only Linux has, and the lab says how to get one."""

import json
import platform
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hedgerow.cli.main import COMMANDS
from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import find_programs
from tests.slow.upgrade.scenario import ON_FILES
from tests.slow.upgrade.surface import V2
from tests.support.charts import chart, template
from tests.support.command import hedgerow
from tests.support.rendering import at_start, programs, write

# Each Python process runs this first, also a render worker.
AS_ON_MACOS = """
import os, platform, re, resource, select, signal, socket, sys, sysconfig
import psutil, urllib.request  # on macOS, these load its own libraries

sysconfig.get_config_vars()
del sys.modules["tempfile"], sys.modules["selectors"]  # which have seen what goes below
ONLY_LINUX = {
    os: r"O_(PATH|TMPFILE|DIRECT|NOATIME)$|(CLONE|MFD|EFD|SPLICE|GRND)_|P_PIDFD|pidfd_|memfd_|eventfd|sched_.etaffinity"
    r"|pipe2|splice|unshare|setns|getrandom|.etres.id|(get|set|list|remove)xattr|posix_f|copy_file_range|fdatasync|waitid",
    signal: "SIG(RT|PWR|POLL|STKFLT|CLD)|pidfd_|sigtimedwait|sigwaitinfo",
    resource: "prlimit|RLIMIT_(MSGQUEUE|NICE|RTPRIO|RTTIME|SIGPENDING)|RUSAGE_THREAD",
    select: "epoll|EPOLL",
    socket: "AF_(NETLINK|PACKET)|SOCK_(CLOEXEC|NONBLOCK)|SO_(PEERCRED|PASSCRED)|TCP_(KEEPIDLE|CORK|QUICKACK)",
}
for module, pattern in ONLY_LINUX.items():
    for name in filter(re.compile(pattern).match, dir(module)):
        delattr(module, name)
        if name in getattr(module, "__all__", ()):
            module.__all__.remove(name)
sys.platform, platform.system, platform.machine = "darwin", lambda: "Darwin", lambda: "arm64"

def watch(event, arguments):
    if event == "import" and arguments[0] in ("landlockpy", "pyseccomp"):
        os._exit(99)  # which no `except` can hide
    if event in ("open", "os.listdir", "os.scandir") and re.match("/(proc|sys)(/|$)", str(arguments[0])):
        raise FileNotFoundError(2, "only Linux has it", arguments[0])

sys.addaudithook(watch)
"""


@pytest.fixture
def macos(tmp_path):
    return {"PYTHONPATH": at_start(tmp_path / "start", AS_ON_MACOS)}


@pytest.mark.parametrize("line", [*ON_FILES, "who secret/new after.yaml -n vault -o json", "map after.yaml -o json"])
def test_a_command_on_files_ends_as_on_linux(macos, monkeypatch, line):
    monkeypatch.chdir(V2 / "inputs")
    here = hedgerow(*shlex.split(line), expect=None)
    there = hedgerow(*shlex.split(line), expect=here.returncode, process=True, **macos)
    assert json.loads(there.stdout) | {"time": None} == json.loads(here.stdout) | {"time": None}


def test_a_chart_is_rendered_for_a_plan_and_for_an_audit(macos, tmp_path):
    folder = write(tmp_path / "shop", chart(main=template("made-by-helm", at=".Chart.Version")))
    options = {"process": True, "PATH": Path(programs()["helm"]).parent, **macos}
    assert "configmaps/made-by-helm" in hedgerow("plan", folder, **options).stdout
    assert "0 findings in 1 object" in hedgerow("audit", folder, **options).stdout


def test_every_command_can_be_loaded(macos):
    code = "import sys; from hedgerow.cli import main; print(sys.platform, *dict(main._Imported()))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=macos, text=True)
    assert printed.split() == ["darwin", *(name for section in COMMANDS.values() for name in section)]


@pytest.mark.parametrize("machine", [("Darwin", "arm64"), ("Darwin", "x86_64"), ("Linux", "aarch64")], ids=" ".join)
def test_the_lab_gives_both_ways_where_it_cannot_download(monkeypatch, machine):
    monkeypatch.delenv("KUBEBUILDER_ASSETS", raising=False)
    monkeypatch.setattr(platform, "system", lambda: machine[0])
    monkeypatch.setattr(platform, "machine", lambda: machine[1])
    with pytest.raises(HedgerowError, match=rf"(?s){' '.join(machine)}\..*Set KUBEBUILDER_ASSETS.*`hedgerow install`"):
        find_programs()
