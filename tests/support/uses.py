"""Objects that use hosts, classes and volumes."""

import base64

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from hedgerow.api import uses
from tests.support.api import eventually
from tests.support.cluster import refusal, unique

HOSTS, OBJECTS = "hedgerow.dev/hostnames", "hedgerow.dev/cluster-exports"
BACKEND = {"service": {"name": "web", "port": {"number": 80}}}
GATEWAY, ISTIO = "gateway.networking.k8s.io", "networking.istio.io"
CONTAINERS = {"containers": [{"name": "app", "image": "app"}]}
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}


def ingress(*addresses, **spec):
    """Each address is HOST or HOST/PATH, and the host may be empty."""
    rules = []
    for address in addresses:
        host, _, path = address.partition("/")
        paths = [{"path": f"/{path}", "pathType": "ImplementationSpecific", "backend": BACKEND}]
        rules.append({**({"host": host} if host else {}), "http": {"paths": paths}})
    return {"rules": rules, **spec}


def loan(host, to, **spec):
    return {"resource": "hostnames", "mode": "Reference", "name": host, "to": {"names": [to]}, **spec}


def offer(resource, *names, **to):
    return {"resource": resource, "names": list(names), "to": to}


def offered(cluster, resource, *names, **to):
    name = unique("offer")
    cluster.admin.create("ClusterExport", "", name, spec=offer(resource, *names, **to))
    cluster.reason("ClusterExport", "", name, "Exported")
    return name


def route(user, namespace, *addresses, **spec):
    return user.create("Ingress", namespace, unique("web"), spec=ingress(*addresses, **spec))["metadata"]["name"]


def why_not(user, namespace, *addresses, **spec):
    return refusal(lambda: user.dry_run("Ingress", namespace, "probe", spec=ingress(*addresses, **spec)))


def listed(cluster, namespace, annotation=HOSTS):
    annotations = cluster.admin.get("Namespace", "", namespace)["metadata"].get("annotations", {})
    return set(annotations.get(annotation, "").split())


def await_listed(cluster, namespace, *hosts):
    eventually(lambda: listed(cluster, namespace) == set(hosts))


def request_for(*hosts):
    names = x509.SubjectAlternativeName([x509.DNSName(host) for host in hosts])
    builder = x509.CertificateSigningRequestBuilder(x509.Name([])).add_extension(names, critical=False)
    signed = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return base64.b64encode(signed.public_bytes(serialization.Encoding.PEM)).decode()


def _annotated(key, value, **fields):
    return {"metadata": {"annotations": {key: value}}, **fields}


def _traefik(match):
    return "ingressroutes.traefik.io", {"spec": {"routes": [{"match": match}]}}


def _listener(**listener):
    return f"gateways.{GATEWAY}", {"spec": {"listeners": [{"protocol": "HTTP", **listener}]}}


def _matches(*paths):
    return [{"matches": [{"path": path} if path else {} for path in paths]}]


