"""Notices work that takes too long. A timer for each of thousands of short writes would cost more than their checks."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)

SHORTEST_TIMER = 0.002  # for less, uvloop returns a handle that does not know its time


class Alarms(Generic[K]):
    """Calls `ring` for each key that is not cancelled within `seconds` of being set."""

    def __init__(self, seconds: float, ring: Callable[[K], None]) -> None:
        self._seconds = seconds
        self._ring = ring
        self._due: dict[K, float] = {}  # the earliest first
        self._has_timer = False

    def set(self, key: K) -> None:
        loop = asyncio.get_running_loop()
        self._due[key] = loop.time() + self._seconds
        if not self._has_timer:
            self._has_timer = True
            loop.call_later(self._seconds, self._check)

    def cancel(self, key: K) -> None:
        self._due.pop(key, None)

    def _check(self) -> None:
        loop = asyncio.get_running_loop()
        overdue = [key for key, due in self._due.items() if due <= loop.time()]
        for key in overdue:
            del self._due[key]
        self._has_timer = bool(self._due)
        if self._due:
            loop.call_later(max(next(iter(self._due.values())) - loop.time(), SHORTEST_TIMER), self._check)
        for key in overdue:
            self._ring(key)
