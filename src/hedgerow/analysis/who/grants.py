"""Each subject's bindings. Whether a rule allows something is left to `authz.rbac`."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.analysis.who.paths import PathStep, PermissionUse
from hedgerow.analysis.who.subjects import GROUP, USER, Subject
from hedgerow.authz.rbac import IMPERSONATE_ON, IMPERSONATED, BoundRule, Permission, rules_of, subject_keys
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding, PolicyRule, RbacName, Role, RoleBinding
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError

_REQUEST_VERBS = ("get", "list", "watch", "create", "update", "patch", "delete", "deletecollection")


class Need(NamedTuple):
    """Any of the verbs on any of the resources, which are written as in `deployments.apps` or `pods/exec`."""

    verbs: tuple[str, ...]
    resources: tuple[str, ...]
    by_name: bool = True  # whether a rule with resourceNames can meet it


def need(verbs: str, *resources: str, by_name: bool = True) -> Need:
    return Need(tuple(verbs.split()), resources, by_name)


class Rights:
    """The rules of a role, wherever it is bound. Thousands of bindings share one, so it remembers its answers."""

    def __init__(self, rules: tuple[PolicyRule, ...]) -> None:
        self._rules = [BoundRule("", rule) for rule in rules]
        self._answers: dict[Need, list[Permission]] = {}
        self.is_everything = any(rule.covers(Permission("*", "*", "*")) for rule in self._rules)
        # By mode, the requests that it lets its holder make as another. With the verb `*` it could make them itself.
        self.impersonating: dict[str, list[PolicyRule]] = {}
        for rule, mode in product(rules, IMPERSONATED):
            if verbs := tuple(verb for verb in _REQUEST_VERBS if f"{IMPERSONATE_ON}{mode}:{verb}" in rule.verbs):
                self.impersonating.setdefault(mode, []).append(replace(rule, verbs=verbs))

    def within(self, limits: list[PolicyRule]) -> Iterator[PolicyRule]:
        """What both it and the limits allow."""
        for (_, rule), limit in product(self._rules, limits):
            verbs, groups = _common(rule.verbs, limit.verbs), _common(rule.api_groups, limit.api_groups)
            resources, lists = _common(rule.resources, limit.resources), (rule.resource_names, limit.resource_names)
            names = tuple(name for name in lists[0] if name in lists[1]) if all(lists) else lists[0] or lists[1]
            if verbs and groups and resources and (names or not any(lists)):
                yield PolicyRule(verbs, groups, resources, names)

    def meeting(self, wanted: Need) -> list[Permission]:
        """One permission for all names if there is one, or else one for each name."""
        if wanted not in self._answers:
            by_name: dict[str, Permission] = {}
            for asked in (Permission.on(verb, Ref(resource)) for resource in wanted.resources for verb in wanted.verbs):
                # These requests name no object, so resourceNames never match them.
                nameless = asked.verb == "deletecollection" or (asked.verb == "create" and "/" not in asked.resource)
                for held in self._rules:
                    names = held.rule.resource_names if wanted.by_name and not nameless else ()
                    for name in names or ("",):
                        if name not in by_name and held.covers(named := asked._replace(name=name)):
                            by_name[name] = named
            self._answers[wanted] = [by_name[""]] if "" in by_name else list(by_name.values())
        return self._answers[wanted]


def _common(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    def among(wanted: tuple[str, ...], held: set[str]) -> set[str]:
        return {each for each in wanted if not held.isdisjoint(("*", each, f"*/{each.partition('/')[2]}"))}

    return tuple(sorted(among(one, set(other)) | among(other, set(one))))


EVERYTHING = Rights((PolicyRule(("*",), ("*",), ("*",)),))


class AccessGrant(NamedTuple):
    binding: Ref
    role: Ref
    rights: Rights
    namespace: str  # empty: every namespace
    covers_cluster: bool  # and also what is in none, such as users and nodes
    gained_by: tuple[PathStep, ...] = ()  # the subject does not hold it yet; `binding` is what lets it gain it

    def uses(self, wanted: Need) -> list[PermissionUse]:
        source = (None, None) if self.gained_by else (self.binding, self.role)
        return [PermissionUse(Permission(*each[:4], self.namespace), *source) for each in self.rights.meeting(wanted)]


class Grants:
    def __init__(self, snapshot: MemorySnapshot) -> None:
        self._snapshot = snapshot
        self._by_rules: dict[tuple[PolicyRule, ...], Rights] = {}
        self._by_role: dict[Ref, Rights | None] = {}
        self._impersonating: dict[tuple[Rights, Rights, str], Rights] = {}
        self.has_impersonation_limits = False  # whether any role that has been read has `impersonate-on` verbs
        self.of: dict[Subject, dict[str, list[AccessGrant]]] = {}  # by namespace
        self.without_role: dict[Ref, Ref] = {}  # the role that each such binding names
        for binding in (*snapshot.every(ClusterRoleBinding), *snapshot.every(RoleBinding)):
            namespace, name = binding.metadata.namespace, binding.role_ref.name
            is_local = binding.role_ref.kind != "ClusterRole"
            role = Ref(Role.resource, namespace, name) if is_local else Ref(ClusterRole.resource, "", name)
            if (rights := self.rights_of(role)) is None:
                self.without_role[binding.ref] = role
            grant = AccessGrant(binding.ref, role, rights or self._shared(()), namespace, not namespace)
            for kind, _, name in (key.partition(":") for key in dict.fromkeys(subject_keys(binding))):
                if kind in (USER, GROUP):
                    self.of.setdefault(Subject.of(kind, name), {}).setdefault(namespace, []).append(grant)

    def rights_of(self, role: Ref) -> Rights | None:
        """None if the role is not there, or cannot be decoded."""
        if role not in self._by_role:
            kind = "ClusterRole" if role.resource == ClusterRole.resource else "Role"
            try:
                rules = rules_of(self._snapshot, RbacName(kind, role.name), role.namespace)
            except UndecodableError:
                rules = None
            self._by_role[role] = None if rules is None else self._shared(rules)
        return self._by_role[role]

    def roles(self, resource: str, namespace: str, name: str) -> list[Ref]:
        """An empty namespace or name stands for any."""
        if resource == ClusterRole.resource:
            return [Ref(resource, "", name)]
        there = self._snapshot.derive(_roles_by_namespace)
        found = there.get(namespace, []) if namespace else [each for some in there.values() for each in some]
        return [each for each in found if name in ("", each.name)]

    def impersonating(self, theirs: Rights, limit: Rights, mode: str) -> Rights:
        """What is left of another's rights for someone who impersonates them under that limit."""
        if (key := (theirs, limit, mode)) not in self._impersonating:
            self._impersonating[key] = self._shared(tuple(theirs.within(limit.impersonating[mode])))
        return self._impersonating[key]

    def _shared(self, rules: tuple[PolicyRule, ...]) -> Rights:
        if rules not in self._by_rules:
            self._by_rules[rules] = Rights(rules)
            self.has_impersonation_limits |= bool(self._by_rules[rules].impersonating)
        return self._by_rules[rules]


