"""The docs stay true: their examples and the quickstart run, and the reference pages cover what exists."""

import importlib
import json
import os
import pkgutil
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from hedgerow import api
from hedgerow.analysis.who.paths import Route
from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import Lab
from tests.support.api import eventually
from tests.support.argocd import install_argocd_crds
from tests.support.cluster import check_status
from tests.support.command import hedgerow
from tests.support.operators import install_operators
from tests.support.widgets import install_crd
from tools.generate_docs import CHART, generated_pages

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def examples(page):
    return list(map(dedent, re.findall(r"^ *```yaml\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)))


def quickstart_steps():
    """Each `sh` block, with the `text` block after it that shows its output, or the empty string."""
    block = r"((?:(?!```).*\n)*)```\n"
    return re.findall(rf"```sh\n{block}(?:\n```text\n{block})?", (DOCS / "quickstart.md").read_text())


def is_shown_by(shown, output):
    """In the page, `...` stands for any text. The width of columns does not count."""
    pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
    return re.fullmatch(pattern, " ".join(output.split())) is not None


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def undocumented_keys(command, output):
    """The keys of a command's JSON that neither its section of json.md nor the introduction names."""
    introduction, *sections = (DOCS / "json.md").read_text().split("\n## ")
    (section,) = (each for each in sections if each.startswith(f"{command}\n"))
    return keys_in(json.loads(output)) - set(re.findall(r"[`.](\w+)(?=`)", introduction + section))


@pytest.fixture
def quickstart_shell(tmp_path):
    """Runs commands in a folder that looks like a checkout after `make setup`, and ends the lab that they start."""
    (tmp_path / ".venv").symlink_to(sys.prefix)
    environment = {**os.environ, "KUBECACHEDIR": str(tmp_path / "cache"), "PWD": str(tmp_path)}
    exports = []

    def run(script):
        whole = "\n".join([*exports, script])
        exports.extend(line for line in script.splitlines() if line.startswith("export "))
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["bash", "-euc", whole], text=True, **options)

    yield run
    with suppress(HedgerowError):
        Lab(tmp_path / ".lab").down()


# This comes before the tests that use `own_cluster`, so that the two labs never run at once.
def test_the_quickstart_works_as_written(quickstart_shell):
    (setup, _), *steps, (clean_up, _) = quickstart_steps()
    assert setup == "make setup\n"  # which made the environment that this test runs in
    for script, shown in steps:
        result = quickstart_shell(script)
        assert (result.returncode != 0) == shown.startswith("Error"), script + result.stdout
        assert not shown or is_shown_by(shown, result.stdout), script + result.stdout
    for command, target in (("tree", "shop"), ("why", "resourcequota/budget -n shop-dev")):
        assert undocumented_keys(command, quickstart_shell(f"hedgerow {command} {target} -o json").stdout) == set()
    assert quickstart_shell(clean_up).returncode == 0


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_apply_and_become_ready(own_cluster, page, request):
    """Chart values are applied by helm and manifests by kubectl, in the order of the page."""
    if "argoproj.io/v1alpha1" in page.read_text():
        install_argocd_crds(own_cluster, request.getfixturevalue("upstream"))
    if "resources.azure.com/" in page.read_text():
        install_operators(own_cluster, request.getfixturevalue("upstream"), "azure-service-operator")
    if "prometheusRule: true" in page.read_text():
        for kind in ("PrometheusRule", "ServiceMonitor"):
            install_crd(own_cluster.admin, kind, group="monitoring.coreos.com")
    values = {}
    for example in examples(page):
        documents = list(yaml.safe_load_all(example))
        if "apiVersion" not in documents[0]:
            values |= documents[0]
            own_cluster.lab.upgrade(values)
            continue
        own_cluster.lab.admin.run("kubectl", "apply", "-f-", stdin=example)
        for document in (each for each in documents if each["apiVersion"].startswith("hedgerow.dev/")):
            address = document["kind"], document["metadata"].get("namespace", ""), document["metadata"]["name"]
            if document.get("spec", {}).get("suspend"):  # its source is on no server here
                own_cluster.reason(*address, "Suspended")
            else:
                eventually(lambda at=address: check_status(own_cluster.admin.get(*at))["Ready"]["status"] == "True")
    if "metrics" in values:  # the next page's test may read them
        own_cluster.lab.upgrade({})


def anchors(page):
    prose = re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", prose)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    def is_broken(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert list(filter(is_broken, re.findall(r"\]\((?!https?:)([^)]+)", page.read_text()))) == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name}" not in readme] == []


