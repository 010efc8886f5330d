"""hedgerow rollback"""

from typing import Annotated

from typer import Argument

from hedgerow.cli.connection import connected
from hedgerow.cli.installs import edit_and_tell, read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, InstallArgument
from hedgerow.cli.output import ObjectOutput
from hedgerow.errors import HedgerowError


@connected
def command(
    connection: Connection,
    name: InstallArgument,
    number: Annotated[int | None, Argument(min=1, help="Default: the last one before this that did not fail.")] = None,
    dry_run: DryRunOption = None,
    output: ObjectOutput = None,
) -> None:
    """Return a ScopedInstall to a stored revision, and keep it there until it is resumed.

    Example: hedgerow rollback app 3 -n team-a
    """
    install = read_install(connection, name)
    history = install.status.history
    stored = [entry.number for entry in history if entry.secret]
    earlier = [entry.number for entry in history[:-1] if entry.secret and entry.state != "Failed"]
    number = number or max(earlier, default=0)
    if number not in stored:
        listed = ", ".join(map(str, stored)) or "none, as its account may not write them"
        raise HedgerowError(f"{install.ref} has no such revision to roll back to. Stored revisions: {listed}.")
    said = f"is set to revision {number}, and ignores its source until `hedgerow resume`"
    edit_and_tell(connection, install, {"rollbackTo": number, "suspend": None}, said, output)
