"""YAML or JSON as people save it, read as Kubernetes reads it. No error quotes a value, which might be a Secret's."""

import copy
import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from hedgerow.errors import HedgerowError

STANDARD_INPUT = "-"
MOST_NODES = 1_000_000  # with aliases expanded
MOST_ALIASED = 1_000_000  # values that aliases add to one file
_MOST_GROWTH, _SMALL = 100, 1000  # as in go-yaml, aliases may multiply a document by so much, unless it stays small
_DEEPEST = 100
_TAG = "tag:yaml.org,2002:"
_MERGE = object()
_MEANINGS = {"y yes true on": True, "n no false off": False, "null ~": None}
_WORDS = {
    "": None,
    "<<": _MERGE,
    **{
        case(word): value
        for words, value in _MEANINGS.items()
        for word in words.split()
        for case in (str, str.title, str.upper)
    },
}
_TAGGED: dict[str, tuple[type, ...]] = {
    "bool": (bool,),
    "int": (int,),
    "float": (int, float),
    "null": (type(None),),
    "merge": (object,),
}
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]{1,99}|0[oO]?[0-7]{1,99}|0[bB][01]{1,99}|0|[1-9][0-9]{0,99})")
_OCTAL = re.compile(r"^([-+]?)0(?=[0-7])")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_BLOCK = re.compile(r"^( *)\S.*[|>][-+0-9]*\n(?:\1 .*\n|\n)*", re.MULTILINE)  # a block scalar, which may hold anything
_NO_BREAK_SPACE = re.compile(r"^[^\S\n]*(-[^\S\n]+)?[\w.-]+:\xa0", re.MULTILINE)


class Unreadable(HedgerowError):
    pass


class Oversized(Unreadable):
    pass


@dataclass
class AliasBudget:
    """One for all the documents of a file."""

    left: int = MOST_ALIASED


def called(path: Path) -> str:
    return "(standard input)" if str(path) == STANDARD_INPUT else path.as_posix().encode(errors="replace").decode()


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {called(path)}: {error.strerror}.") from error
    if len(data) > most:
        raise Oversized(
            f"{called(path)} is larger than {most >> 20} MiB, the limit. Split it, or check that it is the right file."
        )
    return data


