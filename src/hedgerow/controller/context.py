"""One term of leadership. All that it learns ends with it; the next starts from the caches alone."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple, TypeVar

from hedgerow.controller.cache import Cache
from hedgerow.controller.tracker import Tracker
from hedgerow.kube.client import Client
from hedgerow.kube.events import Event, Recorder
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.kube.queue import Queue

Q = TypeVar("Q", bound=Queue[Any])
Follower = Callable[[Ref, Any, Any], None]  # the object's address, old and new
Background = Callable[[], Coroutine[Any, Any, None]]


class Gauge(NamedTuple):
    name: str  # after hedgerow_
    help: str
    values: Mapping[Any, float]  # by label values
    labels: tuple[str, ...] = ()


class LeaderContext(ExitStack):
    def __init__(self, client: Client, cache: Cache, recorder: Recorder) -> None:
        super().__init__()
        self.client = client
        self.cache = cache
        self.settings = cache.settings
        self.tracker = Tracker(client, cache)
        self.queues: list[Queue[Any]] = [self.tracker.sources.queue]
        self.gauges: list[Callable[[], Iterable[Gauge]]] = []
        self.startup_checks: set[str] = set()  # what is yet to be done before the leader counts as leading
        self._recorder = recorder
        self._tasks = asyncio.TaskGroup()
        self._background: list[Background] = []
        self._followers: dict[str, list[Follower]] = {resource: [] for resource in cache.informers}
        self.callback(self.tracker.close)
        for resource, informer in cache.informers.items():
            self.listen(informer.store.listeners, partial(self._changed, resource))

    def serve(self, queue: Q) -> Q:
        self.queues.append(queue)
        return queue

    def spawn(self, work: Background) -> None:
        """Runs it beside the queues, once they run."""
        self._background.append(work)

    def start(self, work: Background) -> asyncio.Task[None]:
        """Runs it now, until it is cancelled or the term ends. For a queue's work to call."""
        return self._tasks.create_task(work())

    def follow(self, resource: str, follower: Follower) -> None:
        """Tells `follower` of every object in the served namespaces, and from then on of every change."""
        self._followers[resource].append(follower)
        for each in self.cache.informers[resource].store:
            if self._is_served(ref := Ref(resource, each.metadata.namespace, each.metadata.name)):
                follower(ref, None, each)

    def listen(self, listeners: list[Any], listener: Callable[..., None]) -> None:
        listeners.append(listener)
        self.callback(listeners.remove, listener)

    def record(self, event: Event) -> None:
        if not self.settings.observe_only:
            self._recorder.record(event)

    async def run(self) -> None:
        async with self._tasks:
            for work in (*(queue.run for queue in self.queues), *self._background):
                self.start(work)

    def _is_served(self, ref: Ref) -> bool:
        namespace = ref.name if ref.resource == Namespace.resource else ref.namespace
        return not namespace or self.settings.serves(namespace)

    def _changed(self, resource: str, old: Object | None, new: Object | None) -> None:
        either = new or old
        assert either
        ref = Ref(resource, either.metadata.namespace, either.metadata.name)
        self.tracker.object_changed(ref, old, new)
        for follower in self._followers[resource] if self._is_served(ref) else ():
            follower(ref, old, new)
