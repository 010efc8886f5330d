"""A leader's context over caches that the test fills."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from types import SimpleNamespace

import msgspec

from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.client import WatchEvent
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from tests.support.clock import JumpingLoop

A, VERSIONS = Ref("configmaps", "a", "x"), itertools.count(1)


def stored(ref, **metadata):
    version = str(next(VERSIONS))
    return {
        "metadata": {
            "name": ref.name,
            "namespace": ref.namespace,
            "uid": ref.path,
            "resourceVersion": version,
            **metadata,
        }
    }


@asynccontextmanager
async def leading(client=None, kinds=(), **settings):
    models = {"namespaces": Namespace, "configmaps": Object, Export.resource: Export}
    models |= {kind.resource: kind for kind in kinds}
    given = dict.fromkeys(models, ()) | {"namespaces": [Namespace(metadata=Meta("a", uid="a", resource_version="0"))]}
    cache = Cache(client, Settings(**settings), models, {}, 60, given)
    with LeaderContext(client, cache, SimpleNamespace(record=lambda event: None)) as ctx:
        async with ctx.tasks:
            yield ctx
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()


def run(test):
    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        runner.run(test())


def see(ctx, ref, **fields):
    body = msgspec.Raw(msgspec.json.encode({**stored(ref), **fields}))
    ctx.cache.informers[ref.resource]._apply(WatchEvent("MODIFIED", body))
