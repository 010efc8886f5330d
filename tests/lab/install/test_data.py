"""An install destroys data only by someone's decision, and leaves alone the fields that are others' to set."""

import base64

import pytest

from tests.support.api import eventually, manifest
from tests.support.certificates import authority, text
from tests.support.charts import chart, template
from tests.support.cluster import refusal, rule, unique
from tests.support.family import is_leaving
from tests.support.installs import config_map, dumped
from tests.support.rollouts import CLAIM, MANAGE, deployment, run
from tests.support.widgets import install_crd

CLAIMS = rule(MANAGE, "persistentvolumeclaims")


def bind(tenant):
    """As the volume controller would, which this lab does not run."""
    status = {"phase": "Bound"}
    eventually(
        lambda: tenant.cluster.admin.patch("PersistentVolumeClaim", tenant.here, "data", "status", status=status)
    )


def has_data(tenant):
    found = tenant.user.get("PersistentVolumeClaim", tenant.here, "data")
    return found is not None and "deletionTimestamp" not in found["metadata"]


def test_a_source_that_drops_its_claim_waits_until_the_namespaces_admin_approves_that(tenant, web):
    web.files["/app.yaml"] = dumped(CLAIM, config_map("x")).encode()
    tenant.account(CLAIMS).install({"http": {"url": f"{web.url}/app.yaml"}}, approval="Automatic", interval="2s")
    bind(tenant)
    tenant.reason("Installed")
    web.files["/app.yaml"] = dumped(config_map("x")).encode()
    waiting = tenant.reason("AwaitingApproval")
    assert "destroys data: persistentvolumeclaims/data" in waiting["ready"]["message"] and has_data(tenant)
    run(tenant, "approve", "app", "--digest", waiting["status"]["plan"]["digest"])
    eventually(lambda: not has_data(tenant))


def test_a_restart_while_an_api_is_away_prunes_nothing(cluster, team):
    group = f"{unique('g')}.example.com"
    install_crd(cluster.admin, "Backup", group=group)
    optional = f'{{{{ if .Capabilities.APIVersions.Has "{group}/v1" }}}}\n{dumped(config_map("extra"))}\n{{{{ end }}}}'
    team.offer(chart("0.1.0", extra=dumped(config_map("extra"))), "--minimal")
    team.deploy(chart(main=template("main", a="1"), extra=optional), "--minimal", interval="2s")
    team.await_data("extra", a="b")
    team.reason("Installed")
    with cluster.operator_stopped():
        cluster.admin.delete("CustomResourceDefinition", "", f"backups.{group}")
        cluster.gone("CustomResourceDefinition", "", f"backups.{group}")
    assert "an API may be away" in team.message("AwaitingApproval") and team.data("extra")
    install_crd(cluster.admin, "Backup", group=group)
    team.reason("Installed")


@pytest.mark.parametrize("name", ["persistentvolumeclaim", "pvc"])
def test_retain_takes_a_resource_as_kubectl_does_and_refuses_one_that_the_cluster_lacks(tenant, name):
    source = tenant.account(CLAIMS).source("v1", CLAIM)
    assert "has no resource claims" in refusal(lambda: tenant.install(source, retain=["claims"]))
    tenant.install(source, retain=[name])
    tenant.reason("Progressing")
    tenant.uninstall()
    assert has_data(tenant)


@pytest.mark.parametrize("is_retained", [True, False])
def test_a_dropped_subnamespace_stays_for_what_a_policy_retains_and_otherwise_waits(cluster, tenant, is_retained):
    child = f"{tenant.here}-db"
    if is_retained:
        policy = {"namespaces": {"names": [tenant.here]}, "retain": ["persistentvolumeclaims"]}
        cluster.admin.create("InstallPolicy", "", tenant.here, spec=policy)
        cluster.reason("InstallPolicy", "", tenant.here, "Recorded")
    tenant.account(rule(MANAGE, "subnamespaces.hedgerow.dev"))
    tenant.install(tenant.source("v1", manifest("SubNamespace", "", child, spec={})))
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", config_map("x")))
    plan = tenant.reason("Installed" if is_retained else "AwaitingApproval")["status"]["plan"]
    assert child in plan["retained" if is_retained else "destroys"][0] and not is_leaving(cluster, child)


