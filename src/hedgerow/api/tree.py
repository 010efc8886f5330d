"""SubNamespace and Handover, and what Hedgerow records on a namespace of a tree."""

from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from hedgerow.api.fields import DNS_LABEL, LabelKey, LabelValue, Model, NamespaceName, Rule, doc
from hedgerow.api.kind import Column, CopiesStatus, Kind, Reason, Status
from hedgerow.api.labels import GROUP, MOVED

DeletionPolicy = Literal["Delete", "Keep"]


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
    cascade: Annotated[bool, doc("Allow deletion although the namespace has children; they go too.")] = False
    deletion_policy: Annotated[
        DeletionPolicy | None,
        doc("What deleting this does to the namespace. Left out: Delete if this created it, else Keep."),
    ] = None
    adopt_only: Annotated[
        bool, doc("Never create the namespace. Set for you if it exists and the name rule would not let you create it.")
    ] = False


class SubNamespaceStatus(CopiesStatus, frozen=True):
    children: Annotated[int, doc("Namespaces directly below it.")] = 0
    adopted: Annotated[bool, doc("The namespace existed before.")] = False
    deletion_policy: Annotated[DeletionPolicy | None, doc("What deleting this would do to the namespace.")] = None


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
    )

    spec: Annotated[SubNamespaceSpec, doc("The child's metadata, limits and lifetime.")] = SubNamespaceSpec()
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
    former_parents: tuple[str, ...] = msgspec.field(default=(), name="left")  # from format 1; kept as it is
    moved: tuple[str, ...] = ()  # UIDs of the SubNamespaces that it was moved away from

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
