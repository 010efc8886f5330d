"""Which copies belong in a namespace: those that it imports and their owner exports to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.sharing import ClusterImport, Export, Import, ImportSpec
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
    is_shared,
    not_exported,
    reaches,
    shared_resources,
)
from hedgerow.features.sharing.exports import Item, ResolvedExport, feature_of, missing_source, resolve_export
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.problem import PENDING, Outcome, UndecodableError
from hedgerow.model.snapshot import Snapshot, usually

# A namespace is planned in one go, so what it accepts is limited.
MOST_OFFERS = 5000
_MOST_TRACKED = 32  # with more Exports from one owner, a receiver depends on them as a whole
_TOO_MANY = Outcome(
    Reason.TOO_LARGE,
    f"Some copies are not made: this namespace accepts more than {MOST_OFFERS:,}, counted once for each Import and "
    "Export. Those that exist stay current. Set spec.export in its Imports, or share less.",
)
_UNKNOWN = Outcome(
    Reason.FORBIDDEN,
    "Nothing is written: this namespace is chosen by a label that is no longer protected, or one of its "
    "ancestors is missing. The status of the Export, ClusterImport or SubNamespace says how to mend that.",
)


class _Imports(NamedTuple):
    distinct: list[ImportState]
    same_as: Mapping[Ref, Ref]  # an Import that repeats an earlier one is planned once, under that one's name


_NO_IMPORTS = _Imports([], {})


def plan(view: Snapshot, namespace: Namespace) -> list[DesiredObject]:
    return _Receiver(view, namespace.metadata).objects()


def planned_as(view: Snapshot, consent: Ref) -> Ref:
    """The Import whose copies are also this one's."""
    return view.derive(_repeats, consent.namespace).get(consent, consent) if consent.namespace else consent


def _repeats(view: Snapshot, namespace: str) -> Mapping[Ref, Ref]:
    return view.derive(_imports, Import, namespace).same_as


@usually(_NO_IMPORTS)
def _imports(view: Snapshot, kind: type[Import | ClusterImport], namespace: str) -> _Imports:
    distinct, same_as, firsts = [], {}, dict[ImportSpec, Ref]()
    for name in sorted(meta.name for meta in view.metas(kind.resource, namespace)):
        state = import_state(view, kind, namespace, name)
        is_plain = kind is Import and state.decision.allowed and not (state.spec and state.spec.pod_selector)
        if (
            is_plain
            and state.spec
            and (first := firsts.setdefault(replace(state.spec, reason=""), state.ref)) != state.ref
        ):
            same_as[state.ref] = first
        else:
            distinct.append(state)
    return _Imports(distinct, same_as) if distinct else _NO_IMPORTS


def cluster_import_states(view: Snapshot) -> list[ImportState]:
    """Call it through `derive`."""
    return _imports(view, ClusterImport, "").distinct


def _exports(view: Snapshot, namespace: str, resource: str | None) -> dict[Ref, ExportState]:
    """The Exports of that resource, or with None those for descendants. Undecodable ones are included."""
    return {
        ref: state
        for ref, state in view.derive(export_states, namespace).items()
        if state.spec is None or (state.spec.resource == resource if resource else state.spec.to_descendants)
    }


def _resolved(view: Snapshot, namespace: str, resource: str | None) -> dict[Ref, ResolvedExport | Outcome | None]:
    return {ref: view.derive_soon(resolve_export, *ref[1:]) for ref in view.derive(_exports, namespace, resource)}


class _Intake(NamedTuple):
    """What comes in through one Import, or from one ancestor."""

    owner: str
    exports: Mapping[Ref, Decision]  # those that reach the receiver, or may
    reporter: Ref
    spec: ImportSpec | None = None  # None: by descent
    accepted: Decision | None = None  # the Import's side


