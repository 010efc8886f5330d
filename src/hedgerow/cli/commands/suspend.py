"""hedgerow suspend"""

from hedgerow.cli.connection import connected
from hedgerow.cli.installs import edit_and_tell, read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.output import OutputOption


@connected
def command(connection: Connection, name: str, output: OutputOption = None) -> None:
    """Stop a ScopedInstall from applying or repairing anything.

    Example: hedgerow suspend app -n team-a
    """
    edit_and_tell(connection, read_install(connection, name), {"suspend": True}, "is suspended", output)
