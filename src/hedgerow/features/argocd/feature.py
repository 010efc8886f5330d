"""Declares Argo CD's lists."""

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.argocd_types import APPLICATIONS, PARAMETERS_NAME, AppProject, ArgoClusterSecret, Parameters
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.features.argocd.crossings import LISTING, listings
from hedgerow.features.argocd.status import project_status
from hedgerow.features.argocd.validate import validate_project
from hedgerow.features.contract import Feature, Finder, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.trace import Explanation
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.planners import StatusPlanner


def single_lists(settings: Settings) -> dict[type[Object], Ref]:
    """The objects with a list that the settings ask for, besides the AppProjects."""
    own, singles = settings.argocd, dict[type[Object], Ref]()
    if own.application_namespaces != NamespaceSet():
        singles[Parameters] = Ref("configmaps", own.namespace, PARAMETERS_NAME)
    if own.cluster_secret.name:
        singles[ArgoClusterSecret] = Ref("secrets", own.namespace, own.cluster_secret.name)
    return singles


def _wiring(settings: Settings) -> Wiring:
    scopes = single_lists(settings) | {AppProject: Ref(AppProject.resource, settings.argocd.namespace)}
    return Wiring(
        watches={model.resource: model for model in scopes} | {APPLICATIONS: Object},
        scopes={model.resource: scope for model, scope in scopes.items()},
        handlers={ArgoProject: Handlers(validate_project, StatusPlanner(project_status, [ArgoProject.resource]))},
        policies=("hedgerow-operator-argocd", "hedgerow-operator-namespaces"),
    )


ARGOCD = Feature(
    name="argocd",
    on_when=("argocd.enabled",),
    kinds=(ArgoProject,),
    crossings=(Finder(LISTING, listings),),
    rbac=Rbac(
        [
            OperatorRule(
                AppProject.resource, "list watch", "patch", why="The policy hedgerow-operator-argocd confines it."
            ),
            OperatorRule(APPLICATIONS, "list watch"),
            OperatorRule("namespaces", "get", "patch"),
            Templated("argocdRules"),
        ],
        view=[ArgoProject],
    ),
    wiring=_wiring,
    runtime="hedgerow.features.argocd.runtime:ARGOCD",
    explain=lambda snapshot, asked: Explanation(),  # an ArgoProject's own status says why each namespace is listed
)

# Removes the finalizers that were set while it was on.
ARGOCD_OFF = Feature(
    name="argocd-off",
    on_when=("!argocd.enabled",),
    kinds=(),
    crossings=(),
    rbac=None,
    runtime="hedgerow.features.argocd.runtime:ARGOCD_OFF",
)
