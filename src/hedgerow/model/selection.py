"""Finds the objects that a label selector matches, at a cost that does not multiply selectors by objects."""

from collections.abc import Iterable
from typing import NamedTuple

from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Meta
from hedgerow.model.desired import Origin, is_copy
from hedgerow.model.matching import LabelMatch
from hedgerow.model.snapshot import Cluster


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


def shareable_labels(cluster: Cluster, resource: str, namespace: str) -> LabelIndex:
    """Call it through `derive`."""
    return LabelIndex.of(meta for meta in cluster.metas(resource, namespace) if not is_copy(meta))


def labels_but_for_outputs(cluster: Cluster, resource: str, namespace: str) -> LabelIndex:
    """Without the targets of the NamespacedBundles there. Call it through `derive`."""
    metas = cluster.metas(resource, namespace)
    return LabelIndex.of(meta for meta in metas if is_copy(meta) or Origin.of(meta) is None)
