"""-o json and -o yaml."""

import json
import os
import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from hedgerow.errors import UsageError, printable
from hedgerow.kube.documents import as_yaml


class Format(StrEnum):
    JSON = "json"
    YAML = "yaml"


OutputOption = Annotated[Format | None, typer.Option("--output", "-o", help="Print objects instead of prose.")]


def print_value(value: Any, output: Format) -> None:
    text = json.dumps(value, indent=2) if output is Format.JSON else as_yaml(value)
    typer.echo(text.rstrip("\n"))


def print_manifests(manifests: Sequence[Any], output: Format) -> None:
    """In a form that `kubectl apply -f -` takes."""
    if output is Format.JSON:
        print_value({"apiVersion": "v1", "kind": "List", "items": list(manifests)}, output)
        return
    for index, manifest in enumerate(manifests):
        if index:
            typer.echo("---")
        print_value(manifest, output)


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
