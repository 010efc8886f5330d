"""Declares connections, and the opening in each team's isolation."""

from hedgerow.api.labels import CONNECTION, ISOLATION_OPENING
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.connections import CONNECT
from hedgerow.authz.review import ForeignValidator
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.features.contract import Copies, Feature, Finder, Handlers, Rbac, Wiring
from hedgerow.features.network.crossings import ALIAS, CONNECTS, connections, source_of
from hedgerow.features.network.explain import explain_export, explain_import, explain_object
from hedgerow.features.network.isolation import plan_isolation
from hedgerow.features.network.plan import plan
from hedgerow.features.network.status import export_status, import_status
from hedgerow.features.network.validate import validate_export, validate_import, validate_policy
from hedgerow.features.trace import Explanation
from hedgerow.kube.objects import Namespace
from hedgerow.kube.rbac import ClusterRole
from hedgerow.model.planners import CopyPlanner, StatusPlanner

_WRITTEN = (NetworkPolicy.resource, Service.resource)
_INPUTS = (Namespace.resource, Export.resource, Import.resource, ClusterImport.resource, *_WRITTEN)


def _network(settings: Settings) -> Wiring:
    of_export = Handlers(
        validate_export,
        StatusPlanner(export_status, _INPUTS, lambda ref: ""),
        explain=explain_export,
        claims=lambda export: export.spec.mode == CONNECT,
    )
    of_import = Handlers(
        validate_import,
        StatusPlanner(import_status, _INPUTS, lambda ref: ref.namespace),
        explain=explain_import,
        claims=lambda consent: consent.spec.resource == Service.resource,
    )
    of_children = ForeignValidator(validate_policy, (Namespace.resource, NetworkPolicy.resource, ClusterRole.resource))
    return Wiring(
        watches={NetworkPolicy.resource: NetworkPolicy, Service.resource: Service},
        handlers={Export: of_export, Import: of_import, ClusterImport: of_import},
        planners=(CopyPlanner(CONNECTION, _WRITTEN, _INPUTS, may_withdraw, plan),),
        foreign_validators={"openings.hedgerow.dev": of_children},
        policies=["hedgerow-copies"],
    )


def _isolation(settings: Settings) -> Wiring:
    policies = (NetworkPolicy.resource,)
    return Wiring(
        watches={NetworkPolicy.resource: NetworkPolicy},
        planners=(
            CopyPlanner(ISOLATION_OPENING, policies, (Namespace.resource, *policies), may_withdraw, plan_isolation),
        ),
        policies=["hedgerow-copies", "hedgerow-isolation"],
    )


NETWORK = Feature(
    name="network",
    on_when=("network.enabled",),
    kinds=(Export, Import, ClusterImport),
    crossings=(Copies(CONNECTION, ALIAS, _WRITTEN, source_of), Finder(CONNECTS, connections)),
    rbac=Rbac(view=[Export, Import], edit=[Import], admin=[Export]),
    wiring=_network,
    explain=explain_object,
)

# `team create` isolates a team by default, so the ingress controller must get through with no other setting.
ISOLATION = Feature(
    name="isolation",
    on_when=("tree.enabled",),
    kinds=(),
    crossings=(Copies(ISOLATION_OPENING, ALIAS, (NetworkPolicy.resource,), source_of),),
    rbac=Rbac(),
    wiring=_isolation,
    explain=lambda snapshot, asked: Explanation(),  # NETWORK's explains it
)
