"""The status of ClusterExports, and of Exports of hosts. Each is Ready once the API server admits by it."""

from collections.abc import Sequence

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Kind, Reason, Status
from hedgerow.api.labels import USABLE_HOSTS, USABLE_OBJECTS
from hedgerow.api.sharing import Export, ExportStatus
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.cluster_exports import entries_of, is_exempt, listed_in, offer_reaches, offer_stands
from hedgerow.authz.exports import Route, export_reaches, export_state
from hedgerow.authz.hostnames import lent_entries, may_lend
from hedgerow.authz.namespaces import candidates, is_reliable
from hedgerow.authz.uses import MOST_LISTED, listing
from hedgerow.features.uses.validate import is_in_use, why_idle
from hedgerow.kube.objects import Meta
from hedgerow.model.conditions import ReadyCondition, counted
from hedgerow.model.snapshot import Cluster, Snapshot


def cluster_export_status(view: Snapshot, offer: ClusterExport) -> Status:
    spec = offer.spec
    decision = offer_stands(view, offer) & is_reliable(view.settings, spec.to, "spec.to")
    if decision.denied:
        condition = ReadyCondition(*decision.outcome, stalled=True)
    elif not is_in_use(view.settings, spec.resource):
        condition = ReadyCondition(Reason.WAITING, f"It has no effect yet: {why_idle(spec.resource)}.")
    else:
        receivers = [here for here in _candidates(view, offer) if offer_reaches(view, offer, here).allowed]
        annotation = USABLE_HOSTS if spec.resource == HOSTNAMES else USABLE_OBJECTS
        condition = _as_listed(view, receivers, annotation, () if spec.referrers else entries_of(offer))
    return Status(conditions=condition.conditions())


def loan_status(view: Snapshot, export: Export) -> Status:
    meta, spec = export.metadata, export.spec
    decision = view.derive(export_state, meta.namespace, meta.name).decision
    decision &= is_reliable(view.settings, spec.to, "spec.to")
    if decision.denied:
        condition = ReadyCondition(*decision.outcome, stalled=True)
    elif not (held := view.derive(may_lend, meta.namespace, spec.name or "")).allowed:
        condition = ReadyCondition(*held.outcome)
    else:
        others = (here for here in _candidates(view, export) if here.name != meta.namespace)
        receivers = [here for here in others if export_reaches(view, export.ref, here, Route.REFERENCE).allowed]
        condition = _as_listed(view, receivers, USABLE_HOSTS, lent_entries(export))
    return ExportStatus(conditions=condition.conditions())


def _candidates(cluster: Cluster, consent: Kind) -> list[Meta]:
    found = {here.name: here for here in candidates(cluster, consent.namespace_sets["spec.to"])}
    return [here for here in found.values() if not (here.deletion_timestamp or is_exempt(cluster, here.name))]


def _as_listed(cluster: Cluster, receivers: Sequence[Meta], annotation: str, entries: Sequence[str]) -> ReadyCondition:
    if cluster.settings.observe_only:
        return ReadyCondition(Reason.OBSERVE_ONLY, "observeOnly is set, so nothing is refused or allowed by it.")
    for here in receivers:
        missing = set(entries) - listed_in(here, annotation)
        if missing and not missing.isdisjoint(cluster.derive(listing, here.name)[annotation]):
            return ReadyCondition(Reason.PENDING, "The annotations of its receivers are being written.")
        if missing and annotation == USABLE_OBJECTS:  # a host that is not listed is admitted by the webhook
            message = f"{here.name} is offered more than the {MOST_LISTED:,} names that fit. Offer it fewer, or *."
            return ReadyCondition(Reason.TOO_LARGE, message)
    return ReadyCondition(Reason.EXPORTED, f"{counted(len(receivers), 'namespace')} may use it.", ready=True)
