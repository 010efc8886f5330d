"""What a noisy tenant gets. How little the others notice is measured by `make bench ARGS=noise`."""

import base64
import signal

import pytest

from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.processes import Daemon, wait_until
from tests.support import noise
from tests.support.api import eventually
from tests.support.certificates import read_by_openssl
from tests.support.installs import Tenant
from tests.support.pair import Pair
from tests.support.replicas import probe


def test_a_wide_role_is_planned_while_another_tenant_shares(cluster, pair):
    tenant = Tenant(cluster).account()
    for install in noise.wide_installs(tenant.here, 1):
        tenant.user.post(install)
    assert pair.share()
    assert "names and rules of the install" in tenant.message("TooLarge", "wide-0")
    tenant.edit("wide-0", source=tenant.source("narrower", noise.wide_role(20)))
    plan = tenant.reason("MissingPermissions", "wide-0")["status"]["plan"]
    assert "402 rules needed" in plan["summary"] and len(plan["needed"]) == 200
    tenant.uninstall("wide-0")


def test_equal_imports_of_many_exports_each_report_every_copy(cluster, pair):
    for export in noise.exports(pair.home, 34, to={"names": [pair.there]}):
        pair.owner.post(export)
    for each in noise.imports(pair.there, pair.home, 3):
        pair.tenant.post(each)
    for secret in noise.secrets(pair.home, 3):
        pair.owner.post(secret)
    for name in ("import-0", "import-2"):
        eventually(lambda name=name: pair.imported("Placed", name)["status"]["counts"] == {"placed": 3, "failed": 0})
    before = pair.copy("secret-0")
    pair.tenant.delete("Import", pair.there, "import-0")
    cluster.idle()
    assert pair.copy("secret-0") == before and pair.imported("Placed", "import-2")
    pair.owner.delete("Export", pair.home)
    eventually(lambda: not pair.tenant.names("Secret", pair.there))


def test_bundles_of_one_source_share_its_encoding_and_each_has_its_own_password(cluster, tmp_path):
    here, user = cluster.team()
    for bundle in noise.bundles(here, 4, "pkcs12"):
        user.post(bundle)
    cluster.idle()
    before = cluster.metric("hedgerow_bundle_renders")
    user.post(noise.roots(here, 300))
    for number in range(4):
        cluster.reason("NamespacedBundle", here, f"bundle-{number}", "Placed")
    assert cluster.metric("hedgerow_bundle_renders") == before + 1
    (tmp_path / "store").write_bytes(base64.b64decode(user.get("ConfigMap", here, "bundle-3")["binaryData"]["store"]))
    assert len(read_by_openssl(tmp_path / "store", "p3")) == 300
    assert cluster.metric("hedgerow_event_loop_lag_seconds_count") > 0


@pytest.mark.parametrize(
    ("path", "schema"),
    [
        (f"/apis/coordination.k8s.io/v1/namespaces/{NAMESPACE}/leases/hedgerow", "hedgerow-lease"),
        ("/api/v1/namespaces/default/secrets", "hedgerow"),
    ],
)
def test_the_api_server_gives_the_operator_its_own_flow(cluster, path, schema):
    stored = cluster.admin.request("GET", f"/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas/{schema}")
    assert [condition["status"] for condition in stored["status"]["conditions"] if condition["type"] == "Dangling"] == [
        "False"
    ]
    for user, matches in ((cluster.operator(), True), (cluster.user(), False)):
        headers = user._session.get(user._server + path).headers
        assert (headers["X-Kubernetes-PF-FlowSchema-UID"] == stored["metadata"]["uid"]) == matches


BLOCKABLE = """
import signal, hedgerow.operator.main
signal.signal(signal.SIGUSR1, lambda *_: signal.sigwait([signal.SIGUSR2]))
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
hedgerow.operator.main.main()
"""


def test_the_lease_is_renewed_while_the_event_loop_stands_still(cluster):
    lab, pair, renewals = cluster.lab, Pair(cluster), set()

    def renewed_for_longer_than_it_lasts():
        renewals.add(cluster.admin.get("Lease", NAMESPACE, "hedgerow")["spec"]["renewTime"])
        return len(renewals) > 8

    with cluster.operator_stopped():
        (command, environment), daemon = lab.operator_command(), Daemon(lab.folder, "blockable")
        daemon.start([*command[:2], "-c", BLOCKABLE, *command[4:], "--lease-seconds=6"], environment)
        try:
            wait_until("it leads", lambda: probe(lab.ports.metrics, "/readyz?leading") == 200, daemon)
            daemon.process().send_signal(signal.SIGUSR1)
            eventually(renewed_for_longer_than_it_lasts)
            daemon.process().send_signal(signal.SIGUSR2)
            assert pair.share()
            assert cluster.metric("hedgerow_event_loop_lag_seconds_sum") > 3
            assert "lost the lease" not in daemon.log.read_text()
        finally:
            daemon.stop(grace_seconds=15)
