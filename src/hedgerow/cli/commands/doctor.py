"""hedgerow doctor"""

from typing import Annotated

import typer

from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import home_of
from hedgerow.cli.output import OutputOption, print_value
from hedgerow.cli.setup.checks import any_failed, as_json, print_checks
from hedgerow.cli.setup.doctor import examine


@connected
def command(
    connection: Connection,
    probe: Annotated[
        bool, typer.Option("--probe", help="Run two Pods for a moment, to see that NetworkPolicies are enforced.")
    ] = False,
    output: OutputOption = None,
) -> None:
    """Prove with dry runs that Hedgerow works and its guards refuse. It changes nothing. Run it as a cluster admin.

    Example: hedgerow doctor -o json
    """
    namespace = connection.namespace and home_of(connection)
    checks = with_client(connection, lambda client: examine(client, namespace, probe))
    if output:
        print_value({"healthy": not any_failed(checks), "checks": as_json(checks)}, output)
    else:
        print_checks(checks)
    raise typer.Exit(int(any_failed(checks)))
