"""A root namespace, and a user who is admin of it and so of all below."""

from tests.support.api import eventually
from tests.support.cluster import role_ref, rule, subjects

DEPTH = ".tree.hnc.x-k8s.io/depth"
LIMIT_RANGE = {"limits": [{"type": "Container", "max": {"cpu": "1"}}]}


class Family:
    def __init__(self, cluster, role="admin", **metadata):
        self.cluster = cluster
        self.root, self.owner = cluster.team("root", role, **metadata)

    def child(self, suffix="dev", parent=None, **spec):
        parent = parent or self.root
        name = f"{parent}-{suffix}"
        self.owner.create("SubNamespace", parent, name, spec=spec)
        self.cluster.reason("SubNamespace", parent, name, "Placed")
        return name

    def role_binding(self, name, user, role="view", kind="ClusterRole", namespace=None, **metadata):
        fields = {"roleRef": role_ref(kind, role), "subjects": subjects(user), **metadata}
        return self.cluster.admin.create("RoleBinding", namespace or self.root, name, **fields)

    def role(self, name, verbs="get", namespace=None, **metadata):
        return self.cluster.admin.create("Role", namespace or self.root, name, rules=[rule(verbs, "pods")], **metadata)


def line_of(cluster, name):
    """The ancestors that a namespace's labels claim, parent first."""
    labels = cluster.labels(name)
    depths = {int(value): key.removesuffix(DEPTH) for key, value in labels.items() if key.endswith(DEPTH)}
    assert sorted(depths) == list(range(len(depths))) and depths.get(0) == name
    assert labels.get("hedgerow.dev/parent") == depths.get(1)
    return [depths[depth] for depth in range(1, len(depths))]


def await_line(cluster, name, *ancestors):
    eventually(lambda: line_of(cluster, name) == list(ancestors))


def origins(cluster, kind, namespace):
    """The inherited copies there: name to origin."""
    copies = cluster.admin.list(kind, namespace, labelSelector="hedgerow.dev/managed")
    return {each["metadata"]["name"]: each["metadata"]["annotations"]["hedgerow.dev/origin"] for each in copies}


def is_leaving(cluster, name):
    found = cluster.admin.get("Namespace", "", name)
    return found is None or "deletionTimestamp" in found["metadata"]
