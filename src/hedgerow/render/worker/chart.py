"""Makes the copy of a chart that helm is given, and reads which other charts it needs."""

import hashlib
import io
import json
import re
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.model.problem import Problem, invalid, too_large
from hedgerow.model.versions import newest
from hedgerow.render.worker.files import LARGEST_UNPACKED, FileTree, bundle_folder
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.templates import rewritten

_DEEPEST = 10
_DOWNLOADS = ".downloads"  # in charts/, where Helm ignores such a name
_LARGEST_DESCRIPTION = 1 << 20
_DEMAND = re.compile(r'\b(?:required|fail)\s+"([^"\\]{12,})"')
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_KNOWN_DIALECT = re.compile(r"https?://json-schema\.org/(draft-0[467]/|draft/20(19-09|20-12)/)?schema#?")


class Dependency(msgspec.Struct):
    name: str
    version: str | int | float = ""
    repository: str | None = ""
    alias: str | None = ""

    def fits(self, name: str, version: object) -> bool:
        with suppress(Problem):  # Helm takes a range that it cannot read for one that nothing fits
            return name == self.name and newest([str(version)], str(self.version)) is not None
        return False


def missing_dependencies(folder: Path) -> list[Dependency]:
    """Those that charts/ lacks, in the versions of the lock file if there is one."""
    locked = list(_declared(folder, "Chart.lock", "requirements.lock"))
    wanted = list(_declared(folder, "Chart.yaml", "requirements.yaml"))
    present = _vendored(folder) if wanted else []
    # Helm installs a chart in charts/ that fits no entry all the same, in place of those of its name.
    misfits = {name for name, version in present if not any(each.fits(name, version) for each in wanted)}
    missing = []
    for number, each in enumerate(wanted):
        if each.repository and each.name not in misfits and not any(each.fits(*chart) for chart in present):
            missing.append(msgspec.structs.replace(each, version=_locked_version(each, number, locked)))
    return missing


def _locked_version(wanted: Dependency, number: int, locked: list[Dependency]) -> str | int | float:
    """The lock file has no aliases, and is in the order of the chart's own list."""
    versions = [each.version for each in (*locked[number : number + 1], *locked) if each.name == wanted.name]
    fitting = [each for each in versions if each == wanted.version or wanted.fits(wanted.name, each)]
    if versions and not fitting:
        raise invalid(
            f"The lock file has no version of {wanted.name[:100]} that the chart accepts. Run `helm dependency update`."
        )
    return next(iter(fitting), wanted.version)


def _vendored(folder: Path) -> list[tuple[str, object]]:
    """The name and version of each chart in charts/. As for Helm, what its file is called does not count."""
    return [_described(path) for path in folder.glob("charts/*") if not path.name.startswith((".", "_"))]


def _described(chart: Path) -> tuple[str, object]:
    data = b""
    if (chart / "Chart.yaml").is_file():
        data = (chart / "Chart.yaml").read_bytes()
    elif chart.suffix == ".tgz" and chart.is_file():
        with suppress(tarfile.TarError, EOFError), tarfile.open(chart) as archive:  # the copy reports the damage
            member = next((each for each in archive if each.name.partition("/")[2] == "Chart.yaml"), None)
            file = archive.extractfile(member) if member and member.isfile() else None
            data = file.read(_LARGEST_DESCRIPTION) if file else b""
    found = next(iter(documents(data, f"{chart.name}/Chart.yaml", last_key_wins=True)), None)
    return (str(found.get("name")), found.get("version")) if isinstance(found, dict) else ("", "")


def _declared(folder: Path, *names: str) -> Iterator[Dependency]:
    for path in filter(Path.is_file, (folder / name for name in names)):
        for document in documents(path.read_bytes(), path.name, last_key_wins=True):
            try:
                yield from msgspec.convert(document.get("dependencies") or [], list[Dependency])
            except (msgspec.ValidationError, AttributeError) as error:
                raise invalid(f"The dependencies in {path.name} cannot be read: {error}.") from None


def local_folder(dependency: Dependency, folder: Path, root: Path) -> Path | None:
    if not (dependency.repository or "").startswith("file://"):
        return None
    found = (folder / str(dependency.repository).removeprefix("file://")).resolve()
    if not (found.is_relative_to(root) and found.is_dir()):
        raise invalid(
            f"The dependency {dependency.name[:100]} is not in the source. Name a wider source, and a directory."
        )
    return found


def download_folder(dependency: Dependency, folder: Path) -> Path:
    """One for each version, as all of a chart's archives unpack to the same name."""
    key = json.dumps([dependency.repository, dependency.name, dependency.version])
    return folder / "charts" / _DOWNLOADS / hashlib.sha256(key.encode()).hexdigest()[:16]


