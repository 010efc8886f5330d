"""What is refused when a ReferencePolicy, or an object under one, is written."""

from collections.abc import Iterable, Sequence

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import spelled
from hedgerow.api.policy_paths import matching
from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import ANNOTATED, MOST_RESOURCES, ReferencePolicy
from hedgerow.authz.grants import grant_needs
from hedgerow.authz.namespaces import is_within
from hedgerow.authz.policies import Policy, all_policies, covers, policy_of, resources_of
from hedgerow.authz.rbac import Permission
from hedgerow.authz.references import consent_resources, is_controller_of
from hedgerow.authz.review import Denied, Review
from hedgerow.features.references.conditions import LONGEST_CONDITION, match_condition, watched_parts
from hedgerow.features.references.fields import FieldMatch, FieldType, field_matches
from hedgerow.features.references.plan import Violation, listed, resources_read_for, violations
from hedgerow.features.references.respelling import is_respelled
from hedgerow.features.references.schemas import lacking_paths, no_such_paths
from hedgerow.features.references.webhooks import webhook_name
from hedgerow.kube.errors import KubeError
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.problem import Problem
from hedgerow.model.snapshot import Cluster

_MOST_LOOKS = 8  # namespaces that are read afresh before a refusal


async def validate_policy(policy: ReferencePolicy, review: Review) -> None:
    spec = policy.spec
    if not spec.paths:
        review.warn("the policy names no path, so it checks nothing")
    if len(match_condition(policy_of(review.cluster.settings, "", spec))) > LONGEST_CONDITION:
        raise Denied("its paths are too many or too deep for one webhook condition. Split it into two policies.")
    if spec.is_for_built_ins and not all(path.startswith('metadata.annotations["') for path in spec.paths):
        raise Denied('on a built-in kind it can check only metadata.annotations["KEY"]. Split it into two policies.')
    named = [resource for resource in spec.resources if not resource.startswith("*")]
    resources = list(dict.fromkeys((*named, *resources_of(review.cluster, spec))))
    purpose = "see which of them break a policy"
    await review.require(*(Permission.on("list", Ref(resource)) for resource in resources), to=purpose)
    crds = [await _definition(resource, review) for resource in named if resource not in ANNOTATED]
    if spec.is_for_built_ins:
        return
    crds += [await review.fetch(Ref(CRDS, "", resource)) for resource in resources[len(named) : MOST_RESOURCES]]
    if not crds or None in crds or len(resources) > MOST_RESOURCES:
        review.warn("not every CRD could be read, so the paths are not checked yet; watch the policy's status")
    elif lacking := lacking_paths(spec, list(filter(None, crds))):
        raise Denied(no_such_paths(lacking, resources))


async def _definition(resource: str, review: Review) -> Json | None:
    crd = await review.fetch(Ref(CRDS, "", resource))
    if resource.endswith(f".{GROUP}"):
        raise Denied(f"{resource} is Hedgerow's own, and is checked already. Leave it out.")
    if crd is None and (may_be_built_in(resource) or await review.is_served(resource)):
        raise Denied(
            f"{resource} is built in, or has no CRD here. Write a custom resource as PLURAL.GROUP. Of the built-in "
            f"ones a policy can cover {', '.join(ANNOTATED)}; guard another with a ValidatingAdmissionPolicy."
        )
    if crd and crd["spec"]["scope"] != "Namespaced":
        raise Denied(f"{resource} are cluster-scoped, so they have no namespace to cross from. Leave them out.")
    return crd


async def validate_grant(webhook: str, ref: Ref, body: Json, review: Review) -> None:
    """Like the author of an Export, whoever opens an object must be able to read it."""
    if review.cluster.settings.serves(ref.namespace):
        await review.require(*grant_needs(msgspec.convert(body, ReferenceGrant)), to="open it to others")


