"""Wires Argo CD's lists into the operator."""

from collections.abc import Collection
from functools import partial

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.argocd.argocd_types import APPLICATIONS, PARAMETERS_NAME, AppProject, ClusterSecret, Parameters
from hedgerow.features.argocd.finalizers import FinalizerReconciler
from hedgerow.features.argocd.matching import LimitsEnforced
from hedgerow.features.argocd.reconcile import ListReconciler
from hedgerow.features.argocd.restarts import RestartReconciler
from hedgerow.features.argocd.status import project_status
from hedgerow.features.argocd.validate import validate_project
from hedgerow.features.contract import Feature, Handlers
from hedgerow.kube.objects import Namespace, Object, Ref

ARGOCD_OFF = Feature(reconcilers=(FinalizerReconciler,))  # removes the finalizers that were set while it was on


def argocd(settings: Settings, limits_enforced: LimitsEnforced, its_inputs: Collection[str]) -> Feature:
    """`limits_enforced` comes from the tree, with the resources that it reads."""
    own, home = settings.argocd, settings.argocd.namespace
    singles: dict[type[Object], Ref] = {}
    if own.application_namespaces != NamespaceSet():
        singles[Parameters] = Ref("configmaps", home, PARAMETERS_NAME)
    if own.cluster_secret.name:
        singles[ClusterSecret] = Ref("secrets", home, own.cluster_secret.name)
    watches = {each.resource: each for each in singles} | {APPLICATIONS: Object, AppProject.resource: AppProject}
    lists = partial(
        ListReconciler,
        inputs=(Namespace.resource, *watches, *its_inputs),
        limits_enforced=limits_enforced,
        singles=[scope._replace(resource=model.resource) for model, scope in singles.items() if settings.serves(home)],
    )
    return Feature(
        watches=watches,
        scopes={
            AppProject.resource: Ref(AppProject.resource, home),
            **{each.resource: singles[each] for each in singles},
        },
        kinds={ArgoProject: Handlers(validate_project, StatusPlanner(project_status, [ArgoProject.resource]))},
        reconcilers=(FinalizerReconciler, lists, *([RestartReconciler] if Parameters in singles else [])),
        policies=("hedgerow-operator-argocd", "hedgerow-operator-namespaces"),
    )
