"""Every field in which an object names a host, or something else that does not belong to its namespace.

`model/uses.py` reads these fields in Python, and `make generate` writes the same in CEL for the admission policies.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

HOSTNAMES, EXTERNAL_IPS, VOLUMES, SERVICES = "hostnames", "externalips", "persistentvolumes", "services"
OF_TREES = (EXTERNAL_IPS, VOLUMES, SERVICES)  # guarded whenever the tree is on
EVERY = "*"

STORAGE_CLASSES = "storageclasses.storage.k8s.io"
INGRESS_CLASSES = "ingressclasses.networking.k8s.io"
PRIORITY_CLASSES = "priorityclasses.scheduling.k8s.io"
RUNTIME_CLASSES = "runtimeclasses.node.k8s.io"
GATEWAY_CLASSES = "gatewayclasses.gateway.networking.k8s.io"
DEVICE_CLASSES = "deviceclasses.resource.k8s.io"
ISSUERS = "clusterissuers.cert-manager.io"
STORES = "clustersecretstores.external-secrets.io"
GENERATORS = "clustergenerators.generators.external-secrets.io"
TRIGGER_AUTHENTICATIONS = "clustertriggerauthentications.keda.sh"

INGRESSES, CLAIMS, OPENSHIFT_ROUTES = (
    "ingresses.networking.k8s.io",
    "persistentvolumeclaims",
    "routes.route.openshift.io",
)
CERTIFICATE_REQUESTS = "certificaterequests.cert-manager.io"

_TEMPLATE = ("spec", "template", "spec")
POD_SPECS = {
    "pods": ("spec",),
    **dict.fromkeys(("deployments.apps", "statefulsets.apps", "daemonsets.apps", "replicasets.apps"), _TEMPLATE),
    **dict.fromkeys(("jobs.batch", "replicationcontrollers"), _TEMPLATE),
    "cronjobs.batch": ("spec", "jobTemplate", *_TEMPLATE),
}

# These mean the same to Python and to RE2. Each is for a whole text.
HOST = r"([*][.])?[-a-z0-9_]+([.][-a-z0-9_]+)*"
PLAIN_PATH = r"(/[-A-Za-z0-9_~]+([.][-A-Za-z0-9_~]+)*)+/?"  # no proxy takes it for a pattern, or resolves it elsewhere
DOTTED = r"[^ @:/.*]*[.*][^ @:/]*"
_QUOTED_HOST = r"[`\"][-A-Za-z0-9_.*]+[`\"]"
HOST_MATCHER = rf"Host(SNI)?[(]{_QUOTED_HOST}(,{_QUOTED_HOST})*[)]"
_MATCHER = r"!?[A-Za-z]+[(]((`[^`]*`|\"[^\"\\]*\"),?)*[)]"
_CONDITION = rf"({_MATCHER}|!?[(]{_MATCHER}((&&|[|][|]){_MATCHER})*[)])"
_HOSTS = rf"({HOST_MATCHER}|[(]{HOST_MATCHER}([|][|]{HOST_MATCHER})*[)])"
_BRANCH = rf"{_HOSTS}(&&{_CONDITION})*"
# A rule of Traefik's, without its white space, in which each alternative begins with its hosts.
HOST_RULE = rf"({_BRANCH}|[(]{_BRANCH}[)])([|][|]({_BRANCH}|[(]{_BRANCH}[)]))*"


class Form(StrEnum):
    """How a field's text gives names."""

    PLAIN = auto()
    COMMAS = auto()
    RECORDS = auto()  # likewise, and a record such as _acme-challenge.HOST is that host's
    DOTTED = auto()  # without a dot it is a Service beside it, or no host at all
    AFTER_SLASH = auto()  # Istio's NAMESPACE/HOST
    SIBLINGS = auto()  # every host of its parent domain
    RULE = auto()  # Traefik's
    REQUEST = auto()  # a certificate request, which only the webhook can read
    NOTHING = auto()  # only its absence counts
    ANY = auto()  # a label selector, which may come to match anything
    IN_CLUSTER = auto()  # only if it may resolve to a Service


class Purpose(StrEnum):
    """What an object does with a host. Only a wildcard that routes keeps other trees from the hosts below it."""

    ROUTES = auto()
    CERTIFIES = auto()
    SIGNS = auto()  # by an Issuer of its own namespace, which is trusted for no more than its own credentials give
    LISTENS = auto()  # for the routes of other namespaces, each of which is checked by itself


