"""The certificates that one source of a bundle holds."""

import base64
from collections.abc import Iterable
from functools import cache

import certifi

from hedgerow.api.kind import Reason
from hedgerow.api.trust import MOST_OBJECTS_PER_SOURCE, TRUST_MANAGER, ObjectSource, Source
from hedgerow.features.trust.certificate import Certificate
from hedgerow.features.trust.scanner import Unreadable, scan
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot

FEATURE = "trust"
MISSING = (Reason.SOURCE_NOT_FOUND, Reason.KEY_NOT_FOUND)

Found = tuple[Certificate, ...] | Outcome
PUBLIC_ROOTS_VERSION = f"certifi-{certifi.__version__}"


def joined(parts: Iterable[Found]) -> Found:
    """All of them, or the first problem. Every part is looked at, so that all sources load at once."""
    found = list(parts)
    problems = [each for each in found if isinstance(each, Outcome)]
    if problems:
        return PENDING if PENDING in problems else problems[0]
    return tuple(certificate for each in found if not isinstance(each, Outcome) for certificate in each)


def unless_optional(found: Found, optional: bool) -> Found:
    return () if optional and isinstance(found, Outcome) and found.reason in MISSING else found


def read_source(view: Snapshot, source: Source, namespace: str, own: Origin) -> Found:
    if source.in_line is not None:
        return view.derive(_in_line, source.in_line)
    if source.objects is None:
        return public_roots() if source.use_default_cas else ()
    resource, chosen = source.objects
    optional = source.optional or chosen.optional
    if chosen.selector is None:
        return unless_optional(_named(view, Ref(resource, namespace, chosen.name or ""), chosen, own), optional)
    metas = view.metas(resource, namespace)
    names = sorted(meta.name for meta in metas if chosen.selector.matches(meta.labels) and not _is_output(meta, own))
    if len(names) > MOST_OBJECTS_PER_SOURCE:
        message = f"A selector matches {len(names)} {resource}; the limit is {MOST_OBJECTS_PER_SOURCE}."
        return Outcome(Reason.TOO_LARGE, message)
    return joined(
        unless_optional(view.derive(_in_object, Ref(resource, namespace, name), chosen.key), optional) for name in names
    )


def read_trust_manager_bundle(view: Snapshot, namespace: str, name: str) -> Found:
    ref = Ref("configmaps", namespace, name)
    meta = view.meta(ref)
    if meta is None or meta.labels.get(f"{TRUST_MANAGER}/bundle") != name:
        message = (
            f"No trust-manager Bundle {name} has written a ConfigMap into {namespace}. Check its namespaceSelector."
        )
        return Outcome(Reason.SOURCE_NOT_FOUND, message)
    return view.derive(_in_object, ref, None, ("data",))  # its key stores are in binaryData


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


def _named(view: Snapshot, ref: Ref, chosen: ObjectSource, own: Origin) -> Found:
    meta = view.meta(ref)
    if meta and _is_output(meta, own):
        message = f"{ref} is the target of this or another bundle here. Use its sources instead."
        return Outcome(Reason.INVALID_SOURCE, message)
    return view.derive(_in_object, ref, chosen.key)


def _in_line(view: Snapshot, text: str) -> Found:
    return scanned(text.encode(), "inLine")


def _in_object(view: Snapshot, ref: Ref, key: str | None, fields: tuple[str, ...] = ("data", "binaryData")) -> Found:
    if view.meta(ref) is None:
        return Outcome(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. Create it, or mark the source optional.")
    body = view.body(ref)
    if isinstance(body, Outcome):
        return body
    values = values_of(body, fields)
    if key is not None and key not in values:
        return Outcome(Reason.KEY_NOT_FOUND, f"{ref} has no key {key}. Add it, or mark the source optional.")
    return joined(scanned(values[each], f"{ref}, key {each}") for each in ([key] if key else sorted(values)))


def scanned(data: bytes, where: str) -> Found:
    try:
        return tuple(scan(data)) or Outcome(Reason.INVALID_SOURCE, f"{where}: it is empty.")
    except Unreadable as error:
        return Outcome(Reason.INVALID_SOURCE, f"{where}: {error}.")


@cache
def public_roots() -> tuple[Certificate, ...]:
    return tuple(scan(certifi.contents().encode()))
