"""A short life of each feature. Each sets its scene, yields, and then takes its steps."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.api import encoded, eventually, manifest
from tests.support.certificates import authority, canonical, text
from tests.support.charts import chart, hook, template
from tests.support.cluster import OPERATOR, role_ref, rule, subjects
from tests.support.family import LIMIT_RANGE, line_of, origins
from tests.support.installs import config_map, dumped
from tests.support.traffic import CLOSED, DATABASE, NO_EGRESS, admitted, offer, request, written
from tests.support.widgets import WIDGETS

ROOTS = [authority(f"root {number}") for number in range(3)]
TEMPLATE = {"spec": {"containers": [{"name": "a", "image": "a"}]}}
VALUES = {"sharing": {"standIns": [{"resource": "podtemplates", "from": ["cloud"], "fields": ["template"]}]}}


class Scenario(NamedTuple):
    play: Callable
    kinds: tuple[str, ...]  # whose state is compared
    watched: tuple[str, ...]  # whose events its withdrawals and recreations cause


def sharing(run):
    admin, reason = run.admin, run.cluster.reason
    owner, first, second, taken, outsider = map(run.namespace, ("owner", "first", "second", "taken", "outsider"))
    admin.secret(owner, "db")
    run.bystander(admin.secret(taken, "db", {"password": "theirs"}))
    for each in (first, second, taken, outsider):
        admin.create("Import", each, "db", spec={"from": owner})
    run.never(outsider, '"data"')
    run.never(first, encoded({"": "after the withdrawal"})[""])
    yield
    with run.step(lambda: reason("Import", second, "db", "Placed") and reason("Import", taken, "db", "Conflict")):
        admin.create("Export", owner, "db", spec={"name": "db", "to": {"names": [first, second, taken]}})
    with run.step(
        lambda: admin.values(first, "db") == admin.values(second, "db") == {"password": "typed"}, "recreation"
    ):
        admin.delete("Secret", owner, "db")
        admin.secret(owner, "db", {"password": "typed"}, type="example.com/other")
    with run.step(lambda: admin.values(second, "db") == {"password": "after the withdrawal"}, "withdrawal"):
        admin.patch("Export", owner, "db", spec={"to": {"names": [second, taken]}})
        admin.rotate(owner, "db", password="after the withdrawal")
    with run.step(lambda: reason("Import", second, "db", "NotExported"), "recreation"), run.operator_paused():
        admin.delete("Secret", second, "db")
        run.bystander(admin.secret(second, "db", {"password": "theirs now"}))
        admin.delete("Export", owner, "db")


def sharing_by_label(run):
    admin, tier = run.admin, f"{run.prefix}tier"
    owner, stays, leaves = (
        run.namespace("owner"),
        *(run.namespace(each, labels={tier: "gold"}) for each in ("stays", "leaves")),
    )
    admin.secret(owner, "db")
    for each in (stays, leaves):
        admin.create("Import", each, "db", spec={"from": owner})
    run.never(leaves, encoded({"": "after the withdrawal"})[""])
    yield
    with run.step(lambda: admin.values(stays, "db") and admin.values(leaves, "db")):
        chosen = {"selector": {"matchLabels": {tier: "gold"}}, "allowUnprotectedLabels": True}
        admin.create("Export", owner, "db", spec={"name": "db", "to": chosen})
    with run.step(
        lambda: admin.values(leaves, "db") is None and "after" in str(admin.values(stays, "db")), "withdrawal"
    ):
        admin.label(leaves, {tier: None})
        admin.rotate(owner, "db", password="after the withdrawal")


def acceptance(run):
    """The owner offers throughout; each receiver stops accepting in another way."""
    admin, tier, name = run.admin, f"{run.prefix}tier", f"{run.prefix}db"
    owner, stays, imports, named = map(run.namespace, ("owner", "stays", "imports", "named"))
    labelled = run.namespace("labelled", labels={tier: "gold"})
    chosen = {"names": [stays, named], "selector": {"matchLabels": {tier: "gold"}}, "allowUnprotectedLabels": True}
    admin.secret(owner, "db")
    admin.create("Import", imports, "db", spec={"from": owner})
    admin.create("ClusterImport", "", name, spec={"from": owner, "namespaces": chosen})
    withdrawals = {
        imports: lambda: admin.delete("Import", imports, "db"),
        named: lambda: admin.patch("ClusterImport", "", name, spec={"namespaces": {"names": [stays]}}),
        labelled: lambda: admin.label(labelled, {tier: None}),
    }
    values = {each: f"after withdrawal {number}" for number, each in enumerate(withdrawals)}
    for receiver, value in values.items():
        run.never(receiver, encoded({"": value})[""])
    yield
    with run.step(lambda: all(admin.values(each, "db") for each in (stays, *withdrawals))):
        admin.create("Export", owner, "db", spec={"name": "db", "to": {"names": [stays, *withdrawals]}})
    for receiver, withdraw in withdrawals.items():

        def is_over(receiver=receiver):
            return (admin.values(receiver, "db"), admin.values(stays, "db")) == (None, {"password": values[receiver]})

        with run.step(is_over, "withdrawal"):
            withdraw()
            admin.rotate(owner, "db", password=values[receiver])


def traffic(run):
    """The owner's one policy loses a receiver just as it gains another."""
    admin, reason = run.admin, run.cluster.reason
    owner, stays, leaves, late, outsider = map(run.namespace, ("owner", "stays", "leaves", "late", "outsider"))
    run.bystander(admin.create("NetworkPolicy", owner, "closed", spec=CLOSED))
    run.bystander(admin.create("NetworkPolicy", stays, "no-egress", spec=NO_EGRESS))
    admin.create("Service", owner, "db", spec={**DATABASE, "clusterIP": "None"})
    for receiver in (stays, leaves, outsider):
        admin.create("Import", receiver, "db", spec=request(owner))
    run.never(owner, outsider)
    yield
    with run.step(lambda: reason("Import", stays, "db", "Placed") and reason("Import", leaves, "db", "Placed")):
        admin.create("Export", owner, "db", spec=offer(to={"names": [stays, leaves, late]}))
    with run.step(
        lambda: admitted(admin, owner) == {stays, late} and not admin.get("Service", leaves, "db"), "withdrawal"
    ):
        admin.delete("Import", leaves, "db")
        admin.create("Import", late, "db", spec=request(owner))
    with run.step(lambda: not (written(admin, owner) or written(admin, stays)), "withdrawal"):
        admin.delete("Export", owner, "db")


