"""Something of one namespace that reaches another. Every report is a view of these."""

from dataclasses import dataclass
from typing import NamedTuple

from hedgerow.api.paths import At
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.problem import PLACED, Outcome


@dataclass(frozen=True, kw_only=True)
class Way:
    """A kind of crossing. No field has a default, so that a new one has to say how each report treats it."""

    name: str  # in JSON and on the map
    noun: str
    plural: str
    carries_value: bool  # the target holds what the source does, so `who` follows it
    breaks_receiver: bool  # the target stops working when the source goes, so `team delete` warns of it
    is_ours: bool  # Hedgerow makes it, and only on consent, so `audit` has nothing to find


class Crossing(NamedTuple):
    way: Way
    source: Ref
    target: Ref  # a Namespace, if it is for all that is in there
    consents: tuple[Ref, ...]
    because: Decision  # a Deny: it crosses, or is asked for, without consent
    outcome: Outcome = PLACED  # with a message, it is a problem
    detail: str = ""  # tells it from others of the same way between the same ends
    is_active: bool = True  # whether anything crosses now
    is_outdated: bool = False  # a copy from under earlier terms, which may hold more than its consents give now
    digest: bytes = b""  # of a copy's content. It must not be shown.
    at: At = ()  # the field of its `subject` that brings it about

    @property
    def identity(self) -> tuple[str, Ref, Ref, str]:
        return self.way.name, self.source, self.target, self.detail

    @property
    def subject(self) -> Ref:
        """The object to change in order to end it."""
        return self.source if self.target.resource == Namespace.resource else self.target

    def as_json(self) -> Json:
        return {
            "way": self.way.name,
            "source": self.source._asdict(),
            "target": self.target._asdict(),
            "consents": [consent._asdict() for consent in self.consents],
            "detail": self.detail,
        }


def sort_key(crossing: Crossing) -> tuple[object, ...]:
    way, source, target, detail = crossing.identity
    return way, source, target, crossing.consents, crossing.outcome, detail


def whole_namespace(name: str) -> Ref:
    return Ref(Namespace.resource, "", name)


def namespace_of(ref: Ref) -> str:
    return ref.name if ref.resource == Namespace.resource else ref.namespace
