"""Prometheus metrics, read off the replica when scraped."""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, get_args

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from hedgerow.api.generate import KINDS
from hedgerow.api.kind import EXPIRING, Kind, Reason
from hedgerow.api.settings import LimitName, Limits
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge
from hedgerow.kube.informer import WatchState
from hedgerow.operator.logs import LogLimit
from hedgerow.operator.replica import Admission, Replica
from hedgerow.webhook.usage import Usage

MOST_TENANTS = 100  # in one metric
_LAG_PROBE_SECONDS = 0.05
_LAG_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.5, 1, 2.5, 10)
_STATES = {
    Reason.PLACED: "placed",
    Reason.PENDING: "pending",
    Reason.WAITING: "pending",
    Reason.TERMINATING: "skipped",
    Reason.OBSERVE_ONLY: "skipped",
}


class Metrics:
    def __init__(self, replica: Replica, log_limit: LogLimit) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._registry.register(_ReplicaCollector(replica, log_limit))
        description = "How late the event loop runs what is due. Everything that the operator does waits that long."
        self._lag = Histogram(
            "hedgerow_event_loop_lag_seconds", description, registry=self._registry, buckets=_LAG_BUCKETS
        )

    async def measure_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_PROBE_SECONDS
            await asyncio.sleep(_LAG_PROBE_SECONDS)
            self._lag.observe(max(time.monotonic() - due, 0))

    async def text(self) -> bytes:
        """Formatting thousands of series takes long, so a thread does that."""
        return await asyncio.to_thread(generate_latest, _Collected(list(self._registry.collect())))


