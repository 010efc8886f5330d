"""What a copy holds."""

import json

from tests.support.api import encoded, eventually

AWKWARD = "🌳 \x7f \x85 \u2028 \ufeff \r\n\t\"'\\ <&> "


def test_values_are_copied_byte_for_byte(cluster, pair):
    pair.share(data={"text": AWKWARD, "bytes": bytes(range(256)), "empty": ""})
    assert pair.copy()["data"] == pair.owner.get("Secret", pair.home, "db")["data"]
    fields = {"data": {"text": AWKWARD}, "binaryData": encoded({"bytes": b"\xff\xfe\x00"})}
    pair.owner.create("ConfigMap", pair.home, "settings", **fields)
    pair.export("settings", resource="configmaps")
    pair.accept("settings", resource="configmaps")
    pair.imported("Placed", "settings")
    copy = pair.tenant.get("ConfigMap", pair.there, "settings")
    assert {field: copy[field] for field in fields} == fields


def test_rotation_is_one_write(cluster, pair):
    pair.share()
    pair.exported("Exported")
    cluster.idle()
    with cluster.writes(pair.there) as writes:
        pair.owner.rotate(pair.home, "db", password="second")
        eventually(lambda: pair.values() == {"password": "second"})
    assert writes == [("update", "secrets", 200)]


def test_a_change_to_what_is_not_copied_is_no_write(cluster, pair):
    pair.share(data={"a": "1", "b": "2"}, keys=[{"key": "a"}])
    with cluster.writes(pair.there) as writes:
        pair.owner.patch("Secret", pair.home, "db", metadata={"labels": {"x": "y"}}, data=encoded({"b": "3"}))
    assert writes == []


def test_metadata_is_copied_only_by_key(pair):
    labels = {"app.kubernetes.io/instance": "a", "kustomize.toolkit.fluxcd.io/name": "a", "wanted": "yes"}
    annotations = {
        "argocd.argoproj.io/tracking-id": "a",
        "kubectl.kubernetes.io/last-applied-configuration": json.dumps({"stringData": {"root": "hidden"}}),
        "note": "yes",
    }
    pair.owner.secret(pair.home, "db", labels=labels, annotations=annotations, finalizers=["example.com/hold"])
    pair.export(copyLabels=["wanted", "absent"], copyAnnotations=["note"])
    pair.accept()
    pair.imported("Placed")
    metadata = pair.copy()["metadata"]
    assert metadata["labels"] == {"hedgerow.dev/managed": "sharing", "wanted": "yes"}
    assert set(metadata["annotations"]) == {"hedgerow.dev/origin", "hedgerow.dev/terms", "note"}
    assert "finalizers" not in metadata


def test_keys_narrow_and_rename_and_as_renames_the_copy(pair):
    pair.owner.secret(pair.home, "db", {"clientId": "id", "root": "hidden"})
    pair.export(keys=[{"key": "clientId", "as": "AZURE_CLIENT_ID"}])
    pair.accept(**{"as": "credential"})
    pair.imported("Placed")
    assert pair.tenant.names("Secret", pair.there) == {"credential"}
    assert pair.values("credential") == {"AZURE_CLIENT_ID": "id"}


def test_a_secret_keeps_its_type_until_keys_drop_what_the_type_needs(pair):
    pair.owner.secret(pair.home, "db", {"tls.crt": "c", "tls.key": "k"}, type="kubernetes.io/tls")
    pair.export()
    pair.accept()
    pair.imported("Placed")
    assert pair.copy()["type"] == "kubernetes.io/tls"
    pair.owner.patch("Export", pair.home, "db", spec={"keys": [{"key": "tls.crt"}]})
    eventually(lambda: pair.values() == {"tls.crt": "c"})
    assert pair.copy()["type"] == "Opaque"


def test_a_missing_key_is_named(pair):
    pair.owner.secret(pair.home, "db")
    pair.export(keys=[{"key": "password"}, {"key": "token"}])
    pair.accept()
    assert "token" in pair.exported("KeyNotFound")["ready"]["message"]
    pair.imported("KeyNotFound")
    assert pair.copy() is None


