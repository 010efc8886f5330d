"""How long a tenant's Export and Handover take to be admitted, in a cluster of 10,000 namespaces."""

import time
from contextlib import contextmanager
from statistics import median

import requests

from bench.scale import grow, receivers
from bench.tools import Figure, percentile_99, quiet, send
from tests.support.api import eventually, manifest
from tests.support.family import Family

NAMESPACES, CHILDREN, SAMPLES = 10_000, 300, 500


def milliseconds(request, count):
    times = []
    for _ in range(count):
        started = time.perf_counter()
        request()
        times.append(1000 * (time.perf_counter() - started))
    return times


@contextmanager
def admitting(cluster, user, body):
    """Calls the mutating and the validating webhook as the API server does. They ask it back as usual."""
    address = {key: body["metadata"][key] for key in ("name", "namespace")}
    request = {"uid": "1", "kind": {"kind": body["kind"]}, "userInfo": {"username": user.name}, "dryRun": True}
    review = {"request": {**request, **address, "object": body}}
    authors = f"https://127.0.0.1:{cluster.lab.ports.webhook}{cluster.webhook_path()}"
    with requests.Session() as session:
        session.trust_env, session.verify = False, str(cluster.served_certificate())

        def admit():
            for url in (authors.replace("/authors.", "/stamps."), authors):
                assert session.post(url, json=review).json()["response"]["allowed"]

        admit()
        yield admit


def measure(cluster):
    family = Family(cluster)
    root, owner, top, other = family.root, family.owner, family.child("top"), family.child("other")
    send(cluster, "POST", [manifest("SubNamespace", top, f"{top}-{number}") for number in range(CHILDREN)])
    eventually(lambda: time.sleep(0.5) or owner.can("get", "secrets", f"{top}-{CHILDREN - 1}"), seconds=120)
    grow(cluster, 0, NAMESPACES)
    owner.secret(root, "db")
    for whom, to in (("all", {"all": True}), ("20 by name", {"names": receivers(20)})):
        quiet(cluster)
        spec = {"name": "db", "to": to}
        times = milliseconds(lambda spec=spec: owner.dry_run("Export", root, "db", spec=spec), SAMPLES)
        yield Figure(f"the whole write of an Export to {whom}, median", median(times), "ms")
        yield Figure(f"the whole write of an Export to {whom}, 99th percentile", percentile_99(times), "ms")
        with admitting(cluster, owner, manifest("Export", root, "db", spec=spec)) as admit:
            yield Figure("its two webhooks, 99th percentile", percentile_99(milliseconds(admit, SAMPLES)), "ms", 20)
    moving = {"namespace": top, "to": other}
    times = milliseconds(lambda: owner.dry_run("Handover", root, "h", spec=moving), 5)
    yield Figure(f"a Handover of {CHILDREN + 1} namespaces, slowest of 5", max(times), "ms")
