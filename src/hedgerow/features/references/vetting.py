"""Holds each ReferencePolicy against its CRDs, which may arrive or change after it was admitted."""

from hedgerow.api.references import MOST_RESOURCES, ReferencePolicy
from hedgerow.controller.context import LeaderContext
from hedgerow.features.references.policies import resources_of
from hedgerow.features.references.schemas import lacking_paths
from hedgerow.features.references.status import SchemaCheck
from hedgerow.kube.objects import CRDS, Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.model.snapshot import Snapshot


class Vetting:
    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._queue: Queue[Ref] = ctx.serve(Queue("references/paths", self._work))
        ctx.follow(ReferencePolicy.resource, self._changed)

    def _changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if old is None or new is None or old.metadata.generation != new.metadata.generation:
            self._queue.add(ref)

    async def _work(self, ref: Ref) -> None:
        ctx = self._ctx
        ctx.tracker.settle()
        policy = ctx.cache.get(ReferencePolicy, "", ref.name)
        with ctx.tracker.reading(self._queue, ref) as view:
            versions = view.derive(_crd_versions, ref.name) if policy else {}
        whole = policy and versions and set(policy.spec.resources) <= set(versions) and len(versions) <= MOST_RESOURCES
        crds = [await ctx.client.get(Ref(CRDS, "", name)) for name in versions] if whole else [None]
        lacking = lacking_paths(policy.spec, list(filter(None, crds))) if policy and None not in crds else []
        ctx.tracker.note(ref, policy and SchemaCheck(policy.spec, lacking))


def _crd_versions(view: Snapshot, name: str) -> dict[str, tuple[str, int]]:
    policy = view.get(ReferencePolicy, "", name)
    metas = (view.meta(Ref(CRDS, "", each)) for each in (resources_of(view, policy.spec) if policy else ()))
    return {each.name: (each.uid, each.generation) for each in metas if each}
