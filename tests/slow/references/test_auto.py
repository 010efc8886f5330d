"""`presets: auto` on a lab of its own, with each preset's examples under CRDs that take any fields."""

import pytest
import yaml

from hedgerow.api.references import ANNOTATED
from hedgerow.api.uses import POD_SPECS
from tests.support.api import eventually
from tests.support.cluster import refusal, rule, running_cluster
from tests.support.command import hedgerow
from tests.support.examples import EXAMPLES
from tests.support.memory import merged
from tests.support.uses import ingress, workload
from tests.support.widgets import FREE

NETWORKS = "network-attachment-definitions.k8s.cni.cncf.io"
TARGETS = {
    NETWORKS: "NetworkAttachmentDefinition",
    "elasticsearches.elasticsearch.k8s.elastic.co": "Elasticsearch",
    "certificates.cert-manager.io": "Certificate",
}
VALID = {
    **{resource: workload(resource) for resource in POD_SPECS},
    "ingresses.networking.k8s.io": {"spec": ingress("ours.test")},
    "services": {"spec": {"ports": [{"port": 80}]}},
}


def define(admin, resource, kind):
    plural, _, group = resource.partition(".")
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": FREE}}
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": [version]}
    approval = {"api-approved.kubernetes.io": "unapproved, for a test"}
    admin.create("CustomResourceDefinition", "", resource, annotations=approval, spec=spec)


def write(user, resource, body, **query):
    plural, _, group = resource.partition(".")
    version = f"{group}/v1" if group else "v1"
    path = f"/{'apis' if group else 'api'}/{version}/namespaces/ours/{plural}"
    whole = merged(VALID.get(resource, {}), {**body, "apiVersion": version})
    return refusal(lambda: user.request("POST", path, whole, **query))


def tried(user, example):
    return write(user, example.ref.resource, example.body, dryRun="All")


def is_refused(user, example):
    assert "may not write it" in tried(user, example), example
    return True


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    values = {"references": {"presets": "auto", "referenceGrants": False}, "hostnames": {"enabled": False}}
    with running_cluster(tmp_path_factory.mktemp("auto"), values, in_order=True) as cluster:
        kinds = {example.ref.resource: example.object["kind"] for example in EXAMPLES} | TARGETS
        for resource in kinds.keys() - {*ANNOTATED, *POD_SPECS}:
            define(cluster.admin, resource, kinds[resource])
        for name in ("ours", "theirs"):
            cluster.namespace_once(name)
        cluster.tenant = cluster.bind(cluster.user(), "admin", "ours")
        cluster.grant(cluster.tenant, "ours", *(rule("create", resource) for resource in kinds))
        for example in (example for example in EXAMPLES if example.refused):
            eventually(lambda example=example: is_refused(cluster.tenant, example), seconds=120)
        yield cluster


def test_each_preset_refuses_once_its_crd_is_there(lab):
    for example in (example for example in EXAMPLES if example.refused):
        assert f"\n- {example.refused} " in tried(lab.tenant, example), example
    certificate = {"kind": "Certificate", "metadata": {"name": "it"}, "spec": {"issuerRef": {"kind": "ClusterIssuer"}}}
    assert "No ClusterExport" in write(lab.tenant, "certificates.cert-manager.io", certificate, dryRun="All")


def test_cert_manager_may_still_renew_what_a_tenant_may_not_order(lab):
    orders = "orders.acme.cert-manager.io"
    order = {"kind": "Order", "metadata": {"name": "it"}, "spec": {"issuerRef": {"kind": "ClusterIssuer", "name": "a"}}}
    controller = lab.grant(lab.user(), "", rule("create update", orders) | {"resources": ["orders", "orders/status"]})
    assert not write(controller, orders, order, dryRun="All")
    assert "No ClusterExport" in write(lab.admin, orders, order, dryRun="All")


def test_with_the_operator_down_what_crosses_nothing_is_admitted_and_a_pod_is_replaced(lab):
    spec = {"mode": "Reference", "resource": NETWORKS, "name": "fast", "to": {"names": ["ours"]}}
    lab.admin.create("Export", "theirs", "fast", spec=spec)
    deployment = workload("deployments.apps")
    deployment["spec"]["template"]["metadata"]["annotations"] = {"k8s.v1.cni.cncf.io/networks": "theirs/fast"}
    lab.tenant.create("Deployment", "ours", "app", **deployment)
    with lab.operator_stopped():
        said = {str(example): tried(lab.tenant, example) for example in EXAMPLES if not example.refused}
        assert {what: words for what, words in said.items() if words} == {}
        assert "failed calling" in refusal(lambda: lab.tenant.dry_run("Deployment", "ours", "new", **deployment))
        lab.tenant.patch("Deployment", "ours", "app", spec={"replicas": 2})
        eventually(lambda: len(lab.admin.list("Pod", "ours")) == 2)


def test_what_convert_prints_for_stored_references_admits_them_again(lab):
    examples = {example.preset: example for example in EXAMPLES if example.refused and "." in example.ref.resource}
    lab.lab.upgrade({"references": {"presets": [{"name": "auto", "action": "Warn"}]}, "hostnames": {"enabled": False}})
    for name, example in examples.items():
        body = {**example.body, "metadata": {**example.body["metadata"], "name": name}}
        eventually(lambda example=example, body=body: not write(lab.tenant, example.ref.resource, body))
    eventually(lambda: lab.metric("hedgerow_reference_violations", policy="preset:ingress-nginx", namespace="ours"))
    printed = hedgerow("convert", "--from", "usage", KUBECONFIG=lab.lab.admin.kubeconfig, expect=None).stdout
    lab.lab.upgrade({"references": {"presets": "auto"}, "hostnames": {"enabled": False}})
    eventually(lambda: all(tried(lab.tenant, example) for example in examples.values()))
    for consent in yaml.safe_load_all(printed):
        lab.admin.post(consent)
        lab.reason(consent["kind"], consent["metadata"].get("namespace", ""), consent["metadata"]["name"], "Exported")
    assert [(name, said) for name, example in examples.items() if (said := tried(lab.tenant, example))] == []
    eventually(lambda: lab.metric("hedgerow_reference_violations") == 0)
