"""What would go, stay and break if a team's tree were deleted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from hedgerow.analysis.crossings import crossings
from hedgerow.api.argocd import ArgoProject, ArgoProjectSpec
from hedgerow.api.argocd_types import AppProject
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.labels import PARENT, TEAM
from hedgerow.api.paths import value_at
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.names import places_naming
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.crossing import Crossing, namespace_of
from hedgerow.model.hierarchy import hierarchy_state, levels_below
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.teams import project_spec

CLAIMS, VOLUMES = "persistentvolumeclaims", "persistentvolumes"


class Volume(NamedTuple):
    claim: Ref
    size: str
    reclaim_policy: str  # Delete, Retain or Unknown; empty for a claim that is not bound


class Offboarding(NamedTuple):
    levels: list[list[Meta]]  # the namespaces that go, the deepest first
    kept: list[str]
    volumes: list[Volume]
    breaks: list[Crossing]
    projects: list[Ref]
    workloads: Sequence[Ref] = ()
    received: Sequence[Crossing] = ()  # values that the team has seen, and their owners may want to rotate
    named_by: Sequence[tuple[Ref, str]] = ()  # what stays, and which of the team's namespaces it names
    offers: Sequence[Ref] = ()  # the ClusterExports that were made with the team, and are for it alone

    @property
    def namespaces(self) -> list[str]:
        return [each.name for level in self.levels for each in level]

    def as_json(self) -> Json:
        return {
            "namespaces": self.namespaces,
            "kept": self.kept,
            "volumes": [
                {"claim": volume.claim._asdict(), "size": volume.size, "reclaimPolicy": volume.reclaim_policy}
                for volume in self.volumes
            ],
            "workloads": [workload._asdict() for workload in self.workloads],
            "breaks": [each.as_json() for each in self.breaks],
            "received": [crossing.as_json() for crossing in self.received],
            "namedBy": [{"object": ref._asdict(), "namespace": name} for ref, name in self.named_by],
            "clusterExports": [offer._asdict() for offer in self.offers],
            "projects": [project._asdict() for project in self.projects],
        }


def offboarding(snapshot: MemorySnapshot, name: str, delete_kept: bool) -> Offboarding:
    """As in a cascade, a namespace that is to be kept spares all below it."""
    root = snapshot.get(Namespace, "", name)
    levels: list[list[Meta]] = [[root.metadata]] if root else []
    kept: set[str] = set()
    for level in levels_below(snapshot, name) if root else ():
        for each in level:
            is_spared = not hierarchy_state(each).deletes or each.labels[PARENT] in kept
            if is_spared and not (delete_kept or each.deletion_timestamp):
                kept.add(each.name)
        levels.insert(0, sorted((each for each in level if each.name not in kept), key=lambda each: each.name))
    going = {each.name for level in levels for each in level}
    breaks = [
        crossing
        for crossing in crossings(snapshot, lambda way: way.breaks_receiver)
        if (crossing.is_active or not crossing.outcome.failed)
        and namespace_of(crossing.source) in going
        and namespace_of(crossing.target) not in going
    ]
    volumes = [_volume(snapshot, ref, body) for ref, body in snapshot.everything(CLAIMS) if ref.namespace in going]
    projects, team = list(_projects(snapshot, name)), going | kept
    received = [
        crossing
        for crossing in crossings(snapshot, lambda way: way.carries_value)
        if crossing.is_active and namespace_of(crossing.target) in team and namespace_of(crossing.source) not in team
    ]
    naming_it = ((ref, member) for member in going for ref in places_naming(snapshot, member))
    labelled = (offer for offer in snapshot.every(ClusterExport) if offer.metadata.labels.get(TEAM) == name)
    offers = [offer.ref for offer in labelled if offer.spec.to == NamespaceSet(subtree_of=(name,))]
    leaving = {*projects, *offers}
    named_by = sorted((ref, member) for ref, member in naming_it if ref.namespace not in going and ref not in leaving)
    return Offboarding(
        list(filter(None, levels)), sorted(kept), volumes, breaks, projects, (), received, named_by, offers
    )


def _volume(snapshot: MemorySnapshot, claim: Ref, body: Json) -> Volume:
    size = value_at(body, ("status", "capacity", "storage")) or value_at(
        body, ("spec", "resources", "requests", "storage")
    )
    if not (bound := value_at(body, ("spec", "volumeName"))):
        return Volume(claim, str(size), "")
    policy = value_at(snapshot.raw(Ref(VOLUMES, "", str(bound))), ("spec", "persistentVolumeReclaimPolicy"))
    return Volume(claim, str(size), str(policy or "Unknown"))


def _projects(snapshot: MemorySnapshot, name: str) -> Iterator[Ref]:
    """Only a project that covers this tree and nothing else. The ArgoProject, by which it is known, goes last."""
    project = snapshot.get(ArgoProject, snapshot.settings.argocd.namespace, name)
    if project and project.spec == msgspec.convert(project_spec(name), ArgoProjectSpec):
        yield from (project.ref._replace(resource=AppProject.resource), project.ref)
