"""Parses Reflector's annotations as Reflector does."""

import re
from typing import NamedTuple

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import REFLECTOR_PREFIX
from hedgerow.api.selectors import Selector, requirements_in
from hedgerow.kube.objects import Meta

RESOURCES = ("secrets", "configmaps")

_LONGEST = 16_384
_MOST_REPEATS = 4
_ANY_NAMES = ("q", "zz-9", "kube-system", "a1b2c3-d4e5f6-g7h8i9")


class Audience(NamedTuple):
    """Namespaces that match a pattern or the selector; with neither, all."""

    patterns: tuple[str, ...]
    selector: Selector | None

    @property
    def is_everyone(self) -> bool:
        if not (self.patterns or self.selector):
            return True
        return any(all(re.fullmatch(pattern, name) for name in _ANY_NAMES) for pattern in self.patterns)

    @property
    def names(self) -> list[str]:
        return [each for each in self.patterns if is_namespace_name(each)]

    @property
    def is_exact(self) -> bool:
        return self.selector is None and bool(self.patterns) and len(self.names) == len(self.patterns)

    def includes(self, namespace: Meta) -> bool:
        by_label = self.selector is not None and self.selector.matches(namespace.labels)
        return by_label or self.is_everyone or any(re.fullmatch(each, namespace.name) for each in self.patterns)


def allowed(meta: Meta) -> Audience | None:
    """Who may reflect this source; None if nobody. Raises ValueError."""
    return _audience(meta, "reflection-allowed", "reflection-allowed-namespaces")


def automatic(meta: Meta) -> Audience | None:
    """Which of the allowed namespaces get a mirror automatically."""
    return _audience(meta, "reflection-auto-enabled", "reflection-auto-namespaces")


def _audience(meta: Meta, switch: str, field: str) -> Audience | None:
    def text(key: str) -> str:
        value = meta.annotations.get(REFLECTOR_PREFIX + key, "")
        if len(value) > _LONGEST:
            raise ValueError(f"{key} is longer than {_LONGEST:,} characters")
        return value.strip()

    if text(switch).lower() != "true":
        return None
    requirements = tuple(requirements_in(text(f"{field}-selector"), f"{field}-selector"))
    patterns = tuple(_harmless(each.strip(), field) for each in text(field).split(",") if each.strip())
    if text(field) and not (patterns or requirements):  # only commas, which match nothing
        return None
    return Audience(patterns, Selector(match_expressions=requirements) if requirements else None)


def _harmless(pattern: str, field: str) -> str:
    """Refuses a tenant's pattern that could backtrack catastrophically."""
    if re.search(r"\)[*+{]", pattern) or len(re.findall(r"[*+{?(]", pattern)) > _MOST_REPEATS:
        raise ValueError(f"{field} has a pattern too intricate to try, {pattern[:80]!r}")
    try:
        re.compile(pattern)
    except (re.error, OverflowError):
        raise ValueError(f"{field} has {pattern[:80]!r}, which is no regular expression") from None
    return pattern
