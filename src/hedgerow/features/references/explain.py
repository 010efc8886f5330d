"""Explains the references in an object, and the ReferenceGrants that open it to others."""

from collections.abc import Iterator

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.sharing import Export
from hedgerow.authz.grants import Opening, openings
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.references import consent_resources, may_refer
from hedgerow.authz.referents import EVERY_NAME, is_named_by
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import decisions_on, violations
from hedgerow.features.trace import Explanation, Question, Step, Trace, decision_step
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision
from hedgerow.model.memory import MemorySnapshot

CONSENTS = {kind.resource: kind.__name__ for kind in (Export, ReferenceGrant, ClusterExport)}


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    if asked.meta is None or asked.held or not asked.ref.namespace:
        return Explanation()
    return Explanation(outgoing=[*reference_traces(snapshot, asked.ref), *grant_traces(snapshot, asked.ref)])


def reference_traces(snapshot: MemorySnapshot, ref: Ref) -> Iterator[Trace]:
    steps = [
        step
        for policy in snapshot.derive(coverage).get(ref.resource, ())
        for field, decision in decisions_on(snapshot, ref, field_matches(policy, ref, snapshot.raw(ref) or {})).items()
        for step in _field_steps(snapshot, policy, ref, field, decision)
    ]
    if steps:
        yield Trace("Its references", steps)


def grant_traces(snapshot: MemorySnapshot, ref: Ref) -> Iterator[Trace]:
    """Of a ReferenceGrant, or of an object that one covers."""
    references, is_grant = snapshot.settings.references, ref.resource == ReferenceGrant.resource
    if not (references.enabled and references.reference_grants):
        if is_grant:
            message = "Hedgerow does not take ReferenceGrants as consent in this cluster."
            yield Trace("As consent", [Step(None, message, "A cluster admin can set references.referenceGrants.")])
        return
    for grant in snapshot.all(ReferenceGrant, ref.namespace):
        opened = granted_openings(snapshot, grant)
        if grant.ref != ref:
            covering = (each for each in opened if each.target in (ref, ref._replace(name=EVERY_NAME)))
            opened = [Opening(each.referrers, ref) for each in covering]
            opened = [each for each in opened if may_refer(snapshot, ref, each.referrers).allowed]
        texts = (
            f"{each.referrers.resource} in {each.referrers.namespace} may refer to {each.target}." for each in opened
        )
        if steps := [Step(True, text) for text in dict.fromkeys(texts)]:
            yield Trace(f"Through ReferenceGrant {grant.ref.path}", steps + _if_honoured(snapshot))


def granted_openings(snapshot: MemorySnapshot, grant: ReferenceGrant) -> list[Opening]:
    """Those to resources that a policy covers. The rest of a grant is for other controllers."""
    covered = snapshot.derive(coverage)
    return [opening for opening in openings(snapshot, grant) if opening.referrers.resource in covered]


def _if_honoured(snapshot: MemorySnapshot) -> list[Step]:
    message = "You may not read Hedgerow's settings, which say whether a ReferenceGrant counts."
    return [] if snapshot.settings_are_known else [Step(None, message)]


def _field_steps(
    snapshot: MemorySnapshot, policy: Policy, ref: Ref, field: FieldMatch, decision: Decision | None
) -> Iterator[Step]:
    if decision is not None:
        verbs = {FieldType.NAMESPACE: f"reaches {field.target.namespace}", FieldType.FORBIDDEN: "is set"}
        text = f"{field.path} {verbs.get(field.type, f'refers to {field.target}')}"
        if decision.allowed:
            for consent in (version.ref for version in decision.depends_on[:1] if version.ref.resource in CONSENTS):
                yield Step(True, f"{text}, by {CONSENTS[consent.resource]} {consent.path}.")
                is_optional = consent.resource == ReferenceGrant.resource and not policy.preset.reference_grants
                yield from _if_honoured(snapshot) if is_optional else ()
        elif closed := _closed(snapshot, field.target, decision):
            reported = [each for _, each in _events(snapshot, ref) if field.path in each]
            fix = f"An Event has said: {reported[-1]}" if reported else "No Event reports it."
            yield Step(None, f"{text}, and you may not read {closed}.", fix)
            return
        elif not decision.denied:
            yield decision_step(snapshot, decision)
    for fault in violations(snapshot, policy, ref, [field]):
        yield Step(False, f"{field.path} {fault.problem}.", fault.fix)


def _closed(snapshot: MemorySnapshot, target: Ref, decision: Decision) -> str:
    """What the caller would have to read to be sure that there is no consent."""
    for resource in consent_resources(snapshot.settings) if is_namespace_name(target.namespace) else ():
        if not snapshot.may_read(Ref(resource, target.namespace)):
            return f"{CONSENTS[resource]}s there"
    if not snapshot.may_read(Ref(ClusterExport.resource)):
        return "ClusterExports"
    is_unseen = not decision.denied and is_named_by(target, "secrets")
    return "that Secret there" if is_unseen and not snapshot.may_read(target._replace(resource="secrets")) else ""


def _events(snapshot: MemorySnapshot, ref: Ref) -> list[tuple[str, str]]:
    """Times and messages of the violations reported of it."""
    uid = meta.uid if (meta := snapshot.meta(ref)) else ""
    events = snapshot.metas("events", ref.namespace)
    bodies = (snapshot.raw(Ref("events", ref.namespace, event.name)) or {} for event in events)
    reports = (body for body in bodies if body.get("reason") == "ReferenceViolation")
    about = (report for report in reports if report["involvedObject"].get("uid") == uid)
    return sorted((each["lastTimestamp"], each["message"]) for each in about)
