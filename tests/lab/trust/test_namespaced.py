"""A team's own bundle."""

import base64
import socket
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from hedgerow.features.trust.sources import public_roots
from hedgerow.kube.certificates import issue
from tests.support.api import encoded, eventually
from tests.support.certificates import authority, canonical, der, hashes, read_by_openssl, text, trusted_by_keytool
from tests.support.cluster import refusal, rule

A, B, C = (authority(name) for name in "ABC")
TARGET = {"configMap": {"key": "ca.crt"}}
STORES = {"jks": {"key": "ca.jks"}, "pkcs12": {"key": "ca.p12", "password": "secret"}}


def test_every_kind_of_source_in_any_form_gives_one_sorted_bundle(cluster, team):
    windows = "\ufeff" + text(A).replace("\n", "\r\n")
    team.user.create(
        "ConfigMap",
        team.here,
        "mixed",
        data={"windows": windows},
        binaryData=encoded({"der": der(B)}),
        labels={"ca": "yes"},
    )
    team.source("labelled", A, labels={"ca": "yes"})
    team.bundle(
        {"configMap": {"selector": {"matchLabels": {"ca": "yes"}}, "includeAllKeys": True}},
        {"secret": {"selector": {}, "key": "ca.crt"}},
        {"inLine": text(C).strip()},
        {"useDefaultCAs": False},
        {"secret": {"name": "absent", "key": "ca.crt"}, "optional": True},
        {"configMap": {"name": "mixed", "key": "absent", "optional": True}},
    )
    status = team.reason("Placed")["status"]
    assert (team.output(), status["certificateCount"]) == (canonical(A, B, C), 3)
    labels = {"namespace": team.here, "name": "ca"}
    assert cluster.metric("hedgerow_bundle_certificates", **labels) == 3
    expiry = datetime.fromisoformat(status["earliestExpiry"]).timestamp()
    assert cluster.metric("hedgerow_bundle_earliest_expiry_timestamp_seconds", **labels) == expiry
    row = cluster.lab.user(team.user.name).run("kubectl", "get", "namespacedbundles", "-n", team.here, "--no-headers")
    assert row.split()[:4] == ["ca", "3", status["earliestExpiry"], "True"]
    assert "read-only copy" in refusal(lambda: team.user.delete("ConfigMap", team.here, "ca"))
    team.user.delete("NamespacedBundle", team.here, "ca")
    cluster.gone("ConfigMap", team.here, "ca")


def test_stores_in_both_targets_are_readable_and_written_only_when_they_change(cluster, team, tmp_path):
    secret = {"key": "pem", "name": "stores", "metadata": {"labels": {"a": "b"}, "annotations": {"c": "d"}}}
    team.bundle(team.source("own", A, B), target={**TARGET, "secret": secret, "additionalFormats": STORES})
    team.reason("Placed")
    written, binary = (
        team.user.get("Secret", team.here, "stores"),
        team.user.get("ConfigMap", team.here, "ca")["binaryData"],
    )
    assert written["data"] == {**binary, **encoded({"pem": canonical(A, B)})}
    assert (written["metadata"]["labels"]["a"], written["metadata"]["annotations"]["c"]) == ("b", "d")
    for key, value in binary.items():
        (tmp_path / key).write_bytes(base64.b64decode(value))
    assert trusted_by_keytool(tmp_path / "ca.jks", "JKS", "changeit") == hashes(A, B)
    assert (
        trusted_by_keytool(tmp_path / "ca.p12", "PKCS12", "secret")
        == read_by_openssl(tmp_path / "ca.p12", "secret")
        == hashes(A, B)
    )
    with cluster.writes(team.here) as writes, cluster.operator_stopped():
        pass
    assert writes == []
    with cluster.writes(team.here) as writes:
        team.user.patch(
            "NamespacedBundle",
            team.here,
            "ca",
            spec={"target": {"additionalFormats": {"pkcs12": {"password": "other"}}}},
        )
        team.reason("Placed")
    assert sorted(resource for _, resource, _ in writes) == ["configmaps", "namespacedbundles/status", "secrets"]


def handshake(trusted, pair, folder):
    (folder / "server.pem").write_bytes(b"".join(pair))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(folder / "server.pem")

    def serve():
        with suppress(OSError), serving.wrap_socket(listener.accept()[0], server_side=True) as connection:
            connection.sendall(b"hello")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        client = ssl.create_default_context(cadata=trusted)
        with client.wrap_socket(
            socket.create_connection(listener.getsockname()), server_hostname="127.0.0.1"
        ) as connection:
            return connection.recv(5)


