"""SharingReview, by which a tenant learns what others have addressed to it, and what became of what it shared."""

from typing import Annotated, Literal

from msgspec import field

from hedgerow.api.fields import Model, NamespaceName, ResourceName, Rule, doc
from hedgerow.api.kind import Kind, Status
from hedgerow.api.labels import GROUP

MOST_ROWS = 20_000
EVERYONE = "*"

_LONGEST_TEXT = 4096
_Words = tuple[Annotated[str, doc("One of them.", _LONGEST_TEXT)], ...]


def _text(description: str) -> object:
    return doc(description, _LONGEST_TEXT)


class Offer(Model, frozen=True, kw_only=True):
    namespace: Annotated[str, _text("Yours, which it is offered to.")]
    from_: Annotated[str, _text("The owner's namespace. Empty for a ClusterExport.")] = field(name="from")
    export: Annotated[str, _text("The name of the Export or the ClusterExport.")]
    resource: Annotated[str, _text("What is offered.")]
    names: Annotated[_Words, doc("The objects or the hosts. Empty if a selector chooses them.", 1000)] = ()
    mode: Annotated[Literal["Copy", "Reference", "Connect"], doc("As in the Export.")]
    state: Annotated[
        Literal["Offered", "Accepted", "Usable", "Frozen"],
        doc("Offered: it takes an Import. Usable: it takes none. Frozen: its author has lost access."),
    ]
    keys: Annotated[_Words, doc("The keys of a copy. Empty: all.", 256)] = ()
    ports: Annotated[tuple[int, ...], doc("The ports of a Service. Empty: all.", 64)] = ()
    paths: Annotated[_Words, doc("The paths of a host. Empty: all.", 16)] = ()
    referrers: Annotated[_Words, doc("The resources that may refer to it.", 16)] = ()
    expires_at: Annotated[str, _text("When the offer ends.")] = ""
    description: Annotated[str, _text("From the Export.")] = ""
    contact: Annotated[str, _text("From the Export.")] = ""


class Request(Model, frozen=True, kw_only=True):
    namespace: Annotated[str, _text("Yours, which is asked.")]
    from_: Annotated[str, _text("The namespace that asks.")] = field(name="from")
    import_: Annotated[str, _text("The name of its Import.")] = field(name="import")
    author: Annotated[str, _text("Who wrote that.")] = ""
    since: Annotated[str, _text("Since when it waits.")]
    resource: Annotated[str, _text("What is asked for.")]
    mode: Annotated[Literal["Copy", "Reference", "Connect"], doc("The mode that an Export for it needs.")]
    export: Annotated[str, _text("The name that the Export needs. Empty: any.")] = ""
    name: Annotated[str, _text("With mode Reference: the object or the host.")] = ""
    reason: Annotated[str, _text("From the Import.")] = ""
    ended_by: Annotated[str, _text("If that namespace had it before: who or what ended that.")] = ""


class Holder(Model, frozen=True, kw_only=True):
    receiver: Annotated[str, _text("A namespace, or * for those that `terms` describes.")]
    way: Annotated[Literal["copy", "inherited", "connection", "reference"], doc("How it had the object.")]
    export: Annotated[str, _text("The Export's name.")] = ""
    terms: Annotated[str, _text("The keys, ports, paths or referrers that it was narrowed to.")] = ""
    since: Annotated[str, _text("When it began.")]
    granted_by: Annotated[str, _text("Who added this receiver to the Export, or last changed what that shares.")] = ""
    accepted_by: Annotated[str, _text("The author of the Import.")] = ""
    until: Annotated[str, _text("When it ended. Empty: it has not.")] = ""
    ended_by: Annotated[str, _text("Who or what ended it.")] = ""


class Rotation(Model, frozen=True):
    at: Annotated[str, _text("When the operator saw new content.")]
    uncertain: Annotated[bool, doc("It was written during a gap, perhaps only its metadata.")] = False


class Gap(Model, frozen=True, kw_only=True):
    since: Annotated[str, _text("When it began. Empty: nothing is known of the time before its end.")] = ""
    until: Annotated[str, _text("When it ended.")]


class History(Model, frozen=True):
    as_of: Annotated[str, _text("Later changes may not be stored yet.")] = ""
    holders: Annotated[tuple[Holder, ...], doc("Latest first.", MOST_ROWS)] = ()
    rotations: Annotated[tuple[Rotation, ...], doc("Of an object that has copies. Latest first.", MOST_ROWS)] = ()
    gaps: Annotated[tuple[Gap, ...], doc("Times in which changes may be missing or dated late.", MOST_ROWS)] = ()
    dropped: Annotated[int, doc("How many entries the namespace's record has dropped, about any object.")] = 0
    dropped_until: Annotated[str, _text("The time of the latest of those.")] = ""
    withheld: Annotated[bool, doc("There are entries that you may not see.")] = False


class SharingReviewStatus(Status, frozen=True):
    offers: Annotated[tuple[Offer, ...], doc("What is offered to your namespaces.", MOST_ROWS)] = ()
    requests: Annotated[tuple[Request, ...], doc("The Imports that wait on them.", MOST_ROWS)] = ()
    history: Annotated[History | None, doc("Of the object.")] = None
    left_out: Annotated[int, doc("How many rows, at least, are past a limit.")] = 0


class SharingReviewSpec(Model, frozen=True):
    rules = (
        Rule(
            "self.show != 'History' || (has(self.__namespace__) && has(self.resource) && has(self.name))",
            "History needs namespace, resource and name",
        ),
    )

    show: Annotated[Literal["Offers", "Requests", "History"], doc("What to answer.")]
    namespace: Annotated[NamespaceName | None, doc("Only this namespace. Left out: all of yours.")] = None
    subtree: Annotated[bool, doc("And those of yours below it.")] = False
    resource: Annotated[ResourceName | None, doc("For History: the shared object's resource.")] = None
    name: Annotated[str, doc("For History: its name.", 253)] = ""


class SharingReview(Kind, kw_only=True):
    """Asks for your offers, requests or history. Anyone may create one, but only as a dry run, whose reply answers."""

    resource = f"sharingreviews.{GROUP}"
    namespaced = False
    is_consent = False
    is_stored = False

    spec: Annotated[SharingReviewSpec, doc("The question.")]
    status: Annotated[SharingReviewStatus, doc("The answer.")] = SharingReviewStatus()
