"""All that format 1 offered is still offered. Additions pass. No cluster is needed."""

import json

import pytest
import yaml

from hedgerow.api.generate import CHART
from tests.upgrade import surface
from tests.upgrade.compare import broken_parameters, changed_defaults, lost, lost_output, narrowed
from tests.upgrade.surface import V1, recorded


def definitions(chart):
    found = (yaml.load(path.read_text(), yaml.CSafeLoader) for path in sorted((chart / "definitions").glob("*.yaml")))
    return {each["metadata"]["name"]: each for each in found}


def defaults(chart):
    return yaml.safe_load((chart / "values.yaml").read_text())


@pytest.mark.parametrize("name", [path.stem for path in sorted((V1 / "chart" / "definitions").iterdir())])
def test_a_crd_keeps_its_names_and_columns_and_accepts_all_that_it_did(name):
    old, new = (definitions(chart)[name] for chart in (V1 / "chart", CHART))
    versions = {each["name"]: each for each in new["spec"]["versions"]}
    for version in old["spec"]["versions"]:
        schemas = version.pop("schema"), versions[version["name"]]["schema"]
        assert list(narrowed(*(each["openAPIV3Schema"] for each in schemas))) == []
        del version["storage"]
    assert list(lost(old, new)) == []


def test_every_chart_value_is_still_accepted():
    old, new = (json.loads((chart / "values.schema.json").read_text()) for chart in (V1 / "chart", CHART))
    assert list(narrowed(old, new, defaults(CHART))) == []


def test_every_chart_value_keeps_its_default():
    assert list(changed_defaults(defaults(V1 / "chart"), defaults(CHART))) == []


def test_every_command_keeps_its_arguments_and_flags():
    old, new = recorded("commands.json"), surface.commands()
    assert old.keys() - new.keys() == set()
    assert [f"{name} {each}" for name in old for each in broken_parameters(old[name], new[name])] == []


@pytest.mark.parametrize("line", recorded("output-files.json"))
def test_a_command_on_files_prints_what_it_did(line):
    assert list(lost_output(recorded("output-files.json")[line], surface.output(line, V1 / "inputs"))) == []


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
