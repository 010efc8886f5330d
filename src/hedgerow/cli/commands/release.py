"""hedgerow release"""

from contextlib import suppress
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
    from hedgerow.api.install import ScopedInstall
    from hedgerow.api.labels import ARGOCD_FINALIZER, INSTALL_FINALIZER
    from hedgerow.controller.finalizers import removals
    from hedgerow.kube.errors import NotFound
    from hedgerow.kube.writes import send

    async def remove(client: "Client", resource: str, finalizer: str) -> int:
        patches = await removals(client, resource, finalizer)
        for each in patches:
            with suppress(NotFound):
                await send(client, each)
        return len(patches)

    async def release_all(client: "Client") -> str:
        namespaces = await remove(client, "namespaces", ARGOCD_FINALIZER)
        installs = await remove(client, ScopedInstall.resource, INSTALL_FINALIZER)
        return f"Released namespaces: {namespaces}. ScopedInstalls: {installs}."

    typer.echo(with_client(connection, release_all))
