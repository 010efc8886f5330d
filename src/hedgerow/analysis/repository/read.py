"""Manifests from files, folders and standard input. What cannot be read is named, and the rest is still read."""

import json
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from hedgerow.analysis.files import (
    SUFFIXES,
    Found,
    Manifest,
    Progress,
    checked,
    definitions_in,
    files_below,
    read_named,
)
from hedgerow.analysis.repository import git
from hedgerow.analysis.repository.builder import Builder, Programs
from hedgerow.analysis.repository.clusters import ClusterPart, DescribedCluster, cluster_folders, clusters_of
from hedgerow.analysis.repository.follow import Applied, Gap, Unread, followed
from hedgerow.analysis.repository.layout import CHART, Layout, is_within
from hedgerow.analysis.repository.roots import roots_among
from hedgerow.analysis.repository.syncs import text_at
from hedgerow.errors import UsageError
from hedgerow.kube.documents import STANDARD_INPUT
from hedgerow.render.worker.kustomization import NAMES

_VARIABLE_NAMESPACE = re.compile(r'[nN]amespace": "[\w-]*\$\{')


@dataclass
class Reading:
    parts: list[ClusterPart] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)

    @property
    def manifests(self) -> list[Manifest]:
        return [manifest for part in self.parts for manifest in part.manifests]

    @property
    def problems(self) -> list[str]:
        return [each.message for each in self.unread if each.gap is not Gap.ELSEWHERE]

    @property
    def elsewhere(self) -> list[str]:
        return [each.message for each in self.unread if each.gap is Gap.ELSEWHERE]

    def clusters(self) -> list[DescribedCluster]:
        return clusters_of(self.parts, cluster_folders(self.parts))


class ReadingOptions(NamedTuple):
    namespace: str  # for the objects that name none
    programs: Programs | None  # None: nothing is built or followed
    progress: Progress = lambda title, done, total: None


class _Given(NamedTuple):
    path: Path  # as the user spelled it
    real: str  # where its files are, which for a revision is elsewhere
    top: str  # of its repository
    checkout: Path | None  # the top of the user's git work tree
    may_be_empty: bool = False


_Raw = tuple[str, str, Applied]  # where it starts, its destination, and what it holds


def read_paths(paths: Sequence[Path], options: ReadingOptions) -> Reading:
    return _read([_given(path) for path in paths], options)


@contextmanager
def at_revision(paths: Sequence[Path], revision: str, options: ReadingOptions) -> Iterator[Reading]:
    """A path that the revision lacks holds nothing. Places can be asked for their lines until this ends."""
    tops = {git.top_of(path) if str(path) != STANDARD_INPUT else None for path in paths}
    if (top := tops.pop()) is None or tops:
        raise UsageError("A revision takes paths that are all in one git repository. To compare folders, use --base.")
    with tempfile.TemporaryDirectory(prefix="hedgerow-") as scratch:
        git.check_out(top, revision, copy := Path(scratch).resolve() / "tree")
        named = (path.parent if path.name in (*NAMES, CHART) else path for path in paths)
        reals = {each: Path(os.path.realpath(copy / each.resolve().relative_to(top))) for each in named}
        present = {each: real for each, real in reals.items() if real.exists() and real.is_relative_to(copy)}
        yield _read([_Given(each, str(real), str(copy), top, True) for each, real in present.items()], options)


def _given(path: Path) -> _Given:
    real = str(path) if str(path) == STANDARD_INPUT else os.path.realpath(path)
    if path.name in (*NAMES, CHART) and path.is_file():
        path, real = path.parent, os.path.realpath(path.parent)
    top = git.top_of(path) if os.path.isdir(real) else None
    return _Given(path, real, str(top or real), top)


