"""The roles that a subject can give itself, with the verbs `bind` and `escalate`, or use as another."""

from collections.abc import Iterator
from itertools import product

from hedgerow.analysis.who.constrained import by_constrained_impersonation
from hedgerow.analysis.who.grants import EVERYTHING, AccessGrant, Grants, Held, Rights, need
from hedgerow.analysis.who.paths import AccessRoute, PathStep, PermissionUse, named
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding, Role, RoleBinding

_WRITES = "create update patch"
_ROLES = (ClusterRole.resource, Role.resource)
_BIND = {role: need("bind", role) for role in _ROLES}
_ESCALATE = {each: need("escalate", each) for each in _ROLES}
_CHANGE = {each: need("update patch", each) for each in _ROLES}
_CREATE = {each: need("create", each) for each in _ROLES}
_BINDINGS = need(_WRITES, RoleBinding.resource)
_CLUSTER_BINDINGS = need(_WRITES, ClusterRoleBinding.resource)

_Having = tuple[AccessGrant, PermissionUse]


def add_gains(grants: Grants, held: Held) -> None:
    """Adds them to its own grants, until no gain leads to another.

    Where a binding and route give everything, no single role is added for them: there may be thousands.
    """
    seen: set[tuple[Ref, AccessRoute, str, bool, Rights]] = set()
    while True:
        before = len(seen)
        gains = [gain for namespace in held.namespaces() for gain in _gains(grants, held, namespace)]
        gains += by_constrained_impersonation(grants, held)
        for gain in sorted(gains, key=lambda each: (each.rights is not EVERYTHING, bool(each.namespace))):
            including = product(("", gain.namespace), (True, gain.covers_cluster), (EVERYTHING, gain.rights))
            source = gain.binding, gain.gained_by[0].route
            if seen.isdisjoint((*source, *each) for each in including):
                seen.add((*source, gain.namespace, gain.covers_cluster, gain.rights))
                held.own.setdefault(gain.namespace, []).append(gain)
        if len(seen) == before:
            return


def _gains(grants: Grants, held: Held, namespace: str) -> Iterator[AccessGrant]:
    for gain in (*_by_binding(grants, held, namespace), *_by_escalating(grants, held, namespace)):
        step, having, role, rights, where, covers_cluster = gain
        if all(grant.namespace != namespace for grant, _ in having):
            continue  # it is found for the cluster as a whole
        earlier = tuple(dict.fromkeys(each for grant, _ in having for each in grant.gained_by))
        steps = (*earlier, step._replace(uses=tuple(dict.fromkeys(use for _, use in having))))
        for grant in dict.fromkeys(grant for grant, _ in having if held.is_own(grant)):
            holds_it = grant.rights.is_everything and grant.namespace in ("", where)
            if not (holds_it and grant.covers_cluster >= covers_cluster):
                yield AccessGrant(grant.binding, role, rights, where, covers_cluster, steps)


_Gain = tuple[PathStep, tuple[_Having, ...], Ref, Rights, str, bool]


def _by_binding(grants: Grants, held: Held, namespace: str) -> Iterator[_Gain]:
    for resource in _ROLES:
        for bind in held.meeting(namespace, _BIND[resource]):
            name, is_global = bind[1].permission.name, resource == ClusterRole.resource
            wide = _cluster_wide(held.meeting("", _CLUSTER_BINDINGS)) if is_global and bind[0].covers_cluster else []
            for write in wide or held.meeting(namespace, _BINDINGS):
                where, having = "" if wide else namespace, (bind, write)
                if is_global and not name:
                    step = PathStep(AccessRoute.BIND, "give itself any ClusterRole")
                    yield step, having, Ref(resource), EVERYTHING, where, bool(wide)
                    continue
                for role in grants.roles(resource, namespace, name):
                    if rights := grants.rights_of(role):
                        step = PathStep(AccessRoute.BIND, f"give itself {named(role)}", object=role)
                        yield step, having, role, rights, role.namespace or where, bool(wide)


def _by_escalating(grants: Grants, held: Held, namespace: str) -> Iterator[_Gain]:
    """A role must also be bound to the subject. Anyone who may write bindings can bind one while it is empty."""
    for resource in _ROLES:
        is_global = resource == ClusterRole.resource
        escalating = held.meeting(namespace, _ESCALATE[resource])
        if not (escalating := _cluster_wide(escalating) if is_global else escalating):
            continue
        changing, creating = (held.meeting(namespace, each[resource]) for each in (_CHANGE, _CREATE))
        changing, creating = (_cluster_wide(each) if is_global else each for each in (changing, creating))
        for escalate, write in product(escalating, (*changing, *creating)):
            names = {escalate[1].permission.name, write[1].permission.name} - {""}
            if len(names) > 1:
                continue
            having, name, is_new = (escalate, write), min(names, default=""), write in creating
            if is_global and not name:  # everyone is bound to some ClusterRole, and a new one can be aggregated
                step = PathStep(AccessRoute.ESCALATE, "add any rule to a ClusterRole that it is bound to")
                yield step, having, Ref(resource), EVERYTHING, "", True
                continue
            for bound in held.in_force(namespace) if namespace else held.everywhere():
                role = bound.role
                fits = role.resource == resource and name in ("", role.name)
                if fits and role.name and is_new == (grants.rights_of(role) is None):
                    step = PathStep(
                        AccessRoute.ESCALATE, f"add any rule to {named(role)}, which it is bound to", object=role
                    )
                    yield step, (*having, *_own_binding(held, bound, having)), role, EVERYTHING, *bound[3:5]
            binding = held.meeting(namespace, _BINDINGS)[:1]
            binding += held.meeting(namespace, _BIND[resource])[:1] if is_new else ()
            if len(binding) == 1 + is_new:
                step = PathStep(AccessRoute.ESCALATE, "bind itself to a role that has any rule")
                yield step, (*having, *binding), Ref(resource), EVERYTHING, namespace, False


def _own_binding(held: Held, bound: AccessGrant, having: tuple[_Having, ...]) -> list[_Having]:
    """Where a group gives the verbs, the gain rests on the subject's binding to the role."""
    return [] if any(held.is_own(grant) for grant, _ in having) else [(bound, having[0][1])]


def _cluster_wide(having: list[_Having]) -> list[_Having]:
    return [each for each in having if each[0].covers_cluster]
