"""Keeps the namespaces' lists of what they may use, and the Leases of hosts and volumes. Reports stored collisions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import structlog

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.labels import HOSTNAME, VOLUME
from hedgerow.api.paths import spelled
from hedgerow.api.sharing import Export
from hedgerow.api.uses import HOSTNAMES, VOLUMES
from hedgerow.authz.holds import change_of_hold
from hedgerow.authz.hostnames import may_use_host, stored_users
from hedgerow.authz.uses import change_of_listing
from hedgerow.authz.volumes import change_of_binding
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.runner import EveryNamespace, Reconciler, Result
from hedgerow.features.uses.validate import INPUTS
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.errors import NotFound
from hedgerow.kube.events import Event
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.model.conditions import clipped
from hedgerow.model.decision import Decision
from hedgerow.model.desired import fingerprint
from hedgerow.model.holders import NameLease
from hedgerow.model.hostnames import recorded_holds
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.uses import DEFAULTED, HOST_USERS, HostUser, ListingProblem
from hedgerow.model.volumes import Volume

log = structlog.get_logger()

_Planned = tuple[Create | Patch | Delete, Decision] | None
_COMMON = (Namespace.resource, ClusterExport.resource)
_USERS = {kind.resource: kind for kind in HOST_USERS.values()}


class _OneChange(Reconciler[str, _Planned]):
    workers, tenant_workers = 8, 2

    async def apply(self, key: str, planned: _Planned) -> Result:
        if planned and not self.ctx.settings.observe_only:
            with suppress(NotFound):
                await self.ctx.writer.write(*planned)
        return Result()


class ListingReconciler(_OneChange, EveryNamespace[_Planned]):
    """A withdrawal does not wait for the caches of other projects' kinds."""

    name, follows, outcome_type = "uses/namespaces", (Namespace.resource,), ListingProblem

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        of_hosts = (Export.resource, NameLease.resource) if ctx.settings.hostnames.enabled else ()
        self.inputs = (*_COMMON, *of_hosts, *filter(ctx.cache.has, (kind.resource for kind in DEFAULTED.values())))

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        return [ref.name]

    def plan(self, view: Snapshot, namespace: str) -> _Planned:
        is_there = self.ctx.cache.meta(Ref(Namespace.resource, "", namespace))
        return change_of_listing(view, namespace) if is_there else None

    def failed(self, namespace: str, planned: _Planned, problem: Outcome) -> ListingProblem:
        return ListingProblem(*problem)


class HoldReconciler(_OneChange):
    name, follows, inputs = "uses/hosts", (NameLease.resource, *_USERS), (*_COMMON, *INPUTS[HOSTNAMES])

    def keys(self, ref: Ref, old: Any, new: Any) -> Iterable[str]:
        if ref.resource == NameLease.resource:
            return filter(None, [(new or old).metadata.annotations.get(HOSTNAME)])
        before, now = ({use.name for use in user.uses} if isinstance(user, HostUser) else set() for user in (old, new))
        return now ^ before

    def owner_of(self, host: str) -> str:
        return next((hold.tenant for hold in recorded_holds(self.ctx.cache, host)), "")

    def plan(self, view: Snapshot, host: str) -> _Planned:
        cache = self.ctx.cache
        is_known = recorded_holds(cache, host) or any(stored_users(cache, host))
        return change_of_hold(view, host) if is_known else None  # with nothing read, the tracker forgets it


class VolumeReconciler(_OneChange):
    name, follows, inputs = "uses/volumes", (NameLease.resource, Volume.resource), (*_COMMON, *INPUTS[VOLUMES])
    tenant_workers = 0

    def keys(self, ref: Ref, old: Any, new: Any) -> Iterable[str]:
        name = ref.name if ref.resource == Volume.resource else (new or old).metadata.annotations.get(VOLUME)
        return filter(None, [name])

    def plan(self, view: Snapshot, name: str) -> _Planned:
        return change_of_binding(view if self.ctx.cache.meta(Ref(Volume.resource, "", name)) else self.ctx.cache, name)


class CollisionReconciler(Reconciler[Ref, Event | None]):
    """Hedgerow cannot stop a proxy from serving an object that is stored already."""

    name, workers, tenant_workers = "uses/collisions", 4, 1
    follows, inputs = tuple(_USERS), (*_COMMON, *INPUTS[HOSTNAMES])

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._reported: dict[Ref, str] = {}

    def keys(self, ref: Ref, old: Any, new: Any) -> Iterable[Ref]:
        before, now = (
            (user.metadata.uid, user.uses) if isinstance(user, HostUser) and user.uses else None for user in (old, new)
        )
        return [ref] if before != now else []

    def plan(self, view: Snapshot, ref: Ref) -> Event | None:
        user = self.ctx.cache.get(_USERS[ref.resource], ref.namespace, ref.name)
        decisions = ((use, may_use_host(view, ref.namespace, use)) for use in (user.uses if user else ()))
        refusals = {str(decision): use for use, decision in decisions if decision.denied}
        if not (user and refusals):
            return None
        text = clipped(" ".join(f"{spelled(use.at)}: {why}" for why, use in refusals.items()))
        name = f"hedgerow-{fingerprint((user.metadata.uid, text))}"
        return Event(user.stored, user.metadata.uid, "HostCollision", text, warning=True, name=name)

    async def apply(self, ref: Ref, event: Event | None) -> None:
        reported = self._reported.pop(ref, None)
        if event:
            self._reported[ref] = event.name
            if reported != event.name:
                log.warning("an object uses a host that is not its tree's", object=str(event.about), why=event.message)
                self.ctx.writer.record(event)

    def gauges(self) -> Iterator[Gauge]:
        counts = Counter((ref.namespace,) for ref in self._reported)
        yield Gauge("host_collisions", "Stored objects that use a host without consent.", counts, ("namespace",))
