"""The owner's side: one NetworkPolicy for each Export, which admits all of its importers."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.connections import (
    Connection,
    exporting_in,
    has_undecodable_import,
    importing_from,
    may_admit,
    requested_by,
)
from hedgerow.authz.exports import Route, export_reaches, export_state
from hedgerow.authz.namespaces import candidates
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.features.network.targets import MOST_POLICIES, Target, policies_for, target_of, too_many_policies
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.hierarchy import levels_below, living, tenant_of
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.problem import PLACED, Outcome
from hedgerow.model.snapshot import Cluster, usually
from hedgerow.model.traffic import Direction, Port, openings_of, peer_json, policy_spec

# An object may have 1.5 MiB, and the API server's record of its fields takes some of that.
_LARGEST_POLICY, _LARGEST_FOR_A_TENANT = 1 << 20, 128 << 10
_BYTES_A_PEER = 200
_PATIENCE_AN_IMPORTER, _LONGEST_PATIENCE = 0.05, 1.0  # seconds
_NO_ROOM = Outcome(
    Reason.TOO_LARGE,
    "The owner's NetworkPolicy has no room for this connection. Use one podSelector in all of this tenant's Imports, "
    "or ask the owner for a second Export.",
)
_NOT_YET = Outcome(Reason.WAITING, "The owner's NetworkPolicy does not admit it yet. The Export's status says why.")


class Client(NamedTuple):
    namespace: str
    pods: LabelMatch


class _InPlace(NamedTuple):
    selected: LabelMatch
    ports: tuple[Port, ...]
    clients: frozenset[Client]


def plan_ingress(view: Cluster, namespace: str) -> Iterator[DesiredObject]:
    for export in view.derive(_exports, namespace):
        target = view.derive(target_of, export)
        policies = view.derive(ingress_policies, export)
        connections = view.derive(connections_into, namespace).get(export, {}) if policies else {}
        for ref, selected in islice(policies.items(), MOST_POLICIES):
            assert target
            yield from _policy(view, ref, selected, export, target, connections)
        if len(policies) > MOST_POLICIES:
            nowhere = Ref(NetworkPolicy.resource, namespace)
            yield DesiredObject(nowhere, (export,), problem=too_many_policies(Direction.INGRESS))


@usually(())
def _exports(view: Cluster, namespace: str) -> tuple[Ref, ...]:
    return tuple(sorted(export.ref for export in view.find(Export, exporting_in, namespace)))


def ingress_policies(view: Cluster, export: Ref) -> dict[Ref, LabelMatch]:
    """Call it through `derive`."""
    target = view.derive(target_of, export)
    if target is None or target.origin is None:
        return {}
    return policies_for(view, export.namespace, Direction.INGRESS, target.pods, target.service, export.name)


def _policy(
    view: Cluster, ref: Ref, selected: LabelMatch, export: Ref, target: Target, asked: Mapping[Client, Connection]
) -> Iterator[DesiredObject]:
    """Whatever is frozen or unknown stays if it is there, and whoever withdraws goes all the same."""
    assert target.origin
    exported = view.derive(export_state, export.namespace, export.name).decision
    present = view.derive(_in_place, ref, target.origin)
    admitted = present.clients if present else frozenset()
    in_force = {client for client, connection in asked.items() if connection.because.allowed}
    in_force -= view.derive(_without_room, export)
    clients = in_force | _still_among(admitted, (client for client in asked if client not in in_force))
    clients |= {client for client in admitted.difference(asked) if _may_be_wanted(view, export, client.namespace)}
    if not clients:
        return
    ports = target.ports
    if present and not exported.allowed:
        selected, ports = present.selected, present.ports
    newcomers = [asked[client] for client in in_force - admitted]
    has_same_terms = present is not None and (present.selected, present.ports) == (selected, ports)
    because = may_withdraw(view, ref) if has_same_terms and not newcomers else may_admit(exported, newcomers)
    only_adds = has_same_terms and admitted < clients
    patience = min(len(clients) * _PATIENCE_AN_IMPORTER, _LONGEST_PATIENCE) if only_adds else 0
    spec = policy_spec(Direction.INGRESS, selected, _peers(clients), ports)
    content = Content.build(target.origin, {"spec": spec}, {}, {})
    yield DesiredObject(ref, (export,), target.origin, content, because=because, patience=patience)


def _still_among(admitted: Iterable[Client], frozen: Iterable[Client]) -> set[Client]:
    """An edit of a podSelector can take Pods off, and adds none."""
    by_namespace: dict[str, set[LabelMatch]] = {}
    for namespace, pods in admitted:
        by_namespace.setdefault(namespace, set()).add(pods)
    kept = set[Client]()
    for namespace, pods in frozen:
        before = by_namespace.get(namespace, set())
        shared = [pods] if pods in before else (pods & old for old in islice(sorted(before, key=str), MOST_POLICIES))
        kept.update(Client(namespace, still) for still in shared if still != NOTHING)
    return kept


def _may_be_wanted(view: Cluster, export: Ref, namespace: str) -> bool:
    here = living(view, namespace)
    if here is None or not has_undecodable_import(view, namespace):
        return False
    return not export_reaches(view, export, here, Route.IMPORT, "Connect").denied


def _peers(clients: Collection[Client]) -> list[Json]:
    by_pods: dict[LabelMatch, list[str]] = {}
    for namespace, pods in clients:
        by_pods.setdefault(pods, []).append(namespace)
    in_order = sorted(by_pods, key=lambda pods: str(pods.as_selector()))
    return [peer_json(LabelMatch.of_namespaces(*by_pods[pods]), pods) for pods in in_order]


def _in_place(view: Cluster, ref: Ref, origin: Origin) -> _InPlace | None:
    policy = view.get(NetworkPolicy, ref.namespace, ref.name)
    openings = list(openings_of(policy, Direction.INGRESS)) if policy and Origin.of(policy.metadata) == origin else []
    if not openings:
        return None
    clients = (Client(name, opening.pods) for opening in openings for name in opening.namespaces.namespaces or ())
    return _InPlace(openings[0].selected, openings[0].ports, frozenset(clients))


def connections_into(view: Cluster, owner: str) -> dict[Ref, dict[Client, Connection]]:
    """By Export. Where several consents ask for the same, one that is in force stands for them. Use `derive`."""
    found: dict[Ref, dict[Client, Connection]] = {}
    for namespace in view.derive(_receivers, owner):
        for connection in view.derive(requested_by, namespace).connections:
            if connection.export.namespace == owner:
                by_client, client = found.setdefault(connection.export, {}), Client(namespace, connection.pods)
                if client not in by_client or not by_client[client].because.allowed:
                    by_client[client] = connection
    return found


def _receivers(view: Cluster, owner: str) -> tuple[str, ...]:
    """A superset of them."""
    names = {consent.metadata.namespace for consent in view.find(Import, importing_from, owner)}
    for cluster_import in view.find(ClusterImport, importing_from, owner):
        names.update(namespace.name for namespace in candidates(view, cluster_import.spec.namespaces))
    if any(export.spec.to_descendants for export in view.find(Export, exporting_in, owner)):
        names.update(namespace.name for level in levels_below(view, owner) for namespace in level)
    return tuple(sorted(names))


def _without_room(view: Cluster, export: Ref) -> frozenset[Client]:
    """Each tenant has a share for its podSelectors, so that none can fill the policy. Those in place come first."""
    asked = view.derive(connections_into, export.namespace).get(export, {})
    sizes = {pods: _BYTES_A_PEER + len(str(pods.as_selector())) for pods in {client.pods for client in asked}}
    if sum(sizes.values()) <= _LARGEST_FOR_A_TENANT and len(asked) * 68 <= _LARGEST_POLICY - _LARGEST_FOR_A_TENANT:
        return frozenset()
    admitted = view.derive(_admitted, export) or frozenset()
    total, by_tenant, seen, left_out = 0, Counter[str](), set[LabelMatch](), set[Client]()
    for client in sorted(asked, key=lambda client: client not in admitted):
        tenant, selector = tenant_of(view, client.namespace), 0 if client.pods in seen else sizes[client.pods]
        size = len(client.namespace) + 4 + selector
        if total + size > _LARGEST_POLICY or by_tenant[tenant] + selector > _LARGEST_FOR_A_TENANT:
            left_out.add(client)
        else:
            total, by_tenant[tenant] = total + size, by_tenant[tenant] + selector
            seen.add(client.pods)
    return frozenset(left_out)


def _admitted(view: Cluster, export: Ref) -> frozenset[Client] | None:
    """By each of the Export's policies. None if it needs none."""
    target, policies = view.derive(target_of, export), list(view.derive(ingress_policies, export))[:MOST_POLICIES]
    if not (target and target.origin and policies):
        return None
    present = (view.derive(_in_place, ref, target.origin) for ref in policies)
    return frozenset.intersection(*(found.clients if found else frozenset() for found in present))


def admission_of(view: Cluster, export: Ref, client: Client) -> Outcome:
    """Call it through `derive`, so that a receiver is not planned again for each other receiver."""
    admitted = view.derive(_admitted, export)
    if admitted is None or client in admitted:
        return PLACED
    return _NO_ROOM if client in view.derive(_without_room, export) else _NOT_YET


def is_open_to_all(view: Cluster, target: Target) -> bool:
    """Whether some of the Service's Pods may not be isolated, or a policy opens one of its ports to all."""
    namespace = target.service.namespace
    isolated = policies_for(view, namespace, Direction.INGRESS, target.pods, target.service, "")
    policies = view.all(NetworkPolicy, namespace)
    return target.pods not in isolated.values() or any(
        opening.namespaces == EVERYTHING and opening.selected.overlaps(target.pods) and opening.has_port(port)
        for policy in policies
        for opening in openings_of(policy, Direction.INGRESS)
        for port in target.ports
    )
