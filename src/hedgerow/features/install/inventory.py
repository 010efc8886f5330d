"""Writes an install's inventory and its finalizer."""

from contextlib import nullcontext, suppress

import msgspec
from msgspec.structs import replace

from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import INSTALL_FINALIZER, INVENTORY
from hedgerow.authz.retention import is_deployed_for
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.writer import Skipped
from hedgerow.kube.changes import Patch
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.decision import Grounds, Housekeeping
from hedgerow.model.inventory import HookProgress, Inventory
from hedgerow.model.problem import Outcome, too_large

_LARGEST = 200_000  # all annotations together may have 256 KiB


class InventoryStore:
    def __init__(self, ctx: LeaderContext, install: ScopedInstall) -> None:
        stored = Inventory.of(install.metadata)
        self.current = stored if isinstance(stored, Inventory) else Inventory()
        self.corrupt = stored if isinstance(stored, Outcome) else None
        self._ctx, self._install = ctx, install

    @property
    def _has_own_account(self) -> bool:
        install = self._install
        account = self._ctx.cache.meta(Ref("serviceaccounts", install.ref.namespace, install.spec.service_account_name))
        return account is not None and is_deployed_for(account, install.ref)

    async def save(
        self, inventory: Inventory, because: Grounds = Housekeeping.INVENTORY, *, required: bool = False
    ) -> None:
        """Also sets the finalizer, once there is something to clean up.

        Unless `required`, it only records what was seen, and the run goes on if the Writer skips it.
        """
        # A confined operator goes with its namespace, and a finalizer would then hold that for ever.
        hold = bool(inventory.objects or inventory.history or self._has_own_account) and not self._ctx.settings.confined
        if inventory != self.current or (hold and INSTALL_FINALIZER not in self._install.metadata.finalizers):
            text = msgspec.json.encode(inventory).decode()
            if len(text) > _LARGEST:
                raise too_large(f"The names and rules of the install come to more than {_LARGEST // 1000} KB.")
            with nullcontext() if required else suppress(Skipped):
                await self._patch(hold, because, annotations={INVENTORY: text})
        self.current = inventory

    async def record_hooks(self, progress: HookProgress) -> None:
        await self.save(replace(self.current, hooks=progress), required=True)

    async def remove_finalizer(self) -> None:
        await self._patch(False, Housekeeping.FINALIZER)

    async def _patch(self, hold: bool, because: Grounds, **metadata: Json) -> None:
        """Status writes change the resourceVersion, so this patches the latest object of the same generation."""
        install, latest = self._install, self._ctx.cache.meta(self._install.ref)
        if latest is None or not install.version.matches(latest):
            raise Stale(f"{install.ref} has changed")
        patch = Patch.finalizer(install.ref, latest, INSTALL_FINALIZER, hold, **metadata)
        if reply := await self._ctx.writer.write(patch, because):
            self._install = replace(install, metadata=meta_of(reply))
