"""Request errors. An error from writing a Secret never quotes the server's message."""

import re

import msgspec

from hedgerow.errors import HedgerowError


class KubeError(HedgerowError):
    """A request failed. That says nothing about the object unless a subclass does."""


class Unreachable(KubeError):
    """No answer came; a write may or may not have happened."""


class NotServed(KubeError):
    """The API server does not know the resource."""


class ApiError(KubeError):
    def __init__(
        self, code: int, reason: str, message: str, *, immutable: bool = False, retry_after: float = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.immutable = immutable
        self.retry_after = retry_after

    @property
    def is_refusal(self) -> bool:
        """As opposed to a lost race, or being asked to slow down."""
        return self.code not in (404, 409, 429)


class NotFound(ApiError):
    pass


class Conflict(ApiError):
    """A precondition failed or the name is taken: what the caller knew is out of date."""


class Gone(ApiError):
    """The resource version or the page has expired."""


class _Cause(msgspec.Struct):
    field: str = ""
    message: str = ""


class _Details(msgspec.Struct):
    causes: list[_Cause] = []


class ApiStatus(msgspec.Struct):
    code: int = 0
    reason: str = ""
    message: str = ""
    details: _Details = msgspec.field(default_factory=_Details)


_BY_CODE = {404: NotFound, 409: Conflict, 410: Gone}
_IMMUTABLE = re.compile("immutable|cannot change|may not change|updates to statefulset spec")

# Validation, policies and webhooks may quote the object, so only these phrases are passed on.
_HARMLESS = re.compile(
    r"exceeded quota: [a-z0-9.-]+"
    r"|status unknown for quota: [a-z0-9.-]+"
    r"|because it is being terminated"
    r"|ValidatingAdmissionPolicy '[a-z0-9.-]+'"
    r'|(?:admission|failed calling) webhook "[a-z0-9.-]+"'
    r'|cannot \w+ resource "secrets"'
)


def error_from(status: ApiStatus, *, confidential: bool = False, retry_after: float = 0) -> ApiError:
    faults = [cause for cause in status.details.causes if cause.field]
    message = status.message
    if confidential:
        harmless = _HARMLESS.search(message)
        cause = harmless[0] if harmless else "details withheld, as they may quote the Secret"
        message = f"the API server answered {status.code} ({cause})"
    return _BY_CODE.get(status.code, ApiError)(
        status.code,
        status.reason,
        message or f"the API server answered {status.code}",
        immutable=status.code == 422 and any(_IMMUTABLE.search(cause.message) for cause in faults),
        retry_after=retry_after,
    )


def parse_status(code: int, payload: bytes) -> ApiStatus:
    try:
        status = msgspec.json.decode(payload, type=ApiStatus)
    except msgspec.DecodeError:  # a proxy's page, or the plain 404 of an unknown path
        status = ApiStatus(message=payload[:200].decode(errors="replace").strip())
    status.code = code
    return status


class Stale(HedgerowError):
    """What the work was planned on is out of date. It is retried with backoff, as after a `Conflict`."""


class Requeue(Exception):
    """The work was not attempted, so its backoff is unchanged. Without `after`, the raiser must requeue the key."""

    def __init__(self, after: float | None = None) -> None:
        self.after = after
