"""Argo CD's cluster-admin account, which no value names, as it applies what a team or an admin has pushed."""

from tests.support.api import eventually
from tests.support.budgets import give_budget
from tests.support.cluster import refusal, unique
from tests.support.command import as_admin
from tests.support.exchange import requests
from tests.support.installs import Tenant, config_map

LEVEL = "pod-security.kubernetes.io/enforce"


def test_a_teams_commit_cannot_take_a_namespace_out_of_its_budget_or_take_any_name(cluster, family, argo):
    root, child = family.root, family.child()
    give_budget(cluster, root, {"pods": 1})
    for write in (
        lambda: argo.dry_run("Handover", root, "out", spec={"namespace": child}),
        lambda: argo.dry_run("Handover", root, "out", spec={"namespace": root, "to": cluster.namespace()}),
        lambda: argo.patch("TreeQuota", root, "budget", spec={"hard": {"pods": 9}}),
        lambda: argo.delete("TreeQuota", root, "budget"),
        lambda: argo.label(root, {"example.com/tier": "gold"}),
    ):
        assert "trustedAccounts" in refusal(write)
    assert f"{root}-" in refusal(lambda: argo.dry_run("SubNamespace", root, unique("payments"), spec={}))
    assert "enforces a budget" in refusal(lambda: argo.delete("ResourceQuota", child, "hedgerow-budget"))


def test_a_listed_deputy_raises_a_budget_only_if_its_entry_says_so(cluster, family, deputy):
    give_budget(cluster, family.root, {"pods": 1})
    more, platform = {"hard": {"pods": 9}}, cluster.bind(cluster.user("platform-deputy"), "cluster-admin")
    assert "is a deputy" in refusal(lambda: deputy.patch("TreeQuota", family.root, "budget", spec=more))
    assert platform.patch("TreeQuota", family.root, "budget", spec=more)


def test_a_teams_commit_cannot_give_the_approval_that_a_policy_demands(cluster, argo):
    tenant = Tenant(cluster).account()
    policy = {"namespaces": {"names": [tenant.here]}, "approval": "Manual"}
    cluster.admin.create("InstallPolicy", "", tenant.here, spec=policy)
    cluster.reason("InstallPolicy", "", tenant.here, "Recorded")
    spec = {"serviceAccountName": "installer", "source": tenant.source("v1", config_map("x"))}
    argo.create("ScopedInstall", tenant.here, "app", spec=spec)
    digest = tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]
    approval = {"install": "app", "planDigest": digest, "decision": "Approve"}
    assert "approve" in refusal(lambda: argo.create("Approval", tenant.here, "yes", spec=approval))
    cluster.admin.create("Approval", tenant.here, "yes", spec=approval)
    tenant.reason("Installed")


def test_a_teams_commit_shares_and_makes_children_as_the_team_could(cluster, pair, argo):
    argo.create("SubNamespace", pair.there, child := f"{pair.there}-dev", spec={})
    cluster.reason("SubNamespace", pair.there, child, "Placed")
    argo.secret(pair.home, "db")
    argo.create("Import", child, "db", spec={"from": pair.home, "reason": "For the checkout"})
    (asked,) = eventually(lambda: requests(pair.owner))
    assert (asked["from"], asked["author"], asked["reason"]) == (child, argo.name, "For the checkout")
    argo.create("Export", pair.home, "db", spec={"name": "db", "to": {"subtreeOf": [pair.there]}})
    eventually(lambda: pair.tenant.values(child, "db") == {"password": "first"})
    eventually(lambda: requests(pair.owner) == [])


def test_an_admins_repository_makes_teams_and_with_a_trusted_account_their_budgets(cluster, argo):
    def apply(user, *flags):
        printed = as_admin(cluster, "team", "create", name, "--owner", "group:shop", "--dry-run", *flags).stdout
        return cluster.lab.user(user.name).attempt("kubectl", "apply", "-f-", stdin=printed)

    name, trusted = unique("shop"), cluster.bind(cluster.user("system:serviceaccount:gitops:admins"), "cluster-admin")
    assert apply(argo).returncode == apply(argo).returncode == 0
    assert argo.dry_run("ClusterImport", "", name, spec={"from": name, "namespaces": {"all": True}})
    assert "trustedAccounts" in refusal(lambda: argo.label(name, {LEVEL: "privileged"}))
    assert "trustedAccounts" in apply(argo, "--quota=pods=1").stderr
    assert apply(trusted, "--quota=pods=1", "--pod-security=restricted").returncode == 0
    assert cluster.labels(name)[LEVEL] == "restricted"
