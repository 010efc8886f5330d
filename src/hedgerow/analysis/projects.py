"""The namespace patterns of Argo CD's AppProjects."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from hedgerow.api.argocd_types import IN_CLUSTER
from hedgerow.api.paths import At, found_at, steps_of, value_at
from hedgerow.kube.objects import Json, Ref

_LONGEST = 253


class ProjectEntry(NamedTuple):
    project: Ref
    at: At
    pattern: str
    cluster: str  # IN_CLUSTER for a source namespace

    @property
    def is_source(self) -> bool:
        return self.at[1] == "sourceNamespaces"

    @property
    def is_exact(self) -> bool:
        return not set(self.pattern) & set("*?[{!/\\")

    @property
    def is_plain_glob(self) -> bool:
        """Argo CD also knows classes, alternatives, negation and regular expressions."""
        return not self.is_exact and not set(self.pattern) & set("[{!/\\") and len(self.pattern) <= _LONGEST

    @property
    def is_everything(self) -> bool:
        return set(self.pattern) == {"*"}


def entries_of(project: Ref, body: Json) -> Iterator[ProjectEntry]:
    for at, pattern in found_at(body, steps_of("spec.sourceNamespaces[*]")):
        yield ProjectEntry(project, at, str(pattern), IN_CLUSTER)
    for at, destination in found_at(body, steps_of("spec.destinations[*]")):
        if isinstance(destination, dict) and destination.get("namespace"):
            cluster = str(destination.get("server") or destination.get("name") or "")
            server = IN_CLUSTER if cluster == "in-cluster" else cluster
            yield ProjectEntry(project, (*at, "namespace"), str(destination["namespace"]), server)


def destination_for(project: Json, namespace: str, cluster: str = "") -> At | None:
    """The destination that lets it deploy into that namespace of Argo CD's own cluster, unless another denies it."""
    found = None
    for at, each in found_at(project, steps_of("spec.destinations[*]")):
        name, server, pattern = (str(value_at(each, (key,)) or "") for key in ("name", "server", "namespace"))
        by_name = any(_matches(name, called) for called in ("in-cluster", cluster) if called)
        by_server, by_namespace = _matches(server, IN_CLUSTER) or server == cluster != "", _matches(pattern, namespace)
        if (by_name or by_server) and by_namespace:
            found = found or (*at, "namespace")
        elif (
            (name.startswith("!") and not by_name)
            or (server.startswith("!") and not by_server and by_namespace)
            or (pattern.startswith("!") and not by_namespace and by_server)
        ):
            return None
    return found


def _matches(pattern: str, text: str) -> bool:
    """As Argo CD's globs, with negation and one level of {alternatives}."""
    if pattern.startswith("!"):
        return not _matches(pattern.lstrip("!"), text)
    before, _, rest = pattern[:_LONGEST].partition("{")
    choices, _, after = rest.partition("}")
    return any(fnmatchcase(text, before + each + after) for each in choices.split(","))


def overlap(one: str, other: str) -> bool:
    """Whether some name matches both. Each is a name, or a glob of * and ?."""
    for a, b in zip(one, other, strict=False):  # a shortcut: most pairs differ in their first letters
        if "*" in (a, b):
            break
        if a != b and "?" not in (a, b):
            return False

    @cache
    def meet(i: int, j: int) -> bool:
        a, b = one[i : i + 1], other[j : j + 1]
        if "*" in (a, b):
            return (bool(a) and meet(i + 1, j)) or (bool(b) and meet(i, j + 1))
        return a == b if not (a and b) else (a == b or "?" in (a, b)) and meet(i + 1, j + 1)

    return max(len(one), len(other)) <= 126 and meet(0, 0)
