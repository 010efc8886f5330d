"""Finds stored objects that break a policy, and says so. Hedgerow cannot stop another operator from reading."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec
import structlog

from hedgerow.api.references import ReferencePolicy
from hedgerow.controller.context import LeaderContext
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import listed, resources_read_for, violations
from hedgerow.features.references.policies import Policy, coverage
from hedgerow.features.references.status import Scanned, how_to_read, scan_note
from hedgerow.kube.decoding import decoded
from hedgerow.kube.events import Event
from hedgerow.kube.informer import Informer, State
from hedgerow.kube.objects import CRDS, Json, Meta, Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.kube.rbac import ClusterRole
from hedgerow.model.desired import fingerprint

log = structlog.get_logger()

_PROBE_AGAIN_SECONDS = (0.5, 60)  # the authorizer may learn of a role a moment after we do


class _Referrer(Object):
    fields: tuple[tuple[FieldMatch, ...], ...] = ()  # for each policy


class _Scan(Informer[_Referrer]):
    """Keeps of each object only its sites, as a spec may hold secrets. So other policies take another scan."""

    def __init__(self, ctx: LeaderContext, resource: str, policies: list[Policy]) -> None:
        super().__init__(ctx.client, Ref(resource), _Referrer, watch_seconds=ctx.cache.watch_seconds)
        self.policies = policies
        self.violators: dict[str, dict[Ref, str]] = {policy.name: {} for policy in policies}
        self.unjudged: set[Ref] = set()
        self.caught_up = False
        self.task: asyncio.Task[None] | None = None

    def read(self, raw: msgspec.Raw) -> _Referrer:
        body: Json = decoded(msgspec.json.decode, raw)
        meta = Meta(*(body["metadata"].get(key, "") for key in ("name", "namespace", "uid", "resourceVersion")))
        ref = Ref(self.scope.resource, meta.namespace, meta.name)
        fields = (field_matches(policy.spec, ref, body) if meta.namespace else () for policy in self.policies)
        stored = tuple(tuple(each for each in some if each.type is not FieldType.ACCOUNT) for some in fields)
        return _Referrer(metadata=meta, fields=stored)


class Scanner:
    def __init__(self, ctx: LeaderContext, inputs: Iterable[str]) -> None:
        self._ctx = ctx
        self._inputs = tuple(inputs)
        self._scans: dict[str, _Scan] = {}
        self._unread: set[str] = set()
        self._told: dict[Ref, str] = {}  # what was last said of each violator
        self._resources: Queue[str] = ctx.serve(Queue("references/scans", self._adjust, workers=4))
        self._objects: Queue[Ref] = ctx.serve(Queue("references/objects", self._judge, workers=2))
        self._summaries: Queue[str] = ctx.serve(Queue("references/summaries", self._sum_up))
        ctx.follow(CRDS, lambda ref, old, new: self._resources.add(ref.name))
        ctx.follow(ClusterRole.resource, self._rights_changed)

    def violators(self) -> Mapping[tuple[str, str], int]:
        """By policy and namespace."""
        found = (each for scan in self._scans.values() for each in scan.violators.items())
        return Counter((policy, ref.namespace) for policy, refs in found for ref in refs)

    def unread(self) -> Iterable[str]:
        return self._unread

    def _rights_changed(self, *_: object) -> None:
        for resource in self._unread:
            self._resources.add_after(_PROBE_AGAIN_SECONDS[0], resource)

    async def _adjust(self, resource: str) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.is_current([CRDS, ReferencePolicy.resource]))
        ctx.tracker.settle()
        with ctx.tracker.reading(self._resources, resource) as view:
            policies = view.derive(coverage).get(resource, []) if ctx.cache.meta(Ref(CRDS, "", resource)) else []
        scan = self._scans.get(resource)
        if scan and scan.policies == policies and scan.state is not State.STALE:
            return
        readable = not policies or await self._may_read(resource)
        if scan and scan.policies == policies and readable:
            return
        self._stop(resource)
        if not readable:
            if resource not in self._unread:
                log.warning(how_to_read([resource]))
            self._unread.add(resource)
            self._resources.add_after(_PROBE_AGAIN_SECONDS[1], resource)
            ctx.tracker.note(scan_note(resource), Scanned(policies, readable=False))
            return
        self._unread.discard(resource)
        ctx.tracker.note(scan_note(resource), None)
        if policies:
            self._start(resource, policies)

    async def _may_read(self, resource: str) -> bool:
        plural, _, group = resource.partition(".")
        for verb in ("list", "watch"):
            question = {"resourceAttributes": {"verb": verb, "group": group, "resource": plural}}
            if not (await self._ctx.client.review("selfsubjectaccessreviews.authorization.k8s.io", question))[
                "allowed"
            ]:
                return False
        return True

    def _start(self, resource: str, policies: list[Policy]) -> None:
        scan = self._scans[resource] = _Scan(self._ctx, resource, policies)

        def changed(old: _Referrer | None, new: _Referrer | None) -> None:
            either = new or old
            assert either
            ref = Ref(resource, either.metadata.namespace, either.metadata.name)
            if any(any(each.fields) for each in (old, new) if each) and self._ctx.settings.serves(ref.namespace):
                scan.unjudged.add(ref)
                self._objects.add(ref, ref.namespace)

        def state_changed() -> None:
            self._summaries.add(resource)
            self._resources.add(resource)

        scan.store.listeners.append(changed)
        scan.state_listeners.append(state_changed)
        scan.task = self._ctx.start(scan.run)

    def _stop(self, resource: str) -> None:
        if scan := self._scans.pop(resource, None):
            assert scan.task
            scan.task.cancel()
            for each in scan.store:  # so that what they read is forgotten
                if any(each.fields):
                    self._objects.add(Ref(resource, each.metadata.namespace, each.metadata.name))

    def _referrer(self, ref: Ref) -> _Referrer | None:
        scan = self._scans.get(ref.resource)
        return scan.store.get(ref.namespace, ref.name) if scan else None

    def _inputs_for(self, ref: Ref) -> list[str]:
        referrer = self._referrer(ref)
        fields = (field for some in (referrer.fields if referrer else ()) for field in some)
        return [*self._inputs, *resources_read_for(self._ctx.settings, fields)]

    async def _judge(self, ref: Ref) -> None:
        ctx = self._ctx
        await ctx.cache.until(lambda: ctx.cache.has_synced(self._inputs_for(ref)))
        ctx.tracker.settle()
        scan, referrer = self._scans.get(ref.resource), self._referrer(ref)
        texts: dict[str, str] = {}
        with ctx.tracker.reading(self._objects, ref) as view:
            for policy, fields in zip(scan.policies, referrer.fields, strict=True) if scan and referrer else ():
                if text := listed(violations(view, view.passed, policy, ref, fields)):
                    texts[policy.name] = text
        for name, violators in scan.violators.items() if scan else ():
            if name in texts:
                violators[ref] = texts[name]
            else:
                violators.pop(ref, None)
        self._tell(ref, referrer, listed(texts.values()), news=bool(scan and scan.caught_up))
        if scan:
            scan.unjudged.discard(ref)
            self._summaries.add_after(0.05, ref.resource)

    def _tell(self, ref: Ref, referrer: _Referrer | None, text: str, news: bool) -> None:
        """What was so before the scan began is told only if the API server has no Event of it any more."""
        if referrer and text and self._told.get(ref) != text:
            log.warning("an object breaks a reference policy", object=str(ref), violations=text)
            uid = referrer.metadata.uid
            name = f"hedgerow-{fingerprint((uid, text))}"
            self._ctx.record(Event(ref, uid, "ReferenceViolation", text, warning=True, name=name, again=news))
        if text:
            self._told[ref] = text
        else:
            self._told.pop(ref, None)

    async def _sum_up(self, resource: str) -> None:
        scan = self._scans.get(resource)
        if scan and scan.state in (State.SYNCED, State.ABSENT) and (scan.caught_up or not scan.unjudged):
            scan.caught_up = scan.state is State.SYNCED
            violators = {policy: dict(refs) for policy, refs in scan.violators.items()}
            self._ctx.tracker.note(scan_note(resource), Scanned(scan.policies, True, violators))
