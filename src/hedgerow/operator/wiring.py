"""From the settings to the features, and to the caches that they need."""

from collections.abc import Sequence

from hedgerow.api.kind import Kind
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.settings import Settings
from hedgerow.controller.cache import Cache
from hedgerow.features.contract import Feature
from hedgerow.features.registry import watches_of
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding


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
