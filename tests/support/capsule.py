"""Capsule's objects."""

from tests.support.api import manifest
from tests.support.cluster import subjects

VERSION, LABEL = "capsule.clastix.io/v1beta2", "capsule.clastix.io/tenant"
ALICE = {"kind": "User", "name": "alice"}
VIEWERS = {"clusterRoleName": "view", "subjects": subjects("bob")}
OF_SHOP, IN_PROD = {"matchLabels": {LABEL: "shop"}}, {"matchLabels": {"env": "prod"}}
SAME_TENANT = {"podSelector": {}, "policyTypes": ["Ingress"], "ingress": [{"from": [{"namespaceSelector": OF_SHOP}]}]}
PODS = {"hard": {"pods": "10"}}


def capsule(kind, name, namespace="", /, labels=None, annotations=None, finalizers=None, status=None, **spec):
    body = manifest(kind, namespace, name, labels, annotations, finalizers, spec=spec)
    return {**body, "apiVersion": VERSION, **({"status": status} if status else {})}


def tenant(name="shop", **spec):
    return capsule("Tenant", name, **{"owners": [ALICE], **spec})


def owned(body, by="shop", uid="1"):
    body["metadata"]["ownerReferences"] = [{"apiVersion": VERSION, "kind": "Tenant", "name": by, "uid": uid}]
    return body


def member(name, uid="1", **labels):
    return owned(manifest("Namespace", "", name, {LABEL: "shop", **labels}), uid=uid)


def secret(namespace, name="db"):
    return {"apiVersion": "v1", "kind": "Secret", "namespace": namespace, "name": name}


def replicating(entry, namespace="", **spec):
    kind = "TenantResource" if namespace else "GlobalTenantResource"
    return capsule(kind, "copies", namespace, resources=[entry], **spec)
