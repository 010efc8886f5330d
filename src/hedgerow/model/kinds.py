"""From a kind to its resource, where no API server can be asked."""

import re

_CLUSTER_SCOPED = re.compile(
    "Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy(Binding)?|Namespace|Node|PersistentVolume|APIService"
    "|CustomResourceDefinition|CSIDriver|FlowSchema|PriorityLevelConfiguration|GlobalBundle|InstallPolicy"
    "|ReferencePolicy|BundleDeployment|HNCConfiguration"
)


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
    """Kubernetes' own groups have no dot or end in k8s.io. So do a few CRDs', such as the Gateway API's."""
    group = resource.partition(".")[2]
    return "." not in group or group.endswith(".k8s.io")


def seems_namespaced(kind: str, group: str = "") -> bool:
    return not (_CLUSTER_SCOPED.fullmatch(kind) or (kind, group) == ("Bundle", "trust.cert-manager.io"))
