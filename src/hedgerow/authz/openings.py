"""Whether a hand-written NetworkPolicy admits only those whom its owner chose."""

from hedgerow.api.network import NetworkPolicy
from hedgerow.authz.allow import allow
from hedgerow.authz.namespaces import is_protected
from hedgerow.model.decision import Decision, deny
from hedgerow.model.matching import NOTHING
from hedgerow.model.snapshot import Cluster
from hedgerow.model.traffic import Opening


def is_consent_to(cluster: Cluster, policy: NetworkPolicy, opening: Opening) -> Decision:
    """A policy that admits another tree is its owner's consent, unless someone else can choose whom it admits."""
    if keys := joinable_by(cluster, opening):
        fix = "Have it added to the chart's protectedLabels, or select by kubernetes.io/metadata.name."
        return deny(f"It admits namespaces by {', '.join(keys)}, which whoever may label a namespace can set.", fix)
    if opening.pods.by_key and not opening.namespaces.by_key:
        message = f"It admits Pods with {opening.pods} in any namespace, and any tenant can label a Pod like that."
        return deny(message, "Name the namespaces in its namespaceSelector.")
    return allow(policy.version)


def joinable_by(cluster: Cluster, opening: Opening) -> list[str]:
    """The labels by which a tenant can make a namespace match. One that is required and protected prevents that."""
    namespaces, settings = opening.namespaces, cluster.settings
    if namespaces == NOTHING or any(is_protected(key, settings) for key in namespaces.required_keys):
        return []
    return [key for key, _ in namespaces.by_key if not is_protected(key, settings)]
