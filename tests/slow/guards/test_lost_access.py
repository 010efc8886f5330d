"""What follows when an author loses access, under settings other than the default."""

import pytest

from tests.support.api import eventually
from tests.support.authors import AUTHOR, GROUPS
from tests.support.certificates import authority, text
from tests.support.charts import ChartTenant, chart, end, hook, job, template
from tests.support.cluster import rule
from tests.support.command import as_admin, as_user
from tests.support.family import Family, is_leaving, line_of
from tests.support.installs import Tenant, config_map
from tests.support.pair import Pair
from tests.support.remotes import serving
from tests.support.workloads import RESTARTED_FOR, workload


@pytest.fixture(scope="module")
def suspending(own_cluster):
    own_cluster.lab.upgrade({"authors": {"onLostAccess": "Suspend"}, "restorers": ["restorer"]})
    return own_cluster


@pytest.mark.parametrize("kind", ["Export", "Import"])
def test_suspend_withdraws_a_copy_until_access_returns(suspending, kind):
    pair = Pair(suspending)
    pair.share()
    here, author = (pair.home, pair.owner) if kind == "Export" else (pair.there, pair.tenant)
    suspending.revoke(author, here)
    assert suspending.reason(kind, here, "db", "Suspended")["stalled"]
    suspending.gone("Secret", pair.there, "db")
    if kind == "Export":
        assert author.name not in str(pair.imported("NotExported")), "the receiver learns nothing of the other side"
    suspending.bind(author, "admin", here)
    pair.imported("Placed")


def test_below_a_parent_a_suspended_import_takes_its_pull_secret_back_and_restarts_nothing(suspending):
    def listed():
        return (suspending.admin.get("ServiceAccount", child, "default") or {}).get("imagePullSecrets")

    pair, family = Pair(suspending), Family(suspending)
    child, login = family.child(), {".dockerconfigjson": "{}"}
    pair.owner.secret(pair.home, "db", login, type="kubernetes.io/dockerconfigjson")
    pair.export(to={"subtreeOf": [family.root]})
    family.owner.post(workload("Deployment", child, "web", replicas=0))
    spec = {"from": pair.home, "imagePullSecretFor": ["default"], "restartWorkloads": True}
    family.owner.create("Import", child, "db", spec=spec)
    eventually(lambda: listed() == [{"name": "db"}])
    suspending.revoke(family.owner, family.root)
    suspending.reason("Import", child, "db", "Suspended")
    eventually(lambda: not listed())
    pair.owner.rotate(pair.home, "db", **{".dockerconfigjson": '{"auths": {}}'})
    suspending.idle()
    assert suspending.admin.get("Secret", child, "db") is None
    assert RESTARTED_FOR not in str(suspending.admin.get("Deployment", child, "web"))


def test_a_suspended_bundle_goes_and_comes_back_when_it_is_renewed(suspending):
    here, author = suspending.team()
    spec = {"sources": [{"inLine": text(authority("root"))}], "target": {"configMap": {"key": "ca.crt"}}}
    author.create("NamespacedBundle", here, "ca", spec=spec)
    suspending.reason("NamespacedBundle", here, "ca", "Placed")
    suspending.revoke(author, here)
    suspending.reason("NamespacedBundle", here, "ca", "Suspended")
    suspending.gone("ConfigMap", here, "ca")
    as_admin(suspending, "renew", "namespacedbundle/ca", "-n", here)
    suspending.reason("NamespacedBundle", here, "ca", "Placed")
    assert suspending.admin.get("ConfigMap", here, "ca")


@pytest.mark.parametrize("is_gone", [True, False])
def test_a_restore_does_not_end_a_suspension_even_for_a_moment(suspending, is_gone):
    pair, restorer = Pair(suspending), suspending.bind(suspending.user("restorer"), "cluster-admin")
    pair.owner.secret(pair.home, "db")
    pair.accept()
    record = {AUTHOR: "gone" if is_gone else pair.owner.name, GROUPS: "[]"}
    with suspending.writes(pair.there) as writes:
        restorer.create("Export", pair.home, "db", annotations=record, spec={"name": "db", "to": {"all": True}})
        pair.exported("Suspended" if is_gone else "Exported")
    assert (("create", "secrets", 201) in writes) != is_gone


