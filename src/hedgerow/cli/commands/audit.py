"""hedgerow audit"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from typer import Option

from hedgerow.analysis.audit import formats, suppressions
from hedgerow.analysis.audit.findings import CONSEQUENCES, Severity
from hedgerow.analysis.audit.report import Group, Report, Reported, groups_of
from hedgerow.analysis.audit.run import audit_cluster, audit_files, read_cluster
from hedgerow.analysis.cluster import Reader
from hedgerow.cli.connection import connected
from hedgerow.cli.inputs import Inputs, note, progress_bar
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DEFAULT_NAMESPACE, AllNamespaces, Build, OperatorNamespace, Paths, Values
from hedgerow.cli.output import Format, print_value, styled
from hedgerow.errors import printable
from hedgerow.model.conditions import counted
from hedgerow.model.memory import MemorySnapshot


class ReportFormat(StrEnum):
    TABLE = "table"
    WIDE = "wide"
    JSON = "json"
    YAML = "yaml"
    SARIF = "sarif"


class FailOn(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


_COLOURS = {"high": "red", "medium": "yellow", "low": "cyan"}
_FIRST_SCREEN = 5
_INDENT = " " * 10


class Acceptance(NamedTuple):
    """Which findings do not make the command fail."""

    suppress: Path | None
    baseline: Path | None
    write_baseline: Path | None
    annotations: bool | None  # None: in files, which are reviewed, but not in a cluster, where any tenant can set one
    fail_on: Severity


@connected
def command(
    connection: Connection,
    paths: Paths = None,
    all_namespaces: AllNamespaces = False,
    output: Annotated[
        ReportFormat, Option("--output", "-o", help="wide is the table with --all.")
    ] = ReportFormat.TABLE,
    show_all: Annotated[bool, Option("--all", help="Every finding with its id, not only the five worst.")] = False,
    baseline: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Fail only on what this file does not have.")
    ] = None,
    write_baseline: Annotated[
        Path | None, Option(dir_okay=False, help="Accept all that is found, into this file.")
    ] = None,
    annotations: Annotated[
        bool | None, Option(show_default=False, help="Follow ignore annotations. Default: in files, not in a cluster.")
    ] = None,
    suppress: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="A YAML list of {id, reason} or {rule, object, reason}.")
    ] = None,
    fail_on: Annotated[FailOn, Option(help="The least severity that makes it exit 1.")] = FailOn.LOW,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Find what crosses namespaces without consent. It only reads, and needs no Hedgerow in the cluster.

    Example: hedgerow audit . --baseline audit-baseline.json
    """
    if output is ReportFormat.WIDE:
        output, show_all = ReportFormat.TABLE, True
    acceptance = Acceptance(suppress, baseline, write_baseline, annotations, fail_on.value)
    run_audit(Inputs(connection, paths or [], operator_namespace, values, build), output.value, show_all, acceptance)


def run_audit(inputs: Inputs, output: str, show_all: bool, acceptance: Acceptance) -> None:
    listed = suppressions.read_suppressions(acceptance.suppress) if acceptance.suppress else []
    baseline = suppressions.read_baseline(acceptance.baseline) if acceptance.baseline else None
    report = _report(inputs)
    notes = [
        f"nothing matches the suppression of {unused.id or unused.rule}."
        for unused in suppressions.suppress(report, listed)
    ]
    if bool(inputs.paths) if acceptance.annotations is None else acceptance.annotations:
        suppressions.follow_annotations(report)
    if acceptance.write_baseline:
        baseline = suppressions.baseline_of(report, inputs.paths)
        suppressions.write_baseline(baseline, acceptance.write_baseline)
        notes.append(f"wrote {acceptance.write_baseline}. With --baseline, only what is new fails.")
    if baseline and (gone := suppressions.compare_with(report, baseline, inputs.paths)):
        notes.append(
            f"the baseline has {counted(gone, 'finding')} too many. Write it again, or they can come back unseen."
        )
    if output == "table":
        typer.echo("\n".join(_table(report, show_all)))
    else:
        document = formats.as_sarif(report) if output == "sarif" else formats.as_json(report)
        print_value(document, Format(output.replace("sarif", "json")))
    accepted = set(report.accepted)
    for text in (*notes, *((*report.accepted, *report.elsewhere) if show_all else ())):
        note(text)
    problems = [problem for problem in report.problems if problem not in accepted]
    inputs.problems = problems if show_all or output != "table" else problems[:_FIRST_SCREEN]
    if hidden := len(problems) - len(inputs.problems):
        inputs.problems.append(f"and {hidden} more. --all lists them.")
    inputs.finish(report.fails(acceptance.fail_on))


