"""What stored objects use of others, with or without consent. It is found whether or not anything guards it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED
from hedgerow.api.paths import value_at
from hedgerow.api.presets import cluster_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.api.uses import (
    CERTIFICATE_REQUESTS,
    CLUSTER_RESOURCES,
    EVERY,
    GENERATORS,
    HOSTNAMES,
    ISSUERS,
    OF_TREES,
    OPENSHIFT_ROUTES,
    PRIORITY_CLASSES,
    SERVICES,
    STORES,
    TRIGGER_AUTHENTICATIONS,
    VOLUMES,
    users_of,
)
from hedgerow.authz.cluster_exports import is_exempt, offer_reaches
from hedgerow.authz.exports import Route, export_reaches
from hedgerow.authz.hostnames import hold_over
from hedgerow.authz.namespaces import candidates
from hedgerow.authz.own_consent import by_own_consent, open_paths
from hedgerow.authz.uses import aliased, may_use
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.decision import Decision, deny
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PLACED
from hedgerow.model.uses import DEFAULTED, MOST_USES, Use, guarded, uses_in

USE = Way(name="use", noun="use", plural="uses", carries_value=False, breaks_receiver=True, is_ours=False)
MAY_USE = Way(
    name="may-use",
    noun="permission to use",
    plural="permissions to use",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)

TARGETS = (HOSTNAMES, *OF_TREES, *CLUSTER_RESOURCES)
_WITH_CREDENTIALS = (ISSUERS, STORES, GENERATORS, TRIGGER_AUTHENTICATIONS)
_MADE_FROM_OTHERS = ("pods", "replicasets.apps", "jobs.batch", CERTIFICATE_REQUESTS)
_VARIABLE = re.compile(r"\$\{|\{\{")


def inputs_of_uses(settings: Settings) -> list[str]:
    targets = guarded(settings)
    named = (target for target in targets if target in (VOLUMES, *DEFAULTED))
    return [ClusterExport.resource, Export.resource, *users_of(*targets), *named] if targets else []


def stored_uses(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, Use]]:
    """What a controller made of another object is that object's use."""
    for ref, body in snapshot.everything(*users_of(*TARGETS)):
        is_made = ref.resource in _MADE_FROM_OTHERS and body["metadata"].get("ownerReferences")
        if not (is_made or MANAGED in (body["metadata"].get("labels") or ())):
            yield from ((ref, use) for use in uses_of(snapshot, ref, body))


def uses_of(snapshot: MemorySnapshot, ref: Ref, body: Json) -> list[Use]:
    found = list(islice(uses_in(ref.resource, body, TARGETS), MOST_USES))
    distinct = {use.identity: use for use in reversed(found) if not _is_filled_in_later(ref, body, use)}
    return [] if not distinct or is_exempt(snapshot, ref.namespace) else list(reversed(distinct.values()))


def _is_filled_in_later(ref: Ref, body: Json, use: Use) -> bool:
    written: Any = body
    for step in use.at:
        written = written[step]
    is_generated = ref.resource == OPENSHIFT_ROUTES and use.name == EVERY and not value_at(body, ("spec", "subdomain"))
    if use.resource == HOSTNAMES and not use.name.startswith(EVERY) and "$" in use.name:
        return False
    return is_generated or (isinstance(written, str) and bool(_VARIABLE.search(written)))


def uses(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for ref, use in stored_uses(snapshot):
        decision = judged(snapshot, ref.namespace, use)
        consents = consents_to(decision) if decision is not None else ()
        if decision is not None and (consents or not decision.allowed):
            outcome = PLACED if decision.allowed else decision.outcome
            source, is_open = _source(snapshot, use, consents), decision.reason is Reason.UNSUPPORTED
            yield Crossing(
                USE, source, ref, consents, decision, outcome, use.path, not decision.denied or is_open, at=use.at
            )


def offers(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """What a ClusterExport or a loan allows, whether or not it is used."""
    for offer in snapshot.every(ClusterExport):
        source = Ref(offer.spec.resource, "", ",".join(offer.spec.names))
        detail = ", ".join(f"from {resource}" for resource in offer.spec.referrers)
        for here in candidates(snapshot, offer.spec.to):
            if not (decision := offer_reaches(snapshot, offer, here)).denied:
                yield Crossing(MAY_USE, source, whole_namespace(here.name), (offer.ref,), decision, detail=detail)
    for loan in (export for export in snapshot.every(Export) if export.spec.resource == HOSTNAMES):
        source, detail = Ref(HOSTNAMES, loan.metadata.namespace, loan.spec.name or ""), ", ".join(loan.spec.paths)
        for here in candidates(snapshot, loan.namespace_sets["spec.to"]):
            decision = export_reaches(snapshot, loan.ref, here, Route.REFERENCE)
            if not decision.denied and here.name != source.namespace:
                yield Crossing(MAY_USE, source, whole_namespace(here.name), (loan.ref,), decision, detail=detail)


def judged(snapshot: MemorySnapshot, namespace: str, use: Use) -> Decision | None:
    """None for a class that is open to all, and gives no more than was meant."""
    if use.resource in (HOSTNAMES, *OF_TREES, *cluster_resources(snapshot.settings)):
        return may_use(snapshot, namespace, use)
    is_critical = use.resource == PRIORITY_CLASSES and use.name.startswith("system-")
    is_read = use.resource in open_paths() and snapshot.raw(use.target) is not None
    has_own_consent = is_read and not by_own_consent(snapshot, use.target).denied
    if has_own_consent or not (is_critical or use.resource in _WITH_CREDENTIALS):
        return None
    fix = f"List {use.resource} in the chart's clusterResources. `hedgerow convert --from usage` helps."
    return deny(f"Every namespace may use {use.resource}/{use.name}, as this one does.", fix, Reason.UNSUPPORTED)


def consents_to(decision: Decision) -> tuple[Ref, ...]:
    refs = (version.ref for version in decision.depends_on)
    return tuple(dict.fromkeys(ref for ref in refs if ref.resource in (Export.resource, ClusterExport.resource)))


def _source(snapshot: MemorySnapshot, use: Use, consents: tuple[Ref, ...]) -> Ref:
    if use.resource == SERVICES:
        return aliased(snapshot, use.name) or use.target
    hold = hold_over(snapshot, use.name) if use.resource == HOSTNAMES and not consents else None
    return use.target._replace(namespace=consents[0].namespace if consents else hold.namespace if hold else "")
