"""Health, what is retained or adopted, and what a plan's diff shows."""

import pytest

from hedgerow.api.install import ScopedInstallSpec, Source
from hedgerow.authz.retention import Retention, may_manage
from hedgerow.features.install.drift import changed_fields, hand_edits
from hedgerow.features.install.health import health_of, pod_trouble, refusal_in
from hedgerow.features.install.plan import check_live
from hedgerow.kube.objects import CRDS, Ref
from hedgerow.model.inventory import Inventory
from tests.support.api import manifest
from tests.support.memory import World, answered_with, problem_of
from tests.support.plans import SPEC, items_of

DONE = [
    {"type": "Available", "status": "True"},
    {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"},
]
TWO = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas", "currentReplicas"), 2)
NODES = dict.fromkeys(
    ("desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled", "numberAvailable", "numberReady"), 2
)


def true(name):
    return {"conditions": [{"type": name, "status": "True"}]}


@pytest.mark.parametrize(
    ("resource", "spec", "status", "reason"),
    [
        ("deployments.apps", {}, {**TWO, "conditions": DONE}, None),
        ("deployments.apps", {}, {**TWO, "conditions": DONE, "replicas": 3}, "Progressing"),
        ("deployments.apps", {}, {**TWO, "conditions": DONE[:1]}, "Progressing"),
        ("deployments.apps", {}, {**TWO, "conditions": DONE, "observedGeneration": 0}, "Progressing"),
        (
            "deployments.apps",
            {},
            {"conditions": [{"type": "Progressing", "reason": "ProgressDeadlineExceeded"}]},
            "Unhealthy",
        ),
        ("statefulsets.apps", {}, TWO, None),
        ("statefulsets.apps", {}, {**TWO, "currentRevision": "a", "updateRevision": "b"}, "Progressing"),
        ("statefulsets.apps", {"updateStrategy": {"type": "OnDelete"}}, {}, None),
        (
            "statefulsets.apps",
            {"updateStrategy": {"rollingUpdate": {"partition": 1}}},
            {**TWO, "updatedReplicas": 1},
            None,
        ),
        (
            "statefulsets.apps",
            {"updateStrategy": {"rollingUpdate": {"partition": 0}}},
            {**TWO, "updatedReplicas": 1},
            "Progressing",
        ),
        ("daemonsets.apps", {}, NODES, None),
        ("daemonsets.apps", {}, {**NODES, "numberReady": 1}, "Progressing"),
        ("persistentvolumeclaims", {}, {"phase": "Bound"}, None),
        ("persistentvolumeclaims", {}, {"phase": "Pending"}, "Progressing"),
        ("pods", {}, {"phase": "Succeeded"}, None),
        ("pods", {}, {"phase": "Pending"}, "Progressing"),
        ("pods", {}, {"phase": "Failed"}, "Unhealthy"),
        ("jobs.batch", {}, true("Complete"), None),
        ("jobs.batch", {}, {}, "Progressing"),
        ("jobs.batch", {}, true("Failed"), "Unhealthy"),
        ("widgets.example.com", {}, {}, None),
        ("widgets.example.com", {}, {"observedGeneration": "1"}, None),
        ("widgets.example.com", {}, {"observedGeneration": "0"}, "Progressing"),
        ("widgets.example.com", {}, {"observedGeneration": -1}, "Progressing"),
        ("widgets.example.com", {}, {"observedGeneration": "7d9c5b6f4"}, None),
        ("rollouts.argoproj.io", {}, {"observedGeneration": "1", "phase": "Healthy"}, None),
        ("rollouts.argoproj.io", {}, {"observedGeneration": "0", "phase": "Degraded"}, "Progressing"),
        ("rollouts.argoproj.io", {}, {"observedGeneration": "1", "phase": "Paused"}, "Progressing"),
        ("rollouts.argoproj.io", {}, {"observedGeneration": "1", "phase": "Degraded"}, "Unhealthy"),
        ("deployments.apps", {}, {**TWO, "conditions": DONE, "observedGeneration": None}, "Progressing"),
        ("widgets.example.com", {}, true("Reconciling"), "Progressing"),
        ("widgets.example.com", {}, true("Stalled"), "Unhealthy"),
    ],
)
def test_health(resource, spec, status, reason):
    live = {
        "metadata": {"generation": 1},
        "spec": {"replicas": 2, **spec},
        "status": {"observedGeneration": 1, **status},
    }
    assert getattr(health_of(Ref(resource, "a", "x"), live), "reason", None) == reason


def test_a_pod_gives_its_reasons_and_never_its_messages():
    crashed = {
        "state": {"waiting": {"reason": "CrashLoopBackOff", "message": "hush"}},
        "lastState": {"terminated": {"reason": "OOMKilled"}},
    }
    pod = {
        "metadata": {"name": "web", "creationTimestamp": ""},
        "status": {"reason": "hush: it", "containerStatuses": [crashed]},
    }
    assert pod_trouble([pod]) == "The Pod web says CrashLoopBackOff, OOMKilled."


def test_what_holds_a_kept_object_is_kept():
    spec, crd = ScopedInstallSpec(service_account_name="a", source=Source()), Ref(CRDS, "", "widgets.example.com")
    refs = [crd, Ref("namespaces", "", "own"), Ref("namespaces", "", "other"), Ref("configmaps", "own", "x")]

    def kept(inventory):
        return list(filter(Retention.of(spec, (), inventory).keeps, refs))

    assert kept(Inventory()) == []
    assert kept(Inventory(kept=(Ref(crd.name, "own", "w"),))) == refs[:2]


@pytest.mark.parametrize(
    ("metadata", "is_adopted"),
    [
        ({}, True),
        ({"annotations": {"meta.helm.sh/release-name": "app", "meta.helm.sh/release-namespace": "a"}}, True),
        ({"annotations": {"meta.helm.sh/release-name": "app", "meta.helm.sh/release-namespace": "b"}}, False),
        ({"annotations": {"hedgerow.dev/install": "b/app"}}, False),
        ({"labels": {"hedgerow.dev/managed": "sharing"}}, False),
        ({"ownerReferences": [{"controller": True}]}, False),
    ],
)
def test_adopt_takes_only_what_is_nobody_elses(metadata, is_adopted):
    def install(adopt):
        spec = {"serviceAccountName": "a", "source": {"configMaps": [{"name": "x"}]}, "adopt": adopt}
        return World("a").add("ScopedInstall", "a", "app", spec=spec).model("ScopedInstall", "a", "app")

    assert [may_manage({"metadata": metadata}, install(each)) for each in (False, True)] == [False, is_adopted]


@pytest.mark.parametrize(
    ("ref", "shown"),
    [
        (Ref("configmaps", "a", "x"), '"old" -> "new"'),
        (Ref("configmaps", "b", "x"), "changed"),
        (Ref("secrets", "a", "x"), "changed"),
    ],
)
def test_a_diff_shows_values_only_where_the_plans_reader_could_see_them(ref, shown):
    old, new = ({"metadata": {}, "data": {"key": each}} for each in ("old", "new"))
    assert list(changed_fields(ref, old, new, True, "a")) == [f"{ref}: data.key: {shown}"]


@pytest.mark.parametrize(
    ("owner", "stored", "cause"),
    [("a/app", ["v1"], ""), ("a/other", ["v1"], "not this install's"), ("a/app", ["v0", "v1"], "drops v0")],
)
def test_what_may_be_overwritten(owner, stored, cause):
    spec = {"group": "x.io", "scope": "Cluster", "names": {"kind": "X", "plural": "xs"}, "versions": [{"name": "v1"}]}
    (item,) = items_of(manifest("CustomResourceDefinition", "", "xs.x.io", spec=spec))
    live = {
        **item.body,
        "metadata": {"annotations": {"hedgerow.dev/install": owner}},
        "status": {"storedVersions": stored},
    }
    install = World("a").add("ScopedInstall", "a", "app", spec=SPEC).model("ScopedInstall", "a", "app")
    assert answered_with(problem_of(check_live, [item], {item.ref: live}, install), cause)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (
            'violates PodSecurity "baseline:latest": host namespaces (hostPID=true), privileged (container "hunter2")',
            "Pod Security's level baseline refuses them (host namespaces, privileged)",
        ),
        ("exceeded quota: budget, requested: hunter2", "(exceeded quota: budget)"),
        ('admission webhook "a.example" denied the request: hunter2', '(admission webhook "a.example")'),
        ("hunter2", "(see `kubectl describe`)"),
    ],
)
@pytest.mark.parametrize("progress", ["NewReplicaSetCreated", "ProgressDeadlineExceeded"])
def test_refused_pods_are_explained_in_known_phrases_only(message, said, progress):
    conditions = [{"type": "ReplicaFailure", "status": "True", "message": message}]
    status = {"observedGeneration": 1, "conditions": [*conditions, {"type": "Progressing", "reason": progress}]}
    live = {"metadata": {"generation": 1}, "spec": {"replicas": 1}, "status": status}
    for text in (health_of(Ref("deployments.apps", "a", "web"), live).message, refusal_in([{"message": message}])):
        assert said in text and "hunter2" not in text


def test_a_hand_edit_is_named_by_its_tool_and_its_fields_and_no_value():
    owned = {"f:spec": {"f:env": {'k:{"name":"hunter2"}': {".": {}, "f:valueFrom": {}}}}}
    entries = [{"manager": name, "fieldsV1": owned} for name in ("hedgerow", "kube-scheduler", "kubectl-edit")]
    entries.append({"manager": "an-operator", "subresource": "status", "fieldsV1": owned})
    assert hand_edits({"metadata": {"managedFields": entries}}) == "kubectl-edit set spec.env[].valueFrom"
