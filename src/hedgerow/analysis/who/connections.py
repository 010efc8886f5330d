"""The answer of `hedgerow who service/NAME`, and what it reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product

import msgspec

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.traffic import (
    Endpoint,
    Route,
    assumed_server,
    endpoints_in,
    policies_over,
    resolved,
    routes_to,
    servers_of,
    ways_in,
)
from hedgerow.analysis.who.answers import AccessAnswer
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.crossing import whole_namespace
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.traffic import ANY_ADDRESS, Direction, Opening, Port, openings_of

_READ = (Namespace.resource, NetworkPolicy.resource, "pods")
_MOST_NAMESPACES = 200  # that are read one by one, for a caller who may not list cluster-wide
_LIMITS = (
    "This goes by NetworkPolicies, and holds where the CNI enforces them; `hedgerow doctor` says whether it does. "
    "A CNI's own kinds of policy are not read. A node, and a Pod with hostNetwork, can reach the Pods on that node."
)
_NO_SUCH_PORT = (
    "{pod} has no port {port}, so nothing should reach it there. For a policy that names such a port, kube-router "
    "opens every port instead. Correct the Service's targetPort."
)
_some = partial(some_of, most=10)


@dataclass(kw_only=True)
class Clients(AccessAnswer):
    """Who can connect to one Service. Each port is the Service's, as in 5432/TCP."""

    asked: Ref
    ports: list[str] = field(default_factory=list)
    open_to_all: list[str] = field(default_factory=list)  # the ports on which some of its Pods are not isolated
    routes: dict[str, dict[Route, list[str]]] = field(default_factory=dict)  # by namespace, with their ports
    pods: dict[str, dict[Ref, list[str]]] = field(default_factory=dict)  # likewise, those that are known now
    peers: dict[Opening, list[str]] = field(default_factory=dict)  # what also admits addresses, or namespaces to come

    @property
    def all_notes(self) -> list[str]:
        return [*self.notes, *["This covers only the files."] * self.in_files, _LIMITS]

    def as_json(self) -> Json:
        namespaces = [
            {
                "name": name,
                "routes": [_route_json(route, ports) for route, ports in routes.items()],
                "pods": [{"object": ref._asdict(), "ports": ports} for ref, ports in self.pods.get(name, {}).items()],
            }
            for name, routes in self.routes.items()
        ]
        peers = [
            {"policy": opening.policy._asdict(), "admits": described_peer(opening), "ports": ports}
            for opening, ports in self.peers.items()
        ]
        own = {"object": self.asked._asdict(), "ports": self.ports, "openToAll": self.open_to_all}
        return {**own, "namespaces": namespaces, "peers": peers, **super().as_json()}


def _route_json(route: Route, ports: list[str]) -> Json:
    return {
        "podSelector": route.pods.as_selector(),
        "except": [pods.as_selector() for pods in sorted(route.unless, key=str)],
        "ipBlock": msgspec.to_builtins(route.block),
        "ports": ports,
        "admittedBy": route.admitted_by and route.admitted_by._asdict(),
        "letOutBy": route.let_out_by and route.let_out_by._asdict(),
    }


def described_peer(opening: Opening) -> str:
    if opening.block == ANY_ADDRESS:
        return "every Pod and every address"
    if opening.block:
        left_out = f" but for {_some(opening.block.except_)}" if opening.block.except_ else ""
        return f"the addresses in {opening.block.cidr}{left_out}"
    pods = f"Pods with {opening.pods}" if opening.pods.by_key else "all Pods"
    return f"{pods} of {f'namespaces with {opening.namespaces}' if opening.namespaces.by_key else 'every namespace'}"


def clients_of(snapshot: MemorySnapshot, asked: Ref, *, in_files: bool = False) -> Clients:
    service = _service_at(snapshot, asked, in_files)
    assert service.spec
    answer, servers = Clients(namespaces=set(), asked=asked, in_files=in_files), servers_of(snapshot, service)
    if not servers:
        answer.notes.append("No Pod of it is known, so this is for one whose only labels are the Service's selector.")
    for port, server in product(service.spec.ports or (), _distinct(snapshot, servers) or [assumed_server(service)]):
        behind = resolved(server, Port.behind(port))
        # A headless Service's name leads straight to the Pods, so a client dials their port.
        dialled = behind._replace(name="") if behind and behind.first else Port.behind(port)
        spelled = str(dialled if service.spec.cluster_ip == "None" else Port.of(port.protocol, port.port))
        answer.ports += [] if spelled in answer.ports else [spelled]
        if behind is None:
            answer.notes.append(_NO_SUCH_PORT.format(pod=server.ref, port=Port.behind(port)))
        else:
            _add(answer, snapshot, server, behind, spelled)
            answer.unread += [] if servers else _undecided_ports(snapshot, server, behind)
    answer.routes = dict(sorted(answer.routes.items()))
    for name, routes in answer.routes.items():
        for client in snapshot.derive(endpoints_in).get(name, ()):
            taken = {port for route, ports in routes.items() if route.takes(client) for port in ports}
            if taken and not client.is_on_host:
                answer.pods.setdefault(name, {})[client.ref] = [port for port in answer.ports if port in taken]
    answer.unread += (f"{ref} is not valid, and was left out: {why}." for ref, why in snapshot.invalid.items())
    return answer


