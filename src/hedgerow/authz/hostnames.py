"""Who holds a host, and who may use it. The refusals say nothing of the other tree.

A ClusterExport comes first. A host that none covers is held by the tree that used it first, as a Lease records; until
there is one, by the tree of the oldest stored object that uses it. Whoever has it in one of those ways may lend it.
"""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from itertools import chain

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.fields import is_namespace_name, seconds_of
from hedgerow.api.kind import Reason
from hedgerow.api.labels import USABLE_HOSTS
from hedgerow.api.sharing import Export
from hedgerow.api.uses import EVERY, HOSTNAMES, SERVICES, Purpose
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.cluster_exports import (
    audience,
    audience_keys,
    entries_of,
    granted,
    is_exempt,
    listed_in,
    offer_reaches,
    offered,
)
from hedgerow.authz.exports import Route, export_reaches
from hedgerow.authz.namespaces import is_within
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import living, outlived, tenant_of
from hedgerow.model.holders import holding_of
from hedgerow.model.hostnames import (
    Hold,
    below,
    covering,
    entries_for,
    filed,
    holds_of,
    is_wildcard,
    recorded_holds,
    revision_of,
    service_named,
)
from hedgerow.model.snapshot import Cluster, usually
from hedgerow.model.uses import HOST_USERS, HostUser, Use, hosts_used

_ASK = "ask its holder for an Export of it, or a cluster admin for a ClusterExport."
_FOR_A_FRONT = 'a ClusterExport of "*", which is for the namespace of a shared ingress.'


def _assigned_hosts(offer: ClusterExport) -> tuple[str, ...]:
    is_one = offer.spec.resource == HOSTNAMES and not offer.metadata.deletion_timestamp
    return filed(entries_of(offer)) if is_one else ()


def assignments_of(cluster: Cluster, host: str) -> list[ClusterExport]:
    """Also those that have expired. `*` reserves nothing."""
    patterns = covering(host) if host != EVERY else ()
    return [offer for pattern in patterns for offer in cluster.find(ClusterExport, _assigned_hosts, pattern)]


def assignments_below(cluster: Cluster, wildcard: str) -> list[ClusterExport]:
    return list(cluster.find(ClusterExport, _assigned_hosts, below(wildcard)))


def _lent_host(export: Export) -> str | None:
    return export.spec.name if export.spec.resource == HOSTNAMES else None


def _borrowers(export: Export) -> tuple[str, ...]:
    return audience(export) if export.spec.resource == HOSTNAMES else ()


def lent_entries(export: Export) -> list[str]:
    return [f"{export.spec.name}{path.removesuffix('/')}" for path in export.spec.paths or ("",)]


def _lenders_of(cluster: Cluster, host: str) -> set[str]:
    exports = (export for pattern in covering(host) for export in cluster.find(Export, _lent_host, pattern))
    return {tenant_of(cluster, export.metadata.namespace) for export in exports}


def stored_users(cluster: Cluster, key: str) -> Iterator[HostUser]:
    """By a host, or by `below` a wildcard."""
    return (user for kind in HOST_USERS.values() for user in cluster.find(kind, hosts_used, key))


def stands(cluster: Cluster, hold: Hold) -> bool:
    """A ClusterExport wins over a first use, but of a wildcard it takes only the hosts that it names."""
    if assignments_of(cluster, hold.host) or _is_of_an_earlier_team(cluster, hold):
        return False
    if not is_wildcard(hold.host):
        return True
    # A later Lease that no object uses is of a write that is about to be refused for this wildcard.
    counts = (
        any(stored_users(cluster, other.host)) or revision_of(cluster, other) < revision_of(cluster, hold)
        for other in _others_below(cluster, hold)
    )
    return not any(counts)


def _is_of_an_earlier_team(cluster: Cluster, hold: Hold) -> bool:
    """A root that has moved below another is no root now, and its hosts are about to follow it."""
    now = cluster.derive(holding_of, hold.tenant)
    return bool(now and hold.tree and now.tree != hold.tree and tenant_of(cluster, hold.tenant) == hold.tenant)


def _takes_in_assigned(cluster: Cluster, namespace: str, host: str) -> bool:
    """Whether it is a wildcard over a ClusterExport that does not reach the namespace."""
    offers = assignments_below(cluster, host) if is_wildcard(host) else ()
    here = living(cluster, namespace) if offers else None
    return any(not here or offer_reaches(cluster, offer, here).denied for offer in offers)


def _others_below(cluster: Cluster, hold: Hold) -> Iterator[Hold]:
    return (other for other in recorded_holds(cluster, below(hold.host)) if other.tenant != hold.tenant)


