"""The roles that a change of the tree gives, because RoleBindings begin to flow down where they did not."""

from collections.abc import Iterator

from msgspec.structs import replace

from hedgerow.authz.effects import Effect, gives_away, gives_role
from hedgerow.authz.inheritance import flowing_to
from hedgerow.authz.names import named_by
from hedgerow.authz.outsiders import outside_home, passes_outsiders_down
from hedgerow.authz.rbac import rules_of, subject_keys
from hedgerow.kube.objects import Meta, Ref
from hedgerow.kube.rbac import PolicyRule, RbacName, RoleBinding
from hedgerow.model.hierarchy import line_of, living, subtree_of
from hedgerow.model.snapshot import Cluster

# Each subject, with the rules of one of its roles, or the name of a role that does not exist.
_Held = frozenset[tuple[str, tuple[PolicyRule, ...] | RbacName]]


def subtree_given_away(cluster: Cluster, top: Meta) -> Iterator[Effect]:
    for namespace, _, where in _with_holders(cluster, top):
        if where == namespace.name:
            yield from gives_away(cluster, where, f"{where} away, with all that is in it")


def roles_given(before: Cluster, after: Cluster, top: Meta, home: str) -> Iterator[Effect]:
    """In `top` and below. The author writes in `home`, and is told only of bindings there or below it."""
    for old, held, where in _with_holders(before, top):
        held = held.union(*(before.derive(_given_below, source) for source in _bindings_for(before, old)))
        for source in _bindings_for(after, living(after, old.name) or old):
            if not held >= after.derive(_given_below, source):
                yield from before.derive(_giving, source, where, home)


def roles_given_to_accounts(before: Cluster, after: Cluster, top: Meta, home: str) -> Iterator[Effect]:
    """Elsewhere in the tree that `top` comes into, by bindings that name the accounts which come with it."""
    moving = {namespace.name for namespace in subtree_of(before, top)}
    naming = {binding.ref for name in moving for binding in before.find(RoleBinding, named_by, name)}
    widened = (ref for ref in naming if not before.derive(_given_below, ref) >= after.derive(_given_below, ref))
    for name in sorted({ref.namespace for ref in widened} - moving):
        if namespace := living(before, name):
            yield from roles_given(before, after, namespace, home)


def _with_holders(cluster: Cluster, top: Meta) -> Iterator[tuple[Meta, _Held, str]]:
    """Each namespace from `top` down, what is held in it, and where an author's rights in it are looked for.

    Whoever holds a right in the top holds it in each namespace that has all of the top's bindings.
    """
    in_top = _held_in(cluster, top.name)
    for namespace in subtree_of(cluster, top):
        held = _held_in(cluster, namespace.name)
        yield namespace, held, top.name if held >= in_top else namespace.name


def _giving(cluster: Cluster, source: Ref, where: str, home: str) -> list[Effect]:
    binding, there = cluster.get(RoleBinding, *source[1:]), living(cluster, source.namespace)
    if binding is None or there is None:
        return []
    role = binding.role_ref
    effect = gives_role(
        cluster, role, there.name, where, f"the role {role.name} in {where} to the subjects of {source}"
    )
    if rules_of(cluster, role, there.name) is None:  # it may come to hold anything, so Kubernetes asks for `bind` too
        effect = effect._replace(needs=effect.instead, instead=())
    if not any(member.name == home for member in line_of(cluster, there)):
        effect = effect._replace(to=f"give a role that a RoleBinding outside {home} would pass down", is_private=True)
    return [effect]


def _bindings_for(cluster: Cluster, namespace: Meta) -> Iterator[Ref]:
    return (source for source in flowing_to(cluster, namespace) if source.resource == RoleBinding.resource)


def _given_below(cluster: Cluster, source: Ref) -> _Held:
    """A move can bring a binding and an account that it names into one tree. It then flows down for that one too."""
    binding = cluster.get(RoleBinding, source.namespace, source.name)
    if binding is None:
        return frozenset()
    if not passes_outsiders_down(binding.metadata, binding.role_ref.name):
        inside = (one for one in binding.subjects or () if not outside_home(cluster, source.namespace, one))
        binding = replace(binding, subjects=tuple(inside))
    return _held_by(cluster, binding)


def _held_in(cluster: Cluster, namespace: str) -> _Held:
    return frozenset().union(*(_held_by(cluster, binding) for binding in cluster.all(RoleBinding, namespace)))


def _held_by(cluster: Cluster, binding: RoleBinding) -> _Held:
    rules = rules_of(cluster, binding.role_ref, binding.metadata.namespace)
    return frozenset((subject, binding.role_ref if rules is None else rules) for subject in subject_keys(binding))
