"""The metrics of trust bundles. Their targets are copies, which need no reconciler of their own."""

from collections.abc import Iterator
from datetime import datetime

from hedgerow.api.trust import GlobalBundle, NamespacedBundle
from hedgerow.certstore.stores import encoded
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge
from hedgerow.features.runtime import Runtime


def _gauges(cache: Cache) -> Iterator[Gauge]:
    statuses = {
        (bundle.metadata.namespace, bundle.metadata.name): bundle.status
        for kind in (NamespacedBundle, GlobalBundle)
        for bundle in cache.informers[kind.resource].store
        if isinstance(bundle, kind)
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


TRUST = Runtime(gauges=_gauges)
