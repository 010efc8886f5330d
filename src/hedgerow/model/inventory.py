"""What Hedgerow stores on a ScopedInstall about the objects that it has installed."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from hedgerow.api.fields import Model
from hedgerow.api.install import Grant, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INVENTORY
from hedgerow.kube.objects import CRDS, Meta, Ref
from hedgerow.model.desired import fingerprint
from hedgerow.model.problem import Outcome

FORMAT = 3  # of an inventory. The first two did not say theirs.
VALUES_PART = "values:"  # begins the keys of `seen` that stand for valuesFrom


class Record(Model, frozen=True, kw_only=True):
    """One revision of an install."""

    number: int
    inputs: str  # a hash of all that it is rendered from
    revision: str  # of the source
    event: Literal["install", "upgrade", "rollback", "adopt"]  # which hooks run
    state: Literal["Pending", "Progressing", "Deployed", "Failed", "Superseded"] = "Pending"
    rendered_as: int = 1  # .Release.Revision
    is_upgrade: bool = False  # .Release.IsUpgrade
    content: str = ""
    account: str = ""
    started_at: str = ""
    slot: int = -1  # which of the install's Secrets stores it
    checksum: str = ""  # of what that Secret must hold, as tenants can edit it
    rollback_to: int = 0
    failure: str = ""  # its own, or that of the revision which it undoes
    halted: bool = False  # a hook failed
    generation: int = 0  # of the spec at that failure; a later one tries again

    @property
    def undoes_a_failure(self) -> bool:
        return bool(self.rollback_to and self.generation and not self.halted)

    def is_adopting(self, spec: ScopedInstallSpec) -> bool:
        """Only a first revision takes over what exists, with its generated values."""
        return spec.adopt and self.event in ("install", "adopt")


class HookProgress(Model, frozen=True):
    run: str = ""  # a revision's number and an event
    finished: int = 0  # how many of its hooks; one more once they are cleaned up
    started: bool = False  # the next one has been created
    failure: str = ""


class Inventory(Model, frozen=True):
    """The annotation `hedgerow.dev/inventory`. It is written before what it describes."""

    format: int = 0
    objects: tuple[tuple[str, str, str, str], ...] = ()  # resource, namespace, name, hash; in the order applied
    terms: str = ""  # the `spec_hash` under which the source was first read
    revision: str = ""  # the revision at that time, or of the last accepted plan
    digest: str = ""  # of the last accepted plan
    content: str = ""  # the digest of that plan without its removals
    needed: tuple[Grant, ...] = ()  # what later revisions are compared with
    granted: tuple[Grant, ...] = ()
    recipients: tuple[str, ...] = ()
    values: str = ""  # like `revision`, for valuesFrom
    seen: dict[str, str] = {}  # of each part of the source and the values: the version that someone has answered for
    spent: tuple[str, ...] | None = None  # the Approvals that were there when the last plan was accepted
    kept: tuple[Ref, ...] = ()  # what the bundle itself says is never deleted
    recreated: tuple[Ref, ...] = ()  # what the last accepted plan may delete and create again
    destroys: tuple[str, ...] = ()  # the UIDs of the objects with data that it was approved to delete
    retained: tuple[Ref, ...] = ()  # what it left behind
    adopted: tuple[Ref, ...] = ()  # what was taken over since the last Deployed revision; a rollback leaves it
    installed: bool = False  # a revision has been applied, with all its hooks
    history: tuple[Record, ...] = ()
    staged: Record | None = None  # stored, and not yet accepted
    hooks: HookProgress = HookProgress()

    @classmethod
    def of(cls, meta: Meta) -> "Inventory | Outcome":
        """In the present format."""
        try:
            stored = msgspec.json.decode(meta.annotations.get(INVENTORY, "{}"), type=cls)
        except msgspec.DecodeError:
            return Outcome(
                Reason.UNDECODABLE,
                f"The annotation {INVENTORY} cannot be decoded, so nothing is applied or pruned. Have it restored, "
                "or delete this with deletionPolicy: Keep and create it again, which takes its objects back.",
            )
        if stored.format > FORMAT:
            message = f"A later Hedgerow wrote the annotation {INVENTORY}, so nothing is applied or pruned. Upgrade."
            return Outcome(Reason.UNDECODABLE, message)
        return migrate(stored)

    @property
    def hashes(self) -> dict[Ref, str]:
        return {Ref(*each[:3]): each[3] for each in self.objects}


def migrate(stored: Inventory) -> Inventory:
    """Format 2 lacks only the key. Format 1 has no history either, so what it applied becomes the first revision."""
    if stored.format or stored.history or not stored.content:
        return replace(stored, format=FORMAT)
    first = Record(
        number=1,
        inputs=inputs_hash(stored.terms, stored.revision, stored.values, 0),
        revision=stored.revision,
        event="install",
        state="Deployed",
        content=stored.content,
    )
    crds = tuple(ref for ref in stored.hashes if ref.resource == CRDS)  # it does not say which came from crds/
    return replace(stored, format=FORMAT, history=(first,), installed=True, kept=crds)


def inputs_hash(terms: str, revision: str, values: str, rollback_to: int) -> str:
    return fingerprint((terms, revision, values, rollback_to))


def spec_hash(spec: ScopedInstallSpec) -> str:
    """Leaves out the interval, the policies and rollbackTo: editing those must not approve unchecked content."""
    later = (spec.values_from, spec.release_name)  # left out while unset, so that stored hashes keep their meaning
    return fingerprint(
        (spec.service_account_name, spec.source, spec.format, spec.values, *(later if any(later) else ()))
    )


def rows_of(hashes: dict[Ref, str]) -> tuple[tuple[str, str, str, str], ...]:
    return tuple((*ref, hashed) for ref, hashed in hashes.items())
