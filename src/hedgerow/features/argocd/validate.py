"""What is refused when an ArgoProject is written."""

from hedgerow.api.argocd import ArgoProject
from hedgerow.authz.namespaces import may_grant_to
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Denied, Review
from hedgerow.features.argocd.argocd_types import AppProject
from hedgerow.features.argocd.status import misplaced, namespace_sets
from hedgerow.kube.objects import Ref


async def validate_project(project: ArgoProject, review: Review) -> None:
    settings = review.cluster.settings
    home = settings.argocd.namespace
    if project.metadata.namespace != home:
        raise Denied(misplaced(home))
    for field, chosen in namespace_sets(project).items():
        may_grant_to(settings, chosen, field).require()
        if home in chosen.names:
            raise Denied(f"{field} names {home}, Argo CD's own, which is never listed. If you mean it, use an extra.")
    update = Permission.on("update", Ref(AppProject.resource, home, project.metadata.name))
    await review.require(update, to="manage its lists")
