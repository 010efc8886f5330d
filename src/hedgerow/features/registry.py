"""Which features the settings turn on, and what they watch."""

from collections.abc import Iterable, Iterator, Sequence

from hedgerow.api.kind import Kind
from hedgerow.api.settings import Settings
from hedgerow.features.argocd.feature import ARGOCD_OFF, argocd
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.install.feature import INSTALLS, INSTALLS_OFF
from hedgerow.features.references.feature import references
from hedgerow.features.restarts.feature import RESTARTS
from hedgerow.features.sharing.feature import EXPORTS_ALONE, sharing
from hedgerow.features.tree.feature import tree
from hedgerow.features.tree.plan import limits_are_enforced
from hedgerow.features.trust.feature import trust
from hedgerow.kube.objects import Namespace, Object
from hedgerow.kube.rbac import MODELS

# What checking authors takes, whichever feature their consents belong to.
AUTHORS = Feature(
    watches={each.resource: each for each in MODELS},
    policies=("hedgerow-authors", "hedgerow-operator-copies", "hedgerow-operator-others"),
)


def enabled_features(settings: Settings) -> Iterator[Feature]:
    if settings.sharing.enabled:
        yield sharing(settings)
    elif settings.references.enabled:
        yield EXPORTS_ALONE
    if settings.tree.enabled:
        yield tree(settings)
    if settings.trust.enabled:
        yield trust(settings)
    if settings.restarts_workloads:
        yield RESTARTS
    if settings.references.enabled:
        yield references(settings)
    if settings.install.enabled:
        yield INSTALLS
    if not settings.confined:  # it checks no author, and has set no finalizer to remove
        yield from _cluster_wide_features(settings)


def _cluster_wide_features(settings: Settings) -> Iterator[Feature]:
    switches = settings.sharing, settings.tree, settings.trust, settings.argocd, settings.references, settings.install
    if any(each.enabled for each in switches):
        yield AUTHORS
    if not settings.install.enabled:
        yield INSTALLS_OFF
    if not settings.argocd.enabled:
        yield ARGOCD_OFF
    elif settings.tree.enabled:
        yield argocd(settings, limits_are_enforced, watches_of([tree(settings)]))
    else:
        yield argocd(settings, lambda view, name: True, ())


def watches_of(features: Sequence[Feature]) -> dict[str, type[Object]]:
    watches: dict[str, type[Object]] = {Namespace.resource: Namespace}
    for feature in features:
        watches |= {kind.resource: kind for kind in feature.kinds}
        # Where two features watch one resource, the model that keeps more wins.
        watches |= {name: model for name, model in feature.watches.items() if watches.get(name, Object) is Object}
    return watches


def handlers_of(features: Iterable[Feature]) -> dict[type[Kind], Handlers]:
    return {kind: handlers for feature in features for kind, handlers in feature.kinds.items()}
