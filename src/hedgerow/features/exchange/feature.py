"""Declares offers, requests and history. They come with any feature that has Exports."""

from hedgerow.api.exchange import SharingReview
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export, Import
from hedgerow.features.contract import Feature, Handlers, OperatorRule, Rbac, Wiring
from hedgerow.features.exchange.expiry import with_expiry
from hedgerow.features.exchange.requests import request_status, validate_request
from hedgerow.features.exchange.review import answer_review
from hedgerow.kube.objects import Namespace
from hedgerow.model.planners import StatusPlanner


def _exchange(settings: Settings) -> Wiring:
    status = StatusPlanner(request_status, (Namespace.resource, Export.resource))
    return Wiring(
        handlers={Import: Handlers(validate_request, status, claims=lambda consent: bool(consent.spec.mode))},
        amends_status=with_expiry,
    )


EXCHANGE = Feature(
    name="exchange",
    on_when=("sharing.enabled", "network.enabled", "references.enabled", "hostnames.enabled"),
    kinds=(Import,),
    crossings=(),
    rbac=Rbac(
        [OperatorRule("events", "get", why="So that an owner hears of a request once.")], view=[Import], edit=[Import]
    ),
    wiring=_exchange,
    reviews={SharingReview: answer_review},
    runtime="hedgerow.features.exchange.runtime:EXCHANGE",
)
