"""hedgerow deny"""

from hedgerow.cli.connection import connected
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import Digest
from hedgerow.cli.output import OutputOption
from hedgerow.cli.plans import decide


@connected
def command(connection: Connection, name: str, digest: Digest = None, output: OutputOption = None) -> None:
    """Show a ScopedInstall's plan, and deny it. A denial wins over any approval.

    Example: hedgerow deny app -n team-a
    """
    decide(connection, name, "Deny", digest, output)
