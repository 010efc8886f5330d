"""The Applications of an ApplicationSet, as far as its generators can be followed in files."""

import base64
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import msgspec

from hedgerow.analysis.files import Found
from hedgerow.analysis.repository.layout import Layout
from hedgerow.analysis.repository.syncs import (
    Known,
    NotFollowed,
    is_this_repository,
    list_at,
    map_at,
    merged,
    text_at,
    with_text,
)
from hedgerow.api.argocd_types import IN_CLUSTER
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Json

UNSET = "{{"
MOST_APPLICATIONS = 10_000

_EXPRESSION = re.compile(r"\{\{-?([^{}]{1,200}?)-?\}\}")
_INDEX = re.compile(r'index \.(\S+) "?([^\s"]+)"?')
_GUESS = "(guess)"  # among parameters: they are for a cluster that may not exist

Parameters = dict[str, str]


class Application(NamedTuple):
    body: Json
    is_guess: bool


class _UnfollowedError(Exception):
    pass


def applications_of(layout: Layout, found: Found, known: Known) -> Iterator[Application | NotFollowed]:
    template = map_at(found.body, "spec.template")
    if text_at(found.body, "spec.templatePatch"):
        yield NotFollowed("has a templatePatch, which is not applied")
    for generator in list_at(found.body, "spec.generators"):
        try:
            sets = list(islice(_Generators(layout, known, count()).parameters(generator), MOST_APPLICATIONS + 1))
        except _UnfollowedError as error:
            yield NotFollowed(str(error))
            continue
        if len(sets) > MOST_APPLICATIONS:
            yield NotFollowed(f"generates more than {MOST_APPLICATIONS:,} Applications, the limit", is_problem=True)
            continue
        own = next((map_at(each, "template") for each in generator.values() if map_at(each, "template")), {})
        yield from (
            Application(_rendered(merged(template, _without_blanks(own)), each), _GUESS in each) for each in sets
        )


def _without_blanks(value: Json) -> Json:
    return {key: _without_blanks(each) if isinstance(each, dict) else each for key, each in value.items() if each}


def _rendered(value: Any, parameters: Parameters) -> Any:
    """Only a plain parameter, or `index` into one, is replaced. Any other expression stays as it is."""

    def value_of(match: re.Match[str]) -> str:
        expression = match[1].strip()
        name = ".".join(indexed.groups()) if (indexed := _INDEX.fullmatch(expression)) else expression.removeprefix(".")
        return parameters.get(name, match[0])

    return with_text(value, lambda text: _EXPRESSION.sub(value_of, text) if UNSET in text else text)


def _flat(value: Any, prefix: str = "") -> Parameters:
    if not isinstance(value, dict | list):
        return {prefix: str(value).lower() if isinstance(value, bool) else str(value)}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: text for key, each in items for name, text in _flat(each, f"{prefix}.{key}".lstrip(".")).items()}


def _selects(selector: Json, labels: Parameters) -> bool:
    try:
        return not selector or msgspec.convert(selector, Selector).matches(labels)
    except msgspec.ValidationError:
        raise _UnfollowedError("has a selector that is not valid") from None


