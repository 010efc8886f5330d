"""The result of one check, and how a list of them is printed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import typer

from hedgerow.cli.output import styled
from hedgerow.errors import printable
from hedgerow.kube.objects import Json

Result = Literal["ok", "warning", "skipped", "failed"]

_COLOURS = {"ok": "green", "warning": "yellow", "skipped": None, "failed": "red"}


class Check(NamedTuple):
    id: str
    result: Result
    message: str
    fix: str = ""


def any_failed(checks: Iterable[Check]) -> bool:
    return any(each.result == "failed" for each in checks)


def as_json(checks: Iterable[Check]) -> list[Json]:
    return [each._asdict() for each in checks]


def print_checks(checks: Iterable[Check], *, err: bool = False) -> None:
    for each in checks:
        typer.echo(f"{styled(f'{each.result:<8}', _COLOURS[each.result])}{each.id}: {printable(each.message)}", err=err)
        if each.fix:
            typer.echo(f"{'':<8}Fix: {printable(each.fix)}", err=err)
