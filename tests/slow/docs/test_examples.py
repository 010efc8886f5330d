"""The examples and the quickstart run as written."""

import sys

import pytest
import yaml

from tests.support.api import eventually
from tests.support.argocd import install_argocd_crds
from tests.support.cluster import check_status
from tests.support.docs import PAGES, examples, undocumented_keys
from tests.support.operators import install_operators
from tests.support.walkthrough import Shell, steps_of
from tests.support.widgets import install_crd


@pytest.fixture
def checkout(tmp_path):
    """A shell in a folder that looks like a checkout after `make setup`."""
    (tmp_path / ".venv").symlink_to(sys.prefix)
    with Shell(tmp_path) as shell:
        yield shell


# This comes before the tests that use `own_cluster`, so that the two labs never run at once.
def test_the_quickstart_works_as_written(checkout):
    setup, *steps, clean_up = steps_of("start/quickstart.md")
    assert setup.script == "make setup\n"  # which made the environment that this test runs in
    for step in steps:
        checkout.follow(step)
    for command, target in (("tree", "shop"), ("why", "resourcequota/budget -n shop-dev")):
        assert undocumented_keys(command, checkout.run(f"hedgerow {command} {target} -o json").stdout) == set()
    checkout.follow(clean_up)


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
    if values.keys() & {"metrics", "watchNamespaces"}:  # the next page's test may read them, or use any namespace
        own_cluster.lab.upgrade({})
