"""What an account holds, and whether someone else holds it too. Kubernetes' own rules, without I/O."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product, starmap
from typing import NamedTuple

from hedgerow.api.install import Grant
from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import RBAC, ClusterRole, ClusterRoleBinding, PolicyRule, RbacName, Role, RoleBinding
from hedgerow.model.problem import Problem
from hedgerow.model.snapshot import Cluster

MOST_PERMISSIONS = 20_000
_SCANNED = 8  # permissions; for more, the rules are indexed
EVERYONE = "system:authenticated"
# Kubernetes gives these to every account and to no user. They read only the keys for tokens, and ClusterTrustBundles.
_PUBLIC_KEYS = ("system:service-account-issuer-discovery", "system:cluster-trust-bundle-discovery")
IMPERSONATE_ON = "impersonate-on:"
# By the mode of constrained impersonation: what its verb `impersonate:MODE` is held on.
IMPERSONATED = {
    "serviceaccount": ("serviceaccounts.authentication.k8s.io",),
    "user-info": ("users.authentication.k8s.io", "groups.authentication.k8s.io"),
    "arbitrary-node": ("nodes.authentication.k8s.io",),
    "associated-node": ("nodes.authentication.k8s.io",),
}


class TooManyPermissions(Problem):
    def __init__(self) -> None:
        message = f"the rules come to more than {MOST_PERMISSIONS:,} single permissions. Use fewer or broader ones."
        super().__init__(Reason.TOO_LARGE, message)


class Permission(NamedTuple):
    """One verb on one resource or URL. A `*` in it is covered only by a `*`."""

    verb: str
    group: str = ""
    resource: str = ""  # or resource/subresource
    name: str = ""  # empty: all
    namespace: str = ""  # empty: cluster-wide
    url: str = ""

    @classmethod
    def on(cls, verb: str, ref: Ref) -> "Permission":
        plural, _, group = ref.resource.partition(".")
        return cls(verb, group, plural, ref.name, ref.namespace)

    def __str__(self) -> str:
        what = self.resource + (f".{self.group}" if self.group else "") + (f"/{self.name}" if self.name else "")
        return f"{self.verb} {what} {f'in {self.namespace}' if self.namespace else 'cluster-wide'}"


class BoundRule(NamedTuple):
    namespace: str
    rule: PolicyRule

    def covers(self, wanted: Permission) -> bool:
        rule = self.rule
        if self.namespace not in ("", wanted.namespace) or not ("*" in rule.verbs or wanted.verb in rule.verbs):
            return False
        if wanted.url:
            return any(
                url == wanted.url or (url.endswith("*") and wanted.url.startswith(url.rstrip("*"))) for url in rule.urls
            )
        subresource = wanted.resource.partition("/")[2]
        return (
            ("*" in rule.api_groups or wanted.group in rule.api_groups)
            and (
                "*" in rule.resources
                or wanted.resource in rule.resources
                or (bool(subresource) and f"*/{subresource}" in rule.resources)
            )
            and (not rule.resource_names or (bool(wanted.name) and wanted.name in rule.resource_names))
        )

    def permissions(self) -> Iterator[Permission]:
        rule = self.rule
        names = rule.resource_names or [""]
        for verb, group, resource, name in product(rule.verbs, rule.api_groups, rule.resources, names):
            yield Permission(verb, group, resource, name, self.namespace)
        if not self.namespace:  # in a RoleBinding, non-resource URLs grant nothing
            yield from (Permission(verb, url=url) for verb, url in product(rule.verbs, rule.urls))


def expanded(bound_rules: Iterable[BoundRule]) -> list[Permission]:
    found = list(
        islice((permission for held in bound_rules for permission in held.permissions()), MOST_PERMISSIONS + 1)
    )
    if len(found) > MOST_PERMISSIONS:
        raise TooManyPermissions
    return list(dict.fromkeys(found))


def uncovered(wanted: Iterable[Permission], bound_rules: Sequence[BoundRule]) -> list[Permission]:
    """Its time grows with the permissions plus the rules, and hardly with their product."""
    wanted = list(wanted)
    namespaces = {"", *(each.namespace for each in wanted)}
    relevant = [rule for rule in bound_rules if rule.namespace in namespaces]
    if len(wanted) <= _SCANNED:
        return [each for each in wanted if not any(held.covers(each) for held in relevant)]
    index = _RuleIndex(relevant, wanted)
    return [each for each in wanted if not index.covers(each)]


class _RuleIndex:
    """`BoundRule.covers` for many rules at once. Each field maps a value to the rules that list it, one bit each."""

    def __init__(self, bound_rules: Sequence[BoundRule], wanted: Sequence[Permission]) -> None:
        asked = {"", "*", *chain.from_iterable(wanted), *map(_any_parent, wanted)}

        def by(values: Callable[[BoundRule], Iterable[str]]) -> defaultdict[str, int]:
            bits = defaultdict[str, int](int)
            for number, held in enumerate(bound_rules):
                for value in asked.intersection(values(held)):
                    bits[value] |= 1 << number
            return bits

        self._namespaces, self._verbs = by(lambda held: (held.namespace,)), by(lambda held: held.rule.verbs)
        self._groups, self._resources = by(lambda held: held.rule.api_groups), by(lambda held: held.rule.resources)
        self._names = by(lambda held: held.rule.resource_names)
        self._any_name = by(lambda held: () if held.rule.resource_names else ("",))[""]
        self._with_urls = [rule for rule in bound_rules if rule.rule.urls] if any(one.url for one in wanted) else []

    def covers(self, wanted: Permission) -> bool:
        if wanted.url:
            return any(held.covers(wanted) for held in self._with_urls)
        return bool(
            (self._namespaces[""] | self._namespaces[wanted.namespace])
            & (self._verbs["*"] | self._verbs[wanted.verb])
            & (self._groups["*"] | self._groups[wanted.group])
            & (self._resources["*"] | self._resources[wanted.resource] | self._resources[_any_parent(wanted)])
            & (self._any_name | (self._names[wanted.name] if wanted.name else 0))
        )


def _any_parent(wanted: Permission) -> str:
    """How a rule spells that subresource of every resource."""
    subresource = wanted.resource.partition("/")[2]
    return f"*/{subresource}" if subresource else "*"


def covering(wanted: Permission) -> Iterator[Permission]:
    """Every single permission that includes this one. Not for URLs."""
    fields = ({wanted.verb, "*"}, {wanted.group, "*"}, {wanted.resource, "*", _any_parent(wanted)})
    return starmap(Permission, product(*fields, {wanted.name, ""}, {wanted.namespace, ""}))


def account_user(namespace: str, name: str) -> str:
    return f"system:serviceaccount:{namespace}:{name}"


def subject_keys(binding: RoleBinding) -> tuple[str, ...]:
    """Each is `User:NAME` or `Group:NAME`."""

    def key(subject: RbacName) -> str:
        if subject.kind == "ServiceAccount":
            return f"User:{account_user(subject.namespace or binding.metadata.namespace, subject.name)}"
        return f"{subject.kind}:{subject.name}"

    return tuple(map(key, binding.subjects or ()))


def rules_of(cluster: Cluster, role: RbacName, namespace: str) -> tuple[PolicyRule, ...] | None:
    """None if there is no such role."""
    kind, where = (ClusterRole, "") if role.kind == "ClusterRole" else (Role, namespace)
    found = cluster.get(kind, where, role.name)
    return None if found is None else found.rules or ()


def bound_rules(
    cluster: Cluster, user: str, groups: Iterable[str], but_for_roles: tuple[str, ...] = ()
) -> tuple[BoundRule, ...]:
    """Any tenant can bind a group that everyone is in, so each subject's rules are gathered once for all."""
    return tuple(
        chain.from_iterable(
            cluster.derive(_rules_of_subject, key, but_for_roles) for key in sorted(_keys(user, groups))
        )
    )


