"""The status of Exports and Imports."""

from hedgerow.api.kind import Reason, Status
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.exports import export_state, is_shared
from hedgerow.authz.namespaces import is_included, is_reliable
from hedgerow.features.sharing.exports import resolve_export
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status, counted
from hedgerow.model.problem import PENDING
from hedgerow.model.snapshot import Snapshot


def export_status(view: Snapshot, export: Export) -> Status | None:
    """Ready depends on the owner's side alone: no receiver can make an Export fail."""
    meta, spec = export.metadata, export.spec
    resolved, copies = view.derive(resolve_export, meta.namespace, meta.name), view.copies(export.ref)
    problems = list(filter(None, (resolved.problem, *(item.problem for item in resolved.items)))) if resolved else []
    if copies is None or PENDING in problems:
        return None
    decision = view.derive(export_state, meta.namespace, meta.name).decision
    if (decision := decision & is_reliable(view.settings, spec.to, "spec.to")).denied:
        return copies_status(ReadyCondition(*decision.outcome, stalled=True), copies)
    if problems:
        return copies_status(ReadyCondition(*problems[0]), copies)
    message = "Objects in the chosen namespaces may refer to it."
    if spec.mode == "Copy":
        receivers = len({each.desired.target.namespace for each in copies})
        failed = sum(each.outcome.failed for each in copies)
        message = f"Received by {counted(receivers, 'namespace')}."
        message += "" if receivers or spec.to_descendants else " Each receiver needs an Import."
        message += f" {counted(failed, 'copy', 'copies')} failed: see status.copies." if failed else ""
    return copies_status(ReadyCondition(Reason.EXPORTED, message, ready=True), copies)


def import_status(view: Snapshot, consent: Import | ClusterImport) -> Status | None:
    """Admission refuses what the settings deny, but the settings can change later."""
    copies, settings = view.copies(consent.ref), view.settings
    if copies is None:
        return None
    decision = is_included(view, consent.metadata.namespace) & is_shared(settings, consent.spec.resource)
    if isinstance(consent, ClusterImport):
        decision &= is_reliable(settings, consent.spec.namespaces, "spec.namespaces")
    condition = ReadyCondition(*decision.outcome, stalled=True) if decision.denied else copies_condition(copies)
    return copies_status(condition, copies)
