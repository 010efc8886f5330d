"""What is refused when an ArgoProject is written."""

from hedgerow.api.argocd import ArgoProject
from hedgerow.authz.namespaces import may_grant_to
from hedgerow.authz.review import Denied, Review
from hedgerow.features.argocd.status import misplaced


async def validate_project(project: ArgoProject, review: Review) -> None:
    settings = review.cluster.settings
    home = settings.argocd.namespace
    if project.metadata.namespace != home:
        raise Denied(misplaced(home))
    for field, chosen in project.namespace_sets.items():
        may_grant_to(settings, chosen, field).require()
        if home in chosen.names:
            raise Denied(f"{field} names {home}, Argo CD's own, which is never listed. If you mean it, use an extra.")
