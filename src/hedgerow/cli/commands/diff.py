"""hedgerow diff"""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from typer import Argument, Option

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.diff import Difference, changed, difference, settled
from hedgerow.analysis.files import Manifest
from hedgerow.analysis.refusals import caller_of, refusals
from hedgerow.analysis.repository.clusters import DescribedCluster, cluster_folders, clusters_of
from hedgerow.analysis.repository.follow import Gap
from hedgerow.analysis.repository.read import Reading, at_revision, read_paths
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.inputs import Inputs, note, progress_bar, read_crossing_inputs
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DEFAULT_NAMESPACE, Build, OperatorNamespace, Values
from hedgerow.cli.output import Format, print_value, styled
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import MODELS
from hedgerow.model.conditions import counted
from hedgerow.model.memory import MemorySnapshot


class DiffFormat(StrEnum):
    JSON = "json"
    YAML = "yaml"
    MARKDOWN = "markdown"


# GitHub takes comments of up to 65,536 characters. Two blocks can be full, and a fence can be as long as a line.
_LONGEST_BLOCK = 28_000
_LONGEST_LINE = 1000


class Sides(NamedTuple):
    """What is compared with what."""

    base: Sequence[Path]
    base_revision: str | None
    revision: str | None
    delete: bool
    offline: bool


class _Change(NamedTuple):
    """To one cluster."""

    cluster: str
    old: list[Manifest]
    applied: list[Manifest]
    removed: set[Ref]

    def simulated(self, snapshot: MemorySnapshot, offline: bool) -> tuple[MemorySnapshot, MemorySnapshot]:
        before = settled(snapshot, offline, self.applied)
        return before, changed(before, self.applied, self.removed, offline)


@dataclass
class _Result:
    clusters: dict[str, Difference] = field(default_factory=dict)
    author: str = ""  # whose rights were checked
    about_rights: str = ""
    elsewhere: list[str] = field(default_factory=list)

    @property
    def total(self) -> Difference:
        return Difference.total(self.clusters.values())

    @property
    def notes(self) -> list[str]:
        unread = f"Not read, and so not compared: {counted(len(self.elsewhere), 'source or file', 'sources or files')}."
        return [self.about_rights, *([unread] if self.elsewhere else [])]


