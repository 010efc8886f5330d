"""Reads, applies and prunes an install's objects, as its account."""

import asyncio
from collections.abc import Sequence

from hedgerow.api.kind import Reason
from hedgerow.features.install.account import Account
from hedgerow.features.install.health import health_of, is_plainly_intact
from hedgerow.features.install.plan import is_owned
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.desired import Outcome
from hedgerow.model.manifests import Item, is_crd
from hedgerow.model.problem import Problem

_READS_AT_ONCE = 8
_SERVED_WITHIN_SECONDS = 20


class Applier:
    def __init__(self, account: Account, install: Ref, verified: dict[Ref, tuple[str, str]]) -> None:
        """`verified` outlasts it: the version of each object that is known to agree with a plan."""
        self.live: dict[Ref, Json | None] = {}
        self._account = account
        self._install = install
        self._verified = verified

    async def read(self, items: Sequence[Item]) -> None:
        for start in range(0, len(items), _READS_AT_ONCE):
            batch = items[start : start + _READS_AT_ONCE]
            found = await asyncio.gather(*(self._account.get(item.ref, item.resource) for item in batch))
            self.live |= zip((item.ref for item in batch), found, strict=True)

    async def differs(self, item: Item, digest: str, may_ask: bool) -> bool:
        """For an object that exists. Where the server may have respelled a value, a dry run decides."""
        live = self.live[item.ref]
        assert live
        version = digest, live["metadata"]["resourceVersion"]
        if self._verified.get(item.ref) == version or is_plainly_intact(live, item.body):
            return False
        if not may_ask or await self.would_change(item):
            return True
        self._verified[item.ref] = version
        return False

    async def would_change(self, item: Item) -> bool:
        live = self.live[item.ref]
        assert live
        try:
            return _substance(await self._account.apply(item, live, dry_run=True)) != _substance(live)
        except ApiError:  # the real write will say why
            return True

    async def apply(self, items: Sequence[Item], due: set[Ref], digest: str) -> None:
        for item in items:
            if item.ref in due:
                self.live[item.ref] = reply = await self._apply(item)
                self._verified[item.ref] = digest, reply["metadata"]["resourceVersion"]
        for item in items:
            if is_crd(item.body) and item.ref in due:
                self.live[item.ref] = await self._account.get(item.ref, item.resource)

    async def _apply(self, item: Item) -> Json:
        deadline = asyncio.get_running_loop().time() + _SERVED_WITHIN_SECONDS
        while True:
            try:
                return await self._account.apply(item, self.live[item.ref])
            except ApiError as error:
                # Its CRD, applied a moment ago, is not served yet. A missing namespace has a reason.
                unserved = isinstance(error, NotFound) and "namespaces" not in str(error)
                if not unserved or asyncio.get_running_loop().time() > deadline:
                    raise Problem(
                        Reason.WRITE_REFUSED, f"Cannot apply {item.ref}: {error}. Hedgerow keeps trying."
                    ) from None
            await asyncio.sleep(0.1)

    async def prune(self, refs: Sequence[Ref]) -> dict[Ref, Outcome]:
        """Last applied, first deleted. Returns what is still there, and why."""
        left = {}
        for ref in reversed(refs):
            try:
                if await self._prune(ref):
                    left[ref] = Outcome(Reason.PROGRESSING, f"{ref} is being deleted.")
            except ApiError as error:
                left[ref] = Outcome(
                    Reason.WRITE_REFUSED, f"Cannot delete {ref}: {error}. It stays in the inventory and is retried."
                )
        return left

    async def _prune(self, ref: Ref) -> bool:
        self._verified.pop(ref, None)
        self._account.discovery.forget(ref.resource)  # a version that is no longer served would look like absence
        try:
            resource = await self._account.discovery.resolve(ref.resource)
        except NotServed:
            return False
        live = await self._account.get(ref, resource)
        if live is None or not is_owned(live, self._install):
            return False
        if not live["metadata"].get("deletionTimestamp"):
            await self._account.delete(ref, resource, live)
        return await self._account.get(ref, resource) is not None

    def health(self) -> Outcome | None:
        found = (health_of(ref, live) for ref, live in self.live.items() if live)
        return min(filter(None, found), key=lambda each: each.reason is not Reason.UNHEALTHY, default=None)


def _substance(body: Json) -> Json:
    metadata = {
        key: value for key, value in body["metadata"].items() if key not in ("managedFields", "resourceVersion")
    }
    return {**body, "metadata": metadata, "status": None}
