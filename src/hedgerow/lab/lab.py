"""A lab lives in one folder, so that any later command can find it."""

import json
import os
import platform
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hedgerow.api.generate import CHART
from hedgerow.api.settings import SWITCHES
from hedgerow.errors import HedgerowError
from hedgerow.kube.documents import read_bytes
from hedgerow.lab import readiness
from hedgerow.lab.binaries import find_programs, network_programs
from hedgerow.lab.control_plane import LOOPBACK, ControlPlane, Ports, answers, daemons_in
from hedgerow.lab.node.host import Host, require_host
from hedgerow.lab.node.image import built_image
from hedgerow.lab.node.node import Node
from hedgerow.lab.processes import Daemon, PortTaken, free_ports, wait_until
from hedgerow.lab.tools import Tools

NAMESPACE = "hedgerow-system"
EVERYTHING_ON: dict[str, Any] = {
    **{switch: {"enabled": True} for switch in SWITCHES},
    "sharing": {
        "enabled": True,
        "standIns": [{"preset": "azure-service-operator", "from": ["manager"]}],
        "restartWorkloads": True,
        "imagePullSecrets": True,
    },
    "tree": {"enabled": True, "quotas": True},
    "trust": {
        "enabled": True,
        "secretTargets": True,
        "restartWorkloads": True,
        "clusterTrustBundles": {"sources": True, "targets": True},
    },
    "references": {
        "enabled": True,
        "presets": [{"name": name} for name in ("auto", "pulumi", "flux", "azure-service-operator")],
        "referenceGrants": True,
    },
    "install": {"enabled": True, "allowedHosts": [LOOPBACK]},
}
_NO_NODES = {"releaseOnUninstall": False}  # no node would run the Job

_STATE = "lab.json"
_OWN_FOLDERS = ("etcd", "pki", "home", "pod", "users", "values", "node")
_OWN_FILES = ("kubeconfig", "audit.log", "bin/kubectl", "bin/helm", "bin/kustomize")
_LARGEST_VALUES = 1 << 20
_START_ATTEMPTS = 3


class NodeOptions(NamedTuple):
    image: Path | None = None  # an archive; without one, the checkout's image is built
    install: bool = True


