"""A team as plain objects. Whoever applies them needs the rights to; no controller is involved."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.api.labels import API_VERSION, DEPTH_SUFFIX
from hedgerow.kube.objects import Json
from hedgerow.kube.rbac import RBAC
from hedgerow.model.quantities import amount_of

OWNERS, BUDGET, DEFAULTS, ISOLATION = "owners", "budget", "defaults", "isolation"  # the objects' names
POD_SECURITY = "pod-security.kubernetes.io/enforce"
_REQUESTS = {"cpu": "100m", "memory": "128Mi", "ephemeral-storage": "256Mi"}
_LIMITS = {"cpu": "1", "memory": "512Mi", "ephemeral-storage": "1Gi"}
# Argo CD syncs with its own rights, so through any of these a team could lift its limits.
_NOT_BY_ARGOCD = (
    ("", "ResourceQuota"),
    ("", "LimitRange"),
    ("hedgerow.dev", "TreeQuota"),
    (RBAC, "Role"),
    (RBAC, "RoleBinding"),
)


class Team(NamedTuple):
    name: str
    owners: Sequence[Json]  # as the subjects of a RoleBinding
    quota: Mapping[str, str] = {}
    default_requests: Mapping[str, str] = {}
    default_limits: Mapping[str, str] = {}
    pod_security: str = ""
    isolate: bool = False
    argocd_namespace: str = ""  # empty: no project
    repositories: Sequence[str] = ()


def manifests_of(team: Team) -> Iterator[Json]:
    """Limits come before access, so that no owner can act before them."""
    name = team.name
    labels = {"labels": {POD_SECURITY: team.pod_security}} if team.pod_security else {}
    yield {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, **labels}}
    yield _object("v1", "LimitRange", name, DEFAULTS, spec={"limits": [_defaults(team)]})
    if team.quota:
        yield _object(API_VERSION, "TreeQuota", name, BUDGET, spec={"hard": dict(team.quota)})
    if team.isolate:
        in_tree = {"matchExpressions": [{"key": name + DEPTH_SUFFIX, "operator": "Exists"}]}
        ingress = [{"from": [{"podSelector": {}}, {"namespaceSelector": in_tree}]}]
        spec = {"podSelector": {}, "policyTypes": ["Ingress"], "ingress": ingress}
        yield _object("networking.k8s.io/v1", "NetworkPolicy", name, ISOLATION, spec=spec)
    if team.argocd_namespace:
        barred = [{"group": group, "kind": kind} for group, kind in _NOT_BY_ARGOCD]
        spec = {"sourceRepos": list(team.repositories) or ["*"], "namespaceResourceBlacklist": barred}
        yield _object("argoproj.io/v1alpha1", "AppProject", team.argocd_namespace, name, spec=spec)
        yield _object(API_VERSION, "ArgoProject", team.argocd_namespace, name, spec=project_spec(name))
    role = {"apiGroup": RBAC, "kind": "ClusterRole", "name": "admin"}
    yield _object(f"{RBAC}/v1", "RoleBinding", name, OWNERS, roleRef=role, subjects=list(team.owners))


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
