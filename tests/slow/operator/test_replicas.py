"""Election, shutdown, the webhook's certificate, and what the process insists on at start."""

import base64
import json
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPSConnection

from hedgerow.lab.lab import NAMESPACE
from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.operators import CREDENTIAL, GROUPS, install_operators
from tests.support.pair import Pair
from tests.support.proxy import failure
from tests.support.replicas import behind_proxy, probe, replica


def holder(cluster):
    return cluster.admin.get("Lease", NAMESPACE, "hedgerow")["spec"].get("holderIdentity")


def webhook_connection(cluster):
    configured = cluster.admin.get("ValidatingWebhookConfiguration", "", "hedgerow")["webhooks"][0]
    trusted = ssl.create_default_context(cadata=base64.b64decode(configured["clientConfig"]["caBundle"]).decode())
    return closing(HTTPSConnection("127.0.0.1", cluster.lab.ports.webhook, context=trusted, timeout=10))


def answer_to_nonsense(cluster, connection):
    connection.request("POST", cluster.webhook_path(), b"nonsense")
    with connection.getresponse() as answer:
        answer.read()
        return answer


def test_the_webhook_answers_nonsense_with_400_and_keeps_the_connection(own_cluster):
    with webhook_connection(own_cluster) as connection:
        answer = answer_to_nonsense(own_cluster, connection)
    assert (answer.status, answer.will_close) == (400, False)


def test_a_stopping_webhook_ends_connections_between_calls_and_finishes_a_call_that_has_begun(own_cluster):
    with (
        ThreadPoolExecutor() as pool,
        webhook_connection(own_cluster) as begun,
        webhook_connection(own_cluster) as busy,
    ):
        begun.request("POST", own_cluster.webhook_path(), b"non", {"Content-Length": "8"})
        answer_to_nonsense(own_cluster, busy)
        stopping = pool.submit(own_cluster.lab.stop_operator)
        try:
            eventually(lambda: answer_to_nonsense(own_cluster, busy).will_close)
            begun.send(b"sense")
            assert begun.getresponse().status == 400
        finally:
            stopping.result()
            own_cluster.lab.start_operator()


def test_a_clean_stop_gives_up_the_lease(own_cluster):
    with own_cluster.operator_stopped():
        assert holder(own_cluster) is None
        lines = [json.loads(line) for line in own_cluster.lab.operator.log.read_text().splitlines()]
        assert lines[-1]["event"] == "stopped"


def test_a_leader_that_cannot_renew_steps_down_and_comes_back(own_cluster):
    pair = Pair(own_cluster)
    pair.share()
    with behind_proxy(own_cluster) as proxy:
        proxy.intercept = lambda request: failure(500) if "leases" in request.path else None
        eventually(lambda: own_cluster.metric("hedgerow_leader") == 0)
        pair.owner.rotate(pair.home, "db", password="second")
        pair.export("admitted-by-a-follower")
        assert pair.values() == {"password": "first"}
        proxy.intercept = lambda request: None
        eventually(lambda: pair.values() == {"password": "second"})


def test_the_certificate_is_rotated_and_replaced_without_a_restart_or_a_failed_call(own_cluster):
    pair, admin, address = Pair(own_cluster), own_cluster.admin, ("127.0.0.1", own_cluster.lab.ports.webhook)
    own_cluster.lab.upgrade({"webhook": {"certificateSeconds": 20}})
    served, failures = [ssl.get_server_certificate(address)], []

    def three_certificates():
        failures.append(refusal(lambda: pair.owner.dry_run("Export", pair.home, "x", spec={"name": "db"})))
        served.append(ssl.get_server_certificate(address))
        return len(set(served)) == 3

    admin.delete("Secret", NAMESPACE, "hedgerow-webhook-tls")
    eventually(three_certificates, seconds=60)
    assert set(failures) == {""}
    own_cluster.lab.upgrade({})


def test_a_wiped_ca_bundle_is_restored(own_cluster):
    admin = own_cluster.admin
    webhooks = admin.get("ValidatingWebhookConfiguration", "", "hedgerow")["webhooks"]
    del webhooks[0]["clientConfig"]["caBundle"]
    admin.patch("ValidatingWebhookConfiguration", "", "hedgerow", webhooks=webhooks)
    eventually(
        lambda: "caBundle" in admin.get("ValidatingWebhookConfiguration", "", "hedgerow")["webhooks"][0]["clientConfig"]
    )


def test_it_will_not_start_without_its_guards_unless_that_is_waived(own_cluster):
    lab = own_cluster.lab
    own_cluster.admin.delete("ValidatingAdmissionPolicyBinding", "", "hedgerow-copies")
    eventually(lambda: own_cluster.metric("hedgerow_guards_missing") == 1)
    lab.stop_operator()
    command, environment = lab.operator_command()
    result = subprocess.run(
        command, env={**environment, "INSECURE_NO_NAMESPACE_ISOLATION": "yes"}, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "hedgerow-copies. Install the whole chart" in result.stderr
    assert "Traceback" not in result.stderr
    with replica(lab, INSECURE_NO_NAMESPACE_ISOLATION="true") as waived:
        eventually(lambda: probe(lab.ports.metrics) == 200)
        assert own_cluster.metric("hedgerow_isolation_waived") == 1
        assert "INSECURE_NO_NAMESPACE_ISOLATION" in waived.log.read_text()
    lab.upgrade({})
    assert own_cluster.metric("hedgerow_guards_missing") == 0


def test_it_starts_and_serves_while_another_projects_conversion_webhook_is_down(own_cluster, upstream):
    admin, lab = own_cluster.admin, own_cluster.lab
    lab.upgrade({})
    install_operators(own_cluster, upstream, "azure-service-operator")
    own_cluster.namespace_once("manager")
    eventually(lambda: admin.create("ResourceGroup", "manager", "rg", annotations=CREDENTIAL, spec={"location": "x"}))
    broken = {"url": f"https://127.0.0.1:{lab.ports.webhook}/convert"}  # the lab's own, whose certificate is not named
    with own_cluster.operator_stopped():
        conversion = {"strategy": "Webhook", "webhook": {"conversionReviewVersions": ["v1"], "clientConfig": broken}}
        admin.patch("CustomResourceDefinition", "", GROUPS, spec={"conversion": conversion})
        eventually(lambda: "conversion webhook" in refusal(lambda: admin.get("ResourceGroup", "manager", "rg")))
    assert own_cluster.metric("hedgerow_cache_synced", resource=GROUPS) == 0
    assert Pair(own_cluster).share()
    admin.patch("CustomResourceDefinition", "", GROUPS, spec={"conversion": {"strategy": "None", "webhook": None}})
    eventually(lambda: own_cluster.metric("hedgerow_cache_synced", resource=GROUPS) == 1, seconds=90)
