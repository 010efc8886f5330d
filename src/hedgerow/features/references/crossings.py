"""What other operators' objects may refer to in another namespace, and what they do refer to."""

from collections.abc import Iterator

from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.kind import Reason
from hedgerow.api.sharing import Export
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.exports import ExportState, Route, export_reaches, export_state, exports_for
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.references import is_opened
from hedgerow.features.references.delegated import delegated_references
from hedgerow.features.references.explain import CONSENTS, granted_openings
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.references.plan import decisions_on, violations
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PLACED, Outcome

MAY_REFER = Way(
    name="may-refer",
    noun="permission to refer",
    plural="permissions to refer",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)
REFERENCE = Way(
    name="reference", noun="reference", plural="references", carries_value=False, breaks_receiver=True, is_ours=False
)


def permissions_to_refer(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    exports = snapshot.derive(_reference_exports)
    receivers: dict[Ref, list[Namespace]] = {}
    for namespace in snapshot.every(Namespace):
        for ref, _ in exports_for(snapshot, namespace.metadata, _reference_exports):
            receivers.setdefault(ref, []).append(namespace)
    for export in (export for export in snapshot.every(Export) if export.ref in exports):
        yield from _by_export(snapshot, export, receivers.get(export.ref, []))
    if snapshot.settings.references.reference_grants:
        for grant in snapshot.every(ReferenceGrant):
            yield from _by_grant(snapshot, grant)


def _reference_exports(snapshot: MemorySnapshot) -> dict[Ref, ExportState]:
    return {
        export.ref: snapshot.derive(export_state, export.metadata.namespace, export.metadata.name)
        for export in snapshot.every(Export)
        if export.spec.mode == "Reference" and export.spec.resource != HOSTNAMES
    }


def _by_export(snapshot: MemorySnapshot, export: Export, namespaces: list[Namespace]) -> Iterator[Crossing]:
    spec, owner = export.spec, export.metadata.namespace
    source, terms = Ref(spec.resource, owner, spec.name or "*"), [f"from {resource}" for resource in spec.referrers]
    detail = ", ".join(["by selector", *terms] if spec.selector else terms)
    for namespace in namespaces:
        decision = export_reaches(snapshot, export.ref, namespace.metadata, Route.REFERENCE)
        if decision.allowed and namespace.metadata.name != owner:
            yield Crossing(MAY_REFER, source, namespace.ref, (export.ref,), decision, detail=detail)


def _by_grant(snapshot: MemorySnapshot, grant: ReferenceGrant) -> Iterator[Crossing]:
    for opening in granted_openings(snapshot, grant):
        decision = is_opened(snapshot, grant, opening)
        if not decision.denied:
            target, detail = whole_namespace(opening.referrers.namespace), f"from {opening.referrers.resource}"
            yield Crossing(MAY_REFER, opening.target, target, (grant.ref,), decision, detail=detail)


def references(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for resource, policies in snapshot.derive(coverage).items():
        for ref, body in snapshot.everything(resource):
            for policy in policies if ref.namespace else ():
                yield from _references_of(snapshot, policy, ref, body)
    for ref, field, decision in delegated_references(snapshot):
        outcome = decision.outcome if decision.denied else PLACED
        yield Crossing(REFERENCE, field.target, ref, (), decision, outcome, field.path, at=field.at)


def _references_of(snapshot: MemorySnapshot, policy: Policy, ref: Ref, body: Json) -> Iterator[Crossing]:
    for field, decision in decisions_on(snapshot, ref, field_matches(policy, ref, body)).items():
        if decision is None or field.type is FieldType.FORBIDDEN:
            continue
        source = whole_namespace(field.target.namespace) if field.type is FieldType.NAMESPACE else field.target
        consents = tuple(version.ref for version in decision.depends_on[:1] if version.ref.resource in CONSENTS)
        if field.target.resource == HOSTNAMES and decision.allowed and not consents:  # its own, or free
            continue
        fault = next(violations(snapshot, policy, ref, [field]), None)
        outcome = Outcome(Reason.FORBIDDEN, str(fault)) if fault else PLACED
        yield Crossing(REFERENCE, source, ref, consents, decision, outcome, field.path, not fault, at=field.at)
