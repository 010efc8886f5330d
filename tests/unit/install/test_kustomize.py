"""kustomize gets only what was checked, and renders it as it would the original. The kernel is no help here."""

import json
import subprocess

import pytest
import yaml

from hedgerow.model.problem import Problem
from tests.support.installs import config_map, dumped
from tests.support.rendering import NO_SANDBOX, at_start, programs, render, write

ONE = dumped(config_map("x"))
CANARY = dumped(config_map("canary"))


@pytest.fixture(autouse=True)
def no_sandbox(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", at_start(tmp_path / "start", NO_SANDBOX))


@pytest.fixture
def outside(tmp_path, web):
    """A folder and a URL that are not in the source, as a kustomization would name them."""
    folder = write(tmp_path / "outside", {"kustomization.yaml": "resources: [c.yaml]", "c.yaml": CANARY})
    web.files["/c.yaml"] = CANARY.encode()
    yield {"FOLDER": "../" * 20 + str(folder).lstrip("/"), "URL": f"{web.url}/c.yaml"}
    assert web.requests == []


DISGUISES = {
    "late merge key": ("resources: []\n<<: {resources: [TARGET]}", "line 2 merges in a key"),
    "two merge keys": ("<<: {resources: []}\n<<: {resources: [TARGET]}", "line 2 merges in a key"),
    "tagged merge key": ("resources: []\n!!merge <<: {resources: [TARGET]}", "line 2 merges in a key"),
    "nested merge key": ("resources: []\n<<: [{<<: {resources: [TARGET]}}]", "line 2 merges in a key"),
    "quoted merge key": ("resources: []\n! '<<': {resources: [TARGET]}", "has the key <<"),
    "plain merge key": ("<<: {resources: [TARGET]}", "not in the source"),
    "repeated key": ("resources: []\nresources: [TARGET]", "repeats a key"),
    "repeated JSON key": ('{"resources": [], "resources": ["TARGET"]}', "not in the source"),
    "letter case": ("resources: []\nRESOURCES: [TARGET]", "not in the source"),
    "long s": ("re\u017fources: [TARGET]", "not in the source"),
    "two documents": ("resources: [TARGET]\n---\nresources: []", "one mapping"),
    "binary key": ("!!binary cmVzb3VyY2Vz: [TARGET]", "binary data"),
    "own tag": ("resources: [!x TARGET]", "holds a value"),
    "anchor": ("namePrefix: &a TARGET\nresources: [*a]", "not in the source"),
}


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("target", ["FOLDER", "URL"])
def test_a_disguised_path_out_of_the_source_is_refused(tmp_path, outside, disguise, target):
    text, cause = DISGUISES[disguise]
    with pytest.raises(Problem, match=cause):
        render(tmp_path / "source", {"kustomization.yaml": text.replace("TARGET", outside[target])})


@pytest.mark.parametrize(("field", "kind"), [("resources", "Kustomization"), ("components", "Component")])
def test_a_late_merge_key_is_refused_in_a_base_and_in_a_component(tmp_path, outside, field, kind):
    inner = f"kind: {kind}\nresources: []\n<<: {{resources: [{outside['URL']}]}}"
    with pytest.raises(Problem, match="b/Kustomization, line 3"):
        render(tmp_path / "source", {"kustomization.yaml": f"{field}: [b]", "b/Kustomization": inner})


def test_a_url_does_not_pass_for_an_inline_patch(tmp_path, outside):
    text = json.dumps({"resources": ["x.yaml"], "patchesStrategicMerge": [f"{outside['URL']}#\n"]})
    with pytest.raises(Problem, match="not in the source"):
        render(tmp_path / "source", {"kustomization.yaml": text, "x.yaml": ONE})


def test_dots_after_a_link_lead_where_kustomize_takes_them(tmp_path, outside):
    files = {
        "kustomization.yaml": "resources: [link/../b]",
        "deep/er/x.yaml": ONE,
        "deep/b/kustomization.yaml": "resources: []",
        "b/kustomization.yaml": f"resources: [{outside['URL']}]",
    }
    (write(tmp_path / "source", files) / "link").symlink_to("deep/er")
    with pytest.raises(Problem, match=r"^b/kustomization\.yaml names"):
        render(tmp_path / "source")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("resources: [../source/x.yaml]", "not in the source"),
        ("resources: [github.com/a/b]", "Remote bases"),
        ("resources: [x.yaml]\ncommonLabels: {y: a}", "line 2 has a key that kustomize reads as true or false"),
        ("configMapGenerator: [{name: k, files: [kustomization.yaml]}]", "also used as data"),
        ("[x.yaml]", "one mapping"),
        ("# Nothing yet.", "is empty"),
        ("kind: KUSTOMIZATION\nresources: [x.yaml]", "kind should be Kustomization"),
        ("resources: [x.yaml, x.yaml]", r"kustomize failed(?!.*hedgerow-)"),
    ],
)
def test_a_kustomization_that_cannot_be_rendered_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(Problem, match=cause):
        render(tmp_path / "source", {"kustomization.yaml": text, "x.yaml": ONE, "github.com/a/b/README": ""})


