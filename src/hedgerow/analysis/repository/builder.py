"""Runs builds in the confined renderer: each distinct one once, in batches, on every core."""

import asyncio
import os
from collections.abc import Callable, Iterable
from functools import cache

import msgspec

from hedgerow.analysis.files import Progress
from hedgerow.errors import UsageError
from hedgerow.model.builds import Build, Built
from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import worker_reply

MOST_BUILDS = 20_000
_BATCH = 16  # starting a renderer costs as much as several builds

Programs = Callable[[], dict[str, str]]


class Builder:
    def __init__(self, programs: Programs, progress: Progress) -> None:
        self._programs, self._progress = cache(programs), progress
        self._results: dict[bytes, Built] = {}

    def result(self, build: Build) -> Built:
        return self._results[msgspec.json.encode(build)]

    def lacks(self, build: Build) -> str:
        """The program that it needs and that is not installed, if any."""
        if build.release and "helm" not in self._programs():
            return "helm"
        needs_kustomize = bool(build.edits or not build.release)
        return "kustomize" if needs_kustomize and not {"kustomize", "kubectl"} & set(self._programs()) else ""

    def run(self, builds: Iterable[Build], root: str) -> None:
        """`root` is all that the renderer may read."""
        new = {key: each for each in builds if (key := msgspec.json.encode(each)) not in self._results}
        if len(self._results) + len(new) > MOST_BUILDS:
            raise UsageError(f"That takes more than {MOST_BUILDS:,} builds, the limit. Name one cluster's folder.")
        if runnable := [each for each in new.values() if not self.lacks(each)]:
            asyncio.run(self._run(runnable, root))

    async def _run(self, builds: list[Build], root: str) -> None:
        cores, programs, total = os.cpu_count() or 1, self._programs(), len(self._results) + len(builds)
        size = min(_BATCH, -(-len(builds) // cores))
        batches = [builds[start : start + size] for start in range(0, len(builds), size)]

        async def work() -> None:
            while batches:
                batch = batches.pop()
                self._progress("Building", len(self._results), total)
                try:
                    reply = await worker_reply("build", {"root": root, "programs": programs, "builds": batch})
                    results = msgspec.json.decode(reply, type=list[Built])
                except Problem as problem:
                    if len(batch) > 1:  # one of them is too large, or all together are
                        batches.extend([each] for each in batch)
                        continue
                    results = [Built(failure=str(problem))]
                self._results.update(zip(map(msgspec.json.encode, batch), results, strict=True))

        await asyncio.gather(*(work() for _ in range(cores)))
