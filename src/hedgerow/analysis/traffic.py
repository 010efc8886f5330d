"""Which namespaces and Pods can connect to a Service, by any cluster's or repository's NetworkPolicies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.network import IPBlock, NetworkPolicy, Service
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.uses import POD_SPECS
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.crossing import whole_namespace
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.selection import SelectorIndex, index_selectors
from hedgerow.model.traffic import ANY_ADDRESS, Direction, Opening, Port, isolates, openings_of, selected_by

_CONTAINER_PORTS = [steps_of(f"{containers}[*].ports[*]") for containers in ("containers", "initContainers")]


class Endpoint(NamedTuple):
    """A Pod, or in files a workload, which stands for its Pods."""

    ref: Ref
    labels: Mapping[str, str]
    address: str = ""
    named_ports: tuple[Port, ...] = ()
    is_on_host: bool = False  # no policy applies to it


class Route(NamedTuple):
    """Some Pods of one namespace, which can connect."""

    namespace: str
    pods: LabelMatch
    unless: frozenset[LabelMatch]  # those among them whose egress is isolated. Another route may be for those.
    block: IPBlock | None  # and only with an address in it
    admitted_by: Ref | None  # None: the Service's Pods are not isolated
    let_out_by: Ref | None = None

    def takes(self, client: Endpoint) -> bool:
        is_chosen = self.pods.matches(client.labels) and not any(pods.matches(client.labels) for pods in self.unless)
        return is_chosen and (self.block is None or _with_block(self.block).has_address(client.address))


def _with_block(block: IPBlock) -> Opening:
    return Opening(Ref(NetworkPolicy.resource), EVERYTHING, NOTHING, block=block)


def endpoints_in(snapshot: MemorySnapshot) -> dict[str, list[Endpoint]]:
    """By namespace, without the Pods that have ended. Call it through `derive`."""
    found: dict[str, list[Endpoint]] = {}
    for ref, body in snapshot.everything(*POD_SPECS):
        spec = value_at(body, POD_SPECS[ref.resource])
        if isinstance(spec, dict) and value_at(body, ("status", "phase")) not in ("Succeeded", "Failed"):
            labels = value_at(body, (*POD_SPECS[ref.resource][:-1], "metadata", "labels"))
            address, is_on_host = str(value_at(body, ("status", "podIP")) or ""), spec.get("hostNetwork") is True
            endpoint = Endpoint(
                ref, labels if isinstance(labels, dict) else {}, address, _named_ports(spec), is_on_host
            )
            found.setdefault(ref.namespace, []).append(endpoint)
    return found


def _named_ports(pod: Json) -> tuple[Port, ...]:
    ports = (port for steps in _CONTAINER_PORTS for _, port in found_at(pod, steps) if isinstance(port, dict))
    return tuple(
        Port(str(port.get("protocol") or "TCP"), port["containerPort"], port["containerPort"], str(port["name"]))
        for port in ports
        if port.get("name") and isinstance(port.get("containerPort"), int)
    )


def servers_of(snapshot: MemorySnapshot, service: Service) -> list[Endpoint]:
    labels = (service.spec and service.spec.selector) or {}
    by_label = snapshot.derive(_endpoints_by_label, service.metadata.namespace)
    fewest = min((by_label.get(label, []) for label in labels.items()), key=len, default=[])
    return [endpoint for endpoint in fewest if labels.items() <= endpoint.labels.items()]


def _endpoints_by_label(snapshot: MemorySnapshot, namespace: str) -> dict[tuple[str, str], list[Endpoint]]:
    found: dict[tuple[str, str], list[Endpoint]] = {}
    for endpoint in snapshot.derive(endpoints_in).get(namespace, ()):
        for label in _labels_as_text(endpoint):
            found.setdefault(label, []).append(endpoint)
    return found


def _labels_as_text(endpoint: Endpoint) -> list[tuple[str, str]]:
    """Nothing has validated a Pod template in a file."""
    return [(key, str(value)) for key, value in endpoint.labels.items()]


def assumed_server(service: Service) -> Endpoint:
    """A Pod with the Service's selector as its only labels."""
    return Endpoint(Ref("pods", service.metadata.namespace), (service.spec and service.spec.selector) or {})


def resolved(server: Endpoint, port: Port) -> Port | None:
    """With both its number and its name, as far as they are known. None if the Pod has no port of that name."""
    same = (own for own in server.named_ports if own.covers(port) or port.covers(own._replace(name="")))
    is_assumed = not server.ref.name
    return next(same, None) or (port if is_assumed or not port.name else None)


