"""Exit 0: fine. 1: findings or a refusal. 2: usage. No traceback reaches a user."""

import os
import sys
from typing import Annotated

import typer

from hedgerow import __version__
from hedgerow.cli.commands import argocd, insight, install, lab, operator, renew, setup, share, team, tree, who
from hedgerow.cli.output import printable
from hedgerow.errors import HedgerowError, UsageError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (insight.audit, insight.why, who.who, insight.diff):
    app.command()(command)
app.command("map")(insight.map_)
app.command()(insight.convert)
app.command()(share.share)
app.command()(renew.renew)
app.command()(tree.tree)
app.add_typer(tree.app, name="ns")
app.add_typer(team.app, name="team")
for command in (
    install.plan,
    install.approve,
    install.deny,
    install.history,
    install.rollback,
    install.suspend,
    install.resume,
    setup.install,
    setup.doctor,
    setup.uninstall,
    setup.release,
):
    app.command()(command)
app.add_typer(argocd.app, name="argocd")
app.command()(lab.demo)
app.add_typer(lab.app, name="lab")
app.command()(operator.operator)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"hedgerow {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Nothing crosses a namespace boundary unless both sides agreed."""


def main() -> None:
    try:
        app()
    except (HedgerowError, OSError) as error:
        typer.echo("\n".join(map(printable, f"error: {error}".split("\n"))), err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if os.environ.get("HEDGEROW_DEBUG"):
            raise
        typer.echo(f"error: a bug in Hedgerow ({error!r}). HEDGEROW_DEBUG=1 prints what a report needs.", err=True)
        sys.exit(1)
