"""Admits or refuses the status updates by which Kubernetes' own quota admission charges a budget's ResourceQuota."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable

import msgspec
import structlog
from aiohttp import web

from hedgerow.api.labels import BUDGETS
from hedgerow.api.quota import decode_budgets
from hedgerow.authz.budgets import may_grow
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.errors import KubeError
from hedgerow.kube.lease import LEASES
from hedgerow.kube.objects import Object, Ref, ResourceQuota
from hedgerow.model.budgets import is_for_budgets, recorded_budgets
from hedgerow.model.decision import ALLOW, Decision, unknown
from hedgerow.model.problem import UndecodableError
from hedgerow.model.quantities import Amounts, amounts_of
from hedgerow.webhook.reservations import LEASE_NAME, Reservation, Reservations

log = structlog.get_logger()

# The API server gives up after 3. It has five workers for the quotas of all namespaces, and this holds one.
_DEADLINE_SECONDS = 2


class _Request(msgspec.Struct, rename="camel"):
    uid: str
    object: ResourceQuota
    old_object: ResourceQuota
    dry_run: bool = False


class _Envelope(msgspec.Struct):
    request: _Request


_decode = msgspec.json.Decoder(_Envelope).decode


class BudgetReviewer:
    """Keeps each budget's sum current from the cache, so a review takes as long under 500 namespaces as under one."""

    def __init__(self, client: Client, cache: Cache, home: str, decisions: Counter[tuple[str, str]]) -> None:
        self._cache = cache
        self._quotas = cache.informers[ResourceQuota.resource].store
        self._decisions = decisions
        self._totals: dict[str, Counter[str]] = {}  # by the budget's key
        self._quotas.listeners.append(self._changed)
        self.reservations = Reservations(client, Ref(LEASES, home, LEASE_NAME), self._quotas)

    def _changed(self, old: Object | None, new: Object | None) -> None:
        for quota, sign in ((old, -1), (new, +1)):
            for key, used in _charges(quota).items():
                total = self._totals.setdefault(key, Counter())
                total.update({resource: sign * amount for resource, amount in used.items()})
                if not any(total.values()):
                    del self._totals[key]

    async def handle(self, request: web.Request) -> web.Response:
        try:
            asked = _decode(await request.read()).request
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest(text=f"not an AdmissionReview of a ResourceQuota: {error}") from error
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                decision = await self._decide(asked)
        except TimeoutError:  # a refusal, or load that a tenant can cause would lift its budget
            decision = unknown("The budget could not be checked in time.", "Try again.")
        except (KubeError, UndecodableError) as error:  # for whenUnavailable to decide
            self._decisions[ResourceQuota.__name__, "failed"] += 1
            log.warning("a budget cannot be checked", namespace=asked.object.metadata.namespace, error=str(error))
            raise web.HTTPServiceUnavailable(text=f"The budget could not be checked: {error}") from None
        self._decisions[ResourceQuota.__name__, "allowed" if decision.allowed else "refused"] += 1
        status = None if decision.allowed else {"code": 403, "reason": "Forbidden", "message": str(decision)}
        answer = {"uid": asked.uid, "allowed": decision.allowed, "status": status}
        reply = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": answer}
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")

    async def _decide(self, asked: _Request) -> Decision:
        if not self._cache.has_synced([ResourceQuota.resource]):
            raise KubeError("the cache of resourcequotas is not synced")
        meta, reservations = asked.old_object.metadata, self.reservations
        keys = tuple(each.key for each in recorded_budgets(meta))
        used = amounts_of(asked.object.status.used)
        reservation = Reservation(meta.namespace, meta.name, meta.revision, used, keys, time.time())
        if not reservations.is_pending(reservation):
            return ALLOW  # the update will conflict, and come again
        decision = self._fits(asked, reservations.own.values())
        if asked.dry_run or not decision.allowed:
            return decision
        fits = False
        try:
            before = await reservations.add(asked.uid, reservation)
            decision = self._fits(asked, before.values()) if reservations.is_pending(reservation) else ALLOW
            fits = decision.allowed
        finally:
            if not fits:
                reservations.cancel(asked.uid)
        return decision

    def _fits(self, asked: _Request, reservations: Iterable[Reservation]) -> Decision:
        meta, before = asked.old_object.metadata, amounts_of(asked.old_object.status.used)
        growth = {key: amount - before.get(key, 0) for key, amount in amounts_of(asked.object.status.used).items()}
        pending = list(filter(self.reservations.is_pending, reservations))
        decision = ALLOW
        for budget in recorded_budgets(meta):
            ahead: dict[tuple[str, str], Counter[str]] = {}  # of the cache
            for each in (each for each in pending if budget.key in each.budgets):
                counted = ahead.setdefault(at := (each.namespace, each.name), Counter(self._charged(at, budget.key)))
                counted |= Counter(each.used)  # the greater of each
            ahead[meta.namespace, meta.name] = Counter(before)
            total = Counter(self._totals.get(budget.key, ()))
            for at, used in ahead.items():
                total.update(used)
                total.subtract(self._charged(at, budget.key))
            decision &= may_grow(budget, total, growth)
        return decision

    def _charged(self, address: tuple[str, str], key: str) -> Amounts:
        return _charges(self._quotas.get(*address)).get(key, {})


def _charges(quota: Object | None) -> dict[str, Amounts]:
    """What it adds to each budget."""
    if not (isinstance(quota, ResourceQuota) and is_for_budgets(quota)):
        return {}
    budgets = decode_budgets(quota.metadata.annotations.get(BUDGETS, "")) or ()
    return dict.fromkeys((each.key for each in budgets), amounts_of(quota.status.used))
