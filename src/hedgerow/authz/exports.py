"""What may be exported, whom an Export reaches, and what an Import accepts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.labels import TOKEN_ACCOUNTS
from hedgerow.api.network import Service
from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import NAMESPACES
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, ClusterImportSpec, Export, ExportSpec, Import, ImportSpec
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.access import how_to_renew, is_in_force
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.arrivals import has_arrived
from hedgerow.authz.names import as_meant, unmeant
from hedgerow.authz.namespaces import is_below, is_included, may_grant_to, not_below, selects, takes_part
from hedgerow.authz.set_index import FEW_SETS, index_sets, may_select
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.desired import is_copy
from hedgerow.model.problem import Outcome, UndecodableError
from hedgerow.model.selection import SelectorIndex
from hedgerow.model.snapshot import Cluster


class Route(StrEnum):
    """How a namespace receives an exported object."""

    IMPORT = "Import"
    DESCENT = "Descent"  # toDescendants, which needs no Import
    REFERENCE = "Reference"


class ExportState(NamedTuple):
    spec: ExportSpec | None  # None: there is no such Export, or it cannot be decoded
    decision: Decision  # whether it is in force, whoever the receiver is


_NETWORK_IS_OFF = deny(
    "Connections are turned off in this cluster.", "Ask a cluster admin to set network.enabled in Hedgerow's chart."
)


def is_shared(settings: Settings, resource: str) -> Decision:
    if resource == Service.resource and settings.network.enabled:
        return deny("A Service is not copied in this cluster.", "To let others connect to it, set mode: Connect.")
    if resource == Service.resource and resource not in settings.sharing.resources:
        return _NETWORK_IS_OFF
    if not settings.sharing.enabled:
        return deny(
            "Copies are turned off in this cluster.", "Ask a cluster admin to enable sharing in Hedgerow's chart."
        )
    if resource in settings.sharing.resources or resource in proxy_resources(settings):
        return ALLOW
    shared = ", ".join(shared_resources(settings))
    fix = f"Use one of: {shared}; or have it added to the chart's sharing.resources."
    return deny(f"{resource} cannot be shared in this cluster.", fix)


def shared_resources(settings: Settings) -> list[str]:
    return list(dict.fromkeys((*settings.sharing.resources, *proxy_resources(settings))))


def may_export(settings: Settings, namespace: str, spec: ExportSpec) -> Decision:
    """Whether the settings allow this Export in this namespace."""
    if (shape := proxy_resources(settings).get(spec.resource)) and namespace not in shape.from_:
        return deny(
            f"{shape.resource} can be exported only from {', '.join(shape.from_)}.",
            f"Export it there, or have {namespace} added to `from` in the chart's sharing.standIns.",
        )
    if spec.resource == HOSTNAMES and (spec.mode != "Reference" or spec.selector or spec.referrers):
        return deny("A host is lent by its name alone.", "Set mode: Reference, and leave selector and referrers out.")
    if spec.resource == HOSTNAMES:
        return _are_hosts_held(settings)
    if spec.resource == NAMESPACES and not (spec.name == namespace and spec.referrers):
        fix = f"Set mode: Reference and name: {namespace}, and list in referrers the resources that may reach into it."
        return deny("An Export can open only its own namespace, and only to named resources.", fix)
    if spec.mode == "Copy":
        return is_shared(settings, spec.resource)
    if spec.mode == "Connect":
        return ALLOW if settings.network.enabled else _NETWORK_IS_OFF
    if settings.references.enabled and spec.selector and spec.resource not in settings.selectable_resources:
        return deny(
            f"Hedgerow may not read the labels of {spec.resource}.",
            "Give spec.name instead of a selector, or have the resource added to the chart's references.selectable.",
        )
    return _are_references_on(settings)


def _are_hosts_held(settings: Settings) -> Decision:
    fix = "Ask a cluster admin to set hostnames.enabled in Hedgerow's chart."
    return ALLOW if settings.hostnames.enabled else deny("Nobody holds a host in this cluster.", fix)


def _are_references_on(settings: Settings) -> Decision:
    fix = "Ask a cluster admin to enable them in Hedgerow's chart."
    return ALLOW if settings.references.enabled else deny("References are turned off in this cluster.", fix)


def may_offer(cluster: Cluster, namespace: str, spec: ExportSpec) -> Decision:
    """What admission asks of every Export, whoever its author is."""
    settings = cluster.settings
    is_served = is_included(cluster, namespace) & may_export(settings, namespace, spec)
    return is_served & may_grant_to(settings, spec.to, "spec.to")


def may_accept(cluster: Cluster, consent: Import | ClusterImport) -> Decision:
    """Likewise of every Import and ClusterImport."""
    settings, spec, namespace = cluster.settings, consent.spec, consent.metadata.namespace
    if isinstance(spec, ClusterImportSpec):
        receivers = may_grant_to(settings, spec.namespaces, "spec.namespaces")
    elif spec.from_ == namespace:
        receivers = deny("spec.from is the Import's own namespace.", "Name the one that exports the object.")
    else:
        receivers = ALLOW
    owner = takes_part(settings, spec.from_) if spec.from_ else ALLOW
    return is_included(cluster, namespace) & receivers & owner & is_imported(settings, spec)


def is_imported(settings: Settings, spec: ImportSpec) -> Decision:
    """Whether the settings allow what an Import asks for."""
    if not spec.from_ and not (spec.mode and spec.resource == HOSTNAMES):
        return deny("spec.from is missing.", "Name the namespace that exports the object.")
    if spec.mode:
        return _are_hosts_held(settings) if spec.resource == HOSTNAMES else _are_references_on(settings)
    if spec.resource == Service.resource and settings.network.enabled:
        return ALLOW
    return _NETWORK_IS_OFF if spec.pod_selector else is_shared(settings, spec.resource)


def may_pass_on(source: Ref, meta: Meta, body: Json | None = None) -> Decision:
    """Whether the object may be shared at all."""
    if is_copy(meta):
        return deny(f"{source} is itself a copy, and a copy cannot be passed on.", "Ask its owner to export it.")
    if is_token(source, meta, body):
        fix = "Give the receiver's own ServiceAccount a RoleBinding instead."
        return deny(f"{source} is a service-account token, which is never shared.", fix)
    return ALLOW


def is_token(ref: Ref, meta: Meta, body: Json | None = None) -> bool:
    """Without the body, it goes by the annotation that the API server requires of every token Secret."""
    kind = body.get("type") if body else None
    may_hold_one = body is None or kind in ("kubernetes.io/dockercfg", "kubernetes.io/dockerconfigjson")
    return ref.resource == "secrets" and (
        kind == "kubernetes.io/service-account-token" or (may_hold_one and bool(token_account(meta)))
    )


def token_account(secret: Meta) -> str:
    return next(filter(None, map(secret.annotations.get, TOKEN_ACCOUNTS)), "")


def export_state(cluster: Cluster, namespace: str, name: str) -> ExportState:
    """Call it through `derive`, so that a change of the Export's status does not replan its receivers."""
    try:
        export = cluster.get(Export, namespace, name)
    except UndecodableError as error:
        return ExportState(None, unknown(str(error), reason=error.reason))
    if export is None or export.metadata.deletion_timestamp:
        return ExportState(None, deny(f"There is no Export {namespace}/{name}.", reason=Reason.NOT_EXPORTED))
    spec = replace(export.spec, to=as_meant(cluster, export, export.spec.to))
    decision = allow(export.version) & is_in_force(cluster, export)
    if spec.expires_at and cluster.passed(spec.expires_at):
        message = f"Export {namespace}/{name} expired at {spec.expires_at:%Y-%m-%d %H:%M:%S %Z}."
        decision = deny(message, "To renew it, change spec.expiresAt.", Reason.EXPIRED)
    return ExportState(spec, is_included(cluster, namespace) & may_export(cluster.settings, namespace, spec) & decision)


