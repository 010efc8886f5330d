"""Deployments, StatefulSets and DaemonSets, reduced to the Secrets and ConfigMaps that they use, and their rollout."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from hedgerow.api.kind import MOST_LISTED
from hedgerow.api.labels import RESTARTED_FOR
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.workloads import StaleWorkload, Workloads
from hedgerow.kube.objects import Json, Object, Ref
from hedgerow.model.desired import CopyState
from hedgerow.model.snapshot import Cluster, Snapshot

USABLE = ("secrets", "configmaps")
_CONTAINERS = ("containers", "initContainers", "ephemeralContainers")
_IN_CONTAINERS = {
    "env[*].valueFrom.secretKeyRef.name": "secrets",
    "env[*].valueFrom.configMapKeyRef.name": "configmaps",
    "envFrom[*].secretRef.name": "secrets",
    "envFrom[*].configMapRef.name": "configmaps",
}
_IN_PODS = {
    **{f"{part}[*].{path}": each for part in _CONTAINERS for path, each in _IN_CONTAINERS.items()},
    "volumes[*].secret.secretName": "secrets",
    "volumes[*].configMap.name": "configmaps",
    "volumes[*].projected.sources[*].secret.name": "secrets",
    "volumes[*].projected.sources[*].configMap.name": "configmaps",
}
_USES = [(steps_of(f"spec.{path}"), resource) for path, resource in _IN_PODS.items()]
_CLOCKS_DIFFER_BY = timedelta(seconds=5)


def used_by(pod: Json) -> frozenset[tuple[str, str]]:
    """The resource and name of what a Pod, or a template of one, mounts or has in its environment."""
    return frozenset((each, str(name)) for steps, each in _USES for _, name in found_at(pod, steps))


class _Spec(msgspec.Struct, rename="camel", gc=False):
    template: Json = {}
    paused: bool = False
    update_strategy: Json = {}
    uses: frozenset[tuple[str, str]] = frozenset()  # resource and name
    restarted_for: str = ""

    def __post_init__(self) -> None:
        """The cache holds every workload of the cluster, so it keeps no template."""
        template, self.template = self.template, {}
        self.uses = used_by(template)
        self.restarted_for = str(value_at(template, ("metadata", "annotations", RESTARTED_FOR)) or "")


class _Status(msgspec.Struct, rename="camel", gc=False):
    observed_generation: int = 0
    replicas: int = 0
    updated_replicas: int = 0
    current_number_scheduled: int = 0
    updated_number_scheduled: int = 0


class Workload(Object):
    spec: _Spec
    status: _Status = msgspec.field(default_factory=_Status)

    @property
    def uses(self) -> list[Ref]:
        return [Ref(resource, self.metadata.namespace, name) for resource, name in sorted(self.spec.uses)]

    def was_restarted_for(self, change: str) -> bool:
        return change in self.spec.restarted_for.split(",")

    def is_newer_than(self, change: str) -> bool:
        created = datetime.fromisoformat(self.metadata.creation_timestamp or change)
        return created > datetime.fromisoformat(change) + _CLOCKS_DIFFER_BY

    def why_not_rolled(self) -> str:
        """Empty once no Pod of an earlier template is left."""
        status, strategy = self.status, self.spec.update_strategy
        old = (
            status.replicas
            - status.updated_replicas
            + status.current_number_scheduled
            - status.updated_number_scheduled
        )
        if status.observed_generation >= self.metadata.generation and old <= 0:
            return ""
        if self.spec.paused:
            return "It is paused. Resume its rollout."
        if strategy.get("type") == "OnDelete" or value_at(strategy, ("rollingUpdate", "partition")):
            return "Its update strategy leaves old Pods running. Delete them."
        return "Its rollout has not finished."


class Deployment(Workload):
    resource = "deployments.apps"


class StatefulSet(Workload):
    resource = "statefulsets.apps"


class DaemonSet(Workload):
    resource = "daemonsets.apps"


WORKLOADS = (Deployment, StatefulSet, DaemonSet)


def _used(workload: Workload) -> tuple[str, ...]:
    return tuple(f"{each.resource}/{each.path}" for each in workload.uses)


def users_of(cluster: Cluster, used: Ref) -> Iterator[Workload]:
    for kind in WORKLOADS:
        found = cluster.find(kind, _used, f"{used.resource}/{used.path}")
        yield from sorted((each for each in found if not each.metadata.deletion_timestamp), key=lambda each: each.ref)


class Outdated(NamedTuple):
    """The workloads that still run an old value of one copy, and why."""

    workloads: tuple[tuple[Ref, str], ...]


def workloads_status(view: Snapshot, copies: Collection[CopyState]) -> Workloads:
    results = (view.result(Outdated, each.desired.target) for each in copies)
    stale = sorted(dict(each for result in results if result for each in result.workloads).items())
    listed = (
        StaleWorkload(ref.namespace, ref.resource.partition(".")[0], ref.name, why) for ref, why in stale[:MOST_LISTED]
    )
    return Workloads(len(stale), tuple(listed))
