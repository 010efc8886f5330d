"""SubNamespace and Handover, and what Hedgerow records on a namespace of a tree."""

from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from hedgerow.api.fields import DNS_LABEL, Duration, LabelKey, LabelValue, Model, NamespaceName, Rule, doc
from hedgerow.api.kind import Column, CopiesStatus, Kind, Reason, Status
from hedgerow.api.labels import GROUP, MOVED
from hedgerow.api.quota import BudgetStatus, Hard

DeletionPolicy = Literal["Delete", "Keep"]
MOST_OWN_NAMESPACES = 5000
_Lifetime = Annotated[Duration, Meta(max_length=40)]


class SubNamespaceSpec(Model, frozen=True):
    labels: Annotated[
        dict[LabelKey, LabelValue], doc("Labels for the namespace, from the chart's tree.allowedLabels.", 64)
    ] = {}
    annotations: Annotated[
        dict[LabelKey, Annotated[str, Meta(max_length=1024)]],
        doc("Annotations for the namespace, from the chart's tree.allowedAnnotations.", 64),
    ] = {}
    max_namespaces: Annotated[
        Annotated[int, Meta(ge=0, le=100_000)] | None, doc("How many namespaces there may be below it.")
    ] = None
    expires_at: Annotated[
        Annotated[datetime, Meta(tz=True)] | None, doc("When the namespace is treated as if this were deleted.")
    ] = None
    ttl: Annotated[
        _Lifetime | None, doc("Likewise, but counted from its creation or last renewal, such as 72h or 7d.")
    ] = None
    max_ttl: Annotated[_Lifetime | None, doc("Every new namespace below it must expire within this time.")] = None
    quota: Annotated[Hard, doc("A budget for the namespace and all below it together, as a TreeQuota's hard.")] = {}
    cascade: Annotated[bool, doc("Allow deletion although the namespace has children; they go too.")] = False
    deletion_policy: Annotated[
        DeletionPolicy | None,
        doc("What deleting this does to the namespace. Left out: Delete if this created it, else Keep."),
    ] = None
    adopt_only: Annotated[
        bool, doc("Never create the namespace. Set for you if it exists and the name rule would not let you create it.")
    ] = False
    keep_access: Annotated[
        bool, doc("If the namespace comes from another tree, leave its RoleBindings and consents in force.")
    ] = False


class SubNamespaceStatus(CopiesStatus, frozen=True):
    children: Annotated[int, doc("Namespaces directly below it.")] = 0
    adopted: Annotated[bool, doc("The namespace existed before.")] = False
    deletion_policy: Annotated[DeletionPolicy | None, doc("What deleting this would do to the namespace.")] = None
    expires_at: Annotated[str, doc("When it expires, by spec.ttl or spec.expiresAt.", 64)] = ""
    expires_soon: Annotated[bool, doc("Less than a quarter of its lifetime is left, and less than a day.")] = False
    quota: Annotated[BudgetStatus | None, doc("The use of spec.quota.")] = None


class SubNamespace(Kind, kw_only=True):
    """A parent's consent to a child: creates the namespace of the same name below this one, or adopts it."""

    resource = f"subnamespaces.{GROUP}"
    short_names = ("subns",)
    rules = (
        Rule(
            f"size(self.metadata.name) <= 63 && self.metadata.name.matches('^{DNS_LABEL}$')",
            "the name becomes a namespace's: use up to 63 lower-case letters, digits and '-', and no dot",
        ),
    )
    columns = (
        Column("Inherited", ".status.counts.placed", "integer"),
        Column("Children", ".status.children", "integer"),
        Column("On-Delete", ".status.deletionPolicy", wide=True),
        Column("Expires", ".spec.expiresAt", wide=True),
        Column("TTL", ".spec.ttl", wide=True),
        Column("Used", ".status.quota.summary", wide=True),
    )

    spec: Annotated[SubNamespaceSpec, doc("The child's metadata, restrictions and lifetime.")] = SubNamespaceSpec()
    status: Annotated[SubNamespaceStatus, doc("Ready once all that the child inherits is in place.")] = (
        SubNamespaceStatus()
    )

    @property
    def was_moved(self) -> bool:
        return self.status.reason == Reason.MOVED or MOVED in self.metadata.annotations


class HandoverSpec(Model, frozen=True):
    rules = (Rule("self == oldSelf", "a Handover cannot be edited: delete it and create another"),)

    namespace: Annotated[NamespaceName, doc("The namespace to hand over, with all below it.")]
    to: Annotated[
        NamespaceName | None, doc("The new parent, which needs a SubNamespace. Left out: it becomes a root.")
    ] = None


