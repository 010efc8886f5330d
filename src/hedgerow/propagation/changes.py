"""Marks a copy whose content changes, in the same write, so that a restart is neither lost nor repeated."""

from collections import OrderedDict
from datetime import UTC, datetime

from hedgerow.api.labels import CHANGED
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.desired import have_same_fields

_MOST_REMEMBERED = 10_000


class ChangeMarks:
    def __init__(self) -> None:
        self._deleted: OrderedDict[Ref, tuple[bytes, str | None]] = OrderedDict()  # the digest and the mark

    def deleted(self, ref: Ref, meta: Meta, digest: bytes) -> None:
        """Workloads go on running what a deleted copy held, so its successor may be a change."""
        self._deleted[ref] = digest, meta.annotations.get(CHANGED)
        if len(self._deleted) > _MOST_REMEMBERED:
            self._deleted.popitem(last=False)

    def mark_for(self, ref: Ref, new: bytes, over: tuple[Meta, bytes] | None) -> str | None:
        """`over` is the copy that is there, with its digest. A first copy is no change."""
        old, mark = (over[1], over[0].annotations.get(CHANGED)) if over else self._deleted.get(ref, (new, None))
        return mark if have_same_fields(old, new) else datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
