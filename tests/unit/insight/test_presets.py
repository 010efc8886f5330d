"""What `audit` makes of other operators' objects with no install, and what it says that it did not understand."""

import json

import pytest

from hedgerow.kube.documents import as_yaml
from tests.support.command import hedgerow

GATEWAY_API = "gateway.networking.k8s.io/v1"


def custom(api_version, kind, namespace, **spec):
    metadata = {"name": "it", **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def route(**parent):
    return custom(
        GATEWAY_API,
        "HTTPRoute",
        "shop",
        hostnames=["a.test"],
        parentRefs=[{"name": "it", "namespace": "edge", **parent}],
    )


def listener(name, **namespaces):
    return {"name": name, "allowedRoutes": {"namespaces": namespaces}}


CHOSEN = {"from": "Selector", "selector": {"matchLabels": {"kubernetes.io/metadata.name": "shop"}}}
GATEWAY = custom(
    GATEWAY_API, "Gateway", "edge", listeners=[listener("open", **{"from": "All"}), listener("chosen", **CHOSEN)]
)
BACKEND = custom(GATEWAY_API, "HTTPRoute", "shop", rules=[{"backendRefs": [{"name": "db", "namespace": "data"}]}])
GRANT = custom(
    "gateway.networking.k8s.io/v1beta1",
    "ReferenceGrant",
    "data",
    to=[{"group": "", "kind": "Service"}],
    **{"from": [{"group": "gateway.networking.k8s.io", "kind": "HTTPRoute", "namespace": "shop"}]},
)
PASSWORD = {"forProvider": {"passwordSecretRef": {"name": "db", "namespace": "data", "key": "a"}}}
DEFAULT_CONFIG = {"kind": "ClusterProviderConfig", "name": "default"}


def monitor(namespace, **selector):
    return custom("monitoring.coreos.com/v1", "ServiceMonitor", namespace, namespaceSelector=selector)


def audited(*documents):
    return json.loads(hedgerow("audit", "-", "-o", "json", stdin=as_yaml(*documents), expect=None).stdout)


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ([GATEWAY, route()], "open-target low"),
        ([GATEWAY, route(sectionName="open")], "open-target low"),
        ([GATEWAY, route(sectionName="chosen")], ""),
        ([BACKEND], "reference-without-consent medium"),
        ([BACKEND, GRANT], ""),
        ([monitor("shop", any=True)], "reference-without-consent medium"),
        ([monitor("shop", any=False, matchNames=["shop"])], ""),
        (
            [custom("grafana.integreatly.org/v1beta1", "GrafanaDashboard", "shop", allowCrossNamespaceImport=True)],
            "reference-without-consent",
        ),
        ([custom("rds.aws.upbound.io/v1beta1", "Instance", "", **PASSWORD)], ""),
        (
            [custom("rds.aws.m.upbound.io/v1beta1", "Instance", "shop", providerConfigRef=DEFAULT_CONFIG)],
            "open-cluster-resource low",
        ),
    ],
)
def test_findings(documents, expected):
    report = audited(*documents)
    found = [f"{finding['rule']} {finding['severity']}" for finding in report["findings"]]
    assert [text[: len(expected)] for text in found] == [expected] * bool(expected) and report["notUnderstood"] == []


def test_it_ends_with_what_it_did_not_understand():
    documents = [route(), monitor("kube-system", any=True), *(custom("a.example/v1", "Thing", name) for name in "ab")]
    assert {entry["what"]: entry["objects"] for entry in audited(*documents)["notUnderstood"]} == {
        "things.a.example": 2,
        "references to gateways/it in edge, which was not read": 1,
        "references from kube-system, which is exempt": 1,
    }
    last = hedgerow("audit", "-", stdin=as_yaml(*documents)).stdout.splitlines()[-1]
    assert last.startswith("Not understood, or not judged: things.a.example (2); ")
    assert hedgerow("audit", "-", stdin=as_yaml(GATEWAY)).stdout.endswith("Every kind was understood.\n")
