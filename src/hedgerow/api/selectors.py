"""Label selectors, and the one way in which Hedgerow's objects choose namespaces."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import field

from hedgerow.api.fields import LABEL_KEY, LABEL_WORD, LabelKey, LabelValue, Model, NamespaceName, Rule, doc
from hedgerow.api.labels import DEPTH_SUFFIX, NAMESPACE_NAME, PARENT

_VALUE = f"(?:{LABEL_WORD})?"
_REQUIREMENT = re.compile(
    rf"!\s*(?P<absent>{LABEL_KEY})"
    rf"|(?P<key>{LABEL_KEY})(?:\s*(?P<sign>==?|!=)\s*(?P<value>{_VALUE})"
    rf"|\s+(?P<word>in|notin)\s*\((?P<values>[^()]*)\))?"
)
_COMMA_OUTSIDE_PARENTHESES = re.compile(r",(?![^(]*\))")


class Requirement(Model, frozen=True):
    rules = (
        Rule(
            "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)",
            "In and NotIn need values; Exists and DoesNotExist take none",
        ),
    )

    key: Annotated[LabelKey, doc("The label key.")]
    operator: Annotated[Literal["In", "NotIn", "Exists", "DoesNotExist"], doc("How the key relates to values.")]
    values: Annotated[tuple[LabelValue, ...], doc("The values for In and NotIn.", 256)] = ()

    def matches(self, labels: Mapping[str, str]) -> bool:
        if self.operator in ("In", "NotIn"):
            return (labels.get(self.key) in self.values) == (self.operator == "In")
        return (self.key in labels) == (self.operator == "Exists")


class Selector(Model, frozen=True):
    """A standard label selector."""

    match_labels: Annotated[dict[LabelKey, LabelValue], doc("Labels that must all be present.", 32)] = {}
    match_expressions: Annotated[tuple[Requirement, ...], doc("Requirements that must all hold.", 32)] = ()

    @property
    def keys(self) -> set[str]:
        return {*self.match_labels, *(requirement.key for requirement in self.match_expressions)}

    @property
    def requirements(self) -> Iterator[tuple[str, str, Sequence[str]]]:
        """Each is a key, an operator and values."""
        yield from ((key, "In", (value,)) for key, value in self.match_labels.items())
        yield from ((expression.key, expression.operator, expression.values) for expression in self.match_expressions)

    @property
    def required_keys(self) -> list[str]:
        """Keys that everything it matches has."""
        present = (each.key for each in self.match_expressions if each.operator in ("In", "Exists"))
        return [*self.match_labels, *present]

    def matches(self, labels: Mapping[str, str]) -> bool:
        labels_match = self.match_labels.items() <= labels.items()
        return labels_match and all(requirement.matches(labels) for requirement in self.match_expressions)


class NonEmptySelector(Selector, frozen=True):
    rules = (
        Rule(
            "(has(self.matchLabels) && size(self.matchLabels) > 0)"
            " || (has(self.matchExpressions) && size(self.matchExpressions) > 0)",
            "an empty selector would match everything: give matchLabels or matchExpressions",
        ),
    )


class NamespaceSet(Model, frozen=True):
    """The union of names, subtreeOf, selector and all, less except. Empty means none."""

    names: Annotated[tuple[NamespaceName, ...], doc("Namespaces by exact name; no globs.", 1000)] = ()
    subtree_of: Annotated[tuple[NamespaceName, ...], doc("These namespaces and all below them.", 256)] = ()
    selector: Annotated[
        NonEmptySelector | None,
        doc("Namespaces by label. Only labels that tenants cannot set, unless allowUnprotectedLabels."),
    ] = None
    all: Annotated[bool, doc("Every namespace.")] = False
    except_: Annotated[
        tuple[NamespaceName, ...],
        doc("Namespaces left out. A grant also leaves out all below them, unless it names those.", 1000),
    ] = field(default=(), name="except")
    allow_unprotected_labels: Annotated[
        bool, doc("Accept that whoever can label a namespace can make it match the selector.")
    ] = False

    @property
    def named(self) -> tuple[str, ...]:
        return (*self.names, *self.subtree_of, *self.named_by_selector(negated=False), *self.left_out)

    @property
    def left_out(self) -> tuple[str, ...]:
        return (*self.except_, *self.named_by_selector(negated=True))

    def named_by_selector(self, *, negated: bool) -> Iterator[str]:
        return named_in(self.selector.requirements if self.selector else (), negated=negated)


def named_in(requirements: Iterable[tuple[str, str, Iterable[str]]], *, negated: bool) -> Iterator[str]:
    """The namespaces whose names are in the labels that a selector asks for, or that it rules out."""
    for key, operator, values in requirements:
        if (operator in ("NotIn", "DoesNotExist")) != negated:
            continue
        if key in (NAMESPACE_NAME, PARENT):
            yield from values
        elif key.endswith(DEPTH_SUFFIX):
            yield key.removesuffix(DEPTH_SUFFIX)


def requirements_in(text: str, where: str) -> list[Requirement]:
    """From a selector as kubectl takes it. Raises ValueError."""
    return [_requirement(part.strip(), where) for part in _COMMA_OUTSIDE_PARENTHESES.split(text)] if text else []


def _requirement(text: str, where: str) -> Requirement:
    found = _REQUIREMENT.fullmatch(text)
    values = tuple(each.strip() for each in (found["values"] or found["value"] or "").split(",")) if found else ()
    if found is None or not all(re.fullmatch(_VALUE, each) for each in values):
        raise ValueError(f"{where} is not a label selector at {text[:80]!r}")
    if found["absent"]:
        return Requirement(key=found["absent"], operator="DoesNotExist")
    if not (found["sign"] or found["word"]):
        return Requirement(key=found["key"], operator="Exists")
    negated = found["sign"] == "!=" or found["word"] == "notin"
    return Requirement(key=found["key"], operator="NotIn" if negated else "In", values=values)
