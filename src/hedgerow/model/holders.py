"""Who holds a namespace's name. For as long as something elsewhere names it, a Lease remembers who that was meant for.

The Leases are in the operator's namespace, where they outlive the namespace and no tenant can read them.
"""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import HELD_BY, IDENTITY, MEANT_FOR
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import ancestry, arrival_of, line_of
from hedgerow.model.snapshot import Cluster

_PREFIX = "name."


class NameLease(Object):
    resource = "leases.coordination.k8s.io"


class Holding(NamedTuple):
    """Hashes, as consents carry them too."""

    tree: str  # of its root's name and identity
    namespace: str = ""  # of its own UID and its last change of tenants

    def continues(self, earlier: "Holding") -> bool:
        """The same tree may make a name again, and the same namespace may lose its root or be adopted as it is."""
        return self.tree == earlier.tree or self.namespace == earlier.namespace != ""

    def __str__(self) -> str:
        return f"{self.tree}.{self.namespace}"

    @classmethod
    def parsed(cls, text: str) -> "Holding":
        """Nothing continues what cannot be read."""
        return cls(*text.split(".")[:2])


def lease_of(cluster: Cluster, name: str) -> Ref:
    return Ref(NameLease.resource, cluster.settings.home, _PREFIX + name)


def name_in(lease: Ref) -> str:
    return lease.name.removeprefix(_PREFIX) if lease.name.startswith(_PREFIX) else ""


def tree_of(cluster: Cluster, namespace: Meta) -> str:
    root = line_of(cluster, namespace)[-1]
    return fingerprint((root.name, root.annotations.get(IDENTITY, root.uid)))


def holding_of(cluster: Cluster, name: str) -> Holding | None:
    """None if there is no such namespace, or while its ancestors are not all there."""
    found = cluster.get(Namespace, "", name)
    if found is None or not ancestry(cluster, found.metadata).whole:
        return None
    here = found.metadata
    return Holding(tree_of(cluster, here), fingerprint((here.uid, arrival_of(cluster, here))))


def recorded_holding(cluster: Cluster, name: str) -> Holding | None:
    is_recorded = cluster.settings.home and cluster.has(NameLease.resource)
    lease = cluster.meta(lease_of(cluster, name)) if is_recorded else None
    if lease is None:
        return None
    holding, _, epoch = lease.annotations.get(HELD_BY, "").partition("@")
    return Holding.parsed(holding) if cluster.settings.tree.enabled or epoch == _epoch(cluster) else None


def as_record(cluster: Cluster, holding: Holding) -> str:
    return f"{holding}@{_epoch(cluster)}"


def _epoch(cluster: Cluster) -> str:
    """Without the tree a root has no identity but its UID, so no record counts once the whole cluster is restored."""
    home = cluster.get(Namespace, "", cluster.settings.home)
    return fingerprint(home.metadata.uid) if home else ""


def meant_for(consent: Meta) -> dict[str, str]:
    """For another namespace a `Holding`, and for its own an arrival. Admission writes it."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(consent.annotations.get(MEANT_FOR, "{}"), type=dict[str, str])
    return {}
