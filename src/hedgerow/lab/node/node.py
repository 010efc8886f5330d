"""containerd, the kubelet, kube-proxy, the scheduler, CoreDNS and kube-router, with the control plane beside them."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import NETWORK_PROGRAMS, NODE_PROGRAMS
from hedgerow.lab.control_plane import ControlPlane, Placement
from hedgerow.lab.node import configuration, init
from hedgerow.lab.node.configuration import ADDRESS, INSIDE, SOCKET
from hedgerow.lab.node.host import SYSTEM_PATH, Host
from hedgerow.lab.node.image import write_busybox_image
from hedgerow.lab.processes import Daemon, wait_until
from hedgerow.lab.tools import Tools

_CONTROL_PLANE = ("etcd", "kube-apiserver", "kube-controller-manager")
_USERS = {
    "kubelet": ("system:node:node", ["system:nodes"]),
    "kube-proxy": ("system:kube-proxy", []),
    "kube-scheduler": ("system:kube-scheduler", []),
    **{name: (name, ["lab-network"]) for name in NETWORK_PROGRAMS},
}
_NETWORK = (
    "link set lo up",
    "link add eth0 type veth peer name nowhere",  # a Service's address needs a route, though nothing leaves by it
    f"address add {ADDRESS}/24 dev eth0",
    "link set nowhere up",
    "link set eth0 up",
    "route add default dev eth0",
)
_ENVIRONMENT = {"PATH": SYSTEM_PATH}


class Node:
    def __init__(self, folder: Path) -> None:
        self.init = Daemon(folder, "node")
        self.daemons = {name: Daemon(folder, name) for name in ("containerd", *NODE_PROGRAMS, *NETWORK_PROGRAMS)}
        self._folder = folder

    def start(self, host: Host, plane: ControlPlane, programs: Mapping[str, Path], image: Path, admin: Tools) -> None:
        """Returns once Pods can run, with `image` and busybox at hand."""
        self._write_files(host, plane)
        binds = {f"{INSIDE}/{name}": str(self._folder / name) for name in ("pki", "node")}
        binds |= {
            f"{INSIDE}/bin/{name}": str(programs[name].resolve())
            for name in (*_CONTROL_PLANE, *NODE_PROGRAMS, *NETWORK_PROGRAMS)
        }
        commands = [["ip", *each.split()] for each in _NETWORK]
        setup = init.Setup(host.uid_map, host.gid_map, binds, commands, plane.ports.api)
        python = admin.environment | _ENVIRONMENT
        self.init.start([sys.executable, "-P", "-m", init.__name__, json.dumps(setup._asdict())], python)
        wait_until(init.READY, lambda: init.READY in self.init.log.read_text(errors="replace"), self.init)
        self._start("containerd", "containerd", "--config=node/containerd.toml")
        bound = {name: Path("bin", name) for name in _CONTROL_PLANE}
        plane.start(bound, inside=Placement(self._prefix(), _ENVIRONMENT, *configuration.control_plane_flags()))
        self._start("kube-scheduler", "bin/kube-scheduler", *configuration.SCHEDULER_FLAGS)
        self._start("kube-proxy", "bin/kube-proxy", "--config=node/kube-proxy.json")
        for archive in (self._folder / "node" / "busybox.tar", image):
            self.load(archive)
        self._start("kubelet", "bin/kubelet", *configuration.KUBELET_FLAGS)

        def takes_pods() -> bool:
            return any(not each["spec"].get("taints") for each in admin.get("nodes")["items"])

        wait_until(
            "the node is ready",
            takes_pods,
            self.init,
            *plane.daemons,
            *(self.daemons[name] for name in ("containerd", *NODE_PROGRAMS)),
        )
        self._start_network(admin)

    def _start_network(self, admin: Tools) -> None:
        """kube-router ends at once if its node is not registered yet."""
        reads = ("--verb=get,list,watch", f"--resource={configuration.NETWORK_READS}")
        admin.run("kubectl", "create", "clusterrole", "lab-network", *reads)
        admin.run(
            "kubectl", "create", "clusterrolebinding", "lab-network", "--clusterrole=lab-network", "--group=lab-network"
        )
        self._start("coredns", "bin/coredns", "-conf=node/Corefile")
        self._start(
            "kube-router",
            "env",
            f"PATH={INSIDE}/node/legacy:{SYSTEM_PATH}",
            "bin/kube-router",
            *configuration.ROUTER_FLAGS,
        )
        wait_until(
            "NetworkPolicies are enforced",
            lambda: "KUBE-ROUTER" in self.run("iptables-legacy-save", "--table=filter"),
            *self.daemons.values(),
        )

    def stop(self) -> None:
        """The kernel ends every other process of the node before the first one is gone."""
        if launcher := self.init.process():
            with suppress(psutil.NoSuchProcess):
                for first in (children := launcher.children()):
                    first.kill()
                psutil.wait_procs(children, timeout=30)
        self.init.stop()

    def load(self, archive: Path) -> None:
        """Makes the images of an archive, as `docker save` writes it, available to Pods."""
        with archive.open("rb") as source:
            self.run("ctr", f"--address={SOCKET}", "--namespace=k8s.io", "images", "import", "-", stdin=source.fileno())

    def run(self, *command: str, stdin: int = subprocess.DEVNULL) -> str:
        """As the node's root."""
        result = subprocess.run(
            [*self._prefix(), *command], stdin=stdin, capture_output=True, text=True, env=_ENVIRONMENT, check=False
        )
        if result.returncode:
            raise HedgerowError(f"{command[0]} failed on the node: {result.stderr.strip()}")
        return result.stdout

    def _start(self, name: str, *command: str) -> None:
        self.daemons[name].start([*self._prefix(), *command], _ENVIRONMENT)

    def _prefix(self) -> list[str]:
        launcher = self.init.process()
        if launcher is None or not (children := launcher.children()):
            raise HedgerowError(
                f"The lab in {self._folder} has no running node. Start one with `hedgerow lab up --node`."
            )
        namespaces = ("--user", "--mount", "--net", "--pid", "--uts", "--ipc")
        nsenter = shutil.which("nsenter", path=SYSTEM_PATH) or "nsenter"
        return [nsenter, f"--target={children[0].pid}", *namespaces, "env", f"--chdir={INSIDE}"]

    def _write_files(self, host: Host, plane: ControlPlane) -> None:
        folder = self._folder / "node"
        (folder / "cni").mkdir(parents=True, mode=0o700)
        plane.issue_credentials(configuration.API_HOSTS, f"{INSIDE}/pki")
        for name, (user, groups) in _USERS.items():
            plane.write_kubeconfig(folder / f"{name}.kubeconfig", user, groups)
        for name, content in configuration.files(host.plugins).items():
            (folder / name).write_text(content)
        # In a user namespace, the nftables variant cannot send the rules of more than about a dozen Pods.
        (folder / "legacy").mkdir()
        for name in (f"{family}{tool}" for family in ("iptables", "ip6tables") for tool in ("", "-save", "-restore")):
            (folder / "legacy" / name).symlink_to(shutil.which("xtables-legacy-multi", path=SYSTEM_PATH) or "")
        write_busybox_image(host.busybox, folder / "busybox.tar")
        _give_to_root_inside(
            (each for top in (folder, plane.pki) for each in (top, *top.rglob("*"))), host.uid_map, host.gid_map
        )


def _give_to_root_inside(paths: Iterable[Path], uid_map: Sequence[int], gid_map: Sequence[int]) -> None:
    for path in paths:
        os.chown(path, uid_map[1], gid_map[1], follow_symlinks=False)
