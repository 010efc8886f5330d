"""Authors over time: what is recorded, and what follows when an author loses access."""

import json

import pytest

from tests.support.api import eventually, manifest
from tests.support.authors import AUTHOR, GROUPS
from tests.support.cluster import author_condition, refusal, role_ref, rule, subjects
from tests.support.command import as_admin, as_user
from tests.support.family import Family, await_line, line_of
from tests.support.installs import Tenant, config_map, dumped
from tests.support.remotes import serving
from tests.support.replicas import behind_proxy


def test_a_lost_author_freezes_an_export_and_both_sides_are_told_until_a_colleague_renews(cluster, pair):
    def findings():
        report = json.loads(as_admin(cluster, "audit", "-o", "json", expect=1).stdout)
        return [
            finding
            for finding in report["findings"]
            if finding["rule"] == "author-lost-access" and pair.home in str(finding)
        ]

    def unauthorized():
        return cluster.metric("hedgerow_authors_unauthorized", kind="Export", namespace=pair.home)

    pair.share()
    author_condition(cluster, "Export", pair.home, "db", "True")
    colleague = cluster.bind(cluster.user(), "admin", pair.home)
    cluster.revoke(pair.owner, pair.home)
    assert "hedgerow renew export/db" in author_condition(cluster, "Export", pair.home, "db", "False")["message"]
    eventually(lambda: unauthorized() == 1 and cluster.events(pair.home, "AuthorLostAccess"))
    assert len(findings()) == 1
    assert pair.owner.name in as_user(cluster, colleague, "why", "export/db", "-n", pair.home, expect=1).stdout
    colleague.rotate(pair.home, "db", password="second")
    assert pair.exported("Frozen")["stalled"] and pair.owner.name not in str(pair.imported("Frozen"))
    cluster.idle()
    assert pair.values() == {"password": "first"}

    editor = cluster.grant(cluster.user(), pair.home, rule("get patch", "exports.hedgerow.dev"))
    assert "may not get secrets" in as_user(cluster, editor, "renew", "export/db", "-n", pair.home, expect=1).stderr
    assert (
        f"{colleague.name} is now the author"
        in as_user(cluster, colleague, "renew", "Exports/db", "-n", pair.home).stdout
    )
    author_condition(cluster, "Export", pair.home, "db", "True")
    eventually(lambda: unauthorized() == 0 and pair.values() == {"password": "second"})


def test_a_value_rotated_after_a_removal_never_crosses_even_if_the_removal_is_heard_late(cluster, pair):
    pair.share()
    with behind_proxy(cluster) as proxy:
        cluster.idle()
        proxy.muted.add("/apis/rbac.authorization.k8s.io/v1/rolebindings")
        cluster.revoke(pair.owner, pair.home)
        cluster.admin.rotate(pair.home, "db", password="after the removal")
        pair.imported("Frozen")
        assert pair.values() == {"password": "first"}
    cluster.admin.delete("Export", pair.home, "db")
    cluster.gone("Secret", pair.there, "db")


def test_someone_who_was_removed_cannot_come_back_through_the_url_that_they_install_from(cluster, tmp_path):
    tenant = Tenant(cluster).account()
    cluster.bind(cluster.user(f"system:serviceaccount:{tenant.here}:installer"), "admin", tenant.here)
    back = manifest("RoleBinding", "", "back", roleRef=role_ref("ClusterRole", "admin"), subjects=subjects("left"))
    with serving(tmp_path) as web:
        web.files["/app.yaml"] = dumped(config_map("settings")).encode()
        tenant.install({"http": {"url": f"{web.url}/app.yaml"}}, approval="Automatic", interval="2s")
        tenant.reason("Installed")
        cluster.revoke(tenant.user, tenant.here)
        web.files["/app.yaml"] = dumped(back).encode()
        tenant.reason("Frozen")
        cluster.idle()
        assert cluster.admin.get("ConfigMap", tenant.here, "settings")
        assert cluster.admin.get("RoleBinding", tenant.here, "back") is None
        as_admin(cluster, "renew", "scopedinstall/app", "-n", tenant.here)
        eventually(lambda: cluster.admin.get("RoleBinding", tenant.here, "back"))
        cluster.admin.delete("ScopedInstall", tenant.here, "app")


