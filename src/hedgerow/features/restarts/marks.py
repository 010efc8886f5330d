"""Marks a copy whose content changes, in the same write, so that a restart is neither lost nor repeated."""

from collections import OrderedDict
from datetime import UTC, datetime

from hedgerow.api.labels import CHANGED
from hedgerow.authz.workloads import may_restart_for_any
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.desired import have_same_fields, with_state
from hedgerow.model.workloads import users_of
from hedgerow.propagation.hooks import CopyHook, CopyWrite

_MOST_REMEMBERED = 10_000
_MOST_NAMED = 10  # workloads in one Event


class ChangeMarks(CopyHook):
    def __init__(self, ctx: LeaderContext) -> None:
        super().__init__(ctx)
        self._deleted: OrderedDict[Ref, tuple[bytes, str | None]] = OrderedDict()  # the digest and the mark

    async def amended(self, body: Json, write: CopyWrite) -> Json:
        """A first copy is no change."""
        if not may_restart_for_any(self.ctx.cache, write.all_consents()).allowed:
            return body
        if write.over:
            old, mark = await write.read_old_digest(), write.over.annotations.get(CHANGED)
        else:
            old, mark = self._deleted.get(write.ref, (write.digest, None))
        if not have_same_fields(old, write.digest):
            mark = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        return with_state(body, {CHANGED: mark}) if mark else body

    def deleted(self, ref: Ref, meta: Meta, digest: bytes) -> None:
        """Workloads go on running what a deleted copy held, so its successor may be a change."""
        self._deleted[ref] = digest, meta.annotations.get(CHANGED)
        if len(self._deleted) > _MOST_REMEMBERED:
            self._deleted.popitem(last=False)

    def after_withdrawal(self, ref: Ref) -> str:
        users = [user.ref for user in users_of(self.ctx.cache, ref)]
        names = (f"{user.resource.partition('.')[0]}/{user.name}" for user in users)
        return f"The running Pods of {some_of(names, _MOST_NAMED)} still hold its value." if users else ""