class Lab:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.admin = Tools(self.folder, self.folder / "kubeconfig")
        self.operator = Daemon(self.folder, "operator")
        self.notes = ""  # the chart's NOTES
        self.node = Node(self.folder)
        self._daemons = (self.operator, *reversed(daemons_in(self.folder)), *self.node.daemons.values(), self.node.init)

    @property
    def ports(self) -> Ports:
        try:
            return Ports(**json.loads((self.folder / _STATE).read_text()))
        except (OSError, ValueError, TypeError) as error:
            raise HedgerowError(f"There is no lab in {self.folder}. Start one with `hedgerow lab up`.") from error

    @property
    def control_plane(self) -> ControlPlane:
        return ControlPlane(self.folder, self.ports)

    @property
    def has_node(self) -> bool:
        return self.node.init.log.exists()

    @cached_property
    def _programs(self) -> dict[str, Path]:
        return find_programs()

    def up(self, values: Sequence[Path] = (), audit_policy: object = None, *, node: NodeOptions | None = None) -> None:
        """Returns once admission policies are enforced and the operator is ready. On failure, stops everything."""
        self._require_vacant()
        contents = [_read_values(path) for path in values]
        start = partial(self._start, audit_policy)
        if node:
            start = partial(
                self._start_with_node, require_host(self._programs), node.image or built_image(), node.install
            )
        for attempt in range(1, _START_ATTEMPTS + 1):
            try:
                with signals_as_interrupts():
                    self._prepare(contents, with_node=node is not None)
                    start()
                return
            except BaseException as error:
                self._stop_all()
                if not isinstance(error, PortTaken) or attempt == _START_ATTEMPTS:
                    raise

    def down(self) -> None:
        """Ends the lab's processes and drops its data. The logs stay."""
        _ = self.ports
        self._stop_all()
        for name in ("etcd", *(("node", "pki") if self.has_node else ())):  # the latter belong to the node's root
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def upgrade(self, values: Mapping[str, Any]) -> None:
        """Rolls out other values, on top of those that the lab started with."""
        if not self.has_node:
            self.stop_operator()
        self.upgrade_chart(values)
        if self.has_node:
            self._await_pods()
        else:
            self.start_operator()

    def upgrade_chart(self, values: Mapping[str, Any]) -> None:
        self._helm("upgrade", "--install", "--values=-", stdin=yaml.safe_dump(dict(values)))
        readiness.await_policies(self.admin)
        readiness.await_aggregated_roles(self.admin)

    def user(self, name: str, groups: Sequence[str] = ()) -> Tools:
        """A real user, known by a client certificate, who holds nothing until a binding says so."""
        prefix = f"{name.replace('/', '_').replace(':', '_')}-"
        descriptor, path = tempfile.mkstemp(".kubeconfig", prefix, self.folder / "users")
        os.close(descriptor)
        self.control_plane.write_kubeconfig(Path(path), name, groups)
        return Tools(self.folder, Path(path))

    def stop_operator(self) -> None:
        _ = self.ports
        if self.has_node:
            self.admin.run("kubectl", "scale", "deployment/hedgerow", "-n", NAMESPACE, "--replicas=0")
            selector = "--selector=app.kubernetes.io/name=hedgerow"
            self.admin.run("kubectl", "wait", "pods", selector, "-n", NAMESPACE, "--for=delete", "--timeout=90s")
        self.operator.stop(grace_seconds=15)

    def start_operator(self) -> None:
        if self.control_plane.api.process() is None:
            raise HedgerowError(f"The lab in {self.folder} is down. Start it with `hedgerow lab up`.")
        if self.has_node:
            values = json.loads(self.admin.run("helm", "get", "values", "hedgerow", "-n", NAMESPACE, "--all", "-ojson"))
            self.admin.run(
                "kubectl", "scale", "deployment/hedgerow", "-n", NAMESPACE, f"--replicas={values['replicas']}"
            )
            self._await_pods()
            return
        if self.operator.process() is None:
            self.operator.start(*self.operator_command())
        try:
            with signals_as_interrupts():
                self._await_operator()
        except BaseException:
            self.operator.stop()
            raise

    def operator_command(self, namespace: str = NAMESPACE) -> tuple[list[str], dict[str, str]]:
        """The Deployment's container as a local process: its arguments, its settings and its account's token."""
        pod = self.folder / "pod"
        deployment, settings = self.admin.get("deployment/hedgerow", "configmap/hedgerow", "-n", namespace)["items"]
        for name, content in settings["data"].items():
            (pod / name).write_bytes(content.encode())
        token = self.admin.run("kubectl", "create", "token", "hedgerow", "-n", namespace, "--duration=8760h")
        (pod / "token").write_text(token)
        (pod / "namespace").write_text(namespace)
        shutil.copy(self.control_plane.authority, pod / "ca.crt")
        container = deployment["spec"]["template"]["spec"]["containers"][0]
        arguments = [word.replace("/etc/hedgerow", str(pod)) for word in container["args"]]
        environment = {
            **self.admin.environment,
            **{variable["name"]: variable["value"] for variable in container["env"] if "value" in variable},
            "KUBERNETES_SERVICE_HOST": LOOPBACK,
            "KUBERNETES_SERVICE_PORT": str(self.ports.api),
            "HEDGEROW_SERVICE_ACCOUNT_DIR": str(pod),
            "KUBECONFIG": os.devnull,
            "POD_NAME": "hedgerow-0",  # as in a restarted container, which takes its own Lease back at once
        }
        return [sys.executable, "-P", "-m", "hedgerow.operator", *arguments, f"--host={LOOPBACK}"], environment

    def _require_vacant(self) -> None:
        if any(daemon.process() for daemon in self._daemons):
            raise HedgerowError(f"A lab is running in {self.folder}. Use another --dir, or `hedgerow lab down` first.")
        if not (self.folder / _STATE).exists():
            ours = (*_OWN_FOLDERS, *_OWN_FILES, *(daemon.log.name for daemon in self._daemons))
            if taken := [name for name in ours if os.path.lexists(self.folder / name)]:
                raise HedgerowError(f"{self.folder} is not a lab but holds {taken[0]}. Use an empty or new folder.")

    def _prepare(self, values: Sequence[tuple[str, bytes]], with_node: bool) -> None:
        programs = self._programs
        ports = Ports(*free_ports(len(Ports._fields)))
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (self.folder / _STATE).write_text(json.dumps(ports._asdict()))
        for name in _OWN_FOLDERS:
            shutil.rmtree(self.folder / name, ignore_errors=True)
        for name in (*_OWN_FILES, *(daemon.log.name for daemon in self._daemons)):
            (self.folder / name).unlink(missing_ok=True)
        for name in ("bin", "home", "pod", "users", "values"):
            (self.folder / name).mkdir(exist_ok=True, mode=0o700)
        for name in {"kubectl", "helm", "kustomize"} & set(programs):
            (self.folder / "bin" / name).symlink_to(programs[name])
        url = f"https://{LOOPBACK}:{ports.webhook}"
        wiring = {"webhook": {"port": ports.webhook, "url": url}, "metricsPort": ports.metrics}
        wiring |= {"metrics": {"authPort": ports.metrics_auth}}
        if platform.system() != "Linux":  # which alone has the sandbox
            wiring |= {"install": {"requireSandbox": False}}
        defaults = ("lab", json.dumps(EVERYTHING_ON | ({} if with_node else _NO_NODES)).encode())
        layers = [defaults, *values, *([] if with_node else [("ports", json.dumps(wiring).encode())])]
        for index, (name, content) in enumerate(layers):
            (self.folder / "values" / f"{index:03}-{name}").write_bytes(content)
        if values:  # before anything is started
            self._helm("template")

    def _start(self, audit_policy: object) -> None:
        plane = self.control_plane
        plane.issue_credentials()
        plane.start(self._programs, audit_policy)
        self._install()
        self.operator.start(*self.operator_command())
        readiness.await_policies(self.admin, *plane.daemons)
        readiness.await_aggregated_roles(self.admin, *plane.daemons)
        self._await_operator()

    def _start_with_node(self, host: Host, image: Path, install: bool) -> None:
        self.node.start(host, self.control_plane, self._programs | network_programs(), image, self.admin)
        if install:
            self._install()
            readiness.await_policies(self.admin)
            readiness.await_aggregated_roles(self.admin)
            self._await_pods()

    def _install(self) -> None:
        self.notes = self._helm("install", "--create-namespace").partition("NOTES:")[2].strip()
        readiness.await_crds(self.admin)

    def _await_pods(self) -> None:
        readiness.await_pods(self.admin, NAMESPACE)
        readiness.await_webhook(self.admin, NAMESPACE, *self.node.daemons.values())

    def _await_operator(self) -> None:
        url = f"http://{LOOPBACK}:{self.ports.metrics}/readyz?leading"
        wait_until("the operator is ready", lambda: answers(url), self.operator)
        readiness.await_webhook(self.admin, NAMESPACE, self.operator)

    def _helm(self, verb: str, *arguments: str, stdin: str = "") -> str:
        values = [f"--values=values/{path.name}" for path in sorted((self.folder / "values").iterdir())]
        return self.admin.run(
            "helm", verb, "hedgerow", CHART, "--namespace", NAMESPACE, *values, *arguments, stdin=stdin
        )

    def _stop_all(self) -> None:
        stoppers = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
        before = signal.pthread_sigmask(signal.SIG_BLOCK, stoppers)  # a second Ctrl-C must not cut this short
        try:
            self.node.stop()
            for daemon in self._daemons:
                daemon.stop()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _read_values(path: Path) -> tuple[str, bytes]:
    content = read_bytes(path, _LARGEST_VALUES)
    return "".join(letter if letter.isalnum() or letter in "._-" else "_" for letter in path.name), content


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """Lets `finally` blocks run when the terminal closes or the process is told to end."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {number: signal.signal(number, signal.default_int_handler) for number in (signal.SIGTERM, signal.SIGHUP)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
