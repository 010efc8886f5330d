"""Where a value is besides its own object, and to whom it is offered. It needs no Secret's content."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.analysis.crossings import holdings
from hedgerow.analysis.foreign import FOREIGN_COPY
from hedgerow.analysis.who.paths import WHOLE, AccessRoute, Attains, Goal, Part, PathStep, named
from hedgerow.api.kind import Reason
from hedgerow.api.labels import DEPTH_SUFFIX, GROUP, MANAGED, PARENT
from hedgerow.api.references import NAMESPACES
from hedgerow.api.selectors import NamespaceSet, Selector
from hedgerow.api.sharing import Export
from hedgerow.api.trust import GlobalBundle, NamespacedBundle
from hedgerow.authz import exports as consent
from hedgerow.authz.bundles import bundle_reaches
from hedgerow.authz.namespaces import candidates, is_protected
from hedgerow.authz.tree import may_place_below, may_take_name
from hedgerow.features.sharing.explain import exports_of
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.crossing import Crossing
from hedgerow.model.hierarchy import levels_below
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError
from hedgerow.model.selection import LabelIndex
from hedgerow.model.workloads import USABLE

_CERTIFICATES = Part(certificates_only=True)
_FEW = 16  # so many namespaces are tried sooner than an Export's receivers are looked up


class HeldCopy(NamedTuple):
    """An object that holds the value of another, or part of it. A bundle counts as one, on the way to its targets."""

    source: Ref
    target: Ref
    route: AccessRoute
    consents: tuple[Ref, ...] = ()
    part: Part = WHOLE
    is_placed: bool = True
    by_other_tool: str = ""

    @property
    def step(self) -> PathStep:
        if self.route is AccessRoute.BUNDLE:
            is_target = self.target.resource in USABLE
            words = f"{named(self.target)} {'is written by' if is_target else 'reads'} {named(self.source)}"
        else:
            what = f"{self.by_other_tool}'s copy" if self.by_other_tool else "a copy"
            what = "inherited from" if self.route is AccessRoute.INHERITED else f"{what} of"
            words = f"{self.target} {'is' if self.is_placed else 'is about to be'} {what} {self.source}"
        return PathStep(self.route, words, object=self.target, consents=self.consents)


class Entry(NamedTuple):
    """Whoever attains the goal has that part of the value, by these steps."""

    goal: Goal
    steps: tuple[PathStep, ...]
    part: Part = WHOLE
    is_read_only: bool = False

    def as_json(self) -> Json:
        first = self.steps[0]
        is_offer = self.goal.attains is not Attains.OBJECT
        where = {"namespace": self.goal.namespace} if is_offer else {"object": Ref(*self.goal[:3])._asdict()}
        consents = [each._asdict() for each in first.consents]
        return {**where, "text": first.text, "consents": consents, **self.part.as_json()}


class Holders:
    def __init__(self, snapshot: MemorySnapshot) -> None:
        self._snapshot = snapshot
        self._copies: dict[Ref, dict[Ref, HeldCopy]] = {}
        self._source: dict[Ref, HeldCopy] = {}
        for copy in (*_copies(snapshot), *_reported(snapshot), *_into_bundles(snapshot)):
            self._copies.setdefault(copy.source, {}).setdefault(copy.target, copy)
            if copy.route is not AccessRoute.BUNDLE:
                self._source.setdefault(copy.target, copy)

    def shared(self, resource: str) -> list[Ref]:
        """The objects that are copied, bundled or exported, and are no copies themselves."""
        found = {ref for ref in self._copies if ref.resource == resource}
        for export in (export for export in self._snapshot.every(Export) if export.spec.resource == resource):
            home, spec = export.metadata.namespace, export.spec
            found.update(_chosen(self._snapshot, Ref(resource, home, spec.name or ""), spec.selector))
        for home in {export.metadata.namespace for export in self._snapshot.every(Export) if _is_whole(export)}:
            found.update(Ref(resource, home, meta.name) for meta in self._snapshot.metas(resource, home))
        return sorted(found - self._source.keys())

    def entries(self, asked: Ref, within: Collection[str] | None = None) -> list[Entry]:
        """The object itself comes first. For a copy, its source and the other copies of the same keys follow.

        With `within`, offers to other namespaces are left out.
        """
        found, seen = [], {asked}
        keys = self._source[asked].part.keys if asked in self._source else ()
        pending: list[tuple[Ref, tuple[PathStep, ...], Part]] = [(asked, (), WHOLE)]
        for ref, steps, part in pending:
            if ref.resource in USABLE:
                meta = self._snapshot.meta(ref)
                is_read_only = MANAGED in meta.labels if meta else ref in self._source
                found.append(Entry(Goal(*ref), steps, part, is_read_only))
                for goal, step, offered in self._offers(ref, meta, within) if ref not in self._source else ():
                    if (both := _narrowed(part, offered, keys)) is not None:
                        found.append(Entry(goal, (step, *steps), both))
            if (up := self._source.get(ref)) and up.source not in seen:
                seen.add(up.source)
                step = up.step._replace(words=f"{up.source} is the source of {ref}", object=up.source)
                pending.append((up.source, (step, *steps), part))
            for copy in self._copies.get(ref, {}).values():
                if copy.target not in seen and (both := _narrowed(part, copy.part, keys)) is not None:
                    seen.add(copy.target)
                    pending.append((copy.target, (copy.step, *steps), both))
        return found

    def _offers(
        self, ref: Ref, meta: Meta | None, within: Collection[str] | None
    ) -> Iterator[tuple[Goal, PathStep, Part]]:
        if meta and consent.may_pass_on(ref, meta).denied:
            return
        taken = {(each, copy.target.namespace) for copy in self._copies.get(ref, {}).values() for each in copy.consents}
        with suppress(UndecodableError):  # the snapshot lists it as invalid
            whole = self._snapshot.derive(_whole_exports, ref.namespace)
            for export in (*exports_of(self._snapshot, ref, meta), *whole):
                for attains, namespace, words in _receivers(self._snapshot, export, within):
                    if attains is not Attains.IMPORT or (export.ref, namespace) not in taken:
                        step = PathStep(AccessRoute.OFFER, f"{ref} {words}", object=ref, consents=(export.ref,))
                        yield Goal(ref.resource, namespace, "", attains), step, _part_of(export)


def _is_whole(export: Export) -> bool:
    return export.spec.resource == NAMESPACES


def _whole_exports(snapshot: MemorySnapshot, namespace: str) -> list[Export]:
    return list(filter(_is_whole, snapshot.all(Export, namespace)))


def _narrowed(part: Part, further: Part, wanted: tuple[str, ...]) -> Part | None:
    """None if nothing of the `wanted` keys is left."""
    if part.certificates_only or further.certificates_only:
        return _CERTIFICATES
    keys = further.keys or part.keys
    if not (keys and wanted):
        return Part(keys=keys)
    common = tuple(key for key in keys if key in wanted)
    return None if not common else WHOLE if common == wanted else Part(keys=common)


def _part_of(export: Export) -> Part:
    return Part(keys=tuple(sorted({key.key for key in export.spec.keys})))


def _copies(snapshot: MemorySnapshot) -> Iterator[HeldCopy]:
    """Those that exist, with or without consent, and those that the operator is about to make."""
    for crossing in holdings(snapshot, USABLE):
        is_due = crossing.outcome.reason is Reason.PENDING and snapshot.meta(crossing.target) is None
        if crossing.is_active or is_due:
            yield _copy(snapshot, crossing)


def _copy(snapshot: MemorySnapshot, crossing: Crossing) -> HeldCopy:
    """A copy that no consent covers as it is may hold any key."""
    source, target, way = crossing.source, crossing.target, crossing.way
    is_placed = crossing.is_active or not snapshot.may_read(target)  # for all that the caller knows
    if way is FOREIGN_COPY:
        return HeldCopy(source, target, AccessRoute.COPY, by_other_tool=crossing.detail)
    if way.name in (AccessRoute.INHERITED, AccessRoute.BUNDLE):
        return HeldCopy(source, target, AccessRoute(way.name), is_placed=is_placed)
    consents = () if crossing.is_outdated else crossing.consents
    exports = (snapshot.get(Export, *consent[1:]) for consent in consents if consent.resource == Export.resource)
    part = next(map(_part_of, filter(None, exports)), WHOLE)
    return HeldCopy(source, target, AccessRoute.COPY, consents, part, is_placed)


def _reported(snapshot: MemorySnapshot) -> Iterator[HeldCopy]:
    """An Export's status names copies in namespaces that its reader may not see."""
    for export in (export for export in snapshot.every(Export) if export.spec.resource in USABLE):
        spec = export.spec
        for copy in export.status.copies:
            target = Ref(spec.resource, copy.namespace, copy.name)
            if copy.reason == Reason.PLACED and not snapshot.may_read(target) and not snapshot.raw(target):
                source = Ref(spec.resource, export.metadata.namespace, spec.name or copy.name)
                yield HeldCopy(source, target, AccessRoute.COPY, (export.ref,), _part_of(export))


