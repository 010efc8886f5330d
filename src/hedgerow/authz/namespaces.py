"""Which namespaces take part, and which ones a NamespaceSet selects."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import takewhile

from hedgerow.api.kind import Reason
from hedgerow.api.labels import ADMIN_ACCESS, DEPTH_SUFFIX, NAMESPACE_NAME, PARENT, TEAM
from hedgerow.api.selectors import NamespaceSet, Selector
from hedgerow.api.settings import Settings
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.kube.objects import Keys, Meta, Namespace
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.hierarchy import (
    Ancestry,
    ancestry,
    hierarchy_state,
    is_tree_label,
    levels_below,
    line_of,
    living,
    outlived,
    outlived_itself,
    position,
    with_tree_labels,
)
from hedgerow.model.snapshot import Cluster

_NOT_SELECTED = deny("it is not selected")
_UNPROTECTED = unknown("it matches only by a label that is not protected")
_ANCESTOR_MISSING = unknown("one of its ancestors is missing, excluded or unreadable")
_ANY_VALUE = "*"
_FEW = 32


def not_excluded(settings: Settings, *namespaces: str) -> Decision:
    for name in namespaces:
        if name in settings.excluded_namespaces:
            fix = "Use another, or have it taken off excludedNamespaces."
            return deny(f"{name} is an excluded namespace.", fix, Reason.EXCLUDED)
    return ALLOW


def is_served(settings: Settings, *namespaces: str) -> Decision:
    for name in namespaces:
        if not settings.serves(name):
            fix = "Use another namespace, or have it added to WATCH_NAMESPACE."
            return deny(f"Hedgerow does not serve {name}.", fix, Reason.EXCLUDED)
    return ALLOW


def takes_part(settings: Settings, *namespaces: str) -> Decision:
    return not_excluded(settings, *namespaces) & is_served(settings, *namespaces)


def is_reliable(settings: Settings, chosen: NamespaceSet, field: str) -> Decision:
    """Denies a set that a tenant could join or leave by labelling a namespace."""
    if keys := unprotected_keys(chosen, settings):
        return deny(
            f"{field}.selector uses {', '.join(keys)}, which tenants may be able to set on their own namespaces.",
            "Have the key added to the chart's protectedLabels, list names instead, "
            f"or accept that with {field}.allowUnprotectedLabels: true.",
        )
    return ALLOW


def may_grant_to(settings: Settings, chosen: NamespaceSet, field: str) -> Decision:
    return takes_part(settings, *chosen.names, *chosen.subtree_of) & is_reliable(settings, chosen, field)


def is_included(cluster: Cluster, name: str) -> Decision:
    """Denies an excluded namespace and all below it."""
    namespace = cluster.get(Namespace, "", name)
    if namespace and not_excluded(cluster.settings, *ancestry(cluster, namespace.metadata).names).denied:
        return deny(f"{name} is below an excluded namespace.", "Use another namespace.", Reason.EXCLUDED)
    return not_excluded(cluster.settings, name)


def selects(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> Decision:
    """For a set that grants. An exception covers its descendants, unless the set names them outright.

    The message of an Allow is the field that matched.
    """
    name = namespace.name
    if name in chosen.except_:
        return _NOT_SELECTED
    matched = _matches(cluster, chosen, namespace)
    if matched.denied or name in chosen.names or name in chosen.subtree_of:
        return matched
    tops, exceptions = [*chosen.subtree_of], [*chosen.except_]
    for key, operator, values in (
        chosen.selector.requirements if chosen.selector and matched.message == "selector" else ()
    ):
        if key == NAMESPACE_NAME and operator == "In":
            return matched
        if key in (NAMESPACE_NAME, PARENT):
            (exceptions if operator == "NotIn" else tops).extend(values)
        elif key.endswith(DEPTH_SUFFIX) and operator in ("In", "Exists"):
            tops.append(key.removesuffix(DEPTH_SUFFIX))
    return matched & not_below(cluster, namespace, exceptions, tops)


def not_below(cluster: Cluster, namespace: Meta, exceptions: Collection[str], tops: Collection[str]) -> Decision:
    """The nearest ancestor that is in either decides, and one that is in both counts as a top."""
    if not exceptions:
        return ALLOW
    line = ancestry(cluster, namespace)
    nearest = next((name for name in line.names if name in tops or name in exceptions), None)
    if nearest is not None and nearest not in tops:
        return _NOT_SELECTED
    below_the_top = takewhile(
        lambda member: member is namespace or member.name not in tops, line_of(cluster, namespace)
    )
    deleted = (name for member in below_the_top for name in outlived_itself(cluster, member))
    if any(name in exceptions and name not in tops for name in deleted):
        return _NOT_SELECTED
    return allow(*position(cluster, namespace)) if line.whole else _ANCESTOR_MISSING


def restricts(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> bool:
    """For a set that restricts. It covers descendants, its exceptions do not, and what is unknown is covered."""
    if namespace.name in chosen.except_:
        return False
    if not _matches(cluster, chosen, namespace).denied:
        return True
    for name in (name for name in ancestry(cluster, namespace).names if name not in chosen.except_):
        ancestor = living(cluster, name)
        if not _matches(cluster, chosen, ancestor).denied if ancestor else name in chosen.names or chosen.selector:
            return True
    return any(each in (*chosen.names, *chosen.subtree_of) for each in outlived(cluster, namespace))


def _matches(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> Decision:
    """Without regard to `except`."""
    name = namespace.name
    if name in chosen.names:
        return allow(message="names")
    if name in chosen.subtree_of:
        return allow(message=f"subtreeOf: {name}")
    if chosen.all:
        return allow(message="all")
    by_label = _by_label(cluster, chosen, namespace)
    line = ancestry(cluster, namespace) if chosen.subtree_of else Ancestry(())
    top = next((each for each in line.names if each in chosen.subtree_of), None)
    if top and line.whole:
        return allow(*position(cluster, namespace), message=f"subtreeOf: {top}")
    return _ANCESTOR_MISSING if top and by_label.denied else by_label


def last_selected(chosen: NamespaceSet, namespace: Meta) -> bool:
    """For a terminating namespace. Its ancestors may be gone already, but its labels still say where it was."""
    was_below = any(top + DEPTH_SUFFIX in namespace.labels for top in chosen.subtree_of)
    by_label = chosen.selector is not None and chosen.selector.matches(namespace.labels)
    named = chosen.all or namespace.name in chosen.names
    return namespace.name not in chosen.except_ and (named or was_below or by_label)


def is_below(cluster: Cluster, name: str, top: str) -> Decision:
    namespace = cluster.get(Namespace, "", name)
    if namespace is None or top not in (line := ancestry(cluster, namespace.metadata)).names:
        return _NOT_SELECTED
    return allow(*position(cluster, namespace.metadata)) if line.whole else _ANCESTOR_MISSING


def is_within(cluster: Cluster, name: str, top: str) -> Decision:
    return ALLOW if name == top else is_below(cluster, name, top)


def _by_label(cluster: Cluster, chosen: NamespaceSet, namespace: Meta) -> Decision:
    if chosen.selector is None:
        return _NOT_SELECTED
    labels, whole = namespace.labels, True
    if cluster.settings.tree.enabled and any(map(is_tree_label, chosen.selector.keys)):
        names, whole = ancestry(cluster, namespace)
        labels = with_tree_labels(labels, namespace.name, names)
    if not chosen.selector.matches(labels):
        return _NOT_SELECTED
    if unprotected_keys(chosen, cluster.settings):
        return _UNPROTECTED
    return allow(*position(cluster, namespace), message="selector") if whole else _ANCESTOR_MISSING


def is_protected(key: str, settings: Settings) -> bool:
    guarded = key in (NAMESPACE_NAME, PARENT, TEAM, ADMIN_ACCESS) or (settings.tree.enabled and is_tree_label(key))
    return guarded or key in settings.protected_labels


def unprotected_keys(chosen: NamespaceSet, settings: Settings) -> list[str]:
    """The selector's keys that tenants can set, unless the set has allowUnprotectedLabels."""
    if chosen.selector is None or chosen.allow_unprotected_labels:
        return []
    return sorted(key for key in chosen.selector.keys if not is_protected(key, settings))


