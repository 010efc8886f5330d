"""hedgerow lab"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hedgerow.errors import UsageError
from hedgerow.lab.lab import Lab, NodeOptions

command = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="A real control plane on loopback, with Hedgerow installed."
)

operator_app = typer.Typer(no_args_is_help=True, help="Stop or start a lab's operator.")
command.add_typer(operator_app, name="operator")


Folder = Annotated[Path, typer.Option("--dir", file_okay=False, help="The lab's folder.")]


def explain(lab: Lab) -> None:
    folder = shlex.quote(str(lab.folder))
    typer.echo("The lab is up. To use it as cluster admin, and to end it:")
    typer.echo(f'  export KUBECONFIG={folder}/kubeconfig PATH={folder}/bin:"$PATH"')
    typer.echo(f"  hedgerow lab down --dir {folder}")


@command.command()
def up(
    folder: Folder,
    values: Annotated[list[Path] | None, typer.Option("--values", "-f", help="Chart values; may be repeated.")] = None,
    node: Annotated[bool, typer.Option("--node", help="Add a real node, and run the operator as Pods on it.")] = False,
    image: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="With --node: an archive of the image. Default: built."),
    ] = None,
    empty: Annotated[
        bool, typer.Option("--empty", help="With --node: install nothing, to try `hedgerow install`.")
    ] = False,
) -> None:
    """Start a lab with every feature on. Returns once guards are enforced and the operator is ready.

    Example: hedgerow lab up --dir ./lab -f values.yaml
    """
    if (image or empty) and not node:
        raise UsageError("--image and --empty are for a lab with a node. Add --node.")
    lab = Lab(folder)
    lab.up(values or (), node=NodeOptions(image and image.resolve(), install=not empty) if node else None)
    typer.echo(f"{lab.notes}\n".lstrip(), nl=bool(lab.notes))
    explain(lab)


@command.command()
def down(folder: Folder) -> None:
    """End a lab and drop its data. Its logs stay.

    Example: hedgerow lab down --dir ./lab
    """
    Lab(folder).down()
    typer.echo("The lab is down.")


@operator_app.command()
def stop(folder: Folder) -> None:
    """Stop the operator; the control plane runs on.

    Example: hedgerow lab operator stop --dir ./lab
    """
    Lab(folder).stop_operator()
    typer.echo("The operator is stopped.")


@operator_app.command()
def start(folder: Folder) -> None:
    """Start the operator. Returns once it is ready.

    Example: hedgerow lab operator start --dir ./lab
    """
    Lab(folder).start_operator()
    typer.echo("The operator is ready.")
