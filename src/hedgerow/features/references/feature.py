"""Wires reference policies into the operator."""

from collections.abc import Iterator

from hedgerow.api.references import ReferencePolicy
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Feature
from hedgerow.features.references.plan import referents_watched
from hedgerow.features.references.reconcile import REFERENCE_CONFIGURATION, Publisher
from hedgerow.features.references.scanner import Scanner
from hedgerow.features.references.status import newly_unread, policy_status
from hedgerow.features.references.validate import validate_policy, validate_referrer
from hedgerow.features.references.vetting import Vetting
from hedgerow.features.references.webhooks import ROUTE
from hedgerow.kube.objects import CRDS, Namespace, Object
from hedgerow.kube.rbac import MODELS
from hedgerow.propagation.plans import Plans
from hedgerow.webhook.review import ForeignCheck


def references(settings: Settings) -> Feature:
    labelled = referents_watched(settings)
    consents = (Namespace.resource, Export.resource)
    kinds: tuple[type[Object], ...] = (ReferencePolicy, Export, *MODELS)

    def start(ctx: LeaderContext, plans: Plans) -> None:
        Publisher(ctx)
        Vetting(ctx)
        scanner = Scanner(ctx, consents)
        ctx.gauges.append(lambda: _gauges(scanner))
        StatusReconciler(ctx, ReferencePolicy, policy_status, [ReferencePolicy.resource, CRDS], warnings=newly_unread)

    return Feature(
        watches={**dict.fromkeys((CRDS, *labelled), Object), **{kind.resource: kind for kind in kinds}},
        checks={ReferencePolicy: validate_policy},
        foreign_checks={ROUTE: ForeignCheck(validate_referrer, (*consents, ReferencePolicy.resource, CRDS))},
        webhooks=(REFERENCE_CONFIGURATION,),
        start=start,
    )


def _gauges(scanner: Scanner) -> Iterator[Gauge]:
    yield Gauge(
        "reference_violations", "Stored objects that break a policy.", scanner.violators(), ("policy", "namespace")
    )
    unread = {(resource,): 1 for resource in scanner.unread()}
    yield Gauge("reference_resources_unread", "1 for a resource that the operator may not list.", unread, ("resource",))
