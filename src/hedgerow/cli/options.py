"""Arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from hedgerow.cli.completions import names_of, namespaces
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.resources import name_in
from hedgerow.kube.changes import DryRun

DEFAULT_NAMESPACE = "hedgerow-system"
_INSTALLS = "scopedinstalls.hedgerow.dev"


def _namespace_in(typed: str | None) -> str | None:
    return typed and name_in(typed, "namespaces", "subnamespaces.hedgerow.dev")


def _install_in(typed: str) -> str:
    return name_in(typed, _INSTALLS)


def installs(ctx: Context) -> list[str]:
    return names_of(ctx, _INSTALLS)


NamespaceArgument = Annotated[str, Argument(callback=_namespace_in, autocompletion=namespaces)]
SubtreeArgument = Annotated[
    str | None,
    Argument(
        metavar="[NAMESPACE]",
        callback=_namespace_in,
        autocompletion=namespaces,
        help="Only this one and those below it. Default: that of -n, or else all that you may see.",
    ),
]
InstallArgument = Annotated[str, Argument(callback=_install_in, autocompletion=installs)]
AllNamespaces = Annotated[
    bool, Option("--all-namespaces", "-A", help="Look in all namespaces that you may see, whatever -n says.")
]
DryRunOption = Annotated[
    DryRun | None, Option("--dry-run", help="Change nothing. With =server, the API server checks the writes.")
]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]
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
OperatorNamespace = Annotated[str, Option(autocompletion=namespaces, help="Where Hedgerow is, or will be, installed.")]
Build = Annotated[
    bool, Option(help="Build the overlays and charts in a folder, and follow Flux and Argo CD objects to their paths.")
]
Digest = Annotated[str | None, Option(help="The plan that you read. Without it you are shown the plan and asked.")]
PodsTimeout = Annotated[str, Option(metavar="DURATION", help="How long to wait for the Pods.")]


def home_of(connection: Connection) -> str:
    """Where Hedgerow is installed. The context's namespace is where one works, and rarely where an operator belongs."""
    return namespace_name(connection.namespace or DEFAULT_NAMESPACE)
