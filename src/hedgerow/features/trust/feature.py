"""Wires trust bundles into the operator."""

from collections.abc import Iterator
from datetime import datetime

from hedgerow.api.settings import ClusterTrustBundles, Settings
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES, GlobalBundle, NamespacedBundle
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.trust.formats import encoded
from hedgerow.features.trust.plan import plan, plan_cluster, writable_resources
from hedgerow.features.trust.sources import FEATURE
from hedgerow.features.trust.status import bundle_status, new_warnings
from hedgerow.features.trust.validate import validate_bundle
from hedgerow.kube.objects import Namespace, Object
from hedgerow.propagation.plans import CopyPlanner

_SOURCES = ("configmaps", "secrets")


def trust(settings: Settings) -> Feature:
    # A confined operator reads no GlobalBundle, and nothing else that is cluster-scoped.
    allowed = ClusterTrustBundles() if settings.confined else settings.trust.cluster_trust_bundles
    watched = (*_SOURCES, *([CLUSTER_TRUST_BUNDLES] if allowed.sources or allowed.targets else []))
    written = (*writable_resources(settings), *([CLUSTER_TRUST_BUNDLES] if allowed.targets else []))
    inputs = (Namespace.resource, NamespacedBundle.resource, GlobalBundle.resource, *watched)
    handlers = Handlers(validate_bundle, StatusPlanner(bundle_status, inputs, lambda ref: ref.namespace, new_warnings))
    return Feature(
        watches=dict.fromkeys(watched, Object),
        kinds={NamespacedBundle: handlers, GlobalBundle: handlers},
        planners=(
            CopyPlanner(
                FEATURE, written, inputs, may_withdraw, plan, plan_cluster=plan_cluster if allowed.targets else None
            ),
        ),
        policies=("hedgerow-copies", *(["hedgerow-operator-trust"] if allowed.targets else [])),
        gauges=_gauges,
    )


def _gauges(cache: Cache) -> Iterator[Gauge]:
    statuses = {
        (each.metadata.namespace, each.metadata.name): each.status
        for kind in (NamespacedBundle, GlobalBundle)
        for each in cache.informers[kind.resource].store
        if isinstance(each, kind)
    }
    counts = {key: status.certificate_count for key, status in statuses.items() if status.certificate_count is not None}
    expiries = {
        key: datetime.fromisoformat(status.earliest_expiry).timestamp()
        for key, status in statuses.items()
        if status.earliest_expiry
    }
    labels = ("namespace", "name")
    yield Gauge("bundle_certificates", "Certificates in a bundle.", counts, labels)
    yield Gauge("bundle_earliest_expiry_timestamp_seconds", "When the first of them expires.", expiries, labels)
    yield Gauge("bundle_renders", "How often this process has encoded a bundle.", {(): encoded.cache_info().misses})
