"""hedgerow share"""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from hedgerow.cli.connection import connected
from hedgerow.cli.output import OutputOption

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection


@connected
def share(
    connection: "Connection",
    source: Annotated[str, typer.Argument(metavar="[RESOURCE/]NAME", help="A Secret, unless it says otherwise.")],
    to: Annotated[list[str], Option(help="A receiving namespace; repeat it, or separate with commas.")],
    key: Annotated[list[str] | None, Option(metavar="KEY[=NEW]", help="Share only this key; may be repeated.")] = None,
    rename: Annotated[str | None, Option(help="The copy's name.")] = None,
    name: Annotated[str | None, Option(help="The name of the Export and the Imports. Default: the source's.")] = None,
    expires: Annotated[str | None, Option(help="When consent ends: a duration such as 7d, or a time.")] = None,
    export_only: Annotated[bool, Option("--export-only", help="Leave the Imports to the receivers.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the objects. Needs no cluster.")] = False,
    output: OutputOption = None,
) -> None:
    """Write the Export and the Imports that share an object.

    Example: hedgerow share secret/db -n manager --to team-a --key password=DB_PASSWORD
    """
    from hedgerow.cli.work.share import ShareOptions, carry_out

    options = ShareOptions(source, connection.default_namespace(), to, key or [], rename, name, expires, export_only)
    carry_out(options, connection, dry_run, output)
