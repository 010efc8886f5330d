"""From manifests to addressed objects, and the order in which they are applied and deleted."""

import base64
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

import msgspec

from hedgerow.api.fields import DNS_LABEL, DNS_SUBDOMAIN, is_namespace_name
from hedgerow.api.labels import HELM_HOOK, HELM_HOOK_DELETION, HELM_HOOK_WEIGHT, HELM_RESOURCE_POLICY, INSTALL
from hedgerow.kube.objects import CRDS, Json, Ref, Resource
from hedgerow.model.desired import fingerprint
from hedgerow.model.pods import without_repeats
from hedgerow.model.problem import invalid, unsupported

Kinds = Mapping[tuple[str, str], Resource]  # by apiVersion and kind
OBJECT_NAME = r"(?!\.\.?$)[^/%\s]{1,253}"

# Helm's order. Any other resource follows these, and whatever intercepts requests comes last.
_BEFORE_WORKLOADS = (
    "priorityclasses.scheduling.k8s.io", "namespaces", "networkpolicies.networking.k8s.io", "resourcequotas",
    "limitranges", "poddisruptionbudgets.policy", "serviceaccounts", "secrets", "configmaps",
    "storageclasses.storage.k8s.io", "persistentvolumes", "persistentvolumeclaims", CRDS,
    *(f"{each}.rbac.authorization.k8s.io" for each in ("clusterroles", "clusterrolebindings", "roles", "rolebindings")),
)  # fmt: skip
_WORKLOADS = (
    "daemonsets.apps", "pods", "replicationcontrollers", "replicasets.apps", "deployments.apps",
    "horizontalpodautoscalers.autoscaling", "statefulsets.apps", "jobs.batch", "cronjobs.batch",
)  # fmt: skip
_AFTER_WORKLOADS = ("ingressclasses.networking.k8s.io", "ingresses.networking.k8s.io", "*")
_INTERCEPTING = (
    "apiservices.apiregistration.k8s.io",
    "mutatingwebhookconfigurations.admissionregistration.k8s.io",
    "validatingwebhookconfigurations.admissionregistration.k8s.io",
    "validatingadmissionpolicybindings.admissionregistration.k8s.io",
)
_APPLIED = (*_BEFORE_WORKLOADS, "services", *_WORKLOADS, *_AFTER_WORKLOADS, *_INTERCEPTING)
_DELETED = (*_BEFORE_WORKLOADS, *_WORKLOADS, "services", *_AFTER_WORKLOADS, *_INTERCEPTING)[::-1]

# The order in which a plan lists its objects. Its digest depends on it, and approvals name that, so it never changes.
_FIRST = (
    "Namespace", "CustomResourceDefinition", "ResourceQuota", "LimitRange", "NetworkPolicy", "ServiceAccount",
    "ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding", "Secret", "ConfigMap", "PersistentVolumeClaim",
    "Service",
)  # fmt: skip
_LAST = (
    "APIService",
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
    "ValidatingAdmissionPolicyBinding",
)


class BundleObject(NamedTuple):
    ref: Ref
    resource: Resource
    body: Json
    role: Literal["object", "crd", "hook"] = "object"  # "crd": anything from a chart's crds/
    turn: int = 0  # the lowest is applied first

    @property
    def events(self) -> list[str]:
        return _listed(self.body, HELM_HOOK)

    @property
    def weight(self) -> int:
        text = self.body["metadata"]["annotations"].get(HELM_HOOK_WEIGHT, "")
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else 0

    def is_deleted_on(self, policy: str) -> bool:
        return policy in (_listed(self.body, HELM_HOOK_DELETION) or ["before-hook-creation"]) and not is_crd(self.body)

    @property
    def expires(self) -> bool:
        """A Job that Kubernetes deletes when it is done. Its absence is no drift."""
        spec = self.body.get("spec")
        return self.ref.resource == "jobs.batch" and isinstance(spec, dict) and "ttlSecondsAfterFinished" in spec

    @property
    def hash(self) -> str:
        """Leaves out a Secret's values, because it is stored in an annotation."""
        is_secret = self.ref.resource == "secrets"
        return fingerprint({**self.body, "data": sorted(self.body.get("data", ()))} if is_secret else self.body)


def _listed(body: Json, annotation: str) -> list[str]:
    return str(body["metadata"].get("annotations", {}).get(annotation, "")).lower().replace(",", " ").split()


def asks_to_be_kept(body: Json) -> bool:
    return _listed(body, HELM_RESOURCE_POLICY) == ["keep"]


class _Names(msgspec.Struct):
    kind: str
    plural: str


class _Version(msgspec.Struct):
    name: str


class _Definition(msgspec.Struct):
    group: str
    scope: str
    names: _Names
    versions: list[_Version]


def defined_kinds(manifests: list[Json]) -> Kinds:
    kinds = {}
    for crd in filter(is_crd, manifests):
        try:
            spec = msgspec.convert(crd.get("spec"), _Definition)
        except msgspec.ValidationError as error:
            raise invalid(f"The spec of the CRD {crd['metadata']['name'][:253]}: {error}.") from None
        for served in (f"{spec.group}/{version.name}" for version in spec.versions):
            kinds[served, spec.names.kind] = Resource(
                served, spec.names.plural, spec.names.kind, spec.scope == "Namespaced"
            )
    return kinds


