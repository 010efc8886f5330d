import pytest

from hedgerow.lab.lab import NAMESPACE, Lab, NodeOptions
from tests.support.cluster import Cluster
from tests.support.command import as_admin
from tests.support.pods import RESTRICTED


@pytest.fixture(scope="module")
def empty_node(tmp_path_factory):
    """A node with the image at hand, and nothing installed."""
    lab = Lab(tmp_path_factory.mktemp("node"))
    lab.up(node=NodeOptions(install=False))
    try:
        yield Cluster(lab)
    finally:
        lab.down()


@pytest.fixture(scope="module")
def cluster(empty_node):
    """Installed as users do it, with every feature, where Pods must pass `restricted`."""
    empty_node.admin.create("Namespace", "", NAMESPACE, labels=RESTRICTED)
    as_admin(
        empty_node,
        "install",
        "--features=all",
        "--set=sharing.restartWorkloads=true,sharing.imagePullSecrets=true",
        "--set=networkPolicy.enabled=true,networkPolicy.apiServer[0].ipBlock.cidr=10.200.0.1/32",
        "--timeout=2m",
    )
    return empty_node
