"""A name is no identity: what still names a namespace, who may take its name, and which holder a consent means."""

from collections.abc import Iterator
from contextlib import suppress
from functools import singledispatch
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from hedgerow.api.argocd_types import AppProject
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.generate import KINDS
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import HELD_BY, MANAGED, NAMED_BY, SUSPENDED_SUBJECTS, VACANT
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.selectors import NamespaceSet, named_in
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.outsiders import home_of_accounts
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.objects import Meta, Object, Ref
from hedgerow.kube.rbac import ClusterRoleBinding, RbacName, RoleBinding
from hedgerow.kube.store import undecodable
from hedgerow.model.decision import Decision, deny
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import living
from hedgerow.model.holders import Holding, as_record, holding_of, lease_of, meant_for, recorded_holding, tree_of
from hedgerow.model.snapshot import Cluster
from hedgerow.model.traffic import Direction, only_opens, openings_of

KINDS_WITH_SETS = tuple(kind for kind in KINDS if kind.namespace_sets is not Kind.namespace_sets)
NAMING: tuple[type[Object], ...] = (
    *KINDS_WITH_SETS,
    RoleBinding,
    ClusterRoleBinding,
    ReferenceGrant,
    AppProject,
    NetworkPolicy,
)
_MOST_LISTED, _LONGEST_LIST = 10, 2000


def named_by(naming: Any) -> tuple[str, ...]:
    """The other namespaces that an object of `NAMING` names. It is an index."""
    return tuple(dict.fromkeys(name for name in _names_in(naming) if name not in ("", naming.metadata.namespace)))


@singledispatch
def _names_in(naming: Any) -> Iterator[str]:
    for chosen in naming.namespace_sets.values():
        yield from chosen.named


@_names_in.register
def _homes_of_subjects(binding: RoleBinding) -> Iterator[str]:
    """An inherited copy names no more than its source, or that source's own namespace."""
    if MANAGED in binding.metadata.labels:
        return
    yield from map(home_of_accounts, binding.subjects or ())
    if suspended := binding.metadata.annotations.get(SUSPENDED_SUBJECTS):  # `hedgerow ns keep` would put them back
        with suppress(msgspec.DecodeError):
            yield from map(home_of_accounts, msgspec.json.decode(suspended, type=list[RbacName]))


@_names_in.register
def _referrers(grant: ReferenceGrant) -> Iterator[str]:
    return (source.namespace for source in grant.spec.from_)


@_names_in.register
def _listed(project: AppProject) -> Iterator[str]:
    yield from project.spec.sourceNamespaces
    yield from (str(destination.get("namespace", "")) for destination in project.spec.destinations)


@_names_in.register
def _peers(policy: NetworkPolicy) -> Iterator[str]:
    """An opening of Hedgerow's follows its consents. An inherited policy counts, as it outlives a deleted ancestor."""
    for direction in () if only_opens(policy) else Direction:
        for opening in openings_of(policy, direction):
            yield from named_in(opening.namespaces.requirements, negated=False)


def naming(cluster: Cluster, name: str) -> Iterator[Object]:
    """What names it, outside of it."""
    for kind in NAMING:
        if cluster.has(kind.resource):
            yield from cluster.find(kind, named_by, name)


def _may_be_named(cluster: Cluster, name: str) -> bool:
    """What cannot be decoded may name any namespace."""
    unread = (cluster.find(kind, undecodable, "") for kind in NAMING if cluster.has(kind.resource))
    return any(naming(cluster, name)) or any(unread)


def places_naming(cluster: Cluster, name: str) -> Iterator[Ref]:
    """For people, who have to change only the source of a copy."""
    for found in naming(cluster, name):
        origin = Origin.of(found.metadata)
        if origin is None or origin.namespace == name or not living(cluster, origin.namespace):
            yield found.ref


