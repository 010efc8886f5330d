"""All that each release offered is still offered. Additions pass. No cluster is needed."""

import json

import pytest
import yaml

from hedgerow.api.generate import CHART
from tests.slow.upgrade import surface
from tests.slow.upgrade.compare import broken_parameters, changed_defaults, lost, lost_output, narrowed
from tests.slow.upgrade.surface import RELEASES, recorded
from tests.support.paths import ROOT


def definition(chart, name):
    return yaml.load((chart / "definitions" / f"{name}.yaml").read_text(), yaml.CSafeLoader)


def defaults(chart):
    return yaml.safe_load((chart / "values.yaml").read_text())


def in_each_release(names_in):
    cases = [(release, name) for release in RELEASES for name in names_in(release)]
    return pytest.mark.parametrize(("release", "name"), cases, ids=lambda each: getattr(each, "name", each))


@in_each_release(lambda release: sorted(path.stem for path in (release / "chart" / "definitions").iterdir()))
def test_a_crd_keeps_its_names_and_columns_and_accepts_all_that_it_did(release, name):
    old, new = (definition(chart, name) for chart in (release / "chart", CHART))
    versions = {version["name"]: version for version in new["spec"]["versions"]}
    for version in old["spec"]["versions"]:
        schemas = version.pop("schema"), versions[version["name"]]["schema"]
        assert list(narrowed(*(schema["openAPIV3Schema"] for schema in schemas))) == []
        del version["storage"]
    if old["spec"]["scope"] == "Cluster" and old["spec"]["names"].get("categories"):  # which no tenant may list
        old["spec"]["names"]["categories"] = ["hedgerow-cluster"]
    assert list(lost(old, new)) == []


def test_every_chart_value_is_still_accepted():
    for release in RELEASES:
        old, new = (json.loads((chart / "values.schema.json").read_text()) for chart in (release / "chart", CHART))
        assert [each for each in narrowed(old, new, defaults(CHART)) if ": default was" not in each] == []


def test_every_chart_value_keeps_its_default_or_is_in_the_changelog():
    changed = {
        default for release in RELEASES for default in changed_defaults(defaults(release / "chart"), defaults(CHART))
    }
    names = {each.partition(":")[0].lstrip(".") for each in changed}
    assert names == {"authors.onLostAccess", "install.requireSandbox", "metrics.auth"}
    assert [name for name in names if f"`{name}" not in (ROOT / "CHANGELOG.md").read_text()] == []


def test_every_command_keeps_its_arguments_and_flags():
    for release in RELEASES:
        old, new = recorded(release, "commands.json"), surface.commands()
        assert old.keys() - new.keys() == set()
        assert [f"{name} {parameter}" for name in old for parameter in broken_parameters(old[name], new[name])] == []


@in_each_release(lambda release: recorded(release, "output-files.json"))
def test_a_command_on_files_prints_what_it_did(release, name):
    assert (
        list(lost_output(recorded(release, "output-files.json")[name], surface.output(name, release / "inputs"))) == []
    )


def fields(**properties):
    return {"type": "object", "properties": properties}


def ruled(schema, rule):
    return {**schema, "x-kubernetes-validations": [{"rule": rule}]}


@pytest.mark.parametrize(
    ("compare", "old", "wider", "narrower"),
    [
        (narrowed, fields(a={}), fields(a={}, b={}), fields(b={})),
        (narrowed, fields(a={}), fields(a={}, b={}), {**fields(a={}), "required": ["a"]}),
        (narrowed, fields(a={}), ruled(fields(a={}, b={}), "has(self.b)"), ruled(fields(a={}, b={}), "has(self.a)")),
        (narrowed, {"enum": ["a", "b"]}, {"enum": ["a", "b", "c"]}, {"enum": ["a", "c"]}),
        (narrowed, {"items": {"maxLength": 2}}, {"items": {"maxLength": 3}}, {"items": {"maxLength": 1}}),
        (narrowed, {"pattern": "^[ab]$"}, {"pattern": "^[a-c]+$"}, {"pattern": "^[ac]$"}),
        (narrowed, {"minimum": 1}, {}, {"minimum": 2}),
        (narrowed, {"default": "a"}, {"default": "a", "description": "b"}, {"default": "b"}),
        (changed_defaults, {"a": [1]}, {"a": [1], "b": 2}, {"a": [1, 2]}),
        (lost, [{"id": 1}], [{"id": 2}, {"id": 1, "more": 1}], [{"id": 2}]),
        (broken_parameters, {"-a": {}}, {"-a": {}, "-b": {}}, {"-a": {}, "-b": {"required": True}}),
        (broken_parameters, {"-a": {"choices": ["x"]}}, {"-a": {"choices": ["x", "y"]}}, {"-a": {"choices": ["y"]}}),
    ],
)
def test_the_comparisons_pass_an_addition_and_catch_a_loss(compare, old, wider, narrower):
    assert list(compare(old, wider)) == []
    assert list(compare(old, narrower)) != []
