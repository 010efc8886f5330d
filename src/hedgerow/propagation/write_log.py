"""Counts the writes of copies, and logs those that follow one another as one line."""

import asyncio
from collections import Counter

import structlog

from hedgerow.kube.objects import Ref

log = structlog.get_logger()

_GATHERING_SECONDS = 0.02
MOST_NAMESPACES = 30  # in one line


class WriteLog:
    def __init__(self) -> None:
        self.totals: Counter[tuple[str, str]] = Counter()  # by resource and outcome
        self._unlogged: dict[tuple[str, str, str, str], list[str]] = {}

    def add(self, outcome: str, copy: Ref, source: str) -> None:
        self.totals[copy.resource, outcome] += 1
        if not self._unlogged:
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self.flush)
        self._unlogged.setdefault((outcome, copy.resource, copy.name, source), []).append(copy.namespace)

    def flush(self) -> None:
        for (outcome, resource, name, source), receivers in self._unlogged.items():
            about = {"resource": resource, "name": name, "namespace": source.partition("/")[0]}
            for start in range(0, len(receivers), MOST_NAMESPACES):
                log.info(f"copies {outcome}", **about, receivers=receivers[start : start + MOST_NAMESPACES])
        self._unlogged.clear()
