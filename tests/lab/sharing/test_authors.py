"""Every write of a consent is checked against its writer."""

import pytest

from tests.support.api import Refused
from tests.support.cluster import RBAC, refusal, role_ref, rule

WRITE = "get create update patch delete"
TO = {"names": ["elsewhere"]}


def test_exporting_by_name_takes_get_on_that_name(cluster):
    home = cluster.namespace()
    user = cluster.grant(cluster.user(), home, rule(WRITE, "exports.hedgerow.dev"), rule("get", "secrets", "mine"))
    user.create("Export", home, "x", spec={"name": "mine", "to": TO})
    assert (
        f'Export "y" refused: {user.name} may not get secrets/theirs in {home}, and so may not share it. Ask'
        in refusal(lambda: user.create("Export", home, "y", spec={"name": "theirs", "to": TO}))
    )
    with pytest.raises(Refused, match="may not get configmaps/mine"):
        user.patch("Export", home, "x", spec={"resource": "configmaps"})


def test_exporting_by_selector_takes_list(cluster):
    home = cluster.namespace()
    user = cluster.grant(cluster.user(), home, rule(WRITE, "exports.hedgerow.dev"), rule("get", "secrets"))
    spec = {"selector": {"matchLabels": {"a": "b"}}, "to": TO}
    with pytest.raises(Refused, match="may not list secrets"):
        user.create("Export", home, "x", spec=spec)
    cluster.grant(user, home, rule("list", "secrets"))
    assert user.create("Export", home, "x", spec=spec)


def test_a_second_writer_is_checked_for_the_whole_spec_but_not_for_metadata_or_deletion(cluster, pair):
    pair.export()
    editor = cluster.grant(cluster.user(), pair.home, rule(WRITE, "exports.hedgerow.dev"))
    with pytest.raises(Refused, match="may not get secrets/db"):
        editor.patch("Export", pair.home, "db", spec={"to": {"all": True}})
    assert editor.patch("Export", pair.home, "db", metadata={"labels": {"a": "b"}})
    assert editor.delete("Export", pair.home, "db")


def test_permissions_held_through_a_group_count(cluster):
    home, user = cluster.namespace(), cluster.user(groups=["platform"])
    cluster.grant(user, home, rule(WRITE, "exports.hedgerow.dev"))
    group = [{"apiGroup": RBAC, "kind": "Group", "name": "platform"}]
    cluster.admin.create("RoleBinding", home, "g", roleRef=role_ref("ClusterRole", "edit"), subjects=group)
    cluster.bind(cluster.user(), "view", home)  # once this binding counts, so does the one before
    assert user.create("Export", home, "x", spec={"name": "db", "to": TO})


def test_importing_takes_get_and_create_and_all_that_is_missing_is_listed(cluster):
    there = cluster.namespace()
    user = cluster.grant(cluster.user(), there, rule(WRITE, "imports.hedgerow.dev"))

    def attempt():
        user.create("Import", there, "x", spec={"from": "manager"})

    assert f"may not get secrets in {there} or create secrets in {there}" in refusal(attempt)
    cluster.grant(user, there, rule("get", "secrets"))
    assert "may not create secrets" in refusal(attempt)
    cluster.grant(user, there, rule("create", "secrets"))
    assert refusal(attempt) == ""


def test_a_cluster_import_takes_them_cluster_wide(cluster, pair):
    cluster.grant(pair.tenant, "", rule(WRITE, "clusterimports.hedgerow.dev"))
    spec = {"from": pair.home, "namespaces": {"names": [pair.there]}}
    with pytest.raises(Refused, match="may not get secrets cluster-wide"):
        pair.tenant.dry_run("ClusterImport", "", "x", spec=spec)
    cluster.grant(pair.tenant, "", rule("get create", "secrets"))
    assert pair.tenant.dry_run("ClusterImport", "", "x", spec=spec)


def test_a_deputy_writes_consents_for_the_namespace_they_are_in(pair, deputy):
    pair.owner.secret(pair.home, "db")
    deputy.create("Export", pair.home, "db", spec={"name": "db", "to": {"names": [pair.there]}})
    deputy.create("Import", pair.there, "db", spec={"from": pair.home})
    assert pair.imported("Placed")


def test_a_service_account_token_is_refused_when_exported(pair):
    pair.owner.create("ServiceAccount", pair.home, "robot")
    annotations = {"kubernetes.io/service-account.name": "robot"}
    pair.owner.create("Secret", pair.home, "db", type="kubernetes.io/service-account-token", annotations=annotations)
    with pytest.raises(Refused, match="service-account token, which is never shared"):
        pair.export()


def test_with_the_operator_down_consent_can_be_ended_but_not_given_or_changed(cluster, pair):
    pair.share()
    with cluster.operator_stopped():
        assert "failed calling webhook" in refusal(lambda: pair.export("new"))
        assert "failed calling webhook" in refusal(lambda: pair.owner.patch("Export", pair.home, "db", spec={"to": TO}))
        pair.owner.patch("Export", pair.home, "db", metadata={"annotations": {"a": "b"}})
        pair.owner.delete("Export", pair.home, "db")
        pair.tenant.delete("Import", pair.there, "db")


@pytest.mark.parametrize(
    ("role", "writable"), [("view", set()), ("edit", {"imports"}), ("admin", {"imports", "exports"})]
)
def test_tenant_kinds_are_aggregated_and_status_is_not(cluster, role, writable):
    there, user = cluster.team(role=role)
    for plural in ("imports", "exports"):
        assert user.can("list", f"{plural}.hedgerow.dev", there)
        assert user.can("create", f"{plural}.hedgerow.dev", there) == (plural in writable)
        assert not user.can("update", f"{plural}.hedgerow.dev", there, subresource="status")
