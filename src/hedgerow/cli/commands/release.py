"""hedgerow release"""

import typer

from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, Yes
from hedgerow.cli.output import confirm, marked
from hedgerow.operator.release import held_objects, release_finalizers


@connected
def command(connection: Connection, yes: Yes = False, dry_run: DryRunOption = None) -> None:
    """Show what has Hedgerow's finalizers, and take them off. For when the operator is gone; it would set them again.

    Example: hedgerow release --yes
    """
    if dry_run or not yes:
        held = with_client(connection, held_objects)
        typer.echo("\n".join(map(str, held)) or "Nothing has a finalizer of Hedgerow's.")
        if not held:
            return
    if not (dry_run or yes):
        confirm(
            "Take the finalizers off? Deleting these then uninstalls nothing, and leaves Argo CD's lists as they are."
        )
    typer.echo(marked(with_client(connection, release_finalizers), dry_run))
