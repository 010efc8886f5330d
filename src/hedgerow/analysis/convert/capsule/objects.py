"""The fields of Capsule's API that the conversion handles. Whatever else an object holds is reported."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta as Constraint

from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.paths import At, spelled, value_at
from hedgerow.api.selectors import Requirement, Selector
from hedgerow.kube.objects import Json, Meta, Ref

GROUP = "capsule.clastix.io"
TENANT_LABEL = f"{GROUP}/tenant"
DELETER, PROVISIONER = "capsule-namespace-deleter", "capsule-namespace-provisioner"
_VERSION = f"{GROUP}/v1beta2"


class Handled(msgspec.Struct, rename="camel", frozen=True):
    plural: ClassVar[str] = ""
    namespaced: ClassVar[bool] = False


class Owner(Handled, frozen=True):
    kind: Literal["User", "Group", "ServiceAccount"]
    name: str
    cluster_roles: tuple[str, ...] = ("admin", DELETER)


class Binding(Handled, frozen=True):
    cluster_role_name: str
    subjects: tuple[Json, ...] = ()


class Items(Handled, frozen=True):
    items: tuple[Json, ...] = ()


class Quotas(Items, frozen=True):
    scope: Literal["Tenant", "Namespace"] = "Tenant"


class CapsuleMetadata(Handled, frozen=True):
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}


class SelectedMetadata(CapsuleMetadata, frozen=True):
    namespace_selector: Selector = Selector()


class NamespaceOptions(Handled, frozen=True):
    quota: Annotated[int, Constraint(ge=0)] | None = None
    additional_metadata: CapsuleMetadata = CapsuleMetadata()
    additional_metadata_list: tuple[SelectedMetadata, ...] = ()


class Permissions(Handled, frozen=True):
    match_owners: tuple[Selector, ...] = ()
    allow_owner_promotion: bool = True  # it acts only if the configuration allows it, which is reported there


class RulePermissions(Handled, frozen=True):
    bindings: tuple[Binding, ...] = ()


class CapsuleRule(Handled, frozen=True):
    namespace_selector: Selector = Selector()
    permissions: RulePermissions = RulePermissions()
    quota: tuple[Json, ...] = ()


class Allowed(Handled, frozen=True):
    allowed: tuple[str, ...] = ()
    allowed_regex: str = ""


class AllowedClasses(Allowed, frozen=True):
    match_labels: dict[str, str] = {}
    match_expressions: tuple[Requirement, ...] = ()
    default: str = ""


class GatewayOptions(Handled, frozen=True):
    allowed_classes: AllowedClasses | None = None


class IngressOptions(GatewayOptions, frozen=True):
    allowed_hostnames: Allowed | None = None
    allow_wildcard_hostnames: bool = False  # here a wildcard is refused whenever it takes in another tree's host
    hostname_collision_scope: Literal["Disabled", "Cluster", "Tenant", "Namespace"] = "Disabled"


class ServiceOptions(Handled, frozen=True):
    external_ips: Allowed | None = msgspec.field(default=None, name="externalIPs")


class Tenant(Handled, frozen=True):
    plural = "tenants"

    owners: tuple[Owner, ...] = ()
    permissions: Permissions = Permissions()
    additional_role_bindings: tuple[Binding, ...] = ()
    resource_quotas: Quotas = Quotas()
    limit_ranges: Items = Items()
    network_policies: Items = Items()
    namespace_options: NamespaceOptions = NamespaceOptions()
    node_selector: dict[str, str] = {}
    rules: tuple[CapsuleRule, ...] = ()
    ingress_options: IngressOptions = IngressOptions()
    gateway_options: GatewayOptions = GatewayOptions()
    service_options: ServiceOptions = ServiceOptions()
    storage_classes: AllowedClasses | None = None
    priority_classes: AllowedClasses | None = None
    runtime_classes: AllowedClasses | None = None
    device_classes: AllowedClasses | None = None
    force_tenant_prefix: bool = False
    cordoned: bool = False


class TenantOwner(Owner, frozen=True):
    plural = "tenantowners"

    aggregate: bool = True  # whether Capsule's webhooks serve this owner


class CapsuleReference(Handled, frozen=True):
    kind: str
    api_version: str = "v1"
    namespace: str = ""
    name: str = ""
    selector: Selector | None = None
    optional: bool = True  # an Export always waits for a missing source


class Replicated(Handled, frozen=True):
    namespace_selector: Selector = Selector()
    namespaced_items: tuple[CapsuleReference, ...] = ()
    raw_items: tuple[Json, ...] = ()


class TenantResource(Handled, frozen=True):
    plural, namespaced = "tenantresources", True

    resources: tuple[Replicated, ...] = ()
    service_account: Json | None = None
    cordoned: bool = False
    resync_period: str = ""  # copies follow their source at once


class GlobalTenantResource(TenantResource, frozen=True):
    plural, namespaced = "globaltenantresources", False

    tenant_selector: Selector = Selector()
    scope: str = "Namespace"


class GlobalResourceQuota(Handled, frozen=True):
    plural = "globalresourcequotas"

    quota: Json
    namespace_selectors: tuple[Selector, ...] = ()


class ResourcePool(Handled, frozen=True):
    plural = "resourcepools"

    quota: Json
    selectors: tuple[Selector, ...] = ()


class Configuration(Handled, frozen=True):
    plural = "capsuleconfigurations"

    force_tenant_prefix: bool = False
    impersonation: Json = {}
    # These only say how Capsule itself runs, and whom its webhooks serve.
    admission: Any = None
    cache_invalidation: Any = None
    enable_tls_reconciler: Any = msgspec.field(default=None, name="enableTLSReconciler")
    events: Any = None
    overrides: Any = None
    rbac: Any = None
    users: Any = None
    user_names: Any = None
    user_groups: Any = None
    ignore_user_with_groups: Any = None


_KINDS = (Tenant, TenantOwner, TenantResource, GlobalTenantResource, GlobalResourceQuota, ResourcePool, Configuration)
_DERIVED = ("quantityledgers", "rulestatuses")  # Capsule computes them from the other kinds
_COUNT = "a TreeQuota counts only what a ResourceQuota can, such as count/RESOURCE.GROUP."
_PROXY = "Hedgerow has no API proxy. Tenants see their namespaces with `hedgerow ns list`."
_OTHER_KINDS = {
    "resourcepoolclaims": "any namespace may use what is free of a TreeQuota. Cap this one with a ResourceQuota.",
    "customquotas": _COUNT,
    "globalcustomquotas": _COUNT,
    "proxysettings": _PROXY,
    "globalproxysettings": _PROXY,
}
_PLURALS = (*(kind.plural for kind in _KINDS), *_OTHER_KINDS)
RESOURCES = tuple(f"{plural}.{GROUP}" for plural in _PLURALS)

# The values with which an unhandled field does nothing. The API server fills most of them in.
_INERT: Json = {
    "preventDeletion": False,
    "managedMetadataOnly": False,
    "allowedServices": {"externalName": True, "loadBalancer": True, "nodePort": True},
    "forbiddenAnnotations": {},
    "forbiddenLabels": {},
    "enforce": {"action": "deny", "ingress": {}, "services": {}, "workloads": {}},
    "pruningOnDelete": True,
    "settings": {"adopt": False, "force": False},
    "config": {"defaultsZero": False, "deleteBoundResources": False, "orderedQueue": False},
    "allowServiceAccountPromotion": False,
}
# By the name of an unhandled field: what to do instead. A field that is not here is unknown.
_ADVICE = {
    name: advice
    for names, advice in (
        (
            "containerRegistries imagePullPolicies allowedServices enforce audience requiredMetadata nodeMetadata "
            "protectedNamespaceRegex preventDeletion",
            "Enforce it with a ValidatingAdmissionPolicy.",
        ),
        ("podOptions additionalMetadata labels annotations", "Set that metadata where the objects are written."),
        (
            "forbiddenLabels forbiddenAnnotations managedMetadataOnly",
            "Tenants set only the keys in the chart's tree.allowedLabels and allowedAnnotations.",
        ),
        ("promotions allowServiceAccountPromotion administrators", "Write RoleBindings for those who need the access."),
        ("proxySettings", "Grant that access with a ClusterRoleBinding."),
        ("generators context data", "Hedgerow renders no templates for each namespace. Write the objects out."),
        ("pruningOnDelete settings dependsOn", "Copies go with their consent, wait for nothing and overwrite nothing."),
        ("defaults config", "Any namespace may use what is free of a TreeQuota. Cap each with a ResourceQuota."),
    )
    for name in names.split()
}

S = TypeVar("S", bound=Handled)


class CapsuleObject(NamedTuple, Generic[S]):
    ref: Ref
    meta: Meta
    spec: S
    body: Json
    unhandled: list[At]

    def is_understood(self, *within: str | int) -> bool:
        """An unknown field might narrow a grant, so no grant is made from a part of the spec that has one."""
        return not any(at[: len(within)] == within and at[-1] not in _ADVICE for at in self.unhandled)


def read(result: Conversion, kind: type[S]) -> list[CapsuleObject[S]]:
    """The objects of a kind. It reports those that cannot be read, and the unhandled fields of the others."""
    found = []
    for stored, body in result.snapshot.everything(f"{kind.plural}.{GROUP}"):
        ref = stored if kind.namespaced else stored._replace(namespace="")
        try:
            meta, spec = msgspec.convert(body["metadata"], Meta), msgspec.convert(body.get("spec", {}), kind)
            _check_selectors(spec)
        except (msgspec.ValidationError, ValueError) as error:
            result.fail(ref, f"it is not valid: {error}. Correct it, and convert again.")
            continue
        if body.get("apiVersion", _VERSION) != _VERSION:
            result.fail(ref, f"only {_VERSION} is read. Convert from the cluster, which serves that version.")
        elif meta.deletion_timestamp:
            result.note(ref, "it is being deleted, so it is left out.")
        else:
            found.append(CapsuleObject(ref, meta, spec, body, list(_unhandled(body.get("spec", {}), spec))))
            for at in found[-1].unhandled:
                advice = _ADVICE.get(str(at[-1]), "This version of Hedgerow does not know the field.")
                result.fail(ref, f"{spelled(('spec', *at))} has no equivalent. {advice}")
    return found


def _check_selectors(decoded: Any) -> None:
    """Capsule acts on no selector that Kubernetes cannot parse, while a NotIn without values would match all here."""
    if isinstance(decoded, Requirement) and (decoded.operator in ("In", "NotIn")) != bool(decoded.values):
        raise ValueError(f"the values of the requirement on {decoded.key} do not suit its operator {decoded.operator}")
    if isinstance(decoded, tuple | msgspec.Struct):
        for each in decoded if isinstance(decoded, tuple) else msgspec.structs.astuple(decoded):
            _check_selectors(each)


def _unhandled(given: Any, decoded: Any, at: At = ()) -> Iterator[At]:
    if isinstance(decoded, tuple):
        for index, (item, model) in enumerate(zip(given, decoded, strict=True)):
            yield from _unhandled(item, model, (*at, index))
    elif isinstance(decoded, msgspec.Struct):
        fields = dict(zip(decoded.__struct_encode_fields__, msgspec.structs.astuple(decoded), strict=True))
        for key, value in given.items():
            if key in fields:
                yield from _unhandled(value, fields[key], (*at, key))
            elif key not in _INERT or not _is_inert(value, _INERT[key]):
                yield (*at, key)


def _is_inert(value: Any, inert: Any) -> bool:
    if isinstance(value, dict) and isinstance(inert, dict):
        return all(key in inert and _is_inert(each, inert[key]) for key, each in value.items())
    return bool(value == inert)


def report_other_kinds(result: Conversion) -> None:
    for resource in result.snapshot.resources():
        plural, _, group = resource.partition(".")
        if group == GROUP and plural not in (*(kind.plural for kind in _KINDS), *_DERIVED):
            why = _OTHER_KINDS.get(plural, "this version of Hedgerow does not know the kind.")
            for ref, _ in result.snapshot.everything(resource):
                result.fail(ref._replace(namespace="") if plural.startswith("global") else ref, why)


def owning_tenant(body: Json) -> str | None:
    """By its ownerReferences, which Capsule's webhook guards."""
    references = value_at(body, ("metadata", "ownerReferences"))
    for each in references if isinstance(references, list) else ():
        if value_at(each, ("kind",)) == "Tenant" and str(each.get("apiVersion")).startswith(f"{GROUP}/"):
            return str(each.get("name"))
    return None
