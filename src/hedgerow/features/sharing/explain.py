"""From an Import to its copy, and from an Export to its receivers."""

from collections.abc import Iterator

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PROXY
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.exports import Route, export_reaches, import_accepts, import_state
from hedgerow.features.sharing.exports import FEATURE, resolve_export
from hedgerow.features.sharing.plan import plan
from hedgerow.features.trace import (
    Explanation,
    Question,
    Step,
    Trace,
    copy_steps,
    decision_step,
    hidden,
    named,
    namespace_meta,
    outcome_for,
    place_steps,
    status_step,
    trace,
)
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PENDING
from hedgerow.model.selection import Requirements, SelectorIndex, index_selectors

_NAME = "(name)"  # stands for an object's name among its labels

AnyImport = Import | ClusterImport
_MOST_NAMED = 200
_NO_CONSENT = (Reason.NOT_EXPORTED, Reason.EXCLUDED, Reason.SUSPENDED, Reason.FROZEN)


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    ref, meta, held = asked.ref, asked.meta, asked.held
    if not ref.namespace:
        return Explanation()
    here = namespace_meta(snapshot, ref.namespace)
    consents, exports = _imports_behind(snapshot, asked, here), exports_of(snapshot, ref, meta)
    lacks_import = not exports and (held or not (meta or consents))
    return Explanation(
        incoming=[import_trace(snapshot, consent, here, ref.name) for consent in consents],
        from_above={source: list(descent_traces(snapshot, ref, here, source)) for source in asked.sources_above},
        otherwise=[unaccepted(snapshot, ref, held)] if lacks_import else [],
        outgoing=[export_trace(snapshot, export) for export in exports],
    )


def _imports_behind(snapshot: MemorySnapshot, asked: Question, here: Meta) -> list[AnyImport]:
    """Those that brought it or could. For an object that is no copy, those that conflict with it."""
    ref, held = asked.ref, asked.held
    if held and held.feature not in (FEATURE, PROXY):
        return []
    consents = [
        consent for consent in imports_into(snapshot, here, ref.resource) if could_bring(snapshot, consent, ref)
    ]
    if held:
        of_owner = [consent for consent in consents if consent.spec.from_ == held.namespace]
        export = held.spec_hash.partition("#")[0]
        likely = [
            consent
            for consent in of_owner
            if consent.spec.export in (None, export) or ref.name in (copy.name for copy in consent.status.copies)
        ]
        return likely or of_owner
    if asked.meta is None:
        return consents
    return [
        consent for consent in consents if consent.spec.as_ or ref.name in (copy.name for copy in consent.status.copies)
    ]


def imports_into(snapshot: MemorySnapshot, here: Meta, resource: str) -> list[AnyImport]:
    found: list[AnyImport] = [*snapshot.all(Import, here.name), *snapshot.all(ClusterImport)]
    decided = ((each, _accepts(snapshot, each, here)) for each in found)
    relevant = (each for each, decision in decided if each.namespaced or not decision.denied)
    return [each for each in relevant if each.spec.resource == resource and not each.spec.mode]


def _accepts(snapshot: MemorySnapshot, consent: AnyImport, here: Meta) -> Decision:
    return import_accepts(snapshot, import_state(snapshot, type(consent), *consent.ref[1:]), here)


def explain_import(snapshot: MemorySnapshot, consent: Import) -> Iterator[Trace]:
    yield import_trace(snapshot, consent, namespace_meta(snapshot, consent.metadata.namespace), None)


def explain_export(snapshot: MemorySnapshot, export: Export) -> Iterator[Trace]:
    yield export_trace(snapshot, export)


def descent_traces(snapshot: MemorySnapshot, target: Ref, here: Meta, source: Ref) -> Iterator[Trace]:
    """Through each Export that passes `source` down from its ancestor."""
    for export in snapshot.all(Export, source.namespace):
        spec = export.spec
        if spec.to_descendants and spec.resource == target.resource and spec.name in (None, source.name):
            decision = export_reaches(snapshot, export.ref, here, Route.DESCENT)
            step = decision_step(snapshot, decision, f"{named(export)} reaches all below it.")
            rest = (
                source_steps(snapshot, export, here.name, target.name, None, None)
                if step.ok
                else _as_reported(snapshot, export, target, source.namespace)
            )
            yield trace(f"By {named(export)}", (*place_steps(snapshot, here, source.namespace), step, *rest))


def _as_reported(snapshot: MemorySnapshot, reporter: AnyImport | Export, target: Ref, owner: str) -> Iterator[Step]:
    """Falls back on the operator's status where the caller cannot decide a step."""
    failures = (copy for copy in reporter.status.copies if copy.namespace == target.namespace and not copy.name)
    if not target.name or reporter.status.reason in _NO_CONSENT:
        yield status_step(reporter)
    elif failure := next(failures, None):
        yield Step(False, f"{failure.reason}: {failure.message}")
    else:
        yield from copy_steps(snapshot, target, None, f"{owner}/", reporter)


