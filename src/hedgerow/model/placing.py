"""What a namespace records of a place in the tree, and the cluster as it would be once it has that place."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any, Concatenate, Self

from msgspec.structs import replace

from hedgerow.api.tree import HierarchyState, MetadataRecord, SubNamespace, SubNamespaceSpec
from hedgerow.kube.objects import Keys, Meta, Namespace, Object, Ref
from hedgerow.kube.store import keys_of
from hedgerow.model.hierarchy import hierarchy_state, line_of, outlived, subtree_of
from hedgerow.model.metadata import Metadata, wanted_metadata
from hedgerow.model.snapshot import Cluster, P, R, T


def bound(state: HierarchyState, subns: SubNamespace) -> HierarchyState:
    spec = subns.spec
    return replace(
        state,
        subnamespace_uid=subns.metadata.uid or "(new)",
        deletion_policy=spec.deletion_policy,
        cascade=spec.cascade,
        max_namespaces=spec.max_namespaces,
        quota=spec.quota,
        max_ttl=spec.max_ttl,
    )


def unbound(state: HierarchyState) -> HierarchyState:
    """Detaches from the SubNamespace. The metadata and the limits that it set are kept."""
    detached = replace(state, subnamespace_uid="", crd_epoch="", created=False, deletion_policy=None, cascade=False)
    return replace(detached, labels=MetadataRecord(), annotations=MetadataRecord())


def uprooted(state: HierarchyState) -> HierarchyState:
    """Without the limits of its old place."""
    detached = replace(unbound(state), labels=state.labels, annotations=state.annotations)
    return replace(detached, outlived=(), max_namespaces=None, quota={}, max_ttl=None)


def metadata_below(
    cluster: Cluster, here: Meta, ancestors: Sequence[Meta], state: HierarchyState, spec: SubNamespaceSpec | None
) -> Metadata:
    pairs = tuple((ancestor.name, ancestor.uid) for ancestor in ancestors)
    above = outlived(cluster, ancestors[0]) if ancestors else ()
    state = replace(state, uid=here.uid, ancestors=pairs, outlived_above=above)
    return wanted_metadata(cluster.settings, here, ancestors, state, spec)


def placed(
    cluster: Cluster, here: Meta, parent: Meta | None, state: HierarchyState, subns: SubNamespace | None
) -> Cluster:
    """The cluster once the operator has put `here`, with that state, and all below it under `parent`."""
    after = _Changed(cluster)
    if subns:
        after.put(subns)

    def relabel(namespace: Meta, above: list[Meta], state: HierarchyState, spec: SubNamespaceSpec | None) -> None:
        wanted = metadata_below(after, namespace, above, state, spec)
        after.put(Namespace(metadata=replace(namespace, labels=wanted.labels, annotations=wanted.annotations)))

    relabel(here, line_of(cluster, parent) if parent else [], state, subns.spec if subns else SubNamespaceSpec())
    for below in subtree_of(cluster, here)[1:]:
        relabel(below, line_of(after, below)[1:], hierarchy_state(below), None)
    return after


class _Changed:
    """A cluster with some objects replaced. It reads the rest only when asked, so it costs what the change affects."""

    def __init__(self, cluster: Cluster) -> None:
        self.settings = cluster.settings
        self._cluster = cluster
        self._objects: dict[str, dict[tuple[str, str], Any]] = {}
        self._derived: dict[object, Any] = {}

    def put(self, changed: Object) -> None:
        self._objects.setdefault(changed.resource, {})[changed.ref[1:]] = changed

    def has(self, resource: str) -> bool:
        return self._cluster.has(resource)

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        changed: T | None = self._objects.get(kind.resource, {}).get((namespace, name))
        return changed or self._cluster.get(kind, namespace, name)

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        return self._merged(kind, self._cluster.all(kind, namespace), lambda new: new.metadata.namespace == namespace)

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        return self._merged(kind, self._cluster.find(kind, index, key), lambda new: key in keys_of(index, new))

    def _merged(self, kind: type[T], stored: Collection[T], belongs: Callable[[T], bool]) -> list[T]:
        changed = self._objects.get(kind.resource, {})
        return [*(old for old in stored if old.ref[1:] not in changed), *filter(belongs, changed.values())]

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        if (function, args) not in self._derived:
            self._derived[function, args] = function(self, *args, **kwargs)
        value: R = self._derived[function, args]
        return value

    def passed(self, moment: datetime) -> bool:
        return self._cluster.passed(moment)

    def meta(self, ref: Ref) -> Meta | None:
        changed: Object | None = self._objects.get(ref.resource, {}).get(ref[1:])
        return changed.metadata if changed else self._cluster.meta(ref)

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        if resource not in self._objects:
            return self._cluster.metas(resource, namespace)
        names = {meta.name for meta in self._cluster.metas(resource, namespace)}
        names |= {name for home, name in self._objects[resource] if home == namespace}
        return list(filter(None, (self.meta(Ref(resource, namespace, name)) for name in sorted(names))))