class _Receiver:
    def __init__(self, view: Snapshot, here: Meta) -> None:
        self._view = view
        self._here = here
        self._reaching: dict[tuple[str, str | None], dict[Ref, Decision]] = {}
        self._resolved: dict[Ref, ResolvedExport | Outcome | None] = {}
        self._sizes: dict[object, int] = {}

    def objects(self) -> list[DesiredObject]:
        view, objects, room = self._view, list[DesiredObject](), MOST_OFFERS
        left_out: list[_Intake] = []
        imports = (
            *cluster_imports_for(view, self._here, cluster_import_states),
            *view.derive(_imports, Import, self._here.name).distinct,
        )
        accepted = [
            (each, decision) for each in imports if not (decision := import_accepts(view, each, self._here)).denied
        ]
        for intake in self._intakes(accepted):
            if (size := self._size(intake) if intake.reporter.namespace else 0) <= room:
                room -= size
                objects += self._taken_in(intake)
            else:
                left_out.append(intake)
        for state in [each for each, _ in accepted if each.spec is None][:1]:
            objects += self._kept_for_undecodable_import(state.ref)
        return objects + self._existing_under(left_out, objects) if left_out else objects

    def _intakes(self, imports: Iterable[tuple[ImportState, Decision]]) -> Iterator[_Intake]:
        view, here = self._view, self._here
        for (consent, spec, _), accepted in imports:
            if spec is None or not is_shared(view.settings, spec.resource).allowed:
                continue
            if spec.export:
                named = Ref(Export.resource, spec.from_, spec.export)
                decision = export_reaches(view, named, here, Route.IMPORT)
                exports = {} if decision.denied else {named: decision}
            else:
                exports = self._reaching_from(spec.from_, spec.resource)
            yield _Intake(spec.from_, exports, consent, spec, accepted)
        line = ancestry(view, here)
        for ancestor in line.names:
            yield _Intake(ancestor, self._reaching_from(ancestor, None), subnamespace_of(here.name, line))

    def _reaching_from(self, owner: str, resource: str | None) -> dict[Ref, Decision]:
        if (found := self._reaching.get((owner, resource))) is None:
            view, route = self._view, Route.IMPORT if resource else Route.DESCENT
            states = exports_for(view, self._here, _exports, owner, resource)
            decided = ((ref, reaches(view, ref, state, self._here, route)) for ref, state in states)
            found = self._reaching[owner, resource] = {ref: each for ref, each in decided if not each.denied}
            if len(found) > _MOST_TRACKED:
                self._resolved |= view.derive(_resolved, owner, resource)
        return found

    def _resolve(self, export: Ref) -> ResolvedExport | Outcome | None:
        if export not in self._resolved:
            self._resolved[export] = self._view.derive_soon(resolve_export, export.namespace, export.name)
        return self._resolved[export]

    def _size(self, intake: _Intake) -> int:
        key = intake.owner, intake.spec and (intake.spec.resource, intake.spec.export)
        if key not in self._sizes:
            resolved = map(self._resolve, intake.exports)
            self._sizes[key] = sum(len(each.items) or 1 if isinstance(each, ResolvedExport) else 1 for each in resolved)
        return self._sizes[key]

    def _taken_in(self, intake: _Intake) -> list[DesiredObject]:
        objects = [each for export in intake.exports for each in self._through(intake, export)]
        spec, here = intake.spec, self._here.name
        if spec and not objects:
            return [DesiredObject(Ref(spec.resource, here), (intake.reporter,), problem=not_exported(spec, here))]
        if spec and spec.as_ and len({desired.origin.source for desired in objects if desired.origin}) > 1:
            return _disambiguated(self._view, objects, Ref(spec.resource, here, spec.as_), intake.reporter)
        return objects

    def _through(self, intake: _Intake, export: Ref, only: Collection[str] | None = None) -> Iterator[DesiredObject]:
        because, spec = intake.exports[export], intake.spec
        if spec is None or intake.accepted is None:
            return (
                _awaited_by(intake.reporter, each) for each in self._exported(export, because, (export,), None, only)
            )
        objects = self._exported(export, because & intake.accepted, _consents(intake.reporter, export), spec.as_, only)
        return (each for each in objects if each.target.resource in (spec.resource, ""))

    def _exported(
        self,
        export: Ref,
        because: Decision,
        consents: tuple[Ref, ...],
        rename: str | None,
        only: Collection[str] | None = None,
    ) -> Iterable[DesiredObject]:
        """`only` has the sources to consider, by path."""
        resolved, here = self._resolve(export), self._here.name
        if not isinstance(resolved, ResolvedExport):  # it is not resolved yet, or cannot be decoded
            problem, copies = resolved or because.outcome, self._copies.get(export, ())
            kept = [
                DesiredObject(target, consents, held, problem=problem)
                for target, held in copies
                if only is None or held.source in only
            ]
            return [*kept, DesiredObject(Ref("", here), consents, problem=PENDING)] if resolved else kept
        resource = resolved.spec.resource
        objects = [
            DesiredObject(
                Ref(resource, here, rename or item.name), consents, item.origin, item.content, item.problem, because
            )
            for item in (*resolved.items, *self._kept(resolved, rename))
            if only is None or (item.origin and item.origin.source in only)
        ]
        if resolved.problem:
            objects.append(DesiredObject(Ref(resource, here), consents, problem=resolved.problem))
        return objects if because.allowed else _left_as_they_are(self._view, objects, because)

    def _existing_under(self, intakes: list[_Intake], planned: list[DesiredObject]) -> list[DesiredObject]:
        """Plans the copies that exist and are not planned yet, each through the first intake that covers it."""
        by_terms: dict[tuple[str, str | None, str | None], list[int]] = {}
        for number, each in enumerate(intakes):
            terms = (each.spec.export, each.spec.as_) if each.spec else (None, None)
            by_terms.setdefault((each.owner, *terms), []).append(number)
        covered = {(each.target, each.origin.source) for each in planned if each.origin}
        sources: dict[tuple[int, Ref], set[str]] = {}
        for export, copies in self._copies.items():
            for target, held in (copy for copy in copies if (copy[0], copy[1].source) not in covered):
                renames = (target.name, None) if held.source == f"{export.namespace}/{target.name}" else (target.name,)
                keys = product((export.namespace,), (export.name, None), renames)
                numbers = (number for key in keys for number in by_terms.get(key, ()))
                for number in [number for number in numbers if export in intakes[number].exports][:1]:
                    sources.setdefault((number, export), set()).add(held.source)
        objects = [
            each for (number, export), only in sources.items() for each in self._through(intakes[number], export, only)
        ]
        nowhere = (
            Ref(intake.spec.resource if intake.spec else Namespace.resource, self._here.name) for intake in intakes
        )
        return objects + [
            DesiredObject(at, (each.reporter,), problem=_TOO_MANY) for at, each in zip(nowhere, intakes, strict=True)
        ]

    def _kept_for_undecodable_import(self, consent: Ref) -> Iterator[DesiredObject]:
        """Any copy here may be that Import's, so all are kept unless their Export was revoked or narrowed."""
        for export, copies in self._copies.items():
            if not (decision := export_reaches(self._view, export, self._here, Route.IMPORT)).denied:
                for target, held in copies:
                    offered = self._exported(export, decision, (consent,), target.name, {held.source})
                    if any(each.origin == held for each in offered):
                        yield DesiredObject(
                            target, (consent,), held, problem=UndecodableError(consent.resource).outcome
                        )

    @cached_property
    def _copies(self) -> dict[Ref, list[tuple[Ref, Origin]]]:
        """By the Export that each was made under. Reading it makes the plan depend on every copy."""
        view, here, found = self._view, self._here.name, dict[Ref, list[tuple[Ref, Origin]]]()
        for resource in shared_resources(view.settings):
            feature = feature_of(resource, view.settings)
            for meta in view.metas(resource, here):
                if (held := Origin.of(meta)) and held.feature == feature:
                    export = Ref(Export.resource, held.namespace, held.spec_hash.partition("#")[0])
                    found.setdefault(export, []).append((Ref(resource, here, meta.name), held))
        return found

    def _kept(self, resolved: ResolvedExport, rename: str | None) -> Iterator[Item]:
        """A selector does not name its sources, so the copies to keep are found by their spec hash."""
        spec = resolved.spec
        if spec.selector is None or not (resolved.is_overflowing or spec.on_source_missing == "Keep"):
            return
        for copy, held in self._copies.get(resolved.ref, ()):
            source = Ref(spec.resource, resolved.ref.namespace, held.source.partition("/")[2])
            if (held.spec_hash, copy.resource, copy.name) != (resolved.spec_hash, spec.resource, rename or source.name):
                continue
            meta = self._view.meta(source)
            if meta is None and spec.on_source_missing == "Keep":
                yield Item(source.name, held, problem=missing_source(source))
            elif meta and resolved.is_overflowing and spec.selector.matches(meta.labels):
                yield Item(source.name, held, problem=resolved.problem)


@lru_cache(maxsize=64)
def _consents(*consents: Ref) -> tuple[Ref, ...]:
    """One tuple for all the receivers of a ClusterImport."""
    return consents


def _left_as_they_are(view: Snapshot, objects: list[DesiredObject], because: Decision) -> Iterator[DesiredObject]:
    """Keeps the copies that are there, and says nothing about other sources, not even their names."""
    problem = because.outcome if because.reason in (Reason.FROZEN, Reason.WAITING) else _UNKNOWN
    for desired in objects:
        present = view.meta(desired.target) if desired.origin else None
        if present and Origin.of(present):
            yield replace(desired, content=None, problem=problem)
        else:
            yield DesiredObject(desired.target._replace(name=""), desired.consents, problem=problem)


def _awaited_by(subns: Ref, desired: DesiredObject) -> DesiredObject:
    """Makes the SubNamespace's readiness wait for this copy, unless the Export itself has a problem."""
    return replace(desired, consents=(subns, *desired.consents)) if desired.problem in (None, PENDING) else desired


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
