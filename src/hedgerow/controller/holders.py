"""Keeps a Lease for each namespace that something elsewhere names, which says who held the name."""

from collections.abc import Iterable
from contextlib import suppress

from hedgerow.authz.names import NAMING, change_of_record, named_by, naming
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.controller.writer import Skipped
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Namespace, Object, Ref, Undecodable
from hedgerow.model.decision import Decision
from hedgerow.model.holders import NameLease, lease_of, name_in
from hedgerow.model.snapshot import Snapshot


class HolderReconciler(Reconciler[str, tuple[Create | Patch | Delete, Decision] | None]):
    name, workers, tenant_workers = "names", 4, 1

    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self.follows = (
            Namespace.resource,
            NameLease.resource,
            *filter(ctx.cache.has, (kind.resource for kind in NAMING)),
        )
        self.inputs = self.follows

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        """Only what has no Lease yet is looked for. A name that has one is planned again by what its plan read."""
        cache = self.ctx.cache
        if ref.resource == NameLease.resource:
            return filter(None, [name_in(ref)])
        if ref.resource == Namespace.resource:
            return [ref.name] if new and next(naming(cache, ref.name), None) else []
        names = named_by(new) if new and not isinstance(new, Undecodable) else ()
        return [
            name
            for name in names
            if cache.meta(Ref(Namespace.resource, "", name)) and not cache.meta(lease_of(cache, name))
        ]

    def owner_of(self, name: str) -> str:
        return self.ctx.cache.tenant_of(name)

    def plan(self, view: Snapshot, name: str) -> tuple[Create | Patch | Delete, Decision] | None:
        cache = self.ctx.cache
        is_known = cache.meta(lease_of(cache, name)) or next(naming(cache, name), None)
        return change_of_record(view, name) if is_known else None  # with nothing read, the tracker forgets it

    async def apply(self, name: str, planned: tuple[Create | Patch | Delete, Decision] | None) -> None:
        if planned:
            with suppress(NotFound, Skipped):
                await self.ctx.writer.write(*planned)
