"""Declares sharing, and the pull secrets that an Import can ask for."""

from hedgerow.api.labels import PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.features.contract import Copies, Feature, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.sharing.explain import explain_export, explain_import, explain_object
from hedgerow.features.sharing.exports import FEATURE
from hedgerow.features.sharing.plan import plan
from hedgerow.features.sharing.pull_secrets import ServiceAccount
from hedgerow.features.sharing.status import export_status, import_status
from hedgerow.features.sharing.validate import validate_export, validate_import
from hedgerow.kube.objects import Namespace, Object
from hedgerow.model.crossing import Way
from hedgerow.model.planners import CopyPlanner, StatusPlanner

COPY = Way(name="copy", noun="copy", plural="copies", carries_value=True, breaks_receiver=True, is_ours=True)
STAND_IN = Way(
    name="stand-in", noun="stand-in", plural="stand-ins", carries_value=True, breaks_receiver=True, is_ours=True
)

_INPUTS = (Namespace.resource, Export.resource, Import.resource, ClusterImport.resource)


def _copied(settings: Settings) -> list[str]:
    return [resource for resource in settings.sharing.resources if resource not in proxy_resources(settings)]


def serves_pull_secrets(settings: Settings) -> bool:
    return settings.sharing.image_pull_secrets and "secrets" in _copied(settings)


def _sharing(settings: Settings) -> Wiring:
    copied, owners = _copied(settings), list(proxy_resources(settings))
    inputs = (*_INPUTS, ServiceAccount.resource) if serves_pull_secrets(settings) else _INPUTS
    of_import = StatusPlanner(
        import_status, inputs, lambda ref: ref.namespace, input_of=lambda consent: consent.spec.resource
    )
    of_export = of_import._replace(plan=export_status, copies_in=lambda ref: "")
    guards = {"hedgerow-copies": copied, "hedgerow-stand-ins": owners}
    return Wiring(
        watches=dict.fromkeys((*copied, *owners), Object),
        handlers={
            Export: Handlers(validate_export, of_export, explain=explain_export),
            Import: Handlers(validate_import, of_import, explain=explain_import),
            ClusterImport: Handlers(validate_import, of_import),
        },
        planners=(
            CopyPlanner(FEATURE, copied, _INPUTS, may_withdraw, plan, also_for=(PROXY,)),
            CopyPlanner(PROXY, owners, _INPUTS, may_withdraw),
        ),
        policies=[policy for policy, resources in guards.items() if resources],
    )


def _exports_alone(settings: Settings) -> Wiring:
    status = StatusPlanner(export_status, (Namespace.resource, Export.resource))
    return Wiring(handlers={Export: Handlers(validate_export, status, explain=explain_export)})


def _pull_secrets(settings: Settings) -> Wiring:
    if not serves_pull_secrets(settings):
        return Wiring()
    policies = ("hedgerow-operator-accounts", "hedgerow-operator-pull-secrets")
    return Wiring(watches={ServiceAccount.resource: ServiceAccount}, policies=policies)


SHARING = Feature(
    name="sharing",
    on_when=("sharing.enabled",),
    kinds=(Export, Import, ClusterImport),
    crossings=(
        Copies(FEATURE, COPY, Templated("sharedResources")),
        Copies(PROXY, STAND_IN, Templated("standInResources")),
    ),
    rbac=Rbac(view=[Export, Import], edit=[Import], admin=[Export]),
    wiring=_sharing,
    explain=explain_object,
)

# References need Exports, also where nothing is copied. That feature has their crossings and their RBAC.
EXPORTS_ALONE = Feature(
    name="exports",
    on_when=("references.enabled !sharing.enabled",),
    kinds=(Export,),
    crossings=(),
    rbac=None,
    wiring=_exports_alone,
)

PULL_SECRETS = Feature(
    name="pull-secrets",
    on_when=("sharing.enabled sharing.imagePullSecrets",),
    kinds=(),
    crossings=(),
    rbac=Rbac([OperatorRule(ServiceAccount.resource, "list watch", "patch")]),
    wiring=_pull_secrets,
    runtime="hedgerow.features.sharing.runtime:PULL_SECRETS",
)
