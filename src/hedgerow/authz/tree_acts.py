"""The effects of a Handover and of a SubNamespace: the difference between the tree as it is, and as they ask for it."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from hedgerow.api.labels import SKIPS_WEBHOOKS
from hedgerow.api.tree import Handover, HierarchyState, SubNamespace, SubNamespaceSpec
from hedgerow.authz.arrivals import changes_tenants
from hedgerow.authz.effects import (
    Deed,
    Effect,
    creates,
    destroys_namespace,
    edits,
    gives_away,
    label_need,
    lifts,
    on_namespace,
)
from hedgerow.authz.given_roles import roles_given, roles_given_to_accounts, subtree_given_away
from hedgerow.authz.rbac import on
from hedgerow.authz.restrictions import lifted
from hedgerow.authz.retention import ends_sooner
from hedgerow.authz.tree import is_done, is_moved, makes_no_cycle
from hedgerow.kube.objects import Meta, Ref, ResourceQuota
from hedgerow.model.budgets import budgets_over
from hedgerow.model.hierarchy import ancestry, children, hierarchy_state, is_restored, line_of, living
from hedgerow.model.placing import bound, placed, uprooted
from hedgerow.model.snapshot import Cluster


def after_move(cluster: Cluster, here: Meta, parent: Meta | None, subns: SubNamespace | None) -> Cluster:
    """As if both sides had agreed."""
    state = replace(hierarchy_state(here), outlived=())
    if not _is_child_of(cluster, here, parent):
        state = uprooted(state)
    return placed(cluster, here, parent, bound(state, subns) if subns else state, subns)


def handover_effects(cluster: Cluster, handover: Handover) -> Iterator[Effect]:
    """The first says nothing of the namespace, so that it can be checked before anything is."""
    spec = handover.spec
    yield creates(Ref(SubNamespace.resource, handover.metadata.namespace), "hand a namespace over")
    here, parent = living(cluster, spec.namespace), living(cluster, spec.to) if spec.to else None
    if spec.to is None or (here and not ancestry(cluster, here).names):  # a root has no limits above it
        what = f"the root {spec.namespace} away" if spec.to else f"{spec.namespace} a tree of its own"
        to = "hand over a root" if spec.to else "make it a root"
        yield Effect(Deed.GIVES, what, to, on_namespace(spec.namespace, "update"))
    if (
        here is None
        or is_done(handover, here)
        or (spec.to and (parent is None or makes_no_cycle(cluster, here.name, parent).denied))
    ):
        return
    subns = cluster.get(SubNamespace, parent.name, here.name) if parent else None
    subns = None if subns is None or is_moved(subns, here) else subns
    after = after_move(cluster, here, parent, subns)
    stays, home = _is_child_of(cluster, here, parent), handover.metadata.namespace
    if not stays:
        yield from subtree_given_away(cluster, here)
    if stays or subns:  # nothing is said of a new place's roles before it has agreed
        yield from roles_given(cluster, after, here, home)
        yield from roles_given_to_accounts(cluster, after, here, home)
    yield from lifted(cluster, after, here)


def _is_child_of(cluster: Cluster, here: Meta, parent: Meta | None) -> bool:
    return ancestry(cluster, here).names[:1] == ((parent.name,) if parent else ())


def subnamespace_effects(cluster: Cluster, subns: SubNamespace, previous: SubNamespace | None) -> Iterator[Effect]:
    yield from _labels_set(cluster, subns, previous)
    parent, here = living(cluster, subns.metadata.namespace), living(cluster, subns.metadata.name)
    if parent is None or (here and is_restored(here)) or (previous and is_moved(previous, here)):
        return
    yield from _classes_opened(cluster, subns, parent)
    state = hierarchy_state(here) if here else HierarchyState(created=not subns.spec.adopt_only)
    is_child = here is not None and _is_child_of(cluster, here, parent)
    if here and not is_child:
        state = uprooted(state)
    wanted = bound(state, subns)
    if here and previous and state.subnamespace_uid == previous.metadata.uid:
        yield from _destroyed_by_edit(cluster, subns, previous, state)
        if is_child and subns.spec.labels != previous.spec.labels:
            yield from roles_given(cluster, placed(cluster, here, parent, wanted, subns), here, parent.name)
    elif here:
        if wanted.deletes:  # once it has moved, the author's rights in it are those in the parent
            yield destroys_namespace(cluster, here.name, here.name if is_child else parent.name)
        if is_child and replace(subns.spec, adopt_only=False, keep_access=False) != SubNamespaceSpec():
            yield edits(subns.ref, f"set the terms of {here.name}, which is there already", "update")
        if is_child:
            after = placed(cluster, here, parent, wanted, subns)
            yield from roles_given(cluster, after, here, parent.name)
            yield from lifted(cluster, after, here)
    if subns.spec.keep_access and (here is None or changes_tenants(cluster, here, parent)):
        what = f"what {parent.name} passes down to all who have access to {subns.metadata.name}"
        yield from gives_away(cluster, parent.name, what)
    if previous is None or (bound(state, previous).deletes and not wanted.deletes):
        yield from _expiries_outlived(cluster, subns, parent, is_deleted_too=wanted.deletes)


def _labels_set(cluster: Cluster, subns: SubNamespace, previous: SubNamespace | None) -> Iterator[Effect]:
    touched = {*subns.spec.labels, *(previous.spec.labels if previous else ())}
    keys = [key for key in cluster.settings.protected_labels if key in touched]
    keys += (key for key, value in SKIPS_WEBHOOKS.items() if subns.spec.labels.get(key) == value)
    for key in keys:
        yield Effect(Deed.WRITES, f"the protected label {key}", "set or remove that protected label", [label_need(key)])


def _classes_opened(cluster: Cluster, subns: SubNamespace, parent: Meta) -> Iterator[Effect]:
    """The API server's `limitedResources`, which cannot be read, closes a class wherever no quota counts it."""
    keys = {key for key in subns.spec.quota if "/" in key and not key.startswith("count/")}
    if not (keys and cluster.settings.tree.quotas):
        return
    keys.difference_update(*(scoped.budget.hard for scoped in budgets_over(cluster, parent) if not scoped.scopes))
    plain = (quota.spec for quota in cluster.all(ResourceQuota, parent.name))
    keys.difference_update(*(spec["hard"] for spec in plain if spec.keys() == {"hard"}))
    for key in sorted(keys):
        to = f"count {key}, which would open it where the cluster closes it"
        fix = f"Leave it out of spec.quota, or have a quota in {parent.name} count it first."
        yield lifts(f"any closure of {key}", on(Ref(ResourceQuota.resource, parent.name), "create"), to, fix)


