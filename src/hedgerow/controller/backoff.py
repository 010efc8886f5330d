"""Slows a repair that someone keeps undoing, so that two controllers do not race."""

import asyncio
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)

FREE_REPAIRS = 5
_LONGEST_PAUSE = 60
_MEMORY_SECONDS = 120


class _History(NamedTuple):
    repairs: int
    latest: float
    expiry: asyncio.TimerHandle


class DriftBackoff(Generic[K]):
    def __init__(self) -> None:
        self._histories: dict[K, _History] = {}

    def pause(self, key: K) -> float:
        """Seconds to wait before repairing. Zero means go ahead, and counts as a repair."""
        loop = asyncio.get_running_loop()
        repairs = 0
        if history := self._histories.get(key):
            repairs = history.repairs
            gap = min(2.0 ** min(repairs - FREE_REPAIRS, 10), _LONGEST_PAUSE) if repairs >= FREE_REPAIRS else 0
            if (remaining := history.latest + gap - loop.time()) > 0:
                return remaining
            history.expiry.cancel()
        expiry = loop.call_later(_MEMORY_SECONDS, self._histories.pop, key)
        self._histories[key] = _History(repairs + 1, loop.time(), expiry)
        return 0
