"""What Capsule's end-to-end tests ask of hosts, classes, Services and volumes, tried on a converted Tenant.

The cases are in our own words, from Capsule at 65a4e19e. `docs/start/comparison.md` gives their counts.
"""

import pytest

from hedgerow.api import uses
from hedgerow.authz.uses import may_use
from hedgerow.model.uses import guarded, uses_in
from tests.support.api import manifest
from tests.support.capsule import member, owned, tenant
from tests.support.conversions import Migration, namespace
from tests.support.paths import DOCS
from tests.support.uses import BACKEND, GATEWAY, ingress, workload

CHOSEN = {"allowed": ["exact"], "allowedRegex": "^oil-.*$", "matchLabels": {"for": "shop"}}
CLASSES = {"exact": {}, "oil-1": {}, "labelled": {"for": "shop"}, "other": {"for": "bank"}}
OLD_CLASS = "kubernetes.io/ingress.class"


def _devices(name):
    return {
        "devices": {"requests": [{"exactly": {"deviceClassName": "exact"}}, {"exactly": {"deviceClassName": name}}]}
    }


def _nested(path, value):
    return {path[0]: _nested(path[1:], value)} if path else value


# Where a Tenant lists the classes, the resource that uses one, and such an object.
WAYS = {
    "a claim's class": ("storageClasses", uses.CLAIMS, lambda name: {"spec": {"storageClassName": name}}),
    "a priority": ("priorityClasses", "pods", lambda name: workload("pods", priorityClassName=name)),
    "a runtime": ("runtimeClasses", "pods", lambda name: workload("pods", runtimeClassName=name)),
    "an Ingress's class": (
        "ingressOptions.allowedClasses",
        uses.INGRESSES,
        lambda name: {"spec": {"ingressClassName": name}},
    ),
    "its old annotation": (
        "ingressOptions.allowedClasses",
        uses.INGRESSES,
        lambda name: {"metadata": {"annotations": {OLD_CLASS: name}}},
    ),
    "a Gateway's class": (
        "gatewayOptions.allowedClasses",
        f"gateways.{GATEWAY}",
        lambda name: {"spec": {"gatewayClassName": name}},
    ),
    "a device": ("deviceClasses", "resourceclaims.resource.k8s.io", lambda name: {"spec": _devices(name)}),
    "a device in a template": (
        "deviceClasses",
        "resourceclaimtemplates.resource.k8s.io",
        lambda name: {"spec": {"spec": _devices(name)}},
    ),
}
HOSTS = {"ingressOptions": {"allowedHostnames": {"allowed": ["shop.test"], "allowedRegex": r"^.*\.shop\.test$"}}}
ADDRESSES = {"serviceOptions": {"externalIPs": {"allowed": ["192.0.2.0/28", "198.51.100.4/32"]}}}


def _scope(scope):
    return {"ingressOptions": {"hostnameCollisionScope": scope}}


def _routing(*addresses, **spec):
    return uses.INGRESSES, {"spec": ingress(*addresses, **spec)}


def _service(**spec):
    return "services", {"spec": spec}


def _without(service_type):
    return {"serviceOptions": {"allowedServices": {service_type: False}}}


def _rule(**enforce):
    return {"rules": [{"enforce": enforce}]}


def _class_cases(way, field, resource, naming):
    listing = _nested(field.split("."), CHOSEN)
    yield f"{way}: any, where none is listed", {}, resource, naming("other"), True
    for how, name in (("by name", "exact"), ("by pattern", "oil-1"), ("by label", "labelled")):
        yield f"{way}: allowed {how}", listing, resource, naming(name), True
    yield f"{way}: not allowed", listing, resource, naming("other"), False
    yield f"{way}: one that does not exist", listing, resource, naming("missing"), False


