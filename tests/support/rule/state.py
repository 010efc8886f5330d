"""What a cluster holds at one moment, and what Kubernetes' RBAC makes of it. It shares no code with Hedgerow."""

from collections import defaultdict
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tests.support.api import path_of

ADMIN = "admin"
DEPUTY = "system:serviceaccount:gitops:argo"  # it holds everything, and applies what a namespace's owner pushes
GROUPS = {"ann": [], "bob": ["team"], "cy": ["team"], "dee": []}
USERS = tuple(GROUPS)
KINDS = (
    *("Namespace", "Secret", "ConfigMap", "ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"),
    *("Export", "Import", "SubNamespace", "Handover", "ScopedInstall", "Approval", "InstallPolicy", "LimitRange"),
    *("Service", "NetworkPolicy", "Ingress", "ClusterExport", "Gadget", "PersistentVolume", "PersistentVolumeClaim"),
)


class Key(NamedTuple):
    kind: str
    namespace: str
    name: str

    def __str__(self):
        return " ".join((self.kind, "/".join(filter(None, self[1:]))))

    @property
    def resource(self):
        return path_of(self.kind).rpartition("/")[2]


class Request(NamedTuple):
    user: str
    verb: str  # create, patch or delete
    key: Key
    body: dict | None = None  # a manifest, or a merge patch


def account(namespace, name):
    return f"system:serviceaccount:{namespace}:{name}"


def rights_in(role):
    """Pairs of verb and resource. No role that a tenant gets has a wildcard or names an object."""
    return {pair for rule in role["rules"] for pair in product(rule["verbs"], rule["resources"])}


def subjects_of(binding):
    return [
        account(subject["namespace"], subject["name"]) if subject["kind"] == "ServiceAccount" else subject["name"]
        for subject in binding.get("subjects") or ()
    ]


class State:
    def __init__(self, objects):
        self.objects = objects
        self._kinds = defaultdict(list)
        for key in sorted(objects):
            self._kinds[key.kind].append((key, objects[key]))
        self.parents = {
            key.name: body["metadata"]["labels"].get("hedgerow.dev/parent") for key, body in self.of("Namespace")
        }

    def of(self, kind, namespace=None):
        return [(key, body) for key, body in self._kinds[kind] if namespace in (None, key.namespace)]

    def get(self, kind, namespace, name):
        return self.objects.get(Key(kind, namespace, name))

    def uid(self, kind, namespace, name):
        return (found := self.get(kind, namespace, name)) and found["metadata"]["uid"]

    def line(self, name):
        """The namespace, its parent, and so on up to the root."""
        names = []
        while name:
            assert name not in names, f"{name} is its own ancestor"
            names.append(name)
            name = self.parents.get(name)
        return names

    def tree(self, name):
        """The UID of its root."""
        return self.uid("Namespace", "", self.line(name)[-1])

    def subtree(self, top):
        return [name for name in self.parents if top in self.line(name)]

    def role_of(self, binding):
        kind, name = binding["roleRef"]["kind"], binding["roleRef"]["name"]
        return self.get(kind, binding["metadata"]["namespace"] if kind == "Role" else "", name)

    @cached_property
    def rights(self):
        """By subject and namespace. The empty namespace means cluster-wide."""
        found = defaultdict(set)
        for key, binding in (*self.of("RoleBinding"), *self.of("ClusterRoleBinding")):
            for subject in subjects_of(binding) if (role := self.role_of(binding)) else ():
                found[subject, key.namespace] |= rights_in(role)
        return dict(found)

    def held(self, user, namespace):
        """What the user can do there directly. Whoever feeds the deputy can do no more than an owner."""
        if user == DEPUTY:
            owner = next(role for key, role in self.of("ClusterRole") if key.name.endswith("-owner"))
            return rights_in(owner) if namespace else set()
        sources = product((user, *GROUPS.get(user, ())), (namespace, ""))
        return set().union(*(self.rights.get(source, ()) for source in sources))

    def holds(self, user, namespace, *rights):
        return user == ADMIN or set(rights) <= self.held(user, namespace)

    def can_act_as(self, user, namespace, name):
        others = ((where, rights) for (who, where), rights in self.rights.items() if who == account(namespace, name))
        holds_as_much = all(self.holds(user, where, *rights) for where, rights in others)
        return holds_as_much or self.holds(user, namespace, ("impersonate", "serviceaccounts"))
