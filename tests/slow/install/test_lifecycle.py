"""Installs that need a cluster to themselves: real CRDs, and the feature switched off."""

import json

import pytest

from tests.support.api import eventually
from tests.support.installs import Tenant, config_map
from tests.support.remotes import archive


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("bundle", "deployment", "old", "new"),
    [
        ("plain-podinfo", "podinfo", "minReadySeconds: 3", "minReadySeconds: 4"),
        ("registryv1-argocd-operator.v0.6.0", "argocd-operator-controller-manager", "--v=10", "--v=2"),
    ],
)
def test_the_printed_rbac_is_enough_to_install_upgrade_and_delete_and_no_rule_is_spare(
    own_cluster, upstream, web, bundle, deployment, old, new
):
    tenant, admin, folder = Tenant(own_cluster), own_cluster.admin, upstream / "bundles" / bundle
    files, rbac = files_of(folder), tenant.rbac_for(folder, "--minimal")
    web.files |= {"/v1": archive(files), "/v2": archive({name: text.replace(old, new) for name, text in files.items()})}
    roles = [each for each in rbac if "rules" in each]
    tenant.apply([each for each in rbac if "rules" not in each] + [{**each, "rules": []} for each in roles])
    tenant.install({"http": {"url": f"{web.url}/v1"}}, approval="Manual")

    def set_rules(role, rules):
        admin.patch(role["kind"], role["metadata"].get("namespace", ""), role["metadata"]["name"], rules=rules)

    for role in roles:
        set_rules(role, role["rules"])
    assert tenant.reason("AwaitingApproval")["status"]["plan"]["added"]
    for role in roles:
        for spared in role["rules"]:
            set_rules(role, [rule for rule in role["rules"] if rule is not spared])
            tenant.reason("MissingPermissions")
            set_rules(role, role["rules"])
            tenant.reason("AwaitingApproval")
    assert admin.get("Deployment", tenant.here, deployment) is None
    tenant.edit(approval="Automatic")
    eventually(lambda: f"deployments/{deployment}" in tenant.message("Progressing"))  # the lab has no node to run it
    installed = json.loads(
        admin.get("ScopedInstall", tenant.here, "app")["metadata"]["annotations"]["hedgerow.dev/inventory"]
    )["objects"]
    tenant.edit(source={"http": {"url": f"{web.url}/v2"}})
    eventually(lambda: admin.get("Deployment", tenant.here, deployment)["metadata"]["generation"] >= 2)
    tenant.reason("Progressing")
    tenant.uninstall()
    names = [f"{resource}/{name}" for resource, _, name, _ in installed]
    assert own_cluster.lab.admin.run("kubectl", "get", "-n", tenant.here, "--ignore-not-found", *names) == ""


def test_turning_it_off_or_deleting_the_crd_deletes_nothing_that_was_installed(own_cluster):
    tenant = Tenant(own_cluster).account()
    tenant.install(tenant.source("v1", config_map("stays")))
    tenant.reason("Installed")

    def is_held():
        return "finalizers" in own_cluster.admin.get("ScopedInstall", tenant.here, "app")["metadata"]

    own_cluster.lab.upgrade({"install": {"enabled": False}})
    eventually(lambda: not is_held())
    own_cluster.lab.upgrade({})
    eventually(is_held)
    own_cluster.admin.delete("CustomResourceDefinition", "", "scopedinstalls.hedgerow.dev")
    own_cluster.gone("CustomResourceDefinition", "", "scopedinstalls.hedgerow.dev")
    assert tenant.data("stays")
