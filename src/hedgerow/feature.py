"""What a feature hands to the operator."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hedgerow.admission.review import Check
from hedgerow.api.kind import Kind
from hedgerow.kube.objects import Object, Ref
from hedgerow.placement.plans import Plans, Supplier
from hedgerow.runtime.cache import Cache
from hedgerow.runtime.term import Term


class Gauge(NamedTuple):
    name: str  # after hedgerow_
    help: str
    values: Mapping[Any, float]  # by label values
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Feature:
    start: Callable[[Term, Plans], None]  # sets up its work for a term, besides what the engine does
    watches: Mapping[str, type[Object]] = field(default_factory=dict)  # the model `Object` keeps metadata only
    scopes: Mapping[str, Ref] = field(default_factory=dict)  # for watches of less than a whole resource
    checks: Mapping[type[Kind], Check] = field(default_factory=dict)
    amendments: Mapping[type[Kind], Check] = field(default_factory=dict)
    guards: tuple[str, ...] = ()  # the chart's admission policies that it relies on
    supplier: Supplier | None = None
    gauges: Callable[[Cache], Iterable[Gauge]] = lambda cache: ()
