"""The answer to a question about consent or rights. `authz` gives it, and the Writer demands it."""

from enum import StrEnum
from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import ObjectVersion, Ref
from hedgerow.model.problem import Outcome, Problem


class Effect(StrEnum):
    ALLOW = "Allow"
    DENY = "Deny"
    UNKNOWN = "Unknown"  # grants nothing, removes nothing, and leaves restrictions in force


class Decision(NamedTuple):
    effect: Effect
    reason: Reason
    message: str = ""
    fix: str = ""
    depends_on: tuple[ObjectVersion, ...] = ()  # the Writer confirms these with the API server before it acts
    acting_once: tuple[Ref, ...] = ()  # consents that waited; the Writer checks their authors again

    def __bool__(self) -> bool:
        raise TypeError("A decision has three effects. Test `allowed` or `denied`.")

    def __str__(self) -> str:
        return f"{self.message} {self.fix}".strip()

    @property
    def allowed(self) -> bool:
        return self.effect is Effect.ALLOW

    @property
    def denied(self) -> bool:
        return self.effect is Effect.DENY

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.reason, str(self))

    def __and__(self, other: "Decision") -> "Decision":
        """Deny wins over Unknown, and Unknown over Allow. Of two equal effects the first gives the message."""
        if self.allowed and other.allowed:
            both = self.depends_on + other.depends_on, self.acting_once + other.acting_once
            return Decision(self.effect, self.reason, self.message, self.fix, *both) if other.depends_on else self
        return other if self.allowed or (other.denied and not self.denied) else self

    def require(self) -> "Decision":
        if not self.allowed:
            raise Problem(self.reason, str(self))
        return self


def allow(*depends_on: ObjectVersion, message: str = "") -> Decision:
    return Decision(Effect.ALLOW, Reason.ALLOWED, message, "", depends_on)


def deny(message: str, fix: str = "", reason: Reason = Reason.FORBIDDEN) -> Decision:
    return Decision(Effect.DENY, reason, message, fix)


def unknown(message: str, fix: str = "", reason: Reason = Reason.FORBIDDEN) -> Decision:
    return Decision(Effect.UNKNOWN, reason, message, fix)


ALLOW = allow()
