"""References across namespaces: those that a policy knows, and likely ones."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from hedgerow.analysis.audit.findings import AuditRule, Cause, Finding
from hedgerow.analysis.audit.flux import flux_accounts_default
from hedgerow.analysis.files import TEMPLATE
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.kind import Reason
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import At, spelled
from hedgerow.api.presets import every_preset
from hedgerow.api.sharing import Export
from hedgerow.api.uses import CLUSTER_RESOURCES, HOSTNAMES, users_of
from hedgerow.authz.exports import export_state
from hedgerow.authz.namespaces import is_below, not_excluded
from hedgerow.authz.policies import Policy, all_policies, coverage
from hedgerow.authz.references import may_refer
from hedgerow.authz.referents import EVERY_NAME, is_named_by
from hedgerow.features.references.delegated import delegated_references
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import Violation, violations
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.kinds import is_among, may_be_built_in, resource_of
from hedgerow.model.memory import MemorySnapshot

_RULES = {
    FieldType.NO_ACCOUNT: AuditRule.INSTALLER_WITHOUT_ACCOUNT,
    FieldType.FORBIDDEN: AuditRule.OPERATOR_CREDENTIALS,
    FieldType.MISSING: AuditRule.OPERATOR_CREDENTIALS,
}
_ARGOCD = tuple(f"{plural}.argoproj.io" for plural in ("applications", "applicationsets", "appprojects"))
_CROSSING = (FieldType.REFERENCE, FieldType.NAMESPACE, FieldType.FORBIDDEN)
_DEEPEST = 24
_AZURE = "preset:azure-service-operator"
_NO_CREDENTIAL = Cause(
    "Azure Service Operator uses its global credential for an object that names none, unless the object's namespace "
    "has a Secret aso-credential.",
    "Annotate each object with serviceoperator.azure.com/credential-from, naming a Secret of its own namespace.",
)


def policies_by_resource(snapshot: MemorySnapshot) -> dict[str, list[Policy]]:
    """Files rarely include the CRDs that the Azure preset selects by label, so match by group and version too."""
    covered = dict(snapshot.derive(coverage))
    azure = [policy for policy in snapshot.derive(all_policies) if policy.name == _AZURE]
    azure_resources = (resource for resource in snapshot.resources() if resource.endswith(".azure.com"))
    for ref, body in snapshot.everything(*azure_resources, "none"):
        if "/v1api" in body["apiVersion"] and snapshot.raw(Ref(CRDS, "", ref.resource)) is None:
            covered.setdefault(ref.resource, azure)
    return covered


def known_violations(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, Policy, Violation]]:
    """Also of a preset's cluster resources that are not guarded, unless `api/uses.py` has their fields."""
    for resource, policies in snapshot.derive(policies_by_resource).items():
        for policy in policies:
            unguarded = (name for name in policy.preset.cluster_resources if name not in CLUSTER_RESOURCES)
            strict = policy._replace(cluster_resources=tuple({*policy.cluster_resources, *unguarded}))
            for ref, body in snapshot.everything(resource):
                fields = field_matches(strict, ref, body) if ref.namespace else ()
                yield from ((ref, policy, found) for found in violations(snapshot, policy, ref, fields) if fields)


def reference_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    has_default_account = flux_accounts_default(snapshot)
    for ref, policy, (field, problem, fix) in known_violations(snapshot):
        rule, target = _RULES.get(field.type, AuditRule.REFERENCE_WITHOUT_CONSENT), field.target
        if field.type is FieldType.NO_ACCOUNT and ref.resource.partition(".")[2] in has_default_account:
            continue
        if TEMPLATE.search(target.path):
            yield _unrendered(ref, field.at)
        elif field.type is FieldType.MISSING and policy.name == _AZURE:
            yield Finding(rule, "high", ref, field.at, target.path, *_NO_CREDENTIAL)
        elif field.type is FieldType.CLUSTER and target.resource not in policy.cluster_resources:
            cause = Cause(f"Every namespace may use {target}.", f"Turn on {policy}. `convert --from usage` helps.")
            yield Finding(AuditRule.OPEN_CLUSTER_RESOURCE, "low", ref, field.at, str(target), *cause)
        else:
            is_grave = field.type in _RULES or field.writes or is_named_by(target, "secrets")
            severity = "high" if is_grave else policy.preset.severity
            cause = _cause(snapshot, ref, field, problem, fix)
            yield Finding(rule, severity, ref, field.at, target.path, f"{field.path} {problem}.", fix, cause)
    for ref, field, decision in delegated_references(snapshot):
        if decision.denied:
            yield Finding(
                AuditRule.OPEN_TARGET, "low", ref, field.at, field.target.path, decision.message, decision.fix
            )
    for resource in _unknown_resources(snapshot):
        for ref, body in snapshot.everything(resource):
            yield from _likely(snapshot, ref, body) if ref.namespace else ()


def not_understood(snapshot: MemorySnapshot) -> Iterator[tuple[str, Ref]]:
    """Each object that may cross in a way that no rule judged, and why."""
    for resource in _unknown_resources(snapshot):
        yield from ((resource, ref) for ref, _ in snapshot.everything(resource))
    for ref, field, decision in delegated_references(snapshot):
        if decision.reason is Reason.SOURCE_NOT_FOUND:
            yield f"references to {field.target}, which was not read", ref
    for resource, policies in snapshot.derive(policies_by_resource).items():
        for policy, (ref, body) in product(policies, snapshot.everything(resource)):
            if ref.namespace in policy.spec.exempt_namespaces:
                strict = policy._replace(spec=replace(policy.spec, exempt_namespaces=()))
                if any(field.type in _CROSSING for field in field_matches(strict, ref, body)):
                    yield f"references from {ref.namespace}, which is exempt", ref


