"""The operator's `Snapshot`: answers from the caches, and reruns a reader when an answer changes."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, Concatenate, NamedTuple, Protocol, Self

from hedgerow.controller.cache import Cache
from hedgerow.kube.objects import Json, Keys, Meta, Object, Ref
from hedgerow.kube.store import keys_of
from hedgerow.model.desired import CopyState
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import P, R, Snapshot, T

_LONGEST_TIMER = 60  # the wall clock may be set while we wait
_CRD_UIDS = object()


class Sink(Protocol):
    def add(self, key: Any, tenant: str) -> None: ...


Reader = tuple[Sink, Hashable]


class Dependencies:
    """Who read what, so that a change reruns exactly the work that it can affect."""

    def __init__(self, unused: Callable[[Hashable], None]) -> None:
        self._unused = unused
        self._readers: dict[Hashable, set[Reader]] = {}
        self._reads: dict[Reader, tuple[Hashable, ...]] = {}

    def is_read(self, fact: Hashable) -> bool:
        return fact in self._readers

    def record(self, reader: Reader, facts: set[Hashable]) -> None:
        """`facts` replace what the reader read before."""
        before = self._reads.pop(reader, ())
        if facts:
            self._reads[reader] = tuple(facts)
        for fact in facts:
            if fact in self._readers:
                self._readers[fact].add(reader)
            else:
                self._readers[fact] = {reader}
        for fact in before:
            if fact not in facts:
                self._readers[fact].remove(reader)
                if not self._readers[fact]:
                    del self._readers[fact]
                    self._unused(fact)

    def changed(self, fact: Hashable, tenant: str) -> None:
        for sink, key in self._readers.get(fact, ()):
            sink.add(key, tenant)


class _Derived(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]


class _Body(NamedTuple):
    of: Ref


class _Keyed(NamedTuple):
    """What an index, the copy index or a reconciler's results hold under a key."""

    source: object
    key: Hashable


class Sources(Protocol):
    def body(self, ref: Ref) -> Json | Outcome: ...

    def forget(self, ref: Ref) -> None: ...


class Tracker:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.sources: Sources
        self.read_copies: Callable[[Hashable], Collection[CopyState] | None] = lambda consent: ()
        self.moments: dict[Hashable, datetime] = {}
        self.results: dict[Hashable, Any] = {}
        self._dependencies = Dependencies(self._forget)
        self._derived: dict[_Derived, Any] = {}
        self._outdated: dict[_Derived, str] = {}
        self._timers: dict[datetime, asyncio.TimerHandle] = {}

    @contextmanager
    def reading(self, sink: Sink, key: Hashable) -> Iterator[Snapshot]:
        """`key` is added to `sink` when something read in the block changes. Do not await inside."""
        view = _View(self)
        try:
            yield view
        finally:
            self._dependencies.record((sink, key), view.facts)

    def object_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        tenant = ref.namespace or ref.name
        self._dependencies.changed(ref, tenant)
        self._dependencies.changed(Ref(ref.resource, ref.namespace), tenant)
        for index in self.cache.informers[ref.resource].store.indexes:
            for key in keys_of(index, old) | keys_of(index, new):
                self._dependencies.changed(_Keyed(index, key), tenant)

    def publish(self, kind: type, key: Hashable, outcome: object) -> None:
        """Keeps a reconciler's outcome for `Snapshot.result`. None erases it."""
        fact = _Keyed(kind, key)
        if self.results.pop(fact, None) != outcome:
            self._dependencies.changed(fact, "/results")
        if outcome is not None:
            self.results[fact] = outcome

    def caches_changed(self) -> None:
        self._dependencies.changed(_CRD_UIDS, "/caches")

    def is_body_read(self, ref: Ref) -> bool:
        return self._dependencies.is_read(_Body(ref))

    def body_changed(self, ref: Ref) -> None:
        self._dependencies.changed(_Body(ref), ref.namespace)

    def copies_changed(self, consent: Ref) -> None:
        self._dependencies.changed(_Keyed("placements", consent), consent.namespace)

    def add(self, key: _Derived, tenant: str) -> None:
        """As a `Sink`: something that a derived value was computed from has changed."""
        if not self._outdated:
            asyncio.get_running_loop().call_soon(self.settle)
        self._outdated[key] = tenant

    def settle(self) -> None:
        """Recomputes outdated derived values, and queues the readers of those that changed."""
        while self._outdated:
            key, tenant = self._outdated.popitem()
            before = self._derived.pop(key, _MISSING)
            try:
                unchanged = self.derived(key) == before
            except Exception:  # its readers meet the same error, and the runner reports it
                unchanged = False
            if not unchanged:
                self._dependencies.changed(key, tenant)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def derived(self, key: _Derived) -> Any:
        if key not in self._derived:
            with self.reading(self, key) as view:
                self._derived[key] = key.function(view, *key.args)
        return self._derived[key]

    def passed(self, moment: datetime) -> bool:
        remaining = (moment - datetime.now(UTC)).total_seconds()
        if remaining > 0 and moment not in self._timers:
            loop = asyncio.get_running_loop()
            self._timers[moment] = loop.call_later(min(remaining, _LONGEST_TIMER), self._ring, moment)
        return remaining <= 0

    def _ring(self, moment: datetime) -> None:
        del self._timers[moment]
        if self.passed(moment):
            self._dependencies.changed(moment, "/clock")

    def _forget(self, fact: Hashable) -> None:
        match fact:
            case _Derived():
                self._derived.pop(fact, None)
                self._outdated.pop(fact, None)
                self._dependencies.record((self, fact), set())
            case _Body(of=ref):
                self.sources.forget(ref)
            case _Keyed():
                self.moments.pop(fact, None)
            case datetime() if fact in self._timers:
                self._timers.pop(fact).cancel()


_MISSING = object()


class _View:
    def __init__(self, tracker: Tracker) -> None:
        self.settings = tracker.cache.settings
        self.facts: set[Hashable] = set()
        self._tracker = tracker
        self._cache = tracker.cache

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        self.facts.add(Ref(kind.resource, namespace, name))
        return self._cache.get(kind, namespace, name)

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        self.facts.add(Ref(kind.resource, namespace))
        return self._cache.all(kind, namespace)

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        self.facts.add(_Keyed(index, key))
        return self._cache.find(kind, index, key)

    def first_asked(self, key: Hashable) -> datetime:
        fact = _Keyed("moments", key)
        self.facts.add(fact)
        return self._tracker.moments.setdefault(fact, datetime.now(UTC))

    def result(self, kind: type[R], key: Hashable) -> R | None:
        self.facts.add(fact := _Keyed(kind, key))
        return self._tracker.results.get(fact)

    def crd_uid(self, kind: type[Object]) -> str:
        self.facts.add(_CRD_UIDS)
        return self._cache.informers[kind.resource].crd_uid

    def meta(self, ref: Ref) -> Meta | None:
        self.facts.add(ref)
        return self._cache.meta(ref)

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        self.facts.add(Ref(resource, namespace))
        return self._cache.metas(resource, namespace)

    def body(self, ref: Ref) -> Json | Outcome:
        self.facts.update((ref, _Body(ref)))
        return self._tracker.sources.body(ref)

    def passed(self, moment: datetime) -> bool:
        self.facts.add(moment)
        return self._tracker.passed(moment)

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        key = _Derived(function, args)
        self.facts.add(key)
        value: R = self._tracker.derived(key)
        return value

    def copies(self, consent: Hashable) -> Collection[CopyState] | None:
        self.facts.add(_Keyed("placements", consent))
        return self._tracker.read_copies(consent)
