"""The same users, in a tree that changes as much, open and close traffic, route hosts, refer to Secrets and lend."""

from tests.support.rule.machine import Tenants, act
from tests.support.rule.manifests import CLASSES, NOBODY, export_spec, source_of
from tests.support.rule.record import DIRECTIONS
from tests.support.rule.state import ADMIN
from tests.support.rule.uses import HOST_NAMES
from tests.support.traffic import DATABASE, named
from tests.support.uses import ingress

CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
DISK = {
    "accessModes": ["ReadWriteOnce"],
    "capacity": {"storage": "1Gi"},
    "csi": {"driver": "test", "volumeHandle": "a"},
}


class Neighbours(Tenants):
    fair_work = (
        "connections",
        "references",
        "classes",
        "own hosts",
        "assigned hosts",
        "borrowed hosts",
        "aliases",
        "volumes",
        "handovers",
    )

    def acts(self):
        of_tree = (Tenants.make_namespace, Tenants.delete_namespace, Neighbours.reuse_name, Tenants.move)
        of_access = (Tenants.grant, Tenants.withdraw, Tenants.lose_access, Tenants.renew, Tenants.restart_or_restore)
        return [*of_tree, *of_access, *(method for method in vars(Neighbours).values() if hasattr(method, "is_act"))]

    def first_acts(self):
        return self.make_namespace, self.close, self.connect, self.route, self.lend, self.offer_reference, self.move

    def reuse_name(self):
        super().reuse_name()
        self.pick([self.ask_to_connect, self.refer, self.route, self.alias, self.claim_volume])()

    def offer(self, home, name, /, **source):
        """Now and then by the owner of this namespace alone, or by someone who holds less there."""
        user = self.clerk_or_none(home, self.pick(["owner", "webmaster", "create-exports"]))
        self.write("Export", home, name, user=user, spec=export_spec(home, self.audience(), self.one_in(3)) | source)

    # Traffic

    @act
    def close(self):
        spec = {"podSelector": {}, "policyTypes": ["Egress" if self.one_in(3) else "Ingress"]}
        self.create("NetworkPolicy", self.somewhere(self.roots()), self.unique("closed"), spec=spec)

    @act
    def open_by_hand(self):
        here, direction = self.somewhere(self.with_parent()), self.pick(DIRECTIONS)
        rule = {DIRECTIONS[direction]: [named(self.somewhere(self.root_names[1:]))]}
        spec = {"podSelector": {}, "policyTypes": [direction], direction.lower(): [rule]}
        self.create("NetworkPolicy", here, self.unique("open"), user=self.clerk_or_none(here, "owner"), spec=spec)

    @act
    def connect(self):
        home = self.somewhere()
        if not self.state.get("Service", home, source_of(home)):
            self.create("Service", home, source_of(home), spec=DATABASE | {"clusterIP": "None"})
        self.offer(home, "way", mode="Connect", resource="services")
        self.ask_to_connect()

    @act
    def ask_to_connect(self):
        self.import_("services")

    # Hosts, classes and references

    def host(self):
        return f"{self.pick([*HOST_NAMES, *HOST_NAMES, '*'])}.{self.backend.prefix}domain.test"

    def receiver_of(self, key):
        """It favours a namespace that the offer names."""
        to = self.state.get(*key)["spec"]["to"] if key and self.state.get(*key) else NOBODY
        return self.somewhere([name for name in (*to["names"], *to["subtreeOf"]) if name in self.state.parents])

    @act
    def route(self, here=None, host=None):
        self.create("Ingress", here or self.somewhere(), self.unique("web"), spec=ingress(host or self.host()))

    @act
    def lend(self):
        """Mostly what is routed there, which may itself be borrowed."""
        key = self.pick(self.written("Ingress"))
        host = self.state.get(*key)["spec"]["rules"][0]["host"] if key and not self.one_in(4) else self.host()
        home = self.somewhere(self.state.line(key.namespace) if key else ())
        self.lend_from(home, host)

    def lend_from(self, home, host):
        self.offer(home, "loan", mode="Reference", resource="hostnames", name=host)
        self.route(self.receiver_of(("Export", home, "loan")), host)

    @act
    def outlive_root(self):
        """A root lends a host that a kept child then routes too, and is deleted."""
        root, host = self.root_names[-1], self.host()
        if root in self.roots():
            self.route(root, host)
            self.lend_from(root, host)
            self.create("SubNamespace", root, f"{root}-x", spec={"deletionPolicy": "Keep"})
            self.route(self.somewhere(self.state.subtree(root)[1:]), host)
            self.reuse_name()

    @act
    def assign(self):
        resource, name = self.pick([("hostnames", self.host()), (CLASSES, f"{self.backend.prefix}class")])
        key = "ClusterExport", "", self.backend.prefix + resource.partition(".")[0]
        self.write(*key, user=ADMIN, spec={"resource": resource, "names": [name], "to": NOBODY | self.audience()})
        if resource == "hostnames":
            self.route(self.receiver_of(key), name)

    @act
    def offer_reference(self):
        home = self.somewhere(self.roots())
        if not self.state.get("Secret", home, source_of(home)):
            self.store_value(home)
        self.offer(home, "reference", mode="Reference")
        self.refer()

    @act
    def refer(self):
        key = self.pick(key for key in self.written("Export") if key.name == "reference")
        home = key.namespace if key else self.somewhere()
        spec = {"source": {"namespace": home, "name": source_of(home)}}
        self.create("Gadget", self.receiver_of(key), self.unique("gadget"), spec=spec)

    # Aliases and volumes

    @act
    def alias(self):
        key = self.pick(key for key in self.written("Export") if key.name == "way")
        home = key.namespace if key else self.somewhere()
        spec = {"type": "ExternalName", "externalName": f"{source_of(home)}.{home}.svc.cluster.local"}
        self.create("Service", self.receiver_of(key), self.unique("alias"), spec=spec)

    @act
    def release_volume(self):
        """As if a claim had been bound to it, and deleted."""
        claim = {"namespace": self.somewhere(self.with_parent()), "name": "data", "uid": self.unique("claim")}
        self.create("PersistentVolume", "", self.unique("disk"), user=ADMIN, spec=DISK | {"claimRef": claim})
        self.claim_volume()

    @act
    def claim_volume(self):
        if key := self.pick(self.written("PersistentVolume")):
            line = self.state.line(self.state.get(*key)["spec"]["claimRef"]["namespace"])
            here = self.somewhere([name for name in line if name in self.state.parents and self.one_in(2)])
            self.create("PersistentVolumeClaim", here, self.unique("data"), spec=CLAIM | {"volumeName": key.name})

    @act
    def remove(self):
        if key := self.pick(self.written(self.pick(["NetworkPolicy", "Service", "Ingress", "ClusterExport"]))):
            self.send("delete", key)
