"""What is refused when a ClusterExport or an Export of a host is written, or an object that asks for something new."""

from collections.abc import Iterator
from ipaddress import ip_address
from itertools import islice

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.paths import spelled
from hedgerow.api.presets import cluster_resources
from hedgerow.api.references import FIELDS, NAMESPACES
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.api.uses import EVERY, EXTERNAL_IPS, HOSTNAMES, OF_TREES, SERVICES, VOLUMES
from hedgerow.authz.authors import require_effects
from hedgerow.authz.cluster_exports import entries_of
from hedgerow.authz.exports import may_offer
from hedgerow.authz.holds import came_first, creation_of, first_uses, has_room
from hedgerow.authz.hostnames import assignments_below, assignments_of, hold_over, may_lend, stored_users
from hedgerow.authz.namespaces import may_grant_to, selects
from hedgerow.authz.review import Denied, Review
from hedgerow.authz.uses import MAY_OFFER, may_use
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.hierarchy import living, tenant_of
from hedgerow.model.holders import NameLease
from hedgerow.model.hostnames import Hold, below, holds_of, normalized, recorded_holds, service_named
from hedgerow.model.kinds import no_such_resource
from hedgerow.model.snapshot import Cluster
from hedgerow.model.uses import HOST_USERS, MOST_USES, Use, guarded, uses_in
from hedgerow.model.volumes import Volume

_MOST_NAMED = 5
# By what only the webhook can decide: the caches that this takes, besides namespaces and ClusterExports.
INPUTS = {
    HOSTNAMES: (Export.resource, NameLease.resource, *(kind.resource for kind in HOST_USERS.values())),
    SERVICES: (Export.resource,),
    VOLUMES: (NameLease.resource, Volume.resource),
}


def asked_for(settings: Settings) -> tuple[str, ...]:
    return tuple(target for target in guarded(settings) if target in INPUTS)


async def validate_cluster_export(offer: ClusterExport, review: Review) -> None:
    spec, settings = offer.spec, review.cluster.settings
    may_grant_to(settings, spec.to, "spec.to").require()
    if spec.resource not in (HOSTNAMES, EXTERNAL_IPS, FIELDS, *cluster_resources(settings)):
        if not await review.is_served(spec.resource):
            if "." not in spec.resource.partition(".")[2]:
                raise Denied(f"{no_such_resource(spec.resource)} Or give {HOSTNAMES}, or {EXTERNAL_IPS}.")
        elif await review.is_namespaced(spec.resource):
            raise Denied(f"{spec.resource} live in a namespace. Share them with an Export there.")
    for name in spec.names:
        _check_name(settings, spec.resource, name)
    if not is_in_use(settings, spec.resource):
        review.warn(why_idle(spec.resource))
    if spec.to == NamespaceSet():
        review.warn("spec.to is empty, so nobody may use these")
    await require_effects(offer, review)
    if spec.resource == HOSTNAMES and settings.hostnames.enabled:
        _warn_of_others(review, offer)


def is_in_use(settings: Settings, resource: str) -> bool:
    return settings.references.enabled if resource in (NAMESPACES, FIELDS) else resource in guarded(settings)


def why_idle(resource: str) -> str:
    sections = {
        HOSTNAMES: "hostnames",
        NAMESPACES: "references",
        FIELDS: "references",
        **dict.fromkeys(OF_TREES, "tree"),
    }
    setting = f"{sections[resource]}.enabled is off" if resource in sections else ""
    return f"every namespace may use {resource} while {setting or 'the chart does not list it in clusterResources'}"


def _check_name(settings: Settings, resource: str, name: str) -> None:
    if name == EVERY:
        return
    if resource == HOSTNAMES and (
        normalized(name) == EVERY or service_named(normalized(name), settings.network.cluster_domain)
    ):
        raise Denied(f"{name} is no host outside the cluster. Write it like shop.example.com or *.shop.example.com.")
    if resource == EXTERNAL_IPS:
        try:
            ip_address(name)
        except ValueError:
            raise Denied(f"{name} is no IP address. List each address.") from None
    elif resource != HOSTNAMES and name.startswith(EVERY):
        raise Denied(f"{name} is a pattern, which only hostnames have. List each name, or * for all.")


