"""The status of Exports and Imports."""

from collections.abc import Collection

from msgspec.structs import asdict

from hedgerow.api.kind import Reason, Status
from hedgerow.api.sharing import ClusterImport, Export, ExportStatus, Import, ImportStatus
from hedgerow.authz.exports import export_state, is_shared
from hedgerow.authz.namespaces import is_included, is_reliable
from hedgerow.authz.workloads import may_restart_for
from hedgerow.features.sharing.exports import resolve_export
from hedgerow.features.sharing.plan import planned_as
from hedgerow.features.sharing.pull_secrets import pull_secret_problem
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status, counted
from hedgerow.model.desired import CopyState
from hedgerow.model.limits import whole_kibibytes
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.workloads import workloads_status


def export_status(view: Snapshot, export: Export) -> Status | None:
    """Ready depends on the owner's side alone: no receiver can make an Export fail."""
    meta = export.metadata
    resolved, copies = view.derive_soon(resolve_export, meta.namespace, meta.name), view.copies(export.ref)
    if copies is None or isinstance(resolved, Outcome):
        return None
    items = resolved.items if resolved else ()
    problems = list(filter(None, (resolved.problem if resolved else None, *(item.problem for item in items))))
    if PENDING in problems:
        return None
    status = copies_status(_export_condition(view, export, problems, copies), copies)
    return ExportStatus(**asdict(status), source_bytes=whole_kibibytes(sum(each.size for each in items)))


def _export_condition(
    view: Snapshot, export: Export, problems: list[Outcome], copies: Collection[CopyState]
) -> ReadyCondition:
    meta, spec = export.metadata, export.spec
    decision = view.derive(export_state, meta.namespace, meta.name).decision
    if (decision := decision & is_reliable(view.settings, spec.to, "spec.to")).denied:
        return ReadyCondition(*decision.outcome, stalled=True)
    if problems:
        return ReadyCondition(*problems[0])
    message = "Objects in the chosen namespaces may refer to it."
    if spec.mode == "Copy":
        receivers = len({each.desired.target.namespace for each in copies})
        failed = sum(each.outcome.failed for each in copies)
        message = f"Received by {counted(receivers, 'namespace')}."
        message += "" if receivers or spec.to_descendants else " Each receiver needs an Import."
        message += f" {counted(failed, 'copy', 'copies')} failed: see status.copies." if failed else ""
    return ReadyCondition(Reason.EXPORTED, message, ready=True)


def import_status(view: Snapshot, consent: Import | ClusterImport) -> Status | None:
    """Admission refuses what the settings deny, but the settings can change later."""
    copies, settings = view.copies(planned_as(view, consent.ref)), view.settings
    if copies is None:
        return None
    decision = is_included(view, consent.metadata.namespace) & is_shared(settings, consent.spec.resource)
    if isinstance(consent, ClusterImport):
        decision &= is_reliable(settings, consent.spec.namespaces, "spec.namespaces")
    condition = ReadyCondition(*decision.outcome, stalled=True) if decision.denied else copies_condition(copies)
    if (
        condition.ready
        and consent.spec.image_pull_secret_for
        and (problem := pull_secret_problem(view, consent, copies))
    ):
        condition = ReadyCondition(*problem)
    workloads = workloads_status(view, copies) if may_restart_for(view, [consent.ref]).allowed else None
    return ImportStatus(**asdict(copies_status(condition, copies)), workloads=workloads)
