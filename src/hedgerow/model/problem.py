"""Why an install cannot go on."""

from hedgerow.api.kind import Reason
from hedgerow.errors import HedgerowError


class Problem(HedgerowError):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def invalid(message: str) -> Problem:
    return Problem(Reason.INVALID_SOURCE, message)


def unsupported(message: str) -> Problem:
    return Problem(Reason.UNSUPPORTED, message)


def too_large(message: str) -> Problem:
    return Problem(Reason.TOO_LARGE, f"{message} Split the bundle.")
