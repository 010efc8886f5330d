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
    return any(check.result == "failed" for check in checks)


def as_json(checks: Iterable[Check]) -> list[Json]:
    return [check._asdict() for check in checks]


def print_checks(checks: Iterable[Check], *, err: bool = False) -> None:
    for check in checks:
        typer.echo(
            f"{styled(f'{check.result:<8}', _COLOURS[check.result])}{check.id}: {printable(check.message)}", err=err
        )
        if check.fix:
            typer.echo(f"{'':<8}Fix: {printable(check.fix)}", err=err)
