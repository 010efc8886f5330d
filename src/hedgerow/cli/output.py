"""What commands print, and the formats that -o chooses."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from hedgerow.errors import UsageError, printable
from hedgerow.kube.changes import DryRun
from hedgerow.kube.documents import as_yaml


class Format(StrEnum):
    JSON = "json"
    YAML = "yaml"


class ObjectFormat(StrEnum):
    JSON = "json"
    YAML = "yaml"
    NAME = "name"


class ListFormat(StrEnum):
    JSON = "json"
    YAML = "yaml"
    NAME = "name"
    WIDE = "wide"


OutputOption = Annotated[Format | None, typer.Option("--output", "-o", help="Print objects instead of prose.")]
ObjectOutput = Annotated[ObjectFormat | None, typer.Option("--output", "-o", help="Print objects, or their names.")]
ListOutput = Annotated[ListFormat | None, typer.Option("--output", "-o", help="Print data, names, or more columns.")]


def print_value(value: Any, output: str) -> None:
    """For -o name, `value` is a Kubernetes object."""
    if output == ObjectFormat.NAME:
        group = value["apiVersion"].rpartition("/")[0]
        text = printable(f"{value['kind'].lower()}.{group}".rstrip(".") + f"/{value['metadata']['name']}")
    else:
        text = json.dumps(value, indent=2) if output == Format.JSON else as_yaml(value)
    typer.echo(text.rstrip("\n"))


def print_manifests(manifests: Sequence[Any], output: str) -> None:
    """In a form that `kubectl apply -f -` takes, unless names are asked for."""
    if output == Format.JSON:
        print_value({"apiVersion": "v1", "kind": "List", "items": list(manifests)}, output)
        return
    for index, manifest in enumerate(manifests):
        if index and output == Format.YAML:
            typer.echo("---")
        print_value(manifest, output)


def print_list(output: ListFormat | None, value: Any, names: Iterable[str], text: str) -> None:
    """`value` is for JSON and YAML, `names` are like namespace/shop, and `text` is the table, wide or not."""
    if output in (ListFormat.JSON, ListFormat.YAML):
        print_value(value, str(output))
    else:
        for line in map(printable, names) if output is ListFormat.NAME else [text]:
            typer.echo(line)


def marked(outcome: str, dry_run: DryRun | None) -> str:
    """As kubectl marks what did not happen."""
    return outcome + {None: "", DryRun.CLIENT: " (dry run)", DryRun.SERVER: " (server dry run)"}[dry_run]


def styled(text: str, colour: str | None = None, bold: bool = False) -> str:
    """`typer.echo` takes the style off again unless it writes to a terminal."""
    plain = os.environ.get("NO_COLOR") or not (colour or bold)
    return text if plain else typer.style(text, fg=colour, bold=bold or None)


def confirm(question: str) -> None:
    if not sys.stdin.isatty():
        raise UsageError("Nothing is changed. Read the above, then repeat this with --yes.")
    typer.confirm(question, abort=True, err=True)


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [[printable(cell) for cell in row] for row in (titles, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("   ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
