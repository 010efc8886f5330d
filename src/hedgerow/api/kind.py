"""What all of Hedgerow's kinds share: status, reasons, and what their CRD needs to know."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, NamedTuple

from hedgerow.api.fields import Model, Rule, doc
from hedgerow.api.selectors import NamespaceSet
from hedgerow.kube.objects import Object

MOST_LISTED = 20
AUTHOR_AUTHORIZED = "AuthorAuthorized"
EXPIRING = "Expiring"


class Reason(StrEnum):
    ALLOWED = "Allowed"  # only in a Decision, never in a status
    # Ready
    PLACED = "Placed"
    ENFORCED = "Enforced"
    EXPORTED = "Exported"
    INSTALLED = "Installed"
    RECORDED = "Recorded"
    LISTED = "Listed"
    SPENT = "Spent"
    # Not ready
    AMBIGUOUS = "Ambiguous"
    AWAITING_APPROVAL = "AwaitingApproval"
    CONFLICT = "Conflict"
    DENIED = "Denied"
    EXCLUDED = "Excluded"
    EXPIRED = "Expired"
    FORBIDDEN = "Forbidden"
    FROZEN = "Frozen"
    HELD = "Held"
    INVALID_SOURCE = "InvalidSource"
    KEY_NOT_FOUND = "KeyNotFound"
    LIMIT_EXCEEDED = "LimitExceeded"
    MISSING_PERMISSIONS = "MissingPermissions"
    MOVED = "Moved"
    NOT_EXPORTED = "NotExported"
    NOT_INSTALLED = "NotInstalled"
    OBSERVE_ONLY = "ObserveOnly"
    PATH_NOT_FOUND = "PathNotFound"
    PENDING = "Pending"
    POLICY_VIOLATION = "PolicyViolation"
    PORT_NOT_FOUND = "PortNotFound"
    PROGRESSING = "Progressing"
    PROJECT_NOT_FOUND = "ProjectNotFound"
    ROLLED_BACK = "RolledBack"
    SOURCE_NOT_FOUND = "SourceNotFound"
    SOURCE_UNAVAILABLE = "SourceUnavailable"
    SUSPENDED = "Suspended"
    TERMINATING = "Terminating"
    TOO_LARGE = "TooLarge"
    UNDECODABLE = "Undecodable"
    UNHEALTHY = "Unhealthy"
    UNSAFE_UPGRADE = "UnsafeUpgrade"
    UNSUPPORTED = "Unsupported"
    WAITING = "Waiting"
    WRITE_REFUSED = "WriteRefused"


class Condition(Model, frozen=True):
    type: Annotated[str, doc("Ready, AuthorAuthorized, Expiring, or Stalled for what only an edit can correct.", 64)]
    status: Annotated[Literal["True", "False", "Unknown"], doc("Whether the condition holds.")]
    reason: Annotated[str, doc("The cause, as one word.", 64)]
    message: Annotated[str, doc("The cause and what to do about it.", 4096)]
    observed_generation: Annotated[int, doc("The generation that this describes.")] = 0
    last_transition_time: Annotated[str, doc("When status last changed.", 64)] = ""


class Status(Model, frozen=True):
    observed_generation: Annotated[int, doc("The generation that this status describes.")] = -1
    conditions: Annotated[
        tuple[Condition, ...], doc("Ready; Stalled and Expiring while they hold; and on a consent AuthorAuthorized.", 8)
    ] = ()

    @property
    def reason(self) -> str:
        ready = self.condition("Ready")
        return ready.reason if ready else ""

    def condition(self, type_: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.type == type_), None)

    def newly(self, type_: str, old: "Status") -> Condition | None:
        """That condition, unless `old` said the same."""
        found, before = self.condition(type_), old.condition(type_)
        return None if found and before and found.message == before.message else found


class Copy(Model, frozen=True):
    namespace: Annotated[str, doc("The receiving namespace. Empty for a ClusterTrustBundle.", 63)]
    reason: Annotated[str, doc("Placed, or why not.", 64)]
    resource: Annotated[str, doc("The copy's resource.", 253)] = ""
    name: Annotated[str, doc("The copy's name.", 825)] = ""
    message: Annotated[str, doc("What is wrong and what to do.", 4096)] = ""


class Counts(Model, frozen=True):
    placed: Annotated[int, doc("Copies that are in place and current.")]
    failed: Annotated[int, doc("Copies that are not.")]


class CopiesStatus(Status, frozen=True):
    counts: Annotated[Counts | None, doc("How many copies there are, listed or not.")] = None
    copies: Annotated[tuple[Copy, ...], doc("The first copies, failures first.", MOST_LISTED)] = ()


class SourcesStatus(CopiesStatus, frozen=True):
    source_bytes: Annotated[int, doc("What its sources count toward the tenant's limit, in whole KiB.")] = 0


class Column(NamedTuple):
    name: str
    path: str
    type: str = "string"
    wide: bool = False


class Kind(Object, kw_only=True):
    namespaced: ClassVar[bool] = True
    short_names: ClassVar[tuple[str, ...]] = ()
    columns: ClassVar[tuple[Column, ...]] = ()
    rules: ClassVar[tuple[Rule, ...]] = ()
    is_consent: ClassVar[bool] = True  # as opposed to a policy. Admission records a consent's author.
    is_stored: ClassVar[bool] = True  # as opposed to a review, which admission answers

    status: Status = Status()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        """The other namespaces that it is about for as long as it stands, by field."""
        return {}

    @property
    def author_lost_access(self) -> bool:
        """As the operator last reported for this spec. A deletion raises the generation, and changes no author."""
        found, generation = self.status.condition(AUTHOR_AUTHORIZED), self.metadata.generation
        current = (generation, generation - 1) if self.metadata.deletion_timestamp else (generation,)
        return found is not None and found.status == "False" and found.observed_generation in current
