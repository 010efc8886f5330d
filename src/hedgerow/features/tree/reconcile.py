"""Creates, relabels and deletes namespaces, and marks the SubNamespaces that a move has left behind."""

import asyncio
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from weakref import WeakValueDictionary

import structlog

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MOVED
from hedgerow.api.tree import SubNamespace, SubNamespaceSpec
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import EveryNamespace, Reconciler, Result
from hedgerow.features.tree.namespaces import SHAPE, NamespacePlan, own_name, plan_namespace
from hedgerow.features.tree.status import NamespaceProblem
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.errors import NotFound, Requeue
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.budgets import budget_inputs
from hedgerow.model.decision import Housekeeping
from hedgerow.model.hierarchy import hierarchy_state
from hedgerow.model.holders import NameLease
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()


class NamespaceReconciler(EveryNamespace[NamespacePlan]):
    """Changes to one tree's shape are made one at a time, so that its limits hold."""

    name, workers, tenant_workers = "namespaces", 32, 4
    follows = (Namespace.resource, SubNamespace.resource)
    inputs = (*SHAPE, RoleBinding.resource, NameLease.resource)
    outcome_type = NamespaceProblem

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._budget_inputs = budget_inputs(ctx.settings)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tombstones: dict[str, dict[str, SubNamespaceSpec]] = {}  # of deleted SubNamespaces, by name and UID

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        if isinstance(last := new or old, SubNamespace) and (new is None or new.metadata.deletion_timestamp):
            self._tombstones.setdefault(ref.name, {})[last.metadata.uid] = last.spec
        return [ref.name]

    def can_plan(self, name: str) -> bool:
        return self.ctx.cache.has_synced((*self.inputs, *self._budget_inputs))

    def owner_of(self, name: str) -> str:
        """A namespace that does not exist yet belongs to whoever asks for it."""
        cache = self.ctx.cache
        asking = () if cache.meta(Ref(Namespace.resource, "", name)) else cache.find(SubNamespace, own_name, name)
        return cache.tenant_of(next((each.metadata.namespace for each in asking), name))

    def plan(self, view: Snapshot, name: str) -> NamespacePlan:
        here = self.ctx.cache.meta(Ref(Namespace.resource, "", name))
        uid = hierarchy_state(here).subnamespace_uid if here else ""
        if tombstone := self._tombstones.pop(name, {}).get(uid):
            self._tombstones[name] = {uid: tombstone}
            return plan_namespace(view, name, tombstone)
        is_known = here or self.ctx.cache.find(SubNamespace, own_name, name)
        return view.derive(plan_namespace, name) if is_known else NamespacePlan()

    async def apply(self, name: str, planned: NamespacePlan) -> Result | None:
        async with AsyncExitStack() as held:
            for root in sorted(locked := planned.trees):
                await held.enter_async_context(self._locks.setdefault(root, asyncio.Lock()))
            if locked and not (planned := self.runner.plan(name)).trees <= locked:
                raise Requeue(0)
            await self._write(Ref(Namespace.resource, "", name), planned)
        return Result()

    def failed(self, name: str, planned: NamespacePlan | None, problem: Outcome) -> NamespaceProblem:
        return NamespaceProblem(*problem)

    async def _write(self, ref: Ref, planned: NamespacePlan) -> None:
        writer = self.ctx.writer
        if planned.create:
            await writer.write(Create(ref, {"metadata": planned.create}), planned.because)
            log.info("namespace created", name=ref.name)
        elif planned.patch and planned.over:
            writer.check(ref, "update")
            if not planned.trees:
                writer.back_off((ref, repr(planned.patch)))
            await writer.write(Patch(ref, {"metadata": planned.patch}, planned.over), planned.because)
            log.info("namespace updated", name=ref.name)
        for patch in planned.suspend:
            with suppress(NotFound):
                await writer.write(patch, planned.because)
                log.info("binding suspended", binding=patch.ref.path)
        for meta in planned.delete:
            if writer.is_in_scope(target := ref._replace(name=meta.name)):
                await writer.write(Delete(target, meta), planned.because)
                log.info("namespace deleted", name=meta.name)


class MovedMarkerReconciler(Reconciler[Ref, Patch | None]):
    """Stores `Moved` in an annotation too. A restore brings no status, and would create the namespace again."""

    name, workers, tenant_workers, follows = "tree/moved", 8, 1, (SubNamespace.resource,)

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        return [ref] if isinstance(new, SubNamespace) and _marker(new) else []

    def plan(self, view: Snapshot, ref: Ref) -> Patch | None:
        subns = self.ctx.cache.get(SubNamespace, ref.namespace, ref.name)
        return _marker(subns) if subns else None

    async def apply(self, ref: Ref, patch: Patch | None) -> None:
        if patch:
            with suppress(NotFound):
                await self.ctx.writer.write(patch, Housekeeping.MARKER)


def _marker(subns: SubNamespace) -> Patch | None:
    """The marker is removed when a Handover has brought the namespace back."""
    moved, marked = subns.status.reason == Reason.MOVED, MOVED in subns.metadata.annotations
    due = subns.status.deletion_policy is not None if marked else moved
    if due:
        return Patch(subns.ref, {"metadata": {"annotations": {MOVED: "true" if moved else None}}}, subns.metadata)
    return None
