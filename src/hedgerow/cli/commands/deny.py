"""hedgerow deny"""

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
    """Show a ScopedInstall's plan, and deny it. A denial wins over any approval.

    Example: hedgerow deny app -n team-a
    """
    decide(connection, name, "Deny", digest, output)