def _covers_others(cluster: Cluster, hold: Hold) -> bool:
    """Whether a wildcard that is not held yet would take in a host that another tree used first."""
    if any(_others_below(cluster, hold)):
        return True
    users = stored_users(cluster, below(hold.host))
    uses = (use for user in users if tenant_of(cluster, user.metadata.namespace) != hold.tenant for use in user.uses)
    covered = (use.name for use in uses if hold.host in covering(use.name)[1:] and use.purpose is not Purpose.SIGNS)
    return any(not assignments_of(cluster, host) and hold.tenant not in _lenders_of(cluster, host) for host in covered)


def _recorded(cluster: Cluster, host: str) -> Hold | None:
    return next((hold for hold in recorded_holds(cluster, host) if stands(cluster, hold)), None)


def is_front(cluster: Cluster, namespace: str) -> bool:
    """It may use every host, as a shared ingress does. So it holds only those that it routes by name."""
    here = living(cluster, namespace)
    entries = offered(cluster, here, HOSTNAMES) if here else ()
    return is_exempt(cluster, namespace) or any(entry == EVERY and not because.denied for entry, because in entries)


def takes(cluster: Cluster, namespace: str, use: Use) -> bool:
    """Whether this use makes its tree the holder of a host that is free."""
    host, routes = use.name, use.purpose is Purpose.ROUTES
    if use.purpose is Purpose.SIGNS or service_named(host, cluster.settings.network.cluster_domain):
        return False
    if is_wildcard(host):
        return routes and host.count(".") > 1 and not is_front(cluster, namespace)
    return routes or not is_front(cluster, namespace)


def hold_on(cluster: Cluster, host: str) -> Hold | None:
    """On that very host. One that a wildcard or a ClusterExport covers has none."""
    if recorded_holds(cluster, host):
        hold = _recorded(cluster, host)
        return hold and (next(_claims(cluster, host, _survivors(cluster, host, hold)), None) or hold)
    users = list(stored_users(cluster, host))
    if not users or assignments_of(cluster, host):
        return None
    if above := next(filter(None, (_recorded(cluster, wildcard) for wildcard in covering(host)[1:])), None):
        users = _survivors(cluster, host, above)
    claims = _claims(cluster, host, users)
    return next((hold for hold in claims if not (is_wildcard(host) and _covers_others(cluster, hold))), None)


def _survivors(cluster: Cluster, host: str, hold: Hold) -> list[HostUser]:
    """If the holder's root is deleted: the users of the host in the namespaces that were below it."""
    users = () if living(cluster, hold.tenant) else stored_users(cluster, host)
    homes = ((user, living(cluster, user.metadata.namespace)) for user in users)
    return [user for user, home in homes if home and hold.tenant in outlived(cluster, home)]


def _claims(cluster: Cluster, host: str, users: list[HostUser]) -> Iterator[Hold]:
    """The hold that each would have, best first."""
    lenders = _lenders_of(cluster, host) if users else set()

    def precedence(user: HostUser) -> tuple[object, ...]:
        namespace = user.metadata.namespace
        lends = tenant_of(cluster, namespace) in lenders
        return not lends, is_front(cluster, namespace), user.metadata.creation_timestamp or "", user.ref

    for user in sorted(users, key=precedence):
        namespace = user.metadata.namespace
        if any(use.name == host and takes(cluster, namespace, use) for use in user.uses):
            yield Hold.by(cluster, namespace, host)


def hold_over(cluster: Cluster, host: str) -> Hold | None:
    """The nearest."""
    return next(filter(None, (cluster.derive(hold_on, pattern) for pattern in covering(host))), None)


def is_released(cluster: Cluster, hold: Hold) -> bool:
    wait = timedelta(seconds=seconds_of(cluster.settings.hostnames.release_after))
    return hold.unused_since is not None and cluster.passed(hold.unused_since + wait)


def may_lend(cluster: Cluster, namespace: str, host: str) -> Decision:
    """What is borrowed is not lent on, and a child lends nothing that the rest of its tree used first."""
    here, offers = living(cluster, namespace), assignments_of(cluster, host)
    decisions = [offer_reaches(cluster, offer, here) for offer in offers if here]
    hold = None if offers else hold_over(cluster, host)
    if hold and hold.tenant == tenant_of(cluster, namespace) and not is_released(cluster, hold):
        if _takes_in_assigned(cluster, namespace, host):
            message = f"{host} takes in a host that a ClusterExport assigns elsewhere."
            return deny(message, "Lend the other hosts below it by name.", Reason.CONFLICT)
        if namespace == hold.tenant or is_within(cluster, hold.namespace, namespace).allowed:
            return ALLOW
        return deny(
            f"{host} was first used in {hold.namespace}.", "Lend it from there, or from a namespace above that."
        )
    if not (offers or hold):
        fix = "Use it in this namespace first, or ask a cluster admin for a ClusterExport."
        return deny(f"{namespace} does not hold {host} now.", fix, Reason.SOURCE_NOT_FOUND)
    fix = "Have its holder lend it, or ask a cluster admin for a ClusterExport."
    refusal = deny(f"{host} is not {namespace}'s to lend.", fix, Reason.CONFLICT)
    return min((*decisions, refusal), key=lambda decision: (decision.denied, not decision.allowed, decision != refusal))