def is_free_for(cluster: Cluster, name: str, parent: Meta) -> Decision:
    """For a new namespace below `parent`. The message says nothing of the other tree."""
    recorded = recorded_holding(cluster, name)
    if recorded is None or recorded.tree == tree_of(cluster, parent) or not _may_be_named(cluster, name):
        return ALLOW
    message = f"{name} was another tree's name, and a consent, a policy or a binding elsewhere still names it."
    return deny(message, reason=Reason.CONFLICT)


def has_changed_hands(cluster: Cluster, name: str) -> bool:
    recorded = recorded_holding(cluster, name)
    present = holding_of(cluster, name) if recorded else None
    return bool(recorded and present and not present.continues(recorded))


def unmeant(cluster: Cluster, consent: Kind) -> list[str]:
    """The namespaces that it gives to or takes from by name, and that have another holder than it was written for."""
    stamps = meant_for(consent.metadata)
    granted = (
        name
        for chosen in consent.namespace_sets.values()
        for name in (*chosen.names, *chosen.subtree_of, *chosen.named_by_selector(negated=False))
        if name != consent.metadata.namespace
    )
    return [name for name in dict.fromkeys(granted) if not _is_meant(cluster, name, stamps.get(name))]


def _is_meant(cluster: Cluster, name: str, stamp: str | None) -> bool:
    if stamp is None:
        return not cluster.derive(has_changed_hands, name)
    present = holding_of(cluster, name)
    return present is None or present.continues(Holding.parsed(stamp))


def as_meant(cluster: Cluster, consent: Kind, chosen: NamespaceSet) -> NamespaceSet:
    """One of the consent's sets, without the names that wait for a renewal."""
    waiting = set(unmeant(cluster, consent))
    if not waiting:
        return chosen
    return replace(
        chosen,
        names=tuple(name for name in chosen.names if name not in waiting),
        subtree_of=tuple(name for name in chosen.subtree_of if name not in waiting),
        except_=(*chosen.except_, *sorted(waiting.intersection(chosen.named_by_selector(negated=False)))),
    )


def still_named_by(cluster: Cluster, name: str) -> str:
    """For a cluster admin."""
    first = sorted(map(str, islice(places_naming(cluster, name), _MOST_LISTED + 1)))
    text = ", ".join(first[:_MOST_LISTED]) + (" and more" if first[_MOST_LISTED:] else "")
    return "".join(filter(str.isprintable, text))[:_LONGEST_LIST]


def change_of_record(cluster: Cluster, name: str) -> tuple[Create | Patch | Delete, Decision] | None:
    """The Lease follows the holder, unless a consent still means the last one. It goes once nothing names it."""
    ref = lease_of(cluster, name)
    lease = cluster.meta(ref)
    if lease and not _may_be_named(cluster, name):
        return Delete(ref, lease), ALLOW
    is_there = living(cluster, name) is not None
    present = holding_of(cluster, name) if is_there else None
    if lease is None:
        if present is None or name in cluster.settings.excluded_namespaces or not any(naming(cluster, name)):
            return None
        return Create(ref, {"metadata": {"annotations": {HELD_BY: as_record(cluster, present)}}}), ALLOW
    annotations = {NAMED_BY: None if is_there else still_named_by(cluster, name)}
    if present and not _waits_for_last_holder(cluster, name):
        annotations[HELD_BY] = as_record(cluster, present)
    if all(lease.annotations.get(key) == value for key, value in annotations.items()):
        return None
    labels = {VACANT: None if is_there else "true"}
    return Patch(ref, {"metadata": {"labels": labels, "annotations": annotations}}, lease), ALLOW


def _waits_for_last_holder(cluster: Cluster, name: str) -> bool:
    """Whether a consent relies on the Lease to tell whom it was written for."""
    consents = (found for found in naming(cluster, name) if isinstance(found, Kind) and found.is_consent)
    unstamped = (consent for consent in consents if name not in meant_for(consent.metadata))
    return has_changed_hands(cluster, name) and any(name in unmeant(cluster, consent) for consent in unstamped)
