"""Follows Flux and Argo CD objects from the roots of a repository, and keeps the roots that no other one reaches."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from hedgerow.analysis.files import Found
from hedgerow.analysis.repository import argocd, flux
from hedgerow.analysis.repository.builder import Builder
from hedgerow.analysis.repository.layout import BuildInputs, Layout
from hedgerow.analysis.repository.places import BuildOrigin, BuiltPlace
from hedgerow.analysis.repository.roots import Root, Roots
from hedgerow.analysis.repository.syncs import Key, Known, NotFollowed, Sync, key_of, map_at, merged
from hedgerow.api.labels import GROUP
from hedgerow.errors import UsageError

DEEPEST = 32
MOST_SYNCS = 200_000

_CONSENTS = ((GROUP, "Export"), ("gateway.networking.k8s.io", "ReferenceGrant"))
_FOLLOWED: dict[tuple[str, str], Callable[[Layout, Found, Known], Iterable[Sync | NotFollowed]]] = {
    ("kustomize.toolkit.fluxcd.io", "Kustomization"): flux.kustomization_syncs,
    ("helm.toolkit.fluxcd.io", "HelmRelease"): flux.release_syncs,
    ("fluxcd.controlplane.io", "ResourceSet"): flux.resource_set_syncs,
    ("argoproj.io", "Application"): argocd.application_syncs,
    ("argoproj.io", "ApplicationSet"): argocd.set_syncs,
}


class Gap(Enum):
    BROKEN = auto()  # objects that are in these files could not be read
    PARTIAL = auto()  # a build lacks what cannot be had offline
    ELSEWHERE = auto()  # it was never in these files, or nothing applies it


class Unread(NamedTuple):
    gap: Gap
    message: str


@dataclass
class Applied:
    """What one root puts into one cluster."""

    found: list[Found] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    known: dict[Key, Found] = field(default_factory=dict)
    followed: set[Key] = field(default_factory=set)
    outputs: set[int] = field(default_factory=set)  # their ids, as two syncs may apply the very same
    unapplied: str = ""  # its root, if the files have Flux or Argo CD objects and none leads there


class _Output(NamedTuple):
    found: list[Found]
    unread: list[Unread]


@dataclass(eq=False)
class Walk:
    path: str
    pending: list[tuple[str, Sync]]  # each with its cluster; empty for the root's own
    clusters: defaultdict[str, Applied] = field(default_factory=lambda: defaultdict(Applied))
    reached: set[str] = field(default_factory=set)


def followed(layout: Layout, roots: Roots, builder: Builder) -> list[Walk]:
    """Each file and kustomization is in the walk of whatever applies it, or else in one of its own."""
    follower = _Follower(layout, builder)
    files = {file: layout.objects(file) for file in roots.files}
    siblings: dict[str, dict[Key, Found]] = {}
    starts = [_start(each) for each in roots.built if each.may_hold_syncs]
    for file in (file for file, found in files.items() if any(map(_leads_on, found))):
        starts.append(walk := Walk(file, [("", _of_file(layout, file))]))
        walk.clusters[""].known = siblings.setdefault(os.path.dirname(file), {})
    for file, found in files.items():
        if (known := siblings.get(os.path.dirname(file))) is not None:
            known.update((key_of(each), each) for each in found)
    walks = follower.outermost(starts)
    reached = {path for each in walks for path in (each.path, *each.reached)}

    rest = [_start(each) for each in roots.built if each.path not in reached]
    follower.finish(rest)
    appliers = set(filter(_applies_folders, walks))
    for walk in (each for each in (*rest, *walks) if appliers and each not in appliers):
        walk.clusters[""].unapplied = layout.shown(walk.path)
    by_folder: dict[str, Walk] = {}
    for file in (each for each in (*roots.files, *sorted(roots.unlisted - set(files))) if each not in reached):
        folder = os.path.dirname(file)
        applied = (by_folder.get(folder) or by_folder.setdefault(folder, Walk(folder, []))).clusters[""]
        if file not in roots.unlisted and not (roots.built and any(map(_is_patch, files[file]))):
            applied.found += files[file]
            applied.unread += _broken(layout, file)
        elif not (file not in files and folder in reached):
            applied.unread.append(Unread(Gap.ELSEWHERE, f"{layout.shown(file)} is in no kustomization."))
    homes = {os.path.dirname(applier.path) for applier in appliers if applier.path in files}
    for walk in (each for each in (*by_folder.values(), *rest) if appliers and each.path not in homes):
        if any(_kind(each) in _CONSENTS for each in walk.clusters[""].found):
            message = f"Nothing in these files applies {layout.shown(walk.path)}, but its consents are counted."
            walk.clusters[""].unread.append(Unread(Gap.ELSEWHERE, message))
    return [*by_folder.values(), *rest, *walks]


def _applies_folders(walk: Walk) -> bool:
    return any(kind not in ("HelmRelease", "ResourceSet") for kind, _, _ in walk.clusters[""].followed)


def _start(root: Root) -> Walk:
    return Walk(root.path, [("", root.sync)])


def _of_file(layout: Layout, file: str) -> Sync:
    return Sync(layout.objects(file)[0].place, BuildInputs(resources={file: ""}))


def _kind(found: Found) -> tuple[str, str]:
    return str(found.body.get("apiVersion")).partition("/")[0], str(found.body.get("kind"))


def _leads_on(found: Found) -> bool:
    return _kind(found) in _FOLLOWED and not _is_patch(found)


def _is_patch(found: Found) -> bool:
    """A whole Flux or Argo CD object has a source."""
    sources = {"sourceRef", "chart", "chartRef", "source", "sources", "sourceHydrator", "generators"}
    sources |= {"resources", "resourcesTemplate"}
    return _kind(found) in _FOLLOWED and sources.isdisjoint(map_at(found.body, "spec"))


def _broken(layout: Layout, file: str) -> Iterator[Unread]:
    return (Unread(Gap.BROKEN, each) for each in layout.problems[file])


class _Follower:
    def __init__(self, layout: Layout, builder: Builder) -> None:
        self._layout, self._builder, self._syncs = layout, builder, 0
        self._outputs: dict[bytes, _Output] = {}

    def outermost(self, walks: list[Walk]) -> list[Walk]:
        """Finishes the walks that no other one reaches. Of several that reach each other, the first is kept."""
        self._step(walks)
        for walk in walks:
            self._restart_from_own_sync(walk)
        done, reached = list[Walk](), Counter[str]()
        while walks:
            ahead = {walk: {path for _, sync in walk.pending for path in sync.paths} - {walk.path} for walk in walks}
            covered = set[str]().union(*ahead.values())
            ready = [walk for walk in walks if walk.path not in covered] or walks[:1]
            self.finish(ready)
            done += ready
            reached.update(path for each in ready for path in each.reached - {each.path})
            walks = [walk for walk in walks if walk.pending and walk.path not in reached]
        kept = []
        for walk in reversed(done):
            if reached[walk.path] > 0:
                reached.subtract(walk.reached - {walk.path})
            else:
                kept.append(walk)
        return kept[::-1]

    def finish(self, walks: Sequence[Walk]) -> None:
        for _ in range(DEEPEST):
            self._step(walks)
        for walk in walks:
            for cluster, sync in walk.pending:
                message = f"{sync.by.locate()}: it is nested more than {DEEPEST} deep, the limit. Look for a loop."
                walk.clusters[cluster].unread.append(Unread(Gap.BROKEN, message))
            walk.pending = []

    def _restart_from_own_sync(self, walk: Walk) -> None:
        """After a bootstrap a root applies itself, with patches and variables that its plain build lacks."""
        if own := [sync for cluster, sync in walk.pending if not cluster and walk.path in sync.paths]:
            known = walk.clusters[""].known
            walk.clusters.clear()
            walk.clusters[""] = Applied(known=known, followed={sync.key for sync in own})
            walk.pending = [("", sync) for sync in own]

    def _step(self, walks: Sequence[Walk]) -> None:
        waves = {walk: _take_wave(walk) for walk in walks if walk.pending}
        syncs = [sync for wave in waves.values() for _, sync in wave]
        self._syncs += len(syncs)
        if self._syncs > MOST_SYNCS:
            raise UsageError(f"These files hold more than {MOST_SYNCS:,} syncs, the limit. Name one cluster's folder.")
        # Outside git there is no top but the folder that was named, and kustomize takes bases from anywhere.
        bases = (kustomization.file for sync in syncs for kustomization in sync.inputs.kustomizations)
        self._builder.run((sync.build for sync in syncs if sync.build), os.path.commonpath([self._layout.top, *bases]))
        for walk, taken in waves.items():
            wave = [(*each, self._output(each[1])) for each in taken]
            for cluster, _, output in wave:  # variables may come from a ConfigMap of the same wave
                walk.clusters[cluster].known.update((key_of(each), each) for each in output.found)
            arrived = [(cluster, self._apply(walk, cluster, sync, output)) for cluster, sync, output in wave]
            for cluster, found in arrived:
                for each in filter(_leads_on, found):
                    self._follow(walk, cluster, each)

    def _apply(self, walk: Walk, cluster: str, sync: Sync, output: _Output) -> list[Found]:
        applied, found = walk.clusters[cluster], output.found
        walk.reached |= sync.paths
        if sync.after:
            change = sync.after(applied.known)
            found = [_changed(each, change(each.body)) for each in found]
            applied.known.update((key_of(each), each) for each in found)
        elif id(output) in applied.outputs:
            return []
        applied.outputs.add(id(output))
        applied.found += found
        applied.unread += output.unread
        return found

    def _follow(self, walk: Walk, cluster: str, found: Found) -> None:
        applied, key = walk.clusters[cluster], key_of(found)
        if key in applied.followed:
            return
        applied.followed.add(key)
        for each in _FOLLOWED[_kind(found)](self._layout, found, applied.known):
            if isinstance(each, Sync):
                each.key = key
                walk.pending.append((each.cluster or cluster, each))
            else:
                message = f"{found.place.locate()}: {key[0]} {key[2][:253]} {each.why}."
                applied.unread.append(Unread(Gap.PARTIAL if each.is_problem else Gap.ELSEWHERE, message))

    def _output(self, sync: Sync) -> _Output:
        key = msgspec.json.encode((sync.build or list(sync.inputs.resources), sync.namespace))
        if key not in self._outputs:
            self._outputs[key] = self._built(sync)
        return self._outputs[key]

    def _built(self, sync: Sync) -> _Output:
        layout, build = self._layout, sync.build
        if build is None:
            return self._as_written(sync, [])
        if program := self._builder.lacks(build):
            what = "charts are not read" if program == "helm" else "overlays are read without their patches"
            return self._as_written(sync, [f"{program} is not on the PATH, so {what}. Install it, or pass --no-build."])
        built = self._builder.result(build)
        if built.failure:
            return self._as_written(sync, [f"{layout.shown(build.folder)} cannot be built: {built.failure}"])
        origin = BuildOrigin(layout, sync.by, sync.inputs.kustomizations, sync.patches, sync.values)
        return _Output(
            [
                Found(body, BuiltPlace(body, file if layout.may_read(file) else "", origin), sync.namespace, True)
                for body, file in built.objects
            ],
            [Unread(Gap.PARTIAL, f"{layout.shown(file)} is built without {what}.") for file, what in built.left_out],
        )

    def _as_written(self, sync: Sync, failures: list[str]) -> _Output:
        output = _Output([], [Unread(Gap.BROKEN, failure) for failure in failures])
        for file, namespace in sync.inputs.resources.items():
            for body, place, *_ in self._layout.objects(file):
                body = merged(body, {"metadata": {"namespace": namespace}}) if namespace else body
                output.found.append(Found(body, place, sync.namespace, is_built=bool(sync.after)))
            output.unread.extend(_broken(self._layout, file))
        return output


def _take_wave(walk: Walk) -> list[tuple[str, Sync]]:
    """A sync that lacks its variables waits, as in Flux, for as long as others can go ahead."""
    ready, waiting = list[tuple[str, Sync]](), list[tuple[str, Sync]]()
    for cluster, sync in walk.pending:
        is_ready = all(key in walk.clusters[cluster].known for key in sync.needs)
        (ready if is_ready else waiting).append((cluster, sync))
    walk.pending = waiting if ready else []
    return ready or waiting


def _changed(found: Found, body: dict[str, object]) -> Found:
    place = found.place._replace(body=body) if isinstance(found.place, BuiltPlace) else found.place
    return found._replace(body=body, place=place)
