"""Bundles with workloads and claims, and a stand-in for the kubelet."""

from tests.support.api import manifest
from tests.support.command import as_user
from tests.support.pods import pod_spec

MANAGE = "get create patch delete"
CLAIM = manifest(
    "PersistentVolumeClaim",
    "",
    "data",
    spec={"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
)


def deployment(container=None, **spec):
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": pod_spec(**container or {})}
    return manifest(
        "Deployment", "", "web", spec={"replicas": 0, "selector": {"matchLabels": labels}, "template": template, **spec}
    )


def run(tenant, *words, **options):
    return as_user(tenant.cluster, tenant.user, *words, "-n", tenant.here, **options)
