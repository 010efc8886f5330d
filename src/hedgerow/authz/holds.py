"""When the Lease of a host is written, moved and deleted."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial

from hedgerow.api.kind import Reason
from hedgerow.api.labels import UNUSED_SINCE, USABLE_HOSTS
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.cluster_exports import listed_in
from hedgerow.authz.hostnames import assignments_of, granted_use, hold_on, hold_over, is_released, stored_users, takes
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.objects import Meta
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import ancestry, living, subtree_of, tenant_of
from hedgerow.model.hostnames import Hold, below, covering, holds_of, host_lease, recorded_holds, revision_of
from hedgerow.model.snapshot import Cluster, Snapshot
from hedgerow.model.uses import Use

# Until admission has surely ended, a Lease is not marked as unused: its object may be on its way.
_ADMISSION = timedelta(seconds=10)


def first_uses(cluster: Cluster, namespace: str, uses: Iterable[Use]) -> list[Hold]:
    """Of uses that are allowed: the holds that they begin."""
    hosts = {use.name for use in uses if use.resource == HOSTNAMES and takes(cluster, namespace, use)}
    free = (host for host in hosts if not (hold_over(cluster, host) or assignments_of(cluster, host)))
    return [Hold.by(cluster, namespace, host) for host in sorted(free) if hosts.isdisjoint(covering(host)[1:])]


def creation_of(cluster: Cluster, hold: Hold) -> Create:
    return Create(host_lease(cluster, hold.host), {"metadata": {"annotations": hold.annotations}})


def has_room(cluster: Cluster, tenant: str, count: int) -> Decision:
    """For that many holds in all."""
    most, setting = cluster.settings.limits.of(tenant, "hostnames")
    if count <= most:
        return ALLOW
    fix = (
        f"A host is freed {cluster.settings.hostnames.release_after} after its last use. Use fewer, or ask a cluster "
        f"admin for a ClusterExport of your domain, whose hosts do not count, or to raise {setting}."
    )
    return deny(
        f"This would make more than {most:,} hosts that the tree of {tenant} holds.", fix, Reason.LIMIT_EXCEEDED
    )


def came_first(cluster: Cluster, holds: Sequence[Hold]) -> Decision:
    """For holds of one tree whose Leases were just created, or found to exist, with all earlier ones in `cluster`.

    One host has one Lease. Of a wildcard and a host below it the earlier Lease wins, and likewise at the limit.
    """
    revision = partial(revision_of, cluster)
    tenant, latest = holds[0].tenant, max(map(revision, holds))
    for hold in holds:
        overlapping = (
            other for key in (*covering(hold.host), below(hold.host)) for other in recorded_holds(cluster, key)
        )
        is_beaten = any(other.tenant != tenant and revision(other) <= revision(hold) for other in overlapping)
        if is_beaten or not revision(hold):
            return deny(f"{hold.host} has just been taken elsewhere.", "Use another host.", Reason.CONFLICT)
    return has_room(cluster, tenant, sum(revision(hold) <= latest for hold in holds_of(cluster, tenant)))


def change_of_hold(view: Snapshot, host: str) -> tuple[Create | Patch | Delete, Decision] | None:
    ref = host_lease(view, host)
    lease, hold = view.meta(ref), view.derive(hold_on, host)
    if lease is None:
        return (creation_of(view, hold), ALLOW) if hold else None
    due = _due(view, hold, lease) if hold else None
    if due is None:
        return Delete(ref, lease), ALLOW
    annotations = {UNUSED_SINCE: None, **due.annotations}
    patch = Patch(ref, {"metadata": {"annotations": annotations}}, lease)
    return None if due == Hold.recorded_in(lease) else (patch, ALLOW)


def _due(view: Snapshot, hold: Hold, lease: Meta) -> Hold | None:
    """It stays with its tree while that uses it, and else follows a namespace that has moved."""
    users = sorted(stored_users(view, hold.host), key=lambda user: (user.metadata.creation_timestamp or "", user.ref))
    namespaces = list(dict.fromkeys(user.metadata.namespace for user in users))
    first, in_use = living(view, hold.namespace), hold._replace(unused_since=None)
    if first and not ancestry(view, first).whole:  # it is being restored, so its tree is not known
        return hold
    is_at_home = first is not None and tenant_of(view, hold.namespace) == hold.tenant
    if own := [namespace for namespace in namespaces if tenant_of(view, namespace) == hold.tenant]:
        return in_use if is_at_home else in_use._replace(namespace=own[0])
    if first and not is_at_home and hold.namespace in namespaces:
        return Hold.by(view, hold.namespace, hold.host)
    borrowed = (
        granted_use(view, user.metadata.namespace, use) for user in users for use in user.uses if use.name == hold.host
    )
    if any(decision is not None for decision in borrowed):
        return in_use
    if hold.unused_since is None:
        since, created = view.first_asked(("unused", hold.host)), lease.creation_timestamp
        is_new = created and not view.passed(datetime.fromisoformat(created) + _ADMISSION)
        return hold if is_new else hold._replace(unused_since=since)
    return None if is_released(view, hold) and not _is_listed(view, hold) else hold


def _is_listed(cluster: Cluster, hold: Hold) -> bool:
    """The API server admits what a namespace lists, so nobody else may get it before it is off those lists."""
    root = living(cluster, hold.tenant)
    members = subtree_of(cluster, root) if root and not cluster.settings.observe_only else ()
    return any(
        hold.host in listed_in(member, USABLE_HOSTS) for member in members if cluster.settings.serves(member.name)
    )
