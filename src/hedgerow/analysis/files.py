"""The manifests in a file, each checked and with its place. One bad document spoils no other."""

import base64
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.paths import At, value_at
from hedgerow.errors import UsageError
from hedgerow.kube.documents import (
    STANDARD_INPUT,
    AliasBudget,
    Unreadable,
    called,
    line_of,
    parsed,
    read_bytes,
    text_of,
)
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.kinds import resource_of, seems_namespaced

LARGEST_FILE = 128 << 20
MOST_FILES = 200_000
TEMPLATE = re.compile(r"\{\{|\$\{|\$\(")

_MOST_NODES = 10_000_000  # in one document, which may be a List of a whole cluster
SUFFIXES = (".yaml", ".yml", ".json")
_DOCUMENT_START = re.compile(r"^(?=---(?:[ \t]|$))", re.MULTILINE)

_LOOKS_LIKE_A_MANIFEST = re.compile(r"""^(apiVersion|kind)\s*:|["{]\s*(apiVersion|kind)"?\s*:""", re.MULTILINE)
_ESCAPE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_ENCRYPTED = "ENC["  # by SOPS

Progress = Callable[[str, int, int], None]  # what is being done, how much of it is done, and how much there is
Definitions = dict[tuple[str, str], tuple[str, bool]]  # by group and kind: the resource, and whether it is namespaced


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


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Place(Protocol):
    def locate(self, at: At = ()) -> Location:
        """Where to edit that field of the object."""


class Written(NamedTuple):
    """The place of an object that stands in a file as it is."""

    file: str
    first_line: int
    text: str  # of the document
    within: At = ()  # of a List

    def locate(self, at: At = ()) -> Location:
        return Location(self.file, self.first_line + line_of(self.text, (*self.within, *at), is_list=bool(self.within)))


class Found(NamedTuple):
    """An object that has not been checked yet."""

    body: Json
    place: Place
    namespace: str = ""  # if it names none; empty for that of the command line
    is_built: bool = False


class Manifest(NamedTuple):
    ref: Ref
    body: Json
    place: Place


def files_below(top: str, problems: list[str]) -> list[str]:
    """Those that may be manifests. Hidden folders and links to folders are skipped."""
    found: list[str] = []
    for folder, folders, names in os.walk(top, onerror=lambda e: problems.append(f"{e.filename}: {e.strerror}.")):
        folders[:] = sorted(each for each in folders if not each.startswith(".") and each != "node_modules")
        for name in sorted(names):
            is_wanted = name.lower().endswith(SUFFIXES) or name == "Kustomization"
            if is_wanted and not name.startswith("._") and os.path.isfile(file := os.path.join(folder, name)):
                found.append(file)  # macOS leaves files named ._* in archives
        if len(found) > MOST_FILES:
            raise UsageError(f"{top} holds more than {MOST_FILES:,} files. Name the folders with manifests.")
    return found


def read_named(path: Path, problems: list[str], spelled: Path) -> list[Found]:
    """A file that the user named, and so expects to be read whole."""
    if str(path) != STANDARD_INPUT and not path.exists():
        raise UsageError(f"There is no {path}. Name a file, a folder, or - for standard input.")
    before = len(problems)
    pieces = list(documents_in(path, called(spelled), problems, quietly=False))
    found = [each for document, place in pieces for each in objects_in(document, place)]
    if (
        not found
        and len(problems) == before
        and not any(isinstance(each, dict) and "sops" in each for each, _ in pieces)
    ):
        problems.append(f"{called(spelled)} holds no manifest, which has an apiVersion and a kind.")
    return found


def documents_in(path: Path, name: str, problems: list[str], quietly: bool) -> Iterator[tuple[Any, Written]]:
    """`quietly` passes over a broken document unless it looks like a manifest."""
    try:
        text = text_of(read_bytes(path, LARGEST_FILE), name)
    except Unreadable as error:
        problems.append(str(error))
        return
    yield from documents_of(text, name, 1, problems, quietly)


