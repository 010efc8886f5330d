"""What Hedgerow stores on a ScopedInstall about the objects that it has installed."""

from typing import Literal

import msgspec

from hedgerow.api.fields import Model
from hedgerow.api.install import Grant, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INVENTORY
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.desired import fingerprint
from hedgerow.model.problem import Outcome


class Record(Model, frozen=True, kw_only=True):
    """One revision of an install."""

    number: int
    inputs: str  # a hash of all that it is rendered from
    revision: str  # of the source
    event: Literal["install", "upgrade", "rollback", "adopt"]  # which hooks run
    state: Literal["Pending", "Progressing", "Deployed", "Failed", "Superseded"] = "Pending"
    rendered_as: int = 1  # .Release.Revision
    is_upgrade: bool = False  # .Release.IsUpgrade
    is_format_1: bool = False  # the first release applied it, so it is rendered as it was then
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


class HookProgress(Model, frozen=True):
    run: str = ""  # a revision's number and an event
    finished: int = 0  # how many of its hooks; one more once they are cleaned up
    started: bool = False  # the next one has been created
    failure: str = ""


class Inventory(Model, frozen=True):
    """The annotation `hedgerow.dev/inventory`. It is written before what it describes."""

    objects: tuple[tuple[str, str, str, str], ...] = ()  # resource, namespace, name, hash; in the order applied
    terms: str = ""  # the `spec_hash` under which the source was first read
    revision: str = ""  # the revision at that time, or of the last accepted plan
    digest: str = ""  # of the last accepted plan
    content: str = ""  # the digest of that plan without its removals
    needed: tuple[Grant, ...] = ()  # what later revisions are compared with
    granted: tuple[Grant, ...] = ()
    recipients: tuple[str, ...] = ()
    values: str = ""  # like `revision`, for valuesFrom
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
        try:
            return msgspec.json.decode(meta.annotations.get(INVENTORY, "{}"), type=cls)
        except msgspec.DecodeError:
            return Outcome(
                Reason.UNDECODABLE,
                f"The annotation {INVENTORY} cannot be decoded, so nothing is applied or pruned. Have it restored, "
                "or delete this with deletionPolicy: Keep and create it again, which takes its objects back.",
            )

    @property
    def is_format_1(self) -> bool:
        return bool(self.content) and not self.history

    @property
    def hashes(self) -> dict[Ref, str]:
        return {Ref(*each[:3]): each[3] for each in self.objects}


def spec_hash(spec: ScopedInstallSpec) -> str:
    """Leaves out the interval, the policies and rollbackTo: editing those must not approve unchecked content."""
    later = (spec.values_from, spec.release_name)  # without these it is the hash of format 1
    return fingerprint(
        (spec.service_account_name, spec.source, spec.format, spec.values, *(later if any(later) else ()))
    )


def rows_of(hashes: dict[Ref, str]) -> tuple[tuple[str, str, str, str], ...]:
    return tuple((*ref, hashed) for ref, hashed in hashes.items())
