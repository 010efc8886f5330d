"""The objects of the tools that copy between namespaces, and of those that describe a Secret."""

import json

import yaml

from tests.support.command import hedgerow
from tests.support.repository import resource

REFLECTOR = "reflector.v1.k8s.emberstack.com/"
REPLICATOR = "replicator.v1.mittwald.de/"


def marks(prefix, **annotations):
    return {prefix + key.replace("_", "-"): value for key, value in annotations.items()}


def replicated(where="vault", name="db", kind="Secret", **annotations):
    metadata = {"name": name, "namespace": where, "annotations": marks(REPLICATOR, **annotations)}
    version = "rbac.authorization.k8s.io/v1" if kind.startswith("Role") else "v1"
    rest = {"Secret": {"type": "Opaque"}, "RoleBinding": {"roleRef": {"kind": "ClusterRole", "name": "view"}}}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **rest.get(kind, {})}


def allowing(namespaces, **more):
    return replicated(replication_allowed="true", replication_allowed_namespaces=namespaces, **more)


def certificate(annotations):
    template = {"annotations": annotations}
    return resource("cert-manager.io/v1", "Certificate", "site", "vault", secretName="db", secretTemplate=template)


def cluster_secret(name="db", keys=None, **fields):
    source = {"namespace": "vault", "name": "db", **({} if keys is None else {"keys": keys})}
    head = {"apiVersion": "clustersecret.io/v1", "kind": "ClusterSecret", "metadata": {"name": name}}
    return {**head, "data": {"valueFrom": {"secretKeyRef": source}}, **fields}


def namespaces_with(**resources):
    return {"any": [{"resources": {"kinds": ["Namespace"], **resources}}]}


def cloning(generate=None, **rule):
    target = {"apiVersion": "v1", "kind": "Secret", "name": "db", "namespace": "{{request.object.metadata.name}}"}
    target |= {"synchronize": True, "generateExisting": True, "clone": {"namespace": "vault", "name": "db"}}
    generate = {key: value for key, value in (target | (generate or {})).items() if value is not None}
    rule = {"name": "clone", "match": namespaces_with(), "generate": generate, **rule}
    return resource("kyverno.io/v1", "ClusterPolicy", "sync", rules=[rule])


def findings(*manifests):
    result = hedgerow("audit", "-", "-o", "json", stdin=yaml.safe_dump_all(manifests), expect=None)
    return json.loads(result.stdout)["findings"]


def rated(*manifests):
    return sorted((finding["rule"], finding["severity"]) for finding in findings(*manifests))
