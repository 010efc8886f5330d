"""The webhooks for the policies. Their CEL conditions skip the call for an object with no matching field."""

import json
from collections.abc import Iterable, Iterator, Mapping

from hedgerow.api.paths import EACH, Steps, steps_of
from hedgerow.api.references import ReferencePolicySpec
from hedgerow.api.settings import Settings
from hedgerow.authz.policies import Policy
from hedgerow.features.references.fields import kind_steps, split_at_last_each
from hedgerow.kube.client_configs import path_of, with_path
from hedgerow.kube.objects import Json, WebhookConfiguration
from hedgerow.model.desired import fingerprint
from hedgerow.model.kinds import plural_of

SUFFIX = ".references.hedgerow.dev"  # of their names
LONGEST_CONDITION = 60_000  # CEL takes 100,000 characters

_SET = "{0} != null && {0} != ''"
_FOREIGN = _SET + " && {0} != request.namespace"


def match_condition(spec: ReferencePolicySpec, cluster_resources: tuple[str, ...] = ()) -> str:
    """True exactly when `fields.field_matches` finds something. A field of an unexpected type is no error."""
    tests: list[tuple[Steps, str]] = [
        *(((*steps_of(reference.path), "namespace"), _FOREIGN) for reference in spec.references),
        *((steps_of(path), _FOREIGN) for path in spec.namespaces),
        *((steps_of(path), "type({0}) == string && {0}.contains('/')") for path in spec.local_names),
        *((steps_of(account.path), _SET) for account in spec.service_accounts),
        *((steps_of(path), _SET) for path in (*spec.forbidden, *spec.owner_ids)),
    ]
    for reference in spec.references if cluster_resources else ():
        if reference.resource in cluster_resources:
            tests.append((steps_of(reference.path), _SET))
        elif reference.kind_path:
            tests.append(((*steps_of(reference.path), *kind_steps(reference)), _is_kind_of(cluster_resources)))
    for path in (*spec.required, *(account.path for account in spec.service_accounts if account.required)):
        items, rest = split_at_last_each(steps_of(path))
        tests.append((items, f"{_SET} && !({_any_of([(rest, _SET)], '{0}', 0)})"))
    return _any_of(tests, "object", 0) or "false"


def _is_kind_of(resources: tuple[str, ...]) -> str:
    """A kind is its plural, less s or es, or with y for ies."""
    plurals = (resource.partition(".")[0] for resource in resources)
    kinds = sorted(
        {
            kind
            for plural in plurals
            for kind in (plural[:-1], plural[:-2], plural[:-3] + "y")
            if plural_of(kind) == plural
        }
    )
    return f"type({{0}}) == string && {{0}}.lowerAscii() in {json.dumps(kinds)}"


def _any_of(tests: Iterable[tuple[Steps, str]], subject: str, depth: int) -> str:
    """Paths that begin alike are walked once. Steps hold no quote or brace, and are quoted all the same."""
    here, onward = [], dict[str, list[tuple[Steps, str]]]()
    for steps, test in tests:
        if steps:
            onward.setdefault(steps[0], []).append((steps[1:], test))
        else:
            here.append(test.format(subject))
    for step, rest in onward.items():
        if step == EACH:
            values = f"type({subject}) == map ? dyn({subject}.map(key, {subject}[key])) : dyn([])"
            inner = _any_of(rest, f"item{depth}", depth + 1)
            here.append(f"(type({subject}) == list ? dyn({subject}) : {values}).exists(item{depth}, {inner})")
        else:
            key = json.dumps(step)
            here.append(
                f"type({subject}) == map && {key} in {subject} && ({_any_of(rest, f'{subject}[{key}]', depth)})"
            )
    return " || ".join(dict.fromkeys(here))


def _is_new_or_changed(spec: ReferencePolicySpec) -> str:
    """Finalizers, labels and status pass unchecked, so an object that lost consent can be deleted."""
    parts = ("".join(f"[?{json.dumps(step)}]" for step in steps) for steps in watched_parts(spec))
    return " || ".join(["request.operation == 'CREATE'", *(f"object{part} != oldObject{part}" for part in parts)])


def watched_parts(spec: ReferencePolicySpec) -> list[Steps]:
    """The parts of an object in which a change has it checked again."""
    return sorted({("spec",), *(_watched_part(steps_of(path)) for path in spec.paths)})


def _watched_part(steps: Steps) -> Steps:
    if steps[0] != "metadata":
        return steps[:1]
    return steps[: steps.index(EACH)] if EACH in steps else steps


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
            "matchConditions": [
                {"name": key, "expression": value} for key, value in _conditions(policy.spec, settings)
            ],
        }
        for _, policy in sorted(policies.items())
    ]


def _conditions(spec: ReferencePolicySpec, settings: Settings) -> Iterator[tuple[str, str]]:
    if settings.served_namespaces:
        yield "is-served", f"request.namespace in {json.dumps(sorted(settings.served_namespaces))}"
    if spec.exempt_namespaces:
        yield "is-not-exempt", f"!(request.namespace in {json.dumps(spec.exempt_namespaces)})"
    yield "is-new-or-changed", _is_new_or_changed(spec)
    yield "crosses-or-names-an-account", match_condition(spec, settings.cluster_resources)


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
