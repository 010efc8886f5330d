"""Estates of any size, each of which is large in one way. Ten times the size is ten times the objects and results."""

from hedgerow.api.labels import REFLECTOR_PREFIX, TEAM
from hedgerow.api.uses import INGRESS_CLASSES
from tests.support import capsule, copiers, traffic, uses
from tests.support.api import encoded, manifest
from tests.support.cluster import role_ref, rule, subjects
from tests.support.operators import kustomization, stack

TEAM_SIZE = 10
DEPTH = 5


def namespace(name, **labels):
    return manifest("Namespace", "", name, labels)


def secret(home, name="db", **metadata):
    return manifest("Secret", home, name, data=encoded({"password": "x"}), **metadata)


def binding(home, name, user, role="admin"):
    return manifest("RoleBinding", home, name, roleRef=role_ref("ClusterRole", role), subjects=subjects(user))


def workload(home, name):
    template = {"metadata": {"labels": {"app": name}}, "spec": uses.CONTAINERS}
    return manifest("Deployment", home, name, spec={"template": template})


def neighbours(size):
    return [(f"ns-{number}", f"ns-{number ^ 1}") for number in range(size)]


def by_label(size):
    """Each namespace exports to its team by label, and its neighbour takes that."""
    for number, (name, neighbour) in enumerate(neighbours(size)):
        team = {TEAM: f"team-{number // TEAM_SIZE}"}
        yield from (namespace(name, **team), secret(name), binding(name, "owner", f"owner-of-{name}"))
        yield manifest("Export", name, "db", spec={"name": "db", "to": {"selector": {"matchLabels": team}}})
        yield manifest("Import", name, "theirs", spec={"from": neighbour, "export": "db", "as": "theirs"})


def trees(size):
    """Two trees of chains, down which a binding is inherited."""
    for root in ("ns-0", "ns-1"):
        yield from (namespace(root), secret(root), binding(root, "owner", f"owner-of-{root}"))
    for number in range(2, size):
        parent = number - 1 if (number - 2) % DEPTH else number // DEPTH % 2
        yield manifest("SubNamespace", f"ns-{parent}", f"ns-{number}", spec={})


def copies(size):
    """One Secret is copied everywhere, and each namespace has its own reader."""
    yield secret("ns-0")
    yield manifest("Export", "ns-0", "db", spec={"name": "db", "to": {"all": True}})
    yield manifest("ClusterImport", "", "db", spec={"from": "ns-0", "as": "copy", "namespaces": {"all": True}})
    for name, _ in neighbours(size):
        yield from (namespace(name), binding(name, "owner", f"owner-of-{name}"))


def vault(size):
    """One namespace holds a Secret for each other, which is offered by name or by label."""
    yield from (namespace("ns-0"), secret("ns-0"), binding("ns-0", "owner", "owner-of-ns-0"))
    for number in range(1, size):
        name, team = f"ns-{number}", {TEAM: f"team-{number}"}
        yield from (namespace(name, **team), secret("ns-0", name))
        chosen = {"names": [name]} if number % 2 else {"selector": {"matchLabels": team}}
        yield manifest("Export", "ns-0", name, spec={"name": name, "to": chosen})
        if number % 4 < 2:
            yield manifest("Import", name, "db", spec={"from": "ns-0", "export": name})
        else:
            yield manifest("ClusterImport", "", name, spec={"from": "ns-0", "export": name, "namespaces": chosen})


def importer(size):
    """One user may import into every second namespace, and each of the others offers a Secret to one of those."""
    rules = [rule("create", "imports.hedgerow.dev"), rule("get list create update patch delete", "secrets")]
    yield manifest("ClusterRole", "", "importer", rules=rules)
    for name, neighbour in neighbours(size)[::2]:
        yield from (namespace(name), binding(name, "imports", "owner-of-ns-0", "importer"))
        yield from (namespace(neighbour), secret(neighbour))
        yield manifest("Export", neighbour, "db", spec={"name": "db", "to": {"names": [name]}})


def bindings(size):
    """In each namespace a user runs Pods, and an account reads the neighbour's Secrets and a shared one."""
    yield manifest("ClusterRole", "", "deployer", rules=[rule("create", "deployments.apps")])
    yield manifest("ClusterRole", "", "reader", rules=[rule("get", "secrets")])
    for name, neighbour in neighbours(size):
        account = [{"kind": "ServiceAccount", "namespace": name, "name": "app"}]
        yield from (namespace(name), secret(name), binding(name, "ci", f"owner-of-{name}", "deployer"))
        for home in dict.fromkeys((neighbour, "ns-0")):
            yield manifest("RoleBinding", home, name, roleRef=role_ref("ClusterRole", "reader"), subjects=account)


