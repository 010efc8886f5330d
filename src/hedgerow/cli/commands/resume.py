"""hedgerow resume"""

from hedgerow.cli.connection import connected
from hedgerow.cli.installs import edit_and_tell, patch_spec, read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, InstallArgument
from hedgerow.cli.output import ObjectOutput


@connected
def command(
    connection: Connection, name: InstallArgument, dry_run: DryRunOption = None, output: ObjectOutput = None
) -> None:
    """End a ScopedInstall's suspension or rollback, and try a failed revision again.

    Example: hedgerow resume app -n team-a
    """
    install = read_install(connection, name)
    if not (install.spec.suspend or install.spec.rollback_to):
        # A failed revision is tried again after any edit of the spec, and here there is nothing to unset.
        patch_spec(connection, install, {"suspend": True})
    edit_and_tell(connection, install, {"suspend": None, "rollbackTo": None}, "follows its source again", output)
