"""How a feature takes part in the writes of copies, whichever feature planned them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from hedgerow.controller.context import LeaderContext
from hedgerow.kube.objects import Json, Meta, Ref


class CopyWrite(NamedTuple):
    ref: Ref
    digest: bytes  # of the new content
    over: Meta | None  # the copy that is there
    read_old_digest: Callable[[], Awaitable[bytes]]
    all_consents: Callable[[], list[tuple[Ref, ...]]]  # of each desired object that this write satisfies


class CopyHook:
    def __init__(self, ctx: LeaderContext) -> None:
        self.ctx = ctx

    async def amended(self, body: Json, write: CopyWrite) -> Json:
        """It may add only what `with_state` does, or the copy would differ from its content for ever."""
        return body

    async def deleted(self, ref: Ref, meta: Meta, digest: bytes) -> None:
        """Called before the operator deletes a copy whose content it knows."""

    def after_withdrawal(self, ref: Ref) -> str:
        """A sentence for the Event, or nothing."""
        return ""
