"""A request is an Import that no Export answers. Its author learns nothing of what exists, or of who was asked."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

from hedgerow.api.exchange import Request
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR
from hedgerow.api.network import Service
from hedgerow.api.sharing import Export, ExportSpec, Import, ImportSpec, ImportStatus
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.exports import export_states, exports_for, may_accept
from hedgerow.authz.hostnames import assignments_of, hold_over
from hedgerow.authz.review import Review
from hedgerow.features.exchange.offers import route_to
from hedgerow.kube.objects import Ref
from hedgerow.model.conditions import ReadyCondition
from hedgerow.model.hierarchy import living, tenant_of
from hedgerow.model.hostnames import covering
from hedgerow.model.snapshot import Cluster, Snapshot

MOST_REQUESTS = 20  # that one namespace is shown of one tenant


def waiting(consent: Import) -> str | None:
    """An index. The status has what the feature that serves the Import found."""
    return "yes" if consent.status.reason == Reason.NOT_EXPORTED and not consent.metadata.deletion_timestamp else None


def asked_of(cluster: Cluster, spec: ImportSpec) -> str:
    """For a host, which is asked for by its name alone, a namespace that may lend it. Empty if there is none."""
    if spec.from_ or not cluster.settings.hostnames.enabled:
        return spec.from_
    for assignment in assignments_of(cluster, spec.name or ""):
        return next(iter((*assignment.spec.to.subtree_of, *assignment.spec.to.names)), "")
    hold = hold_over(cluster, spec.name or "")
    return hold.namespace if hold else ""


def request_of(cluster: Cluster, consent: Import) -> Request:
    meta, spec, ready = consent.metadata, consent.spec, consent.status.condition("Ready")
    connects = spec.resource == Service.resource and cluster.settings.network.enabled
    mode: Any = spec.mode or ("Connect" if connects else "Copy")
    return Request(
        namespace=asked_of(cluster, spec),
        from_=meta.namespace,
        import_=meta.name,
        author=meta.annotations.get(AUTHOR, ""),
        since=ready.last_transition_time if ready else "",
        resource=spec.resource,
        mode=mode,
        export=spec.export or "",
        name=spec.name or "",
        reason=spec.reason,
    )


def requests_to(cluster: Cluster, mine: Container[str]) -> tuple[list[Request], int]:
    """Each tenant's oldest, and how many more there are."""
    found = (request_of(cluster, consent) for consent in cluster.find(Import, waiting, "yes"))
    addressed = [request for request in found if request.namespace in mine and request.namespace != request.from_]
    shown, seen = [], Counter[tuple[str, str]]()
    for request in sorted(addressed, key=lambda request: (request.since, request.from_, request.import_)):
        pair = request.namespace, tenant_of(cluster, request.from_)
        seen[pair] += 1
        if seen[pair] <= MOST_REQUESTS:
            shown.append(request)
    return shown, len(addressed) - len(shown)


def answers_to(cluster: Cluster, consent: Import) -> Iterator[Ref]:
    """The Exports that give an Import with mode Reference what it asks for."""
    spec, here = consent.spec, living(cluster, consent.metadata.namespace)
    if here is None or not (owner := asked_of(cluster, spec)):
        return
    for ref, (offered, _) in exports_for(cluster, here, export_states, owner):
        if offered and _covers(cluster, owner, offered, spec) and route_to(cluster, ref, offered, here):
            yield ref


def _covers(cluster: Cluster, owner: str, offered: ExportSpec, asked: ImportSpec) -> bool:
    if (offered.mode, offered.resource) != (asked.mode, asked.resource):
        return False
    name = asked.name or ""
    if offered.selector:
        found = cluster.meta(Ref(asked.resource, owner, name)) if cluster.has(asked.resource) else None
        return found is not None and offered.selector.matches(found.labels)
    return offered.name in (covering(name) if asked.resource == HOSTNAMES else (name,))


async def validate_request(consent: Import, review: Review) -> None:
    may_accept(review.cluster, consent).require()


def request_status(view: Snapshot, consent: Import) -> ImportStatus:
    spec, namespace = consent.spec, consent.metadata.namespace
    if (decision := may_accept(view, consent)).denied:
        condition = ReadyCondition(*decision.outcome, stalled=True)
    elif answer := next(answers_to(view, consent), None):
        condition = ReadyCondition(Reason.EXPORTED, f"{Export.__name__} {answer.path} allows it.", ready=True)
    else:
        message = f"No Export of {spec.resource}/{spec.name} includes {namespace} now. It waits as a request."
        condition = ReadyCondition(Reason.NOT_EXPORTED, message)
    return ImportStatus(conditions=condition.conditions())
