"""What a feature hands to the operator. It is data, and starts nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hedgerow.api.kind import Kind
from hedgerow.authz.review import ForeignValidator, Validator
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.trace import Trace, status_traces
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.propagation.plans import CopyPlanner


class Handlers(NamedTuple):
    validate: Validator
    status: StatusPlanner
    mutate: Validator | None = None
    explain: Callable[[MemorySnapshot, Any], Iterable[Trace]] = status_traces


@dataclass(frozen=True)
class Feature:
    watches: Mapping[str, type[Object]] = field(default_factory=dict)  # the model `Object` keeps metadata only
    scopes: Mapping[str, Ref] = field(default_factory=dict)  # for watches of less than a whole resource
    kinds: Mapping[type[Kind], Handlers] = field(default_factory=dict)
    reviews: Mapping[type[Kind], Validator] = field(default_factory=dict)  # each returns the status of its answer
    planners: Sequence[CopyPlanner] = ()
    reconcilers: Sequence[Callable[[LeaderContext], Reconciler[Any, Any]]] = ()
    foreign_validators: Mapping[str, ForeignValidator] = field(default_factory=dict)  # by how their webhooks' names end
    policies: tuple[str, ...] = ()  # the chart's admission policies that it relies on
    webhooks: tuple[Ref, ...] = ()  # the chart's webhook configurations that it relies on, besides the main one
    gauges: Callable[[Cache], Iterable[Gauge]] = lambda cache: ()