class ChartCopy:
    def __init__(self, root: Path, into: Path, knows_apis: bool) -> None:
        self._root, self._knows_apis, self._unpacked = root, knows_apis, 0
        self.tree = FileTree(into)
        self.has_crds = False
        self.demands: set[str] = set()  # the messages of `required` and `fail` that the templates spell out
        self.passed_over: list[str] = []  # missing dependencies that Helm would take another version for

    def add_chart(self, folder: Path, place: str = "") -> None:
        if place.count("charts/") > _DEEPEST:
            raise invalid(f"The chart's dependencies are nested more than {_DEEPEST} deep, or form a circle.")
        self._add_folder(folder, place)
        missing = missing_dependencies(folder)
        sources = [self._source_of(dependency, folder) for dependency in missing]
        added = {source: _described(source) for source in sources if source}
        for number, chart in enumerate(added):
            self.add_chart(chart, f"{place}charts/hedgerow-{number}/")
        for dependency, source in zip(missing, sources, strict=True):
            if source and dependency.alias and not dependency.fits(*added[source]):
                raise invalid(
                    f"The dependency {dependency.alias[:100]} asks for another chart or version than "
                    f"{str(dependency.repository)[:200]} holds. Correct Chart.yaml, and run `helm dependency update`."
                )
            if not source and dependency.name in dict([*_vendored(folder), *added.values()]):
                self.passed_over.append(f"{dependency.name} {dependency.version}")

    def _source_of(self, dependency: Dependency, folder: Path) -> Path | None:
        downloaded = download_folder(dependency, folder)
        if downloaded.is_dir():
            return bundle_folder(self._root, str(downloaded))
        return local_folder(dependency, folder, self._root)

    def _add_folder(self, folder: Path, place: str) -> None:
        for path in folder.iterdir():
            if path.is_dir() and path.name not in (".git", _DOWNLOADS):
                self.tree.place(name := f"{place}{path.name}/")
                self._add_folder(path, name)
            elif path.is_file():
                self.tree.write(place + path.name, io.BytesIO(self._content(f"/{place}{path.name}", path.read_bytes())))

    def _content(self, path: str, data: bytes) -> bytes:
        self.has_crds |= bool(re.fullmatch(r"(/charts/[^/]+)*/crds/.+", path))
        if re.fullmatch(r"(/charts/[^/]+)*/templates/.+", path):
            return self._template(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        if re.fullmatch(r"(/charts/[^/]+)*/values\.schema\.json", path) and data.strip():
            return json.dumps(_self_contained(documents(data, path[1:])[0])).encode()
        return self._repacked(path, data) if re.fullmatch(rf"(/charts/[^/]+){{1,{_DEEPEST}}}\.tgz", path) else data

    def _template(self, text: str) -> str:
        self.demands.update(_DEMAND.findall(text))
        return rewritten(text, self._knows_apis)

    def _repacked(self, path: str, data: bytes) -> bytes:
        result = io.BytesIO()
        try:
            with (
                tarfile.open(fileobj=io.BytesIO(data)) as old,
                tarfile.open(fileobj=result, mode="w:gz", compresslevel=1) as new,
            ):
                for member in (each for each in old if each.isfile()):
                    self._unpacked += member.size + tarfile.BLOCKSIZE
                    if self._unpacked > LARGEST_UNPACKED or not (file := old.extractfile(member)):
                        raise too_large(f"The chart's dependencies unpack to more than {LARGEST_UNPACKED >> 20} MiB.")
                    content = self._content(f"{path}/{member.name.partition('/')[2]}", file.read())
                    member.size, member.pax_headers = len(content), {}
                    new.addfile(member, io.BytesIO(content))
        except (tarfile.TarError, EOFError) as error:
            raise invalid(f"{path[1:]} is damaged: {error}.") from None
        return result.getvalue()


class WithoutTemplates(ChartCopy):
    def _template(self, text: str) -> str:
        return ""


def _self_contained(schema: Any) -> Any:
    """Helm would follow a reference to any file or URL. What such a reference describes goes unchecked."""

    def leads_out(key: str, value: Any) -> bool:
        if not isinstance(value, str):
            return False
        return (
            not value.startswith("#")
            if key in _REFERENCES
            else key == "$schema" and not _KNOWN_DIALECT.fullmatch(value)
        )

    if isinstance(schema, dict):
        return {key: _self_contained(value) for key, value in schema.items() if not leads_out(key, value)}
    return list(map(_self_contained, schema)) if isinstance(schema, list) else schema
