"""From an Import to its connection, from an Export to its receivers, and from a policy to whom it admits."""

from collections.abc import Iterator

from hedgerow.api.labels import CONNECTION, ISOLATION_OPENING
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.connections import CONNECT
from hedgerow.authz.exports import Route, export_reaches, import_accepts, import_state
from hedgerow.features.network.crossings import openings_in
from hedgerow.features.network.targets import export_behind
from hedgerow.features.trace import (
    Explanation,
    Question,
    Step,
    Trace,
    decision_step,
    hidden,
    named,
    namespace_meta,
    status_step,
    trace,
)
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.crossing import Crossing
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot

AnyImport = Import | ClusterImport


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    ref, held = asked.ref, asked.held
    if held and held.feature == CONNECTION:
        return _written_for(snapshot, ref, held)
    if ref.resource == NetworkPolicy.resource:
        policy = snapshot.get(NetworkPolicy, ref.namespace, ref.name)
        steps = list(map(_opening_step, openings_in(snapshot, policy))) if policy else []
        is_ours = held is not None and held.feature == ISOLATION_OPENING
        headline = f"{ref} lets the chart's network.alwaysAllow through this team's isolation." if is_ours else ""
        return Explanation(outgoing=[Trace("What it opens to other trees", steps)] if steps else [], headline=headline)
    if ref.resource != Service.resource or held or not snapshot.settings.network.enabled:
        return Explanation()
    here = namespace_meta(snapshot, ref.namespace)
    exports = [export for export in snapshot.all(Export, ref.namespace) if export.spec.mode == CONNECT]
    outgoing = [
        found for export in exports if export.spec.name == ref.name for found in explain_export(snapshot, export)
    ]
    consents = [consent for consent in _imports_into(snapshot, here) if _could_name(snapshot, consent, asked)]
    incoming = [_import_trace(snapshot, consent, here) for consent in consents]
    return Explanation(incoming, outgoing=outgoing, headline=f"{ref} exists." if incoming or outgoing else "")


def _written_for(snapshot: MemorySnapshot, ref: Ref, held: Origin) -> Explanation:
    export, here = Ref(Export.resource, held.namespace, export_behind(held)), namespace_meta(snapshot, ref.namespace)
    does = "is a name for" if ref.resource == Service.resource else "opens the way to"
    headline = f"{ref} {does} the Service {held.source}, under Export {export.path}."
    if export.namespace == here.name:
        found = snapshot.get(Export, *export[1:])
        return Explanation(outgoing=list(explain_export(snapshot, found)) if found else [], headline=headline)
    consents = (consent for consent in _imports_into(snapshot, here) if consent.spec.from_ == export.namespace)
    traces = [
        _import_trace(snapshot, consent, here) for consent in consents if consent.spec.export in (None, export.name)
    ]
    return Explanation(traces, headline=headline)


def _imports_into(snapshot: MemorySnapshot, here: Meta) -> Iterator[AnyImport]:
    consents: list[AnyImport] = [*snapshot.all(Import, here.name), *snapshot.all(ClusterImport)]
    for consent in consents:
        accepted = import_accepts(snapshot, import_state(snapshot, type(consent), *consent.ref[1:]), here)
        if consent.spec.resource == Service.resource and (consent.namespaced or not accepted.denied):
            yield consent


def _could_name(snapshot: MemorySnapshot, consent: AnyImport, asked: Question) -> bool:
    """For a Service that is missing, or that is in the way."""
    spec, name = consent.spec, asked.ref.name
    if spec.as_ or asked.meta:
        return name == spec.as_ or name in (copy.name for copy in consent.status.copies)
    export = snapshot.get(Export, spec.from_, spec.export or "")
    return export is None or export.spec.name == name


def explain_import(snapshot: MemorySnapshot, consent: AnyImport) -> Iterator[Trace]:
    if isinstance(consent, Import):
        yield _import_trace(snapshot, consent, namespace_meta(snapshot, consent.metadata.namespace))
    else:
        yield Trace("Its status", [status_step(consent), *_receipts(consent)])


def _import_trace(snapshot: MemorySnapshot, consent: AnyImport, here: Meta) -> Trace:
    return trace(f"By {named(consent)}", _import_steps(snapshot, consent, here))


def _import_steps(snapshot: MemorySnapshot, consent: AnyImport, here: Meta) -> Iterator[Step]:
    spec = consent.spec
    accepted = import_accepts(snapshot, import_state(snapshot, type(consent), *consent.ref[1:]), here)
    yield decision_step(snapshot, accepted, f"{named(consent)} asks to connect to Services in {spec.from_}.")
    export = Ref(Export.resource, spec.from_, spec.export or "")
    if not snapshot.may_read(export):
        yield hidden(f"Exports in {spec.from_}")
    elif export.name:
        decision = export_reaches(snapshot, export, here, Route.IMPORT, CONNECT)
        yield decision_step(snapshot, decision, f"Export {export.path} includes {here.name}.")
    yield status_step(consent)


def explain_export(snapshot: MemorySnapshot, export: Export) -> Iterator[Trace]:
    yield Trace(f"Through {named(export)}", [status_step(export), *_receipts(export)])


def _receipts(consent: Export | ClusterImport) -> Iterator[Step]:
    """A receiver's failure is shown, but does not break the trace."""
    status = consent.status
    for copy in status.copies:
        if copy.message:
            yield Step(None, f"{copy.namespace}: {copy.reason}: {copy.message}")
        elif copy.resource == Service.resource:
            yield Step(True, f"{copy.namespace} connects to it as {copy.name}.")
    if status.counts and status.counts.placed + status.counts.failed > len(status.copies):
        yield Step(None, "There are more, which `hedgerow who service/NAME` lists.")


def _opening_step(opening: Crossing) -> Step:
    whom = "" if opening.detail.startswith("namespaces") else f"{opening.target.name.replace('*', 'every namespace')} "
    text = f"It admits {whom}{opening.detail}."
    return (
        Step(None, f"{text} {opening.because.message}", opening.because.fix)
        if opening.because.denied
        else Step(True, text)
    )
