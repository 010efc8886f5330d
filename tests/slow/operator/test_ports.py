"""Who gets an answer from the operator's ports, with no value set. The last test sets one."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import requests

from hedgerow.lab.control_plane import API_SERVER_USER
from hedgerow.lab.processes import Daemon, free_ports
from tests.support.api import eventually
from tests.support.certificates import authority
from tests.support.cluster import refusal, running_cluster, scrape
from tests.support.command import as_user
from tests.support.pair import Pair


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("defaults"), {"metrics": {}}) as running:
        yield running


def call_webhook(cluster, path, **options):
    return cluster.call_operator("POST", cluster.lab.ports.webhook, path, json={}, **options).status_code


def test_prometheus_scrapes_as_the_service_monitor_would_have_it(cluster, tmp_path):
    program = shutil.which("prometheus", path=str(Path(sys.executable).parent)) or shutil.which("prometheus")
    if not program:
        pytest.skip("prometheus is not on the PATH; Debian has it, and .ci/run fetches it")
    job = {
        "job_name": "hedgerow",
        "scheme": "https",
        "authorization": {"credentials": cluster.scraper_token},
        "tls_config": {"ca_file": str(cluster.served_certificate())},
        "static_configs": [{"targets": [f"127.0.0.1:{cluster.lab.ports.metrics_auth}"]}],
    }
    (tmp_path / "config.yaml").write_text(json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}))
    prometheus, (port,) = Daemon(tmp_path, "prometheus"), free_ports(1)
    flags = ["--config.file=config.yaml", "--storage.tsdb.path=data", f"--web.listen-address=127.0.0.1:{port}"]
    prometheus.start([program, *flags], {})
    try:
        query = "/api/v1/query?query=hedgerow_leader==1"
        eventually(lambda: "hedgerow_leader" in scrape(port, query).text, 30, requests.ConnectionError)
    finally:
        prometheus.stop()


def test_the_metrics_need_a_token_that_may_get_them_and_the_probes_need_none(cluster):
    def ask(token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return cluster.call_operator("GET", cluster.lab.ports.metrics_auth, "/metrics", headers=headers)

    cluster.admin.create("ServiceAccount", here := cluster.namespace(), "app")
    of_a_tenant = cluster.lab.admin.run("kubectl", "create", "token", "app", "-n", here).strip()
    refused = [ask(each) for each in (None, "unknown", of_a_tenant)]
    assert [each.status_code for each in refused] == [401, 401, 403] and "hedgerow-metrics-reader" in refused[2].text
    eventually(lambda: "hedgerow_leader 1" in ask(cluster.scraper_token).text)
    assert [scrape(cluster.lab.ports.metrics, each).status_code for each in ("/metrics", "/readyz")] == [403, 200]
    assert 429 in {ask(str(number)).status_code for number in range(90)}
    assert ask(cluster.scraper_token).ok


def test_the_webhook_answers_only_under_its_key_and_a_key_that_an_outage_shows_is_soon_void(cluster):
    pair = Pair(cluster)
    names = (f"/{each}.hedgerow.dev" for each in ("authors", "stamps", "reviews", "budgets"))
    assert {call_webhook(cluster, each) for each in ("/validate", "/amend", "/budgets", *names)} == {403}
    shown = cluster.webhook_path()
    assert call_webhook(cluster, shown) == 400
    assert not pair.owner.can("get", "validatingwebhookconfigurations.admissionregistration.k8s.io", name="hedgerow")
    with cluster.operator_stopped():
        assert "failed calling webhook" in refusal(pair.export)
        assert "reviews.hedgerow.dev" not in as_user(cluster, pair.owner, "ns", "list", expect=1).stderr
    eventually(lambda: call_webhook(cluster, shown) == 403)
    assert pair.share()


def test_with_a_client_ca_the_key_is_not_enough(cluster, tmp_path):
    plane = cluster.lab.control_plane
    cluster.lab.upgrade({"webhook": {"clientCA": plane.authority.read_text(), "clientNames": [API_SERVER_USER]}})
    assert Pair(cluster).share()
    (tmp_path / "tenant.pem").write_bytes(b"".join(plane.credentials("tenant")))
    (tmp_path / "stranger.pem").write_bytes(b"".join(authority(API_SERVER_USER)))
    assert call_webhook(cluster, cluster.webhook_path(), cert=str(tmp_path / "tenant.pem")) == 403
    for certificate in (None, str(tmp_path / "stranger.pem")):
        with pytest.raises(requests.ConnectionError):
            call_webhook(cluster, cluster.webhook_path(), cert=certificate)
