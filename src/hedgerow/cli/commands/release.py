"""hedgerow release"""

import typer

from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.operator.release import release_finalizers


@connected
def command(connection: Connection) -> None:
    """Take Hedgerow's finalizers off everything. For when the operator is gone; it would set them again.

    Example: hedgerow release
    """
    typer.echo(with_client(connection, release_finalizers))
