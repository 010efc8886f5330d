"""Whose end a receiver is told."""

import pytest

from hedgerow.api.sharing import ImportStatus
from hedgerow.features.exchange.expiry import with_expiry
from tests.support.memory import World

ENDS = "2031-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("to", "is_told"),
    [
        ({"names": ["shop"]}, True),
        ({"all": True}, True),
        ({"names": ["games"]}, False),
        ({"all": True, "except": ["shop"]}, False),
    ],
)
def test_a_cluster_import_shows_the_end_only_of_an_export_that_reaches_one_of_its_namespaces(to, is_told):
    world = World("data shop games").add("Export", "data", "db", spec={"name": "db", "to": to, "expiresAt": ENDS})
    world.add("ClusterImport", "", "db", spec={"from": "data", "namespaces": {"names": ["shop", "data"]}})
    status = with_expiry(world, world.model("ClusterImport", "", "db"), ImportStatus())
    assert (status.expires_at == ENDS) == is_told