class UseField(NamedTuple):
    """`within` leads to the parts of an object that are looked at. The other paths start there."""

    users: tuple[str, ...]
    target: str
    path: str
    within: str = ""
    when: tuple[str, ...] = ()  # a path, and values of which it holds any. What is left out is the empty string.
    unless: tuple[str, ...] = ()  # a path, and values that are all that it holds
    missing: str = ""  # the name that is meant where it is left out
    form: Form = Form.PLAIN
    url_paths: str = ""  # of a host
    purpose: Purpose = Purpose.ROUTES


def _annotation(key: str) -> str:
    return f'metadata.annotations["{key}"]'


def _hosts() -> Iterator[UseField]:
    def field(users: tuple[str, ...], path: str, within: str = "") -> UseField:
        return UseField(users, HOSTNAMES, path, within)

    ingress, certifies = (INGRESSES,), Purpose.CERTIFIES
    yield field(ingress, "host", "spec.rules[*]")._replace(missing=EVERY, url_paths="http.paths[*].path")
    yield field(ingress, "host", "spec.defaultBackend")._replace(missing=EVERY)
    yield field(ingress, "spec.tls[*].hosts[*]")._replace(purpose=certifies)
    yield field(ingress, _annotation("nginx.ingress.kubernetes.io/server-alias"))._replace(form=Form.COMMAS)

    gateways, (http, *others) = (
        _of_gateway_api("gateways listenersets"),
        _of_gateway_api("httproutes grpcroutes tlsroutes"),
    )
    listener = field(gateways, "hostname", "spec.listeners[*]")._replace(unless=("protocol", "TCP", "UDP"))
    yield listener._replace(when=("allowedRoutes.namespaces.from", "", "Same", "None"), missing=EVERY)
    yield listener._replace(when=("allowedRoutes.namespaces.from", "All", "Selector"), purpose=Purpose.LISTENS)
    route = field((http,), "hostnames[*]", "spec")._replace(unless=("parentRefs[*].kind", "Service"))
    yield route._replace(url_paths="rules[*].matches[*].path.value")
    yield route._replace(when=("rules[*].matches[*].path.type", "RegularExpression"))
    yield route._replace(users=tuple(others))
    # On a Gateway of its own namespace, a route with no host gets only what that one's listeners were allowed.
    hostless = field((http, *others), "hostnames[*]", "spec")._replace(missing=EVERY, form=Form.NOTHING)
    yield hostless._replace(when=("parentRefs[*].kind", "", "Gateway"), unless=("parentRefs[*].namespace", ""))
    yield hostless._replace(when=("parentRefs[*].kind", "ListenerSet", "XListenerSet"))

    of_openshift = field((OPENSHIFT_ROUTES,), "host", "spec")
    yield of_openshift._replace(missing=EVERY, url_paths="path")
    yield of_openshift._replace(when=("wildcardPolicy", "Subdomain"), form=Form.SIBLINGS)

    certificates = ("certificates.cert-manager.io",)
    names = [field(certificates, path, "spec")._replace(form=Form.DOTTED) for path in ("dnsNames[*]", "commonName")]
    for name in (*names, field((CERTIFICATE_REQUESTS,), "request", "spec")._replace(form=Form.REQUEST)):
        yield name._replace(unless=("issuerRef.kind", "", "Issuer"), purpose=certifies)
        yield name._replace(when=("issuerRef.kind", "", "Issuer"), purpose=Purpose.SIGNS)

    services, entries, rules, istio_gateways = (
        f"{plural}.networking.istio.io"
        for plural in ("virtualservices", "serviceentries", "destinationrules", "gateways")
    )
    in_mesh = field((services, entries), "hosts[*]", "spec")._replace(unless=("exportTo[*]", "."), form=Form.DOTTED)
    yield in_mesh
    yield in_mesh._replace(users=(rules,), path="host")
    yield field((istio_gateways,), "spec.servers[*].hosts[*]")._replace(form=Form.AFTER_SLASH, purpose=Purpose.LISTENS)

    of_traefik = ("ingressroutes.traefik.io", "ingressroutetcps.traefik.io")
    yield field(of_traefik, "match", "spec.routes[*]")._replace(missing=EVERY, form=Form.RULE)
    for path in ("spec.tls.domains[*].main", "spec.tls.domains[*].sans[*]"):
        yield field(of_traefik, path)._replace(purpose=certifies)

    yield field(("httpproxies.projectcontour.io",), "spec.virtualhost.fqdn")
    yield field(("virtualservers.k8s.nginx.org", "transportservers.k8s.nginx.org"), "spec.host")
    yield field(("apisixroutes.apisix.apache.org",), "match.hosts[*]", "spec.http[*]")._replace(missing=EVERY)

    yield field(("dnsendpoints.externaldns.k8s.io",), "spec.endpoints[*].dnsName")._replace(form=Form.RECORDS)
    published = (SERVICES, *ingress, *gateways, http, *others, OPENSHIFT_ROUTES, services, istio_gateways, *of_traefik)
    for prefix in ("external-dns.kubernetes.io", "external-dns.alpha.kubernetes.io"):
        yield field(published, _annotation(f"{prefix}/hostname"))._replace(form=Form.RECORDS)
        yield field((SERVICES,), _annotation(f"{prefix}/internal-hostname"))._replace(form=Form.RECORDS)


