"""A report as JSON and as SARIF."""

from urllib.parse import quote

from hedgerow import __version__
from hedgerow.analysis.audit.findings import Rule
from hedgerow.analysis.audit.run import Report, Reported
from hedgerow.kube.objects import Json

_LEVELS = {"high": "error", "medium": "warning", "low": "note"}


def as_json(report: Report) -> Json:
    return {
        "findings": [_entry(each) for each in report.standing],
        "suppressed": [_entry(each) | {"reason": each.suppressed} for each in report.entries if each.suppressed],
        "problems": report.problems,
        "objects": report.objects,
    }


def _entry(reported: Reported) -> Json:
    finding = reported.finding
    return {
        "id": finding.id,
        "rule": finding.rule.slug,
        "severity": finding.severity,
        "likely": finding.rule is Rule.LIKELY_REFERENCE,
        "object": finding.ref._asdict(),
        "path": finding.path,
        **({"file": reported.file, "line": reported.line} if reported.file else {}),
        "message": finding.message,
        "fix": finding.fix,
    }


def as_sarif(report: Report) -> Json:
    rules = [{"id": rule.slug, "shortDescription": {"text": rule.value}} for rule in Rule]
    notifications = [{"level": "error", "message": {"text": each}} for each in report.problems]
    run = {
        "tool": {"driver": {"name": "hedgerow", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not report.problems, "toolExecutionNotifications": notifications}],
        "results": list(map(_result, report.entries)),
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(reported: Reported) -> Json:
    finding = reported.finding
    location: Json = {"logicalLocations": [{"fullyQualifiedName": f"{finding.ref.resource}/{finding.ref.path}"}]}
    if reported.file:
        uri = ("file://" if reported.file.startswith("/") else "") + quote(reported.file)
        location["physicalLocation"] = {"artifactLocation": {"uri": uri}, "region": {"startLine": reported.line}}
    # SARIF reads square brackets as links.
    text = (
        f"{finding.ref}: {finding.message} {finding.fix}".replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
    )
    return {
        "ruleId": finding.rule.slug,
        "level": _LEVELS[finding.severity],
        "message": {"text": text},
        "locations": [location],
        "partialFingerprints": {"hedgerow/v1": finding.id},
        "suppressions": [{"kind": "external", "justification": reported.suppressed}] if reported.suppressed else [],
    }
