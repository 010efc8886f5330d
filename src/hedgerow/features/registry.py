"""Which features the settings turn on, and what they watch."""

from collections.abc import Iterator, Sequence

from hedgerow.api.settings import Settings
from hedgerow.features.argocd.feature import argocd, argocd_turned_off
from hedgerow.features.contract import Feature
from hedgerow.features.install.feature import install, install_turned_off
from hedgerow.features.references.feature import references
from hedgerow.features.sharing.feature import exports_alone, sharing
from hedgerow.features.tree.feature import tree
from hedgerow.features.tree.plan import limits_are_enforced
from hedgerow.features.trust.feature import trust
from hedgerow.kube.objects import Namespace, Object


def enabled_features(settings: Settings) -> Iterator[Feature]:
    if settings.sharing.enabled:
        yield sharing(settings)
    elif settings.references.enabled:
        yield exports_alone()
    if settings.tree.enabled:
        yield tree(settings)
    if settings.trust.enabled:
        yield trust(settings)
    if settings.references.enabled:
        yield references(settings)
    if settings.install.enabled:
        yield install()
    if settings.confined:  # it sets no finalizer, so it has none to release
        return
    if not settings.install.enabled:
        yield install_turned_off()
    if not settings.argocd.enabled:
        yield argocd_turned_off()
    elif settings.tree.enabled:
        yield argocd(settings, limits_are_enforced, tree(settings).watches)
    else:
        yield argocd(settings, lambda view, name: True, ())


def watches_of(features: Sequence[Feature]) -> dict[str, type[Object]]:
    watches: dict[str, type[Object]] = {Namespace.resource: Namespace}
    for feature in features:
        # Where two features watch one resource, the model that keeps more wins.
        watches |= {name: model for name, model in feature.watches.items() if watches.get(name, Object) is Object}
    return watches
