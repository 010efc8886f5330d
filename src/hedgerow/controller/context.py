"""What the reconcilers share while this replica leads. The next leader starts from the caches alone."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import datetime
from typing import Any, NamedTuple

from hedgerow.controller.cache import Cache
from hedgerow.controller.tracker import Tracker
from hedgerow.controller.writer import Writer
from hedgerow.kube.client import Client
from hedgerow.kube.events import Recorder
from hedgerow.kube.objects import Object, Ref


class Gauge(NamedTuple):
    name: str  # after hedgerow_
    help: str
    values: Mapping[Any, float]  # by label values
    labels: tuple[str, ...] = ()


class LeaderContext(ExitStack):
    def __init__(
        self, client: Client, cache: Cache, recorder: Recorder, predecessor_seen: datetime | None = None
    ) -> None:
        super().__init__()
        self.predecessor_seen = predecessor_seen  # when the last leader last renewed its Lease
        self.client = client
        self.cache = cache
        self.settings = cache.settings
        self.tracker = Tracker(cache)
        self.writer = Writer(client, cache, recorder)
        self.tasks = asyncio.TaskGroup()  # its tasks end when leadership does
        self.startup_checks: set[str] = set()  # what must be done before the leader reports that it leads
        self.callback(self.tracker.close)
        self.listen(cache.state_listeners, self.tracker.caches_changed)
        for resource in cache.informers:
            self.watch(resource, self.tracker.object_changed)

    def listen(self, listeners: list[Any], listener: Callable[..., None]) -> None:
        listeners.append(listener)
        self.callback(listeners.remove, listener)

    def watch(self, resource: str, changed: Callable[[Ref, Object | None, Object | None], None]) -> None:
        def listener(old: Any, new: Any) -> None:
            meta = (new or old).metadata
            changed(Ref(resource, meta.namespace, meta.name), old, new)

        self.listen(self.cache.informers[resource].store.listeners, listener)
