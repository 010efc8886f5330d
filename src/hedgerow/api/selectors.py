"""Label selectors, and the one way in which Hedgerow's objects choose namespaces."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from hedgerow.api.fields import LabelKey, LabelValue, Model, NamespaceName, Rule, doc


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
    def required_keys(self) -> list[str]:
        """Keys that everything it matches has."""
        present = (each.key for each in self.match_expressions if each.operator in ("In", "Exists"))
        return [*self.match_labels, *present]

    def matches(self, labels: Mapping[str, str]) -> bool:
        return self.match_labels.items() <= labels.items() and all(
            requirement.matches(labels) for requirement in self.match_expressions
        )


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
    except_: Annotated[tuple[NamespaceName, ...], doc("Namespaces left out, whatever else matches.", 1000)] = field(
        default=(), name="except"
    )
    allow_unprotected_labels: Annotated[
        bool, doc("Accept that whoever can label a namespace can make it match the selector.")
    ] = False