def test_the_generated_pages_are_current():
    stale = [page.name for page, content in generated_pages().items() if page.read_text() != content]
    assert stale == [], "Run `make generate`."


def test_every_label_annotation_and_finalizer_is_documented():
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(api.__path__, f"{api.__name__}.")]
    constants = {
        value for each in modules for name, value in vars(each).items() if name.isupper() and type(value) is str
    }
    keys = {each for each in constants if re.fullmatch(r"[a-z0-9.-]+\.[a-z]+/[\w.-]*", each)}
    assert "hedgerow.dev/managed" in keys, "the scan has lost the constants"
    ours = r"(?:audit\.)?hedgerow\.dev/[a-z][a-z0-9-]*"
    keys |= {key for each in (CHART / "templates").iterdir() for key in re.findall(ours, each.read_text())}
    keys.discard("hedgerow.dev/v1alpha1")
    page = (DOCS / "annotations.md").read_text()
    # A key that ends in a slash is a prefix, and one that starts with a dot is a suffix.
    assert sorted(key for key in keys if (key if key.endswith("/") else f"{key}`") not in page) == []
    assert set(re.findall(ours, page)) - keys == set()


SHARED_SECRET = """
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata: {name: db, namespace: a}
spec: {name: db, to: {names: [b]}}
---
{apiVersion: hedgerow.dev/v1alpha1, kind: Import, metadata: {name: db, namespace: b}, spec: {from: a}}
---
{apiVersion: hedgerow.dev/v1alpha1, kind: Import, metadata: {name: db, namespace: c}, spec: {from: a}}
"""
POWERFUL_BUNDLE = """
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
"""


@pytest.mark.parametrize(
    ("command", "flags", "manifests", "code"),
    [
        ("audit", [], (ROOT / "tests" / "insight" / "risky.yaml").read_text(), 1),
        ("diff", ["--offline"], SHARED_SECRET, 1),
        ("plan", ["-n", "a"], POWERFUL_BUNDLE, 0),
    ],
    ids=["audit", "diff", "plan"],
)
def test_json_keys_are_documented(command, flags, manifests, code, tmp_path):
    (tmp_path / "input.yaml").write_text(manifests)
    output = hedgerow(command, tmp_path / "input.yaml", *flags, "-o", "json", expect=code).stdout
    assert undocumented_keys(command, output) == set()


def test_the_page_on_who_shows_what_it_prints_and_its_keys_are_documented():
    page = DOCS / "who.md"
    (manifests,) = examples(page)
    shown = re.findall(r"```sh\nhedgerow (.*)\n```\n\n```text\n((?:(?!```).*\n)*)", page.read_text())
    assert len(shown) == 2
    for command, output in shown:
        arguments = command.replace("team.yaml", "-").split()
        assert hedgerow(*arguments, stdin=manifests).stdout == output
        assert undocumented_keys("who", hedgerow(*arguments, "-o", "json", stdin=manifests).stdout) == set()
    assert [each for each in Route if f"| `{each}` |" not in page.read_text()] == []


def test_every_documented_metric_exists():
    page = DOCS / "operations.md"
    source = "".join(each.read_text() for each in (ROOT / "src").rglob("*.py"))
    defined = set(re.findall(r'(?:_gauge|_counter|Gauge)\(\s*"(\w+)"', source))
    defined |= set(re.findall(r'Histogram\(\s*"hedgerow_(\w+)"', source))
    assert {each.removesuffix("_total") for each in re.findall(r"hedgerow_(\w+)", page.read_text())} == defined
