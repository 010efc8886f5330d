"""A namespace's place below another, and the access that it gives beyond its tree."""

from collections.abc import Iterator

from hedgerow.authz.cluster_exports import is_exempt
from hedgerow.authz.namespaces import is_below
from hedgerow.authz.outsiders import is_agreed_with, outside_home
from hedgerow.kube.objects import Namespace
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PLACED

CHILD = Way(
    name="child",
    noun="place in a tree",
    plural="places in a tree",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)

ACCESS = Way(
    name="access",
    noun="RoleBinding for outsiders",
    plural="RoleBindings for outsiders",
    carries_value=False,
    breaks_receiver=True,
    is_ours=False,
)


def children(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for namespace in snapshot.every(Namespace):
        name, line = namespace.metadata.name, ancestry(snapshot, namespace.metadata)
        if line.names:
            parent, subns = line.names[0], subnamespace_of(name, line)
            consents = (subns,) if snapshot.raw(subns) else ()
            yield Crossing(CHILD, whole_namespace(parent), namespace.ref, consents, is_below(snapshot, name, parent))


def outside_access(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """An inherited binding counts too, as it opens another namespace."""
    for binding in snapshot.every(RoleBinding):
        if not is_exempt(snapshot, binding.metadata.namespace):
            yield from access_by(snapshot, binding)


def access_by(snapshot: MemorySnapshot, binding: RoleBinding) -> Iterator[Crossing]:
    for index, subject in enumerate(binding.subjects or ()):
        if home := outside_home(snapshot, binding.metadata.namespace, subject):
            because, detail = is_agreed_with(binding, subject, home), f"{binding.role_ref.name} for {subject.name}"
            outcome, at = PLACED if because.allowed else because.outcome, ("subjects", index)
            yield Crossing(ACCESS, binding.ref, whole_namespace(home), (binding.ref,), because, outcome, detail, at=at)
