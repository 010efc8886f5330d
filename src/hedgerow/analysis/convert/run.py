"""Runs the converters."""

from collections.abc import Callable, Collection

from hedgerow.analysis.audit.operators import RUKPAK
from hedgerow.analysis.audit.run import with_every_preset
from hedgerow.analysis.convert import bundles, copiers, discovery, hnc, mirrors, projects, stacks, usage
from hedgerow.analysis.convert.capsule import objects as capsule_objects
from hedgerow.analysis.convert.capsule import offers as capsule_offers
from hedgerow.analysis.convert.capsule import run as capsule
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.copiers import reflector, replicator
from hedgerow.analysis.copiers.cluster_secrets import CLUSTER_SECRETS
from hedgerow.analysis.copiers.kyverno import CLUSTER_POLICIES
from hedgerow.api.argocd_types import AppProject
from hedgerow.api.generate import KINDS
from hedgerow.api.settings import Settings
from hedgerow.authz.inheritance import ROLE_BINDINGS, ROLES
from hedgerow.kube.objects import CRDS, Namespace, Ref
from hedgerow.model.memory import MemorySnapshot

# By tool: its converter, and what that reads besides namespaces.
_CONVERTERS: dict[str, tuple[Callable[[MemorySnapshot, Conversion], None], Collection[str]]] = {
    "hnc": (hnc.convert, hnc.RESOURCES),
    "capsule": (capsule.convert, (*capsule_objects.RESOURCES, *capsule_offers.CLASSES)),
    "reflector": (mirrors.convert, reflector.RESOURCES),
    "replicator": (copiers.convert_replicator, replicator.RESOURCES),
    "clustersecret": (copiers.convert_cluster_secrets, [CLUSTER_SECRETS, "secrets"]),
    "kyverno": (copiers.convert_kyverno, [CLUSTER_POLICIES, *reflector.RESOURCES]),
    "trust-manager": (bundles.convert_trust_bundles, [bundles.BUNDLES]),
    "rukpak": (bundles.convert_bundle_deployments, [RUKPAK]),
    "argocd": (projects.convert, [AppProject.resource]),
    "pulumi": (stacks.convert, [*stacks.STACKS, "secrets"]),
    "usage": (usage.convert, usage.RESOURCES),
    "crds": (discovery.convert, [CRDS]),
}


def inputs_of(tools: Collection[str], settings: Settings) -> list[Ref]:
    return [
        Ref(Namespace.resource),
        *(Ref(kind.resource) for kind in KINDS),
        *map(Ref, (*settings.tree.inherit, ROLES, ROLE_BINDINGS) if "hnc" in tools else ()),
        *(Ref(each) for tool in tools for each in _CONVERTERS[tool][1]),
    ]


def convert(snapshot: MemorySnapshot, tools: Collection[str]) -> Conversion:
    with_every_preset(snapshot)
    result = Conversion(snapshot)
    for tool, (converter, _) in _CONVERTERS.items():
        if tool in tools:
            converter(snapshot, result)
    return result