def policies(size):
    """Each namespace admits its team by label, and connects to its neighbour's Service by consent."""
    for number, (name, neighbour) in enumerate(neighbours(size)):
        team = {TEAM: f"team-{number // 2}"}
        yield from (namespace(name, **team), workload(name, "db"))
        yield manifest("Service", name, "db", spec=traffic.DATABASE)
        yield manifest(
            "NetworkPolicy", name, "team", spec=traffic.admitting({"namespaceSelector": {"matchLabels": team}})
        )
        yield manifest("Export", name, "db", spec=traffic.offer(to={"names": [neighbour]}))
        yield manifest("Import", name, "db", spec=traffic.request(neighbour, export="db", **{"as": "theirs"}))


def crowded(size):
    """One namespace has all the workloads, each with its Service and its NetworkPolicy."""
    yield from (namespace("ns-0"), namespace("ns-1"))
    for name in ("db", *(f"app-{number}" for number in range(1, size))):
        yield workload("ns-0", name)
        yield manifest("Service", "ns-0", name, spec={**traffic.DATABASE, "selector": {"app": name}})
        spec = {**traffic.admitting(traffic.named("ns-1")), "podSelector": traffic.pods(app=name)}
        yield manifest("NetworkPolicy", "ns-0", name, spec=spec)


def hosts(size):
    """Each namespace holds a domain, routes a host of it, and lends another to its neighbour."""
    for name, neighbour in neighbours(size):
        yield namespace(name)
        yield manifest("ClusterExport", "", name, spec=uses.offer("hostnames", f"*.{name}.example", names=[name]))
        yield manifest("Export", name, "api", spec=uses.loan(f"api.{name}.example", neighbour))
        yield manifest("Ingress", name, "web", spec=uses.ingress(f"www.{name}.example", f"api.{neighbour}.example"))


def references(size):
    """Each namespace has a Stack and a Kustomization that reach into its neighbour, and an AppProject."""
    for name, neighbour in neighbours(size):
        yield from (namespace(name), secret(name))
        yield manifest("Stack", name, "web", spec=stack(neighbour))
        yield manifest("Kustomization", name, "web", spec=kustomization(targetNamespace=neighbour))
        destinations = [{"server": "*", "namespace": pattern} for pattern in (name, f"{name}-*")]
        yield manifest("AppProject", "argocd", name, spec={"destinations": destinations})


def other_copiers(size):
    """Each namespace has its neighbour given a Secret by each of four tools."""
    for name, neighbour in neighbours(size):
        switches = dict.fromkeys(("reflection-allowed", "reflection-auto-enabled"), "true")
        reflected = {REFLECTOR_PREFIX + key: value for key, value in switches.items()}
        reflected[f"{REFLECTOR_PREFIX}reflection-allowed-namespaces"] = neighbour
        yield from (namespace(name), secret(name), secret(name, f"{name}-reflected", annotations=reflected))
        yield secret(name, f"{name}-replicated", annotations={"replicator.v1.mittwald.de/replicate-to": neighbour})
        source = {"namespace": name, "name": "db"}
        data = {"valueFrom": {"secretKeyRef": source}}
        yield copiers.cluster_secret(name, matchNamespace=[f"{neighbour}$"], data=data)
        cloned = copiers.cloning({"name": "cloned", "clone": source}, match=copiers.namespaces_with(names=[neighbour]))
        yield {**cloned, "metadata": {"name": name}}


def hnc(size):
    """HNC's trees, in each of which a binding is propagated."""
    for number, (name, _) in enumerate(neighbours(size)):
        yield namespace(name)
        if number % TEAM_SIZE:
            yield manifest("HierarchyConfiguration", name, "hierarchy", spec={"parent": f"ns-{number - 1}"})
        else:
            yield binding(name, "owner", f"owner-of-{name}")


