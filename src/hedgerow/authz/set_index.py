"""Which of many NamespaceSets may select a namespace. It only leaves out those that `selects` would deny."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from hedgerow.api.labels import DEPTH_SUFFIX
from hedgerow.api.selectors import NamespaceSet
from hedgerow.kube.objects import Meta
from hedgerow.model.hierarchy import ancestry, with_tree_labels
from hedgerow.model.selection import Requirements, SelectorIndex, index_selectors
from hedgerow.model.snapshot import Cluster

T = TypeVar("T")

FEW_SETS = 16  # so many are tried sooner than they are looked up


def index_sets(entries: Iterable[tuple[T, NamespaceSet | None]]) -> SelectorIndex[T]:
    """An entry whose set is not known is found for every namespace."""
    return index_selectors((entry, _as_selectors(chosen)) for entry, chosen in entries)


def may_select(cluster: Cluster, index: SelectorIndex[T], namespace: Meta) -> list[T]:
    in_tree = with_tree_labels({}, namespace.name, ancestry(cluster, namespace).names)
    return index.may_match([*namespace.labels.items(), *in_tree.items()])


def _as_selectors(chosen: NamespaceSet | None) -> Iterator[Requirements]:
    if chosen is None or chosen.all:
        yield ()
        return
    yield from ([(name + DEPTH_SUFFIX, "In", ["0"])] for name in chosen.names)
    yield from ([(top + DEPTH_SUFFIX, "Exists", [])] for top in chosen.subtree_of)
    if chosen.selector:
        yield chosen.selector.requirements