def is_crd(manifest: Json) -> bool:
    return (manifest["apiVersion"], manifest["kind"]) == (f"{CRDS.partition('.')[2]}/v1", "CustomResourceDefinition")


def crd_key(manifest: Json, namespace: str) -> str:
    """How a bundle lists something from a chart's crds/."""
    meta = manifest["metadata"]
    place = (manifest["apiVersion"], manifest["kind"], str(meta.get("namespace") or namespace))
    return str(meta["name"]) if is_crd(manifest) else "/".join((*place, meta["name"]))


def addressed(
    manifests: list[Json], served: Kinds, install: Ref, crds: Collection[str] | None = None
) -> list[BundleObject]:
    """For a chart, `crds` names those from its crds/, and its hooks come last, in the order in which they run."""
    kinds = {**served, **defined_kinds(manifests)}
    used = {(manifest["apiVersion"], manifest["kind"]) for manifest in manifests}
    unknown = sorted(f"{kind} of {version}" for version, kind in used - kinds.keys())
    if unknown:
        raise unsupported(f"The cluster does not serve {', '.join(unknown)}. Install the CRD, or add it to the source.")
    items: dict[Ref, BundleObject] = {}
    hooks = []
    for position, manifest in enumerate(manifests):
        item = _item(manifest, kinds[manifest["apiVersion"], manifest["kind"]], install)
        item = item._replace(turn=_turn(item.ref, _APPLIED) if crds is None else position)  # Helm has sorted a chart
        if crds and crd_key(manifest, install.namespace) in crds:
            items.setdefault(item.ref, item._replace(role="crd"))  # subcharts may bring the same one
        elif crds is not None and item.events:
            hooks.append(item._replace(role="hook"))
        elif items.setdefault(item.ref, item).body != item.body:
            raise invalid(f"The manifests hold {item.ref} twice, and the two differ. Remove one.")
    ordered = sorted(items.values(), key=lambda item: (_rank(item.resource.kind), item.ref))
    return ordered + sorted(hooks, key=lambda hook: (hook.weight, hook.ref.name))


def ref_in(resource: Resource, namespace: str, name: str) -> Ref:
    group = resource.api_version.rpartition("/")[0]
    return Ref(f"{resource.plural}.{group}" if group else resource.plural, namespace * resource.namespaced, name)


def in_deletion_order(refs: Iterable[Ref]) -> list[Ref]:
    return sorted(refs, key=lambda ref: _turn(ref, _DELETED))


def _turn(ref: Ref, order: tuple[str, ...]) -> int:
    return order.index(ref.resource if ref.resource in order else "*")


def _rank(kind: str) -> int:
    return _FIRST.index(kind) if kind in _FIRST else len(_FIRST) + (kind in _LAST)


class _Metadata(msgspec.Struct, omit_defaults=True):
    """The metadata that a bundle may set. Server-set fields of an exported manifest are dropped."""

    name: str
    namespace: str | None = None
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    finalizers: list[str] | None = None


def _nulls_as_empty(value: object) -> object:
    return {key: "" if each is None else each for key, each in value.items()} if isinstance(value, dict) else value


def _item(manifest: Json, resource: Resource, install: Ref) -> BundleObject:
    what = f"{resource.kind} {manifest['metadata']['name'][:253]}"
    try:
        given = {key: _nulls_as_empty(value) for key, value in manifest["metadata"].items()}
        metadata = msgspec.convert(given, _Metadata)
        body = {key: value for key, value in manifest.items() if key != "status"}
        if resource.kind == "ClusterRole" and body.get("aggregationRule"):
            body.pop("rules", None)  # the aggregation controller owns them
        if (resource.api_version, resource.kind) == ("v1", "Secret"):  # so that it can be compared with what is stored
            plain = msgspec.convert(_nulls_as_empty(body.pop("stringData", None) or {}), dict[str, str])
            encoded = msgspec.convert(_nulls_as_empty(body.get("data") or {}), dict[str, str])
            body["data"] = encoded | {key: base64.b64encode(value.encode()).decode() for key, value in plain.items()}
    except msgspec.ValidationError as error:
        raise invalid(f"{what}: {error}. Numbers and booleans need quotes there.") from None
    metadata.namespace = (metadata.namespace or install.namespace) if resource.namespaced else None
    ref = ref_in(resource, metadata.namespace or "", metadata.name)
    named = re.fullmatch(OBJECT_NAME, ref.name) and (not ref.namespace or is_namespace_name(ref.namespace))
    is_group = re.fullmatch(f"({DNS_SUBDOMAIN}/)?{DNS_LABEL}", resource.api_version)
    if not (named and is_group and re.fullmatch(DNS_LABEL, resource.plural)):
        raise invalid(f"{what} has a name, a namespace or a group that Kubernetes does not allow.")
    metadata.annotations = {**(metadata.annotations or {}), INSTALL: install.path}
    return BundleObject(
        ref, resource, {**without_repeats(ref.resource, body), "metadata": msgspec.to_builtins(metadata)}
    )
