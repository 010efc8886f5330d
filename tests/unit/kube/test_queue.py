"""The queue and the damper, on a clock that jumps instead of waiting."""

import asyncio
import itertools
from itertools import pairwise

from hedgerow.controller.writer import FREE_REPAIRS, DriftBackoff
from hedgerow.errors import HedgerowError
from hedgerow.kube.errors import Requeue
from hedgerow.kube.queue import LONGEST_RETRY_SECONDS, PATIENCE_SECONDS, Queue
from hedgerow.kube.shares import Lane, Shares
from tests.support.clock import one_second, simulate
from tests.support.leader import run


def test_never_runs_one_key_twice_at_once_and_never_loses_a_change():
    async def script(queue):
        queue.add("a")
        await asyncio.sleep(0.5)
        for _ in range(5):
            queue.add("a")

    assert simulate(one_second, script, workers=4) == [(0, "a"), (1, "a")]


def test_work_that_looks_again_is_rerun_only_for_what_comes_later():
    queues = []

    async def work(key):
        await asyncio.sleep(1)
        queues[0].discard(key)
        await asyncio.sleep(1)

    async def script(queue):
        queues.append(queue)
        for key, pause in (("before", 0), ("after", 0.5), ("before", 1), ("after", 0)):
            queue.add(key)
            await asyncio.sleep(pause)

    assert simulate(work, script, workers=2) == [(0, "before"), (0, "after"), (2, "after")]


def test_a_key_is_due_until_its_work_begins_although_it_has_a_worker_and_again_once_it_is_added():
    async def test():
        begun, may_begin = [], asyncio.Event()
        shares = Shares()
        shares.turn = lambda tenant: may_begin.wait()

        async def work(key):
            begun.append(key)
            await asyncio.sleep(10)

        queue = Queue("test", work, workers=2, shares=shares)
        running = asyncio.create_task(queue.run())
        queue.add("a", Lane("one")), queue.add("a", Lane("other"))
        await asyncio.sleep(0.1)
        assert queue.is_running("a") and queue.is_due("a") and len(queue) == 1
        may_begin.set()
        await asyncio.sleep(0.1)
        assert begun == ["a"] and not queue.has_due
        queue.add("a")
        assert queue.is_due("a")
        running.cancel()

    run(test)


def test_a_small_tenant_does_not_wait_behind_a_large_one():
    async def script(queue):
        for number in range(100):
            queue.add(number, Lane("large"))
        queue.add("small", Lane("small"))

    assert [key for _, key in simulate(one_second, script)][:3] == [0, "small", 1]


def test_a_key_runs_once_in_whichever_lane_reaches_it_first():
    async def script(queue):
        for number in range(10):
            queue.add(number, Lane("large"))
        queue.add(9, Lane("small"))

    assert [key for _, key in simulate(one_second, script)] == [0, 9, *range(1, 9)]


def test_keys_added_gradually_each_run_once_unless_discarded_and_a_change_overtakes_most():
    async def script(queue):
        queue.add_gradually(range(1000))
        assert len(queue) == 1000
        for number in range(300, 600):
            queue.discard(number)
        await asyncio.sleep(0.5)
        queue.add(999, Lane("changed"))

    keys = [key for _, key in simulate(one_second, script, owner_of=str)]
    assert sorted(keys) == [*range(300), *range(600, 1000)]
    assert keys.index(999) < 200


def test_work_that_is_always_there_does_not_hold_back_keys_added_gradually():
    queues = []

    async def work(key):
        await asyncio.sleep(1)
        if key != "old" and asyncio.get_running_loop().time() < 900:
            queues[0].add(key, Lane(str(key)))

    async def script(queue):
        queues.append(queue)
        for number in range(200):
            queue.add(number, Lane(str(number)))
        queue.add_gradually(["old"])

    assert next(at for at, key in simulate(work, script, owner_of=str) if key == "old") < 500


def test_one_lane_cannot_take_every_worker():
    async def script(queue):
        for number in range(10):
            queue.add(number, Lane("slow"))
        await asyncio.sleep(0.5)
        queue.add("late", Lane("other"))

    assert simulate(one_second, script, workers=4, tenant_workers=2)[:3] == [(0, 0), (0, 1), (0.5, "late")]


def test_failures_back_off_up_to_a_ceiling_and_a_crash_stops_no_other_key():
    async def work(key):
        if key != "fine":
            raise HedgerowError("no") if key == "refused" else ZeroDivisionError

    async def script(queue):
        for key in ("refused", "bug", "fine"):
            queue.add(key)

    starts = simulate(work, script, seconds=300)
    gaps = [after - before for before, after in pairwise(time for time, key in starts if key == "refused")]
    assert gaps[:8] == sorted(gaps[:8])
    assert gaps[0] <= 0.1 < LONGEST_RETRY_SECONDS / 2 < gaps[-1] <= LONGEST_RETRY_SECONDS
    assert [key for _, key in starts].count("fine") == 1


def test_work_that_is_put_off_keeps_its_backoff():
    attempts = itertools.count()

    async def work(key):
        if next(attempts) % 2:
            queues[0].add(key)
            raise Requeue
        raise HedgerowError("no")

    async def script(queue):
        queues.append(queue)
        queue.add("a")

    queues = []
    assert len(simulate(work, script, seconds=60)) < 30


def test_work_that_hangs_gives_its_worker_back():
    async def work(key):
        await asyncio.sleep(100 if key == "hangs" else 0)

    async def script(queue):
        for key in ("hangs", "next"):
            queue.add(key)

    assert simulate(work, script) == [(0, "hangs"), (PATIENCE_SECONDS, "next")]


def test_the_earliest_timer_counts():
    async def script(queue):
        for seconds in (5, 2, 9):
            queue.add_after(seconds, "a")

    assert simulate(one_second, script) == [(2, "a")]


def test_a_repair_that_is_always_undone_slows_down_and_is_forgiven_later():
    damper, repairs = DriftBackoff(), []

    async def script(queue):
        while asyncio.get_running_loop().time() < 600:
            if pause := damper.pause("a"):
                await asyncio.sleep(pause + 0.001)
            else:
                repairs.append(asyncio.get_running_loop().time())
        assert damper.pause("other") == 0
        await asyncio.sleep(200)
        assert [damper.pause("a") for _ in range(FREE_REPAIRS)] == [0] * FREE_REPAIRS

    simulate(one_second, script)
    assert repairs[:FREE_REPAIRS] == [0] * FREE_REPAIRS
    assert len(repairs) < 25
