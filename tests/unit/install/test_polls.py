"""Which installs share a poll, and how soon each learns of a new revision. The clock jumps."""

import asyncio
from types import SimpleNamespace

import msgspec
import pytest

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.api.settings import Install, Settings
from hedgerow.features.install.sources import Sources
from hedgerow.model.inventory import Inventory
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Problem
from tests.support.api import encoded, manifest
from tests.support.clock import JumpingLoop

INTERVAL = 60


class Scene:
    """Installs that are run when they ask to be, each in a namespace of its own, and a worker that takes a second."""

    def __init__(self):
        settings = Settings(install=Install(allowed_hosts=("git.invalid",)))
        self.sources = Sources(SimpleNamespace(settings=settings, cache=MemorySnapshot(settings)), self._work)
        self.revision, self.stuck = "first", set()
        self.jobs, self.seen, self.tokens, self.tasks = [], {}, {}, {}

    def add(self, name, token=None, **git):
        source = {"git": {"repository": "https://git.invalid/app", **git}}
        if token:
            source["secretRef"], self.tokens[name] = {"name": name}, token
        body = manifest("ScopedInstall", name, "app", spec={"serviceAccountName": "installer", "source": source})
        self.tasks[name] = asyncio.create_task(self._keep_running(name, msgspec.convert(body, ScopedInstall)))

    async def get(self, ref):
        token = self.tokens.get(ref.namespace)
        return token and {"kind": "Secret", "data": encoded({"token": token})}

    async def _keep_running(self, name, install):
        while True:
            try:
                inputs = await self.sources.read(install, Inventory(), self, "")
                self.seen[name] = inputs.unavailable.reason if inputs.unavailable else inputs.revision
            except Problem as problem:
                self.seen[name] = problem.reason
            await asyncio.sleep(self.sources.seconds_until_due(install))

    async def _work(self, verb, install, job):
        self.jobs.append((install.ref.namespace, job["known"], job["validators"]))
        await asyncio.sleep(10_000 if install.ref.namespace in self.stuck else 1)
        if job["secret"].get("token") == "wrong":
            raise Problem(Reason.SOURCE_UNAVAILABLE, "It wants other credentials.")
        return msgspec.json.encode((self.revision, {"ETag": self.revision}))

    async def pollers(self, intervals):
        """Who polls in that many intervals, once all have settled."""
        await asyncio.sleep(3 * INTERVAL)
        self.jobs.clear()
        await asyncio.sleep(intervals * INTERVAL)
        return [name for name, _, _ in self.jobs]


def play(script):
    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        runner.run(script(Scene()))


@pytest.mark.parametrize("apart", [0, 7])
def test_installs_of_one_source_poll_it_once_in_an_interval_whatever_their_folders(apart):
    async def script(scene):
        for number in range(20):
            scene.add(f"team-{number}", "same", directory=str(number))
            await asyncio.sleep(apart)
        assert len(await scene.pollers(10)) in (10, 11)
        assert all(job[1:] == ("first", {"ETag": "first"}) for job in scene.jobs)

    play(script)


def test_other_credentials_or_another_ref_share_nothing():
    async def script(scene):
        scene.add("public")
        scene.add("one", "one")
        scene.add("two", "two")
        scene.add("branch", "one", ref="next")
        assert set(await scene.pollers(1)) == set(scene.tasks)

    play(script)


@pytest.mark.parametrize(("token", "reason"), [("wrong", Reason.SOURCE_UNAVAILABLE), (None, Reason.SOURCE_NOT_FOUND)])
def test_an_install_that_loses_its_credentials_learns_nothing_through_anothers(token, reason):
    async def script(scene):
        scene.add("a", "same")
        scene.add("b", "same")
        (leader,) = set(await scene.pollers(2))
        (follower,) = set(scene.tasks) - {leader}
        scene.tokens[follower] = token
        await asyncio.sleep(INTERVAL + 1)
        assert scene.seen == {leader: "first", follower: reason}

    play(script)


@pytest.mark.parametrize("moment", range(0, INTERVAL, 6))
@pytest.mark.parametrize("poller", ["polls", "hangs", "is deleted"])
def test_each_fetches_a_new_revision_for_itself_within_its_interval(poller, moment):
    async def script(scene):
        for number in range(5):
            scene.add(f"team-{number}")
            await asyncio.sleep(11)
        (leader,) = set(await scene.pollers(2))
        await asyncio.sleep(moment)
        if poller == "hangs":
            scene.stuck.add(leader)
        if poller == "is deleted":
            scene.tasks[leader].cancel()
        scene.revision, scene.jobs, others = "second", [], set(scene.tasks) - {leader}
        await asyncio.sleep(INTERVAL + 1)
        assert {scene.seen[name] for name in others} == {"second"}
        assert {name for name, known, _ in scene.jobs if known == "first"} >= others

    play(script)
