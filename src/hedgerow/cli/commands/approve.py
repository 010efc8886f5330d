"""hedgerow approve"""

from hedgerow.cli.connection import connected
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import Digest, DryRunOption, InstallArgument
from hedgerow.cli.output import ObjectOutput
from hedgerow.cli.plans import decide


@connected
def command(
    connection: Connection,
    name: InstallArgument,
    digest: Digest = None,
    dry_run: DryRunOption = None,
    output: ObjectOutput = None,
) -> None:
    """Show a ScopedInstall's plan, and approve it.

    Example: hedgerow approve app -n team-a --digest sha256:...
    """
    decide(connection, name, "Approve", digest, output)
