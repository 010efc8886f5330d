"""When the operator may take away what it gave."""

from hedgerow.api.install import ScopedInstall
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.kube.objects import Meta, Namespace, ObjectVersion, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.hierarchy import living, position
from hedgerow.model.snapshot import Cluster


def may_withdraw(cluster: Cluster, given: Ref) -> Decision:
    """Ending a crossing takes nobody's consent, and waits for nothing."""
    return ALLOW


def may_lift_limit(cluster: Cluster, limit: Ref) -> Decision:
    """An inherited limit whose source goes with its namespace is kept, so it depends on no ancestor going."""
    here = living(cluster, limit.namespace)
    return allow(*position(cluster, here)) if here else ALLOW


def may_end_child(parent: Meta, child: str) -> Decision:
    """It depends on the SubNamespace being gone while the parent is not, which only someone's deletion brings about."""
    absent = ObjectVersion(Ref(SubNamespace.resource, parent.name, child))
    return allow(absent, ObjectVersion.of(Namespace.resource, parent))


def may_uninstall(install: ScopedInstall, *, is_gone: bool) -> Decision:
    """For an install that was deleted. Under a confined operator it has no finalizer, and so is gone already."""
    return ALLOW if is_gone else allow(install.version)
