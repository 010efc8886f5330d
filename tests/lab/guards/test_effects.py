"""Effects, arrivals, names and approvals, as tenants meet them on a real API server."""

import json

from hedgerow.lab.lab import NAMESPACE
from tests.support.api import eventually
from tests.support.cluster import refusal, role_ref, rule, subjects, unique
from tests.support.command import as_admin, as_user
from tests.support.family import Family, await_line

ARRIVING = "hedgerow.dev/arriving"


def test_a_clerk_takes_no_namespace_and_its_admin_sheds_no_policy(cluster, family):
    prod = family.child("prod")
    app, theirs = family.child("app", prod), Family(cluster)
    creating = (rule("create", f"{kind}.hedgerow.dev") for kind in ("handovers", "subnamespaces"))
    cluster.grant(theirs.owner, family.root, *creating)

    def moving(user, to):
        return refusal(lambda: user.dry_run("Handover", family.root, "h", spec={"namespace": app, "to": to}))

    assert f"may not give {app} away" in moving(theirs.owner, theirs.root)
    assert moving(family.owner, family.root) == ""
    cluster.admin.create("InstallPolicy", "", prod, spec={"namespaces": {"names": [prod]}})
    eventually(lambda: f"may not lift InstallPolicy {prod}" in moving(family.owner, family.root))
    assert moving(cluster.admin, family.root) == ""


def test_a_move_into_a_branch_with_a_role_that_its_author_lacks_says_so_and_waits_for_that_right(cluster, family):
    dev, app, counter = family.child("dev"), family.child("app"), cluster.user()
    role = cluster.admin.create("ClusterRole", "", unique("quotas"), rules=[rule("update", "resourcequotas")])
    binding = {"roleRef": role_ref("ClusterRole", role["metadata"]["name"]), "subjects": subjects(counter.name)}
    only_dev = {"propagate.hnc.x-k8s.io/treeSelect": dev}
    cluster.admin.create("RoleBinding", family.root, "quotas", annotations=only_dev, **binding)
    eventually(lambda: counter.can("update", "resourcequotas", dev))
    refused = as_user(cluster, family.owner, "ns", "move", app, "--to", dev, expect=1).stderr
    assert f"may not update resourcequotas in {app}" in refused and not counter.can("update", "resourcequotas", app)
    cluster.grant(family.owner, app, rule("update", "resourcequotas"))
    eventually(lambda: as_user(cluster, family.owner, "ns", "move", app, "--to", dev))
    eventually(lambda: counter.can("update", "resourcequotas", app))


def test_a_giver_is_not_told_to_wait_for_a_receiver_that_has_agreed_and_is_full(cluster, family):
    sold, buyer = family.child(), Family(cluster)
    full = buyer.child("full", maxNamespaces=0)
    buyer.owner.create("SubNamespace", full, sold, spec={"adoptOnly": True})
    told = as_user(cluster, family.owner, "ns", "move", sold, "--to", full, "--timeout", "1s", expect=1).stderr
    assert f"{full} cannot take it now" in told and "applies the SubNamespace" not in told


def test_a_namespace_arrives_without_the_givers_access_until_its_new_owner_keeps_that(cluster, family):
    sold, buyer = family.child(), Family(cluster)
    deep = family.child("x", sold)
    mine = {"roleRef": role_ref("ClusterRole", "admin"), "subjects": subjects(family.owner.name)}
    family.owner.create("RoleBinding", deep, "mine", **mine)
    buyer.owner.secret(buyer.root, "key")
    buyer.owner.create("Export", buyer.root, "key", spec={"name": "key", "toDescendants": True})

    told = as_user(cluster, family.owner, "ns", "move", sold, "--to", buyer.root, expect=1).stderr
    assert f"this moves: {sold}, {deep}" in told and f"rolebindings/mine in {deep}" in told
    told = as_user(cluster, buyer.owner, "ns", "move", sold, "--to", buyer.root, "--dry-run").stderr
    assert f"rolebindings/mine in {deep} (for User:{family.owner.name})" in told
    as_user(cluster, buyer.owner, "ns", "move", sold, "--to", buyer.root)
    eventually(lambda: cluster.admin.get("Secret", deep, "key") and buyer.owner.can("get", "secrets", deep))
    assert not family.owner.can("get", "secrets", deep)

    assert family.owner.name in as_user(cluster, buyer.owner, "ns", "keep", deep, "--dry-run").stdout
    assert not family.owner.can("get", "secrets", deep)
    as_user(cluster, buyer.owner, "ns", "keep", deep, "--yes")
    eventually(lambda: family.owner.can("get", "secrets", deep))
    kept = json.loads(as_user(cluster, buyer.owner, "ns", "keep", sold, "--yes", "-o", "json").stdout)
    assert [item["object"]["name"] for item in kept] == [deep]


