"""hedgerow version"""

from typing import Annotated

import typer

from hedgerow import __version__
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.options import DEFAULT_NAMESPACE, OperatorNamespace
from hedgerow.cli.output import OutputOption, print_value
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.errors import Unreachable
from hedgerow.kube.objects import Ref, meta_of


@connected
def command(
    connection: Connection,
    client: Annotated[bool, typer.Option("--client", help="Ask no cluster.")] = False,
    output: OutputOption = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Print the version of this command, and the installed one. Exits 1 if the cluster does not answer.

    Example: hedgerow version --client
    """
    home, versions, failure = namespace_name(operator_namespace), {"client": __version__}, None
    try:
        versions |= {} if client else {"server": _installed_version(connection, home)}
    except HedgerowError as error:
        failure = error
    if output:
        print_value({f"{side}Version": version for side, version in versions.items()}, output)
    else:
        typer.echo("\n".join(printable(f"{side.title()} Version: {version}") for side, version in versions.items()))
    if failure:
        typer.echo(printable(f"The installed version is not known: {failure}"), err=True)
    raise typer.Exit(int(isinstance(failure, Unreachable)))


def _installed_version(connection: Connection, home: str) -> str:
    settings = with_client(connection, lambda client: client.get(Ref("configmaps", home, "hedgerow")))
    if settings is None:
        raise HedgerowError(f"Hedgerow is not installed in {home}. If it is elsewhere, give --operator-namespace.")
    return meta_of(settings).labels.get("app.kubernetes.io/version", "unknown")
