"""hedgerow argocd"""

from typing import TYPE_CHECKING

import typer

from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.output import Format, OutputOption, print_value

if TYPE_CHECKING:
    from hedgerow.kube.client import Client
    from hedgerow.kube.kubeconfig import Connection

app = typer.Typer(no_args_is_help=True, help="Set up and clean up around Argo CD.")


@app.command()
def health(output: OutputOption = None) -> None:
    """Print the patch for argocd-cm that teaches Argo CD the health of Hedgerow's kinds.

    Example: kubectl -n argocd patch configmap argocd-cm -p "$(hedgerow argocd health)"
    """
    from importlib.resources import files

    from hedgerow.api.generate import KINDS
    from hedgerow.api.marks import GROUP

    script = (files("hedgerow.argocd") / "health.lua").read_text()
    data = {f"resource.customizations.health.{GROUP}_{kind.__name__}": script for kind in KINDS}
    print_value({"data": data}, output or Format.YAML)


@app.command()
@connected
def release(connection: "Connection") -> None:
    """Take Hedgerow's finalizer off every namespace. For when the operator is gone; it would set it again."""
    from hedgerow.api.marks import ARGOCD_FINALIZER
    from hedgerow.argocd.finalizers import set_finalizer
    from hedgerow.kube.objects import Namespace, Ref, meta_of

    async def release_all(client: "Client") -> int:
        namespaces = map(meta_of, await client.list(Ref(Namespace.resource)))
        held = [each for each in namespaces if ARGOCD_FINALIZER in each.finalizers]
        for namespace in held:
            await set_finalizer(client, namespace, held=False)
        return len(held)

    typer.echo(f"Namespaces released: {with_client(connection, release_all)}.")
