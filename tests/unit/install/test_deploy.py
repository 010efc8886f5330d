"""What `hedgerow deploy` makes of its arguments, without a cluster."""

import base64
import io
import json
import tarfile

import pytest

from hedgerow.cli.deploy.charts import remote_source
from hedgerow.cli.deploy.values import GivenValues
from tests.support.charts import chart, packed, template
from tests.support.command import hedgerow
from tests.support.rendering import write

DIGEST = "sha256:" + "0" * 64


@pytest.mark.parametrize(
    ("typed", "kind", "fields"),
    [
        ("oci://r.example:5000/a/shop", "helm", {"repository": "oci://r.example:5000/a", "chart": "shop"}),
        ("oci://r.example/shop:1.0.0_b", "helm", {"repository": "oci://r.example", "version": "1.0.0+b"}),
        (f"oci://r.example/shop@{DIGEST}", "image", {"ref": f"r.example/shop@{DIGEST}"}),
        ("https://r.example/shop-1.0.0.TGZ?token=1", "http", {"url": "https://r.example/shop-1.0.0.TGZ?token=1"}),
        ("https://git.example/team/shop", "git", {"repository": "https://git.example/team/shop"}),
        ("git+https://git.example/shop.git", "git", {"repository": "https://git.example/shop.git"}),
        ("git@git.example:team/shop.git", "git", {"repository": "ssh://git@git.example/team/shop.git"}),
    ],
)
def test_a_chart_is_named_as_for_helm_or_git(typed, kind, fields):
    assert fields.items() <= remote_source(typed, "", "", "")[kind].items()


def test_a_repository_that_helm_was_given_is_found(tmp_path, monkeypatch):
    write(tmp_path, {"repositories.yaml": "repositories: [{name: ours, url: 'https://charts.example'}]"})
    monkeypatch.setenv("HELM_REPOSITORY_CONFIG", str(tmp_path / "repositories.yaml"))
    assert remote_source("ours/shop", "", "", "")["helm"]["repository"] == "https://charts.example"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (GivenValues(), {"a": {"b": 1}}),
        (GivenValues(settings=["a.c=2,d=null"]), {"a": {"c": 2}, "d": None}),
        (GivenValues(strings=["a.c=1234567"], reuse=True), {"a": {"b": 1, "c": "1234567"}}),
    ],
)
def test_values_stay_or_are_replaced_as_in_a_helm_upgrade(given, expected):
    assert given.over([{"a": {"b": 1}}]) == expected


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["theirs/shop"], "no chart of a repository"),
        (["./absent"], "does not exist"),
        ([".", "--version=1"], "--version does not go with a folder"),
        (["https://me:password@git.example/shop"], "Credentials go in a Secret"),
        ([".", "--set=tag=1234567"], "Use --set-string"),
        ([".", "-f", "absent.yaml"], "absent.yaml: no such file"),
    ],
)
def test_a_wrong_argument_is_named(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    error = hedgerow("deploy", "app", *arguments, "--dry-run", "-n=a", expect=2, HELM_CONFIG_HOME=tmp_path).stderr
    assert said in error and "password@" not in error


def stored(path, *options):
    printed = json.loads(hedgerow("deploy", "app", path, "--dry-run", "-n=a", "-ojson", *options).stdout)["items"]
    [archive] = (item["binaryData"]["source.tgz"] for item in printed if item["kind"] == "ConfigMap")
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(archive))) as files:
        return set(files.getnames())


def test_only_the_files_that_a_chart_can_read_are_stored(tmp_path):
    others = {".helmignore": "notes.md", "notes.md": "a", "prod.yaml": "a: b", "app.conf": "c"}
    folder = write(tmp_path / "shop", chart(files=others, a=template("a", a="1")))
    assert stored(folder) == {"Chart.yaml", "templates/a.yaml"}
    write(folder, {"templates/a.yaml": template("a", a='.Files.Get "app.conf"')})
    assert stored(folder, "-f", folder / "prod.yaml") == {"Chart.yaml", "templates/a.yaml", "app.conf", ".helmignore"}
    archive = write(tmp_path, {"shop.tgz": packed(chart(a=template("a", a="1")))}) / "shop.tgz"
    assert stored(archive) == {"shop/Chart.yaml", "shop/templates/a.yaml"}


def test_plain_manifests_are_stored_unless_they_hold_a_secret(tmp_path):
    write(tmp_path, {"a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", ".env": "KEY=1"})
    assert stored(tmp_path) == {"a.yaml"}
    write(tmp_path, {"b.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: b}, stringData: {a: b}}"})
    assert "it holds secrets/b" in hedgerow("deploy", "app", tmp_path, "--dry-run", "-n=a", expect=1).stderr
