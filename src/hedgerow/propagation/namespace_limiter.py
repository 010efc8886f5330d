"""Limits the writes under way in one namespace, and notices a namespace that stalls them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hedgerow.kube.alarms import Alarms
from hedgerow.kube.errors import Requeue
from hedgerow.kube.objects import Ref

WRITES_PER_NAMESPACE = 4
_STALL_SECONDS = 3


class NamespaceLimiter:
    def __init__(self, resume: Callable[[Ref], None], stalled: Callable[[Ref], None]) -> None:
        self._resume = resume
        self._stalled = stalled
        self._inside: Counter[str] = Counter()
        self._waiting: dict[str, dict[Ref, None]] = {}
        self._slow: set[str] = set()
        self._alarms = Alarms[Ref](_STALL_SECONDS, self._stall)

    @contextmanager
    def turn(self, ref: Ref) -> Iterator[None]:
        """Raises `Requeue` if the namespace is busy; `resume` is called when it is that address's turn."""
        namespace = ref.namespace
        if self._inside[namespace] >= WRITES_PER_NAMESPACE:
            self._waiting.setdefault(namespace, {})[ref] = None
            if namespace in self._slow:
                self._stalled(ref)
            raise Requeue
        self._inside[namespace] += 1
        self._alarms.set(ref)
        try:
            yield
        finally:
            self._alarms.cancel(ref)
            self._leave(namespace)

    def _stall(self, ref: Ref) -> None:
        self._slow.add(ref.namespace)
        for each in (ref, *self._waiting.get(ref.namespace, ())):
            self._stalled(each)

    def _leave(self, namespace: str) -> None:
        self._inside[namespace] -= 1
        if not self._inside[namespace]:
            del self._inside[namespace]
            self._slow.discard(namespace)
        if waiting := self._waiting.get(namespace):
            first = next(iter(waiting))
            del waiting[first]
            self._resume(first)
            if not waiting:
                del self._waiting[namespace]
