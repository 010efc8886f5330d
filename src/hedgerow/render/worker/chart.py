"""Makes the copy of a chart that helm is given, and reads which other charts it needs."""

import io
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.model.problem import invalid, too_large
from hedgerow.render.worker.files import LARGEST_UNPACKED, FileTree
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.templates import rewritten

_DEEPEST = 10
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_KNOWN_DIALECT = re.compile(r"https?://json-schema\.org/(draft-0[467]/|draft/20(19-09|20-12)/)?schema#?")


class Dependency(msgspec.Struct):
    name: str
    version: str | float = ""
    repository: str | None = ""


def missing_dependencies(folder: Path) -> list[Dependency]:
    """Those that charts/ lacks, in the versions of the lock file if there is one."""
    locked = {each.name: each.version for each in _declared(folder, "Chart.lock", "requirements.lock")}
    present = [path.name for path in folder.glob("charts/*")]
    wanted = {each.name: each for each in _declared(folder, "Chart.yaml", "requirements.yaml")}
    return [
        Dependency(name, locked.get(name, each.version), each.repository)
        for name, each in wanted.items()
        if each.repository and not any(re.fullmatch(rf"{re.escape(name)}(-v?\d.*)?(\.tgz)?", one) for one in present)
    ]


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


class ChartCopy:
    def __init__(self, root: Path, into: Path, knows_apis: bool) -> None:
        self._root, self._knows_apis, self._unpacked = root, knows_apis, 0
        self.tree = FileTree(into)

    def add_chart(self, folder: Path, place: str = "") -> None:
        if place.count("charts/") > _DEEPEST:
            raise invalid(f"The chart's dependencies are nested more than {_DEEPEST} deep, or form a circle.")
        self._add_folder(folder, place)
        for dependency in missing_dependencies(folder):
            if local := local_folder(dependency, folder, self._root):
                self.add_chart(local, f"{place}charts/{dependency.name}/")

    def _add_folder(self, folder: Path, place: str) -> None:
        for path in folder.iterdir():
            if path.is_dir() and path.name != ".git":
                self.tree.place(name := f"{place}{path.name}/")
                self._add_folder(path, name)
            elif path.is_file():
                self.tree.write(place + path.name, io.BytesIO(self._content(f"/{place}{path.name}", path.read_bytes())))

    def _content(self, path: str, data: bytes) -> bytes:
        if re.fullmatch(r"(/charts/[^/]+)*/templates/.+", path):
            return rewritten(data.decode(errors="surrogateescape"), self._knows_apis).encode(errors="surrogateescape")
        if re.fullmatch(r"(/charts/[^/]+)*/values\.schema\.json", path) and data.strip():
            return json.dumps(_self_contained(documents(data, path[1:])[0])).encode()
        return self._repacked(path, data) if re.fullmatch(rf"(/charts/[^/]+){{1,{_DEEPEST}}}\.tgz", path) else data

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