async def validate_referrer(webhook: str, ref: Ref, body: Json, review: Review) -> None:
    """`webhook` is the name of the one that was called. A denial lists every Deny policy's violations."""
    settings = review.cluster.settings
    policies = review.cluster.derive(_by_webhook)
    own = policies.get(webhook)
    if own is None:
        raise KubeError("its reference policy has just been written or deleted")
    action, applicable = own.action(settings), [own]
    if action == "Deny":
        crd = review.cluster.meta(Ref(CRDS, "", ref.resource))
        applicable = [
            each
            for each in policies.values()
            if each is own or (each.action(settings) == "Deny" and covers(each.spec, ref.resource, crd))
        ]
    found = {str(each): await _violations(each, ref, body, review) for each in applicable}
    everything = [each for some in found.values() for each in some]
    if everything and action == "Deny":
        lines = "".join(f"\n- {each}" for each in dict.fromkeys(map(str, everything)))
        raise Denied(f"{review.username} may not write it, by {' and '.join(filter(found.get, found))}:{lines}")
    if everything:
        review.audit("violations", f"{own}: {listed(everything)}")
    for each in everything if action == "Warn" else ():
        review.warn(str(each))


def _by_webhook(cluster: Cluster) -> dict[str, Policy]:
    return {webhook_name(policy): policy for policy in cluster.derive(all_policies)}


async def _violations(policy: Policy, ref: Ref, body: Json, review: Review) -> list[Violation]:
    fields = field_matches(policy, ref, body)
    if await _is_finalizing(policy, ref, body, fields, review):
        return []

    def current_violations() -> list[Violation]:
        return list(violations(review.cluster, policy, ref, fields))

    await review.until_current(*resources_read_for(review.cluster.settings, fields))
    found = current_violations()
    if await _look_again(review, ref.namespace, [each.field for each in found]):
        found = current_violations()
    return found + await _account_violations(
        (each for each in fields if each.type is FieldType.ACCOUNT), ref.namespace, review
    )


async def _is_finalizing(policy: Policy, ref: Ref, body: Json, fields: Sequence[FieldMatch], review: Review) -> bool:
    """Whether the object's controller is adding or removing a finalizer, and editing nothing.

    One that sends the whole object for that respells its spec: Go drops `refresh: false`, and turns 1h into 1h0m0s.
    """
    old = review.previous
    if not (fields and old) or old["metadata"].get("finalizers", []) == body["metadata"].get("finalizers", []):
        return False
    if not set(fields) <= set(field_matches(policy, ref, old)):
        return False
    # The API server does not store the write that takes the last finalizer off a deleted object.
    is_last = old["metadata"].get("deletionTimestamp") and not body["metadata"].get("finalizers")
    if not (is_last or is_respelled(_checked_parts(policy, old), _checked_parts(policy, body))):
        return False
    accounts = [each.target for each in fields if each.type is FieldType.ACCOUNT]
    return (await is_controller_of(review.author, ref.resource, accounts)).allowed


def _checked_parts(policy: Policy, body: Json) -> Json:
    return {spelled(at): value for steps in watched_parts(policy.spec) for at, value in matching(body, steps)}


async def _look_again(review: Review, here: str, fields: Sequence[FieldMatch]) -> bool:
    """Consent that was given a moment ago may not be in the caches yet."""
    crossing = [each for each in fields if each.type in (FieldType.REFERENCE, FieldType.NAMESPACE)]
    others = list(filter(is_namespace_name, dict.fromkeys(field.target.namespace for field in crossing)))[:_MOST_LOOKS]
    if others:
        await review.catch_up(here, *others)
        consents = consent_resources(review.cluster.settings)
        await review.catch_up_on(*(Ref(resource, each) for each in others for resource in consents))
    if owners := any(each.type is FieldType.OWNER for each in fields):
        await review.catch_up_on(*(Ref(each, here) for each in proxy_resources(review.cluster.settings)))
    return bool(others) or owners


async def _account_violations(accounts: Iterable[FieldMatch], here: str, review: Review) -> list[Violation]:
    refusals: dict[Ref, str] = {}
    found = []
    for field in accounts:
        if not is_within(review.cluster, field.target.namespace, here).allowed:
            # The account is not inspected, as the author may not learn its permissions.
            refusals[field.target] = f"Use an account of {here}, or of a namespace below it."
        elif field.target not in refusals:
            try:
                await review.require_account(field.target.namespace, field.target.name)
                refusals[field.target] = ""
            except Problem as refusal:
                refusals[field.target] = str(refusal)
        if refusals[field.target]:
            found.append(Violation(field, f"names {field.target}", refusals[field.target]))
    return found
