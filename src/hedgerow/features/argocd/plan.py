"""Plans the namespace lists of AppProjects, argocd-cmd-params-cm and the cluster Secret."""

import base64
import heapq
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import msgspec

from hedgerow.api.argocd import MOST_MATCHES_LISTED, ArgoProject, ArgoProjectSpec, Match, Matches
from hedgerow.api.argocd_types import APPLICATION_NAMESPACES, IN_CLUSTER, AppProject, ArgoClusterSecret, Parameters
from hedgerow.api.labels import ARGOCD_DELETED, ARGOCD_EXTRAS
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.access import is_in_force
from hedgerow.authz.names import as_meant
from hedgerow.authz.projects import may_list
from hedgerow.features.argocd.matching import NEEDS_FINALIZER, LimitsEnforced, Listing, deleted_namespaces, matches
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.decision import UNDECIDED, Decision
from hedgerow.model.snapshot import Snapshot

# To Argo CD an empty list in a cluster Secret means every namespace. No namespace can have this name.
NO_NAMESPACE = "no-namespace-matches.hedgerow.dev"

_SOURCES, _DESTINATIONS, _ACCOUNTS = "sourceNamespaces", "destinations", "destinationServiceAccounts"


class NamespaceList(NamedTuple):
    over: Meta | None = None  # the object, if it exists
    wanted: Any = None  # the managed fields as they should be
    patch: Json | None = None  # if they are not
    removes: bool = False  # whether the patch takes a name off
    needs_finalizer: frozenset[str] = frozenset()  # to be listed once they hold the finalizer
    holds: frozenset[str] = frozenset()  # listed, or to be
    generation: int = 0  # of the ArgoProject
    sources: Matches | None = None
    destinations: Matches | None = None
    because: Decision = UNDECIDED


def plan_list(view: Snapshot, ref: Ref, limits_enforced: LimitsEnforced) -> NamespaceList:
    if ref.resource == Parameters.resource:
        return _application_namespaces(view, ref, limits_enforced)
    if ref.resource == ArgoClusterSecret.resource:
        return _cluster_secret(view, ref, limits_enforced)
    return _project(view, ref, limits_enforced)


def _project(view: Snapshot, ref: Ref, limits_enforced: LimitsEnforced) -> NamespaceList:
    argo_project, app_project = view.get(ArgoProject, *ref[1:]), view.get(AppProject, *ref[1:])
    spec, is_frozen = ArgoProjectSpec(), False
    if argo_project and not argo_project.metadata.deletion_timestamp:
        in_force = is_in_force(view, argo_project)
        spec = spec if in_force.denied else argo_project.spec
        is_frozen = not in_force.allowed
    present: Json = msgspec.structs.asdict(app_project.spec) if app_project else {}
    recorded = _recorded_extras(app_project.metadata) if app_project else {}
    extras, deleted = _extras(spec), deleted_namespaces(spec, app_project.metadata if app_project else None)
    # A list that is no longer managed is reduced to its static entries, once.
    leftovers = recorded | extras
    listed = {field: _names(present.get(field, ()), recorded.get(field, ())) for field in leftovers}

    def listing(field: str) -> Listing:
        on_it = listed[field] if field in recorded else ()  # names that others wrote are not trusted
        return Listing(
            on_it,
            limits_enforced,
            finalizes=app_project is not None,
            hosts_applications=field == _SOURCES,
            deleted=deleted.parents,
            is_frozen=is_frozen,
        )

    def matching(chosen: NamespaceSet, field: str, of_list: str) -> Iterable[Match]:
        return matches(view, as_meant(view, argo_project, chosen) if argo_project else chosen, field, listing(of_list))

    sources = list(matching(spec.source_namespaces, _SOURCES, _SOURCES)) if spec.source_namespaces else []
    destinations: dict[str, tuple[Match, str | None]] = {}
    for index, each in enumerate(spec.destinations or ()):
        for match in matching(each.namespaces, f"destinations[{index}].namespaces", _DESTINATIONS):
            is_first = match.namespace not in destinations
            if is_first or (destinations[match.namespace][0].withheld and not match.withheld):
                destinations[match.namespace] = match, each.service_account
    targets = [match for match, _ in destinations.values()]
    entries: Json = {
        _SOURCES: _admitted(sources),
        _DESTINATIONS: [{"server": IN_CLUSTER, "namespace": name} for name in _admitted(targets)],
        _ACCOUNTS: [
            {"server": IN_CLUSTER, "namespace": name, "defaultServiceAccount": account}
            for name in _admitted(targets)
            if (account := destinations[name][1])
        ],
    }
    wanted = {field: _joined(entries[field], kept) for field, kept in leftovers.items()}
    planned = NamespaceList(
        generation=argo_project.metadata.generation if argo_project else 0,
        sources=_summary(sources) if spec.source_namespaces else None,
        destinations=_summary(targets) if spec.destinations is not None else None,
    )
    if app_project is None:
        return planned
    record = msgspec.json.encode(extras, order="sorted").decode() if extras else None
    changes = {field: items for field, items in wanted.items() if items != present[field]}
    annotations = {ARGOCD_EXTRAS: record, ARGOCD_DELETED: deleted.encode()}
    annotated = all(app_project.metadata.annotations.get(key) == value for key, value in annotations.items())
    patch = {"metadata": {"annotations": annotations}, "spec": changes}
    needs_finalizer = frozenset(match.namespace for match in (*sources, *targets) if match.withheld == NEEDS_FINALIZER)
    by_field = ((_SOURCES, sources), (_DESTINATIONS, targets))
    added = {name for field, found in by_field for name in _admitted(found) if name not in listed[field]}
    return planned._replace(
        over=app_project.metadata,
        wanted=(wanted, annotations),
        because=may_list(view, added, argo_project),
        patch=patch if changes or not annotated else None,
        removes=any(listed[field] - _names(wanted[field], ()) for field in wanted),
        needs_finalizer=needs_finalizer,
        holds=needs_finalizer.union(_admitted(sources), _admitted(targets), *(listed[field] for field in recorded)),
    )