def test_a_handshake_succeeds_with_the_bundle_and_fails_once_the_ca_is_removed(team, tmp_path):
    server = issue("server", timedelta(days=1), hosts=["127.0.0.1"], signer=A)
    team.bundle(team.source("own", A, B), {"useDefaultCAs": True})
    assert team.reason("Placed")["status"]["defaultCAVersion"].startswith("certifi-")
    assert handshake(team.output(), server, tmp_path) == b"hello"
    team.source("own", B)
    eventually(lambda: team.output().count("BEGIN") == len(public_roots()) + 1)
    with pytest.raises(ssl.SSLCertVerificationError):
        handshake(team.output(), server, tmp_path)


def test_a_bad_source_keeps_the_last_good_output_even_across_a_restart_and_leaks_nothing(cluster, team):
    team.bundle(team.source("own", A))
    team.reason("Placed")
    with cluster.writes(team.here) as writes:
        team.user.rotate(team.here, "own", **{"ca.crt": B.certificate + B.key})
        found = team.reason("InvalidSource")
        with cluster.operator_stopped():
            team.user.delete("Secret", team.here, "own")
        assert team.reason("SourceNotFound")["status"]["certificateCount"] == 1
    assert f"secrets/own in {team.here}, key ca.crt: block 2 (PRIVATE KEY)" in found["ready"]["message"]
    assert "configmaps" not in {resource for _, resource, _ in writes}
    evidence = str([found, cluster.admin.list("Event", team.here), team.user.list("ConfigMap", team.here)])
    assert B.key.decode().splitlines()[1] not in evidence + cluster.lab.operator.log.read_text()
    team.user.patch("NamespacedBundle", team.here, "ca", spec={"target": {"configMap": {"name": "renamed"}}})
    team.reason("SourceNotFound")
    team.await_output(A, name="renamed")
    team.source("own", B)
    team.await_output(B, name="renamed")
    cluster.gone("ConfigMap", team.here, "ca")


def test_filters_act_on_time_and_report_what_they_drop(cluster, team):
    lapsed, leaf = authority("lapsed", seconds=-60), issue("leaf", timedelta(days=99), signer=A)
    sources = team.source("old", lapsed), team.source("own", A, leaf)
    team.bundle(*sources, name="unfiltered")
    team.bundle(*sources, filterExpired=True, filterNonCA=True)
    team.await_output(A, leaf, lapsed, name="unfiltered")
    ends = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=10)
    brief = authority("brief", seconds=10)
    team.source("own", A, leaf, brief)
    team.await_output(A, brief)
    team.await_output(A)
    assert datetime.now(UTC) >= ends
    notices = eventually(
        lambda: (status := team.reason("Placed")["status"])["certificateCount"] == 1 and status["notices"]
    )
    assert {notice["subject"]: notice["state"] for notice in notices} == {
        "CN=brief": "DroppedExpired",
        "CN=lapsed": "DroppedExpired",
        "CN=leaf": "DroppedNonCA",
    }
    eventually(lambda: len(cluster.events(team.here, "CertificateDropped")) == 3)


def test_a_warning_comes_thirty_days_ahead_and_once(cluster, team):
    team.bundle(team.source("own", A, authority("soon", days=30, seconds=10)))
    assert "notices" not in team.reason("Placed")["status"]
    (event,) = eventually(lambda: cluster.events(team.here, "CertificateExpiring"))
    assert (event["type"], "CN=soon" in event["message"]) == ("Warning", True)
    with cluster.writes(team.here) as writes, cluster.operator_stopped():
        pass
    assert writes == []


def test_a_removed_certificate_is_retained_across_a_restart_and_then_goes(cluster, team, global_bundle):
    def retained(kind, namespace, name):
        return eventually(lambda: cluster.reason(kind, namespace, name, "Placed")["status"].get("notices"))

    org = global_bundle(A, retainRemovedFor="1h")
    team.bundle(team.source("own", A), retainRemovedFor="1h")
    team.bundle({"bundleRef": {"name": org}}, name="included")
    team.await_output(A)
    team.source("own", B)
    cluster.admin.patch("ConfigMap", "hedgerow-system", f"{org}-source", data={"ca.crt": text(B)})
    bundles = [("NamespacedBundle", team.here, "ca"), ("GlobalBundle", "", org)]
    before = [retained(*bundle) for bundle in bundles]
    assert [(notice["subject"], notice["state"]) for (notice,) in before] == [("CN=A", "Retained")] * 2
    cluster.idle()
    with cluster.writes(team.here, "hedgerow-system", org) as writes, cluster.operator_stopped():
        pass
    assert (writes, team.output(), team.output("included")) == ([], canonical(A, B), canonical(A, B))
    for name in ("renamed", "ca"):
        team.user.patch("NamespacedBundle", team.here, "ca", spec={"target": {"configMap": {"name": name}}})
        team.reason("Placed")
        team.await_output(A, B, name=name)
    removed = datetime.fromisoformat(before[1][0]["time"]) - timedelta(hours=1)
    seconds = int((datetime.now(UTC) - removed).total_seconds()) + 2
    for bundle in bundles:
        cluster.admin.patch(*bundle, spec={"retainRemovedFor": f"{seconds}s"})
    team.await_output(B, name="included")
    assert datetime.now(UTC) >= removed + timedelta(seconds=seconds)
    team.await_output(B)


