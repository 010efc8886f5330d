"""Values that planners compute once and share. An outdated one is computed again in its tenant's turn, or when read."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from hedgerow.controller.dependencies import Dependencies, Reader
from hedgerow.kube.shares import TENANT, Lane
from hedgerow.model.problem import PENDING

SLICE_SECONDS = 0.01  # how long one run may go on computing values that can wait
_MISSING = object()


class Derived(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    can_wait: bool = False


class _Awaited(NamedTuple):
    """Read by whoever was told `PENDING`. It changes once the value is current, even if that is the same as before."""

    key: Derived


class DerivedValues:
    def __init__(self, dependencies: Dependencies, evaluate: Callable[[Derived], Any]) -> None:
        self.wake: Callable[[Lane], None] = lambda lane: None  # that lane has outdated values
        self.clock = time.thread_time
        self._dependencies = dependencies
        self._evaluate = evaluate
        self._values: dict[Derived, Any] = {}
        self._outdated: dict[Derived, set[Lane | None]] = {}
        self._backlogs: dict[Lane, OrderedDict[Derived, None]] = {}
        self._verified: set[Derived | Reader] = set()  # found current since the last change from outside
        self._is_passing_on = False
        self._depth = 0
        self._deadline: float | None = None

    @property
    def has_outdated(self) -> bool:
        return bool(self._outdated)

    def has_other(self, key: Derived, usual: object) -> bool:
        """Whether a value is kept that is not the usual one, or may not be."""
        return key in self._outdated or self._values.get(key, usual) != usual

    def add(self, key: Derived, lane: Lane | None) -> None:
        """As a `Sink`: something that the value was computed from has changed."""
        if self._verified and not self._is_passing_on:
            self._verified.clear()
        if lane not in (lanes := self._outdated.setdefault(key, set())):
            lanes.add(lane)
            if (backlog := self._backlogs.get(lane := lane or Lane())) is None:
                backlog = self._backlogs[lane] = OrderedDict()
                self.wake(lane)
            backlog[key] = None

    def __enter__(self) -> None:
        """Within the outermost block, values that can wait are computed for `SLICE_SECONDS`."""
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._deadline = None

    def value(self, key: Derived, facts: set[Hashable]) -> Any:
        """Adds to `facts` what the caller then depends on."""
        facts.add(key)
        if not self._outdated and (found := self._values.get(key, _MISSING)) is not _MISSING:
            return found
        if key.can_wait and not (key in self._values and self._is_current(key)) and not self._has_time():
            facts.add(_Awaited(key))
            self._pass_on(self.add, key, Lane(TENANT.get()))
            return PENDING
        self._verify(key)
        if key not in self._values:
            self._values[key] = self._evaluate(key)
        return self._values[key]

    def verify_reads_of(self, reader: Reader) -> None:
        """Afterwards the reader has been told if anything that it read has changed, or may have."""
        if self._outdated and reader not in self._verified:
            with self:
                self._verify_reads(reader)
            self._verified.add(reader)

    def settle(self, lane: Lane) -> bool:
        """Computes some of the lane's outdated values. Returns whether any are left."""
        with self:
            while backlog := self._backlogs.get(lane):
                if not self._has_time():
                    return True
                self._recompute(backlog.popitem(last=False)[0])
        return bool(self._backlogs.pop(lane, None))

    def forget(self, key: Derived) -> None:
        self._values.pop(key, None)
        self._mark_current(key)

    def _has_time(self) -> bool:
        if self._deadline is None:
            self._deadline = self.clock() + SLICE_SECONDS
            return True
        return self.clock() < self._deadline

    def _is_current(self, key: Derived) -> bool:
        """Finds that out without computing anything."""
        if key in self._outdated:
            return False
        if key not in self._verified:
            reads = self._dependencies.read_by((self, key))
            if not all(self._is_current(each) for each in reads if type(each) is Derived):
                return False
            self._verified.add(key)
        return True

    def _verify(self, key: Derived) -> None:
        if key not in self._outdated and self._outdated and key not in self._verified:
            self._verify_reads((self, key))
        if key in self._outdated:
            self._recompute(key)
        if self._outdated:
            self._verified.add(key)

    def _verify_reads(self, reader: Reader) -> None:
        sink, own = reader
        for each in self._dependencies.read_by(reader):
            if type(each) is not Derived or self._is_current(each):
                continue
            if each.can_wait and not self._has_time():
                self._pass_on(sink.add, own, Lane(TENANT.get()))
                return
            self._verify(each)
            if own in self._outdated:  # computing it will verify the rest
                return

    def _recompute(self, key: Derived) -> None:
        before = self._values.pop(key, _MISSING)
        try:
            after = self._evaluate(key)
            unchanged = after == before
            self._values[key] = before if unchanged else after
        except Exception:  # its readers meet the same error, and the runner reports it
            unchanged = False
        for lane in self._mark_current(key):
            self._pass_on(self._dependencies.changed, _Awaited(key) if unchanged else key, lane)

    def _mark_current(self, key: Derived) -> set[Lane | None]:
        lanes = self._outdated.pop(key, set())
        for lane in lanes:
            if backlog := self._backlogs.get(lane or Lane()):
                backlog.pop(key, None)
        if not self._outdated:
            self._verified.clear()
        return lanes

    def _pass_on(self, notify: Callable[[Any, Lane | None], None], what: Hashable, lane: Lane | None) -> None:
        """Nothing verified can depend on a value that was outdated, so this leaves the rest verified."""
        self._is_passing_on = True
        try:
            notify(what, lane)
        finally:
            self._is_passing_on = False
