"""Where a namespace may be created or moved, and what it inherits."""

from hedgerow.api.install import InstallPolicy
from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED
from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.tree import Handover, HierarchyState, SubNamespace
from hedgerow.authz.access import acts_once, is_in_force
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.arrivals import has_arrived
from hedgerow.authz.budgets import budgets_gained, fits_budgets, has_room_for_namespaces
from hedgerow.authz.lifetimes import descendants_may_live, has_expired
from hedgerow.authz.names import is_free_for
from hedgerow.authz.namespaces import not_excluded, selects
from hedgerow.authz.policies import exempt_by
from hedgerow.kube.objects import Meta, Namespace, ObjectVersion, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.adoption import is_still_in_hnc_tree
from hedgerow.model.budgets import budgets_over, enforced_in
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.desired import Origin, fingerprint
from hedgerow.model.hierarchy import (
    ancestry,
    hierarchy_state,
    is_restored,
    levels_below,
    living,
    outlived,
    outlived_itself,
    parent_label,
)
from hedgerow.model.holders import meant_for, tree_of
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
    if _is_reserved(cluster, name, parent.name):
        return deny(f"{name} is a name that Hedgerow's settings or a policy treat specially.")
    present = cluster.get(Namespace, "", name)
    if present and not (hierarchy_state(present.metadata).created or parent_label(present) == parent.name):
        return deny(f"{name} is a namespace that someone else made.")
    return ALLOW if present and parent_label(present) == parent.name else is_free_for(cluster, name, parent)


def _is_reserved(cluster: Cluster, name: str, parent: str) -> bool:
    """Whoever made a namespace of that name would gain an exemption, or a role, that was meant for another."""
    settings = cluster.settings
    special = [each for shape in proxy_resources(settings).values() for each in shape.from_]
    special += (each.namespace for each in (settings.argocd, settings.trust) if each.enabled)
    if settings.references.enabled:
        special += (exempt for policy in cluster.all(ReferencePolicy) for exempt in policy.spec.exempt_namespaces)
        special += (exempt for chosen in settings.references.choices.items() for exempt in exempt_by(*chosen))
    if settings.install.enabled and not name.startswith(f"{parent}-"):
        special += (each for policy in cluster.all(InstallPolicy) for each in policy.spec.namespaces.except_)
    return name in special


def makes_no_cycle(cluster: Cluster, name: str, parent: Meta) -> Decision:
    line = (parent.name, *ancestry(cluster, parent).names)
    if name not in line:
        return ALLOW
    path = " -> ".join((*reversed(line[: line.index(name) + 1]), name))
    fix = f"Move {parent.name} out from under {name} first."
    return deny(f"That would make a cycle: {path}.", fix, Reason.CONFLICT)


def may_place_below(
    cluster: Cluster, name: str, parent: Meta, *, count_leaving: bool = True, beside: int = 0
) -> Decision:
    """Whether `name`, with all that is below it, can come under `parent` now, and `beside` others with it."""
    settings, line = cluster.settings, ancestry(cluster, parent)
    above = [parent, *filter(None, (living(cluster, each) for each in line.names))]
    if (excluded := not_excluded(settings, name, parent.name)).denied:
        return excluded
    if not line.whole:
        return unknown(f"An ancestor of {parent.name} is missing or excluded.", "Restore it.", Reason.WAITING)
    if (shape := makes_no_cycle(cluster, name, parent) & may_start_tree(cluster, above[-1])).denied:
        return shape
    if kept := _outlived_limits(cluster, parent):
        message = f"{parent.name} keeps the restrictions of {kept}, which is deleted, and a child would not get them."
        return deny(message, "Have it given a place with `hedgerow ns move`, which ends those restrictions.")
    present = living(cluster, name)
    below = list(levels_below(cluster, name)) if present else []
    if (depth := len(above) + len(below)) > settings.tree.max_depth:
        message = (
            f"That would be {depth} levels below {above[-1].name}, and tree.maxDepth is {settings.tree.max_depth}."
        )
        return deny(message, "Choose a parent higher up.", Reason.TOO_LARGE)
    already_above = ancestry(cluster, present).names if present else ()
    arriving = 1 + beside + sum(map(len, below))
    for holder in (each for each in above if each.name not in already_above):
        most = settings.tree.max_namespaces if holder is above[-1] else _limit_of(cluster, holder)
        if most is not None and cluster.derive(_exceeds, holder.name, most - arriving, count_leaving):
            if holder is not above[-1] and not most and outlived_itself(cluster, holder):
                message = f"{holder.name} has outlived its parent, so there may be no new namespace below it."
                return deny(message, "Have it given a place with `hedgerow ns move`.", Reason.TOO_LARGE)
            setting = "tree.maxNamespaces" if holder is above[-1] else "its SubNamespace's maxNamespaces"
            message = f"There may be at most {most} namespaces below {holder.name}."
            return deny(message, f"Delete one, or have {setting} raised.", Reason.TOO_LARGE)
    gained = (each for each in budgets_over(cluster, parent) if each.budget.namespace not in already_above)
    return has_room_for_namespaces(cluster, gained, arriving, count_leaving)


def _outlived_limits(cluster: Cluster, namespace: Meta) -> str:
    """A deleted ancestor whose limits the namespace still holds."""
    if not (deleted := outlived(cluster, namespace)):
        return ""
    metas = (meta for resource in cluster.settings.tree.inherit for meta in cluster.metas(resource, namespace.name))
    homes = {held.namespace for meta in metas if (held := Origin.of(meta)) and held.feature == "tree"}
    homes.update(
        each.budget.namespace for each in (enforced_in(cluster, namespace.name) if cluster.settings.tree.quotas else ())
    )
    return min(homes.intersection(deleted), default="")


