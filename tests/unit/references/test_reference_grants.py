"""What a ReferenceGrant allows, and how the reports show it."""

import json

import pytest
import yaml

from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.why import explain
from hedgerow.authz.grants import MOST_GRANTS
from hedgerow.authz.references import may_refer
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.command import hedgerow
from tests.support.memory import World, decided_as, merged
from tests.support.operators import GRANTS, GROUPS, grant, stack

STACK, DB = Ref("stacks.pulumi.com", "there", "app"), Ref("secrets", "home", "db")
GRANT = Ref(GRANTS, "home", "g")
TOKEN = {"annotations": {"kubernetes.io/service-account.name": "robot"}}
COPY = {"labels": {"hedgerow.dev/managed": "sharing"}, "annotations": {"hedgerow.dev/origin": "third/db"}}


def granting(spec=None, **settings):
    on = {"references": {"presets": [{"name": "pulumi"}], "referenceGrants": True}}
    world = World("top/home there/below third", **merged(on, settings)).secret("home", "db")
    world.settings_are_known = True
    return world.add("ReferenceGrant", "home", "g", spec=spec or grant("there"))


@pytest.mark.parametrize(
    ("spec", "target", "expected"),
    [
        (grant("there"), DB, "Allow"),
        (grant("there", name="db"), DB, "Allow"),
        (grant("there"), DB._replace(resource="secrets.*"), "Allow"),
        (grant("there", to_kind="Service"), Ref("services", "home", "absent"), "Allow"),
        (grant("there", to_kind="Service"), Ref("services", "home", ""), "Deny"),
        (grant("there", name="other"), DB, "Deny"),
        (grant("there", name="*"), DB, "Deny"),
        (grant("there", to_kind="ConfigMap"), DB, "Deny"),
        (grant("there", to_kind="ConfigMap"), Ref("configmaps", "home", "*"), "Deny"),
        (grant("there", to_group="example.com"), DB, "Deny"),
        (grant("third"), DB, "Deny"),
        (grant("there", kind="Program"), DB, "Deny"),
        (grant("there", group="example.com"), DB, "Deny"),
        (grant("there"), DB._replace(namespace="top"), "Deny"),
    ],
)
def test_what_a_grant_covers(spec, target, expected):
    assert decided_as(may_refer(granting(spec), target, STACK), expected)


def test_entries_of_one_grant_combine_and_those_of_two_do_not():
    one, other = grant("there", to_kind="ConfigMap"), grant("third")
    assert may_refer(granting(one).add("ReferenceGrant", "home", "h", spec=other), DB, STACK).denied
    assert may_refer(granting({key: one[key] + other[key] for key in one}), DB, STACK).allowed


def test_a_grant_reaches_no_descendant_and_ends_when_its_deletion_begins():
    assert may_refer(granting(), DB, STACK._replace(namespace="below")).denied
    assert may_refer(granting().terminate("ReferenceGrant", "home", "g"), DB, STACK).denied


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"references": {"referenceGrants": None}}, "Deny"),
        ({"excludedNamespaces": ["there"]}, "Deny"),
        ({"excludedNamespaces": ["top"]}, "Deny"),
        ({"sharing": {"enabled": False}}, "Unknown: references.selectable"),
        ({"sharing": {"enabled": False}, "references": {"selectable": ["secrets"]}}, "Allow"),
    ],
)
def test_the_settings_decide_whether_a_grant_counts(settings, expected):
    assert decided_as(may_refer(granting(**settings), DB, STACK), expected)


@pytest.mark.parametrize("spec", [grant("there"), grant("there", name="db"), grant("there", to_group="example.com")])
@pytest.mark.parametrize("resource", ["secrets", "secrets.*"])
def test_no_grant_lets_through_a_token_a_copy_or_a_secret_that_was_not_seen(spec, resource):
    world, target = granting(spec), DB._replace(resource=resource)
    assert may_refer(world.secret("home", "db", **TOKEN), target, STACK).denied
    assert may_refer(world.secret("home", "db", **COPY), target, STACK).denied
    assert not may_refer(world.delete("Secret", "home", "db"), target, STACK).allowed


@pytest.mark.parametrize(("lender", "expected"), [("home", "Allow"), ("third", "Deny")])
def test_an_owner_is_granted_only_from_where_it_can_be_exported(lender, expected):
    spec = grant("there", to_group="resources.azure.com", to_kind="ResourceGroup")
    world = granting(spec, sharing={"standIns": [{"preset": "azure-service-operator", "from": [lender]}]})
    assert decided_as(may_refer(world, Ref(GROUPS, "home", "g"), STACK), expected)


