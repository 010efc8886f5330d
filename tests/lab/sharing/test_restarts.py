"""restartWorkloads. No node runs the Pods here, so a Deployment has finished its rollout only if it has no replicas."""

import json

import pytest

from tests.support.api import encoded, eventually, path_of
from tests.support.certificates import authority, text
from tests.support.cluster import refusal, rule, unique
from tests.support.installs import Tenant, config_map
from tests.support.pods import pod_spec
from tests.support.workloads import CHANGED, RESTARTED_FOR, await_unmarked, reading, restarts, workload


def share_with_restarts(pair, name="db", **source):
    pair.owner.secret(pair.home, name, **source)
    pair.export(name, copyLabels=["release"])
    pair.accept(name, restartWorkloads=True)
    pair.imported("Placed", name)


def stale(pair):
    listed = pair.tenant.get("Import", pair.there, "db")["status"]["workloads"].get("stale", ())
    return {each["name"]: each["message"] for each in listed}


def test_one_change_gives_one_rollout_and_status_names_what_still_runs_the_old_value(cluster, pair):
    share_with_restarts(pair)
    here = pair.there
    for name, spec in {"idle": {"replicas": 0}, "slow": {}, "paused": {}, "other": {"pod": pod_spec()}}.items():
        pair.tenant.post(workload("Deployment", here, name, **spec))
    eventually(lambda: pair.tenant.get("Deployment", here, "paused")["status"].get("replicas"))
    pair.tenant.patch("Deployment", here, "paused", spec={"paused": True})
    for kind in ("StatefulSet", "DaemonSet"):
        pair.tenant.post(workload(kind, here, kind.lower()))
    pair.owner.patch("Secret", pair.home, "db", metadata={"labels": {"release": "2"}})
    eventually(lambda: pair.copy()["metadata"]["labels"].get("release") == "2")
    assert CHANGED not in pair.copy()["metadata"]["annotations"]
    pair.owner.rotate(pair.home, "db", password="second")
    rolling = dict.fromkeys(("slow", "statefulset", "daemonset"), "Its rollout has not finished.")
    eventually(lambda: stale(pair) == {**rolling, "paused": "It is paused. Resume its rollout."})
    assert [restarts(cluster, here, each) for each in ("idle", "slow", "other")] == [1, 1, 0]
    writers = cluster.admin.get("Deployment", here, "slow")["metadata"]["managedFields"]
    # Flux takes over, and then removes, the fields of a manager whose name begins with kubectl.
    assert [writer["manager"] for writer in writers if RESTARTED_FOR in str(writer)] == ["hedgerow"]
    pair.tenant.request("PUT", path_of("Deployment", here, "slow"), workload("Deployment", here, "slow"))
    eventually(lambda: restarts(cluster, here, "slow") == 3)  # as after Argo CD's Replace=true: dropped, and put back
    for kind, name in (("Deployment", "slow"), ("Deployment", "paused"), ("StatefulSet", ""), ("DaemonSet", "")):
        pair.tenant.delete(kind, here, name)
    await_unmarked(cluster, here)
    eventually(lambda: pair.imported("Placed")["status"]["workloads"] == {"outdated": 0})
    with cluster.writes(here) as writes:  # as a GitOps controller that replaces it would
        pair.tenant.request(
            "PUT", path_of("Deployment", here, "idle"), workload("Deployment", here, "idle", replicas=0)
        )
    assert writes == []


@pytest.mark.parametrize("immutable", [False, True])
def test_a_changed_added_or_removed_key_restarts_only_those_that_read_it(cluster, pair, immutable):
    first, second = {"same": "1", "changed": "1", "removed": "1"}, {"same": "1", "changed": "2", "added": "2"}
    for key in first | second:
        pair.tenant.post(workload("Deployment", pair.there, key, reading(key), replicas=0))
    pair.tenant.post(workload("Deployment", pair.there, "all"))  # its rollout never ends, so the marks stay
    share_with_restarts(pair, data=first, immutable=immutable)
    if immutable:
        pair.owner.delete("Secret", pair.home, "db")
        pair.owner.secret(pair.home, "db", second, immutable=True)
    else:
        pair.owner.patch("Secret", pair.home, "db", data={**encoded(second), "removed": None})
    eventually(lambda: stale(pair) == {"all": "Its rollout has not finished."})
    marks = pair.copy()["metadata"]["annotations"]
    assert json.loads(marks[f"{CHANGED}-keys"]) == dict.fromkeys(("added", "changed", "removed"), marks[CHANGED])
    assert [restarts(cluster, pair.there, key) for key in first | second] == [0, 1, 1, 1]
    pair.tenant.delete("Deployment", pair.there, "all")
    await_unmarked(cluster, pair.there)
    assert f"{CHANGED}-keys" not in pair.copy()["metadata"]["annotations"]


def test_a_change_survives_the_operators_restart_and_is_not_repeated_after_another(cluster, pair):
    share_with_restarts(pair)
    pair.tenant.post(workload("Deployment", pair.there, "web"))
    pair.owner.rotate(pair.home, "db", password="second")
    eventually(lambda: pair.values() == {"password": "second"})
    with cluster.operator_stopped():
        assert CHANGED in pair.copy()["metadata"]["annotations"]
    eventually(lambda: restarts(cluster, pair.there, "web") == 1 and "not finished" in stale(pair).get("web", ""))
    with cluster.writes(pair.there) as writes, cluster.operator_stopped():
        pass
    assert [write for write in writes if write[1] != "imports/status"] == []


