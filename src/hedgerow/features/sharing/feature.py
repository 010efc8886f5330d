"""Wires sharing into the operator."""

from hedgerow.api.labels import PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.sharing.explain import explain_export, explain_import
from hedgerow.features.sharing.exports import FEATURE
from hedgerow.features.sharing.plan import plan
from hedgerow.features.sharing.pull_secrets import ServiceAccount
from hedgerow.features.sharing.reconcile import PullSecretReconciler
from hedgerow.features.sharing.status import export_status, import_status
from hedgerow.features.sharing.validate import validate_cluster_import, validate_export, validate_import
from hedgerow.kube.objects import Namespace, Object
from hedgerow.propagation.plans import CopyPlanner

# References need Exports, also where nothing is copied.
_EXPORT = Handlers(
    validate_export, StatusPlanner(export_status, (Namespace.resource, Export.resource)), explain=explain_export
)
EXPORTS_ALONE = Feature(kinds={Export: _EXPORT})


def sharing(settings: Settings) -> Feature:
    owners = tuple(proxy_resources(settings))
    copied = tuple(each for each in settings.sharing.resources if each not in owners)
    inputs = (Namespace.resource, Export.resource, Import.resource, ClusterImport.resource)
    pulls = settings.sharing.image_pull_secrets and "secrets" in copied
    status = StatusPlanner(
        import_status,
        (*inputs, *[ServiceAccount.resource] * pulls),
        lambda ref: ref.namespace,
        input_of=lambda each: each.spec.resource,
    )
    return Feature(
        watches=dict.fromkeys((*copied, *owners), Object)
        | ({ServiceAccount.resource: ServiceAccount} if pulls else {}),
        kinds={
            Export: _EXPORT._replace(status=status._replace(plan=export_status, copies_in=lambda ref: "")),
            Import: Handlers(validate_import, status, explain=explain_import),
            ClusterImport: Handlers(validate_cluster_import, status),
        },
        planners=(
            CopyPlanner(FEATURE, copied, inputs, may_withdraw, plan, also_for=(PROXY,)),
            CopyPlanner(PROXY, owners, inputs, may_withdraw),
        ),
        reconcilers=[PullSecretReconciler] * pulls,
        policies=(
            *["hedgerow-copies"] * bool(copied),
            *["hedgerow-stand-ins"] * bool(owners),
            *["hedgerow-operator-accounts", "hedgerow-operator-pull-secrets"] * pulls,
        ),
    )