class Handover(Kind, kw_only=True):
    """The present owner's consent to one adoption or move. It lives in the root of the namespace's tree, or in
    an ancestor common to the old and the new place."""

    resource = f"handovers.{GROUP}"
    columns = (Column("Subject", ".spec.namespace"), Column("To", ".spec.to"))

    spec: Annotated[HandoverSpec, doc("Which namespace moves, and where to.")]
    status: Annotated[Status, doc("Ready once the move has completed.")] = Status()


class OwnNamespace(Model, frozen=True):
    name: Annotated[str, doc("A namespace that you may get.", 63)]
    parent: Annotated[str, doc("Its parent, if you may get that too.", 63)] = ""
    expires_at: Annotated[str, doc("When it expires, if it does.", 64)] = ""
    terminating: Annotated[bool, doc("It is being deleted.")] = False
    used: Annotated[dict[str, str], doc("What it uses of the budgets without scopes, if you may list quotas.")] = {}
    without: Annotated[
        tuple[Literal["subnamespaces", "treequotas"], ...], doc("Those that you may list, and it has none of.", 2)
    ] = ()


class NamespaceReviewStatus(Status, frozen=True):
    namespaces: Annotated[tuple[OwnNamespace, ...], doc("By name.", MOST_OWN_NAMESPACES)] = ()
    incomplete: Annotated[bool, doc("There are more than fit.")] = False


class NamespaceReviewSpec(Model, frozen=True):
    subtree_of: Annotated[NamespaceName | None, doc("Only this namespace and those below it.")] = None


class NamespaceReview(Kind, kw_only=True):
    """Asks which namespaces are yours. Anyone may create one, but only as a dry run, whose reply is the answer."""

    resource = f"namespacereviews.{GROUP}"
    namespaced = False
    is_consent = False
    is_stored = False

    spec: Annotated[NamespaceReviewSpec, doc("Which namespaces to look at.")] = NamespaceReviewSpec()
    status: Annotated[NamespaceReviewStatus, doc("The answer.")] = NamespaceReviewStatus()


class MetadataRecord(Model, frozen=True):
    """What is needed to undo Hedgerow's changes to a namespace's labels or annotations."""

    given: tuple[str, ...] = ()  # keys set by its SubNamespace
    shadowed: dict[str, str] = {}  # its own values that inherited ones override


class HierarchyState(Model, frozen=True):
    """The annotation `hedgerow.dev/bond`. It replaces finalizers, so no deletion waits for the operator.

    Names define the hierarchy. UIDs only distinguish a deletion from a restore: they are valid while `uid` is the
    namespace's own, and are recorded again after a restore.
    """

    uid: str = ""  # empty in the instant between creating the namespace and learning its UID
    ancestors: tuple[tuple[str, str], ...] = ()  # name and UID, parent first
    subnamespace_uid: str = msgspec.field(default="", name="anchor")  # UID of its SubNamespace; empty if it has none
    # The UIDs of the SubNamespace CRD and of its deletion policy. If either has changed, a missing
    # SubNamespace does not delete the namespace.
    crd_epoch: str = msgspec.field(default="", name="era")
    created: bool = False
    deletion_policy: DeletionPolicy | None = None
    cascade: bool = False
    max_namespaces: int | None = None
    labels: MetadataRecord = MetadataRecord()
    annotations: MetadataRecord = MetadataRecord()
    completed: dict[str, str] = msgspec.field(default_factory=dict, name="spent")  # Handovers: namespace/name to UID
    outdated: dict[str, str] = {}  # Handovers for an earlier namespace: a hash of namespace/name to UID
    former_parents: tuple[str, ...] = msgspec.field(default=(), name="left")  # from format 1; kept as it is
    moved: tuple[str, ...] = ()  # UIDs of the SubNamespaces that it was moved away from
    quota: dict[str, int | str] = {}  # of its SubNamespace, which it outlasts
    max_ttl: _Lifetime | None = None  # likewise
    outlived: tuple[str, ...] = ()  # deleted ancestors between it and its present parent, whose limits it keeps
    outlived_above: tuple[str, ...] = ()  # those of its ancestors, for when these are deleted in turn
    arrival: str = ""  # stands for the last Handover by which it changed tenants
    arriving: bool = False  # the giver's access is not yet known to be gone

    @property
    def deletes(self) -> bool:
        return (
            bool(self.subnamespace_uid) and (self.deletion_policy or ("Delete" if self.created else "Keep")) == "Delete"
        )

    def encode(self) -> str:
        return msgspec.json.encode(self, order="sorted").decode()


UNDECODABLE_STATE = HierarchyState()  # compared by identity


@lru_cache(maxsize=256)
def decode_state(text: str) -> HierarchyState:
    try:
        return msgspec.json.decode(text or "{}", type=HierarchyState)
    except msgspec.DecodeError:
        return UNDECODABLE_STATE