def test_copies_that_change_together_give_one_rollout_even_if_one_is_immutable(cluster, pair):
    share_with_restarts(pair)
    share_with_restarts(pair, "key", immutable=True)
    both = pod_spec(envFrom=[{"secretRef": {"name": each}} for each in ("db", "key")])
    pair.tenant.post(workload("Deployment", pair.there, "web", both, replicas=0))
    pair.owner.delete("Secret", pair.home, "key")
    pair.owner.secret(pair.home, "key", {"password": "second"}, immutable=True)
    pair.owner.rotate(pair.home, "db", password="second")
    eventually(lambda: restarts(cluster, pair.there, "web"))
    for each in ("db", "key"):
        await_unmarked(cluster, pair.there, each)
    web = pair.tenant.get("Deployment", pair.there, "web")
    assert (
        web["metadata"]["generation"],
        web["spec"]["template"]["metadata"]["annotations"][RESTARTED_FOR].count(","),
    ) == (2, 1)


def test_without_the_field_nothing_restarts_and_a_withdrawal_names_who_holds_the_value(cluster, pair):
    pair.share()
    pair.tenant.post(workload("Deployment", pair.there, "web"))
    pair.owner.rotate(pair.home, "db", password="second")
    eventually(lambda: pair.values() == {"password": "second"})
    assert CHANGED not in pair.copy()["metadata"]["annotations"]
    pair.tenant.patch("Import", pair.there, "db", spec={"restartWorkloads": True})
    pair.imported("Placed")
    pair.owner.delete("Export", pair.home, "db")
    assert (
        "Pods of deployments/web still hold"
        in eventually(lambda: cluster.events(pair.there, "Withdrawn"))[0]["message"]
    )
    pair.export()  # the same value again
    assert CHANGED not in eventually(pair.copy)["metadata"]["annotations"] and restarts(cluster, pair.there, "web") == 0


def test_a_bundle_restarts_an_installed_workload_and_neither_drift_repair_nor_an_apply_undoes_it(cluster):
    tenant = Tenant(cluster).account(rule("get create patch delete", "deployments.apps"))
    here, user = tenant.here, tenant.user
    spec = {
        "sources": [{"inLine": text(authority())}],
        "target": {"configMap": {"key": "ca.pem"}},
        "restartWorkloads": True,
    }
    user.create("NamespacedBundle", here, "ca", spec=spec)
    cluster.reason("NamespacedBundle", here, "ca", "Placed")
    mounts = {**pod_spec(), "volumes": [{"name": "ca", "projected": {"sources": [{"configMap": {"name": "ca"}}]}}]}
    tenant.install(tenant.source("v1", workload("Deployment", "", "web", mounts, replicas=0), config_map("x")))
    tenant.reason("Installed")
    applied = json.dumps(workload("Deployment", here, "applied", mounts, replicas=0))
    cluster.lab.admin.run("kubectl", "apply", "--server-side", "--force-conflicts", "-f-", stdin=applied)
    user.patch("NamespacedBundle", here, "ca", spec={"sources": [{"inLine": text(authority())}]})
    eventually(lambda: restarts(cluster, here, "web") == restarts(cluster, here, "applied") == 1)
    await_unmarked(cluster, here, "ca", "ConfigMap")
    cluster.lab.admin.run("kubectl", "apply", "--server-side", "--force-conflicts", "-f-", stdin=applied)
    tenant.edit(
        source=tenant.source(
            "v2", workload("Deployment", "", "web", mounts, replicas=0, minReadySeconds=1), config_map("x", a="2")
        )
    )
    tenant.await_data("x", a="2")
    tenant.reason("Installed")
    assert [len(user.list("ReplicaSet", here, labelSelector=f"app={each}")) for each in ("web", "applied")] == [2, 2]
    assert RESTARTED_FOR in user.get("Deployment", here, "web")["spec"]["template"]["metadata"]["annotations"]
    tenant.uninstall()


@pytest.mark.parametrize(
    "change",
    [
        {"spec": {"replicas": 3}},
        {"spec": {"minReadySeconds": 3}},
        {"spec": {"template": {"spec": {"serviceAccountName": "other"}}}},
        {"spec": {"template": {"metadata": {"annotations": {"sidecar.example.com/inject": "true"}}}}},
        {"spec": {"template": {"metadata": {"labels": {"trusted": "true"}}}}},
        {"metadata": {"annotations": {"a": "b"}}},
    ],
)
def test_the_operators_token_can_write_that_one_annotation_and_nothing_else(cluster, change):
    token, stamp = cluster.operator(), {"spec": {"template": {"metadata": {"annotations": {RESTARTED_FOR: "x"}}}}}
    here, name = cluster.namespace(), unique("web")
    for each in (here, "kube-public"):
        cluster.admin.post(workload("Deployment", each, name, replicas=0))
    assert "Hedgerow may" in refusal(lambda: token.patch("Deployment", here, name, **change))
    assert "outside the excluded" in refusal(lambda: token.patch("Deployment", "kube-public", name, **stamp))
    token.patch("Deployment", here, name, **stamp)
