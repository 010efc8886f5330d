"""Which namespaces a NamespaceSet means."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache

from hedgerow.api.labels import DEPTH_SUFFIX, NAMESPACE_NAME, PARENT
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.authz.access import Denied
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.hierarchy import ancestry, is_tree_label, levels_below, with_tree_labels
from hedgerow.model.snapshot import Cluster


class Membership(Enum):
    OUT = "out"
    IN = "in"
    # Matches only by a label that is no longer protected, or an ancestry with a gap in it.
    # Nothing new is granted, and nothing is taken away.
    UNKNOWN = "unvouched"


def is_protected(key: str, settings: Settings) -> bool:
    guarded = key in (NAMESPACE_NAME, PARENT) or (settings.tree.enabled and is_tree_label(key))
    return guarded or key in settings.protected_labels


def unprotected_keys(chosen: NamespaceSet, settings: Settings) -> list[str]:
    """The keys that the set relies on, without saying so, although tenants can set them."""
    if chosen.selector is None or chosen.allow_unprotected_labels:
        return []
    return sorted(key for key in chosen.selector.keys if not is_protected(key, settings))


def membership(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> Membership:
    name = namespace.name
    if name in chosen.except_:
        return Membership.OUT
    if chosen.all or name in chosen.names or name in chosen.subtree_of:
        return Membership.IN
    by_label = _by_label(cluster, chosen, namespace)
    if chosen.subtree_of and by_label is not Membership.IN:
        line = ancestry(cluster, namespace)
        if any(ancestor in chosen.subtree_of for ancestor in line.names):
            return Membership.IN if line.whole else Membership.UNKNOWN
    return by_label


def candidates(cluster: Cluster, chosen: NamespaceSet) -> Iterator[Meta]:
    """At least the namespaces that match, some perhaps twice, found without reading all where that is possible."""
    needed = next(iter(chosen.selector.required_keys), None) if chosen.selector else None
    if chosen.all or (chosen.selector and needed is None):
        yield from (each.metadata for each in cluster.all(Namespace))
        return
    tops = list(chosen.subtree_of)
    if needed and needed.endswith(DEPTH_SUFFIX) and cluster.settings.tree.enabled:
        tops.append(needed.removesuffix(DEPTH_SUFFIX))
    elif needed:
        yield from (each.metadata for each in cluster.find(Namespace, _has_label(needed), "yes"))
    yield from (found.metadata for name in (*chosen.names, *tops) if (found := cluster.get(Namespace, "", name)))
    yield from (each for top in tops for level in levels_below(cluster, top) for each in level)


@cache
def _has_label(key: str) -> Callable[[Namespace], str | None]:
    return lambda namespace: "yes" if key in namespace.metadata.labels else None


def _by_label(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> Membership:
    if chosen.selector is None:
        return Membership.OUT
    labels, vouched = namespace.labels, not unprotected_keys(chosen, cluster.settings)
    if cluster.settings.tree.enabled and any(map(is_tree_label, chosen.selector.keys)):
        line = ancestry(cluster, namespace)
        labels, vouched = with_tree_labels(labels, namespace.name, line.names), vouched and line.whole
    if not chosen.selector.matches(labels):
        return Membership.OUT
    return Membership.IN if vouched else Membership.UNKNOWN


def unvouched(chosen: NamespaceSet, field: str, settings: Settings) -> str | None:
    """Why the set cannot be relied on, and the way out."""
    if keys := unprotected_keys(chosen, settings):
        return (
            f"{field}.selector uses {', '.join(keys)}, which tenants may be able to set on their own "
            "namespaces. Have the key added to the chart's protectedLabels, list names instead, "
            f"or accept that with {field}.allowUnprotectedLabels: true."
        )
    return None


def excluded(namespace: str) -> str:
    return f"{namespace} is an excluded namespace. Use another, or have it taken off excludedNamespaces."


def unserved(namespace: str) -> str:
    return f"Hedgerow does not serve {namespace}. Use another namespace, or have it added to WATCH_NAMESPACE."


def refuse_excluded(settings: Settings, *namespaces: str) -> None:
    for namespace in namespaces:
        if namespace in settings.excluded_namespaces:
            raise Denied(excluded(namespace))
        if not settings.serves(namespace):
            raise Denied(unserved(namespace))


def check_namespace_set(chosen: NamespaceSet, field: str, settings: Settings) -> None:
    refuse_excluded(settings, *chosen.names, *chosen.subtree_of)
    if why := unvouched(chosen, field, settings):
        raise Denied(why)
