"""What a bundle last published. It is read back from the cluster, so it survives a restart.

A NamespacedBundle reads its target. A GlobalBundle may have no target or hundreds, so it keeps a
ConfigMap for the purpose beside its sources.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import REMOVED
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.scanner import UnreadablePem, scan
from hedgerow.features.trust.sources import FEATURE, soon, values_of
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

TARGET_RESOURCES = ("configmaps", "secrets")


class LastPublished(NamedTuple):
    certificates: tuple[Certificate, ...] = ()
    removed: Mapping[str, datetime] = {}  # by `short_hash`: when each retained one left the sources


def short_hash(certificate: Certificate) -> str:
    return certificate.sha256[:16]


def annotations_for(removed: Mapping[str, datetime]) -> dict[str, str]:
    return {REMOVED: msgspec.json.encode(removed, order="sorted").decode()} if removed else {}


def last_published(view: Snapshot, ref: Ref, own: Origin) -> LastPublished | Outcome:
    """Or why it is not known."""
    meta = view.meta(ref)
    if meta is None or Origin.of(meta) != own:
        resources = sorted(TARGET_RESOURCES, key=lambda each: each != ref.resource)
        earlier = written_by(view, own, resources, ref.namespace)
        meta = view.meta(ref := earlier[0]) if earlier else None
    if meta is None:  # nor under an earlier name, nor as the other kind
        return LastPublished()
    body = view.body(ref)
    if isinstance(body, Outcome):
        return body
    job = partial(_published_in, body, meta.annotations.get(REMOVED, "{}"))
    return soon(view, ref.namespace, ("published", ref, meta.resource_version), view.size(ref), job)


def written_by(view: Snapshot, own: Origin, resources: Iterable[str], namespace: str) -> list[Ref]:
    """The targets that a bundle has there now, whatever its spec says."""
    return [
        Ref(resource, namespace, name)
        for resource in resources
        for name in view.derive(_targets_by_origin, resource, namespace).get(own, ())
    ]


def _targets_by_origin(view: Snapshot, resource: str, namespace: str) -> dict[Origin, list[str]]:
    found: dict[Origin, list[str]] = {}
    for meta in view.metas(resource, namespace):
        if (held := Origin.of(meta)) and held.feature == FEATURE:
            found.setdefault(held, []).append(meta.name)
    return found


def _published_in(body: Json, removed: str) -> LastPublished:
    with suppress(UnreadablePem, msgspec.DecodeError):  # drift, which the next write repairs
        texts = (value for value in values_of(body).values() if value.startswith(b"-----BEGIN"))
        return LastPublished(tuple(scan(next(texts, b""))), msgspec.json.decode(removed, type=dict[str, datetime]))
    return LastPublished()
