"""What belongs in a namespace for its connections: the receiver's side here, and the owner's from `ingress`."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.api.sharing import Export
from hedgerow.authz.connections import (
    CONNECT,
    MOST_CONNECTIONS,
    Connection,
    has_undecodable_import,
    may_let_out,
    requested_by,
)
from hedgerow.authz.exports import Route, export_reaches, export_state, not_exported
from hedgerow.features.network.ingress import Client, admission_of, plan_ingress
from hedgerow.features.network.targets import (
    MOST_POLICIES,
    Target,
    export_behind,
    policies_for,
    target_of,
    too_many_policies,
    written_in,
)
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.matching import LabelMatch
from hedgerow.model.problem import PLACED, Outcome, UndecodableError
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.traffic import Direction, peer_json, policy_spec

_TOO_MANY = Outcome(
    Reason.TOO_LARGE,
    f"This namespace asks for more than {MOST_CONNECTIONS:,} connections, so some are not opened. Set spec.export.",
)
_AMBIGUOUS = Outcome(
    Reason.AMBIGUOUS, "spec.as names one Service, but several are exported to here. Remove spec.as, or set spec.export."
)
_UNKNOWN = Outcome(
    Reason.FORBIDDEN,
    "Nothing is opened: this namespace is chosen by a label that is no longer protected, one of its ancestors is "
    "missing, or the Export cannot be decoded. The status of the Export, ClusterImport or SubNamespace says more.",
)


def plan(view: Snapshot, namespace: Namespace) -> list[DesiredObject]:
    here = namespace.metadata
    objects = [*plan_ingress(view, here.name), *_outgoing(view, here.name)]
    planned = {desired.target for desired in objects if desired.origin}
    return [*objects, *_kept_for_undecodable(view, here, planned)]


def _outgoing(view: Snapshot, here: str) -> Iterator[DesiredObject]:
    requested, nowhere = view.derive(requested_by, here), Ref(Service.resource, here)
    targets = {connection.export: view.derive(target_of, connection.export) for connection in requested.connections}
    renamed: dict[Ref, set[Ref]] = {}
    for connection in requested.connections:
        if connection.alias and (target := targets[connection.export]):
            renamed.setdefault(connection.consent, set()).add(target.service)
    for connection in requested.connections:
        is_ambiguous = len(renamed.get(connection.consent, ())) > 1
        yield from _side_of(view, connection, targets[connection.export], is_ambiguous=is_ambiguous)
    for consent, spec, _ in requested.unanswered:
        assert spec
        yield DesiredObject(nowhere, (consent,), problem=not_exported(spec, here))
    yield from (DesiredObject(nowhere, (consent,), problem=_TOO_MANY) for consent in requested.left_out)


def _side_of(
    view: Snapshot, connection: Connection, target: Target | None, *, is_ambiguous: bool
) -> Iterator[DesiredObject]:
    here, because, consents = connection.namespace, connection.because, (connection.consent, connection.export)
    held_back = because.outcome if because.reason in (Reason.FROZEN, Reason.WAITING) else _UNKNOWN

    def report(resource: str, problem: Outcome) -> Iterator[DesiredObject]:
        """A SubNamespace does not fail for what an ancestor's Export lacks."""
        if connection.consent.namespace in (here, ""):
            yield DesiredObject(Ref(resource, here), consents[:1], problem=problem)

    def wanted(desired: DesiredObject, problem: Outcome | None) -> Iterator[DesiredObject]:
        present = view.meta(desired.target) if problem else None
        if problem is None:
            yield desired
        elif present and Origin.of(present) == desired.origin:
            yield replace(desired, content=None, problem=problem)
        else:
            yield DesiredObject(desired.target._replace(name=""), consents, problem=problem)

    if target is None or target.origin is None:
        yield from report(
            Service.resource, target.problem if target and target.problem and because.allowed else held_back
        )
        return
    frozen = None if because.allowed else held_back
    alias = Ref(Service.resource, here, connection.alias or target.service.name)
    content = view.derive(_alias_of, target.origin)
    named = DesiredObject(alias, consents, target.origin, content, because=because)
    yield from wanted(named, frozen or (_AMBIGUOUS if is_ambiguous else None))
    identity = connection.export.path, connection.pods.as_selector()
    policies = (
        policies_for(view, here, Direction.EGRESS, connection.pods, target.service, identity) if target.ports else {}
    )
    for ref, selected in islice(policies.items(), MOST_POLICIES):
        content = Content.build(target.origin, _egress(target, selected), {}, {})
        yield from wanted(
            DesiredObject(ref, consents, target.origin, content, None, may_let_out(view, connection)), frozen
        )
    if len(policies) > MOST_POLICIES:
        yield from report(NetworkPolicy.resource, too_many_policies(Direction.EGRESS))
    admission = view.derive(admission_of, connection.export, Client(here, connection.pods))
    if admission != PLACED and not frozen:
        yield from report(NetworkPolicy.resource, admission)


def _alias_of(view: Snapshot, origin: Origin) -> Content:
    """With the API server's default, so that what is stored compares equal."""
    namespace, _, name = origin.source.partition("/")
    address = f"{name}.{namespace}.svc.{view.settings.network.cluster_domain}"
    spec = {"type": "ExternalName", "externalName": address, "sessionAffinity": "None"}
    return Content.build(origin, {"spec": spec}, {}, {})


def _egress(target: Target, selected: LabelMatch) -> Json:
    server = peer_json(LabelMatch.of_namespaces(target.service.namespace), target.pods)
    return {"spec": policy_spec(Direction.EGRESS, selected, [server], target.ports)}


def _kept_for_undecodable(view: Snapshot, here: Meta, planned: set[Ref]) -> Iterator[DesiredObject]:
    """What was written under an Export or an Import that cannot be decoded now."""
    written = (*view.find(NetworkPolicy, written_in, here.name), *view.find(Service, written_in, here.name))
    for found in (found for found in written if found.ref not in planned):
        origin = Origin.of(found.metadata)
        assert origin
        export = Ref(Export.resource, origin.namespace, export_behind(origin))
        spec, in_force = view.derive(export_state, export.namespace, export.name)
        is_incoming = origin.namespace != here.name and has_undecodable_import(view, here.name)
        may_be_imported = is_incoming and not export_reaches(view, export, here, Route.IMPORT, CONNECT).denied
        if may_be_imported or (spec is None and not in_force.denied):
            yield DesiredObject(found.ref, (export,), origin, problem=UndecodableError("consents").outcome)