class _Generators(NamedTuple):
    layout: Layout
    known: Known
    tried: Iterator[int]  # a selector may discard nearly all of a vast matrix

    def parameters(self, generator: Any) -> Iterator[Parameters]:
        kinds = {
            "list": self._list,
            "git": self._git,
            "clusters": self._clusters,
            "matrix": self._matrix,
            "merge": self._merge,
        }
        kind = next((key for key in generator if key != "selector"), "") if isinstance(generator, dict) else ""
        if not kind:
            raise _UnfollowedError("has an empty generator")
        if kind not in kinds:
            raise _UnfollowedError(f"has a {kind[:40]} generator, whose input is not in these files")
        spec = map_at(generator, kind)
        for each in kinds[kind](spec):
            if next(self.tried) > 10 * MOST_APPLICATIONS:
                raise _UnfollowedError(f"combines more than {10 * MOST_APPLICATIONS:,} sets of parameters, the limit")
            each |= _flat(_rendered(map_at(spec, "values"), each), "values")
            if _GUESS in each or _selects(map_at(generator, "selector"), each):
                yield each

    def _list(self, spec: Json) -> Iterator[Parameters]:
        if "elementsYaml" in spec:
            raise _UnfollowedError("has elementsYaml, which is not evaluated")
        return map(_flat, list_at(spec, "elements"))

    def _git(self, spec: Json) -> Iterator[Parameters]:
        if is_this_repository(self.layout, text_at(spec, "repoURL")) is False:
            raise _UnfollowedError("generates Applications from another repository")
        prefix = f"{text_at(spec, 'pathParamPrefix')}.path".lstrip(".")
        for folder in self._matches(list_at(spec, "directories"), deep=False):
            if os.path.isdir(os.path.join(self.layout.top, folder)):
                yield _of_folder(prefix, folder)
        for name in self._matches(list_at(spec, "files"), deep=True):
            if (file := self.layout.inside(name)) and os.path.isfile(file):
                content: Any = next((each for each, _ in self.layout.documents(file)), {})
                own = _of_folder(prefix, os.path.dirname(name)) | {f"{prefix}.filename": os.path.basename(name)}
                yield from (_flat(each) | own for each in (content if isinstance(content, list) else [content]))

    def _matches(self, entries: list[Any], deep: bool) -> list[str]:
        found: dict[bool, set[str]] = {True: set(), False: set()}
        for each in entries:
            if UNSET in (pattern := text_at(each, "path")):
                raise _UnfollowedError(f"has the path {pattern[:200]}, whose variables are not set in these files")
            if pattern and not pattern.startswith("/") and ".." not in pattern.split("/"):
                found[bool(each.get("exclude"))].update(self._glob(pattern, deep))
        return sorted(found[False] - found[True])

    def _glob(self, pattern: str, deep: bool) -> Iterator[str]:
        """Unlike the glob module, pathlib takes no link for `**`, and so cannot go round in a loop."""
        steps = [each if deep and each == "**" else re.sub(r"\*+", "*", each) for each in PurePosixPath(pattern).parts]
        top, hidden = Path(self.layout.top), {each for each in steps if each.startswith(".")}
        with suppress(ValueError, OSError):  # no file can have such a name
            for path in top.glob("/".join(steps + ["*"] * (steps[-1] == "**"))) if steps else [top]:
                name = path.relative_to(top)
                if self.layout.inside(str(name)) and hidden >= {each for each in name.parts if each.startswith(".")}:
                    yield str(name)

    def _clusters(self, spec: Json) -> Iterator[Parameters]:
        """Cluster Secrets are rarely in files. Without any, one cluster of unknown name is assumed."""
        secrets = [
            each.body
            for (kind, _, _), each in self.known.items()
            if kind == "Secret"
            and map_at(each.body, "metadata.labels").get("argocd.argoproj.io/secret-type") == "cluster"
        ]
        clusters = [each for each in map(_of_cluster, secrets) if each]
        if not clusters:
            yield {_GUESS: ""}
        if not map_at(spec, "selector") and all(each["server"] != IN_CLUSTER for each, _ in clusters):
            yield {"name": "in-cluster", "nameNormalized": "in-cluster", "server": IN_CLUSTER, _GUESS: ""}
        yield from (each for each, labels in clusters if _selects(map_at(spec, "selector"), labels))

    def _matrix(self, spec: Json) -> Iterator[Parameters]:
        first, second, *_ = (*list_at(spec, "generators"), None, None)
        for outer in self.parameters(first):
            yield from (inner | outer for inner in self.parameters(_rendered(second, outer)))

    def _merge(self, spec: Json) -> Iterator[Parameters]:
        keys = list(map(str, list_at(spec, "mergeKeys")))
        first, *others = list_at(spec, "generators") or [None]
        overrides = [each for other in others for each in islice(self.parameters(other), MOST_APPLICATIONS)]
        by_key: dict[tuple[str | None, ...], Parameters] = {}
        for each in overrides:
            by_key.setdefault(tuple(map(each.get, keys)), {}).update(each)
        for base in self.parameters(first):
            yield base | by_key.get(tuple(map(base.get, keys)), {})
            if _GUESS in base and not set(keys) <= set(base):  # any of the overrides may be for a real cluster
                for each in by_key.values():
                    named = each.get("name") or each.get("nameNormalized")
                    yield base | ({"name": named, "server": named} if named else {}) | each


def _of_folder(prefix: str, folder: str) -> Parameters:
    path = PurePosixPath(folder)
    found = {"": folder, ".path": folder, ".basename": path.name, ".basenameNormalized": _normalised(path.name)}
    for index, part in enumerate(path.parts):
        found |= {f"[{index}]": part, f".segments.{index}": part}
    return {prefix + key: value for key, value in found.items()}


def _of_cluster(secret: Json) -> tuple[Parameters, Parameters] | None:
    """Its parameters and its labels."""
    data = _flat(map_at(secret, "stringData"))
    for key in {"name", "server"} & set(map_at(secret, "data")):
        with suppress(ValueError):
            data[key] = base64.b64decode(str(secret["data"][key]), validate=True).decode()
    name, server = data.get("name", ""), data.get("server", "")
    if "sops" in secret or not server:
        return None
    own = {"name": name, "nameNormalized": _normalised(name), "server": server}
    return own | _flat(map_at(secret, "metadata"), "metadata"), _flat(map_at(secret, "metadata.labels"))


def _normalised(name: str) -> str:
    return re.sub("[^a-z0-9.-]", "-", name.lower()).strip("-.")