def test_a_revision_that_lets_a_namespace_expire_waits(cluster, tenant):
    def source(name, **spec):
        return tenant.source(name, manifest("SubNamespace", "", child, spec=spec))

    child = f"{tenant.here}-db"
    tenant.account(rule(MANAGE, "subnamespaces.hedgerow.dev")).install(source("v1"), approval="Automatic")
    tenant.reason("Installed")
    tenant.edit(source=source("v2", expiresAt="2020-01-01T00:00:00Z"))
    plan = tenant.reason("AwaitingApproval")["status"]["plan"]
    assert child in plan["destroys"][0] and not is_leaving(cluster, child)
    run(tenant, "approve", "app", "--digest", plan["digest"])
    eventually(lambda: is_leaving(cluster, child))


def test_orphaning_keeps_the_objects(cluster, tenant):
    tenant.account().install(tenant.source("v1", config_map("x")))
    tenant.reason("Installed")
    cluster.lab.user(tenant.user.name).run(
        "kubectl", "delete", "scopedinstall/app", "-n", tenant.here, "--cascade=orphan"
    )
    assert tenant.data("x")


def test_a_rollback_leaves_what_the_failed_revision_adopted(tenant):
    tenant.account(CLAIMS, rule("get create patch", "secrets"))
    tenant.user.post(manifest("PersistentVolumeClaim", tenant.here, "data", spec=CLAIM["spec"]))
    tenant.user.create("ConfigMap", tenant.here, "theirs")
    tenant.install(tenant.source("v1", config_map("x")), onFailure="Rollback", adopt=True, interval="2s")
    tenant.reason("Installed")
    tenant.edit(source=tenant.source("v2", CLAIM, *map(config_map, ("x", "theirs", "new"))), timeout="2s")
    tenant.reason("RolledBack")
    assert has_data(tenant) and tenant.data("theirs") and not tenant.data("new")


def test_repair_leaves_a_filled_ca_bundle_an_autoscalers_replicas_and_what_the_spec_exempts(cluster, tenant):
    admin, here, kind = cluster.admin, tenant.here, "MutatingWebhookConfiguration"
    address = {"url": "https://127.0.0.1:1", "caBundle": ""}  # with no rules, it is never called
    hook = {"name": "a.example.com", "admissionReviewVersions": ["v1"], "sideEffects": "None", "clientConfig": address}
    scaling = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 9}
    tenant.account(rule(MANAGE, "deployments.apps"), rule(MANAGE, "horizontalpodautoscalers.autoscaling"))
    hooks = rule(MANAGE, "mutatingwebhookconfigurations.admissionregistration.k8s.io", here)
    cluster.grant(cluster.user(f"system:serviceaccount:{here}:installer"), "", hooks)
    bundle = (
        config_map("x", a="b", mode="first"),
        manifest(kind, "", here, webhooks=[hook]),
        deployment(replicas=1),
        manifest("HorizontalPodAutoscaler", "", "web", spec=scaling),
    )
    ignored = [{"resource": "cm", "paths": ["data.mode"]}]
    tenant.install(tenant.source("v1", *bundle), interval="2s", ignoreDrift=ignored)
    tenant.reason("Progressing")
    filled = {**address, "caBundle": base64.b64encode(text(authority("ca")).encode()).decode()}
    admin.patch(kind, "", here, webhooks=[{**hook, "clientConfig": filled}])
    admin.patch("Deployment", here, "web", "scale", spec={"replicas": 4})
    for _ in range(2):  # the second repair is from a pass that has seen all of it
        tenant.user.patch("ConfigMap", here, "x", data={"a": "drift", "mode": "theirs"})
        tenant.await_data("x", a="b", mode="theirs")
    tenant.edit(source=tenant.source("v2", *bundle[:2], deployment(replicas=1, minReadySeconds=1), bundle[3]))
    eventually(lambda: admin.get("Deployment", here, "web")["spec"].get("minReadySeconds"))
    assert admin.get(kind, "", here)["webhooks"][0]["clientConfig"] == filled
    assert admin.get("Deployment", here, "web")["spec"]["replicas"] == 4
    admin.delete(kind, "", here)
