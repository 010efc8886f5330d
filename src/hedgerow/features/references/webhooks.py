"""The webhooks for the policies."""

import json
from collections.abc import Iterable, Iterator, Mapping

from hedgerow.api.settings import Settings
from hedgerow.authz.policies import Policy
from hedgerow.features.references.conditions import is_new_or_changed, match_condition
from hedgerow.kube.client_configs import path_of, with_path
from hedgerow.kube.objects import Json, WebhookConfiguration
from hedgerow.model.desired import fingerprint

SUFFIX = ".references.hedgerow.dev"  # of their names
# So that a Pod is always replaced. The chart lets the operator put no webhook on a built-in kind without it.
_IS_A_TENANTS = (
    "request.namespace != 'kube-system' && request.userInfo.username != 'system:kube-controller-manager' && "
    "!request.userInfo.username.startsWith('system:serviceaccount:kube-system:')"
)


def webhook_name(policy: Policy) -> str:
    return f"{policy.key.replace(':', '-').replace('.', '-')[:40]}-{fingerprint(policy.key)}{SUFFIX}"


def webhooks(covered: Mapping[str, list[Policy]], settings: Settings, client_config: Json) -> list[Json]:
    """With every default spelled out, so that what is stored equals what was sent."""
    policies = {policy.key: policy for each in covered.values() for policy in each}
    key = path_of(client_config).rpartition("/")[0]
    return [
        {
            "name": webhook_name(policy),
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "failurePolicy": "Fail" if policy.action(settings) == "Deny" else "Ignore",
            "matchPolicy": "Equivalent",
            "timeoutSeconds": 10,
            "clientConfig": with_path(client_config, f"{key}/{webhook_name(policy)}"),
            "namespaceSelector": {},
            "objectSelector": {},
            "rules": list(_rules(resource for resource, each in covered.items() if policy in each)),
            "matchConditions": [{"name": key, "expression": value} for key, value in _conditions(policy, settings)],
        }
        for _, policy in sorted(policies.items())
    ]


def _conditions(policy: Policy, settings: Settings) -> Iterator[tuple[str, str]]:
    spec = policy.spec
    if spec.is_for_built_ins:
        yield "is-a-tenants", _IS_A_TENANTS
    if settings.served_namespaces:
        yield "is-served", f"request.namespace in {json.dumps(sorted(settings.served_namespaces))}"
    if spec.exempt_namespaces:
        yield "is-not-exempt", f"!(request.namespace in {json.dumps(spec.exempt_namespaces)})"
    yield "is-new-or-changed", is_new_or_changed(spec)
    condition = match_condition(policy)
    if resource := policy.preset.written_by_operator.get(policy.part):
        plural, _, group = resource.partition(".")
        writes_status = (
            f"authorizer.group('{group}').resource('{plural}').subresource('status').check('update').allowed()"
        )
        condition = f"({condition}) && (!{writes_status} || authorizer.group('*').resource('*').check('*').allowed())"
    yield "crosses-or-names-an-account", condition


def _rules(resources: Iterable[str]) -> Iterator[Json]:
    groups: dict[str, list[str]] = {}
    for plural, _, group in (resource.partition(".") for resource in sorted(resources)):
        groups.setdefault(group, []).append(plural)
    for group, plurals in sorted(groups.items()):
        where = {"apiGroups": [group], "apiVersions": ["*"], "resources": plurals, "scope": "Namespaced"}
        yield {**where, "operations": ["CREATE", "UPDATE"]}


class MainWebhooks(WebhookConfiguration):
    resource = f"{WebhookConfiguration.resource}/hedgerow"


class ReferenceWebhooks(WebhookConfiguration):
    """The chart owns this object, so it goes with an uninstall."""

    resource = f"{WebhookConfiguration.resource}/hedgerow-references"
