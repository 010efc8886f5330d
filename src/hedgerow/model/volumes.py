"""A PersistentVolume, and the Lease that remembers where it was bound once its claimRef is cleared."""

import hashlib
from typing import NamedTuple

from hedgerow.api.labels import HELD_BY, USED_IN, VOLUME
from hedgerow.api.paths import value_at
from hedgerow.api.uses import VOLUMES
from hedgerow.kube.objects import Distilled, Json, Ref
from hedgerow.model.holders import Holding, NameLease
from hedgerow.model.snapshot import Cluster


class Volume(Distilled):
    resource = f"{VOLUMES}/uses"

    claimed_in: str = ""
    claim_uid: str = ""  # empty while an admin only keeps it for a claim
    is_bound: bool = False
    outlives_claim: bool = False

    @classmethod
    def distill(cls, body: Json) -> Json:
        return {
            "claimedIn": str(value_at(body, ("spec", "claimRef", "namespace")) or ""),
            "claimUid": str(value_at(body, ("spec", "claimRef", "uid")) or ""),
            "isBound": value_at(body, ("status", "phase")) == "Bound",
            "outlivesClaim": value_at(body, ("spec", "persistentVolumeReclaimPolicy")) != "Delete",
        }


class LastBinding(NamedTuple):
    namespace: str
    claim_uid: str
    holding: Holding

    def annotations(self, volume: str) -> dict[str, str]:
        return {VOLUME: volume, USED_IN: f"{self.namespace}/{self.claim_uid}", HELD_BY: str(self.holding)}


def volume_lease(cluster: Cluster, name: str) -> Ref:
    return Ref(NameLease.resource, cluster.settings.home, f"volume.{hashlib.sha256(name.encode()).hexdigest()[:32]}")


def recorded_binding(cluster: Cluster, name: str) -> LastBinding | None:
    lease = cluster.meta(volume_lease(cluster, name)) if cluster.settings.home else None
    if lease is None:
        return None
    namespace, _, uid = lease.annotations.get(USED_IN, "").partition("/")
    return LastBinding(namespace, uid, Holding.parsed(lease.annotations.get(HELD_BY, "")))