def test_output_over_a_mebibyte_in_all_formats_is_refused_before_any_write(cluster, team):
    big = [
        issue(str(number), timedelta(days=99), hosts=[f"{'x' * 60}.h{n}.example" for n in range(500)])
        for number in range(10)
    ]
    team.bundle(team.source("own", *big))
    team.await_output(*big)
    with cluster.writes(team.here) as writes:
        team.user.patch("NamespacedBundle", team.here, "ca", spec={"target": {"additionalFormats": STORES}})
        assert "The output is 1,2" in team.reason("TooLarge")["ready"]["message"]
    assert "configmaps" not in {resource for _, resource, _ in writes}


def test_a_bundle_is_handed_to_another_team_by_export_and_import(cluster, team, other):
    cluster.bind(team.user, "admin", team.here)
    team.bundle(team.source("own", A))
    team.reason("Placed")
    team.user.create(
        "Export", team.here, "ca", spec={"resource": "configmaps", "name": "ca", "to": {"names": [other.here]}}
    )
    other.user.create(
        "Import", other.here, "theirs", spec={"from": team.here, "resource": "configmaps", "as": "theirs"}
    )
    other.bundle({"configMap": {"name": "theirs", "key": "ca.crt"}, "optional": True}, {"inLine": text(C)})
    other.await_output(A, C)
    team.source("own", B)
    other.await_output(B, C)
    onward = {"resource": "configmaps", "name": "theirs"}
    assert "cannot be passed on" in refusal(lambda: cluster.admin.create("Export", other.here, "x", spec=onward))
    team.user.delete("Export", team.here, "ca")
    other.await_output(C)


def test_the_author_must_read_each_source_and_create_the_target(cluster, team):
    user = cluster.grant(cluster.user(), team.here, rule("create", "namespacedbundles.hedgerow.dev"))
    sources = [
        {"secret": {"name": "own", "key": "k"}},
        {"configMap": {"selector": {"matchLabels": {"a": "b"}}, "key": "k"}},
    ]

    def attempt():
        return refusal(
            lambda: user.dry_run("NamespacedBundle", team.here, "ca", spec={"sources": sources, "target": TARGET})
        )

    assert f"get secrets/own in {team.here} or list configmaps in {team.here} or create configmaps in" in attempt()
    cluster.grant(user, team.here, rule("get", "secrets", "own"), rule("list create", "configmaps"))
    assert attempt() == ""


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ({"secret": {"name": "x", "namespace": "other", "key": "k"}}, {}, "unknown field"),
        ({"bundleRef": {"name": "x", "kind": "NamespacedBundle"}}, {}, "unknown field"),
        ({"useDefaultCAs": True}, {"namespaceSelector": {}}, "unknown field"),
        ({"configMap": {"name": "ca", "key": "ca.crt"}}, {}, "own target"),
        ({"inLine": (A.certificate + A.key).decode()}, {}, "spec.sources[0].inLine: block 2"),
        ({"inLine": "x", "useDefaultCAs": True}, {}, "exactly one of"),
        ({"secret": {"name": "x"}}, {}, "either key or includeAllKeys"),
        ({"useDefaultCAs": True}, {"additionalFormats": {"jks": {"key": "ca.crt"}}}, "same key"),
        (
            {"useDefaultCAs": True},
            {"configMap": {"key": "k", "metadata": {"labels": {"hedgerow.dev/managed": "x"}}}},
            "reserved",
        ),
    ],
)
def test_a_bad_bundle_is_refused(cluster, source, target, cause):
    spec = {"sources": [source], "target": {**TARGET, **target}}
    assert cause in refusal(lambda: cluster.admin.dry_run("NamespacedBundle", "default", "ca", spec=spec))
