"""Finds the objects that a label selector matches, and the reverse, at a cost that does not multiply the two."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Meta
from hedgerow.model.desired import Origin, is_copy
from hedgerow.model.matching import LabelMatch
from hedgerow.model.snapshot import Cluster

T = TypeVar("T")
Requirements = Iterable[tuple[str, str, Sequence[str]]]  # of one selector: each a key, an operator and values
_Label = tuple[str, str | None]  # None: with any value
_ANYTHING: _Label = ("", None)


class LabelIndex(NamedTuple):
    names: set[str]
    by_key: dict[str, set[str]]
    by_label: dict[tuple[str, str], set[str]]

    @classmethod
    def of(cls, metas: Iterable[Meta]) -> "LabelIndex":
        index = cls(set(), {}, {})
        for meta in metas:
            index.names.add(meta.name)
            for label in meta.labels.items():
                index.by_key.setdefault(label[0], set()).add(meta.name)
                index.by_label.setdefault(label, set()).add(meta.name)
        return index

    def select(self, selector: Selector | LabelMatch) -> set[str]:
        nothing: set[str] = set()
        needed: list[set[str]] = []
        barred: list[set[str]] = []
        for key, operator, values in selector.requirements:
            some = [self.by_label.get((key, value), nothing) for value in set(values)]
            with_a_value = some[0] if len(some) == 1 else nothing.union(*some)
            found = with_a_value if operator in ("In", "NotIn") else self.by_key.get(key, nothing)
            (needed if operator in ("In", "Exists") else barred).append(found)
        smallest, *rest = sorted(needed, key=len) or [self.names]
        return smallest.intersection(*rest).difference(*barred)


class SelectorIndex(NamedTuple, Generic[T]):
    entries: list[T]
    by_label: dict[_Label, list[int]]

    def may_match(self, labels: Collection[tuple[str, str]]) -> list[T]:
        """At least the entries with a selector that matches, in their original order."""
        held = (_ANYTHING, *labels, *((key, None) for key, _ in labels))
        positions = {position for label in held for position in self.by_label.get(label, ())}
        return [self.entries[position] for position in sorted(positions)]


def index_selectors(entries: Iterable[tuple[T, Iterable[Requirements]]]) -> SelectorIndex[T]:
    """Each selector is filed under the requirement that it shares with the fewest others."""
    index: SelectorIndex[T] = SelectorIndex([], {})
    selectors: list[tuple[int, list[list[_Label]]]] = []
    for position, (entry, alternatives) in enumerate(entries):
        index.entries.append(entry)
        selectors += ((position, _needed(requirements)) for requirements in alternatives)
    uses = Counter(label for _, needed in selectors for labels in needed for label in labels)
    for position, needed in selectors:
        for label in min(needed, key=lambda labels: sum(uses[label] for label in labels), default=[_ANYTHING]):
            index.by_label.setdefault(label, []).append(position)
    return index


def _needed(requirements: Requirements) -> list[list[_Label]]:
    """Whatever meets them has a label of each list."""
    return [
        [(key, value) for value in values] if operator == "In" else [(key, None)]
        for key, operator, values in requirements
        if operator in ("In", "Exists")
    ]


def beginning_with(in_order: Sequence[str], beginning: str) -> Sequence[str]:
    return in_order[bisect_left(in_order, beginning) : bisect_left(in_order, f"{beginning}\U0010ffff")]


def shareable_labels(cluster: Cluster, resource: str, namespace: str) -> LabelIndex:
    """Call it through `derive`."""
    return LabelIndex.of(meta for meta in cluster.metas(resource, namespace) if not is_copy(meta))


def labels_but_for_outputs(cluster: Cluster, resource: str, namespace: str) -> LabelIndex:
    """Without the targets of the NamespacedBundles there. Call it through `derive`."""
    metas = cluster.metas(resource, namespace)
    return LabelIndex.of(meta for meta in metas if is_copy(meta) or Origin.of(meta) is None)
