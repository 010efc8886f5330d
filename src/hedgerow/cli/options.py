"""Arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name

DEFAULT_NAMESPACE = "hedgerow-system"

Paths = Annotated[
    list[Path] | None,
    Argument(
        metavar="[PATH]...", show_default=False, help="Files, folders, or - for standard input. None: the cluster."
    ),
]
Values = Annotated[
    Path | None,
    Option("--values", "-f", exists=True, dir_okay=False, help="The chart's values. Default: as installed."),
]
OperatorNamespace = Annotated[str, Option(help="Where Hedgerow is, or will be, installed.")]
Build = Annotated[
    bool, Option(help="Build the overlays and charts in a folder, and follow Flux and Argo CD objects to their paths.")
]
Digest = Annotated[str | None, Option(help="The plan that you read. Without it you are shown the plan and asked.")]
PodsTimeout = Annotated[str, Option(help="How long to wait for the Pods.")]


def home_of(connection: Connection) -> str:
    """Where Hedgerow is installed. The context's namespace is where one works, and rarely where an operator belongs."""
    return namespace_name(connection.namespace or DEFAULT_NAMESPACE)
