"""Asks the API server who a connection is."""

import asyncio

from hedgerow.kube.client import connect


async def ask(client):
    return (await client.review("selfsubjectreviews.authentication.k8s.io", {}))["userInfo"]["username"]


def who(connection, question=ask):
    async def run():
        async with connect(connection.login(), "test") as client:
            return await question(client)

    return asyncio.run(run())
