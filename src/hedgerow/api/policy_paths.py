"""The paths of a ReferencePolicy. Beyond `paths.py` they can choose an item, a key's ending, or any depth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta

from hedgerow.api.paths import EACH, KEY, NAME, At, is_blank

DEEPEST = 8  # levels that `..` descends; CEL has no recursion

_WHERE = r"\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]"
_ANY_CASE = r'\["[a-z0-9_./-]+"i\]'
_STEP = rf"\.\.?\*?{NAME}|{KEY}|{_ANY_CASE}|\[\*\]|{_WHERE}"
PolicyPath = Annotated[str, Meta(max_length=256, pattern=rf"^{NAME}({_STEP}){{0,11}}$")]


@dataclass(frozen=True)
class Where:
    """[KEY=VALUE]: each item of a list, or else the value itself, if it passes. An empty VALUE asks for none."""

    key: str  # empty for the item itself
    value: str

    def passes(self, item: Any) -> bool:
        if self.key and not isinstance(item, dict):
            return False
        held = item.get(self.key) if self.key else item
        if not self.value:
            return held in (None, "", [], {})
        return bool(held == self.value) or (isinstance(held, bool) and self.value == str(held).lower())


@dataclass(frozen=True)
class Ending:
    """.*SUFFIX: each key of a map that ends so."""

    suffix: str


@dataclass(frozen=True)
class AnyCase:
    """["key"i]: that key of a map, in any letter case."""

    key: str


@dataclass(frozen=True)
class Below:
    """..: the value itself, and all that is in it."""

    levels: int = DEEPEST


Step = str | Where | Ending | AnyCase | Below
Pattern = tuple[Step, ...]


@lru_cache(maxsize=4096)
def pattern_of(path: str) -> Pattern:
    steps: list[Step] = []
    for quoted, bracketed, dots, bare in re.findall(r'\["([^"]+)"\]|\[([^\]]+)\]|(\.\.)|([^.\[\]]+)', path):
        if bracketed.endswith('"i'):
            steps.append(AnyCase(bracketed[1:-2]))
        elif "=" in bracketed:
            steps.append(Where(*bracketed.split("=", 1)))
        elif bare.startswith("*"):
            steps.append(Ending(bare[1:]))
        else:
            steps.append(Below() if dots else quoted or bracketed or bare)
    return tuple(steps)


def matching(value: Any, pattern: Pattern, at: At = ()) -> Iterator[tuple[At, Any]]:
    """Each place that the pattern leads to, and what it holds. Null and the empty string count as absent."""
    if not pattern:
        if not is_blank(value):
            yield at, value
        return
    step, rest = pattern[0], pattern[1:]
    if isinstance(step, Below):
        yield from matching(value, rest, at)
        for key, item in _members(value) if step.levels else ():
            if isinstance(item, dict | list):
                yield from matching(item, (Below(step.levels - 1), *rest), (*at, key))
    elif isinstance(step, Where) and not isinstance(value, list):
        yield from matching(value, rest, at) if step.passes(value) else ()
    elif isinstance(step, str) and step != EACH:
        yield from matching(value.get(step), rest, (*at, step)) if isinstance(value, dict) else ()
    else:
        for key, item in _members(value):
            if _chooses(step, key, item):
                yield from matching(item, rest, (*at, key))


def _chooses(step: Step, key: object, item: Any) -> bool:
    match step:
        case Ending(suffix):
            return isinstance(key, str) and key.endswith(suffix)
        case AnyCase(lowered):
            return isinstance(key, str) and key.lower() == lowered
        case Where():
            return step.passes(item)
        case _:
            return True


def _members(value: Any) -> Iterator[tuple[Any, Any]]:
    return iter(value.items()) if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ())


def values_at(value: Any, pattern: Pattern) -> list[Any]:
    return [held for _, held in matching(value, pattern)]


def fixed_start(pattern: Pattern) -> tuple[str, ...]:
    """The plain keys with which it begins."""
    keys: list[str] = []
    for step in pattern:
        if not isinstance(step, str) or step == EACH:
            break
        keys.append(step)
    return tuple(keys)
