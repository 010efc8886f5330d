"""A `Snapshot` over plain manifests. It can record what was asked for and missing, for a reader to fetch."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, Concatenate, Self

import msgspec

from hedgerow.api.fields import require_choices
from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Distilled, Json, Keys, Meta, Object, Ref, Served
from hedgerow.kube.store import keys_of
from hedgerow.model.desired import CopyState
from hedgerow.model.limits import as_source, memory_for
from hedgerow.model.problem import PENDING, Outcome, UndecodableError
from hedgerow.model.snapshot import Cluster, P, R, T

APPLIED = "(applied)"  # in a body: what was last applied to it, or at least the keys of that


class _Index:
    """The objects of one kind by key. A change costs only the keys of the object that changed."""

    def __init__(self, changed: Iterable[Ref]) -> None:
        self.changed = set(changed)  # not entered yet
        self._keys: dict[Ref, set[str]] = {}
        self._entries: dict[str, dict[Ref, Any]] = {}
        self._in_order: dict[str, list[Any]] = {}

    def enter(self, ref: Ref, found: Object | None, keys: set[str]) -> None:
        for key in self._keys.pop(ref, ()):
            del self._entries[key][ref]
            self._in_order.pop(key, None)
        for key in keys:
            self._entries.setdefault(key, {})[ref] = found
            self._in_order.pop(key, None)
        self._keys[ref] = keys

    def under(self, key: str) -> list[Any]:
        if key not in self._in_order:
            self._in_order[key] = [found for _, found in sorted(self._entries.get(key, {}).items())]
        return self._in_order[key]


class MemorySnapshot:
    def __init__(self, settings: Settings, objects: Iterable[tuple[Ref, Json]] = ()) -> None:
        self.settings = settings
        self.settings_are_known = False  # if not, they are the defaults with every feature on
        self.installed_version = ""  # of the chart, where it is known
        self.served: list[Served] = []  # where discovery was asked
        self.now = datetime.now(UTC)
        self.crd_epoch = "offline"
        self.stored: set[Ref] = set()  # read from a cluster. An invalid one is undecodable, not refused.
        self.brief: set[Ref] = set()  # objects of which only the metadata is here
        self.known: set[Ref] | None = None  # the objects and collections that were read; None: there is nothing else
        self.closed: set[Ref] = set()  # those that may not be read
        self.unserved: set[str] = set()
        self.wanted: set[Ref] = set()
        self.wanted_whole: set[Ref] = set()
        self.invalid: dict[Ref, str] = {}  # objects that their model refuses, and that planners do not see
        self._bodies: dict[str, dict[str, dict[str, Json]]] = {}
        self._models: dict[Ref, dict[type[Object], Any]] = {}
        self._memo: dict[Hashable, Any] = {}
        self._indexes: dict[str, dict[Hashable, _Index]] = {}  # by resource
        for ref, body in objects:
            self.put(ref, body)

    def copy(self, *resources: str) -> "MemorySnapshot":
        other = MemorySnapshot(self.settings, self.everything(*resources))
        other.settings_are_known, other.now, other.crd_epoch = self.settings_are_known, self.now, self.crd_epoch
        other.stored = set(self.stored)
        other.brief, other.closed, other.wanted_whole = set(self.brief), self.closed, self.wanted_whole
        return other

    def put(self, ref: Ref, body: Json, *, brief: bool = False) -> None:
        self.remove(ref)
        self._bodies.setdefault(ref.resource, {}).setdefault(ref.namespace, {})[ref.name] = body
        if brief:
            self.brief.add(ref)

    def remove(self, ref: Ref) -> None:
        self._bodies.get(ref.resource, {}).get(ref.namespace, {}).pop(ref.name, None)
        self._models.pop(ref, None)
        self.brief.discard(ref)
        self.stored.discard(ref)
        self._memo.clear()
        for index in self._indexes.get(ref.resource, {}).values():
            index.changed.add(ref)

    def forget_results(self) -> None:
        self._memo.clear()
        self._indexes.clear()

    def resources(self) -> list[str]:
        return sorted(self._bodies)

    def everything(self, *resources: str) -> Iterator[tuple[Ref, Json]]:
        """What is here, of those resources or of all. It asks for nothing more."""
        for resource in resources or self.resources():
            for namespace, names in sorted(self._bodies.get(resource, {}).items()):
                yield from ((Ref(resource, namespace, name), body) for name, body in sorted(names.items()))

    def raw(self, ref: Ref) -> Json | None:
        """The stored body, which may be metadata only."""
        self._ask(ref)
        return self._bodies.get(ref.resource, {}).get(ref.namespace, {}).get(ref.name)

    def may_read(self, ref: Ref) -> bool:
        self._ask(ref)
        return self._was_read(ref) or not self.closed.intersection(_and_wider(ref))

    def every(self, kind: type[T]) -> list[T]:
        self._ask(Ref(_source_of(kind)))
        return [found for ref, body in self.everything(_source_of(kind)) if (found := self._model(kind, ref, body))]

    def has(self, resource: str) -> bool:
        return True

    def get(self, kind: type[T], namespace: str, name: str) -> T | None:
        ref = Ref(_source_of(kind), namespace, name)
        return self._decoded(kind, ref, body) if name and (body := self.raw(ref)) else None

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        return self._within(kind, Ref(_source_of(kind), namespace))

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        resource = _source_of(kind)
        indexes = self._indexes.setdefault(resource, {})
        if (entries := indexes.get((kind, index))) is None:
            self._ask(Ref(resource))
            entries = indexes[kind, index] = _Index(ref for ref, _ in self.everything(resource))
        for ref in sorted(entries.changed):
            body = self._bodies.get(resource, {}).get(ref.namespace, {}).get(ref.name)
            found = None if body is None else self._model(kind, ref, body)
            entries.enter(ref, found, keys_of(index, found))
        entries.changed.clear()
        return entries.under(key)

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        if (function, args) not in self._memo:
            self._memo[function, args] = function(self, *args, **kwargs)
        value: R = self._memo[function, args]
        return value

    def meta(self, ref: Ref) -> Meta | None:
        found = self._model(Object, ref, body) if ref.name and (body := self.raw(ref)) else None
        return found.metadata if found else None

    def metas(self, resource: str, namespace: str) -> Collection[Meta]:
        return [each.metadata for each in self._within(Object, Ref(resource, namespace))]

    def body(self, ref: Ref) -> Json | Outcome:
        body = self.raw(ref)
        if body is None or ref in self.brief:
            self.wanted_whole.add(ref)
            return PENDING
        return {key: value for key, value in body.items() if key != APPLIED}

    def size(self, ref: Ref) -> int:
        body = self.body(ref)
        return 0 if isinstance(body, Outcome) else memory_for(as_source(body))

    def derive_soon(
        self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R | Outcome:
        return self.derive(function, *args, **kwargs)

    def compute(self, namespace: str, key: Hashable, job: Callable[[], R]) -> R | Outcome:
        if ("computed", key) not in self._memo:
            self._memo["computed", key] = job()
        value: R = self._memo["computed", key]
        return value

    async def in_thread(self, job: Callable[[Cluster], R]) -> R:
        return job(self)

    def claim(self, namespace: str, count: int) -> Outcome | None:
        return None

    def passed(self, moment: datetime) -> bool:
        return moment <= self.now

    def first_asked(self, key: Hashable) -> datetime:
        return self.now

    def result(self, kind: type[R], key: Hashable) -> R | None:
        return None

    def crd_uid(self, kind: type[Object]) -> str:
        return self.crd_epoch

    def is_served(self, resource: str) -> bool:
        return resource not in self.unserved

    def copies(self, consent: Hashable) -> Collection[CopyState] | None:
        return ()

    def _within(self, kind: type[T], collection: Ref) -> list[T]:
        self._ask(collection)
        names = self._bodies.get(collection.resource, {}).get(collection.namespace, {})
        models = (self._decoded(kind, Ref(*collection[:2], name), body) for name, body in names.items())
        return [each for each in models if each]

    def _decoded(self, kind: type[T], ref: Ref, body: Json) -> T | None:
        found = self._model(kind, ref, body)
        if found is None and ref in self.stored:
            raise UndecodableError(ref.resource)
        return found

    def _model(self, kind: type[T], ref: Ref, body: Json) -> T | None:
        models = self._models.setdefault(ref, {})
        if kind not in models:
            try:
                kept = kind.kept_of(body) if issubclass(kind, Distilled) else body
                models[kind] = require_choices(msgspec.convert(kept, kind))
            except msgspec.ValidationError as error:
                models[kind], self.invalid[ref] = None, str(error)
        found: T | None = models[kind]
        return found

    def _was_read(self, ref: Ref) -> bool:
        return self.known is not None and not self.known.isdisjoint(_and_wider(ref))

    def _ask(self, ref: Ref) -> None:
        if self.known is not None and ref not in self.closed and not self._was_read(ref):
            self.wanted.add(ref)


def _source_of(kind: type[Object]) -> str:
    return kind.source() if issubclass(kind, Distilled) else kind.resource


def _and_wider(ref: Ref) -> tuple[Ref, ...]:
    return ref, Ref(ref.resource, ref.namespace), Ref(ref.resource)
