"""Which copies belong in a namespace: those that it imports and their owner exports to it."""

from collections.abc import Iterator

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.sharing import ClusterImport, ClusterImportSpec, Export, Import, ImportSpec
from hedgerow.authz.namespaces import Membership, membership
from hedgerow.features.sharing.exports import (
    Item,
    ResolvedExport,
    export_names,
    feature_of,
    missing_source,
    not_shared,
    resolve_export,
)
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.desired import PENDING, DesiredObject, Origin, Outcome
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.snapshot import Snapshot

_UNKNOWN = Outcome(
    Reason.FORBIDDEN,
    "Nothing is written: this namespace is chosen by a label that is no longer protected, or one of its "
    "ancestors is missing. The status of the Export, ClusterImport or SubNamespace says how to mend that.",
)


def plan(view: Snapshot, namespace: Namespace) -> Iterator[DesiredObject]:
    here = namespace.metadata
    if here.name in view.settings.excluded_namespaces:
        return
    for local in view.all(Import, here.name):
        if not local.metadata.deletion_timestamp:
            yield from _imported(view, here, local.ref, local.spec, by_label=False)
    for consent, spec in view.derive(_cluster_imports):
        standing = membership(view, spec.namespaces, here)
        if standing is not Membership.OUT and spec.from_ != here.name:
            objects = _imported(view, here, consent, spec, by_label=spec.namespaces.goes_by_label)
            yield from objects if standing is Membership.IN else _frozen(view, objects)
    line = ancestry(view, here)
    for ancestor in line.names:
        for name in view.derive(_descending_exports, ancestor):
            resolved = view.derive(resolve_export, ancestor, name)
            if resolved and resolved.spec.to_descendants and here.name not in resolved.spec.to.except_:
                objects = _exported(view, resolved, here.name, None, None, by_label=True)
                subns = subnamespace_of(here.name, line)
                yield from (_awaited_by(subns, each) for each in objects) if line.whole else _frozen(view, objects)


def _descending_exports(view: Snapshot, namespace: str) -> list[str]:
    return sorted(each.metadata.name for each in view.all(Export, namespace) if each.spec.to_descendants)


def _awaited_by(subns: Ref, desired: DesiredObject) -> DesiredObject:
    """A SubNamespace is ready once such a copy is there, but the Export's own faults are not its business."""
    return replace(desired, consents=(subns, *desired.consents)) if desired.problem in (None, PENDING) else desired


def _cluster_imports(view: Snapshot) -> list[tuple[Ref, ClusterImportSpec]]:
    return [(each.ref, each.spec) for each in view.all(ClusterImport) if not each.metadata.deletion_timestamp]


def _imported(view: Snapshot, here: Meta, consent: Ref, spec: ImportSpec, by_label: bool) -> list[DesiredObject]:
    if not_shared(spec.resource, view.settings):
        return []
    objects: list[DesiredObject] = []
    for name in (spec.export,) if spec.export else view.derive(export_names, spec.from_, spec.resource):
        resolved = view.derive(resolve_export, spec.from_, name)
        if resolved and resolved.spec.resource == spec.resource:
            standing = membership(view, resolved.spec.to, here)
            if standing is not Membership.OUT:
                offered = _exported(
                    view, resolved, here.name, consent, spec.as_, by_label or resolved.spec.to.goes_by_label
                )
                objects += offered if standing is Membership.IN else _frozen(view, offered)
    if not objects:
        return [DesiredObject(Ref(spec.resource, here.name), (consent,), problem=_not_exported(spec, here.name))]
    if spec.as_ and len({desired.origin.source for desired in objects if desired.origin}) > 1:
        return _disambiguated(view, objects, Ref(spec.resource, here.name, spec.as_), consent)
    return objects


def _exported(
    view: Snapshot, resolved: ResolvedExport, namespace: str, import_ref: Ref | None, rename: str | None, by_label: bool
) -> list[DesiredObject]:
    resource, consents = resolved.spec.resource, (import_ref, resolved.grant) if import_ref else (resolved.grant,)
    objects = [
        DesiredObject(
            Ref(resource, namespace, rename or item.name),
            consents,
            item.origin,
            item.content,
            item.problem,
            resolved.grant,
            import_ref,
            by_label,
        )
        for item in (*resolved.items, *_kept(view, resolved, namespace, rename))
    ]
    if resolved.problem:
        objects.append(DesiredObject(Ref(resource, namespace), consents, problem=resolved.problem))
    return objects


def _kept(view: Snapshot, resolved: ResolvedExport, namespace: str, rename: str | None) -> Iterator[Item]:
    """A selector does not name its sources, so the copies that are to stay are found by their terms."""
    spec, owner = resolved.spec, resolved.grant.namespace
    overflowing = resolved.problem is not None and resolved.problem.reason is Reason.TOO_LARGE
    if spec.selector is None or not (overflowing or spec.on_source_missing == "Keep"):
        return
    feature = feature_of(spec.resource, view.settings)
    for copy in view.metas(spec.resource, namespace):
        held = Origin.of(copy)
        if held is None or (held.feature, held.namespace, held.spec_hash) != (feature, owner, resolved.terms):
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
    """`as` names one object and several are offered: the one that is there stays current, none is guessed."""
    present = view.meta(target)
    held = Origin.of(present) if present else None
    incumbent = [desired for desired in objects if held and desired.origin and desired.origin.same_source(held)]
    problem = Outcome(
        Reason.AMBIGUOUS,
        f"spec.as names one copy, but several objects are exported to {target.namespace}. "
        "Remove spec.as, or set spec.export to an Export of a single object.",
    )
    return [*incumbent, DesiredObject(target, (consent,), problem=problem)]


def _frozen(view: Snapshot, objects: list[DesiredObject]) -> Iterator[DesiredObject]:
    """Keeps the copies that are there, and says nothing about other sources, not even their names."""
    for desired in objects:
        present = view.meta(desired.target) if desired.origin else None
        if present and Origin.of(present):
            yield replace(desired, content=None, problem=_UNKNOWN)
        else:
            yield DesiredObject(desired.target._replace(name=""), desired.consents, problem=_UNKNOWN)


def _not_exported(spec: ImportSpec, namespace: str) -> Outcome:
    """The same words whether the namespace, the Export or only the consent is missing."""
    what = f'Export "{spec.export}" of {spec.resource}' if spec.export else f"Export of {spec.resource}"
    return Outcome(
        Reason.NOT_EXPORTED, f"{spec.from_} has no {what} that includes {namespace} now. Ask its owner for one."
    )
