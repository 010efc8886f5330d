"""Finds the lab's programs: in KUBEBUILDER_ASSETS, or from conda-forge through a cache."""

import asyncio
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from rich.console import Console

from hedgerow.errors import HedgerowError

KUBERNETES_VERSION = "1.34.3"
PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl", "helm")
NODE_PROGRAMS = ("kubelet", "kube-proxy", "kube-scheduler")
NETWORK_PROGRAMS = ("coredns", "kube-router")
_KUBE_ROUTER = "github.com/cloudnativelabs/kube-router/v2/cmd/kube-router@v2.1.0"
HELM = "kubernetes-helm==4.2.0"
_OPTIONAL = ("kustomize", *NODE_PROGRAMS)

_WAY_OUT = """Do one of these:
- Set KUBEBUILDER_ASSETS to a folder with etcd and kube-apiserver, such as `setup-envtest use -p path` prints.
  Add kube-controller-manager, kubectl and helm. On macOS, you must build the first from Kubernetes' source.
- Use a cluster that you have, such as kind's, and run `hedgerow install` there.
`audit`, `diff`, `map`, `who`, `convert` and `plan` read files, and need no lab."""


def find_programs() -> dict[str, Path]:
    found: dict[str, Path] = {}
    if assets := os.environ.get("KUBEBUILDER_ASSETS"):
        found = _programs_in(assets)
        if missing := [name for name in ("etcd", "kube-apiserver") if name not in found]:
            raise HedgerowError(
                f"KUBEBUILDER_ASSETS is {assets}, which holds no {' and no '.join(missing)}. Correct it, or unset it."
            )
    if set(PROGRAMS) <= set(found):
        return found
    system = f"{platform.system()} {platform.machine()}"
    if system == "Linux x86_64":
        try:
            return _programs_in(str(from_conda_forge(*_packages()))) | found
        except HedgerowError as error:
            raise HedgerowError(f"{error}\n{_WAY_OUT}") from error
    if assets:  # envtest's archives have no helm and no controller manager
        found = _programs_in(os.environ.get("PATH", "")) | found
    if missing := [name for name in PROGRAMS if name not in found]:
        raise HedgerowError(f"The lab cannot download {', '.join(missing)} for {system}. {_WAY_OUT}")
    return found


def network_programs() -> dict[str, Path]:
    """A node's DNS server and its enforcer of NetworkPolicies, from KUBEBUILDER_ASSETS if they are there."""
    assets = os.environ.get("KUBEBUILDER_ASSETS", "")
    coredns, router = (shutil.which(name, path=assets) for name in NETWORK_PROGRAMS)
    return {
        "coredns": Path(coredns or from_conda_forge("coredns==1.8.4") / "coredns"),
        "kube-router": Path(router or from_go_module(_KUBE_ROUTER)),
    }


def from_go_module(package: str) -> Path:
    """The program, as PATH@VERSION. Go checks what it downloads against its checksum database."""
    folder = _prefix([package])
    program = folder / package.partition("@")[0].rpartition("/")[2]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "build.lock"):
        if program.exists():
            return program
        if shutil.which("go") is None:
            raise HedgerowError(f"Building {program.name} needs Go. Install it, or put that in KUBEBUILDER_ASSETS.")
        print(f"Building {program.name} into {folder}. This takes minutes, once.", file=sys.stderr)
        environment = {**os.environ, "GOBIN": str(folder), "CGO_ENABLED": "0"}
        built = subprocess.run(["go", "install", package], env=environment, capture_output=True, text=True, check=False)
    if built.returncode:
        raise HedgerowError(f"Cannot build {program.name}: {built.stderr[-2000:]}")
    return program


def downloaded_programs() -> dict[str, Path]:
    """Those that are on this machine already. It downloads nothing."""
    return _programs_in(os.environ.get("KUBEBUILDER_ASSETS") or str(_prefix(_packages()) / "bin"))


def _packages() -> list[str]:
    version = os.environ.get("HEDGEROW_LAB_KUBERNETES", KUBERNETES_VERSION)
    return [f"kubernetes-server=={version}", f"kubernetes-client=={version}", "etcd==3.4.16", HELM, "kustomize==5.8.1"]


def _prefix(specs: list[str]) -> Path:
    return cache_folder() / f"lab-{hashlib.sha256(repr(specs).encode()).hexdigest()[:12]}"


def _programs_in(search_path: str) -> dict[str, Path]:
    wanted = (*PROGRAMS, *_OPTIONAL)
    return {name: Path(path).absolute() for name in wanted if (path := shutil.which(name, path=search_path))}


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hedgerow").absolute()


def from_conda_forge(*packages: str) -> Path:
    """The folder that holds their programs."""
    specs = list(packages)
    cache = cache_folder()
    prefix = _prefix(specs)
    complete = prefix / "complete"
    if not complete.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            if not complete.exists():
                shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted download left
                asyncio.run(_install(specs, prefix, cache))
                complete.touch()
    return prefix / "bin"


async def _install(specs: list[str], prefix: Path, cache: Path) -> None:
    import rattler  # slow to import, and needed once

    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    console.print(f"Downloading the lab's programs from conda-forge into {cache}. This happens once.")
    try:
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        for record in records:
            if (megabytes := (record.size or 0) / 1e6) >= 1:
                console.print(f"  {record.name.normalized} {record.version} ({megabytes:.0f} MB)")
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=console.is_terminal)
    except Exception as error:  # rattler's errors share no base class
        raise HedgerowError(f"Cannot download {', '.join(specs)} from conda-forge: {error}") from error
    console.print("Downloaded.")