_OPEN = {"allowedRoutes": {"namespaces": {"from": "All"}}}
_PORTS = {"spec": {"ports": [{"port": 80}]}}
# A resource, an object, and the HOST or HOST/PATH that it uses.
HOST_CASES = [
    (uses.INGRESSES, {"spec": ingress("a.test/", "b.test/blog/", "*.c.test/x.y")}, "a.test b.test/blog *.c.test/x.y"),
    (
        uses.INGRESSES,
        {"spec": ingress("a.test/blog/../login", "b.test/blog|/login", "c.test/blog//x")},
        "a.test b.test c.test",
    ),
    (uses.INGRESSES, {"spec": {"rules": [{"host": "a.test"}]}}, "a.test"),
    (uses.INGRESSES, {"spec": ingress("/login")}, "*/login"),
    (uses.INGRESSES, {"spec": ingress("a.test/x", defaultBackend=BACKEND)}, "a.test/x *"),
    (
        uses.INGRESSES,
        {"spec": ingress("a.test/x", tls=[{"hosts": ["b.test"]}, {"secretName": "s"}])},
        "a.test/x b.test",
    ),
    (
        uses.INGRESSES,
        _annotated("nginx.ingress.kubernetes.io/server-alias", "B.test, c.test", spec=ingress("a.test")),
        "a.test b.test c.test",
    ),
    (
        uses.INGRESSES,
        _annotated("nginx.ingress.kubernetes.io/server-alias", "~.*|.a.test", spec=ingress("a.test")),
        "a.test *",
    ),
    ("services", _annotated("external-dns.kubernetes.io/hostname", "A.Test., b.test,", **_PORTS), "a.test b.test"),
    ("services", _annotated("external-dns.alpha.kubernetes.io/internal-hostname", "a.test", **_PORTS), "a.test"),
    ("services", _PORTS, ""),
    (*_listener(hostname="a.test"), "a.test"),
    (*_listener(), "*"),
    (*_listener(**_OPEN), ""),
    (*_listener(hostname="*.a.test", **_OPEN), "*.a.test"),
    (*_listener(protocol="TCP"), ""),
    (f"listenersets.{GATEWAY}", {"spec": {"listeners": [{"hostname": "a.test"}]}}, "a.test"),
    (
        f"httproutes.{GATEWAY}",
        {"spec": {"hostnames": ["a.test", "b.test"], "rules": _matches({"value": "/x"})}},
        "a.test/x b.test/x",
    ),
    (
        f"httproutes.{GATEWAY}",
        {"spec": {"hostnames": ["a.test"], "rules": _matches({"value": "/x"}, None)}},
        "a.test/x a.test",
    ),
    (
        f"httproutes.{GATEWAY}",
        {"spec": {"hostnames": ["a.test"], "rules": _matches({"value": "/x", "type": "RegularExpression"})}},
        "a.test/x a.test",
    ),
    (f"httproutes.{GATEWAY}", {"spec": {"parentRefs": [{"namespace": "edge"}, {"kind": "Service"}]}}, "*"),
    (f"httproutes.{GATEWAY}", {"spec": {"parentRefs": [{"name": "own"}]}}, ""),
    (f"httproutes.{GATEWAY}", {"spec": {"parentRefs": [{"name": "own", "kind": "ListenerSet"}]}}, "*"),
    (f"httproutes.{GATEWAY}", {"spec": {"parentRefs": [{"kind": "Service"}]}}, ""),
    (f"grpcroutes.{GATEWAY}", {"spec": {"hostnames": [], "parentRefs": [{"namespace": "edge"}]}}, "*"),
    (f"tlsroutes.{GATEWAY}", {"spec": {"hostnames": ["a.test"]}}, "a.test"),
    (uses.OPENSHIFT_ROUTES, {"spec": {"host": "a.test", "path": "/x"}}, "a.test/x"),
    (uses.OPENSHIFT_ROUTES, {"spec": {"host": "x.a.test", "wildcardPolicy": "Subdomain"}}, "x.a.test *.a.test"),
    (
        "certificates.cert-manager.io",
        {"spec": {"dnsNames": ["A.test.", "localhost"], "commonName": "b.test"}},
        "a.test b.test",
    ),
    ("certificates.cert-manager.io", {"spec": {"dnsNames": ["a.test"], "issuerRef": {"kind": "ClusterCA"}}}, "a.test"),
    ("certificates.cert-manager.io", {"spec": {"commonName": "Acme Inc. CA", "isCA": True}}, ""),
    (
        f"virtualservices.{ISTIO}",
        {"spec": {"hosts": ["reviews", "a.test", "db.data.svc.cluster.local"]}},
        "a.test db.data.svc.cluster.local",
    ),
    (f"virtualservices.{ISTIO}", {"spec": {"hosts": ["*"], "exportTo": [".", "other"]}}, "*"),
    (f"serviceentries.{ISTIO}", {"spec": {"hosts": ["a.test"], "exportTo": ["."]}}, ""),
    (f"destinationrules.{ISTIO}", {"spec": {"host": "*.a.test"}}, "*.a.test"),
    (
        f"gateways.{ISTIO}",
        {"spec": {"servers": [{"hosts": ["./a.test", "*/b.test", "c.test"]}]}},
        "a.test b.test c.test",
    ),
    (*_traefik("Host(`A.test`) && (PathPrefix(`/x`) || !Method(`GET`))"), "a.test"),
    (
        *_traefik('(Host(`a.test`) || Host("b.test", "c.test")) && Header(`x`, `y || z`) || HostSNI(`d.test`)'),
        "a.test b.test c.test d.test",
    ),
    (*_traefik("Host(`a.test`) || PathPrefix(`/login`)"), "*"),
    (*_traefik("!Host(`a.test`)"), "*"),
    (*_traefik("HostRegexp(`.+`)"), "*"),
    (
        "ingressroutetcps.traefik.io",
        {"spec": {"routes": [{"match": "HostSNI(`*`)"}], "tls": {"domains": [{"main": "a.test", "sans": ["b.test"]}]}}},
        "* a.test b.test",
    ),
    ("httpproxies.projectcontour.io", {"spec": {"virtualhost": {"fqdn": "a.test"}}}, "a.test"),
    ("virtualservers.k8s.nginx.org", {"spec": {"host": "a.test"}}, "a.test"),
    ("apisixroutes.apisix.apache.org", {"spec": {"http": [{"match": {"hosts": ["a.test"]}}, {}]}}, "a.test *"),
    ("dnsendpoints.externaldns.k8s.io", {"spec": {"endpoints": [{"dnsName": "key._domainkey.a.test."}]}}, "a.test"),
    ("services", _annotated("external-dns.kubernetes.io/hostname", "_acme-challenge.a.test", **_PORTS), "a.test"),
]


