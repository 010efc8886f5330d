"""What the cache keeps about namespaces does not outgrow them."""

from hedgerow.kube.objects import Meta, Namespace
from tests.support.leader import leading, run


def test_the_time_charged_to_deleted_namespaces_is_forgotten():
    async def test():
        async with leading() as ctx:
            store, charged = ctx.cache.informers["namespaces"].store, ctx.cache.shares.cpu_seconds
            charged.update({"": 1, "a": 2})
            for number in range(1, 100):
                meta = Meta(f"preview-{number}", uid=str(number), resource_version=str(number))
                store.saw(Namespace(metadata=meta))
                store.saw_deletion(meta)
                charged[meta.name] += 1
            assert charged == {"": 1, "a": 2, "preview-99": 1}

    run(test)
