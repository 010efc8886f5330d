"""Workloads that use a Secret."""

from tests.support.api import eventually, manifest
from tests.support.pods import pod_spec

RESTARTED_FOR, CHANGED = "hedgerow.dev/restarted-for", "hedgerow.dev/changed"
FROM_DB = {"envFrom": [{"secretRef": {"name": "db"}}]}


def workload(kind, namespace, name, pod=None, **spec):
    template = {"metadata": {"labels": {"app": name}}, "spec": pod or pod_spec(**FROM_DB)}
    return manifest(
        kind, namespace, name, spec={"selector": {"matchLabels": {"app": name}}, "template": template, **spec}
    )


def reading(key):
    return pod_spec(env=[{"name": "VALUE", "valueFrom": {"secretKeyRef": {"name": "db", "key": key}}}])


def restarts(cluster, namespace, name, kind="Deployment"):
    return cluster.admin.get(kind, namespace, name)["metadata"]["generation"] - 1


def await_unmarked(cluster, namespace, name="db", kind="Secret"):
    eventually(lambda: CHANGED not in cluster.admin.get(kind, namespace, name)["metadata"]["annotations"])
