"""What a run that had nothing to do has read. While all of that is the same, so is its result."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from hedgerow.api.install import Plan
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref, Resource
from hedgerow.model.problem import Outcome, UndecodableError
from hedgerow.model.snapshot import Cluster

LONGEST_SECONDS = 3600  # then a whole run reads discovery again
_READS_AT_ONCE = 8

Answers = dict[tuple[str, tuple[object, ...]], object]  # by a method of `Cluster` and its arguments


def recording(cluster: Cluster, answers: Answers) -> Cluster:
    """The same cluster, which notes in `answers` what it is asked."""
    return cast(Cluster, _Recording(cluster, answers))


class _Recording:
    def __init__(self, cluster: Cluster, answers: Answers) -> None:
        self.settings, self._cluster, self._answers = cluster.settings, cluster, answers
        self._derived: dict[object, Any] = {}

    def derive(self, function: Callable[..., Any], *args: object) -> Any:
        if (function, args) not in self._derived:
            self._derived[function, args] = function(self, *args)
        return self._derived[function, args]

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._noted, method)

    def _noted(self, method: str, *args: object) -> object:
        answer = object()  # like no later one, if asking fails
        try:
            return (answer := _answer(self._cluster, method, args))
        finally:
            self._answers.setdefault((method, args), answer)


def _answer(cluster: Cluster, method: str, args: tuple[object, ...]) -> object:
    answer = getattr(cluster, method)(*args)
    return list(answer) if isinstance(answer, Collection) else answer


def version_of(live: Json | None) -> str | None:
    return None if live is None else str(live["metadata"]["resourceVersion"])


class Settled(NamedTuple):
    given: object  # the install, its surroundings and the versions of its inputs
    answers: Answers  # what its plan took from the caches
    objects: Sequence[tuple[Ref, Resource, str | None]]  # each with its version
    until: float
    revision: str
    plan: Plan | None
    outcome: Outcome

    async def holds(self, given: object, cluster: Cluster, account: Client) -> bool:
        """Each object's version is read as the account, so drift is found as soon as by a whole run."""
        if (
            given != self.given
            or asyncio.get_running_loop().time() > self.until
            or not self._is_answered_alike(cluster)
        ):
            return False
        for start in range(0, len(self.objects), _READS_AT_ONCE):
            batch = self.objects[start : start + _READS_AT_ONCE]
            reads = (account.get(ref, metadata_only=True, resource=resource) for ref, resource, _ in batch)
            if list(map(version_of, await asyncio.gather(*reads))) != [version for _, _, version in batch]:
                return False
        return True

    def _is_answered_alike(self, cluster: Cluster) -> bool:
        with suppress(UndecodableError):
            return all(_answer(cluster, *question) == answer for question, answer in self.answers.items())
        return False
