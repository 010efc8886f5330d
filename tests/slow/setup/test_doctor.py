"""`hedgerow doctor` on a healthy cluster, and on each thing that can be wrong with one."""

import base64
import json
from contextlib import contextmanager
from datetime import timedelta

import pytest

from hedgerow.cli.connection import with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.setup.installation import find_installation
from hedgerow.cli.setup.operator import leader_checks
from hedgerow.kube.certificates import issue
from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.readiness import await_policies
from tests.support.api import eventually, path_of
from tests.support.budgets import give_budget
from tests.support.cluster import running_cluster
from tests.support.command import as_admin, as_user
from tests.support.docs import undocumented_keys
from tests.support.doctor import checks, failures
from tests.support.family import Family
from tests.support.pair import Pair
from tests.support.pods import RESTRICTED, pod_spec
from tests.support.widgets import install_crd

WEBHOOKS = "ValidatingWebhookConfiguration"
VELERO = "system:serviceaccount:velero:velero"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """With something for each guard to be tried on."""
    with running_cluster(tmp_path_factory.mktemp("doctor"), {"metrics": {}}, audited=["admin"]) as running:
        Pair(running).share()
        family = Family(running)
        family.child("deep", family.child())
        give_budget(running, family.root, {"pods": 1})
        yield running


@contextmanager
def changed(cluster, kind, name, path, value):
    def patch(operation, **more):
        body = [{"op": operation, "path": path, **more}]
        cluster.admin.request("PATCH", path_of(kind, "", name), body, "application/json-patch+json")

    before = cluster.admin.get(kind, "", name)
    for step in path.split("/")[1:]:
        before = before[int(step) if step.isdigit() else step]
    patch("replace", value=value)
    try:
        yield
    finally:
        patch("replace", value=before)


def test_a_healthy_cluster_passes_with_every_guard_tried_and_nothing_but_dry_runs(cluster):
    log = cluster.lab.folder / "audit.log"
    cluster.idle()
    start, found = log.stat().st_size, checks(cluster)
    policies = {f"guard/{name}" for name in cluster.admin.names("ValidatingAdmissionPolicy")}
    assert {name for name in found if name.startswith("guard/")} == policies - {
        "guard/hedgerow-names"
    }  # which only warns
    others = {name: each["result"] for name, each in found.items() if each["result"] != "ok"}
    with_nothing_to_try = ("stand-ins", "arrivals", "isolation", "uses", "operator-below-excluded")
    unprobed = {f"guard/hedgerow-{name}": "skipped" for name in with_nothing_to_try}
    assert others == {"pods": "skipped", "network-policies": "skipped", **unprobed}
    entries = (json.loads(line) for line in log.read_bytes()[start:].splitlines())
    sent = [entry["requestURI"] for entry in entries if entry["user"]["username"] == "admin"]
    assert len(sent) > 10 and [each for each in sent if "dryRun=All" not in each and "barrier" not in each] == []
    assert undocumented_keys("doctor", as_admin(cluster, "doctor", "-o", "json").stdout) == set()


def test_a_tenant_is_told_that_nothing_could_be_checked(cluster):
    assert "Run this as a cluster admin" in as_user(cluster, cluster.team()[1], "doctor", expect=1).stdout


def test_another_namespace_holds_no_installation(cluster):
    assert "hedgerow install" in failures(cluster, "-n", "default")["installation"]


@pytest.mark.parametrize("name", ["copies", "namespace-labels", "installs", "operator-namespaces"])
def test_a_guard_that_is_installed_but_does_not_refuse_is_found(cluster, name):
    policy = f"hedgerow-{name}"
    with changed(cluster, "ValidatingAdmissionPolicy", policy, "/spec/validations", [{"expression": "true"}]):
        eventually(lambda: "was admitted" in failures(cluster)[f"guard/{policy}"], 30, KeyError)
    eventually(lambda: checks(cluster))


def test_a_binding_that_only_warns_is_found(cluster):
    with changed(cluster, "ValidatingAdmissionPolicyBinding", "hedgerow-copies", "/spec/validationActions", ["Warn"]):
        assert "does not deny" in failures(cluster)["guard/hedgerow-copies"]
    eventually(lambda: checks(cluster))


def test_the_selector_that_aks_adds_is_found_with_the_namespaces_that_it_skips(cluster):
    skipped = cluster.namespace(labels={"control-plane": "true"})
    selector = {"matchExpressions": [{"key": "control-plane", "operator": "NotIn", "values": ["true"]}]}
    with changed(cluster, WEBHOOKS, "hedgerow", "/webhooks/0/namespaceSelector", selector):
        said = failures(cluster)["webhook-scope"]
    assert f"Skipped now: {skipped}." in said and "AKS" in said


def test_a_webhook_that_fails_open_is_found(cluster):
    with changed(cluster, WEBHOOKS, "hedgerow", "/webhooks/0/failurePolicy", "Ignore"):
        assert "admits everything" in failures(cluster)["webhook-scope"]


def test_a_crd_of_another_version_is_found(cluster):
    path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/from/maxLength"
    with changed(cluster, "CustomResourceDefinition", "imports.hedgerow.dev", path, 62):
        assert "imports.hedgerow.dev differs" in failures(cluster)["crds"]


