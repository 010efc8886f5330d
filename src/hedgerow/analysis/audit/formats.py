"""A report as JSON and as SARIF."""

from urllib.parse import quote

from hedgerow import __version__
from hedgerow.analysis.audit.findings import CONSEQUENCES, AuditRule
from hedgerow.analysis.audit.report import Group, Report, Reported, groups_of
from hedgerow.kube.objects import Json

_LEVELS = {"high": "error", "medium": "warning", "low": "note"}


def as_json(report: Report) -> Json:
    return {
        "findings": [_entry(each) for each in report.standing],
        "suppressed": [_entry(entry) | {"reason": entry.suppressed} for entry in report.entries if entry.suppressed],
        "groups": list(map(_group, groups_of(report.standing))),
        "problems": report.problems,
        "notRead": report.elsewhere,
        "notUnderstood": [{"what": what, "objects": count} for what, count in report.unknowns],
        "clusters": report.clusters,
        "objects": report.objects,
    }


def _group(group: Group) -> Json:
    return {
        "id": group.id,
        "rule": group.rule.slug,
        "severity": group.severity,
        "count": len(group.entries),
        "summary": group.words.summary,
        "consequence": CONSEQUENCES[group.rule],
        "fix": group.words.fix,
        "findings": list(dict.fromkeys(entry.id for entry in group.entries)),
    }


def _entry(reported: Reported) -> Json:
    finding = reported.finding
    return {
        "id": reported.id,
        "rule": finding.rule.slug,
        "severity": finding.severity,
        "likely": finding.rule is AuditRule.LIKELY_REFERENCE,
        "object": finding.ref._asdict(),
        "path": finding.path,
        **({"file": reported.file, "line": reported.line} if reported.file else {}),
        "clusters": reported.named_clusters,
        "message": finding.message,
        "fix": finding.fix,
    }


def as_sarif(report: Report) -> Json:
    rules = [
        {"id": rule.slug, "shortDescription": {"text": rule.value}, "fullDescription": {"text": CONSEQUENCES[rule]}}
        for rule in AuditRule
    ]
    unknown = [f"Not understood: {what} ({count:,})." for what, count in report.unknowns]
    unread = (("error", report.problems), ("note", report.elsewhere), ("note", unknown))
    notifications = [{"level": level, "message": {"text": _plain(each)}} for level, some in unread for each in some]
    causes = {id(entry): group.id for group in groups_of(report.entries) for entry in group.entries}
    run = {
        "tool": {"driver": {"name": "hedgerow", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not report.problems, "toolExecutionNotifications": notifications}],
        "results": [_result(entry, causes[id(entry)]) for entry in report.entries],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(reported: Reported, group: str) -> Json:
    finding = reported.finding
    location: Json = {"logicalLocations": [{"fullyQualifiedName": f"{finding.ref.resource}/{finding.ref.path}"}]}
    if reported.file:
        uri = ("file://" if reported.file.startswith("/") else "") + quote(reported.file)
        location["physicalLocation"] = {"artifactLocation": {"uri": uri}, "region": {"startLine": reported.line}}
    kind = "inSource" if reported.suppressed_in_source else "external"
    return {
        "ruleId": finding.rule.slug,
        "level": _LEVELS[finding.severity],
        "message": {"text": _plain(f"{finding.ref}: {finding.message} {finding.fix}")},
        "locations": [location],
        "partialFingerprints": {"hedgerow/v1": reported.id},
        "properties": {"group": group, "clusters": reported.named_clusters},
        "suppressions": [{"kind": kind, "justification": reported.suppressed}] if reported.suppressed else [],
    }


def _plain(text: str) -> str:
    """SARIF reads square brackets as links."""
    return text.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
