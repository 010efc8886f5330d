"""Each limit refuses and allows, counts a whole tree, and takes nothing away."""

from concurrent.futures import ThreadPoolExecutor

from tests.support import noise
from tests.support.api import User, eventually
from tests.support.cluster import refusal
from tests.support.pair import Pair


def tenant(cluster, root):
    cluster.admin.create("Namespace", "", root)
    return cluster.bind(cluster.user(), "admin", root)


def child(cluster, user, root):
    user.create("SubNamespace", root, name := f"{root}-child")
    cluster.reason("SubNamespace", root, name, "Placed")
    eventually(lambda: user.can("create", "secrets", name))
    return name


def usage(cluster, root, limit):
    return cluster.metric("hedgerow_tenant_usage", tenant=root, limit=limit)


def test_objects_are_counted_over_the_whole_tree_and_edits_and_withdrawals_pass(cluster, pair, restorer):
    user = tenant(cluster, root := "few-objects")
    below, spec = child(cluster, user, root), {"name": "db", "to": {"names": ["a", "b"]}}
    user.dry_run("Export", root, "dry", spec=spec)
    for namespace, name in ((root, "one"), (below, "two"), (below, "three")):
        user.create("Export", namespace, name, spec=spec)
    refused = refusal(lambda: user.create("Export", below, "four", spec=spec))
    assert "limit of 4 objects (objects in limits.overrides)" in refused and f" {root} " not in refused
    assert pair.export(), "another tenant is not affected"
    restorer.dry_run("Export", below, "restored", spec=spec)
    user.patch("Export", root, "one", spec={"to": {"names": ["a"]}})
    user.delete("Export", below, "two")
    eventually(lambda: user.create("Export", below, "four", spec=spec))


def test_concurrent_creates_cannot_pass_the_limit(cluster):
    name = tenant(cluster, root := "few-at-once").name
    users = [User(cluster.lab, name) for _ in range(16)]

    def create(number):
        return refusal(lambda: users[number].create("Export", root, f"e{number}", spec={"name": "db"}))

    with ThreadPoolExecutor(len(users)) as threads:
        assert list(threads.map(create, range(len(users)))).count("") == 5


def test_copies_past_the_limit_wait_while_those_that_exist_stay_current(cluster):
    (home, owner), user = cluster.team("vault"), tenant(cluster, root := "few-copies")
    below = child(cluster, user, root)  # its inherited RoleBinding is one copy

    def copies():
        return user.names("Secret", below)

    owner.post(*noise.exports(home, 1, to={"subtreeOf": [root]}))
    user.create("Import", below, "all", spec={"from": home})
    for secret in noise.secrets(home, 5):
        owner.post(secret)
    assert "limit of 4 copies" in cluster.reason("Import", below, "all", "LimitExceeded")["ready"]["message"]
    eventually(lambda: len(copies()) == 3)
    assert "limit of 4 copies" in refusal(lambda: user.create("Import", root, "more", spec={"from": home}))
    assert cluster.reason("Export", home, "export-0", "Exported")["ready"]["status"] == "True"

    first, *rest = sorted(copies())
    owner.rotate(home, rest[0], key="second")
    eventually(lambda: user.values(below, rest[0]) == {"key": "second"})
    owner.delete("Secret", home, first)
    eventually(lambda: len(found := copies()) == 3 and first not in found and set(rest) < found)

    cluster.admin.create("ClusterImport", "", root, spec={"from": home, "namespaces": {"names": [root]}})
    eventually(lambda: len(user.names("Secret", root)) == 4)
    cluster.admin.create("LimitRange", root, "range", spec={"limits": [{"type": "Pod", "max": {"cpu": "1"}}]})
    eventually(lambda: user.get("LimitRange", below, "range"))
    cluster.admin.delete("ClusterImport", "", root)
    owner.delete("Export", home, "export-0")
    eventually(lambda: not copies())


def test_source_bytes_are_refused_at_admission_or_held_back_when_a_source_grows(cluster):
    user = tenant(cluster, root := "few-bytes")
    below = child(cluster, user, root)
    for namespace, name, size in ((root, "large", 45_000), (below, "other", 45_000), (below, "small", 10)):
        user.secret(namespace, name, {"key": "x" * size})
    user.create("Export", root, "large", spec={"name": "large"})
    assert cluster.reason("Export", root, "large", "Exported")["status"]["sourceBytes"] in range(60_000, 64_000)
    user.create("Export", root, "again", spec={"name": "large"})  # one source counts once
    assert "limit of 102,400 sourceBytes" in refusal(
        lambda: user.create("Export", below, "other", spec={"name": "other"})
    )
    assert "sourceBytes" in refusal(lambda: user.post(noise.in_line_bundle(below, 100)))

    user.create("Export", below, "small", spec={"name": "small"})
    cluster.reason("Export", below, "small", "Exported")
    user.rotate(below, "small", key="x" * 45_000)
    assert "secrets/small" in cluster.reason("Export", below, "small", "LimitExceeded")["ready"]["message"]
    user.delete("Export", root)
    cluster.reason("Export", below, "small", "Exported")


def test_a_tenant_that_is_over_every_limit_at_an_upgrade_keeps_all_that_it_has(own_cluster):
    pair = Pair(own_cluster)
    names = ["a", "b", "c"]
    for name in names:
        pair.share(name, {"key": "1" * 5000})
    with own_cluster.writes(pair.home, pair.there) as writes:
        own_cluster.lab.upgrade(
            {
                "limits": {
                    "perTenant": {"objects": 1, "copies": 1, "sourceBytes": "4Ki"},
                    "overrides": [{"namespace": "barrier", "objects": 9}],
                }
            }
        )
    assert writes == []
    for name in names:
        pair.owner.rotate(pair.home, name, key="2" * 5000)
        eventually(lambda name=name: pair.values(name) == {"key": "2" * 5000})
    assert "limit of 1 objects (limits.perTenant.objects)" in refusal(lambda: pair.export("d"))
    assert [usage(own_cluster, pair.there, each) for each in ("objects", "copies")] == [3, 3]
    assert (
        usage(own_cluster, pair.home, "sourceBytes")
        > own_cluster.metric("hedgerow_tenant_limit", tenant=pair.home, limit="sourceBytes")
        == 4096
    )
    pair.owner.delete("Export", pair.home, "a")
    own_cluster.gone("Secret", pair.there, "a")