def _into_bundles(snapshot: MemorySnapshot) -> Iterator[HeldCopy]:
    bundles: list[GlobalBundle | NamespacedBundle] = [*snapshot.every(GlobalBundle), *snapshot.every(NamespacedBundle)]
    included = {global_bundle.metadata.name: global_bundle for global_bundle in snapshot.every(GlobalBundle)}
    for bundle in bundles if snapshot.settings.trust.enabled else ():
        home = bundle.metadata.namespace or snapshot.settings.trust.namespace
        for source in bundle.spec.sources:
            read: list[Ref] = []
            if source.objects:
                resource, chosen = source.objects
                read = _chosen(snapshot, Ref(resource, home, chosen.name or ""), chosen.selector)
            elif name := source.trust_manager_bundle:
                read = [Ref("configmaps", home, name)]
            elif (reference := getattr(source, "bundle_ref", None)) and reference.group == GROUP:
                here, other = snapshot.meta(Ref(Namespace.resource, "", home)), included.get(reference.name)
                if other and bundle_reaches(other.spec.target, here or Meta(home)).allowed:
                    read = [other.ref]
            yield from (HeldCopy(each, bundle.ref, AccessRoute.BUNDLE, part=_CERTIFICATES) for each in read)


def _chosen(snapshot: MemorySnapshot, ref: Ref, selector: Selector | None) -> list[Ref]:
    if selector is None:
        return [ref]
    return [ref._replace(name=name) for name in sorted(snapshot.derive(_labels, *ref[:2]).select(selector))]


