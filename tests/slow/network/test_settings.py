"""Traffic with the operator down, across a restart, in a burst, and under other settings."""

import pytest

from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import EVERYTHING_ON
from tests.support.api import eventually
from tests.support.cluster import refusal, unique
from tests.support.family import Family
from tests.support.pair import Pair
from tests.support.teams import results
from tests.support.traffic import (
    CLOSED,
    DATABASE,
    NO_EGRESS,
    admitting,
    await_admitted,
    letting_out,
    named,
    offer,
    pods,
    request,
    written,
)


def connect(pair):
    pair.owner.create("NetworkPolicy", pair.home, "closed", spec=CLOSED)
    pair.tenant.create("NetworkPolicy", pair.there, "no-egress", spec=NO_EGRESS)
    pair.owner.create("Service", pair.home, "db", spec=DATABASE)
    pair.export(**offer(to={"all": True}))
    pair.accept(resource="services", podSelector=pods(app="api"))
    pair.imported("Placed")
    await_admitted(pair.owner, pair.home, pair.there)
    return pair


def test_with_the_operator_down_only_a_childs_new_opening_waits_and_a_restart_writes_nothing(own_cluster):
    family, pair, team = Family(own_cluster), connect(Pair(own_cluster)), unique("team")
    results(own_cluster, team, "--owner", "user:a")
    owner, child, block = family.owner, family.child(), {"ipBlock": {"cidr": "10.0.0.0/8"}}
    owner.create("NetworkPolicy", child, "stored", spec=admitting(named("a"), block, ports=[{"port": 80}]))
    with own_cluster.writes(pair.home, pair.there, team) as writes, own_cluster.operator_stopped():
        for spec in (CLOSED, NO_EGRESS, admitting({"podSelector": {}}, named(child)), letting_out({"podSelector": {}})):
            assert owner.dry_run("NetworkPolicy", child, "own", spec=spec)
        assert owner.dry_run("NetworkPolicy", family.root, "own", spec=admitting())
        for spec in (admitting(), admitting(named("a")), letting_out(block), letting_out()):
            assert "failed calling" in refusal(
                lambda spec=spec: owner.dry_run("NetworkPolicy", child, "own", spec=spec)
            )
        for spec in (admitting(block), {"podSelector": pods(a="b")}, admitting(ports=[{"port": 80}])):
            assert "failed calling" in refusal(
                lambda spec=spec: owner.patch("NetworkPolicy", child, "stored", spec=spec)
            )
        owner.patch("NetworkPolicy", child, "stored", metadata={"labels": {"a": "b"}})
        owner.patch("NetworkPolicy", child, "stored", spec=admitting(block, ports=[{"port": 80}]))
        owner.delete("NetworkPolicy", child, "stored")
    assert writes == []


def test_importers_that_come_together_cost_the_owner_few_writes(own_cluster):
    pair, names = connect(Pair(own_cluster)), [own_cluster.namespace() for _ in range(60)]
    own_cluster.admin.create("ClusterImport", "", "first", spec=request(pair.home, namespaces={"names": names[:50]}))
    await_admitted(pair.owner, pair.home, pair.there, *names[:50])
    with own_cluster.writes(pair.home) as writes:
        for name in names[50:]:
            own_cluster.admin.create("Import", name, "db", spec=request(pair.home))
        await_admitted(pair.owner, pair.home, pair.there, *names)
    assert 0 < sum(resource == "networkpolicies" for _, resource, _ in writes) < 5
    own_cluster.admin.delete("ClusterImport", "", "first")
    await_admitted(pair.owner, pair.home, pair.there, *names[50:])


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"sharing": {"resources": ["services"]}}, "Take services off sharing.resources"),
        ({"network": {"alwaysAllow": {"selector": pods(env="prod")}}}, "Add it to protectedLabels"),
    ],
    ids=str,
)
def test_the_chart_refuses_values_that_cannot_hold(own_cluster, values, words):
    with pytest.raises(HedgerowError, match=words):
        own_cluster.lab.upgrade_chart(values)


def test_it_works_with_every_other_feature_off_and_follows_the_domain(own_cluster):
    earlier = connect(Pair(own_cluster))
    off = {feature: {"enabled": False} for feature in EVERYTHING_ON}
    own_cluster.lab.upgrade({**off, "network": {"clusterDomain": "example.org"}})
    for pair in (earlier, connect(Pair(own_cluster))):
        address = f"db.{pair.home}.svc.example.org"
        eventually(lambda p=pair, a=address: written(p.tenant, p.there, "Service")["db"]["externalName"] == a)
    assert not own_cluster.operator().can("get", "secrets", earlier.home)
    earlier.tenant.delete("Import", earlier.there, "db")
    await_admitted(earlier.owner, earlier.home)
