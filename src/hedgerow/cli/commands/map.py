"""hedgerow map"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.map import page as map_page
from hedgerow.analysis.who.reading import from_cluster, from_files
from hedgerow.analysis.who.shared import SharedSecrets, shared_secrets
from hedgerow.cli.connection import connected
from hedgerow.cli.inputs import Inputs, read_crossing_inputs
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DEFAULT_NAMESPACE, Build, OperatorNamespace, Paths, Values
from hedgerow.model.memory import MemorySnapshot


@connected
def command(
    connection: Connection,
    paths: Paths = None,
    output: Annotated[
        Path, Option("--output", "-o", dir_okay=False, help="The page to write; - for standard output.")
    ] = Path("map.html"),
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Write one self-contained page of the tree and every crossing. It holds no Secret's value.

    Example: hedgerow map -o map.html
    """
    inputs = Inputs(connection, paths or [], operator_namespace, values, build)

    async def read(reader: Reader) -> tuple[MemorySnapshot, SharedSecrets]:
        await read_crossing_inputs(reader)
        await reader.answer(crossings, explore=False)
        inputs.problems += (f"{ref} is not valid: {why}." for ref, why in reader.snapshot.invalid.items())
        return reader.snapshot, await from_cluster(reader.fork(), shared_secrets, ())

    if inputs.paths:
        snapshot = inputs.settled()
        access = from_files(snapshot, shared_secrets)
    else:
        snapshot, access = inputs.live(read)
    page = map_page(snapshot, inputs.problems, access).encode()
    if str(output) == "-":
        sys.stdout.buffer.write(page)
    else:
        output.write_bytes(page)
        typer.echo(f"Wrote {output}.")
    inputs.finish(failed=False)
