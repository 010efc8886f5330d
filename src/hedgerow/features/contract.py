"""What a feature hands to the operator."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from hedgerow.api.kind import Kind
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.objects import Object, Ref
from hedgerow.propagation.plans import CopyPlanner, Plans
from hedgerow.webhook.review import Check, ForeignCheck


@dataclass(frozen=True)
class Feature:
    start: Callable[[LeaderContext, Plans], None]  # sets up its work for a term, besides what the engine does
    watches: Mapping[str, type[Object]] = field(default_factory=dict)  # the model `Object` keeps metadata only
    scopes: Mapping[str, Ref] = field(default_factory=dict)  # for watches of less than a whole resource
    checks: Mapping[type[Kind], Check] = field(default_factory=dict)
    mutations: Mapping[type[Kind], Check] = field(default_factory=dict)
    foreign_checks: Mapping[str, ForeignCheck] = field(default_factory=dict)  # of others' kinds, by URL path
    guards: tuple[str, ...] = ()  # the chart's admission policies that it relies on
    webhooks: tuple[Ref, ...] = ()  # the chart's webhook configurations that it relies on, besides the main one
    planners: tuple[CopyPlanner, ...] = ()
