"""Finds stored objects that break a policy, and reports them. Hedgerow cannot stop another operator from reading."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
import structlog

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.sharing import Export
from hedgerow.authz.access import UserInfo
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.rbac import on
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.polling import SHORTEST_PAUSE, Pauses
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import listed, resources_read_for, violations
from hedgerow.features.references.status import SCANNED_BUILT_INS, Scanned, how_to_read
from hedgerow.kube.decoding import decoded
from hedgerow.kube.events import Event
from hedgerow.kube.informer import Informer, WatchState
from hedgerow.kube.objects import CRDS, Json, Meta, Namespace, Object, Ref
from hedgerow.kube.rbac import ClusterRole
from hedgerow.model.conditions import clipped
from hedgerow.model.desired import fingerprint
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()


class _Referrer(Object):
    fields: tuple[tuple[FieldMatch, ...], ...] = ()  # for each policy


class _Scan(Informer[_Referrer]):
    """Stores only the matched fields, as a spec may hold secrets. A change of policies needs a new scan."""

    def __init__(self, ctx: LeaderContext, resource: str, policies: list[Policy]) -> None:
        super().__init__(ctx.client, Ref(resource), _Referrer, watch_seconds=ctx.cache.watch_seconds)
        self.policies = policies
        self.violators: dict[str, dict[Ref, str]] = {policy.name: {} for policy in policies}
        self.unchecked: set[Ref] = set()
        self.caught_up = False
        self.task: asyncio.Task[None] | None = None

    def read(self, raw: msgspec.Raw) -> _Referrer:
        body: Json = decoded(msgspec.json.decode, raw)
        meta = Meta(*(body["metadata"].get(key, "") for key in ("name", "namespace", "uid", "resourceVersion")))
        ref = Ref(self.scope.resource, meta.namespace, meta.name)
        fields = (field_matches(policy, ref, body) if meta.namespace else () for policy in self.policies)
        stored = tuple(tuple(each for each in some if each.type is not FieldType.ACCOUNT) for some in fields)
        return _Referrer(metadata=meta, fields=stored)


class ScanReconciler(Reconciler[str, list[Policy]]):
    """Keeps one watch for each resource that a policy covers and the operator may read."""

    name, workers, follows = "references/scans", 4, (CRDS, ClusterRole.resource)

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self.scans: dict[str, _Scan] = {}
        self.unreadable: dict[str, list[Policy]] = {}
        self._pauses: Pauses[str] = Pauses()  # the authorizer may learn of a role after the cache does
        self.summaries = SummaryReconciler(ctx, self.scans, self.unreadable)
        self.violations = ViolationReconciler(ctx, self.scans, self.summaries)

    def start(self) -> None:
        for resource in SCANNED_BUILT_INS:
            self.runner.add(resource)

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        for resource in () if ref.resource == CRDS else self.unreadable:
            self._pauses.forget(resource)
            self.runner.queue.add_after(SHORTEST_PAUSE, resource)
        return [ref.name] if ref.resource == CRDS else []

    def can_plan(self, resource: str) -> bool:
        return self.ctx.cache.is_current([CRDS, ReferencePolicy.resource])

    def plan(self, view: Snapshot, resource: str) -> list[Policy]:
        is_there = resource in SCANNED_BUILT_INS or self.ctx.cache.meta(Ref(CRDS, "", resource))
        return view.derive(coverage).get(resource, []) if is_there else []

    async def apply(self, resource: str, policies: list[Policy]) -> Result | None:
        scan = self.scans.get(resource)
        if scan and scan.policies == policies and scan.state is not WatchState.STALE:
            return None
        needs = on(Ref(resource), "list", "watch") if policies else []
        readable = not await LiveAuthorizer(self.ctx.client).missing(UserInfo(), needs)
        if scan and scan.policies == policies and readable:
            return None
        self._stop(resource)
        self.summaries.runner.add(resource)
        if not readable:
            if resource not in self.unreadable:
                log.warning(how_to_read([resource]))
            self.unreadable[resource] = policies
            return Result(requeue_after=self._pauses.next(resource))
        self.unreadable.pop(resource, None)
        self._pauses.forget(resource)
        if policies:
            self._start(resource, policies)
        return None

    def gauges(self) -> Iterator[Gauge]:
        found = (each for scan in self.scans.values() for each in scan.violators.items())
        counts = Counter((policy, ref.namespace) for policy, refs in found for ref in refs)
        yield Gauge("reference_violations", "Stored objects that break a policy.", counts, ("policy", "namespace"))
        unread = {(resource,): 1 for resource in self.unreadable}
        description = "1 for a resource that the operator may not list."
        yield Gauge("reference_resources_unread", description, unread, ("resource",))

    def _start(self, resource: str, policies: list[Policy]) -> None:
        scan = self.scans[resource] = _Scan(self.ctx, resource, policies)

        def changed(old: Any, new: Any) -> None:
            meta = (new or old).metadata
            if any(any(each.fields) for each in (old, new) if each) and self.ctx.settings.serves(meta.namespace):
                scan.unchecked.add(ref := Ref(resource, meta.namespace, meta.name))
                self.violations.runner.add(ref)

        def state_changed() -> None:
            self.summaries.runner.add(resource)
            self.runner.add(resource)

        scan.store.listeners.append(changed)
        scan.state_listeners.append(state_changed)
        scan.task = self.ctx.tasks.create_task(scan.run())

    def _stop(self, resource: str) -> None:
        if (scan := self.scans.pop(resource, None)) and scan.task:
            scan.task.cancel()
            # Queued once more, so that the tracker forgets what they read.
            for meta in (each.metadata for each in scan.store if any(each.fields)):
                self.violations.runner.add(Ref(resource, meta.namespace, meta.name))


class ViolationReconciler(Reconciler[Ref, dict[str, str]]):
    """Its plan for an object is the text of its violations, by policy."""

    name, workers, tenant_workers = "references/objects", 16, 2

    def __init__(self, ctx: LeaderContext, scans: Mapping[str, _Scan], summaries: "SummaryReconciler") -> None:
        super().__init__(ctx)
        self._scans = scans
        self._summaries = summaries
        self._reported: dict[Ref, str] = {}  # a hash of the last message reported for each object

    def can_plan(self, ref: Ref) -> bool:
        fields = (field for _, some in self._fields(ref) for field in some)
        inputs = [
            Namespace.resource,
            Export.resource,
            ClusterExport.resource,
            *resources_read_for(self.ctx.settings, fields),
        ]
        return self.ctx.cache.has_synced(inputs)

    def plan(self, view: Snapshot, ref: Ref) -> dict[str, str]:
        texts = {policy.name: listed(violations(view, policy, ref, fields)) for policy, fields in self._fields(ref)}
        return {name: text for name, text in texts.items() if text}

    async def apply(self, ref: Ref, texts: dict[str, str]) -> None:
        scan, text, reported = self._scans.get(ref.resource), listed(texts.values()), self._reported.pop(ref, None)
        if scan is None:
            return
        for name, violators in scan.violators.items():
            violators.pop(ref, None)
            violators |= {ref: clipped(texts[name])} if name in texts else {}
        if text and (referrer := scan.store.get(ref.namespace, ref.name)):
            self._reported[ref], uid = fingerprint(text), referrer.metadata.uid
            # A violation that is older than the scan is reported only if its Event has expired.
            if reported != self._reported[ref]:
                log.warning("an object breaks a reference policy", object=str(ref), violations=text)
                name = f"hedgerow-{fingerprint((uid, text))}"
                event = Event(ref, uid, "ReferenceViolation", text, warning=True, name=name, again=scan.caught_up)
                self.ctx.writer.record(event)
        scan.unchecked.discard(ref)
        self._summaries.runner.queue.add_after(0.05, ref.resource)

    def _fields(self, ref: Ref) -> Iterable[tuple[Policy, tuple[FieldMatch, ...]]]:
        scan = self._scans.get(ref.resource)
        referrer = scan.store.get(ref.namespace, ref.name) if scan else None
        return zip(scan.policies, referrer.fields, strict=True) if scan and referrer else ()


class SummaryReconciler(Reconciler[str, _Scan | None]):
    name, outcome_type = "references/summaries", Scanned

    def __init__(self, ctx: LeaderContext, scans: Mapping[str, _Scan], unreadable: Mapping[str, list[Policy]]) -> None:
        super().__init__(ctx)
        self._scans = scans
        self._unreadable = unreadable

    def plan(self, view: Snapshot, resource: str) -> _Scan | None:
        return self._scans.get(resource)

    async def apply(self, resource: str, scan: _Scan | None) -> Result | None:
        if scan is None:
            policies = self._unreadable.get(resource)
            return Result(Scanned(policies, readable=False) if policies else None)
        if scan.state in (WatchState.SYNCED, WatchState.ABSENT) and (scan.caught_up or not scan.unchecked):
            scan.caught_up = scan.state is WatchState.SYNCED
            return Result(Scanned(scan.policies, True, {policy: dict(refs) for policy, refs in scan.violators.items()}))
        return None if scan.caught_up else Result()
