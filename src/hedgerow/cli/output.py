"""-o json and -o yaml."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer


class Format(StrEnum):
    JSON = "json"
    YAML = "yaml"


OutputOption = Annotated[Format | None, typer.Option("--output", "-o", help="Print objects instead of prose.")]


def print_value(value: Any, output: Format) -> None:
    import yaml

    text = json.dumps(value, indent=2) if output is Format.JSON else yaml.safe_dump(value, sort_keys=False)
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


def printable(text: str) -> str:
    """Text that another tenant wrote must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