def candidates(cluster: Cluster, chosen: NamespaceSet) -> Iterator[Meta]:
    """A superset of the matching namespaces, perhaps with repeats. It avoids a full scan where it can."""
    needed = next(iter(chosen.selector.required_keys), None) if chosen.selector else None
    if chosen.all or (chosen.selector and needed is None):
        yield from (namespace.metadata for namespace in cluster.all(Namespace))
        return
    tops = list(chosen.subtree_of)
    if needed and needed.endswith(DEPTH_SUFFIX) and cluster.settings.tree.enabled:
        tops.append(needed.removesuffix(DEPTH_SUFFIX))
    elif chosen.selector:
        yield from _labelled_for(cluster, chosen.selector)
    yield from (found.metadata for name in (*chosen.names, *tops) if (found := cluster.get(Namespace, "", name)))
    yield from (each for top in tops for level in levels_below(cluster, top) for each in level)


def _labelled_for(cluster: Cluster, selector: Selector) -> Iterator[Meta]:
    """Those that meet its narrowest requirement, or the first that is narrow enough: each key takes an index."""
    options: list[list[Collection[Namespace]]] = []
    for key, operator, values in selector.requirements:
        if operator in ("In", "Exists") and not (key.endswith(DEPTH_SUFFIX) and cluster.settings.tree.enabled):
            wanted = dict.fromkeys(f"={value}" for value in values) if operator == "In" else [_ANY_VALUE]
            options.append([cluster.find(Namespace, _label_index(key), value) for value in wanted])
            if sum(map(len, options[-1])) <= _FEW:
                break
    narrowest = min(options, key=lambda option: sum(map(len, option)))
    return (namespace.metadata for namespaces in narrowest for namespace in namespaces)


@cache
def _label_index(key: str) -> Callable[[Namespace], Keys]:
    def keys(namespace: Namespace) -> Keys:
        meta = namespace.metadata
        if key not in meta.labels:
            return None
        # Any ancestor becomes the parent when those between are deleted, before the label says so.
        further = (name for name, _ in hierarchy_state(meta).ancestors) if key == PARENT else ()
        return _ANY_VALUE, *(f"={value}" for value in (meta.labels[key], *further))

    return keys
