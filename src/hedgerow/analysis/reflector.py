"""Parses Reflector's annotations as Reflector does."""

import re
from functools import lru_cache
from typing import NamedTuple

from hedgerow.analysis.dotnet_regex import compiled, first_match_is_whole, matches_every_name
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import REFLECTOR_PREFIX, REFLECTS
from hedgerow.api.selectors import Requirement, Selector, requirements_in
from hedgerow.kube.objects import Meta

RESOURCES = ("secrets", "configmaps")

_LONGEST = 16_384
_NAME = "[a-z0-9-]+"
# (?!a$|b$) or (?!(a|b)$)
_NOT_THESE = rf"\(\?!(?:\^?{_NAME}\$(?:\|\^?{_NAME}\$)*|\^?\((?:\?:)?{_NAME}(?:\|{_NAME})*\)\$)\)"
_ALL_BUT = re.compile(rf"\^?((?:{_NOT_THESE})+)\.[*+]\$?")
_REQUIREMENT = re.compile(r"(?:[^,(]|\([^)]*\)?)+")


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


def allowed(meta: Meta) -> Audience | None:
    """Who may reflect this source; None if nobody. Raises ValueError."""
    return _audience(meta, "reflection-allowed", "reflection-allowed-namespaces")


def automatic(meta: Meta) -> Audience | None:
    """Which of the allowed namespaces get a mirror automatically."""
    return _audience(meta, "reflection-auto-enabled", "reflection-auto-namespaces")


def reflects(meta: Meta) -> tuple[str, str] | None:
    """The namespace and name of a mirror's source. Reflector takes an object with any other value for a source."""
    parts = [each.strip() for each in meta.annotations.get(REFLECTS, "").split("/")]
    return ("".join(parts[:-1]), parts[-1]) if len(parts) <= 2 and all(parts) else None


def is_automatic_mirror(meta: Meta) -> bool:
    return meta.annotations.get(f"{REFLECTOR_PREFIX}auto-reflects", "").strip().lower() == "true"


def _audience(meta: Meta, switch: str, field: str) -> Audience | None:
    def text(key: str) -> str:
        value = meta.annotations.get(REFLECTOR_PREFIX + key, "")
        if len(value) > _LONGEST:
            raise ValueError(f"{key} is longer than {_LONGEST:,} characters")
        return value.strip()

    if text(switch).lower() != "true":
        return None
    selector = _selector(text(f"{field}-selector"), f"{field}-selector")
    patterns = tuple(each.strip() for each in text(field).split(",") if each.strip())
    if text(field) and not (patterns or selector):  # only commas, which match nothing
        return None
    try:
        _matcher(patterns)
    except ValueError as error:
        raise ValueError(f"in {field}, {error}") from None
    return Audience(patterns, selector)


def _selector(text: str, where: str) -> Selector | None:
    """Unlike kubectl, Reflector drops empty requirements and values, and keeps only the last `=` of each key."""
    requirements: dict[str | int, Requirement] = {}
    for index, part in enumerate(filter(None, map(str.strip, _REQUIREMENT.findall(text)))):
        head, parenthesis, rest = part.partition("(")
        values = ",".join(filter(None, rest.removesuffix(")").split(",")))
        if parenthesis and not (values and rest.endswith(")")):
            raise ValueError(f"{where} is not a label selector at {part[:80]!r}")
        for requirement in requirements_in(f"{head}({values})" if parenthesis else part, where):
            requirements[requirement.key if requirement.operator == "In" and not parenthesis else index] = requirement
    if text and not requirements:
        raise ValueError(f"{where} has nothing but commas")
    return Selector(match_expressions=tuple(requirements.values())) if requirements else None
