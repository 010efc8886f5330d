import pytest

from tests.support.family import Family


@pytest.fixture
def family(cluster):
    return Family(cluster)