def policies_over(snapshot: MemorySnapshot, endpoint: Endpoint, direction: Direction) -> list[NetworkPolicy]:
    if endpoint.is_on_host:
        return []
    policies = snapshot.derive(_policy_index, endpoint.ref.namespace, direction).may_match(_labels_as_text(endpoint))
    return [policy for policy, selected in policies if selected.matches(endpoint.labels)]


def _policy_index(
    snapshot: MemorySnapshot, namespace: str, direction: Direction
) -> SelectorIndex[tuple[NetworkPolicy, LabelMatch]]:
    policies = snapshot.derive(_policies, namespace, direction)
    return index_selectors(((policy, selected), [selected.requirements]) for policy, selected in policies)


def _policies(snapshot: MemorySnapshot, namespace: str, direction: Direction) -> list[tuple[NetworkPolicy, LabelMatch]]:
    in_order = sorted(snapshot.all(NetworkPolicy, namespace), key=lambda policy: policy.metadata.name)
    return [(policy, selected_by(policy)) for policy in in_order if isolates(policy, direction)]


def ways_in(snapshot: MemorySnapshot, server: Endpoint, port: Port) -> list[Opening] | None:
    """None if it is not isolated."""
    policies = policies_over(snapshot, server, Direction.INGRESS)
    openings = (opening for policy in policies for opening in openings_of(policy, Direction.INGRESS))
    return [opening for opening in openings if opening.has_port(port)] if policies else None


def routes_to(snapshot: MemorySnapshot, server: Endpoint, port: Port) -> Iterator[Route]:
    """From every namespace that is known, or that a policy names."""
    openings, known = ways_in(snapshot, server, port), [found.metadata.name for found in snapshot.every(Namespace)]
    admitted = [Route(name, EVERYTHING, frozenset(), None, None) for name in known] if openings is None else []
    for opening in openings or ():
        admitted += _admitted_by(snapshot, opening, known)
    for route in admitted:
        yield from _let_out(snapshot, route, server, port)


def _admitted_by(snapshot: MemorySnapshot, opening: Opening, known: Sequence[str]) -> Iterable[Route]:
    if opening.block in (None, ANY_ADDRESS):
        named = opening.namespaces.namespaces
        names = (name for name in (known if named is None else named))
        chosen = (name for name in names if opening.namespaces.matches(labels_of(snapshot, name)))
        return (Route(name, opening.pods, frozenset(), None, opening.policy) for name in chosen)
    if opening.has_address(""):
        return (Route(name, EVERYTHING, frozenset(), None, opening.policy) for name in known)
    by_namespace = snapshot.derive(endpoints_in).items()
    inside = (name for name, clients in by_namespace if any(opening.has_address(pod.address) for pod in clients))
    return (Route(name, EVERYTHING, frozenset(), opening.block, opening.policy) for name in inside)


def _let_out(snapshot: MemorySnapshot, route: Route, server: Endpoint, port: Port) -> Iterator[Route]:
    policies = snapshot.derive(_policies, route.namespace, Direction.EGRESS)
    over = [(policy, selected) for policy, selected in policies if selected.overlaps(route.pods)]
    there, covered = labels_of(snapshot, server.ref.namespace), False
    closed, let_out = set(), []
    for policy, selected in over:
        covered |= route.pods.implies(selected)
        closed.add(selected)
        if any(
            _reaches(opening, there, server) and opening.has_port(port)
            for opening in openings_of(policy, Direction.EGRESS)
        ):
            let_out.append(route._replace(pods=route.pods & selected, let_out_by=policy.ref))
    yield from [] if covered else [route._replace(unless=frozenset(closed))]
    yield from let_out


def _reaches(opening: Opening, namespace: Mapping[str, str], server: Endpoint) -> bool:
    is_selected = (
        opening.namespaces.matches(namespace) and opening.pods.matches(server.labels) and not server.is_on_host
    )
    return is_selected or opening.has_address(server.address)


def labels_of(snapshot: MemorySnapshot, namespace: str) -> dict[str, str]:
    """The API server sets the name's label, which files leave out."""
    meta = snapshot.meta(whole_namespace(namespace))
    return {**(meta.labels if meta else {}), NAMESPACE_NAME: namespace}
