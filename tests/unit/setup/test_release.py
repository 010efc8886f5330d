"""The parts of `make release` that need no image, and the workflows that call it."""

import json
import re
import subprocess
import tomllib

import pytest
import yaml

from hedgerow.api.generate import KINDS
from hedgerow.errors import HedgerowError
from hedgerow.lab.binaries import HELM
from tests.support.paths import ROOT
from tools.release import json_schema, write_checksums, write_packages, write_schemas


@pytest.mark.parametrize("image", ["hedgerow", "r.example/h:0.3.0", "r.example/H", "r.example/h\nreplicas: 0", "a/b@c"])
def test_a_setting_that_is_no_repository_is_refused(image, tmp_path):
    with pytest.raises(HedgerowError, match="is no repository"):
        write_packages(tmp_path, image)


def test_each_kind_has_a_schema_that_fits_only_that_kind(tmp_path):
    write_schemas(tmp_path)
    for kind in KINDS:
        schema = json.loads((tmp_path / f"hedgerow.dev_{kind.__name__.lower()}_v1alpha1.json").read_text())
        assert schema["properties"]["kind"] == {"const": kind.__name__}
        assert schema["properties"]["spec"]["additionalProperties"] is False


def test_a_schema_refuses_unknown_fields_only_where_kubernetes_does():
    free = {"type": "object", "properties": {}, "x-kubernetes-preserve-unknown-fields": True}
    fields = {"values": free, "port": {"x-kubernetes-int-or-string": True}, "list": {"items": {"properties": {}}}}
    assert json_schema({"properties": fields, "x-kubernetes-validations": []}) == {
        "additionalProperties": False,
        "properties": {
            "values": {"type": "object", "properties": {}},
            "port": {"type": ["integer", "string"]},
            "list": {"items": {"properties": {}, "additionalProperties": False}},
        },
    }


def test_the_checksums_are_those_that_sha256sum_reads(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(name)
    write_checksums(tmp_path)
    assert subprocess.check_output(["sha256sum", "--check", "SHA256SUMS"], cwd=tmp_path) == b"a: OK\nb: OK\n"


def test_the_image_has_the_helm_of_the_tests():
    image = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hedgerow"]["image"]
    assert HELM.endswith(f"=={image['helm']}")


@pytest.mark.parametrize("path", [ROOT / "action.yml", *sorted(ROOT.glob(".github/*/*"))], ids=lambda path: path.name)
def test_actions_are_pinned_and_no_expression_reaches_a_shell(path):
    document = yaml.safe_load(path.read_text())
    jobs = document["jobs"].values() if "jobs" in document else [document["runs"]]
    for step in (step for job in jobs for step in job.get("steps", ())):
        assert "${{" not in step["run"] if "run" in step else re.fullmatch(r"[\w/-]+@[0-9a-f]{40}", step["uses"])
