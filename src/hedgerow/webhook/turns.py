"""Shares the webhook between tenants, so that one tenant's reviews wait only for each other."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from hedgerow.kube.errors import KubeError
from hedgerow.kube.shares import Shares, Slots

R = TypeVar("R")

REVIEWS_AT_ONCE = 8  # for one tenant
MOST_WAITING_BYTES = 16 << 20  # of one tenant's requests
_REVIEWS_IN_ALL = 256
# The API server works hard on a large object after we have answered, so a tenant's large reviews are spaced out.
LARGE_BYTES, BYTES_A_SECOND = 256 << 10, 4 << 20


class TooManyReviews(KubeError):
    pass


class Turns:
    def __init__(self, shares: Shares) -> None:
        self._shares = shares
        self._slots = Slots(_REVIEWS_IN_ALL, REVIEWS_AT_ONCE)
        self._bytes: Counter[str] = Counter()
        self._large = Slots(_REVIEWS_IN_ALL, 1)

    async def take(self, tenant: str, size: int, review: Callable[[], Coroutine[Any, Any, R]]) -> R:
        if self._bytes[tenant] + size > MOST_WAITING_BYTES:
            raise TooManyReviews(f"more than {MOST_WAITING_BYTES >> 20} MiB of this tenant's writes wait to be checked")
        self._bytes[tenant] += size
        try:
            if size > LARGE_BYTES:
                async with self._large.held(tenant):
                    await asyncio.sleep(size / BYTES_A_SECOND)
            async with self._slots.held(tenant):
                await self._shares.turn(tenant)
                return await self._shares.metered(tenant, review())
        finally:
            self._bytes[tenant] -= size
            if not self._bytes[tenant]:
                del self._bytes[tenant]