def namesake(run):
    """A child loses the label that it inherits by; then strangers take its name, and another child's parent's."""
    admin, root = run.admin, run.namespace("root")
    child, narrowed = f"{root}-a", {"propagate.hnc.x-k8s.io/select": "env=dev"}
    parent = run.namespace("parent")
    for above in (root, parent):
        admin.create("SubNamespace", above, f"{above}-a", spec={"deletionPolicy": "Keep"})
        run.cluster.reason("SubNamespace", above, f"{above}-a", "Placed")
        admin.delete("SubNamespace", above, f"{above}-a")
    run.never(f"{parent}-a", encoded({"": "the stranger's"})[""])
    admin.label(child, {"env": "dev"})
    admin.secret(root, "db")
    run.never(child, "after-the-label")
    run.never(child, encoded({"": "for the tree alone"})[""])
    yield
    with run.step(lambda: admin.values(child, "db") and admin.get("Role", child, "dev")):
        admin.create("Export", root, "db", spec={"name": "db", "toDescendants": True})
        admin.create("Role", root, "dev", annotations=narrowed, rules=[rule("get", "pods")])
    with run.step(lambda: admin.get("Role", child, "dev") is None, "withdrawal"):
        admin.label(child, {"env": None})
        admin.patch("Role", root, "dev", rules=[rule("get", "pods", "after-the-label")])
    with run.step(lambda: run.cluster.reason("Export", parent, "db", "Exported"), "recreation"):
        for each in (child, parent):
            admin.delete("Namespace", "", each)
        for each in (child, parent):
            eventually(lambda name=each: admin.get("Namespace", "", name) is None, 60)
            admin.create("Namespace", "", each)
        admin.rotate(root, "db", password="for the tree alone")
        admin.secret(parent, "db", {"password": "the stranger's"})
        admin.create("Export", parent, "db", spec={"name": "db", "toDescendants": True})


