"""Manifests from YAML or JSON as people save them. No error quotes a value, which might be a Secret's."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from hedgerow.install.problem import invalid, too_large
from hedgerow.kube.objects import Json

MOST_NODES = 1_000_000  # in one file, with aliases expanded
_DEEPEST = 100


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads scalars as Kubernetes does: no dates, no `=`, no numbers in base 60."""


for _tag in ("timestamp", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_yaml_str)
for _tag in ("int", "float"):
    _Loader.add_constructor(
        f"tag:yaml.org,2002:{_tag}",
        lambda loader, node, plain=_Loader.yaml_constructors[f"tag:yaml.org,2002:{_tag}"]: (
            node.value if ":" in node.value else plain(loader, node)
        ),
    )


def documents(data: bytes, where: str) -> list[Any]:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise invalid(f"{where} is not UTF-8, UTF-16 or UTF-32. Save it as UTF-8.") from None
    if re.search(r"^\s*(-\s+)?[\w.-]+:\xa0", text, re.MULTILINE):
        raise invalid(f"{where} has a no-break space after a key, as text pasted from a page does. Retype it.")
    try:  # PyYAML reads neither JSON's tabs nor its escaped emoji
        return [json.loads(text)]
    except (ValueError, RecursionError):
        pass
    try:
        _check_size(text, where)
        loader, found = _Loader(text), []
        while loader.check_node():
            node = loader.get_node()
            _check_keys(node, where, set())
            found.append(loader.construct_document(node))
        return list(json.loads(json.dumps([each for each in found if each is not None], allow_nan=False)))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        hint = (
            "It looks like a template that was not rendered."
            if "{{" in text
            else "Look for tabs, quotes and indentation."
        )
        raise invalid(f"{where}{line} is not valid YAML. {hint}") from None
    except (TypeError, ValueError):
        raise invalid(f"{where} holds a value that JSON cannot, such as binary data or infinity. Quote it.") from None


def _check_size(text: str, where: str) -> None:
    """Counts from the events, before anything is built."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, MOST_NODES + 1)  # unknown: it contains itself
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 64
            total += sizes[event.anchor]
        if total > MOST_NODES or len(opened) > _DEEPEST:
            raise too_large(
                f"{where} expands to more than {MOST_NODES:,} values or {_DEEPEST} levels, or has a bad alias."
            )


def _check_keys(node: yaml.Node, where: str, seen: set[int]) -> None:
    if id(node) in seen or isinstance(node, yaml.ScalarNode):
        return
    seen.add(id(node))
    children = node.value
    if isinstance(node, yaml.MappingNode):
        children, keys = [value for _, value in node.value], set()
        for key, _ in node.value:
            if str(key.value) in keys and key.value != "<<":
                raise invalid(f"{where}, line {key.start_mark.line + 1} repeats a key. Is a --- missing?")
            keys.add(str(key.value))
    for child in children:
        _check_keys(child, where, seen)


def manifests(data: bytes, where: str) -> list[Json]:
    return [
        each
        for number, document in enumerate(documents(data, where), 1)
        for each in _objects(document, f"{where}, document {number}")
    ]


def _objects(document: Any, where: str) -> Iterator[Json]:
    if not (isinstance(document, dict) and all(isinstance(document.get(key), str) for key in ("apiVersion", "kind"))):
        raise invalid(f"{where} has no apiVersion and kind. Move it out of the bundle.")
    if document["kind"].endswith("List") and isinstance(document.get("items"), list):
        for item in document["items"]:
            yield from _objects(item, where)
    elif (
        isinstance(metadata := document.get("metadata"), dict)
        and metadata.get("name")
        and isinstance(metadata["name"], str)
    ):
        yield document
    else:
        raise invalid(f"{where} has no metadata.name. Give it one; generateName is not supported.")
