"""Declares ClusterExports, hosts, and the record of volumes. `analysis/foreign.py` has their uses."""

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.api.uses import CLUSTER_RESOURCES, EXTERNAL_IPS, HOSTNAMES, VOLUMES
from hedgerow.authz.review import ForeignValidator
from hedgerow.features.contract import Feature, Finder, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.uses.crossings import MAY_USE, offers
from hedgerow.features.uses.explain import explain_object
from hedgerow.features.uses.status import cluster_export_status, loan_status
from hedgerow.features.uses.validate import asked_for, validate_cluster_export, validate_loan, validate_uses
from hedgerow.kube.objects import CRDS, Namespace, Object
from hedgerow.model.holders import NameLease
from hedgerow.model.planners import StatusPlanner
from hedgerow.model.uses import DEFAULTED, HOST_USERS, guarded
from hedgerow.model.volumes import Volume

_INPUTS = (Namespace.resource, ClusterExport.resource)


def _cluster_exports(settings: Settings) -> Wiring:
    classes = {kind.resource: kind for name, kind in DEFAULTED.items() if name in settings.cluster_resources}
    status = StatusPlanner(cluster_export_status, (*_INPUTS, NameLease.resource, *classes))
    names_objects = any(target == EXTERNAL_IPS or target in CLUSTER_RESOURCES for target in guarded(settings))
    guards = {"hedgerow-uses": bool(asked_for(settings)), "hedgerow-cluster-exports": names_objects}
    policies = [policy for policy, is_needed in guards.items() if is_needed and not settings.observe_only]
    return Wiring(
        watches=classes,
        handlers={ClusterExport: Handlers(validate_cluster_export, status)},
        foreign_validators={"uses.hedgerow.dev": ForeignValidator(validate_uses, _INPUTS)},
        policies=["hedgerow-operator-namespaces", *policies],
    )


def _hosts(settings: Settings) -> Wiring:
    status = StatusPlanner(loan_status, (*_INPUTS, Export.resource, NameLease.resource))
    return Wiring(
        watches={CRDS: Object, **{kind.resource: kind for kind in HOST_USERS.values()}},
        handlers={Export: Handlers(validate_loan, status, claims=lambda export: export.spec.resource == HOSTNAMES)},
    )


CLUSTER_EXPORTS = Feature(
    name="cluster-exports",
    on_when=("hostnames.enabled", "clusterResources", "tree.enabled", "references.enabled"),
    kinds=(ClusterExport,),
    crossings=(Finder(MAY_USE, offers, lambda settings: [Export.resource]),),
    rbac=Rbac(
        [
            OperatorRule("namespaces", "", "patch", why="The policy hedgerow-operator-namespaces confines it."),
            Templated("defaultClassRules"),
        ]
    ),
    wiring=_cluster_exports,
    runtime="hedgerow.features.uses.runtime:CLUSTER_EXPORTS",
    explain=explain_object,
)

HOSTS = Feature(
    name="hostnames",
    on_when=("hostnames.enabled",),
    kinds=(Export,),
    crossings=(),
    rbac=Rbac(
        [
            *(OperatorRule(resource, "list watch") for resource in (CRDS, *HOST_USERS)),
            OperatorRule("events", "get", why="So that a restart does not report a collision twice."),
        ],
        view=[Export],
        admin=[Export],
    ),
    wiring=_hosts,
    runtime="hedgerow.features.uses.runtime:HOSTS",
)

VOLUME_RECORDS = Feature(
    name="volumes",
    on_when=("tree.enabled",),
    kinds=(),
    crossings=(),
    rbac=Rbac([OperatorRule(VOLUMES, "list watch")]),
    wiring=lambda settings: Wiring(watches={Volume.resource: Volume}),
    runtime="hedgerow.features.uses.runtime:VOLUMES",
)
