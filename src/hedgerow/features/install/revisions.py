"""Gets the bundle of a revision: from memory, from its Secret, or by rendering it. And stores it there."""

import base64
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.api.labels import API_VERSION, INSTALL, PROPAGATE_PREFIX, REVISION_TYPE
from hedgerow.authz.rbac import on, uncovered
from hedgerow.authz.retention import is_owned
from hedgerow.controller.context import LeaderContext
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.bundles import Bundles
from hedgerow.features.install.renderer import Rendered, RenderingAccount
from hedgerow.features.install.sources import SourceInputs
from hedgerow.kube.objects import Json, Ref, Resource
from hedgerow.model.bundle import SECRET_KEY, Bundle, checksum_of, unpacked, verified
from hedgerow.model.decision import Housekeeping
from hedgerow.model.history import secret_of, secrets_of
from hedgerow.model.inventory import Inventory, Record
from hedgerow.model.manifests import BundleObject
from hedgerow.model.problem import Problem, too_large

_LARGEST = 1000 << 10  # a Secret holds 1 MiB


class Chosen(NamedTuple):
    record: Record
    bundle: Bundle
    rendered: Rendered


class Revisions:
    def __init__(self, ctx: LeaderContext, bundles: Bundles, install: ScopedInstall, account: RenderingAccount) -> None:
        self._bundles, self._install, self._account = bundles, install, account
        self._in_thread = ctx.cache.in_thread

    async def bundle_for(self, record: Record, inventory: Inventory, inputs: SourceInputs) -> Chosen:
        """The record loses its slot if the Secret there does not hold this bundle."""
        rendered = self._bundles.cached(self._install.ref, self._key(record), self._account.rules)
        if rendered is None and (packed := await self.stored(record)):
            rendered = Rendered(packed)
        elif rendered is None and record.rollback_to:
            ref = secret_of(self._install.ref, record.slot)
            message = (
                f"{ref}, which stores revision {record.rollback_to}, is missing, changed or out of the account's reach."
            )
            raise Problem(Reason.SOURCE_NOT_FOUND, f"{message} Choose another revision, or run `hedgerow resume`.")
        elif rendered is None:
            # A revision that has not been deployed may not have been applied, so the live objects count instead.
            is_deployed = inventory.history and inventory.history[-1].state == "Deployed"
            earlier = await self.stored(inventory.history[-1]) if is_deployed else None
            previous = (await self._in_thread(lambda _: unpacked(earlier))).manifests if earlier else []
            rendered = await self._bundles.render(self._install, self._account, inputs, record, previous)
            record = replace(record, slot=-1, checksum="")
        if record.checksum not in ("", checksum_of(rendered.packed)):
            record = replace(record, slot=-1, checksum="")
        self.remember(record, rendered)
        return Chosen(record, await self._in_thread(lambda _: unpacked(rendered.packed)), rendered)

    def remember(self, record: Record, rendered: Rendered) -> None:
        self._bundles.keep(self._install.ref, self._key(record), rendered)

    def _key(self, record: Record) -> object:
        return self._install.metadata.uid, record.inputs, record.number, record.is_adopting(self._install.spec)

    async def accepted(self, record: Record) -> bytes | None:
        """Memory comes first, as a foreground deletion of the install takes its Secrets at once."""
        cached = self._bundles.cached(self._install.ref, self._key(record), ())
        return cached.packed if cached and checksum_of(cached.packed) == record.checksum else await self.stored(record)

    async def earlier_salts(self, inventory: Inventory) -> AsyncIterator[str]:
        """Of what was last rendered, and of what was last accepted. Only the bundles hold them."""
        if latest := self._bundles.latest(self._install.ref):
            yield (await self._in_thread(lambda _: unpacked(latest.packed))).salt
        if inventory.history and (packed := await self.stored(inventory.history[-1])):
            yield (await self._in_thread(lambda _: unpacked(packed))).salt

    async def stored(self, record: Record) -> bytes | None:
        ref = secret_of(self._install.ref, record.slot)
        if record.slot < 0 or uncovered(on(ref, "get"), self._account.rules):
            return None
        return verified(await self._account.client.get(ref), record.checksum)

    async def store(self, applier: Applier, record: Record, packed: bytes, taken: set[int], required: bool) -> Record:
        """In a slot that is not `taken`. The Secret goes with the install, and no child inherits it."""
        install, slot = self._install, min(set(range(len(taken) + 1)) - taken)
        ref = secret_of(install.ref, slot)
        if len(packed) > _LARGEST and required:
            raise too_large(f"This revision must be stored, and is over {_LARGEST >> 10} KiB when compressed.")
        if len(packed) > _LARGEST or uncovered(on(ref, "get", "create", "patch"), self._account.rules):
            return record
        if (live := await self._account.client.get(ref)) and not is_owned(live, install.ref):
            raise Problem(Reason.CONFLICT, f"{ref} is for this install's history, but is someone else's. Delete it.")
        stored = replace(record, slot=slot, checksum=checksum_of(packed))
        owners = [owner["uid"] for owner in live["metadata"].get("ownerReferences", ())] if live else []
        was_written_before_a_crash = owners == [install.metadata.uid] and verified(live, stored.checksum)
        if not was_written_before_a_crash:
            await self._write(applier, ref, live, {SECRET_KEY: base64.b64encode(packed).decode()})
        return stored

    async def tie_to_install(self, applier: Applier) -> None:
        """Before the install goes. A restore drops the owner references, and these Secrets may hold passwords."""
        for ref in secrets_of(self._install.ref, self._install.spec.history_limit):
            may_tie = not uncovered(on(ref, "get", "patch"), self._account.rules)
            live = await self._account.client.get(ref) if may_tie else None
            if live and is_owned(live, self._install.ref) and not live["metadata"].get("ownerReferences"):
                with suppress(Problem):  # a refusal must not hold the uninstall up
                    await self._write(applier, ref, live, live.get("data", {}))

    async def _write(self, applier: Applier, ref: Ref, live: Json | None, data: Json) -> None:
        install = self._install
        owner = {
            "apiVersion": API_VERSION,
            "kind": ScopedInstall.__name__,
            "name": install.ref.name,
            "uid": install.metadata.uid,
        }
        metadata: Json = {"name": ref.name, "namespace": ref.namespace}
        metadata |= {
            "annotations": {INSTALL: install.ref.path, f"{PROPAGATE_PREFIX}none": "true"},
            "ownerReferences": [owner],
        }
        body = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": REVISION_TYPE, "data": data}
        await applier.write(
            BundleObject(ref, Resource("v1", "secrets", "Secret", True), body), live, Housekeeping.INVENTORY
        )
