"""One of everything that Hedgerow manages, and a check that each still follows its source."""

import copy

from tests.support.api import api_version, eventually
from tests.support.argocd import Project, both
from tests.support.certificates import authority, canonical, text
from tests.support.cluster import rule, unique
from tests.support.family import Family
from tests.support.installs import Tenant, config_map
from tests.support.pair import Pair
from tests.support.traffic import CLOSED, DATABASE, offer, written

BUILT_IN = ("ServiceAccount", "Secret", "ConfigMap", "Role", "RoleBinding", "Service", "NetworkPolicy")
CUSTOM = ("AppProject", "ArgoProject", "Export", "Import", "NamespacedBundle", "ScopedInstall", "SubNamespace")


class Estate:
    def __init__(self, cluster):
        self.cluster, self.pair, self.family = cluster, Pair(cluster), Family(cluster)
        self.pair.share()
        self.pair.owner.create("NetworkPolicy", self.pair.home, "closed", spec=CLOSED)
        self.pair.owner.create("Service", self.pair.home, "sql", spec={**DATABASE, "clusterIP": "None"})
        self.pair.export("sql", **offer(name="sql"))
        self.pair.accept("sql", resource="services")
        self.pair.imported("Placed", "sql")
        self.intern = cluster.grant(cluster.user(), self.pair.home, rule("create", "exports.hedgerow.dev"))
        self.family.role("reader")
        self.child, self.gone = self.family.child(), self.family.child("gone")
        self._move_away_and_delete(self.gone)
        self.apps = Tenant(cluster).account()
        self.apps.install(self.apps.source("v1", config_map("settings")), interval="2s")
        self.apps.user.secret(self.apps.here, "root", {"ca.crt": text(authority())})
        spec = {"sources": [{"secret": {"name": "root", "key": "ca.crt"}}], "target": {"configMap": {"key": "ca.crt"}}}
        self.apps.user.create("NamespacedBundle", self.apps.here, "ca", spec=spec)
        cluster.namespace_once("argocd")
        self.project = Project(cluster, **both({"subtreeOf": [self.family.root]})).name
        self.namespaces = [self.pair.there, self.pair.home, self.child, self.family.root, self.apps.here, "argocd"]
        self.require_working()

    def _move_away_and_delete(self, name):
        owner = self.family.owner
        owner.create("SubNamespace", self.child, name, spec={"deletionPolicy": "Delete"})
        owner.create("Handover", self.family.root, "move", spec={"namespace": name, "to": self.child})
        self.cluster.reason("SubNamespace", self.child, name, "Placed")
        self.cluster.reason("SubNamespace", self.family.root, name, "Moved")
        owner.delete("SubNamespace", self.child, name)

    def moved_to(self, cluster):
        other = copy.copy(self)
        other.cluster = cluster
        return other

    def objects(self):
        admin = self.cluster.admin
        found = [admin.get("Namespace", "", name) for name in self.namespaces]
        for kind in (*BUILT_IN, *CUSTOM):
            listed = (each for name in self.namespaces for each in admin.list(kind, name))
            own = (each for each in listed if each["metadata"]["name"] not in ("default", "kube-root-ca.crt"))
            found += ({**each, "apiVersion": api_version(kind), "kind": kind} for each in own)
        return found

    def uids(self):
        return {
            (each["kind"], each["metadata"].get("namespace"), each["metadata"]["name"]): each["metadata"]["uid"]
            for each in self.objects()
        }

    def finalizers(self):
        return {name for each in self.objects() for name in each["metadata"].get("finalizers", ())}

    def require_working(self):
        admin, here, word, root = self.cluster.admin, self.apps.here, unique("word"), authority()
        admin.rotate(self.pair.home, "db", password=word)
        admin.patch("Service", self.pair.home, "sql", spec={"selector": {"app": word}})
        admin.patch("Role", self.family.root, "reader", rules=[rule("get", "pods", word)])
        admin.rotate(here, "root", **{"ca.crt": text(root)})
        self.cluster.reason("ScopedInstall", here, "app", "Installed")
        admin.patch("ConfigMap", here, "settings", data={"a": word})
        admin.patch("AppProject", "argocd", self.project, spec={"sourceNamespaces": [word]})
        eventually(lambda: admin.values(self.pair.there, "db") == {"password": word})
        eventually(lambda: word in str(written(admin, self.pair.home)))
        eventually(lambda: word in str(admin.get("Role", self.child, "reader")))
        eventually(lambda: (admin.get("ConfigMap", here, "ca") or {}).get("data") == {"ca.crt": canonical(root)})
        eventually(lambda: admin.get("ConfigMap", here, "settings")["data"] == {"a": "b"})
        eventually(
            lambda: (
                admin.get("AppProject", "argocd", self.project)["spec"]["sourceNamespaces"]
                == [self.family.root, self.child]
            )
        )
        eventually(lambda: self.finalizers() == {"hedgerow.dev/argocd", "hedgerow.dev/install"})
