import asyncio
import json

import pytest

from hedgerow.kube.discovery import Discovery
from hedgerow.kube.errors import error_from, parse_status

METRICS, DOWN = "custom.metrics.k8s.io", "down.example"
POD = {"resource": "pods", "responseKind": {"kind": "Pod"}, "scope": "Namespaced", "verbs": ["list"]}
LOAD = {"subresource": "load", "responseKind": {"kind": "MetricValueList"}, "verbs": ["get"]}


def aggregated(**parent):
    resources = [{"resource": "pods", "scope": "Namespaced", "subresources": [LOAD], **parent}]
    groups = [
        {"metadata": {"name": METRICS}, "versions": [{"version": "v1", "resources": resources}]},
        {"metadata": {"name": DOWN}, "versions": [{"version": "v1", "freshness": "Stale"}]},
    ]
    core = {"metadata": {}, "versions": [{"version": "v1", "resources": [POD]}]}
    return {"/api": {"items": [core]}, "/apis": {"items": groups}}


OLDER = {
    "/api": {"versions": ["v1"]},
    "/apis": {"groups": [{"versions": [{"groupVersion": f"{group}/v1"}]} for group in (METRICS, DOWN)]},
    "/api/v1": {"resources": [{"name": "pods", "kind": "Pod", "namespaced": True, "verbs": ["list"]}]},
    f"/apis/{METRICS}/v1": {"resources": [{"name": "pods/load", "kind": "MetricValueList", "namespaced": True}]},
}


class Answers(dict):
    async def request(self, method, path, **options):
        if path not in self:
            raise error_from(parse_status(503, b""))
        return json.dumps(self[path]).encode()


@pytest.mark.parametrize("answers", [aggregated(), aggregated(verbs=None, responseKind={"kind": ""}), OLDER])
def test_a_subresource_without_its_parent_is_no_resource(answers):
    discovery = Discovery(Answers(answers))
    assert [(served.resource, served.listable) for served in asyncio.run(discovery.everything())] == [("pods", True)]
    versions = [f"{METRICS}/v1", f"{METRICS}/v1/MetricValueList", f"{DOWN}/v1", "v1", "v1/Pod"]
    assert asyncio.run(discovery.api_versions()) == versions
