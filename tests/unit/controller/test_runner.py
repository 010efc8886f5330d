"""The runner, the Writer and the copy reconciler over static caches, with writes recorded instead of sent."""

import asyncio
from types import SimpleNamespace

import pytest

from hedgerow.api.kind import Reason
from hedgerow.api.sharing import Export
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.controller import writer
from hedgerow.controller.holders import HolderReconciler
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.controller.writer import Skipped
from hedgerow.features.contract import Wiring
from hedgerow.kube.changes import Apply, Create, Delete, Patch, Update
from hedgerow.kube.errors import ApiError, Stale
from hedgerow.kube.informer import WatchState
from hedgerow.kube.objects import Meta, ObjectVersion, Ref
from hedgerow.kube.shares import Lane
from hedgerow.model.decision import UNDECIDED, Housekeeping, deny, unknown
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.holders import NameLease, lease_of
from hedgerow.model.planners import CopyPlanner
from hedgerow.model.problem import Outcome, Problem, UndecodableError
from hedgerow.operator.leader import start_reconcilers
from tests.support.leader import A, leading, run, see, stored


@pytest.fixture
def sent(monkeypatch):
    changes = []

    async def send(client, change, **options):
        changes.append(change)
        if change.ref.name == "refused":
            raise ApiError(403, "Forbidden", "no")
        return None if isinstance(change, Delete) else stored(change.ref, **change.body.get("metadata", {}))

    monkeypatch.setattr(writer, "send", send)
    return changes


class Mirror(Reconciler):
    """For each ConfigMap, reads the Export of that name and writes once."""

    name, follows, inputs, outcome_type = "mirror", ("configmaps",), (Export.resource,), Outcome

    def plan(self, view, ref):
        assert ref.name != "crashes"
        return view.get(Export, ref.namespace, ref.name)

    async def apply(self, ref, export):
        await self.ctx.writer.write(Create(Ref("secrets", *ref[1:]), {}), ALLOW)
        return Result(Outcome(Reason.PLACED, export.spec.name if export else ""))

    def failed(self, ref, planned, problem):
        return problem


def outcome(ctx, ref):
    with ctx.tracker.reading(SimpleNamespace, "test") as view:
        found = view.result(Outcome, ref)
    with ctx.tracker.reading(SimpleNamespace, "test"):
        return found


def test_at_the_start_work_that_one_tenant_caused_in_many_takes_only_that_ones_workers():
    class Slow(Mirror):
        workers, tenant_workers, started = 10, 2, []

        def lane_of(self, ref, new):
            return Lane("giver")

        async def apply(self, ref, export):
            self.started.append(ref)
            await asyncio.sleep(1)

    async def test():
        async with leading() as ctx:
            for number in range(10):
                see(ctx, A._replace(namespace=str(number)))
            Slow(ctx).runner.start()
            await asyncio.sleep(0.5)
            assert len(Slow.started) == 2

    run(test)


def test_a_name_is_tracked_only_while_something_names_it():
    async def test():
        async with leading(kinds=[NameLease], home="home") as ctx:
            runner, export = HolderReconciler(ctx).runner, A._replace(resource=Export.resource)
            for names in (["preview"], []):
                see(ctx, export, spec={"name": "db", "to": {"names": names}})
                runner.plan("preview")
                assert ctx.tracker._dependencies.is_read(lease_of(ctx.cache, "preview")) == bool(names)

    run(test)


def test_a_key_runs_again_when_what_it_read_changes_and_not_while_its_cache_is_stale(sent):
    async def test():
        async with leading() as ctx:
            Mirror(ctx).runner.start()
            see(ctx, A)
            await asyncio.sleep(1)
            ctx.cache.informers[Export.resource]._enter(WatchState.STALE)
            see(ctx, A._replace(resource=Export.resource), spec={"name": "new"})
            await asyncio.sleep(100)
            assert (len(sent), outcome(ctx, A).message) == (1, "")
            ctx.cache.informers[Export.resource]._enter(WatchState.SYNCED)
            await asyncio.sleep(100)
            assert (len(sent), outcome(ctx, A).message) == (2, "new")

    run(test)


def test_a_crash_or_a_refusal_backs_off_and_holds_up_no_other_key(sent):
    async def test():
        async with leading() as ctx:
            Mirror(ctx).runner.start()
            for name in ("crashes", "refused", "x"):
                see(ctx, A._replace(name=name))
            await asyncio.sleep(5)
            assert outcome(ctx, A).reason is Reason.PLACED
            assert outcome(ctx, A._replace(name="refused")).message.startswith(
                "Cannot create secrets/refused in a: no."
            )
            assert 3 < sum(each.ref.name == "refused" for each in sent) < 9

    run(test)


def test_an_update_that_cannot_be_decoded_is_not_a_deletion(sent):
    async def test():
        async with leading() as ctx:
            Mirror(ctx).runner.start()
            export = A._replace(resource=Export.resource)
            see(ctx, export, spec={"name": "db"})
            see(ctx, export, spec={"name": "db", "mode": "FromALaterRelease"})
            see(ctx, A)
            await asyncio.sleep(100)
            assert ctx.cache.meta(export) and not sent and outcome(ctx, A).reason is Reason.UNDECODABLE
            with pytest.raises(UndecodableError):
                ctx.cache.all(Export, "a")
            assert not ctx.cache.all(Export, "b")
            see(ctx, export, spec={"name": "mended"})
            await asyncio.sleep(1)
            assert outcome(ctx, A).message == "mended"

    run(test)


