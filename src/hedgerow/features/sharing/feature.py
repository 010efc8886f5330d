"""Wires sharing into the operator."""

from hedgerow.api.labels import PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.status import StatusReconciler
from hedgerow.features.contract import Feature
from hedgerow.features.sharing.exports import FEATURE
from hedgerow.features.sharing.plan import plan
from hedgerow.features.sharing.status import export_status, import_status
from hedgerow.features.sharing.validate import validate_cluster_import, validate_export, validate_import
from hedgerow.kube.objects import Namespace, Object
from hedgerow.propagation.plans import CopyPlanner, Plans


def sharing(settings: Settings) -> Feature:
    owners = tuple(proxy_resources(settings))
    copied = tuple(each for each in settings.sharing.resources if each not in owners)
    kinds: dict[str, type[Object]] = {kind.resource: kind for kind in (Export, Import, ClusterImport)}
    inputs = (Namespace.resource, *kinds)

    def start(ctx: LeaderContext, plans: Plans) -> None:
        StatusReconciler(ctx, Export, export_status, inputs, lambda ref: plans.current(), input_of=_resource)
        StatusReconciler(
            ctx, Import, import_status, inputs, lambda ref: plans.current(ref.namespace), input_of=_resource
        )
        StatusReconciler(ctx, ClusterImport, import_status, inputs, lambda ref: plans.current(), input_of=_resource)

    return Feature(
        watches={**dict.fromkeys((*copied, *owners), Object), **kinds},
        checks={Export: validate_export, Import: validate_import, ClusterImport: validate_cluster_import},
        guards=(*(["hedgerow-copies"] if copied else []), *(["hedgerow-stand-ins"] if owners else [])),
        planners=(CopyPlanner(FEATURE, copied, tuple(kinds), plan), CopyPlanner(PROXY, owners, tuple(kinds))),
        start=start,
    )


def _resource(consent: Export | Import | ClusterImport) -> str:
    return consent.spec.resource


def exports_alone() -> Feature:
    """References need Exports, also where nothing is copied."""

    def start(ctx: LeaderContext, plans: Plans) -> None:
        StatusReconciler(ctx, Export, export_status, (Namespace.resource, Export.resource))

    return Feature(watches={Export.resource: Export}, checks={Export: validate_export}, start=start)
