"""The chart, and the kinds that `make generate` writes a CRD for."""

import hashlib
from pathlib import Path

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.quota import TreeQuota
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, NamespaceReview, SubNamespace
from hedgerow.api.trust import GlobalBundle, NamespacedBundle

CHART = Path(__file__).parent.parent / "chart"
KINDS: tuple[type[Kind], ...] = (
    Export,
    Import,
    ClusterImport,
    SubNamespace,
    Handover,
    TreeQuota,
    ArgoProject,
    NamespacedBundle,
    GlobalBundle,
    ScopedInstall,
    Approval,
    InstallPolicy,
    ReferencePolicy,
)
REVIEWS: tuple[type[Kind], ...] = (NamespaceReview,)


def schema_hash() -> str:
    """Of the packaged CRDs. Two builds with the same hash understand the same objects."""
    definitions = sorted((CHART / "definitions").glob("*.yaml"))
    return hashlib.sha256(b"".join(each.read_bytes() for each in definitions)).hexdigest()[:10]
