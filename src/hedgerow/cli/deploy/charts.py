"""From what was typed as a chart to an install's source, pinned to what was fetched or packed."""

import base64
import gzip
import hashlib
import io
import json
import re
import ssl
import tarfile
import tempfile
from collections.abc import Collection, Iterator, Sequence
from os import environ
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from hedgerow.api.install import Source
from hedgerow.cli.setup.helm import Helm
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.documents import read_bytes
from hedgerow.kube.objects import Json
from hedgerow.kube.proxies import proxy_for
from hedgerow.kube.tls import client_tls
from hedgerow.model.manifests import BundleObject
from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import run_worker
from hedgerow.render.worker.files import LARGEST_UNPACKED, MOST_FILES

ARCHIVE = "source.tgz"  # its key in the ConfigMap
_LARGEST_ARCHIVE = 1000 << 10  # a ConfigMap holds 1 MiB
_DOWNLOADS = (".tgz", ".tar.gz", ".tar", ".zip", ".yaml", ".yml", ".json")
_READ_BY_HELM = re.compile(
    r"(Chart|requirements)\.(yaml|lock)|values\.yaml|values\.schema\.json|(templates|charts|crds)/.+"
)
_SHORTEST_SECRET = 6  # a shorter value, such as admin, is found in any chart


def is_local(chart: str, repository: str) -> bool:
    return not repository and "://" not in chart and (Path(chart).exists() or chart.startswith((".", "/")))


def remote_source(chart: str, repository: str, version: str, directory: str) -> Json:
    """As Helm reads its argument, and a git URL besides."""
    if repository:
        return _in_repository(repository, chart, version, directory)
    if scp := re.fullmatch(r"([\w.-]+@[\w.-]+):/?(.+)", chart):
        chart = f"ssh://{scp[1]}/{scp[2]}"
    if chart.startswith("oci://") and "@" in chart:
        _refuse("--version", version, "a digest")
        return {"image": {"ref": chart.removeprefix("oci://"), "directory": directory}}
    if chart.startswith("oci://"):
        repository, _, name = chart.rstrip("/").rpartition("/")
        name, _, tag = name.partition(":")
        _refuse("--version", tag and version, "a tag")
        return _in_repository(repository, name, version or tag.replace("_", "+"), directory)
    if chart.startswith(("http://", "https://")) and urlsplit(chart).path.lower().endswith(_DOWNLOADS):
        _refuse("--version", version, "a download")
        return {"http": {"url": chart, "directory": directory}}
    if "://" in chart:
        return {"git": {"repository": chart.removeprefix("git+"), "ref": version, "directory": directory}}
    alias, _, name = chart.partition("/")
    return _in_repository(_added_repository(alias, chart), name, version, directory)


def _in_repository(repository: str, name: str, version: str, directory: str) -> Json:
    _refuse("--directory", directory, "a repository's chart")
    return {"helm": {"repository": repository, "chart": name, "version": version}}


def _refuse(flag: str, value: str, what: str) -> None:
    if value:
        raise UsageError(f"{flag} does not go with {what}. Leave it out.")


def _added_repository(alias: str, chart: str) -> str:
    added = json.loads(Helm(None, "default").run("repo", "list", "--output=json") or "[]") if "/" in chart else []
    for repository in added:
        if repository["name"] == alias:
            return str(repository["url"])
    raise UsageError(
        f"{chart} is no file, folder or URL, and no chart of a repository that `helm repo list` shows. "
        "Give oci://HOST/PATH/NAME, a git URL, or the chart's name with --repo URL."
    )


async def fetched(source: Source, secret: dict[str, str], into: str) -> Source:
    """Pinned, so that the operator installs what was planned, and nothing moves until the next deploy."""
    address = source.address if source.address.startswith("http") else f"https://{source.address.rpartition('://')[2]}"
    settings = {"proxy": proxy_for(address, None, environ) or ""}
    job = {"source": source, "secret": secret, "known": "", "into": into, "allowedHosts": ["*"], "settings": settings}
    job["authorities"] = "".join(map(ssl.DER_cert_to_PEM_cert, client_tls().get_ca_certs(binary_form=True)))
    try:
        revision, replace = await run_worker("fetch", job), msgspec.structs.replace
    except Problem as problem:
        hint = " If it is a chart repository, give the chart's name, and this with --repo." if source.git else ""
        raise HedgerowError(str(problem).replace("secretRef", "--secret") + hint) from None
    if source.helm:
        return replace(source, helm=replace(source.helm, version=revision.rpartition("@")[0]))
    if source.git:
        return replace(source, git=replace(source.git, ref=revision))
    return (
        replace(source, http=replace(source.http, sha256=revision.removeprefix("sha256:"))) if source.http else source
    )


