"""Paths into another project's objects, such as spec.envRefs[*].secret or metadata.annotations["a.io/b"]."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta

EACH = "*"  # the step [*]: each item of a list or map
NAME, KEY = "[A-Za-z_$][A-Za-z0-9_$-]*", r'\["[A-Za-z0-9_./$-]+"\]'

FieldPath = Annotated[str, Meta(max_length=256, pattern=rf"^{NAME}(\.{NAME}|{KEY}|\[\*\]){{0,11}}$")]
SinglePath = Annotated[str, Meta(max_length=256, pattern=rf"^{NAME}(\.{NAME}|{KEY}){{0,11}}$")]

Steps = tuple[str, ...]
At = tuple[str | int, ...]  # a concrete path, with indexes and keys in place of [*]


@lru_cache(maxsize=4096)
def steps_of(path: str) -> Steps:
    return tuple(quoted or bare for quoted, bare in re.findall(r'\["([^"]+)"\]|([^.\[\]]+)', path))


def spelled(steps: At) -> str:
    """Formats a concrete path, such as spec.items[0].name."""
    parts = (
        f"[{step}]" if isinstance(step, int) else f".{step}" if re.fullmatch(NAME, step) else f'["{step}"]'
        for step in steps
    )
    return "".join(parts).removeprefix(".")


def is_blank(value: Any) -> bool:
    return value is None or value == ""


def found_at(value: Any, steps: Steps, at: At = ()) -> Iterator[tuple[At, Any]]:
    """Each place that the steps lead to, and what it holds. Null and the empty string count as absent."""
    if not steps:
        if not is_blank(value):
            yield at, value
    elif steps[0] != EACH:
        if isinstance(value, dict):
            yield from found_at(value.get(steps[0]), steps[1:], (*at, steps[0]))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from found_at(item, steps[1:], (*at, key))


def value_at(value: Any, steps: Steps) -> Any:
    return next((found for _, found in found_at(value, steps)), None)


def put_at(body: dict[str, Any], steps: Steps, value: Any) -> None:
    for step in steps[:-1]:
        body = body.setdefault(step, {})
    body[steps[-1]] = value
