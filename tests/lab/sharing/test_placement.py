"""Conflicts, drift, refusing receivers and rest."""

import json
import socket

from tests.support.api import encoded, eventually, path_of
from tests.support.cluster import refusal, rule, scrape, unique


def test_someone_elses_object_is_never_touched_and_ours_appears_once_it_goes(cluster, pair):
    theirs = pair.tenant.secret(pair.there, "db", {"password": "theirs"})
    pair.owner.secret(pair.home, "db")
    pair.export()
    pair.accept()
    assert "already exists" in pair.imported("Conflict")["ready"]["message"]
    eventually(lambda: cluster.events(pair.there, "Conflict"))
    assert cluster.metric("hedgerow_placements", state="failed", reason="Conflict") >= 1
    pair.owner.delete("Export", pair.home, "db")
    pair.imported("NotExported")
    assert pair.copy() == theirs
    pair.export()
    pair.imported("Conflict")
    pair.tenant.delete("Secret", pair.there, "db")
    pair.imported("Placed")
    assert pair.values() == {"password": "first"}


def test_a_second_owner_does_not_displace_the_first_and_takes_over_when_it_leaves(cluster, pair):
    uid = pair.share()["metadata"]["uid"]
    home, rival = cluster.team("aaa")
    rival.secret(home, "db", {"password": "rival"})
    rival.create("Export", home, "db", spec={"name": "db", "to": {"names": [pair.there]}})
    pair.tenant.create("Import", pair.there, "aaa", spec={"from": home})
    pair.imported("Conflict", "aaa")
    assert pair.copy()["metadata"]["uid"] == uid
    pair.owner.delete("Export", pair.home, "db")
    pair.imported("Placed", "aaa")
    assert pair.values() == {"password": "rival"}


def test_drift_by_an_override_holder_is_repaired(cluster, pair):
    pair.share()
    cluster.grant(pair.tenant, "", rule("override", "copies.hedgerow.dev"))
    pair.tenant.rotate(pair.there, "db", password="drifted", extra="x")
    eventually(lambda: pair.values() == {"password": "first"})
    pair.tenant.patch("Secret", pair.there, "db", metadata={"labels": None, "finalizers": ["example.com/hold"]})
    eventually(lambda: {"labels", "finalizers"} & set(pair.copy()["metadata"]) == {"labels"})
    pair.tenant.delete("Secret", pair.there, "db")
    eventually(pair.copy)
    pair.tenant.secret(pair.there, "planted", labels={"hedgerow.dev/managed": "sharing"})
    cluster.gone("Secret", pair.there, "planted")
    with cluster.operator_stopped():
        pair.tenant.rotate(pair.there, "db", password="drifted while it was down")
    eventually(lambda: pair.values() == {"password": "first"})


def test_a_restart_writes_nothing(cluster, pair):
    pair.share(keys=[{"key": "password", "as": "p"}], expiresAt="2999-01-01T00:00:00Z")
    pair.accept("unanswered")
    pair.imported("NotExported", "unanswered")
    eventually(lambda: pair.exported("Exported")["status"]["counts"]["placed"] == 1)
    with cluster.writes(pair.home, pair.there, "hedgerow-system") as writes:
        cluster.lab.operator.stop()  # a kill
        cluster.lab.start_operator()
    assert writes == []


def test_a_full_and_a_terminating_receiver_delay_nobody_and_cause_no_hot_loop(cluster, pair):
    full, dying = cluster.namespace("full"), cluster.namespace("dying")
    cluster.admin.create("ResourceQuota", full, "none", spec={"hard": {"secrets": "0"}})
    eventually(lambda: cluster.admin.get("ResourceQuota", full, "none").get("status", {}).get("used"))
    cluster.admin.create("ConfigMap", dying, "stuck", finalizers=["example.com/hold"])
    cluster.admin.delete("Namespace", "", dying)
    receivers = {"names": [full, dying, pair.there]}
    pair.owner.secret(pair.home, "db")
    pair.export(to=receivers)
    with cluster.writes(full) as refused, cluster.writes(dying) as doomed:
        cluster.admin.create("ClusterImport", "", pair.home, spec={"from": pair.home, "namespaces": receivers})
        found = cluster.reason("ClusterImport", "", pair.home, "WriteRefused")
    assert pair.values() == {"password": "first"}
    assert "exceeded quota: none" in found["ready"]["message"]
    assert found["status"]["counts"] == {"placed": 1, "failed": 1}
    assert pair.exported("Exported")["ready"]["status"] == "True"
    assert 1 <= len(refused) <= 10
    assert doomed == []
    cluster.admin.delete("ResourceQuota", full, "none")
    cluster.reason("ClusterImport", "", pair.home, "Placed")


