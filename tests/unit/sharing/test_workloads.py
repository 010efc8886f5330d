"""Which workloads use a copy, who may ask for restarts, and their pace."""

import heapq

import msgspec
import pytest

from hedgerow.features.restarts.pace import Pace
from hedgerow.features.restarts.plan import changes_of, plan, source_of
from hedgerow.kube.objects import Ref
from hedgerow.model.changed_keys import as_marks
from hedgerow.model.workloads import Deployment
from tests.support.cluster import rule
from tests.support.memory import TENANT, World, answered_with
from tests.support.workloads import CHANGED, RESTARTED_FOR, reading, workload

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


def mounting(source, *mounts):
    mounted = [{"name": "v", "mountPath": "/v", **mount} for mount in mounts]
    return {"containers": [{"volumeMounts": mounted}], "volumes": [{"name": "v", **source}]}


def items(**paths):
    return {"items": [{"key": key, "path": path} for key, path in paths.items()]}


def due(marks, pod, restarted_for=""):
    copy, web = Ref("secrets", "b", "db"), workload("Deployment", "b", "web", pod)
    web["spec"]["template"]["metadata"]["annotations"] = {RESTARTED_FOR: restarted_for}
    world = World("b").add("Deployment", "b", "web", spec=web["spec"])
    world.add("Secret", "b", "db", labels={"hedgerow.dev/managed": "sharing"}, annotations=marks)
    return bool(plan(world, copy, changes_of(world, copy)).due)


EARLIER, LATER = "2031-01-01T00:00:00.000000Z", "2031-01-02T00:00:00.000000Z"
WHOLE, RENAMED = {"secret": {"secretName": "db"}}, {"secret": {"secretName": "db", **items(a="etc/b", b="a")}}


@pytest.mark.parametrize(
    ("pod", "keys"),
    [
        (reading("a"), "a"),
        ({**reading("a"), "initContainers": reading("b")["containers"]}, "ab"),
        ({**reading("a"), "initContainers": [{"envFrom": [{"secretRef": {"name": "db"}}]}]}, "abc"),
        ({**reading("a"), "initContainers": [{"envFrom": [{"configMapRef": {"name": "db"}}]}]}, "a"),
        (mounting(WHOLE), "abc"),
        (mounting(WHOLE, {}), "abc"),
        (mounting(WHOLE, {"subPath": "./a"}, {"subPath": "b"}), "ab"),
        (mounting(WHOLE, {"subPath": "a"}, {}), "abc"),
        (mounting(WHOLE, {"subPathExpr": "$(KEY)"}), "abc"),
        (mounting(WHOLE, {"subPath": "..data/a"}), "abc"),
        (mounting({"secret": {"secretName": "db", "items": []}}, {}), "abc"),
        (mounting(RENAMED, {}), "ab"),
        (mounting(RENAMED, {"subPath": "a"}), "b"),
        (mounting(RENAMED, {"subPath": "etc"}), "a"),
        (mounting(RENAMED, {"subPath": "other"}), ""),
        (mounting({"projected": {"sources": [{"secret": {"name": "db", **items(c="x")}}]}}, {}), "c"),
        (mounting({"projected": {"sources": [{"secret": {"name": "db"}}]}}, {"subPath": "b"}), "b"),
    ],
)
def test_a_workload_is_restarted_only_for_the_keys_that_it_reads(pod, keys):
    assert "".join(key for key in "abc" if due(as_marks({key: LATER}), pod)) == keys


@pytest.mark.parametrize(
    ("marks", "restarted_for", "expected"),
    [
        ({CHANGED: LATER}, "", True),
        ({CHANGED: LATER}, LATER, False),
        ({CHANGED: LATER, f"{CHANGED}-keys": "]"}, "", True),
        ({**as_marks({"b": EARLIER}), CHANGED: LATER}, "", True),
        (as_marks({f"b{number}": LATER for number in range(65)}), "", True),
        (as_marks({"a": EARLIER, "b": LATER}), "", True),
        (as_marks({"a": EARLIER, "b": LATER}), EARLIER, False),
        (as_marks({"*": EARLIER, "b": LATER}), "", True),
        (as_marks({"*": EARLIER, "b": LATER}), EARLIER, False),
        (as_marks({"*": EARLIER, "a": LATER}), EARLIER, True),
    ],
)
def test_a_change_of_unknown_keys_restarts_and_a_later_one_of_another_key_neither_hides_nor_repeats_it(
    marks, restarted_for, expected
):
    assert due(marks, reading("a"), restarted_for) == expected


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
