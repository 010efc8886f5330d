"""The presets, against the real CRDs."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import eventually, manifest, path_of
from tests.support.cluster import refusal, rule
from tests.support.operators import RESOURCES, kustomization, secret_ref, stack
from tests.support.widgets import install_crd


def write_stack(pair, spec, version="v1"):
    body = {**manifest("Stack", pair.there, "app", spec=spec), "apiVersion": f"pulumi.com/{version}"}
    return pair.tenant.request("POST", f"/apis/pulumi.com/{version}/namespaces/{pair.there}/stacks", body, dryRun="All")


@pytest.mark.parametrize("version", ["v1", "v1alpha1"])
def test_one_refusal_lists_every_offending_path_with_its_fix(pair, version):
    spec = stack(
        pair.home,
        secretsRef={"a.b": secret_ref(pair.home, "other"), "own": secret_ref(pair.there)},
        gitAuth={"accessToken": {"type": "FS", "filesystem": {"path": "/var/run/token"}}},
        workspaceTemplate={"metadata": {"namespace": pair.home}},
    )
    lines = refusal(lambda: write_stack(pair, spec, version)).split("\n- ")
    assert "preset pulumi" in lines[0]
    assert [line.split()[0] for line in lines[1:]] == [
        "spec.envRefs.DB.secret",
        'spec.secretsRef["a.b"].secret',
        "spec.workspaceTemplate.metadata.namespace",
        "spec.gitAuth.accessToken.filesystem",
    ]
    assert lines[1].index("hedgerow share") < lines[1].index(f"name: db, to: {{names: [{pair.there}]}}")
    assert "/var/run/token" not in lines[4]


def test_a_reference_export_is_checked_like_any_other(cluster, pair):
    intern = cluster.grant(cluster.user(), pair.home, rule("create", "exports.hedgerow.dev"))
    spec = {"mode": "Reference", "name": "db", "to": {"all": True}}
    assert "may not get secrets/db" in refusal(lambda: intern.create("Export", pair.home, "db", spec=spec))
    assert "whole object" in refusal(lambda: pair.export(mode="Reference", keys=[{"key": "a"}]))
    assert "needs mode: Reference" in refusal(lambda: pair.export(referrers=RESOURCES["pulumi"]))
    assert "referrers is empty" in refusal(lambda: pair.export(mode="Reference", referrers=[]))
    selector = {"matchLabels": {"open": "yes"}}
    assert "references.selectable" in refusal(lambda: pair.export(mode="Reference", resource="pods", selector=selector))
    pair.export(mode="Reference", selector=selector, referrers=RESOURCES["pulumi"])
    pair.owner.secret(pair.home, "closed")
    pair.owner.secret(pair.home, "db", labels={"open": "yes"})
    assert eventually(lambda: write_stack(pair, stack(pair.home)))
    assert "without consent" in refusal(lambda: write_stack(pair, stack(pair.home, "closed")))


def test_a_stored_object_that_loses_consent_is_reported_once_and_can_be_corrected_or_deleted(cluster, pair):
    def violations():
        return cluster.metric("hedgerow_reference_violations", policy="preset:pulumi", namespace=pair.there)

    pair.export(mode="Reference")
    for name in ("mended", "deleted"):
        pair.tenant.create("Stack", pair.there, name, spec=stack(pair.home), finalizers=["pulumi.com/finalizer"])
    cluster.idle()
    assert violations() == 0
    ends = (datetime.now(UTC) + timedelta(seconds=1)).isoformat()
    pair.owner.patch("Export", pair.home, "db", spec={"expiresAt": ends})
    eventually(lambda: violations() == 2 and len(cluster.events(pair.there, "ReferenceViolation")) == 2)
    assert "spec.envRefs.DB.secret" in cluster.events(pair.there, "ReferenceViolation")[0]["message"]
    assert "without consent" in refusal(lambda: pair.tenant.patch("Stack", pair.there, "mended", spec={"stack": "b"}))
    with cluster.writes(pair.there) as writes:
        with cluster.operator_stopped():
            pair.tenant.delete("Stack", pair.there, "deleted")
            pair.tenant.patch("Stack", pair.there, "deleted", metadata={"finalizers": None})
            for own in (None, "", pair.there):
                assert write_stack(pair, stack(own))
            for spec in (stack(pair.home), stack(None, serviceAccountName="default")):
                assert "failed calling webhook" in refusal(lambda spec=spec: write_stack(pair, spec))
        eventually(lambda: violations() == 1)
    assert writes == []
    pair.tenant.patch("Stack", pair.there, "mended", spec=stack(pair.there))
    eventually(lambda: violations() == 0)


def test_an_account_takes_its_permissions_or_the_right_to_impersonate_it(cluster, pair, deputy):
    author = cluster.grant(cluster.user(), pair.there, rule("create", "stacks.pulumi.com"))
    strong = cluster.user(f"system:serviceaccount:{pair.there}:strong")
    cluster.grant(strong, pair.home, rule("get", "secrets"))
    spec = {"stack": "dev", "workspaceTemplate": {"spec": {"podTemplate": {"spec": {"containers": []}}}}}
    spec["workspaceTemplate"]["spec"]["podTemplate"]["spec"]["serviceAccount"] = "strong"

    def write(user):
        return user.dry_run("Stack", pair.there, "app", spec=spec)

    assert eventually(lambda: f"get secrets in {pair.home}" in refusal(lambda: write(author)))
    assert "is a deputy" in refusal(lambda: write(deputy))
    assert author.dry_run("Stack", pair.there, "app", spec={"stack": "dev", "serviceAccountName": "weak"})
    assert write(pair.tenant)
    cluster.grant(author, pair.home, rule("get", "secrets"))
    assert eventually(lambda: write(author))


def test_flux_needs_an_account_consent_to_its_source_and_a_target_in_its_own_tree(cluster, pair):
    def write(**spec):
        return pair.tenant.dry_run("Kustomization", pair.there, "app", spec=kustomization(**spec))

    assert write(targetNamespace=pair.there)
    assert "its own rights" in refusal(lambda: write(serviceAccountName=""))
    assert "nor below it" in refusal(lambda: write(targetNamespace=pair.home))
    pair.tenant.create("SubNamespace", pair.there, f"{pair.there}-dev")
    cluster.reason("SubNamespace", pair.there, f"{pair.there}-dev", "Placed")
    assert write(targetNamespace=f"{pair.there}-dev")
    crossing = {
        "sourceRef": {"kind": "GitRepository", "name": "apps", "namespace": pair.home},
        "dependsOn": [{"name": "base"}, {"name": "base", "namespace": pair.home}],
        "healthChecks": [{"kind": "Deployment", "name": "db", "namespace": pair.home}],
    }
    message = refusal(lambda: write(**crossing))
    resources = {"apps": "gitrepositories.source.toolkit.fluxcd.io", "base": RESOURCES["flux"][0]}
    assert "spec.dependsOn[1] " in message and all(resource in message for resource in resources.values())
    for name, resource in {**resources, "db": "deployments.apps"}.items():
        spec = {"mode": "Reference", "resource": resource, "name": name, "to": {"names": [pair.there]}}
        cluster.admin.create("Export", pair.home, name, spec=spec)
    assert write(**crossing)
    chart = {"spec": {"chart": "a", "sourceRef": {"kind": "HelmRepository", "name": "apps", "namespace": pair.home}}}
    release = {"interval": "5m", "serviceAccountName": "default", "chart": chart, "storageNamespace": pair.home}
    message = refusal(lambda: pair.tenant.dry_run("HelmRelease", pair.there, "app", spec=release))
    assert "helmrepositories" in message and "spec.storageNamespace" in message


def test_flux_needs_its_export_stored_first_and_is_suspended_only_without_a_violation(cluster, pair):
    """Flux tries all that it applies as a dry run before it stores any of it."""
    source = {"kind": "GitRepository", "name": "apps", "namespace": pair.home}
    offer = {"mode": "Reference", "resource": "gitrepositories.source.toolkit.fluxcd.io", "name": "apps"}
    offer["to"] = {"names": [pair.there]}
    app = ("Kustomization", pair.there, "app")
    cluster.admin.dry_run("Export", pair.home, "apps", spec=offer)
    assert "without consent" in refusal(lambda: pair.tenant.dry_run(*app, spec=kustomization(sourceRef=source)))
    cluster.admin.create("Export", pair.home, "apps", spec=offer)
    pair.tenant.create(*app, spec=kustomization(sourceRef=source))
    cluster.admin.delete("Export", pair.home, "apps")
    eventually(lambda: refusal(lambda: pair.tenant.dry_run(*app[:2], "other", spec=kustomization(sourceRef=source))))
    assert "without consent" in refusal(lambda: pair.tenant.patch(*app, spec={"suspend": True}))
    assert pair.tenant.patch(*app, spec={"suspend": True, "sourceRef": {"namespace": None}})["spec"]["suspend"]


def test_pulumis_operator_may_add_and_remove_its_finalizer_though_it_respells_the_spec(cluster, pair):
    """As version 2.9.0 does: it sends the whole Stack, from Go types that omit what is false and change units."""

    def spelled(within, cpu, memory, container):
        pod = {"spec": {"containers": [{"name": "pulumi", **container}]}}
        return {
            "prerequisites": [{"name": "base", "requirement": {"succeededWithinDuration": within}}],
            "workspaceTemplate": {
                "spec": {"resources": {"limits": {"cpu": cpu, "memory": memory}}, "podTemplate": pod}
            },
        }

    by_tenant = {"refresh": False, **spelled("1.5h", "0.5", "1024Mi", {"env": [{"name": "A", "value": ""}]})}
    by_operator = spelled("1h30m0s", "500m", "1Gi", {"env": [{"name": "A"}], "resources": {}})

    def set_finalizers(writer, *finalizers, **edit):
        body = writer.get("Stack", pair.there, "app")
        body["metadata"]["finalizers"] = finalizers
        del body["spec"]["refresh"]
        body["spec"] |= by_operator | edit
        return writer.request("PUT", path_of("Stack", pair.there, "app"), body)

    writes = rule("get update", "stacks.pulumi.com")
    operator = cluster.grant(cluster.user(), "", {**writes, "resources": ["stacks", "stacks/status"]})
    cluster.bind(cluster.user(f"system:serviceaccount:{pair.there}:deployer"), "edit", pair.there)
    pair.export(mode="Reference")
    pair.tenant.create("Stack", pair.there, "app", spec=stack(pair.home, serviceAccountName="deployer", **by_tenant))
    assert "may not use the account" in refusal(lambda: set_finalizers(operator, "pulumi.com/finalizer"))
    cluster.grant(operator, "", rule("create", "pods"))
    assert "may not use the account" in refusal(lambda: set_finalizers(operator, "pulumi.com/finalizer", stack="prod"))
    set_finalizers(operator, "pulumi.com/finalizer")

    pair.tenant.patch("Stack", pair.there, "app", spec=by_tenant)  # as the next sync from Git does
    pair.owner.delete("Export", pair.home, "db")
    eventually(lambda: refusal(lambda: write_stack(pair, stack(pair.home))))
    pair.tenant.delete("Stack", pair.there, "app")
    assert "without consent" in refusal(lambda: set_finalizers(pair.tenant))
    set_finalizers(operator)
    cluster.gone("Stack", pair.there, "app")


def test_each_part_of_a_preset_is_enforced_and_scanned_under_the_presets_name(cluster, pair):
    install_crd(cluster.admin, "Alert", group="notification.toolkit.fluxcd.io", version="v1beta3")
    spec = {"eventSources": [{"kind": "Kustomization", "name": "apps", "namespace": pair.home}]}
    message = refusal(lambda: cluster.admin.create("Alert", pair.there, "app", spec=spec))
    assert f"resource: {RESOURCES['flux'][0]}, name: apps" in message and "serviceAccountName" not in message
    pair.export("apps", mode="Reference", resource=RESOURCES["flux"][0])
    cluster.admin.create("Alert", pair.there, "app", spec=spec)
    pair.owner.delete("Export", pair.home, "apps")
    eventually(lambda: cluster.metric("hedgerow_reference_violations", policy="preset:flux", namespace=pair.there))
    cluster.admin.delete("Alert", pair.there, "app")


def test_flux_may_install_itself_and_an_export_can_reach_descendants(cluster, pair):
    cluster.admin.create("Namespace", "", "flux-system")
    assert cluster.admin.dry_run("Kustomization", "flux-system", "root", spec=kustomization(serviceAccountName=""))
    child = f"{pair.home}-dev"
    pair.owner.create("SubNamespace", pair.home, child)
    cluster.reason("SubNamespace", pair.home, child, "Placed")
    assert "without consent" in refusal(lambda: pair.owner.dry_run("Stack", child, "app", spec=stack(pair.home)))
    pair.export(mode="Reference", to={}, toDescendants=True)
    assert pair.owner.dry_run("Stack", child, "app", spec=stack(pair.home))
    assert "without consent" in refusal(lambda: write_stack(pair, stack(pair.home)))


def test_a_copy_or_a_token_is_not_passed_on_by_reference(cluster, pair):
    third, user = cluster.team()
    onward = {"mode": "Reference", "name": "db", "to": {"names": [third]}}
    pair.tenant.create("Export", pair.there, "early", spec=onward)
    assert user.dry_run("Stack", third, "app", spec=stack(pair.there))
    pair.share()
    assert "without consent" in refusal(lambda: user.dry_run("Stack", third, "app", spec=stack(pair.there)))
    assert "itself a copy" in refusal(lambda: pair.tenant.create("Export", pair.there, "late", spec=onward))
    pair.export("token", mode="Reference")
    pair.owner.create("ServiceAccount", pair.home, "robot")
    account = {"kubernetes.io/service-account.name": "robot"}
    pair.owner.secret(pair.home, "token", type="kubernetes.io/service-account-token", annotations=account)
    eventually(lambda: "without consent" in refusal(lambda: write_stack(pair, stack(pair.home, "token"))))


def test_an_object_nested_deeper_than_python_can_follow_stops_nothing(cluster, pair):
    pair.export(mode="Reference")
    body = json.dumps(manifest("Stack", pair.there, "deep", spec=stack(pair.home, config="DEEP")))
    body = body.replace('"DEEP"', '{"a]":' * 1500 + "1" + "}" * 1500)
    kubectl = cluster.lab.user(pair.tenant.name).run
    kubectl("kubectl", "create", "--raw", f"/apis/pulumi.com/v1/namespaces/{pair.there}/stacks", "-f-", stdin=body)
    pair.owner.delete("Export", pair.home, "db")
    for _ in ("by watch", "by list"):
        eventually(lambda: cluster.metric("hedgerow_reference_violations", namespace=pair.there) == 1)
        with cluster.operator_stopped():
            pass
    kubectl("kubectl", "delete", "stack", "deep", "-n", pair.there, "--wait=false")
