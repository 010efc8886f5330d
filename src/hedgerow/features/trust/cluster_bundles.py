"""Kubernetes' ClusterTrustBundles, as sources and as the target of a GlobalBundle."""

from collections.abc import Sequence

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED
from hedgerow.api.trust import (
    CLUSTER_TRUST_BUNDLES,
    MOST_OBJECTS_PER_SOURCE,
    ClusterTrustBundleSource,
    ClusterTrustBundleTarget,
    signer_prefix,
)
from hedgerow.authz.bundles import may_read_cluster_trust_bundles, may_write_cluster_trust_bundle
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.stores import pem
from hedgerow.features.trust.formats import LARGEST_OUTPUT, too_large
from hedgerow.features.trust.sources import Found, joined, scanned, soon, unless_optional
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import Content, Origin
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

HOW_TO_SERVE = (
    "Turn on the API server's feature gate ClusterTrustBundle, and their version of certificates.k8s.io in its "
    "--runtime-config"
)
NOT_SERVED = Outcome(
    Reason.UNSUPPORTED,
    f"This cluster does not serve ClusterTrustBundles. {HOW_TO_SERVE}, or take clusterTrustBundle out of the spec.",
)


def read_cluster_trust_bundles(view: Snapshot, chosen: ClusterTrustBundleSource, own: Origin, optional: bool) -> Found:
    """What may not be read, or is not served, is not missing, so `optional` does not skip it."""
    if not (decision := may_read_cluster_trust_bundles(view.settings)).allowed:
        return decision.outcome
    if not view.derive(_is_served):
        return NOT_SERVED
    names = [chosen.name] if chosen.name else _of_signer(view, chosen)
    if len(names) > MOST_OBJECTS_PER_SOURCE:
        message = f"{chosen.signer_name} has {len(names)} ClusterTrustBundles; the limit is {MOST_OBJECTS_PER_SOURCE}."
        return Outcome(Reason.TOO_LARGE, message)
    parts = (view.derive_soon(_in_object, Ref(CLUSTER_TRUST_BUNDLES, "", name), own) for name in names)
    return joined(unless_optional(part, optional or chosen.optional) for part in parts)


def why_not_written(view: Snapshot, target: ClusterTrustBundleTarget) -> Outcome | None:
    if not (decision := may_write_cluster_trust_bundle(view.settings, target.signer_name)).allowed:
        return decision.outcome
    return None if view.derive(_is_served) else NOT_SERVED


def content_for(
    target: ClusterTrustBundleTarget, own: Origin, certificates: Sequence[Certificate]
) -> Content | Outcome:
    text = pem([certificate for certificate in certificates if not certificate.unfit_for_kubernetes])
    if not text:
        message = "A ClusterTrustBundle can hold none of the certificates; status.notices says why. Add a CA."
        return Outcome(Reason.INVALID_SOURCE, message)
    if len(text) > LARGEST_OUTPUT:
        return too_large(len(text))
    spec = {"trustBundle": text, **({"signerName": target.signer_name} if target.signer_name else {})}
    return Content.build(own, {"spec": spec}, target.metadata.labels, target.metadata.annotations)


def _is_served(view: Snapshot) -> bool:
    """Call it through `derive`, or a change in the state of any cache would run the caller again."""
    return view.is_served(CLUSTER_TRUST_BUNDLES)


def _of_signer(view: Snapshot, chosen: ClusterTrustBundleSource) -> list[str]:
    """Without Hedgerow's own: two bundles of one signer would keep each other's certificates alive."""
    prefix = signer_prefix(chosen.signer_name or "")
    return sorted(
        meta.name
        for meta in view.metas(CLUSTER_TRUST_BUNDLES, "")
        if meta.name.startswith(prefix)
        and MANAGED not in meta.labels
        and (chosen.selector is None or chosen.selector.matches(meta.labels))
    )


def _in_object(view: Snapshot, ref: Ref, own: Origin) -> Found:
    meta = view.meta(ref)
    if meta is None:
        return Outcome(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. Create it, or mark the source optional.")
    if Origin.of(meta) == own:
        return Outcome(Reason.INVALID_SOURCE, f"{ref} is the target of this bundle. Use its sources instead.")
    body = view.body(ref)
    if isinstance(body, Outcome):
        return body
    text = body.get("spec", {}).get("trustBundle", "")
    key = ref, body["metadata"].get("resourceVersion")
    return soon(view, "", key, len(text), lambda: scanned(text.encode(), str(ref)))
