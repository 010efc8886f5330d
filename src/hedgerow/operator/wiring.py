"""From the features to the caches and the reconcilers that they need."""

from collections.abc import Sequence
from functools import partial

from hedgerow.api.kind import Kind
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.settings import Settings
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.sources import SourceReconciler
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Feature
from hedgerow.features.registry import watches_of
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding
from hedgerow.propagation.reconciler import CopyReconciler


def cache_for(client: Client, settings: Settings, features: Sequence[Feature], watch_seconds: int) -> Cache:
    watches = watches_of(features)
    if not settings.confined:
        scopes = {name: scope for feature in features for name, scope in feature.scopes.items()}
        return Cache(client, settings, watches, scopes, watch_seconds, given={})
    # A confined operator sees a cluster of one namespace, with nothing cluster-scoped in it.
    (here,) = settings.served_namespaces
    given: dict[str, Sequence[Object]] = {name: () for name, model in watches.items() if _is_cluster_scoped(model)}
    given[Namespace.resource] = [Namespace(metadata=Meta(here, uid=here, labels={NAMESPACE_NAME: here}))]
    return Cache(client, settings, watches, {name: Ref(name, here) for name in watches}, watch_seconds, given)


def _is_cluster_scoped(model: type[Object]) -> bool:
    return model in (ClusterRole, ClusterRoleBinding) or (issubclass(model, Kind) and not model.namespaced)


def start_reconcilers(ctx: LeaderContext, features: Sequence[Feature]) -> CopyReconciler:
    copies = CopyReconciler(ctx, [planner for feature in features for planner in feature.planners])
    ctx.reconcilers += (SourceReconciler(ctx), copies.plans, copies)
    for feature in features:
        for make in feature.reconcilers:
            ctx.reconcilers.append(make(ctx))
        planned = partial(copies.plans.current, features=[each.name for each in feature.planners])
        ctx.reconcilers += (StatusReconciler(ctx, kind, each.status, planned) for kind, each in feature.kinds.items())
    for each in ctx.reconcilers:
        each.runner.start()
    return copies
