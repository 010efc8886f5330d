"""Tells every replica of the growth that any of them has admitted and that their watches may not show yet.

A replica first adds its reservation to one Lease, and then decides by the reply, which holds every earlier one. Of two
that race, the later therefore sees the earlier, and no replica has to win a conflict.

A reservation is for an update on one version of a ResourceQuota, so it is settled once that has a later version.
Whoever removes it records that version, and no replica decides until its own watch has come that far.
"""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import CHECKED, RESERVATION_PREFIX, SEEN_PREFIX
from hedgerow.kube.changes import Create, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import Conflict, KubeError, NotFound
from hedgerow.kube.objects import Json, Meta, Ref, ResourceQuota, meta_of
from hedgerow.kube.ownership import own_account
from hedgerow.kube.store import Store
from hedgerow.kube.writes import send
from hedgerow.model.ledger import Holding, Promise
from hedgerow.model.quantities import Amounts

LEASE_NAME = "hedgerow-budgets"
_ABANDONED_SECONDS = 10
_SWEEP_SECONDS = 5
_WATCH_POLL_SECONDS = 0.002


class Reservation(msgspec.Struct, frozen=True, array_like=True):
    namespace: str
    name: str
    revision: int  # of the ResourceQuota that is being updated
    used: Amounts  # after the update
    budgets: tuple[str, ...]
    made: float
    share: Amounts = {}

    @property
    def quota(self) -> Ref:
        return Ref(ResourceQuota.resource, self.namespace, self.name)


class _Write(NamedTuple):
    changes: dict[str, str | None]
    reply: asyncio.Future[Meta | KubeError]


class Reservations:
    def __init__(self, client: Client, lease: Ref, quotas: Store[ResourceQuota]) -> None:
        self.own: dict[str, Reservation] = {}  # this replica's, also those that are not written yet
        self._client = client
        self._lease = lease
        self._quotas = quotas
        self._latest = Meta()
        self._waiting: list[_Write] = []
        self._work = asyncio.Event()

    def is_pending(self, reservation: Reservation) -> bool:
        cached = self._quotas.get(reservation.namespace, reservation.name)
        return (cached.metadata.revision if cached else self._quotas.revision) <= reservation.revision

    def promises(self, reservations: Iterable[Reservation]) -> list[Promise]:
        pending = filter(self.is_pending, reservations)
        return [
            Promise(reservation.quota, reservation.budgets, Holding.of(reservation.used, reservation.share))
            for reservation in pending
        ]

    async def add(self, uid: str, reservation: Reservation) -> list[Reservation]:
        """Returns all that came before it, once the watch shows what those that were removed led to."""
        earlier = set(self.own)
        self.own[uid] = reservation
        reply = await self._queued({RESERVATION_PREFIX + uid: msgspec.json.encode(reservation).decode()})
        if isinstance(reply, KubeError):
            raise reply
        while self._quotas.revision < _seen(reply):
            await asyncio.sleep(_WATCH_POLL_SECONDS)
        later = self.own.keys() - earlier
        return [stored for key, stored in _reservations(reply) if key not in later]

    def cancel(self, uid: str) -> None:
        self.own.pop(uid, None)
        self._queued({RESERVATION_PREFIX + uid: None})

    def _queued(self, changes: dict[str, str | None]) -> asyncio.Future[Meta | KubeError]:
        self._waiting.append(write := _Write(changes, asyncio.get_running_loop().create_future()))
        self._work.set()
        return write.reply

    async def run(self) -> None:
        """One write at a time takes all that wait, so none waits for more than two, however many others do."""
        while True:
            with suppress(TimeoutError):  # a budget that seems full gets no more reservations to clear the old ones
                async with asyncio.timeout(_SWEEP_SECONDS if self.own or any(_reservations(self._latest)) else None):
                    await self._work.wait()
            self._work.clear()
            writes, self._waiting = self._waiting, []
            reply: Meta | KubeError
            try:
                changes = await self._removals() | {
                    key: value for write in writes for key, value in write.changes.items()
                }
                reply = self._latest = await self._patch(changes)
            except KubeError as error:
                reply = error
            for write in writes:
                if not write.reply.done():
                    write.reply.set_result(reply)

    async def _patch(self, annotations: dict[str, str | None]) -> Meta:
        patch = Patch(self._lease, {"metadata": {"annotations": annotations}}, Meta())
        with suppress(NotFound):
            return meta_of(await send(self._client, patch) or {})
        owners = await own_account(self._client, self._lease.namespace)
        with suppress(Conflict):
            await send(self._client, Create(self._lease, {"metadata": {"ownerReferences": owners}}))
        return meta_of(await send(self._client, patch) or {})

    async def _removals(self) -> dict[str, str | None]:
        latest = self._latest
        removals: dict[str, str | None] = {}
        seen = _seen(latest)
        for uid, reservation in (dict(_reservations(latest)) | self.own).items():
            if not self.is_pending(reservation) or await self._is_abandoned(reservation):
                cached = self._quotas.get(reservation.namespace, reservation.name)
                seen = max(seen, cached.metadata.revision if cached else 0)
                removals[RESERVATION_PREFIX + uid] = None
                self.own.pop(uid, None)
        if not (removals and latest.uid):
            return {}
        # Each version is a key of its own, so that a replica that is behind cannot lower it.
        removals |= dict.fromkeys(key for key in latest.annotations if key.startswith(SEEN_PREFIX))
        return removals | {f"{SEEN_PREFIX}{seen}": latest.uid}

    async def write(self, patch: Patch) -> Json | None:
        """To a ResourceQuota's status. None if it has changed meanwhile."""
        with suppress(Conflict, NotFound):
            return await send(self._client, patch)
        return None

    async def fence(self, reservation: Reservation) -> None:
        """Writes to its quota, so that its update, if that is still to come, conflicts and is decided anew."""
        stamp = {"metadata": {"annotations": {CHECKED: f"not {reservation.revision}"}}}
        await self.write(Patch(reservation.quota, stamp, Meta(resource_version=str(reservation.revision)), "status"))

    async def _is_abandoned(self, reservation: Reservation) -> bool:
        """Its update never came, as when another webhook refused it."""
        if time.time() - reservation.made < _ABANDONED_SECONDS:
            return False
        await self.fence(reservation)
        ref = reservation.quota
        live, cached = await self._client.get(ref, metadata_only=True), self._quotas.get(ref.namespace, ref.name)
        return live is None or (cached is not None and cached.metadata.revision >= meta_of(live).revision)


def _reservations(lease: Meta) -> Iterator[tuple[str, Reservation]]:
    for key, text in lease.annotations.items():
        if key.startswith(RESERVATION_PREFIX):
            yield key.removeprefix(RESERVATION_PREFIX), msgspec.json.decode(text, type=Reservation)


def _seen(lease: Meta) -> int:
    """Versions in a Lease that was restored from a backup are another cluster's, and its UID shows that."""
    keys = (key for key, uid in lease.annotations.items() if key.startswith(SEEN_PREFIX) and uid == lease.uid)
    return max((int(key.removeprefix(SEEN_PREFIX)) for key in keys), default=0)
