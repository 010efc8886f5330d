"""Finds the objects that still hold a finalizer, where no cache holds them."""

from contextlib import suppress

from hedgerow.kube.changes import Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Ref, meta_of


async def removals(client: Client, resource: str, finalizer: str) -> list[Patch]:
    with suppress(NotServed, NotFound):
        held = (each for each in map(meta_of, await client.list(Ref(resource))) if finalizer in each.finalizers)
        return [Patch.finalizer(Ref(resource, each.namespace, each.name), each, finalizer, held=False) for each in held]
    return []
