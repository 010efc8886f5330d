"""The status of ScopedInstalls, Approvals and InstallPolicies."""

from typing import NamedTuple

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall, ScopedInstallStatus
from hedgerow.api.kind import Reason, Status
from hedgerow.authz.installs import is_spent
from hedgerow.model.conditions import ReadyCondition
from hedgerow.model.snapshot import Snapshot


class InstallResult(NamedTuple):
    uid: str
    status: ScopedInstallStatus


def install_status(view: Snapshot, install: ScopedInstall) -> Status | None:
    """The status from the latest run, if that was for this generation."""
    result, meta = view.result(InstallResult, install.ref), install.metadata
    if result and (result.uid, result.status.observed_generation) == (meta.uid, meta.generation):
        return result.status
    return None


def approval_status(view: Snapshot, approval: Approval) -> Status:
    spec = approval.spec
    install = view.get(ScopedInstall, approval.metadata.namespace, spec.install)
    if install and is_spent(view, install, approval):
        message = f"It is spent: {spec.install} has had a plan accepted, or was created, since. It can be deleted."
        return Status(conditions=ReadyCondition(Reason.SPENT, message, ready=True).conditions())
    current = install and install.status.plan and install.status.plan.digest == spec.plan_digest
    about = "the present plan" if current else "a plan that is not the present one"
    conditions = ReadyCondition(Reason.RECORDED, f"It is about {about} of {spec.install}.", ready=True).conditions()
    return Status(conditions=conditions)


def policy_status(view: Snapshot, policy: InstallPolicy) -> Status:
    conditions = ReadyCondition(Reason.RECORDED, "It limits the installs of its namespaces.", ready=True).conditions()
    return Status(conditions=conditions)
