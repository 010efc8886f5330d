"""hedgerow suspend"""

from hedgerow.cli.connection import connected
from hedgerow.cli.installs import edit_and_tell, read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, InstallArgument
from hedgerow.cli.output import ObjectOutput


@connected
def command(
    connection: Connection, name: InstallArgument, dry_run: DryRunOption = None, output: ObjectOutput = None
) -> None:
    """Stop a ScopedInstall from applying or repairing anything.

    Example: hedgerow suspend app -n team-a
    """
    edit_and_tell(connection, read_install(connection, name), {"suspend": True}, "is suspended", output)
