"""What the recorder has a release do: every feature, every stored mark, and every command that prints JSON."""

import shutil

from tests.support.api import eventually, manifest
from tests.support.argocd import SERVER
from tests.support.budgets import await_use, pod
from tests.support.certificates import fixed_authority, text
from tests.support.cluster import OPERATOR, author_condition, role_ref, rule, subjects
from tests.support.installs import config_map, dumped
from tests.support.operators import CREDENTIAL, GROUPS, stack
from tests.support.paths import RISKY

VALUES = {
    "protectedLabels": ["example.com/tier"],
    "sharing": {
        "enabled": True,
        "standIns": [{"preset": "azure-service-operator", "from": ["vault"]}],
        "restartWorkloads": True,
        "imagePullSecrets": True,
    },
    "tree": {
        "enabled": True,
        "quotas": True,
        "inheritLabels": ["team"],
        "inheritAnnotations": ["example.com/owner"],
        "allowedLabels": ["env"],
        "allowedAnnotations": ["example.com/note"],
    },
    "trust": {"enabled": True, "secretTargets": True, "clusterTrustBundles": {"targets": True}},
    "argocd": {
        "enabled": True,
        "applicationNamespaces": {"subtreeOf": ["shop"]},
        "restartAfterSeconds": 1,
        "clusterSecret": {"name": "in-cluster", "namespaces": {"names": ["web"]}},
    },
    "references": {"enabled": True, "presets": [{"name": "azure-service-operator"}, {"name": "pulumi"}]},
    "install": {"enabled": True},
    "releaseOnUninstall": False,
}

_GOLD = {"example.com/tier": "gold"}
_FAR_OFF = "2120-01-01T00:00:00Z"
_CENTURY = "876000h"
_TO_WEB = {"names": ["web"]}


def _workload(kind, namespace, name):
    pod = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "main", "image": "example"}]}}
    spec = {"replicas": 0, "selector": {"matchLabels": {"app": name}}, "template": pod}
    return manifest(kind, namespace, name, spec=spec)


def _limits(cpu):
    return {"limits": [{"type": "Container", "max": {"cpu": cpu}}]}


_BUNDLE = (
    config_map("settings"),
    manifest("Secret", "", "token", stringData={"token": "example"}),
    manifest("ServiceAccount", "", "app"),
    manifest("Role", "", "app", rules=[rule("get", "configmaps", "settings")]),
    manifest(
        "RoleBinding", "", "app", roleRef=role_ref("Role", "app"), subjects=[{"kind": "ServiceAccount", "name": "app"}]
    ),
    _workload("Deployment", "", "app"),
)