def tree(run):
    admin, cluster = run.admin, run.cluster
    old, new = run.namespace("old", labels={"pod-security.kubernetes.io/enforce": "baseline"}), run.namespace("new")
    child, leaf = f"{old}-a", f"{old}-a-b"
    admin.create("LimitRange", old, "limits", spec=LIMIT_RANGE)
    admin.create("RoleBinding", old, "team", roleRef=role_ref("ClusterRole", "view"), subjects=subjects("old-team"))
    run.bystander(
        admin.create("RoleBinding", new, "new", roleRef=role_ref("ClusterRole", "view"), subjects=subjects("new-team"))
    )
    run.never(new, "old-team")
    yield

    def role():
        return (admin.get("RoleBinding", leaf, "team") or {}).get("roleRef", {}).get("name")

    with run.step(lambda: cluster.reason("SubNamespace", old, child, "Placed")):
        admin.create("SubNamespace", old, child)
    with run.step(lambda: cluster.reason("SubNamespace", child, leaf, "Placed")):
        admin.create("SubNamespace", child, leaf)
    with run.step(lambda: role() == "edit", "recreation"):
        admin.delete("RoleBinding", old, "team")
        admin.create("RoleBinding", old, "team", roleRef=role_ref("ClusterRole", "edit"), subjects=subjects("old-team"))
    with run.step(
        lambda: line_of(cluster, leaf) == [child, new] and list(origins(cluster, "RoleBinding", leaf)) == ["new"],
        "withdrawal",
    ):
        admin.create("SubNamespace", new, child)
        admin.create("Handover", old, "move", spec={"namespace": child, "to": new})
    with run.step(lambda: admin.get("Namespace", "", leaf) is None, "withdrawal"):
        admin.delete("SubNamespace", child, leaf)


def trust(run):
    admin, org = run.admin, f"{run.prefix}org"
    team, outsider = run.namespace("team", labels={org: "yes"}), run.namespace("outsider")
    run.bystander(admin.create("ConfigMap", outsider, org, data={"ca.crt": "theirs"}))
    admin.secret(team, "own", {"ca.crt": text(ROOTS[1])})
    run.never(outsider, "CERTIFICATE")
    target = {"configMap": {"key": "ca.crt"}}
    yield

    def holds(name, *roots):
        return (admin.get("ConfigMap", team, name) or {}).get("data") == {"ca.crt": canonical(*roots)}

    with run.step(lambda: holds(org, ROOTS[0])):
        selected = {**target, "namespaceSelector": {"matchLabels": {org: "yes"}}}
        admin.create("GlobalBundle", "", org, spec={"sources": [{"inLine": text(ROOTS[0])}], "target": selected})
    with run.step(lambda: holds("ca", *ROOTS[:2])):
        sources = [{"bundleRef": {"name": org}}, {"secret": {"name": "own", "key": "ca.crt"}}]
        admin.create("NamespacedBundle", team, "ca", spec={"sources": sources, "target": target})
    with run.step(lambda: holds("ca", ROOTS[0], ROOTS[2]), "recreation"):
        admin.delete("Secret", team, "own")
        admin.secret(team, "own", {"ca.crt": text(ROOTS[2])})
    with run.step(lambda: holds("ca", ROOTS[2]) and admin.get("ConfigMap", team, org) is None, "withdrawal"):
        admin.label(team, {org: None})
    with run.step(lambda: holds("renamed", ROOTS[2]) and admin.get("ConfigMap", team, "ca") is None):
        admin.delete("Secret", team, "own")
        run.cluster.reason("NamespacedBundle", team, "ca", "SourceNotFound")
        admin.patch("NamespacedBundle", team, "ca", spec={"target": {"configMap": {"name": "renamed"}}})
    with run.step(lambda: not any(org in name for name in admin.names("ConfigMap", "hedgerow-system")), "withdrawal"):
        admin.delete("GlobalBundle", "", org)