def _extras(spec: ArgoProjectSpec) -> Json:
    """The static entries of each managed list."""
    accounts = spec.extra_destination_service_accounts
    managed = {
        _SOURCES: spec.extra_source_namespaces if spec.source_namespaces is not None else None,
        _DESTINATIONS: spec.extra_destinations if spec.destinations is not None else None,
        _ACCOUNTS: accounts
        if accounts or any(destination.service_account for destination in spec.destinations or ())
        else None,
    }
    return {field: list(msgspec.to_builtins(items)) for field, items in managed.items() if items is not None}


class _Record(msgspec.Struct, omit_defaults=True):
    sourceNamespaces: list[str] | None = None
    destinations: list[dict[str, str]] | None = None
    destinationServiceAccounts: list[dict[str, str]] | None = None


def _recorded_extras(project: Meta) -> Json:
    """The static entries are recorded on the AppProject, so they are known when the ArgoProject is gone."""
    try:
        return dict(msgspec.to_builtins(msgspec.json.decode(project.annotations.get(ARGOCD_EXTRAS, ""), type=_Record)))
    except msgspec.DecodeError:
        return {}


def _names(entries: Iterable[Any], extras: Collection[Any]) -> set[str]:
    return {entry if isinstance(entry, str) else entry.get("namespace", "") for entry in entries if entry not in extras}


def _joined(entries: list[Any], extras: list[Any]) -> list[Any]:
    """Argo CD refuses duplicate entries, so a static entry replaces a generated one."""

    def key(entry: Any) -> Any:
        return entry if isinstance(entry, str) else (entry.get("server") or entry.get("name"), entry.get("namespace"))

    distinct = {key(extra): extra for extra in extras}
    return [*(entry for entry in entries if key(entry) not in distinct), *distinct.values()]


def _admitted(found: Iterable[Match]) -> list[str]:
    return sorted(match.namespace for match in found if not match.withheld)


def _summary(found: list[Match]) -> Matches:
    withheld = sum(bool(match.withheld) for match in found)
    first = heapq.nsmallest(MOST_MATCHES_LISTED, found, key=lambda match: (not match.withheld, match.namespace))
    return Matches(listed=len(found) - withheld, withheld=withheld, matches=tuple(first))


def _split(text: str) -> set[str]:
    return {name.strip() for name in text.split(",")} - {""}


def _application_namespaces(view: Snapshot, ref: Ref, limits_enforced: LimitsEnforced) -> NamespaceList:
    """This list grants nothing without a project's, so it needs no finalizer."""
    parameters = view.get(Parameters, *ref[1:])
    if parameters is None:
        return NamespaceList()
    listing = Listing(_split(parameters.data.namespaces), limits_enforced, finalizes=False, hosts_applications=True)
    names = _admitted(matches(view, view.settings.argocd.application_namespaces, "applicationNamespaces", listing))
    wanted = ",".join(names)
    patch = {"data": {APPLICATION_NAMESPACES: wanted}} if wanted != parameters.data.namespaces else None
    removes, because = bool(set(listing.listed) - set(names)), may_list(view, set(names) - set(listing.listed), None)
    return NamespaceList(parameters.metadata, wanted, patch, removes, because=because)


def _cluster_secret(view: Snapshot, ref: Ref, limits_enforced: LimitsEnforced) -> NamespaceList:
    secret = view.get(ArgoClusterSecret, *ref[1:])
    if secret is None:
        return NamespaceList()
    listed = _split(secret.data.namespaces.decode(errors="replace"))
    listing = Listing(listed, limits_enforced, finalizes=True, hosts_applications=False)
    found = list(matches(view, view.settings.argocd.cluster_secret.namespaces, "clusterSecret", listing))
    names = _admitted(found)
    wanted = (",".join(names) or NO_NAMESPACE).encode()
    patch = {"data": {"namespaces": base64.b64encode(wanted).decode()}} if wanted != secret.data.namespaces else None
    needs_finalizer = frozenset(match.namespace for match in found if match.withheld == NEEDS_FINALIZER)
    removes = bool(listed - {*names, NO_NAMESPACE})
    holds, because = needs_finalizer.union(names, listed), may_list(view, set(names) - listed, None)
    return NamespaceList(secret.metadata, wanted, patch, removes, needs_finalizer, holds, because=because)