def test_a_role_that_shrinks_counts_and_groups_are_as_recorded(cluster, pair):
    member = cluster.user(groups=[f"{pair.home}-team"])
    cluster.admin.create("Role", pair.home, "r", rules=[rule("create", "exports.hedgerow.dev"), rule("get", "secrets")])
    group = [{"kind": "Group", "name": f"{pair.home}-team"}]
    cluster.admin.create("RoleBinding", pair.home, "r", roleRef=role_ref("Role", "r"), subjects=group)
    created = eventually(lambda: member.create("Export", pair.home, "db", spec={"name": "db"}))
    assert f"{pair.home}-team" in json.loads(created["metadata"]["annotations"][GROUPS])
    author_condition(cluster, "Export", pair.home, "db", "True")
    cluster.admin.patch("Role", pair.home, "r", rules=[rule("create", "exports.hedgerow.dev")])
    assert "get secrets" in author_condition(cluster, "Export", pair.home, "db", "False")["message"]


def test_nobody_can_name_another_as_the_author(cluster, pair):
    forged = {AUTHOR: "admin", GROUPS: '["system:masters"]'}
    stored = pair.owner.create("Export", pair.home, "db", annotations=forged, spec={"name": "db"})["metadata"]
    assert (stored["annotations"][AUTHOR], "masters" in stored["annotations"][GROUPS]) == (pair.owner.name, False)
    unreadable = {
        "annotations": forged,
        "spec": {"name": "db"},
        "status": {"conditions": [{"status": "x - at `$.spec"}]},
    }
    assert "refused" in refusal(lambda: pair.owner.create("Export", pair.home, "unstamped", **unreadable))
    for change in (forged, dict.fromkeys(forged)):  # as a manifest that was saved from a cluster, or replaced
        after = pair.owner.patch("Export", pair.home, "db", metadata={"annotations": {**change, "note": "fine"}})
        assert after["metadata"]["annotations"] == {**stored["annotations"], "note": "fine"}


def test_where_the_webhook_does_not_put_the_record_back_a_policy_guards_it(cluster):
    name = cluster.namespace()
    cluster.admin.create("InstallPolicy", "", name, spec={"namespaces": {"names": [name]}})
    change = {"annotations": {AUTHOR: "another"}}
    assert "Only Hedgerow writes" in refusal(lambda: cluster.admin.patch("InstallPolicy", "", name, metadata=change))
    assert cluster.admin.patch("InstallPolicy", "", name, metadata={"annotations": {"note": "fine"}})


@pytest.mark.parametrize("side", ["Handover", "SubNamespace"])
def test_a_move_that_waited_never_happens_once_its_author_has_lost_access(cluster, side):
    old, new = Family(cluster), Family(cluster)
    child = old.child()
    consents = {"Handover": (old, "away", {"namespace": child, "to": new.root}), "SubNamespace": (new, child, {})}
    first, name, spec = consents.pop(side)
    ((other_side, (second, other_name, other_spec)),) = consents.items()
    first.owner.create(side, first.root, name, spec=spec)
    author_condition(cluster, side, first.root, name, "True")
    cluster.revoke(first.owner, first.root)
    second.owner.create(other_side, second.root, other_name, spec=other_spec)
    author_condition(cluster, side, first.root, name, "False")
    cluster.reason("Handover", old.root, "away", "Suspended" if side == "Handover" else "Waiting")
    cluster.idle()
    assert line_of(cluster, child) == [old.root]
    successor = cluster.bind(cluster.user(), "admin", first.root)
    as_user(cluster, successor, "renew", f"{side}/{name}", "-n", first.root)
    await_line(cluster, child, new.root)


def test_an_approval_that_waited_never_acts_once_its_author_has_lost_access(cluster):
    tenant = Tenant(cluster).account()
    approver = cluster.bind(cluster.user(), "admin", tenant.here)
    for user in (tenant.user, approver):
        cluster.grant(user, tenant.here, rule("create patch delete", "approvals.hedgerow.dev"))
    tenant.install(tenant.source("v1", config_map("settings")), approval="Manual")
    decision = {"install": "app", "planDigest": tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]}
    tenant.user.create("Approval", tenant.here, "hold", spec={**decision, "decision": "Deny"})
    tenant.reason("Denied")
    approver.create("Approval", tenant.here, "go", spec={**decision, "decision": "Approve"})
    cluster.revoke(approver, tenant.here)
    tenant.user.delete("Approval", tenant.here, "hold")
    cluster.reason("Approval", tenant.here, "go", "Suspended")
    tenant.reason("AwaitingApproval")
    assert tenant.data("settings") is None
    as_user(cluster, tenant.user, "renew", "approval/go", "-n", tenant.here)
    tenant.reason("Installed")
