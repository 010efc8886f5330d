"""hedgerow who"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from hedgerow.cli.commands.insight import Build, OperatorNamespace, Values
from hedgerow.cli.connection import connected
from hedgerow.cli.output import OutputOption
from hedgerow.errors import UsageError

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection


@connected
def who(
    connection: "Connection",
    arguments: Annotated[
        list[str] | None,
        Argument(
            metavar="[secret/NAME] [PATH]...",
            show_default=False,
            help="Or configmap/NAME, or nothing with --subject. Then files, folders or -. No PATH: the cluster.",
        ),
    ] = None,
    subjects: Annotated[
        list[str] | None,
        Option(
            "--subject",
            show_default=False,
            help="Ask the reverse, for user:NAME, group:NAME or serviceaccount:NAMESPACE/NAME. Repeat it for groups.",
        ),
    ] = None,
    output: OutputOption = None,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = "hedgerow-system",
) -> None:
    """List everyone who can reach a Secret's value, and by what path. Exits 1 if something could not be read.

    Example: hedgerow who secret/db -n vault
    """
    from hedgerow.cli.work.inputs import Inputs
    from hedgerow.cli.work.who import run_reverse, run_who

    if not (arguments or subjects):
        raise UsageError("Name a Secret, as in `hedgerow who secret/db -n vault`, or give --subject user:NAME.")
    paths = [Path(each) for each in (arguments or [])[0 if subjects else 1 :]]
    inputs = Inputs(connection, paths, operator_namespace, values, build)
    if subjects:
        run_reverse(inputs, subjects, output)
    elif arguments:
        run_who(inputs, arguments[0], output)
