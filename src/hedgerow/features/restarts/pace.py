"""Spreads the restarts that one source causes over time."""

from collections.abc import Hashable

_AT_ONCE = 5


class Schedule:
    """Hands out moments an interval apart within each group, but for the first few after a quiet time."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._ends: dict[Hashable, float] = {}

    def next_moment(self, group: Hashable, now: float) -> float:
        end = self._ends[group] = max(self._ends.pop(group, now), now) + self._interval
        while self._ends[oldest := next(iter(self._ends))] < now:
            del self._ends[oldest]
        return end - _AT_ONCE * self._interval


class Pace:
    """A copy first waits among those of its own tenant, so that a tenant with many workloads holds up no other."""

    def __init__(self, per_minute: int) -> None:
        self._schedule = Schedule(60 / per_minute)
        self._turns: dict[Hashable, tuple[int, float]] = {}  # how many of the two waits have begun, and the last's end

    def pause(self, copy: Hashable, source: str, tenant: str, now: float) -> float:
        """Seconds to wait before asking again. Zero means go ahead, and counts as a restart."""
        groups = (source, tenant), source
        begun, until = self._turns.pop(copy, (0, now))
        while until <= now and begun < len(groups):
            begun, until = begun + 1, self._schedule.next_moment(groups[begun], now)
        if until > now:
            self._turns[copy] = begun, until
        return max(until - now, 0)

    def forget(self, copy: Hashable) -> None:
        self._turns.pop(copy, None)