# What is tried, the Tenant's spec, the resource and the object, and whether Capsule admits it.
SAME = [
    *(case for way, how in WAYS.items() for case in _class_cases(way, *how)),
    ("a listed host", HOSTS, *_routing("shop.test"), True),
    ("a host by pattern", HOSTS, *_routing("a.shop.test", tls=[{"hosts": ["b.shop.test"]}]), True),
    ("no host", HOSTS, *_routing("/"), False),
    ("only a default backend", HOSTS, *_routing(defaultBackend=BACKEND), False),
    ("another tenant's host in a later rule", HOSTS, *_routing("shop.test", "bank.test"), False),
    ("another tenant's host under tls", HOSTS, *_routing("shop.test", tls=[{"hosts": ["bank.test"]}]), False),
    ("another tenant's host and path", _scope("Cluster"), *_routing("bank.test/login"), False),
    ("the tenant's own host on another path", _scope("Tenant"), *_routing("own.test/more"), True),
    ("a wildcard over another tenant's host", {}, *_routing("*.apps.test"), False),
    ("a route's own hosts", HOSTS, f"httproutes.{GATEWAY}", {"spec": {"hostnames": ["shop.test"]}}, True),
    (
        "a route's second host",
        HOSTS,
        f"httproutes.{GATEWAY}",
        {"spec": {"hostnames": ["shop.test", "bank.test"]}},
        False,
    ),
    ("a route with no host", HOSTS, f"httproutes.{GATEWAY}", {"spec": {"parentRefs": [{"namespace": "a"}]}}, False),
    ("a listener's own host", HOSTS, f"gateways.{GATEWAY}", {"spec": {"listeners": [{"hostname": "shop.test"}]}}, True),
    (
        "a listener's other host",
        HOSTS,
        f"gateways.{GATEWAY}",
        {"spec": {"listeners": [{"hostname": "bank.test"}]}},
        False,
    ),
    ("an address in a range", ADDRESSES, *_service(externalIPs=["192.0.2.9"]), True),
    ("a single address", ADDRESSES, *_service(externalIPs=["198.51.100.4"]), True),
    ("any other address", ADDRESSES, *_service(externalIPs=["192.0.2.9", "203.0.113.1"]), False),
    *((f"the type {kind}", {}, *_service(type=kind), True) for kind in ("ClusterIP", "NodePort", "LoadBalancer")),
    ("another tenant's volume by name", {}, uses.CLAIMS, {"spec": {"volumeName": "bank"}}, False),
    ("the same by selector", {}, uses.CLAIMS, {"spec": {"selector": {"matchLabels": {"disk": "bank"}}}}, False),
    ("the tenant's own volume", {}, uses.CLAIMS, {"spec": {"volumeName": "prod"}}, True),
]
DIFFERENT = [
    ("a free host that is not listed", HOSTS, *_routing("free.test"), False),
    ("the same host and path twice in a tenant", _scope("Tenant"), *_routing("own.test"), False),
    ("the same twice in a namespace", _scope("Namespace"), *_routing("here.test"), False),
    ("another tenant's host, with collisions allowed", _scope("Disabled"), *_routing("bank.test"), True),
    ("a wildcard that takes in nobody's host", {}, *_routing("*.free.test"), False),
    ("a claim with no class", {"storageClasses": CHOSEN}, uses.CLAIMS, {"spec": {}}, False),
    ("an Ingress with no class", {"ingressOptions": {"allowedClasses": CHOSEN}}, *_routing("own.test"), False),
    ("no NodePort", _without("nodePort"), *_service(type="NodePort"), False),
    ("no LoadBalancer", _without("loadBalancer"), *_service(type="LoadBalancer"), False),
    ("no ExternalName", _without("externalName"), *_service(type="ExternalName", externalName="example.com"), False),
]
# `convert` lists these as not translated.
MISSING = {
    **{
        f"a default of its own for {field}": _nested(field.split("."), {"default": "exact"})
        for field in dict.fromkeys(field for field, _, _ in WAYS.values())
        if field != "deviceClasses"
    },
    "a pattern for hosts that is not one domain": {"ingressOptions": {"allowedHostnames": {"allowedRegex": "shop"}}},
    "rules that deny, negate or only audit hosts": _rule(action="audit", ingress={"hostnames": [{"exp": "a"}]}),
    "rules for the types of Services": _rule(services={"types": ["ClusterIP"]}),
    "rules for ExternalNames": _rule(services={"externalNames": {"hostnames": [{"exact": ["a.test"]}]}}),
    "ranges for load balancers": _rule(services={"loadBalancers": {"cidrs": ["192.0.2.0/24"]}}),
    "ranges for node ports": _rule(services={"nodePorts": {"ports": [{"from": 30000, "to": 30001}]}}),
    "forbidden labels on Services": {"serviceOptions": {"forbiddenLabels": {"denied": ["a"]}}},
    "labels for every Service": {"serviceOptions": {"additionalMetadata": {"labels": {"a": "b"}}}},
}


def migrated(spec):
    """Beside a tenant `bank`, which restricts every class, so that each needs a ClusterExport."""
    strict = {"ingressOptions": {"allowedClasses": {}}, "gatewayOptions": {"allowedClasses": {}}}
    strict |= {field: {} for field, _, _ in WAYS.values() if "." not in field}
    given = [
        member("dev"),
        member("prod"),
        owned(namespace("vault"), by="bank"),
        tenant(**spec),
        tenant("bank", **strict),
    ]
    kinds = {"storage": "Storage", "scheduling": "Priority", "node": "Runtime", "resource": "Device"}
    for group, kind in (kinds | {"networking": "Ingress", "gateway.networking": "Gateway"}).items():
        for name, labels in CLASSES.items():
            metadata = {"name": name, "labels": labels}
            given.append({"apiVersion": f"{group}.k8s.io/v1", "kind": f"{kind}Class", "metadata": metadata})
    for home, hosts in (("vault", "bank.test/login bank.apps.test"), ("prod", "own.test"), ("dev", "here.test")):
        given.append(manifest("Ingress", home, "web", spec=ingress(*hosts.split())))
    for name, home in (("bank", "vault"), ("prod", "prod")):
        given.append(manifest("PersistentVolume", "", name, {"disk": name}, spec={"claimRef": {"namespace": home}}))
    return Migration("capsule", given, clusterResources=list(uses.CLUSTER_RESOURCES)).settle()


def is_admitted(spec, resource, body):
    world = migrated(spec)
    return all(may_use(world, "dev", use).allowed for use in uses_in(resource, body, guarded(world.settings)))


@pytest.mark.parametrize("case", SAME, ids=lambda case: case[0])
def test_hedgerow_decides_as_capsule_does(case):
    assert is_admitted(*case[1:4]) == case[4]


@pytest.mark.parametrize("case", DIFFERENT, ids=lambda case: case[0])
def test_hedgerow_decides_otherwise(case):
    assert is_admitted(*case[1:4]) != case[4]


@pytest.mark.parametrize("spec", MISSING.values(), ids=MISSING)
def test_convert_lists_what_has_no_equivalent(spec):
    assert migrated(spec).refuses("tenants/shop")


def test_the_docs_give_these_counts():
    total = len(SAME) + len(DIFFERENT) + len(MISSING)
    assert f"**{len(SAME)} of {total}**" in (DOCS / "start/comparison.md").read_text()
