"""The answer to a question about consent or rights. `authz` gives it, and the Writer demands it.

Anyone can refuse. The Decision that allows is a class of its own in `authz.allow`, which only `authz` may import.
"""

from enum import Enum, StrEnum, auto
from typing import ClassVar, Self

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import ObjectVersion, Ref
from hedgerow.model.problem import Outcome, Problem


class Verdict(StrEnum):
    ALLOW = "Allow"
    DENY = "Deny"
    UNKNOWN = "Unknown"  # grants nothing, removes nothing, and leaves restrictions in force


class Decision(msgspec.Struct, frozen=True, gc=False):
    """Unknown, unless it is of a subclass."""

    verdict: ClassVar[Verdict] = Verdict.UNKNOWN
    allowed: ClassVar[bool] = False
    denied: ClassVar[bool] = False

    reason: Reason
    message: str = ""
    fix: str = ""
    depends_on: tuple[ObjectVersion, ...] = ()  # the Writer confirms these with the API server before it acts
    acting_once: tuple[Ref, ...] = ()  # consents that waited; the Writer checks their authors again

    def __bool__(self) -> bool:
        raise TypeError("A decision has three verdicts. Test `allowed` or `denied`.")

    def __str__(self) -> str:
        return f"{self.message} {self.fix}".strip()

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.reason, str(self))

    def __and__(self, other: "Decision") -> "Decision":
        """Deny wins over Unknown, and Unknown over Allow. Of two equal verdicts the first gives the message."""
        return other if other.denied and not self.denied else self

    def require(self) -> Self:
        if not self.allowed:
            raise Problem(self.reason, str(self))
        return self


class _Deny(Decision, frozen=True, gc=False):
    verdict, denied = Verdict.DENY, True


def deny(message: str, fix: str = "", reason: Reason = Reason.FORBIDDEN) -> Decision:
    return _Deny(reason, message, fix)


def unknown(message: str, fix: str = "", reason: Reason = Reason.FORBIDDEN) -> Decision:
    return Decision(reason, message, fix)


UNDECIDED = unknown("Nothing has allowed this write.")  # of a plan that writes nothing; the Writer refuses it


class Housekeeping(Enum):
    """Why the operator makes a write that takes nobody's consent. None of them creates a copy or deletes anything."""

    STATUS = auto()
    FINALIZER = auto()
    MARKER = auto()  # an annotation by which a later leader knows what was done
    INVENTORY = auto()  # an install's record of itself, and its stored revisions
    TREE_LABELS = auto()  # what follows from the place that a namespace has already
    BUDGET_SHARE = auto()
    WEBHOOKS = auto()
    DRY_RUN = auto()


Grounds = Decision | Housekeeping