def test_an_operator_of_another_version_is_found(cluster):
    def stamp(version):
        cluster.admin.patch("Lease", NAMESPACE, "hedgerow", metadata={"annotations": {"hedgerow.dev/version": version}})

    process = cluster.lab.operator.process()
    process.suspend()
    try:
        stamp("9.0.0")
        found = with_client(Connection(str(cluster.lab.admin.kubeconfig)), leader_results)
    finally:
        process.resume()
    assert found["version"].result == "failed" and "is 9.0.0" in found["version"].message
    eventually(lambda: checks(cluster))


async def leader_results(client):
    """Alone, as the other checks would wait for the suspended webhook."""
    return {check.id: check async for check in leader_checks(client, await find_installation(client, NAMESPACE))}


def test_no_leader_no_webhook_and_an_expiring_certificate_are_found(cluster):
    expiring = base64.b64encode(issue("old", timedelta(hours=1)).certificate).decode()
    with (
        cluster.operator_stopped(),
        changed(cluster, WEBHOOKS, "hedgerow", "/webhooks/0/clientConfig/caBundle", expiring),
    ):
        said = failures(cluster)
    assert "leader" in said and "Check that the operator runs" in said["webhook"]
    assert "was not replaced in time" in said["certificate"]


def test_another_replicator_is_a_failure_only_once_it_acts_on_the_same_objects(cluster, pair):
    labels, image = {"app": "reflector"}, "emberstack/kubernetes-reflector:9"
    template = {"metadata": {"labels": labels}, "spec": pod_spec(image=image)}
    cluster.admin.create(
        "Deployment", pair.home, "other", spec={"selector": {"matchLabels": labels}, "template": template}
    )
    pair.share()
    assert "marked none" in checks(cluster)["replicators"]["message"]
    automatic = {"reflector.v1.k8s.emberstack.com/reflection-auto-enabled": "true"}
    pair.owner.patch("Secret", pair.home, "db", metadata={"annotations": automatic})
    assert f"secrets/db in {pair.home}" in failures(cluster)["replicators"]
    cluster.admin.delete("Deployment", pair.home, "other")


def test_a_frozen_consent_fails_until_it_is_renewed(cluster, pair):
    pair.share()
    cluster.revoke(pair.owner, pair.home)
    pair.exported("Frozen")
    assert f"exports/db in {pair.home}" in failures(cluster)["authors"]
    as_admin(cluster, "renew", "export/db", "-n", pair.home)
    eventually(lambda: checks(cluster))


def test_a_backup_tool_that_would_be_a_deputy_open_metrics_and_objects_that_nothing_serves_fail(cluster):
    cluster.bind(cluster.user(VELERO), "cluster-admin")
    cluster.lab.upgrade({"sharing": {"enabled": False}, "network": {"enabled": False}, "metrics": {"auth": False}})
    said = failures(cluster)
    assert f"Add {VELERO} to restorers" in said["restorers"] and "metrics.auth=true" in said["ports"]
    assert "Nothing serves imports/db" in said["served"]
    cluster.lab.upgrade({"restorers": [VELERO]})
    assert checks(cluster)["served"]["result"] == "ok"


def test_on_openshift_a_fixed_user_id_is_warned_of(cluster):
    install_crd(cluster.admin, "Constraint", group="security.openshift.io")
    assert eventually(lambda: checks(cluster).get("openshift"))["result"] == "ok"
    fixed = {"template": {"spec": {"securityContext": {"runAsUser": 1000}}}}
    cluster.admin.patch("Deployment", NAMESPACE, "hedgerow", spec=fixed)
    assert "runAsUser" in checks(cluster)["openshift"]["message"]


def test_on_rancher_a_child_inherits_pod_security_only_with_the_value_that_doctor_names(cluster):
    """A policy stands in for Rancher's webhook, and asks what its docs say that it asks."""
    install_crd(cluster.admin, "Project", group="management.cattle.io")
    asking = "authorizer.group('management.cattle.io').resource('projects').check('updatepsa').allowed()"
    rules = [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["namespaces"], "operations": ["CREATE"]}]
    selector = {"matchLabels": RESTRICTED}
    spec = {
        "matchConstraints": {"resourceRules": rules, "objectSelector": selector},
        "validations": [{"expression": asking}],
    }
    cluster.admin.create("ValidatingAdmissionPolicy", "", "rancher", spec=spec)
    cluster.admin.create(
        "ValidatingAdmissionPolicyBinding", "", "rancher", spec={"policyName": "rancher", "validationActions": ["Deny"]}
    )
    await_policies(cluster.lab.admin)
    family = Family(cluster, labels=RESTRICTED)
    child = f"{family.root}-dev"
    family.owner.create("SubNamespace", family.root, child, spec={})
    assert "rancher" in cluster.reason("SubNamespace", family.root, child, "WriteRefused")["ready"]["message"]
    assert "rancher=true" in failures(cluster)["rancher"]
    cluster.lab.upgrade({"rancher": True, "restorers": [VELERO]})
    cluster.reason("SubNamespace", family.root, child, "Placed")
    assert checks(cluster)["rancher"]["result"] == "ok"
