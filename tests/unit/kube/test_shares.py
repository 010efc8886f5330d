"""Tenants' turns in the queue, the webhook, the event loop and the log, on a clock that jumps."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest
import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.events import EVENTS_IN_A_BURST, Event, Recorder
from hedgerow.kube.objects import Ref
from hedgerow.kube.queue import MOST_HANGING, PATIENCE_SECONDS
from hedgerow.kube.shares import TENANT, Lane, RateLimit, Shares, Slots
from hedgerow.operator import logs
from hedgerow.webhook.turns import BYTES_A_SECOND, MOST_WAITING_BYTES, REVIEWS_AT_ONCE, TooManyReviews, Turns
from tests.support.clock import one_second, simulate
from tests.support.leader import run


def order(starts):
    return [key for _, key in starts]


def test_withdrawals_go_before_everything_else():
    async def script(queue):
        for key, lane in (("own", Lane("a")), ("other", Lane("b")), (1, Lane("a", True)), (2, Lane("a", True))):
            queue.add(key, lane)

    assert order(simulate(one_second, script)) == [1, 2, "own", "other"]


def test_a_withdrawal_does_not_wait_for_its_tenants_workers():
    async def script(queue):
        for number in range(9):
            queue.add(number, Lane("a"))
        await asyncio.sleep(0.5)
        queue.add("withdrawal", Lane("a", withdraws=True))

    assert (0.5, "withdrawal") in simulate(one_second, script, workers=4, tenant_workers=2)


def test_one_receiver_cannot_delay_the_others_of_the_same_owner():
    async def script(queue):
        for key in (*(f"greedy/{number}" for number in range(9)), "modest/0"):
            queue.add(key, Lane("platform"))

    assert order(simulate(one_second, script, owner_of=lambda key: key[0]))[:2] == ["greedy/0", "modest/0"]


def test_work_that_keeps_failing_is_paced_and_delays_no_other_tenants_retry():
    failures = iter([True, True, True, False])

    async def work(key):
        await asyncio.sleep(0.1)
        if key[0] == "n" or next(failures):
            raise HedgerowError("no")

    async def script(queue):
        for number in range(200):
            queue.add(f"noisy/{number}", Lane("n"))
        await asyncio.sleep(20)
        queue.add("quiet", Lane("q"))

    starts = simulate(work, script, seconds=40, workers=8, tenant_workers=4, owner_of=lambda key: key[0])
    assert max(time for time, key in starts if key == "quiet") <= 21
    assert len([key for time, key in starts if time > 30]) <= 30 / 0.4 + 1


def test_one_tenants_hanging_work_leaves_another_its_own_patience():
    async def script(queue):
        for number in range(MOST_HANGING + 9):
            queue.add(number, Lane("noisy"))
        await asyncio.sleep(500)
        for key in ("hangs", "next"):
            queue.add(key, Lane("quiet"))

    starts = simulate(lambda key: asyncio.sleep(9000), script, workers=2, tenant_workers=1)
    assert starts[-1] == (500 + PATIENCE_SECONDS, "next") and len(starts) == MOST_HANGING + 3


def test_a_tenant_that_held_the_event_loop_leaves_the_others_as_long():
    async def test():
        loop, cpu = asyncio.get_running_loop(), SimpleNamespace(seconds=0)
        shares = Shares(lambda: cpu.seconds)

        async def long_step():
            await asyncio.sleep(0)
            cpu.seconds += 0.2
            return TENANT.get()

        assert await shares.metered("noisy", long_step()) == "noisy"
        await shares.turn("quiet")
        assert loop.time() == 0
        await shares.turn("noisy")
        assert loop.time() == pytest.approx(0.2, abs=0.01) and shares.cpu_seconds == {"noisy": 0.2}

    run(test)


def test_a_tenants_job_keeps_its_thread_when_it_is_cancelled_and_holds_up_no_other_tenant():
    async def test():
        shares, may_end, started = Shares(), threading.Event(), []

        def as_tenant(tenant, name, job=lambda: None):
            return asyncio.ensure_future(
                shares.metered(tenant, shares.in_thread(lambda: (started.append(name), job())))
            )

        first, second = as_tenant("noisy", "first", may_end.wait), as_tenant("noisy", "second")
        await as_tenant("quiet", "other")
        first.cancel()
        await as_tenant("quiet", "another")
        assert "second" not in started
        may_end.set()
        await second

    asyncio.run(test())


def test_only_a_tenants_share_of_the_slots_is_ever_ahead_of_another():
    async def test():
        slots, starts = Slots(2, 1), []

        async def render(tenant):
            async with slots.held(tenant):
                starts.append((asyncio.get_running_loop().time(), tenant))
                await asyncio.sleep(1)

        await asyncio.gather(*map(render, "aaaabbbbq"))
        assert (1, "q") in starts

    run(test)


def test_a_tenants_reviews_wait_only_for_each_other_and_too_many_bytes_are_turned_away():
    async def test():
        turns, loop = Turns(Shares(lambda: 0)), asyncio.get_running_loop()

        async def review():
            await asyncio.sleep(1)
            return loop.time()

        size = MOST_WAITING_BYTES // (REVIEWS_AT_ONCE + 1)
        tenants = ["noisy"] * (REVIEWS_AT_ONCE + 2) + ["quiet"]
        *_, waited, excess, quiet = await asyncio.gather(
            *(turns.take(tenant, size, review) for tenant in tenants), return_exceptions=True
        )
        spacing = size / BYTES_A_SECOND
        assert (waited, quiet) == pytest.approx((1 + (REVIEWS_AT_ONCE + 1) * spacing, 1 + spacing))
        assert isinstance(excess, TooManyReviews)
        started = loop.time()
        small = await asyncio.gather(*(turns.take("noisy", 1, review) for _ in range(REVIEWS_AT_ONCE + 1)))
        assert [ended - started for ended in small] == pytest.approx([1] * REVIEWS_AT_ONCE + [2])

    run(test)


def test_a_rate_limit_allows_a_burst_then_its_rate_for_each_tenant():
    limit = RateLimit(burst=3, per_second=1)
    assert [limit.allows("a", 100) for _ in range(5)] == [True, True, True, False, False]
    assert [limit.allows(*each) for each in (("b", 100), ("a", 101), ("a", 101))] == [True, True, False]
    assert limit.refused == {"a": 3}


def test_a_flood_of_events_leaves_room_for_another_tenants():
    async def test():
        recorder = Recorder(None, "test", lambda ref: ref.namespace)
        for namespace in ["noisy"] * 30_000 + ["quiet"]:
            recorder.record(Event(Ref("secrets", namespace, "x"), "", "Withdrawn", "x" * 5000))
        kept = [recorder._backlog.get_nowait() for _ in range(recorder._backlog.qsize())]
        assert (len(kept), kept[-1].about.namespace, len(kept[-1].message)) == (EVENTS_IN_A_BURST + 1, "quiet", 1024)

    run(test)


def test_log_lines_are_bounded_in_length_and_for_each_tenant_in_number(monkeypatch):
    monkeypatch.setattr(logs, "LINES_IN_A_BURST", 2)
    monkeypatch.setattr(logs.time, "monotonic", lambda: 0)
    sink = structlog.testing.CapturingLogger()
    log = structlog.wrap_logger(sink, [logs.LogLimit(), logs._rendered])
    for namespace in ("noisy", "noisy", "noisy", "quiet", "", "", ""):
        log.warning("work failed", namespace=namespace, error="x" * 100_000)
    lines = [json.loads(call.args[0]) for call in sink.calls]
    assert [line["namespace"] for line in lines] == ["noisy", "noisy", "quiet", "", "", ""]
    assert {(len(line["error"]), line["level"]) for line in lines} == {(logs.LONGEST_VALUE, "warning")}
