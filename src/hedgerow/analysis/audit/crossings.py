"""Crossings that lack consent, as findings."""

from collections.abc import Iterator

from hedgerow.analysis.audit.findings import AuditRule, Finding, Severity
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.foreign import ALLOWED_AT, MAY_REFLECT, SELECTOR_AT
from hedgerow.features.network.crossings import OPENING
from hedgerow.features.references.crossings import REFERENCE
from hedgerow.model.crossing import Crossing
from hedgerow.model.memory import MemorySnapshot


def crossing_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """References and openings are left to rules that judge the same fields, and report each of them once."""
    for crossing in crossings(snapshot, lambda way: not way.is_ours and way not in (REFERENCE, OPENING)):
        refusal = crossing.because
        if refusal.denied:
            rule, severity, about = _rated(crossing)
            yield Finding(rule, severity, crossing.subject, crossing.at, about, refusal.message, refusal.fix)


def _rated(crossing: Crossing) -> tuple[AuditRule, Severity, str]:
    """With what tells it from the object's other findings, which is part of its id."""
    if crossing.way is not MAY_REFLECT:
        about = f"{crossing.way.name} {crossing.source} {crossing.target} {crossing.detail}"
        return AuditRule.CROSSING_WITHOUT_CONSENT, "high" if crossing.way.carries_value else "medium", about
    if crossing.at == SELECTOR_AT:
        return AuditRule.UNPROTECTED_LABEL, "high", crossing.detail
    is_open_secret = crossing.at == ALLOWED_AT and crossing.source.resource == "secrets"
    return AuditRule.REFLECTOR_OPEN, "high" if is_open_secret else "medium", crossing.detail