def _warn_of_others(review: Review, offer: ClusterExport) -> None:
    cluster, hosts = review.cluster, [host for host in entries_of(offer) if host != EVERY]
    overlapping = (
        other for host in hosts for other in (*assignments_of(cluster, host), *assignments_below(cluster, host))
    )
    others = {other.metadata.name for other in overlapping if other.spec.to != offer.spec.to} - {offer.metadata.name}
    if others:
        review.warn(
            f"it overlaps {some_of(sorted(others), _MOST_NAMED)}; the receivers of each may use what both cover"
        )
    holds = [hold for host in hosts for hold in recorded_holds(cluster, below(host))]
    holds += (hold._replace(host=host) for host in hosts if (hold := hold_over(cluster, host)))
    users = ((hold.host, here) for hold in holds for here in _users_in_tree(cluster, hold))
    if taken := {f"{host} from {here.name}" for host, here in users if selects(cluster, offer.spec.to, here).denied}:
        review.warn(f"it wins over first use, and takes {some_of(sorted(taken), _MOST_NAMED)}")


def _users_in_tree(cluster: Cluster, hold: Hold) -> Iterator[Meta]:
    names = {hold.namespace, *(user.metadata.namespace for user in stored_users(cluster, hold.host))}
    return filter(None, (living(cluster, name) for name in names if tenant_of(cluster, name) == hold.tenant))


async def validate_loan(export: Export, review: Review) -> None:
    """A host that is free may be used a moment later, as when both come from git."""
    spec, namespace = export.spec, export.metadata.namespace
    may_offer(review.cluster, namespace, spec).require()
    if spec.to == NamespaceSet() and not spec.to_descendants and review.previous is None:
        review.warn("spec.to is empty, so this Export reaches nobody")
    await require_effects(export, review)
    await review.catch_up(namespace)
    decision = may_lend(review.cluster, namespace, spec.name or "")
    if decision.reason is Reason.SOURCE_NOT_FOUND or (not decision.denied and not decision.allowed):
        review.warn(str(decision))
    elif decision.denied and not (review.previous and review.previous.spec.name == spec.name):
        decision.require()


async def validate_uses(webhook: str, ref: Ref, body: Json, review: Review) -> None:
    """Only what is new counts, so a stored object that breaks a rule can be corrected."""
    cluster, here = review.cluster, ref.namespace
    targets = asked_for(cluster.settings)
    uses = list(islice(uses_in(ref.resource, body, targets), MOST_USES + 1))
    if len(uses) > MOST_USES:
        raise Denied(f"it has more than {MOST_USES:,} hosts and paths. Split it.")
    before = {use.identity for use in islice(uses_in(ref.resource, review.previous or {}, targets), MOST_USES)}
    new = [use for use in uses if use.identity not in before]
    await review.until_current(*(name for use in new for name in INPUTS[use.resource] if cluster.has(name)))
    if living(cluster, here) is None:
        await review.catch_up(here)

    def judge(view: Cluster) -> tuple[dict[str, Use], list[Hold]]:
        refused = {str(decision): use for use in reversed(new) if not (decision := may_use(view, here, use)).allowed}
        return refused, first_uses(view, here, new)

    refused, holds = await cluster.in_thread(judge)
    if any(use.resource in OF_TREES for use in refused.values()) and await review.may(MAY_OFFER):
        refused = {why: use for why, use in refused.items() if use.resource not in OF_TREES}
    if refused:
        said = [f"{spelled(use.at)}: {why}" for why, use in islice(reversed(refused.items()), _MOST_NAMED)]
        if ref.resource.startswith(("serviceentries.", "destinationrules.")):
            said.append('With exportTo: ["."] it is for this namespace alone, and takes no host.')
        raise Denied(" ".join(said))
    if holds:
        await _reserve(review, holds)


async def _reserve(review: Review, holds: list[Hold]) -> None:
    cluster, tenant = review.cluster, holds[0].tenant
    has_room(cluster, tenant, len(holds_of(cluster, tenant)) + len(holds)).require()
    created = await review.record([creation_of(cluster, hold) for hold in holds])
    if created is not None and not (decision := came_first(cluster, holds)).allowed:
        await review.take_back(created)
        decision.require()
