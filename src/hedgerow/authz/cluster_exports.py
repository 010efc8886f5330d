"""Whom a ClusterExport reaches, and which objects that belong to no namespace each may use."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import NAMESPACE_NAME, USABLE_OBJECTS
from hedgerow.api.uses import EVERY, HOSTNAMES
from hedgerow.authz.access import is_in_force
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.arrivals import has_arrived
from hedgerow.authz.names import as_meant
from hedgerow.authz.namespaces import is_included, is_served, selects
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import ancestry, is_tree_label, living
from hedgerow.model.hostnames import normalized
from hedgerow.model.snapshot import Cluster
from hedgerow.model.uses import DEFAULTED, Class, guarded

K = TypeVar("K", bound=Kind)


def is_exempt(cluster: Cluster, namespace: str) -> bool:
    """It takes no part, so nothing that it uses is checked."""
    return (is_included(cluster, namespace) & is_served(cluster.settings, namespace)).denied


def audience(consent: Kind) -> tuple[str, ...]:
    """An index, which finds a superset of the consents that reach a namespace by `audience_keys`."""
    chosen = consent.namespace_sets["spec.to"]
    choices = [
        [_label_key(key, value) for value in values]
        for key, operator, values in (chosen.selector.requirements if chosen.selector else ())
        if operator == "In" and not is_tree_label(key)
    ]
    if chosen.all or (chosen.selector and not choices):
        return (EVERY,)
    return (*next(iter(choices), ()), *chosen.names, *chosen.subtree_of)


def audience_keys(cluster: Cluster, here: Meta) -> tuple[str, ...]:
    labels = (_label_key(key, value) for key, value in here.labels.items() if not is_tree_label(key))
    return tuple(dict.fromkeys((EVERY, *labels, here.name, *ancestry(cluster, here).names)))


def _label_key(key: str, value: str) -> str:
    return value if key == NAMESPACE_NAME else f"{key}={value}"


def offer_stands(cluster: Cluster, offer: ClusterExport) -> Decision:
    name, ends = offer.metadata.name, offer.spec.expires_at
    if offer.metadata.deletion_timestamp:
        return deny(f"ClusterExport {name} is being deleted.", reason=Reason.TERMINATING)
    if ends and cluster.passed(ends):
        message = f"ClusterExport {name} expired at {ends:%Y-%m-%d %H:%M:%S %Z}."
        return deny(message, "To renew it, change spec.expiresAt.", Reason.EXPIRED)
    return allow(offer.version) & is_in_force(cluster, offer)


def offer_reaches(cluster: Cluster, offer: ClusterExport, here: Meta) -> Decision:
    chosen = selects(cluster, as_meant(cluster, offer, offer.spec.to), here)
    return offer_stands(cluster, offer) & chosen & has_arrived(cluster, here)


def entries_of(offer: ClusterExport) -> list[str]:
    """As a namespace's annotations list them."""
    spec = offer.spec
    return [normalized(name) if spec.resource == HOSTNAMES else f"{spec.resource}/{name}" for name in spec.names]


def offered(cluster: Cluster, here: Meta, *resources: str) -> Iterator[tuple[str, Decision]]:
    """Each entry of the ClusterExports that may reach it."""
    keys = audience_keys(cluster, here)
    found = {offer.metadata.name: offer for key in keys for offer in cluster.find(ClusterExport, audience, key)}
    for _, offer in sorted(found.items()):
        if offer.spec.resource in resources:
            decision = offer_reaches(cluster, offer, here)
            yield from ((entry, decision) for entry in entries_of(offer))


def listed_in(here: Meta, annotation: str) -> set[str]:
    return set(here.annotations.get(annotation, "").split())


def granted(candidates: Iterator[tuple[str, Decision]], listed: set[str]) -> dict[str, Decision]:
    """What is Unknown, such as a frozen consent, grants nothing new and takes nothing away."""
    found: dict[str, Decision] = {}
    for entry, decision in candidates:
        if decision.allowed or (not decision.denied and entry in listed):
            found.setdefault(entry, decision if decision.allowed else ALLOW)
    return found


def object_grants(cluster: Cluster, namespace: str) -> Mapping[str, Decision]:
    """By RESOURCE/NAME. Call it through `derive`."""
    here = living(cluster, namespace)
    if here is None:
        return {}
    resources = [resource for resource in guarded(cluster.settings) if resource != HOSTNAMES]
    defaults = (
        entry for resource in resources if resource in DEFAULTED for entry in cluster.derive(_defaults, resource)
    )
    return dict.fromkeys(defaults, ALLOW) | granted(offered(cluster, here, *resources), listed_in(here, USABLE_OBJECTS))


def _is_default(found: Class) -> str | None:
    return "default" if found.is_default else None


def _defaults(cluster: Cluster, resource: str) -> list[str]:
    found = cluster.find(DEFAULTED[resource], _is_default, "default")
    return sorted(f"{resource}/{default.metadata.name}" for default in found)


def may_use_object(cluster: Cluster, namespace: str, target: Ref) -> Decision:
    if is_exempt(cluster, namespace):
        return ALLOW
    grants = cluster.derive(object_grants, namespace)
    for entry in (f"{target.resource}/{name}" for name in (target.name, EVERY)):
        if entry in grants:
            return grants[entry]
    message = f"No ClusterExport lets {namespace} use {target.resource}/{target.name}."
    return deny(message, "Ask a cluster admin for one.", Reason.NOT_EXPORTED)
