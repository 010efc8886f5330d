"""Declares the references of other operators' objects."""

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.authz.references import consent_resources
from hedgerow.authz.referents import referents_watched
from hedgerow.authz.review import ForeignValidator
from hedgerow.features.contract import Feature, Finder, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.references.crossings import MAY_REFER, REFERENCE, permissions_to_refer, references
from hedgerow.features.references.explain import explain_object
from hedgerow.features.references.status import newly_unread, policy_status
from hedgerow.features.references.validate import validate_grant, validate_policy, validate_referrer
from hedgerow.features.references.webhooks import SUFFIX, MainWebhooks, ReferenceWebhooks
from hedgerow.kube.objects import CRDS, Namespace, Object, Ref, WebhookConfiguration
from hedgerow.kube.rbac import MODELS, ClusterRole
from hedgerow.model.planners import StatusPlanner


def _wiring(settings: Settings) -> Wiring:
    policies = (ReferencePolicy.resource, CRDS)
    consents = (Namespace.resource, Export.resource, ClusterExport.resource)
    models: tuple[type[Object], ...] = (Export, MainWebhooks, ReferenceWebhooks, *MODELS)
    if ReferenceGrant.resource in consent_resources(settings):
        models += (ReferenceGrant,)
    configuration = Ref(WebhookConfiguration.resource, "", "hedgerow-references")
    return Wiring(
        watches={
            **dict.fromkeys((CRDS, *referents_watched(settings)), Object),
            **{model.resource: model for model in models},
        },
        scopes={
            MainWebhooks.resource: configuration._replace(name="hedgerow"),
            ReferenceWebhooks.resource: configuration,
        },
        handlers={
            ReferencePolicy: Handlers(validate_policy, StatusPlanner(policy_status, policies, warnings=newly_unread))
        },
        foreign_validators={
            SUFFIX: ForeignValidator(validate_referrer, (*consents, *policies)),
            "grants.hedgerow.dev": ForeignValidator(validate_grant, (Namespace.resource, ClusterRole.resource)),
        },
        webhooks=(configuration,),
    )


def _inputs(settings: Settings) -> tuple[str, ...]:
    return (CRDS, ClusterExport.resource, *consent_resources(settings), *referents_watched(settings))


REFERENCES = Feature(
    name="references",
    on_when=("references.enabled",),
    kinds=(ReferencePolicy,),
    crossings=(Finder(MAY_REFER, permissions_to_refer, _inputs), Finder(REFERENCE, references, _inputs)),
    rbac=Rbac(
        [
            OperatorRule(CRDS, "get list watch"),
            OperatorRule(WebhookConfiguration.resource, "list watch patch", names=("hedgerow-references",)),
            OperatorRule("events", "get", why="So that a restart does not report a violation twice."),
            Templated("referenceRules"),
        ],
        also_serves=[Export],
        view=[Export],
        admin=[Export],
    ),
    wiring=_wiring,
    runtime="hedgerow.features.references.runtime:REFERENCES",
    explain=explain_object,
)
