"""What a repository's files are for: which are kustomizations and charts, and which files those name."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hedgerow.analysis.files import Found, Written, documents_in, objects_in
from hedgerow.kube.objects import Json
from hedgerow.render.worker.kustomization import NAMES, REMOTE, RESOURCE_LISTS, fields_of, is_inline, paths_in

CHART = "Chart.yaml"


class Kustomization(NamedTuple):
    file: str
    document: Json
    place: Written


@dataclass
class BuildInputs:
    """All that a build reads, as absolute paths."""

    kustomizations: list[Kustomization] = field(default_factory=list)  # the outermost first
    resources: dict[str, str] = field(default_factory=dict)  # each file, with the namespace that it is given
    others: set[str] = field(default_factory=set)  # patches, what generators read, and the folders of charts

    @property
    def paths(self) -> set[str]:
        return {
            *(os.path.dirname(kustomization.file) for kustomization in self.kustomizations),
            *self.resources,
            *self.others,
        }


class Layout:
    """Paths are absolute, with links to folders resolved. Each file is read once, when it is first needed."""

    def __init__(
        self, top: str, is_git: bool, remotes: Callable[[], set[str]], shown: Callable[[str], str], namespace: str
    ) -> None:
        self.top, self.is_git, self.shown = top, is_git, shown
        self.namespace = namespace  # of the command line
        self.remotes = cache(remotes)
        self.problems: dict[str, list[str]] = {}  # by file; they count only if the file is used as it stands
        self._documents: dict[str, list[tuple[Any, Written]]] = {}
        self._files: dict[str, str] = {}  # by how they are shown
        self.kustomization = cache(self._kustomization)
        self.objects = cache(self._objects)
        self.named_by = cache(self._named_by)
        self.may_read = cache(self._may_read)

    def documents(self, file: str) -> list[tuple[Any, Written]]:
        if file not in self._documents:
            problems = self.problems.setdefault(file, [])
            self._files[self.shown(file)] = file
            if self.may_read(file):
                self._documents[file] = list(documents_in(Path(file), self.shown(file), problems, quietly=True))
            else:
                self._documents[file] = []
                problems.append(f"{self.shown(file)} leads out of the repository. Remove the link.")
        return self._documents[file]

    def file_shown_as(self, shown: str) -> str:
        """Empty unless its documents were read."""
        return self._files.get(shown, "")

    def inside(self, *parts: str) -> str | None:
        """A path of a Flux or Argo CD object, which starts from the top even if it starts with a slash."""
        path = real_path(self.top, *(part.lstrip("/") for part in parts))
        return path if is_within(path, self.top) and os.path.exists(path) else None

    def is_chart(self, folder: str) -> bool:
        return os.path.isfile(os.path.join(folder, CHART))

    def inputs(self, paths: Iterable[str], namespace: str = "") -> BuildInputs:
        """Of a kustomization that lists these files and folders."""
        found, seen = BuildInputs(), set[str]()
        pending = [(each, namespace) for each in paths]
        for path, given in pending:
            if path in seen or not self.may_read(os.path.dirname(path) if os.path.isfile(path) else path):
                continue
            seen.add(path)
            if os.path.isfile(path):
                found.resources[path] = given
            elif own := self.kustomization(path):
                found.kustomizations.append(own)
                listed, others = self.named_by(path)
                pending += ((each, given or str(own.document.get("namespace") or "")) for each in listed)
                found.others.update(others)
        return found

    def _may_read(self, path: str) -> bool:
        """Outside git there is no top to stay below. A checkout's own .git may hold the token that fetched it."""
        real = real_path(path)
        return not self.is_git or (is_within(real, self.top) and not is_within(real, os.path.join(self.top, ".git")))

    def _objects(self, file: str) -> list[Found]:
        return [each for document, place in self.documents(file) for each in objects_in(document, place)]

    def _kustomization(self, folder: str) -> Kustomization | None:
        """A Flux object in a file of that name is none."""
        for file in filter(os.path.isfile, (os.path.join(folder, name) for name in NAMES)):
            document, place = next(iter(self.documents(file)), ({}, Written(self.shown(file), 1, "")))
            if not (isinstance(document, dict) and "spec" in document):
                return Kustomization(file, document if isinstance(document, dict) else {}, place)
        return None

    def _named_by(self, folder: str) -> tuple[list[str], list[str]]:
        """What its kustomization lists as resources, and all else that it names."""
        own = self.kustomization(folder)
        named = [(key in RESOURCE_LISTS, text) for key, text in paths_in(own.document if own else {})]
        named += [(False, text) for text in _plugin_inputs(own.document if own else {})]
        paths = [(is_listed, real_path(folder, text)) for is_listed, text in named if not REMOTE.search(text)]
        allowed = [(is_listed, path) for is_listed, path in paths if self.may_read(path)]
        return [path for is_listed, path in allowed if is_listed], [
            path for is_listed, path in allowed if not is_listed
        ]


def _plugin_inputs(document: Json) -> Iterator[str]:
    fields = dict(fields_of(document))
    home = dict(fields_of(fields.get("helmglobals"))).get("charthome") or "charts"
    for key in ("generators", "transformers", "validators", "helmcharts"):
        for each in listed if isinstance(listed := fields.get(key), list) else ():
            if isinstance(each, dict):
                name = each.get("name")
                yield from (f"{home}/{name}", f"{home}/{name}-{each.get('version')}/{name}")
            elif isinstance(each, str) and not is_inline(each):
                yield each


def real_path(*parts: str) -> str:
    """Of text from a manifest, which may hold what no file's name can."""
    return os.path.realpath(re.sub("[\0\ud800-\udc7f\udd00-\udfff]", "?", os.path.join(*parts)))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")
