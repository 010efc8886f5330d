"""hedgerow approve"""

from hedgerow.cli.connection import connected
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import Digest
from hedgerow.cli.output import OutputOption
from hedgerow.cli.plans import decide


@connected
def command(connection: Connection, name: str, digest: Digest = None, output: OutputOption = None) -> None:
    """Show a ScopedInstall's plan, and approve it.

    Example: hedgerow approve app -n team-a --digest sha256:...
    """
    decide(connection, name, "Approve", digest, output)
