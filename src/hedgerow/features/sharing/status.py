"""What Exports and Imports say about themselves."""

from hedgerow.api.kind import Reason, Status
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.namespaces import excluded, unvouched
from hedgerow.features.sharing.exports import has_expired, not_exportable, not_shared, resolve_export
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status, counted
from hedgerow.model.desired import PENDING
from hedgerow.model.snapshot import Snapshot


def export_status(view: Snapshot, export: Export) -> Status | None:
    """Ready depends on the owner's side alone: no receiver can make an Export fail."""
    meta, spec = export.metadata, export.spec
    resolved = view.derive(resolve_export, meta.namespace, meta.name)
    copies = view.copies(export.ref)
    problems = (
        [each for each in (resolved.problem, *(item.problem for item in resolved.items)) if each] if resolved else []
    )
    if copies is None or PENDING in problems:
        return None
    condition = _unusable(
        view.settings, meta.namespace, not_exportable(spec, meta.namespace, view.settings), spec.to, "spec.to"
    )
    if condition is None and has_expired(view, spec):
        message = f"Consent ended at {spec.expires_at:%Y-%m-%d %H:%M:%S %Z}. To renew it, change spec.expiresAt."
        condition = ReadyCondition(Reason.EXPIRED, message, stalled=True)
    if condition is None and problems:
        condition = ReadyCondition(*problems[0])
    if condition is None and spec.mode == "Reference":
        condition = ReadyCondition(Reason.EXPORTED, "Objects in the chosen namespaces may refer to it.", ready=True)
    if condition is None:
        receivers = len({each.desired.target.namespace for each in copies})
        failed = sum(each.outcome.failed for each in copies)
        message = f"Received by {counted(receivers, 'namespace')}."
        message += "" if receivers or spec.to_descendants else " Each receiver needs an Import."
        message += f" {counted(failed, 'copy', 'copies')} failed: see status.copies." if failed else ""
        condition = ReadyCondition(Reason.EXPORTED, message, ready=True)
    return copies_status(condition, copies)


def import_status(view: Snapshot, consent: Import | ClusterImport) -> Status | None:
    copies = view.copies(consent.ref)
    if copies is None:
        return None
    chosen = consent.spec.namespaces if isinstance(consent, ClusterImport) else NamespaceSet()
    condition = _unusable(
        view.settings,
        consent.metadata.namespace,
        not_shared(consent.spec.resource, view.settings),
        chosen,
        "spec.namespaces",
    )
    return copies_status(condition or copies_condition(copies), copies)


def _unusable(
    settings: Settings, namespace: str, unshared: str | None, chosen: NamespaceSet, field: str
) -> ReadyCondition | None:
    """Admission refuses all of these; they arise when the settings change later."""
    if namespace in settings.excluded_namespaces:
        return ReadyCondition(Reason.EXCLUDED, excluded(namespace), stalled=True)
    if why := unshared or unvouched(chosen, field, settings):
        return ReadyCondition(Reason.FORBIDDEN, why, stalled=True)
    return None
