"""When to look again at something whose change no watch reports."""

from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)

SHORTEST_PAUSE, LONGEST_PAUSE = 0.75, 30


class Pauses(Generic[K]):
    """A key's pause, in seconds, grows for as long as nothing moves."""

    def __init__(self) -> None:
        self._last: dict[K, tuple[float, object]] = {}

    def next(self, key: K, circumstances: object = None) -> float:
        """It is the shortest again when `circumstances` differ from the last ones."""
        pause = SHORTEST_PAUSE
        if key in self._last and self._last[key][1] == circumstances:
            pause = min(1.5 * self._last[key][0], LONGEST_PAUSE)
        self._last[key] = pause, circumstances
        return pause

    def forget(self, key: K) -> None:
        self._last.pop(key, None)
