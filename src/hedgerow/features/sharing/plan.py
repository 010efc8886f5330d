"""Which copies belong in a namespace: those that it imports and their owner exports to it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.sharing import ClusterImport, Export, Import, ImportSpec
from hedgerow.authz.exports import (
    ImportState,
    Route,
    export_reaches,
    export_state,
    import_accepts,
    import_state,
    is_shared,
    shared_resources,
)
from hedgerow.features.sharing.exports import Item, ResolvedExport, feature_of, missing_source, resolve_export
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.problem import PENDING, Outcome, UndecodableError
from hedgerow.model.snapshot import Snapshot

_UNKNOWN = Outcome(
    Reason.FORBIDDEN,
    "Nothing is written: this namespace is chosen by a label that is no longer protected, or one of its "
    "ancestors is missing. The status of the Export, ClusterImport or SubNamespace says how to mend that.",
)


def plan(view: Snapshot, namespace: Namespace) -> Iterator[DesiredObject]:
    here = namespace.metadata
    for state in (*_imports(view, Import, here.name), *view.derive(_imports, ClusterImport, "")):
        if (accepted := import_accepts(view, state, here)).denied:
            continue
        if state.spec is None:
            yield from _kept_for_undecodable_import(view, here, state.ref)
        elif is_shared(view.settings, state.spec.resource).allowed:
            yield from _imported(view, here, state.ref, state.spec, accepted)
    line = ancestry(view, here)
    for ancestor in line.names:
        for export in view.derive(_exports, ancestor, None):
            decision = export_reaches(view, export, here, Route.DESCENT)
            objects = _exported(view, export, here.name, decision, (export,))
            yield from (_awaited_by(subnamespace_of(here.name, line), each) for each in objects)


def _imports(view: Snapshot, kind: type[Import | ClusterImport], namespace: str) -> list[ImportState]:
    return [import_state(view, kind, namespace, meta.name) for meta in view.metas(kind.resource, namespace)]


def _exports(view: Snapshot, namespace: str, resource: str | None) -> list[Ref]:
    """The Exports of that resource, or with None those for descendants. Undecodable ones are included."""
    names = sorted(meta.name for meta in view.metas(Export.resource, namespace))
    specs = ((name, view.derive(export_state, namespace, name).spec) for name in names)
    return [
        Ref(Export.resource, namespace, name)
        for name, spec in specs
        if spec is None or (spec.resource == resource if resource else spec.to_descendants)
    ]


def _imported(view: Snapshot, here: Meta, consent: Ref, spec: ImportSpec, accepted: Decision) -> list[DesiredObject]:
    objects: list[DesiredObject] = []
    named = [Ref(Export.resource, spec.from_, spec.export)] if spec.export else None
    for export in named or view.derive(_exports, spec.from_, spec.resource):
        decision = export_reaches(view, export, here, Route.IMPORT) & accepted
        exported = _exported(view, export, here.name, decision, (consent, export), spec.as_)
        objects += (each for each in exported if each.target.resource == spec.resource)
    if not objects:
        return [DesiredObject(Ref(spec.resource, here.name), (consent,), problem=_not_exported(spec, here.name))]
    if spec.as_ and len({desired.origin.source for desired in objects if desired.origin}) > 1:
        return _disambiguated(view, objects, Ref(spec.resource, here.name, spec.as_), consent)
    return objects


def _exported(
    view: Snapshot, export: Ref, namespace: str, because: Decision, consents: tuple[Ref, ...], rename: str | None = None
) -> Iterable[DesiredObject]:
    if because.denied:
        return ()
    resolved = view.derive(resolve_export, export.namespace, export.name)
    if resolved is None:  # it cannot be decoded
        copies = (each for each in _copies(view, namespace) if _export_of(each[1]) == export)
        return [DesiredObject(target, consents, held, problem=because.outcome) for target, held in copies]
    resource = resolved.spec.resource
    objects = [
        DesiredObject(
            Ref(resource, namespace, rename or item.name), consents, item.origin, item.content, item.problem, because
        )
        for item in (*resolved.items, *_kept(view, resolved, namespace, rename))
    ]
    if resolved.problem:
        objects.append(DesiredObject(Ref(resource, namespace), consents, problem=resolved.problem))
    return objects if because.allowed else _frozen(view, objects)


def _frozen(view: Snapshot, objects: list[DesiredObject]) -> Iterator[DesiredObject]:
    """Keeps the copies that are there, and says nothing about other sources, not even their names."""
    for desired in objects:
        present = view.meta(desired.target) if desired.origin else None
        if present and Origin.of(present):
            yield replace(desired, content=None, problem=_UNKNOWN)
        else:
            yield DesiredObject(desired.target._replace(name=""), desired.consents, problem=_UNKNOWN)


def _kept_for_undecodable_import(view: Snapshot, here: Meta, consent: Ref) -> Iterator[DesiredObject]:
    """Any copy here may be that Import's, so all are kept unless their Export was revoked or narrowed."""
    for target, held in _copies(view, here.name):
        export = _export_of(held)
        decision = export_reaches(view, export, here, Route.IMPORT)
        exported = _exported(view, export, here.name, decision, (consent,), target.name)
        if any(each.origin == held for each in exported):
            yield DesiredObject(target, (consent,), held, problem=UndecodableError(consent.resource).outcome)


