"""What a bundle last published. It is read back from the cluster, so it survives a restart.

A NamespacedBundle reads its target. A GlobalBundle may have no target or hundreds, so it keeps a
ConfigMap for the purpose beside its sources.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import REMOVED
from hedgerow.features.trust.certificate import Certificate
from hedgerow.features.trust.scanner import Unreadable, scan
from hedgerow.features.trust.sources import values_of
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import Origin
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot


class LastPublished(NamedTuple):
    certificates: tuple[Certificate, ...] = ()
    removed: Mapping[str, datetime] = {}  # by `short_hash`: when each retained one left the sources


def short_hash(certificate: Certificate) -> str:
    return certificate.sha256[:16]


def annotations_for(removed: Mapping[str, datetime]) -> dict[str, str]:
    return {REMOVED: msgspec.json.encode(removed, order="sorted").decode()} if removed else {}


def last_published(view: Snapshot, ref: Ref, own: Origin) -> LastPublished | None:
    """None while it is being read."""
    meta = view.meta(ref)
    if meta is None or Origin.of(meta) != own:
        meta = next((each for each in view.metas(ref.resource, ref.namespace) if Origin.of(each) == own), None)
    if meta is None:  # nor under an earlier name
        return LastPublished()
    body = view.body(ref._replace(name=meta.name))
    if isinstance(body, Outcome):
        return None if body == PENDING else LastPublished()
    with suppress(Unreadable, msgspec.DecodeError):  # drift, which the next write repairs
        texts = (value for value in values_of(body).values() if value.startswith(b"-----BEGIN"))
        removed = msgspec.json.decode(meta.annotations.get(REMOVED, "{}"), type=dict[str, datetime])
        return LastPublished(tuple(scan(next(texts, b""))), removed)
    return LastPublished()
