"""Carries out rulings on namespaces. Changes to one tree's shape are made one at a time, so its limits hold."""

import asyncio
from collections.abc import Collection
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

import structlog

from hedgerow.api.kind import Reason
from hedgerow.api.tree import SubNamespace
from hedgerow.controller.backoff import DriftBackoff
from hedgerow.controller.context import LeaderContext
from hedgerow.features.tree.namespaces import CRD_EPOCH, NamespacePlan, own_name, plan_namespace
from hedgerow.features.tree.status import refusal_note
from hedgerow.kube.errors import ApiError, Conflict
from hedgerow.kube.objects import Namespace, Ref, meta_of
from hedgerow.kube.queue import Queue
from hedgerow.model.desired import Outcome
from hedgerow.model.hierarchy import hierarchy_state

log = structlog.get_logger()

DELETION_GUARD = Ref("validatingadmissionpolicies.admissionregistration.k8s.io", "", "hedgerow-subnamespace-deletion")


class NamespaceController:
    def __init__(self, ctx: LeaderContext, inputs: Collection[str]) -> None:
        self._ctx = ctx
        self._inputs = inputs
        self._namespaces = ctx.cache.informers[Namespace.resource]
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._last_words: dict[str, set[str]] = {}  # by name: the UIDs of deleted SubNamespaces
        self._repeats: DriftBackoff[tuple[str, str]] = DriftBackoff()
        self._queue: Queue[str] = ctx.serve(Queue("namespaces", self._work, workers=16, tenant_workers=4))
        self._note_era()
        ctx.listen(ctx.cache.state_listeners, self._note_era)
        ctx.follow(Namespace.resource, lambda ref, old, new: self._queue.add(ref.name, "/namespaces"))
        ctx.follow(DELETION_GUARD.resource, self._note_era)
        ctx.follow(SubNamespace.resource, self._subnamespace_changed)

    def _note_era(self, *_: object) -> None:
        informers = self._ctx.cache.informers
        guards = [each.metadata.uid for each in informers[DELETION_GUARD.resource].store]
        self._ctx.tracker.note(CRD_EPOCH, "/".join([informers[SubNamespace.resource].crd_uid, *guards]))

    def _subnamespace_changed(self, ref: Ref, old: SubNamespace | None, new: SubNamespace | None) -> None:
        self._queue.add(ref.name, ref.namespace)
        if old and (new is None or new.metadata.deletion_timestamp):  # its last edit may not be in the bond yet
            self._ctx.tracker.note(old.metadata.uid, (new or old).spec)
            self._last_words.setdefault(ref.name, set()).add(old.metadata.uid)

    def _forget_last_words(self, name: str) -> None:
        """Of each SubNamespace that the namespace is no longer bound to."""
        namespace = self._ctx.cache.get(Namespace, "", name)
        bound = hierarchy_state(namespace.metadata).subnamespace_uid if namespace else ""
        for uid in self._last_words.pop(name, ()):
            if uid == bound:
                self._last_words[name] = {uid}
            else:
                self._ctx.tracker.note(uid, None)

    def _ruling(self, name: str) -> NamespacePlan:
        ctx = self._ctx
        ctx.tracker.settle()
        with ctx.tracker.reading(self._queue, name) as view:
            known = ctx.cache.get(Namespace, "", name) or ctx.cache.find(SubNamespace, own_name, name)
            return view.derive(plan_namespace, name) if known else NamespacePlan()

    async def _work(self, name: str) -> None:
        ctx = self._ctx
        if not ctx.settings.serves(name):
            return
        await ctx.cache.until(lambda: ctx.cache.has_synced(self._inputs))
        planned = self._ruling(name)
        if not planned.writes:
            self._forget_last_words(name)
            ctx.tracker.note(refusal_note(name), None)
            return
        if ctx.settings.observe_only:
            message = f"observeOnly is set, or Hedgerow would {_verb(planned)} the namespace {name}."
            ctx.tracker.note(refusal_note(name), Outcome(Reason.OBSERVE_ONLY, message))
            return
        async with AsyncExitStack() as held:
            for root in sorted(planned.trees):
                await held.enter_async_context(self._locks.setdefault(root, asyncio.Lock()))
            latest = self._ruling(name)
            if not (latest.trees <= planned.trees and ctx.cache.has_synced(self._inputs)):
                self._queue.add(name, name)
            elif latest.patch and not latest.trees and (pause := self._repeats.pause((name, repr(latest.patch)))):
                self._queue.add_after(pause, name, name)
            else:
                await self._attempt(name, latest)

    async def _attempt(self, name: str, planned: NamespacePlan) -> None:
        try:
            await self._confirm(planned)
            await self._write(name, planned)
        except ApiError as error:
            if error.is_refusal:
                message = f"Cannot {_verb(planned)} the namespace {name}: {error}. Hedgerow keeps trying."
                self._ctx.tracker.note(refusal_note(name), Outcome(Reason.WRITE_REFUSED, message))
            raise
        self._ctx.tracker.note(refusal_note(name), None)

    async def _confirm(self, planned: NamespacePlan) -> None:
        """In this order: a parent or a CRD is marked for deletion before it takes a SubNamespace along."""
        client = self._ctx.client
        if planned.absent:
            subns = await client.get(planned.absent, metadata_only=True)
            if subns and not subns["metadata"].get("deletionTimestamp"):
                raise Conflict(409, "Conflict", f"{planned.absent} exists after all")
            await self._ctx.cache.informers[SubNamespace.resource].require_same_crd()
        for grant in planned.depends_on:
            live = await client.get(grant.ref, metadata_only=True)
            if not (live and grant.stands(meta_of(live))):
                raise Conflict(409, "Conflict", f"{grant.ref} has changed; waiting for the watch to say how")

    async def _write(self, name: str, planned: NamespacePlan) -> None:
        client, ref = self._ctx.client, Ref(Namespace.resource, "", name)
        if planned.create:
            self._namespaces.assume(await client.create(ref, {"metadata": planned.create}, metadata_only=True))
            log.info("namespace created", name=name)
        elif planned.patch and planned.over:
            self._namespaces.assume(await client.patch(ref, {"metadata": planned.patch}, planned.over))
            log.info("namespace updated", name=name)
        for to_delete in (each for each in planned.delete if self._ctx.settings.serves(each.name)):
            if leaving := await client.delete(ref._replace(name=to_delete.name), to_delete):
                self._namespaces.assume(leaving)
            log.info("namespace deleted", name=to_delete.name)


def _verb(planned: NamespacePlan) -> str:
    return "create" if planned.create else "delete" if planned.delete else "update"