def _labels(snapshot: MemorySnapshot, resource: str, namespace: str) -> LabelIndex:
    return LabelIndex.of(snapshot.metas(resource, namespace))


def _receivers(
    snapshot: MemorySnapshot, export: Export, within: Collection[str] | None
) -> Iterator[tuple[Attains, str, str]]:
    """Each namespace from which the offer can be taken up, and how."""
    spec, home = export.spec, export.metadata.namespace
    by_reference = spec.mode == "Reference"
    route = consent.Route.REFERENCE if by_reference else consent.Route.IMPORT

    def is_reached(here: Meta) -> bool:
        return here.name != home and consent.export_reaches(snapshot, export.ref, here, route).allowed

    everyone = snapshot.derive(_namespaces)
    absent = [name for name in spec.to.names if name not in everyone]
    may_join = spec.to.selector if spec.to.allow_unprotected_labels and not by_reference else None
    if within is not None and (may_join or spec.to.all or len(within) <= _FEW):
        some = {name: everyone[name] for name in within if name in everyone}
    elif may_join:
        some = dict(everyone)
    else:
        below = (each for level in levels_below(snapshot, home) for each in level) if spec.to_descendants else ()
        possible = (*candidates(snapshot, spec.to), *below)
        some = {here.name: here for here in possible if within is None or here.name in within}
    some |= {name: Meta(name) for name in absent if not snapshot.may_read(Ref(Namespace.resource, "", name))}
    for name, here in sorted(some.items()):
        if is_reached(here) and by_reference:
            yield Attains.REFERENCE, name, f"may be referred to from {name}"
        elif is_reached(here):
            yield Attains.IMPORT, name, f"is offered to {name}"
        elif may_join and is_reached(_labelled_to_match(snapshot, here, may_join)):
            yield Attains.IMPORT_BY_LABEL, name, f"is offered to {name} if that gets labels which are not protected"
    if snapshot.settings.tree.enabled and not by_reference:
        unmade = [name for name in absent if name not in some]
        yield from ((Attains.IMPORT_BELOW, *child) for child in _new_children(snapshot, spec.to, unmade, is_reached))