def tenants(size):
    """Capsule's Tenants, of two namespaces each."""
    for number in range(size // 2):
        name = f"team-{number}"
        owners = [{"kind": "User", "name": f"owner-of-{name}"}]
        tenant = capsule.tenant(
            name, owners=owners, ingressOptions={"allowedHostnames": {"allowed": [f"{name}.example"]}}
        )
        tenant["metadata"]["uid"] = name
        yield tenant
        for member in (f"{name}-dev", f"{name}-prod"):
            yield capsule.owned(namespace(member, **{capsule.LABEL: name}), by=name, uid=name)


def hub(size):
    """One namespace offers each other a Service, a Secret to refer to, and a host; the cluster offers it a class."""
    yield from (namespace("ns-0"), secret("ns-0"), manifest("Service", "ns-0", "db", spec=traffic.DATABASE))
    yield manifest("NetworkPolicy", "ns-0", "closed", spec=traffic.CLOSED)
    yield manifest("ClusterExport", "", "hosts", spec=uses.offer("hostnames", "*.example.com", names=["ns-0"]))
    for name, _ in neighbours(size)[1:]:
        to, host = {"selector": {"matchLabels": {TEAM: name}}}, f"{name}.example.com"
        yield namespace(name, **{TEAM: name})
        yield manifest("Export", "ns-0", f"db-{name}", spec=traffic.offer(to=to))
        yield manifest("Import", name, "db", spec=traffic.request("ns-0"))
        yield manifest("Export", "ns-0", f"secret-{name}", spec={"mode": "Reference", "name": name, "to": to})
        yield manifest("Stack", name, "web", spec=stack("ns-0", name))
        yield manifest("Export", "ns-0", f"host-{name}", spec=uses.loan(host, name))
        yield manifest("ClusterExport", "", name, spec=uses.offer(INGRESS_CLASSES, "public", **to))
        yield manifest("Ingress", name, "web", spec=uses.ingress(host, ingressClassName="public"))


def grants(size):
    """One namespace has a ReferenceGrant for each other, and each has a role and a binding cluster-wide."""
    yield from (namespace("ns-0"), secret("ns-0"))
    for name, _ in neighbours(size // 2)[1:]:  # more than 1,000 grants in one namespace are not read
        yield from (namespace(name), secret("ns-0", name))
        spec = {
            "from": [{"group": "pulumi.com", "kind": "Stack", "namespace": name}],
            "to": [{"group": "", "kind": "Secret", "name": name}],
        }
        yield manifest("ReferenceGrant", "ns-0", name, spec=spec)
        yield manifest("Stack", name, "web", spec=stack("ns-0", name))
        yield manifest("ClusterRole", "", name, rules=[rule("get", "secrets", name)])
        holders = subjects(f"owner-of-{name}")
        yield manifest("ClusterRoleBinding", "", name, roleRef=role_ref("ClusterRole", name), subjects=holders)


def teams(size):
    """Trees of ten that are joined by Handovers, each with a budget, an ArgoProject and an Export to its subtree."""
    for number, (name, _) in enumerate(neighbours(size)):
        root = f"ns-{number - number % TEAM_SIZE}"
        yield namespace(name)
        if name != root:
            yield manifest("SubNamespace", root, name, spec={"keepAccess": True})
            yield manifest("Handover", name, name, spec={"namespace": name, "to": root})
            continue
        yield from (secret(root), binding(root, "owner", f"owner-of-{root}"))
        yield manifest("NetworkPolicy", root, "team", spec=traffic.admitting(traffic.subtree(root)))
        yield manifest("TreeQuota", root, "budget", spec={"hard": {"pods": "10"}})
        yield manifest("Export", root, "db", spec={"name": "db", "toDescendants": True})
        yield manifest("AppProject", "argocd", root, spec={})
        yield manifest("ArgoProject", "argocd", root, spec={"destinations": [{"namespaces": {"subtreeOf": [root]}}]})


def patterns(size):
    """Reflector copies from each namespace to those that fit a pattern, and kubernetes-replicator by a label."""
    for name, neighbour in neighbours(size):
        switches = dict.fromkeys(("reflection-allowed", "reflection-auto-enabled"), "true")
        reflected = {REFLECTOR_PREFIX + key: value for key, value in switches.items()}
        reflected[f"{REFLECTOR_PREFIX}reflection-allowed-namespaces"] = f"{neighbour}-.*"
        replicated = {"replicator.v1.mittwald.de/replicate-to-matching": f"owner={neighbour}"}
        yield namespace(f"{name}-dev", owner=name)
        yield secret(f"{name}-dev", f"{name}-reflected", annotations=reflected)
        yield secret(f"{name}-dev", f"{name}-replicated", annotations=replicated)
