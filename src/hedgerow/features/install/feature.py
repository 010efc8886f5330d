"""Declares installs."""

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.api.settings import Settings
from hedgerow.features.contract import Feature, Handlers, OperatorRule, Rbac, Wiring
from hedgerow.features.install.plan import WATCHES
from hedgerow.features.install.status import approval_status, install_status, policy_status
from hedgerow.features.install.validate import validate_approval, validate_install, validate_policy
from hedgerow.model.planners import StatusPlanner


def _wiring(settings: Settings) -> Wiring:
    of_approval = StatusPlanner(approval_status, [ScopedInstall.resource, Approval.resource, InstallPolicy.resource])
    return Wiring(
        watches=WATCHES,
        handlers={
            ScopedInstall: Handlers(validate_install, StatusPlanner(install_status, [ScopedInstall.resource])),
            Approval: Handlers(validate_approval, of_approval),
            InstallPolicy: Handlers(validate_policy, StatusPlanner(policy_status, [InstallPolicy.resource])),
        },
        policies=["hedgerow-installs"],
    )


INSTALLS = Feature(
    name="install",
    on_when=("install.enabled",),
    kinds=(ScopedInstall, Approval, InstallPolicy),
    crossings=(),  # it writes as its account, so it reaches only where RBAC already does
    rbac=Rbac(
        [
            OperatorRule("serviceaccounts", "list watch", why="No impersonate: each account opts in with a Role."),
            OperatorRule("configmaps", "list watch"),
        ],
        view=[ScopedInstall, Approval],
        admin=[ScopedInstall],
        admin_creates=[Approval],  # which neither satisfies an InstallPolicy nor takes back another's denial
    ),
    wiring=_wiring,
    runtime="hedgerow.features.install.runtime:INSTALLS",
    runs_confined=True,
)

# Removes the finalizers that were set while installs were on.
INSTALLS_OFF = Feature(
    name="install-off",
    on_when=("!install.enabled",),
    kinds=(),
    crossings=(),
    rbac=None,
    runtime="hedgerow.features.install.runtime:INSTALLS_OFF",
)
