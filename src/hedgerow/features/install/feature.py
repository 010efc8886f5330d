"""Wires installs into the operator."""

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.install.reconcile import WATCHES, FinalizerRemover, InstallReconciler
from hedgerow.features.install.status import approval_status, install_status, policy_status
from hedgerow.features.install.validate import validate_approval, validate_install, validate_policy

INSTALLS = Feature(
    watches=WATCHES,
    kinds={
        ScopedInstall: Handlers(validate_install, StatusPlanner(install_status, [ScopedInstall.resource])),
        Approval: Handlers(
            validate_approval, StatusPlanner(approval_status, [ScopedInstall.resource, Approval.resource])
        ),
        InstallPolicy: Handlers(validate_policy, StatusPlanner(policy_status, [InstallPolicy.resource])),
    },
    reconcilers=(InstallReconciler, FinalizerRemover),
    policies=("hedgerow-installs",),
)
INSTALLS_OFF = Feature(reconcilers=(FinalizerRemover,))
