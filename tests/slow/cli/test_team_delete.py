"""A team's last day."""

from tests.support.api import eventually
from tests.support.argocd import ensure_argocd_namespace, install_argocd_crds
from tests.support.command import as_admin, hedgerow
from tests.support.teams import results


def test_what_a_dry_run_prints_is_the_team_and_its_project_goes_with_it(own_cluster, upstream):
    install_argocd_crds(own_cluster, upstream)
    ensure_argocd_namespace(own_cluster)
    arguments = [
        "shop",
        "--owner",
        "serviceaccount:ci:deployer",
        "--quota",
        "pods=2",
        "--argocd",
        "--repo",
        "https://a/*",
    ]
    own_cluster.lab.admin.run(
        "kubectl", "apply", "-f-", stdin=hedgerow("team", "create", *arguments, "--dry-run").stdout
    )
    assert set(results(own_cluster, *arguments).values()) == {"unchanged"}
    as_admin(own_cluster, "ns", "create", "shop-dev", "-n", "shop")
    eventually(
        lambda: (
            own_cluster.admin.get("AppProject", "argocd", "shop")["spec"].get("sourceNamespaces")
            == ["shop", "shop-dev"]
        )
    )
    barred = own_cluster.admin.get("AppProject", "argocd", "shop")["spec"]["namespaceResourceBlacklist"]
    assert {each["kind"] for each in barred} >= {"TreeQuota", "Handover", "SubNamespace", "Approval"}
    assert "argoprojects/shop in argocd" in as_admin(own_cluster, "team", "delete", "shop", "--yes").stdout
    assert own_cluster.admin.names("AppProject", "argocd") == own_cluster.admin.names("ArgoProject", "argocd") == set()
