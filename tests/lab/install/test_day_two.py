"""Retention, recreation, rollbacks and suspension, and manifests as kubectl takes them."""

import json

import pytest

from tests.support.api import eventually, manifest
from tests.support.charts import chart, hook, template
from tests.support.cluster import rule, unique
from tests.support.docs import undocumented_keys
from tests.support.installs import config_map, dumped
from tests.support.pods import pod_spec
from tests.support.rollouts import CLAIM, MANAGE, deployment, run


def approve(tenant):
    plan = tenant.reason("AwaitingApproval")["status"]["plan"]
    spec = {"install": "app", "planDigest": plan["digest"], "decision": "Approve"}
    tenant.cluster.admin.create("Approval", tenant.here, unique("yes"), spec=spec)
    return plan


@pytest.mark.parametrize("by", ["spec", "policy", "nobody"])
def test_a_claim_stays_if_it_is_retained_and_otherwise_the_plan_warns_first(tenant, by):
    retain = {"retain": ["persistentvolumeclaims"]}
    if by == "policy":
        tenant.cluster.admin.create(
            "InstallPolicy", "", tenant.here, spec={"namespaces": {"names": [tenant.here]}, **retain}
        )
        tenant.cluster.reason("InstallPolicy", "", tenant.here, "Recorded")
    tenant.account(rule(MANAGE, "persistentvolumeclaims")).install(
        tenant.source("v1", CLAIM), **retain if by == "spec" else {}
    )
    assert "is not bound" in tenant.message("Progressing")
    tenant.edit(source=tenant.source("v2", config_map("x")), approval="Manual")
    tenant.reason("AwaitingApproval")
    first_line = run(tenant, "plan", "app").stdout.splitlines()[0]
    assert first_line.startswith("WARNING: it deletes persistentvolumeclaims/data") == (by == "nobody")
    assert ("retained" in approve(tenant)) == (by != "nobody")
    tenant.await_data("x", a="b")
    if by != "nobody":
        tenant.uninstall()
    eventually(
        lambda: (
            (
                "deletionTimestamp"
                in (
                    tenant.user.get("PersistentVolumeClaim", tenant.here, "data")
                    or {"metadata": {"deletionTimestamp": 1}}
                )["metadata"]
            )
            == (by == "nobody")
        )
    )


def test_the_plan_warns_first_that_a_pruned_crd_takes_its_objects(tenant):
    group, schema = f"{tenant.here}.example.com", {"openAPIV3Schema": {"type": "object"}}
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": "Order", "plural": "orders"}}
    spec["versions"] = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
    for user in (tenant.user, tenant.cluster.user(f"system:serviceaccount:{tenant.here}:installer")):
        tenant.cluster.grant(user, "", rule(MANAGE, "customresourcedefinitions.apiextensions.k8s.io"))
    tenant.account().install(
        tenant.source("v1", manifest("CustomResourceDefinition", "", f"orders.{group}", spec=spec))
    )
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", config_map("x")), approval="Manual")
    tenant.reason("AwaitingApproval")
    first_line = run(tenant, "plan", "app").stdout.splitlines()[0]
    assert first_line.startswith(f"WARNING: it deletes customresourcedefinitions/orders.{group}")
    approve(tenant)
    tenant.cluster.gone("CustomResourceDefinition", "", f"orders.{group}")


def test_a_bundle_installs_its_own_namespace_which_stays_while_it_holds_what_is_kept(tenant):
    own, account = unique("own"), tenant.cluster.user(f"system:serviceaccount:{tenant.here}:installer")
    tenant.account().cluster.grant(
        account, "", rule(MANAGE, "namespaces", own), rule(MANAGE, "configmaps", "kept", "other")
    )
    kept = manifest("ConfigMap", own, "kept", annotations={"helm.sh/resource-policy": "keep"})
    tenant.install(tenant.source("v1", manifest("Namespace", "", own), kept, manifest("ConfigMap", own, "other")))
    tenant.reason("Installed")
    tenant.uninstall()
    assert tenant.cluster.admin.names("ConfigMap", own) - {"kube-root-ca.crt"} == {"kept"}
    assert tenant.cluster.admin.get("Namespace", "", own)["status"]["phase"] == "Active"


def test_the_printed_rbac_serves_a_bundle_that_holds_its_namespace(tenant, tmp_path):
    own = unique("own")
    manifests = manifest("Namespace", "", own), manifest("ConfigMap", own, "x")
    (tmp_path / "all.yaml").write_text(dumped(*manifests))
    tenant.apply(tenant.rbac_for(tmp_path, "--config-map=v1"))
    tenant.install(tenant.source("v1", *manifests))
    tenant.reason("Installed")
    tenant.uninstall()
    tenant.cluster.gone("Namespace", "", own)


def test_a_repeated_variable_a_new_strategy_and_its_removal_mean_what_they_do_to_kubectl(tenant):
    def live():
        return tenant.user.get("Deployment", tenant.here, "web")["spec"]

    repeated = {"env": [{"name": "MODE", "value": "default"}, {"name": "MODE", "value": "mine"}]}
    tenant.account(rule(MANAGE, "deployments.apps")).install(tenant.source("v1", deployment(repeated)))
    tenant.reason("Installed")
    assert live()["template"]["spec"]["containers"][0]["env"] == [{"name": "MODE", "value": "mine"}]
    for name, more, strategy in (("v2", {"strategy": {"type": "Recreate"}}, "Recreate"), ("v3", {}, "RollingUpdate")):
        tenant.edit(source=tenant.source(name, deployment(**more)))
        tenant.reason("Installed")
        assert live()["strategy"]["type"] == strategy


