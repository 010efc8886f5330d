"""The examples and the quickstart run as written."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest
import yaml

from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import Lab
from tests.support.api import eventually
from tests.support.argocd import install_argocd_crds
from tests.support.cluster import check_status
from tests.support.docs import PAGES, examples, undocumented_keys
from tests.support.operators import install_operators
from tests.support.paths import DOCS
from tests.support.widgets import install_crd


def quickstart_steps():
    """Each `sh` block, with the `text` block after it that shows its output, or the empty string."""
    block = r"((?:(?!```).*\n)*)```\n"
    return re.findall(rf"```sh\n{block}(?:\n```text\n{block})?", (DOCS / "start/quickstart.md").read_text())


def is_shown_by(shown, output):
    """In the page, `...` stands for any text. The width of columns does not count."""
    pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
    return re.fullmatch(pattern, " ".join(output.split())) is not None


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
        for document in (document for document in documents if document["apiVersion"].startswith("hedgerow.dev/")):
            address = document["kind"], document["metadata"].get("namespace", ""), document["metadata"]["name"]
            if document.get("spec", {}).get("suspend"):  # its source is on no server here
                own_cluster.reason(*address, "Suspended")
            else:
                eventually(lambda at=address: check_status(own_cluster.admin.get(*at))["Ready"]["status"] == "True")
    if "metrics" in values:  # the next page's test may read them
        own_cluster.lab.upgrade({})
