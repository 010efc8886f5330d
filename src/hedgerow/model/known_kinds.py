"""The kinds that are known without asking a cluster: Hedgerow's, and the usual ones of Kubernetes."""

from functools import cache

from hedgerow.api.generate import KINDS
from hedgerow.api.labels import GROUP
from hedgerow.kube.objects import Served
from hedgerow.model.kinds import resource_of, seems_namespaced

# By group, each kind with its short name.
_BUILT_IN = {
    "": "ConfigMap:cm LimitRange:limits Namespace:ns PersistentVolume:pv PersistentVolumeClaim:pvc Pod:po "
    "ResourceQuota:quota Secret Service:svc ServiceAccount:sa",
    "apps": "DaemonSet:ds Deployment:deploy ReplicaSet:rs StatefulSet:sts",
    "batch": "CronJob:cj Job",
    "networking.k8s.io": "Ingress:ing IngressClass NetworkPolicy:netpol",
    "node.k8s.io": "RuntimeClass",
    "policy": "PodDisruptionBudget:pdb",
    "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding Role RoleBinding",
    "scheduling.k8s.io": "PriorityClass:pc",
    "storage.k8s.io": "StorageClass:sc VolumeAttributesClass:vac",
}


@cache
def known_kinds() -> dict[tuple[str, str], Served]:
    """By group and kind."""
    listed = [(group, *entry.split(":")) for group, entries in _BUILT_IN.items() for entry in entries.split()]
    known = {
        (group, kind): _served(resource_of(group, kind), seems_namespaced(kind, group), kind, *short_names)
        for group, kind, *short_names in listed
    }
    for own in KINDS:
        known[GROUP, own.__name__] = _served(own.resource, own.namespaced, own.__name__, *own.short_names)
    return known


def _served(resource: str, namespaced: bool, kind: str, *short_names: str) -> Served:
    return Served(resource, namespaced, True, (resource.partition(".")[0], kind.lower(), *short_names))