def argocd(run):
    admin, name = run.admin, f"{run.prefix}project"
    first, second, outsider = map(run.namespace, ("first", "second", "outsider"))
    admin.create("AppProject", "argocd", name, spec={"description": "theirs"})
    run.bystander(admin.create("AppProject", "argocd", f"{name}-other", spec={"sourceNamespaces": [first]}))
    run.never("argocd", outsider)
    yield

    def lists(*names):
        held = [each for each in (first, second) if admin.get("Namespace", "", each)["metadata"].get("finalizers")]
        return admin.get("AppProject", "argocd", name)["spec"].get("sourceNamespaces") == held == list(names)

    with run.step(lambda: lists(first, second)):
        admin.create("ArgoProject", "argocd", name, spec={"sourceNamespaces": {"names": [first, second]}})
    with run.step(lambda: lists(first), "withdrawal"):
        admin.patch("ArgoProject", "argocd", name, spec={"sourceNamespaces": {"names": [first]}})
    with run.step(lambda: lists(second) and run.cluster.reason("ArgoProject", "argocd", name, "Listed"), "recreation"):
        admin.delete("ArgoProject", "argocd", name)
        admin.create("ArgoProject", "argocd", name, spec={"sourceNamespaces": {"names": [second]}})


def references(run):
    admin, name = run.admin, f"{run.prefix}policy"
    owner, team = run.namespace("owner"), run.namespace("team")
    for each in admin.names("ReferencePolicy"):  # of earlier runs
        admin.delete("ReferencePolicy", "", each)
    for each in admin.list("Widget"):
        admin.delete("Widget", each["metadata"]["namespace"], each["metadata"]["name"])
    crossing = {"source": {"namespace": owner, "name": "db"}}
    run.bystander(eventually(lambda: run.cluster.admin.create("Widget", team, "w", spec=crossing)))  # once they are off
    consent = {"mode": "Reference", "name": "db", "to": {"names": [team]}}
    yield

    def violations(count):
        return run.cluster.reason("ReferencePolicy", "", name, "Enforced")["status"]["violationCount"] == count

    with run.step(lambda: violations(1)):
        admin.create(
            "ReferencePolicy",
            "",
            name,
            spec={"resources": [WIDGETS], "references": [{"path": "spec.source", "resource": "secrets"}]},
        )
    with run.step(lambda: violations(0)):
        admin.create("Export", owner, "db", spec=consent)
    with run.step(lambda: violations(1), "recreation"):
        admin.delete("Export", owner, "db")
        admin.create("Export", owner, "db", spec={**consent, "name": "other"})


def stand_ins(run):
    admin, name, team = run.admin, f"{run.prefix}owner", run.namespace("team")
    admin.create("PodTemplate", "cloud", name, template=TEMPLATE)
    admin.create("Import", team, "owner", spec={"from": "cloud", "resource": "podtemplates", "export": name})
    run.never(team, "after-the-withdrawal")
    yield
    with run.step(lambda: run.cluster.reason("Import", team, "owner", "Placed")):
        admin.create("Export", "cloud", name, spec={"resource": "podtemplates", "name": name, "to": {"names": [team]}})
    with run.step(
        lambda: admin.get("PodTemplate", team, name) is None and admin.get("ConfigMap", team, "child"), "withdrawal"
    ):
        owner = {
            "apiVersion": "v1",
            "kind": "PodTemplate",
            "name": name,
            "uid": admin.get("PodTemplate", team, name)["metadata"]["uid"],
        }
        # The collector orphans only what it has seen. It has seen the child once it has taken the later stray.
        for called, reference in (("child", owner), ("stray", {**owner, "name": "none", "uid": f"{run.prefix}none"})):
            body = manifest("ConfigMap", team, called)
            admin.post({**body, "metadata": {**body["metadata"], "ownerReferences": [reference]}})
        eventually(lambda: admin.get("ConfigMap", team, "stray") is None, 120)
        admin.delete("Export", "cloud", name)
        admin.patch("PodTemplate", "cloud", name, template={"metadata": {"labels": {"after-the-withdrawal": "yes"}}})


def _installer(admin, here, *more):
    admin.create("ServiceAccount", here, "installer")
    roles = {
        "installer": [rule("get create patch delete", "configmaps"), *more],
        "opt-in": [rule("impersonate", "serviceaccounts", "installer")],
    }
    for (name, granted), user in zip(roles.items(), (f"system:serviceaccount:{here}:installer", OPERATOR), strict=True):
        admin.create("Role", here, name, rules=granted)
        admin.create("RoleBinding", here, name, roleRef=role_ref("Role", name), subjects=subjects(user))