@connected
def command(
    connection: Connection,
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", show_default=False, help="Files, folders, or - for standard input.")
    ],
    base: Annotated[
        list[Path] | None, Option(help="Their previous version. What is only there counts as deleted.")
    ] = None,
    base_revision: Annotated[
        str | None, Option(help="A git revision of the same paths, to compare with instead of the cluster.")
    ] = None,
    revision: Annotated[str | None, Option(help="Read the paths at this git revision, not as they are now.")] = None,
    delete: Annotated[bool, Option("--delete", help="As if they were deleted, not applied.")] = False,
    offline: Annotated[bool, Option("--offline", help="Use no cluster: --base is all there is.")] = False,
    output: Annotated[DiffFormat | None, Option("--output", "-o", help="Print data, or Markdown for a review.")] = None,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Say what applying these manifests would grant and withdraw. Exits 1 if anything.

    Example: hedgerow diff . --base-revision origin/main -o markdown
    """
    sides = Sides(base or [], base_revision, revision, delete, offline)
    run_diff(Inputs(connection, paths, operator_namespace, values, build), sides, output and output.value)


def run_diff(inputs: Inputs, sides: Sides, output: str | None) -> None:
    if sides.delete and sides.base and not sides.offline:
        raise UsageError("--delete takes --base only with --offline. Leave one of them out.")
    if sides.base_revision and (sides.base or sides.delete):
        raise UsageError("--base-revision takes the place of --base and --delete. Leave them out.")
    with ExitStack() as checkouts:
        old, new = _read(inputs, sides, checkouts, output)
        result = _Result(elsewhere=new.elsewhere)
        changes = _changes(old, new, sides.delete)
        if sides.offline or sides.base_revision:
            _compare_files(inputs, changes, sides.offline, result)
        else:
            _compare_with_cluster(inputs, _for_one_cluster(old, new, sides.delete), result)
    _print(result, inputs.problems, output)
    inputs.finish(result.total.changes_anything)


def _read(inputs: Inputs, sides: Sides, checkouts: ExitStack, output: str | None) -> tuple[Reading, Reading]:
    with progress_bar() as progress:
        options = inputs.options(progress)

        def read(paths: Sequence[Path], revision: str | None) -> Reading:
            if revision:
                return checkouts.enter_context(at_revision(paths, revision, options))
            return read_paths(paths, options)

        old = read(inputs.paths if sides.base_revision else sides.base, sides.base_revision)
        new = read(inputs.paths, sides.revision)
    before = {_cause(problem): problem for problem in old.problems}
    now = set(map(_cause, new.problems))
    inputs.problems += [*new.problems, *(f"In the base: {text}" for cause, text in before.items() if cause not in now)]
    if any(path.gap is Gap.BROKEN and _cause(path.message) not in before for path in new.unread):
        if output == "markdown":
            typer.echo("\n".join(_markdown("This cannot be compared.", [], inputs.problems, [])))
        inputs.finish(failed=True)  # an object that can no longer be read would count as deleted
    return old, new


def _cause(problem: str) -> str:
    """The same for the same fault in another checkout."""
    return re.sub(r", line \d+|[^\s/]*/", "", problem)


def _clusters(old: Reading, new: Reading) -> Iterator[tuple[DescribedCluster, DescribedCluster]]:
    folders = cluster_folders(old.parts) | cluster_folders(new.parts)
    sides = clusters_of(old.parts, folders, new.parts), clusters_of(new.parts, folders, old.parts)
    return (pair for pair in zip(*sides, strict=True) if not pair[1].below)


def _change(cluster: str, old: list[Manifest], new: list[Manifest], delete: bool) -> _Change:
    named = {manifest.ref for manifest in new}
    return _Change(cluster, old, [] if delete else new, named if delete else {manifest.ref for manifest in old} - named)


def _changes(old: Reading, new: Reading, delete: bool) -> Iterator[_Change]:
    for before, after in _clusters(old, new):
        were, are = before.manifests, after.manifests
        if delete or {cluster.ref: cluster.body for cluster in were} != {cluster.ref: cluster.body for cluster in are}:
            yield _change(after.name, were, are, delete)


def _for_one_cluster(old: Reading, new: Reading, delete: bool) -> _Change:
    """Folders that are named like clusters may still all be meant for this one, if they repeat no object."""
    local = [after for _, after in _clusters(old, new) if not after.is_destination]
    owners: dict[Ref, Manifest] = {}
    for manifests in (
        {manifest.ref: manifest for manifest in cluster.manifests} for cluster in local if len(local) > 1
    ):
        if any(owners.setdefault(ref, manifest).body != manifest.body for ref, manifest in manifests.items()):
            names = ", ".join(name.name for name in local[:8])
            raise UsageError(
                f"These files describe several clusters ({names}). Name the folder of the one that you are connected "
                "to, or compare files alone with --offline or --base-revision."
            )
    remote = sorted({part.destination for part in new.parts} - {""})
    if remote:
        note(f"What Flux or Argo CD sends to other clusters is left out: {', '.join(remote[:8])}.")
    were, are = ([one for part in side.parts if not part.destination for one in part.manifests] for side in (old, new))
    return _change("", were, are, delete)


def _compare_files(inputs: Inputs, changes: Iterator[_Change], offline: bool, result: _Result) -> None:
    listed, refused = list(changes), dict[str, None]()
    why_not = "--offline uses no cluster" if offline else "the change is to several clusters, or to none"
    with progress_bar("Comparing") as progress:
        for number, change in enumerate(listed):
            progress("Comparing", number, len(listed))
            before, after = change.simulated(inputs.snapshot_of(change.old), offline=True)
            result.clusters[change.cluster] = difference(before, after, change.applied)
            found = None
            if not offline and len(listed) == 1:
                try:
                    found = with_client(inputs.connection, partial(_as_caller, before, after, change, result))
                except HedgerowError as error:
                    why_not = f"no cluster answered: {str(error).rstrip('.')}"
            refused |= dict.fromkeys(asyncio.run(refusals(before, after, change.applied)) if found is None else found)
    inputs.problems += refused
    result.about_rights = result.about_rights or f"The author's rights were not checked, as {why_not}."


def _compare_with_cluster(inputs: Inputs, change: _Change, result: _Result) -> None:
    async def work(reader: Reader) -> list[str]:
        await read_crossing_inputs(reader)
        rbac = [Ref(model.resource) for model in MODELS]
        unread = [ref for ref in rbac if ref not in reader.snapshot.closed]
        await reader.read(unread)
        is_rbac_hidden = not reader.snapshot.closed.isdisjoint(rbac)
        reader.snapshot.closed.difference_update(unread)  # only the check of accounts needs these
        before, after = await reader.answer(partial(change.simulated, offline=False), explore=False)
        result.clusters[""] = difference(before, after, change.applied)
        refused = await _as_caller(before, after, change, result, reader.client)
        if is_rbac_hidden:
            result.about_rights += " What accounts hold was not, as you may not list all RBAC."
        return refused

    refused = inputs.live(work)
    inputs.problems += refused


async def _as_caller(
    before: MemorySnapshot, after: MemorySnapshot, change: _Change, result: _Result, client: Client
) -> list[str]:
    created = result.clusters[change.cluster].created
    caller = await caller_of(client, created)
    refused = await refusals(before, after, change.applied, caller)
    result.author = caller.user.username
    but = ", except in the namespaces that the change creates" if created else ""
    result.about_rights = f"The rights of {result.author} were checked{but}."
    return refused


def _print(result: _Result, problems: Sequence[str], output: str | None) -> None:
    if output == "markdown":
        typer.echo("\n".join(_markdown(result.total.summary(), list(_lines(result)), problems, result.notes)))
    elif output:
        clusters: list[Json] = [
            {"name": name, **change.as_json()}
            for name, change in result.clusters.items()
            if name and change.changes_anything
        ]
        more = {"clusters": clusters, "author": result.author or None, "notRead": result.elsewhere}
        print_value({**result.total.as_json(), "problems": problems, **more}, Format(output))
    else:
        for line in (result.total.summary(), *_lines(result)):
            typer.echo(styled(printable(line), {"+": "green", "-": "red", "!": "yellow"}.get(line[0])))
    for text in result.notes if output != "markdown" else ():
        note(text)


def _lines(result: _Result) -> Iterator[str]:
    """Clusters that change alike share their lines."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, change in result.clusters.items():
        alike.setdefault(tuple(change.lines()), []).append(name)
    for lines, names in alike.items():
        yield from [f"@@ {', '.join(filter(None, names))} @@"] if lines and any(names) else ()
        yield from lines


def _markdown(summary: str, changes: Sequence[str], problems: Sequence[str], notes: Sequence[str]) -> Iterator[str]:
    """Names and messages come from the change under review, so they stand only in code blocks."""
    yield f"### {summary}"
    blocks = (("", "diff", changes), ("**Refused, or not read**\n\n", "text", problems), ("", "text", notes))
    for title, language, lines in (block for block in blocks if block[2]):
        cut = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines]
        sizes = accumulate(len(block) + 1 for block in cut)
        kept = [printable(block) for block, size in zip(cut, sizes, strict=True) if size < _LONGEST_BLOCK]
        if len(kept) < len(lines):
            kept.append(f"and {len(lines) - len(kept)} more lines")
        fence = "`" * max((3, *(len(backticks) + 1 for backticks in re.findall("`+", "\n".join(kept)))))
        yield "\n".join((f"\n{title}{fence}{language}", *kept, fence))
