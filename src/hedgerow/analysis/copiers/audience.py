"""The namespaces that another tool's patterns and selectors choose.

A pattern counts if its first match is the whole name, as in Reflector. Other tools' patterns are rewritten to fit that.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from hedgerow.analysis.dotnet_regex import compiled, first_match_is_whole, matches_every_name
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.memory import MemorySnapshot

_LONGEST = 16_384  # of an annotation, or of a list of patterns
_NAME = "[a-z0-9-]+"
# (?!a$|b$) or (?!(a|b)$)
_NOT_THESE = rf"\(\?!(?:\^?{_NAME}\$(?:\|\^?{_NAME}\$)*|\^?\((?:\?:)?{_NAME}(?:\|{_NAME})*\)\$)\)"
_ALL_BUT = re.compile(rf"\^?((?:{_NOT_THESE})+)\.[*+]\$?")
_BEGINNING = re.compile(rf"\^?({_NAME})(?=[a-z0-9.$\[-]|$)")  # without a character that a quantifier may follow


class Audience(NamedTuple):
    """Namespaces that match a pattern or the selector; with neither, all."""

    patterns: tuple[str, ...]
    selector: Selector | None

    @property
    def is_everyone(self) -> bool:
        return not (self.patterns or self.selector) or _matcher(self.patterns).takes_all

    @property
    def all_but(self) -> frozenset[str] | None:
        """If it is certain to include every namespace but some, whatever they are named: those."""
        if self.is_everyone:
            return frozenset()
        found = next(filter(None, map(_ALL_BUT.fullmatch, self.patterns)), None)
        if found is None or self.selector:
            return None
        names = filter(is_namespace_name, re.findall(_NAME, found[1]))
        return frozenset(name for name in names if not self.includes_by_name(name))

    @property
    def names(self) -> list[str]:
        return [pattern for pattern in self.patterns if is_namespace_name(pattern)]

    @property
    def is_exact(self) -> bool:
        return self.selector is None and bool(self.patterns) and len(self.names) == len(self.patterns)

    @property
    def beginnings(self) -> list[str]:
        """Each name that a pattern takes begins with one of these."""
        plain = (None if "|" in pattern else _BEGINNING.match(pattern) for pattern in self.patterns)
        return [found[1] if found else "" for found in plain]

    def includes(self, namespace: Meta) -> bool:
        """Raises ValueError if its patterns take too long on this name."""
        by_label = self.selector is not None and self.selector.matches(namespace.labels)
        return by_label or self.includes_by_name(namespace.name)

    def includes_by_name(self, name: str) -> bool:
        return self.is_everyone or _matcher(self.patterns).matches(name)


class _Matcher:
    """Many sources have the same patterns, so it remembers its answers."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        self._answers = {pattern: True for pattern in patterns if is_namespace_name(pattern)}
        self._expressions = [_checked(pattern) for pattern in dict.fromkeys(patterns) if pattern not in self._answers]
        self.takes_all = any(map(matches_every_name, self._expressions))

    def matches(self, name: str) -> bool:
        if name not in self._answers:
            self._answers[name] = first_match_is_whole(self._expressions, name)
        return self._answers[name]


_matcher = lru_cache(maxsize=32)(_Matcher)


def _checked(pattern: str) -> str:
    try:
        compiled(pattern)
    except ValueError as error:
        raise ValueError(f"the regular expression {pattern[:80]!r} cannot be read: {error}") from None
    return pattern


EVERYONE = Audience((), None)


def includes(snapshot: MemorySnapshot, audience: Audience, name: str) -> bool:
    """Raises ValueError."""
    if found := snapshot.get(Namespace, "", name):
        return audience.includes(found.metadata)
    by_name = audience.includes_by_name(name)
    if not by_name and audience.selector and not snapshot.stored:
        raise ValueError(f"its selector needs the labels of the Namespace {name}, which was not read")
    return by_name


def by_patterns(patterns: Iterable[str], where: str, selector: Selector | None = None) -> Audience:
    """Raises ValueError."""
    audience = Audience(tuple(patterns), selector)
    try:
        _matcher(audience.patterns)
    except ValueError as error:
        raise ValueError(f"in {where}, {error}") from None
    return audience


def by_selector(written: Any, where: str) -> Audience:
    """Raises ValueError."""
    try:
        selector = msgspec.convert(written, Selector)
    except msgspec.ValidationError as error:
        raise ValueError(f"{where} is not a plain label selector: {error}") from None
    return Audience((), selector if selector.keys else None)


def to_the_end(pattern: str) -> str:
    """For a pattern without alternatives that has to match the whole name in any way, and not only at first try."""
    return pattern if is_namespace_name(pattern) or pattern.endswith(".*") else f"{pattern}$"


def annotation(meta: Meta, prefix: str, key: str) -> str:
    """Raises ValueError."""
    return _readable(meta.annotations.get(prefix + key, ""), key).strip()


def texts(written: Any, where: str) -> list[str]:
    """Raises ValueError."""
    if not isinstance(written, list) or not all(isinstance(item, str) for item in written):
        raise ValueError(f"{where} is not a list of strings")
    _readable(",".join(written), where)
    return written


def _readable(text: str, where: str) -> str:
    if len(text) > _LONGEST:
        raise ValueError(f"{where} is longer than {_LONGEST:,} characters")
    if text.startswith("ENC["):
        raise ValueError(f"{where} is encrypted")
    return text
