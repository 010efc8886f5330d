"""The three ways to accept a finding: a suppression file, an annotation, and a baseline."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

import msgspec

from hedgerow.analysis.audit.findings import AuditRule, Finding, Severity
from hedgerow.analysis.audit.report import Report, Reported, groups_of, rank
from hedgerow.analysis.repository import git
from hedgerow.api.labels import AUDIT_IGNORE
from hedgerow.errors import UsageError
from hedgerow.kube.documents import documents, read_bytes

_LARGEST_SUPPRESSIONS = 4 << 20
_LARGEST_BASELINE = 128 << 20
_IGNORE = re.compile(r"\s*([a-z-]+?)(-[0-9a-f]{10})?\s*:\s*(\S.*)", re.IGNORECASE)


class Suppression(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    id: str = ""
    rule: str = ""
    object: str = "*"  # a glob over RESOURCE/NAMESPACE/NAME

    def covers(self, finding: Finding) -> bool:
        return self.rule == finding.rule.slug and fnmatchcase(f"{finding.ref.resource}/{finding.ref.path}", self.object)


class _Known(msgspec.Struct, omit_defaults=True):
    id: str
    severity: Severity
    object: str = ""  # for whoever reviews the file
    clusters: list[str] = []


class Baseline(msgspec.Struct):
    findings: list[_Known]
    problems: list[str] = []


def read_suppressions(path: Path) -> list[Suppression]:
    shape = "Write a list of {id: ID, reason: WHY} or {rule: RULE, object: GLOB, reason: WHY}."
    try:
        lists = msgspec.convert(documents(read_bytes(path, _LARGEST_SUPPRESSIONS), str(path)), list[list[Suppression]])
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {str(error).replace('$[0]', '$')}. {shape}") from None
    found, rules = [each for some in lists for each in some], [rule.slug for rule in AuditRule]
    for each in found:
        if bool(each.id) == bool(each.rule):
            raise UsageError(f"{path}: give each entry either id or rule. {shape}")
        if each.rule and each.rule not in rules:
            raise UsageError(f"{path}: there is no rule {each.rule[:80]}. There are: {', '.join(rules)}.")
    return found


def suppress(report: Report, suppressions: Sequence[Suppression]) -> list[Suppression]:
    """Returns those that match nothing."""
    by_id, by_rule = {each.id: each for each in suppressions}, [each for each in suppressions if each.rule]
    unused = dict.fromkeys(suppressions)
    for group in groups_of(report.entries) if suppressions else ():
        for_all = by_id.get(group.id)
        for entry in group.entries:
            matching = (by_id.get(entry.id), for_all, *(each for each in by_rule if each.covers(entry.finding)))
            if suppression := next(filter(None, matching), None):
                entry.suppressed = suppression.reason
                unused.pop(suppression, None)
    return list(unused)


def follow_annotations(report: Report) -> None:
    """A line that names no rule or gives no reason ignores nothing, and is a problem."""
    rules, faults = {rule.slug for rule in AuditRule}, dict[str, None]()
    for entry in report.standing:
        for line in filter(str.strip, entry.annotation.splitlines()):
            match = _IGNORE.fullmatch(line.strip()[:4096])
            if not match or match[1].lower() not in rules:
                where = f"{entry.file}: " if entry.file else ""
                way_out = f"Write each line as RULE: REASON, such as `{entry.finding.rule.slug}: only admins use it`."
                faults[f"{where}{AUDIT_IGNORE} of {entry.finding.ref} lacks a rule or a reason. {way_out}"] = None
            elif (match[1] + (match[2] or "")).lower() in (entry.id, entry.finding.rule.slug):
                entry.suppressed, entry.suppressed_in_source = match[3], True
    report.problems += faults


def read_baseline(path: Path) -> Baseline:
    found = documents(read_bytes(path, _LARGEST_BASELINE), str(path))
    try:
        return msgspec.convert(found[0] if len(found) == 1 else found or None, Baseline)
    except msgspec.ValidationError as error:
        cause = error if found else "it is empty"
        raise UsageError(f"{path} is no baseline: {cause}. Write one with --write-baseline.") from None


def baseline_of(report: Report, paths: Sequence[Path]) -> Baseline:
    known: dict[tuple[str, Severity], tuple[Finding, set[str]]] = {}
    for each in report.standing:
        known.setdefault((each.id, each.finding.severity), (each.finding, set()))[1].update(each.clusters)
    findings = [
        _Known(*key, f"{finding.ref.resource}/{finding.ref.path}", [] if "" in clusters else sorted(clusters))
        for key, (finding, clusters) in sorted(known.items())
    ]
    return Baseline(findings, sorted(_comparable(report.problems, paths)))


def write_baseline(baseline: Baseline, path: Path) -> None:
    """One line for each finding, so that a change to the file can be reviewed."""
    lists = (",".join(f"\n  {json.dumps(each)}" for each in some) for some in msgspec.to_builtins(baseline).values())
    path.write_text('{{"findings": [{}\n], "problems": [{}\n]}}\n'.format(*lists), encoding="utf-8")


def compare_with(report: Report, baseline: Baseline, paths: Sequence[Path]) -> int:
    """A finding is new if it has become worse, or has spread to another cluster. Returns how many are gone."""
    by_id: dict[str, list[_Known]] = {}
    for finding in baseline.findings:
        by_id.setdefault(finding.id, []).append(finding)
    for entry in report.standing:
        clusters = (report.clusters or [""]) if "" in entry.clusters else entry.clusters
        if all(any(_has(known, entry, cluster) for known in by_id.get(entry.id, ())) for cluster in clusters):
            entry.suppressed = "It is in the baseline."
    left = Counter(baseline.problems)  # one more of the same fault in a file is new
    for problem, comparable in zip(report.problems, _comparable(report.problems, paths), strict=True):
        left[comparable] -= 1
        report.accepted += [problem] * (left[comparable] >= 0)
    return len(by_id.keys() - {each.id for each in report.entries})


def _has(known: _Known, entry: Reported, cluster: str) -> bool:
    """A cluster's name gains a part when a folder gets a sibling, and loses it again."""
    is_there = not (cluster and known.clusters) or any(
        f"{cluster}/".startswith(f"{each}/") or each.startswith(f"{cluster}/") for each in known.clusters
    )
    return is_there and rank(known.severity) <= rank(entry.finding.severity)


def _comparable(problems: Sequence[str], paths: Sequence[Path]) -> Iterator[str]:
    """Without line numbers, and with each file named from the top of its checkout, wherever that is."""
    starts: dict[str, str] = {}
    for path in paths:
        folder = path if path.is_dir() else path.parent
        top = git.top_of(folder) or folder.resolve()
        starts |= {str(top): ".", os.path.normpath(folder): os.path.relpath(folder.resolve(), top)}
    start = re.compile(f"^(Cannot read )?({'|'.join(map(re.escape, sorted(starts, reverse=True)))})(?=[/ :])")
    for problem in problems:
        if starts and (match := start.match(problem)):
            problem = (match[1] or "") + (starts[match[2]] + problem[match.end() :]).removeprefix("./")
        yield re.sub(r",? line \d+|(?<=\.yaml|.\.tpl|.\.yml)(:\d+)+", "", problem)
