"""What Hedgerow stores on a ScopedInstall about the objects that it has installed."""

from contextlib import suppress

import msgspec

from hedgerow.api.fields import Model
from hedgerow.api.install import Grant, ScopedInstallSpec
from hedgerow.api.labels import INVENTORY
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.desired import fingerprint


class Inventory(Model, frozen=True):
    """The annotation `hedgerow.dev/inventory`. It is written before what it describes."""

    objects: tuple[tuple[str, str, str, str], ...] = ()  # resource, namespace, name, hash; in the order applied
    terms: str = ""  # `spec_hash` the spec under which the source was first read,
    revision: str = ""  # and what it was then, or when a plan was last accepted
    digest: str = ""  # of that plan,
    content: str = ""  # and of its objects alone
    needed: tuple[Grant, ...] = ()  # what later revisions are compared with
    granted: tuple[Grant, ...] = ()
    recipients: tuple[str, ...] = ()

    @classmethod
    def of(cls, meta: Meta) -> "Inventory":
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(meta.annotations.get(INVENTORY, "{}"), type=cls)
        return cls()

    @property
    def hashes(self) -> dict[Ref, str]:
        return {Ref(*each[:3]): each[3] for each in self.objects}


def spec_hash(spec: ScopedInstallSpec) -> str:
    """Not the interval or the policies: editing those must not vouch for content that nobody looked at."""
    return fingerprint((spec.service_account_name, spec.source, spec.format, spec.values))
