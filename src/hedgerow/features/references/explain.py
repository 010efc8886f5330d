"""Explains the references in an object."""

from collections.abc import Iterator

from hedgerow.api.sharing import Export
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.references.plan import consent_to, violations
from hedgerow.features.references.policies import coverage
from hedgerow.features.trace import Step, Trace, named
from hedgerow.kube.objects import Ref
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.memory import MemorySnapshot


def reference_traces(snapshot: MemorySnapshot, ref: Ref) -> Iterator[Trace]:
    body, steps = snapshot.raw(ref) or {}, []
    for policy in () if may_be_built_in(ref.resource) else coverage(snapshot).get(ref.resource, ()):
        for field in field_matches(policy.spec, ref, body):
            fault, target = next(violations(snapshot, snapshot.passed, policy, ref, [field]), None), field.target
            if field.type is FieldType.REFERENCE and not snapshot.may_read(Ref(Export.resource, target.namespace)):
                told = [each for _, each in _events(snapshot, ref) if field.path in each]
                text = f"{field.path} refers to {target}, and you may not read Exports there."
                steps.append(Step(None, text, f"An Event has said: {told[-1]}" if told else "No Event reports it."))
            elif fault:
                steps.append(Step(False, f"{field.path} {fault.problem}.", fault.fix))
            elif field.type is FieldType.REFERENCE and (
                export := consent_to(snapshot, snapshot.passed, target, ref.namespace)
            ):
                steps.append(Step(True, f"{field.path} refers to {target}, by {named(export)}."))
    yield from [Trace("Its references", steps)] if steps else ()


def _events(snapshot: MemorySnapshot, ref: Ref) -> list[tuple[str, str]]:
    """Times and messages of the violations reported of it."""
    uid = meta.uid if (meta := snapshot.meta(ref)) else ""
    bodies = (
        snapshot.raw(Ref("events", ref.namespace, each.name)) or {} for each in snapshot.metas("events", ref.namespace)
    )
    about = (
        each
        for each in bodies
        if each.get("reason") == "ReferenceViolation" and each["involvedObject"].get("uid") == uid
    )
    return sorted((each["lastTimestamp"], each["message"]) for each in about)