class Scenario:
    """alice is admin of the tenants' namespaces. bob is admin of `apps`, and holds the verb approve."""

    def __init__(self, cluster, hedgerow):
        """`hedgerow` runs the release's command line, as a cluster admin."""
        self.cluster, self.admin, self.hedgerow = cluster, cluster.admin, hedgerow
        self.alice, self.bob = cluster.user("alice"), cluster.user("bob")

    def play(self):
        self._namespaces()
        self._tree()
        self._sharing()
        self._trust()
        self._argocd()
        self._installs()
        self._references()
        self._team()
        self._history()
        self._authors()

    def _make(self, kind, namespace, name, reason, /, by=None, **spec):
        (by or (self.alice if namespace else self.admin)).create(kind, namespace, name, spec=spec)
        return self.cluster.reason(kind, namespace, name, reason)

    def _namespaces(self):
        labels = {
            "shop": {"team": "shop", "pod-security.kubernetes.io/enforce": "baseline", **_GOLD},
            "legacy": {"team": "legacy"},
            "web": _GOLD,
        }
        for name in ("vault", "web", "apps", "shop", "legacy", "spare"):
            annotations = {"example.com/owner": name}
            self.admin.create("Namespace", "", name, labels=labels.get(name), annotations=annotations)
            self.cluster.bind(self.alice, "admin", name)
        self.cluster.bind(self.bob, "admin", "apps")
        deciding = rule("get create delete", "approvals.hedgerow.dev")
        self.cluster.grant(self.alice, "web", deciding)
        self.cluster.grant(self.bob, "", deciding, rule("approve", "scopedinstalls.hedgerow.dev"))

    def _tree(self):
        admin, make = self.admin, self._make
        admin.create("LimitRange", "shop", "limits", spec=_limits("2"))
        admin.create("LimitRange", "legacy", "limits", spec=_limits("1"))  # the inherited one needs another name
        admin.create("ResourceQuota", "shop", "pods", spec={"hard": {"pods": "10"}})
        admin.create("NetworkPolicy", "shop", "closed", spec={"podSelector": {}, "policyTypes": ["Ingress"]})
        admin.create("Role", "shop", "reader", rules=[rule("get", "pods")])
        readers = [*subjects("carol"), {"kind": "ServiceAccount", "name": "ci"}]
        admin.create("RoleBinding", "shop", "readers", roleRef=role_ref("Role", "reader"), subjects=readers)
        own = {"labels": {"env": "dev"}, "annotations": {"example.com/note": "for tests"}}
        make("SubNamespace", "shop", "shop-dev", "Placed", **own, maxNamespaces=5, cascade=True)
        make("SubNamespace", "shop-dev", "shop-dev-a", "Placed", expiresAt=_FAR_OFF)
        make("SubNamespace", "shop", "shop-tmp", "Placed")
        make("SubNamespace", "shop", "shop-kept", "Placed", deletionPolicy="Keep")

        make("SubNamespace", "shop", "shop-moved", "Placed")
        self.alice.create("SubNamespace", "shop-dev", "shop-moved", spec={})
        make("Handover", "shop", "move", "Spent", namespace="shop-moved", to="shop-dev")
        self.cluster.reason("SubNamespace", "shop", "shop-moved", "Moved")

        self.alice.create("SubNamespace", "shop", "legacy", spec={})
        make("Handover", "legacy", "adopt", "Spent", by=admin, namespace="legacy", to="shop")
        make("Handover", "spare", "adopt", "Waiting", by=admin, namespace="spare", to="shop")

    def _sharing(self):
        alice, make = self.alice, self._make

        def share(called, copy_name=None, resource="secrets", **offer):
            alice.create("Export", "vault", called, spec={"resource": resource, "to": _TO_WEB, **offer})
            acceptance = {"from": "vault", "export": called, "resource": resource}
            make("Import", "web", called, "Placed", **acceptance, **({"as": copy_name} if copy_name else {}))

        for name in ("db", "withdrawn", "pull", "kept"):
            alice.secret("vault", name)
        share("db", name="db", expiresAt=_FAR_OFF)
        share("withdrawn", name="withdrawn")
        share("kept", name="kept", onSourceMissing="Keep")
        alice.delete("Secret", "vault", "kept")
        self.cluster.reason("Import", "web", "kept", "SourceNotFound")

        data, marks = {"user": "app", "password": "first", "root": "not shared"}, {"a": "1", "b": "2"}
        alice.secret("vault", "api", data, labels=marks, annotations=marks)
        keys = [{"key": "user"}, {"key": "password", "as": "PASSWORD"}]
        share("api", "login", name="api", keys=keys, copyLabels=["b", "a"], copyAnnotations=["a"])

        for name in ("flags", "hosts"):
            alice.create("ConfigMap", "vault", name, labels={"shared": "yes", "kind": name}, data={"a": name})
        among = {"key": "kind", "operator": "In", "values": ["hosts", "flags"]}
        share("chosen", resource="configmaps", selector={"matchLabels": {"shared": "yes"}, "matchExpressions": [among]})

        gold = {"selector": {"matchLabels": _GOLD}, "except": ["legacy"]}
        alice.create("Export", "vault", "pull", spec={"name": "pull", "to": {"all": True}})
        make("ClusterImport", "", "pull", "Placed", **{"from": "vault"}, export="pull", namespaces=gold)

        alice.secret("shop", "family")
        below = {"toDescendants": True, "to": {"except": ["shop-kept"]}}
        make("Export", "shop", "family", "Exported", name="family", **below)

        self.cluster.grant(alice, "", rule("get list create update patch delete", GROUPS))
        alice.create("ResourceGroup", "vault", "group", annotations=CREDENTIAL, spec={"location": "westeurope"})
        self.admin.patch(
            "ResourceGroup", "vault", "group", "status", status={"id": "/subscriptions/0/resourceGroups/g"}
        )
        share("group", resource=GROUPS, name="group")

    def _trust(self):
        admin, alice, make, home = self.admin, self.alice, self._make, "hedgerow-system"
        old, new, own = (text(fixed_authority(name)) for name in ("Old", "New", "Own"))
        pem = {"key": "ca.crt"}

        admin.create("ConfigMap", home, "roots", data={"ca.crt": old})
        stores = {"jks": {"key": "ca.jks"}, "pkcs12": {"key": "ca.p12"}}
        target = {"configMap": pem, "additionalFormats": stores, "namespaceSelector": {"matchLabels": _GOLD}}
        sources = [{"configMap": {"name": "roots", **pem}}]
        make("GlobalBundle", "", "company", "Placed", sources=sources, target=target, retainRemovedFor=_CENTURY)
        admin.patch("ConfigMap", home, "roots", data={"ca.crt": new})
        eventually(lambda: admin.get("GlobalBundle", "", "company")["status"]["certificateCount"] == 2)

        alice.secret("web", "root", {"ca.crt": own})
        sources = [{"secret": {"name": "root", **pem}}, {"bundleRef": {"name": "company"}}]
        marked = {**pem, "metadata": {"labels": {"a": "1"}, "annotations": {"b": "2"}}}
        target = {"configMap": marked, "secret": pem, "additionalFormats": stores}
        make("NamespacedBundle", "web", "ca", "Placed", sources=sources, target=target, retainRemovedFor=_CENTURY)
        alice.rotate("web", "root", **{"ca.crt": text(fixed_authority("Next"))})
        eventually(lambda: admin.get("NamespacedBundle", "web", "ca")["status"]["certificateCount"] == 4)

        for profile in ("LegacyRC2", "LegacyDES", "Modern2023"):
            locked = {"jks": {"key": "ca.jks", "password": "example"}}
            locked["pkcs12"] = {"key": "ca.p12", "password": "example", "profile": profile}
            target = {"configMap": pem, "additionalFormats": locked}
            make("NamespacedBundle", "web", profile.lower(), "Placed", sources=[{"inLine": own}], target=target)

    def _argocd(self):
        admin = self.admin
        for name in ("argocd", "retired"):
            admin.create("Namespace", "", name)
        admin.create("ConfigMap", "argocd", "argocd-cmd-params-cm", data={"server.insecure": "false"})
        admin.secret("argocd", "in-cluster", {"server": SERVER})
        admin.post(_workload("StatefulSet", "argocd", "argocd-application-controller"))
        admin.create("AppProject", "argocd", "shop", spec={"sourceRepos": ["*"]})
        spec = {
            "sourceNamespaces": {"subtreeOf": ["shop"], "names": ["retired"]},
            "destinations": [{"namespaces": {"selector": {"matchLabels": _GOLD}}, "serviceAccount": "deployer"}],
            "extraSourceNamespaces": ["elsewhere"],
            "extraDestinations": [{"server": "https://far.example", "namespace": "shop"}],
            "extraDestinationServiceAccounts": [{"server": "https://far.example", "defaultServiceAccount": "far"}],
        }
        self._make("ArgoProject", "argocd", "shop", "Listed", by=admin, **spec)
        admin.delete("Namespace", "", "retired")
        self.cluster.gone("Namespace", "", "retired")
        admin.create("Namespace", "", "retired")
        eventually(lambda: admin.get("ArgoProject", "argocd", "shop")["status"]["sourceNamespaces"]["withheld"] == 1)
        eventually(lambda: "hedgerow.dev/" in str(admin.get("StatefulSet", "argocd", "argocd-application-controller")))

    def _installs(self):
        admin, alice, make = self.admin, self.alice, self._make
        rbac = [f"{each}.rbac.authorization.k8s.io" for each in ("roles", "rolebindings")]
        kinds = ["configmaps", "secrets", "serviceaccounts", "deployments.apps", *rbac]
        for here in ("apps", "web"):
            admin.create("ServiceAccount", here, "installer")
            admin.create("Role", here, "installer", rules=[rule("get create patch delete", kind) for kind in kinds])
            account = [{"kind": "ServiceAccount", "name": "installer"}]
            admin.create("RoleBinding", here, "installer", roleRef=role_ref("Role", "installer"), subjects=account)
            admin.create("Role", here, "opt-in", rules=[rule("impersonate", "serviceaccounts", "installer")])
            admin.create("RoleBinding", here, "opt-in", roleRef=role_ref("Role", "opt-in"), subjects=subjects(OPERATOR))
        policy = {"approval": "Manual", "separateApprover": True, "allowedSources": ["configMaps"]}
        make("InstallPolicy", "", "reviewed", "Recorded", namespaces={"names": ["apps"]}, **policy)

        def propose(here, name, *manifests, **spec):
            alice.create("ConfigMap", here, f"{name}-source", data={"all.yaml": dumped(*manifests)})
            spec |= {"serviceAccountName": "installer", "source": {"configMaps": [{"name": f"{name}-source"}]}}
            return make("ScopedInstall", here, name, "AwaitingApproval", interval="2s", **spec)

        def decide(user, install, decision):
            here, name = install["metadata"]["namespace"], install["metadata"]["name"]
            spec = {"install": name, "planDigest": install["status"]["plan"]["digest"], "decision": decision}
            make("Approval", here, f"{name}-{decision.lower()}", "Recorded", by=user, **spec)

        decide(self.bob, propose("apps", "app", *_BUNDLE), "Approve")
        decide(alice, propose("web", "manual", config_map("manual"), approval="Manual"), "Approve")
        propose("apps", "waiting", config_map("waiting"))
        held = propose("apps", "held", config_map("held"))  # the denial keeps its approval unspent
        decide(self.bob, held, "Deny")
        self.cluster.reason("ScopedInstall", "apps", "held", "Denied")
        decide(self.bob, held, "Approve")

        chart = {"Chart.yaml": "apiVersion: v2\nname: greeter\nversion: 1.0.0\n", "values.yaml": "word: hello\n"}
        template = dumped(config_map("{{ .Release.Name }}", word="{{ .Values.word }}"))
        alice.create("ConfigMap", "web", "chart", data=chart)
        alice.create("ConfigMap", "web", "templates", data={"greeting.yaml": template})
        source = {"configMaps": [{"name": "chart"}, {"name": "templates", "path": "templates"}]}
        spec = {"serviceAccountName": "installer", "source": source, "values": {"word": "welcome"}}
        make("ScopedInstall", "web", "greeter", "Installed", **spec)
        self.cluster.reason("ScopedInstall", "apps", "app", "Installed")
        self.cluster.reason("ScopedInstall", "web", "manual", "Installed")

    def _references(self):
        admin, make = self.admin, self._make
        labels = {"hedgerow.dev/aggregate-to-references": "true"}
        admin.create("ClusterRole", "", "widgets", labels=labels, rules=[rule("list watch", "widgets.example.com")])
        eventually(lambda: self.cluster.operator().can("list", "widgets.example.com"))
        self.alice.secret("vault", "referred")
        make("Export", "vault", "referred", "Exported", name="referred", mode="Reference", to=_TO_WEB)
        for name in ("referred", "db"):  # only the first has consent
            admin.create("Widget", "web", name, spec={"secretRef": {"namespace": "vault", "name": name}})
        references = [{"path": "spec.secretRef", "resource": "secrets"}]
        for name in ("widgets", "gadgets"):  # the operator may not list gadgets
            make("ReferencePolicy", "", name, "Enforced", resources=[f"{name}.example.com"], references=references)
        eventually(lambda: admin.get("ReferencePolicy", "", "widgets")["status"].get("violationCount") == 1)
        eventually(lambda: admin.get("ReferencePolicy", "", "gadgets")["status"].get("unread"))

    def _team(self):
        admin, make = self.admin, self._make
        self.hedgerow("team", "create", "games", "--owner=user:alice", "--quota=pods=4", "--isolate")
        eventually(lambda: self.alice.can("create", "pods", "games"))
        make("TreeQuota", "games", "jobs", "Enforced", by=admin, hard={"pods": 1}, scopes=["Terminating"])
        make("SubNamespace", "games", "games-pr", "Placed", quota={"pods": 3}, ttl=_CENTURY, maxTtl="7d")
        for name in ("games", "games-pr"):
            eventually(lambda here=name: self.alice.create("Pod", here, "server", spec=pod()))
        await_use(self.cluster, "games", {"pods": "2"})

        self.alice.secret("vault", "registry", {".dockerconfigjson": "{}"}, type="kubernetes.io/dockerconfigjson")
        self.alice.create("ServiceAccount", "web", "puller")
        make("Export", "vault", "registry", "Exported", name="registry", to=_TO_WEB)
        uses = {"imagePullSecretFor": ["puller"], "restartWorkloads": True}
        make("Import", "web", "registry", "Placed", **{"from": "vault"}, export="registry", **uses)

        sources = [{"inLine": text(fixed_authority("Mounted"))}]
        make("GlobalBundle", "", "mounted", "Placed", sources=sources, target={"clusterTrustBundle": {}})

    def _history(self):
        """An install with two stored revisions and a claim."""
        alice, claims = self.alice, "persistentvolumeclaims"
        self.admin.create("Role", "web", "claims", rules=[rule("get create patch delete", claims)])
        account = [{"kind": "ServiceAccount", "name": "installer"}]
        self.admin.create("RoleBinding", "web", "claims", roleRef=role_ref("Role", "claims"), subjects=account)
        room = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        files = dumped(
            config_map("store", word="{{ .Values.word }}"), manifest("PersistentVolumeClaim", "", "store", spec=room)
        )
        alice.create("ConfigMap", "web", "store-templates", data={"all.yaml": files})
        alice.create("ConfigMap", "web", "store-values", data={"values.yaml": "word: one"})
        spec = {
            "serviceAccountName": "installer",
            "source": {"configMaps": [{"name": "chart"}, {"name": "store-templates", "path": "templates"}]},
            "valuesFrom": [{"configMap": {"name": "store-values"}}],
            "approval": "Automatic",
            "timeout": _CENTURY,
        }
        self._make("ScopedInstall", "web", "store", "Progressing", **spec)
        if self.cluster.lab.has_node:  # and so a volume controller
            disk = {"capacity": {"storage": "1Gi"}, "accessModes": room["accessModes"], "hostPath": {"path": "/disk"}}
            self.admin.create("PersistentVolume", "", "store", spec=disk)
        else:
            self.admin.patch("PersistentVolumeClaim", "web", "store", "status", status={"phase": "Bound"})
        self.cluster.reason("ScopedInstall", "web", "store", "Installed")
        alice.patch("ConfigMap", "web", "store-values", data={"values.yaml": "word: two"})
        eventually(lambda: alice.get("ScopedInstall", "web", "store")["status"]["history"][-1]["number"] == 2)
        self.cluster.reason("ScopedInstall", "web", "store", "Installed")

    def _authors(self):
        """dave has left. Argo CD's account, which no value lists, has written what a team pushed."""
        admin, dave = self.admin, self.cluster.bind(self.cluster.user("dave"), "admin", "vault")
        self.alice.secret("vault", "left")
        self._make("Export", "vault", "left", "Exported", by=dave, name="left", to=_TO_WEB)
        self._make("Import", "web", "left", "Placed", **{"from": "vault"}, export="left")
        self.cluster.revoke(dave, "vault")
        author_condition(self.cluster, "Export", "vault", "left", "False")

        groups = ["system:serviceaccounts", "system:serviceaccounts:argocd"]
        argocd = self.cluster.user("system:serviceaccount:argocd:argocd-application-controller", groups)
        self.cluster.bind(argocd, "cluster-admin")
        self._make("SubNamespace", "shop", "shop-synced", "Placed", by=argocd)
        sources = [{"configMap": {"name": "roots", "key": "ca.crt"}}]
        self._make("GlobalBundle", "", "synced", "Placed", by=argocd, sources=sources)
        admin.create("AppProject", "argocd", "synced", spec={})
        self._make("ArgoProject", "argocd", "synced", "Listed", by=argocd, sourceNamespaces=_TO_WEB)