def export_reaches(cluster: Cluster, export: Ref, receiver: Meta, route: Route, mode: str = "Copy") -> Decision:
    """The message is for someone who may read the Export. A receiver is told only that nothing is exported."""
    return reaches(cluster, export, cluster.derive(export_state, export.namespace, export.name), receiver, route, mode)


def export_states(cluster: Cluster, namespace: str) -> dict[Ref, ExportState]:
    """Call it through `derive`: a receiver then depends on one value, however many Exports there are."""
    names = sorted(meta.name for meta in cluster.metas(Export.resource, namespace))
    return {Ref(Export.resource, namespace, name): cluster.derive(export_state, namespace, name) for name in names}


def exports_for(
    cluster: Cluster, receiver: Meta, states_of: Callable[..., Mapping[Ref, ExportState]], *arguments: Any
) -> Iterable[tuple[Ref, ExportState]]:
    """Of the Exports that `states_of` derives, at least those that may reach the receiver by some route."""
    states = cluster.derive(states_of, *arguments)
    if len(states) <= FEW_SETS:
        return states.items()
    return may_select(cluster, cluster.derive(_export_index, states_of, *arguments), receiver)


def _export_index(
    cluster: Cluster, states_of: Callable[..., Mapping[Ref, ExportState]], *arguments: Any
) -> SelectorIndex[tuple[Ref, ExportState]]:
    def receivers(home: str, spec: ExportSpec) -> NamespaceSet:
        return replace(spec.to, subtree_of=(*spec.to.subtree_of, home)) if spec.to_descendants else spec.to

    states = cluster.derive(states_of, *arguments).items()
    return index_sets(
        ((ref, state), receivers(ref.namespace, state.spec) if state.spec else None) for ref, state in states
    )


