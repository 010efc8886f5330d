"""What the leader runs for Argo CD."""

from typing import Any

from hedgerow.api.argocd_types import Parameters
from hedgerow.controller.runner import Reconciler
from hedgerow.features.argocd.feature import ARGOCD as DECLARED
from hedgerow.features.argocd.feature import single_lists
from hedgerow.features.argocd.finalizers import FinalizerReconciler
from hedgerow.features.argocd.reconcile import ListReconciler
from hedgerow.features.argocd.restarts import ArgoRestartReconciler
from hedgerow.features.runtime import Leader, Runtime
from hedgerow.kube.objects import Namespace
from hedgerow.model.snapshot import Snapshot


def _reconcilers(leader: Leader) -> list[Reconciler[Any, Any]]:
    ctx, settings = leader.ctx, leader.ctx.settings

    def may_open(view: Snapshot, namespace: str) -> bool:
        return all(gate.holds(view, namespace) for gate in leader.gates)

    singles = single_lists(settings)
    of_gates = (resource for gate in leader.gates for resource in gate.inputs)
    inputs = (Namespace.resource, *DECLARED.wiring(settings).watches, *of_gates)
    keys = [scope._replace(resource=model.resource) for model, scope in singles.items()]
    lists = ListReconciler(ctx, inputs, may_open, keys if settings.serves(settings.argocd.namespace) else [])
    return [lists.finalizers, lists, *([ArgoRestartReconciler(ctx)] if Parameters in singles else [])]


ARGOCD = Runtime(_reconcilers)
ARGOCD_OFF = Runtime(lambda leader: [FinalizerReconciler(leader.ctx, may_remove=lambda: True)])
