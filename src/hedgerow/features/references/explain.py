"""Explains the references in an object."""

from collections.abc import Iterator

from hedgerow.api.sharing import Export
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.references import may_refer
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import violations
from hedgerow.features.trace import Step, Trace, decision_step
from hedgerow.kube.objects import Ref
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.memory import MemorySnapshot


def reference_traces(snapshot: MemorySnapshot, ref: Ref) -> Iterator[Trace]:
    policies = () if may_be_built_in(ref.resource) else coverage(snapshot).get(ref.resource, ())
    fields = (
        (policy, field) for policy in policies for field in field_matches(policy.spec, ref, snapshot.raw(ref) or {})
    )
    if steps := [step for policy, field in fields for step in _field_steps(snapshot, policy, ref, field)]:
        yield Trace("Its references", steps)


def _field_steps(snapshot: MemorySnapshot, policy: Policy, ref: Ref, field: FieldMatch) -> Iterator[Step]:
    if field.type is FieldType.REFERENCE:
        decision, text = may_refer(snapshot, field.target, ref.namespace), f"{field.path} refers to {field.target}"
        if not snapshot.may_read(Ref(Export.resource, field.target.namespace)):
            reported = [each for _, each in _events(snapshot, ref) if field.path in each]
            fix = f"An Event has said: {reported[-1]}" if reported else "No Event reports it."
            yield Step(None, f"{text}, and you may not read Exports there.", fix)
            return
        if decision.allowed:
            yield Step(True, f"{text}, by Export {decision.depends_on[0].ref.path}.")
        elif not decision.denied:
            yield decision_step(snapshot, decision)
    for fault in violations(snapshot, policy, ref, [field]):
        yield Step(False, f"{field.path} {fault.problem}.", fault.fix)


def _events(snapshot: MemorySnapshot, ref: Ref) -> list[tuple[str, str]]:
    """Times and messages of the violations reported of it."""
    uid = meta.uid if (meta := snapshot.meta(ref)) else ""
    events = snapshot.metas("events", ref.namespace)
    bodies = (snapshot.raw(Ref("events", ref.namespace, each.name)) or {} for each in events)
    reports = (each for each in bodies if each.get("reason") == "ReferenceViolation")
    about = (each for each in reports if each["involvedObject"].get("uid") == uid)
    return sorted((each["lastTimestamp"], each["message"]) for each in about)
