"""Wires Argo CD's lists into the operator."""

from collections.abc import Collection

import structlog

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.authz.namespaces import unvouched
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.argocd.argocd_types import APPLICATIONS, PARAMETERS_NAME, AppProject, ClusterSecret, Parameters
from hedgerow.features.argocd.finalizers import Finalizers
from hedgerow.features.argocd.matching import LimitsEnforced
from hedgerow.features.argocd.reconcile import ListController
from hedgerow.features.argocd.restarts import Restarter
from hedgerow.features.argocd.status import project_status
from hedgerow.features.argocd.validate import validate_project
from hedgerow.features.contract import Feature
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.propagation.plans import Plans

log = structlog.get_logger()


def argocd(settings: Settings, limits_enforced: LimitsEnforced, landed_reads: Collection[str]) -> Feature:
    """`limits_enforced` comes from the tree, with the resources that it reads."""
    own, home = settings.argocd, settings.argocd.namespace
    watches: dict[str, type[Object]] = {
        ArgoProject.resource: ArgoProject,
        AppProject.resource: AppProject,
        APPLICATIONS: Object,
    }
    singles: dict[str, Ref] = {}
    if own.application_namespaces != NamespaceSet():
        watches[Parameters.resource], singles[Parameters.resource] = (
            Parameters,
            Ref("configmaps", home, PARAMETERS_NAME),
        )
    if own.cluster_secret.name:
        watches[ClusterSecret.resource] = ClusterSecret
        singles[ClusterSecret.resource] = Ref("secrets", home, own.cluster_secret.name)

    def start(ctx: LeaderContext, plans: Plans) -> None:
        _warn(settings)
        lists = [scope._replace(resource=key) for key, scope in singles.items() if settings.serves(home)]
        ListController(ctx, (Namespace.resource, *watches, *landed_reads), limits_enforced, lists)
        StatusReconciler(ctx, ArgoProject, project_status, [ArgoProject.resource])
        if Parameters.resource in singles:
            Restarter(ctx)

    return Feature(
        watches=watches,
        scopes={AppProject.resource: Ref(AppProject.resource, home), **singles},
        checks={ArgoProject: validate_project},
        guards=("hedgerow-operator-argocd", "hedgerow-operator-namespaces"),
        start=start,
    )


def argocd_turned_off() -> Feature:
    """Lets go of the namespaces that the feature held while it was on."""

    def start(ctx: LeaderContext, plans: Plans) -> None:
        Finalizers(ctx)

    return Feature(start=start)


def _warn(settings: Settings) -> None:
    own = settings.argocd
    if not settings.deputies:
        log.warning(
            "argocd is on but deputies is empty: a tenant can set protected labels through Argo CD. "
            f"List system:serviceaccount:{own.namespace}:argocd-application-controller under deputies."
        )
    sets = {
        "applicationNamespaces": own.application_namespaces,
        "clusterSecret.namespaces": own.cluster_secret.namespaces,
    }
    for field, chosen in sets.items():
        if why := unvouched(chosen, f"argocd.{field}", settings):
            log.warning(why)
