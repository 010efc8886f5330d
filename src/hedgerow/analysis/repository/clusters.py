"""Which objects meet in one cluster. Files do not say, so folders' names and repeated objects decide."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hedgerow.analysis.files import Manifest
from hedgerow.kube.objects import CRDS, Namespace, Ref

_PARENTS_OF_CLUSTERS = ("clusters", "overlays", "envs", "environments")
_ROUNDS = 3

Steps = tuple[str, ...]


class ClusterPart(NamedTuple):
    """What one folder or file, with all that it leads to, applies to one cluster."""

    path: Steps
    destination: str  # of a Flux or Argo CD object that names another cluster
    manifests: list[Manifest]
    is_complete: bool = True


@dataclass(eq=False)
class DescribedCluster:
    name: str  # empty for what belongs to no cluster in particular
    own: list[Manifest]
    above: list["DescribedCluster"] = field(default_factory=list)  # whose objects it has too
    below: list["DescribedCluster"] = field(default_factory=list, repr=False)  # those that have its objects
    is_complete: bool = True
    is_destination: bool = False

    @property
    def manifests(self) -> list[Manifest]:
        return [each for cluster in (*self.above, self) for each in cluster.own]


def cluster_folders(parts: Iterable[ClusterPart]) -> set[Steps]:
    """A folder is a cluster's if its parent is named like `clusters`, or if a sibling holds mostly the same objects."""
    local = [part for part in parts if not part.destination]
    folders = set()
    for path in (each.path for each in local):
        depth = next((index + 2 for index, name in enumerate(path[:-1]) if name.lower() in _PARENTS_OF_CLUSTERS), 0)
        if depth and not path[depth - 1].lower().endswith((".yaml", ".yml", ".json")):
            folders.add(path[:depth])
    for _ in range(_ROUNDS if len(local) > 1 else 0):
        if not (found := _alternatives(local, folders) - folders):
            break
        folders |= found
    return folders


def _alternatives(parts: Sequence[ClusterPart], folders: set[Steps]) -> set[Steps]:
    first: dict[tuple[Steps, Ref], int] = {}
    sizes, found = list[int](), set[Steps]()
    for index, part in enumerate(parts):
        name = _name(part, folders)
        refs = {manifest.ref for manifest in part.manifests if manifest.ref.resource not in (Namespace.resource, CRDS)}
        sizes.append(len(refs))
        shared = Counter(other for ref in refs if (other := first.setdefault((name, ref), index)) != index)
        for other, count in shared.most_common(1):
            if 2 * count >= max(len(refs), sizes[other]):
                one, two = part.path, parts[other].path
                depth = next(
                    (i for i, pair in enumerate(zip(one, two, strict=False)) if pair[0] != pair[1]),
                    min(len(one), len(two)),
                )
                found.update(each[: depth + 1] for each in (one, two) if len(each) > depth)
    return found


def _name(part: ClusterPart, folders: set[Steps]) -> Steps:
    if part.destination:
        return (part.destination,)
    return tuple(name for index, name in enumerate(part.path) if part.path[: index + 1] in folders)


def clusters_of(
    parts: Sequence[ClusterPart], folders: set[Steps], also: Iterable[ClusterPart] = ()
) -> list[DescribedCluster]:
    """The clusters of the parts in `also` are listed too, so that two revisions have the same ones."""
    groups: dict[Steps, list[ClusterPart]] = {}
    for part in (*(each._replace(manifests=[], is_complete=True) for each in also), *parts):
        groups.setdefault(_name(part, folders), []).append(part)
    found: dict[Steps, DescribedCluster] = {}
    for name, some in sorted(groups.items()) or [((), [])]:
        is_destination = any(each.destination for each in some)
        above = [] if is_destination else [found[name[:depth]] for depth in range(len(name)) if name[:depth] in found]
        is_complete = all(each.is_complete for each in some) and all(each.is_complete for each in above)
        own = [manifest for each in some for manifest in each.manifests]
        found[name] = DescribedCluster("/".join(name), own, above, [], is_complete, is_destination)
        for each in above:
            each.below.append(found[name])
    return list(found.values())
