"""What a copy holds."""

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
    pair.owner.patch("ConfigMap", pair.home, "settings", data={"text": "plain"})
    copy = eventually(lambda: (found := pair.tenant.get("ConfigMap", pair.there, "settings")) != copy and found)
    assert copy["data"] == {"text": "plain"} and "managedFields" not in copy["metadata"]


def test_rotation_is_one_write(cluster, pair):
    pair.share()
    pair.exported("Exported")
    cluster.idle()
    with cluster.writes(pair.there) as writes:
        pair.owner.rotate(pair.home, "db", password="second")
        eventually(lambda: pair.values() == {"password": "second"})
    assert writes == [("update", "secrets", 200)] and "managedFields" not in pair.copy()["metadata"]


def test_a_change_to_what_is_not_copied_is_no_write(cluster, pair):
    pair.share(data={"a": "1", "b": "2"}, keys=[{"key": "a"}])
    with cluster.writes(pair.there) as writes:
        pair.owner.patch("Secret", pair.home, "db", metadata={"labels": {"x": "y"}}, data=encoded({"b": "3"}))
    assert writes == []


def test_a_secret_keeps_its_type_until_keys_drop_what_the_type_needs(pair):
    pair.owner.secret(pair.home, "db", {"tls.crt": "c", "tls.key": "k"}, type="kubernetes.io/tls")
    pair.export()
    pair.accept()
    pair.imported("Placed")
    assert pair.copy()["type"] == "kubernetes.io/tls"
    pair.owner.patch("Export", pair.home, "db", spec={"keys": [{"key": "tls.crt"}]})
    eventually(lambda: pair.values() == {"tls.crt": "c"})
    assert pair.copy()["type"] == "Opaque"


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
