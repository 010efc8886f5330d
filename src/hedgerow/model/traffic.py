"""What NetworkPolicies mean: which Pods each isolates, and what it opens for them.

A Pod is isolated in a direction once any policy of that direction selects it. It then takes part in a connection only
if one of those policies has an opening for it. A connection needs the client's egress and the server's ingress.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from hedgerow.api.labels import CONNECTION, ISOLATION_OPENING, MANAGED, NAMESPACE_NAME
from hedgerow.api.network import IPBlock, NetworkPolicy, PolicyPeer, PolicyPort, ServicePort, TrafficRule
from hedgerow.api.paths import At
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.snapshot import Cluster

_LAST_PORT = 65535
_HAS_A_NAME = LabelMatch.requiring((NAMESPACE_NAME, "Exists", ()))  # as every namespace does


class Direction(StrEnum):
    INGRESS = "Ingress"
    EGRESS = "Egress"

    @property
    def peers_field(self) -> str:
        return "from" if self is Direction.INGRESS else "to"


class Port(NamedTuple):
    """A range of a Pod's ports, or the one with that name."""

    protocol: str
    first: int = 1
    last: int = _LAST_PORT
    name: str = ""

    @classmethod
    def of(cls, protocol: str | None, port: int | str | None, end: int | None = None) -> "Port":
        if isinstance(port, str):
            return cls(protocol or "TCP", 0, 0, port)
        return cls(protocol or "TCP", port, end or port) if port else cls(protocol or "TCP")

    @classmethod
    def behind(cls, port: ServicePort) -> "Port":
        """A policy sees the Pod's port, and not the Service's."""
        return cls.of(port.protocol, port.target_port or port.port)

    def covers(self, other: "Port") -> bool:
        """`other` has both a name and a number where its Pod is known."""
        by_number = self.first <= other.first and other.last <= self.last
        is_any = self == Port(self.protocol)
        return self.protocol == other.protocol and (self.name == other.name if self.name else by_number or is_any)

    def as_json(self) -> Json:
        """For a single port, as in a policy."""
        return {"protocol": self.protocol, "port": self.name or self.first}

    def __str__(self) -> str:
        numbers = str(self.first) if self.first == self.last else f"{self.first}-{self.last}"
        return self.protocol if self == Port(self.protocol) else f"{self.name or numbers}/{self.protocol}"


ALL_PORTS = tuple(map(Port, ("TCP", "UDP", "SCTP")))
ANY_ADDRESS = IPBlock("")  # of a rule that has no peers


class Opening(NamedTuple):
    """One peer of one rule."""

    policy: Ref
    selected: LabelMatch  # the policy's own Pods
    namespaces: LabelMatch  # the other side's
    pods: LabelMatch = EVERYTHING
    ports: tuple[Port, ...] = ALL_PORTS
    block: IPBlock | None = None
    at: At = ()

    def has_port(self, port: Port) -> bool:
        return any(own.covers(port) for own in self.ports)

    def includes(self, other: "Opening") -> bool:
        """But for the ports."""
        has_peers = other.namespaces == NOTHING or (
            other.namespaces.implies(self.namespaces) and other.pods.implies(self.pods)
        )
        has_block = other.block is None or self.block in (ANY_ADDRESS, other.block)
        return other.selected.implies(self.selected) and has_peers and has_block

    def has_address(self, address: str) -> bool:
        """Of a Pod, or empty if that is not known. Most CNIs apply an ipBlock to Pods too."""
        if self.block is None or self.block == ANY_ADDRESS:
            return self.block is not None
        with suppress(ValueError):
            cidrs = (self.block.cidr, *(self.block.except_ or ()))
            whole, *left_out = (ip_network(cidr, strict=False) for cidr in cidrs)
            if not address:
                return whole.prefixlen == 0 and not left_out
            return ip_address(address) in whole and not any(ip_address(address) in part for part in left_out)
        return False