def test_an_immutable_field_names_the_way_out_and_recreating_needs_its_own_approval(tenant):
    def job(image):
        return manifest(
            "Job", "", "once", spec={"template": {"spec": {**pod_spec(image=image), "restartPolicy": "Never"}}}
        )

    tenant.account(rule(MANAGE, "jobs.batch")).install(tenant.source("v1", job("one")))
    tenant.reason("Progressing")
    tenant.edit(source=tenant.source("v2", job("two")), approval="Manual")
    assert (
        f'jobs/once in {tenant.here}: spec.template.spec.containers[main].image: "one" -> "two"'
        in approve(tenant)["diff"]
    )
    assert "List jobs.batch in spec.recreate" in tenant.message("WriteRefused")
    tenant.edit(recreate=["jobs.batch"])
    assert approve(tenant)["recreated"] == [f"jobs/once in {tenant.here}"]
    tenant.reason("Progressing")
    assert tenant.user.get("Job", tenant.here, "once")["spec"]["template"]["spec"]["containers"][0]["image"] == "two"


def test_history_rollback_suspend_and_resume(team):
    for number in (1, 2, 3):
        back = template("back", annotations=hook("post-rollback"), at=".Chart.Version")
        team.deploy(
            chart(f"{number}.0.0", a=template("a", at=".Chart.Version"), back=back), historyLimit=2, interval="2s"
        )
        team.reason("Installed")
    listed = run(team, "history", "app", "-o", "json").stdout
    assert [record["number"] for record in json.loads(listed)["history"]] == [2, 3] and not undocumented_keys(
        "history", listed
    )
    assert "Stored revisions: 2, 3" in run(team, "rollback", "app", "1", expect=1).stderr
    run(team, "rollback", "app")
    team.await_data("a", at="2.0.0")
    team.await_history((3, "Superseded"), (4, "Deployed"))
    assert "Rollback to 2" in run(team, "history", "app").stdout and team.data("back") == {"at": "2.0.0"}
    run(team, "suspend", "app")
    team.reason("Suspended")
    with team.cluster.writes(team.here) as seen:
        team.user.patch("ConfigMap", team.here, "a", data={"at": "by hand"})
    assert seen == [] and team.data("a") == {"at": "by hand"}
    run(team, "resume", "app")
    team.await_data("a", at="3.0.0")


def test_a_revision_that_times_out_is_rolled_back_without_a_second_approval_and_is_not_tried_again(team):
    team.deploy(chart(a=template("a", at=".Chart.Version"), web=dumped(deployment())), onFailure="Rollback")
    team.reason("Installed")
    team.deploy(
        chart("2.0.0", a=template("a", at=".Chart.Version"), web=dumped(deployment(replicas=1))),
        approval="Manual",
        timeout="2s",
        interval="2s",
    )
    approve(team)
    assert "Not ready after 2s: deployments/web" in team.message("RolledBack")
    team.await_history((1, "Superseded"), (2, "Failed"), (3, "Deployed"))
    team.user.delete("ConfigMap", team.here, "a")
    team.await_data("a", at="1.0.0")
    assert len(team.history()) == 3


def test_resuming_after_a_rollback_approves_nothing(tenant):
    tenant.account(rule("get create patch", "secrets")).install(tenant.source("v1", config_map("x", v="1")))
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", config_map("x", v="2")))
    tenant.reason("Installed")
    run(tenant, "rollback", "app")
    tenant.await_data("x", v="1")
    tenant.source("v2", config_map("x", v="swapped"))
    run(tenant, "resume", "app")
    tenant.reason("AwaitingApproval")
    assert tenant.data("x") == {"v": "1"}


@pytest.mark.parametrize("by", ["hand", "the same revision"])
def test_a_namespace_stays_for_an_object_that_has_only_just_been_marked_to_be_kept(tenant, by):
    own, keep = unique("own"), {"helm.sh/resource-policy": "keep"}
    account = tenant.cluster.user(f"system:serviceaccount:{tenant.here}:installer")
    tenant.account().cluster.grant(account, "", rule(MANAGE, "namespaces", own), rule(MANAGE, "configmaps", "kept"))
    tenant.install(tenant.source("v1", manifest("Namespace", "", own), manifest("ConfigMap", own, "kept")))
    tenant.reason("Installed")
    if by == "hand":
        tenant.cluster.admin.patch("ConfigMap", own, "kept", metadata={"annotations": keep})
        tenant.uninstall()
    else:
        tenant.edit(source=tenant.source("v2", manifest("ConfigMap", own, "kept", annotations=keep)))
        tenant.reason("Installed")
    assert tenant.cluster.admin.get("Namespace", "", own)["status"]["phase"] == "Active"


def test_a_job_that_has_expired_is_not_run_again_while_a_later_object_is_refused(tenant):
    spec = {"ttlSecondsAfterFinished": 0, "template": {"spec": {**pod_spec(), "restartPolicy": "Never"}}}
    tenant.account(rule(MANAGE, "jobs.batch"))
    tenant.install(tenant.source("v1", manifest("Job", "", "a", spec=spec), manifest("Job", "", "b", spec={})))
    tenant.reason("WriteRefused")
    tenant.user.delete("Job", tenant.here, "a", propagationPolicy="Background")
    tenant.edit(interval="1h")
    tenant.reason("WriteRefused")
    assert tenant.user.names("Job", tenant.here) == set()
