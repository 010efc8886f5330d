"""The docs stay true: their links lead somewhere, and the reference pages cover what exists."""

import importlib
import pkgutil
import re

import pytest

from hedgerow import api
from hedgerow.analysis.who.paths import AccessRoute
from tests.support.command import hedgerow
from tests.support.docs import PAGES, examples, undocumented_keys
from tests.support.paths import DOCS, RISKY, ROOT
from tools.generate_docs import CHART, generated_pages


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


def test_the_index_and_the_site_list_every_page():
    pages = {page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md")}
    assert set(re.findall(r"[\w/-]+\.md", (ROOT / "mkdocs.yml").read_text())) == pages
    assert set(re.findall(r"\(([\w/-]+\.md)", (DOCS / "README.md").read_text())) == pages - {"README.md"}


def test_the_generated_pages_are_current():
    stale = [page.name for page, content in generated_pages().items() if page.read_text() != content]
    assert stale == [], "Run `make generate`."


def test_every_label_annotation_and_finalizer_is_documented():
    modules = [
        importlib.import_module(package.name) for package in pkgutil.walk_packages(api.__path__, f"{api.__name__}.")
    ]
    constants = {
        value for module in modules for name, value in vars(module).items() if name.isupper() and type(value) is str
    }
    keys = {constant for constant in constants if re.fullmatch(r"[a-z0-9.-]+\.[a-z]+/[\w.-]*", constant)}
    assert "hedgerow.dev/managed" in keys, "the scan has lost the constants"
    ours = r"(?:audit\.)?hedgerow\.dev/[a-z][a-z0-9-]*"
    keys |= {key for path in (CHART / "templates").iterdir() for key in re.findall(ours, path.read_text())}
    keys.discard("hedgerow.dev/v1alpha1")
    page = (DOCS / "reference/annotations.md").read_text()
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
        ("audit", [], RISKY.read_text(), 1),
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
    page = DOCS / "inspect/who.md"
    (manifests,) = examples(page)
    shown = re.findall(r"```sh\nhedgerow (.*)\n```\n\n```text\n((?:(?!```).*\n)*)", page.read_text())
    assert len(shown) == 2
    for command, output in shown:
        arguments = command.replace("team.yaml", "-").split()
        assert hedgerow(*arguments, stdin=manifests).stdout == output
        assert undocumented_keys("who", hedgerow(*arguments, "-o", "json", stdin=manifests).stdout) == set()
    routes = (DOCS / "reference/who-routes.md").read_text()
    assert [each for each in AccessRoute if f"| `{each}` |" not in routes] == []


def test_every_documented_metric_exists():
    page = DOCS / "reference/metrics.md"
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    defined = set(re.findall(r'(?:_gauge|_counter|Gauge)\(\s*"(\w+)"', source))
    defined |= set(re.findall(r'Histogram\(\s*"hedgerow_(\w+)"', source))
    assert {each.removesuffix("_total") for each in re.findall(r"hedgerow_(\w+)", page.read_text())} == defined