def _destroyed_by_edit(
    cluster: Cluster, subns: SubNamespace, previous: SubNamespace, state: HierarchyState
) -> Iterator[Effect]:
    name = subns.metadata.name
    if not bound(state, subns).deletes:
        return
    if not bound(state, previous).deletes:
        yield destroys_namespace(cluster, name, name)
    elif ends_sooner(previous.spec, subns.spec):
        yield Effect(Deed.DESTROYS, f"{name} sooner", f"have {name} deleted sooner", on(subns.ref, "delete"))
    if subns.spec.cascade and not previous.spec.cascade and children(cluster, name):
        what, below = f"the namespaces below {name}", Ref(SubNamespace.resource, name)
        yield Effect(Deed.DESTROYS, what, f"have {what} deleted with it", on(below, "delete"))


def _expiries_outlived(
    cluster: Cluster, subns: SubNamespace, parent: Meta, *, is_deleted_too: bool
) -> Iterator[Effect]:
    """A namespace that is to be kept survives an ancestor's expiry, and any child holds up one without `cascade`."""
    line = line_of(cluster, parent)
    for child, above in pairwise(line):
        holder = cluster.get(SubNamespace, above.name, child.name) if hierarchy_state(child).deletes else None
        if holder is None or not (holder.spec.ttl or holder.spec.expires_at):
            continue
        what = f"the expiry of {child.name}"
        if not is_deleted_too:
            to, fix = f"have {subns.metadata.name} outlive {what}", "Set spec.deletionPolicy to Delete."
            yield lifts(what, on(holder.ref, "update"), to, fix)
        elif not holder.spec.cascade:
            fix = f"Have spec.cascade set on {holder.ref}, so that its children expire with it."
            yield lifts(what, on(holder.ref, "update"), f"hold up {what} with a child", fix)
