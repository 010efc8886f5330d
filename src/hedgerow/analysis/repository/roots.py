"""The parts of a repository that no kustomization or chart includes, from which reading starts."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hedgerow.analysis.files import LARGEST_FILE, Progress, Written, files_below
from hedgerow.analysis.repository.layout import CHART, BuildInputs, Layout, is_within
from hedgerow.analysis.repository.syncs import Sync, text_at, values_in
from hedgerow.kube.documents import Unreadable, read_bytes
from hedgerow.model.builds import Build, Release
from hedgerow.render.worker.kustomization import NAMES

_OF_A_CHART = ("templates", "charts", "crds")
_CONTROLLERS = re.compile(rb"(kustomize|helm)\.toolkit\.fluxcd\.io/|argoproj\.io/v1alpha1")


@dataclass
class Root:
    path: str  # the folder of a kustomization or a chart, or a file
    sync: Sync
    may_hold_syncs: bool


@dataclass
class Roots:
    built: list[Root]
    files: list[str]  # that nothing names
    unlisted: set[str]  # those of them that lie among a kustomization's files, and components that nothing uses


def roots_among(layout: Layout, files: Sequence[str], progress: Progress) -> Roots:
    charts = {os.path.dirname(file) for file in files if file.endswith(f"/{CHART}")}
    in_charts = {f"{chart}/{each}" for chart in charts for each in _OF_A_CHART}

    @cache
    def is_in_chart(folder: str) -> bool:
        return folder in in_charts or (folder != "/" and is_in_chart(os.path.dirname(folder)))

    files = [file for file in files if not is_in_chart(os.path.dirname(file))] if charts else files
    folders = dict.fromkeys(os.path.dirname(file) for file in files if os.path.basename(file) in NAMES)
    own = {folder: found for folder in folders if (found := layout.kustomization(folder))}
    named = {path for folder in own for paths in layout.named_by(folder) for path in paths if path != folder}
    taken = named | {each.file for each in own.values()} | {f"{chart}/{CHART}" for chart in charts}
    loose = [file for file in files if file not in taken]
    for number, file in enumerate(loose):
        progress("Reading", number, len(loose))
        layout.objects(file)

    mentions = cache(_mentions_a_controller)
    built, unlisted = [], set[str]()
    for folder in _outermost(layout, list(own), named):
        if own[folder].document.get("kind") == "Component":
            unlisted.add(own[folder].file)
        elif set(own[folder].document) - {"apiVersion", "kind"} or layout.problems[own[folder].file]:
            inputs = layout.inputs([folder])
            built.append(
                Root(folder, Sync(own[folder].place, inputs, Build(folder)), any(map(mentions, inputs.resources)))
            )
    used = {
        each
        for each in charts & set(own)
        if any(is_within(path, f"{each}/templates") for path in layout.named_by(each)[0])
    }
    used |= {
        each for each in charts & set(own) if each in layout.named_by(each)[1] or not os.path.isdir(f"{each}/templates")
    }
    built += _charts(layout, sorted(each for each in charts - named - used if not is_in_chart(each)))
    busy = {os.path.dirname(each) for each in named if os.path.isfile(each)}
    busy |= {folder for folder in own if any(layout.named_by(folder))}
    # An encrypted file is usually named by the plugin that decrypts it, and not by the kustomization.
    beside = (each for each in loose if os.path.dirname(each) in busy)
    unlisted |= {each for each in beside if any("sops" not in found.body for found in layout.objects(each))}
    return Roots(built, loose, unlisted)


def _outermost(layout: Layout, folders: list[str], named: set[str]) -> Iterator[str]:
    """The kustomizations that no other names, and one of each loop, whose build then says what is wrong."""
    left = set(folders)
    for folder in sorted(folders, key=lambda each: each in named):
        if folder in left:
            yield folder
            pending = [folder]
            while pending:
                if (path := pending.pop()) in left:
                    left.remove(path)
                    pending += (each for some in layout.named_by(path) for each in some)


def _charts(layout: Layout, folders: list[str]) -> Iterator[Root]:
    """As `helm template` builds one, with its own values."""
    for folder in folders:
        file = os.path.join(folder, CHART)
        chart, place = next(iter(layout.documents(file)), ({}, Written(layout.shown(file), 1, "")))
        if text_at(chart, "type") != "library":
            name = re.sub("[^a-z0-9]+", "-", text_at(chart, "name").lower())[:53].strip("-") or "release-name"
            build = Build(folder, release=Release(name, layout.namespace))
            sync = Sync(place, BuildInputs(), build, values=values_in(layout, [os.path.join(folder, "values.yaml")]))
            yield Root(folder, sync, any(map(_mentions_a_controller, files_below(f"{folder}/templates", []))))


def _mentions_a_controller(file: str) -> bool:
    with suppress(Unreadable):
        return bool(_CONTROLLERS.search(read_bytes(Path(file), LARGEST_FILE).replace(b"\0", b"")))
    return False