DEPLOYMENT = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {template: {spec: {containers: [{name: web, image: web}]}}}
"""
PATCH = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {%s}}"
ORDINARY = {
    "base/kustomization.yml": "resources:\n- web.yaml\n- ./more/x.yaml\n",
    "base/web.yaml": DEPLOYMENT,
    "base/more/x.yaml": ONE,
    "part/Kustomization": '{"kind": "Component", "nameSuffix": "-p"}',
    "prod/kustomization.yaml": f"""---
# A comment.
namespace: shop
buildMetadata: [originAnnotations]
resources: [../linked/]
components: [../part]
configurations: [fields.yaml]
crds: [crd.json]
commonAnnotations: &notes
  date: 2020-01-01
  time: 1:30
  words: "é 🌳 \\N \\L \\t \\\\u0041"
  "y": "yes"
  number: "1e3"
  folded: >
    one
    two
generatorOptions:
  annotations:
    <<: *notes
    date: later
images: [{{name: web, newTag: "1.10"}}]
replicas: [{{name: web, count: 3}}]
configMapGenerator:
- {{name: g, files: [k=data/a.txt, alias.txt], envs: [a.env], literals: [A=b c], options: {{immutable: yes}}}}
patchesStrategicMerge:
- merge.yaml
- '{PATCH % "paused: true"}'
- |
  {PATCH % "minReadySeconds: 4"}
patches:
- {{path: patch.json, target: {{kind: Deployment}}}}
replacements: [{{path: replace.yaml}}]
""",
    "prod/fields.yaml": "namePrefix: [{path: spec/name, kind: Other}]",
    "prod/crd.json": "{}",
    "prod/data/a.txt": "text\n",
    "prod/a.env": "B=c\n",
    "prod/merge.yaml": PATCH % "revisionHistoryLimit: 2",
    "prod/patch.json": '[{"op": "add", "path": "/spec/progressDeadlineSeconds", "value": 9}]',
    "prod/replace.yaml": "{source: {kind: Deployment}, targets: [{select: {name: x}, fieldPaths: [data.a]}]}",
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize("confined", [True, False])
def test_an_ordinary_overlay_renders_as_with_kustomize_and_is_left_as_it_was(
    tmp_path, monkeypatch, encoding, newline, confined
):
    if confined:
        monkeypatch.delenv("PYTHONPATH")
    saved = {
        name: text.replace("\n", newline).encode(encoding if "ustomization" in name else "utf-8")
        for name, text in ORDINARY.items()
    }
    source = write(tmp_path / "source", saved)
    (source / "linked").symlink_to(source / "base")
    (source / "prod/alias.txt").symlink_to("data/a.txt")
    before = {path: path.lstat().st_ctime_ns for path in source.rglob("*")}
    theirs = subprocess.check_output([programs()["kustomize"], "build", source / "prod"])
    assert render(source, directory="prod") == list(yaml.safe_load_all(theirs))
    assert {path: path.lstat().st_ctime_ns for path in source.rglob("*")} == before
