"""A namespace that changes tenants brings none of the giver's access with it."""

from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import MANAGED
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.kube.objects import Meta, Namespace, ObjectVersion, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.hierarchy import arrival_of, hierarchy_state, is_arriving, line_of, position, subtree_of
from hedgerow.model.holders import meant_for
from hedgerow.model.snapshot import Cluster


def changes_tenants(cluster: Cluster, namespace: Meta, parent: Meta | None) -> bool:
    """A new root has no other tenant than those whom it holds."""
    return parent is not None and line_of(cluster, parent)[-1].name != line_of(cluster, namespace)[-1].name


def leaves_access_behind(cluster: Cluster, namespace: Meta, parent: Meta | None, subns: SubNamespace | None) -> bool:
    return changes_tenants(cluster, namespace, parent) and not (subns and subns.spec.keep_access)


def has_arrived(cluster: Cluster, namespace: Meta) -> Decision:
    """Until then nothing new reaches it, and it moves no further."""
    if is_arriving(cluster, namespace):
        message = f"{namespace.name} has changed tenants, and the giver's access is still being taken away."
        return unknown(message, reason=Reason.WAITING)
    return ALLOW


def own_arrival(cluster: Cluster, consent: Kind) -> str:
    home = cluster.get(Namespace, "", consent.metadata.namespace) if consent.metadata.namespace else None
    return arrival_of(cluster, home.metadata) if home else ""


def is_the_givers(cluster: Cluster, consent: Kind) -> bool:
    """Whether it was last written before its namespace changed tenants."""
    arrival = own_arrival(cluster, consent)
    return bool(arrival) and meant_for(consent.metadata).get(consent.metadata.namespace) != arrival


def own_bindings(cluster: Cluster, namespace: str) -> list[RoleBinding]:
    """Those that are no copies, and bind anyone."""
    bindings = cluster.all(RoleBinding, namespace)
    found = (binding for binding in bindings if binding.subjects and MANAGED not in binding.metadata.labels)
    return sorted(found, key=lambda binding: binding.metadata.name)


def may_suspend_bindings(cluster: Cluster, namespace: Meta) -> Decision:
    """The new owner has no access yet, so every binding that is there is the giver's."""
    return allow(*position(cluster, namespace)) if hierarchy_state(namespace).arriving else deny("It is not arriving.")


def may_end_arrival(cluster: Cluster, namespace: Meta) -> Decision:
    """From the top down, once nobody is bound in it, and all below it know that they are arriving too."""
    bindings, arrival = cluster.all(RoleBinding, namespace.name), hierarchy_state(namespace).arrival
    inherits = RoleBinding.resource in cluster.settings.tree.inherit
    is_bound = any(binding.subjects for binding in bindings) if inherits else own_bindings(cluster, namespace.name)
    above = line_of(cluster, namespace)[1:]
    if is_bound or (above and is_arriving(cluster, above[0])):
        return deny("The giver may still have access.")
    if any(hierarchy_state(below).arrival != arrival for below in subtree_of(cluster, namespace)):
        return deny("Not all below it are marked yet.")
    members = frozenset(binding.metadata.uid for binding in bindings if MANAGED not in binding.metadata.labels)
    return allow(ObjectVersion(Ref(RoleBinding.resource, namespace.name), members=members))
