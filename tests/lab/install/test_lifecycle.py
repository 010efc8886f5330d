"""Plan, apply, repair, prune and delete."""

import copy
import json

import pytest

from tests.support.api import Refused, encoded, eventually, manifest
from tests.support.cluster import refusal, role_ref, rule, subjects, unique
from tests.support.installs import Tenant, config_map, dumped
from tests.support.proxy import failure
from tests.support.replicas import behind_proxy

MANAGE = "get create patch delete"
RBAC = "rbac.authorization.k8s.io"


def test_an_upgrade_prunes_drift_is_repaired_and_rest_is_no_write(cluster, tenant):
    awkward = "🌳 \x7f \x85 \u2028"
    limits = manifest("LimitRange", "", "respelled", spec={"limits": [{"type": "Container", "max": {"cpu": 0.5}}]})
    tenant.account(rule(MANAGE, "limitranges"))
    tenant.install(
        tenant.source("v1", config_map("kept", text=awkward, gone="x"), config_map("dropped"), limits), interval="2s"
    )
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", config_map("kept", text=awkward), limits))
    tenant.reason("Installed")
    assert (tenant.data("kept"), tenant.data("dropped"), tenant.inventory()) == (
        {"text": awkward},
        None,
        ["respelled", "kept"],
    )
    tenant.user.patch("ConfigMap", tenant.here, "kept", data={"text": "drifted"})
    cluster.admin.delete("LimitRange", tenant.here, "respelled")
    tenant.await_data("kept", text=awkward)
    eventually(lambda: tenant.user.get("LimitRange", tenant.here, "respelled"))
    cluster.idle()

    def versions():
        return [
            each["metadata"]["resourceVersion"]
            for kind in ("ConfigMap", "LimitRange", "ScopedInstall")
            for each in cluster.admin.list(kind, tenant.here)
        ]

    before = versions()
    with cluster.writes(tenant.here) as writes, cluster.operator_stopped():
        pass
    assert versions() == before
    assert writes == [("patch", "limitranges", 200)], "one dry run, for the quantity that the server respells"
    tenant.edit(deletionPolicy="Keep")
    tenant.uninstall()
    assert tenant.data("kept")


def test_every_missing_permission_is_listed_nothing_is_written_and_a_grant_is_noticed(cluster, tenant):
    tenant.account(opt_in=False)
    tenant.install(
        tenant.source("v1", config_map("fine"), manifest("Secret", "", "s"), manifest("ServiceAccount", "", "a"))
    )
    assert "No Role lets" in tenant.message("MissingPermissions")
    tenant.opt_in()
    found = eventually(lambda: tenant.reason("MissingPermissions")["status"].get("plan"))
    assert [(each["resource"], len(each["verbs"])) for each in found["missing"]] == [
        ("secrets", 4),
        ("serviceaccounts", 4),
    ]
    assert tenant.data("fine") is None
    printed = cluster.lab.user(tenant.user.name).run("hedgerow", "plan", "app", "-n", tenant.here, "--rbac")
    cluster.lab.user(tenant.user.name).run("kubectl", "apply", "-f-", stdin=printed)
    tenant.reason("Installed")


def test_a_non_admin_installs_a_new_role_and_its_binding(tenant):
    role = manifest("Role", "", "reader", rules=[rule("get", "configmaps")])
    binding = manifest("RoleBinding", "", "reader", roleRef=role_ref("Role", "reader"), subjects=subjects("someone"))
    tenant.account(rule(MANAGE, f"roles.{RBAC}"), rule(MANAGE, f"rolebindings.{RBAC}"))
    tenant.install(tenant.source("v1", binding, role))
    assert tenant.reason("Installed")["status"]["plan"]["granted"] == [
        {"verbs": ["get"], "resource": "configmaps", "namespace": tenant.here}
    ]
    tenant.edit(source=tenant.source("v2", binding, {**role, "rules": [rule("get", "secrets")]}))
    assert "get secrets" in tenant.message("MissingPermissions")


