"""An approval is of content, and counts once."""

from tests.support.api import eventually
from tests.support.charts import chart, publish, template
from tests.support.cluster import author_condition, refusal, role_ref, rule, unique
from tests.support.command import as_user
from tests.support.installs import config_map


def waiting_digest(tenant, other_than=""):
    def digest():
        found = tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]
        return found != other_than and found

    return eventually(digest)


def approve(tenant, digest, user=None):
    said = as_user(tenant.cluster, user or tenant.user, "approve", "app", "-n", tenant.here, "--digest", digest)
    assert "Warning" not in said.stderr


def test_an_edit_of_the_spec_does_not_approve_a_source_that_someone_else_changed(tenant):
    tenant.account().install(tenant.source("v1", config_map("x", a="first")))
    tenant.reason("Installed")
    tenant.source("v1", config_map("x", a="planted"))
    waiting_digest(tenant)
    tenant.source("more", config_map("y"))
    tenant.edit(source={"configMaps": [{"name": "v1"}, {"name": "more", "path": "more"}]})
    assert "changed under the same spec" in tenant.message("AwaitingApproval")
    assert tenant.data("x") == {"a": "first"}
    tenant.edit(source=tenant.source("v2", config_map("x", a="second")))
    tenant.await_data("x", a="second")


def test_an_approval_is_spent_once(tenant):
    tenant.account().install(tenant.source("v1", config_map("x", a="first")))
    tenant.reason("Installed")
    digests = []
    for value in ("flawed", "fixed"):
        tenant.source("v1", config_map("x", a=value))
        digests.append(waiting_digest(tenant))
        approve(tenant, digests[-1])
        tenant.await_data("x", a=value)
        tenant.reason("Installed")
    tenant.source("v1", config_map("x", a="flawed"))
    assert waiting_digest(tenant) == digests[0] and tenant.data("x") == {"a": "fixed"}
    for name in tenant.user.names("Approval", tenant.here):
        tenant.cluster.reason("Approval", tenant.here, name, "Spent")
    approve(tenant, digests[0])
    tenant.await_data("x", a="flawed")


def test_the_shipped_role_satisfies_a_policy_and_answers_for_no_account(cluster, tenant):
    approver = cluster.bind(cluster.user(), "hedgerow-approver")
    cluster.admin.create(
        "InstallPolicy", "", tenant.here, spec={"namespaces": {"names": [tenant.here]}, "approval": "Manual"}
    )
    cluster.reason("InstallPolicy", "", tenant.here, "Recorded")
    tenant.account().install(tenant.source("v1", config_map("x", a="first")))
    digest = waiting_digest(tenant)
    decision = {"install": "app", "planDigest": digest, "decision": "Approve"}
    assert "may not approve" in refusal(lambda: tenant.user.create("Approval", tenant.here, "own", spec=decision))
    approve(tenant, digest, approver)
    tenant.reason("Installed")
    tenant.source("v1", config_map("x", a="second"))
    digest = waiting_digest(tenant)
    approve(tenant, digest, approver)
    eventually(lambda: "who may use the account installer" in tenant.message("AwaitingApproval"))
    approve(tenant, digest)
    tenant.await_data("x", a="second")


def test_an_install_stops_when_its_account_gains_what_its_author_lacks(cluster, tenant):
    rights = rule("get create patch delete", "configmaps"), rule("create", "scopedinstalls.hedgerow.dev")
    spec = {"serviceAccountName": "installer", "source": tenant.account().source("v1", config_map("x"))}
    cluster.grant(cluster.user(), tenant.here, *rights).create("ScopedInstall", tenant.here, "app", spec=spec)
    tenant.reason("Installed")
    account = [{"kind": "ServiceAccount", "name": "installer"}]
    tenant.user.create(
        "RoleBinding", tenant.here, unique("b"), roleRef=role_ref("ClusterRole", "admin"), subjects=account
    )
    assert "use the account" in author_condition(cluster, "ScopedInstall", tenant.here, "app", "False")["message"]
    tenant.reason("Frozen")


def test_a_values_secret_that_is_made_again_goes_on_and_its_admin_rolls_out_a_change(cluster, team):
    team.account(rule("get create patch", "secrets"))
    team.user.secret(team.here, "private", {"values.yaml": "b: one"})
    source = publish(team.web, chart(main=template("main", b=".Values.b")))
    team.install(source, valuesFrom=[{"secret": {"name": "private"}}], interval="2s")
    before = team.reason("Installed")["status"]
    team.user.delete("Secret", team.here, "private")
    team.reason("SourceNotFound")
    with cluster.operator_stopped():
        team.user.secret(team.here, "private", {"values.yaml": "b: one"})
    assert team.reason("Installed")["status"]["history"] == before["history"]
    team.user.rotate(team.here, "private", **{"values.yaml": "b: two"})
    approve(team, waiting_digest(team))
    team.await_data("main", b="two")
