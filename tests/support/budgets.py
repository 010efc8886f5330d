"""Budgets, and what is counted against them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from tests.support.api import eventually
from tests.support.cluster import refusal, unique


def give_budget(cluster, namespace, hard, name="budget", **spec):
    cluster.admin.create("TreeQuota", namespace, name, spec={"hard": hard, **spec})
    return cluster.reason("TreeQuota", namespace, name, "Enforced")


def await_use(cluster, namespace, used, name="budget"):
    def reached():
        status = cluster.admin.get("TreeQuota", namespace, name)["status"]
        assert status["used"] == used
        return status

    return eventually(reached)


def pod(cpu=None, **spec):
    resources = {"resources": {"requests": {"cpu": cpu}}} if cpu else {}
    return {"containers": [{"name": "main", "image": "none", **resources}], **spec}


def claim(size="1Gi"):
    return {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}


def run_claim(user, namespace, size, name=None, **metadata):
    """The refusal, or the empty string."""
    return refusal(
        lambda: user.create("PersistentVolumeClaim", namespace, name or unique("claim"), spec=claim(size), **metadata)
    )


def run_pod(user, namespace, **options):
    """The refusal, or the empty string."""
    eventually(lambda: user.get("ServiceAccount", namespace, "default"))
    return refusal(lambda: user.create("Pod", namespace, unique("pod"), spec=pod(**options)))


def rush(user, namespaces, each, meanwhile=lambda number: None):
    """Creates Pods in all the namespaces at once, and returns how many there are then."""

    def create(number):
        meanwhile(number)
        with suppress(requests.ConnectionError):
            run_pod(user, namespaces[number % len(namespaces)])

    with ThreadPoolExecutor(10) as threads:
        list(threads.map(create, range(each * len(namespaces))))
    return sum(len(user.list("Pod", name)) for name in namespaces)
