"""Which namespaces belong on one of Argo CD's lists, and why."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from hedgerow.api.argocd import Match
from hedgerow.api.labels import ARGOCD_FINALIZER, DEPTH_SUFFIX, PARENT
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.namespaces import Membership, candidates, membership
from hedgerow.features.argocd.argocd_types import APPLICATIONS
from hedgerow.features.argocd.recreated import recreated_above
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.snapshot import Snapshot

LimitsEnforced = Callable[[Snapshot, str], bool]  # whether a child's inherited limits are in force

NEEDS_FINALIZER = "its finalizer is not set yet"


class Listing(NamedTuple):
    """What kind of list it is."""

    listed: Collection[str]  # the names on it now
    limits_enforced: LimitsEnforced
    finalizes: bool  # a name goes on it only once its namespace holds the finalizer
    hosts_applications: bool
    retired: Mapping[str, str] = {}


def matches(view: Snapshot, chosen: NamespaceSet, field: str, listing: Listing) -> Iterable[Match]:
    settings = view.settings
    on_it = (found.metadata for name in listing.listed if (found := view.get(Namespace, "", name)))
    for here in {each.name: each for each in (*candidates(view, chosen), *on_it)}.values():
        if here.name == settings.argocd.namespace or here.name in settings.excluded_namespaces:
            continue
        if here.deletion_timestamp:
            if _must_stay_while_terminating(view, chosen, here, listing):
                yield Match(namespace=here.name, matched_by=f"{field}, until its Applications are gone")
        elif (standing := membership(view, chosen, here)) is not Membership.OUT:
            withheld = _why_withheld(view, here, standing, listing)
            yield Match(namespace=here.name, matched_by=f"{field}.{_how(view, chosen, here)}", withheld=withheld)


def _must_stay_while_terminating(view: Snapshot, chosen: NamespaceSet, here: Meta, listing: Listing) -> bool:
    """Argo CD cannot finish deleting an Application whose namespace is off the list."""
    if not (listing.hosts_applications and here.name in listing.listed and view.metas(APPLICATIONS, here.name)):
        return False
    # Its ancestors may be going too. Its labels still say where it was.
    was_below = any(top + DEPTH_SUFFIX in here.labels for top in chosen.subtree_of)
    was_selected = chosen.selector is not None and chosen.selector.matches(here.labels)
    return here.name not in chosen.except_ and (chosen.all or here.name in chosen.names or was_below or was_selected)


def _why_withheld(view: Snapshot, here: Meta, standing: Membership, listing: Listing) -> str:
    if here.name in listing.listed:  # a limit added later, or a label no longer protected, takes nothing away
        return ""
    if not view.settings.serves(here.name):
        return "it is not in WATCH_NAMESPACE"
    if name := recreated_above(view, here, listing.retired):
        return f"{name} was deleted, and this is a namesake; edit the ArgoProject to accept it"
    if standing is Membership.UNKNOWN:
        return "it matches only by a label that is not protected, or one of its ancestors is missing"
    if PARENT in here.labels and not view.derive(listing.limits_enforced, here.name):
        return "its inherited limits are not in force yet"
    return NEEDS_FINALIZER if listing.finalizes and ARGOCD_FINALIZER not in here.finalizers else ""


def _how(view: Snapshot, chosen: NamespaceSet, here: Meta) -> str:
    if here.name in chosen.names:
        return "names"
    if top := next((each for each in (here.name, *ancestry(view, here).names) if each in chosen.subtree_of), None):
        return f"subtreeOf: {top}"
    return "all" if chosen.all else "selector"
