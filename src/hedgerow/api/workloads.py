"""What Imports and bundles say about the workloads that use their copies."""

from typing import Annotated

from hedgerow.api.fields import Model, doc
from hedgerow.api.kind import MOST_LISTED

RestartWorkloads = Annotated[
    bool, doc("When a copy's content changes, roll the Deployments, StatefulSets and DaemonSets that use it.")
]


class StaleWorkload(Model, frozen=True):
    namespace: Annotated[str, doc("The workload's namespace.", 63)]
    resource: Annotated[str, doc("deployments, statefulsets or daemonsets.", 64)]
    name: Annotated[str, doc("The workload's name.", 253)]
    message: Annotated[str, doc("Why it still runs an old value.", 4096)]


class Workloads(Model, frozen=True):
    outdated: Annotated[int, doc("Workloads that still run an old value of a copy.")]
    stale: Annotated[tuple[StaleWorkload, ...], doc("The first of those.", MOST_LISTED)] = ()


OfWorkloads = Annotated[Workloads | None, doc("With restartWorkloads: which still run an old value.")]