def test_a_crd_goes_before_its_instance_and_an_upgrade_that_strands_objects_is_refused(tenant, tmp_path):
    group, schema = f"{unique('g')}.example.com", {"openAPIV3Schema": {"type": "object"}}

    def definition(*versions):
        served = [
            {"name": version, "served": True, "storage": version == versions[-1], "schema": schema}
            for version in versions
        ]
        spec = {"group": group, "scope": "Namespaced", "names": {"kind": "Mouse", "plural": "mice"}, "versions": served}
        return manifest("CustomResourceDefinition", "", f"mice.{group}", spec=spec)

    instance = {"apiVersion": f"{group}/v1", "kind": "Mouse", "metadata": {"name": "one"}}
    (tmp_path / "all.yaml").write_text(dumped(instance, definition("v1")))
    tenant.apply(tenant.rbac_for(tmp_path, *(f"--config-map=v{number}" for number in (1, 2, 3))))
    tenant.install(tenant.source("v1", instance, definition("v1")))
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", definition("v2")))
    assert "drops v1" in tenant.message("UnsafeUpgrade")
    tenant.edit(source=tenant.source("v3", instance, definition("v1", "v2")))
    tenant.reason("Installed")
    tenant.uninstall()


def test_a_second_claim_and_someone_elses_object_are_conflicts(tenant):
    theirs = tenant.account().user.create("ConfigMap", tenant.here, "theirs")
    tenant.install(tenant.source("v1", config_map("one", by="first")))
    tenant.reason("Installed")
    tenant.install(
        tenant.source("v2", config_map("one", by="second"), config_map("theirs"), config_map("new")), "second"
    )
    message = tenant.message("Conflict", "second")
    assert "configmaps/one" in message and "configmaps/theirs" in message
    tenant.uninstall("second")
    assert (tenant.data("one"), tenant.data("new"), tenant.user.get("ConfigMap", tenant.here, "theirs")) == (
        {"by": "first"},
        None,
        theirs,
    )


def test_a_refused_prune_stays_in_the_inventory_and_is_retried(cluster, tenant):
    tenant.account().install(tenant.source("v1", config_map("old")))
    tenant.reason("Installed")
    with cluster.policy(
        tenant.here,
        "configmaps",
        ["DELETE"],
        "'no'",
        lambda: tenant.user.delete("ConfigMap", tenant.here, "v1", dryRun="All"),
    ):
        tenant.edit(source=tenant.source("v2", config_map("new")))
        assert "Cannot delete configmaps/old" in tenant.message("WriteRefused")
        assert tenant.inventory() == ["new", "old"]
    tenant.reason("Installed")
    assert (tenant.inventory(), tenant.data("old")) == (["new"], None)


def test_a_refused_secret_leaks_no_value(cluster, tenant):
    tenant.account(rule(MANAGE, "secrets"))
    secret = manifest("Secret", "", "s", stringData={"password": "canary-install"})
    with cluster.policy(
        tenant.here,
        "secrets",
        ["CREATE"],
        "'saw ' + object.data.password",
        lambda: tenant.user.dry_run("Secret", tenant.here, "x", data=encoded({"password": "x"})),
    ):
        tenant.install(tenant.source("v1", secret))
        found, events = tenant.reason("WriteRefused"), eventually(lambda: cluster.events(tenant.here, "WriteRefused"))
    evidence = json.dumps([found, events]) + cluster.lab.operator.log.read_text()
    assert "canary-install" not in evidence and encoded({"": "canary-install"})[""] not in evidence
    tenant.reason("Installed")


def test_a_death_half_way_leaves_nothing_untracked(cluster, tenant):
    source = tenant.account().source("v1", config_map("a"), config_map("b"))
    with behind_proxy(cluster) as proxy:
        proxy.intercept = lambda request: (
            failure(429) if request.method == "PATCH" and request.path.endswith("/b") else None
        )
        tenant.install(source)
        eventually(lambda: tenant.data("a"))
        assert (tenant.inventory(), tenant.data("b")) == (["a", "b"], None)
    tenant.uninstall()
    assert (tenant.data("a"), tenant.data("b")) == (None, None)


def test_deletion_finishes_without_the_account_and_reports_what_is_left(cluster, tenant):
    tenant.install(tenant.source("v1", config_map("left")), "never")
    assert "does not exist" in tenant.message("MissingPermissions", "never")
    tenant.uninstall("never")
    tenant.account().install({"configMaps": [{"name": "v1"}]})
    tenant.reason("Installed")
    tenant.user.delete("ServiceAccount", tenant.here, "installer")
    tenant.reason("MissingPermissions")
    tenant.uninstall()
    assert "configmaps/left" in eventually(lambda: cluster.events(tenant.here, "LeftBehind"))[0]["message"]
    assert tenant.data("left")
    doomed = Tenant(cluster).account()
    doomed.install(doomed.source("v1", config_map("x")))
    doomed.reason("Installed")
    cluster.admin.delete("Namespace", "", doomed.here)
    cluster.gone("Namespace", "", doomed.here)


