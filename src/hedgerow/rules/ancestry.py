"""Who is above and below a namespace. The one model of the tree, for admission and planners alike.

It rests on `hedgerow.dev/parent` and the bond, which only the operator writes. The depth labels are output.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.api import marks
from hedgerow.api.tree import Bond, SubNamespace, decode_bond
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.rules.snapshot import Cluster


class Ancestry(NamedTuple):
    names: tuple[str, ...]  # parent first
    # False while an ancestor is excluded or not yet restored. `names` is then the last known line.
    whole: bool = True


def bond_of(namespace: Meta) -> Bond:
    return decode_bond(namespace.annotations.get(marks.BOND, ""))


def is_restored(namespace: Meta) -> bool:
    return bond_of(namespace).uid not in ("", namespace.uid)


def parent_label(namespace: Namespace) -> str | None:
    return namespace.metadata.labels.get(marks.PARENT)


def living(cluster: Cluster, name: str) -> Meta | None:
    found = cluster.get(Namespace, "", name)
    return found.metadata if found and not found.metadata.deletion_timestamp else None


def ancestry(cluster: Cluster, namespace: Meta) -> Ancestry:
    names: list[str] = []
    current = namespace
    while (name := _parent_name(cluster, current)) is not None:
        parent = living(cluster, name)
        excluded = name in cluster.settings.excluded_namespaces or current.name in cluster.settings.excluded_namespaces
        if parent is None or excluded or name in names or name == namespace.name:
            recorded = [name for name, _ in bond_of(current).ancestors]
            return Ancestry(tuple(dict.fromkeys((*names, name, *recorded))), whole=False)
        names.append(name)
        current = parent
    return Ancestry(tuple(names))


def _parent_name(cluster: Cluster, namespace: Meta) -> str | None:
    """When a parent is deleted, its children pass to the next ancestor, never to a namesake."""
    labelled, bond = namespace.labels.get(marks.PARENT), bond_of(namespace)
    if bond.uid != namespace.uid or not bond.ancestors or bond.ancestors[0][0] != labelled:
        return labelled
    for name, uid in bond.ancestors:
        if (ancestor := living(cluster, name)) and ancestor.uid == uid:
            return name
    return None


def children(cluster: Cluster, name: str) -> list[Meta]:
    """Those that are being deleted too."""
    found = (each.metadata for each in cluster.find(Namespace, parent_label, name))
    return [child for child in found if _parent_name(cluster, child) == name]


def levels_below(cluster: Cluster, name: str) -> Iterator[list[Meta]]:
    """The children, then theirs, and so on."""
    seen, level = {name}, children(cluster, name)
    while level := [each for each in level if each.name not in seen]:
        yield level
        seen.update(each.name for each in level)
        level = [child for each in level for child in children(cluster, each.name)]


def anchor_of(name: str, line: Ancestry) -> Ref:
    """Where a child's SubNamespace is, if it has one."""
    return Ref(SubNamespace.resource, line.names[0], name)


def is_tree_label(key: str) -> bool:
    return key == marks.PARENT or key.endswith(marks.DEPTH_SUFFIX)


def with_tree_labels(labels: Mapping[str, str], name: str, ancestors: Sequence[str]) -> dict[str, str]:
    result = {key: value for key, value in labels.items() if not is_tree_label(key)}
    result |= {f"{each}{marks.DEPTH_SUFFIX}": str(depth) for depth, each in enumerate((name, *ancestors))}
    return result | {marks.PARENT: ancestors[0]} if ancestors else result
