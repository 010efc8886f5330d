"""Resolves an Export with mode Connect to Pods and ports, once however many namespaces connect."""

from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.labels import CONNECTION, MANAGED
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.authz.connections import CONNECT, may_connect_to
from hedgerow.authz.exports import export_state
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.desired import Origin, fingerprint
from hedgerow.model.matching import NOTHING, LabelMatch
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Cluster
from hedgerow.model.traffic import Direction, Port, isolated_among

MOST_POLICIES = 16  # for one connection's side, where several policies each isolate some of its Pods
_LONGEST_STEM = 200


class Target(NamedTuple):
    service: Ref
    origin: Origin | None  # None: nothing stays open
    pods: LabelMatch = NOTHING
    ports: tuple[Port, ...] = ()
    problem: Outcome | None = None


def target_of(cluster: Cluster, export: Ref) -> Target | None:
    """None if the Export has ended, has another mode, or cannot be decoded. Call it through `derive`."""
    spec, in_force = cluster.derive(export_state, export.namespace, export.name)
    if spec is None or spec.mode != CONNECT or in_force.denied:
        return None
    ref = Ref(Service.resource, export.namespace, spec.name or "")
    service = cluster.get(Service, ref.namespace, ref.name)
    if service is None:
        missing = Outcome(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. It is opened once its owner creates it.")
        return Target(ref, None, problem=missing)
    fit = may_connect_to(service)
    if not fit.allowed:
        return Target(ref, None, problem=fit.outcome)
    origin = Origin(CONNECTION, ref.path, f"{export.name}#")
    if service.spec is None:
        return Target(ref, origin)
    chosen = [port for port in service.spec.ports or () if not spec.ports or port.port in spec.ports]
    ports = tuple(sorted(set(map(Port.behind, chosen))))
    unknown = sorted(set(spec.ports).difference(port.port for port in chosen))
    message = f"{ref} has no port {some_of(map(str, unknown), 8)}. Add it there, or take it off the Export's ports."
    problem = Outcome(Reason.PORT_NOT_FOUND, message) if unknown else None
    return Target(ref, origin if ports else None, LabelMatch.of_labels(service.spec.selector or {}), ports, problem)


def policies_for(
    cluster: Cluster, namespace: str, direction: Direction, pods: LabelMatch, service: Ref, identity: object
) -> dict[Ref, LabelMatch]:
    """The policies that open `pods` and isolate none, each with its podSelector. Nearly always that is one, or none."""

    def named(selected: LabelMatch) -> Ref:
        part = None if selected == pods else selected.as_selector()
        stem = f"{'into' if direction is Direction.INGRESS else 'to'}-{service.name}"[:_LONGEST_STEM]
        return Ref(NetworkPolicy.resource, namespace, f"hedgerow-{stem}-{fingerprint((identity, part))}")

    return {named(selected): selected for selected in isolated_among(cluster, namespace, direction, pods)}


def written_in(written: Object) -> str | None:
    """An index of this feature's policies and Services."""
    return written.metadata.namespace if written.metadata.labels.get(MANAGED) == CONNECTION else None


def export_behind(origin: Origin) -> str:
    return origin.spec_hash.removesuffix("#")


def too_many_policies(direction: Direction) -> Outcome:
    return Outcome(
        Reason.TOO_LARGE,
        f"More than {MOST_POLICIES} NetworkPolicies may each isolate the {direction.lower()} of some of these Pods, so "
        "not all are opened. Add one policy that selects them all.",
    )