def test_receivers_whose_webhook_hangs_delay_neither_the_others_nor_the_owners_status(cluster, pair):
    slow, name = [cluster.namespace("slow") for _ in range(5)], unique("hang")
    for number in range(8):
        pair.owner.secret(pair.home, f"s{number}", labels={"share": "yes"})
    with socket.create_server(("127.0.0.1", 0), backlog=128) as silent:
        webhook = {
            "name": "hang.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "timeoutSeconds": 1,
            "clientConfig": {"url": f"https://127.0.0.1:{silent.getsockname()[1]}"},
            "namespaceSelector": {
                "matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "In", "values": slow}]
            },
            "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["CREATE"]}],
        }
        cluster.admin.create("ValidatingWebhookConfiguration", "", name, webhooks=[webhook])
        eventually(lambda: "hang.example.com" in refusal(lambda: cluster.admin.dry_run("Secret", slow[0], "x")))
        cluster.admin.patch("ValidatingWebhookConfiguration", "", name, webhooks=[{**webhook, "timeoutSeconds": 30}])
        for there in slow:
            cluster.admin.create("Import", there, "db", spec={"from": pair.home})
        pair.export(selector={"matchLabels": {"share": "yes"}}, to={"all": True})
        pair.accept()
        assert pair.imported("Placed")["status"]["counts"]["placed"] == 8
        status = eventually(lambda: (found := pair.exported("Exported")["status"])["counts"]["placed"] and found)
        assert status["counts"] == {"placed": 8, "failed": 40}
        assert {copy["reason"] for copy in status["copies"]} == {"Waiting"}, "the slow writes were still under way"
        cluster.admin.delete("ValidatingWebhookConfiguration", "", name)
    for there in slow:
        cluster.reason("Import", there, "db", "Placed")


def test_a_refusal_that_quotes_the_secret_reaches_no_status_event_log_or_metric(cluster, pair):
    canary = "canary-value-of-the-secret"
    pair.owner.secret(pair.home, "db", {"password": canary})
    pair.export()
    with cluster.policy(
        pair.there,
        "secrets",
        ["CREATE"],
        "'I saw ' + object.data.password",
        lambda: pair.tenant.dry_run("Secret", pair.there, "x", data=encoded({"password": "x"})),
    ) as policy:
        pair.accept()
        found = pair.imported("WriteRefused")
        events = eventually(lambda: cluster.events(pair.there, "WriteRefused"))
        export = eventually(lambda: (each := pair.exported("Exported"))["status"]["counts"]["failed"] and each)
    assert policy in found["ready"]["message"]
    pair.imported("Placed")
    metrics = scrape(cluster.lab.ports.metrics, "/metrics").text
    evidence = json.dumps([found, events, export]) + metrics + cluster.lab.operator.log.read_text()
    assert canary not in evidence
    assert encoded({"": canary})[""] not in evidence


def test_a_receiver_cannot_keep_withdrawn_keys_by_refusing_the_update(cluster, pair):
    pair.share(data={"a": "1", "b": "2"})
    pair.tenant.secret(pair.there, "own")

    def update():
        pair.tenant.request(
            "PATCH", path_of("Secret", pair.there, "own"), {}, "application/merge-patch+json", dryRun="All"
        )

    with cluster.policy(pair.there, "secrets", ["UPDATE"], "'frozen'", update):
        pair.owner.patch("Export", pair.home, "db", spec={"keys": [{"key": "a"}]})
        eventually(lambda: pair.values() == {"a": "1"})
        uid = pair.copy()["metadata"]["uid"]
        for wider in (["a", "b"], ["b", "a"], ["a", "b"]):  # a refused widening loses nothing, and counts once
            pair.owner.patch("Export", pair.home, "db", spec={"keys": [{"key": key} for key in wider]})
            assert pair.imported("WriteRefused")["status"]["counts"] == {"placed": 0, "failed": 1}
        assert pair.copy()["metadata"]["uid"] == uid


def test_a_refused_withdrawal_is_reported_to_the_owner_and_retried(cluster, pair):
    pair.share()
    pair.tenant.secret(pair.there, "own")
    with cluster.policy(
        pair.there,
        "secrets",
        ["DELETE"],
        "'kept'",
        lambda: pair.tenant.delete("Secret", pair.there, "own", dryRun="All"),
    ):
        pair.owner.patch("Export", pair.home, "db", spec={"to": {"names": ["other"]}})
        assert "Cannot delete" in pair.exported("Exported")["status"]["copies"][0]["message"]
    cluster.gone("Secret", pair.there, "db")


def test_a_finalizer_does_not_keep_a_withdrawn_copy(cluster, pair):
    pair.share()
    with cluster.operator_stopped():
        cluster.admin.patch("Secret", pair.there, "db", metadata={"finalizers": ["example.com/hold"]})
        pair.owner.delete("Export", pair.home, "db")
    cluster.gone("Secret", pair.there, "db")