def _new_children(
    snapshot: MemorySnapshot, chosen: NamespaceSet, unmade: list[str], is_reached: Callable[[Meta], bool]
) -> Iterator[tuple[str, str]]:
    """Each namespace below which a receiver can be created, and in what words."""
    for name in (each for each in unmade if is_reached(Meta(each))):
        for parent in _possible_parents(snapshot, name):
            yield parent, f"is offered to {name}, which can be created below {parent}"
    for top in filter(None, map(snapshot.derive(_namespaces).get, _tops(chosen))):
        child = Meta(f"{top.name}-*", labels={PARENT: top.name})  # no namespace has that name
        if not is_reached(top) and is_reached(child) and may_place_below(snapshot, child.name, top).allowed:
            yield top.name, f"is offered to any namespace that is created below {top.name}"


def _tops(chosen: NamespaceSet) -> list[str]:
    """The namespaces whose children it may select, whatever those are named."""
    found, selector = set(chosen.subtree_of), chosen.selector or Selector()
    found.update(key.removesuffix(DEPTH_SUFFIX) for key in selector.keys if key.endswith(DEPTH_SUFFIX))
    found.update(
        name for expression in selector.match_expressions if expression.key == PARENT for name in expression.values
    )
    return sorted(found | {name for key, name in selector.match_labels.items() if key == PARENT})


def _namespaces(snapshot: MemorySnapshot) -> dict[str, Meta]:
    return {namespace.metadata.name: namespace.metadata for namespace in snapshot.every(Namespace)}


def _possible_parents(snapshot: MemorySnapshot, name: str) -> Iterator[str]:
    everyone = snapshot.derive(_namespaces)
    prefixes = (name[:end] for end, character in enumerate(name) if character == "-")
    for parent in filter(None, map(everyone.get, prefixes if snapshot.settings.tree.require_prefix else everyone)):
        if may_take_name(snapshot, name, parent).allowed and may_place_below(snapshot, name, parent).allowed:
            yield parent.name


def _labelled_to_match(snapshot: MemorySnapshot, here: Meta, selector: Selector) -> Meta:
    """The namespace, with those of the selector's labels that are not protected set as it asks."""
    labels = dict(here.labels)
    for key in (each for each in selector.keys if not is_protected(each, snapshot.settings)):
        asked = [expression for expression in selector.match_expressions if expression.key == key]
        labels.pop(key, None)
        if key in selector.required_keys:
            listed = [value for each in asked for value in each.values]
            values = [selector.match_labels[key]] if key in selector.match_labels else [*listed, f"{listed}"]
            labels[key] = next((one for one in values if all(each.matches({key: one}) for each in asked)), "")
    return replace(here, labels=labels)
