"""Deployments, StatefulSets and DaemonSets, reduced to the Secrets and ConfigMaps that they use, and their rollout."""

import posixpath
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from hedgerow.api.kind import MOST_LISTED
from hedgerow.api.labels import RESTARTED_FOR
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.workloads import StaleWorkload, Workloads
from hedgerow.kube.objects import Json, Object, Ref
from hedgerow.model.changed_keys import EVERY_KEY
from hedgerow.model.desired import CopyState
from hedgerow.model.snapshot import Cluster, Snapshot

USABLE = ("secrets", "configmaps")
_CONTAINERS = ("containers", "initContainers", "ephemeralContainers")
_REFERENCES = {"secrets": ("secret", "secretName"), "configmaps": ("configMap", "name")}  # a stem, and a volume's field
_MOST_SUBPATHS = 32  # of one volume; with more, it counts as mounted whole
_CLOCKS_DIFFER_BY = timedelta(seconds=5)


def used_by(pod: Json) -> frozenset[tuple[str, str]]:
    """The resource and name of what a Pod, or a template of one, mounts or has in its environment."""
    return frozenset((resource, name) for resource, name, _ in _reads(pod))


def _at(value: object, path: str) -> list[Any]:
    return [found for _, found in found_at(value, steps_of(path))]


def _reads(pod: Json) -> Iterator[tuple[str, str, str]]:
    """The resource, name and key of each."""
    containers = [container for part in _CONTAINERS for container in _at(pod, f"spec.{part}[*]")]
    mounted: dict[str, set[str]] = {}
    for mount in _at(containers, "[*].volumeMounts[*]"):
        mounted.setdefault(str(value_at(mount, ("name",))), set()).add(_top_of(value_at(mount, ("subPath",))))
    for resource, (stem, field) in _REFERENCES.items():
        for chosen in _at(containers, f"[*].env[*].valueFrom.{stem}KeyRef"):
            yield from ((resource, str(name), str(chosen.get("key") or EVERY_KEY)) for name in _at(chosen, "name"))
        yield from ((resource, str(name), EVERY_KEY) for name in _at(containers, f"[*].envFrom[*].{stem}Ref.name"))
        for volume in _at(pod, "spec.volumes[*]"):
            # One that nothing mounts may be meant for a container that admission adds.
            tops = mounted.get(str(value_at(volume, ("name",))), {EVERY_KEY})
            for path, name_field in ((stem, field), (f"projected.sources[*].{stem}", "name")):
                for source in _at(volume, path):
                    names = map(str, _at(source, name_field))
                    yield from ((resource, name, key) for name in names for key in _keys_seen(source, tops))


def _top_of(path: object) -> str:
    """The entry of a volume that a path lies in. The kubelet's own links begin with two dots, and lead to all."""
    top = posixpath.normpath(str(path or "")).partition("/")[0]
    return EVERY_KEY if top in ("", ".") or top.startswith("..") else top


def _keys_seen(source: Json, tops: set[str]) -> Collection[str]:
    """Those of a volume's source that show under the mounted entries. With none, the empty key says that it is used."""
    items = _at(source, "items[*]")
    if not items:
        return tops if len(tops) <= _MOST_SUBPATHS else (EVERY_KEY,)
    seen = (item for item in items if EVERY_KEY in tops or _top_of(value_at(item, ("path",))) in tops)
    return [str(value_at(item, ("key",)) or EVERY_KEY) for item in seen] or ("",)


class _Spec(msgspec.Struct, rename="camel", gc=False):
    template: Json = {}
    paused: bool = False
    update_strategy: Json = {}
    reads: dict[str, frozenset[str]] = {}  # the keys, by RESOURCE/NAME
    restarted_for: str = ""

    def __post_init__(self) -> None:
        """The cache holds every workload of the cluster, so it keeps no template."""
        template, self.template = self.template, {}
        found = groupby(sorted(_reads(template)), lambda read: "/".join(read[:2]))
        self.reads = {used: frozenset(key for _, _, key in reads) for used, reads in found}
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
        used = (each.partition("/") for each in self.spec.reads)
        return [Ref(resource, self.metadata.namespace, name) for resource, _, name in used]

    def keys_read(self, used: Ref) -> frozenset[str]:
        """`EVERY_KEY` among them stands for all."""
        return self.spec.reads[f"{used.resource}/{used.name}"]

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
