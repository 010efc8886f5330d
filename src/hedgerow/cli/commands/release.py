"""hedgerow release"""

from typing import TYPE_CHECKING

import typer

from hedgerow.cli.connection import connected, with_client

if TYPE_CHECKING:
    from hedgerow.kube.client import Client
    from hedgerow.kube.kubeconfig import Connection


@connected
def release(connection: "Connection") -> None:
    """Take Hedgerow's finalizers off everything. For when the operator is gone; it would set them again.

    Example: hedgerow release
    """
    from hedgerow.features.argocd.finalizers import release_namespaces
    from hedgerow.features.install.reconcile import release_installs

    async def release_all(client: "Client") -> str:
        namespaces, installs = await release_namespaces(client), await release_installs(client)
        return f"Released namespaces: {namespaces}. ScopedInstalls: {installs}."

    typer.echo(with_client(connection, release_all))
