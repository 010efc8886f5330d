"""Marks a copy whose content changes, in the same write, so that a restart is neither lost nor repeated."""

import hashlib
from collections import OrderedDict
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from hedgerow.authz.workloads import may_restart_for_any
from hedgerow.controller.context import LeaderContext
from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.model.changed_keys import EVERY_KEY, MOST_KEYS, as_marks, key_changes
from hedgerow.model.conditions import some_of
from hedgerow.model.desired import have_same_fields, with_state
from hedgerow.model.workloads import WORKLOADS, users_of
from hedgerow.propagation.hooks import CopyHook, CopyWrite

_MOST_REMEMBERED = 10_000
_MOST_NAMED = 10  # workloads in one Event


class _Deleted(NamedTuple):
    digest: bytes
    changes: dict[str, str]
    values: dict[str, bytes] | None  # the digest of each, if they were read


class ChangeMarks(CopyHook):
    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._deleted: OrderedDict[Ref, _Deleted] = OrderedDict()

    async def amended(self, body: Json, write: CopyWrite) -> Json:
        """A first copy is no change."""
        is_first = write.over is None and write.ref not in self._deleted
        if is_first or not may_restart_for_any(self.ctx.cache, write.all_consents()).allowed:
            return body
        if write.over:
            old, changes, values = await write.read_old_digest(), key_changes(write.over.annotations), None
        else:
            old, changes, values = self._deleted.get(write.ref, _Deleted(write.digest, {}, None))
        if not have_same_fields(old, write.digest):
            values = await self._stored_values(write.ref, write.over) if write.over else values
            now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
            changes = changes | dict.fromkeys(_changed_keys(values, body), now)
        return with_state(body, as_marks(changes)) if changes else body

    async def deleted(self, ref: Ref, meta: Meta, digest: bytes) -> None:
        """Workloads go on running what a deleted copy held, so its successor may be a change."""
        users = list(users_of(self.ctx.cache, ref))
        if not users and self.ctx.cache.has_synced(kind.resource for kind in WORKLOADS):
            self._deleted.pop(ref, None)
            return
        is_read_in_part = any(EVERY_KEY not in user.keys_read(ref) for user in users)
        values = await self._stored_values(ref, meta) if is_read_in_part else None
        kept = values if values is not None and len(values) <= MOST_KEYS else None
        self._deleted[ref] = _Deleted(digest, key_changes(meta.annotations), kept)
        if len(self._deleted) > _MOST_REMEMBERED:
            self._deleted.popitem(last=False)

    async def _stored_values(self, ref: Ref, meta: Meta) -> dict[str, bytes] | None:
        """Of that version of the copy. Neither a rotation nor a withdrawal waits for them to be readable."""
        with suppress(HedgerowError):
            stored = await self.ctx.client.get(ref)
            if stored and meta_of(stored).resource_version == meta.resource_version:
                return _value_digests(stored)
        return None

    def after_withdrawal(self, ref: Ref) -> str:
        users = [user.ref for user in users_of(self.ctx.cache, ref)]
        names = (f"{user.resource.partition('.')[0]}/{user.name}" for user in users)
        return f"The running Pods of {some_of(names, _MOST_NAMED)} still hold its value." if users else ""


def _value_digests(body: Json) -> dict[str, bytes]:
    """Never store these on an object: the hash of a weak password would reveal it."""
    return {
        key: hashlib.sha256(f"{field} {value}".encode()).digest()
        for field in ("data", "binaryData")
        for key, value in (body.get(field) or {}).items()
    }


def _changed_keys(old: dict[str, bytes] | None, body: Json) -> set[str]:
    if old is None:
        return {EVERY_KEY}
    return {key for key, _ in old.items() ^ _value_digests(body).items()}