def test_suspend_deletes_no_namespace_and_nothing_that_was_installed(suspending):
    family, tenant = Family(suspending), Tenant(suspending).account()
    child = family.child()
    tenant.install(tenant.source("v1", config_map("settings")))
    tenant.reason("Installed")
    suspending.revoke(family.owner, family.root)
    suspending.revoke(tenant.user, tenant.here)
    suspending.reason("SubNamespace", family.root, child, "Suspended")
    tenant.reason("Suspended")
    suspending.admin.patch("ConfigMap", tenant.here, "settings", data={"a": "drift"})
    suspending.idle()
    assert suspending.admin.get("ConfigMap", tenant.here, "settings")["data"] == {"a": "drift"}
    assert line_of(suspending, child) == [family.root] and not is_leaving(suspending, child)
    tenant.user = suspending.bind(suspending.user(), "admin", tenant.here)
    as_user(suspending, tenant.user, "renew", "scopedinstall/app", "-n", tenant.here)
    tenant.await_data("settings", a="b")


def test_a_suspended_install_runs_no_further_hook_and_no_rollback(suspending, tmp_path, monkeypatch):
    def release(version):
        hooks = {
            "migrate": job("migrate", hook("post-upgrade")),
            "bye": template("bye", annotations=hook("pre-delete"), a="1"),
        }
        return chart(version, main=template("main", at=".Chart.Version"), **hooks)

    with serving(tmp_path) as web:
        team = ChartTenant(suspending, web, monkeypatch)
        team.deploy(release("1.0.0"), onFailure="Rollback")
        team.reason("Installed")
        team.deploy(release("2.0.0"))
        eventually(lambda: "jobs/migrate" in team.message("Progressing"))
        suspending.revoke(team.user, team.here)
        team.reason("Suspended")
        end(team, "migrate", succeeded=False)
        suspending.idle()
        assert suspending.admin.get("ConfigMap", team.here, "main")["data"] == {"at": "2.0.0"}
        suspending.bind(team.user, "admin", team.here)
        team.reason("RolledBack")
        team.await_data("main", at="1.0.0")

        suspending.revoke(team.user, team.here)
        team.reason("Suspended")
        suspending.admin.delete("ScopedInstall", team.here, "app")
        eventually(
            lambda: (
                (found := team.reason("Suspended"))["status"]["observedGeneration"] == found["metadata"]["generation"]
            )
        )
        suspending.idle()
        assert suspending.admin.names("ConfigMap", team.here) & {"main", "bye"} == {"main"}
        assert "hedgerow renew" in team.message("Suspended")
        as_admin(suspending, "renew", "scopedinstall/app", "-n", team.here)
        suspending.gone("ScopedInstall", team.here, "app")
        assert suspending.admin.names("ConfigMap", team.here) & {"main", "bye"} == {"bye"}


def test_an_approval_that_lost_its_author_while_no_plan_waited_does_not_block_the_next(suspending):
    tenant = Tenant(suspending).account()
    tenant.install(tenant.source("v1", config_map("settings")), approval="Manual")
    digest = tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]
    spec = {"install": "app", "planDigest": digest, "decision": "Approve"}
    suspending.revoke(tenant.user, tenant.here)
    tenant.reason("Suspended")
    approver = suspending.bind(suspending.user(), "admin", tenant.here)
    suspending.grant(approver, tenant.here, rule("create", "approvals.hedgerow.dev"))
    approver.create("Approval", tenant.here, "early", spec=spec)
    suspending.revoke(approver, tenant.here)
    suspending.bind(tenant.user, "admin", tenant.here)
    suspending.reason("Approval", tenant.here, "early", "Suspended")
    assert tenant.data("settings") is None
    suspending.admin.create("Approval", tenant.here, "later", spec=spec)
    tenant.reason("Installed")
