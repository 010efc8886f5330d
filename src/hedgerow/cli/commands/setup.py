"""hedgerow install, uninstall, doctor and release"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.output import OutputOption, print_value

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection

Timeout = Annotated[str, Option(help="How long to wait for the Pods.")]


def _namespace(connection: "Connection") -> str:
    """The context's namespace is where one works, and rarely where an operator belongs."""
    from hedgerow.cli.manifests import namespace_name
    from hedgerow.cli.setup.installation import DEFAULT_NAMESPACE

    return namespace_name(connection.namespace or DEFAULT_NAMESPACE)


@connected
def install(
    connection: "Connection",
    features: Annotated[
        str | None, Option(help="Those to have on, of sharing,tree,trust,argocd,references,install; or all, or none.")
    ] = None,
    values: Annotated[
        list[Path] | None, Option("--values", "-f", exists=True, dir_okay=False, help="Chart values; may be repeated.")
    ] = None,
    settings: Annotated[list[str] | None, Option("--set", help="KEY=VALUE, as in Helm; may be repeated.")] = None,
    image: Annotated[str | None, Option(help="Where you pushed the image, with a tag or a digest.")] = None,
    reset_values: Annotated[bool, Option("--reset-values", help="Forget the values of earlier runs.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before turning off a feature that is in use.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print plain manifests, for GitOps. Needs no cluster.")] = False,
    timeout: Timeout = "5m",
    output: OutputOption = None,
) -> None:
    """Install or upgrade Hedgerow as a Helm release, in hedgerow-system unless -n names another namespace.

    Example: hedgerow install --features sharing,tree --image registry.example.com/hedgerow
    """
    from hedgerow.cli.setup import install as work

    choices = work.Choices(features, values or (), settings or (), image, reset_values, yes)
    if dry_run:
        work.print_chart(_namespace(connection), choices, output)
    else:
        work.install(connection, _namespace(connection), choices, seconds_in(timeout, "--timeout"), output)


@connected
def uninstall(
    connection: "Connection",
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what goes and what stays.")] = False,
    timeout: Timeout = "5m",
    output: OutputOption = None,
) -> None:
    """Show what goes and what stays, then remove Hedgerow's own parts. Nothing that teams use is deleted.

    Example: hedgerow uninstall --dry-run
    """
    from hedgerow.cli.setup import uninstall as work

    work.uninstall(connection, _namespace(connection), yes, dry_run, seconds_in(timeout, "--timeout"), output)


@connected
def doctor(connection: "Connection", output: OutputOption = None) -> None:
    """Prove with dry runs that Hedgerow works and its guards refuse. It changes nothing. Run it as a cluster admin.

    Example: hedgerow doctor -o json
    """
    from hedgerow.cli.setup.checks import any_failed, as_json, print_checks
    from hedgerow.cli.setup.doctor import examine

    namespace = connection.namespace and _namespace(connection)
    checks = with_client(connection, lambda client: examine(client, namespace))
    if output:
        print_value({"healthy": not any_failed(checks), "checks": as_json(checks)}, output)
    else:
        print_checks(checks)
    raise typer.Exit(int(any_failed(checks)))


@connected
def release(connection: "Connection") -> None:
    """Take Hedgerow's finalizers off everything. For when the operator is gone; it would set them again.

    Example: hedgerow release
    """
    from hedgerow.cli.setup.finalizers import release_finalizers

    typer.echo(with_client(connection, release_finalizers))
