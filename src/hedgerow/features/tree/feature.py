"""Wires the tree into the operator."""

from hedgerow.api.settings import Settings
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Feature
from hedgerow.features.tree.inherited import FEATURE
from hedgerow.features.tree.moved import Retirement
from hedgerow.features.tree.plan import plan
from hedgerow.features.tree.reconcile import DELETION_GUARD, NamespaceController
from hedgerow.features.tree.status import handover_status, subnamespace_status
from hedgerow.features.tree.validate import mutate_subnamespace, validate_handover, validate_subnamespace
from hedgerow.kube.objects import Namespace, Object, ResourceQuota
from hedgerow.propagation.plans import CopyPlanner, Plans


def tree(settings: Settings) -> Feature:
    resources = settings.tree.inherit
    kinds: dict[str, type[Object]] = {kind.resource: kind for kind in (SubNamespace, Handover)}
    shape = (Namespace.resource, DELETION_GUARD.resource, *kinds)

    def start(ctx: LeaderContext, plans: Plans) -> None:
        NamespaceController(ctx, shape)
        Retirement(ctx)
        StatusReconciler(
            ctx, SubNamespace, subnamespace_status, (*shape, *resources), lambda ref: plans.current(ref.name)
        )
        StatusReconciler(ctx, Handover, handover_status, shape, lambda ref: plans.current(ref.namespace))

    return Feature(
        watches={
            **{each: ResourceQuota if each == ResourceQuota.resource else Object for each in resources},
            **kinds,
            DELETION_GUARD.resource: Object,
        },
        scopes={DELETION_GUARD.resource: DELETION_GUARD},
        checks={SubNamespace: validate_subnamespace, Handover: validate_handover},
        mutations={SubNamespace: mutate_subnamespace},
        guards=(
            *(["hedgerow-copies"] if resources else []),
            "hedgerow-operator-rbac",
            "hedgerow-operator-subnamespaces",
            "hedgerow-operator-namespaces",
            DELETION_GUARD.name,
        ),
        planners=(CopyPlanner(FEATURE, resources, (*kinds, *resources), plan),),
        start=start,
    )
