"""Resolves an Export to its source objects, once however many namespaces receive it."""

from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import MOST_OBJECTS_PER_EXPORT, Export, ExportSpec
from hedgerow.authz.exports import export_state
from hedgerow.features.sharing.sources import copy_of
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import Content, Origin, fingerprint
from hedgerow.model.problem import Outcome
from hedgerow.model.selection import shareable_labels
from hedgerow.model.snapshot import Snapshot

FEATURE = "sharing"


class Item(NamedTuple):
    """One source object."""

    name: str
    origin: Origin | None  # None: a copy of it must not stay
    content: Content | None = None
    problem: Outcome | None = None
    size: int = 0


class ResolvedExport(NamedTuple):
    ref: Ref
    spec: ExportSpec
    spec_hash: str
    items: tuple[Item, ...]
    problem: Outcome | None = None  # with the selector as a whole

    @property
    def is_overflowing(self) -> bool:
        """It selects too much to be read, so its copies stay as they are."""
        return self.problem is not None and self.problem.reason in (Reason.TOO_LARGE, Reason.LIMIT_EXCEEDED)


def feature_of(resource: str, settings: Settings) -> str:
    """Proxies are a feature of their own, so that no change of settings turns one into a full copy."""
    return PROXY if resource in proxy_resources(settings) else FEATURE


def resolve_export(view: Snapshot, namespace: str, name: str) -> ResolvedExport | None:
    """None if there is no such consent to a copy, or it has ended. Call it through `derive_soon`."""
    spec, in_force = view.derive(export_state, namespace, name)
    if spec is None or spec.mode != "Copy" or in_force.denied:
        return None
    resolved = ResolvedExport(Ref(Export.resource, namespace, name), spec, f"{name}#{_spec_hash(spec)}", ())
    shaping = replace(spec, selector=None, to=NamespaceSet())  # so that one change hashes one source

    def item(source: str) -> Item:
        ref = Ref(spec.resource, namespace, source)
        origin = Origin(feature_of(spec.resource, view.settings), ref.path, resolved.spec_hash)
        found = view.derive_soon(_item, ref, shaping, origin)
        return Item(source, origin, problem=found) if isinstance(found, Outcome) else found

    if spec.selector is None:
        return resolved._replace(items=(item(spec.name or ""),))
    names = view.derive(shareable_labels, spec.resource, namespace).select(spec.selector)
    if len(names) > MOST_OBJECTS_PER_EXPORT:
        message = (
            f"The selector of Export {namespace}/{name} matches {len(names)} objects, and the limit is "
            f"{MOST_OBJECTS_PER_EXPORT}. Copies are not updated until it is narrowed or split."
        )
        return resolved._replace(problem=Outcome(Reason.TOO_LARGE, message))
    if not names:
        message = f"No {spec.resource} match the selector of Export {namespace}/{name}. Create or label one."
        return resolved._replace(problem=Outcome(Reason.SOURCE_NOT_FOUND, message))
    if no_room := view.claim(namespace, len(names)):
        return resolved._replace(problem=no_room)
    return resolved._replace(items=tuple(map(item, sorted(names))))


def missing_source(source: Ref) -> Outcome:
    return Outcome(Reason.SOURCE_NOT_FOUND, f"{source} does not exist. It is copied once its owner creates it.")


def _spec_hash(spec: ExportSpec) -> str:
    """A hash, stored on copies, that changes whenever an old copy might hold more than the Export now shares."""
    selector = spec.selector and (
        spec.selector.match_labels,
        [(each.key, each.operator, each.values) for each in spec.selector.match_expressions],
    )
    keys = sorted((key.key, key.target) for key in spec.keys)
    return fingerprint((selector, keys, sorted(spec.copy_labels), sorted(spec.copy_annotations)))


def _item(view: Snapshot, source: Ref, spec: ExportSpec, origin: Origin) -> Item:
    name, size = source.name, 0
    if view.meta(source) is None:
        copy: Content | Outcome = missing_source(source)
    else:
        body, size = view.body(source), view.size(source)
        if isinstance(body, Outcome):
            return Item(name, origin, problem=body, size=size)
        copy = copy_of(source, body, spec, origin, proxy_resources(view.settings).get(source.resource))
    if isinstance(copy, Content):
        return Item(name, origin, copy, size=size)
    keep = spec.on_source_missing == "Keep" and copy.reason is not Reason.FORBIDDEN
    return Item(name, origin if keep else None, problem=copy, size=size)
