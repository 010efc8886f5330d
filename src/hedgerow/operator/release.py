"""Takes Hedgerow's finalizers off everything, once the operator is gone."""

from contextlib import suppress

from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import ARGOCD_FINALIZER, INSTALL_FINALIZER
from hedgerow.controller.finalizers import removals
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Ref
from hedgerow.kube.writes import send

_FINALIZERS = {"namespaces": ARGOCD_FINALIZER, ScopedInstall.resource: INSTALL_FINALIZER}


async def held_objects(client: Client) -> list[Ref]:
    return [patch.ref for held in _FINALIZERS.items() for patch in await removals(client, *held)]


async def release_finalizers(client: Client) -> str:
    namespaces, installs = [await _remove(client, *held) for held in _FINALIZERS.items()]
    return f"Released namespaces: {namespaces}. ScopedInstalls: {installs}."


async def _remove(client: Client, resource: str, finalizer: str) -> int:
    patches = await removals(client, resource, finalizer)
    for patch in patches:
        with suppress(NotFound):
            await send(client, patch)
    return len(patches)