def could_bring(snapshot: MemorySnapshot, consent: AnyImport, target: Ref) -> bool:
    """False only where that is certain from what the caller may read."""
    spec = consent.spec
    if spec.as_:
        return spec.as_ == target.name
    exports = _exports_for(snapshot, consent)
    return not exports or any(export.spec.name in (None, target.name) for export in exports)


def import_trace(snapshot: MemorySnapshot, consent: AnyImport, here: Meta, name: str | None) -> Trace:
    """`name` is the copy's, where the question is about one."""
    return trace(f"By {named(consent)}", _import_steps(snapshot, consent, here, name))


def _exports_for(snapshot: MemorySnapshot, consent: AnyImport) -> list[Export]:
    spec = consent.spec
    if spec.export:
        return list(filter(None, [snapshot.get(Export, spec.from_, spec.export)]))
    return [export for export in snapshot.all(Export, spec.from_) if export.spec.resource == spec.resource]


def _import_steps(snapshot: MemorySnapshot, consent: AnyImport, here: Meta, name: str | None) -> Iterator[Step]:
    spec, there = consent.spec, snapshot.get(Namespace, "", here.name)
    accepted = _accepts(snapshot, consent, here)
    yield decision_step(snapshot, accepted, f"{named(consent)} accepts {spec.resource} from {spec.from_}.")
    reported = _as_reported(snapshot, consent, Ref(spec.resource, here.name, name or ""), spec.from_)
    if not snapshot.may_read(wanted_exports := Ref(Export.resource, spec.from_, spec.export or "")) or there is None:
        what = f"Exports in {spec.from_}" if there else here.name
        yield from (Step(None, f"You may not read {what}; the operator's word follows."), *reported)
        return
    candidates = _exports_for(snapshot, consent)
    exports = [candidate for candidate in candidates if name is None or spec.as_ or candidate.spec.name in (None, name)]
    if not exports:
        command = f"hedgerow share {spec.resource}/{name or 'NAME'} -n {spec.from_} --to {here.name} --export-only"
        missing = f"There is no Export {wanted_exports.path}." if spec.export else f"{spec.from_} has no such Export."
        yield Step(False, missing, f"Its owner runs: {command}{f' --name {spec.export}' if spec.export else ''}")
    steps = [(_consent_step(snapshot, export, consent, here), export) for export in exports]
    for step, export in [step for step in steps if step[0].ok is not False] or steps[:1]:
        yield step
        decided = step.ok and accepted.allowed
        yield from source_steps(snapshot, export, here.name, name, spec.as_, consent) if decided else reported


def _consent_step(snapshot: MemorySnapshot, export: Export, consent: AnyImport, here: Meta) -> Step:
    if export.spec.resource != consent.spec.resource:
        message = f"{named(export)} offers {export.spec.resource}."
        return Step(False, message, f"Export {consent.spec.resource} instead.")
    decision = export_reaches(snapshot, export.ref, here, Route.IMPORT)
    if decision.allowed and not snapshot.settings_are_known and consent.status.reason in _NO_CONSENT:
        return hidden("Hedgerow's settings")  # they may exclude either side
    return decision_step(snapshot, decision, f"{named(export)} includes {here.name}.")


def source_steps(
    snapshot: MemorySnapshot,
    export: Export,
    here: str,
    name: str | None,
    rename: str | None,
    reporter: AnyImport | None,
) -> Iterator[Step]:
    spec, owner = export.spec, export.metadata.namespace
    sources = Ref(spec.resource, owner, spec.name or "")
    resolved = snapshot.derive(resolve_export, owner, export.metadata.name)
    if resolved is None or not snapshot.may_read(sources):
        yield hidden(sources if sources.name else f"{spec.resource} in {owner}")
        if target := rename or name or spec.name:
            yield from copy_steps(snapshot, Ref(spec.resource, here, target), None, f"{owner}/", reporter or export)
        else:
            yield status_step(reporter or export)
        return
    items = [item for item in resolved.items if name in (None, rename or item.name)]
    if resolved.problem or not items:
        unmatched = f"The selector of {named(export)} matches no {name}."
        yield Step(False, resolved.problem.message if resolved.problem else unmatched)
    for item in items:
        if item.problem not in (None, PENDING):
            yield Step(False, f"{item.problem.reason}: {item.problem.message}")
            continue
        yield Step(True, f"{sources._replace(name=item.name)} exists.")
        copy = Ref(spec.resource, here, rename or item.name)
        desired = DesiredObject(copy, (export.ref,), item.origin, item.content, item.problem)
        yield from copy_steps(snapshot, copy, desired, f"{owner}/{item.name}", reporter)


