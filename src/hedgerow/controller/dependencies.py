"""Who read what, so that a change reruns exactly the work that it can affect."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol

from hedgerow.kube.shares import Lane


class Sink(Protocol):
    def add(self, key: Any, lane: Lane | None) -> None:
        """Without a lane, the work belongs to whoever owns the key."""


Reader = tuple[Sink, Hashable]
_MOST_LISTED = 24  # a set takes five times the memory


class Dependencies:
    def __init__(self, unused: Callable[[Hashable], None]) -> None:
        self._unused = unused
        # Most facts have one reader. A few readers are listed after the fact itself, which they all then share.
        self._readers: dict[Hashable, Reader | list[Any] | set[Reader]] = {}
        self._reads: dict[Reader, tuple[Hashable, ...]] = {}

    def is_read(self, fact: Hashable) -> bool:
        return fact in self._readers

    def read_by(self, reader: Reader) -> tuple[Hashable, ...]:
        return self._reads.get(reader, ())

    def record(self, reader: Reader, facts: set[Hashable]) -> None:
        """`facts` replace what the reader read before."""
        before = self._reads.get(reader, ())
        if len(before) == len(facts) and facts.issuperset(before):
            return
        kept = [fact for fact in before if fact in facts]
        if facts:
            self._reads[reader] = (*kept, *[self._add(reader, fact) for fact in facts.difference(kept)])
        else:
            del self._reads[reader]
        for fact in before:
            if fact not in facts:
                self._remove(reader, fact)

    def changed(self, fact: Hashable, lane: Lane | None) -> None:
        if readers := self._readers.get(fact):
            for sink, key in _each_of(readers):
                sink.add(key, lane)

    def _add(self, reader: Reader, fact: Hashable) -> Hashable:
        """Returns the instance of the fact to keep."""
        readers = self._readers.setdefault(fact, reader)
        if isinstance(readers, set):
            readers.add(reader)
        elif isinstance(readers, list):
            readers.append(reader)
            fact = readers[0]
            if len(readers) > _MOST_LISTED:
                self._readers[fact] = set(readers[1:])
        elif readers is not reader:
            self._readers[fact] = [fact, readers, reader]
        return fact

    def _remove(self, reader: Reader, fact: Hashable) -> None:
        readers = self._readers[fact]
        if isinstance(readers, set) and len(readers) > 1:
            readers.remove(reader)
        elif isinstance(readers, list) and len(readers) > 2:
            del readers[readers.index(reader, 1)]
        else:
            del self._readers[fact]
            self._unused(fact)


def _each_of(readers: Reader | list[Any] | set[Reader]) -> Iterable[Reader]:
    if isinstance(readers, list):
        return readers[1:]
    return readers if isinstance(readers, set) else (readers,)
