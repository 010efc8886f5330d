"""What the chart renders, and what the operator's account can do with it."""

import json

import msgspec
import pytest
import yaml

from hedgerow import __version__
from hedgerow.api.generate import CHART
from hedgerow.api.settings import ChartSettings
from hedgerow.lab.lab import EVERYTHING_ON, NAMESPACE
from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.templates import rendered, template
from tools.generate_chart import Values, generated_files


def test_generated_files_are_current():
    files = generated_files()
    assert {path: path.read_text() for path in files} == files, "run `make generate`"
    assert set((CHART / "definitions").iterdir()) <= set(files)


def test_every_field_of_every_crd_is_described_and_bounded():
    def faults(schema, path):
        bound = {"string": "maxLength", "array": "maxItems"}.get(schema["type"])
        if bound and bound not in schema and "enum" not in schema:
            yield f"{path} is unbounded"
        for name, field in schema.get("properties", {}).items():
            if "description" not in field:
                yield f"{path}.{name} is undescribed"
            yield from faults(field, f"{path}.{name}")
        if "items" in schema:
            yield from faults(schema["items"], f"{path}[]")

    for crd in rendered({}, "CustomResourceDefinition"):
        fields = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
        assert [fault for part in ("spec", "status") for fault in faults(fields[part], part)] == []


def test_values_yaml_and_the_models_agree_and_the_operator_gets_every_setting():
    defaults = yaml.safe_load((CHART / "values.yaml").read_text())
    assert msgspec.convert({**defaults, "resources": {}}, Values) == Values()
    (config_map,) = rendered({}, "ConfigMap")
    assert set(json.loads(config_map["data"]["settings.json"])) == set(ChartSettings.__struct_encode_fields__)
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == __version__


@pytest.mark.parametrize(
    "values",
    [
        {"sharing": {"enable": True}},
        {"sharing": {"resources": ["*"]}},
        {"sharing": {"resources": ["rolebindings.rbac.authorization.k8s.io"]}},
        {"sharing": {"resources": ["exports.hedgerow.dev"]}},
        {"protectedLabels": ["a' || true || '"]},
        {"protectedLabels": [f"key{number}" for number in range(25)]},
        {"deputies": ["argocd"]},
        {"sharing": None},
        {"sharing": {"enabled": True, "standIns": [{"from": ["a"]}]}},
        {"sharing": {"enabled": True, "standIns": [{"resource": "a.b.c", "from": []}]}},
        {
            "sharing": {"enabled": True, "standIns": [{"resource": "limitranges", "from": ["a"]}]},
            "tree": {"enabled": True},
        },
        {"references": {"presets": [{"name": "terraform"}]}},
        {"confinedNamespaces": ["a"]},
        {"confinedNamespaces": ["a"], "trust": {"enabled": True}, "tree": {"enabled": True}},
        {"tree": {"allowedLabels": ["hedgerow.dev/parent"]}},
    ],
    ids=str,
)
def test_the_schema_refuses_bad_values(values):
    result = template(values)
    assert result.returncode != 0
    assert next(iter(values)) in result.stderr


def test_rendering_is_repeatable_and_holds_no_key():
    assert template(EVERYTHING_ON).stdout == template(EVERYTHING_ON).stdout
    assert rendered(EVERYTHING_ON, "Secret") == []


def test_no_rule_has_a_wildcard_or_impersonates():
    roles = [each for each in rendered(EVERYTHING_ON) if each["kind"] in ("Role", "ClusterRole")]
    words = {word for role in roles for rule in role.get("rules", ()) for values in rule.values() for word in values}
    assert "secrets" in words
    assert not {word for word in words if "*" in word or word == "impersonate"}


def test_with_every_feature_off_no_cluster_role_reaches_a_secret():
    roles = [role for role in rendered({}, "ClusterRole") if role["metadata"]["name"] != "hedgerow-kinds-view"]
    rules = [rule for role in roles for rule in role["rules"]]  # that one is for tenants, and only lists our kinds
    resources = {name for rule in rules for name in rule.get("resources", ())}
    assert not resources & {"secrets", "configmaps", "rolebindings", "exports"}


def test_each_webhook_on_a_built_in_kind_has_conditions_and_none_is_for_pods_or_secrets():
    configurations = [each for each in rendered(EVERYTHING_ON) if each["kind"].endswith("WebhookConfiguration")]
    webhooks = [webhook for configuration in configurations for webhook in configuration.get("webhooks", ())]
    built_in = {
        (webhook["name"].partition(".")[0], resource, webhook["failurePolicy"], bool(webhook["matchConditions"]))
        for webhook in webhooks
        for rule in webhook["rules"]
        for resource in rule["resources"]
        if rule["apiGroups"][0] in ("", "apps", "batch", "networking.k8s.io")
    }
    of_uses = ("services", "persistentvolumeclaims", "ingresses")
    assert built_in == {
        ("budgets", "resourcequotas/status", "Ignore", True),
        ("openings", "networkpolicies", "Fail", True),
        *(("asks", resource, "Ignore", True) for resource in of_uses),
        *(("uses", resource, "Fail", True) for resource in of_uses),
    }


def test_two_pods_are_created_and_meet_the_restricted_standard(cluster):
    pods = eventually(lambda: len(found := cluster.admin.list("Pod", NAMESPACE)) == 2 and found)
    strict = cluster.namespace(labels={"pod-security.kubernetes.io/enforce": "restricted"})
    cluster.admin.create("ServiceAccount", strict, "hedgerow")
    spec = pods[0]["spec"]
    assert eventually(lambda: cluster.admin.dry_run("Pod", strict, "p", spec=spec))
    assert "PodSecurity" in refusal(lambda: cluster.admin.dry_run("Pod", strict, "p", spec={**spec, "hostPID": True}))


def test_the_operators_token_holds_only_what_it_needs(cluster):
    operator = cluster.operator()
    assert operator.can("create", "secrets", "default")
    for verb, resource in [
        ("create", "pods"),
        ("create", "deployments.apps"),
        ("impersonate", "serviceaccounts"),
        ("create", "exports.hedgerow.dev"),
        ("update", "imports.hedgerow.dev"),
        ("create", "clusterrolebindings.rbac.authorization.k8s.io"),
        ("delete", "validatingadmissionpolicybindings.admissionregistration.k8s.io"),
    ]:
        assert not operator.can(verb, resource, "default"), (verb, resource)
