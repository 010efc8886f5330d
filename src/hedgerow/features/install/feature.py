"""Wires installs into the operator."""

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Feature
from hedgerow.features.install.reconcile import InstallController, Releaser
from hedgerow.features.install.status import approval_status, install_status, policy_status
from hedgerow.features.install.validate import stamp, validate_approval, validate_install, validate_policy
from hedgerow.kube.objects import Namespace, Object
from hedgerow.kube.rbac import MODELS
from hedgerow.propagation.plans import Plans


def install() -> Feature:
    kinds: tuple[type[Object], ...] = (ScopedInstall, Approval, InstallPolicy, *MODELS)
    watches = {kind.resource: kind for kind in kinds}
    watches |= {"serviceaccounts": Object, "configmaps": Object}

    def start(ctx: LeaderContext, plans: Plans) -> None:
        InstallController(ctx, (Namespace.resource, *watches))
        StatusReconciler(ctx, ScopedInstall, install_status, [ScopedInstall.resource])
        StatusReconciler(ctx, Approval, approval_status, [ScopedInstall.resource, Approval.resource])
        StatusReconciler(ctx, InstallPolicy, policy_status, [InstallPolicy.resource])

    return Feature(
        watches=watches,
        checks={ScopedInstall: validate_install, Approval: validate_approval, InstallPolicy: validate_policy},
        mutations={ScopedInstall: stamp, Approval: stamp},
        guards=("hedgerow-installs",),
        start=start,
    )


def install_turned_off() -> Feature:
    """Lets go of the ScopedInstalls that the feature held while it was on."""
    return Feature(start=lambda ctx, plans: Releaser(ctx).start())
