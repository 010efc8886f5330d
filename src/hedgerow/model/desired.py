"""The objects that planners want in a namespace, and their outcomes."""

import hashlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import (
    BUNDLE_TARGET,
    CHANGED,
    CHANGED_KEYS,
    CHECKED,
    ENFORCED_KEYS,
    MANAGED,
    ORIGIN,
    PREFIX,
    PROXY,
    SHARE,
    SPEC_HASH,
)
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.decision import UNDECIDED, Decision
from hedgerow.model.problem import Outcome

_NOT_CONTENT = ("apiVersion", "kind", "metadata", "status")
_METADATA_CONTENT = ("labels", "annotations", "finalizers", "ownerReferences")
_STATE = {CHANGED, CHANGED_KEYS, SHARE, CHECKED}  # annotations that are no part of a copy's content
_PART_BYTES = 20
_canonical = msgspec.json.Encoder(order="sorted").encode


class Origin(NamedTuple):
    """What a copy's metadata records: the feature that wrote it, its source, and the spec hash."""

    feature: str
    source: str
    spec_hash: str = ""

    @classmethod
    def of(cls, meta: Meta) -> "Origin | None":
        if MANAGED not in meta.labels:
            return None
        annotations = meta.annotations
        return cls(meta.labels[MANAGED], annotations.get(ORIGIN, ""), annotations.get(SPEC_HASH, ""))

    @property
    def namespace(self) -> str:
        return self.source.partition("/")[0]

    def same_source(self, other: "Origin") -> bool:
        return self[:2] == other[:2]


def is_copy(meta: Meta) -> bool:
    """Whether Hedgerow wrote it. A NamespacedBundle's target does not count, so that its team may export it."""
    held = Origin.of(meta)
    return held is not None and (held.feature, held.namespace) != (BUNDLE_TARGET, meta.namespace)


class Content(msgspec.Struct, frozen=True):
    """A whole object but for its address. One instance serves every receiver. Two are equal if their digests are."""

    digest: bytes
    held: Json | Callable[[], Json]  # the body, or a slow way to make it again
    is_proxy: bool = False
    type: str = ""  # a Secret's, if `held` is its body

    def __repr__(self) -> str:
        return "Content(...)"  # may hold a Secret's values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self.digest == other.digest

    def __ne__(self, other: object) -> bool:
        return not self == other

    @classmethod
    def build(
        cls, origin: Origin, fields: Json, labels: Mapping[str, str], annotations: Mapping[str, str]
    ) -> "Content":
        hashed = {SPEC_HASH: origin.spec_hash} if origin.spec_hash else {}
        all_annotations = {**annotations, ORIGIN: origin.source, **hashed}
        metadata = {"labels": {**labels, MANAGED: origin.feature}, "annotations": all_annotations}
        body = {**fields_of(fields), "metadata": metadata}
        return cls(digest_of(body), body, _is_proxy(metadata), body.get("type", ""))

    @property
    def body(self) -> Json:
        return self.held() if callable(self.held) else self.held

    def covers(self, body: Json) -> bool:
        """Whether every entry of that object is also in this content."""

        def entries(whole: Json) -> set[bytes]:
            maps = (*fields_of(whole).values(), *(whole["metadata"].get(field) for field in ("labels", "annotations")))
            items = (item for each in maps if isinstance(each, dict) for item in each.items())
            return {_canonical(item) for item in items if item[0] not in (SPEC_HASH, CHANGED, CHANGED_KEYS)}

        return entries(body) <= entries(self.body)


def fields_of(body: Json) -> Json:
    """An object less its address, metadata and status. Empty fields are dropped, as the API server does."""
    return {key: value for key, value in body.items() if key not in _NOT_CONTENT and value not in (None, {}, [])}


def digest_of(body: Json) -> bytes:
    """Never store this on an object: the hash of a weak password would reveal it."""
    metadata = body["metadata"]
    if _is_proxy(metadata):
        ours = {key: value for key, value in metadata.get("annotations", {}).items() if _is_enforced(key, metadata)}
        metadata = {"annotations": ours, "ownerReferences": metadata.get("ownerReferences")}
    elif not _STATE.isdisjoint(metadata.get("annotations", ())):
        metadata = with_state(body, {})["metadata"]
    parts = (fields_of(body), [metadata.get(field) or None for field in _METADATA_CONTENT])
    return b"".join(hashlib.sha256(_canonical(part)).digest()[:_PART_BYTES] for part in parts)


def have_same_fields(one: bytes, other: bytes) -> bool:
    """By their digests: whether two objects differ in metadata at most."""
    return one[:_PART_BYTES] == other[:_PART_BYTES]


def with_state(body: Json, state: Mapping[str, str]) -> Json:
    """With these, and no others, of the annotations that are no part of its content."""
    annotations = {key: value for key, value in body["metadata"].get("annotations", {}).items() if key not in _STATE}
    return {**body, "metadata": {**body["metadata"], "annotations": {**annotations, **state}}}


def _is_proxy(metadata: Json) -> bool:
    """Its controller keeps labels, annotations and finalizers of its own on it."""
    return bool(metadata.get("labels", {}).get(MANAGED) == PROXY)


def _is_enforced(annotation: str, metadata: Json) -> bool:
    return annotation.startswith(PREFIX) or annotation in metadata["annotations"].get(ENFORCED_KEYS, "").split(",")


def beside_its_controller(wanted: Json, present: Json) -> Json:
    """The desired proxy, merged with what its controller wrote on the existing one."""
    ours, theirs = wanted["metadata"], present["metadata"]
    kept = {key: value for key, value in theirs.get("annotations", {}).items() if not _is_enforced(key, theirs)}
    metadata = {
        "labels": theirs.get("labels", {}) | ours["labels"],
        "annotations": kept | ours["annotations"],
        "finalizers": theirs.get("finalizers", []),
    }
    return {**wanted, "metadata": metadata, **({"status": present["status"]} if "status" in present else {})}


def fingerprint(value: object) -> str:
    """A short, stable name for something that is not secret."""
    return hashlib.sha256(_canonical(value)).hexdigest()[:10]


class DesiredObject(msgspec.Struct, frozen=True, gc=False):
    """What a planner wants at one address.

    With `content`: write this. With only `origin`: write nothing, but keep an existing copy of that
    origin. With neither: only report `problem` in the status of the `consents`.
    """

    target: Ref
    consents: tuple[Ref, ...]  # the objects whose status reports it; the receiver's first
    origin: Origin | None = None
    content: Content | None = None
    problem: Outcome | None = None  # why there is no content
    because: Decision = UNDECIDED  # why the content may be written
    opens_access: bool = False  # created only once all that was withdrawn from its namespace is gone
    patience: float = 0  # seconds for which an update waits for the next, so that a burst takes few writes


class CopyState(msgspec.Struct, eq=False, gc=False):
    desired: DesiredObject
    outcome: Outcome
    due: float = 0  # when it was declared or last lost its copy, by the event loop's clock
    former: Outcome | None = None  # while a rotation is pending: the outcome of its last content
    withdrawn: bool = False  # no longer desired, but the copy may still exist
