"""The work of `hedgerow map` and `convert`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.convert import run as conversions
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.map import page as map_page
from hedgerow.analysis.who.reading import from_cluster, from_files
from hedgerow.analysis.who.shared import SharedSecrets, shared_secrets
from hedgerow.cli.output import Format, print_manifests, printable
from hedgerow.cli.work.inputs import Inputs, read_crossing_inputs
from hedgerow.model.memory import MemorySnapshot


def run_map(inputs: Inputs, output: Path) -> None:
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


def run_convert(inputs: Inputs, tools: Sequence[str], output: Format | None) -> None:
    async def read(reader: Reader) -> MemorySnapshot:
        await reader.read(conversions.inputs_of(tools, reader.snapshot.settings))
        return reader.snapshot

    snapshot = inputs.snapshot_of(inputs.read(inputs.paths)) if inputs.paths else inputs.live(read)
    result = conversions.convert(snapshot, tools)
    print_manifests(list(result.manifests.values()), output or Format.YAML)
    is_empty = not (result.manifests or result.untranslated or inputs.problems)
    notes = [*result.notes, *["There is nothing to convert."] * is_empty]
    for label, lines in (("note", notes), ("not translated", result.untranslated)):
        for line in dict.fromkeys(lines):
            typer.echo(f"{label}: {printable(line)}", err=True)
    inputs.finish(bool(result.untranslated))
