"""Manifests from files, folders and standard input. What cannot be read is named, and the rest is still read."""

import base64
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.paths import At, value_at
from hedgerow.errors import UsageError
from hedgerow.kube.documents import STANDARD_INPUT, Unreadable, called, line_of, parsed, read_bytes, text_of
from hedgerow.kube.objects import CRDS, Json, Meta, Namespace, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.kinds import resource_of, seems_namespaced

LARGEST_FILE = 128 << 20
MOST_FILES = 200_000
TEMPLATE = re.compile(r"\{\{|\$\{|\$\(")

_MOST_NODES = 10_000_000  # in one document, which may be a List of a whole cluster
_SUFFIXES = (".yaml", ".yml", ".json")
_DOCUMENT_START = re.compile(r"^(?=---(?:[ \t]|$))", re.MULTILINE)

Progress = Callable[[int, int], None]  # bytes read, and in all


class _Secret(msgspec.Struct):
    data: dict[str, str] = {}


class _ConfigMap(msgspec.Struct):
    data: dict[str, str] = {}
    binaryData: dict[str, bytes] = {}


class _Named(msgspec.Struct):
    kind: str
    name: str


class _Binding(msgspec.Struct):
    roleRef: _Named
    subjects: list[_Named] = []


_SHAPES: dict[str, Any] = {"secrets": _Secret, "configmaps": _ConfigMap, RoleBinding.resource: _Binding}


class Place(NamedTuple):
    file: str
    first_line: int
    text: str  # of the document
    within: At = ()  # of a List

    def line(self, at: At = ()) -> int:
        return self.first_line + line_of(self.text, (*self.within, *at))


class Manifest(NamedTuple):
    ref: Ref
    body: Json
    place: Place


@dataclass
class Reading:
    manifests: list[Manifest] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_paths(paths: Sequence[Path], namespace: str, progress: Progress = lambda done, total: None) -> Reading:
    """`namespace` is for the objects that name none."""
    reading, found = Reading(), list[tuple[Json, Place]]()
    files = _files(paths, reading.problems)
    total, done = sum(size for _, size in files.values()), 0
    for path, (named, size) in files.items():
        before = len(found), len(reading.problems)
        for body, place in _read_file(path, reading.problems):
            found.append((body, place))
            done += (step := min(size, len(place.text)))
            size -= step
            progress(done, total)
        done += size
        if named and before == (len(found), len(reading.problems)):
            reading.problems.append(f"{called(path)} holds no manifest, which has an apiVersion and a kind.")
    defined = _definitions(body for body, _ in found)
    for body, place in found:
        try:
            reading.manifests.append(_addressed(body, place, namespace, defined))
        except (Unreadable, RecursionError) as error:
            why = error if isinstance(error, Unreadable) else "it is nested too deeply."
            reading.problems.append(f"{place.file}, line {place.line()}: {why}")
    return reading


def _files(paths: Sequence[Path], problems: list[str]) -> dict[Path, tuple[bool, int]]:
    """Maps each file to (named explicitly, size). Hidden folders and links to folders are skipped."""
    found: dict[Path, tuple[bool, int]] = {}
    for path in paths:
        if str(path) != STANDARD_INPUT and not path.exists():
            raise UsageError(f"There is no {path}. Name a file, a folder, or - for standard input.")
        if not path.is_dir():
            found[path] = True, 0 if str(path) == STANDARD_INPUT else path.stat().st_size
            continue
        before = len(found)
        for folder, folders, names in os.walk(path, onerror=lambda e: problems.append(f"{e.filename}: {e.strerror}.")):
            folders[:] = sorted(each for each in folders if not each.startswith(".") and each != "node_modules")
            for file in (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES)):
                if file.is_file() and not file.name.startswith("._"):  # macOS leaves those in archives
                    found.setdefault(file, (False, file.stat().st_size))
            if len(found) > MOST_FILES:
                raise UsageError(f"{path} holds more than {MOST_FILES:,} files. Name the folders with manifests.")
        if len(found) == before and not any(path in each.parents for each in found):
            problems.append(f"{path} holds no file whose name ends in {', '.join(_SUFFIXES)}.")
    return found


def _read_file(path: Path, problems: list[str]) -> Iterator[tuple[Json, Place]]:
    name = called(path)
    try:
        text = text_of(read_bytes(path, LARGEST_FILE), name)
    except Unreadable as error:
        problems.append(str(error))
        return
    line = 1
    for piece in _pieces(text):
        try:
            for document in parsed(piece, name, line, _MOST_NODES):
                yield from _objects(document, Place(name, line, piece))
        except Unreadable as error:
            problems.append(str(error))
        line += piece.count("\n")


