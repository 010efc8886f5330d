"""Leader election on a Lease. Expiry is judged by our own clock, never by the holder's timestamps."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Patch, Update
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.kube.writes import send

log = structlog.get_logger()

LEASE_SECONDS = 12
RENEW_DEADLINE = 8  # the leader stops this long after its last renewal began, before anyone may take over
RETRY_SECONDS = 2


class Election:
    def __init__(self, client: Client, namespace: str, name: str, identity: str) -> None:
        self.leading = False
        self._client = client
        self._ref = Ref("leases.coordination.k8s.io", namespace, name)
        self._identity = identity
        self._last_seen: tuple[Json | None, float] = (None, 0)

    async def run(self, lead: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `lead` each time the Lease is won, and cancels it when the Lease is lost."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                asked = loop.time()
                if await self._try_to_hold():
                    await self._lead_while_held(lead, asked)
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            await self._release()

    async def _lead_while_held(self, lead: Callable[[], Coroutine[Any, Any, None]], won: float) -> None:
        loop = asyncio.get_running_loop()
        log.info("leading", identity=self._identity)
        self.leading = True
        try:
            async with asyncio.TaskGroup() as tasks:
                leader_task = tasks.create_task(lead())
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(won + RENEW_DEADLINE) as deadline:
                        while True:
                            await asyncio.sleep(RETRY_SECONDS)
                            asked = loop.time()
                            held = await self._try_to_hold()
                            if held is False:
                                break
                            if held:
                                deadline.reschedule(asked + RENEW_DEADLINE)
                leader_task.cancel()
        finally:
            self.leading = False
        log.warning("lost the lease", identity=self._identity)

    async def _try_to_hold(self) -> bool | None:
        """None if the request failed."""
        try:
            async with asyncio.timeout(RENEW_DEADLINE / 2):
                lease = await self._client.get(self._ref)
                if lease is None:
                    await send(self._client, Create(self._ref, {"spec": self._renewed({})}))
                elif self._is_available(lease["spec"]):
                    await send(self._client, Update(self._ref, {"spec": self._renewed(lease["spec"])}, meta_of(lease)))
                else:
                    return False
        except (HedgerowError, TimeoutError) as error:
            log.warning("cannot hold the lease", error=str(error) or "timed out")
            return None
        return True

    def _is_available(self, spec: Json) -> bool:
        now = asyncio.get_running_loop().time()
        if spec != self._last_seen[0]:
            self._last_seen = (spec, now)
        expired = now - self._last_seen[1] > spec.get("leaseDurationSeconds", LEASE_SECONDS)
        return bool(expired) or spec.get("holderIdentity", "") in ("", self._identity)

    def _renewed(self, spec: Json) -> Json:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        if spec.get("holderIdentity") != self._identity:
            spec = {"acquireTime": now, "leaseTransitions": spec.get("leaseTransitions", -1) + 1}
        return {**spec, "holderIdentity": self._identity, "renewTime": now, "leaseDurationSeconds": LEASE_SECONDS}

    async def _release(self) -> None:
        """Spares the next leader the wait. If it fails, the Lease runs out."""
        with suppress(HedgerowError, TimeoutError):
            async with asyncio.timeout(RETRY_SECONDS):
                lease = await self._client.get(self._ref)
                if lease and lease["spec"].get("holderIdentity") == self._identity:
                    await send(self._client, Patch(self._ref, {"spec": {"holderIdentity": None}}, meta_of(lease)))
