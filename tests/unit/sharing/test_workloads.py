"""Which workloads use a copy, who may ask for restarts, and their pace."""

import heapq

import msgspec
import pytest

from hedgerow.features.restarts.pace import Pace
from hedgerow.features.restarts.plan import source_of
from hedgerow.kube.objects import Ref
from hedgerow.model.workloads import Deployment
from tests.support.cluster import rule
from tests.support.memory import TENANT, World, answered_with
from tests.support.workloads import workload

ON = {"sharing": {"restartWorkloads": True, "imagePullSecrets": True}, "trust": {"restartWorkloads": True}}


@pytest.mark.parametrize(
    ("pod", "used"),
    [
        ({"containers": [{"env": [{"value": "x"}, {"valueFrom": {"secretKeyRef": {"name": "a"}}}]}]}, "secrets"),
        ({"initContainers": [{"env": [{"valueFrom": {"configMapKeyRef": {"name": "a"}}}]}]}, "configmaps"),
        ({"initContainers": [{"envFrom": [{"secretRef": {"name": "a"}}]}]}, "secrets"),
        ({"containers": [{"envFrom": [{"configMapRef": {"name": "a"}}]}]}, "configmaps"),
        ({"volumes": [{"secret": {"secretName": "a"}}]}, "secrets"),
        ({"volumes": [{"configMap": {"name": "a"}}]}, "configmaps"),
        ({"volumes": [{"projected": {"sources": [{"secret": {"name": "a"}}]}}]}, "secrets"),
        ({"volumes": [{"projected": {"sources": [{"configMap": {"name": "a"}}]}}]}, "configmaps"),
        ({"imagePullSecrets": [{"name": "a"}]}, None),
    ],
)
def test_uses_are_found(pod, used):
    found = msgspec.convert(workload("Deployment", "shop", "web", pod), Deployment)
    assert found.uses == ([(used, "shop", "a")] if used else [])


@pytest.mark.parametrize(
    ("settings", "spec", "extra", "words"),
    [
        ({}, {"restartWorkloads": True}, [], "sharing.restartWorkloads"),
        ({}, {"imagePullSecretFor": ["web"]}, [], "sharing.imagePullSecrets"),
        (ON, {"restartWorkloads": True}, [rule("list patch", "deployments.apps")], "statefulsets"),
        (ON, {"restartWorkloads": True}, [rule("list patch", "*.apps")], ""),
        (
            ON,
            {"imagePullSecretFor": ["web", "admin"]},
            [rule("patch", "serviceaccounts", "web")],
            "serviceaccounts/admin",
        ),
        (ON, {"imagePullSecretFor": ["web"]}, [rule("patch", "serviceaccounts", "web")], ""),
        (ON, {"imagePullSecretFor": ["web"], "resource": "configmaps"}, [], "cannot be pull secrets"),
    ],
)
def test_it_takes_the_chart_value_and_an_author_who_may_patch(settings, spec, extra, words):
    world = World("a b", **settings).grant("tom", "b", *TENANT, *extra)
    assert answered_with(world.refusal("tom", "Import", "b", "db", spec={"from": "a", **spec}), words)


@pytest.mark.parametrize(
    ("source", "paced_under"),
    [
        ({"bundleRef": {"name": "org"}}, "GlobalBundle/org"),
        ({"useDefaultCAs": True}, "useDefaultCAs"),
        ({"configMap": {"name": "imported", "key": "ca"}}, "a/roots"),
        ({"configMap": {"name": "own", "key": "ca"}}, "b/ca"),
    ],
)
def test_bundles_that_share_a_source_are_paced_together(source, paced_under):
    world, target = World("a b").add("ConfigMap", "b", "own"), {"configMap": {"name": "out", "key": "ca"}}
    world.add("NamespacedBundle", "b", "ca", spec={"sources": [{"inLine": "#"}, source], "target": target})
    for name, feature, origin in (("imported", "sharing", "a/roots"), ("out", "trust", "b/ca")):
        labels, annotations = {"hedgerow.dev/managed": feature}, {"hedgerow.dev/origin": origin}
        world.add("ConfigMap", "b", name, labels=labels, annotations=annotations)
    found = [source_of(world, world.meta(Ref("configmaps", "b", each))) for each in ("out", "imported")]
    assert found == [paced_under, "a/roots"]


def restart_times(copies):
    """When each copy, given with its source and its tenant, gets its turn, if all ask at once."""
    pace, due, done = Pace(60), [(0.0, number) for number in range(len(copies))], {}
    while due:
        now, number = heapq.heappop(due)
        if pause := pace.pause(number, *copies[number], now):
            heapq.heappush(due, (now + pause, number))
        else:
            done[number] = now
    return [done[number] for number in range(len(copies))]


def test_a_thousand_namespaces_roll_one_a_second_and_another_source_does_not_wait():
    *fan_out, other = restart_times([*(("platform/db", f"t{each}") for each in range(1000)), ("shop/key", "t0")])
    assert (fan_out.count(0), max(fan_out), other) == (5, 995, 0)


def test_a_tenant_with_many_workloads_holds_up_no_other():
    *_, quiet = restart_times([*[("platform/db", "noisy")] * 1000, ("platform/db", "quiet")])
    assert quiet == 1
