"""What the operator may put on Argo CD's lists, and which of its workloads it may restart."""

from collections.abc import Collection

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.settings import Settings
from hedgerow.authz.access import is_in_force
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import living, position
from hedgerow.model.snapshot import Cluster


def may_list(cluster: Cluster, added: Collection[str], project: ArgoProject | None) -> Decision:
    """A name goes on a list only while its namespace is still labelled and placed as the plan saw it.

    Without a project, it is a list that the settings ask for. Taking names off is always allowed.
    """
    namespaces = filter(None, (living(cluster, name) for name in sorted(added)))
    versions = {version.ref: version for namespace in namespaces for version in position(cluster, namespace)}
    placed = allow(*versions.values())
    if project is None or not added:
        return placed
    return placed & allow(project.version) & is_in_force(cluster, project)


def may_restart_argocd(settings: Settings, workload: str) -> Decision:
    return ALLOW if workload in settings.argocd.restart else deny(f"argocd.restart does not list {workload}.")