def _of_gateway_api(plurals: str) -> tuple[str, ...]:
    return tuple(f"{plural}.gateway.networking.k8s.io" for plural in plurals.split())


def _classes() -> Iterator[UseField]:
    claims = [(CLAIMS, ""), ("statefulsets.apps", "spec.volumeClaimTemplates[*]")]
    for user, steps in POD_SPECS.items():
        pod = ".".join(steps)
        yield UseField((user,), PRIORITY_CLASSES, f"{pod}.priorityClassName")
        yield UseField((user,), RUNTIME_CLASSES, f"{pod}.runtimeClassName")
        claims.append((user, f"{pod}.volumes[*].ephemeral.volumeClaimTemplate"))
    for user, claim in claims:
        yield UseField((user,), STORAGE_CLASSES, "spec.storageClassName", claim)
        yield UseField((user,), STORAGE_CLASSES, _annotation("volume.beta.kubernetes.io/storage-class"), claim)
        yield UseField((user,), "volumeattributesclasses.storage.k8s.io", "spec.volumeAttributesClassName", claim)
    yield UseField((INGRESSES,), INGRESS_CLASSES, "spec.ingressClassName")
    yield UseField((INGRESSES,), INGRESS_CLASSES, _annotation("kubernetes.io/ingress.class"))
    yield UseField(_of_gateway_api("gateways"), GATEWAY_CLASSES, "spec.gatewayClassName")
    for plural, spec in (("resourceclaims", "spec"), ("resourceclaimtemplates", "spec.spec")):
        for path in ("deviceClassName", "exactly.deviceClassName", "firstAvailable[*].deviceClassName"):
            yield UseField((f"{plural}.resource.k8s.io",), DEVICE_CLASSES, path, f"{spec}.devices.requests[*]")


def _credentials() -> Iterator[UseField]:
    def reference(users: tuple[str, ...], target: str, kind: str, within: str) -> UseField:
        return UseField(users, target, "name", within, when=("kind", kind), missing=EVERY)

    yield reference(("certificates.cert-manager.io", CERTIFICATE_REQUESTS), ISSUERS, "ClusterIssuer", "spec.issuerRef")
    shimmed = (INGRESSES, *_of_gateway_api("gateways listenersets"))
    yield UseField(shimmed, ISSUERS, _annotation("cert-manager.io/cluster-issuer"))
    pulls, pushes = ("externalsecrets.external-secrets.io",), ("pushsecrets.external-secrets.io",)
    for within in ("spec.secretStoreRef", "spec.data[*].sourceRef.storeRef", "spec.dataFrom[*].sourceRef.storeRef"):
        yield reference(pulls, STORES, "ClusterSecretStore", within)
    yield reference(pushes, STORES, "ClusterSecretStore", "spec.secretStoreRefs[*]")
    yield UseField(
        pushes, STORES, "labelSelector", "spec.secretStoreRefs[*]", ("kind", "ClusterSecretStore"), form=Form.ANY
    )
    yield reference(pulls, GENERATORS, "ClusterGenerator", "spec.dataFrom[*].sourceRef.generatorRef")
    yield reference(pushes, GENERATORS, "ClusterGenerator", "spec.selector.generatorRef")
    scaled = ("scaledobjects.keda.sh", "scaledjobs.keda.sh")
    yield reference(
        scaled, TRIGGER_AUTHENTICATIONS, "ClusterTriggerAuthentication", "spec.triggers[*].authenticationRef"
    )


FIELDS = (
    *_hosts(),
    *_classes(),
    *_credentials(),
    UseField((SERVICES,), EXTERNAL_IPS, "spec.externalIPs[*]"),
    UseField((SERVICES,), SERVICES, "externalName", "spec", when=("type", "ExternalName"), form=Form.IN_CLUSTER),
    UseField((CLAIMS,), VOLUMES, "spec.volumeName"),
    UseField((CLAIMS,), VOLUMES, "selector", "spec", when=("volumeName", ""), form=Form.ANY),
)
CLUSTER_RESOURCES = tuple(dict.fromkeys(field.target for field in FIELDS if "." in field.target))


def users_of(*targets: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(user for field in FIELDS if field.target in targets for user in field.users))