def _copies(view: Snapshot, namespace: str) -> Iterator[tuple[Ref, Origin]]:
    for resource in shared_resources(view.settings):
        for meta in view.metas(resource, namespace):
            if (held := Origin.of(meta)) and held.feature == feature_of(resource, view.settings):
                yield Ref(resource, namespace, meta.name), held


def _export_of(held: Origin) -> Ref:
    return Ref(Export.resource, held.namespace, held.spec_hash.partition("#")[0])


def _awaited_by(subns: Ref, desired: DesiredObject) -> DesiredObject:
    """Makes the SubNamespace's readiness wait for this copy, unless the Export itself has a problem."""
    return replace(desired, consents=(subns, *desired.consents)) if desired.problem in (None, PENDING) else desired


def _kept(view: Snapshot, resolved: ResolvedExport, namespace: str, rename: str | None) -> Iterator[Item]:
    """A selector does not name its sources, so the copies to keep are found by their spec hash."""
    spec, owner = resolved.spec, resolved.ref.namespace
    overflowing = resolved.problem is not None and resolved.problem.reason is Reason.TOO_LARGE
    if spec.selector is None or not (overflowing or spec.on_source_missing == "Keep"):
        return
    feature = feature_of(spec.resource, view.settings)
    for copy in view.metas(spec.resource, namespace):
        held = Origin.of(copy)
        if held is None or (held.feature, held.namespace, held.spec_hash) != (feature, owner, resolved.spec_hash):
            continue
        source = Ref(spec.resource, owner, held.source.partition("/")[2])
        if copy.name != (rename or source.name):
            continue
        meta = view.meta(source)
        if meta is None and spec.on_source_missing == "Keep":
            yield Item(source.name, held, problem=missing_source(source))
        elif meta and overflowing and spec.selector.matches(meta.labels):
            yield Item(source.name, held, problem=resolved.problem)


def _disambiguated(view: Snapshot, objects: list[DesiredObject], target: Ref, consent: Ref) -> list[DesiredObject]:
    """`as` names one copy but several objects are exported. An existing copy stays current; none is created."""
    present = view.meta(target)
    held = Origin.of(present) if present else None
    incumbent = [desired for desired in objects if held and desired.origin and desired.origin.same_source(held)]
    problem = Outcome(
        Reason.AMBIGUOUS,
        f"spec.as names one copy, but several objects are exported to {target.namespace}. "
        "Remove spec.as, or set spec.export to an Export of a single object.",
    )
    return [*incumbent, DesiredObject(target, (consent,), problem=problem)]


def _not_exported(spec: ImportSpec, namespace: str) -> Outcome:
    """The same words whether the namespace, the Export or only the consent is missing."""
    what = f'Export "{spec.export}" of {spec.resource}' if spec.export else f"Export of {spec.resource}"
    message = f"{spec.from_} has no {what} that includes {namespace} now. Ask its owner for one."
    return Outcome(Reason.NOT_EXPORTED, message)
