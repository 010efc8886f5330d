"""The operator's `Snapshot`: answers from the caches, and reruns a reader when an answer changes."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Hashable
from datetime import UTC, datetime
from typing import Any, Concatenate, NamedTuple, Protocol, Self

from hedgerow.api.kind import Kind, Reason
from hedgerow.controller.alike import GroupedDependencies
from hedgerow.controller.cache import Cache
from hedgerow.controller.dependencies import Reader, Sink
from hedgerow.controller.derived import Derived, DerivedValues
from hedgerow.kube.informer import WatchState
from hedgerow.kube.objects import Json, Keys, Meta, Object, Ref
from hedgerow.kube.shares import Lane
from hedgerow.kube.store import keys_of
from hedgerow.model.desired import CopyState
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import USUAL_VALUES, P, R, T

FEWEST_SELECTED = 20_000  # a tenant may select this many source objects, or as many as it may have copies
_LONGEST_TIMER = 60  # the wall clock may be set while we wait
_CACHE_STATES = object()


class _Keyed(NamedTuple):
    """What the copy index, a reconciler's results or another store holds under a key."""

    source: object
    key: Any


class SourceBodies(Protocol):
    def body(self, ref: Ref) -> Json | Outcome: ...

    def size(self, ref: Ref) -> int: ...

    def forget(self, ref: Ref) -> None: ...


class Jobs(Protocol):
    def result(self, namespace: str, key: Hashable, job: Callable[[], R]) -> R | Outcome: ...

    def forget(self, key: Hashable) -> None: ...


class Tracker:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.sources: SourceBodies
        self.jobs: Jobs
        self.read_copies: Callable[[Hashable], Collection[CopyState] | None] = lambda consent: ()
        self.moments: dict[Hashable, datetime] = {}
        self.results: dict[Hashable, Any] = {}
        self._dependencies = GroupedDependencies(self._forget_soon)
        self._open_views = 0
        self._unread: list[Hashable] = []
        self.derived = DerivedValues(self._dependencies, self._evaluate)
        self._timers: dict[datetime, asyncio.TimerHandle] = {}
        self._claims: dict[Reader, Counter[str]] = {}
        self._claimed: Counter[str] = Counter()  # by tenant

    def reading(self, sink: Sink, key: Hashable) -> "_View":
        """`key` is added to `sink` when something read in the `with` block changes. Do not await inside."""
        return _View(self, (sink, key))

    def begin_reading(self) -> None:
        self._open_views += 1
        self.derived.__enter__()

    def end_reading(self, reader: Reader, facts: set[Hashable], claims: Counter[str] | None) -> None:
        self.derived.__exit__()
        self._record(reader, facts, claims)
        self._open_views -= 1
        while self._unread and not self._open_views:
            if not self._dependencies.is_read(fact := self._unread.pop()):
                self._forget(fact)

    def _record(self, reader: Reader, facts: set[Hashable], claims: Counter[str] | None) -> None:
        self._dependencies.record(reader, facts)
        if claims or reader in self._claims:
            self._replace_claims(reader, claims or Counter())

    def object_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        is_edited = isinstance(new, Kind) and old is not None and old.metadata.generation != new.metadata.generation
        lane, changed = self.cache.lane_of(ref, withdraws=new is None or is_edited), self._dependencies.changed
        changed(ref, lane)
        changed((ref.resource, ref.namespace, ""), lane)
        for index in self.cache.informers[ref.resource].store.indexes:
            for key in keys_of(index, old) | keys_of(index, new):
                changed((index, key), lane)

    def publish(self, kind: type, key: Hashable, outcome: object) -> None:
        """Keeps a reconciler's outcome for `Snapshot.result`. None erases it."""
        fact = _Keyed(kind, key)
        if self.results.pop(fact, None) != outcome:
            self._dependencies.changed(fact, None)
        if outcome is not None:
            self.results[fact] = outcome

    def caches_changed(self) -> None:
        self._dependencies.changed(_CACHE_STATES, None)

    def is_body_read(self, ref: Ref) -> bool:
        return self._dependencies.is_read(_Keyed("bodies", ref))

    def body_changed(self, ref: Ref) -> None:
        self._dependencies.changed(_Keyed("bodies", ref), self.cache.lane_of(ref))

    def job_ended(self, key: Hashable, lane: Lane) -> None:
        self._dependencies.changed(_Keyed("jobs", key), lane)

    def copies_changed(self, consent: Ref) -> None:
        self._dependencies.changed(_Keyed("placements", consent), None)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def passed(self, moment: datetime) -> bool:
        remaining = (moment - datetime.now(UTC)).total_seconds()
        if remaining > 0 and moment not in self._timers:
            loop = asyncio.get_running_loop()
            self._timers[moment] = loop.call_later(min(remaining, _LONGEST_TIMER), self._ring, moment)
        return remaining <= 0

    def claimed_by_others(self, reader: Reader, tenant: str) -> int:
        return self._claimed[tenant] - (self._claims[reader][tenant] if reader in self._claims else 0)

    def _replace_claims(self, reader: Reader, claims: Counter[str]) -> None:
        before = self._claims.pop(reader, Counter())
        if claims:
            self._claims[reader] = claims
        self._claimed.update(claims)
        self._claimed.subtract(before)
        for tenant in before - claims:
            asyncio.get_running_loop().call_soon(self._dependencies.changed, _Keyed("claims", tenant), Lane(tenant))

    def _evaluate(self, key: Derived) -> Any:
        with self.reading(self.derived, key) as view:
            return key.function(view, *key.args)

    def _ring(self, moment: datetime) -> None:
        del self._timers[moment]
        if self.passed(moment):
            self._dependencies.changed(moment, None)

    def _forget_soon(self, fact: Hashable) -> None:
        """A view that is still open may have read it, and is recorded only when it closes."""
        self._unread.append(fact)

    def _forget(self, fact: Hashable) -> None:
        match fact:
            case Derived():
                self.derived.forget(fact)
                self._record((self.derived, fact), set(), None)
            case _Keyed("bodies", ref):
                self.sources.forget(ref)
            case _Keyed("jobs", key):
                self.jobs.forget(key)
            case _Keyed():
                self.moments.pop(fact, None)
            case datetime() if fact in self._timers:
                self._timers.pop(fact).cancel()


