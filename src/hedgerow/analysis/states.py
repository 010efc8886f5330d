"""The one word that the map has for where a crossing stands."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from hedgerow.analysis.unmet import OFFERED
from hedgerow.api.kind import Reason
from hedgerow.features.exchange.expiry import Ending
from hedgerow.model.crossing import Crossing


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


def state_of(crossing: Crossing, endings: Sequence[Ending], now: datetime) -> CrossingState:
    """`endings` are those of its consents."""
    because, outcome = crossing.because, crossing.outcome
    is_held_back = crossing.way.is_ours and not crossing.is_active
    if is_held_back and any(ending.at <= now for ending in endings):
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
    return CrossingState.EXPIRING if any(ending.warned_from <= now for ending in endings) else CrossingState.IN_PLACE
