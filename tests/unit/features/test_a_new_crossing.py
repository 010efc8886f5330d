"""A feature that is only added to the registry shows in every report, and in the chart."""

import json
import re
import shutil

import pytest

from hedgerow.analysis.why import explain
from hedgerow.api.generate import CHART
from hedgerow.features import registry
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.objects import Ref
from tests.support.api import encoded, manifest
from tests.support.cluster import role_ref, subjects
from tests.support.command import hedgerow
from tests.support.gifts import GIFTS, Gift
from tests.support.memory import World
from tests.support.templates import rendered
from tools.generate_features import feature_templates

THE_GIFT = {
    "apiVersion": "hedgerow.dev/v1alpha1",
    "kind": "Gift",
    "metadata": {"name": "db", "namespace": "a"},
    "spec": {"to": "b"},
}
SOURCE, COPY = Ref("secrets", "a", "db"), Ref("secrets", "b", "db")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "FEATURES", [*registry.FEATURES, GIFTS])


@pytest.fixture
def files(tmp_path):
    path = tmp_path / "all.yaml"
    objects = (
        manifest("Secret", "a", "db", data=encoded({"password": "first"})),
        THE_GIFT,
        manifest("RoleBinding", "b", "bob", roleRef=role_ref("ClusterRole", "admin"), subjects=subjects("bob")),
        manifest("ConfigMap", "b", "spy", annotations={"peeks-at": "a"}),
    )
    path.write_text(as_yaml(*objects))
    return path


def printed(*arguments, expect=0):
    return json.loads(hedgerow(*arguments, "-o", "json", expect=expect).stdout)


def test_why_explains_it_from_both_ends():
    world = World("a b").secret("a", "db").add("ConfigMap", "b", "spy", annotations={"peeks-at": "a"})
    world.put(Ref(Gift.resource, "a", "db"), THE_GIFT)
    world.settle()
    for ref in (SOURCE, COPY):
        answer = explain(world, ref, ref.namespace)
        assert [trace.title for trace in answer.traces] == [f"As a gift from {SOURCE} to {COPY}"]
        assert answer.is_healthy and "gifts/db in a" in answer.traces[0].steps[0].text
    answer = explain(world, Ref("configmaps", "b", "spy"), "b")
    assert not answer.is_healthy and answer.traces[0].steps == [(False, "It peeks at a.", "Stop that.")]


def test_diff_counts_it(files):
    answer = printed("diff", files, "--offline", expect=1)
    assert (answer["summary"], answer["problems"]) == ("This grants 1 gift, 1 peek.", [])


def test_the_map_draws_it_and_has_the_problems_that_audit_finds(files):
    page = hedgerow("map", files, "-o", "-").stdout
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    assert data["ways"] == {"gift": "Gifts", "peek": "Peeks"}
    assert [(row["way"], row["from"], row["to"], row["problem"]) for row in data["crossings"]] == [
        ("gift", "a", "b", ""),
        ("peek", "a", "b", "Forbidden: It peeks at a. Stop that."),
    ]
    (finding,) = printed("audit", files, expect=1)["findings"]
    assert (finding["rule"], finding["message"]) == ("crossing-without-consent", "It peeks at a.")


def test_who_follows_it(files):
    answer = printed("who", "secret/db", files, "-n", "a")
    assert [copy["object"] for copy in answer["copies"]] == [COPY._asdict()]
    assert [subject["name"] for subject in answer["subjects"]] == ["system:masters", "bob"]


def test_the_chart_gives_it_rights_records_its_authors_and_guards_its_copies(tmp_path):
    chart = shutil.copytree(CHART, tmp_path / "chart")
    for path, text in feature_templates(registry.FEATURES).items():
        (chart / path.relative_to(CHART)).write_text(text)

    def objects(**values):
        return {(found["kind"], found["metadata"]["name"]): found for found in rendered(values, chart=chart)}

    def rights(found, role):
        rules = found["ClusterRole", role]["rules"]
        return {f"{verb} {resource}" for rule in rules for verb in rule["verbs"] for resource in rule["resources"]}

    on = objects(sharing={"enabled": True})
    writes = {"create limitranges", "delete secrets", "patch pods"}
    assert {"watch gifts", "update gifts/status", "list pods", *writes} <= rights(on, "hedgerow-gifts")
    assert ("ClusterRoleBinding", "hedgerow-gifts") in on and "create gifts" in rights(on, "hedgerow-gifts-admin")
    assert "gifts" in on["MutatingWebhookConfiguration", "hedgerow"]["webhooks"][0]["rules"][0]["resources"]
    for policy in ("hedgerow-copies", "hedgerow-operator-copies"):
        assert "limitranges" in str(on["ValidatingAdmissionPolicy", policy]["spec"]["matchConstraints"])
    assert writes.isdisjoint(rights(objects(sharing={"enabled": True}, observeOnly=True), "hedgerow-gifts"))
    assert "gifts" not in str(objects())
