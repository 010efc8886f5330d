"""Where a namespace may be created or moved, and what it inherits."""

from collections.abc import Sequence

from hedgerow.api.kind import Reason
from hedgerow.api.selectors import Selector
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.namespaces import not_excluded, selects
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.adoption import is_still_in_hnc_tree
from hedgerow.model.decision import ALLOW, Decision, allow, deny, unknown
from hedgerow.model.hierarchy import ancestry, hierarchy_state, levels_below, living, parent_label, with_tree_labels
from hedgerow.model.snapshot import Cluster


def may_start_tree(cluster: Cluster, namespace: Meta) -> Decision:
    if selects(cluster, cluster.settings.tree.who_may_start, namespace).allowed:
        return ALLOW
    return deny(f"{namespace.name} may not start a tree.", "Have it added to tree.roots.")


def may_take_name(cluster: Cluster, name: str, parent: Meta) -> Decision:
    """Applies the naming rule, which binds authors who may not create namespaces."""
    if cluster.settings.tree.require_prefix:
        if not name.startswith(f"{parent.name}-"):
            return deny(f'a namespace below {parent.name} needs a name that starts with "{parent.name}-".')
        # Shorter prefixes are the parent's own: `team` beside `team-b` must not stop `team-b-prod`.
        for end in range(len(parent.name) + 1, len(name)):
            other = cluster.get(Namespace, "", name[:end]) if name[end] == "-" else None
            below = other and parent.name in ancestry(cluster, other.metadata).names
            if other and not below and other.metadata.name not in ancestry(cluster, parent).names:
                message = f'names that start with "{name[:end]}-" belong to {name[:end]}, in another part of the tree.'
                return deny(message)
    present = cluster.get(Namespace, "", name)
    if present and not (hierarchy_state(present.metadata).created or parent_label(present) == parent.name):
        return deny(f"{name} is a namespace that someone else made.")
    return ALLOW


def makes_no_cycle(cluster: Cluster, name: str, parent: Meta) -> Decision:
    line = (parent.name, *ancestry(cluster, parent).names)
    if name not in line:
        return ALLOW
    path = " -> ".join((*reversed(line[: line.index(name) + 1]), name))
    fix = f"Move {parent.name} out from under {name} first."
    return deny(f"That would make a cycle: {path}.", fix, Reason.CONFLICT)


def may_place_below(cluster: Cluster, name: str, parent: Meta, *, count_leaving: bool = True) -> Decision:
    """Whether `name`, with all that is below it, can come under `parent` now."""
    settings, line = cluster.settings, ancestry(cluster, parent)
    above = [parent, *filter(None, (living(cluster, each) for each in line.names))]
    if (excluded := not_excluded(settings, name, parent.name)).denied:
        return excluded
    if not line.whole:
        return unknown(f"An ancestor of {parent.name} is missing or excluded.", "Restore it.", Reason.WAITING)
    if (shape := makes_no_cycle(cluster, name, parent) & may_start_tree(cluster, above[-1])).denied:
        return shape
    present = living(cluster, name)
    below = list(levels_below(cluster, name)) if present else []
    if (depth := len(above) + len(below)) > settings.tree.max_depth:
        message = (
            f"That would be {depth} levels below {above[-1].name}, and tree.maxDepth is {settings.tree.max_depth}."
        )
        return deny(message, "Choose a parent higher up.", Reason.TOO_LARGE)
    already_above = ancestry(cluster, present).names if present else ()
    arriving = 1 + sum(map(len, below))
    for holder in (each for each in above if each.name not in already_above):
        most = settings.tree.max_namespaces if holder is above[-1] else _limit_of(cluster, holder)
        if most is not None and cluster.derive(_exceeds, holder.name, most - arriving, count_leaving):
            setting = "tree.maxNamespaces" if holder is above[-1] else "its SubNamespace's maxNamespaces"
            message = f"There may be at most {most} namespaces below {holder.name}."
            return deny(message, f"Delete one, or have {setting} raised.", Reason.TOO_LARGE)
    return ALLOW


def has_expired(cluster: Cluster, subns: SubNamespace) -> bool:
    return subns.spec.expires_at is not None and cluster.passed(subns.spec.expires_at)


def may_create(cluster: Cluster, subns: SubNamespace) -> Decision:
    parent = living(cluster, subns.metadata.namespace)
    if parent is None or subns.was_moved or subns.spec.adopt_only or has_expired(cluster, subns):
        return deny("It does not ask for a new namespace.", reason=Reason.PENDING)
    return may_place_below(cluster, subns.metadata.name, parent) & allow(subns.version)


def may_hand_over(cluster: Cluster, handover: Handover, namespace: Meta) -> Decision:
    """A namespace leaves a subtree only with the consent of that subtree's owner. The message names no ancestor."""
    home, above = handover.metadata.namespace, ancestry(cluster, namespace).names
    target = living(cluster, handover.spec.to) if handover.spec.to else None
    above_both = target and home in above and home in (target.name, *ancestry(cluster, target).names)
    if above_both or home == (namespace.name, *above)[-1]:
        return ALLOW
    return deny(
        f"{home} cannot hand {namespace.name} over.",
        "Create the Handover in the root of its tree, or in a namespace that is above both its old and its new place.",
    )


def may_reparent(cluster: Cluster, handover: Handover, namespace: Meta) -> Decision:
    """A move needs the present owner's Handover and the new parent's SubNamespace."""
    name, to = namespace.name, handover.spec.to
    parent = living(cluster, to) if to else None
    for named in filter(None, (namespace, parent)):
        if (handover.metadata.creation_timestamp or "") < (named.creation_timestamp or ""):
            return deny(f"It is older than the present {named.name}.", "Delete it and create another.", Reason.EXPIRED)
    decision = may_hand_over(cluster, handover, namespace) & allow(handover.version)
    if not decision.allowed or to is None or ancestry(cluster, namespace).names[:1] == (to,):
        return decision
    subns = cluster.get(SubNamespace, to, name)
    if parent is None or subns is None or subns.metadata.deletion_timestamp or has_expired(cluster, subns):
        return deny(f"{to} has not agreed.", f"It needs a SubNamespace named {name}.", Reason.WAITING)
    if is_still_in_hnc_tree(parent, cluster.settings):  # top down, so that no ancestor's label is ever missing
        return deny(f"{to} has a parent in HNC.", "It needs its own Handover first.", Reason.WAITING)
    return decision & may_place_below(cluster, name, parent) & allow(subns.version)


def propagates_to(selector: Selector, namespace: Meta, ancestors: Sequence[str]) -> bool:
    """Whether an object's propagation selector includes this descendant."""
    return selector == Selector() or selector.matches(with_tree_labels(namespace.labels, namespace.name, ancestors))


def _limit_of(cluster: Cluster, namespace: Meta) -> int | None:
    subns = cluster.get(SubNamespace, ancestry(cluster, namespace).names[0], namespace.name)
    state = hierarchy_state(namespace)
    return subns.spec.max_namespaces if subns and subns.metadata.uid == state.subnamespace_uid else state.max_namespaces


def _exceeds(cluster: Cluster, name: str, most: int, count_leaving: bool) -> bool:
    """Returns a boolean, not the count, so that waiting SubNamespaces are replanned only when the answer flips."""
    counts = (count_leaving or not each.deletion_timestamp for level in levels_below(cluster, name) for each in level)
    return sum(counts) > most
