"""One informer per resource, shared by the webhook and the leader's work."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Concatenate, Self

from hedgerow.api.kind import Kind
from hedgerow.api.labels import LIKE_PROPAGATE, PREFIX, REFLECTS, TOKEN_ACCOUNT
from hedgerow.api.settings import Settings
from hedgerow.kube.client import Client
from hedgerow.kube.informer import Informer, State, StaticInformer
from hedgerow.kube.objects import Keys, Meta, Namespace, Object, Ref, Undecodable
from hedgerow.model.problem import UndecodableError
from hedgerow.model.snapshot import P, R, T


class Cache:
    def __init__(
        self,
        client: Client,
        settings: Settings,
        models: Mapping[str, type[Object]],
        scopes: Mapping[str, Ref],
        watch_seconds: int,
        given: Mapping[str, Sequence[Object]],
    ) -> None:
        """`given` has fixed objects for the resources that the operator may not read."""
        self.settings = settings
        self.watch_seconds = watch_seconds
        self.state_listeners: list[Callable[[], None]] = []
        self.informers: dict[str, Informer[Any]] = {}
        self._own_kinds = {resource for resource, model in models.items() if issubclass(model, Kind)}
        for resource, model in models.items():
            informer = Informer(
                client,
                scopes.get(resource, Ref(resource)),
                model,
                keep_annotation=(lambda key: True) if model is Namespace else _concerns_us,
                outlive_crd=resource in self._own_kinds,
                watch_seconds=watch_seconds,
            )
            if resource in given:
                informer = StaticInformer(client, Ref(resource), model, given[resource])
            informer.state_listeners.append(self._state_changed)
            self.informers[resource] = informer
        self._changed_event = asyncio.Event()
        self._synced = self._synced_resources()  # asked several times for each copy

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for informer in self.informers.values():
                tasks.create_task(informer.run())

    def in_state(self, *states: State) -> list[str]:
        return [resource for resource, informer in self.informers.items() if informer.state in states]

    def has_synced(self, resources: Iterable[str]) -> bool:
        """A missing third-party CRD counts as synced and empty. A missing Hedgerow CRD does not."""
        return self._synced.issuperset(resources)

    def is_current(self, resources: Iterable[str]) -> bool:
        """Like `has_synced`, but accepts the last known objects of a Hedgerow kind whose CRD is gone."""
        return all(self.informers[resource].state in (State.SYNCED, State.ABSENT) for resource in resources)

    async def until(self, condition: Callable[[], bool]) -> None:
        """Waits for a condition on the informers' states."""
        while not condition():
            await self._changed_event.wait()

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        found: T | None = self.informers[kind.resource].store.get(namespace, name)
        if type(found) is Undecodable:
            raise UndecodableError(kind.resource)
        return found

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        found = self.informers[kind.resource].store.within(namespace)
        if Undecodable in map(type, found):
            raise UndecodableError(kind.resource)
        return found

    def count(self, resource: str, namespace: str = "") -> int:
        return len(self.informers[resource].store.within(namespace))

    def passed(self, moment: datetime) -> bool:
        return moment <= datetime.now(UTC)

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        return self.informers[kind.resource].store.find(index, key)

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        return function(self, *args, **kwargs)

    def meta(self, ref: Ref) -> Meta | None:
        found = self.informers[ref.resource].store.get(ref.namespace, ref.name)
        return found.metadata if found else None

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        return [each.metadata for each in self.informers[resource].store.within(namespace)]

    def _synced_resources(self) -> set[str]:
        return {*self.in_state(State.SYNCED), *(set(self.in_state(State.ABSENT)) - self._own_kinds)}

    def _state_changed(self) -> None:
        self._synced = self._synced_resources()
        self._changed_event.set()
        self._changed_event.clear()
        for listener in self.state_listeners:
            listener()


def _concerns_us(annotation: str) -> bool:
    """Other tools' annotations can be large, and some repeat a Secret's values."""
    return annotation.startswith((PREFIX, REFLECTS, TOKEN_ACCOUNT)) or LIKE_PROPAGATE.search(annotation) is not None
