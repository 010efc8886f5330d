"""Which namespaces belong on one of Argo CD's lists, and why."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from hedgerow.api.argocd import Match
from hedgerow.api.labels import ARGOCD_FINALIZER, PARENT
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.namespaces import candidates, last_selected, not_excluded, selects
from hedgerow.features.argocd.argocd_types import APPLICATIONS
from hedgerow.features.argocd.recreated import recreated_above
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.decision import Decision
from hedgerow.model.snapshot import Snapshot

LimitsEnforced = Callable[[Snapshot, str], bool]  # whether a child's inherited limits are in force

NEEDS_FINALIZER = "its finalizer is not set yet"


class Listing(NamedTuple):
    """The current state and the rules of one list."""

    listed: Collection[str]  # the names on it now
    limits_enforced: LimitsEnforced
    finalizes: bool  # a name goes on it only once its namespace holds the finalizer
    hosts_applications: bool
    deleted: Mapping[str, str] = {}


def matches(view: Snapshot, chosen: NamespaceSet, field: str, listing: Listing) -> Iterable[Match]:
    settings = view.settings
    on_it = (found.metadata for name in listing.listed if (found := view.get(Namespace, "", name)))
    for here in {each.name: each for each in (*candidates(view, chosen), *on_it)}.values():
        if here.name == settings.argocd.namespace or not_excluded(settings, here.name).denied:
            continue
        if here.deletion_timestamp:
            if _must_stay_while_terminating(view, chosen, here, listing):
                yield Match(namespace=here.name, matched_by=f"{field}, until its Applications are gone")
        elif not (selected := selects(view, chosen, here)).denied:
            withheld = _why_withheld(view, here, selected, listing)
            how = f"{field}.{selected.message}" if selected.allowed else field
            yield Match(namespace=here.name, matched_by=how, withheld=withheld)


def _must_stay_while_terminating(view: Snapshot, chosen: NamespaceSet, here: Meta, listing: Listing) -> bool:
    """Argo CD cannot finish deleting an Application whose namespace is off the list."""
    hosts = listing.hosts_applications and here.name in listing.listed and view.metas(APPLICATIONS, here.name)
    return bool(hosts) and last_selected(chosen, here)


def _why_withheld(view: Snapshot, here: Meta, selected: Decision, listing: Listing) -> str:
    if here.name in listing.listed:  # a limit added later, or a label no longer protected, takes nothing away
        return ""
    if not view.settings.serves(here.name):
        return "it is not in WATCH_NAMESPACE"
    if name := recreated_above(view, here, listing.deleted):
        return f"{name} was deleted, and this is a namesake; edit the ArgoProject to accept it"
    if not selected.allowed:
        return selected.message
    if PARENT in here.labels and not view.derive(listing.limits_enforced, here.name):
        return "its inherited limits are not in force yet"
    return NEEDS_FINALIZER if listing.finalizes and ARGOCD_FINALIZER not in here.finalizers else ""