class _Collected(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


class _ReplicaCollector(Collector):
    def __init__(self, replica: Replica, log_limit: LogLimit) -> None:
        self._replica = replica
        self._log_limit = log_limit

    def collect(self) -> Iterable[Metric]:
        replica = self._replica
        waived = replica.options.settings.isolation_waived
        yield _gauge("leader", "1 on the replica that holds the Lease.", {(): replica.election.leading})
        yield _gauge("isolation_waived", "1 if INSECURE_NO_NAMESPACE_ISOLATION is set.", {(): waived})
        yield from _admission_metrics(replica.admission) if replica.admission else ()
        informers = replica.cache.informers.items()
        synced = {
            (name,): each.state is WatchState.SYNCED for name, each in informers if not each.is_optional_and_absent
        }
        yield _gauge("cache_synced", "1 while a resource's cache is current.", synced, "resource")
        reached = {(name,): each.store.revision for name, each in informers if each.state is WatchState.SYNCED}
        yield _gauge("cache_resource_version", "How far the watch of a current cache has come.", reached, "resource")
        requests = dict(replica.client.requests)  # the election's thread counts too
        yield _counter("api_requests", "Requests to the API server; code 0 is no answer.", requests, "method", "code")
        yield from self._tenant_metrics()
        yield from self._leader_metrics()

    def _tenant_metrics(self) -> Iterator[Metric]:
        replica = self._replica
        cpu = _largest({(tenant,): seconds for tenant, seconds in replica.cache.shares.cpu_seconds.items()})
        yield _counter("tenant_cpu_seconds", "The operator's CPU time for work that a tenant caused.", cpu, "tenant")
        limits = {"event": replica.recorder.limit, "log": self._log_limit}
        dropped = {(tenant, what): count for what, limit in limits.items() for tenant, count in limit.refused.items()}
        yield _counter(
            "tenant_dropped", "Events and log lines past a tenant's rate.", _largest(dropped), "tenant", "type"
        )
        if replica.admission:
            yield from _usage_metrics(replica.admission.usage, replica.cache.settings.limits)

    def _leader_metrics(self) -> Iterator[Metric]:
        if self._replica.leadership is None:
            return
        ctx, reconciler, reconcilers = self._replica.leadership
        queues = [running.runner.queue for running in reconcilers]
        totals = {Reason.PLACED: 0, Reason.PENDING: 0, **reconciler.index.totals}
        copies = {(_STATES.get(reason, "failed"), reason): count for reason, count in totals.items()}
        yield _gauge("placements", "Copies asked for, by what became of them.", copies, "state", "reason")
        yield _counter("copy_writes", "Writes to copies.", reconciler.contents.written.totals, "resource", "outcome")
        feature_gauges = (runtime.gauges(ctx.cache) for runtime in self._replica.runtimes)
        for gauge in chain(*(running.gauges() for running in reconcilers), *feature_gauges, _status_gauges(ctx.cache)):
            yield _with_tenant(gauge, ctx.cache)
        depths = {(queue.name,): len(queue) for queue in queues}
        yield _gauge("queue_depth", "Keys waiting or in work.", depths, "queue")
        failures = {(queue.name,): queue.failures_total for queue in queues}
        yield _counter("queue_failures", "Attempts that failed and will be retried.", failures, "queue")


def _status_gauges(cache: Cache) -> Iterator[Gauge]:
    not_ready, expiring = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    stores = (cache.informers[kind.resource].store for kind in KINDS if cache.has(kind.resource))
    for found in (found for store in stores for found in store if isinstance(found, Kind)):
        place, ready = (type(found).__name__, found.metadata.namespace), found.status.condition("Ready")
        if ready and ready.status != "True":
            not_ready[*place, ready.reason] += 1
        if found.status.condition(EXPIRING):
            expiring[place] += 1
    yield Gauge(
        "objects_not_ready", "Hedgerow's objects that are not Ready.", not_ready, ("kind", "namespace", "reason")
    )
    yield Gauge("consents_expiring", "Consents that end soon, on either side.", expiring, ("kind", "namespace"))


def _with_tenant(gauge: Gauge, cache: Cache) -> Metric:
    """So that an alert about a namespace can be routed to its team."""
    if "namespace" not in gauge.labels:
        return _gauge(gauge.name, gauge.help, gauge.values, *gauge.labels)
    at = gauge.labels.index("namespace")
    values = {(*labels, cache.tenant_of(labels[at])): value for labels, value in gauge.values.items()}
    return _gauge(gauge.name, gauge.help, values, *gauge.labels, "tenant")


def _admission_metrics(admission: Admission) -> Iterator[Metric]:
    expires = admission.certificate.expires
    yield _gauge("guards_missing", "Admission guards that are not installed.", {(): len(admission.policies.missing())})
    expiry = {(): expires.timestamp() if expires else 0}
    yield _gauge("webhook_certificate_expiry_timestamp_seconds", "When the certificate being served expires.", expiry)
    yield _counter("admissions", "Writes reviewed by the webhook.", admission.reviewer.decisions, "kind", "decision")


def _usage_metrics(usage: Usage, limits: Limits) -> Iterator[Metric]:
    used, allowed = dict[Any, float](), dict[Any, float]()
    for name in get_args(LimitName):
        of_name = {(tenant, name): amount for tenant, use in usage.by_tenant.items() if (amount := use.by_limit[name])}
        used |= (largest := _largest(of_name))
        allowed |= {key: limits.of(*key)[0] for key in largest}
    yield _gauge("tenant_usage", "What a tenant uses of a limit.", used, "tenant", "limit")
    yield _gauge("tenant_limit", "The limit that it is held to.", allowed, "tenant", "limit")


def _largest(values: Mapping[Any, float]) -> dict[Any, float]:
    return {key: values[key] for key in heapq.nlargest(MOST_TENANTS, values, key=values.__getitem__)}


def _gauge(name: str, help_: str, values: Mapping[Any, float], *labels: str) -> Metric:
    return _filled(GaugeMetricFamily(f"hedgerow_{name}", help_, labels=labels), values)


def _counter(name: str, help_: str, values: Mapping[Any, float], *labels: str) -> Metric:
    return _filled(CounterMetricFamily(f"hedgerow_{name}", help_, labels=labels), values)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[Any, float]) -> Metric:
    for labels, value in values.items():
        family.add_metric([str(label) for label in labels], float(value))
    return family
