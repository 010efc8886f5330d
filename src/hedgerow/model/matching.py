"""Label selectors as sets of label maps, so that they can be combined and compared without knowing any Pod."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.network import LabelSelector
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Json
from hedgerow.model.conditions import some_of

_MOST_SPELLED = 8


class _Values(NamedTuple):
    """What one label may be. None stands for its absence."""

    listed: frozenset[str | None]
    is_all_but: bool

    def allow(self, value: str | None) -> bool:
        return (value in self.listed) != self.is_all_but

    def shared_with(self, other: "_Values") -> "_Values":
        if self.is_all_but and other.is_all_but:
            return _Values(self.listed | other.listed, True)
        finite, rest = (other, self) if self.is_all_but else (self, other)
        return _Values(frozenset(filter(rest.allow, finite.listed)), False)

    def are_among(self, other: "_Values") -> bool:
        if self.is_all_but:
            return other.is_all_but and other.listed <= self.listed
        return all(map(other.allow, self.listed))


_ANY_VALUE, _NO_VALUE = _Values(frozenset(), True), _Values(frozenset(), False)


class LabelMatch(NamedTuple):
    """Two selectors that match the same labels are equal."""

    by_key: tuple[tuple[str, _Values], ...] = ()

    @classmethod
    def of(cls, selector: LabelSelector | Selector | None) -> "LabelMatch":
        if selector is None:
            return EVERYTHING
        expressions = ((term.key, term.operator, term.values or ()) for term in selector.match_expressions or ())
        return cls.of_labels(selector.match_labels or {}) & cls.requiring(*expressions)

    @classmethod
    def of_labels(cls, labels: Mapping[str, str]) -> "LabelMatch":
        return cls.requiring(*((key, "In", [value]) for key, value in labels.items()))

    @classmethod
    def of_namespaces(cls, *names: str) -> "LabelMatch":
        return cls.requiring((NAMESPACE_NAME, "In", names))

    @classmethod
    def requiring(cls, *requirements: tuple[str, str, Iterable[str]]) -> "LabelMatch":
        """Each is a key, an operator and values."""
        return _joined((key, _values_for(operator, values)) for key, operator, values in requirements)

    def __and__(self, other: "LabelMatch") -> "LabelMatch":
        return _joined((*self.by_key, *other.by_key)) if self.by_key and other.by_key else max(self, other)

    def matches(self, labels: Mapping[str, str]) -> bool:
        return all(values.allow(labels.get(key)) for key, values in self.by_key)

    def implies(self, other: "LabelMatch") -> bool:
        own = dict(self.by_key)
        return self == NOTHING or all(own.get(key, _ANY_VALUE).are_among(values) for key, values in other.by_key)

    def overlaps(self, other: "LabelMatch") -> bool:
        return self & other != NOTHING

    @property
    def required_keys(self) -> list[str]:
        return [key for key, values in self.by_key if not values.allow(None)]

    @property
    def namespaces(self) -> list[str] | None:
        """The only namespaces that it can match, if it lists them by name."""
        names = dict(self.by_key).get(NAMESPACE_NAME, _ANY_VALUE)
        return [] if self == NOTHING else None if names.is_all_but else sorted(filter(None, names.listed))

    @property
    def requirements(self) -> Iterator[tuple[str, str, list[str]]]:
        for key, (listed, is_all_but) in self.by_key:
            if None in listed:
                yield key, "Exists" if is_all_but else "DoesNotExist", []
            words = sorted(value for value in listed if value is not None)
            if words or not listed:
                yield key, "NotIn" if is_all_but else "In", words

    def as_selector(self) -> Json:
        """As the API server stores it."""
        assert self != NOTHING, "no selector says that"
        labels, expressions = {}, []
        for key, operator, values in self.requirements:
            if operator == "In" and len(values) == 1:
                labels[key] = values[0]
            else:
                expressions.append({"key": key, "operator": operator, **({"values": values} if values else {})})
        return {field: value for field, value in (("matchLabels", labels), ("matchExpressions", expressions)) if value}

    def __str__(self) -> str:
        """As kubectl takes it, but with a long list cut short."""
        return ",".join(_spelled(*requirement) for requirement in self.requirements)


EVERYTHING = LabelMatch()
NOTHING = LabelMatch((("", _NO_VALUE),))


def _values_for(operator: str, values: Iterable[str]) -> _Values:
    if operator in ("In", "NotIn"):
        return _Values(frozenset(values), operator == "NotIn")
    return _Values(frozenset([None]), operator == "Exists")


def _joined(entries: Iterable[tuple[str, _Values]]) -> LabelMatch:
    by_key: dict[str, _Values] = {}
    for key, values in entries:
        by_key[key] = by_key[key].shared_with(values) if key in by_key else values
    if _NO_VALUE in by_key.values():
        return NOTHING
    return LabelMatch(tuple((key, by_key[key]) for key in sorted(by_key) if by_key[key] != _ANY_VALUE))


def _spelled(key: str, operator: str, values: list[str]) -> str:
    if not values:
        return key if operator == "Exists" else f"!{key}"
    if len(values) == 1:
        return f"{key}{'=' if operator == 'In' else '!='}{values[0]}"
    return f"{key} {operator.lower()} ({some_of(values, _MOST_SPELLED)})"
