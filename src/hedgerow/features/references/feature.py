"""Wires reference policies into the operator."""

from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.authz.referents import referents_watched
from hedgerow.authz.review import ForeignValidator
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.references.reconcile import MainWebhooks, ReferenceWebhooks, SchemaReconciler, WebhookReconciler
from hedgerow.features.references.scanner import ScanReconciler, SummaryReconciler, ViolationReconciler
from hedgerow.features.references.status import newly_unread, policy_status
from hedgerow.features.references.validate import validate_grant, validate_policy, validate_referrer
from hedgerow.features.references.webhooks import SUFFIX
from hedgerow.kube.objects import CRDS, Namespace, Object, Ref, WebhookConfiguration
from hedgerow.kube.rbac import MODELS, ClusterRole


def references(settings: Settings) -> Feature:
    policies = (ReferencePolicy.resource, CRDS)
    models: tuple[type[Object], ...] = (Export, MainWebhooks, ReferenceWebhooks, *MODELS)
    models += (ReferenceGrant,) if settings.references.reference_grants else ()
    configuration = Ref(WebhookConfiguration.resource, "", "hedgerow-references")
    return Feature(
        watches={
            **dict.fromkeys((CRDS, *referents_watched(settings)), Object),
            **{each.resource: each for each in models},
        },
        scopes={
            MainWebhooks.resource: configuration._replace(name="hedgerow"),
            ReferenceWebhooks.resource: configuration,
        },
        kinds={
            ReferencePolicy: Handlers(validate_policy, StatusPlanner(policy_status, policies, warnings=newly_unread))
        },
        reconcilers=(WebhookReconciler, SchemaReconciler, ScanReconciler, ViolationReconciler, SummaryReconciler),
        foreign_validators={
            SUFFIX: ForeignValidator(validate_referrer, (Namespace.resource, Export.resource, *policies)),
            "grants.hedgerow.dev": ForeignValidator(validate_grant, (Namespace.resource, ClusterRole.resource)),
        },
        webhooks=(configuration,),
    )
