"""The reconcilers that a replica runs while it leads."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from hedgerow.controller.authors import AuthorReconciler
from hedgerow.controller.background import DerivedReconciler, JobReconciler
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.holders import HolderReconciler
from hedgerow.controller.runner import Reconciler
from hedgerow.controller.sources import SourceReconciler
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Wiring
from hedgerow.features.registry import handlers_of
from hedgerow.features.runtime import Leader, Runtime
from hedgerow.propagation.reconciler import CopyReconciler


class Leadership(NamedTuple):
    ctx: LeaderContext
    copies: CopyReconciler
    reconcilers: Sequence[Reconciler[Any, Any]]


def start_reconcilers(ctx: LeaderContext, wirings: Sequence[Wiring], runtimes: Sequence[Runtime]) -> Leadership:
    derived = DerivedReconciler(ctx)
    planners = [planner for wiring in wirings for planner in wiring.planners]
    hooks = [runtime.copy_hook(ctx) for runtime in runtimes if runtime.copy_hook]
    copies = CopyReconciler(ctx, planners, hooks, derived)
    reconcilers: list[Reconciler[Any, Any]] = [derived, JobReconciler(ctx), SourceReconciler(ctx), copies.plans, copies]
    leader = Leader(ctx, copies, [wiring.gate for wiring in wirings if wiring.gate])
    for runtime in runtimes:
        reconcilers += runtime.reconcilers(leader)
    for kind, own in handlers_of(wirings).items():
        features = [planner.name for wiring in wirings if kind in wiring.handlers for planner in wiring.planners]
        reconcilers.append(StatusReconciler(ctx, kind, own.status, partial(copies.plans.current, features=features)))
    consents = [kind for kind in handlers_of(wirings) if kind.is_consent]
    if consents and not ctx.settings.confined:
        reconcilers += (AuthorReconciler(ctx, consents), HolderReconciler(ctx))
    for reconciler in reconcilers:
        reconciler.runner.start()
    return Leadership(ctx, copies, reconcilers)
