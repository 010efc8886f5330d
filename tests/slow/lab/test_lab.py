"""The lab and the demo, through the command line."""

import json
import os
import platform
import re
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import find_programs
from hedgerow.lab.demo.runner import ScenarioRunner, UnexpectedResult
from hedgerow.lab.lab import Lab
from tests.support.api import eventually
from tests.support.cluster import Cluster, refusal
from tests.support.command import command, hedgerow
from tests.support.pair import Pair
from tests.support.paths import ROOT


def processes_in(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd().startswith(str(folder)):
                found.append(process.name())
    return found


@pytest.fixture
def folder(tmp_path):
    yield tmp_path / "my lab, really"
    with suppress(HedgerowError):
        Lab(tmp_path / "my lab, really").down()


def test_a_lab_runs_beside_another_and_ignores_the_ambient_kubeconfig(cluster, folder, tmp_path):
    ambient = tmp_path / "ambient"
    ambient.write_text("not: [a kubeconfig")
    (tmp_path / "values.yaml").write_text("protectedLabels: [from-the-file]\n")
    started = hedgerow("lab", "up", "--dir", folder, "-f", tmp_path / "values.yaml", KUBECONFIG=ambient)
    assert "warning" not in (started.stdout + started.stderr).lower()
    assert ambient.read_text() == "not: [a kubeconfig"
    assert all((folder / name).exists() for name in ("kubeconfig", "bin/kubectl", "operator.pid", "operator.log"))
    assert "from-the-file" in Lab(folder).admin.run("kubectl", "get", "validatingadmissionpolicies", "-oyaml")
    assert "A lab is running" in hedgerow("lab", "up", "--dir", folder, expect=1).stderr

    killed = int((folder / "operator.pid").read_text())
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: len(processes_in(folder)) == 3)
    hedgerow("lab", "operator", "start", "--dir", folder)
    assert int((folder / "operator.pid").read_text()) != killed
    hedgerow("lab", "operator", "stop", "--dir", folder)
    assert len(processes_in(folder)) == 3

    (folder / "operator.pid").write_text(str(os.getpid()))  # as if the id had been reused
    hedgerow("lab", "down", "--dir", folder)
    assert processes_in(folder) == []
    assert "is down" in hedgerow("lab", "operator", "start", "--dir", folder, expect=1).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_an_interrupted_start_leaves_no_process(folder, number):
    def restore_ctrl_c():  # a shell's background job ignores it, and its children inherit that
        signal.signal(signal.SIGINT, signal.default_int_handler)

    starting = subprocess.Popen(
        command("lab", "up", "--dir", folder), stderr=subprocess.PIPE, preexec_fn=restore_ctrl_c
    )
    eventually(lambda: (folder / "kube-apiserver.pid").exists(), seconds=120)
    starting.send_signal(number)
    assert b"Traceback" not in starting.communicate()[1]
    assert starting.returncode != 0
    assert processes_in(folder) == []


def test_a_failed_start_shows_the_cause_and_leaves_no_process(folder, tmp_path):
    assets = tmp_path / "assets"
    assets.mkdir()
    (assets / "etcd").symlink_to(find_programs()["etcd"])
    assert "no kube-apiserver" in hedgerow("lab", "up", "--dir", folder, expect=1, KUBEBUILDER_ASSETS=assets).stderr
    (assets / "kube-apiserver").write_text("#!/bin/sh\necho 'out of order'\n")
    (assets / "kube-apiserver").chmod(0o755)
    assert "out of order" in hedgerow("lab", "up", "--dir", folder, expect=1, KUBEBUILDER_ASSETS=assets).stderr
    assert processes_in(folder) == []


def test_bad_values_and_a_folder_with_other_files_are_refused_before_anything_starts(folder, tmp_path):
    (tmp_path / "values.yaml").write_text("sharing: {enable: true}\n")
    assert "enable" in hedgerow("lab", "up", "--dir", folder, "-f", tmp_path / "values.yaml", expect=1).stderr
    assert not (folder / "etcd.log").exists()
    (tmp_path / "kubeconfig").write_text("mine")
    assert "holds kubeconfig" in hedgerow("lab", "up", "--dir", tmp_path, expect=1).stderr
    assert (tmp_path / "kubeconfig").read_text() == "mine"


def test_on_macos_a_lab_runs_on_envtests_programs_and_others_from_the_path(folder, tmp_path, monkeypatch):
    for name, program in find_programs().items():
        place = tmp_path / ("envtest" if name in ("etcd", "kube-apiserver", "kubectl") else "path")
        place.mkdir(exist_ok=True)
        (place / name).symlink_to(program)
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setenv("KUBEBUILDER_ASSETS", str(tmp_path / "envtest"))
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(HedgerowError, match="cannot download kube-controller-manager, helm for Darwin"):
        Lab(folder).up()
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    (lab := Lab(folder)).up()
    assert Pair(Cluster(lab)).share()
    assert json.loads((folder / "pod/settings.json").read_text())["install"]["requireSandbox"] is False
    assert [path.name for path in (folder / "pki").iterdir() if "/proc/" in path.read_text()] == []


@pytest.mark.timeout(600)
def test_the_demo_runs_from_a_wheel_away_from_the_checkout_and_cleans_up(tmp_path):
    installed, scratch = tmp_path / "site", tmp_path / "scratch"
    scratch.mkdir()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", installed, ROOT], check=True)
    environment = {"PYTHONPATH": str(installed), "TMPDIR": str(scratch)}
    where = [sys.executable, "-c", "import hedgerow; print(hedgerow.__file__)"]
    assert subprocess.check_output(where, env=environment, text=True).startswith(str(installed))
    assert hedgerow("demo", **environment).stdout.endswith("Every step went as told.\n")
    assert (processes_in(scratch), list(scratch.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("address", "cause"), [("service", "no-network"), ("0.0.0.0", "failed calling"), ("127.0.0.1", "deadline|timeout")]
)
def test_the_api_server_calls_no_service_and_nothing_beyond_loopback(cluster, address, cause):
    """Each address leads to this test's listener, but only the last one looks like loopback."""
    assert "--egress-selector-config-file" in str(cluster.lab.control_plane.api.process().cmdline())
    here, admin = cluster.namespace(), cluster.admin
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        admin.create("Service", here, "hook", spec={"type": "ExternalName", "externalName": "localhost"})
        service = {"service": {"namespace": here, "name": "hook", "port": port}}
        webhook = {
            "name": "hook.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "timeoutSeconds": 1,
            "clientConfig": service if address == "service" else {"url": f"https://{address}:{port}"},
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": here}},
            "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["secrets"]}],
        }
        admin.create("ValidatingWebhookConfiguration", "", here, webhooks=[webhook])
        said = eventually(lambda: refusal(lambda: admin.dry_run("Secret", here, "x")))
        admin.delete("ValidatingWebhookConfiguration", "", here)
        assert re.search(cause, said) and bool(select.select([listener], [], [], 0)[0]) == (address == "127.0.0.1")


def test_the_demo_fails_when_a_step_is_not_as_told(cluster):
    with pytest.raises(UnexpectedResult, match="should be refused"):
        ScenarioRunner(cluster.lab).refused("admin", "kubectl get namespaces", "forbidden")
    with pytest.raises(UnexpectedResult, match="should succeed"):
        ScenarioRunner(cluster.lab).do("nobody", "kubectl get namespaces")
