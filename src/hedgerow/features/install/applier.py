"""Reads, applies and prunes an install's objects, as its account."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from hedgerow.api.kind import Reason
from hedgerow.api.labels import HELM_RELEASE_NAME, HELM_RELEASE_NAMESPACE
from hedgerow.api.paths import value_at
from hedgerow.authz.rbac import account_user
from hedgerow.authz.retention import holders_of, is_owned
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.writer import Skipped
from hedgerow.features.install.drift import hand_edits, is_plainly_intact, substance
from hedgerow.kube.changes import FIELD_MANAGER, Apply, Delete, Patch
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of
from hedgerow.model.decision import Decision, Grounds, Housekeeping
from hedgerow.model.manifests import BundleObject, asks_to_be_kept, in_deletion_order, is_crd
from hedgerow.model.problem import Outcome, Problem

_READS_AT_ONCE = 8
_STRATEGIES = {
    "deployments.apps": "strategy",
    "statefulsets.apps": "updateStrategy",
    "daemonsets.apps": "updateStrategy",
}
# While these share a field, leaving it out of a later revision does not remove it.
_FORMER_MANAGERS = ("helm", "kubectl", "kubectl-client-side-apply", "kubectl-create", "before-first-apply")


class Applier:
    def __init__(self, ctx: LeaderContext, account: Ref, install: Ref, verified: dict[Ref, tuple[str, str]]) -> None:
        """`verified` persists across runs: the version of each object that is known to match a plan."""
        self.live: dict[Ref, Json | None] = {}
        self.applied: set[Ref] = set()
        self.yielding: dict[Ref, BundleObject] = {}  # existing objects, with the live values that are others' to set
        self.is_confidential = False  # the API server's words may then quote a Secret, whatever the object
        self.account = ctx.client.impersonating(account_user(account.namespace, account.name))
        self._write = partial(ctx.writer.impersonating(account).write, since=asyncio.get_running_loop().time())
        self._in_thread = ctx.cache.in_thread
        self._install = install
        self._verified = verified

    async def read(self, items: Sequence[BundleObject]) -> None:
        for start in range(0, len(items), _READS_AT_ONCE):
            batch = items[start : start + _READS_AT_ONCE]
            found = await asyncio.gather(*(self.account.get(item.ref, resource=item.resource) for item in batch))
            self.live |= zip((item.ref for item in batch), found, strict=True)

    async def differs(self, item: BundleObject, digest: str) -> bool:
        """Whether an existing object has drifted. A dry run decides if the server may have normalised a value."""
        live = self.live[item.ref]
        assert live
        version = digest, live["metadata"]["resourceVersion"]
        if self._verified.get(item.ref) == version or await self._in_thread(
            lambda _: is_plainly_intact(live, item.body)
        ):
            return False
        if await self.would_change(item):
            return True
        self._verified[item.ref] = version
        return False

    async def would_change(self, item: BundleObject) -> bool:
        after = await self.tried(item)
        return not isinstance(after, dict) or substance(after) != substance(self.live[item.ref] or {})

    async def tried(self, item: BundleObject) -> Json | ApiError | Skipped:
        """What applying it would give. The real write will say why it cannot be done."""
        try:
            return await self._write(_applying(item, self.live[item.ref]), Housekeeping.DRY_RUN, dry_run=True) or {}
        except (ApiError, Skipped) as error:
            return error

    async def apply(
        self, items: Sequence[BundleObject], recreated: Collection[Ref], digest: str, because: Decision
    ) -> None:
        for item in sorted(items, key=lambda item: item.turn):
            if item.ref in recreated and (live := self.live[item.ref]):
                if await self.delete(item.ref, live, because):
                    raise Problem(Reason.PROGRESSING, f"{item.ref} is being deleted, to be created again.")
                self.live[item.ref] = None
            wanted = self.yielding.get(item.ref, item) if self.live[item.ref] else item
            self.live[item.ref] = reply = await self.write(wanted, self.live[item.ref], because)
            self._verified[item.ref] = digest, reply["metadata"]["resourceVersion"]
            self.applied.add(item.ref)
        await self.read([item for item in items if is_crd(item.body)])

    async def write(self, item: BundleObject, live: Json | None, because: Grounds) -> Json:
        try:
            if live and (patch := _strategy_change(item, live)):
                await self._write(Patch(item.ref, patch, Meta(uid=live["metadata"]["uid"])), because)
            reply = await self._write(_applying(item, live), because) or {}
            is_adopted = live is not None and not is_owned(live, self._install)
            return await self._as_sole_manager(item.ref, reply, is_adopted, because)
        except ApiError as error:
            if isinstance(error, NotFound) and "namespaces" not in str(error):  # as just after its CRD was applied
                raise Problem(Reason.PROGRESSING, f"{item.ref} waits until its kind is served.") from None
            raise Problem(Reason.WRITE_REFUSED, self._refusal(item.ref, error, live)) from None

    def _refusal(self, ref: Ref, error: ApiError, live: Json | None) -> str:
        edits = hand_edits(live) if live and error.code == 422 else ""
        start = f"Cannot apply {ref}"
        if edits:
            start += f", which was edited outside the install ({edits}). If that is in the way, undo it. The refusal"
        if error.immutable:
            return (
                f"{start}: the revision changes a field that is immutable. List {ref.resource} in "
                "spec.recreate to have it deleted and created again, unless it is retained."
            )
        cause = f"the API server answered {error.code} (details withheld, as they may quote a Secret)"
        return (
            f"{start}: {cause if self.is_confidential and ref.resource != 'secrets' else error}. Hedgerow keeps trying."
        )

    async def _as_sole_manager(self, ref: Ref, reply: Json, is_adopted: bool, because: Grounds) -> Json:
        """Drops the claims of whoever made an adopted object, and those of our own patches."""
        entries, marks = reply["metadata"].get("managedFields", ()), reply["metadata"].get("annotations", {})
        was_helms = HELM_RELEASE_NAME in marks and any(entry["manager"] == "helm" for entry in entries)
        former = _FORMER_MANAGERS if is_adopted or was_helms else ()
        kept = [
            entry
            for entry in entries
            if entry["manager"] not in former and (entry["manager"], entry["operation"]) != (FIELD_MANAGER, "Update")
        ]
        if len(kept) == len(entries):
            return reply
        released = dict.fromkeys((HELM_RELEASE_NAME, HELM_RELEASE_NAMESPACE) if was_helms else ())
        patch = {"metadata": {"managedFields": kept, "annotations": released}}
        return await self._write(Patch(ref, patch, Meta(uid=meta_of(reply).uid)), because) or reply

    async def prune(self, refs: Sequence[Ref], because: Decision) -> dict[Ref, Outcome]:
        """Returns what is still there, and why."""
        left, kept = {}, {ref for ref, live in self.live.items() if live and asks_to_be_kept(live)}
        for ref in in_deletion_order(reversed(refs)):
            try:
                if ref not in holders_of(kept, refs) and await self._prune(ref, because, kept):
                    left[ref] = Outcome(Reason.PROGRESSING, f"{ref} is being deleted.")
            except ApiError as error:
                if (home := Ref(Namespace.resource, "", ref.namespace)) in refs and await self._is_leaving(home):
                    continue  # it goes with the bundle's own namespace, as the account's Role there has
                message = f"Cannot delete {ref}: {error}. It stays in the inventory and is retried."
                left[ref] = Outcome(Reason.WRITE_REFUSED, message)
        return left

    async def _is_leaving(self, namespace: Ref) -> bool:
        with suppress(ApiError):
            return (live := await self.account.get(namespace)) is None or "deletionTimestamp" in live["metadata"]
        return False

    async def _prune(self, ref: Ref, because: Decision, kept: set[Ref]) -> bool:
        self.account.discovery.forget(ref.resource)  # a version that is no longer served would look like absence
        with suppress(NotServed):
            live = await self.account.get(ref)
            if live and asks_to_be_kept(live):  # perhaps annotated by hand
                kept.add(ref)
            elif live and is_owned(live, self._install):
                return await self.delete(ref, live, because)
        self._verified.pop(ref, None)
        return False

    async def delete(self, ref: Ref, live: Json, because: Decision) -> bool:
        """Returns whether it is still there."""
        self._verified.pop(ref, None)
        if not live["metadata"].get("deletionTimestamp"):
            await self._write(Delete(ref, Meta(uid=live["metadata"]["uid"])), because)
        return await self.account.get(ref) is not None

    async def discard(self, ref: Ref, because: Decision) -> None:
        """For what the account may delete, and not read."""
        await self._write(Delete(ref, Meta()), because)


def _applying(item: BundleObject, live: Json | None) -> Apply:
    """No object has version 1, so an apply on that creates one, and cannot take over one that has just appeared."""
    over = Meta(uid=live["metadata"]["uid"]) if live else Meta(resource_version="1")
    return Apply(item.ref, item.body, item.resource, over)


def _strategy_change(item: BundleObject, live: Json) -> Json | None:
    """The server defaults rollingUpdate, refuses it beside another type, and lets no apply remove it."""
    path = ("spec", _STRATEGIES.get(item.ref.resource, ""))
    wanted = value_at(item.body, (*path, "type")) if path[1] else None
    if wanted in ("Recreate", "OnDelete") and value_at(live, (*path, "rollingUpdate")):
        return {"spec": {path[1]: {"type": wanted, "rollingUpdate": None}}}
    return None
