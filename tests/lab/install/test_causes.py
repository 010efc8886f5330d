"""An install that does not do what was asked says why."""

from tests.support.api import eventually, manifest
from tests.support.cluster import rule
from tests.support.command import as_user
from tests.support.installs import config_map
from tests.support.workloads import workload

MANAGE = "get create patch delete"


def test_pod_security_is_named_also_for_a_workload_that_has_only_events(cluster, tenant):
    cluster.admin.label(tenant.here, {"pod-security.kubernetes.io/enforce": "baseline"})
    tenant.account(rule(MANAGE, "jobs.batch"), rule("list", "pods"), rule("list", "events"))
    job = workload("Job", "", "work")
    job["spec"]["template"]["spec"] |= {"hostPID": True, "restartPolicy": "Never"}
    tenant.install(tenant.source("v1", job))
    eventually(lambda: "level baseline refuses them (host namespaces)" in tenant.message("Progressing"))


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
    tenant.await_data("x", v="3")
