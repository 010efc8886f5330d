"""An install that does not do what was asked says why."""

from tests.support.api import eventually, manifest
from tests.support.cluster import rule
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