ON_THE_CLUSTER = (
    "tree shop -o json",
    "plan app -n apps -o json",
    "plan waiting -n apps -o json",
    "why secret/db -n web -o json",
    "why secret/absent -n web -o json",
    "why namespace/shop-dev -o json",
    "history store -n web -o json",
    "team delete games --dry-run -o json",
)
ON_FILES = (
    "audit risky.yaml --suppress suppressions.yaml -o json",
    "audit risky.yaml --suppress suppressions.yaml -o sarif",
    "diff after.yaml --base before.yaml --offline -o json",
    "plan bundle.yaml -n apps --name app --config-map app-source -o json",
    "plan bundle.yaml -n apps --name app --config-map app-source --rbac -o json",
    f"share secret/db -n vault --to web,apps --key password=PASSWORD --rename login --expires {_FAR_OFF} "
    "--dry-run -o json",
    "ns create shop-dev -n shop --label env=dev --max-namespaces 5 --cascade --dry-run -o json",
    "convert others.yaml -o json",
)


def write_inputs(folder):
    """The files that ON_FILES names."""
    namespaces = [manifest("Namespace", "", name) for name in ("vault", "web", "shop")]

    def shared(name, **offer):
        return [
            manifest("Secret", "vault", name, stringData={"a": "1", "b": "2"}),
            manifest("Export", "vault", name, spec={"name": name, "to": _TO_WEB, **offer}),
            manifest("Import", "web", name, spec={"from": "vault", "export": name}),
        ]

    reflector = "reflector.v1.k8s.emberstack.com"
    bundle = {"sources": [{"configMap": {"name": "roots", "key": "ca.crt"}}], "target": {"configMap": {"key": "ca"}}}
    git = {"type": "git", "git": {"repository": "https://git.example/app", "ref": {"tag": "v1"}}}
    rukpak = {"installNamespace": "web", "provisionerClassName": "core-rukpak-io-plain", "source": git}
    files = {
        "suppressions.yaml": [[{"rule": "reflector-open", "object": "secrets/vault/open", "reason": "Known."}]],
        "bundle.yaml": [*_BUNDLE, manifest("ClusterRole", "", "wide", rules=[rule("*", "secrets")])],
        "before.yaml": [*namespaces, *shared("old"), *shared("narrowed")],
        "after.yaml": [
            *namespaces,
            *shared("new"),
            *shared("narrowed", keys=[{"key": "a"}]),
            *shared("one"),
            manifest("Import", "web", "rival", spec={"from": "vault", "export": "new", "as": "one"}),
            manifest("Role", "shop", "reader", rules=[rule("get", "pods")]),
            manifest("SubNamespace", "shop", "shop-dev", spec={}),
        ],
        "others.yaml": [
            *namespaces,
            manifest("HierarchyConfiguration", "web", "hierarchy", spec={"parent": "shop"}),
            manifest("Secret", "vault", "db", annotations={f"{reflector}/reflection-allowed": "true"}),
            manifest("Secret", "web", "db", annotations={f"{reflector}/reflects": "vault/db"}),
            manifest("Bundle", "", "company", spec=bundle),
            manifest("BundleDeployment", "", "app", spec=rukpak),
            manifest("AppProject", "argocd", "shop", spec={"sourceNamespaces": ["sho*"]}),
            manifest("Stack", "shop", "app", spec=stack("vault")),
        ],
    }
    folder.mkdir()
    shutil.copy(RISKY, folder)
    for name, documents in files.items():
        (folder / name).write_text(dumped(*documents))
