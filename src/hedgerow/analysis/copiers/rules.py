"""One form for all the ways in which other tools are told to copy an object."""

from enum import StrEnum
from typing import NamedTuple

from hedgerow.analysis.copiers.audience import EVERYONE, Audience, includes
from hedgerow.api.paths import At
from hedgerow.kube.objects import Ref
from hedgerow.model.memory import MemorySnapshot


class Copier(StrEnum):
    REFLECTOR = "Reflector"
    REPLICATOR = "kubernetes-replicator"
    CLUSTER_SECRET = "ClusterSecret"
    KYVERNO = "Kyverno"
    EXTERNAL_SECRETS = "External Secrets"


class CopyRule(NamedTuple):
    tool: Copier
    subject: Ref  # the object that says so
    at: At  # its field that chooses the receivers
    source: Ref  # the subject itself, if no namespace holds the values
    copy: Ref  # its namespace does not count
    all_of: tuple[Audience, ...] = ()  # a receiver is in all of these
    none_of: tuple[Audience, ...] = ()
    is_pushed: bool = True  # if not, a receiver has to ask
    name: str = ""  # tells it from the subject's other rules
    keys: tuple[str, ...] = ()  # if not all are copied
    unclear: str = ""  # why it cannot be read
    condition: str = ""  # why the receivers cannot be listed, though the audiences hold them all
    is_one_off: bool = False  # a copy is not kept current
    awaits_event: bool = False  # a receiver that was there before the rule may have no copy

    @property
    def narrowest(self) -> Audience:
        return min(self.all_of, key=lambda audience: (not audience.is_exact, audience.is_everyone), default=EVERYONE)

    @property
    def all_but(self) -> frozenset[str] | None:
        """If it is certain to include every namespace but some, whatever they are named: those."""
        left_out = [audience.all_but for audience in self.all_of]
        left_out += [frozenset(audience.names) if audience.is_exact else None for audience in self.none_of]
        return None if None in left_out else frozenset[str]().union(*filter(None, left_out))

    def reaches(self, snapshot: MemorySnapshot, namespace: str) -> bool:
        """Raises ValueError."""
        is_chosen = all(includes(snapshot, audience, namespace) for audience in self.all_of)
        return is_chosen and not any(includes(snapshot, audience, namespace) for audience in self.none_of)
