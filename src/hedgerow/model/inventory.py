"""What Hedgerow stores on a ScopedInstall about the objects that it has installed."""

import msgspec

from hedgerow.api.fields import Model
from hedgerow.api.install import Grant, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INVENTORY
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.desired import fingerprint
from hedgerow.model.problem import Outcome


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
    def hashes(self) -> dict[Ref, str]:
        return {Ref(*each[:3]): each[3] for each in self.objects}


def spec_hash(spec: ScopedInstallSpec) -> str:
    """Leaves out the interval and the policies: editing those must not approve content that nobody checked."""
    return fingerprint((spec.service_account_name, spec.source, spec.format, spec.values))
