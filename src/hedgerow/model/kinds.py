"""From a kind, or a name that a user typed, to its resource."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from hedgerow.api.presets import every_preset
from hedgerow.kube.objects import Served

_CLUSTER_SCOPED = re.compile(
    "Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy(Binding)?|Namespace|Node|PersistentVolume|APIService"
    "|CustomResourceDefinition|CSIDriver|FlowSchema|PriorityLevelConfiguration|GlobalBundle|InstallPolicy"
    "|ReferencePolicy|BundleDeployment|HNCConfiguration"
)
_CUSTOM_GROUPS = ("gateway.networking.k8s.io", "externaldns.k8s.io")


def plural_of(kind: str) -> str:
    """Right for Kubernetes' own kinds, and for CRDs that follow English."""
    word = kind.lower()
    if word == "endpoints":
        return word
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def resource_of(group: str, kind: str) -> str:
    return f"{plural_of(kind)}.{group}" if group else plural_of(kind)


def may_be_built_in(resource: str) -> bool:
    """Kubernetes' own groups have no dot or end in k8s.io. So do a few CRDs', of which not all are known here."""
    group = resource.partition(".")[2]
    return "." not in group or (group.endswith(".k8s.io") and group not in _CUSTOM_GROUPS)


def is_among(resource: str, patterns: Iterable[str]) -> bool:
    """*.GROUP is every resource of that group, and of the groups below it."""
    return any(resource.endswith(pattern[1:]) if pattern[0] == "*" else resource == pattern for pattern in patterns)


@lru_cache(maxsize=4096)
def seems_namespaced(kind: str, group: str = "") -> bool:
    """A preset knows its kinds. There, !PATTERN takes out those that it does not list by name."""
    resource = resource_of(group, kind)
    for known in () if may_be_built_in(resource) else every_preset():
        if resource in known.cluster_scoped:
            return False
        if is_among(resource, (pattern[1:] for pattern in known.cluster_scoped if pattern[0] == "!")):
            return True
        if is_among(resource, known.cluster_scoped):
            return False
    return not (_CLUSTER_SCOPED.fullmatch(kind) or (kind, group) == ("Bundle", "trust.cert-manager.io"))


def resources_called(names: Iterable[str], served: Sequence[Served]) -> tuple[str, ...]:
    """Every resource that kubectl would know by one of those names. A name that none has stays as it is."""
    return tuple(one for name in names for one in [each.resource for each in served if each.is_called(name)] or [name])


def unserved(names: Iterable[str], served: Sequence[Served]) -> list[str]:
    return [name for name in names if not any(each.is_called(name) for each in served)]


def mistyped(names: Iterable[str], served: Sequence[Served]) -> list[str]:
    """The unserved ones, but for those that a CRD which is not installed yet could define."""
    return [name for name in unserved(names, served) if "." not in name.partition(".")[2]]


def no_such_resource(name: str) -> str:
    return f"the cluster has no resource {name}. Write it as `kubectl api-resources -o name` does."