def install(run):
    admin, here = run.admin, run.namespace("apps")
    _installer(admin, here)
    for version, names in (("v1", "ab"), ("v2", "bc")):
        run.bystander(
            admin.create(
                "ConfigMap",
                here,
                version,
                data={"all.yaml": dumped(*(config_map(name, version=version) for name in names))},
            )
        )
    yield

    def installed(*names):
        return admin.names("ConfigMap", here) - {"v1", "v2", "kube-root-ca.crt"} == set(names)

    with run.step(lambda: installed("a", "b") and run.cluster.reason("ScopedInstall", here, "app", "Installed")):
        admin.create(
            "ScopedInstall",
            here,
            "app",
            spec={"serviceAccountName": "installer", "source": {"configMaps": [{"name": "v1"}]}},
        )
    with run.step(
        lambda: installed("b", "c") and run.cluster.reason("ScopedInstall", here, "app", "Installed"), "withdrawal"
    ):
        admin.patch("ScopedInstall", here, "app", spec={"source": {"configMaps": [{"name": "v2"}]}})
    with run.step(lambda: admin.get("ScopedInstall", here, "app") is None, "recreation"), run.operator_paused():
        admin.delete("ConfigMap", here, "b")
        run.bystander(admin.create("ConfigMap", here, "b", data={"version": "theirs"}))
        admin.delete("ScopedInstall", here, "app")


def hooks(run):
    """The harness counts how often each object is created and deleted, so a hook that ran twice would show."""
    admin, here = run.admin, run.namespace("apps")
    _installer(admin, here, rule("get create patch", "secrets"))
    admin.create("ConfigMap", here, "chart", data=chart())
    templates = {
        "main.yaml": template("main", at=".Values.at"),
        "before.yaml": template("before", annotations=hook("pre-install,pre-upgrade,pre-delete"), at=".Values.at"),
        "after.yaml": template("after", annotations=hook("post-install,post-upgrade", 0, "hook-succeeded"), a='"b"'),
    }
    admin.create("ConfigMap", here, "templates", data=templates)
    source = {"configMaps": [{"name": "chart"}, {"name": "templates", "path": "templates"}]}
    yield

    def installed():
        return run.cluster.reason("ScopedInstall", here, "app", "Installed")

    with run.step(installed):
        admin.create(
            "ScopedInstall",
            here,
            "app",
            spec={"serviceAccountName": "installer", "source": source, "values": {"at": 1}},
        )
    with run.step(installed):
        admin.patch("ScopedInstall", here, "app", spec={"values": {"at": 2}})
    with run.step(lambda: admin.get("ScopedInstall", here, "app") is None, "withdrawal"):
        admin.delete("ScopedInstall", here, "app")


SCENARIOS = {
    "sharing": Scenario(sharing, ("Secret", "Export", "Import"), ("Secret", "Export")),
    "labels": Scenario(sharing_by_label, ("Secret", "Export", "Import"), ("Namespace",)),
    "acceptance": Scenario(
        acceptance, ("Secret", "Export", "Import", "ClusterImport@-"), ("Import", "ClusterImport", "Namespace")
    ),
    "traffic": Scenario(
        traffic, ("NetworkPolicy", "Service", "Export", "Import"), ("Import", "Export", "NetworkPolicy")
    ),
    "namesake": Scenario(namesake, ("Secret", "Export", "Role"), ("Namespace",)),
    "tree": Scenario(
        tree,
        ("LimitRange", "RoleBinding", "SubNamespace", "Handover"),
        ("Namespace", "RoleBinding", "SubNamespace", "Handover"),
    ),
    "trust": Scenario(
        trust,
        ("ConfigMap", "ConfigMap@hedgerow-system", "NamespacedBundle", "GlobalBundle@-"),
        ("Namespace", "Secret", "ConfigMap", "GlobalBundle"),
    ),
    "argocd": Scenario(argocd, ("AppProject@argocd", "ArgoProject@argocd"), ("ArgoProject",)),
    "references": Scenario(references, ("Export", "ReferencePolicy@-"), ("Export",)),
    "stand-ins": Scenario(stand_ins, ("PodTemplate", "ConfigMap", "Import", "Export@cloud"), ("Export", "PodTemplate")),
    "install": Scenario(install, ("ConfigMap", "ScopedInstall"), ("ScopedInstall", "ConfigMap")),
    "hooks": Scenario(hooks, ("ConfigMap", "ScopedInstall"), ("ScopedInstall",)),
}
