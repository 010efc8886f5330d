"""One informer per resource, shared by the webhook and the leader's work."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, Concatenate, Self

from hedgerow.api.kind import Kind
from hedgerow.api.labels import LIKE_PROPAGATE, PREFIX, REFLECTS, TOKEN_ACCOUNTS
from hedgerow.api.settings import Settings
from hedgerow.kube.client import Client
from hedgerow.kube.informer import Informer, StaticInformer, WatchState
from hedgerow.kube.objects import CRDS, Distilled, Keys, Meta, Namespace, Object, Ref, Undecodable
from hedgerow.kube.shares import Lane, Shares
from hedgerow.model.hierarchy import parent_label, tenant_of
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.problem import UndecodableError
from hedgerow.model.snapshot import Cluster, P, R, T

_ASK_ANYWAY_SECONDS = 300
_LONGEST_WAIT = 10  # seconds; the event loop may have ended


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
        self.tenant_listeners: list[Callable[[set[str]], None]] = []  # told which namespaces may have moved
        self.informers: dict[str, Informer[Any]] = {}
        self._own_kinds = {resource for resource, model in models.items() if issubclass(model, Kind)}
        for resource, model in models.items():
            informer = Informer(
                client,
                Ref(model.source()) if issubclass(model, Distilled) else scopes.get(resource, Ref(resource)),
                model,
                keep_annotation=(lambda key: True) if model is Namespace else _concerns_us,
                outlive_crd=resource in self._own_kinds,
                watch_seconds=watch_seconds,
            )
            if resource in given:
                informer = StaticInformer(client, Ref(resource), model, given[resource])
            if CRDS in models and (issubclass(model, Distilled) or not may_be_built_in(informer.scope.resource)):
                informer.until_worth_asking = partial(self._until_defined, informer.scope.resource)
            informer.state_listeners.append(self._state_changed)
            self.informers[resource] = informer
        self.shares = Shares()
        self._tenants: dict[str, str] = {}
        self.informers[Namespace.resource].store.listeners.append(self._namespace_changed)
        self._changed_event = asyncio.Event()
        self._synced = self._synced_resources()  # asked several times for each copy

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for informer in self.informers.values():
                tasks.create_task(informer.run())

    async def _until_defined(self, resource: str) -> None:
        """Most clusters lack most of these CRDs, and an aggregated API, which has none, is seldom added."""
        for _ in range(_ASK_ANYWAY_SECONDS):
            await asyncio.sleep(1)
            if self.meta(Ref(CRDS, "", resource)):
                return

    def in_state(self, *states: WatchState) -> list[str]:
        return [resource for resource, informer in self.informers.items() if informer.state in states]

    def has_synced(self, resources: Iterable[str]) -> bool:
        """A missing third-party CRD counts as synced and empty. A missing Hedgerow CRD does not."""
        return self._synced.issuperset(resources)

    def is_current(self, resources: Iterable[str]) -> bool:
        """Like `has_synced`, but accepts the last known objects of a Hedgerow kind whose CRD is gone."""
        return all(self.informers[resource].state in (WatchState.SYNCED, WatchState.ABSENT) for resource in resources)

    async def until(self, condition: Callable[[], bool]) -> None:
        """Waits for a condition on the informers' states."""
        while not condition():
            await self._changed_event.wait()

    def has(self, resource: str) -> bool:
        return resource in self.informers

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

    def tenant_of(self, namespace: str) -> str:
        if (tenant := self._tenants.get(namespace)) is None:
            tenant = tenant_of(self, namespace)
            if self.informers[Namespace.resource].store.get("", namespace):
                self._tenants[namespace] = tenant
        return tenant

    def lane_of(self, ref: Ref, *, withdraws: bool = False) -> Lane:
        return Lane(self.tenant_of(ref.name if ref.resource == Namespace.resource else ref.namespace), withdraws)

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
        return [each.metadata for each in list(self.informers[resource].store.within(namespace))]

    async def in_thread(self, job: Callable[[Cluster], R]) -> R:
        return await self.shares.in_thread(partial(job, _FromThread(self, asyncio.get_running_loop())))

    def _namespace_changed(self, old: Object | None, new: Object | None) -> None:
        """Forgets the tenants of its subtree, by the labels that lead `tenant_of` there."""
        pending = {each.metadata.name for each in (old, new) if each}
        seen = set(pending)
        while pending:
            self._tenants.pop(name := pending.pop(), None)
            below = {each.metadata.name for each in self.find(Namespace, parent_label, name)} - seen
            pending |= below
            seen |= below
        for listener in self.tenant_listeners:
            listener(seen)
        if new is None:
            self._forget_former_tenants()

    def _forget_former_tenants(self) -> None:
        """Now and then, as the work that follows a deletion is still charged to that name."""
        charged, namespaces = self.shares.cpu_seconds, self.informers[Namespace.resource].store
        if len(charged) > 2 * self.count(Namespace.resource):
            for tenant in [tenant for tenant in charged if tenant and not namespaces.get("", tenant)]:
                del charged[tenant]

    def _synced_resources(self) -> set[str]:
        return {*self.in_state(WatchState.SYNCED), *(set(self.in_state(WatchState.ABSENT)) - self._own_kinds)}

    def _state_changed(self) -> None:
        self._synced = self._synced_resources()
        self._changed_event.set()
        self._changed_event.clear()
        for listener in self.state_listeners:
            listener()


class OneJob:
    """The caches for one job, in which each derived value is computed once. It gets copies of collections."""

    def __init__(self, cache: Cache) -> None:
        self.settings = cache.settings
        self._cache = cache
        self._derived: dict[object, Any] = {}

    def has(self, resource: str) -> bool:
        return self._cache.has(resource)

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        return self._cache.get(kind, namespace, name)

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        return list(self._cache.all(kind, namespace))

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        return list(self._cache.find(kind, index, key))

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        if (function, args) not in self._derived:
            self._derived[function, args] = function(self, *args, **kwargs)
        value: R = self._derived[function, args]
        return value

    def passed(self, moment: datetime) -> bool:
        return self._cache.passed(moment)

    def meta(self, ref: Ref) -> Meta | None:
        return self._cache.meta(ref)

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        return self._cache.metas(resource, namespace)


class _FromThread(OneJob):
    """A worker thread may copy a collection, which is one step, but not build an index."""

    def __init__(self, cache: Cache, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(cache)
        self._loop = loop

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        async def build_index() -> None:
            self._cache.find(kind, index, key)

        if index not in self._cache.informers[kind.resource].store.indexes:
            asyncio.run_coroutine_threadsafe(build_index(), self._loop).result(_LONGEST_WAIT)
        return super().find(kind, index, key)


def _concerns_us(annotation: str) -> bool:
    """Other tools' annotations can be large, and some repeat a Secret's values."""
    return annotation.startswith((PREFIX, REFLECTS, *TOKEN_ACCOUNTS)) or LIKE_PROPAGATE.search(annotation) is not None
