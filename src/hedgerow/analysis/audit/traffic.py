"""NetworkPolicies that admit more than their writers meant, and namespaces that have none."""

from collections.abc import Iterator

from hedgerow.analysis.audit.findings import AuditRule, Cause, Finding
from hedgerow.analysis.traffic import Endpoint, assumed_server, endpoints_in, policies_over, servers_of
from hedgerow.api.labels import MANAGED
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.authz.closures import closers_of
from hedgerow.authz.openings import is_consent_to
from hedgerow.model.conditions import some_of
from hedgerow.model.crossing import whole_namespace
from hedgerow.model.matching import EVERYTHING, LabelMatch
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.traffic import Direction, Opening, Port, openings_of, selected_by

_NO_POLICY = Cause(
    "No NetworkPolicy that was read isolates some Pods of a namespace, so every Pod can connect to them.",
    "Add a policy with `podSelector: {}`, or make it a team with `hedgerow team create`. Then open what is needed.",
)


def traffic_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """An inherited policy is reported once, at its source."""
    for policy in snapshot.every(NetworkPolicy):
        openings = list(openings_of(policy, Direction.INGRESS)) if MANAGED not in policy.metadata.labels else []
        for opening in openings:
            yield from _of_opening(snapshot, policy, opening)
    for namespace, exposed in _not_isolated(snapshot).items():
        names = some_of(dict.fromkeys(endpoint.ref.name for endpoint in exposed), 5)
        message = f"{namespace} is open to all: no NetworkPolicy that was read isolates the Pods of {names}."
        ref = whole_namespace(namespace)
        yield Finding(AuditRule.OPEN_TO_ALL, "low", ref, (), "", message, _NO_POLICY.fix, _NO_POLICY, exposed[0].ref)


def _of_opening(snapshot: MemorySnapshot, policy: NetworkPolicy, opening: Opening) -> Iterator[Finding]:
    ref, at, refusal = policy.ref, opening.at, is_consent_to(snapshot, policy, opening)
    about = f"{opening.namespaces} {opening.pods}"
    if refusal.denied:
        yield Finding(AuditRule.UNPROTECTED_LABEL, "high", ref, at, about, refusal.message, refusal.fix)
    is_from_all = (opening.namespaces, opening.pods) == (EVERYTHING, EVERYTHING) or opening.has_address("")
    if is_from_all and opening.selected == EVERYTHING and opening.has_port(Port("TCP")):
        message = (
            "It admits every namespace to every Pod and port of its own, so no other policy there keeps anyone out."
        )
        yield Finding(AuditRule.OPEN_TO_ALL, "medium", ref, at, "", message, "Name who may connect, and to what.")
    if pods := _stray_pod_selector(snapshot, policy, opening):
        message = (
            f"Its namespaceSelector and podSelector are two peers, so it admits every Pod of those namespaces, and "
            f"not only those with {pods}."
        )
        fix = "To make them one peer, remove the dash in front of the second."
        yield Finding(AuditRule.SPLIT_PEER, "medium", ref, at, about, message, fix)


def _stray_pod_selector(snapshot: MemorySnapshot, policy: NetworkPolicy, opening: Opening) -> LabelMatch | None:
    """Beside a lone namespaceSelector. One that matches a Pod of the policy's own namespace was meant for that."""
    if opening.block:
        return None
    number, index = (step for step in opening.at if isinstance(step, int))
    rule = (policy.spec.ingress or ())[number]
    peers = (rule and rule.from_) or ()
    if peers[index].pod_selector or not peers[index].namespace_selector:
        return None
    own = snapshot.derive(endpoints_in).get(policy.metadata.namespace, ())
    for peer in peers[max(index - 1, 0) : index + 2]:
        pods = LabelMatch.of(peer.pod_selector)
        if not peer.namespace_selector and pods != EVERYTHING and not any(pods.matches(pod.labels) for pod in own):
            return pods
    return None


def _not_isolated(snapshot: MemorySnapshot) -> dict[str, list[Endpoint]]:
    """By namespace: the workloads that are open, and the Services whose Pods are not known."""
    endpoints = [endpoint for beside in snapshot.derive(endpoints_in).values() for endpoint in beside]
    for service in snapshot.every(Service):
        if service.spec and service.spec.selector and not servers_of(snapshot, service):
            endpoints.append(assumed_server(service)._replace(ref=service.ref))
    found: dict[str, list[Endpoint]] = {}
    for endpoint in endpoints:
        is_ours_to_judge = (
            not endpoint.is_on_host and endpoint.ref.namespace not in snapshot.settings.excluded_namespaces
        )
        if is_ours_to_judge and not _is_isolated(snapshot, endpoint):
            found.setdefault(endpoint.ref.namespace, []).append(endpoint)
    return found


def _is_isolated(snapshot: MemorySnapshot, endpoint: Endpoint) -> bool:
    """Files hold no inherited copies, so their sources count too."""
    above = snapshot.derive(closers_of, endpoint.ref.namespace, Direction.INGRESS)
    inherited = (closer.policy for closer in above if closer.is_inherited_here)
    is_closed_above = any(selected_by(policy).matches(endpoint.labels) for policy in inherited)
    return is_closed_above or bool(policies_over(snapshot, endpoint, Direction.INGRESS))
