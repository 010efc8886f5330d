"""Which workloads a changed copy still has to restart, and which it waits for."""

from typing import NamedTuple

from hedgerow.api.labels import CHANGED
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import Origin
from hedgerow.model.snapshot import Cluster
from hedgerow.model.workloads import Workload, users_of


class Rollout(NamedTuple):
    due: list[Workload]  # not restarted yet
    rolling: list[tuple[Ref, str]]  # restarted, with why old Pods remain


def change_of(cluster: Cluster, copy: Ref) -> str | None:
    """Anyone can put the annotation on their own Secret, but only the operator on a copy."""
    meta = cluster.meta(copy)
    return meta.annotations.get(CHANGED) if meta and Origin.of(meta) else None


def plan(cluster: Cluster, copy: Ref, change: str) -> Rollout:
    rollout = Rollout([], [])
    for each in users_of(cluster, copy):
        if not (each.was_restarted_for(change) or each.is_newer_than(change)):
            rollout.due.append(each)
        elif each.was_restarted_for(change) and (why := each.why_not_rolled()):
            rollout.rolling.append((each.ref, why))
    return rollout
