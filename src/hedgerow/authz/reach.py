"""Consent to more than one object: to a whole namespace, to all of them, or to a field that uses the operator's power.

Each is for the objects of named resources alone, because one operator only scrapes a namespace, and another empties it.
"""

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.references import FIELDS, NAMESPACES
from hedgerow.api.uses import EVERY
from hedgerow.authz.cluster_exports import audience, audience_keys, offer_reaches
from hedgerow.authz.exports import Route, export_states, exports_for, reaches
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import living
from hedgerow.model.kinds import is_among
from hedgerow.model.snapshot import Cluster

_NO_CONSENT = deny("No consent allows it.", reason=Reason.NOT_EXPORTED)


def may_reach(cluster: Cluster, there: str, referrer: Ref) -> Decision:
    """By an Export of that namespace, or a ClusterExport. What is no namespace's name takes one of `*`."""
    here = living(cluster, referrer.namespace)
    states = exports_for(cluster, here, export_states, there) if here and there else ()
    by_export = (
        reaches(cluster, export, state, here, Route.REFERENCE)
        for export, state in states
        if here
        and state.spec
        and state.spec.resource == NAMESPACES
        and is_among(referrer.resource, state.spec.referrers)
    )
    return _best([*by_export, *_offers(cluster, NAMESPACES, there, referrer)])


def may_set(cluster: Cluster, field: str, referrer: Ref) -> Decision:
    return _best(_offers(cluster, FIELDS, field, referrer))


def _offers(cluster: Cluster, resource: str, name: str, referrer: Ref) -> list[Decision]:
    here = living(cluster, referrer.namespace)
    return [
        offer_reaches(cluster, offer, here)
        for key in (audience_keys(cluster, here) if here else ())
        for offer in cluster.find(ClusterExport, audience, key)
        if here and offer.spec.resource == resource and is_among(referrer.resource, offer.spec.referrers)
        if name in offer.spec.names or EVERY in offer.spec.names
    ]


def _best(decisions: list[Decision]) -> Decision:
    undenied = [decision for decision in decisions if not decision.denied]
    return min(undenied, key=lambda decision: not decision.allowed, default=_NO_CONSENT)
