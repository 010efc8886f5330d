"""What the reporting commands look at: some files, or else a whole cluster."""

import gc
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from shutil import which
from typing import TypeVar

import typer

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.crossings import inputs_of
from hedgerow.analysis.diff import settled
from hedgerow.analysis.files import Manifest, Progress
from hedgerow.analysis.offline import snapshot_of
from hedgerow.analysis.repository.read import Reading, ReadingOptions, read_paths
from hedgerow.authz.policies import coverage
from hedgerow.cli.connection import with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.errors import HedgerowError, printable
from hedgerow.features.references.delegated import delegated_resources
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.memory import MemorySnapshot

R = TypeVar("R")


@dataclass
class Inputs:
    """Some files, or with none the cluster."""

    connection: Connection
    paths: Sequence[Path]
    operator_namespace: str
    values: Path | None
    builds: bool = True
    problems: list[str] = field(default_factory=list)  # what could not be read

    def __post_init__(self) -> None:
        gc.disable()  # nearly every object lives until the process exits

    def options(self, progress: Progress) -> ReadingOptions:
        namespace = namespace_name(self.connection.namespace or "default")
        return ReadingOptions(namespace, _programs if self.builds else None, progress)

    def reading(self, paths: Sequence[Path]) -> Reading:
        with progress_bar() as progress:
            return read_paths(paths, self.options(progress))

    def read(self, paths: Sequence[Path]) -> list[Manifest]:
        """For a command that shows one cluster."""
        reading = self.reading(paths)
        self.problems += reading.problems
        names = [cluster.name for cluster in reading.clusters() if cluster.name and not cluster.below]
        if len(names) > 1:
            note(f"These files describe several clusters ({', '.join(names[:8])}), which are taken as one.")
        if reading.elsewhere:
            note(f"{len(reading.elsewhere)} sources or files were not read. `hedgerow audit --all` lists them.")
        return reading.manifests

    def snapshot_of(self, manifests: Iterable[Manifest]) -> MemorySnapshot:
        return snapshot_of(manifests, self.operator_namespace, self.values)

    def settled(self) -> MemorySnapshot:
        """The files, as a cluster would be once the operator has acted on them."""
        return settled(self.snapshot_of(self.read(self.paths)), True)

    def live(self, work: Callable[[Reader], Awaitable[R]]) -> R:
        async def run(client: Client) -> R:
            reader = Reader(client)
            await reader.read_settings(namespace_name(self.operator_namespace), self.values)
            result = await work(reader)
            if unread := reader.unread():
                message = f"Not read, as you may not list them cluster-wide or that failed: {', '.join(unread)}."
                self.problems.append(message)
            return result

        with progress_bar("Reading the cluster"):
            return with_client(self.connection, run)

    def finish(self, failed: bool) -> None:
        for problem in self.problems:
            typer.echo(f"error: {printable(problem)}", err=True)
        raise typer.Exit(int(failed or bool(self.problems)))


@contextmanager
def progress_bar(title: str = "Reading") -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda title, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda title, done, total: bar.update(task, description=title, completed=done, total=total or None)


async def read_crossing_inputs(reader: Reader) -> None:
    await reader.read(inputs_of(reader.snapshot))
    if Ref(Namespace.resource) in reader.snapshot.closed:
        raise HedgerowError(
            "This takes the right to list namespaces, and Hedgerow's kinds, cluster-wide. "
            "For one object, use `hedgerow why`."
        )
    await reader.read(map(Ref, (*coverage(reader.snapshot), *delegated_resources(reader.snapshot))))


def note(text: str) -> None:
    typer.echo(f"note: {printable(text)}", err=True)


def _programs() -> dict[str, str]:
    """kubectl has kustomize built in. Failing the PATH, those that `hedgerow lab` once downloaded will do."""
    from hedgerow.lab.binaries import downloaded_programs

    found = {name: path for name in ("helm", "kustomize", "kubectl") if (path := which(name))}
    spare = {name: str(path) for name, path in downloaded_programs().items() if name in ("helm", "kustomize")}
    found = spare | found
    # The sandbox runs only the very file that it was told of.
    return {
        name: str(Path(path).resolve()) for name, path in found.items() if name != "kubectl" or "kustomize" not in found
    }
