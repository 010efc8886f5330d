"""hedgerow map"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from hedgerow.analysis.audit.report import Report
from hedgerow.analysis.audit.run import audit_cluster, audit_files, read_cluster, with_every_preset
from hedgerow.analysis.audit.suppressions import follow_annotations
from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.map import page
from hedgerow.analysis.map_data import map_data
from hedgerow.analysis.repository.read import Reading
from hedgerow.analysis.who.reading import from_cluster, from_files
from hedgerow.analysis.who.shared import SharedSecrets, shared_secrets
from hedgerow.cli.connection import connected
from hedgerow.cli.inputs import Inputs, progress_bar, read_crossing_inputs
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DEFAULT_NAMESPACE, Build, OperatorNamespace, Paths, Values
from hedgerow.cli.output import Format, print_value
from hedgerow.errors import UsageError
from hedgerow.model.memory import MemorySnapshot

_Survey = tuple[MemorySnapshot, Report, SharedSecrets]
_OTHER_FORMATS = ("table", "wide", "name", "sarif", "markdown", "html")


class _ReadOnce(Inputs):
    """The audit and the picture take the same files, and standard input cannot be read twice."""

    _reading: Reading | None = None

    def reading(self, paths: Sequence[Path]) -> Reading:
        self._reading = self._reading or super().reading(paths)
        return self._reading


@connected
def command(
    connection: Connection,
    paths: Paths = None,
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The page, - for standard output, or json or yaml.")
    ] = "map.html",
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Write one self-contained page of the teams, every crossing and what needs attention. It holds no Secret's value.

    Example: hedgerow map -o map.html
    """
    if output in _OTHER_FORMATS or (Path(output).is_dir() and output not in tuple(Format)):
        raise UsageError(f"map cannot write {output!r}. Give -o a file such as map.html, or -, json or yaml.")
    inputs = _ReadOnce(connection, paths or [], operator_namespace, values, build)
    snapshot, report, access = _of_files(inputs) if inputs.paths else inputs.live(_of_cluster)
    report.problems = inputs.problems = list(dict.fromkeys((*inputs.problems, *report.problems)))
    with_every_preset(snapshot)  # so that a reference which the audit finds is also drawn
    data = map_data(snapshot, report, access)
    if output in tuple(Format):
        print_value(data, Format(output))
    elif output == "-":
        sys.stdout.buffer.write(page(data).encode())
    else:
        Path(output).write_bytes(page(data).encode())
        typer.echo(f"Wrote {output}.")
    inputs.finish(failed=False)


def _of_files(inputs: Inputs) -> _Survey:
    snapshot, reading = inputs.settled(), inputs.reading(inputs.paths)
    with progress_bar("Checking") as progress:
        report = audit_files(reading.clusters(), inputs.snapshot_of, progress)
    report.elsewhere = reading.elsewhere
    follow_annotations(report)
    return snapshot, report, from_files(snapshot, shared_secrets)


async def _of_cluster(reader: Reader) -> _Survey:
    """The audit sees just what `hedgerow audit` reads, and the picture starts from that."""
    await read_cluster(reader)
    drawn = reader.fork()
    report = audit_cluster(reader.snapshot, ())
    await read_crossing_inputs(drawn)
    await drawn.answer(crossings, explore=False)
    report.problems += (f"{ref} is not valid, and was left out: {why}." for ref, why in drawn.snapshot.invalid.items())
    reader.snapshot.closed |= drawn.snapshot.closed
    return drawn.snapshot, report, await from_cluster(drawn.fork(), shared_secrets, ())