def export_trace(snapshot: MemorySnapshot, export: Export) -> Trace:
    """Lists the receivers. A receiver's failure is shown, but does not break the trace."""
    spec, first = export.spec, status_step(export)
    for_copies = (Import.resource, ClusterImport.resource, spec.resource) if spec.mode == "Copy" else ()
    inputs = (Namespace.resource, *for_copies)
    if not (snapshot.settings_are_known and all(snapshot.may_read(Ref(each)) for each in inputs)):
        return Trace(f"Through {named(export)}", [first, *_as_its_status_says(export)])
    steps, waiting = [first], []
    for namespace in snapshot.every(Namespace):
        here = namespace.metadata
        if here.name == export.metadata.namespace:
            continue
        if spec.mode == "Reference":
            if export_reaches(snapshot, export.ref, here, Route.REFERENCE).allowed:
                who = f"{', '.join(spec.referrers)} in {here.name}" if spec.referrers else here.name
                steps.append(Step(True, f"{who} may refer to it."))
        elif objects := [each for each in plan(snapshot, namespace) if export.ref in each.consents]:
            steps += (_receipt(snapshot, each) for each in objects)
        elif first.ok and export_reaches(snapshot, export.ref, here, Route.IMPORT).allowed:
            waiting.append(here.name)
    if waiting:
        more = f" and {len(waiting) - _MOST_NAMED} more" if len(waiting) > _MOST_NAMED else ""
        steps.append(Step(None, f"Offered, with no Import: {', '.join(waiting[:_MOST_NAMED])}{more}."))
    return Trace(f"Through {named(export)}", steps)


def _receipt(snapshot: MemorySnapshot, desired: DesiredObject) -> Step:
    outcome, there = outcome_for(snapshot, desired)
    if there and not outcome.message:
        return Step(True, f"{desired.target.namespace} receives it as {desired.target.name}.")
    return Step(None, f"{desired.target.namespace}: {outcome.reason}: {outcome.message}")


def _as_its_status_says(export: Export) -> Iterator[Step]:
    status = export.status
    for copy in status.copies:
        if copy.reason == Reason.PLACED:
            yield Step(True, f"{copy.namespace} receives it as {copy.name}.")
        else:
            yield Step(None, f"{copy.namespace}: {copy.reason}: {copy.message}")
    if status.counts and (more := status.counts.placed + status.counts.failed - len(status.copies)) > 0:
        yield Step(None, f"There are {more} more, which only someone who may list all Imports can see.")
    if export.spec.mode == "Reference" and export.spec.to.names:
        yield Step(True, f"It names {', '.join(export.spec.to.names)}.")


def exports_of(snapshot: MemorySnapshot, source: Ref, meta: Meta | None) -> list[Export]:
    labels = [(_NAME, source.name), *(meta.labels.items() if meta else ())]
    return [
        export
        for export in snapshot.derive(_exports_by_source, source.resource, source.namespace).may_match(labels)
        if export.spec.name == source.name
        or (meta and export.spec.selector and export.spec.selector.matches(meta.labels))
    ]


def _exports_by_source(snapshot: MemorySnapshot, resource: str, namespace: str) -> SelectorIndex[Export]:
    def sources(export: Export) -> Iterator[Requirements]:
        if export.spec.name is not None:
            yield [(_NAME, "In", [export.spec.name])]
        if export.spec.selector:
            yield export.spec.selector.requirements

    exports = (export for export in snapshot.all(Export, namespace) if export.spec.resource == resource)
    return index_selectors((export, sources(export)) for export in exports)


def unaccepted(snapshot: MemorySnapshot, target: Ref, held: Origin | None) -> Trace:
    if not snapshot.may_read(Ref(Import.resource, target.namespace)):
        return Trace("By an Import", [hidden(f"Imports in {target.namespace}")])
    if not snapshot.may_read(Ref(ClusterImport.resource)) and held:
        steps = [hidden("ClusterImports"), Step(True, f"It is a read-only copy of {held.source}.")]
        return Trace("By a ClusterImport", steps)
    text = f"No Import in {target.namespace} accepts {target.resource} named {target.name}."
    if held:
        pending = f"The operator deletes this copy of {held.source}; see below whether it is alive."
        return Trace("By an Import", [Step(False, text, pending)])
    fix = f"With its owner, run: hedgerow share {target.resource}/{target.name} -n OWNER --to {target.namespace}"
    return Trace("By an Import", [Step(False, text, fix)])
