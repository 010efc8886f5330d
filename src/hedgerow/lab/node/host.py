"""What a node needs of this machine, and how to get what is missing."""

import getpass
import os
import platform
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import NODE_PROGRAMS

IDS = 65536  # Pods may run as any id below this
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

_FIRST_ID_FOR_ROOT = 100_000
_PLUGIN_FOLDERS = ("/usr/lib/cni", "/opt/cni/bin", "/usr/libexec/cni")
_PACKAGES = {
    **dict.fromkeys(("containerd", "containerd-shim-runc-v2", "ctr"), "containerd"),
    **dict.fromkeys(("nsenter", "unshare"), "util-linux"),
    "runc": "runc",
    "nft": "nftables",
    "xtables-legacy-multi": "iptables",
    "ipset": "ipset",
    "ip": "iproute2",
    "busybox": "busybox-static",
}


class Host(NamedTuple):
    plugins: str  # the folder of the CNI plugins
    busybox: Path
    uid_map: list[int]  # as in /proc/PID/uid_map: inside, outside, count; and so on
    gid_map: list[int]


def require_host(programs: Mapping[str, Path]) -> Host:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise HedgerowError("A node needs Linux on x86-64. Leave --node out for a lab without one.")
    is_root = os.geteuid() == 0
    wanted = _PACKAGES | ({} if is_root else dict.fromkeys(("newuidmap", "newgidmap"), "uidmap"))
    packages = {package for name, package in wanted.items() if not shutil.which(name, path=SYSTEM_PATH)}
    plugins = next((each for each in _PLUGIN_FOLDERS if Path(each, "ptp").exists()), "")
    packages |= set() if plugins else {"containernetworking-plugins"}
    busybox = Path(shutil.which("busybox", path=SYSTEM_PATH) or "")
    if busybox.name and b"/ld-linux" in busybox.read_bytes()[:4096]:  # it is alone in its image
        packages.add("busybox-static")
    lacks = [f"the packages {' '.join(sorted(packages))}, as Debian and Ubuntu call them"] if packages else []
    lacks += [f"{name} in KUBEBUILDER_ASSETS" for name in NODE_PROGRAMS if name not in programs]
    uids, gids = _id_map("/etc/subuid", os.geteuid()), _id_map("/etc/subgid", os.getegid())
    if not (uids and gids):
        lacks.append(f"{IDS:,} ids for {getpass.getuser()} in /etc/subuid and /etc/subgid (usermod --add-subuids)")
    if "util-linux" not in packages and (refusal := _why_no_user_namespace()):
        lacks.append(
            f"user namespaces, which the kernel refuses ({refusal}); see the sysctls user.max_user_namespaces and "
            "kernel.apparmor_restrict_unprivileged_userns"
        )
    if lacks:
        lines = "".join(f"\n- {each}" for each in lacks)
        raise HedgerowError(f"This machine cannot run a node. Leave --node out, or get what it lacks:{lines}")
    return Host(plugins, busybox, uids, gids)


def _id_map(listing: str, own: int) -> list[int]:
    """The host's root is never mapped: the kubelet would then change the host's sysctls."""
    if os.geteuid() == 0:
        return [0, _FIRST_ID_FOR_ROOT, IDS]
    with suppress(OSError, ValueError):
        for owner, first, count in (line.split(":") for line in Path(listing).read_text().split()):
            if owner in (getpass.getuser(), str(os.geteuid())) and int(count) >= IDS:
                return [0, own, 1, 1, int(first), IDS - 1]
    return []


def _why_no_user_namespace() -> str:
    command = ["unshare", "--map-root-user", "--net", "--mount", "true"]
    result = subprocess.run(command, capture_output=True, text=True, env={"PATH": SYSTEM_PATH}, check=False)
    return result.stderr.strip() if result.returncode else ""
