"""Derived values are computed late and in slices, and a reader still never gets an old one."""

import asyncio
import itertools
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PARENT
from hedgerow.api.quota import TreeQuota
from hedgerow.api.settings import Tree
from hedgerow.api.tree import SubNamespace
from hedgerow.controller.background import DerivedReconciler, JobReconciler
from hedgerow.controller.tracker import FEWEST_SELECTED
from hedgerow.kube.objects import Ref
from hedgerow.kube.shares import Lane
from hedgerow.model.budgets import budgets_over
from hedgerow.model.problem import PENDING
from hedgerow.model.snapshot import USUAL_VALUES
from tests.support.leader import leading, run, see, stored

LEAVES = 3


def put(ctx, number, value):
    ref = Ref("configmaps", "a", str(number))
    see(ctx, ref, **stored(ref, labels={"value": str(value)}))


def node(view, graph, number):
    """The sum of its inputs, modulo 3 so that a change often makes no difference."""
    if number < LEAVES:
        meta = view.meta(Ref("configmaps", "a", str(number)))
        return int(meta.labels["value"]) if meta else 0
    inputs = [
        (view.derive_soon if soon else view.derive)(node, graph, each % number) for each, soon in graph[number - LEAVES]
    ]
    return PENDING if PENDING in inputs else sum(inputs) % 3


def expected(values, graph, number):
    if number < LEAVES:
        return values.get(number, 0)
    return sum(expected(values, graph, each % number) for each, _ in graph[number - LEAVES]) % 3


inputs = st.lists(st.tuples(st.integers(0, 20), st.booleans()), min_size=1, max_size=3).map(tuple)
steps = st.one_of(
    st.tuples(st.just("put"), st.integers(0, LEAVES - 1), st.integers(0, 2)),
    st.tuples(st.sampled_from(["read", "refresh", "settle"]), st.integers(0, 20), st.just(0)),
)


@pytest.mark.parametrize("usual", [{}, {node: 0}], ids=["all are kept", "zero is not kept"])
@settings(max_examples=200)
@given(
    st.lists(inputs, min_size=1, max_size=7).map(tuple), st.lists(steps, max_size=30), st.sampled_from([0, 0.004, 1])
)
def test_a_reader_gets_the_current_value_or_pending_and_in_the_end_the_value(usual, graph, script, seconds_a_look):
    async def test():
        async with leading() as ctx:
            derived, values, last, told = ctx.tracker.derived, {}, {}, set()
            derived.clock, sink = itertools.count(0, seconds_a_look).__next__, Sink(told)

            def read(number):
                with ctx.tracker.reading(sink, number) as view:
                    last[number] = view.derive(node, graph, number)
                told.discard(number)

            for action, number, value in script:
                number %= LEAVES + len(graph)
                if action == "put":
                    put(ctx, number, value)
                    values[number] = value
                elif action == "settle":
                    derived.settle(Lane("a"))
                else:
                    derived.verify_reads_of((sink, number))
                    if action == "read" or number in told or number not in last:
                        read(number)
                    assert last[number] in (PENDING, expected(values, graph, number))
            while derived.has_outdated or told:
                for lane in (Lane("a"), Lane()):
                    derived.settle(lane)
                for number in list(told):
                    read(number)
            assert last == {number: expected(values, graph, number) for number in last}

    with mock.patch.dict(USUAL_VALUES, usual):
        run(test)


class Sink:
    def __init__(self, told):
        self.told = told

    def add(self, key, lane):
        self.told.add(key)


def test_a_value_that_a_plan_has_read_is_kept_although_its_last_other_reader_stops_meanwhile():
    def first(view):
        return node(view, (), 0)

    def first_unless_second(view):
        return node(view, (), 1) or view.derive(first)

    async def test():
        async with leading() as ctx:
            sink = Sink(set())
            with ctx.tracker.reading(sink, "other") as view:
                view.derive(first_unless_second)
            put(ctx, 1, 1)
            with ctx.tracker.reading(sink, "plan") as view:
                view.derive(first)
                view.derive(first_unless_second)
            put(ctx, 0, 1)
            ctx.tracker.derived.settle(Lane("a"))
            assert "plan" in sink.told

    run(test)


def test_a_parents_status_replans_no_child_and_its_new_budget_does():
    async def test():
        async with leading(kinds=(SubNamespace, TreeQuota), tree=Tree(quotas=True)) as ctx:
            sink, asks_for_b = Sink(set()), Ref(SubNamespace.resource, "a", "b")
            for parent, name in ("ab", "bc"):
                ref = Ref("namespaces", "", name)
                see(ctx, ref, **stored(ref, labels={PARENT: parent}))
            with ctx.tracker.reading(sink, "c") as view:
                budgets_over(view, view.meta(ref))
            for changed, fields, told in (
                (asks_for_b, {"spec": {}, "status": {"children": 1}}, set()),
                (Ref(TreeQuota.resource, "b", "q"), {"spec": {"hard": {"pods": "1"}}}, {"c"}),
            ):
                see(ctx, changed, **fields)
                ctx.tracker.derived.settle(Lane("a"))
                assert sink.told == told

    run(test)


def test_a_plan_that_needs_much_leaves_the_rest_to_its_tenants_turns():
    async def test():
        async with leading() as ctx:
            cpu, sink = SimpleNamespace(seconds=0), Sink(set())
            ctx.tracker.derived.clock = lambda: cpu.seconds
            DerivedReconciler(ctx).runner.start()

            def slow(view, number):
                cpu.seconds += 0.004
                return number

            def plan():
                with ctx.tracker.reading(sink, "plan") as view:
                    return [view.derive_soon(slow, number) for number in range(100)]

            assert plan() == [0, 1, 2, *[PENDING] * 97]
            await asyncio.sleep(1)
            assert sink.told == {"plan"} and plan() == list(range(100))

    run(test)


def test_a_job_runs_once_off_the_event_loop_and_is_forgotten_with_its_readers():
    async def test():
        async with leading() as ctx:
            sink, runs = Sink(set()), []
            JobReconciler(ctx).runner.start()

            def ask(key):
                with ctx.tracker.reading(sink, "plan") as view:
                    return view.compute("a", key, lambda: runs.append(key) or key.upper())

            for key in ("x", "y", "x"):
                assert ask(key) == PENDING
                while not sink.told:
                    await asyncio.sleep(0)
                sink.told.clear()
                assert ask(key) == ask(key) == key.upper()
            assert runs == ["x", "y", "x"]

    asyncio.run(test())


def test_a_tenant_selects_only_so_many_objects_and_gets_the_room_that_is_freed():
    async def test():
        async with leading() as ctx:
            sink = Sink(set())

            def claim(reader, namespace, count):
                with ctx.tracker.reading(sink, reader) as view:
                    return view.claim(namespace, count)

            assert claim(1, "a", FEWEST_SELECTED) is claim(1, "a", FEWEST_SELECTED) is claim(2, "b", 1) is None
            assert claim(3, "a", 1).reason is Reason.LIMIT_EXCEEDED
            claim(1, "a", FEWEST_SELECTED - 1)
            await asyncio.sleep(0)
            assert sink.told == {3} and claim(3, "a", 1) is None

    run(test)
