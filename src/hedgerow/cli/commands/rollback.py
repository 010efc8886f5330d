"""hedgerow rollback"""

from typing import Annotated

from typer import Argument, Option

from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.installs import follow, patch_spec, patience, read_install, tell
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
    timeout: Annotated[
        str | None,
        Option(metavar="DURATION", help="How long to wait; 0 does not wait. Default: the install's timeout."),
    ] = None,
    output: ObjectOutput = None,
) -> None:
    """Return a ScopedInstall to a stored revision, and keep it there until it is resumed. Waits until it is healthy.

    Example: hedgerow rollback app 3 -n team-a
    """
    given, install = seconds_in(timeout or "0", "--timeout"), read_install(connection, name)
    seconds = given if timeout else patience(install)
    history = install.status.history
    stored = [entry.number for entry in history if entry.secret]
    earlier = [entry.number for entry in history[:-1] if entry.secret and entry.state != "Failed"]
    number = number or max(earlier, default=0)
    if number not in stored:
        listed = ", ".join(map(str, stored)) or "none, as its account may not write them"
        raise HedgerowError(f"{install.ref} has no such revision to roll back to. Stored revisions: {listed}.")
    said = f"is set to revision {number}, and ignores its source until `hedgerow resume`"
    edited = patch_spec(connection, install, {"rollbackTo": number, "suspend": None})
    if seconds and not dry_run:
        try:
            edited = with_client(connection, lambda client: follow(client, install.ref, seconds))
            said = said.replace("is set to", "is healthy at")
        except HedgerowError as error:
            way_out = f"It goes to revision {number} once that is mended, unless you run `hedgerow resume`."
            raise HedgerowError(f"{error}\n{way_out}") from None
    tell(connection, install, edited, said, output)
