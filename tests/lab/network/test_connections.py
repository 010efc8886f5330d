"""A connection's life, between two tenants."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from hedgerow.kube.objects import timestamp
from tests.support.api import eventually
from tests.support.cluster import author_condition, refusal, unique
from tests.support.command import as_admin, as_user
from tests.support.traffic import CLOSED, DATABASE, NO_EGRESS, admitted, await_admitted, offer, pods, request, written


@pytest.fixture
def connected(pair):
    pair.owner.create("NetworkPolicy", pair.home, "closed", spec=CLOSED)
    pair.tenant.create("NetworkPolicy", pair.there, "no-egress", spec=NO_EGRESS)
    pair.owner.create("Service", pair.home, "db", spec=DATABASE)
    pair.export(**offer(to={"all": True}))
    pair.accept(resource="services", podSelector=pods(app="api"))
    pair.imported("Placed")
    await_admitted(pair.owner, pair.home, pair.there)
    return pair


def test_both_sides_follow_the_service_stay_read_only_and_go_with_the_consent(cluster, connected):
    owner, tenant, home, there = connected.owner, connected.tenant, connected.home, connected.there
    ((inward, _),), ((outward, _),) = written(owner, home).items(), written(tenant, there).items()
    assert admitted(owner, home) == {there} and "openToAll" not in connected.exported("Exported")["status"]
    assert written(tenant, there, "Service")["db"]["externalName"] == f"db.{home}.svc.cluster.local"
    for user, *address in (
        (owner, "NetworkPolicy", home, inward),
        (tenant, "NetworkPolicy", there, outward),
        (tenant, "Service", there, "db"),
    ):
        assert "read-only copy" in refusal(lambda user=user, address=address: user.delete(*address))
    ports = [{"port": 53, "protocol": "UDP", "targetPort": "dns"}]
    owner.patch("Service", home, "db", spec={"selector": {"app": "other"}, "ports": ports})
    opened = [{"protocol": "UDP", "port": "dns"}]
    eventually(lambda: written(owner, home)[inward]["ingress"][0]["ports"] == opened)
    eventually(lambda: written(tenant, there)[outward]["egress"][0]["ports"] == opened)
    assert written(owner, home)[inward]["podSelector"] == pods(app="other")
    owner.patch("Export", home, "db", spec={"expiresAt": timestamp(datetime.now(UTC) + timedelta(seconds=1))})
    connected.imported("NotExported")
    eventually(lambda: not (written(owner, home) or written(tenant, there) or written(tenant, there, "Service")))


def test_an_owner_who_has_left_adds_nobody_and_a_receiver_still_withdraws(cluster, connected):
    (stays, _), (late, _) = cluster.team(), cluster.team()
    cluster.admin.create("Import", stays, "db", spec=request(connected.home))
    await_admitted(cluster.admin, connected.home, connected.there, stays)
    cluster.revoke(connected.owner, connected.home)
    cluster.admin.create("Import", late, "db", spec=request(connected.home))
    cluster.reason("Import", late, "db", "Frozen")
    connected.tenant.delete("Import", connected.there, "db")
    await_admitted(cluster.admin, connected.home, stays)
    as_admin(cluster, "renew", "export/db", "-n", connected.home)
    await_admitted(cluster.admin, connected.home, stays, late)


def test_a_parent_that_closes_later_is_not_opened_by_a_consent_that_its_child_had(cluster, family, connected):
    child, guest = family.child(), cluster.user()
    cluster.bind(guest, "admin", child).create("Service", child, "db", spec=DATABASE)
    guest.create("Export", child, "db", spec=offer(to={"names": [connected.there]}))
    guest.create("Import", child, "out", spec=request(connected.home, **{"as": "out"}))
    connected.tenant.create("Import", connected.there, "in", spec=request(child, **{"as": "in"}))
    assert cluster.reason("Export", child, "db", "Exported")["status"]["openToAll"]
    cluster.reason("Import", child, "out", "Placed")
    family.owner.create("NetworkPolicy", family.root, "closed", spec={**CLOSED, "policyTypes": ["Ingress", "Egress"]})
    for kind, name in (("Export", "db"), ("Import", "out")):
        assert "isolation that" in author_condition(cluster, kind, child, name, "False")["message"]
    eventually(lambda: guest.get("NetworkPolicy", child, "closed"))
    cluster.idle()
    assert written(guest, child) == {}


def test_share_who_and_why_as_the_two_tenants(cluster, pair):
    owner, home, there = pair.owner, pair.home, pair.there
    owner.create("NetworkPolicy", home, "closed", spec=CLOSED)
    owner.secret(home, "db")
    owner.create("Service", home, "postgres", spec={**DATABASE, "clusterIP": "None"})
    owner.create("Service", home, "manual", spec={"ports": [{"port": 1}]})
    share = ("-n", home, "--to", there, "--expires", "30d")
    assert "has no selector" in as_user(cluster, owner, "share", "secret/db", "service/manual", *share, expect=1).stderr
    assert owner.names("Export", home) == set()
    imports = as_user(cluster, owner, "share", "secret/db", "service/postgres", *share, expect=1).stdout
    why = ("why", "service/postgres", "-n", there)
    assert "does not exist" in as_user(cluster, pair.tenant, *why, expect=1).stdout
    cluster.lab.user(pair.tenant.name).run("kubectl", "apply", "-f-", stdin=imports)
    pair.imported("Placed"), pair.imported("Placed", "postgres")
    eventually(lambda: pair.there in str(pair.exported("Exported", "postgres")["status"].get("copies")))
    assert f"is a name for the Service {home}/postgres" in as_user(cluster, pair.tenant, *why).stdout
    assert f"{there} connects to it as postgres" in as_user(cluster, owner, *why[:3], home).stdout
    who = ("who", "service/postgres", "-n", home, "-o", "json")
    whole, own = json.loads(as_admin(cluster, *who).stdout), json.loads(as_user(cluster, owner, *who, expect=1).stdout)
    assert whole["namespaces"] == own["namespaces"] and [found["name"] for found in own["namespaces"]] == [there]
    assert whole["complete"] and f"NetworkPolicies of {there}" in own["unread"][0]
    assert "takes the right to get" in as_user(cluster, pair.tenant, *who, expect=1).stderr


@pytest.mark.parametrize(
    ("kind", "spec", "words"),
    [
        ("Export", offer(resource="secrets"), "set resource: services"),
        ("Export", {"mode": "Connect", "resource": "services", "selector": pods(a="b")}, "give its name"),
        ("Export", {"name": "db", "ports": [1]}, "ports needs mode: Connect"),
        ("Export", offer(ports=[]), "ports is empty"),
        ("Export", offer(ports=[0]), "greater than or equal to 1"),
        ("Export", offer(onSourceMissing="Keep"), "leave onSourceMissing out"),
        ("Import", {"from": "a", "podSelector": {}}, "podSelector needs resource: services"),
    ],
    ids=str,
)
def test_the_api_server_refuses_fields_that_do_not_fit(cluster, kind, spec, words):
    assert words in refusal(lambda: cluster.admin.dry_run(kind, "default", unique("bad"), spec=spec))