@usually([])
def _held_by(cluster: Cluster, tenant: str) -> list[str]:
    holds = holds_of(cluster, tenant)
    return sorted(hold.host for hold in holds if stands(cluster, hold) and not is_released(cluster, hold))


def _borrowed(cluster: Cluster, namespace: str) -> Iterator[tuple[str, Decision]]:
    here = living(cluster, namespace)
    keys = audience_keys(cluster, here) if here else ()
    exports = {export.ref: export for key in keys for export in cluster.find(Export, _borrowers, key)}
    for ref, export in sorted(exports.items()) if here else ():
        assert here
        decision = export_reaches(cluster, ref, here, Route.REFERENCE)
        if not decision.denied:
            decision &= cluster.derive(may_lend, ref.namespace, export.spec.name or "")
            yield from ((entry, decision) for entry in lent_entries(export))


def host_grants(cluster: Cluster, namespace: str) -> Mapping[str, Decision]:
    """By HOST or HOST/PATH. What other tenants lend comes last, as they can make it many. Call it through `derive`."""
    here = living(cluster, namespace)
    if here is None:
        return {}
    of_tree = cluster.derive(_held_by, tenant_of(cluster, namespace))
    held = ((host, ALLOW) for host in of_tree if not _takes_in_assigned(cluster, namespace, host))
    grants = granted(chain(offered(cluster, here, HOSTNAMES), held), listed_in(here, USABLE_HOSTS))
    # A frozen loan is Unknown: it allows no new use, and what is stored is no collision.
    for entry, decision in sorted(_borrowed(cluster, namespace), key=lambda loan: not loan[1].allowed):
        if not decision.denied:
            grants.setdefault(entry, decision)
    return grants


def granted_use(cluster: Cluster, namespace: str, use: Use) -> Decision | None:
    grants = cluster.derive(host_grants, namespace)
    found = (grants[entry] for entry in entries_for(use.name, use.path) if entry in grants)
    return min(found, key=lambda decision: not decision.allowed, default=None)


def may_use_host(cluster: Cluster, namespace: str, use: Use) -> Decision:
    """A host that is free may be used. Admission then records its hold."""
    host, tenant = use.name, tenant_of(cluster, namespace)
    if is_exempt(cluster, namespace):
        return ALLOW
    if service := service_named(host, cluster.settings.network.cluster_domain):
        if tenant_of(cluster, service.namespace) == tenant or is_front(cluster, namespace):
            return ALLOW
        fix = 'Name a Service of your own tree. For Istio, keep the object to your namespace with exportTo: ["."].'
        return deny(f"{host} is a name of a Service outside this tree.", fix, Reason.CONFLICT)
    if (decision := granted_use(cluster, namespace, use)) is not None:
        return decision
    name, _, home = host.partition(".")  # as SERVICE.NAMESPACE, which may as well be a domain
    if use.purpose is Purpose.SIGNS and (host == EVERY or tenant_of(cluster, home) == tenant):
        return ALLOW
    if host == EVERY:
        fix = f"Name each host (a rule of Traefik's must begin with them). Or ask a cluster admin for {_FOR_A_FRONT}"
        return deny("It gives no plain host name, and so stands for every host.", fix, Reason.AMBIGUOUS)
    hold = hold_over(cluster, host)
    is_service = not hold and is_namespace_name(home) and cluster.get(HOST_USERS[SERVICES], home, name)
    holder = hold.tenant if hold else tenant_of(cluster, home) if is_service else tenant
    if assignments_of(cluster, host) or holder != tenant:
        return _not_ours(cluster, namespace, host)
    if not is_wildcard(host) or use.purpose in (Purpose.LISTENS, Purpose.SIGNS):
        return ALLOW
    cannot_take = not hold and (host.count(".") == 1 or _covers_others(cluster, Hold(host, tenant, namespace)))
    if cannot_take or _takes_in_assigned(cluster, namespace, host):
        fix = f"Name your own hosts, or ask a cluster admin for a ClusterExport of that domain, or for {_FOR_A_FRONT}"
        return deny(f"{host} takes in hosts that {namespace} may not use.", fix, Reason.AMBIGUOUS)
    return ALLOW


def _not_ours(cluster: Cluster, namespace: str, host: str) -> Decision:
    parts = (entry.partition("/") for entry in cluster.derive(host_grants, namespace))
    if paths := sorted({f"/{path}" for pattern, _, path in parts if pattern in covering(host)}):
        fix = "Route only plain paths at or below those, and leave its certificate and its DNS record to its holder."
        return deny(f"Of {host}, {namespace} may use only {', '.join(paths)}.", fix, Reason.CONFLICT)
    return deny(
        f"{host} is held elsewhere, and not lent to {namespace}.", f"Use another host, or {_ASK}", Reason.CONFLICT
    )
