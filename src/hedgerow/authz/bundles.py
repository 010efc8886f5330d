"""Which namespaces a trust bundle reaches, and what it may read and write."""

from msgspec.structs import replace

from hedgerow.api.settings import Settings
from hedgerow.api.trust import GlobalBundle, GlobalTarget, NamespacedBundle
from hedgerow.authz.access import is_in_force
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.namespaces import is_included
from hedgerow.kube.objects import Meta, Namespace, ObjectVersion
from hedgerow.model.decision import Decision, deny
from hedgerow.model.snapshot import Cluster


def may_create_bundle_target(cluster: Cluster, namespace: str) -> Decision:
    """A target that is in an excluded namespace already is kept current, so that no CA rotation passes it by."""
    if namespace in cluster.settings.trust.also_write_in or (decision := is_included(cluster, namespace)).allowed:
        return ALLOW
    return replace(decision, fix=f"Use another, or have {namespace} added to the chart's trust.alsoWriteIn.")


def may_read_cluster_trust_bundles(settings: Settings) -> Decision:
    if settings.trust.cluster_trust_bundles.sources:
        return ALLOW
    fix = "Use another source, or have trust.clusterTrustBundles.sources set."
    return deny("clusterTrustBundle sources are off in this cluster.", fix)


def may_write_cluster_trust_bundle(settings: Settings, signer: str | None) -> Decision:
    allowed = settings.trust.cluster_trust_bundles
    if not allowed.targets:
        fix = "Use a ConfigMap, or have trust.clusterTrustBundles.targets set."
        return deny("target.clusterTrustBundle is off in this cluster.", fix)
    if signer and signer not in allowed.signer_names:
        fix = "Leave signerName out, or have it added to trust.clusterTrustBundles.signerNames."
        return deny(f"Hedgerow may not attest for the signer {signer}.", fix)
    return ALLOW


def bundle_reaches(target: GlobalTarget | None, receiver: Meta) -> Decision:
    """As in trust-manager, a GlobalBundle selects by any label. Any namespace may include one that has no target."""
    if target is None or target.namespace_selector is None:
        return ALLOW
    if target.namespace_selector.matches(receiver.labels):
        return allow(ObjectVersion.of(Namespace.resource, receiver))
    return deny(f"It does not select {receiver.name}.", "Label the namespace as its target.namespaceSelector asks.")


def may_publish(cluster: Cluster, bundle: GlobalBundle | NamespacedBundle) -> Decision:
    return allow(bundle.version) & is_in_force(cluster, bundle)


def may_include(cluster: Cluster, name: str, namespace: str) -> Decision:
    """Whether a NamespacedBundle there may include that GlobalBundle. A denial does not say whether it exists."""
    if cluster.settings.confined:
        return deny("A confined operator reads no GlobalBundle.", "Use a source in this namespace.")
    bundle, here = cluster.get(GlobalBundle, "", name), cluster.get(Namespace, "", namespace)
    if bundle and here and not bundle.metadata.deletion_timestamp:
        decision = may_publish(cluster, bundle) & bundle_reaches(bundle.spec.target, here.metadata)
        if not decision.denied:
            return decision
    return deny(
        f"There is no GlobalBundle {name} that selects {namespace}, so it contributes nothing.",
        "Ask its owner, or mark the source optional.",
    )
