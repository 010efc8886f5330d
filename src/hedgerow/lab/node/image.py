"""Builds the Dockerfile with no daemon and no registry. `make image` and `make release` run this module."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from hedgerow import __version__
from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import cache_folder

IMAGE = f"hedgerow:{__version__}"
BUSYBOX = "busybox:lab"  # the sandbox's image, and one to try workloads with

_CHECKOUT = Path(__file__).parents[4]
_INPUTS = (
    "Dockerfile",
    "pyproject.toml",
    "constraints.txt",
    "LICENSE",
    "tools/image_dependencies.py",
    "tools/image_source.py",
)
_BASE = "localhost/hedgerow-base:bookworm"
_LOG_LINES = 15


def built_image(architecture: str = "amd64", programs: str = "") -> Path:
    """An archive of the checkout's image, which is built again only when one of its inputs has changed.

    `programs` is a folder with helm and kustomize, to take in place of conda-forge's.
    """
    if not (_CHECKOUT / "Dockerfile").is_file():
        raise HedgerowError("There is no checkout to build the image from. Pass an archive of it with --image.")
    digest = hashlib.sha256()
    sources = (path for path in (_CHECKOUT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    for path in (*(_CHECKOUT / name for name in _INPUTS), *sorted(sources)):
        digest.update(hashlib.sha256(bytes(path.relative_to(_CHECKOUT)) + b"\0" + path.read_bytes()).digest())
    folder = cache_folder() / ("image" if architecture == "amd64" else f"image-{architecture}")
    folder.mkdir(parents=True, exist_ok=True)
    archive = folder / f"{digest.hexdigest()[:12]}.tar"
    with FileLock(folder / "build.lock"):
        if not archive.exists():
            _Builder(folder, architecture).build(archive, programs)
    return archive


class _Builder:
    def __init__(self, folder: Path, architecture: str) -> None:
        if missing := [name for name in ("buildah", "mmdebstrap") if not shutil.which(name)]:
            raise HedgerowError(f"Building the image needs {' and '.join(missing)}. Install the packages of that name.")
        self._folder = folder
        self._architecture = architecture
        self._log = folder / "build.log"
        self._buildah = (
            "buildah",
            f"--root={folder / 'storage'}",
            f"--runroot={folder / 'run'}",
            "--storage-driver=overlay",
        )

    def build(self, archive: Path, programs: str) -> None:
        print(f"Building the image, which takes minutes the first time. The log is {self._log}.", file=sys.stderr)
        self._log.write_bytes(b"")
        if not self._run(*self._buildah, "images", "--quiet", f"--filter=reference={_BASE}"):
            self._bootstrap_base()
        secret = [f"--secret=id=ca,src={path}"] if (path := os.environ.get("SSL_CERT_FILE")) else []
        options = ["--isolation=chroot", "--layers", "--pull-never", f"--build-arg=BASE={_BASE}", *secret]
        options.append(f"--arch={self._architecture}")
        if programs:
            options.append(f"--volume={programs}:/run/programs:ro")
        self._run(*self._buildah, "build", *options, f"--tag=localhost/{IMAGE}", _CHECKOUT)
        for old in self._folder.glob("*.tar"):
            old.unlink()
        (partial := archive.with_name("partial.tar")).unlink(missing_ok=True)
        self._run(*self._buildah, "push", "--quiet", f"localhost/{IMAGE}", f"docker-archive:{partial}:{IMAGE}")
        partial.rename(archive)

    def _bootstrap_base(self) -> None:
        files = self._folder / "base.tar"
        unwanted = (f"--dpkgopt=path-exclude=/usr/share/{each}/*" for each in ("man", "info", "locale"))
        self._run("mmdebstrap", "--variant=apt", f"--architectures={self._architecture}", *unwanted, "bookworm", files)
        container = self._run(*self._buildah, "from", "scratch")
        self._run(*self._buildah, "add", "--quiet", container, files, "/")
        self._run(*self._buildah, "config", f"--arch={self._architecture}", container)
        self._run(*self._buildah, "commit", "--quiet", "--rm", container, _BASE)

    def _run(self, *command: object) -> str:
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace", check=False)
        with self._log.open("a") as log:
            log.write(result.stdout + result.stderr)
        if result.returncode:
            lines = result.stderr.splitlines()[-_LOG_LINES:]
            raise HedgerowError("\n".join([f"Cannot build the image. The end of {self._log}:", *lines]))
        return result.stdout.strip()


def write_busybox_image(busybox: Path, archive: Path) -> None:
    applets = subprocess.run([busybox, "--list"], capture_output=True, text=True, check=True).stdout.split()
    layer = _tar({"bin/busybox": busybox.read_bytes()}, [f"bin/{applet}" for applet in applets if applet != "busybox"])
    config = {
        "architecture": "amd64",
        "os": "linux",
        "config": {"User": "65532:65532", "Env": ["PATH=/bin"], "Cmd": ["sleep", "2147483647"]},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [BUSYBOX], "Layers": ["layer.tar"]}]
    texts = {"config.json": json.dumps(config).encode(), "manifest.json": json.dumps(manifest).encode()}
    archive.write_bytes(_tar({**texts, "layer.tar": layer}))


def _tar(files: dict[str, bytes], links_to_busybox: Sequence[str] = ()) -> bytes:
    with io.BytesIO() as buffer:
        with tarfile.open(fileobj=buffer, mode="w") as tar:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size, entry.mode = len(content), 0o755
                tar.addfile(entry, io.BytesIO(content))
            for name in links_to_busybox:
                entry = tarfile.TarInfo(name)
                entry.type, entry.linkname = tarfile.SYMTYPE, "busybox"
                tar.addfile(entry)
        return buffer.getvalue()


if __name__ == "__main__":
    try:
        print(f"Wrote {IMAGE} to {shutil.copy(built_image(*sys.argv[2:]), sys.argv[1])}.")
    except HedgerowError as error:
        sys.exit(f"error: {error}")