def _rules_of_subject(cluster: Cluster, key: str, but_for_roles: tuple[str, ...]) -> tuple[BoundRule, ...]:
    bindings = (each for kind in (ClusterRoleBinding, RoleBinding) for each in cluster.find(kind, subject_keys, key))
    skipped = [RbacName("ClusterRole", role) for role in but_for_roles]
    return _rules_from(cluster, (binding for binding in bindings if binding.role_ref not in skipped))


def rules_within(cluster: Cluster, namespace: str, user: str, groups: Iterable[str]) -> tuple[BoundRule, ...]:
    """From the bindings of one namespace, or without one from ClusterRoleBindings."""
    keys = _keys(user, groups)
    if namespace:
        by_subject = cluster.derive(_bindings_by_subject, namespace)
        return _rules_from(cluster, (each for key in keys for each in by_subject.get(key, ())))
    return _rules_from(cluster, (each for key in keys for each in cluster.find(ClusterRoleBinding, subject_keys, key)))


def _bindings_by_subject(cluster: Cluster, namespace: str) -> dict[str, list[RoleBinding]]:
    found: dict[str, list[RoleBinding]] = {}
    for binding in cluster.all(RoleBinding, namespace):
        for key in subject_keys(binding):
            found.setdefault(key, []).append(binding)
    return found


