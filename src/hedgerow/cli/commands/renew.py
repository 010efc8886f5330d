"""hedgerow renew"""

from typing import TYPE_CHECKING, Annotated

import typer

from hedgerow.cli.connection import connected
from hedgerow.cli.output import OutputOption

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection


@connected
def renew(
    connection: "Connection",
    consents: Annotated[list[str], typer.Argument(metavar="KIND/NAME...", help="Such as export/db.")],
    output: OutputOption = None,
) -> None:
    """Become the author of a consent, without changing it. You need all that writing it needs.

    Example: hedgerow renew export/db -n manager
    """
    from hedgerow.cli.work.renew import renew_all

    renew_all(consents, connection, output)