def _roles_by_namespace(snapshot: MemorySnapshot) -> dict[str, list[Ref]]:
    found: dict[str, list[Ref]] = {}
    for ref, _ in snapshot.everything(Role.resource):
        found.setdefault(ref.namespace, []).append(ref)
    return found


class Held:
    """All that one caller holds: by its own bindings, and by those of the groups that it is in anyway."""

    def __init__(self, grants: Grants, subjects: tuple[Subject, ...]) -> None:
        groups = dict.fromkeys(group for subject in subjects for group in subject.groups if group not in subjects)
        self._shared = [grants.of[group] for group in groups if group in grants.of]
        self.own: dict[str, list[AccessGrant]] = {}
        for namespace, some in (pair for subject in subjects for pair in grants.of.get(subject, {}).items()):
            self.own.setdefault(namespace, []).extend(some)

    def namespaces(self) -> list[str]:
        """Where its own bindings count, alone or together with a group's. The empty name is the cluster."""
        shared = (name for each in self._shared for name in each) if "" in self.own else ()
        return list(dict.fromkeys((*self.own, *shared)))

    def everywhere(self) -> list[AccessGrant]:
        return [grant for each in (self.own, *self._shared) for some in each.values() for grant in some]

    def in_force(self, namespace: str) -> list[AccessGrant]:
        """The namespace's own come first."""
        places = dict.fromkeys((namespace, ""))
        return [grant for place in places for each in (self.own, *self._shared) for grant in each.get(place, ())]

    def meeting(self, namespace: str, wanted: Need) -> list[tuple[AccessGrant, PermissionUse]]:
        return [(grant, use) for grant in self.in_force(namespace) for use in grant.uses(wanted)]

    def together(self, namespace: str, needs: list[Need]) -> list[tuple[AccessGrant, tuple[PermissionUse, ...]]]:
        """One way to meet all the needs there, for each of its own grants that meets some."""
        in_force, options = self.in_force(namespace), []
        for wanted in needs:
            if not (some := [grant for grant in in_force if grant.rights.meeting(wanted)]):
                return []
            options.append(some)
        found = []
        for own in (grant for place in dict.fromkeys((namespace, "")) for grant in self.own.get(place, ())):
            chosen = [own if own in some else some[0] for some in options]
            if own in chosen and any(each.namespace == namespace for each in chosen):
                uses = (grant.uses(wanted)[0] for grant, wanted in zip(chosen, needs, strict=True))
                found.append((own, tuple(dict.fromkeys(uses))))
        return found

    def is_own(self, grant: AccessGrant) -> bool:
        return grant in self.own.get(grant.namespace, ())