def _keys(user: str, groups: Iterable[str]) -> set[str]:
    return {f"User:{user}", *(f"Group:{group}" for group in groups)}


def _rules_from(cluster: Cluster, bindings: Iterable[RoleBinding]) -> tuple[BoundRule, ...]:
    roles = sorted({(binding.metadata.namespace, binding.role_ref.kind, binding.role_ref.name) for binding in bindings})
    return tuple(
        chain.from_iterable(cluster.derive(_bound, namespace, RbacName(kind, name)) for namespace, kind, name in roles)
    )


def _bound(cluster: Cluster, namespace: str, role: RbacName) -> tuple[BoundRule, ...]:
    rules = rules_of(cluster, role, namespace) or _unseen(cluster, role)
    return tuple(BoundRule(namespace, rule) for rule in rules)


def _unseen(cluster: Cluster, role: RbacName) -> tuple[PolicyRule, ...]:
    """A confined operator cannot read ClusterRoles. A placeholder rule makes each count as a distinct right."""
    hidden = cluster.settings.confined and role.kind == "ClusterRole"
    return (PolicyRule(("bind",), (RBAC,), ("clusterroles",), (role.name,)),) if hidden else ()


def account_rules(cluster: Cluster, namespace: str, name: str) -> tuple[BoundRule, ...]:
    return bound_rules(cluster, account_user(namespace, name), (EVERYONE, *account_groups(namespace)))


def account_privileges(
    cluster: Cluster, namespace: str, name: str, beyond: Iterable[BoundRule] = ()
) -> list[Permission]:
    """What the account may do that not every user may. Rules that are also in `beyond` are skipped."""
    own = bound_rules(cluster, account_user(namespace, name), account_groups(namespace), _PUBLIC_KEYS)
    same = set(beyond)
    rest = [each for each in dict.fromkeys(own) if each not in same and each._replace(namespace="") not in same]
    return uncovered(expanded(rest), bound_rules(cluster, "", [EVERYONE])) if rest else []


def account_groups(namespace: str) -> tuple[str, str]:
    return "system:serviceaccounts", f"system:serviceaccounts:{namespace}"


def grouped(permissions: Iterable[Permission]) -> list[Grant]:
    """The same permissions as a few rules: verbs merged, then names."""
    verbs: dict[Permission, set[str]] = {}
    for permission in permissions:
        verbs.setdefault(permission._replace(verb=""), set()).add(permission.verb)
    names: dict[tuple[str, str, str, str, tuple[str, ...], bool], list[str]] = {}
    for on, merged in verbs.items():
        group_key = (on.namespace, on.group, on.resource, on.url, tuple(sorted(merged)), bool(on.name))
        names.setdefault(group_key, []).append(on.name)
    return [
        Grant(
            verbs=key[4],
            namespace=key[0],
            group=key[1],
            resource=key[2],
            url=key[3],
            names=tuple(sorted(filter(None, each))),
        )
        for key, each in sorted(names.items())
    ]


def held_by(grant: Grant) -> BoundRule:
    if grant.url:
        return BoundRule(grant.namespace, PolicyRule(grant.verbs, urls=(grant.url,)))
    return BoundRule(grant.namespace, PolicyRule(grant.verbs, (grant.group,), (grant.resource,), grant.names))


def described(grant: Grant) -> str:
    plural, slash, subresource = grant.resource.partition("/")
    what = grant.url or f"{plural}{'.' + grant.group if grant.group else ''}{slash}{subresource}"
    names = f" named {', '.join(grant.names)}" if grant.names else ""
    return f"{', '.join(grant.verbs)} {what}{names} {f'in {grant.namespace}' if grant.namespace else 'cluster-wide'}"


def on(ref: Ref, *verbs: str) -> list[Permission]:
    return [Permission.on(verb, ref) for verb in verbs]


def namespaces_with(cluster: Cluster, user: str, groups: Iterable[str], verb: str, resource: str) -> set[str]:
    """Where RBAC lets the user do that. The empty name stands for all namespaces."""
    rules: dict[str, list[BoundRule]] = {}
    for rule in bound_rules(cluster, user, groups):
        rules.setdefault(rule.namespace, []).append(rule)
    is_namespace = resource == "namespaces"
    return {
        name for name, held in rules.items() if not uncovered(on(Ref(resource, name, name * is_namespace), verb), held)
    }
