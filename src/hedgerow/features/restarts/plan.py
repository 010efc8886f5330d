"""Which workloads a changed copy still has to restart, and which it waits for."""

from collections.abc import Mapping
from typing import NamedTuple

from hedgerow.api.labels import ORIGIN
from hedgerow.api.trust import GLOBAL_ORIGIN, NamespacedBundle, NamespacedSource
from hedgerow.authz.workloads import may_edit
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.changed_keys import key_changes, last_change
from hedgerow.model.desired import Origin, is_copy
from hedgerow.model.snapshot import Cluster
from hedgerow.model.workloads import Workload, users_of


class RestartRollout(NamedTuple):
    due: list[Workload]  # not restarted yet
    rolling: list[tuple[Ref, str]]  # restarted, with why old Pods remain


def changes_of(cluster: Cluster, copy: Ref) -> dict[str, str]:
    """Anyone can put the annotation on their own Secret, but only the operator on a copy."""
    meta = cluster.meta(copy)
    return key_changes(meta.annotations) if meta and Origin.of(meta) else {}


def plan(cluster: Cluster, copy: Ref, changes: Mapping[str, str]) -> RestartRollout:
    rollout = RestartRollout([], [])
    for each in (user for user in users_of(cluster, copy) if may_edit(user).allowed):
        change = last_change(changes, each.keys_read(copy))
        if change is None:
            continue
        if not (each.was_restarted_for(change) or each.is_newer_than(change)):
            rollout.due.append(each)
        elif each.was_restarted_for(change) and (why := each.why_not_rolled()):
            rollout.rolling.append((each.ref, why))
    return rollout


def source_of(cluster: Cluster, copy: Meta) -> str:
    """By which its restarts are paced. A NamespacedBundle counts under a source that it shares with others, if any."""
    origin = copy.annotations[ORIGIN]
    bundle = None if is_copy(copy) else cluster.get(NamespacedBundle, copy.namespace, origin.partition("/")[2])
    sources = bundle.spec.sources if bundle else ()
    return min(filter(None, (_shared_origin(cluster, copy.namespace, source) for source in sources)), default=origin)


def _shared_origin(cluster: Cluster, namespace: str, source: NamespacedSource) -> str | None:
    if source.bundle_ref:
        return f"{GLOBAL_ORIGIN}/{source.bundle_ref.name}"
    if source.objects is None:
        return "useDefaultCAs" if source.use_default_cas else None
    resource, chosen = source.objects
    meta = cluster.meta(Ref(resource, namespace, chosen.name)) if chosen.name else None
    return meta.annotations.get(ORIGIN) if meta and is_copy(meta) else None
