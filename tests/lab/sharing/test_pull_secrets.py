"""imagePullSecretFor."""

from hedgerow.controller.writer import FREE_REPAIRS
from tests.support.api import eventually, path_of
from tests.support.cluster import refusal, unique

REGISTRY = {"data": {".dockerconfigjson": '{"auths": {}}'}, "type": "kubernetes.io/dockerconfigjson"}
OURS = "hedgerow.dev/pull-secrets"


def entries(cluster, namespace, account):
    found = cluster.admin.get("ServiceAccount", namespace, account) or {}
    return [secret["name"] for secret in found.get("imagePullSecrets", ())]


def test_accounts_get_the_copy_also_later_and_lose_only_what_was_added(cluster, pair):
    here, tenant = pair.there, pair.tenant
    pair.owner.secret(pair.home, "db", **REGISTRY)
    pair.export()
    tenant.create("ServiceAccount", here, "web", imagePullSecrets=[{"name": "own"}])
    tenant.create("ServiceAccount", here, "by-hand", imagePullSecrets=[{"name": "db"}])
    pair.accept(imagePullSecretFor=["web", "by-hand", "later"])
    pair.imported("Placed")
    assert [entries(cluster, here, each) for each in ("web", "by-hand", "default")] == [["own", "db"], ["db"], []]
    tenant.create("ServiceAccount", here, "later")
    tenant.patch("ServiceAccount", here, "web", imagePullSecrets=[{"name": "new"}])
    eventually(lambda: [entries(cluster, here, each) for each in ("later", "web")] == [["db"], ["new", "db"]])
    tenant.patch("Import", here, "db", spec={"imagePullSecretFor": ["web", "by-hand"]})
    eventually(lambda: entries(cluster, here, "later") == [])
    pair.owner.delete("Export", pair.home, "db")
    eventually(lambda: entries(cluster, here, "web") == ["new"])
    assert entries(cluster, here, "by-hand") == ["db"]
    assert "annotations" not in tenant.get("ServiceAccount", here, "web")["metadata"]


def test_an_account_that_someone_keeps_resetting_holds_up_no_other(cluster, pair):
    pair.owner.secret(pair.home, "db", **REGISTRY)
    pair.export()
    pair.tenant.create("ServiceAccount", pair.there, "contested")
    pair.accept(imagePullSecretFor=["contested", "later"])
    for _ in range(FREE_REPAIRS + 3):
        eventually(lambda: entries(cluster, pair.there, "contested") == ["db"])
        pair.tenant.patch("ServiceAccount", pair.there, "contested", imagePullSecrets=[])
    pair.tenant.create("ServiceAccount", pair.there, "later")
    eventually(lambda: entries(cluster, pair.there, "later") == ["db"])
    assert entries(cluster, pair.there, "contested") == []


def test_a_cluster_import_serves_each_new_child(cluster, pair, family):
    pair.owner.secret(pair.home, "db", **REGISTRY)
    tree, name = {"subtreeOf": [family.root]}, unique("pull")
    pair.export(to=tree)
    cluster.admin.create(
        "ClusterImport", "", name, spec={"from": pair.home, "namespaces": tree, "imagePullSecretFor": ["default"]}
    )
    child = family.child()
    eventually(lambda: entries(cluster, child, "default") == ["db"])
    cluster.admin.delete("ClusterImport", "", name)
    eventually(lambda: entries(cluster, child, "default") == entries(cluster, family.root, "default") == [])


def test_neither_another_type_nor_someone_elses_secret_of_that_name_is_listed(cluster, pair):
    pair.tenant.secret(pair.there, "taken", **REGISTRY)
    pair.owner.secret(pair.home, "taken", **REGISTRY)
    pair.owner.secret(pair.home, "db")
    for name, reason in (("taken", "Conflict"), ("db", "InvalidSource")):
        pair.export(name)
        pair.accept(name, imagePullSecretFor=["default"])
        pair.imported(reason, name)
    cluster.idle()
    assert entries(cluster, pair.there, "default") == []


def test_the_operators_token_can_add_only_its_copies_and_remove_only_its_entries(cluster, pair):
    pair.share()
    pair.tenant.secret(pair.there, "private", **REGISTRY)
    pair.tenant.create("ServiceAccount", pair.there, "web", imagePullSecrets=[{"name": "own"}])
    token = cluster.operator()

    def attempt(names, ours, **more):
        body = {
            "imagePullSecrets": [{"name": name} for name in names],
            "metadata": {"annotations": {OURS: ours}},
            **more,
        }
        path = path_of("ServiceAccount", pair.there, "web")
        return refusal(lambda: token.request("PATCH", path, body, "application/merge-patch+json", dryRun="All"))

    assert attempt(["own", "db"], "db") == ""
    eventually(lambda: "only its own copies" in attempt(["own", "private"], "private"))
    for names, ours in (([], ""), (["own"], "own"), (["own", "db"], "")):
        assert "only its own pull secrets" in attempt(names, ours)
    assert "only the pull secrets" in attempt(["own"], "", automountServiceAccountToken=True)
