"""Connections by consent, and what any other NetworkPolicy opens to another tree."""

from collections.abc import Iterator

from hedgerow.api.labels import CONNECTION, DEPTH_SUFFIX, MANAGED
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.authz.connections import requested_by
from hedgerow.authz.openings import is_consent_to
from hedgerow.features.network.targets import target_of
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.matching import NOTHING, LabelMatch
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PLACED
from hedgerow.model.selection import LabelIndex
from hedgerow.model.traffic import Direction, Opening, Port, openings_of, spelled_ports

CONNECTS = Way(
    name="connection", noun="connection", plural="connections", carries_value=False, breaks_receiver=True, is_ours=True
)
ALIAS = Way(
    name="service-name",
    noun="name for a Service",
    plural="names for Services",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)
OPENING = Way(
    name="opening",
    noun="opening in a NetworkPolicy",
    plural="openings in NetworkPolicies",
    carries_value=False,
    breaks_receiver=False,
    is_ours=False,
)
_MOST_LISTED = 20  # an opening for more namespaces is one crossing


def source_of(written: Ref, origin: Origin) -> Ref:
    """A policy stays at home. What it lets through is a crossing of its own."""
    return (
        Ref(Service.resource, *origin.source.partition("/")[::2]) if written.resource == Service.resource else written
    )


def connections(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for namespace in snapshot.every(Namespace):
        for connection in snapshot.derive(requested_by, namespace.metadata.name).connections:
            target, because = snapshot.derive(target_of, connection.export), connection.because
            if target is None:
                continue
            alias = snapshot.meta(Ref(Service.resource, connection.namespace, connection.alias or target.service.name))
            is_open = because.allowed or bool(alias and Origin.of(alias) == target.origin)
            yield Crossing(
                CONNECTS,
                target.service,
                namespace.ref,
                (connection.consent, connection.export),
                because,
                (target.problem or PLACED) if because.allowed else because.outcome,
                _terms(connection.pods, target.ports),
                is_active=is_open and target.origin is not None,
            )


def _terms(pods: LabelMatch, ports: tuple[Port, ...]) -> str:
    who = [f"from Pods with {pods}"] if pods.by_key else []
    return " ".join([*who, f"on {spelled_ports(ports)}"] if ports else who)


def openings(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for policy in snapshot.every(NetworkPolicy):
        yield from openings_in(snapshot, policy)


def openings_in(snapshot: MemorySnapshot, policy: NetworkPolicy) -> Iterator[Crossing]:
    """Ingress only: to let one's own Pods out gives nothing of another namespace."""
    if policy.metadata.labels.get(MANAGED) == CONNECTION:
        return
    own, found = tenant_of(snapshot, policy.metadata.namespace), list(openings_of(policy, Direction.INGRESS))
    for opening in found:
        admitted = _other_trees(snapshot, opening, own)
        if not admitted:
            continue
        because = is_consent_to(snapshot, policy, opening)
        chosen = [f"namespaces with {opening.namespaces}"] if admitted == ["*"] and opening.namespaces.by_key else []
        for_pods = [f"to Pods with {opening.selected}"] if opening.selected.by_key else []
        detail = " ".join((*chosen, _terms(opening.pods, opening.ports), *for_pods))
        outcome = because.outcome if because.denied else PLACED
        for name in admitted:
            yield Crossing(
                OPENING, policy.ref, whole_namespace(name), (policy.ref,), because, outcome, detail, at=opening.at
            )


def _other_trees(snapshot: MemorySnapshot, opening: Opening, own: str) -> list[str]:
    """The namespaces that it admits, or `*` for many, and for those that may come to match."""
    namespaces = opening.namespaces
    if namespaces == NOTHING:
        return ["*"] if opening.has_address("") else []
    tops = (key.removesuffix(DEPTH_SUFFIX) for key in namespaces.required_keys if key.endswith(DEPTH_SUFFIX))
    if any(tenant_of(snapshot, top) == own for top in tops):
        return []
    names = namespaces.namespaces
    if names is None and namespaces.required_keys:
        names = snapshot.derive(_matching, namespaces) or None
    others = [name for name in names or () if tenant_of(snapshot, name) != own]
    is_by_name = namespaces.namespaces is not None
    return others if is_by_name or 0 < len(others) <= _MOST_LISTED else ["*"]


def _matching(snapshot: MemorySnapshot, namespaces: LabelMatch) -> list[str]:
    return sorted(snapshot.derive(_namespace_labels).select(namespaces))


def _namespace_labels(snapshot: MemorySnapshot) -> LabelIndex:
    return LabelIndex.of(namespace.metadata for namespace in snapshot.every(Namespace))
