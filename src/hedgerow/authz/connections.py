"""Which Pods may connect to which Service: those whose namespace imports it, and that its owner exports it to."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from hedgerow.api.fields import DNS_SUBDOMAIN, LABEL_WORD
from hedgerow.api.kind import Reason
from hedgerow.api.network import Service
from hedgerow.api.sharing import ClusterImport, Export, Import, ImportSpec
from hedgerow.authz.allow import ALLOW, all_of, allow
from hedgerow.authz.closures import closers_of
from hedgerow.authz.exports import (
    ExportState,
    ImportState,
    Route,
    cluster_imports_for,
    export_reaches,
    export_states,
    exports_for,
    import_accepts,
    import_state,
    may_pass_on,
    reaches,
)
from hedgerow.authz.namespaces import is_served
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.problem import UndecodableError
from hedgerow.model.snapshot import Cluster, usually
from hedgerow.model.traffic import Direction

CONNECT = "Connect"
MOST_CONNECTIONS = 1000  # from one namespace
_LONGEST_SELECTOR = 2048  # characters. It goes into the owner's policy.
_LONGEST_PREFIX = 253


class Connection(NamedTuple):
    export: Ref
    consent: Ref  # an Import or a ClusterImport, or for toDescendants the receiver's SubNamespace
    namespace: str
    pods: LabelMatch
    alias: str | None
    because: Decision  # Unknown: it stays if it is open already


class Requested(NamedTuple):
    connections: tuple[Connection, ...] = ()
    unanswered: tuple[ImportState, ...] = ()  # the Imports that no Export reaches
    left_out: tuple[Ref, ...] = ()  # those past the limit


_NONE = Requested()


def may_connect_to(service: Service) -> Decision:
    """A policy can name only Pods. One that files only name is taken to be fit."""
    spec, decision = service.spec, may_pass_on(service.ref, service.metadata)
    if spec and (spec.type == "ExternalName" or not spec.selector):
        fix = "Export a Service that has one, or write a NetworkPolicy for what is behind this one."
        decision &= deny(f"{service.ref} has no selector, so it names no Pods to open.", fix, Reason.INVALID_SOURCE)
    if spec and not spec.ports:
        decision &= deny(f"{service.ref} has no ports.", "List those to open in its spec.ports.", Reason.INVALID_SOURCE)
    return decision


def may_choose_pods(spec: ImportSpec) -> Decision:
    """The API server would refuse the owner's whole policy for one bad key, and a CRD cannot check a map's keys."""
    pods = LabelMatch.of(spec.pod_selector)
    if pods == NOTHING:
        return deny("spec.podSelector contradicts itself, and so matches no Pod.", "Correct it.")
    for key in spec.pod_selector.keys if spec.pod_selector else ():
        if not re.fullmatch(f"({DNS_SUBDOMAIN}/)?{LABEL_WORD}", key) or key.find("/") > _LONGEST_PREFIX:
            return deny(f"spec.podSelector has the key {key[:80]!r}, which no label can have.", "Correct it.")
    if len(str(pods.as_selector())) > _LONGEST_SELECTOR:
        return deny(f"spec.podSelector is longer than {_LONGEST_SELECTOR:,} characters.", "Give the Pods one label.")
    return ALLOW


def importing_in(consent: Import | ClusterImport) -> str | None:
    """An index, so that nothing here is planned again for an Import of a Secret."""
    return consent.metadata.namespace or "*" if consent.spec.resource == Service.resource else None


def importing_from(consent: Import | ClusterImport) -> str | None:
    return consent.spec.from_ if consent.spec.resource == Service.resource else None


def exporting_in(export: Export) -> str | None:
    return export.metadata.namespace if export.spec.mode == CONNECT else None


def exports_in(cluster: Cluster, namespace: str) -> dict[Ref, ExportState]:
    """Those with mode Connect, and those that cannot be decoded. Call it through `derive`."""
    states = cluster.derive(export_states, namespace).items()
    return {ref: state for ref, state in states if state.spec is None or state.spec.mode == CONNECT}


@usually(_NONE)
def requested_by(cluster: Cluster, namespace: str) -> Requested:
    """Both sides plan from this, so they cannot disagree. Call it through `derive`."""
    here = cluster.get(Namespace, "", namespace)
    if here is None or is_served(cluster.settings, namespace).denied:
        return _NONE
    connections, unanswered, left_out = list[Connection](), [], []
    for state, offered in _intakes(cluster, here.metadata):
        taken = list(islice(offered, MOST_CONNECTIONS - len(connections) + 1))
        if len(connections) + len(taken) > MOST_CONNECTIONS:
            left_out.append(taken.pop().consent)
        elif state and not taken:
            unanswered.append(state)
        connections += taken
    return Requested(tuple(connections), tuple(unanswered), tuple(left_out)) if connections or unanswered else _NONE


def _intakes(cluster: Cluster, here: Meta) -> Iterator[tuple[ImportState | None, Iterator[Connection]]]:
    @cache
    def reaching(owner: str, route: Route) -> list[tuple[Ref, Decision]]:
        states = exports_for(cluster, here, exports_in, owner)
        decided = ((ref, reaches(cluster, ref, state, here, route, CONNECT)) for ref, state in states)
        return [(ref, decision) for ref, decision in decided if not decision.denied]

    def through(consent: Ref, spec: ImportSpec, accepted: Decision) -> Iterator[Connection]:
        named, pods = Ref(Export.resource, spec.from_, spec.export or ""), LabelMatch.of(spec.pod_selector)
        offers = [(named, export_reaches(cluster, named, here, Route.IMPORT, CONNECT))] if spec.export else None
        for export, offered in offers or reaching(spec.from_, Route.IMPORT):
            if not offered.denied:
                yield Connection(export, consent, here.name, pods, spec.as_, offered & accepted)

    for state in (*cluster_imports_for(cluster, here, _cluster_imports), *_imports(cluster, Import, here.name)):
        accepted = import_accepts(cluster, state, here)
        if state.spec and not accepted.denied and may_choose_pods(state.spec).allowed:
            yield state, through(state.ref, state.spec, accepted)
    line = ancestry(cluster, here)
    for ancestor in line.names:
        place, offers = subnamespace_of(here.name, line), reaching(ancestor, Route.DESCENT)
        yield None, (Connection(export, place, here.name, EVERYTHING, None, because) for export, because in offers)


def _cluster_imports(cluster: Cluster) -> list[ImportState]:
    return _imports(cluster, ClusterImport, "*")


def _imports(cluster: Cluster, kind: Any, key: str) -> list[ImportState]:
    """Oldest first, so that new ones cannot push an older one past the limit."""
    metas = (found.metadata for found in cluster.find(kind, importing_in, key))
    oldest_first = sorted(metas, key=lambda meta: (meta.creation_timestamp or "", meta.name))
    return [import_state(cluster, kind, meta.namespace, meta.name) for meta in oldest_first]


def has_undecodable_import(cluster: Cluster, namespace: str) -> bool:
    """It may be the one that a connection rests on."""
    try:
        cluster.all(Import, namespace), cluster.all(ClusterImport)
    except UndecodableError:
        return True
    return False


def may_admit(exported: Decision, newcomers: Sequence[Connection]) -> Decision:
    """For a write of the owner's policy. Those whom it admits already were confirmed when they were added."""
    return all_of([exported, *(connection.because for connection in newcomers)])


def may_let_out(cluster: Cluster, connection: Connection) -> Decision:
    """An ancestor's new policy can arrive before the Import's status says that its author may not open that."""
    is_checked = cluster.settings.authors.on_lost_access != "Report" and connection.consent.resource == Import.resource
    if is_checked and closers_of(cluster, connection.namespace, Direction.EGRESS):
        return connection.because & allow(acting_once=(connection.consent,))
    return connection.because
