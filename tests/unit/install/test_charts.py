"""What the renderer makes of a chart. No cluster is needed."""

import asyncio
import base64
import json
from datetime import timedelta

import bcrypt
import pytest

from hedgerow.kube.certificates import issue
from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import run_worker
from hedgerow.render.worker.olm_webhooks import with_webhooks
from tests.support.api import manifest
from tests.support.charts import chart, template
from tests.support.rendering import render, render_job, write
from tests.support.workloads import workload


def rendered(folder, files, previous=(), **values):
    job = render_job(write(folder, files), **values)
    job["order"]["previous"] = list(previous)
    return asyncio.run(run_worker("render", job))["manifests"]


def texts(secret):
    return {key: base64.b64decode(each).decode() for key, each in secret.get("data", {}).items()} | secret.get(
        "stringData", {}
    )


def test_a_generated_value_is_kept_wherever_it_appears_and_the_text_around_it_is_new(tmp_path):
    fields = {
        "word": "$word",
        "symbols": "randAscii 40",
        "file": 'printf "host=%s\\nuser=%s key=%s\\n" .Values.host (randAlpha 9) (randAlpha 9)',
        "generated": 'htpasswd "me" $word',
        "given": 'htpasswd "me" .Values.host',
    }
    head = "{{ $word := randAlphaNum 20 }}\n"
    (first,) = rendered(
        tmp_path, chart(a=head + template("a", "Secret", {"roll": "{{ randAlpha 9 }}"}, **fields)), host="one"
    )
    later = chart(a=head + template("a", "Secret", {"roll": "{{ randAlpha 9 }}"}, url='print "db://" $word', **fields))
    (second,) = rendered(tmp_path, later, [first], host="two")
    old, new = texts(first), texts(second)
    assert bcrypt.checkpw(b"two", new.pop("given").removeprefix("me:").encode())
    del old["given"]
    assert new == old | {"file": old["file"].replace("host=one", "host=two"), "url": f"db://{old['word']}"}
    assert first["metadata"]["annotations"] != second["metadata"]["annotations"]


def test_certificates_are_kept_together_until_a_name_changes_or_their_end_is_near(tmp_path):
    text = '{{ $ca := genCA "ca" 365 }}{{ $leaf := genSignedCert "leaf" nil (list .Values.host) 365 $ca }}\n'
    files = chart(a=text + template("a", "Secret", ca="$ca.Cert", crt="$leaf.Cert", key="$leaf.Key"))
    (first,) = rendered(tmp_path, files, host="one")
    assert texts(rendered(tmp_path, files, [first], host="one")[0]) == texts(first)
    ending = {**first, "stringData": texts(first) | {"ca": issue("ca", timedelta(seconds=1)).certificate.decode()}}
    for previous, host in ((first, "two"), (ending, "one")):
        assert not texts(rendered(tmp_path, files, [previous], host=host)[0]).items() & texts(previous).items()


def test_the_schema_is_held_to_and_its_references_to_elsewhere_are_not_followed(tmp_path, web):
    schema = {
        "properties": {"size": {"$ref": "#/$defs/size"}, "more": {"$ref": f"{web.url}/schema"}},
        "$defs": {"size": {"type": "integer"}},
    }
    files = chart(files={"values.schema.json": json.dumps(schema)}, a=template("a", size=".Values.size"))
    assert render(tmp_path / "c", files, size=1, more=1)[0]["data"] == {"size": "1"}
    with pytest.raises(Problem, match=r"/size.*want integer"):
        render(tmp_path / "c", files, size="big")
    assert web.requests == []


@pytest.mark.parametrize(
    ("repository", "cause"),
    [
        ("file://../part", None),
        ("file://../..", "is not in the source"),
        ("https://charts.example.com", "helm dependency build"),
    ],
)
def test_a_dependency_beside_the_chart_is_used_and_another_is_named(tmp_path, repository, cause):
    needs = {
        "apiVersion": "v2",
        "name": "shop",
        "version": "1.0.0",
        "dependencies": [{"name": "part", "version": "1.x", "repository": repository}],
    }
    files = {
        "shop/Chart.yaml": json.dumps(needs),
        "part/Chart.yaml": "{apiVersion: v2, name: part, version: 1.2.0}",
        "part/templates/a.yaml": template("a", at=".Chart.Version"),
    }
    if cause:
        with pytest.raises(Problem, match=cause):
            render(tmp_path, files, directory="shop")
    else:
        assert render(tmp_path, files, directory="shop")[0]["data"] == {"at": "1.2.0"}


def test_only_calls_of_lookup_are_rewritten_and_errors_keep_their_line(tmp_path):
    text = '{{/* lookup }} */}}{{- $lookup := "lookup }}" -}}\n' + template(
        "lookup", a="$lookup", b="`lookup`", c=".Values.lookup"
    )
    assert render(tmp_path, chart(a=text), lookup="x")[0]["data"] == {"a": "lookup }}", "b": "lookup", "c": "x"}
    with pytest.raises(Problem, match=r"a\.yaml:2:"):
        render(tmp_path, chart(a='{{ if false }}{{ lookup "v1" "Pod" "" "" -}}{{ end }}\n{{ fail "no" }}'))