def documents_of(text: str, name: str, line: int, problems: list[str], quietly: bool) -> Iterator[tuple[Any, Written]]:
    aliases = AliasBudget()
    for piece in _pieces(text):
        try:
            found = parsed(piece, name, line, _MOST_NODES, aliases=aliases)
            yield from ((document, Written(name, line, piece)) for document in found)
        except Unreadable as error:
            if not quietly or _LOOKS_LIKE_A_MANIFEST.search(piece):
                problems.append(str(error))
        line += piece.count("\n")


def _pieces(text: str) -> list[str]:
    """Splits into documents, so that one bad document spoils no other. `cat` leaves byte order marks inside."""
    text = re.sub(r"\r\n?", "\n", text) if "\r" in text else text
    text = re.sub(r"^(\ufeff|%YAML.*)", "", text, flags=re.MULTILINE)
    if not text.lstrip().startswith("{"):
        return _DOCUMENT_START.split(text)
    text = _ESCAPE.sub(lambda match: match[1] or r"\ufffd", text)  # as Go reads half a surrogate pair
    pieces, start, decoder = [], 0, json.JSONDecoder()
    try:  # one JSON object after another, as kubectl prints them
        while blank := re.compile(r"\s*(?=\{)").match(text, start):
            end = decoder.raw_decode(text, blank.end())[1]
            pieces.append(text[start:end])
            start = end
    except (ValueError, RecursionError):
        pass
    return [*pieces, *_DOCUMENT_START.split(text[start:])]


def objects_in(document: Any, place: Written) -> Iterator[Found]:
    """Other YAML, such as a chart's values, is passed over."""
    if isinstance(document, list):
        for index, item in enumerate(document):
            if isinstance(item, dict) and "apiVersion" in item:
                yield from objects_in(item, place._replace(within=(*place.within, index)))
    elif not isinstance(document, dict) or not ("kind" in document or {"apiVersion", "metadata"} <= set(document)):
        return
    elif (kind := str(document.get("kind"))).endswith("List") and "items" in document:
        for index, item in enumerate(document["items"] if isinstance(document["items"], list) else ()):
            implied = {"apiVersion": document.get("apiVersion"), "kind": kind.removesuffix("List")}
            whole = implied | item if isinstance(item, dict) else item
            yield from objects_in(whole, place._replace(within=(*place.within, "items", index)))
    elif {"metadata", "spec"} & set(document) and "kustomize.config.k8s.io/" not in str(document.get("apiVersion")):
        yield Found(document, place)


def definitions_in(found: Iterable[Found]) -> Definitions:
    crds = (each.body for each in found if each.body.get("kind") == "CustomResourceDefinition")
    return {
        (str(value_at(crd, ("spec", "group"))), str(value_at(crd, ("spec", "names", "kind")))): (
            str(value_at(crd, ("metadata", "name"))),
            value_at(crd, ("spec", "scope")) != "Cluster",
        )
        for crd in crds
    }


def checked(found: Found, namespace: str, defined: Definitions, problems: list[str]) -> Manifest | None:
    """`namespace` is for an object that names none. One whose very name SOPS encrypted is passed over."""
    body = found.body
    if "sops" in body and _ENCRYPTED in f"{body.get('kind')} {value_at(body, ('metadata', 'name'))}":
        return None
    try:
        return _addressed(found, found.namespace or namespace, defined)
    except (Unreadable, RecursionError) as error:
        why = error if isinstance(error, Unreadable) else "it is nested too deeply."
        problems.append(f"{found.place.locate()}: {why}")
        return None


def _addressed(found: Found, namespace: str, defined: Definitions) -> Manifest:
    body, place = found[:2]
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
    if found.is_built and TEMPLATE.search(meta.namespace):
        raise Unreadable("its namespace is a variable whose value is not in these files.")
    if TEMPLATE.search(f"{version} {kind} {'' if found.is_built else meta.name} {meta.namespace}"):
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
