import pytest

from tests.support.charts import ChartTenant
from tests.support.cluster import refusal
from tests.support.installs import Tenant


def suspended_afterwards(tenant):
    """Or its installs would poll a server that has gone, for as long as the shared lab lives."""
    yield tenant
    admin = tenant.cluster.admin
    for name in admin.names("ScopedInstall", tenant.here):
        refusal(lambda name=name: admin.patch("ScopedInstall", tenant.here, name, spec={"suspend": True}))


@pytest.fixture
def tenant(cluster):
    yield from suspended_afterwards(Tenant(cluster))


@pytest.fixture
def team(cluster, web, monkeypatch):
    yield from suspended_afterwards(ChartTenant(cluster, web, monkeypatch))
