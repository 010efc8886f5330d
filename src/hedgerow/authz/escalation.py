"""The permissions that installing some objects needs, and those that it grants."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from hedgerow.api.install import Grant, Source
from hedgerow.authz.rbac import (
    MOST_PERMISSIONS,
    BoundRule,
    Permission,
    TooManyPermissions,
    expanded,
    grouped,
    held_by,
    uncovered,
)
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import RBAC, ClusterRole, ClusterRoleBinding, Named, PolicyRule, Role, RoleBinding
from hedgerow.model.manifests import Item
from hedgerow.model.problem import invalid

_MANAGE = ("get", "create", "patch", "delete")  # server-side apply names the object even when it creates it
_EVERYTHING = (PolicyRule(("*",), ("*",), ("*",)), PolicyRule(("*",), urls=("*",)))

_WRITES = ("create", "update", "patch")
_DANGERS: dict[str, list[tuple[str, str, tuple[str, ...]]]] = {
    "reads Secrets": [("", "secrets", ("get", "list", "watch"))],
    "can raise its own rights": [(RBAC, each, ("escalate", "bind")) for each in ("roles", "clusterroles")],
    "acts as others": [
        ("", "users", ("impersonate",)),
        ("", "groups", ("impersonate",)),
        ("", "serviceaccounts", ("impersonate",)),
        ("", "serviceaccounts/token", ("create",)),
    ],
    "runs Pods, as any account there": [
        ("", "pods", _WRITES),
        ("", "pods/exec", ("create", "get")),
        *(("apps", each, _WRITES) for each in ("deployments", "statefulsets", "daemonsets", "replicasets")),
        *(("batch", each, _WRITES) for each in ("jobs", "cronjobs")),
    ],
    "reaches into nodes": [("", "nodes/proxy", ("get", "create")), ("", "persistentvolumes", _WRITES)],
    "intercepts requests": [
        ("admissionregistration.k8s.io", f"{each}webhookconfigurations", _WRITES) for each in ("mutating", "validating")
    ],
}


class Existing(NamedTuple):
    """What the cluster holds besides the bundle. Without a cluster, nothing."""

    rules_of: Callable[[Named, str], Sequence[PolicyRule] | None] = lambda role, namespace: None
    privileges_of: Callable[[str, str], Iterable[Permission]] = lambda namespace, account: ()


class Requirement(NamedTuple):
    least: Sequence[Permission]
    instead: Sequence[Permission] = ()  # an alternative: holding all of these is enough too

    def lacking(self, bound_rules: Sequence[BoundRule]) -> list[Permission]:
        return [] if self.instead and not uncovered(self.instead, bound_rules) else uncovered(self.least, bound_rules)


def on(ref: Ref, *verbs: str) -> list[Permission]:
    return [Permission.on(verb, ref) for verb in verbs]


def to_read(source: Source, namespace: str) -> list[Permission]:
    refs = [Ref("configmaps", namespace, each.name) for each in source.config_maps]
    refs += [Ref("secrets", namespace, source.secret_ref.name)] if source.secret_ref else []
    return [each for ref in refs for each in on(ref, "get")]


def analyse(items: Sequence[Item], existing: Existing) -> tuple[list[Requirement], list[Permission]]:
    """What the account needs, and what is granted."""
    needs = [Requirement([each for item in items for each in on(item.ref, *_MANAGE)])]
    granted: list[Permission] = []
    roles = {item.ref: _rules(item) for item in items if item.ref.resource in (Role.resource, ClusterRole.resource)}
    for item in items:
        ref = item.ref
        if ref in roles:
            held, escalate = expanded(BoundRule(ref.namespace, rule) for rule in roles[ref]), on(ref, "escalate")
            needs.append(Requirement(escalate) if roles[ref] is _EVERYTHING else Requirement(held, escalate))
            if any(
                "aggregate" in key for key in item.body["metadata"].get("labels", ())
            ):  # it is aggregated into other roles
                granted += held
        elif ref.resource in (RoleBinding.resource, ClusterRoleBinding.resource):
            role = _converted(item, RoleBinding).role_ref
            cluster_role = Ref(ClusterRole.resource, "", role.name)
            at = cluster_role if role.kind == "ClusterRole" else Ref(Role.resource, ref.namespace, role.name)
            rules = roles[at] if at in roles else existing.rules_of(role, ref.namespace)
            held = expanded(BoundRule(ref.namespace, rule) for rule in rules or ())
            bind = on(at._replace(namespace=ref.namespace), "bind")
            needs.append(Requirement(held, bind) if at in roles else Requirement(bind, held))
            granted += bind if rules is None else held  # a role that is not known yet could become anything
        for account in set(_accounts_in(item.body)):
            granted += existing.privileges_of(ref.namespace, account)
        if len(granted) + sum(len(each.least) for each in needs) > 4 * MOST_PERMISSIONS:
            raise TooManyPermissions
    return needs, list(dict.fromkeys(granted))


def recipients(items: Iterable[Item]) -> list[str]:
    """Who gets which role. Granting the same role to a new subject is an escalation too."""
    bindings = (item for item in items if item.ref.resource in (RoleBinding.resource, ClusterRoleBinding.resource))
    found = set()
    for item in bindings:
        binding = _converted(item, RoleBinding)
        where = f"in {item.ref.namespace}" if item.ref.namespace else "cluster-wide"
        for subject in binding.subjects or ():
            home = f"{subject.namespace or item.ref.namespace}/" if subject.kind == "ServiceAccount" else ""
            found.add(
                f"{subject.kind} {home}{subject.name} gets {binding.role_ref.kind} {binding.role_ref.name} {where}"
            )
    return sorted(found)


def _converted(item: Item, model: Any) -> Any:
    try:
        return msgspec.convert(item.body, model)
    except msgspec.ValidationError as error:
        raise invalid(f"{item.ref}: {error}.") from None


def _rules(item: Item) -> Sequence[PolicyRule]:
    """Kubernetes treats an aggregated role as able to become anything."""
    return _EVERYTHING if item.body.get("aggregationRule") else _converted(item, Role).rules or ()


def _accounts_in(value: Any, depth: int = 0) -> Iterator[str]:
    """The ServiceAccounts of all Pod specs nested in the value."""
    if isinstance(value, dict) and depth < 7:
        if isinstance(value.get("containers"), list):
            yield str(value.get("serviceAccountName") or value.get("serviceAccount") or "default")
        for each in value.values():
            yield from _accounts_in(each, depth + 1)


def least(needs: Sequence[Requirement]) -> list[Grant]:
    """Rules that meet the needs, and of which none can be left out."""
    grants = grouped(each for need in needs for each in need.least)
    bound_rules = list(map(held_by, grants))
    holders: dict[Permission, frozenset[int]] = {}

    def options(permissions: Sequence[Permission]) -> set[frozenset[int]]:
        for each in permissions:
            if each not in holders:
                holders[each] = frozenset(index for index, held in enumerate(bound_rules) if held.covers(each))
        return {holders[each] for each in permissions}

    ways = [[options(way) for way in (need.least, *([need.instead] if need.instead else []))] for need in needs]
    kept = set(range(len(grants)))
    for index in range(len(grants)):
        rest = kept - {index}
        if all(any(all(rest & each for each in way) for way in either) for either in ways):
            kept = rest
    return [grants[index] for index in sorted(kept)]


def danger(grant: Grant) -> str:
    """Why a rule deserves a second look; empty if it does not."""
    if grant.resource == "*":
        return "covers every resource" + ("" if grant.group == "*" else " of its group")
    held = held_by(grant)
    for why, things in _DANGERS.items():
        names = grant.names[:1] or ("",)
        if any(
            held.covers(Permission(verb, group, resource, names[0], grant.namespace))
            for group, resource, verbs in things
            for verb in verbs
        ):
            return why
    return ""
