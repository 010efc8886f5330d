"""Outcomes that status reports, as values and as exceptions."""

from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.errors import HedgerowError


class Outcome(NamedTuple):
    reason: Reason
    message: str = ""

    @property
    def failed(self) -> bool:
        return self.reason not in (Reason.PLACED, Reason.PENDING, Reason.TERMINATING)


PLACED = Outcome(Reason.PLACED)


PENDING = Outcome(Reason.PENDING)


class Problem(HedgerowError):
    """Work cannot go on, and retrying will not help until something changes."""

    def __init__(self, reason: Reason, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_after = retry_after

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.reason, str(self))


class UndecodableError(Problem):
    """Raised by reading an undecodable object. The message leaves out its name, as it may be another tenant's."""

    def __init__(self, resource: str) -> None:
        super().__init__(
            Reason.UNDECODABLE,
            f"One of the {resource} that this depends on cannot be decoded, so nothing is changed. "
            "The operator's log names it; correct or delete it.",
        )


def invalid(message: str) -> Problem:
    return Problem(Reason.INVALID_SOURCE, message)


def unsupported(message: str) -> Problem:
    return Problem(Reason.UNSUPPORTED, message)


def too_large(message: str) -> Problem:
    return Problem(Reason.TOO_LARGE, f"{message} Split the install.")
