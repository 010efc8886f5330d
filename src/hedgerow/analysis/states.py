"""The one word that the map has for where a crossing stands."""

from datetime import timedelta
from enum import StrEnum

from hedgerow.analysis.unmet import OFFERED
from hedgerow.api.kind import Reason
from hedgerow.model.crossing import Crossing

SOON = timedelta(days=14)


class CrossingState(StrEnum):
    NO_CONSENT = "no-consent"
    EXPIRED = "expired"
    FROZEN = "frozen"
    REFUSED = "refused"
    FAILING = "failing"
    EXPIRING = "expiring"
    UNJUDGED = "unjudged"
    OFFERED = "offered"
    IN_PLACE = "in-place"


def state_of(crossing: Crossing, time_left: timedelta) -> CrossingState:
    """`time_left` is that of the consent that ends first."""
    because, outcome = crossing.because, crossing.outcome
    is_held_back = crossing.way.is_ours and not crossing.is_active
    if is_held_back and time_left <= timedelta():
        return CrossingState.EXPIRED
    if because.denied:
        return CrossingState.REFUSED if is_held_back else CrossingState.NO_CONSENT
    if Reason.FROZEN in (because.reason, outcome.reason):
        return CrossingState.FROZEN
    if outcome == OFFERED:
        return CrossingState.OFFERED
    if outcome.message:
        return CrossingState.FAILING
    if not because.allowed:
        return CrossingState.UNJUDGED
    return CrossingState.EXPIRING if time_left <= SOON else CrossingState.IN_PLACE
