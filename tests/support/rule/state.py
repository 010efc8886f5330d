"""What a cluster holds at one moment, and what Kubernetes' RBAC makes of it. It shares no code with Hedgerow."""

from collections import defaultdict
from functools import cached_property
from itertools import product
from typing import NamedTuple

ADMIN = "admin"
GROUPS = {"ann": [], "bob": ["team"], "cy": ["team"]}
USERS = tuple(GROUPS)
KINDS = (
    *("Namespace", "Secret", "ConfigMap", "ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"),
    *("Export", "Import", "SubNamespace", "Handover", "ScopedInstall", "Approval", "InstallPolicy"),
)


class Key(NamedTuple):
    kind: str
    namespace: str
    name: str

    def __str__(self):
        return " ".join((self.kind, "/".join(filter(None, self[1:]))))

    @property
    def resource(self):
        return self.kind.lower() + "s"


class Request(NamedTuple):
    user: str
    verb: str  # create, patch or delete
    key: Key
    body: dict | None = None  # a manifest, or a merge patch


def account(namespace, name):
    return f"system:serviceaccount:{namespace}:{name}"


def rights_in(role):
    """Pairs of verb and resource. The roles of these tests have no wildcard and name no object."""
    return {pair for rule in role["rules"] for pair in product(rule["verbs"], rule["resources"])}


def subjects_of(binding):
    return [
        account(subject["namespace"], subject["name"]) if subject["kind"] == "ServiceAccount" else subject["name"]
        for subject in binding["subjects"]
    ]


class State:
    def __init__(self, objects):
        self.objects = objects
        self.parents = {
            key.name: body["metadata"]["labels"].get("hedgerow.dev/parent") for key, body in self.of("Namespace")
        }

    def of(self, kind, namespace=None):
        found = (each for each in self.objects.items() if each[0].kind == kind)
        return sorted(each for each in found if namespace in (None, each[0].namespace))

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

    def holds(self, user, namespace, *rights):
        sources = product((user, *GROUPS.get(user, ())), (namespace, ""))
        return user == ADMIN or set(rights) <= set().union(*(self.rights.get(source, ()) for source in sources))

    def holds_all_of(self, user, other):
        return all(self.holds(user, where, *rights) for (who, where), rights in self.rights.items() if who == other)
