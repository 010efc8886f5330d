"""What has gone takes no memory."""

import asyncio

import pytest

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.features.restarts.marks import ChangeMarks
from hedgerow.features.uses.reconcile import ListingReconciler
from hedgerow.kube.informer import WatchState
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.holders import NameLease
from hedgerow.model.workloads import WORKLOADS
from tests.support.leader import A, leading, run


def test_a_deleted_namespace_is_no_longer_a_reader():
    async def test():
        async with leading(kinds=[ClusterExport, NameLease], observe_only=True) as ctx:
            reconciler = ListingReconciler(ctx)
            reconciler.runner.start()
            await asyncio.sleep(1)
            sink, _ = reconciler.reader_of("a")
            assert list(sink.group_of) == ["a"]
            ctx.cache.informers["namespaces"].store.saw_deletion(ctx.cache.meta(Ref("namespaces", "", "a")))
            await asyncio.sleep(1)
            assert not sink.group_of

    run(test)


@pytest.mark.parametrize(("state", "is_remembered"), [(WatchState.SYNCED, False), (WatchState.STALE, True)])
def test_a_deleted_copy_is_forgotten_if_no_workload_is_known_to_use_it(state, is_remembered):
    async def test():
        async with leading(kinds=WORKLOADS) as ctx:
            marks = ChangeMarks(ctx)
            ctx.cache.informers[WORKLOADS[0].resource]._enter(state)
            await marks.deleted(A, Meta(), b"digest")
            assert (A in marks._deleted) == is_remembered

    run(test)
