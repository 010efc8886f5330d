"""A copy exists exactly while both consents hold."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import eventually
from tests.support.pair import Pair


@pytest.mark.parametrize(
    "order",
    [("source", "export", "import"), ("source", "import", "export"), ("export", "import", "source")],
    ids="-".join,
)
def test_the_copy_appears_with_the_last_of_three_whichever_that_is(cluster, pair, order):
    steps = {"source": lambda: pair.owner.secret(pair.home, "db"), "export": pair.export, "import": pair.accept}
    for step in order[:2]:
        steps[step]()
    cluster.idle()
    assert pair.copy() is None
    steps[order[2]]()
    assert pair.imported("Placed")["ready"]["status"] == "True"
    assert pair.values() == {"password": "first"}
    metadata = pair.copy()["metadata"]
    assert metadata["labels"] == {"hedgerow.dev/managed": "sharing"}
    assert metadata["annotations"]["hedgerow.dev/origin"] == f"{pair.home}/db"


WITHDRAWALS = {
    "export deleted": lambda pair: pair.owner.delete("Export", pair.home, "db"),
    "import deleted": lambda pair: pair.tenant.delete("Import", pair.there, "db"),
    "off the list": lambda pair: pair.owner.patch("Export", pair.home, "db", spec={"to": {"names": ["other"]}}),
    "excepted": lambda pair: pair.owner.patch("Export", pair.home, "db", spec={"to": {"except": [pair.there]}}),
    "source deleted": lambda pair: pair.owner.delete("Secret", pair.home, "db"),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
def test_withdrawal_deletes_the_copy_and_tells_the_receiver(cluster, pair, how):
    pair.share()
    WITHDRAWALS[how](pair)
    cluster.gone("Secret", pair.there, "db")
    (event,) = eventually(lambda: cluster.events(pair.there, "Withdrawn"))
    assert f"{pair.home}/db" in event["message"]


def test_withdrawals_made_while_the_operator_is_down_take_effect_on_its_return(cluster):
    pairs = {how: Pair(cluster) for how in ("export deleted", "import deleted", "source deleted")}
    for pair in pairs.values():
        pair.share()
    with cluster.operator_stopped():
        for how, pair in pairs.items():
            WITHDRAWALS[how](pair)
            assert pair.copy()
    for pair in pairs.values():
        cluster.gone("Secret", pair.there, "db")


def test_an_export_held_by_a_finalizer_has_ended(cluster, pair):
    pair.share()
    pair.owner.patch("Export", pair.home, "db", metadata={"finalizers": ["example.com/hold"]})
    pair.owner.delete("Export", pair.home, "db")
    pair.imported("NotExported")
    assert pair.copy() is None


def test_consent_expires_with_no_event_to_prompt_it(pair):
    pair.share()
    soon = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    pair.owner.patch("Export", pair.home, "db", spec={"expiresAt": soon})
    assert pair.exported("Expired")["stalled"]
    assert datetime.now(UTC).isoformat() >= soon
    pair.imported("NotExported")
    assert pair.copy() is None
    pair.owner.patch("Export", pair.home, "db", spec={"expiresAt": "2999-01-01T00:00:00+02:00"})
    pair.imported("Placed")


def test_relabelling_a_namespace_grants_and_withdraws(cluster, pair):
    pair.owner.secret(pair.home, "db")
    pair.export(to={"selector": {"matchExpressions": [{"key": "example.com/tier", "operator": "In", "values": ["a"]}]}})
    pair.accept()
    pair.imported("NotExported")
    cluster.admin.label(pair.there, {"example.com/tier": "a"})
    pair.imported("Placed")
    cluster.admin.label(pair.there, {"example.com/tier": "b"})
    pair.imported("NotExported")
    assert pair.copy() is None


def test_an_import_without_an_export_name_takes_all_that_is_exported_to_it(cluster, pair):
    for name in ("one", "two", "private"):
        pair.owner.secret(pair.home, name)
    pair.export("one")
    pair.export("private", to={"names": ["someone-else"]})
    pair.accept("all", export=None)
    pair.imported("Placed", "all")
    pair.export("two")
    eventually(lambda: pair.tenant.names("Secret", pair.there) == {"one", "two"})


def test_a_cluster_import_serves_present_and_future_namespaces_but_no_excluded_one(cluster, pair):
    name = f"pull-{pair.home}"
    pair.owner.secret(pair.home, name)
    pair.export(name, to={"all": True})
    spec = {"from": pair.home, "export": name, "namespaces": {"all": True, "except": [pair.there]}}
    cluster.admin.create("ClusterImport", "", name, spec=spec)
    later = cluster.namespace()
    eventually(lambda: cluster.admin.get("Secret", later, name))
    status = cluster.reason("ClusterImport", "", name, "Placed")["status"]
    holders = {
        each["metadata"]["namespace"] for each in cluster.admin.list("Secret", fieldSelector=f"metadata.name={name}")
    }
    assert not holders & {pair.there, "kube-system", "hedgerow-system"}
    assert len(status["copies"]) == min(20, status["counts"]["placed"])
    assert "labels" not in pair.owner.get("Secret", pair.home, name)["metadata"]
    cluster.admin.delete("ClusterImport", "", name)
    cluster.gone("Secret", later, name)


def test_a_copy_with_two_consents_stays_until_both_are_gone(cluster, pair):
    uid = pair.share()["metadata"]["uid"]
    pair.accept("again", export="db")
    pair.imported("Placed", "again")
    with cluster.writes(pair.there) as writes:
        pair.tenant.delete("Import", pair.there, "db")
    assert (writes, pair.copy()["metadata"]["uid"]) == ([], uid)
    pair.tenant.delete("Import", pair.there, "again")
    cluster.gone("Secret", pair.there, "db")
