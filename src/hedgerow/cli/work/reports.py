"""The work of `hedgerow audit`, `diff`, `map` and `convert`, which read files or a whole cluster."""

import asyncio
import gc
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import typer

from hedgerow.analysis import diff as differences
from hedgerow.analysis.audit import formats
from hedgerow.analysis.audit.findings import Severity
from hedgerow.analysis.audit.run import Report, audit, read_cluster, read_suppressions
from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.convert import run as conversions
from hedgerow.analysis.edges import edges, inputs_of
from hedgerow.analysis.files import Manifest, Progress, read_paths
from hedgerow.analysis.map import page as map_page
from hedgerow.analysis.offline import snapshot_of
from hedgerow.authz.policies import coverage
from hedgerow.cli.connection import with_client
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.output import Format, print_manifests, print_value, printable, styled
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.client import Client
from hedgerow.kube.kubeconfig import Connection
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.conditions import counted
from hedgerow.model.memory import MemorySnapshot

R = TypeVar("R")

_COLOURS = {"high": "red", "medium": "yellow", "low": "cyan"}


@dataclass
class Subject:
    """Some files, or with none the cluster."""

    connection: Connection
    paths: Sequence[Path]
    operator_namespace: str
    values: Path | None
    problems: list[str] = field(default_factory=list)  # what could not be read

    def __post_init__(self) -> None:
        gc.disable()  # nearly every object lives until the process exits

    def read(self, paths: Sequence[Path]) -> list[Manifest]:
        with _progress() as progress:
            reading = read_paths(paths, namespace_name(self.connection.namespace or "default"), progress)
        self.problems += reading.problems
        return reading.manifests

    def snapshot_of(self, manifests: Iterable[Manifest]) -> MemorySnapshot:
        return snapshot_of(manifests, self.operator_namespace, self.values)

    def live(self, work: Callable[[Reader], Awaitable[R]]) -> R:
        async def run(client: Client) -> R:
            reader = Reader(client)
            await reader.read_settings(namespace_name(self.operator_namespace), self.values)
            result = await work(reader)
            if unread := reader.unread():
                message = f"Not read, as you may not list them cluster-wide or that failed: {', '.join(unread)}."
                self.problems.append(message)
            return result

        with _progress("Reading the cluster"):
            return with_client(self.connection, run)

    def finish(self, failed: bool) -> None:
        for problem in self.problems:
            typer.echo(f"error: {printable(problem)}", err=True)
        raise typer.Exit(int(failed or bool(self.problems)))


@contextmanager
def _progress(title: str = "Reading") -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def run_audit(subject: Subject, output: str, suppress: Path | None, fail_on: Severity) -> None:
    suppressions = read_suppressions(suppress) if suppress else []

    async def read(reader: Reader) -> MemorySnapshot:
        await read_cluster(reader)
        return reader.snapshot

    if subject.paths:
        manifests = subject.read(subject.paths)
        report = audit(subject.snapshot_of(manifests), manifests, subject.problems, suppressions)
    else:
        report = audit(subject.live(read), None, subject.problems, suppressions)
    if output == "table":
        typer.echo("\n".join(_table(report)))
    else:
        document = formats.as_sarif(report) if output == "sarif" else formats.as_json(report)
        print_value(document, Format(output.replace("sarif", "json")))
    for each in report.unused:
        typer.echo(f"note: nothing matches the suppression of {printable(each.id or each.rule)}.", err=True)
    subject.problems = report.problems
    subject.finish(report.fails(fail_on))


