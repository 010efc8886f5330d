"""The status of Exports with mode Connect, and of Imports of Services."""

from collections.abc import Collection

from msgspec.structs import asdict

from hedgerow.api.kind import Reason, Status
from hedgerow.api.network import Service
from hedgerow.api.sharing import ClusterImport, Export, ExportStatus, Import, ImportStatus
from hedgerow.authz.connections import may_choose_pods
from hedgerow.authz.exports import export_state, is_imported
from hedgerow.authz.namespaces import is_included, is_reliable
from hedgerow.features.network.ingress import is_open_to_all
from hedgerow.features.network.targets import Target, target_of
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status, counted, some_of
from hedgerow.model.desired import CopyState
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.traffic import spelled_ports

_OPEN_TO_ALL = (
    " Other namespaces can connect anyway, as no NetworkPolicy keeps them from all of its Pods."
    " `hedgerow who service/{name} -n {namespace}` lists them."
)


def export_status(view: Snapshot, export: Export) -> Status | None:
    """Ready depends on the owner's side alone: no receiver can make an Export fail."""
    target, copies = view.derive(target_of, export.ref), view.copies(export.ref)
    if copies is None:
        return None
    is_open = bool(target and target.ports and view.derive(is_open_to_all, target))
    status = copies_status(_export_condition(view, export, target, copies, is_open=is_open), copies)
    return ExportStatus(**asdict(status), open_to_all=is_open)


def _export_condition(
    view: Snapshot, export: Export, target: Target | None, copies: Collection[CopyState], *, is_open: bool
) -> ReadyCondition:
    meta, spec = export.metadata, export.spec
    decision = view.derive(export_state, meta.namespace, meta.name).decision
    decision &= is_reliable(view.settings, spec.to, "spec.to")
    if decision.denied:
        return ReadyCondition(*decision.outcome, stalled=True)
    assert target, "with no other feature for it, an Export of another mode is denied"
    own = [copy for copy in copies if copy.desired.target.namespace == meta.namespace]
    if target.problem or any(copy.outcome.failed for copy in own):
        return ReadyCondition(*target.problem) if target.problem else copies_condition(own)
    receivers = len({copy.desired.target.namespace for copy in copies if copy.desired.origin} - {meta.namespace})
    failed = sum(copy.outcome.failed for copy in copies)
    message = f"Open to {counted(receivers, 'namespace')}, on its Pods' {spelled_ports(target.ports)}."
    message += "" if receivers or spec.to_descendants else " Each receiver needs an Import."
    message += f" {counted(failed, 'copy', 'copies')} failed: see status.copies." if failed else ""
    message += _OPEN_TO_ALL.format(name=spec.name, namespace=meta.namespace) if is_open else ""
    return ReadyCondition(Reason.EXPORTED, message, ready=True)


def import_status(view: Snapshot, consent: Import | ClusterImport) -> Status | None:
    """Admission refuses what the settings deny, but the settings can change later."""
    copies, settings = view.copies(consent.ref), view.settings
    if copies is None:
        return None
    decision = is_included(view, consent.metadata.namespace) & is_imported(settings, consent.spec)
    decision &= may_choose_pods(consent.spec)
    if isinstance(consent, ClusterImport):
        decision &= is_reliable(settings, consent.spec.namespaces, "spec.namespaces")
    condition = ReadyCondition(*decision.outcome, stalled=True) if decision.denied else copies_condition(copies)
    names = sorted({copy.desired.target.name for copy in copies if copy.desired.target.resource == Service.resource})
    if condition.ready and names:
        condition = condition._replace(message=f"The Pods that it is for can connect to {some_of(names, 8)}.")
    if condition.reason in (Reason.CONFLICT, Reason.AMBIGUOUS):
        condition = condition._replace(message=f"{condition.message} The connection does not depend on that name.")
    return ImportStatus(**asdict(copies_status(condition, copies)))
