from tests.support.command import as_admin
from tests.support.installs import config_map


def test_release_shows_what_it_would_let_go_and_asks_first(cluster, tenant):
    tenant.account().install(tenant.source("v1", config_map("x")))
    held = tenant.reason("Installed")["metadata"]
    asked = as_admin(cluster, "release", expect=2)
    assert f"app in {tenant.here}" in asked.stdout and "--yes" in asked.stderr
    assert "(server dry run)" in as_admin(cluster, "release", "--dry-run=server").stdout
    assert tenant.reason("Installed")["metadata"]["finalizers"] == held["finalizers"]
