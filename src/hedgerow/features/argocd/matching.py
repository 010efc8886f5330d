"""Which namespaces belong on one of Argo CD's lists, and why."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

import msgspec

from hedgerow.api.argocd import ArgoProjectSpec, Match
from hedgerow.api.argocd_types import APPLICATIONS
from hedgerow.api.kind import Reason
from hedgerow.api.labels import ARGOCD_DELETED, ARGOCD_FINALIZER, PARENT
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.namespaces import candidates, is_included, last_selected, selects
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.decision import Decision
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import ancestry, living
from hedgerow.model.problem import Problem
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
    is_frozen: bool = False  # names only come off


def matches(view: Snapshot, chosen: NamespaceSet, field: str, listing: Listing) -> Iterable[Match]:
    settings = view.settings
    on_it = (found.metadata for name in listing.listed if (found := view.get(Namespace, "", name)))
    for here in {each.name: each for each in (*candidates(view, chosen), *on_it)}.values():
        if here.name == settings.argocd.namespace or is_included(view, here.name).denied:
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
    if listing.is_frozen:
        return "the ArgoProject is frozen"
    if not view.settings.serves(here.name):
        return "it is not in WATCH_NAMESPACE"
    if name := recreated_above(view, here, listing.deleted):
        return f"{name} was deleted, and this is a namesake; edit the ArgoProject to accept it"
    if not selected.allowed:
        return selected.message
    if PARENT in here.labels and not view.derive(listing.limits_enforced, here.name):
        return "its inherited restrictions are not in force yet"
    return NEEDS_FINALIZER if listing.finalizes and ARGOCD_FINALIZER not in here.finalizers else ""


class DeletedNamespaces(msgspec.Struct):
    """Format 2 stored these with their parents. A recreated one gets no access until the spec is edited."""

    spec: str
    parents: dict[str, str]

    def encode(self) -> str | None:
        return msgspec.json.encode(self, order="sorted").decode() if self.parents else None


def deleted_namespaces(spec: ArgoProjectSpec, project: Meta | None) -> DeletedNamespaces:
    none = DeletedNamespaces(fingerprint(spec), {})
    if project is None or ARGOCD_DELETED not in project.annotations:
        return none
    try:
        stored = msgspec.json.decode(project.annotations[ARGOCD_DELETED], type=DeletedNamespaces)
    except msgspec.DecodeError:
        message = f"The AppProject's annotation {ARGOCD_DELETED} cannot be decoded, so its lists are left as they are."
        raise Problem(Reason.UNDECODABLE, f"{message} Restore the annotation, or remove it.") from None
    return stored if stored.spec == none.spec else none


def recreated_above(view: Snapshot, here: Meta, parents: Mapping[str, str]) -> str | None:
    """The nearest of `here` and its ancestors that was recreated under a different parent."""
    for name in (here.name, *ancestry(view, here).names) if parents else ():
        found = living(view, name) if name in parents else None
        if found and found.labels.get(PARENT) != parents[name]:
            return name
    return None
