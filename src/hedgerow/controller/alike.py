"""Most namespaces' plans read the same things, each about its own namespace. Those share one record of it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from hedgerow.controller.dependencies import Dependencies, Reader
from hedgerow.controller.derived import Derived
from hedgerow.kube.objects import Ref
from hedgerow.kube.shares import Lane

_CACHE_FACTS = (tuple, Ref)  # a resource or an index, and then names


class _Reads(NamedTuple):
    own: frozenset[Hashable]  # facts of the cache, with None for the reader's namespace
    common: frozenset[Hashable]


class _Group:
    """It reads the common facts on behalf of its members."""

    __slots__ = ("members", "reads", "sink")

    def __init__(self, sink: "PerNamespace", reads: _Reads) -> None:
        self.sink, self.reads = sink, reads
        self.members: dict[str, None] = {}  # a set takes more than twice the memory

    def add(self, key: None, lane: Lane | None) -> None:
        for namespace in self.members:
            self.sink.add(namespace, lane)


class PerNamespace:
    """A `Sink` for one piece of work that is done for every namespace. Its keys are their names."""

    def __init__(self, wake: Callable[[str, Lane | None], None]) -> None:
        self._wake = wake
        self.group_of: dict[str, _Group] = {}
        self.groups: dict[_Reads, _Group] = {}

    def add(self, key: str, lane: Lane | None) -> None:
        self._wake(key, lane)


class GroupedDependencies(Dependencies):
    """Wakes exactly the readers that `Dependencies` would."""

    def __init__(self, unused: Callable[[Hashable], None]) -> None:
        super().__init__(unused)
        self._sinks: dict[Hashable, set[PerNamespace]] = {}  # by the resource or index that they have read

    def read_by(self, reader: Reader) -> tuple[Hashable, ...]:
        """Without the facts of the cache that are about the reader's namespace."""
        sink, key = reader
        group = sink.group_of.get(str(key)) if type(sink) is PerNamespace else None
        return (*self._reads.get(reader, ()), *group.reads.common) if group else self._reads.get(reader, ())

    def record(self, reader: Reader, facts: set[Any]) -> None:
        sink, namespace = reader
        if type(sink) is not PerNamespace:
            return super().record(reader, facts)
        assert isinstance(namespace, str)
        own, common, particular = [], [], set[Hashable]()
        for fact in facts:
            if type(fact) in _CACHE_FACTS and namespace in fact[1:]:
                own.append(_without(namespace, fact))
            elif type(fact) is Derived and namespace in fact.args:
                particular.add(fact)
            else:
                common.append(fact)
        before = sink.group_of.pop(namespace, None)
        if own or common:
            sink.group_of[namespace] = self._group(sink, _Reads(frozenset(own), frozenset(common)))
            sink.group_of[namespace].members[namespace] = None
        super().record(reader, particular)
        if before and before is not sink.group_of.get(namespace):  # last, so that no value is forgotten in between
            self._leave(before, namespace)
        return None

    def changed(self, fact: Any, lane: Lane | None) -> None:
        super().changed(fact, lane)
        for sink in self._sinks.get(fact[0], ()) if type(fact) in _CACHE_FACTS else ():
            for name in fact[1:]:
                group = sink.group_of.get(name)
                if group and _without(name, fact) in group.reads.own:
                    sink.add(name, lane)

    def _group(self, sink: PerNamespace, reads: _Reads) -> _Group:
        group = sink.groups.get(reads)
        if group is None:
            group = sink.groups[reads] = _Group(sink, reads)
            super().record((group, None), set(reads.common))
            for fact in reads.own:
                assert isinstance(fact, tuple)
                self._sinks.setdefault(fact[0], set()).add(sink)
        return group

    def _leave(self, group: _Group, namespace: str) -> None:
        del group.members[namespace]
        if not group.members:
            del group.sink.groups[group.reads]
            super().record((group, None), set())


def _without(namespace: str, fact: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
    return fact[0], *[None if name == namespace else name for name in fact[1:]]
