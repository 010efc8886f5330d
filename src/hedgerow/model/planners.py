"""The pure functions that a feature hands to the operator, and that the reports run over a snapshot in memory."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from hedgerow.api.kind import Status
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import DesiredObject
from hedgerow.model.snapshot import Cluster, Snapshot


@dataclass(frozen=True, eq=False)
class CopyPlanner:
    """A feature's desired copies, as the copy reconciler sees them."""

    name: str  # the value of the managed label
    resources: Collection[str]  # where its copies are pruned once they are not desired
    inputs: Collection[str]  # the other caches that its plan reads
    may_withdraw: Callable[[Cluster, Ref], Decision]  # what deleting a copy depends on
    plan: Callable[[Snapshot, Namespace], Iterable[DesiredObject]] | None = None  # None: another planner plans for it
    also_for: tuple[str, ...] = ()  # the features that it plans for besides its own
    plan_cluster: Callable[[Snapshot], Iterable[DesiredObject]] | None = None  # its cluster-scoped objects


class StatusPlanner(NamedTuple):
    plan: Callable[[Snapshot, Any], Status | None]  # None while it is too early to say
    inputs: Collection[str]
    copies_in: Callable[[Ref], str] | None = None  # the namespace whose copies must be planned first; empty for any
    warnings: Callable[[Any, Any], Iterable[tuple[str, str]]] = lambda old, new: ()  # Events for a change of status
    input_of: Callable[[Any], str] = lambda current: ""  # a cache that only this object needs
    reports_use: Callable[[Any], bool] = lambda current: False  # use changes with every Pod, so is written less often