def test_health_follows_the_workload(cluster, tenant):
    template = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "c", "image": "i"}]}}
    workload = manifest(
        "Deployment", "", "web", spec={"replicas": 1, "selector": {"matchLabels": {"a": "b"}}, "template": template}
    )
    tenant.account(rule(MANAGE, "deployments.apps")).install(tenant.source("v1", workload))
    eventually(lambda: "0 of 1" in tenant.message("Progressing"))
    (pod,) = eventually(lambda: cluster.admin.names("Pod", tenant.here))
    cluster.admin.patch(
        "Pod",
        tenant.here,
        pod,
        "status",
        status={"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]},
    )
    tenant.reason("Installed")
    failing = copy.deepcopy(workload)
    failing["spec"]["template"]["spec"]["serviceAccountName"] = "absent"
    tenant.edit(source=tenant.source("v2", failing))
    eventually(lambda: "cannot create Pods" in tenant.message("Progressing"))
    tenant.edit(timeout="1s")
    assert "Not ready after 1s" in tenant.message("Unhealthy")


def test_the_operators_token_can_neither_deploy_nor_borrow_an_account_that_did_not_opt_in(cluster, tenant):
    operator = cluster.operator()
    tenant.account().install(tenant.source("v1", config_map("x")))
    with pytest.raises(Refused, match='cannot create resource "deployments"'):
        operator.create("Deployment", tenant.here, "x")
    assert operator.can("impersonate", "serviceaccounts", tenant.here, "installer")
    assert not operator.can("impersonate", "serviceaccounts", tenant.here, "default")
    assert "may not change the spec" in refusal(
        lambda: operator.patch("ScopedInstall", tenant.here, "app", spec={"interval": "9s"})
    )
    tenant.reason("Installed")

    def forge(key):
        forged = {"annotations": {f"hedgerow.dev/{key}": "{}"}}
        return tenant.user.patch("ScopedInstall", tenant.here, "app", metadata=forged)["metadata"]["annotations"]

    assert "Only Hedgerow writes" in refusal(lambda: forge("inventory"))
    assert forge("author")["hedgerow.dev/author"] == tenant.user.name
    assert tenant.user.patch("ScopedInstall", tenant.here, "app", metadata={"annotations": {"own": "x"}})


def test_drift_in_empty_and_false_fields_is_repaired_but_a_finished_job_is_not_run_again(cluster, tenant):
    pod = {"spec": {"restartPolicy": "Never", "containers": [{"name": "c", "image": "i"}]}}
    bundle = (
        manifest("NetworkPolicy", "", "deny", spec={"podSelector": {}}),
        manifest("ServiceAccount", "", "app", automountServiceAccountToken=False),
        manifest("Job", "", "once", spec={"ttlSecondsAfterFinished": 0, "template": pod}),
    )
    resources = ("networkpolicies.networking.k8s.io", "serviceaccounts", "jobs.batch")
    tenant.account(*(rule(MANAGE, resource) for resource in resources)).install(
        tenant.source("v1", *bundle), interval="2s"
    )
    tenant.reason("Progressing")
    user, here = tenant.user, tenant.here
    user.delete("Job", here, "once", propagationPolicy="Background")
    user.patch("NetworkPolicy", here, "deny", spec={"podSelector": {"matchLabels": {"no": "pod"}}})
    user.patch("ServiceAccount", here, "app", automountServiceAccountToken=None)
    eventually(lambda: user.get("NetworkPolicy", here, "deny")["spec"]["podSelector"] == {})
    eventually(lambda: user.get("ServiceAccount", here, "app").get("automountServiceAccountToken") is False)
    tenant.reason("Installed")
    assert user.get("Job", here, "once") is None


def test_a_deletion_that_is_refused_says_so_and_keep_is_the_way_out(cluster, tenant):
    tenant.account().install(tenant.source("v1", config_map("x")))
    tenant.reason("Installed")
    cluster.admin.delete("RoleBinding", tenant.here, "installer")
    tenant.reason("MissingPermissions")
    tenant.user.delete("ScopedInstall", tenant.here, "app")
    assert "deletionPolicy: Keep" in tenant.message("WriteRefused")
    tenant.edit(deletionPolicy="Keep")
    cluster.gone("ScopedInstall", tenant.here, "app")
    assert tenant.data("x")
