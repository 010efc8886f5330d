"""From a field of a built object back to the line that set it: in its base, a patch, a template or a values file."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hedgerow.analysis.files import LARGEST_FILE, Location, Place, documents_of
from hedgerow.analysis.repository.layout import Kustomization, Layout
from hedgerow.api.paths import At, value_at
from hedgerow.kube.documents import Unreadable, read_bytes
from hedgerow.kube.objects import Json
from hedgerow.render.worker.kustomization import is_inline

Leaf = tuple[At, Any]


class Field(NamedTuple):
    """A field of another object, such as the patches or the values in a Flux object."""

    value: Any
    place: Place
    at: At = ()

    def locate(self, at: At = ()) -> Location:
        return self.place.locate((*self.at, *at))


class _InText(NamedTuple):
    """YAML in a string, which is nearly always a block that starts on the next line."""

    holder: Field
    inner: Place

    def locate(self, at: At = ()) -> Location:
        file, line = self.holder.locate()
        return Location(file, line + (self.inner.locate(at).line if "\n" in self.holder.value else 0))


class BuildOrigin:
    """What one build was made from."""

    def __init__(
        self,
        layout: Layout,
        fallback: Place,
        kustomizations: Sequence[Kustomization] = (),
        patches: Sequence[Field] = (),
        values: Sequence[Field] = (),
    ) -> None:
        self.layout, self.fallback, self.kustomizations = layout, fallback, kustomizations
        self.values = values  # the one that wins comes first
        self._listed = patches
        self._patches: list[tuple[Json, Field]] | None = None

    def patches(self) -> list[tuple[Json, Field]]:
        """Each with its target. The one that is applied last comes first."""
        if self._patches is None:
            lists = [("", each) for each in self._listed]
            lists += [
                (os.path.dirname(own.file), Field(own.document.get(key), own.place, (key,)))
                for own in self.kustomizations
                for key in ("patchesJson6902", "patches", "patchesStrategicMerge")
            ]
            self._patches = [
                each
                for folder, listed in lists
                for index, entry in reversed(list(enumerate(listed.value if isinstance(listed.value, list) else ())))
                for each in self._opened(folder, Field(entry, listed, (index,)))
            ]
        return self._patches

    def _opened(self, folder: str, entry: Field) -> Iterator[tuple[Json, Field]]:
        given = entry.value if isinstance(entry.value, dict) else {}
        text = Field(given["patch"], entry, ("patch",)) if "patch" in given else entry
        target = given["target"] if isinstance(given.get("target"), dict) else {}
        if isinstance(text.value, str) and (given or is_inline(text.value)):
            yield from ((target, each) for each in fields_in_text(text))
        elif isinstance(text.value, list) or "kind" in given:  # Flux's beta versions take them as objects
            yield target, text
        elif folder and os.path.isfile(file := os.path.join(folder, str(given.get("path", entry.value)))):
            yield from ((target, Field(*document)) for document in self.layout.documents(os.path.normpath(file)))


def fields_in_text(text: Field) -> list[Field]:
    return [Field(each, _InText(text, inner)) for each, inner in documents_of(text.value, "", 1, [], quietly=True)]


class BuiltPlace(NamedTuple):
    body: Json
    file: str  # absolute; empty if it is not known
    origin: BuildOrigin

    def locate(self, at: At = ()) -> Location:
        leaves = sorted(_leaves(_at(self.body, at), at), key=lambda each: "namespace" not in str(each[0][-1]).lower())
        leaves = leaves if at else []
        base = self._base()
        changed = [leaf for leaf in leaves if base is None or _path_to(leaf, base.value) is None]
        for leaf in changed:
            if patched := self._patch_that_sets(leaf, base):
                return patched
        if base:
            same = next(filter(None, (_path_to(leaf, base.value) for leaf in leaves)), at)
            return base.locate(same[: len(at)])
        return self._in_template(at, leaves) or self.origin.fallback.locate()

    @property
    def _kind(self) -> str:
        return str(self.body.get("kind"))

    def _base(self) -> Field | None:
        """Overlays add to a name, so the longest name that is part of this one is taken."""
        if not os.path.isfile(self.file) or self._is_template():
            return None
        alike = [each for each in self.origin.layout.objects(self.file) if each.body.get("kind") == self._kind]
        name, namespace = _name(self.body), value_at(self.body, ("metadata", "namespace"))

        def likeness(body: Json) -> tuple[int, bool]:
            return len(_name(body)) * (_name(body) in name), value_at(body, ("metadata", "namespace")) == namespace

        return Field(*max(alike, key=lambda each: likeness(each.body))[:2]) if alike else None

    def _is_template(self) -> bool:
        return "/templates/" in self.file and self.origin.layout.is_chart(self.file.rpartition("/templates/")[0])

    def _patch_that_sets(self, leaf: Leaf, base: Field | None) -> Location | None:
        for target, patch in self.origin.patches():
            if not self._is_target(target or {"kind": value_at(patch.value, ("kind",))}, patch, base):
                continue
            if isinstance(patch.value, dict) and (path := _path_to(leaf, patch.value)):
                return patch.locate(path)
            for index, operation in enumerate(patch.value if isinstance(patch.value, list) else ()):
                steps = str(value_at(operation, ("path",))).split("/")[1:]
                keys = [
                    step.replace("~1", "/").replace("~0", "~") for step in steps if not re.fullmatch(r"\d+|-", step)
                ]
                rest = _keys(leaf[0])
                if list(rest[: len(keys)]) == keys:
                    path = _path_to((("value", *rest[len(keys) :]), leaf[1]), operation)
                    if path:
                        return patch.locate((index, *path))
        return None

    def _is_target(self, target: Json, patch: Field, base: Field | None) -> bool:
        """Selectors are not tried, as the patch must also hold the very value."""
        names = {_name(self.body), _name(base.value) if base else ""}
        wanted = str(
            target.get("name") or ("" if len(target) > 1 or not isinstance(patch.value, dict) else _name(patch.value))
        )
        is_pattern = not re.fullmatch(r"[\w.:-]*", wanted)
        is_kind = self._kind in str(target.get("kind") or self._kind) or "*" in str(target.get("kind"))
        return is_kind and (is_pattern or wanted == "_" or any(wanted in name for name in names))

    def _in_template(self, at: At, leaves: Sequence[Leaf]) -> Location | None:
        lines: list[str] = []
        with suppress(Unreadable):
            lines = read_bytes(Path(self.file), LARGEST_FILE).decode(errors="replace").splitlines() if self.file else []

        def line_with(pattern: str) -> Location | None:
            number = next((number for number, line in enumerate(lines, 1) if re.search(pattern, line)), 0)
            return Location(self.origin.layout.shown(self.file), number) if number else None

        for path, value in leaves[:1]:
            if literal := line_with(rf"{re.escape(_keys(path)[-1])}:\s*[\"']?{re.escape(str(value))}(?![\w.-])"):
                return literal
            for layer in self.origin.values:
                same = [where for where, each in _leaves(layer.value, ()) if each == value]
                if same:
                    return layer.locate(max(same, key=lambda where: len(set(where) & set(path))))
        patterns = (*(rf"\b{re.escape(key)}:" for key in reversed(_keys(at))), f"kind: {re.escape(self._kind)}", "")
        return next(filter(None, map(line_with, patterns)), None)


def _name(body: Any) -> str:
    return str(value_at(body, ("metadata", "name")) or "")


def _keys(at: At) -> tuple[str, ...]:
    return tuple(each for each in at if isinstance(each, str))


def _at(value: Any, at: At) -> Any:
    for step in at:
        is_there = step in value if isinstance(value, dict) else isinstance(value, list) and step in range(len(value))
        value = value[step] if is_there else None
    return value


def _leaves(value: Any, at: At) -> Iterator[Leaf]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, (*at, key))
    elif value is not None and at:
        yield at, value


def _path_to(leaf: Leaf, document: Any) -> At | None:
    """Where the document has that value under the same keys, at whatever indexes. The same ones are preferred."""

    def search(value: Any, keys: tuple[str, ...], at: At) -> Iterator[At]:
        if isinstance(value, list):
            for index, each in enumerate(value):
                yield from search(each, keys, (*at, index))
        elif keys and isinstance(value, dict):
            yield from search(value.get(keys[0]), keys[1:], (*at, keys[0]))
        elif not keys and (value == leaf[1] or (isinstance(value, str) and "${" in value)):
            yield at

    found = list(search(document, _keys(leaf[0]), ()))
    return leaf[0] if leaf[0] in found else next(iter(found), None)