def text_of(data: bytes, where: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Unreadable(f"{where} is not UTF-8, UTF-16 or UTF-32. Save it as UTF-8.") from None


def documents(data: bytes, where: str, *, last_key_wins: bool = False) -> list[Any]:
    return parsed(text_of(data, where), where, last_key_wins=last_key_wins)


def parsed(
    text: str,
    where: str,
    first_line: int = 1,
    most: int = MOST_NODES,
    *,
    last_key_wins: bool = False,
    aliases: AliasBudget | None = None,
) -> list[Any]:
    """The documents that are not empty."""
    if "\xa0" in text and _NO_BREAK_SPACE.search(_BLOCK.sub("", text)):
        raise Unreadable(f"{where} has a no-break space after a key, as text pasted from a page does. Retype it.")
    try:  # PyYAML reads neither JSON's tabs nor its escaped emoji
        return [json.loads(text)]
    except (ValueError, RecursionError):
        pass
    try:
        return [
            document
            for document in _Builder(where, first_line, most, last_key_wins, aliases or AliasBudget()).documents(text)
            if document is not None
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + first_line}" if mark else ""
        template = "It looks like a template that was not rendered."
        hint = template if "{{" in text else "Look for tabs, quotes and indentation."
        raise Unreadable(f"{where}{line} is not valid YAML. {hint}") from None
    except (TypeError, ValueError, LookupError):
        message = f"{where} holds a value that JSON cannot, such as binary data or infinity. Quote it."
        raise Unreadable(message) from None


@lru_cache(maxsize=8192)
def _scalar(text: str, tag: str | None) -> Any:
    name = (tag or "").removeprefix(_TAG)
    if name in ("str", "timestamp", "value", "!"):
        return text
    value = _WORDS[text] if text in _WORDS else _number(text)
    if (isinstance(value, float) and not math.isfinite(value)) or (name and type(value) not in _TAGGED[name]):
        raise ValueError
    return value


def _number(text: str) -> str | float:
    """As go-yaml reads one. There are no dates, no `=` and no base 60."""
    digits = text if text[0] == "." else text.replace("_", "") if text[0] in "+-0123456789" else ""
    if _INTEGER.fullmatch(digits) and -(1 << 63) <= (whole := int(_OCTAL.sub(r"\g<1>0o", digits), 0)) < 1 << 64:
        return whole
    if not _FLOAT.fullmatch(digits) or math.isinf(number := float(digits)):
        return math.inf if _NOT_FINITE.fullmatch(text) else text
    return int(number) if number.is_integer() and abs(number) < 1 << 63 else number  # as JSON then spells it


class _Dumper(yaml.SafeDumper):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """PyYAML would leave such text as `y` or `1e3` unquoted."""
        tag = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        is_misread = kind is yaml.ScalarNode and implicit[0] and (value in _WORDS or _number(value) != value)
        return f"{_TAG}bool" if is_misread and tag == f"{_TAG}str" else tag


def as_yaml(*values: Any) -> str:
    return yaml.dump_all(values, Dumper=_Dumper, sort_keys=False)


class _Builder:
    """One pass over the parser's events, which counts before it builds. PyYAML's own takes five times as long."""

    def __init__(self, where: str, first_line: int, most: int, last_key_wins: bool, aliases: AliasBudget) -> None:
        self._last_key_wins, self._aliases = last_key_wins, aliases
        self._where, self._first_line, self._most = where, first_line, most
        self._size = 0  # in which long text counts as several values
        self._written = self._aliased = 0  # values
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # each with its size and its number of values

    def documents(self, text: str) -> Iterator[Any]:
        self._next: Callable[[], Any] = yaml.CSafeLoader(text).get_event
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, 0)
                yield "<<" if value is _MERGE else value

    def _value(self, event: Any, depth: int) -> Any:
        before, earlier, kind = self._size, self._written + self._aliased, type(event)
        self._written += 1
        if kind is yaml.AliasEvent:
            return self._expanded(event.anchor, depth)
        if kind is yaml.ScalarEvent:
            self._size += 1 + len(event.value) // 64
            value = event.value if event.style and not event.tag else _scalar(event.value, event.tag)
        elif event.tag not in (None, "!", f"{_TAG}map", f"{_TAG}seq"):
            raise ValueError
        else:
            self._grow(1, depth + 1)
            value = self._mapping(depth + 1) if kind is yaml.MappingStartEvent else self._sequence(depth + 1)
            self._grow(0, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before, self._written + self._aliased - earlier
        return value

    def _expanded(self, anchor: str, depth: int) -> Any:
        value, size, count = self._anchors.get(anchor, (None, self._most + 1, 0))  # unknown: it contains itself
        self._grow(size, depth)
        self._aliased += count
        if self._written + self._aliased > max(_SMALL, _MOST_GROWTH * self._written):
            limit = f"{_MOST_GROWTH} times its size"
        elif size > self._aliases.left:
            limit = f"{MOST_ALIASED:,} further values"
        else:
            self._aliases.left -= size
            return copy.deepcopy(value)
        raise Oversized(f"{self._where} expands to more than {limit} through aliases, the limit. Use fewer of them.")

    def _grow(self, size: int, depth: int) -> None:
        self._size += size
        if self._size > self._most or depth > _DEEPEST:
            raise Oversized(
                f"{self._where} expands to more than {self._most:,} values or {_DEEPEST} levels, or has a bad alias."
            )

    def _sequence(self, depth: int) -> list[Any]:
        items = []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            item = self._value(event, depth)
            items.append("<<" if item is _MERGE else item)
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: list[Any] = []
        while type(event := self._next()) is not yaml.MappingEndEvent:
            key = self._value(event, depth)
            if isinstance(key, dict | list):  # as {{ .Values.x }} is
                raise yaml.MarkedYAMLError(problem_mark=event.start_mark)
            value = self._value(self._next(), depth)
            if key is _MERGE:
                merged += value if isinstance(value, list) else [value]
            elif (key := key if type(key) is str else json.dumps(key)) in own and not self._last_key_wins:
                line = event.start_mark.line + self._first_line
                raise Unreadable(f"{self._where}, line {line} repeats a key. Is a --- missing?")
            else:
                own[key] = "<<" if value is _MERGE else value
        if not merged:
            return own
        return {key: value for mapping in reversed(merged) for key, value in {**mapping}.items()} | own


def _composed(text: str) -> Any:
    try:
        return yaml.compose(text.replace("\t", " "), yaml.CSafeLoader)
    except yaml.YAMLError:
        return None


# A List is one document, and is asked for a line once for each finding, in turn with any number of other Lists.
_composed_list, _composed_object = cache(_composed), lru_cache(maxsize=16)(_composed)


def line_of(text: str, steps: tuple[str | int, ...], *, is_list: bool = False) -> int:
    """From 0, the line of that field in one document, or of the nearest field above it."""
    node = _composed_list(text) if is_list else _composed_object(text)
    line = node.start_mark.line if node else 0
    for step in steps:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            marked = node = node.value[step]
        elif isinstance(node, yaml.MappingNode) and (pairs := [each for each in node.value if each[0].value == step]):
            marked, node = pairs[0]
        else:
            break
        line = marked.start_mark.line
    return int(line)