def test_one_planners_exception_stops_neither_the_other_copies_nor_keeps_withdrawn_ones(sent):
    wanted, broken = {"one": {"first"}, "two": {"second", "withdrawn"}}, set()

    def planner(feature):
        def plan(view, namespace):
            view.metas(Export.resource, "a")
            assert feature not in broken
            origin = Origin(feature, "vault/db")
            return [
                DesiredObject(A._replace(name=each), (), origin, Content.build(origin, {}, {}, {}), because=ALLOW)
                for each in wanted[feature]
            ]

        return CopyPlanner(feature, ["configmaps"], [], may_withdraw, plan)

    async def test():
        async with leading() as ctx:

            async def names():
                see(ctx, Ref(Export.resource, "a", "poke"), spec={"name": "x"})
                await asyncio.sleep(5)
                return {meta.name for meta in ctx.cache.metas("configmaps", "a")}

            start_reconcilers(ctx, [Wiring(planners=[planner("one"), planner("two")])], [])
            assert await names() == {"first", "second", "withdrawn"}
            broken.add("one")
            wanted.update(one=set(), two={"second", "third"})
            assert await names() == {"first", "second", "third"}
            broken.clear()
            assert await names() == {"second", "third"}

    run(test)


def test_a_debounced_key_waits_for_quiet_but_not_for_ever(sent):
    async def test():
        async with leading() as ctx:
            runner = Mirror(ctx).runner
            runner.start()
            for second in range(12):
                runner.debounce(A, quiet=2, longest=9.5)
                see(ctx, A)
                await asyncio.sleep(1)
                assert len(sent) == (second >= 9)
            await asyncio.sleep(2)
            assert len(sent) == 2

    run(test)


OVER = Meta("x", "a", "uid", "1")
CHANGES = [Create(A, {}), Update(A, {}, OVER), Patch(A, {}, OVER), Apply(A, {}, None), Delete(A, OVER)]


def test_housekeeping_changes_an_object_but_neither_creates_nor_deletes_one(sent):
    async def test():
        async with leading() as ctx:
            for change in (Create(A, {}), Delete(A, OVER)):
                with pytest.raises(TypeError, match="takes a Decision"):
                    await ctx.writer.write(change, Housekeeping.MARKER)
            with pytest.raises(TypeError, match="takes a Decision"):
                await ctx.writer.write(Patch(A, {}, OVER), Housekeeping.DRY_RUN)
            await ctx.writer.write(Patch(A, {}, OVER), Housekeeping.MARKER)
            assert sent == [Patch(A, {}, OVER)]

    run(test)


@pytest.mark.parametrize("change", CHANGES, ids=lambda each: type(each).__name__)
@pytest.mark.parametrize(
    ("settings", "because", "stopped_by"),
    [
        ({}, ALLOW, None),
        ({}, UNDECIDED, Problem),
        ({"served_namespaces": {"a"}}, ALLOW, None),
        ({"served_namespaces": {"b"}}, ALLOW, Skipped),
        ({"observe_only": True}, ALLOW, Skipped),
        ({}, deny("no"), Problem),
        ({}, unknown("cannot tell"), Problem),
    ],
)
def test_the_writer_sends_only_what_the_settings_and_the_decision_allow(sent, change, settings, because, stopped_by):
    async def test():
        async with leading(**settings) as ctx:
            if stopped_by:
                with pytest.raises(stopped_by):
                    await ctx.writer.write(change, because)
            else:
                await ctx.writer.write(change, because)

    run(test)
    assert sent == ([] if stopped_by else [change])


def test_observe_only_lets_status_through(sent):
    async def test():
        async with leading(observe_only=True) as ctx:
            await ctx.writer.write(Update(A, {}, OVER, "status"), ALLOW)

    run(test)
    assert len(sent) == 1


@pytest.mark.parametrize(
    ("live", "holds"),
    [
        ({"uid": "a", "labels": {"tier": "gold"}, "annotations": {"other": "change"}}, True),
        ({"uid": "a", "labels": {}}, False),
        ({"uid": "recreated", "labels": {"tier": "gold"}}, False),
        ({"uid": "a", "labels": {"tier": "gold"}, "deletionTimestamp": "2030-01-01T00:00:00Z"}, False),
        (None, False),
    ],
)
def test_the_writer_confirms_a_dependency_once_for_many_writes(sent, live, holds):
    reads = []

    async def get(ref, metadata_only):
        reads.append(ref)
        await asyncio.sleep(0.01)
        return live and {"metadata": {"name": "a", **live}}

    async def test():
        async with leading(SimpleNamespace(get=get)) as ctx:
            because = allow(ObjectVersion.of("namespaces", Meta("a", uid="a", labels={"tier": "gold"})))
            writes = (ctx.writer.write(Create(A, {}), because, since=0) for _ in range(20))
            results = await asyncio.gather(*writes, return_exceptions=True)
            assert {type(result) for result in results} == {dict if holds else Stale}

    run(test)
    assert len(sent) == (20 if holds else 0) and len(reads) <= 2


def test_two_allows_keep_all_that_either_rests_on():
    version = ObjectVersion.of("namespaces", OVER)
    both = allow(version) & allow(acting_once=(A,))
    assert (both.allowed, both.depends_on, both.acting_once) == (True, (version,), (A,))
