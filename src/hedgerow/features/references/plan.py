"""Finds the fields of an object that violate a policy, each with its fix."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.authz.cluster_exports import may_use_object
from hedgerow.authz.namespaces import is_below, not_excluded
from hedgerow.authz.policies import Policy
from hedgerow.authz.references import consent_resources, may_build_under, may_refer_to_each
from hedgerow.authz.referents import ANY_GROUP, EVERY_NAME, is_named_by, referents_watched
from hedgerow.features.references.fields import MOST_FIELDS, FieldMatch, FieldType
from hedgerow.kube.objects import CRDS, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.snapshot import Cluster


class Violation(NamedTuple):
    field: FieldMatch
    problem: str
    fix: str

    def __str__(self) -> str:
        return f"{self.field.path} {self.problem}. {self.fix}"


def consents_to(cluster: Cluster, ref: Ref, fields: Sequence[FieldMatch]) -> dict[FieldMatch, Decision]:
    """The decision on each of the fields that is a reference."""
    found: dict[FieldMatch, Decision] = {}
    for writes in (False, True):
        if some := [each for each in fields if each.type is FieldType.REFERENCE and each.writes == writes]:
            decisions = may_refer_to_each(cluster, [each.target for each in some], ref, writes=writes)
            found |= {each: decisions[each.target] for each in some}
    return found


def violations(cluster: Cluster, policy: Policy, ref: Ref, fields: Sequence[FieldMatch]) -> Iterator[Violation]:
    """All but the author check, which only admission can make."""
    here = ref.namespace
    consents = consents_to(cluster, ref, fields)
    for field in fields:
        target = field.target
        match field.type:
            case FieldType.REFERENCE if consents[field].reason is Reason.FROZEN:
                yield Violation(field, f"refers to {target}", str(consents[field]))
            case FieldType.REFERENCE if not consents[field].allowed:
                unconsented = f"{'writes through' if field.writes else 'refers to'} {target} without consent"
                yield Violation(field, unconsented, _ways_to_consent(cluster, policy, field, ref))
            case FieldType.NAMESPACE if not is_below(cluster, target.namespace, here).allowed:
                problem = f"is {target.namespace}, which is neither {here} nor below it"
                yield Violation(field, problem, "Leave it out, or create this object in that namespace.")
            case FieldType.OWNER if (owner := may_build_under(cluster, target.name, here)).denied:
                yield Violation(field, owner.message, owner.fix)
            case FieldType.CLUSTER if not (offer := may_use_object(cluster, here, target)).allowed:
                yield Violation(field, f"uses {target} without consent", str(offer))
            case FieldType.NO_ACCOUNT:
                fix = f"Name a ServiceAccount of {here} that holds no more than you do."
                yield Violation(field, "is not set, so the operator would act with its own rights", fix)
            case FieldType.MISSING:
                yield Violation(field, "is required", "Set it.")
            case FieldType.QUALIFIED:
                yield Violation(field, "names a namespace", f"Give only the name of an object in {here}.")
            case FieldType.FORBIDDEN:
                yield Violation(field, "is forbidden", f"Leave it out, and use an object of {here} instead.")
            case FieldType.TOO_MANY:
                yield Violation(field, f"has more than {MOST_FIELDS} fields to check", "Split the object.")


def resources_read_for(settings: Settings, fields: Iterable[FieldMatch]) -> set[str]:
    """The caches needed besides that of namespaces. An outage of one must block only these fields."""
    found: set[str] = set()
    for field in fields:
        if field.type is FieldType.OWNER:
            found.update(proxy_resources(settings))
        elif field.type is FieldType.CLUSTER:
            found.add(ClusterExport.resource)
        elif field.type is FieldType.REFERENCE:
            found.update(each for each in referents_watched(settings) if is_named_by(field.target, each))
            found.update(consent_resources(settings))
    return found


def _ways_to_consent(cluster: Cluster, policy: Policy, field: FieldMatch, referrer: Ref) -> str:
    """The same words whether the namespace, the object or only the consent is missing."""
    settings, target, here = cluster.settings, field.target, referrer.namespace
    if barred := [each for each in (here, target.namespace) if not_excluded(settings, each).denied]:
        return (
            f"{barred[0]} is excluded, so no Export can allow that. Have {here} added to the policy's exemptNamespaces."
        )
    if not (target.resource and target.name):
        return "Give its kind and name, so that an Export can cover it."
    if target.name == EVERY_NAME:
        grants = settings.references.reference_grants
        whole_kind = f", or ask for a ReferenceGrant in {target.namespace} that names no object" if grants else ""
        return f"An Export covers objects by name, so name each one{whole_kind}."
    resource = target.resource
    if resource.endswith(ANY_GROUP):
        resource = cluster.derive(_resources_by_plural).get(plural := resource.removesuffix(ANY_GROUP), plural)
    referrers = f", referrers: [{referrer.resource}]" if field.writes else ""
    spec = f"{{mode: Reference, resource: {resource}, name: {target.name}, to: {{names: [{here}]}}{referrers}}}"
    by_reference = f"an Export in {target.namespace} with spec {spec}"
    if policy.copy_first and resource == "secrets":
        share = f"hedgerow share secret/{target.name} -n {target.namespace} --to {here}"
        return f"Ask its owner for a copy (`{share}`) and leave the namespace out; or for {by_reference}."
    return f"Ask its owner for {by_reference}."


def _resources_by_plural(cluster: Cluster) -> dict[str, str]:
    """For a hint only. A plural that several CRDs have is left out."""
    names = [each.name for each in cluster.metas(CRDS, "")]
    counts = Counter(name.partition(".")[0] for name in names)
    return {plural: name for name in names if counts[plural := name.partition(".")[0]] == 1}


def listed(found: Iterable[object]) -> str:
    return " ".join(dict.fromkeys(map(str, found)))
