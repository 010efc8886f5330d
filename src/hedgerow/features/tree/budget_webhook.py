"""Decides on the updates by which Kubernetes' quota admission charges a budget's ResourceQuota beyond its share.

It stamps those that fit. An admission policy refuses the rest, so this webhook can fail open.
"""

import asyncio
import time
from collections import Counter
from itertools import islice

import msgspec
import structlog
from aiohttp import web

from hedgerow.api.labels import CHECKED, SHARE
from hedgerow.authz.budgets import Charge, growth_of, may_charge
from hedgerow.controller.cache import Cache
from hedgerow.features.tree.reservations import LEASE_NAME, Reservation, Reservations
from hedgerow.kube.client import Client
from hedgerow.kube.errors import KubeError
from hedgerow.kube.lease import LEASES
from hedgerow.kube.objects import Ref, ResourceQuota
from hedgerow.model.budgets import recorded_budgets
from hedgerow.model.ledger import Ledger, encoded, share_of, status_patch
from hedgerow.model.problem import UndecodableError
from hedgerow.model.quantities import Amounts, amounts_of, is_one_object, quantities_of
from hedgerow.webhook.server import reply_with

log = structlog.get_logger()

# The API server gives up after 3. It has five workers for the quotas of all namespaces, and this holds one.
_DEADLINE_SECONDS = 2
_CATCH_UP_SECONDS = 0.02  # after a conflict it tries three more times, at once, from a cache of its own
_PATIENCE_SECONDS = 0.5  # with an earlier reservation whose share is in the way
_RECLAIMED_AT_ONCE = 16


class _Request(msgspec.Struct, rename="camel"):
    uid: str
    object: ResourceQuota
    old_object: ResourceQuota
    dry_run: bool = False


class _Envelope(msgspec.Struct):
    request: _Request


_decode = msgspec.json.Decoder(_Envelope).decode


class BudgetReviewer:
    def __init__(self, client: Client, cache: Cache, home: str, decisions: Counter[tuple[str, str]]) -> None:
        self._cache = cache
        self._quotas = cache.informers[ResourceQuota.resource]
        self._decisions = decisions
        self._ledger = Ledger()
        self._quotas.store.listeners.append(self._ledger.changed)
        self.reservations = Reservations(client, Ref(LEASES, home, LEASE_NAME), self._quotas.store)

    async def handle(self, request: web.Request) -> web.Response:
        try:
            asked = _decode(await request.read()).request
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest(text=f"not an AdmissionReview of a ResourceQuota: {error}") from error
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                refusal, share = await self._decide(asked)
        except TimeoutError:  # unstamped, the admission policy holds it to its share
            self._decisions[ResourceQuota.__name__, "failed"] += 1
            return reply_with({"uid": asked.uid, "allowed": True})
        except (KubeError, UndecodableError) as error:
            self._decisions[ResourceQuota.__name__, "failed"] += 1
            log.warning("a budget cannot be checked", namespace=asked.object.metadata.namespace, error=str(error))
            raise web.HTTPServiceUnavailable(text=f"The budget could not be checked: {error}") from None
        self._decisions[ResourceQuota.__name__, "refused" if refusal else "allowed"] += 1
        status = {"code": 403, "reason": "Forbidden", "message": refusal} if refusal else None
        answer = {"uid": asked.uid, "allowed": not refusal, "status": status}
        if share is None:
            return reply_with(answer)
        stamps = {SHARE: encoded(share), CHECKED: asked.old_object.metadata.resource_version}
        patch = [{"op": "add", "path": "/metadata/annotations", "value": asked.object.metadata.annotations | stamps}]
        return reply_with({**answer, "patchType": "JSONPatch", "patch": msgspec.json.encode(patch)})

    async def _decide(self, asked: _Request) -> tuple[str, Amounts | None]:
        """Any refusal, and the share to stamp. An update with neither is held to the share that it has."""
        quota, meta, reservations = asked.old_object, asked.old_object.metadata, self.reservations
        if asked.object.metadata.revision != meta.revision:
            await asyncio.sleep(_CATCH_UP_SECONDS if asked.object.metadata.revision < meta.revision else 0)
            return "", None
        if not self._cache.has_synced([ResourceQuota.resource]):
            raise KubeError("the cache of resourcequotas is not synced")
        used, keys = amounts_of(asked.object.status.used), tuple(budget.key for budget in recorded_budgets(meta))
        charge = may_charge(self._ledger, quota, used, reservations.promises(reservations.own.values()))
        reservation = Reservation(meta.namespace, meta.name, meta.revision, used, keys, time.time(), charge.share)
        if not reservations.is_pending(reservation):
            return "", None
        if charge.decision.allowed and not asked.dry_run:
            charge = await self._reserved(asked, reservation)
        if charge.decision.allowed:
            return "", {key: min(amount, charge.share[key]) for key, amount in reservation.share.items()}
        # Kubernetes charges the requests that arrive together in one update. Under a lower limit it sorts them itself.
        if not (asked.dry_run or is_one_object(growth_of(quota, used))):
            await reservations.write(status_patch(quota, {}, quantities_of(charge.room)))
            await asyncio.sleep(_CATCH_UP_SECONDS)
        return str(charge.decision), None

    async def _reserved(self, asked: _Request, reservation: Reservation) -> Charge:
        reservations, fits = self.reservations, False
        try:
            before = await reservations.add(asked.uid, reservation)
            earlier = [count for count in before if set(count.budgets) & set(reservation.budgets)]
            while True:
                charge = may_charge(self._ledger, asked.old_object, reservation.used, reservations.promises(earlier))
                if not (charge.decision.allowed and charge.short and reservations.is_pending(reservation)):
                    fits = charge.decision.allowed
                    return charge
                await self._reclaim(charge, reservation.quota)
                for pending in filter(reservations.is_pending, earlier):
                    if pending.quota != reservation.quota and time.time() - pending.made > _PATIENCE_SECONDS:
                        await reservations.fence(pending)
        finally:
            if not fits:
                reservations.cancel(asked.uid)

    async def _reclaim(self, charge: Charge, taker: Ref) -> None:
        """Takes back what others hold and do not use. What an earlier reservation holds has to be stored first."""
        budget, resource, needed = charge.short[0]
        patches = []
        for ref in islice(self._ledger.idle(budget, resource, needed, taker), _RECLAIMED_AT_ONCE):
            if quota := self._cache.get(ResourceQuota, ref.namespace, ref.name):
                share = share_of(quota) | {resource: amounts_of(quota.status.used).get(resource, 0)}
                patches.append(status_patch(quota, {SHARE: encoded(share)}, {}))
        replies = await asyncio.gather(*map(self.reservations.write, patches))
        for reply in replies:
            self._quotas.assume(reply)
        if not any(replies):
            await asyncio.sleep(_CATCH_UP_SECONDS / 4)
