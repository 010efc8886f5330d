"""A team as plain objects. Whoever applies them needs the rights to; no controller is involved."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.api.labels import API_VERSION, DEPTH_SUFFIX, GROUP, NAMESPACE_NAME, TEAM
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.kube.rbac import RBAC, RoleBinding
from hedgerow.model.quantities import amount_of
from hedgerow.model.snapshot import Cluster

OWNERS, BUDGET, DEFAULTS, ISOLATION = "owners", "budget", "defaults", "isolation"  # the objects' names
EGRESS_ISOLATION = "egress-isolation"
POD_SECURITY = "pod-security.kubernetes.io/enforce"
_REQUESTS = {"cpu": "100m", "memory": "128Mi", "ephemeral-storage": "256Mi"}
_LIMITS = {"cpu": "1", "memory": "512Mi", "ephemeral-storage": "1Gi"}
# Port 53 is open to any address, as a node may have a cache of its own. OpenShift's DNS Pods listen on another.
_DNS = (
    {"ports": [{"protocol": protocol, "port": 53} for protocol in ("UDP", "TCP")]},
    {
        "to": [{"namespaceSelector": {"matchLabels": {NAMESPACE_NAME: "openshift-dns"}}}],
        "ports": [{"protocol": protocol, "port": 5353} for protocol in ("UDP", "TCP")],
    },
)
# Argo CD syncs with its own rights, so through any of these a team could lift its limits.
_NOT_BY_ARGOCD = (
    ("", "ResourceQuota"),
    ("", "LimitRange"),
    *((GROUP, kind) for kind in ("TreeQuota", "Handover", "SubNamespace", "Approval")),
    (RBAC, "Role"),
    (RBAC, "RoleBinding"),
)


class Team(NamedTuple):
    name: str
    owners: Sequence[Json]  # as the subjects of a RoleBinding
    quota: Mapping[str, str] = {}
    default_requests: Mapping[str, str] = {}
    default_limits: Mapping[str, str] = {}
    pod_security: str | None = None  # None: baseline; empty: as it is
    isolate: bool | None = None  # None: if it is new
    isolate_egress: bool | None = None  # None: as it is
    argocd_namespace: str = ""  # empty: no project
    repositories: Sequence[str] = ()
    offers: Mapping[str, Sequence[str]] = {}  # by resource: the names in its ClusterExport


def manifests_of(team: Team) -> Iterator[Json]:
    """Limits come before access, so that no owner can act before them."""
    for body in _unmarked(team):
        metadata = body["metadata"]
        yield {**body, "metadata": {**metadata, "labels": {**metadata.get("labels", {}), TEAM: team.name}}}


def _unmarked(team: Team) -> Iterator[Json]:
    name = team.name
    labels = {} if team.pod_security == "" else {"labels": {POD_SECURITY: team.pod_security or "baseline"}}
    yield {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, **labels}}
    yield _object("v1", "LimitRange", name, DEFAULTS, spec={"limits": [_defaults(team)]})
    if team.quota:
        yield _object(API_VERSION, "TreeQuota", name, BUDGET, spec={"hard": dict(team.quota)})
    in_tree = {"matchExpressions": [{"key": name + DEPTH_SUFFIX, "operator": "Exists"}]}
    own = [{"podSelector": {}}, {"namespaceSelector": in_tree}]
    if team.isolate is not False:
        spec = {"podSelector": {}, "policyTypes": ["Ingress"], "ingress": [{"from": own}]}
        yield _object("networking.k8s.io/v1", "NetworkPolicy", name, ISOLATION, spec=spec)
    if team.isolate_egress:
        spec = {"podSelector": {}, "policyTypes": ["Egress"], "egress": [{"to": own}, *_DNS]}
        yield _object("networking.k8s.io/v1", "NetworkPolicy", name, EGRESS_ISOLATION, spec=spec)
    if team.argocd_namespace:
        barred = [{"group": group, "kind": kind} for group, kind in _NOT_BY_ARGOCD]
        spec = {"sourceRepos": list(team.repositories) or ["*"], "namespaceResourceBlacklist": barred}
        yield _object("argoproj.io/v1alpha1", "AppProject", team.argocd_namespace, name, spec=spec)
        yield _object(API_VERSION, "ArgoProject", team.argocd_namespace, name, spec=project_spec(name))
    for resource, names in team.offers.items():
        spec = {"resource": resource, "names": list(names), "to": {"subtreeOf": [name]}}
        metadata = {"name": f"{name}-{resource.partition('.')[0]}"}
        yield {"apiVersion": API_VERSION, "kind": "ClusterExport", "metadata": metadata, "spec": spec}
    role = {"apiGroup": RBAC, "kind": "ClusterRole", "name": "admin"}
    yield _object(f"{RBAC}/v1", "RoleBinding", name, OWNERS, roleRef=role, subjects=list(team.owners))


def is_team(cluster: Cluster, root: Meta) -> bool:
    """One of format 2 has no label, and is known by the two objects that every team has."""
    owners = cluster.get(RoleBinding, root.name, OWNERS)
    has_both = owners and owners.role_ref.name == "admin" and cluster.meta(Ref("limitranges", root.name, DEFAULTS))
    return root.labels.get(TEAM) == root.name or bool(has_both)


def marks_of(name: str) -> list[Ref]:
    """What `is_team` reads."""
    return [Ref(RoleBinding.resource, name, OWNERS), Ref("limitranges", name, DEFAULTS)]


def project_spec(name: str) -> Json:
    return {"sourceNamespaces": {"subtreeOf": [name]}, "destinations": [{"namespaces": {"subtreeOf": [name]}}]}


def _defaults(team: Team) -> Json:
    """A quota refuses a container that does not state what it counts, so each such resource gets a default."""
    limits = {key: value for key, value in _LIMITS.items() if f"limits.{key}" in team.quota} | {**team.default_limits}
    counted = {"cpu", "memory", *limits, *(key.removeprefix("requests.") for key in team.quota)}
    requests = {
        key: min(value, limits.get(key, value), key=amount_of) for key, value in _REQUESTS.items() if key in counted
    } | {**team.default_requests}
    limits |= {
        key: max(limits[key], requests[key], key=amount_of)
        for key in limits.keys() & requests.keys() - {*team.default_limits}
    }
    return {"type": "Container", "defaultRequest": requests, **({"default": limits} if limits else {})}


def _object(api_version: str, kind: str, namespace: str, name: str, **fields: object) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}
