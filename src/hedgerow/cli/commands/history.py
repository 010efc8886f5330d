"""hedgerow history"""

from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from hedgerow.api.install import ScopedInstall
from hedgerow.api.sharing import Export, Import
from hedgerow.cli.completions import objects
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.exchange import SHAREABLE, named_objects
from hedgerow.cli.holders import print_history
from hedgerow.cli.installs import read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.output import OutputOption, print_value
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.model.bundle import unpacked, verified
from hedgerow.model.history import secret_of
from hedgerow.model.inventory import Inventory


@connected
def command(
    connection: Connection,
    what: Annotated[
        list[str],
        Argument(
            metavar="KIND/NAME | INSTALL",
            autocompletion=objects((*SHAREABLE, "scopedinstall")),
            help="What to look at.",
        ),
    ],
    notes: Annotated[
        bool, Option("--notes", help="Print the chart's NOTES. It takes the right to read Secrets.")
    ] = False,
    output: OutputOption = None,
) -> None:
    """Say who had a shared object, when, on whose word and how that ended; or list a ScopedInstall's revisions.

    Example: hedgerow history secret/db -n data
    """
    words = what if what[1:] or "/" in what[0] else [ScopedInstall.resource, *what]
    source, *others = named_objects(connection, words, connection.default_namespace())
    if others or source.resource in (Export.resource, Import.resource):
        raise UsageError("Name one shared object, such as secret/db, in its owner's namespace; or one ScopedInstall.")
    if source.resource != ScopedInstall.resource:
        if notes:
            raise UsageError("--notes is for a ScopedInstall.")
        print_history(connection, source, output)
        return
    install = read_install(connection, source.name)
    history, text = install.status.history, _notes(connection, install) if notes else None
    if output:
        print_value({"history": msgspec.to_builtins(history), **({"notes": text} if notes else {})}, output)
    elif text is not None:
        typer.echo("\n".join(map(printable, text.splitlines())))
    else:
        typer.echo(f"{'NUMBER':<8}{'STARTED':<22}{'STATE':<13}{'STORED':<8}{'SOURCE':<21}DESCRIPTION")
        for record in history:
            stored, version = "yes" if record.secret else "no", record.revision.partition("@")[0][:19]
            start = f"{record.number:<8}{record.started_at:<22}{record.state:<13}"
            typer.echo(printable(f"{start}{stored:<8}{version:<21}{record.description}"))


def _notes(connection: Connection, install: ScopedInstall) -> str:
    """They may hold a password, so they are read from the revision's Secret, with the caller's rights."""
    inventory = Inventory.of(install.metadata)
    if isinstance(inventory, Inventory) and inventory.history and inventory.history[-1].slot >= 0:
        record = inventory.history[-1]
        found = with_client(connection, lambda client: client.get(secret_of(install.ref, record.slot)))
        if packed := verified(found, record.checksum):
            return unpacked(packed).notes
    raise HedgerowError(
        f"The latest revision of {install.ref} is not stored. `hedgerow plan --rbac` prints the rules for that."
    )
