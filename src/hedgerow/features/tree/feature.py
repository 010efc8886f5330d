"""Wires the tree into the operator."""

from hedgerow.api.settings import Settings
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.tree.explain import explain_subnamespace
from hedgerow.features.tree.inherited import FEATURE
from hedgerow.features.tree.namespaces import DELETION_POLICY
from hedgerow.features.tree.plan import plan
from hedgerow.features.tree.reconcile import MovedMarkerReconciler, NamespaceReconciler
from hedgerow.features.tree.status import handover_status, subnamespace_status
from hedgerow.features.tree.validate import mutate_subnamespace, validate_handover, validate_subnamespace
from hedgerow.kube.objects import Object, ResourceQuota
from hedgerow.kube.rbac import RoleBinding
from hedgerow.propagation.plans import CopyPlanner


def tree(settings: Settings) -> Feature:
    resources, shape = settings.tree.inherit, NamespaceReconciler.inputs
    status = StatusPlanner(subnamespace_status, (*shape, *resources), lambda ref: ref.name)
    return Feature(
        watches={
            each: ResourceQuota if each == ResourceQuota.resource else Object
            for each in (*resources, DELETION_POLICY.resource)
        },
        scopes={DELETION_POLICY.resource: DELETION_POLICY},
        kinds={
            SubNamespace: Handlers(validate_subnamespace, status, mutate_subnamespace, explain_subnamespace),
            Handover: Handlers(validate_handover, StatusPlanner(handover_status, shape)),
        },
        planners=(
            CopyPlanner(
                FEATURE, resources, (SubNamespace.resource, Handover.resource, RoleBinding.resource, *resources), plan
            ),
        ),
        reconcilers=(NamespaceReconciler, MovedMarkerReconciler),
        policies=(
            *(["hedgerow-copies"] if resources else []),
            *(f"hedgerow-operator-{each}" for each in ("rbac", "subnamespaces", "namespaces")),
            DELETION_POLICY.name,
        ),
    )
