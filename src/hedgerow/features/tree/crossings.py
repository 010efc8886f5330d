"""A namespace's place below another."""

from collections.abc import Iterator

from hedgerow.authz.namespaces import is_below
from hedgerow.kube.objects import Namespace
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.memory import MemorySnapshot

CHILD = Way(
    name="child",
    noun="place in a tree",
    plural="places in a tree",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)


def children(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for namespace in snapshot.every(Namespace):
        name, line = namespace.metadata.name, ancestry(snapshot, namespace.metadata)
        if line.names:
            parent, subns = line.names[0], subnamespace_of(name, line)
            consents = (subns,) if snapshot.raw(subns) else ()
            yield Crossing(CHILD, whole_namespace(parent), namespace.ref, consents, is_below(snapshot, name, parent))