def _table(report: Report) -> Iterator[str]:
    standing = report.standing
    width = max((len(each.finding.id) for each in standing), default=0)
    yield from [f"{'SEVERITY':<10}{'ID':<{width}}  OBJECT"] if standing else ()
    for finding, file, line, _ in standing:
        where = f"  {file}:{line}" if file else ""
        severity = styled(finding.severity.ljust(10), _COLOURS[finding.severity])
        yield f"{severity}{finding.id:<{width}}  {printable(f'{finding.ref}{where}')}"
        yield f"{'':<10}{printable(finding.message)}\n{'':<10}Fix: {printable(finding.fix)}\n"
    by_severity = Counter(each.finding.severity for each in standing).items()
    tally = ", ".join(f"{number} {severity}" for severity, number in by_severity)
    suppressed = len(report.entries) - len(standing)
    yield (
        f"{counted(len(standing), 'finding')}{f' ({tally})' if tally else ''} in {counted(report.objects, 'object')}"
        f"{f'; {suppressed} suppressed' if suppressed else ''}"
        f"{'; not everything could be read' if report.problems else ''}."
    )


async def _read_edge_inputs(reader: Reader) -> None:
    await reader.read(inputs_of(reader.snapshot))
    if Ref(Namespace.resource) in reader.snapshot.closed:
        raise HedgerowError(
            "This takes the right to list namespaces, and Hedgerow's kinds, cluster-wide. "
            "For one object, use `hedgerow why`."
        )
    await reader.read(map(Ref, coverage(reader.snapshot)))


def run_diff(subject: Subject, base: Sequence[Path], delete: bool, offline: bool, output: Format | None) -> None:
    if delete and base and not offline:
        raise UsageError("--delete takes --base only with --offline. Leave one of them out.")
    old, new = subject.read(base), subject.read(subject.paths)
    if subject.problems:  # an object that was not read would count as deleted
        subject.finish(failed=True)
    applied = [] if delete else new
    removed = {each.ref for each in new} if delete else {each.ref for each in old} - {each.ref for each in new}

    def compare(snapshot: MemorySnapshot) -> tuple[MemorySnapshot, MemorySnapshot]:
        before = differences.settled(snapshot, offline, applied)
        return before, differences.changed(before, applied, removed, offline)

    async def read(reader: Reader) -> tuple[MemorySnapshot, MemorySnapshot]:
        await _read_edge_inputs(reader)
        return await reader.answer(compare, explore=False)

    before, after = compare(subject.snapshot_of(old)) if offline else subject.live(read)
    found = differences.difference(before, after)
    subject.problems += asyncio.run(differences.refusals(before, after, applied))
    if output:
        print_value({**found.as_json(), "problems": subject.problems}, output)
    else:
        for line in (found.summary(), *found.lines()):
            typer.echo(styled(printable(line), {"+": "green", "-": "red", "!": "yellow"}.get(line[0])))
    subject.finish(any(found))


def run_map(subject: Subject, output: Path) -> None:
    async def read(reader: Reader) -> MemorySnapshot:
        await _read_edge_inputs(reader)
        await reader.answer(edges, explore=False)
        return reader.snapshot

    if subject.paths:
        snapshot = differences.settled(subject.snapshot_of(subject.read(subject.paths)), True)
    else:
        snapshot = subject.live(read)
    page = map_page(snapshot, subject.problems).encode()
    if str(output) == "-":
        sys.stdout.buffer.write(page)
    else:
        output.write_bytes(page)
        typer.echo(f"Wrote {output}.")
    subject.finish(failed=False)


def run_convert(subject: Subject, tools: Sequence[str], output: Format | None) -> None:
    async def read(reader: Reader) -> MemorySnapshot:
        await reader.read(conversions.inputs_of(tools, reader.snapshot.settings))
        return reader.snapshot

    snapshot = subject.snapshot_of(subject.read(subject.paths)) if subject.paths else subject.live(read)
    result = conversions.convert(snapshot, tools)
    print_manifests(list(result.manifests.values()), output or Format.YAML)
    notes = result.notes if result.manifests or result.untranslated else [*result.notes, "There is nothing to convert."]
    for label, lines in (("note", notes), ("not translated", result.untranslated)):
        for line in dict.fromkeys(lines):
            typer.echo(f"{label}: {printable(line)}", err=True)
    subject.finish(bool(result.untranslated))
