"""When a status is planned."""

import asyncio

import pytest

from hedgerow.api.sharing import Export
from hedgerow.controller.status import StatusReconciler
from hedgerow.kube.objects import Ref
from hedgerow.model.planners import StatusPlanner
from tests.support.leader import leading, run, see, stored

NEW = Ref("namespaces", "", "new")


@pytest.mark.parametrize("has_predecessor", [False, True], ids=["unseen", "a namesake is terminating"])
def test_it_waits_until_the_watch_shows_the_objects_namespace(has_predecessor):
    async def test():
        planned = []
        planner = StatusPlanner(lambda view, export: planned.append(export.metadata.name), ())
        async with leading(confined=True) as ctx:
            StatusReconciler(ctx, Export, planner, None).runner.start()
            if has_predecessor:
                see(ctx, NEW, **stored(NEW, uid="old", deletionTimestamp="2030-01-01T00:00:00Z"))
            see(ctx, Ref(Export.resource, NEW.name, "db"), spec={"name": "db"})
            await asyncio.sleep(60)
            assert planned == []
            see(ctx, NEW)
            await asyncio.sleep(60)
            assert planned == ["db"]

    run(test)
