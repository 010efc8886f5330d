"""hedgerow convert --from capsule, on files."""

import json

import pytest

from tests.support.api import manifest
from tests.support.capsule import (
    ALICE,
    IN_PROD,
    LABEL,
    OF_SHOP,
    PODS,
    SAME_TENANT,
    VIEWERS,
    capsule,
    member,
    owned,
    replicating,
    secret,
    tenant,
)
from tests.support.cluster import role_ref, subjects
from tests.support.command import hedgerow
from tests.support.family import DEPTH, LIMIT_RANGE

LOCAL_ACCOUNT = [{"kind": "ServiceAccount", "name": "default"}]


class Converted:
    """Of a tenant `shop` with two namespaces, unless the manifests say otherwise."""

    def __init__(self, *manifests, expect=0):
        has_shop = any((each["kind"], each["metadata"]["name"]) == ("Tenant", "shop") for each in manifests)
        given = [member("dev"), member("prod", env="prod"), *([] if has_shop else [tenant()]), *manifests]
        result = hedgerow("convert", "-", "--from=capsule", "-o", "json", stdin=json.dumps(given), expect=expect)
        self.items, self.printed = json.loads(result.stdout)["items"], result.stdout + result.stderr
        self.left = " ".join(line for line in result.stderr.splitlines() if line.startswith("not translated"))

    def of(self, kind, part="spec"):
        found = (item for item in self.items if item["kind"] == kind)
        return {f"{each['metadata'].get('namespace', '')}/{each['metadata']['name']}": each[part] for each in found}

    @property
    def grants(self):
        return {
            (item["metadata"]["namespace"], item["roleRef"]["name"], subject["name"])
            for item in self.items
            for subject in item.get("subjects", ())
        }

    @property
    def most_namespaces(self):
        return self.of("SubNamespace")["shop-limits/shop"].get("maxNamespaces")


def test_limits_go_above_all_that_the_tenant_can_reach_and_come_before_its_access():
    scoped = {**PODS, "scopes": ["BestEffort"]}
    metadata = {"labels": {"team": "{{ tenant.name }}"}}
    converted = Converted(
        tenant(
            resourceQuotas={"items": [scoped]},
            limitRanges={"items": [LIMIT_RANGE]},
            networkPolicies={"items": [SAME_TENANT]},
            namespaceOptions={"quota": 5, "additionalMetadataList": [metadata]},
            nodeSelector={"pool": "a"},
            rules=[{"quota": [{"name": "all", **PODS}]}],
        )
    )
    assert converted.of("TreeQuota") == {
        "shop-limits/tenant-0": {**scoped, "whenUnavailable": "Deny"},
        "shop-limits/rule-0-0": {**PODS, "whenUnavailable": "Deny"},
    }
    assert converted.of("LimitRange") == {"shop-limits/tenant-0": LIMIT_RANGE}
    (peer,) = converted.of("NetworkPolicy")["shop-limits/tenant-0"]["ingress"][0]["from"]
    assert peer == {"namespaceSelector": {"matchExpressions": [{"key": f"shop{DEPTH}", "operator": "Exists"}]}}
    assert converted.of("Namespace", "metadata")["/shop-limits"] == {
        "name": "shop-limits",
        "labels": {"team": "shop"},
        "annotations": {"scheduler.alpha.kubernetes.io/node-selector": "pool=a"},
    }
    assert list(converted.of("SubNamespace")) == ["shop-limits/shop", "shop/dev", "shop/prod"]
    assert [each["to"] for each in converted.of("Handover").values()] == ["shop-limits", "shop", "shop"]
    assert converted.most_namespaces == 5 and converted.grants == {("shop", "admin", "alice")}
    assert converted.items[-1]["kind"] == "RoleBinding"
    assert "tree.quotas" in converted.printed and "add team to the chart's tree.inheritLabels" in converted.printed


def test_a_quota_for_each_namespace_is_inherited_and_the_home_runs_nothing():
    converted = Converted(tenant(resourceQuotas={"scope": "Namespace", "items": [PODS]}))
    quotas = converted.of("ResourceQuota")
    assert quotas["shop-limits/tenant-0"] == PODS and quotas["shop/no-workloads"]["hard"]["pods"] == "0"
    assert converted.of("TreeQuota") == {} and converted.most_namespaces is None