def _unknown_resources(snapshot: MemorySnapshot) -> list[str]:
    """Those of a preset's groups have all been looked through, whether or not they name anything."""
    covered = {*snapshot.derive(policies_by_resource), *_ARGOCD, *users_of(HOSTNAMES)}
    patterns = [f"*.{GROUP}", *(scoped for known in every_preset() for scoped in known.cluster_scoped)]
    return [
        resource
        for resource in snapshot.resources()
        if _is_custom(snapshot, resource) and resource not in covered and not is_among(resource, patterns)
        if not any(known.covers_group_of(resource) for known in every_preset())
    ]


def _cause(snapshot: MemorySnapshot, ref: Ref, field: FieldMatch, problem: str, fix: str) -> Cause:
    named, target = f"{_without_indexes(field.at)} of {ref.resource}", field.target
    match field.type:
        case FieldType.REFERENCE if not all(
            not_excluded(snapshot.settings, each.namespace).allowed for each in (ref, target)
        ):
            return Cause(f"Objects in {ref.namespace} refer to objects in {target.namespace} without consent.", fix)
        case FieldType.REFERENCE:
            return Cause(
                f"Other namespaces refer to {target} without consent.",
                f"Have the owner of {target.namespace} write one Export with mode: Reference that names those "
                "namespaces, or give each its own.",
            )
        case FieldType.NAMESPACE:
            fix = "Keep each object to its own namespace, or get the consents that `convert --from usage` prints."
            if target.namespace == EVERY_NAME:
                return Cause(f"{named} reaches every namespace.", fix)
            return Cause(f"{named} in {ref.namespace} is a namespace that is not below {ref.namespace}.", fix)
        case FieldType.FORBIDDEN:
            return Cause(f"{named} is forbidden.", "Leave it out, or have a cluster admin offer that field.")
        case FieldType.NO_ACCOUNT:
            fix = "Name a ServiceAccount of each object's namespace that holds only what it needs."
            fix += " Or run Flux with --default-service-account." * ref.resource.endswith(".fluxcd.io")
    return Cause(f"{named} {problem}.", fix.replace(f" {ref.namespace} ", " the same namespace "))


def _without_indexes(at: At) -> str:
    return spelled(tuple(each for each in at if isinstance(each, str)))


def _is_custom(snapshot: MemorySnapshot, resource: str) -> bool:
    return not may_be_built_in(resource) or snapshot.raw(Ref(CRDS, "", resource)) is not None


def _unrendered(ref: Ref, at: At) -> Finding:
    message = "This looks like a template that was not rendered, so it may name another namespace."
    return Finding(AuditRule.LIKELY_REFERENCE, "low", ref, at, "template", message, "Audit the rendered manifests.")


def _likely(snapshot: MemorySnapshot, ref: Ref, body: Json) -> Iterator[Finding]:
    for at, namespace, name in _namespace_fields(body.get("spec"), ("spec",)):
        if "/" in namespace:  # an address, or a path in some other system
            continue
        if TEMPLATE.search(namespace):
            yield _unrendered(ref, at)
        elif namespace != ref.namespace and not _is_agreed(snapshot, ref, namespace, name):
            what = f"{name} in {namespace}" if name else f"the namespace {namespace}"
            message = f"Likely a reference to {what}; no policy says what this field of {ref.resource} means."
            fix = "If its operator follows it, write a ReferencePolicy for that path, and an Export for what may cross."
            cause = Cause(f"{_without_indexes(at)} of {ref.resource} likely refers to another namespace.", fix)
            yield Finding(AuditRule.LIKELY_REFERENCE, "low", ref, at, f"{namespace}/{name}", message, fix, cause)


def _namespace_fields(value: Any, at: At) -> Iterator[tuple[At, str, str]]:
    """Yields each namespace field and the name beside it. Labels, annotations and selectors are skipped."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in items if len(at) < _DEEPEST else ():
        if isinstance(key, str) and isinstance(each, str) and each and key.endswith(("namespace", "Namespace")):
            name = value.get(key[: -len("space")])
            if key != "namespace" or name or str(at[-1]).endswith(("Ref", "metadata")):
                yield (*at, key), each[:253], str(name)[:253] if isinstance(name, str) else ""
        elif not str(key).lower().endswith(("labels", "annotations", "selector")):
            yield from _namespace_fields(each, (*at, key))


def _is_agreed(snapshot: MemorySnapshot, referrer: Ref, there: str, name: str) -> bool:
    if not name:
        return is_below(snapshot, there, referrer.namespace).allowed
    specs = (snapshot.derive(export_state, there, meta.name).spec for meta in snapshot.metas(Export.resource, there))
    grants = (
        reference_grant
        for reference_grant in snapshot.every(ReferenceGrant)
        if reference_grant.metadata.namespace == there
    )
    resources = {spec.resource for spec in specs if spec and spec.name == name}
    resources |= {resource_of(each.group, each.kind) for grant in grants for each in grant.spec.to}
    return any(may_refer(snapshot, Ref(resource, there, name), referrer).allowed for resource in resources)
