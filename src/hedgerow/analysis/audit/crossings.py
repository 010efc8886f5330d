"""Crossings that lack consent, as findings."""

from collections.abc import Iterator

from hedgerow.analysis.audit.findings import AuditRule, Cause, Finding, Severity
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.foreign import FOREIGN_COPY, MAY_COPY, MAY_REFLECT
from hedgerow.api.kind import Reason
from hedgerow.api.uses import HOSTNAMES
from hedgerow.features.network.crossings import OPENING
from hedgerow.features.references.crossings import REFERENCE
from hedgerow.features.tree.crossings import ACCESS
from hedgerow.features.uses.crossings import USE
from hedgerow.model.crossing import Crossing
from hedgerow.model.desired import is_copy
from hedgerow.model.memory import MemorySnapshot

_JUDGED_BY_FIELD = (REFERENCE, OPENING, FOREIGN_COPY, MAY_REFLECT, MAY_COPY)  # by rules that report each field once
_OUTSIDE = Cause(
    "A RoleBinding is for a ServiceAccount of another tree.",
    "Check that it is meant. To give that team one object instead, use `hedgerow share`.",
)


def crossing_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for crossing in crossings(snapshot, lambda way: not way.is_ours and way not in _JUDGED_BY_FIELD):
        refusal = crossing.because
        if crossing.way is ACCESS:
            yield from _of_access(snapshot, crossing)
        elif crossing.way is USE and refusal.denied:
            yield _of_use(crossing)
        elif refusal.denied:
            about = f"{crossing.way.name} {crossing.source} {crossing.target} {crossing.detail}"
            severity: Severity = "high" if crossing.way.carries_value else "medium"
            rule = AuditRule.CROSSING_WITHOUT_CONSENT
            yield Finding(rule, severity, crossing.subject, crossing.at, about, refusal.message, refusal.fix)


def _of_access(snapshot: MemorySnapshot, crossing: Crossing) -> Iterator[Finding]:
    """An inherited binding is reported once, at its source."""
    ref, because, meta = crossing.source, crossing.because, snapshot.meta(crossing.source)
    if meta and is_copy(meta):
        return
    rule, about = AuditRule.ACCESS_FROM_OUTSIDE, f"{crossing.target.name} {crossing.detail}"
    if because.denied:
        yield Finding(rule, "high", ref, crossing.at, about, because.message, because.fix)
    else:
        message = f"It opens {ref.namespace} to {crossing.target.name}, which is another tree: {crossing.detail}."
        yield Finding(rule, "low", ref, crossing.at, about, message, _OUTSIDE.fix, _OUTSIDE)


def _of_use(crossing: Crossing) -> Finding:
    source, because = crossing.source, crossing.because
    about, message = f"{source.resource}/{source.name}{crossing.detail}", because.message
    found = Finding(
        AuditRule.CROSSING_WITHOUT_CONSENT, "medium", crossing.target, crossing.at, about, message, because.fix
    )
    if because.reason is Reason.UNSUPPORTED:
        cause = Cause(f"Every namespace may use {source.resource}/{source.name}.", because.fix)
        return found._replace(rule=AuditRule.OPEN_CLUSTER_RESOURCE, severity="low", common=cause)
    if source.resource != HOSTNAMES:
        return found
    holder = f" It was first used in {source.namespace}." if source.namespace else ""
    severity: Severity = "high" if because.reason is Reason.CONFLICT else "low"  # else it is a wildcard, or every host
    return found._replace(rule=AuditRule.HOST_COLLISION, severity=severity, message=message + holder)