def test_a_source_replaced_by_another_type_or_an_immutable_one_is_recreated_without_a_loop(cluster, pair):
    pair.share(onSourceMissing="Keep")
    for number, fields in enumerate(({"type": "example.com/other"}, {"immutable": True}, {"immutable": True})):
        uid = pair.copy()["metadata"]["uid"]
        with cluster.writes(pair.there) as writes:
            pair.owner.delete("Secret", pair.home, "db")
            pair.owner.secret(pair.home, "db", {"password": str(number)}, **fields)
            eventually(lambda number=number: pair.values() == {"password": str(number)})
        assert fields.items() <= pair.copy().items()
        assert pair.copy()["metadata"]["uid"] != uid
        assert [verb for verb, resource, _ in writes if resource == "secrets"] == ["update", "delete", "create"]


def test_keep_outlasts_the_source_and_a_restart_but_not_a_narrowing(cluster, pair):
    uid = pair.share(data={"a": "1", "b": "2"}, onSourceMissing="Keep")["metadata"]["uid"]
    pair.owner.delete("Secret", pair.home, "db")
    pair.imported("SourceNotFound")
    with cluster.operator_stopped():
        pass
    cluster.idle()
    assert pair.copy()["metadata"]["uid"] == uid
    pair.owner.patch("Export", pair.home, "db", spec={"keys": [{"key": "a"}]})
    cluster.gone("Secret", pair.there, "db")


def test_a_selector_follows_labels_and_keep_spares_only_deleted_sources(cluster, pair):
    for name in ("relabelled", "deleted", "stays"):
        pair.owner.secret(pair.home, name, labels={"share": "yes"})
    pair.owner.secret(pair.home, "private")
    pair.export(selector={"matchLabels": {"share": "yes"}}, onSourceMissing="Keep")
    pair.accept()
    eventually(lambda: pair.tenant.names("Secret", pair.there) == {"relabelled", "deleted", "stays"})
    pair.owner.delete("Secret", pair.home, "deleted")
    pair.owner.patch("Secret", pair.home, "relabelled", metadata={"labels": {"share": None}})
    cluster.gone("Secret", pair.there, "relabelled")
    pair.imported("SourceNotFound")
    assert pair.tenant.names("Secret", pair.there) == {"deleted", "stays"}


def test_as_with_several_objects_keeps_the_one_that_is_there_and_guesses_none(pair):
    pair.owner.secret(pair.home, "m", {"from": "m"}, labels={"share": "yes"})
    pair.export(selector={"matchLabels": {"share": "yes"}})
    pair.accept(**{"as": "first"})
    pair.imported("Placed")
    pair.owner.secret(pair.home, "a", {"from": "a"}, labels={"share": "yes"})
    pair.imported("Ambiguous")
    pair.accept("second", export="db", **{"as": "second"})
    pair.imported("Ambiguous", "second")
    assert (pair.values("first"), pair.copy("second")) == ({"from": "m"}, None)


def test_a_source_that_turns_out_to_be_a_token_or_a_copy_is_not_shared(cluster, pair):
    pair.export("token")
    pair.accept("token")
    pair.owner.create("ServiceAccount", pair.home, "robot")
    annotations = {"kubernetes.io/service-account.name": "robot"}
    pair.owner.create("Secret", pair.home, "token", type="kubernetes.io/service-account-token", annotations=annotations)
    assert "service-account token" in pair.exported("Forbidden", "token")["ready"]["message"]
    pair.imported("Forbidden", "token")
    assert pair.copy("token") is None

    third, stranger = cluster.team()
    pair.tenant.create("Export", pair.there, "onward", spec={"name": "db", "to": {"names": [third]}})
    selector = {"matchLabels": {"hedgerow.dev/managed": "sharing"}}
    pair.tenant.create("Export", pair.there, "by-label", spec={"selector": selector, "to": {"names": [third]}})
    stranger.create("Import", third, "all", spec={"from": pair.there})
    pair.share()
    cluster.reason("Export", pair.there, "onward", "Forbidden")
    cluster.idle()
    assert stranger.names("Secret", third) == set()
