"""What belongs in a namespace for its connections: the receiver's side here, and the owner's from `ingress`."""

from collections.abc import Iterator
from itertools import islice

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
from hedgerow.authz.withdrawals import may_withdraw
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
from hedgerow.model.traffic import Direction, Port, openings_of, peer_json, policy_spec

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
        yield from _Outgoing(view, connection).objects(targets[connection.export], is_ambiguous=is_ambiguous)
    for consent, spec, _ in requested.unanswered:
        assert spec
        yield DesiredObject(nowhere, (consent,), problem=not_exported(spec, here))
    yield from (DesiredObject(nowhere, (consent,), problem=_TOO_MANY) for consent in requested.left_out)


class _Outgoing:
    """The receiver's side of one connection."""

    def __init__(self, view: Snapshot, connection: Connection) -> None:
        self._view = view
        self._connection = connection
        self._here = connection.namespace
        because = connection.because
        waiting = because.outcome if because.reason in (Reason.FROZEN, Reason.WAITING) else _UNKNOWN
        self._held_back = None if because.allowed else waiting
        # A SubNamespace does not fail for what an ancestor's Export lacks.
        self._reporters = (connection.consent,) if connection.consent.namespace in (self._here, "") else ()

    def objects(self, target: Target | None, *, is_ambiguous: bool) -> Iterator[DesiredObject]:
        if target is None or target.origin is None:
            yield self._report(Service.resource, self._held_back or (target and target.problem) or _UNKNOWN)
            return
        yield self._alias(target, target.origin, self._held_back or (_AMBIGUOUS if is_ambiguous else None))
        yield from self._policies(target, target.origin) if target.ports else ()
        admission = self._view.derive(admission_of, self._connection.export, Client(self._here, self._connection.pods))
        if admission != PLACED and not self._held_back:
            yield self._report(NetworkPolicy.resource, admission)

    def _report(self, resource: str, problem: Outcome) -> DesiredObject:
        return DesiredObject(Ref(resource, self._here), self._reporters, problem=problem)

    def _alias(self, target: Target, origin: Origin, problem: Outcome | None) -> DesiredObject:
        export, consent, _, _, name, because = self._connection
        ref = Ref(Service.resource, self._here, name or target.service.name)
        if problem is None:
            return DesiredObject(ref, (consent, export), origin, self._view.derive(_alias_of, origin), because=because)
        present, consents = self._view.meta(ref), (*self._reporters, export)
        if present and Origin.of(present) == origin:
            return DesiredObject(ref, consents, origin, problem=problem)
        return DesiredObject(ref._replace(name=""), consents, problem=problem)

    def _policies(self, target: Target, origin: Origin) -> Iterator[DesiredObject]:
        """The Export's status leaves them out, as they tell which receivers isolate their egress."""
        view, (export, consent, _, pods, _, _) = self._view, self._connection
        policies = policies_for(view, self._here, Direction.EGRESS, pods, target.service, (export, consent))
        for ref, selected in islice(policies.items(), MOST_POLICIES):
            if self._held_back:
                yield from self._narrowed(ref, origin, selected)
            else:
                server = peer_json(LabelMatch.of_namespaces(export.namespace), target.pods)
                content = _egress(origin, selected, server, target.ports)
                yield DesiredObject(ref, (consent,), origin, content, because=may_let_out(view, self._connection))
        if len(policies) > MOST_POLICIES:
            yield self._report(NetworkPolicy.resource, too_many_policies(Direction.EGRESS))

    def _narrowed(self, ref: Ref, origin: Origin, selected: LabelMatch) -> Iterator[DesiredObject]:
        """The policy as it is, but for the Pods that the Import no longer selects."""
        policy = self._view.get(NetworkPolicy, ref.namespace, ref.name)
        for kept in openings_of(policy, Direction.EGRESS) if policy and Origin.of(policy.metadata) == origin else ():
            if kept.selected.overlaps(selected):
                content = _egress(origin, kept.selected & selected, peer_json(kept.namespaces, kept.pods), kept.ports)
                yield DesiredObject(ref, self._reporters, origin, content, because=may_withdraw(self._view, ref))


def _alias_of(view: Snapshot, origin: Origin) -> Content:
    """With the API server's default, so that what is stored compares equal."""
    namespace, _, name = origin.source.partition("/")
    address = f"{name}.{namespace}.svc.{view.settings.network.cluster_domain}"
    spec = {"type": "ExternalName", "externalName": address, "sessionAffinity": "None"}
    return Content.build(origin, {"spec": spec}, {}, {})


def _egress(origin: Origin, selected: LabelMatch, server: Json, ports: tuple[Port, ...]) -> Content:
    return Content.build(origin, {"spec": policy_spec(Direction.EGRESS, selected, [server], ports)}, {}, {})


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
