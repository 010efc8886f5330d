"""Consents under which nothing crosses: Imports that get nothing, and offers that nobody has taken up."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.network import Service
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.access import is_in_force
from hedgerow.authz.exports import (
    Route,
    cluster_imports_for,
    export_reaches,
    export_state,
    export_states,
    exports_for,
    import_accepts,
    import_state,
    not_exported,
)
from hedgerow.features.exchange.requests import answers_to, asked_of
from hedgerow.features.network.crossings import CONNECTS
from hedgerow.features.references.crossings import MAY_REFER
from hedgerow.features.sharing.feature import COPY
from hedgerow.features.sharing.plan import cluster_import_states, planned_as
from hedgerow.features.uses.crossings import MAY_USE
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.crossing import Crossing, namespace_of, whole_namespace
from hedgerow.model.decision import deny
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Outcome, UndecodableError

OFFERED = Outcome(Reason.EXPORTED)
_WAYS = {"Copy": COPY, "Connect": CONNECTS, "Reference": MAY_REFER}
_NOT_PLACED = Outcome(Reason.PENDING, "Both sides agreed, but nothing has arrived. `hedgerow why` names the cause.")


def unmet(snapshot: MemorySnapshot, found: Sequence[Crossing]) -> list[Crossing]:
    """One inactive crossing for each consent and receiver that `found` does not account for."""
    asked = list(_requests(snapshot, _receivers(found)))
    return [*asked, *_offers(snapshot, _receivers([*found, *asked]))]


def _receivers(found: Sequence[Crossing]) -> dict[Ref, set[str]]:
    by_consent: dict[Ref, set[str]] = {}
    for crossing in found:
        for consent in crossing.consents:
            by_consent.setdefault(consent, set()).add(namespace_of(crossing.target))
    return by_consent


def _requests(snapshot: MemorySnapshot, receivers: dict[Ref, set[str]]) -> Iterator[Crossing]:
    namespaces = {namespace.metadata.name: namespace.metadata for namespace in snapshot.every(Namespace)}
    consents: list[Import | ClusterImport] = [*snapshot.every(Import), *snapshot.every(ClusterImport)]
    selected: dict[Ref, list[str]] = {}
    for name, here in namespaces.items():
        for state in cluster_imports_for(snapshot, here, cluster_import_states):
            selected.setdefault(state.ref, []).append(name)
    for consent in consents:
        home = consent.metadata.namespace
        served = receivers.get(consent.ref) or receivers.get(planned_as(snapshot, consent.ref), set())
        for name in [home] if home else selected.get(consent.ref, ()):
            if name in namespaces and name not in served:
                with suppress(UndecodableError):  # the snapshot lists it as invalid
                    if isinstance(consent, Import) and consent.spec.mode:
                        yield from _request_to_refer(snapshot, consent)
                    else:
                        yield from _request(snapshot, consent, namespaces[name])


def _request_to_refer(snapshot: MemorySnapshot, consent: Import) -> Iterator[Crossing]:
    """Once it is granted, the Export's own crossing stands for it."""
    spec, target = consent.spec, whole_namespace(consent.metadata.namespace)
    if next(answers_to(snapshot, consent), None) is None:
        source = Ref(spec.resource, asked_of(snapshot, spec), spec.name or "")
        because = deny("It is asked for, and no Export allows it.", reason=Reason.NOT_EXPORTED)
        way = MAY_USE if spec.resource == HOSTNAMES else MAY_REFER
        yield Crossing(way, source, target, (consent.ref,), because, because.outcome, is_active=False)


def _request(snapshot: MemorySnapshot, consent: Import | ClusterImport, here: Meta) -> Iterator[Crossing]:
    spec, target = consent.spec, whole_namespace(here.name)
    accepted = import_accepts(snapshot, import_state(snapshot, type(consent), *consent.ref[1:]), here)
    if accepted.denied and isinstance(consent, ClusterImport):
        return
    mode = "Connect" if spec.resource == Service.resource else "Copy"
    exports, named = snapshot.derive(export_states, spec.from_), Ref(Export.resource, spec.from_, spec.export or "")
    ready, is_answered = consent.status.condition("Ready"), False
    waiting = Outcome(Reason.PENDING, ready.message) if ready and ready.status == "False" else _NOT_PLACED
    for export in [named] if spec.export else dict(exports_for(snapshot, here, export_states, spec.from_)):
        offer = exports[export].spec if export in exports else None
        if offer is None or offer.resource != spec.resource:
            continue
        offered = export_reaches(snapshot, export, here, Route.IMPORT, mode)
        if spec.export or not offered.denied:
            because, source, is_answered = offered & accepted, Ref(spec.resource, spec.from_, offer.name or "*"), True
            outcome = waiting if because.allowed else because.outcome
            yield Crossing(_WAYS[mode], source, target, (consent.ref, export), because, outcome, is_active=False)
    if not is_answered:
        refusal, source = not_exported(spec, here.name), Ref(spec.resource, spec.from_, spec.export or "*")
        because = deny(refusal.message, reason=refusal.reason)
        yield Crossing(_WAYS[mode], source, target, (consent.ref,), because, refusal, is_active=False)


def _offers(snapshot: MemorySnapshot, receivers: dict[Ref, set[str]]) -> Iterator[Crossing]:
    """An offer to a subtree, a selector or all counts as taken up once one namespace has it."""
    exports: list[Export | ClusterExport] = [*snapshot.every(Export), *snapshot.every(ClusterExport)]
    for export in exports:
        to, served, home = export.spec.to, receivers.get(export.ref, set()), export.metadata.namespace
        if isinstance(export, Export):
            way = MAY_USE if export.spec.resource == HOSTNAMES else _WAYS[export.spec.mode]
            name, because = export.spec.name or "*", snapshot.derive(export_state, *export.ref[1:]).decision
        else:
            way, name, because = MAY_USE, ",".join(export.spec.names), is_in_force(snapshot, export)
        source, outcome = Ref(export.spec.resource, home, name), OFFERED if because.allowed else because.outcome
        waiting = set(to.names if served else (*to.names, *to.subtree_of) or ["*"]) - served - {*to.except_, home}
        for receiver in sorted(waiting):
            yield Crossing(way, source, whole_namespace(receiver), (export.ref,), because, outcome, is_active=False)