def _read(given: Sequence[_Given], options: ReadingOptions) -> Reading:
    raw: list[_Raw] = []
    folders = [each for each in given if os.path.isdir(each.real)]
    by_top: dict[str, list[_Given]] = {}
    for folder in folders:
        by_top.setdefault(folder.top, []).append(folder)
    for each in dict.fromkeys(given):
        if each not in folders:
            problems: list[str] = []
            found = read_named(Path(each.real) if each.checkout else each.path, problems, each.path)
            raw.append(("", "", Applied(found, [Unread(Gap.BROKEN, text) for text in problems])))
        elif each.top in by_top:
            try:
                raw += _of_folders(by_top.pop(each.top), options)
            except RecursionError:
                raise UsageError(f"Something in {each.path} is nested too deeply. --no-build names the file.") from None
            except UnicodeEncodeError:
                raise UsageError(f"A name in {each.path} is not UTF-8. Rename it, or pass --no-build.") from None
    start = os.path.commonpath([folder.real for folder in folders]) if folders else ""
    return _checked(raw, start, options.namespace)


def _of_folders(given: Sequence[_Given], options: ReadingOptions) -> Iterator[_Raw]:
    first, problems = given[0], list[str]()
    remotes: Callable[[], set[str]] = partial(git.remote_names, first.checkout) if first.checkout else set
    layout = Layout(first.top, first.checkout is not None, remotes, partial(_shown, given), options.namespace)
    files: dict[str, None] = {}
    for each in given:
        files |= dict.fromkeys(below := files_below(each.real, problems))
        if not (below or each.may_be_empty):
            problems.append(f"{each.path} holds no file whose name ends in {', '.join(SUFFIXES)}.")
    yield "", "", Applied(unread=[Unread(Gap.BROKEN, problem) for problem in problems])
    if options.programs is None:
        found = [each for file in files for each in layout.objects(file)]
        yield "", "", Applied(found, [Unread(Gap.BROKEN, each) for file in files for each in layout.problems[file]])
        return
    roots = roots_among(layout, list(files), options.progress)
    for walk in followed(layout, roots, Builder(options.programs, options.progress)):
        yield from ((walk.path, destination, applied) for destination, applied in walk.clusters.items())


def _shown(given: Sequence[_Given], file: str) -> str:
    """As the user would name that file, which a Flux or Argo CD object may have led to from outside the paths."""
    if holder := next((each for each in given if is_within(file, each.real)), None):
        shown = os.path.normpath(f"{holder.path}/{file[len(holder.real) :]}")
    else:
        first = given[0]
        shown = os.path.join(first.checkout, os.path.relpath(file, first.top)) if first.checkout else file
        shown = shown if first.path.is_absolute() else os.path.relpath(shown)
    return shown.encode(errors="replace").decode()


def _checked(raw: Sequence[_Raw], start: str, namespace: str) -> Reading:
    defined = definitions_in(each for *_, applied in raw for each in applied.found)
    reading, problems, unread = Reading(), list[str](), dict[Unread, None]()
    results: dict[int, Manifest | None] = {}  # several clusters may share an object

    def manifest_of(found: Found) -> Manifest | None:
        if id(found) not in results:
            results[id(found)] = checked(found, namespace, defined, problems)
        return results[id(found)]

    for path, destination, applied in raw:
        if applied.unapplied and len(kept := list(filterfalse(_lacks_variables, applied.found))) < len(applied.found):
            message = f"Nothing in these files applies {applied.unapplied}, so its objects with variables are left out."
            applied = replace(applied, found=kept, unread=[*applied.unread, Unread(Gap.ELSEWHERE, message)])
        unread |= dict.fromkeys(applied.unread)
        manifests = list(filter(None, map(manifest_of, applied.found)))
        steps = Path(path).relative_to(start).parts if path else ()
        is_complete = not applied.unread and len(manifests) == len(applied.found)
        if manifests or not (steps or is_complete):
            reading.parts.append(ClusterPart(steps, destination, manifests, is_complete))
    reading.unread = list(unread | dict.fromkeys(Unread(Gap.BROKEN, problem) for problem in problems))
    return reading


def _lacks_variables(found: Found) -> bool:
    return "${" in text_at(found.body, "metadata.name") or bool(_VARIABLE_NAMESPACE.search(json.dumps(found.body)))
