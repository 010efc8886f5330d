"""Offers, requests and expiry, between tenants who have no right outside their own namespaces."""

from datetime import UTC, datetime, timedelta

from hedgerow.kube.objects import timestamp
from tests.support.api import eventually
from tests.support.cluster import refusal, unique
from tests.support.exchange import offers, requests, review
from tests.support.traffic import DATABASE
from tests.support.traffic import offer as connection
from tests.support.uses import loan, offered, route


def from_owner(pair):
    return {offer["export"]: offer for offer in offers(pair.tenant) if offer["from"] == pair.home}


def test_a_tenant_sees_what_is_offered_to_it_in_every_way_and_nothing_else(cluster, pair):
    third, host = cluster.namespace(), f"{unique('web')}.example.com"
    pair.owner.create("Service", pair.home, "pg", spec=DATABASE)
    route(pair.owner, pair.home, host)
    about = {"description": "The orders", "contact": "#data", "keys": [{"key": "password", "as": "pw"}]}
    pair.export(to={"names": [pair.there, third]}, expiresAt="2999-01-01T00:00:00Z", **about)
    pair.export("pg", **connection(name="pg"))
    pair.export("ca", mode="Reference")
    pair.export("elsewhere", to={"names": [third]})
    pair.export("over", expiresAt="2020-01-01T00:00:00Z")
    pair.owner.create("Export", pair.home, "blog", spec=loan(host, pair.there, paths=["/blog"]))
    assigned = offered(cluster, "hostnames", f"*.{host}.test", names=[pair.there])
    states = {"db": "Offered", "pg": "Offered", "ca": "Usable", "blog": "Usable"}
    eventually(lambda: {name: offer["state"] for name, offer in from_owner(pair).items()} == states)
    seen = from_owner(pair)["db"]
    assert (seen["description"], seen["contact"], seen["keys"]) == ("The orders", "#data", ["pw"])
    assert seen["expiresAt"] == "2999-01-01T00:00:00Z" and third not in str(offers(pair.tenant))
    assert assigned in {offer["export"] for offer in offers(pair.tenant, pair.there)}
    pair.accept()
    eventually(lambda: from_owner(pair)["db"]["state"] == "Accepted")
    assert "may not list" in refusal(lambda: offers(pair.tenant, third))
    assert offers(cluster.user()) == []


def test_an_owner_hears_once_who_asks_and_the_asker_learns_nothing(cluster, pair):
    pair.accept(reason="For the checkout")
    pair.accept("void", **{"from": "no-such-namespace"})
    said = [pair.imported("NotExported", name)["ready"]["message"] for name in ("db", "void")]
    assert said[0].replace(pair.home, "no-such-namespace").replace('"db"', '"void"') == said[1]
    (asked,) = eventually(lambda: requests(pair.owner))
    assert (asked["from"], asked["author"], asked["reason"]) == (pair.there, pair.tenant.name, "For the checkout")
    assert requests(pair.tenant) == [] and "may not list" in refusal(lambda: requests(pair.tenant, pair.home))
    assert cluster.metric("hedgerow_requests_waiting", namespace=pair.home, tenant=pair.home) == 1
    eventually(lambda: cluster.metric("hedgerow_objects_not_ready", namespace=pair.there, reason="NotExported") == 2)
    eventually(lambda: cluster.events(pair.home, "Requested"))
    pair.tenant.delete("Import", pair.there, "db")
    pair.accept()
    pair.imported("NotExported")
    pair.owner.secret(pair.home, "db")
    pair.export()
    pair.imported("Placed")
    eventually(lambda: requests(pair.owner) == [])
    assert len(cluster.events(pair.home, "Requested")) == 1


def test_one_tenant_cannot_flood_another(cluster, pair):
    for number in range(25):
        pair.accept(f"wish-{number}")
    there, other = cluster.team()
    other.create("Import", there, "db", spec={"from": pair.home})
    eventually(lambda: review(pair.owner, "Requests")["leftOut"] == 5 and len(requests(pair.owner)) == 21)
    assert there in {request["from"] for request in requests(pair.owner)}
    eventually(lambda: len(cluster.events(pair.home, "Requested")) == 21)


def test_a_reference_and_a_host_are_asked_for_with_an_import_that_brings_nothing(cluster, pair):
    host = f"{unique('web')}.example.com"
    route(pair.owner, pair.home, host)
    pair.owner.secret(pair.home, "db")
    pair.export()
    pair.accept("ca", export=None, mode="Reference", name="db")
    pair.tenant.create("Import", pair.there, "web", spec={"resource": "hostnames", "mode": "Reference", "name": host})
    assert pair.home not in str(pair.imported("NotExported", "web"))
    eventually(lambda: {request["name"] for request in requests(pair.owner)} == {"db", host})
    pair.export("ref", name="db", mode="Reference")
    pair.owner.create("Export", pair.home, "web", spec=loan(host, pair.there))
    pair.imported("Exported", "ca"), pair.imported("Exported", "web")
    eventually(lambda: requests(pair.owner) == [])
    assert pair.copy() is None
    for spec, words in (
        ({"name": "db"}, "give name with mode"),
        ({"mode": "Reference", "name": "db"}, "brings no copy"),
    ):
        assert words in refusal(lambda spec=spec: pair.accept("bad", **spec))


def test_both_sides_are_warned_before_an_expiry_and_no_longer_once_it_is_extended(cluster, pair):
    pair.share()
    pair.export("ca", mode="Reference")
    ends = timestamp(datetime.now(UTC) + timedelta(seconds=20))  # the last quarter of its life is five seconds
    for name in ("db", "ca"):
        pair.owner.patch("Export", pair.home, name, spec={"expiresAt": ends})
    eventually(lambda: pair.imported("Placed")["status"].get("expiresAt") == ends)
    eventually(lambda: len(cluster.events(pair.there, "Expiring")) == len(cluster.events(pair.home, "Expiring")) == 2)
    assert all(ends in event["message"] for event in cluster.events(pair.there, "Expiring"))
    pair.owner.patch("Export", pair.home, "db", spec={"expiresAt": "2999-01-01T00:00:00Z"})
    eventually(lambda: pair.imported("Placed")["status"].get("expiresAt") == "2999-01-01T00:00:00Z")
    assert "Expiring" not in str(pair.imported("Placed")["status"])
    eventually(lambda: cluster.metric("hedgerow_consents_expiring", tenant=pair.there) == 0)
