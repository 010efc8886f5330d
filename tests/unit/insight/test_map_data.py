"""What the map shows, through `map -o json`."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from hedgerow.analysis.audit.report import Report
from hedgerow.analysis.map_data import map_data
from hedgerow.analysis.who.shared import SharedSecrets
from hedgerow.features.exchange.expiry import with_expiry
from hedgerow.kube.objects import Ref, timestamp
from tests.support.api import encoded, manifest
from tests.support.cluster import role_ref, subjects
from tests.support.command import hedgerow
from tests.support.docs import undocumented_keys
from tests.support.memory import World
from tests.support.operators import stack

LOST_ACCESS = {"conditions": [{"type": "AuthorAuthorized", "status": "False", "reason": "Forbidden", "message": "No."}]}


def printed(*manifests, command="map", output="json", expect=0):
    return hedgerow(command, "-", "-o", output, stdin=yaml.safe_dump_all(manifests), expect=expect).stdout


def mapped(*manifests, **options):
    return json.loads(printed(*manifests, **options))


def in_days(days):
    return f"{datetime.now(UTC) + timedelta(days=days):%FT%TZ}"


def export(status=None, **spec):
    spec = {"name": "db", "to": {"names": ["shop"]}, **spec}
    return manifest("Export", "data", "db", annotations={"hedgerow.dev/author": "dana"}, spec=spec, status=status or {})


def accept(namespace="shop", name="db", **spec):
    return manifest("Import", namespace, name, spec={"from": "data", "export": "db", **spec})


def binding(namespace, *holders):
    return manifest("RoleBinding", namespace, "edit", roleRef=role_ref("ClusterRole", "edit"), subjects=list(holders))


CONNECT = {"mode": "Connect", "resource": "services"}
FOR_ALL = manifest("ClusterImport", "", "db", spec={"from": "data", "namespaces": {"names": ["shop", "games"]}})
HOSTS = {"resource": "hostnames", "names": ["shop.example.com"], "to": {"names": ["shop"]}}


@pytest.mark.parametrize(
    ("manifests", "expected"),
    [
        ([export(), accept()], ["copy shop in-place"]),
        ([export(), accept(), accept(name="again")], ["copy shop in-place"]),
        ([export(expiresAt=in_days(8)), accept()], ["copy shop in-place"]),
        ([export(expiresAt=in_days(6)), accept()], ["copy shop expiring"]),
        ([export(expiresAt=in_days(-1)), accept()], ["copy shop expired"]),
        ([export(expiresAt=in_days(-1))], ["copy shop expired"]),
        ([export(LOST_ACCESS), accept()], ["copy shop frozen"]),
        ([export()], ["copy shop offered"]),
        ([export(to={"all": True})], ["copy * offered"]),
        ([export(to={"all": True}), accept()], ["copy shop in-place"]),
        ([accept()], ["copy shop refused"]),
        ([export(), accept("games")], ["copy games refused", "copy shop offered"]),
        ([export(), FOR_ALL], ["copy games refused", "copy shop in-place"]),
        ([export(), accept(), manifest("Secret", "shop", "db")], ["copy shop failing"]),
        ([export(**CONNECT)], ["connection shop offered"]),
        ([accept(resource="services")], ["connection shop refused"]),
        ([export(mode="Reference")], ["may-refer shop in-place"]),
        ([export(mode="Reference", expiresAt=in_days(-1))], ["may-refer shop expired"]),
        ([manifest("ClusterExport", "", "shop", spec=HOSTS | {"expiresAt": in_days(-1)})], ["may-use shop expired"]),
        ([manifest("Stack", "shop", "app", spec=stack("data"))], ["reference shop no-consent"]),
    ],
)
def test_each_crossing_has_its_state(manifests, expected):
    assert sorted(f"{row['way']} {row['to']} {row['state']}" for row in mapped(*manifests)["crossings"]) == expected


@pytest.mark.parametrize(
    ("age", "left", "state"), [(0, 2, "in-place"), (7, 2, "expiring"), (90, 6, "expiring"), (90, 8, "in-place")]
)
def test_a_stored_consent_expires_soon_when_its_status_says_so(age, left, state):
    world = World("data shop").secret("data", "db").add("Import", "shop", "db", spec={"from": "data"})
    ends = timestamp(world.now + timedelta(days=age + left))
    world.add("Export", "data", "db", spec={"name": "db", "to": {"names": ["shop"]}, "expiresAt": ends})
    world.settle().wait(days=age)
    ref, status = Ref("exports.hedgerow.dev", "data", "db"), world.status("Export", "data", "db")
    world.stored = {ref}
    shown = map_data(world, Report([], [], 0), SharedSecrets(namespaces=set(), secrets={}, cut=set()))
    assert [row["state"] for row in shown["crossings"]] == [state]
    warning = with_expiry(world, world.model("Export", "data", "db"), status).condition("Expiring")
    assert bool(warning) == (state == "expiring")


def test_a_reference_without_consent_is_not_said_to_be_held_back():
    rows = mapped(manifest("Stack", "shop", "app", spec=stack("data")), accept())["crossings"]
    assert {row["state"]: row["active"] for row in rows} == {"no-consent": True, "refused": False}


def test_a_consent_has_its_keys_author_dates_and_words_and_no_value():
    said = {"description": "Orders", "contact": "#data"}
    shared = export(keys=[{"key": "host"}, {"key": "password", "as": "pw"}], expiresAt="2099-01-01T00:00:00Z", **said)
    secret = manifest("Secret", "data", "db", data=encoded({"host": "hunter2", "password": "hunter2"}))
    text = printed(shared, accept(reason="Reports"), secret)
    offer, request = ({**consent, "object": None} for consent in json.loads(text)["consents"])
    terms = {"author": "dana", "expires": "2099-01-01T00:00:00Z", "keys": ["host", "password as pw"]}
    assert offer == {"object": None, "title": "exports/db in data", **terms, **said}
    assert request == {"object": None, "title": "imports/db in shop", "reason": "Reports"}
    assert "hunter2" not in text and secret["data"]["host"] not in text
    assert undocumented_keys("map", text) <= {"copy", *mapped(shared, command="audit")}


def test_the_findings_are_those_of_audit():
    ignored = {"audit.hedgerow.dev/ignore": "reference-without-consent: it is going"}
    stacks = [
        manifest("Stack", "shop", name, annotations=notes, spec=stack("data"))
        for name, notes in (("a", {}), ("b", ignored))
    ]
    audit = mapped(*stacks)["audit"]
    assert audit == mapped(*stacks, command="audit", expect=1)
    assert (len(audit["findings"]), len(audit["suppressed"])) == (1, 1)


def test_it_is_complete_only_if_all_was_read_and_understood():
    unknown = {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a", "namespace": "shop"}}
    assert mapped(export())["complete"]
    assert not mapped(export(), unknown)["complete"]
    assert not mapped(export(to=3), expect=1)["complete"]


def test_readers_from_other_teams_come_first_and_built_in_controllers_last():
    controller = manifest(
        "ClusterRoleBinding",
        "",
        "system:controller:x",
        labels={"kubernetes.io/bootstrapping": "rbac-defaults"},
        roleRef=role_ref("ClusterRole", "edit"),
        subjects=[{"kind": "ServiceAccount", "namespace": "kube-system", "name": "x"}],
    )
    child = manifest("SubNamespace", "shop", "shop-dev", spec={})
    shared = export(keys=[{"key": "host"}], to={"subtreeOf": ["shop"]}), accept("shop-dev")
    data = mapped(*shared, child, controller, binding("data", *subjects("ann")), binding("shop-dev", *subjects("zoe")))
    assert [
        (reader["name"], reader["side"], reader["teams"]) for reader in data["access"]["secrets"][0]["subjects"]
    ] == [
        ("User zoe", "other-team", ["shop"]),
        ("User ann", "own-team", ["data"]),
        ("Group system:masters", "cluster", []),
        ("ServiceAccount kube-system/x", "built-in", []),
    ]


def test_a_format_is_never_taken_for_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert yaml.safe_load(printed(export(), output="yaml"))["crossings"] == mapped(export())["crossings"]
    for refused in ("wide", tmp_path):
        printed(export(), output=refused, expect=2)
    assert list(tmp_path.iterdir()) == []
    assert printed(export(), output="page.html") == "Wrote page.html.\n"