def reaches(
    cluster: Cluster, export: Ref, state: ExportState, receiver: Meta, route: Route, mode: str = "Copy"
) -> Decision:
    """`export_reaches`, for a caller that has the Export's state."""
    spec, in_force = state
    in_force &= is_included(cluster, receiver.name) & has_arrived(cluster, receiver)
    if spec is None or in_force.denied:
        return in_force
    title = f"Export {export.path}"
    if spec.mode != ("Reference" if route is Route.REFERENCE else mode):
        return deny(f"{title} has mode {spec.mode}.", "Its owner writes one with another mode.", Reason.NOT_EXPORTED)
    routes = [] if route is Route.DESCENT else [selects(cluster, spec.to, receiver)]
    if route is not Route.IMPORT and spec.to_descendants and receiver.name not in spec.to.except_:
        tops = (export.namespace, *spec.to.subtree_of)
        exceptions = () if receiver.name in (*spec.to.names, *spec.to.subtree_of) else spec.to.except_
        routes.append(
            is_below(cluster, receiver.name, export.namespace) & not_below(cluster, receiver, exceptions, tops)
        )
    for each in routes:
        if each.allowed:
            return in_force & each
    for each in routes:
        if not each.denied:
            return unknown(f"It is unknown whether {title} includes {receiver.name}: {each.message}.")
    fix = f"Its owner adds {receiver.name} to spec.to.names, and takes it off spec.to.except."
    return deny(f"{title} does not include {receiver.name}.", fix, Reason.NOT_EXPORTED)


class ImportState(NamedTuple):
    ref: Ref
    spec: ImportSpec | None  # None: it cannot be decoded
    decision: Decision  # whether it is in force, whoever the receiver is


def import_state(cluster: Cluster, kind: type[Import | ClusterImport], namespace: str, name: str) -> ImportState:
    ref = Ref(kind.resource, namespace, name)
    try:
        found: Any = cluster.get(kind, namespace, name)
    except UndecodableError as error:
        return ImportState(ref, None, unknown(str(error), reason=error.reason))
    if found is None or found.metadata.deletion_timestamp:
        return ImportState(ref, None, deny(f"There is no {ref}.", reason=Reason.NOT_EXPORTED))
    spec, decision = found.spec, allow(found.version) & is_in_force(cluster, found)
    if spec.from_ in unmeant(cluster, found):
        message = f"{kind.__name__} {ref.path} is frozen, as {spec.from_} has another holder now."
        decision &= unknown(message, how_to_renew(found), Reason.FROZEN)
    if isinstance(spec, ClusterImportSpec):
        spec = replace(spec, namespaces=as_meant(cluster, found, spec.namespaces))
    return ImportState(ref, spec, decision)


def cluster_imports_for(
    cluster: Cluster, receiver: Meta, states_of: Callable[[Any], Sequence[ImportState]]
) -> Sequence[ImportState]:
    """Of the ClusterImports that `states_of` derives, at least those that may select the receiver."""
    states = cluster.derive(states_of)
    if len(states) <= FEW_SETS:
        return states
    return may_select(cluster, cluster.derive(_cluster_import_index, states_of), receiver)


def _cluster_import_index(
    cluster: Cluster, states_of: Callable[[Any], Sequence[ImportState]]
) -> SelectorIndex[ImportState]:
    return index_sets(
        (state, state.spec.namespaces if isinstance(state.spec, ClusterImportSpec) else None)
        for state in cluster.derive(states_of)
    )


def not_exported(spec: ImportSpec, namespace: str) -> Outcome:
    """The same words whether the namespace, the Export or only the consent is missing."""
    what = f'Export "{spec.export}" of {spec.resource}' if spec.export else f"Export of {spec.resource}"
    message = f"{spec.from_} has no {what} that includes {namespace} now. Ask its owner for one."
    return Outcome(Reason.NOT_EXPORTED, message)


def import_accepts(cluster: Cluster, state: ImportState, receiver: Meta) -> Decision:
    """For an Import in the receiver, or a ClusterImport."""
    spec, decision = state.spec, state.decision & is_included(cluster, receiver.name)
    if spec and spec.mode:
        return deny("It only asks for a reference.", reason=Reason.NOT_EXPORTED)
    if spec and spec.from_ == receiver.name:
        return deny("It names the receiver itself.", reason=Reason.NOT_EXPORTED)
    return decision & selects(cluster, spec.namespaces, receiver) if isinstance(spec, ClusterImportSpec) else decision
