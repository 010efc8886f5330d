"""Everything that crosses a namespace boundary in a `MemorySnapshot`, as the features and other tools declare it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress

from hedgerow.analysis.foreign import FOREIGN
from hedgerow.analysis.simulate import actions_in, planners_of
from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED
from hedgerow.features import registry
from hedgerow.features.contract import Copies, Feature, Finder
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.copies import CopyAction, Observed, Operation, desired_outcome
from hedgerow.model.crossing import Crossing, Way, sort_key
from hedgerow.model.decision import deny, unknown
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError

Wanted = Callable[[Way], bool]

_NOT_DESIRED = deny("No consent covers this copy any more.", "The operator deletes it.", Reason.NOT_EXPORTED)
_NOT_PLANNED = unknown(
    "Nothing keeps this copy current or withdraws it: its feature is off, or a consent cannot be read.",
    reason=Reason.WAITING,
)


def crossings(snapshot: MemorySnapshot, wanted: Wanted = lambda way: True) -> list[Crossing]:
    """Only the `wanted` ways are looked for, which may save planning every namespace."""
    copies = _copies(snapshot, _declared_copies(wanted), ())
    found = (*filter(_leaves_its_namespace, copies), *_found(snapshot, wanted))
    distinct = {(sort_key(crossing), crossing.is_active): crossing for crossing in found}
    return [distinct[key] for key in sorted(distinct)]


def holdings(snapshot: MemorySnapshot, resources: Collection[str]) -> Iterator[Crossing]:
    """Where the values of those resources are, or are about to be: also within one namespace."""
    yield from _copies(snapshot, _declared_copies(lambda way: way.carries_value), resources)
    yield from _found(snapshot, lambda way: way.carries_value)


def ways_of(feature: Feature) -> set[Way]:
    return {declared.way for declared in feature.crossings}


def inputs_of(snapshot: MemorySnapshot) -> list[Ref]:
    """The resources that crossings are found from."""
    settings, resources = snapshot.settings, [Namespace.resource]
    for feature in registry.enabled_features(settings):
        if feature.crossings:
            resources += (kind.resource for kind in feature.kinds)
    for planner in planners_of(snapshot):
        resources += (*planner.inputs, *planner.resources)
    for finder in _finders(snapshot):
        resources += finder.inputs(settings)
    return list(map(Ref, dict.fromkeys(resources)))


def source_of(copy: Ref, origin: Origin) -> Ref:
    return _declared_copies(lambda way: True)[origin.feature].source_of(copy, origin)


def _finders(snapshot: MemorySnapshot) -> list[Finder]:
    declared = (one for feature in registry.enabled_features(snapshot.settings) for one in feature.crossings)
    return [*(finder for finder in declared if isinstance(finder, Finder)), *FOREIGN]


def _found(snapshot: MemorySnapshot, wanted: Wanted) -> Iterator[Crossing]:
    for finder in _finders(snapshot):
        if wanted(finder.way):
            yield from finder.find(snapshot)


def _declared_copies(wanted: Wanted) -> dict[str, Copies]:
    """By label. A feature that is off leaves its copies where they are."""
    return {copies.label: copies for feature in registry.FEATURES for copies in feature.copies if wanted(copies.way)}


def _copies(snapshot: MemorySnapshot, declared: Mapping[str, Copies], resources: Collection[str]) -> Iterator[Crossing]:
    """Of those resources, or with none of all."""
    if not declared:
        return
    planners = [
        planner for planner in planners_of(snapshot) if not resources or set(resources) & set(planner.resources)
    ]
    accounted_for: set[Ref] = set()
    for namespace in snapshot.every(Namespace):
        with suppress(UndecodableError):  # the snapshot lists it as invalid, and the copies follow below
            for ref, objects, present, action in actions_in(snapshot, planners, namespace):
                if present and present.origin:
                    accounted_for.add(ref)
                yield from _planned_at(declared, ref, objects, present, action)
    for ref, body in snapshot.everything(*resources):
        label = (body["metadata"].get("labels") or {}).get(MANAGED, "")
        meta = snapshot.meta(ref) if label in declared and ref not in accounted_for else None
        origin = Origin.of(meta) if meta else None
        if origin:
            copies = declared[label]
            yield Crossing(copies.way, copies.source_of(ref, origin), ref, (), _NOT_PLANNED, _NOT_PLANNED.outcome)


def _planned_at(
    declared: Mapping[str, Copies],
    ref: Ref,
    objects: Iterable[DesiredObject],
    present: Observed | None,
    action: CopyAction,
) -> Iterator[Crossing]:
    held = present.origin if present else None
    if held and held.feature in declared and action.operation is Operation.DELETE:
        copies = declared[held.feature]
        yield Crossing(copies.way, copies.source_of(ref, held), ref, (), _NOT_DESIRED, _NOT_DESIRED.outcome)
    for desired in objects:
        if desired.origin and desired.origin.feature in declared:
            copies = declared[desired.origin.feature]
            outcome, is_there = desired_outcome(desired, present, action)
            yield Crossing(
                copies.way,
                copies.source_of(ref, desired.origin),
                ref,
                desired.consents,
                desired.because,
                outcome,
                is_active=is_there,
                is_outdated=is_there and held != desired.origin,
                digest=desired.content.digest if desired.content else b"",
            )


def _leaves_its_namespace(copy: Crossing) -> bool:
    """What a GlobalBundle last published is kept beside its sources, on no consent."""
    is_record = not (copy.source.namespace or copy.consents) and copy.because not in (_NOT_DESIRED, _NOT_PLANNED)
    return copy.source.namespace != copy.target.namespace and not is_record
