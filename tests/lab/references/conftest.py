import pytest

from tests.support.operators import RESOURCES, install_operators
from tests.support.pair import Pair


@pytest.fixture(scope="session")
def operators(cluster, upstream):
    install_operators(cluster, upstream, *RESOURCES)


@pytest.fixture
def pair(cluster, operators):
    return Pair(cluster)
