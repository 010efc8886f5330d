"""Faults, load, upgrades, the docs' examples, comparisons with other programs, and all that needs a lab of its own."""

import pytest

from tests.support.cluster import running_cluster


@pytest.fixture(scope="module")
def own_cluster(tmp_path_factory):
    """A lab for one module, whose tests may upgrade or break it."""
    with running_cluster(tmp_path_factory.mktemp("own"), in_order=True) as running:
        yield running
