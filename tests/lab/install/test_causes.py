"""An install that does not do what was asked says why."""

from tests.support.api import eventually, manifest
from tests.support.cluster import rule
from tests.support.command import as_user
from tests.support.installs import config_map
from tests.support.pods import pod_spec
from tests.support.workloads import workload

MANAGE = "get create patch delete"


def test_pod_security_is_named_also_for_a_workload_that_has_only_events(cluster, tenant):
    cluster.admin.label(tenant.here, {"pod-security.kubernetes.io/enforce": "baseline"})
    tenant.account(
        rule(MANAGE, "jobs.batch"), rule(MANAGE, "deployments.apps"), rule("list", "pods"), rule("list", "events")
    )
    pod, cause = pod_spec() | {"hostPID": True}, "level baseline refuses them (host namespaces)"
    tenant.install(tenant.source("web", workload("Deployment", "", "web", pod)), "web")
    job = manifest("Job", "", "work", spec={"template": {"spec": pod | {"restartPolicy": "Never"}}})
    tenant.install(tenant.source("v1", job))
    uid = eventually(lambda: tenant.user.get("Job", tenant.here, "work"))["metadata"]["uid"]
    eventually(lambda: cause in tenant.message("Progressing", "web"))
    said = eventually(lambda: cluster.events(tenant.here, "FailedCreate"))[0]["message"]
    about = {"kind": "Job", "namespace": tenant.here, "name": "work", "uid": uid}  # the lab has no Job controller
    cluster.admin.create("Event", tenant.here, "work", involvedObject=about, reason="FailedCreate", message=said)
    eventually(lambda: cause in tenant.message("Progressing"))


def test_a_hand_edit_that_blocks_repair_is_named(tenant):
    tenant.account().install(tenant.source("v1", manifest("ConfigMap", "", "x", data={"a": "b"})), interval="1s")
    tenant.reason("Installed")
    tenant.user.patch("ConfigMap", tenant.here, "x", data={"a": "by hand"}, immutable=True)
    message = tenant.message("WriteRefused")
    assert "edited outside the install" in message and "set data.a, immutable" in message


def test_a_rollback_happens_or_fails_and_an_edit_that_it_holds_back_is_reported(cluster, tenant):
    def run(*arguments, expect):
        result = as_user(cluster, tenant.user, *arguments, "-n", tenant.here, expect=expect)
        return result.stdout + result.stderr

    rules = [rule(MANAGE, "configmaps"), rule("get create patch", "secrets"), rule(MANAGE, "serviceaccounts")]
    tenant.account(*rules).install(tenant.source("v1", config_map("x", v="1"), manifest("ServiceAccount", "", "old")))
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", config_map("x", v="2")))
    tenant.reason("Installed")
    cluster.admin.patch("Role", tenant.here, "installer", rules=rules[:2])
    cluster.idle()
    assert "(server dry run)" in run("rollback", "scopedinstall/app", "--dry-run=server", expect=0)
    assert "MissingPermissions" in run("rollback", "app", expect=1) and tenant.data("x") == {"v": "2"}
    cluster.admin.patch("Role", tenant.here, "installer", rules=rules)
    assert "holds it at revision 1" in tenant.message("Installed") and tenant.data("x") == {"v": "1"}
    tenant.edit(timeout="5m")  # which a rollback does not ignore
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v3", config_map("x", v="3")))
    tenant.reason("Held")
    assert "hedgerow resume app" in run("why", "scopedinstall", "app", expect=1)
    run("resume", "app", expect=0)
    tenant.reason("AwaitingApproval")  # as resuming approves nothing