def test_an_olm_bundles_webhook_gets_a_service_a_certificate_and_its_mounts(upstream):
    found = {each["kind"]: each for each in render(upstream / "bundles/registryv1-node-maintenance-operator")}
    configuration, certificate = found["ValidatingWebhookConfiguration"], found["Certificate"]
    service = configuration["webhooks"][0]["clientConfig"]["service"]
    assert (service["name"], service["port"]) == (
        found["Service"]["metadata"]["name"],
        found["Service"]["spec"]["ports"][0]["port"],
    )
    assert f"{service['name']}.ns.svc" in certificate["spec"]["dnsNames"]
    assert configuration["metadata"]["annotations"] == {
        "cert-manager.io/inject-ca-from": f"ns/{certificate['metadata']['name']}"
    }
    volumes = found["Deployment"]["spec"]["template"]["spec"]["volumes"]
    assert {
        volume["name"] for volume in volumes if volume["secret"]["secretName"] == certificate["spec"]["secretName"]
    } == {"webhook-cert", "apiservice-cert"}


def test_a_conversion_webhook_is_wired_into_its_crd_and_a_webhook_on_everything_is_refused():
    def wired(watched="", **definition):
        pod = {"containers": [{"volumeMounts": [{"name": "own", "mountPath": "/apiserver.local.config/certificates"}]}]}
        spec = {"selector": {"matchLabels": {"a": "b"}}, "template": {"spec": pod}}
        objects = [
            manifest("Deployment", "", "op", spec=spec),
            manifest("CustomResourceDefinition", "", "xs.x.io", spec={}),
        ]
        definition |= {"deploymentName": "op", "generateName": "x.x.io-", "admissionReviewVersions": ["v1"]}
        return [*objects, *with_webhooks([definition], objects, "ns", watched)]

    converting = {"type": "ConversionWebhook", "conversionCRDs": ["xs.x.io"]}
    deployment, crd, *_ = wired(**converting)
    assert crd["spec"]["conversion"]["webhook"]["clientConfig"]["service"]["name"] == "op-service"
    assert '"own"' not in json.dumps(deployment)
    assert "namespaceSelector" in wired("ns", type="MutatingAdmissionWebhook")[-1]["webhooks"][0]
    with pytest.raises(Problem, match="serves all namespaces"):
        wired("ns", **converting)
    with pytest.raises(Problem, match="covers every API group"):
        wired(type="MutatingAdmissionWebhook", rules=[{"apiGroups": ["*"]}])


CONVERTING = {"type": "ConversionWebhook", "conversionCRDs": ["xs.x.io"]}
VALIDATING = {"type": "ValidatingAdmissionWebhook"}


@pytest.mark.parametrize(
    ("definitions", "crd", "words"),
    [
        ([{"type": "Validating"}], {}, "x.x.io has the type Validating"),
        ([VALIDATING, VALIDATING], {}, "Two webhooks of one type are called x.x.io"),
        ([CONVERTING, {**CONVERTING, "generateName": "y.x.io"}], {}, "Two conversion webhooks serve xs.x.io"),
        ([CONVERTING], {"preserveUnknownFields": True}, "xs.x.io has preserveUnknownFields"),
        ([CONVERTING, {**VALIDATING, "targetPort": 9443}], {}, "port 443 to different target ports"),
        ([{**CONVERTING, "conversionCRDs": ["ys.x.io"]}], {}, "ys.x.io, which the OLM bundle does not hold"),
        ([{**VALIDATING, "deploymentName": "other"}], {}, "other, which the OLM bundle does not hold"),
    ],
)
def test_webhook_definitions_that_olm_cannot_install_are_refused_by_name(definitions, crd, words):
    objects = [workload("Deployment", "", "op"), manifest("CustomResourceDefinition", "", "xs.x.io", spec=dict(crd))]
    usual = {"deploymentName": "op", "generateName": "x.x.io", "admissionReviewVersions": ["v1"]}
    with pytest.raises(Problem, match=words):
        list(with_webhooks([usual | each for each in definitions], objects, "ns", ""))


def test_like_lines_keep_their_own_values_when_lines_move_and_a_value_outlasts_a_change_in_its_line(tmp_path):
    def version(head, query):
        file = f'printf "{head}db:\\n  password: %s\\nadmin:\\n  password: %s\\n" (randAlpha 9) (randAlpha 9)'
        return chart(a=template("a", "Secret", file=file, url=f'printf "db://app:%s@db/x{query}" (randAlpha 9)'))

    (first,) = rendered(tmp_path, version("", ""))
    (second,) = rendered(tmp_path, version("# new\\n", "?tls=on"), [first])
    assert texts(second) == {"file": "# new\n" + texts(first)["file"], "url": texts(first)["url"] + "?tls=on"}
