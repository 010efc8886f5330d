"""hedgerow rollback"""

from typing import Annotated

from typer import Argument, Option

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.installs import patch_spec, read_install, tell
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, InstallArgument
from hedgerow.cli.output import ObjectOutput
from hedgerow.cli.waiting import until_ready
from hedgerow.errors import HedgerowError


@connected
def command(
    connection: Connection,
    name: InstallArgument,
    number: Annotated[int | None, Argument(min=1, help="Default: the last one before this that did not fail.")] = None,
    dry_run: DryRunOption = None,
    timeout: Annotated[
        str, Option(metavar="DURATION", help="How long to wait for it to start; 0 does not wait.")
    ] = "60s",
    output: ObjectOutput = None,
) -> None:
    """Return a ScopedInstall to a stored revision, and keep it there until it is resumed. Exits 1 if it cannot start.

    Example: hedgerow rollback app 3 -n team-a
    """
    seconds, install = seconds_in(timeout, "--timeout"), read_install(connection, name)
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
            with_client(
                connection,
                lambda client: until_ready(client, ScopedInstall, install.ref, seconds, enough=Reason.PROGRESSING),
            )
        except HedgerowError as error:
            way_out = f"It goes to revision {number} once that is mended, unless you run `hedgerow resume`."
            raise HedgerowError(f"{error}\n{way_out}") from None
    tell(connection, install, edited, said, output)