class _View:
    """A fact about an object or an index is a plain tuple. That of an object equals its `Ref`."""

    __slots__ = ("_cache", "_claims", "_facts", "_reader", "_tracker", "settings")

    def __init__(self, tracker: Tracker, reader: Reader) -> None:
        self.settings = tracker.cache.settings
        self._facts: set[Hashable] = set()
        self._claims: Counter[str] | None = None
        self._tracker = tracker
        self._cache = tracker.cache
        self._reader = reader

    def __enter__(self) -> Self:
        self._tracker.begin_reading()
        return self

    def __exit__(self, *error: object) -> None:
        self._tracker.end_reading(self._reader, self._facts, self._claims)

    def has(self, resource: str) -> bool:
        return self._cache.has(resource)

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        self._facts.add((kind.resource, namespace, name))
        return self._cache.get(kind, namespace, name)

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        self._facts.add((kind.resource, namespace, ""))
        return self._cache.all(kind, namespace)

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        self._facts.add((index, key))
        return self._cache.find(kind, index, key)

    def first_asked(self, key: Hashable) -> datetime:
        fact = _Keyed("moments", key)
        self._facts.add(fact)
        return self._tracker.moments.setdefault(fact, datetime.now(UTC))

    def result(self, kind: type[R], key: Hashable) -> R | None:
        self._facts.add(fact := _Keyed(kind, key))
        return self._tracker.results.get(fact)

    def crd_uid(self, kind: type[Object]) -> str:
        self._facts.add(_CACHE_STATES)
        return self._cache.informers[kind.resource].crd_uid

    def is_served(self, resource: str) -> bool:
        self._facts.add(_CACHE_STATES)
        return self._cache.informers[resource].state is not WatchState.ABSENT

    def meta(self, ref: Ref) -> Meta | None:
        self._facts.add(ref)
        return self._cache.meta(ref)

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        self._facts.add((resource, namespace, ""))
        return self._cache.metas(resource, namespace)

    def body(self, ref: Ref) -> Json | Outcome:
        self._facts.update((ref, _Keyed("bodies", ref)))
        return self._tracker.sources.body(ref)

    def size(self, ref: Ref) -> int:
        self.body(ref)
        return self._tracker.sources.size(ref)

    def passed(self, moment: datetime) -> bool:
        self._facts.add(moment)
        return self._tracker.passed(moment)

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        key = Derived(function, args)
        if function in USUAL_VALUES and not self._tracker.derived.has_other(key, USUAL_VALUES[function]):
            own, self._facts, is_worth_keeping = self._facts, set(), False
            try:
                is_worth_keeping = (tried := function(self, *args, **kwargs)) != USUAL_VALUES[function]
            finally:  # unless it is kept, what it read counts as read by this reader
                own.update(() if is_worth_keeping else self._facts)
                self._facts = own
            if not is_worth_keeping:
                return tried
        value: R = self._tracker.derived.value(key, self._facts)
        return value

    def derive_soon(
        self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R | Outcome:
        value: R | Outcome = self._tracker.derived.value(Derived(function, args, can_wait=True), self._facts)
        return value

    def compute(self, namespace: str, key: Hashable, job: Callable[[], R]) -> R | Outcome:
        self._facts.add(_Keyed("jobs", key))
        return self._tracker.jobs.result(namespace, key, job)

    def claim(self, namespace: str, count: int) -> Outcome | None:
        tenant, claims = self._cache.tenant_of(namespace), self._claims or Counter()
        most = max(self.settings.limits.of(tenant, "copies")[0], FEWEST_SELECTED)
        if self._tracker.claimed_by_others(self._reader, tenant) + claims[tenant] + count > most:
            self._facts.add(_Keyed("claims", tenant))
            message = f"This tenant shares, passes down or bundles more than {most:,} objects, so this is not updated."
            return Outcome(Reason.LIMIT_EXCEEDED, f"{message} Select fewer, or have copies raised in limits.overrides.")
        claims[tenant] += count
        self._claims = claims
        return None

    def copies(self, consent: Hashable) -> Collection[CopyState] | None:
        self._facts.add(_Keyed("placements", consent))
        return self._tracker.read_copies(consent)
