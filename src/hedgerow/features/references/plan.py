"""Finds the fields of an object that violate a policy, each with its fix."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hedgerow.api.fields import DNS_SUBDOMAIN, is_namespace_name
from hedgerow.api.kind import Reason
from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import FIELDS, NAMESPACES
from hedgerow.api.settings import Settings
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.namespaces import is_below, not_excluded
from hedgerow.authz.policies import Policy
from hedgerow.authz.reach import may_reach, may_set
from hedgerow.authz.references import consent_resources, may_build_under, may_refer_to_each
from hedgerow.authz.referents import ANY_GROUP, EVERY_NAME, is_named_by, referents_watched
from hedgerow.authz.uses import may_use
from hedgerow.features.references.fields import MOST_FIELDS, FieldMatch, FieldType
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.hierarchy import living, tenant_of
from hedgerow.model.holders import NameLease
from hedgerow.model.snapshot import Cluster
from hedgerow.model.uses import HOST_USERS, Use


class Violation(NamedTuple):
    field: FieldMatch
    problem: str
    fix: str

    def __str__(self) -> str:
        return f"{self.field.path} {self.problem}. {self.fix}"


def decisions_on(cluster: Cluster, ref: Ref, fields: Iterable[FieldMatch]) -> dict[FieldMatch, Decision | None]:
    """Each field as it is meant, in order. It has a decision if a consent can allow it."""
    here = ref.namespace
    found: dict[FieldMatch, Decision | None] = {
        meant: None for field in fields for meant in _meant(cluster, here, field)
    }
    for writes in (False, True):
        if some := [field for field in found if field.type is FieldType.REFERENCE and field.writes == writes]:
            decisions = may_refer_to_each(cluster, [field.target for field in some], ref, writes=writes)
            found |= {field: decisions[field.target] for field in some}
    for field in found:
        target = field.target
        if field.type is FieldType.NAMESPACE:
            descent = is_below(cluster, target.namespace, here)
            found[field] = descent if descent.allowed else may_reach(cluster, target.namespace, ref)
        elif field.type is FieldType.CLUSTER:
            found[field] = may_use(cluster, here, Use(target.resource, target.name))
        elif field.type is FieldType.FORBIDDEN:
            found[field] = may_set(cluster, field.key, ref)
    return found


def _meant(cluster: Cluster, here: str, field: FieldMatch) -> list[FieldMatch]:
    """Each reading whose namespace exists. Beside one in its own namespace, those of its own tree are no matter."""
    if not field.readings:
        return [field]
    existing = [target for target in field.readings if living(cluster, target.namespace)]
    if any(target.namespace == here for target in field.readings):
        existing = [target for target in existing if tenant_of(cluster, target.namespace) != tenant_of(cluster, here)]
    else:
        existing = existing or [field.target]
    return [field._replace(target=target, readings=(), among=field.readings) for target in existing]


def violations(cluster: Cluster, policy: Policy, ref: Ref, fields: Sequence[FieldMatch]) -> Iterator[Violation]:
    """All but the author check, which only admission can make."""
    here = ref.namespace
    decisions = decisions_on(cluster, ref, fields).items()
    for field, decision in ((field, found) for field, found in decisions if found is None or not found.allowed):
        target = field.target
        match field.type:
            case FieldType.REFERENCE:
                yield _unconsented(cluster, policy, ref, field, decision)
            case FieldType.NAMESPACE:
                problem = f"is {target.namespace}, which is neither {here} nor below it"
                problem = "reaches every namespace" if target.namespace == EVERY_NAME else problem
                yield Violation(field, problem, f"Keep it to {here}. {_ways_to_consent(cluster, policy, field, ref)}")
            case FieldType.OWNER if (owner := may_build_under(cluster, target.name, here)).denied:
                yield Violation(field, owner.message, owner.fix)
            case FieldType.CLUSTER:
                yield Violation(field, f"uses {target} without consent", str(decision))
            case FieldType.NO_ACCOUNT:
                fix = f"Name a ServiceAccount of {here} that holds no more than you do."
                yield Violation(field, "is not set, so the operator would act with its own rights", fix)
            case FieldType.MISSING:
                yield Violation(field, "is required", "Set it.")
            case FieldType.QUALIFIED:
                yield Violation(field, "names a namespace", f"Give only the name of an object in {here}.")
            case FieldType.FORBIDDEN:
                ask = _ways_to_consent(cluster, policy, field, ref)
                yield Violation(field, "is forbidden", f"Leave it out, and use an object of {here} instead. {ask}")
            case FieldType.TOO_MANY:
                yield Violation(field, f"has more than {MOST_FIELDS} fields to check", "Split the object.")


def _unconsented(cluster: Cluster, policy: Policy, ref: Ref, field: FieldMatch, decision: Decision | None) -> Violation:
    if decision is not None and decision.reason is Reason.FROZEN:
        return Violation(field, f"refers to {field.target}", str(decision))
    if field.among:  # the same words, whichever of those namespaces exist
        meanings = " or ".join(str(reading) for reading in field.among if reading.namespace != ref.namespace)
        fix = f"Ask the owner of each such namespace for an Export to {ref.namespace} with mode: Reference."
        return Violation(field, f"may refer to {meanings} without consent", fix)
    problem = f"{'writes through' if field.writes else 'refers to'} {field.target} without consent"
    return Violation(field, problem, _ways_to_consent(cluster, policy, field, ref))


def resources_read_for(settings: Settings, fields: Iterable[FieldMatch]) -> set[str]:
    """The caches needed besides that of namespaces. An outage of one must block only these fields."""
    found: set[str] = set()
    for field in fields:
        if field.type is FieldType.OWNER:
            found.update(proxy_resources(settings))
        elif field.type is FieldType.REFERENCE:
            found.update(resource for resource in referents_watched(settings) if is_named_by(field.target, resource))
            found.update(consent_resources(settings))
        elif field.target.resource == HOSTNAMES:
            found.update((NameLease.resource, *(kind.resource for kind in HOST_USERS.values())))
    return found


class Consent(NamedTuple):
    namespace: str  # of an Export; empty for a ClusterExport
    spec: Json

    def __str__(self) -> str:
        spec = re.sub(r'"([a-zA-Z][-\w.]*)"', r"\1", json.dumps(self.spec))
        return (
            f"an Export in {self.namespace} with spec {spec}" if self.namespace else f"a ClusterExport with spec {spec}"
        )


def consent_for(cluster: Cluster, field: FieldMatch, referrer: Ref) -> Consent | None:
    """The narrowest that would allow it. It is the same whether or not the namespace or the object exists."""
    target, to, referrers = field.target, {"to": {"names": [referrer.namespace]}}, {"referrers": [referrer.resource]}
    if field.type is FieldType.CLUSTER:
        return Consent("", {"resource": target.resource, "names": [target.name], **to})
    if field.type is FieldType.FORBIDDEN:
        return Consent("", {"resource": FIELDS, "names": [field.key], **to, **referrers})
    if field.type not in (FieldType.REFERENCE, FieldType.NAMESPACE):
        return None
    there = target.namespace if is_namespace_name(target.namespace) else EVERY_NAME
    if there == EVERY_NAME or not_excluded(cluster.settings, there).denied:
        return Consent("", {"resource": NAMESPACES, "names": [there], **to, **referrers})
    resource = target.resource
    if resource.endswith(ANY_GROUP):
        resource = cluster.derive(_resources_by_plural).get(plural := resource.removesuffix(ANY_GROUP), plural)
    if not all(re.fullmatch(DNS_SUBDOMAIN, name) for name in (resource, target.name)):
        return Consent(there, {"mode": "Reference", "resource": NAMESPACES, "name": there, **to, **referrers})
    by_name = {"mode": "Reference", "resource": resource, "name": target.name, **to}
    return Consent(there, by_name | referrers if field.writes else by_name)


def _ways_to_consent(cluster: Cluster, policy: Policy, field: FieldMatch, referrer: Ref) -> str:
    settings, target, here = cluster.settings, field.target, referrer.namespace
    consent = consent_for(cluster, field, referrer)
    if consent is None or not_excluded(settings, here).denied:
        return f"{here} is excluded, so no Export can allow that. Have {here} added to the policy's exemptNamespaces."
    ask = f"{'its owner' if consent.namespace else 'a cluster admin'} for {consent}."
    if field.type is not FieldType.REFERENCE:
        return f"Or ask {ask}"
    if policy.preset.reference_grants:
        return f"Ask its owner for a ReferenceGrant in {target.namespace}, or ask {ask}"
    if not_excluded(settings, target.namespace).denied:
        return f"{target.namespace} is excluded, so no Export can allow that. Ask {ask}"
    if consent.spec["resource"] == NAMESPACES and target.resource.startswith("*") and target.name:
        return f"Ask its owner for an Export of {target.name} with mode: Reference, or ask {ask}"
    if target.name == EVERY_NAME:
        return f"An Export covers objects by name, so name each one. Or ask {ask}"
    if consent.spec["resource"] == NAMESPACES:
        return f"Give its kind and name, so that an Export can cover it. Or ask {ask}"
    if policy.preset.copy_first and consent.spec["resource"] == "secrets":
        share = f"hedgerow share secret/{target.name} -n {target.namespace} --to {here}"
        return f"Ask its owner for a copy (`{share}`) and leave the namespace out; or for {consent}."
    return f"Ask {ask}"


def _resources_by_plural(cluster: Cluster) -> dict[str, str]:
    """For a hint only. A plural that several CRDs have is left out."""
    names = [each.name for each in cluster.metas(CRDS, "")]
    counts = Counter(name.partition(".")[0] for name in names)
    return {plural: name for name in names if counts[plural := name.partition(".")[0]] == 1}


def listed(found: Iterable[object]) -> str:
    return " ".join(dict.fromkeys(map(str, found)))
