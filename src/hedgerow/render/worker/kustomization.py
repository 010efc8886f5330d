"""Checks kustomizations, and makes the copy of the source that kustomize is given.

kustomize follows URLs and `..` wherever it expects a path, and its YAML reader is not ours. So the copy holds each
kustomization as we read it, in a form that has one reading, and otherwise only the files that these name.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from hedgerow.kube.documents import text_of
from hedgerow.kube.objects import Json
from hedgerow.model.problem import invalid, unsupported
from hedgerow.render.worker.manifests import documents

NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
PLUGINS = ("generators", "transformers", "validators", "helmcharts", "helmchartinflationgenerator", "helmglobals")
RESOURCE_LISTS = ("resources", "bases", "components")
_PATH_LISTS = (*RESOURCE_LISTS, "crds", "configurations", "patchesstrategicmerge", "files", "envs")
_HOLDERS_OF_PATHS = ("patches", "patchesjson6902", "replacements", "openapi", "configmapgenerator", "secretgenerator")
REMOTE = re.compile(r"^[^/]*[:@]|^github\.com/", re.IGNORECASE)  # a scheme or a user comes before any slash
_URL = re.compile(r"https?:", re.IGNORECASE)
_MERGE = "tag:yaml.org,2002:merge"


def checked_copy(folder: Path, root: Path, into: Path) -> Path:
    """Returns the place of `folder` in the copy. `root` is only read."""
    copy = BuildFolder(root, into)
    copy.add_folder(folder)
    return copy.place(folder)


class BuildFolder:
    def __init__(self, root: Path, into: Path) -> None:
        self._root, self._into = root, into
        self._folders: set[Path] = set()
        self._kustomizations: set[Path] = set()
        self._data: set[Path] = set()

    def place(self, path: Path) -> Path:
        return self._into / path.relative_to(self._root)

    def add_folder(self, folder: Path) -> None:
        self._folders.add(folder)
        self.place(folder).mkdir(parents=True, exist_ok=True)
        for file in filter(Path.is_file, (folder / name for name in NAMES)):
            where = str(file.relative_to(self._root))
            self._add_kustomization(file, read(file.read_bytes(), where))

    def _add_kustomization(self, file: Path, document: Json) -> None:
        where = str(file.relative_to(self._root))
        if plugin := next((key for key, value in fields_of(document) if key in PLUGINS and value), None):
            raise unsupported(f"{where} uses {plugin}: plugins and charts do not run in Kustomize. Render them first.")
        self._write(file, document, (text for _, text in paths_in(document)))

    def _write(self, file: Path, document: Json, paths: Iterable[str]) -> None:
        self._claim(file, self._kustomizations)
        self.place(file).write_text(serialised(document), encoding="ascii")
        for text in paths:
            self._add_path(self._local(file.parent, text, str(file.relative_to(self._root))))

    def _local(self, folder: Path, text: str, where: str) -> Path:
        """As in kustomize, `..` is taken away before links are followed."""
        relative = Path(os.path.normpath(folder.relative_to(self._root) / text))
        stays_inside = not relative.is_absolute() and ".." not in relative.parts
        if REMOTE.search(text) or not (stays_inside and (self._root / relative).exists()):
            raise unsupported(
                f"{where} names {text[:200]!r}, which is not in the source. Remote bases are not fetched."
            )
        return relative

    def _add_path(self, relative: Path) -> None:
        """Links stay links, because kustomize decides by their targets what a kustomization may load."""
        path = self._root
        for part in relative.parts:
            step, path = path / part, (path / part).resolve()
            self.place(path).parent.mkdir(parents=True, exist_ok=True)
            if step != path and self._claim(step, self._data):
                self.place(step).symlink_to(self.place(path))
            if path.is_dir():
                self.place(path).mkdir(exist_ok=True)
        if path.is_dir():
            if path not in self._folders:
                self.add_folder(path)
        elif self._claim(path, self._data):
            shutil.copyfile(path, self.place(path))

    def _claim(self, path: Path, use: set[Path]) -> bool:
        """Whether the path is new. No original may take the place of a kustomization that was checked."""
        new = path not in use
        use.add(path)
        if path in self._data and path in self._kustomizations:
            raise unsupported(
                f"{path.relative_to(self._root)} is a kustomization, and is also used as data. Name a copy of it."
            )
        return new


def read(data: bytes, where: str) -> Json:
    found = documents(data, where)
    if not found:
        raise invalid(f"{where} is empty. List its resources, or remove it.")
    if len(found) > 1 or not isinstance(found[0], dict):
        raise invalid(f"{where} must hold one mapping, in one document. Move anything else to a file of its own.")
    if _has_merge_key(found[0]):
        raise invalid(f"{where} has the key << as text, which kustomize may take for a merge key. Remove it.")
    with suppress(yaml.YAMLError):  # JSON that is not YAML has no merge keys or bare words
        for node in yaml.compose_all(text_of(data, where), yaml.CSafeLoader):
            _keys(node, where)
    return found[0]


def _has_merge_key(value: Any) -> bool:
    if isinstance(value, dict):
        return "<<" in value or any(map(_has_merge_key, value.values()))
    return isinstance(value, list) and any(map(_has_merge_key, value))


def _keys(node: yaml.Node, where: str) -> set[str]:
    """The keys that merging this node would give. Refuses those to which kustomize gives another meaning than YAML."""
    if isinstance(node, yaml.SequenceNode):
        return {key for item in node.value for key in _keys(item, where)}
    keys: set[str] = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        below, line = _keys(value, where), f"{where}, line {key.start_mark.line + 1}"
        if key.tag == _MERGE and keys & below:
            raise invalid(
                f"{line} merges in a key that is already set, and YAML readers differ on which one counts. "
                "Use one <<, before the other keys."
            )
        if key.value in ("y", "Y", "n", "N") and not key.style:
            raise invalid(f"{line} has a key that kustomize reads as true or false. Quote it.")
        keys |= below if key.tag == _MERGE else {key.value}
    return keys


def serialised(document: Json) -> str:
    """JSON with YAML's escapes, as kustomize reads it as YAML, which has no surrogate pairs and more line breaks."""
    text = json.dumps(document, ensure_ascii=False, allow_nan=False)
    return re.sub("[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", text)


def fields_of(mapping: Any) -> list[tuple[str, Any]]:
    """Go matches keys in any letter case."""
    return [(key.casefold(), value) for key, value in mapping.items()] if isinstance(mapping, dict) else []


def paths_in(mapping: Any) -> Iterator[tuple[str, str]]:
    """Each path, after the field that names it."""
    for key, value in fields_of(mapping):
        for item in value if isinstance(value, list) else [value]:
            if key in _HOLDERS_OF_PATHS:
                yield from paths_in(item)
            elif isinstance(item, str) and item and key in (*_PATH_LISTS, "path", "env"):
                is_patch = key == "patchesstrategicmerge" and is_inline(item)
                has_key = key == "files" and not _URL.match(item)  # else the = is that of a query
                yield from () if is_patch else [(key, item.split("=", 1)[-1] if has_key else item)]


def is_inline(text: str) -> bool:
    """kustomize loads what it cannot parse as a patch, so a URL never counts as one."""
    return ("\n" in text or text.startswith("{")) and not _URL.match(text)