def _pieces(text: str) -> list[str]:
    """Splits into documents, so that one bad document spoils no other. `cat` leaves byte order marks inside."""
    text = re.sub(r"\r\n?", "\n", text) if "\r" in text else text
    text = re.sub(r"^(\ufeff|%YAML.*)", "", text, flags=re.MULTILINE)
    if not text.lstrip().startswith("{"):
        return _DOCUMENT_START.split(text)
    pieces, start, decoder = [], 0, json.JSONDecoder()
    try:  # one JSON object after another, as kubectl prints them
        while blank := re.compile(r"\s*(?=\{)").match(text, start):
            end = decoder.raw_decode(text, blank.end())[1]
            pieces.append(text[start:end])
            start = end
    except (ValueError, RecursionError):
        pass
    return [*pieces, *_DOCUMENT_START.split(text[start:])]


def _objects(document: Any, place: Place) -> Iterator[tuple[Json, Place]]:
    """Other YAML, such as a chart's values, is passed over."""
    if isinstance(document, list):
        for index, item in enumerate(document):
            if isinstance(item, dict) and "apiVersion" in item:
                yield from _objects(item, place._replace(within=(*place.within, index)))
    elif not isinstance(document, dict) or not ("kind" in document or {"apiVersion", "metadata"} <= set(document)):
        return
    elif (kind := str(document.get("kind"))).endswith("List") and "items" in document:
        for index, item in enumerate(document["items"] if isinstance(document["items"], list) else ()):
            implied = {"apiVersion": document.get("apiVersion"), "kind": kind.removesuffix("List")}
            whole = implied | item if isinstance(item, dict) else item
            yield from _objects(whole, place._replace(within=(*place.within, "items", index)))
    elif {"metadata", "spec"} & set(document) and "kustomize.config.k8s.io/" not in str(document.get("apiVersion")):
        yield document, place


def _definitions(bodies: Iterable[Json]) -> dict[tuple[str, str], tuple[str, bool]]:
    """By group and kind: the resource, and whether it is namespaced."""
    crds = (each for each in bodies if resource_of("apiextensions.k8s.io", str(each.get("kind"))) == CRDS)
    return {
        (str(value_at(crd, ("spec", "group"))), str(value_at(crd, ("spec", "names", "kind")))): (
            str(value_at(crd, ("metadata", "name"))),
            value_at(crd, ("spec", "scope")) != "Cluster",
        )
        for crd in crds
    }


def _addressed(body: Json, place: Place, namespace: str, defined: dict[tuple[str, str], tuple[str, bool]]) -> Manifest:
    version, kind, metadata = body.get("apiVersion"), body.get("kind"), body.get("metadata")
    if not (isinstance(version, str) and isinstance(kind, str) and kind and isinstance(metadata, dict)):
        raise Unreadable("a manifest lacks apiVersion, kind or metadata. Check their spelling and indentation.")
    metadata = {key: value for key, value in metadata.items() if value is not None}
    metadata.setdefault("name", metadata.get("generateName", ""))
    for part in ("labels", "annotations"):
        if isinstance(metadata.get(part), dict):  # kubectl drops a null, and would refuse an unquoted true
            metadata[part] = {key: _as_text(value) for key, value in metadata[part].items() if value is not None}
    try:
        meta = msgspec.convert(metadata, Meta)
    except msgspec.ValidationError as error:
        raise Unreadable(f"the metadata of a {kind[:80]} is not valid: {error}. Quote the value.") from None
    if not meta.name:
        raise Unreadable(f"a {kind[:80]} has no metadata.name. Give it one.")
    if TEMPLATE.search(f"{version} {kind} {meta.name} {meta.namespace}"):
        raise Unreadable("it looks like a template that was not rendered. Pipe the rendered manifests in.")
    if meta.namespace and not is_namespace_name(meta.namespace):
        raise Unreadable("metadata.namespace is no namespace's name. Use up to 63 lower-case letters, digits and -.")
    group = version.rpartition("/")[0]
    resource, namespaced = defined.get((group, kind)) or (resource_of(group, kind), seems_namespaced(kind, group))
    ref = Ref(resource, (meta.namespace or namespace) if namespaced else "", meta.name)
    metadata["namespace"] = ref.namespace
    if resource == Namespace.resource:
        metadata["labels"] = meta.labels | {NAMESPACE_NAME: meta.name}
    body = _without_nulls({**body, "metadata": metadata})
    body = _as_stored(body) if resource == "secrets" else body
    try:
        msgspec.convert(body, _SHAPES.get(resource, Json))
    except msgspec.ValidationError as error:
        raise Unreadable(f"{ref} is not valid: {error}.") from None
    return Manifest(ref, body, place)


def _as_text(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, int | float) else value


def _without_nulls(value: Any) -> Any:
    """The API server drops them."""
    if type(value) is dict:
        return {
            key: each if type(each) is str else _without_nulls(each) for key, each in value.items() if each is not None
        }
    return list(map(_without_nulls, value)) if type(value) is list else value


def _as_stored(secret: Json) -> Json:
    plain, data = (each if isinstance(each := secret.get(part), dict) else {} for part in ("stringData", "data"))
    encoded = {key: base64.b64encode(str(value).encode(errors="replace")).decode() for key, value in plain.items()}
    rest = {key: value for key, value in secret.items() if key != "stringData"}
    return {"type": "Opaque", **rest, "data": data | encoded}
