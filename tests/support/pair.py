"""An owner and a tenant, each admin of one namespace and nothing more."""

from tests.support.api import eventually


class Pair:
    def __init__(self, cluster):
        self.cluster = cluster
        self.home, self.owner = cluster.team("manager")
        self.there, self.tenant = cluster.team("team")

    def export(self, called="db", **spec):
        spec = {**({} if "selector" in spec else {"name": called}), "to": {"names": [self.there]}, **spec}
        return self.owner.create("Export", self.home, called, spec=spec)

    def accept(self, called="db", **spec):
        spec = {"from": self.home, "export": called, **spec}
        return self.tenant.create("Import", self.there, called, spec={k: v for k, v in spec.items() if v})

    def share(self, name="db", data=None, **spec):
        """A source, both consents, and the copy, which the status of both reports."""
        self.owner.secret(self.home, name, data)
        self.export(name, **spec)
        self.accept(name)
        self.imported("Placed", name)
        eventually(lambda: self.owner.get("Export", self.home, name).get("status", {}).get("copies"))
        return self.copy(name)

    def imported(self, reason, name="db"):
        return self.cluster.reason("Import", self.there, name, reason)

    def exported(self, reason, name="db"):
        return self.cluster.reason("Export", self.home, name, reason)

    def copy(self, name="db"):
        return self.tenant.get("Secret", self.there, name)

    def values(self, name="db"):
        return self.tenant.values(self.there, name)
