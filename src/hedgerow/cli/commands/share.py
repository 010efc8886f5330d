"""hedgerow share"""

from typing import Annotated

import typer
from typer import Option

from hedgerow.api.uses import HOSTNAMES
from hedgerow.cli.completions import namespaces, objects
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.exchange import SHAREABLE, named_objects
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.options import DryRunOption
from hedgerow.cli.output import Format, ObjectOutput, marked, print_manifests
from hedgerow.cli.sharing import Share, write
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.changes import DryRun


@connected
def command(
    connection: Connection,
    source: Annotated[
        list[str],
        typer.Argument(
            metavar="[RESOURCE/]NAME...",
            autocompletion=objects(SHAREABLE),
            help="A Secret, unless it says otherwise. host/NAME is a host.",
        ),
    ],
    to: Annotated[
        list[str] | None,
        Option(autocompletion=namespaces, help="A receiving namespace; repeat it, or separate with commas."),
    ] = None,
    key: Annotated[list[str] | None, Option(metavar="KEY[=NEW]", help="Share only this key; may be repeated.")] = None,
    port: Annotated[
        list[int] | None, Option(min=1, max=65535, help="Open only this port of the Service; may be repeated.")
    ] = None,
    path: Annotated[list[str] | None, Option(help="Lend only this path of the host; may be repeated.")] = None,
    pods: Annotated[str | None, Option(metavar="SELECTOR", help="Only these Pods of the receivers connect.")] = None,
    reference: Annotated[bool, Option("--reference", help="Let the receivers refer to it, and copy nothing.")] = False,
    rename: Annotated[str | None, Option(help="The copy's name.")] = None,
    name: Annotated[str | None, Option(help="The name of the Export and the Imports. Default: the source's.")] = None,
    expires: Annotated[str | None, Option(help="When consent ends: a duration such as 7d, or a time.")] = None,
    description: Annotated[str | None, Option(help="What it is, for `hedgerow offers`.")] = None,
    contact: Annotated[str | None, Option(help="Where receivers can ask about it.")] = None,
    export_only: Annotated[bool, Option("--export-only", help="Leave the Imports to the receivers.")] = False,
    accept: Annotated[bool, Option("--accept", help="Write only the Imports, to take an offer or to ask.")] = False,
    from_: Annotated[
        str | None, Option("--from", help="With --accept: the owner's namespace. Then -n is the receiver.")
    ] = None,
    reason: Annotated[str | None, Option(help="Why the receiver needs it, for `hedgerow requests`.")] = None,
    dry_run: DryRunOption = None,
    output: ObjectOutput = None,
) -> None:
    """Write the Exports and the Imports that share objects: a copy of each, or for a Service a connection.

    It grants a request that waits. --dry-run prints the objects, and needs no cluster.

    Example: hedgerow share secret/db service/postgres -n data --to shop-prod --expires 30d
    """
    here = connection.default_namespace()
    receivers = list(dict.fromkeys(namespace_name(typed.strip()) for many in to or () for typed in many.split(",")))
    owner = namespace_name(from_) if from_ else here if receivers or not accept else ""
    sources = named_objects(connection, source, owner)
    if not (receivers or accept):
        raise UsageError("Missing option --to. To take an offer or to ask for something, use --accept.")
    if not (owner or all(source.resource == HOSTNAMES for source in sources)):
        raise UsageError("--accept needs --from, the namespace that has it. `hedgerow offers` shows what is offered.")
    if accept and (export_only or key or port or path or expires or description or contact):
        raise UsageError("--accept writes no Export, so only its owner can set keys, ports, paths, an expiry or texts.")
    if from_ and not accept:
        raise UsageError("--from is for --accept. Say where the source is with -n.")
    if export_only and (rename or pods or reason):
        typer.echo("Warning: --rename, --pods and --reason are for the Imports, which are not written.", err=True)
    offered = {"expires": expires, "description": description, "contact": contact}
    share = Share(
        sources,
        receivers or [here],
        key or [],
        port or [],
        path or [],
        pods,
        reference,
        rename,
        name,
        reason,
        **offered,
    )
    exports, imports = share.manifests(asks=accept)
    exports, imports = [] if accept else exports, [] if export_only else imports
    if dry_run is DryRun.CLIENT:
        print_manifests([*exports, *imports], output or Format.YAML)
        return
    lines, left = with_client(connection, lambda client: write(client, exports, imports))
    for line in lines:
        typer.echo(marked(line, dry_run), err=bool(left or output))  # standard output is reserved for manifests
    if left:
        print_manifests(left, output or Format.YAML)
        raise HedgerowError(
            f"The Export {'would be' if dry_run else 'is'} in place, the Imports above not. Hand them to the receivers "
            "to apply, or use --export-only, and they accept it from `hedgerow offers`."
        )
    if output:
        print_manifests([*exports, *imports], output)