def test_each_subject_gets_its_own_roles_and_only_where_it_had_them():
    robot = {"kind": "ServiceAccount", "name": "system:serviceaccount:ci:robot", "clusterRoles": ["edit"]}
    on_call = {"namespaceSelector": IN_PROD, "permissions": {"bindings": [{**VIEWERS, "subjects": subjects("carol")}]}}
    converted = Converted(
        tenant(
            owners=[{**ALICE, "clusterRoles": []}, robot],
            additionalRoleBindings=[VIEWERS],
            rules=[on_call],
            permissions={"matchOwners": [{"matchLabels": {"group": "ops"}}]},
        ),
        capsule("TenantOwner", "a", labels={"group": "ops"}, kind="Group", name="ops", clusterRoles=["view"]),
        capsule("TenantOwner", "b", labels={"projectcapsule.dev/tenant": "shop"}, kind="User", name="dan"),
        capsule("TenantOwner", "c", kind="User", name="stranger"),
    )
    in_home = {("edit", "robot"), ("view", "bob"), ("view", "ops"), ("admin", "dan")}
    assert converted.grants == {("prod", "view", "carol"), *(("shop", *each) for each in in_home)}


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"cordoned": True, "owners": [ALICE]}, "cordoned"),
        ({"owners": [{**ALICE, "until": "noon"}]}, "spec.owners[0].until"),
        ({"owners": [{"kind": "ServiceAccount", "name": "robot"}]}, "system:serviceaccount"),
        ({"additionalRoleBindings": [{**VIEWERS, "subjects": LOCAL_ACCOUNT}]}, "own ServiceAccount"),
        ({"rules": [{"when": "never", "permissions": {"bindings": [VIEWERS]}}]}, "spec.rules[0].when"),
        ({"status": {"owners": [{"kind": "User", "name": "promoted"}]}}, "promoted"),
        ({"owners": "alice"}, "not valid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_grant_that_could_come_out_wider_is_listed_and_left_out(spec, cause):
    converted = Converted(tenant(**{"owners": [], **spec}), expect=1)
    assert cause in converted.left and converted.grants == set()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (tenant(containerRegistries={"allowed": ["a.example"]}), "spec.containerRegistries"),
        (tenant(ingressOptions={"allowedHostnames": {"allowedRegex": "shop"}}), "is not one domain"),
        (tenant(serviceOptions={"allowedServices": {"nodePort": False}}), "spec.serviceOptions"),
        (tenant(namespaceOptions={"quota": 9, "tomorrow": False}), "spec.namespaceOptions.tomorrow"),
        (tenant(resourceQuotas={"items": [{**PODS, "tomorrow": 1}]}), "spec.tomorrow"),
        (tenant(rules=[{"namespaceSelector": IN_PROD, "quota": [PODS]}]), "only some namespaces"),
        (tenant(annotations={"quota.resources.capsule.clastix.io/a.example.com_v1": "3"}), "count/"),
        (tenant(namespaceOptions={"additionalMetadataList": [{"labels": {"a": "{{namespace}}"}}]}), "no single value"),
        (member("dev", **{"projectcapsule.dev/cordoned": "true"}), "cordoned"),
        (capsule("ResourcePool", "p", quota=PODS, selectors=[IN_PROD]), "exactly one tenant"),
        (capsule("ResourcePool", "p", quota=PODS, selectors=[OF_SHOP], defaults={"pods": 1}), "spec.defaults"),
        (capsule("ResourcePoolClaim", "c", "dev", pool="p"), "resourcepoolclaims/c in dev"),
        (capsule("GlobalCustomQuota", "q", limit=1), "globalcustomquotas/q:"),
        (replicating({"generators": [{"template": "a"}]}), "generators"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_restriction_without_an_equivalent_is_listed_and_stops_new_namespaces(given, cause):
    converted = Converted(given, expect=1)
    assert cause in converted.left and converted.most_namespaces == 2


def test_a_shared_quota_is_translated_once_and_never_split_between_tenants():
    both = {"matchExpressions": [{"key": LABEL, "operator": "In", "values": ["shop", "bank"]}]}
    generated = capsule("GlobalResourceQuota", "shop-all", quota=PODS, namespaceSelectors=[OF_SHOP])
    converted = Converted(
        tenant("bank"),
        owned(generated),
        capsule("ResourcePool", "own", quota=PODS, selectors=[OF_SHOP]),
        capsule("GlobalResourceQuota", "both", quota=PODS, namespaceSelectors=[both]),
        expect=1,
    )
    assert list(converted.of("TreeQuota")) == ["shop-limits/resourcepool-own"]
    assert "globalresourcequotas/both" in converted.left


def test_replicated_objects_reach_only_the_selected_tenants_and_namespaces():
    settings = manifest("ConfigMap", "", "settings", data={"team": "{{tenant.name}}"})
    entry = {"namespacedItems": [secret("vault")], "rawItems": [settings, manifest("LimitRange", "", "a", spec={})]}
    converted = Converted(
        tenant(labels={"tier": "gold"}),
        tenant("bank"),
        replicating(entry, tenantSelector={"matchLabels": {"tier": "gold"}}),
        replicating({"namespacedItems": [secret("dev")], "namespaceSelector": IN_PROD}, "dev"),
    )
    assert converted.of("Export") == {
        "vault/db": {"resource": "secrets", "name": "db", "to": {"subtreeOf": ["shop"], "except": ["shop"]}},
        "shop/settings": {"resource": "configmaps", "name": "settings", "toDescendants": True},
        "dev/db": {"resource": "secrets", "name": "db", "to": {"names": ["prod"]}},
    }
    assert converted.of("ClusterImport")["/vault-db"]["namespaces"] == converted.of("Export")["vault/db"]["to"]
    assert list(converted.of("Import")) == ["prod/db"] and list(converted.of("LimitRange")) == ["shop-limits/a"]
    assert converted.of("ConfigMap", "data") == {"shop/settings": {"team": "shop"}}


POWER = manifest("RoleBinding", "", "power", roleRef=role_ref("ClusterRole", "cluster-admin"), subjects=subjects("eve"))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (replicating({"namespacedItems": [secret("vault")]}, "dev"), "not the tenant's"),
        (replicating({"namespacedItems": [secret("vault")]}, "vault"), "no tenant"),
        (replicating({"namespacedItems": [secret("dev")]}, "dev", serviceAccount={"name": "weak"}), "Ready"),
        (replicating({"namespacedItems": [secret("vault", "")]}), "every object"),
        (replicating({"namespacedItems": [secret("vault", "{{namespace}}")]}), "template"),
        (replicating({"namespacedItems": [secret("vault")], "except": ["dev"]}), "spec.resources[0].except"),
        (replicating({"namespacedItems": [secret("vault")]}, cordoned=True), "cordoned"),
        (replicating({"namespacedItems": [secret("vault")]}, scope="Tenant"), "scope Tenant"),
        (replicating({"rawItems": [POWER]}, "dev"), "grants access"),
        (replicating({"rawItems": [POWER], "namespaceSelector": IN_PROD}), "differs"),
        (replicating({"rawItems": [manifest("Secret", "", "a", stringData={"a": "hunter2"})]}), "never printed"),
        (replicating({"rawItems": [{"kind": "ConfigMap"}]}), "lacks"),
        (capsule("Tomorrow", "a", "dev"), "does not know the kind"),
        (capsule("CapsuleConfiguration", "default", administrators=[ALICE]), "spec.administrators"),
        (manifest("Namespace", "", "squatter", {LABEL: "shop"}), "no Tenant owns it"),
        ({**tenant("old"), "apiVersion": "capsule.clastix.io/v1beta1"}, "only capsule.clastix.io/v1beta2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_carried_over_safely_is_listed_and_adds_nothing(given, cause):
    converted = Converted(given, expect=1)
    assert cause in converted.left and "hunter2" not in converted.printed
    assert [item["metadata"] for item in converted.items] == [item["metadata"] for item in Converted().items]


def test_no_existing_namespace_becomes_a_parent_but_those_of_an_earlier_run():
    assert "shop-home/shop" in Converted(member("shop")).of("SubNamespace")
    theirs = manifest("Namespace", "", "shop"), manifest("SubNamespace", "shop", "dev")
    refused = Converted(*theirs, expect=1)
    assert refused.items == [] and "is taken" in refused.left
    first = Converted().items
    assert Converted(*first).items == first