def test_nobody_is_bound_in_an_arriving_namespace_and_only_there_may_the_operator_suspend(cluster, family):
    sold, buyer, operator = family.child(), Family(cluster), cluster.operator()
    mine = {"roleRef": role_ref("ClusterRole", "view"), "subjects": subjects("giver")}
    family.owner.create("RoleBinding", sold, "mine", **mine)
    suspension = {"metadata": {"annotations": {"hedgerow.dev/suspended-subjects": "[]"}}, "subjects": None}
    assert "may write no Role" in refusal(lambda: operator.patch("RoleBinding", sold, "mine", **suspension))

    def probe():
        return cluster.admin.patch("RoleBinding", sold, "mine", metadata={"labels": {"a": "b"}})

    with cluster.policy(sold, "rolebindings.rbac.authorization.k8s.io", ["UPDATE"], "'stuck'", probe):
        buyer.owner.create("SubNamespace", buyer.root, sold)
        family.owner.create("Handover", family.root, "h", spec={"namespace": sold, "to": buyer.root})
        await_line(cluster, sold, buyer.root)
        assert "stuck" in cluster.reason("SubNamespace", buyer.root, sold, "WriteRefused")["ready"]["message"]
        assert "changing tenants" in refusal(lambda: cluster.admin.dry_run("RoleBinding", sold, "more", **mine))
        assert not buyer.owner.can("get", "secrets", sold)
    cluster.reason("SubNamespace", buyer.root, sold, "Placed")
    assert ARRIVING not in cluster.labels(sold)
    assert buyer.owner.create("RoleBinding", sold, "more", **mine)


def test_a_deleted_teams_name_is_not_a_tenants_to_take_and_an_admin_who_does_is_told(cluster, family):
    old, (vault, keeper) = f"{family.root}-eu", cluster.team("vault")
    cluster.admin.create("Namespace", "", old)
    keeper.secret(vault, "db")
    keeper.create("Export", vault, "db", spec={"name": "db", "to": {"names": [old]}})
    eventually(lambda: cluster.admin.get("Lease", NAMESPACE, f"name.{old}"))
    cluster.admin.delete("Namespace", "", old)
    cluster.gone("Namespace", "", old)
    eventually(lambda: "another tree's name" in refusal(lambda: family.owner.dry_run("SubNamespace", family.root, old)))
    assert "another tree's name" in refusal(lambda: family.owner.create("SubNamespace", family.root, old))

    def creating():
        return as_admin(cluster, "team", "create", old, "--owner", f"user:{unique('new')}").stderr

    assert f"These still name it: exports/db in {vault}" in creating()
    cluster.admin.create("Import", old, "db", spec={"from": vault})
    cluster.reason("Import", old, "db", "NotExported")
    eventually(
        lambda: f"does not apply to {old}" in cluster.reason("Export", vault, "db", "Exported")["ready"]["message"]
    )
    forged = {"annotations": {"hedgerow.dev/meant-for": "{}"}}
    assert (
        "hedgerow.dev/meant-for" not in keeper.patch("Export", vault, "db", metadata=forged)["metadata"]["annotations"]
    )
    as_user(cluster, keeper, "renew", "export/db", "-n", vault)
    cluster.reason("Import", old, "db", "Placed")


def test_a_name_that_a_network_policy_admits_is_free_only_once_the_policy_is_gone(cluster, family):
    old, (vault, keeper) = f"{family.root}-eu", cluster.team("vault")
    cluster.admin.create("Namespace", "", old)
    peer = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": old}}}
    keeper.create("NetworkPolicy", vault, "clients", spec={"podSelector": {}, "ingress": [{"from": [peer]}]})
    eventually(lambda: cluster.admin.get("Lease", NAMESPACE, f"name.{old}"))
    cluster.admin.delete("Namespace", "", old)
    cluster.gone("Namespace", "", old)
    eventually(lambda: "another tree's name" in refusal(lambda: family.owner.dry_run("SubNamespace", family.root, old)))
    keeper.delete("NetworkPolicy", vault, "clients")
    cluster.gone("Lease", NAMESPACE, f"name.{old}")
    eventually(lambda: family.owner.dry_run("SubNamespace", family.root, old))


def test_a_namespace_is_handed_back_receiver_first_and_its_old_author_keeps_their_own_consent(cluster, family):
    lent, other = family.child(), Family(cluster)
    family.owner.secret(lent, "db")
    family.owner.create("Export", lent, "db", spec={"name": "db", "to": {"all": True}})
    for giver, taker in ((family, other), (other, family)):
        as_user(cluster, taker.owner, "ns", "move", lent, "--to", taker.root, "--timeout", "0")
        assert "is handed over" in as_user(cluster, giver.owner, "ns", "move", lent, "--to", taker.root).stdout
        cluster.reason("SubNamespace", taker.root, lent, "Placed")
        cluster.reason("SubNamespace", giver.root, lent, "Moved")
        cluster.reason("Export", lent, "db", "Frozen")
    as_user(cluster, family.owner, "ns", "keep", lent, "--yes")
    cluster.reason("Export", lent, "db", "Exported")
