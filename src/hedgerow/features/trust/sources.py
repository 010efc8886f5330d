"""The certificates that one source of a bundle holds."""

import base64
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial

import certifi

from hedgerow.api.kind import Reason
from hedgerow.api.labels import BUNDLE_TARGET
from hedgerow.api.selectors import Selector
from hedgerow.api.trust import GLOBAL_ORIGIN, MOST_OBJECTS_PER_SOURCE, TRUST_MANAGER, BundleSource, ObjectSource
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.scanner import UnreadablePem, scan
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.selection import labels_but_for_outputs
from hedgerow.model.snapshot import R, Snapshot

FEATURE = BUNDLE_TARGET
MOST_CERTIFICATES = 20_000  # with repeats; one object holds some 2,500
_SCANNED_AT_ONCE = 16 << 10  # bytes; more goes to a worker thread
MISSING = (Reason.SOURCE_NOT_FOUND, Reason.KEY_NOT_FOUND)

Found = tuple[Certificate, ...] | Outcome
PUBLIC_ROOTS_VERSION = f"certifi-{certifi.__version__}"


def joined(parts: Iterable[Found]) -> Found:
    """All of them, or the first problem. Every part is looked at, so that all sources load at once."""
    found = list({id(part): part for part in parts}.values())
    problems = [each for each in found if isinstance(each, Outcome)]
    if problems:
        return PENDING if PENDING in problems else problems[0]
    if (count := sum(map(len, found))) > MOST_CERTIFICATES:
        message = f"The sources hold {count:,} certificates; the limit is {MOST_CERTIFICATES:,}. Split the bundle."
        return Outcome(Reason.TOO_LARGE, message)
    return tuple(certificate for each in found if not isinstance(each, Outcome) for certificate in each)


def unless_optional(found: Found, optional: bool) -> Found:
    return () if optional and isinstance(found, Outcome) and found.reason in MISSING else found


def read_source(view: Snapshot, source: BundleSource, namespace: str, own: Origin, read: set[Ref]) -> Found:
    """Adds the objects that it reads to `read`."""
    if source.in_line is not None:
        return view.derive_soon(_in_line, namespace, source.in_line)
    if source.objects is None:
        return view.compute("", PUBLIC_ROOTS_VERSION, public_roots) if source.use_default_cas else ()
    resource, chosen = source.objects
    optional = source.optional or chosen.optional
    if chosen.selector is None:
        return unless_optional(_named(view, Ref(resource, namespace, chosen.name or ""), chosen, own, read), optional)
    names = _selected(view, resource, namespace, chosen.selector, own)
    if len(names) > MOST_OBJECTS_PER_SOURCE:
        message = f"A selector matches {len(names)} {resource}; the limit is {MOST_OBJECTS_PER_SOURCE}."
        return Outcome(Reason.TOO_LARGE, message)
    if no_room := view.claim(namespace, len(names)):
        return no_room
    read.update(refs := [Ref(resource, namespace, name) for name in names])
    return joined(unless_optional(view.derive_soon(_in_object, ref, chosen.key), optional) for ref in refs)


def _selected(view: Snapshot, resource: str, namespace: str, selector: Selector, own: Origin) -> list[str]:
    names = view.derive(labels_but_for_outputs, resource, namespace).select(selector)
    if own.namespace == GLOBAL_ORIGIN:
        names -= {meta.name for meta in view.metas(resource, namespace) if _is_output(meta, own)}
    return sorted(names)


def read_trust_manager_bundle(view: Snapshot, namespace: str, name: str) -> Found:
    ref = Ref("configmaps", namespace, name)
    meta = view.meta(ref)
    if meta is None or meta.labels.get(f"{TRUST_MANAGER}/bundle") != name:
        message = (
            f"No trust-manager Bundle {name} has written a ConfigMap into {namespace}. Check its namespaceSelector."
        )
        return Outcome(Reason.SOURCE_NOT_FOUND, message)
    return view.derive_soon(_in_object, ref, None, ("data",))  # its key stores are in binaryData


def values_of(body: Json, fields: Iterable[str] = ("data", "binaryData")) -> dict[str, bytes]:
    return {
        key: value.encode() if field == "data" and body["kind"] == "ConfigMap" else base64.b64decode(value or "")
        for field in fields
        for key, value in body.get(field, {}).items()
    }


def _is_output(meta: Meta, own: Origin) -> bool:
    """A bundle's own target, or any NamespacedBundle's: two of them could keep each other's certificates alive."""
    held = Origin.of(meta)
    return held is not None and (held.same_source(own) or (held.feature, held.namespace) == (FEATURE, meta.namespace))


def _named(view: Snapshot, ref: Ref, chosen: ObjectSource, own: Origin, read: set[Ref]) -> Found:
    meta = view.meta(ref)
    if meta and _is_output(meta, own):
        message = f"{ref} is the target of this or another bundle here. Use its sources instead."
        return Outcome(Reason.INVALID_SOURCE, message)
    read.add(ref)
    return view.derive_soon(_in_object, ref, chosen.key)


def _in_line(view: Snapshot, namespace: str, text: str) -> Found:
    return soon(view, namespace, ("inLine", namespace, text), len(text), lambda: scanned(text.encode(), "inLine"))


def soon(view: Snapshot, namespace: str, key: Hashable, size: int, scanning: Callable[[], R]) -> R | Outcome:
    return scanning() if size <= _SCANNED_AT_ONCE else view.compute(namespace, key, scanning)


def _in_object(view: Snapshot, ref: Ref, key: str | None, fields: tuple[str, ...] = ("data", "binaryData")) -> Found:
    if view.meta(ref) is None:
        return Outcome(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. Create it, or mark the source optional.")
    body = view.body(ref)
    if isinstance(body, Outcome):
        return body
    job = partial(_in_body, ref, body, key, fields)
    return soon(view, ref.namespace, (ref, body["metadata"].get("resourceVersion"), key, fields), view.size(ref), job)


def _in_body(ref: Ref, body: Json, key: str | None, fields: tuple[str, ...]) -> Found:
    values = values_of(body, fields)
    if key is not None and key not in values:
        return Outcome(Reason.KEY_NOT_FOUND, f"{ref} has no key {key}. Add it, or mark the source optional.")
    return joined(scanned(values[each], f"{ref}, key {each}") for each in ([key] if key else sorted(values)))


def scanned(data: bytes, where: str) -> Found:
    try:
        return tuple(scan(data))
    except UnreadablePem as error:
        return Outcome(Reason.INVALID_SOURCE, f"{where}: {error}.")


@cache
def public_roots() -> tuple[Certificate, ...]:
    return tuple(scan(certifi.contents().encode()))
