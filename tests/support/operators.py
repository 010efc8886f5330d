"""The real CRDs of Pulumi, Flux and Azure Service Operator, and objects of theirs."""

from functools import cache

import yaml

from hedgerow.authz.policies import all_policies
from hedgerow.features.references.webhooks import webhook_name
from tests.support.api import eventually
from tests.support.cluster import rule
from tests.support.widgets import await_served, install_crd

CREDENTIAL = {"serviceoperator.azure.com/credential-from": "aso-credential"}
GRANTS = "referencegrants.gateway.networking.k8s.io"
GROUPS = "resourcegroups.resources.azure.com"
IDENTITIES = "userassignedidentities.managedidentity.azure.com"
RESOURCES = {
    "pulumi": ["stacks.pulumi.com"],
    "flux": ["kustomizations.kustomize.toolkit.fluxcd.io", "helmreleases.helm.toolkit.fluxcd.io"],
    "azure-service-operator": [GROUPS, IDENTITIES],
}


def crd_file(upstream, resource):
    plural, _, group = resource.partition(".")
    return upstream / "crds" / f"{group}_{plural}.yaml"


@cache
def real_crd(upstream, resource):
    crd = yaml.load(crd_file(upstream, resource).read_bytes(), yaml.CSafeLoader)
    crd["spec"]["conversion"] = {"strategy": "None"}
    return crd


def install_operators(cluster, upstream, *names):
    """Also lets a namespace's admin write their objects, as their own charts do."""
    admin = cluster.admin
    for resource in (each for name in names for each in RESOURCES[name]):
        if admin.get("CustomResourceDefinition", "", resource) is None:
            crd = admin.post(real_crd(upstream, resource))
            rules = [rule("get list watch create update patch delete", resource)]
            labels = {"rbac.authorization.k8s.io/aggregate-to-admin": "true"}
            admin.create("ClusterRole", "", resource, labels=labels, rules=rules)
            plural, _, group = resource.partition(".")
            await_served(admin, group, crd["spec"]["versions"][0]["name"], plural)
            eventually(lambda p=plural: p in str(admin.get("ClusterRole", "", "admin")["rules"]))


def install_reference_grants(cluster, upstream):
    """The real CRD if the folder has it, and else one that takes any fields."""
    plural, _, group = GRANTS.partition(".")
    if crd_file(upstream, GRANTS).exists():
        cluster.admin.post(real_crd(upstream, GRANTS))
    else:
        install_crd(cluster.admin, "ReferenceGrant", group=group, version="v1beta1")
    await_served(cluster.admin, group, "v1beta1", plural)


def grant(namespace, kind="Stack", group="pulumi.com", **to):
    """The spec of a ReferenceGrant. `to` is merged over Secrets of any name."""
    to = {"group": to.pop("to_group", ""), "kind": to.pop("to_kind", "Secret"), **to}
    return {"from": [{"group": group, "kind": kind, "namespace": namespace}], "to": [to]}


def webhook_of(snapshot, key):
    return next(webhook_name(each) for each in all_policies(snapshot) if each.key == key)


def secret_ref(namespace, name="db"):
    where = {} if namespace is None else {"namespace": namespace}
    return {"type": "Secret", "secret": {"name": name, "key": "password", **where}}


def stack(namespace, name="db", **spec):
    return {"stack": "dev", "envRefs": {"DB": secret_ref(namespace, name)}, **spec}


def kustomization(**spec):
    source = {"kind": "GitRepository", "name": "apps"}
    return {"interval": "5m", "prune": True, "sourceRef": source, "serviceAccountName": "default", **spec}
