"""Who is above and below a namespace. The one model of the tree, for admission and planners alike.

It reads `hedgerow.dev/parent` and the `HierarchyState`, which only the operator writes, and never the depth labels.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.api.labels import ARRIVING, DEPTH_SUFFIX, HIERARCHY, PARENT
from hedgerow.api.tree import UNDECODABLE_STATE, HierarchyState, SubNamespace, decode_state
from hedgerow.kube.objects import Meta, Namespace, ObjectVersion, Ref
from hedgerow.model.problem import UndecodableError
from hedgerow.model.snapshot import Cluster

_VERSIONS_KEPT = 64


class Ancestry(NamedTuple):
    names: tuple[str, ...]  # parent first
    # False while an ancestor is excluded, undecodable or not yet restored. `names` is then the last known line.
    whole: bool = True


_ALONE = Ancestry(())


def hierarchy_state(namespace: Meta) -> HierarchyState:
    return decode_state(namespace.annotations.get(HIERARCHY, ""))


def is_restored(namespace: Meta) -> bool:
    return hierarchy_state(namespace).uid not in ("", namespace.uid)


def parent_label(namespace: Namespace) -> str | None:
    return namespace.metadata.labels.get(PARENT)


def living(cluster: Cluster, name: str) -> Meta | None:
    found = cluster.get(Namespace, "", name)
    return found.metadata if found and not found.metadata.deletion_timestamp else None


def ancestry(cluster: Cluster, namespace: Meta) -> Ancestry:
    if PARENT not in namespace.labels and HIERARCHY not in namespace.annotations:
        return _ALONE
    names: list[str] = []
    current, whole, excluded = namespace, True, cluster.settings.excluded_namespaces
    while True:
        state = hierarchy_state(current)
        whole &= state is not UNDECODABLE_STATE
        if (name := _parent_name(cluster, current, state)) is None:
            return Ancestry(tuple(names), whole)
        parent = living(cluster, name)
        if parent is None or name in excluded or current.name in excluded or name in (*names, namespace.name):
            return Ancestry(tuple(dict.fromkeys((*names, name, *(each for each, _ in state.ancestors)))), whole=False)
        names.append(name)
        current = parent


def _parent_name(cluster: Cluster, namespace: Meta, state: HierarchyState) -> str | None:
    """When a parent is deleted, its children pass to the next ancestor, never to a recreated namespace."""
    labelled = namespace.labels.get(PARENT)
    if state.uid != namespace.uid or not state.ancestors or state.ancestors[0][0] != labelled:
        return labelled
    for name, uid in state.ancestors:
        if (ancestor := living(cluster, name)) and ancestor.uid == uid:
            return name
    return None


def line_of(cluster: Cluster, namespace: Meta) -> list[Meta]:
    """The namespace, and then its living ancestors."""
    above = ancestry(cluster, namespace).names
    return [namespace, *filter(None, (living(cluster, name) for name in above))] if above else [namespace]


def is_arriving(cluster: Cluster, namespace: Meta) -> bool:
    """Whether it has changed tenants, and the giver may still have access to it or to an ancestor."""
    line = line_of(cluster, namespace) if PARENT in namespace.labels else [namespace]
    return any(ARRIVING in member.labels for member in line)


def arrival_of(cluster: Cluster, namespace: Meta) -> str:
    """What stands for its last change of tenants. An ancestor is arriving until all below it have recorded that."""
    arriving = [member for member in line_of(cluster, namespace) if ARRIVING in member.labels]
    return hierarchy_state(arriving[-1] if arriving else namespace).arrival


def tenant_of(cluster: Cluster, name: str) -> str:
    """The root of its tree. A tenant can make more namespaces, but no more roots."""
    try:
        namespace = cluster.get(Namespace, "", name)
        return (name, *ancestry(cluster, namespace.metadata).names)[-1] if namespace else name
    except UndecodableError:
        return name


def position(cluster: Cluster, namespace: Meta) -> tuple[ObjectVersion, ...]:
    """What a decision by label or by ancestry depends on: the namespace and its ancestors."""
    return tuple(map(_version_of, line_of(cluster, namespace)))


_versions: dict[str, tuple[Meta, ObjectVersion]] = {}


def _version_of(namespace: Meta) -> ObjectVersion:
    """Every copy keeps these, so those of one plan are one object."""
    known = _versions.get(namespace.name)
    if known is None or known[0] is not namespace:
        if len(_versions) > _VERSIONS_KEPT:
            _versions.clear()
        known = _versions[namespace.name] = namespace, ObjectVersion.of(Namespace.resource, namespace)
    return known[1]


def children(cluster: Cluster, name: str) -> list[Meta]:
    """Includes children that are being deleted."""
    found = (each.metadata for each in cluster.find(Namespace, parent_label, name))
    return [child for child in found if _parent_name(cluster, child, hierarchy_state(child)) == name]


def levels_below(cluster: Cluster, name: str) -> Iterator[list[Meta]]:
    """The children, then theirs, and so on."""
    seen, level = {name}, children(cluster, name)
    while level := [each for each in level if each.name not in seen]:
        yield level
        seen.update(each.name for each in level)
        level = [child for each in level for child in children(cluster, each.name)]


def subnamespace_of(name: str, line: Ancestry) -> Ref:
    """Where a child's SubNamespace is, if it has one."""
    return Ref(SubNamespace.resource, line.names[0], name)


def is_tree_label(key: str) -> bool:
    return key == PARENT or key.endswith(DEPTH_SUFFIX)


def with_tree_labels(labels: Mapping[str, str], name: str, ancestors: Sequence[str]) -> dict[str, str]:
    result = {key: value for key, value in labels.items() if not is_tree_label(key)}
    result |= {f"{each}{DEPTH_SUFFIX}": str(depth) for depth, each in enumerate((name, *ancestors))}
    return result | {PARENT: ancestors[0]} if ancestors else result


def outlived(cluster: Cluster, namespace: Meta) -> tuple[str, ...]:
    """The deleted ancestors whose limits it keeps, until a Handover gives it or a living ancestor a place."""
    return tuple(sorted({name for member in line_of(cluster, namespace) for name in outlived_itself(cluster, member)}))


def outlived_itself(cluster: Cluster, namespace: Meta) -> tuple[str, ...]:
    """Without those that its living ancestors outlived."""
    state = hierarchy_state(namespace)
    names = [name for name, _ in state.ancestors]
    parent = _parent_name(cluster, namespace, state)
    if parent == namespace.labels.get(PARENT):
        return state.outlived
    deleted = names[: names.index(parent)] if parent else names
    return tuple(sorted({*state.outlived, *state.outlived_above, *deleted}))


def subtree_of(cluster: Cluster, top: Meta) -> list[Meta]:
    """From the top down, without those that are being deleted."""
    return [
        top,
        *(below for level in levels_below(cluster, top.name) for below in level if not below.deletion_timestamp),
    ]
