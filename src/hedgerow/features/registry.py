"""Every feature, and what follows from those that the settings turn on."""

from collections.abc import Iterable, Sequence

from hedgerow.api.kind import Kind
from hedgerow.api.settings import Settings
from hedgerow.features.argocd.feature import ARGOCD, ARGOCD_OFF
from hedgerow.features.contract import Feature, Handlers, Wiring
from hedgerow.features.exchange.feature import EXCHANGE
from hedgerow.features.install.feature import INSTALLS, INSTALLS_OFF
from hedgerow.features.network.feature import ISOLATION, NETWORK
from hedgerow.features.references.feature import REFERENCES
from hedgerow.features.restarts.feature import RESTARTS
from hedgerow.features.sharing.feature import EXPORTS_ALONE, PULL_SECRETS, SHARING
from hedgerow.features.tree.feature import BUDGETS, TREE
from hedgerow.features.trust.feature import TRUST
from hedgerow.features.uses.feature import CLUSTER_EXPORTS, HOSTS, VOLUME_RECORDS
from hedgerow.kube.objects import Namespace, Object
from hedgerow.kube.rbac import MODELS
from hedgerow.model.holders import NameLease

FEATURES: list[Feature] = [
    SHARING,
    EXPORTS_ALONE,
    PULL_SECRETS,
    TREE,
    BUDGETS,
    ISOLATION,
    NETWORK,
    CLUSTER_EXPORTS,
    HOSTS,
    VOLUME_RECORDS,
    EXCHANGE,
    TRUST,
    RESTARTS,
    REFERENCES,
    INSTALLS,
    INSTALLS_OFF,
    ARGOCD,
    ARGOCD_OFF,
]

# What checking authors and names takes, whichever feature their consents belong to.
_AUTHORS = Wiring(
    watches={NameLease.resource: Object, **{model.resource: model for model in MODELS}},
    policies=(
        "hedgerow-authors",
        "hedgerow-operator-copies",
        "hedgerow-operator-below-excluded",
        "hedgerow-operator-others",
    ),
)


def enabled_features(settings: Settings) -> list[Feature]:
    return [feature for feature in FEATURES if feature.is_on(settings)]


def wirings_of(settings: Settings) -> list[Wiring]:
    wirings = [feature.wiring(settings) for feature in enabled_features(settings)]
    checks_authors = not settings.confined and any(kind.is_consent for kind in handlers_of(wirings))
    return [*wirings, _AUTHORS] if checks_authors else wirings


def kinds_by_resource() -> dict[str, type[Kind]]:
    """Also of the features that are off, as their objects may still be stored."""
    return {kind.resource: kind for feature in FEATURES for kind in feature.kinds}


def watches_of(wirings: Iterable[Wiring]) -> dict[str, type[Object]]:
    watches: dict[str, type[Object]] = {Namespace.resource: Namespace}
    for wiring in wirings:
        watches |= {kind.resource: kind for kind in wiring.handlers}
        # Where two features watch one resource, the model that keeps more wins.
        watches |= {name: model for name, model in wiring.watches.items() if watches.get(name, Object) is Object}
    return watches


def handlers_of(wirings: Sequence[Wiring]) -> dict[type[Kind], Handlers]:
    found: dict[type[Kind], Handlers] = {}
    for wiring in wirings:
        for kind, handlers in wiring.handlers.items():
            found[kind] = handlers.before(found[kind]) if kind in found else handlers
    for amend in filter(None, (wiring.amends_status for wiring in wirings)):
        found = {kind: handlers.amended(amend) for kind, handlers in found.items()}
    return found
