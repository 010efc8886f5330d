"""What other tools copy to namespaces that nobody named, or without one side's consent."""

from collections.abc import Iterator

from hedgerow.analysis.audit.findings import AuditRule, Cause, Finding, Severity
from hedgerow.analysis.audit.grants import Exists, missing
from hedgerow.analysis.copiers import reflector, replicator, survey
from hedgerow.analysis.copiers.described import where_described
from hedgerow.analysis.copiers.openings import CopierOpening, OpenBy, openings_of
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.model.conditions import some_of
from hedgerow.model.memory import MemorySnapshot

_BOTH_SIDES = "Share it with an Export and Imports, so that both sides agree; `hedgerow convert` writes them."
_ASK_OWNER = "Have its owner allow this namespace, or share it with an Export and an Import."
_INHERIT = "Have each namespace's owner write it, or let a tree pass it down."
_REFLECTORS_FIELDS = {OpenBy.ALL: reflector.ALLOWED_AT, OpenBy.LABEL: reflector.SELECTOR_AT}
_MOST_NAMED = 5


def copier_findings(snapshot: MemorySnapshot, exists: Exists) -> Iterator[Finding]:
    """One about a described Secret has the id that it will have once the Secret exists."""
    rules = snapshot.derive(survey.copy_rules)
    for finding in (*(found for rule in rules for found in _of_rule(snapshot, exists, rule)), *_of_pulls(snapshot)):
        if described := where_described(snapshot, finding.ref, finding.at):
            message = f"{finding.message} The annotation comes from {described[0]}."
            finding = finding._replace(described_in=described, message=message, common=finding.cause)
        yield finding


def _of_rule(snapshot: MemorySnapshot, exists: Exists, rule: CopyRule) -> Iterator[Finding]:
    if rule.tool is Copier.REFLECTOR and rule.is_pushed:
        return
    openings = list(openings_of(snapshot, rule))
    yield from (_of_opening(rule, opening) for opening in openings)
    names = [] if rule.narrowest.is_everyone else rule.narrowest.names
    for name in names:
        yield from missing(exists, rule.subject, rule.at, name)
    receivers = sorted(set(names) - {rule.source.namespace})
    stays_at_home = rule.narrowest.is_exact and not receivers
    if rule.is_pushed and rule.source.namespace and not (openings or stays_at_home):
        yield _of_push(rule, some_of(receivers, _MOST_NAMED) or "the namespaces that it selects")


def _of_opening(rule: CopyRule, opening: CopierOpening) -> Finding:
    by, detail, refusal = opening
    is_grave = rule.copy.resource in ("secrets", *replicator.RBAC) and not rule.condition
    severity: Severity = "high" if by is OpenBy.LABEL or (by is OpenBy.ALL and is_grave) else "medium"
    is_reflectors = rule.tool is Copier.REFLECTOR
    broken = AuditRule.REFLECTOR_OPEN if is_reflectors else AuditRule.COPIER_OPEN
    broken = AuditRule.UNPROTECTED_LABEL if by is OpenBy.LABEL else broken
    at = _REFLECTORS_FIELDS.get(by, rule.at) if is_reflectors else rule.at
    cause = Cause(refusal.message, refusal.fix)
    message = cause.summary + (f" The source is {rule.source}." if rule.source != rule.subject else "")
    message += f" Fewer may get it, as {rule.condition}." if rule.condition else ""
    about = f"{rule.name} {detail}" if rule.name else detail
    return Finding(broken, severity, rule.subject, at, about, message, cause.fix, cause)


def _of_push(rule: CopyRule, receivers: str) -> Finding:
    """A cluster's admin may speak for the receivers, as in a ClusterImport, but a source's owner may not."""
    is_rbac = rule.copy.resource in replicator.RBAC
    fix = _INHERIT if is_rbac else _BOTH_SIDES
    if rule.subject.namespace:
        severity: Severity = "high" if is_rbac else "medium"
        summary = f"{rule.tool} writes an object into namespaces that never agreed, over any of the same name."
        message = f"{rule.tool} writes it into {receivers} unasked, over any object of the same name."
    else:
        severity = "low"
        summary = f"{rule.tool} copies an object out of a namespace whose owner never agreed."
        message = f"{rule.tool} copies {rule.source} to {receivers}, and its owner never agreed."
    cause = Cause(summary, fix)
    return Finding(AuditRule.COPY_WITHOUT_CONSENT, severity, rule.subject, rule.at, rule.name, message, fix, cause)


def _of_pulls(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for source, target, _ in (pull for pull in survey.pulls(snapshot) if pull.is_allowed is False):
        when = "all the same, as it checks no ConfigMap" if source.resource == "configmaps" else "if it has --allow-all"
        outcome = f"{Copier.REPLICATOR} copies it {when}."
        cause = Cause(f"An object asks for a source that does not allow its namespace. {outcome}", _ASK_OWNER)
        message = f"It asks for {source}, which does not allow {target.namespace}. {outcome}"
        at = replicator.FROM_AT
        yield Finding(AuditRule.COPY_WITHOUT_CONSENT, "medium", target, at, source.path, message, cause.fix, cause)