def is_moved(subns: SubNamespace, namespace: Meta | None) -> bool:
    """Whether its namespace was handed to another parent. It then counts for nothing, for good."""
    state = hierarchy_state(namespace) if namespace else HierarchyState()
    is_bound = bool(state.subnamespace_uid) and state.subnamespace_uid == subns.metadata.uid
    return not is_bound and (subns.was_moved or subns.metadata.uid in state.moved)


def is_done(handover: Handover, namespace: Meta) -> bool:
    recorded = hierarchy_state(namespace).completed.get(handover.ref.path)
    is_recorded = recorded == handover.metadata.uid or (recorded is not None and is_restored(namespace))
    return is_recorded or handover.status.reason == Reason.SPENT


def may_create(cluster: Cluster, subns: SubNamespace) -> Decision:
    parent = living(cluster, subns.metadata.namespace)
    if parent is None or subns.was_moved or subns.spec.adopt_only or has_expired(cluster, subns):
        return deny("It does not ask for a new namespace.", reason=Reason.PENDING)
    name = subns.metadata.name
    is_free = is_free_for(cluster, name, parent)
    if is_free.denied and meant_for(subns.metadata).get(name) != tree_of(cluster, parent):
        return deny(is_free.message, "Choose another name, or have a cluster admin renew this.", is_free.reason)
    return is_in_force(cluster, subns) & may_place_below(cluster, name, parent) & allow(subns.version)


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
    """A move needs both sides' agreement, and must fit the budgets and lifetimes of its new place."""
    agreed = is_agreed(cluster, handover, namespace)
    if (parent := living(cluster, handover.spec.to) if handover.spec.to and agreed.allowed else None) is None:
        return agreed
    fits = fits_budgets(cluster, namespace, budgets_gained(cluster, namespace, parent))
    return agreed & fits & descendants_may_live(cluster, namespace, parent)


def outdated_by(cluster: Cluster, handover: Handover, namespace: Meta) -> str:
    """The namespace that was made again since, if any. A restore resets every age, so its subject records that."""
    parent = living(cluster, handover.spec.to) if handover.spec.to else None
    for named in filter(None, (namespace, parent)):
        if (handover.metadata.creation_timestamp or "") < (named.creation_timestamp or ""):
            return named.name
    recorded = hierarchy_state(namespace).outdated.get(fingerprint(handover.ref.path))
    if recorded == handover.metadata.uid or (recorded is not None and is_restored(namespace)):
        return " or ".join(filter(None, (namespace.name, handover.spec.to)))
    return ""


def is_agreed(cluster: Cluster, handover: Handover, namespace: Meta) -> Decision:
    """By the present owner's Handover and the new parent's SubNamespace."""
    name, to = namespace.name, handover.spec.to
    parent = living(cluster, to) if to else None
    if newer := outdated_by(cluster, handover, namespace):
        return deny(f"It is older than the present {newer}.", "Delete it and create another.", Reason.EXPIRED)
    decision = may_hand_over(cluster, handover, namespace) & acts_once(cluster, handover)
    for named in filter(None, (namespace, parent)):
        decision &= has_arrived(cluster, named)
    if not decision.allowed or to is None or ancestry(cluster, namespace).names[:1] == (to,):
        return decision
    subns = cluster.get(SubNamespace, to, name)
    if parent is None or subns is None or subns.metadata.deletion_timestamp or has_expired(cluster, subns):
        return deny(f"{to} has not agreed.", f"It needs a SubNamespace named {name}.", Reason.WAITING)
    if is_moved(subns, namespace) or subns.author_lost_access:
        return deny(
            f"The SubNamespace {name} in {to} gives no consent any more.", "It needs a new one.", Reason.WAITING
        )
    if is_still_in_hnc_tree(parent, cluster.settings):  # top down, so that no ancestor's label is ever missing
        return deny(f"{to} has a parent in HNC.", "It needs its own Handover first.", Reason.WAITING)
    return decision & may_place_below(cluster, name, parent) & acts_once(cluster, subns)


def may_inherit_role(cluster: Cluster, target: Ref) -> Decision:
    """A binding that was made before the Role arrives was never checked against its rules."""
    local = [
        role_binding
        for role_binding in cluster.all(RoleBinding, target.namespace)
        if MANAGED not in role_binding.metadata.labels
    ]
    if any((each.role_ref.kind, each.role_ref.name) == ("Role", target.name) for each in local):
        message = f"The Role {target.name} is not inherited: a RoleBinding in {target.namespace} would gain its rights."
        return deny(message, "Delete that binding, and create it again once the Role is there.", Reason.CONFLICT)
    members = frozenset(each.metadata.uid for each in local)
    return allow(ObjectVersion(Ref(RoleBinding.resource, target.namespace), members=members))


def _limit_of(cluster: Cluster, namespace: Meta) -> int | None:
    subns = cluster.get(SubNamespace, ancestry(cluster, namespace).names[0], namespace.name)
    state = hierarchy_state(namespace)
    return subns.spec.max_namespaces if subns and subns.metadata.uid == state.subnamespace_uid else state.max_namespaces


def _exceeds(cluster: Cluster, name: str, most: int, count_leaving: bool) -> bool:
    """Returns a boolean, not the count, so that waiting SubNamespaces are replanned only when the answer flips."""
    labelled, level = 0, [name]
    while level and labelled <= most:  # a quick count that is never too low
        level = [each.metadata.name for parent in level for each in cluster.find(Namespace, parent_label, parent)]
        labelled += len(level)
    if labelled <= most:
        return False
    counts = (count_leaving or not each.deletion_timestamp for level in levels_below(cluster, name) for each in level)
    return sum(counts) > most