def _service_at(snapshot: MemorySnapshot, asked: Ref, in_files: bool) -> Service:
    service = snapshot.get(Service, asked.namespace, asked.name)
    if not snapshot.may_read(asked) or not snapshot.may_read(Ref(NetworkPolicy.resource, asked.namespace)):
        raise HedgerowError(f"This takes the right to get {asked}, and to list the NetworkPolicies there.")
    if asked in snapshot.invalid:
        raise HedgerowError(f"{asked} is not valid: {snapshot.invalid[asked]}.")
    if service is None or service.spec is None:
        raise HedgerowError(f"{asked} {'is not in the files' if in_files else 'does not exist'}. Check -n.")
    if origin := Origin.of(service.metadata) if service.spec.type == "ExternalName" else None:
        owner, _, name = origin.source.partition("/")
        raise HedgerowError(f"{asked} is only a name. Its owner can run `hedgerow who service/{name} -n {owner}`.")
    if service.spec.type == "ExternalName" or not service.spec.selector:
        raise HedgerowError(f"{asked} has no selector, so it is not known which Pods' policies apply to it.")
    if not service.spec.ports:
        raise HedgerowError(f"{asked} has no ports, so it is not known which connections are to it.")
    return service


def _distinct(snapshot: MemorySnapshot, servers: Iterable[Endpoint]) -> list[Endpoint]:
    """Replicas give the same answer, unless an ipBlock tells them apart."""
    rules = (rule for policy in snapshot.every(NetworkPolicy) for rule in policy.spec.egress or () if rule)
    by_address = any(peer.ip_block for rule in rules for peer in rule.to or ())
    kinds = {
        (
            str(sorted(server.labels.items())),
            server.named_ports,
            server.is_on_host,
            by_address and server.address,
        ): server
        for server in servers
    }
    return list(kinds.values())


def _undecided_ports(snapshot: MemorySnapshot, server: Endpoint, port: Port) -> Iterator[str]:
    """Only a Pod tells which number a name stands for."""
    for policy in policies_over(snapshot, server, Direction.INGRESS):
        listed = (
            own
            for opening in openings_of(policy, Direction.INGRESS)
            if not opening.has_port(port)
            for own in opening.ports
        )
        others = {own for own in listed if own.protocol == port.protocol and bool(own.name) != bool(port.name)}
        if others:
            theirs = _some(sorted(map(str, others)))
            yield f"With no Pod, it is not known whether {port} is among {theirs} of {policy.ref}."


def _add(answer: Clients, snapshot: MemorySnapshot, server: Endpoint, port: Port, spelled: str) -> None:
    openings = ways_in(snapshot, server, port)
    lists = [
        answer.routes.setdefault(route.namespace, {}).setdefault(route, [])
        for route in routes_to(snapshot, server, port)
    ]
    unnamed = (opening for opening in openings or () if opening.block or opening.namespaces.namespaces is None)
    lists += [answer.peers.setdefault(opening, []) for opening in unnamed]
    for ports in [*lists, *([answer.open_to_all] if openings is None else [])]:
        if spelled not in ports:
            ports.append(spelled)


async def read_clients(reader: Reader, asked: Ref, own: Iterable[str]) -> Clients:
    """What may not be listed cluster-wide is listed in the caller's `own` namespaces, and where the answer leads."""
    snapshot = reader.snapshot
    await reader.read([asked, *map(Ref, _READ)])
    closed = [resource for resource in _READ if Ref(resource) in snapshot.closed]
    snapshot.known, tried = reader.known, list(dict.fromkeys((asked.namespace, *own)))
    await reader.read(_within(closed, tried))
    more = [name for name in clients_of(snapshot, asked).routes if name not in tried][:_MOST_NAMESPACES]
    await reader.read(_within(closed, more))
    answer = clients_of(snapshot, asked)
    answer.unread += _gaps(snapshot, answer)
    return answer


def _within(resources: Iterable[str], namespaces: Iterable[str]) -> list[Ref]:
    pairs = ((resource, name) for name in namespaces for resource in resources)
    return [
        whole_namespace(name) if resource == Namespace.resource else Ref(resource, name) for resource, name in pairs
    ]


def _gaps(snapshot: MemorySnapshot, answer: Clients) -> Iterator[str]:
    def unread(resource: str) -> list[str]:
        names = dict.fromkeys((answer.asked.namespace, *answer.routes))
        return [name for name in names if not snapshot.may_read(Ref(resource, name))]

    by_label = answer.open_to_all or any(opening.block in (None, ANY_ADDRESS) for opening in answer.peers)
    if by_label and not snapshot.may_read(Ref(Namespace.resource)):
        yield "You may not list namespaces, so more may be admitted than are named here."
    if names := unread(NetworkPolicy.resource):
        yield f"You may not list the NetworkPolicies of {_some(names)}, which may keep their own Pods from connecting."
    if names := unread("pods"):
        yield f"You may not list the Pods of {_some(names)}."
