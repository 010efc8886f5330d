import pytest

from tests.support.api import eventually
from tests.support.certificates import canonical, text
from tests.support.cluster import unique

TARGET = {"configMap": {"key": "ca.crt"}}


class Team:
    """A namespace, and a user who may edit it."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.here, self.user = cluster.team(role="edit")

    def source(self, name, *pairs, **fields):
        """Creates or replaces a Secret of certificates, and returns the bundle source that names it."""
        if self.user.get("Secret", self.here, name):
            self.user.rotate(self.here, name, **{"ca.crt": text(*pairs)})
        else:
            self.user.secret(self.here, name, {"ca.crt": text(*pairs)}, **fields)
        return {"secret": {"name": name, "key": "ca.crt"}}

    def bundle(self, *sources, name="ca", target=TARGET, **spec):
        return self.user.create(
            "NamespacedBundle", self.here, name, spec={"sources": sources, "target": target, **spec}
        )

    def reason(self, expected, name="ca"):
        return self.cluster.reason("NamespacedBundle", self.here, name, expected)

    def output(self, name="ca"):
        found = self.user.get("ConfigMap", self.here, name)
        return found and found["data"]["ca.crt"]

    def await_output(self, *pairs, name="ca"):
        eventually(lambda: self.output(name) == canonical(*pairs))


@pytest.fixture
def team(cluster):
    return Team(cluster)


@pytest.fixture
def other(cluster):
    return Team(cluster)


@pytest.fixture
def global_bundle(cluster):
    """Creates a GlobalBundle over a ConfigMap of its own name, and returns that name."""
    names = []

    def create(*pairs, audience=None, **spec):
        name = unique("org")
        cluster.admin.create("ConfigMap", "hedgerow-system", f"{name}-source", data={"ca.crt": text(*pairs)})
        if audience:
            spec["target"] = {**TARGET, "namespaceSelector": {"matchLabels": audience}}
        sources = [{"configMap": {"name": f"{name}-source", "key": "ca.crt"}}]
        cluster.admin.create("GlobalBundle", "", name, spec={"sources": sources, **spec})
        names.append(name)
        cluster.reason("GlobalBundle", "", name, "Placed")
        return name

    yield create
    for name in names:
        cluster.admin.delete("GlobalBundle", "", name)
