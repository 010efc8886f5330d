"""Which paths the webhook answers."""

import asyncio
from types import SimpleNamespace

from aiohttp import web

from hedgerow.webhook.keys import BUDGETS, PathKeys
from tests.support.leader import run

AUTHORS = "authors.hedgerow.dev"


def replica(signer=b"key", published=None):
    keys = PathKeys()
    keys.signers = [signer]
    return keys, keys.wanted(published or {AUTHORS: "", BUDGETS: ""}, signer)


async def answers(keys, path):
    async def handler(request):
        return True

    try:
        return await keys.middleware(SimpleNamespace(path=path), handler)
    except web.HTTPForbidden:
        return False


def test_a_key_opens_only_its_own_operators_webhooks_and_one_that_errors_show_never_opens_the_budgets():
    async def test():
        keys, paths = replica()
        assert [await answers(keys, path) for path in paths.values()] == [True, True]
        wrong = (f"/{BUDGETS}", paths[AUTHORS].replace(AUTHORS, BUDGETS), replica(b"other")[1][AUTHORS])
        assert [await answers(keys, each) for each in wrong] == [False, False, False]

    run(test)


def test_a_start_replaces_the_keys_and_every_replica_soon_forgets_the_old_ones():
    async def test():
        first, old = replica()
        second, new = replica(published=old)
        assert first.wanted(new, b"key") == new != old
        for keys in (first, second):
            keys.retire_earlier()
            assert await answers(keys, old[AUTHORS]) and await answers(keys, new[AUTHORS])
        await asyncio.sleep(10)  # the loop's clock jumps
        for keys in (first, second):
            assert not await answers(keys, old[AUTHORS]) and await answers(keys, new[AUTHORS])

    run(test)
