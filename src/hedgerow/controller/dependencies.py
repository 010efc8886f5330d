"""Who read what, so that a change reruns exactly the work that it can affect."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol


class Sink(Protocol):
    def add(self, key: Any, tenant: str) -> None: ...


Reader = tuple[Sink, Hashable]


class Dependencies:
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