def workload(resource, **pod):
    """An object of that resource whose Pods have those fields."""
    pod = {**CONTAINERS, **pod}
    if resource == "pods":
        return {"spec": pod}
    labels = {"app": "app"}
    if resource.endswith(".batch"):
        job = {"spec": {"template": {"spec": {**pod, "restartPolicy": "Never"}}}}
        return job if resource == "jobs.batch" else {"spec": {"schedule": "@daily", "jobTemplate": job}}
    selector = {"matchLabels": labels} if "." in resource else labels
    return {"spec": {"selector": selector, "template": {"metadata": {"labels": labels}, "spec": pod}}}


def _store(kind="ClusterSecretStore"):
    return {"name": "it", "kind": kind}


_FAST = {"spec": {**CLAIM, "storageClassName": "it"}}
_OLD_FAST = _annotated("volume.beta.kubernetes.io/storage-class", "it", spec=CLAIM)
_EPHEMERAL = [{"name": "v", "ephemeral": {"volumeClaimTemplate": _FAST}}]
_PULLS, _PUSHES = "externalsecrets.external-secrets.io", "pushsecrets.external-secrets.io"
# A resource, an object, and the resource of which it uses the object called "it".
OBJECT_CASES = [
    *((user, workload(user, priorityClassName="it"), uses.PRIORITY_CLASSES) for user in uses.POD_SPECS),
    *((user, workload(user, runtimeClassName="it"), uses.RUNTIME_CLASSES) for user in ("pods", "cronjobs.batch")),
    *((user, workload(user, volumes=_EPHEMERAL), uses.STORAGE_CLASSES) for user in ("pods", "deployments.apps")),
    (uses.CLAIMS, _FAST, uses.STORAGE_CLASSES),
    (uses.CLAIMS, _OLD_FAST, uses.STORAGE_CLASSES),
    *(
        (
            "statefulsets.apps",
            {"spec": {**workload("statefulsets.apps")["spec"], "volumeClaimTemplates": [claim]}},
            uses.STORAGE_CLASSES,
        )
        for claim in (
            {**_FAST, "metadata": {"name": "v"}},
            {**_OLD_FAST, "metadata": {**_OLD_FAST["metadata"], "name": "v"}},
        )
    ),
    (uses.INGRESSES, {"spec": ingress("class.test", ingressClassName="it")}, uses.INGRESS_CLASSES),
    (uses.INGRESSES, _annotated("kubernetes.io/ingress.class", "it", spec=ingress("class.test")), uses.INGRESS_CLASSES),
    (uses.INGRESSES, _annotated("cert-manager.io/cluster-issuer", "it", spec=ingress("class.test")), uses.ISSUERS),
    (f"gateways.{GATEWAY}", {"spec": {"gatewayClassName": "it"}}, uses.GATEWAY_CLASSES),
    ("certificates.cert-manager.io", {"spec": {"issuerRef": _store("ClusterIssuer")}}, uses.ISSUERS),
    (uses.CERTIFICATE_REQUESTS, {"spec": {"issuerRef": _store("ClusterIssuer")}}, uses.ISSUERS),
    (_PULLS, {"spec": {"secretStoreRef": _store()}}, uses.STORES),
    (
        _PULLS,
        {"spec": {"secretStoreRef": _store("SecretStore"), "data": [{}, {"sourceRef": {"storeRef": _store()}}]}},
        uses.STORES,
    ),
    (_PULLS, {"spec": {"dataFrom": [{"sourceRef": {"storeRef": _store()}}]}}, uses.STORES),
    (_PULLS, {"spec": {"dataFrom": [{"sourceRef": {"generatorRef": _store("ClusterGenerator")}}]}}, uses.GENERATORS),
    (_PUSHES, {"spec": {"secretStoreRefs": [_store()]}}, uses.STORES),
    (
        "scaledobjects.keda.sh",
        {"spec": {"triggers": [{"authenticationRef": _store("ClusterTriggerAuthentication")}]}},
        uses.TRIGGER_AUTHENTICATIONS,
    ),
]
