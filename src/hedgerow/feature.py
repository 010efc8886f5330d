"""What a feature hands to the operator."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from hedgerow.admission.review import Check
from hedgerow.api.kind import Kind
from hedgerow.kube.objects import Object
from hedgerow.placement.plans import Plans, Supplier
from hedgerow.runtime.term import Term


@dataclass(frozen=True)
class Feature:
    watches: Mapping[str, type[Object]]  # resources to cache; the model `Object` keeps metadata only
    checks: Mapping[type[Kind], Check]
    guards: tuple[str, ...]  # the chart's admission policies that it relies on
    supplier: Supplier | None
    start: Callable[[Term, Plans], None]  # sets up the rest of its work for a term
    amendments: Mapping[type[Kind], Check] = field(default_factory=dict)
