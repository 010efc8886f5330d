"""Where a namespace may be put: names, roots, cycles, depth and count."""

from hedgerow.api.kind import Reason
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.namespaces import Membership, excluded, membership
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.desired import Outcome
from hedgerow.model.hierarchy import ancestry, hierarchy_state, levels_below, living
from hedgerow.model.snapshot import Cluster


def may_start_tree(cluster: Cluster, namespace: Meta) -> bool:
    return membership(cluster, cluster.settings.tree.who_may_start, namespace) is Membership.IN


def name_fault(cluster: Cluster, name: str, parent: Meta) -> str | None:
    if not cluster.settings.tree.require_prefix:
        return None
    if not name.startswith(f"{parent.name}-"):
        return f'a namespace below {parent.name} needs a name that starts with "{parent.name}-".'
    # Shorter prefixes are the parent's own: `team` beside `team-b` must not stop `team-b-prod`.
    for end in range(len(parent.name) + 1, len(name)):
        other = cluster.get(Namespace, "", name[:end]) if name[end] == "-" else None
        below = other and parent.name in ancestry(cluster, other.metadata).names
        if other and not below and other.metadata.name not in ancestry(cluster, parent).names:
            return f'names that start with "{name[:end]}-" belong to {name[:end]}, in another part of the tree.'
    return None


def cycle(cluster: Cluster, name: str, parent: Meta) -> str | None:
    line = (parent.name, *ancestry(cluster, parent).names)
    if name not in line:
        return None
    path = " -> ".join((*reversed(line[: line.index(name) + 1]), name))
    return f"That would make a cycle: {path}. Move {parent.name} out from under {name} first."


def blocker(cluster: Cluster, name: str, parent: Meta, *, count_leaving: bool = True) -> Outcome | None:
    """Why `name`, with all that is below it, cannot come under `parent` now."""
    settings, line = cluster.settings, ancestry(cluster, parent)
    if barred := [each for each in (name, parent.name) if each in settings.excluded_namespaces]:
        return Outcome(Reason.EXCLUDED, excluded(barred[0]))
    if not line.whole:
        return Outcome(Reason.WAITING, f"An ancestor of {parent.name} is missing or excluded. Restore it.")
    if why := cycle(cluster, name, parent):
        return Outcome(Reason.CONFLICT, why)
    above = [parent, *filter(None, (living(cluster, each) for each in line.names))]
    if not may_start_tree(cluster, above[-1]):
        return Outcome(Reason.FORBIDDEN, f"{above[-1].name} may not start a tree. Have it added to tree.roots.")
    present = living(cluster, name)
    below = list(levels_below(cluster, name)) if present else []
    if (depth := len(above) + len(below)) > settings.tree.max_depth:
        return Outcome(
            Reason.TOO_LARGE,
            f"That would be {depth} levels below {above[-1].name}, and tree.maxDepth is {settings.tree.max_depth}. "
            "Choose a parent higher up.",
        )
    already_above = ancestry(cluster, present).names if present else ()
    arriving = 1 + sum(map(len, below))
    for holder in (each for each in above if each.name not in already_above):
        most = settings.tree.max_namespaces if holder is above[-1] else _limit_of(cluster, holder)
        if most is not None and cluster.derive(_exceeds, holder.name, most - arriving, count_leaving):
            setting = "tree.maxNamespaces" if holder is above[-1] else "its SubNamespace's maxNamespaces"
            return Outcome(
                Reason.TOO_LARGE,
                f"There may be at most {most} namespaces below {holder.name}. Delete one, or have {setting} raised.",
            )
    return None


def _limit_of(cluster: Cluster, namespace: Meta) -> int | None:
    subns = cluster.get(SubNamespace, ancestry(cluster, namespace).names[0], namespace.name)
    state = hierarchy_state(namespace)
    return subns.spec.max_namespaces if subns and subns.metadata.uid == state.subnamespace_uid else state.max_namespaces


def _exceeds(cluster: Cluster, name: str, most: int, count_leaving: bool) -> bool:
    """A yes or no, so that hundreds of waiting SubNamespaces are not judged again each time the count moves."""
    return (
        sum(count_leaving or not each.deletion_timestamp for level in levels_below(cluster, name) for each in level)
        > most
    )


def misplacement(cluster: Cluster, handover: Handover, namespace: Meta) -> str | None:
    """Nobody leaves a subtree without its owner. Says no more of the tree than the author's place in it."""
    home, above = handover.metadata.namespace, ancestry(cluster, namespace).names
    if home == (namespace.name, *above)[-1]:
        return None
    target = living(cluster, handover.spec.to) if handover.spec.to else None
    if target and home in above and home in (target.name, *ancestry(cluster, target).names):
        return None
    return (
        f"{home} cannot hand {namespace.name} over. Create the Handover in the root of its tree, "
        "or in a namespace that is above both its old and its new place."
    )