class Packed(NamedTuple):
    """A folder or file of the user's, as a ConfigMap holds it."""

    path: Path
    files: dict[str, bytes]
    archive: bytes

    @classmethod
    def of(cls, path: Path, version: str, directory: str, values_files: Sequence[str]) -> "Packed":
        _refuse("--version", version, "a folder or a file")
        _refuse("--directory", directory, "a folder or a file")
        if not path.exists():
            raise UsageError(f"{path} does not exist.")
        files = _files_of(path, {Path(name).resolve() for name in values_files})
        if len(archive := _archive(files)) > _LARGEST_ARCHIVE:
            raise _too_large(path)
        return cls(path, files, archive)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.archive).hexdigest()[:10]

    def require_no_secret(self, items: Sequence[BundleObject], is_chart: bool) -> None:
        """Whoever may view the namespace reads the ConfigMap."""
        where = f"{self.path} would be stored in a ConfigMap, which the namespace's viewers can read"
        public = msgspec.json.encode([item.body for item in items if item.ref.resource != "secrets"])
        for item in items:
            data = item.body.get("data") or {} if item.ref.resource == "secrets" else {}
            if data and not is_chart:
                raise HedgerowError(
                    f"{where}, and it holds {item.ref}. Create that Secret by itself, or use a git URL."
                )
            for key, encoded in data.items():
                spellings = list(_spellings(str(encoded or ""), public))
                for name, content in self.files.items():
                    if any(spelling in content for spelling in spellings):
                        raise HedgerowError(
                            f"{where}, and its {name} holds the key {key} of {item.ref}. "
                            "Move that value to a file that you give with -f, or to a chart in a repository."
                        )


def _spellings(encoded: str, public: bytes) -> Iterator[bytes]:
    """Of a password or a private key. Other text of several lines is a configuration file, made of common words."""
    lines = base64.b64decode(encoded).strip().splitlines()
    telling = max(lines, key=len) if len(lines) == 1 or (lines and b"PRIVATE KEY" in lines[0]) else b""
    if len(telling) >= _SHORTEST_SECRET and telling not in public:
        yield from (telling, encoded.encode())


def _files_of(path: Path, values_files: Collection[Path]) -> dict[str, bytes]:
    if not path.is_dir():
        content = read_bytes(path, _LARGEST_ARCHIVE * 16)
        is_archive = tarfile.is_tarfile(io.BytesIO(content))
        return _unpacked(content, path) if is_archive else {f"{path.stem}.yaml": content}
    if not (path / "Chart.yaml").is_file():
        return _visible_files(path)
    with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder:  # Helm knows .helmignore, and checks dependencies
        Helm(None, "default").run("package", path.resolve(), f"--destination={folder}")
        files = _unpacked(next(Path(folder).iterdir()).read_bytes(), path)
    own = {name.partition("/")[2]: content for name, content in files.items()}
    reads_files = any(b".Files" in content for content in own.values())
    return {
        name: content
        for name, content in own.items()
        if _READ_BY_HELM.fullmatch(name) or (reads_files and (path / name).resolve() not in values_files)
    }


def _visible_files(folder: Path) -> dict[str, bytes]:
    files, size = dict[str, bytes](), 0
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in relative.parts):
            size += path.stat().st_size
            if size > LARGEST_UNPACKED or len(files) >= MOST_FILES:
                raise _too_large(folder)
            files[relative.as_posix()] = path.read_bytes()
    return files


def _unpacked(content: bytes, path: Path) -> dict[str, bytes]:
    files, size = {}, 0
    try:
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in archive:
                size += member.size + tarfile.BLOCKSIZE
                if size > LARGEST_UNPACKED:
                    raise _too_large(path)
                if member.isfile() and (file := archive.extractfile(member)):
                    files[member.name] = file.read()
    except (tarfile.TarError, EOFError) as error:
        raise HedgerowError(f"{path} is damaged: {error}. Download it again.") from None
    return files


def _archive(files: dict[str, bytes]) -> bytes:
    """With no time and no owner in it, so that the same files are the same source."""
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(plain.getvalue(), mtime=0)


def _too_large(path: Path) -> HedgerowError:
    return HedgerowError(
        f"{path} packs to more than the {_LARGEST_ARCHIVE >> 10} KiB that a ConfigMap holds. "
        "Leave files out with .helmignore, or push it to a registry or to git."
    )