def spelled_ports(ports: Iterable[Port]) -> str:
    ports = tuple(ports)
    return "all ports" if ports == ALL_PORTS else ", ".join(map(str, ports))


def isolates(policy: NetworkPolicy, direction: Direction) -> bool:
    """Without policyTypes, as the API server fills it in."""
    spec = policy.spec
    return direction in spec.policy_types if spec.policy_types else direction is Direction.INGRESS or bool(spec.egress)


def selected_by(policy: NetworkPolicy) -> LabelMatch:
    return LabelMatch.of(policy.spec.pod_selector)


def openings_of(policy: NetworkPolicy, direction: Direction, home: str = "") -> Iterator[Opening]:
    """`home` is the namespace that inherits it."""
    selected, own = selected_by(policy), LabelMatch.of_namespaces(home or policy.metadata.namespace)
    rules = policy.spec.ingress if direction is Direction.INGRESS else policy.spec.egress
    for number, given in enumerate(rules or () if isolates(policy, direction) else ()):
        rule, at = given or TrafficRule(), ("spec", direction.lower(), number)
        ports = tuple(map(_port_of, rule.ports)) if rule.ports else ALL_PORTS
        peers = rule.from_ if direction is Direction.INGRESS else rule.to
        if not peers:
            yield Opening(policy.ref, selected, EVERYTHING, EVERYTHING, ports, ANY_ADDRESS, at)
        for index, peer in enumerate(peers or ()):
            namespaces, pods = _namespaces_of(peer, own), LabelMatch.of(peer.pod_selector)
            place = (*at, direction.peers_field, index)
            yield Opening(policy.ref, selected, namespaces, pods, ports, peer.ip_block, place)


def _port_of(port: PolicyPort) -> Port:
    return Port.of(port.protocol, port.port, port.end_port)


def _namespaces_of(peer: PolicyPeer, own: LabelMatch) -> LabelMatch:
    if peer.namespace_selector:
        chosen = LabelMatch.of(peer.namespace_selector)
        return EVERYTHING if chosen == _HAS_A_NAME else chosen
    return own if peer.pod_selector else NOTHING


def only_opens(policy: NetworkPolicy) -> bool:
    """Hedgerow writes these only for Pods that another policy isolates."""
    return policy.metadata.labels.get(MANAGED) in (CONNECTION, ISOLATION_OPENING)


def isolated_in(cluster: Cluster, namespace: str, direction: Direction) -> frozenset[LabelMatch]:
    """The Pods that are isolated without Hedgerow's openings. Call it through `derive`."""
    policies = (policy for policy in cluster.all(NetworkPolicy, namespace) if isolates(policy, direction))
    found = frozenset(selected_by(policy) for policy in policies if not only_opens(policy))
    return frozenset([EVERYTHING]) if EVERYTHING in found else found


def isolated_among(cluster: Cluster, namespace: str, direction: Direction, pods: LabelMatch) -> list[LabelMatch]:
    """Selectors that together match those of `pods` that are isolated. A policy for them isolates nothing new."""
    parts = {pods & isolated for isolated in cluster.derive(isolated_in, namespace, direction)} - {NOTHING}
    return [pods] if pods in parts else sorted(parts, key=lambda part: (len(part.by_key), str(part.as_selector())))


def policy_spec(direction: Direction, selected: LabelMatch, peers: list[Json], ports: Iterable[Port]) -> Json:
    """With one rule, as the API server stores it. Without `ports` it is for all."""
    listed = [port.as_json() for port in ports]
    rule = {direction.peers_field: peers, **({"ports": listed} if listed else {})}
    return {"podSelector": selected.as_selector(), "policyTypes": [direction.value], direction.lower(): [rule]}


def peer_json(namespaces: LabelMatch, pods: LabelMatch = EVERYTHING) -> Json:
    narrowed = {"podSelector": pods.as_selector()} if pods != EVERYTHING else {}
    return {"namespaceSelector": namespaces.as_selector(), **narrowed}
