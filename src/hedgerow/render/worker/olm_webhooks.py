"""The objects that OLM v1 makes for a bundle's webhooks, with cert-manager issuing their certificates."""

from collections.abc import Iterator

from hedgerow.kube.objects import Json
from hedgerow.model.problem import invalid, unsupported

_ADMISSION = "admissionregistration.k8s.io"
_INJECT = "cert-manager.io/inject-ca-from"
_CONVERSION = "ConversionWebhook"
_KINDS = {
    "ValidatingAdmissionWebhook": "ValidatingWebhookConfiguration",
    "MutatingAdmissionWebhook": "MutatingWebhookConfiguration",
}
_COPIED = "rules failurePolicy matchPolicy objectSelector sideEffects timeoutSeconds admissionReviewVersions"
# By volume: where it is mounted, and what its files are called.
_MOUNTS = {
    "webhook-cert": ("/tmp/k8s-webhook-server/serving-certs", "tls"),
    "apiservice-cert": ("/apiserver.local.config/certificates", "apiserver"),
}


def with_webhooks(definitions: list[Json], objects: list[Json], namespace: str, watched: str) -> Iterator[Json]:
    """Changes the Deployments and CRDs among `objects`, and gives the objects to add."""
    _refuse_conflicts(definitions)
    named = {(each["kind"], each["metadata"]["name"]): each for each in objects}

    def find(kind: str, name: str) -> Json:
        if (kind, name) not in named:
            raise invalid(f"A webhook definition names the {kind} {name[:253]}, which the OLM bundle does not hold.")
        return named[kind, name]

    for name in dict.fromkeys(each["deploymentName"] for each in definitions):
        served, service = (
            [each for each in definitions if each["deploymentName"] == name],
            _suffixed(name.replace(".", "-"), "service"),
        )
        certificate = _suffixed(service, "cert")
        yield _service(service, find("Deployment", name), served)
        yield from _certificate(certificate, f"{service}.{namespace}")
        _mount(find("Deployment", name)["spec"]["template"]["spec"], certificate)
        for each in served:
            address = {
                "namespace": namespace,
                "name": service,
                "path": each.get("webhookPath") or "/",
                "port": _port(each),
            }
            client, injection = {"clientConfig": {"service": address}}, {_INJECT: f"{namespace}/{certificate}"}
            if each["type"] != _CONVERSION:
                yield _configuration(each, client, injection, watched)
            for crd in each.get("conversionCRDs") or () if each["type"] == _CONVERSION else ():
                if watched:
                    raise unsupported("A conversion webhook serves all namespaces. Leave watchNamespace out.")
                converted = find("CustomResourceDefinition", crd)
                if converted["spec"].get("preserveUnknownFields"):
                    raise invalid(f"The CRD {crd} has preserveUnknownFields, with which no webhook can convert it.")
                webhook = client | {"conversionReviewVersions": each["admissionReviewVersions"]}
                converted["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
                converted["metadata"]["annotations"] = (converted["metadata"].get("annotations") or {}) | injection


def _refuse_conflicts(definitions: list[Json]) -> None:
    names: set[tuple[str, str]] = set()
    converted: set[str] = set()
    for definition in definitions:
        kind, name = definition["type"], definition.get("generateName", "").removesuffix("-")
        if kind not in (*_KINDS, _CONVERSION):
            raise invalid(f"The webhook {name[:253]} has the type {kind[:64]}, which OLM does not know.")
        if name and (kind, name) in names:
            raise invalid(f"Two webhooks of one type are called {name[:253]}.")
        crds = set(definition.get("conversionCRDs") or ()) if kind == _CONVERSION else set()
        if twice := crds & converted:
            raise invalid(f"Two conversion webhooks serve {min(twice)[:253]}.")
        names.add((kind, name))
        converted |= crds


def _suffixed(base: str, suffix: str) -> str:
    return f"{base[: 62 - len(suffix)]}-{suffix}"


def _port(definition: Json) -> int:
    return int(definition.get("containerPort") or 443)


def _service(name: str, deployment: Json, definitions: list[Json]) -> Json:
    targets: dict[int, object] = {}
    for definition in definitions:
        port, target = _port(definition), definition.get("targetPort") or _port(definition)
        if targets.setdefault(port, target) != target:
            raise invalid(f"The webhooks behind the Service {name} send its port {port} to different target ports.")
    ports = [{"name": str(port), "port": port, "targetPort": targets[port]} for port in sorted(targets)]
    spec = {"ports": ports, "selector": deployment["spec"]["selector"]["matchLabels"]}
    return {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec}


def _certificate(name: str, host: str) -> Iterator[Json]:
    issuer, version = _suffixed(name, "selfsigned-issuer"), {"apiVersion": "cert-manager.io/v1"}
    yield {**version, "kind": "Issuer", "metadata": {"name": issuer}, "spec": {"selfSigned": {}}}
    spec = {
        "secretName": name,
        "commonName": host,
        "usages": ["server auth"],
        "dnsNames": [host, f"{host}.svc", f"{host}.svc.cluster.local"],
        "issuerRef": {"name": issuer},
        "duration": "17520h0m0s",
        "renewBefore": "24h0m0s",
    }
    yield {**version, "kind": "Certificate", "metadata": {"name": name}, "spec": spec}


def _mount(pod: Json, secret: str) -> None:
    """In place of whatever the bundle has under those names or paths."""
    mounts = [{"name": name, "mountPath": path} for name, (path, _) in _MOUNTS.items()]
    present = (each for container in pod["containers"] for each in container.get("volumeMounts") or ())
    replaced = {*_MOUNTS, *(each["name"] for each in present if each["mountPath"] in dict(_MOUNTS.values()))}
    for container in pod["containers"]:
        container["volumeMounts"] = [
            each for each in container.get("volumeMounts") or () if each["name"] not in replaced
        ] + mounts
    pod["volumes"] = [each for each in pod.get("volumes") or () if each["name"] not in replaced]
    for name, (_, stem) in _MOUNTS.items():
        items = [{"key": f"tls.{each}", "path": f"{stem}.{each}"} for each in ("crt", "key")]
        pod["volumes"].append({"name": name, "secret": {"secretName": secret, "items": items}})


def _configuration(definition: Json, client: Json, annotations: Json, watched: str) -> Json:
    name = definition["generateName"].removesuffix("-")
    for rule in definition.get("rules") or ():
        if {"*", _ADMISSION, "hedgerow.dev"} & set(rule.get("apiGroups") or ()):
            raise unsupported(
                f"The webhook {name[:253]} covers every API group, webhooks or Hedgerow, which an OLM bundle may not."
            )
    fields = (*_COPIED.split(), *["reinvocationPolicy"] * (definition["type"] == "MutatingAdmissionWebhook"))
    webhook = {"name": name, **client, **{key: definition[key] for key in fields if key in definition}}
    if watched:
        only = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": [watched]}
        webhook["namespaceSelector"] = {"matchExpressions": [only]}
    metadata = {"name": name, "annotations": annotations}
    return {
        "apiVersion": f"{_ADMISSION}/v1",
        "kind": _KINDS[definition["type"]],
        "metadata": metadata,
        "webhooks": [webhook],
    }