def test_grants_that_cannot_be_read_are_unknown_and_leave_exports_in_force():
    undecodable, crowded = granting().add("ReferenceGrant", "home", "odd", spec={"from": 1}), granting()
    undecodable.stored.add(GRANT._replace(name="odd"))
    for number in range(MOST_GRANTS):
        crowded.add("ReferenceGrant", "home", f"g{number}", spec=grant("third"))
    for world in (undecodable, crowded):
        assert decided_as(may_refer(world, DB, STACK), "Unknown")
        world.add("Export", "home", "db", spec={"mode": "Reference", "name": "db", "to": {"all": True}})
        assert may_refer(world, DB, STACK).allowed


def told(world, ref):
    return [(step.ok, step.text) for trace in explain(world, ref, ref.namespace).traces for step in trace.steps]


def test_why_names_the_grant_from_either_end():
    world = granting().add("Stack", "there", "app", spec=stack("home"))
    assert told(world, STACK) == [
        (True, "spec.envRefs.DB.secret refers to secrets/db in home, by ReferenceGrant home/g.")
    ]
    assert told(world, DB) == [(True, "stacks.pulumi.com in there may refer to secrets/db in home.")]
    assert told(world, GRANT) == [(True, "stacks.pulumi.com in there may refer to secrets/* in home.")]
    assert told(world.secret("home", "db", **TOKEN), DB) == []
    assert "does not take" in told(granting(references={"referenceGrants": False}), GRANT)[0][1]


@pytest.mark.parametrize(("closed", "words"), [(GRANT, "ReferenceGrants"), (DB, "that Secret")])
def test_why_does_not_take_what_the_caller_cannot_read_for_absent(closed, words):
    world = granting().add("Stack", "there", "app", spec=stack("home"))
    world.remove(closed)
    world.closed.add(closed._replace(name=""))
    assert told(world, STACK) == [(None, f"spec.envRefs.DB.secret refers to {DB}, and you may not read {words} there.")]


def test_the_map_shows_a_grant_only_for_kinds_that_a_policy_covers():
    world = granting().add("Stack", "there", "app", spec=stack("home"))
    world.add("ReferenceGrant", "home", "routes", spec=grant("third", "HTTPRoute", "gateway.networking.k8s.io"))
    found = [
        (crossing.way.name, crossing.source.name, crossing.target.name, crossing.is_active)
        for crossing in crossings(world)
        if crossing.consents
    ]
    assert found == [("may-refer", "*", "there", True), ("reference", "db", "app", True)]
    assert {crossing.consents for crossing in crossings(world)} == {(), (GRANT,)}


def test_an_audit_of_files_honours_a_grant_unless_the_values_or_a_token_say_otherwise(tmp_path):
    objects = [
        manifest("Stack", "there", "app", spec=stack("home")),
        manifest("Widget", "there", "app", spec={"secretRef": {"name": "db", "namespace": "home"}}),
    ]

    def rules(*more, values=()):
        (tmp_path / "all.yaml").write_text(yaml.safe_dump_all([*objects, *more]))
        expect = 0 if len(more) == 2 and not values else 1
        report = hedgerow("audit", tmp_path / "all.yaml", *values, "-o", "json", expect=expect).stdout
        return sorted(finding["rule"] for finding in json.loads(report)["findings"])

    both = ["likely-reference", "reference-without-consent"]
    specs = {"g": grant("there"), "h": grant("there", "Widget", "example.com")}
    grants = [manifest("ReferenceGrant", "home", name, spec=spec) for name, spec in specs.items()]
    (tmp_path / "values.json").write_text('{"sharing": {"enabled": true}}')
    assert rules() == both
    assert rules(*grants) == []
    assert rules(*grants, values=("--values", tmp_path / "values.json")) == both
    assert rules(*grants, manifest("Secret", "home", "db", **TOKEN)) == both


def test_a_grant_that_gateway_api_itself_honours_passes_on_no_copy_or_token():
    on = {"presets": [{"name": "gateway-api"}], "referenceGrants": False}
    world = granting(grant("there", "Gateway", "gateway.networking.k8s.io"), references=on)
    gateway = Ref("gateways.gateway.networking.k8s.io", "there", "web")
    assert may_refer(world, DB, gateway).allowed and may_refer(world, DB._replace(name="not-issued"), gateway).allowed
    assert may_refer(world.secret("home", "db", **TOKEN), DB, gateway).denied
    assert may_refer(world.secret("home", "db", **COPY), DB, gateway).denied
