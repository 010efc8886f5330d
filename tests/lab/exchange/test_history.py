"""Who had a shared object, on whose word, and how that ended."""

import json

from tests.support.api import eventually
from tests.support.cluster import refusal, unique
from tests.support.exchange import await_holders, history, history_leases
from tests.support.traffic import DATABASE, offer
from tests.support.uses import loan, route


def test_each_receiver_keeps_who_granted_it_and_the_record_outlives_the_export(cluster, pair):
    first, second = pair.owner, cluster.bind(cluster.user(), "admin", pair.home)
    (late, its_admin), (brief, other) = cluster.team(), cluster.team()
    pair.share(data={"password": "hunter2"}, to={"names": [pair.there, late]})
    second.patch("Export", pair.home, "db", spec={"to": {"names": [pair.there, late, brief]}})
    for namespace, user in ((late, its_admin), (brief, other)):
        user.create("Import", namespace, "db", spec={"from": pair.home})
        cluster.reason("Import", namespace, "db", "Placed")
    other.delete("Import", brief, "db")
    cluster.gone("Secret", brief, "db")
    left = (brief, second.name, "the receiver, which withdrew its Import")
    await_holders(first, pair.home, [(pair.there, first.name, None), (late, first.name, None), left])
    first.patch("Secret", pair.home, "db", metadata={"labels": {"no": "rotation"}})
    first.rotate(pair.home, "db", password="hunter3")
    eventually(lambda: history(first, pair.home).get("rotations"))
    second.patch("Export", pair.home, "db", spec={"to": {"names": [pair.there]}})
    cluster.gone("Secret", late, "db")
    first.delete("Export", pair.home, "db")
    taken_off = (late, first.name, f"{second.name}, who took it off the Export")
    found = await_holders(first, pair.home, [(pair.there, first.name, "the deletion of the Export"), taken_off, left])
    assert [set(rotation) for rotation in found["rotations"]] == [{"at"}]
    assert {row["acceptedBy"] for row in found["holders"] if row["receiver"] == late} == {its_admin.name}
    lines = map(
        json.loads, (line for line in cluster.lab.operator.log.read_text().splitlines() if '"crossing"' in line)
    )
    changes = [line["change"] for line in lines if line["namespace"] == pair.home for _ in line.get("receivers", [""])]
    assert sorted(changes) == [*["began"] * 3, *["ended"] * 3, "rotated"]
    (lease,) = history_leases(cluster, pair.home)
    assert "may not list" in refusal(lambda: history(pair.tenant, pair.home))
    assert "forbidden" in refusal(lambda: first.delete("Lease", "hedgerow-system", lease["metadata"]["name"]))


def test_connections_references_and_hosts_are_recorded_and_no_stranger_is_named(cluster, pair):
    owner, host = pair.owner, f"{unique('web')}.example.com"
    owner.create("Service", pair.home, "db", spec=DATABASE)
    route(owner, pair.home, host)
    pair.export(**offer())
    pair.accept(resource="services")
    pair.export("ca", mode="Reference", to={"subtreeOf": [pair.there]})
    owner.create("Export", pair.home, "web", spec=loan(host, pair.there, paths=["/blog"]))
    await_holders(owner, pair.home, [(pair.there, owner.name, None)], resource="services")
    (everyone,) = await_holders(owner, pair.home, [("*", owner.name, None)], name="ca")["holders"]
    assert everyone["terms"] == f"the subtrees of {pair.there}"
    await_holders(owner, pair.home, [(pair.there, owner.name, None)], resource="hostnames", name=host)
    owner.patch("Export", pair.home, "db", spec={"expiresAt": "2020-01-01T00:00:00Z"})
    owner.patch("Export", pair.home, "web", spec={"paths": ["/news"]})
    await_holders(owner, pair.home, [(pair.there, owner.name, "the Export's expiry")], resource="services")
    spans = [(pair.there, owner.name, f"{owner.name}, who changed the Export"), (pair.there, owner.name, None)]
    await_holders(owner, pair.home, spans, resource="hostnames", name=host)


def test_what_goes_down_a_tree_is_recorded_and_stays_open_once_its_author_has_left(cluster, family):
    root, leaver, child = family.root, family.owner, family.child()
    leaver.secret(root, "db")
    leaver.create("Export", root, "db", spec={"name": "db", "toDescendants": True})
    await_holders(leaver, root, [(child, leaver.name, None)])
    successor = cluster.bind(cluster.user(), "admin", root)
    cluster.revoke(leaver, root)
    cluster.reason("Export", root, "db", "Frozen")
    assert "may not list" in refusal(lambda: history(leaver, root))
    await_holders(successor, root, [(child, leaver.name, None)])
    successor.delete("Export", root, "db")
    await_holders(successor, root, [(child, leaver.name, "the deletion of the Export")])


def test_a_team_that_takes_a_name_does_not_read_its_past(cluster, pair):
    pair.share()
    await_holders(pair.owner, pair.home, [(pair.there, pair.owner.name, None)])
    cluster.admin.delete("Namespace", "", pair.home)
    cluster.gone("Namespace", "", pair.home)
    ended = [(pair.there, pair.owner.name, "the deletion of the owner's namespace")]
    await_holders(cluster.admin, pair.home, ended)
    cluster.admin.create("Namespace", "", pair.home)
    newcomer = cluster.bind(cluster.user(), "admin", pair.home)
    found = eventually(lambda: history(newcomer, pair.home))
    assert found["withheld"] and "holders" not in found


def test_it_survives_a_killed_operator_and_a_restore_and_says_where_it_has_a_gap(cluster, pair):
    owner, (gone, its_admin) = pair.owner, cluster.team()
    pair.share(to={"names": [pair.there, gone]})
    its_admin.create("Import", gone, "db", spec={"from": pair.home})
    before = await_holders(owner, pair.home, [(pair.there, owner.name, None), (gone, owner.name, None)])
    with cluster.operator_stopped():
        owner.rotate(pair.home, "db", password="second")
        cluster.admin.delete("Namespace", "", gone)
        cluster.gone("Secret", gone, "db")
        (backup,) = history_leases(cluster, pair.home)
        cluster.admin.delete("Lease", "hedgerow-system", backup["metadata"]["name"])
    await_holders(owner, pair.home, [(pair.there, owner.name, None)])
    metadata = {key: backup["metadata"][key] for key in ("labels", "annotations")}
    cluster.admin.create("Lease", "hedgerow-system", backup["metadata"]["name"], **metadata)
    spans = [(pair.there, owner.name, None), (gone, owner.name, "something, during a gap")]
    after = await_holders(owner, pair.home, spans)
    assert len(after["gaps"]) > len(before["gaps"])
    eventually(lambda: len(history_leases(cluster, pair.home)) == 1)
    with cluster.operator_stopped():
        owner.rotate(pair.home, "db", password="third")
    assert eventually(lambda: history(owner, pair.home).get("rotations"))[0]["uncertain"]
