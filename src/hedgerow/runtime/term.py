"""One term of leadership. All that it learns ends with it; the next starts from the caches alone."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from hedgerow.kube.client import Client
from hedgerow.kube.events import Event, Recorder
from hedgerow.kube.objects import Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.runtime.cache import Cache
from hedgerow.runtime.tracker import Tracker

Q = TypeVar("Q", bound=Queue[Any])
Follower = Callable[[Ref, Any, Any], None]  # the object's address, old and new


class Term(ExitStack):
    def __init__(self, client: Client, cache: Cache, recorder: Recorder) -> None:
        super().__init__()
        self.client = client
        self.cache = cache
        self.settings = cache.settings
        self.tracker = Tracker(client, cache)
        self.queues: list[Queue[Any]] = [self.tracker.sources.queue]
        self._recorder = recorder
        self._followers: dict[str, list[Follower]] = {resource: [] for resource in cache.informers}
        self.callback(self.tracker.close)
        for resource, informer in cache.informers.items():
            self.listen(informer.store.listeners, partial(self._changed, resource))

    def serve(self, queue: Q) -> Q:
        self.queues.append(queue)
        return queue

    def follow(self, resource: str, follower: Follower) -> None:
        """Tells `follower` of every object there is, and from then on of every change."""
        self._followers[resource].append(follower)
        for each in self.cache.informers[resource].store:
            follower(Ref(resource, each.metadata.namespace, each.metadata.name), None, each)

    def listen(self, listeners: list[Any], listener: Callable[..., None]) -> None:
        listeners.append(listener)
        self.callback(listeners.remove, listener)

    def record(self, event: Event) -> None:
        if not self.settings.observe_only:
            self._recorder.record(event)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for queue in self.queues:
                tasks.create_task(queue.run())

    def _changed(self, resource: str, old: Object | None, new: Object | None) -> None:
        either = new or old
        assert either
        ref = Ref(resource, either.metadata.namespace, either.metadata.name)
        self.tracker.object_changed(ref, old, new)
        for follower in self._followers[resource]:
            follower(ref, old, new)
