"""From Capsule to Hedgerow, as docs/admins/migration.md tells it. Capsule itself does not run here."""

import json

import pytest
import yaml

from hedgerow.errors import HedgerowError
from tests.support.api import encoded, eventually, manifest
from tests.support.capsule import (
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
from tests.support.cluster import refusal
from tests.support.command import as_admin
from tests.support.family import LIMIT_RANGE, await_line
from tests.support.guides import follow


@pytest.fixture(scope="session")
def capsule_crds(upstream):
    if not (found := sorted(upstream.glob("crds/capsule.clastix.io_*.yaml"))):
        pytest.skip("HEDGEROW_UPSTREAM has no crds/capsule.clastix.io_*.yaml")
    return found


def seed(cluster):
    """Capsule's objects, and what its source code would make of them."""
    admin, kubectl = cluster.admin, cluster.lab.admin
    held = ["controller.projectcapsule.dev/finalize"]
    shop = tenant(
        finalizers=held,
        additionalRoleBindings=[VIEWERS],
        resourceQuotas={"items": [{"hard": {"services": "1"}}]},
        limitRanges={"items": [LIMIT_RANGE]},
        networkPolicies={"items": [SAME_TENANT]},
        namespaceOptions={
            "quota": 3,
            "additionalMetadata": {"labels": {"pod-security.kubernetes.io/warn": "baseline"}},
        },
        ingressOptions={},
        serviceOptions={"allowedServices": {}},
    )
    eventually(lambda: kubectl.run("kubectl", "create", "-f-", stdin=json.dumps(shop)), 30, HedgerowError)
    uid = kubectl.get("tenants/shop")["metadata"]["uid"]
    for name in ("dev", "prod"):
        admin.post(member(name, uid=uid))
    admin.post(owned(manifest("LimitRange", "dev", "capsule-shop-0", spec=LIMIT_RANGE), uid=uid))
    admin.post(owned(manifest("ConfigMap", "dev", "orphan"), by="nobody"))
    admin.secret("dev", "own")
    admin.secret(vault := cluster.namespace(), "db")
    admin.secret("prod", "db", labels={"projectcapsule.dev/created-by": "replications"})
    common = {"finalizers": held, "resyncPeriod": "60s", "settings": {}}
    others = [
        replicating({"namespacedItems": [secret(vault)]}, **common),
        replicating({"namespacedItems": [secret("dev", "own")]}, "dev", **common),
        capsule("ResourcePool", "pool", finalizers=held, quota=PODS, selectors=[OF_SHOP]),
        capsule("TenantOwner", "ops", labels={"projectcapsule.dev/tenant": "shop"}, kind="Group", name="ops"),
        capsule("CapsuleConfiguration", "default", enableTLSReconciler=False, cacheInvalidation="24h"),
    ]
    kubectl.run("kubectl", "create", "-f-", stdin=yaml.safe_dump_all(others))


def test_a_tenant_keeps_its_namespaces_access_and_limits_when_the_guide_is_followed(capsule_crds, own_cluster):
    cluster, admin, kubectl = own_cluster, own_cluster.admin, own_cluster.lab.admin
    kubectl.run("kubectl", "create", *(f"-f{crd}" for crd in capsule_crds))
    cluster.lab.upgrade({"tree": {"quotas": True}})
    seed(cluster)
    kubectl.run("kubectl", "apply", "-f-", stdin=as_admin(cluster, "convert", "--from=capsule").stdout)
    for name in ("dev", "prod"):
        await_line(cluster, name, "shop", "shop-limits")
        cluster.reason("SubNamespace", "shop", name, "Placed")
    admin.delete("Secret", "prod", "db")
    eventually(lambda: admin.get("Secret", "prod", "db") and admin.get("Secret", "prod", "own"))
    assert admin.get("Secret", "prod", "db")["data"] == encoded({"password": "first"})
    assert "kind: Handover" not in as_admin(cluster, "convert", "--from=capsule").stdout

    cluster.gone("ConfigMap", "dev", "orphan")  # so the garbage collector has learnt of Tenants
    follow(cluster, "admins/migration.md", "Steps")
    cluster.gone("LimitRange", "dev", "capsule-shop-0")
    assert "capsule" not in kubectl.run("kubectl", "get", "crds")
    for name in ("dev", "prod"):
        assert not {"ownerReferences", "deletionTimestamp"} & set(admin.get("Namespace", "", name)["metadata"])

    alice, bob, service = cluster.user("alice"), cluster.user("bob"), {"clusterIP": "None"}
    assert bob.can("get", "pods", "prod") and not bob.can("create", "pods", "prod")
    assert not alice.can("delete", "networkpolicies.networking.k8s.io", "shop-limits")
    assert "no-workloads" in refusal(lambda: alice.create("Service", "shop", "a", spec=service))
    alice.create("SubNamespace", "shop", "shop-new")
    cluster.reason("SubNamespace", "shop", "shop-new", "Placed")
    assert admin.names("NetworkPolicy", "shop-new") == admin.names("LimitRange", "shop-new") == {"tenant-0"}
    assert cluster.labels("shop-new")["pod-security.kubernetes.io/warn"] == "baseline"
    eventually(lambda: alice.create("Service", "dev", "a", spec=service))
    assert "tenant-0 (a TreeQuota" in refusal(lambda: alice.create("Service", "shop-new", "b", spec=service))
    assert "at most 3" in refusal(lambda: alice.create("SubNamespace", "shop", "shop-more"))