def _report(inputs: Inputs) -> Report:
    async def read(reader: Reader) -> MemorySnapshot:
        await read_cluster(reader)
        return reader.snapshot

    if not inputs.paths:
        return audit_cluster(inputs.live(read), inputs.problems)
    reading = inputs.reading(inputs.paths)
    with progress_bar("Checking") as progress:
        report = audit_files(reading.clusters(), inputs.snapshot_of, progress)
    report.problems[:0], report.elsewhere = reading.problems, reading.elsewhere
    return report


def _table(report: Report, show_all: bool) -> Iterator[str]:
    groups = groups_of(report.standing)
    shown = groups if show_all else groups[:_FIRST_SCREEN]
    yield from [f"{'SEVERITY':<10}FINDING"] if groups else ()
    for group in shown:
        yield from _group(group, show_all)
    yield from _summary(report, groups)
    if not show_all and (len(shown) < len(report.standing) or report.elsewhere):
        yield "--all lists every finding with its id, and all that was not read."
    yield from _not_understood(report, show_all)


def _not_understood(report: Report, show_all: bool) -> Iterator[str]:
    unknowns = [printable(f"{what} ({count:,})") for what, count in report.unknowns]
    if not unknowns:
        yield "Every kind was understood."
    elif show_all:
        yield from ("Not understood, or not judged:", *(f"  {text}" for text in unknowns))
    else:
        more = f"; and {len(unknowns) - _FIRST_SCREEN} more" if len(unknowns) > _FIRST_SCREEN else ""
        yield f"Not understood, or not judged: {'; '.join(unknowns[:_FIRST_SCREEN])}{more}."


def _group(group: Group, show_all: bool) -> Iterator[str]:
    (summary, fix), first, count = group.words, group.entries[0], len(group.entries)
    times = f" ({count:,} times)" if count > 1 else ""
    yield f"{styled(group.severity.ljust(10), _COLOURS[group.severity])}{styled(printable(summary), bold=True)}{times}"
    lines = [f"Risk: {CONSEQUENCES[group.rule]}", f"Fix: {fix}"]
    if count == 1:
        lines += [f"At: {_where(first)}", *([f"Id: {first.id}"] if show_all else [])]
    elif show_all:
        lines += [f"Id of all: {group.id}", *(f"  {entry.id}  {_where(entry)}" for entry in group.entries)]
    else:
        lines.append(f"First: {_where(first)}")
    yield from (_INDENT + printable(line) for line in lines)
    yield ""


def _where(entry: Reported) -> str:
    names = entry.named_clusters
    clusters = f" ({', '.join(names) if len(names) <= 3 else counted(len(names), 'cluster')})" if names else ""
    return f"{f'{entry.file}:{entry.line}  ' if entry.file else ''}{entry.finding.ref}{clusters}"


def _summary(report: Report, groups: list[Group]) -> Iterator[str]:
    by_severity = Counter(group.severity for group in groups).items()
    tally = f" ({', '.join(f'{number} {severity}' for severity, number in by_severity)})" if groups else ""
    places = f" at {len(report.standing):,} places" if len(report.standing) > len(groups) else ""
    clusters = f" of {len(report.clusters)} clusters" if len(report.clusters) > 1 else ""
    suppressed = len(report.entries) - len(report.standing)
    yield (
        f"{counted(len(groups), 'finding')}{tally}{places} in {counted(report.objects, 'object')}{clusters}"
        f"{f'; {suppressed} suppressed' if suppressed else ''}"
        f"{'; not everything could be read' if report.problems else ''}."
    )
    if report.elsewhere:
        unread = counted(len(report.elsewhere), "source or file", "sources or files")
        yield f"Not read, and so not known to be clean: {unread}."
