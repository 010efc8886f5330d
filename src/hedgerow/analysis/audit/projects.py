"""AppProjects that reach further than their authors meant: by a glob, or into Argo CD itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from hedgerow.analysis.audit.findings import AuditRule, Cause, Finding
from hedgerow.analysis.audit.grants import Exists, missing
from hedgerow.analysis.projects import ProjectEntry, destination_for, entries_of, overlap
from hedgerow.api.argocd_types import IN_CLUSTER, AppProject
from hedgerow.api.paths import value_at
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.memory import MemorySnapshot

_BY_SUBTREE = "List exact names, or let an ArgoProject follow a subtree; `hedgerow convert` writes one."
_KEEP_OUT = (
    "List the project's own namespaces, or add a destination with namespace: '!{}' and server: '*'. "
    "If it is meant for admins, ignore this with that reason."
)
_PREFIX = 64


def project_findings(snapshot: MemorySnapshot, exists: Exists, cluster: str) -> Iterator[Finding]:
    """`cluster` is what Argo CD may call the cluster that it runs in, besides in-cluster."""
    projects = list(snapshot.everything(AppProject.resource))
    for ref, body in projects:
        yield from _into_argocd(ref, body, cluster)
    entries = [entry for ref, body in projects for entry in entries_of(ref, body)]
    # A pattern that admits everything is reported once, not as overlapping every other.
    rivals = _Rivals(
        [entry for entry in entries if (entry.is_exact or entry.is_plain_glob) and not entry.is_everything]
    )
    for entry in entries:
        project, at, pattern = entry[:3]
        if entry.is_exact:
            yield from missing(exists, project, at, pattern) if entry.cluster == IN_CLUSTER else ()
            continue
        broad = entry.is_everything or pattern.startswith("!")
        reach = "every other namespace" if broad else "any namespace named to fit"
        message = f"{pattern} admits {'every namespace' if entry.is_everything else reach}."
        cause = Cause(f"AppProjects admit {'nearly every namespace' if broad else reach + ' a glob'}.", _BY_SUBTREE)
        about = f"{entry.cluster} {pattern}"
        yield Finding(
            AuditRule.SQUATTABLE_GLOB, "high" if broad else "medium", project, at, about, message, _BY_SUBTREE, cause
        )
        if entry.is_plain_glob and not broad and (rival := rivals.of(entry)):
            message = f"{pattern} also matches {rival.pattern} of {rival.project}."
            cause = Cause(f"Globs of {project} also match the namespaces of other projects.", _BY_SUBTREE)
            yield Finding(AuditRule.OVERLAPPING_GLOBS, "high", project, at, about, message, _BY_SUBTREE, cause)


def _into_argocd(ref: Ref, body: Json, cluster: str) -> Iterator[Finding]:
    """A project counts only in Argo CD's own namespace, so that is where it lies, unless its file names none."""
    home = "argocd" if ref.namespace == "default" else ref.namespace
    blacklist = value_at(body, ("spec", "namespaceResourceBlacklist"))
    deploys_nothing = value_at(body, ("spec", "namespaceResourceWhitelist")) == [] or (
        isinstance(blacklist, list) and {"group": "*", "kind": "*"} in blacklist
    )
    if not deploys_nothing and (at := destination_for(body, home, cluster)):
        fix = _KEEP_OUT.format(home)
        cause = Cause(f"AppProjects may deploy into {home}, where Argo CD runs.", fix)
        message = f"It may deploy into {home}, where Argo CD runs."
        yield Finding(AuditRule.PROJECT_CONTROLS_ARGOCD, "high", ref, at, "", message, fix, cause)


class _Rivals:
    """Two globs can overlap only if the text before the first wildcard of one starts that of the other."""

    def __init__(self, entries: Sequence[ProjectEntry]) -> None:
        self._exactly, self._starting = (
            defaultdict[str, list[ProjectEntry]](list),
            defaultdict[str, list[ProjectEntry]](list),
        )
        for entry in entries:
            self._exactly[start := _start(entry)].append(entry)
            for length in range(len(start) + 1):
                self._starting[start[:length]].append(entry)

    def of(self, one: ProjectEntry) -> ProjectEntry | None:
        start = _start(one)
        shorter = (each for length in range(len(start)) for each in self._exactly[start[:length]])
        for other in chain(self._starting[start], shorter):
            same_cluster = one.cluster == other.cluster or "*" in (one.cluster, other.cluster)
            if one.project != other.project and same_cluster and overlap(one.pattern, other.pattern):
                return other
        return None


def _start(entry: ProjectEntry) -> str:
    return entry.pattern.replace("?", "*").partition("*")[0][:_PREFIX]
