"""Prometheus metrics, read off the replica when scraped."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from prometheus_client import CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from hedgerow.api.kind import Reason
from hedgerow.kube.informer import State
from hedgerow.operator.replica import Admission, Replica
from hedgerow.propagation.reconciler import CopyReconciler

_STATES = {
    Reason.PLACED: "placed",
    Reason.PENDING: "pending",
    Reason.WAITING: "pending",
    Reason.TERMINATING: "skipped",
    Reason.OBSERVE_ONLY: "skipped",
}


def registry_for(replica: Replica) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_ReplicaCollector(replica))
    return registry


class _ReplicaCollector(Collector):
    def __init__(self, replica: Replica) -> None:
        self._replica = replica

    def collect(self) -> Iterable[Metric]:
        replica = self._replica
        waived = replica.options.settings.isolation_waived
        yield _gauge("leader", "1 on the replica that holds the Lease.", {(): replica.election.leading})
        yield _gauge("isolation_waived", "1 if INSECURE_NO_NAMESPACE_ISOLATION is set.", {(): waived})
        yield from _admission_metrics(replica.admission) if replica.admission else ()
        synced = {(name,): each.state is State.SYNCED for name, each in replica.cache.informers.items()}
        yield _gauge("cache_synced", "1 while a resource's cache is current.", synced, "resource")
        requests = replica.client.requests
        yield _counter("api_requests", "Requests to the API server; code 0 is no answer.", requests, "method", "code")
        yield from self._leader_metrics()

    def _leader_metrics(self) -> Iterator[Metric]:
        if (ctx := self._replica.ctx) is None:
            return
        reconciler, queues = ctx.reconciler(CopyReconciler), [each.runner.queue for each in ctx.reconcilers]
        totals = {Reason.PLACED: 0, Reason.PENDING: 0, **reconciler.index.totals}
        copies = {(_STATES.get(reason, "failed"), reason): count for reason, count in totals.items()}
        yield _gauge("placements", "Copies asked for, by what became of them.", copies, "state", "reason")
        yield _counter("copy_writes", "Writes to copies.", reconciler.contents.writes, "resource", "outcome")
        feature_gauges = (each.gauges(ctx.cache) for each in self._replica.features)
        for gauge in chain(*(each.gauges() for each in ctx.reconcilers), *feature_gauges):
            yield _gauge(gauge.name, gauge.help, gauge.values, *gauge.labels)
        depths = {(queue.name,): len(queue) for queue in queues}
        yield _gauge("queue_depth", "Keys waiting or in work.", depths, "queue")
        failures = {(queue.name,): queue.failures_total for queue in queues}
        yield _counter("queue_failures", "Attempts that failed and will be retried.", failures, "queue")


def _admission_metrics(admission: Admission) -> Iterator[Metric]:
    expires = admission.certificate.expires
    yield _gauge("guards_missing", "Admission guards that are not installed.", {(): len(admission.policies.missing())})
    expiry = {(): expires.timestamp() if expires else 0}
    yield _gauge("webhook_certificate_expiry_timestamp_seconds", "When the certificate being served expires.", expiry)
    yield _counter("admissions", "Writes reviewed by the webhook.", admission.reviewer.decisions, "kind", "decision")


def _gauge(name: str, help_: str, values: Mapping[Any, float], *labels: str) -> Metric:
    return _filled(GaugeMetricFamily(f"hedgerow_{name}", help_, labels=labels), values)


def _counter(name: str, help_: str, values: Mapping[Any, float], *labels: str) -> Metric:
    return _filled(CounterMetricFamily(f"hedgerow_{name}", help_, labels=labels), values)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[Any, float]) -> Metric:
    for labels, value in values.items():
        family.add_metric([str(label) for label in labels], float(value))
    return family
