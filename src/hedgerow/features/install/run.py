"""One run of one install: fetch, plan, check permissions and approval, record the inventory, and roll out."""

import asyncio
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from hedgerow.api.install import Plan, ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.authz.escalation import Existing, to_read
from hedgerow.authz.installs import (
    PlanChange,
    is_in_reach,
    may_install,
    may_use_address,
    may_use_resources,
    may_use_source,
)
from hedgerow.authz.rbac import Permission, described, grouped, on, uncovered
from hedgerow.authz.retention import Retention, going_with, is_owned
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.writer import AuthorLostAccess, Refused, Skipped
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.bundles import Bundles
from hedgerow.features.install.compare import against_live
from hedgerow.features.install.inventory import InventoryStore
from hedgerow.features.install.losses import by_inventory, why_it_waits, with_losses
from hedgerow.features.install.names import with_resources_resolved, without_others_crds
from hedgerow.features.install.plan import Changes, InstallPlan, Storage, Surroundings, draft, lacking, plan_of
from hedgerow.features.install.renderer import RenderingAccount
from hedgerow.features.install.revisions import Chosen, Revisions
from hedgerow.features.install.rollout import Rollout
from hedgerow.features.install.settled import LONGEST_SECONDS, Answers, Settled, recording, version_of
from hedgerow.features.install.sources import SourceInputs
from hedgerow.features.install.state import Facts, State, state_of
from hedgerow.features.install.steps import (
    moved_since,
    pinned,
    with_baseline,
    with_deletions,
    with_helms_record,
    with_objects_due,
)
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import Ref, timestamp
from hedgerow.model.bundle import Bundle, unpacked
from hedgerow.model.decision import Decision
from hedgerow.model.history import accepted, secrets_of, wanted_record, with_record
from hedgerow.model.inventory import Inventory, Record, spec_hash
from hedgerow.model.manifests import BundleObject, addressed, asks_to_be_kept
from hedgerow.model.problem import Outcome, Problem


@dataclass
class Shared:
    """State that persists across runs."""

    bundles: Bundles
    verified: dict[Ref, dict[Ref, tuple[str, str]]] = field(default_factory=dict)
    reserved: dict[Ref, Ref] = field(default_factory=dict)  # the objects of runs in progress, and their installs
    settled: dict[Ref, Settled] = field(default_factory=dict)


class InstallRun:
    def __init__(self, ctx: LeaderContext, shared: Shared, install: ScopedInstall, now: Surroundings) -> None:
        self.revision = ""
        self.plan: Plan | None = None
        self.store = InventoryStore(ctx, install)
        self._kept: list[Ref] = []  # what this run's bundle says is never deleted
        self._ctx, self._shared, self._install, self._now = ctx, shared, install, now
        account = Ref("serviceaccounts", install.metadata.namespace, now.spec.service_account_name)
        self._applier = Applier(ctx, account, install.ref, shared.verified.setdefault(install.ref, {}))

    @property
    def inventory(self) -> Inventory:
        return self.store.current

    @property
    def _revisions(self) -> Revisions:
        account = RenderingAccount(self._applier.account, self._now.bound_rules)
        return Revisions(self._ctx, self._shared.bundles, self._install, account)

    @property
    def _retention(self) -> Retention:
        inventory = replace(self.inventory, kept=(*self.inventory.kept, *self._kept))
        return Retention.of(self._now.spec, self._now.policies, inventory)

    def _rollout(self) -> Rollout:
        return Rollout(self._install, self._applier, self.store, self._retention, self._now.bound_rules)

    async def install(self) -> Outcome:
        """Raises `Problem` where it cannot go on."""
        install, spec = self._install, self._now.spec
        state = state_of(Facts.of(install, self._now))
        settled, stored = self._shared.settled.pop(install.ref, None), self.inventory
        if state is not State.DUE:
            return self._why_not_due(state)
        await self.store.save(self.inventory)  # for the finalizer, as an account from `deploy` goes with it
        reads, now = await self._required_reads(), self._now
        with tempfile.TemporaryDirectory(prefix="hedgerow-source-") as root:
            inputs = await self._inputs(root)
            given = now, install.metadata.annotations, inputs.revision, inputs.values_version, inputs.parts
            if settled and await settled.holds(given, self._ctx.cache, self._applier.account):
                self._shared.settled[install.ref] = settled
                self.revision, self.plan = settled.revision, settled.plan
                return inputs.unavailable or settled.outcome
            record = wanted_record(install, self.inventory, inputs.revision, inputs.values_version)
            versions = inputs.revision, inputs.values_version, inputs.parts
            await self.store.save(pinned(self.inventory, spec_hash(spec), *versions))
            chosen = await self._revisions.bundle_for(record, self.inventory, inputs)
        self.revision, items = record.revision, await self._items(chosen.bundle)
        await self._resolve_names(items)
        self._kept = [
            item.ref for item in items if item.role == "crd" or (item.role == "object" and asks_to_be_kept(item.body))
        ]
        existing = Existing(self._ctx.cache, install.ref.namespace, now.bound_rules)
        storage = Storage(secrets_of(install.ref, spec.history_limit), chosen.bundle, spec.on_failure == "Rollback")
        answers: Answers = {}
        drafted = await self._ctx.cache.in_thread(
            lambda cluster: draft(
                items, spec.service_account_name, reads, existing._replace(cluster=recording(cluster, answers)), storage
            )
        )
        try:
            outcome = await self._carry_out(chosen, inputs, items, drafted)
        except AuthorLostAccess as error:  # the plan must reach status, or the Approval would look used up for ever
            if error.consent == install.ref:
                raise
            raise Problem(Reason.AWAITING_APPROVAL, f"The plan waits, as {error}.") from None
        except Problem as problem:
            if problem.reason is Reason.CONFLICT and chosen.bundle.generates:  # once adopted, its values must be kept
                self._shared.bundles.drop(install.ref)
            raise
        finally:
            for item in items:
                if self._shared.reserved.get(item.ref) == install.ref:
                    del self._shared.reserved[item.ref]
        if outcome.reason is Reason.INSTALLED and chosen.bundle.crds is not None:
            outcome = with_helms_record(install, self.inventory, outcome)
        if outcome.reason is Reason.INSTALLED and self.inventory == stored and not self._applier.applied:
            self._settle(given, answers, items, outcome)
        return inputs.unavailable or outcome

    async def _required_reads(self) -> list[Permission]:
        """What reading the source takes. Raises `Problem` unless it may be read."""
        install, spec = self._install, self._now.spec
        may_use_source(self._now.policies, spec.source).require()
        if self._ctx.settings.confined:
            own_rules = await LiveAuthorizer(self._applier.account).own_rules(install.metadata.namespace)
            self._now = self._now._replace(bound_rules=own_rules)
        now, reads = self._now, to_read(spec.source, install.ref.namespace, spec.values_from)
        if unreadable := grouped(uncovered(reads, now.bound_rules)):
            message = f"There is no plan until {spec.service_account_name} may {'; '.join(map(described, unreadable))}."
            raise Problem(Reason.MISSING_PERMISSIONS, message)
        return reads

    def _settle(self, given: object, answers: Answers, items: Sequence[BundleObject], outcome: Outcome) -> None:
        live, until = self._applier.live, asyncio.get_running_loop().time() + LONGEST_SECONDS
        objects = [(item.ref, item.resource, version_of(live[item.ref])) for item in items if item.role != "hook"]
        self._shared.settled[self._install.ref] = Settled(
            given, answers, objects, until, self.revision, self.plan, outcome
        )

    async def uninstall(self, because: Decision) -> dict[Ref, Outcome]:
        """Returns what is still there, and why."""
        if self.store.corrupt:
            return {Ref("objects", "", "(unknown)"): self.store.corrupt}
        try:
            await self._resolve_names(None)
        except Problem as problem:
            return {Ref("objects", "", "(unknown)"): problem.outcome}
        if self._now.unusable:
            await self._ctx.writer.recheck.require(because.depends_on, None)
            refs = (ref for ref in self.inventory.hashes if not self._retention.keeps(ref))
            return dict.fromkeys(refs, Outcome(Reason.MISSING_PERMISSIONS, self._now.unusable))
        hooks = await self._deletion_hooks()
        if not self._now.in_force.allowed and any(event.endswith("-delete") for hook in hooks for event in hook.events):
            return {self._install.ref: self._now.in_force.outcome}  # one of them may be what saves the data
        return await self._rollout().uninstall(hooks, because)

    async def retire(self, because: Decision, *, is_gone: bool = False) -> None:
        """Has the stored revisions, and an account from `deploy`, go with the install.

        The inventory is emptied first, or a crash would have it all reported as left behind.
        """
        now = self._now
        if not (now.unusable or now.namespace_is_leaving or "orphan" in self._install.metadata.finalizers):
            await self._revisions.tie_to_install(self._applier)
        refs = going_with(self._ctx.cache, self._install, now.bound_rules)
        if now.unusable or not refs:
            return
        if not is_gone:
            await self.store.save(replace(self.inventory, objects=()), required=True)
        for ref in refs:
            with suppress(Refused):  # an earlier run has deleted it, and with it the right to do so
                await self._applier.discard(ref, because)

    async def _deletion_hooks(self) -> list[BundleObject]:
        """Those of the last accepted plan, if they may still run as the account that they were accepted for."""
        now, last = self._now, self.inventory.history[-1] if self.inventory.history else None
        may_run = now.leaving and not (now.namespace_is_leaving or now.spec.suspend)
        if (
            last
            and may_run
            and last.account == now.spec.service_account_name
            and (packed := await self._revisions.accepted(last))
        ):
            bundle = await self._ctx.cache.shares.in_thread(partial(unpacked, packed))
            with suppress(Problem):  # their kinds are no longer served, or a policy now forbids them
                hooks = [item for item in await self._items(bundle) if item.role == "hook"]
                may_use_resources(now.policies, (hook.ref for hook in hooks)).require()
                return hooks
        return []

    async def _resolve_names(self, items: Sequence[BundleObject] | None) -> None:
        self._now = await with_resources_resolved(self._ctx.client.discovery, self._now, items)
        self._install = replace(self._install, spec=self._now.spec)

    def _why_not_due(self, state: State) -> Outcome:
        match state:
            case State.UNDECODABLE if self.store.corrupt:
                return self.store.corrupt
            case State.SUSPENDED:
                self.revision = self.inventory.revision
                message = "spec.suspend is set, so nothing is applied or repaired. Run `hedgerow resume`."
                return Outcome(Reason.SUSPENDED, message)
            case State.HELD_BY_AUTHOR:
                return self._now.in_force.outcome
            case State.WITHOUT_ACCOUNT:
                message = f"{self._now.unusable} `hedgerow plan PATH --rbac` prints the account and its RBAC."
                return Outcome(Reason.MISSING_PERMISSIONS, message)
        raise Stale(f"{self._install.ref} has changed")

    async def _inputs(self, root: str) -> SourceInputs:
        if self._now.spec.rollback_to:
            last = self.inventory
            return SourceInputs(root, last.revision, values_version=last.values, parts=last.seen)
        inputs = await self._shared.bundles.sources.read(self._install, self.inventory, self._applier.account, root)
        self.revision = inputs.revision
        if inputs.salt and inputs.values_version != self.inventory.values:  # a Secret may have been made again
            async for salt in self._revisions.earlier_salts(self.inventory):
                earlier = await self._ctx.cache.shares.in_thread(partial(inputs.salted, salt))
                if earlier.values_version == self.inventory.values:
                    return earlier
        return inputs

    async def _items(self, bundle: Bundle) -> list[BundleObject]:
        cache, ref = self._ctx.cache, self._install.ref
        may_use_address(self._now.policies, bundle.address).require()
        self._applier.is_confidential = bool(bundle.salt)
        manifests = await cache.in_thread(lambda _: bundle.decoded())
        served = await self._ctx.client.discovery.kinds({manifest["apiVersion"] for manifest in manifests})
        items = await cache.in_thread(lambda _: addressed(manifests, served, ref, bundle.crds))
        items = await without_others_crds(
            self._ctx.client.discovery,
            self._now.spec,
            items,
            lambda crd: bool(uncovered(on(crd, "get", "create", "patch"), self._now.bound_rules)),
        )
        is_in_reach(self._ctx.settings, ref, (item.ref for item in items)).require()
        return items

    async def _carry_out(
        self, chosen: Chosen, inputs: SourceInputs, items: Sequence[BundleObject], drafted: InstallPlan
    ) -> Outcome:
        """Sets `plan` early, so that status shows one even if the run ends in a `Problem`."""
        install, now, record = self._install, self._now, chosen.record
        if not any(moved_since(self.inventory, inputs.parts)) and not self.inventory.needed:
            await self.store.save(with_baseline(self.inventory, drafted))
        changes = by_inventory(items, drafted, record, self.inventory, self._retention)
        # Missing rights to prune are reported but do not block, or revoking one would freeze the install.
        unprunable = grouped(
            uncovered((each for ref in changes.removed for each in on(ref, "get", "delete")), now.bound_rules)
        )
        self.plan = plan_of(drafted, self._digest(drafted, changes), changes, [*drafted.missing, *unprunable])
        may_use_resources(now.policies, (item.ref for item in items)).require()
        if drafted.missing:
            raise lacking(install, drafted.missing)
        self._reserve(items)
        live = await against_live(install, self._applier, items, drafted, self.inventory, self._retention)
        changes = live._replace(removed=changes.removed, retained=changes.retained, transient=changes.transient)
        changes = await with_losses(changes, self._applier, install.ref, record)
        self.plan = plan_of(drafted, digest := self._digest(drafted, changes), changes, unprunable)
        # An approval must outlast a restart.
        if record.state == "Pending" and record.slot < 0 and drafted.must_be_stored:
            record = await self._stored(chosen, record, drafted)
            await self.store.save(replace(self.inventory, staged=record), required=True)
        because = await self._approval(drafted, digest, changes, record, inputs)
        await self._accept(chosen._replace(record=record), inputs, drafted, changes, because)
        outcome, left = await self._rollout().run(items, drafted, changes, replace(because, acting_once=()))
        if left is not None:
            self.plan = plan_of(
                drafted, digest, Changes(removed=left, retained=self.inventory.retained), unprunable if left else ()
            )
        return outcome

    def _is_accepted(self, drafted: InstallPlan, changes: Changes) -> bool:
        inventory = self.inventory
        deletes_no_more = {*changes.recreated} <= {*inventory.recreated} and _are_approved(changes, inventory)
        return inventory.content == drafted.digest and deletes_no_more

    def _digest(self, drafted: InstallPlan, changes: Changes) -> str:
        if self._is_accepted(drafted, changes):
            return self.inventory.digest
        return drafted.digest_removing([*changes.removed, *changes.recreated], changes.destroys.values())

    def _reserve(self, items: Sequence[BundleObject]) -> None:
        """An apply cannot say "only if absent", so two installs must not race for a new object."""
        for item in items:
            if self._shared.reserved.setdefault(item.ref, self._install.ref) != self._install.ref:
                raise Stale(f"another install is at work on {item.ref}")

    async def _approval(
        self, drafted: InstallPlan, digest: str, changes: Changes, record: Record, inputs: SourceInputs
    ) -> Decision:
        """Undoing a failure returns to what was accepted before, so it waits for nobody."""
        now, inventory = self._now, self.inventory
        moved, values_moved = moved_since(inventory, inputs.parts)
        gained = (
            await self._ctx.cache.in_thread(lambda _: drafted.escalation_over(inventory))
            if moved or values_moved
            else ""
        )
        goes_back = record.undoes_a_failure and record.content == drafted.digest and not changes.destroys
        is_rendered_again = record.state != "Pending" and inventory.content != drafted.digest
        is_accepted, loss = goes_back or self._is_accepted(drafted, changes), why_it_waits(changes, is_rendered_again)
        change = PlanChange(digest, drafted.digest, is_accepted, moved, gained, values_moved, loss)
        unspent = [approval for approval in now.approvals if not approval.is_spent(self._install.metadata, inventory)]
        decision = may_install(self._install, now.policies, unspent, change)
        if self.plan and decision.reason is Reason.AWAITING_APPROVAL:
            self.plan = replace(self.plan, needs_approve_verb=bool(change.policy_demand(now.policies)))
            if is_rendered_again:  # the next run may find the cluster as it was
                self._shared.bundles.drop(self._install.ref)
        return decision.require()

    async def _stored(self, chosen: Chosen, record: Record, drafted: InstallPlan) -> Record:
        history = self.inventory.history
        kept = (*history[-self._now.spec.history_limit :], *(old for old in history if old.state == "Deployed"))
        taken = {old.slot for old in kept if old.number != record.number and old.slot >= 0}
        return await self._revisions.store(self._applier, record, chosen.rendered.packed, taken, drafted.must_be_stored)

    async def _accept(
        self, chosen: Chosen, inputs: SourceInputs, drafted: InstallPlan, changes: Changes, because: Decision
    ) -> None:
        """Records the plan before any of it is carried out."""
        assert self.plan
        spec, inventory, record = self._now.spec, self.inventory, chosen.record
        adopted = [ref for ref in changes.changed if not is_owned(self._applier.live[ref] or {}, self._install.ref)]
        if record.state == "Pending" and record.event == "install" and adopted:
            record = replace(record, event="adopt")
        record = accepted(
            inventory.history, record, drafted.digest, spec.service_account_name, timestamp(datetime.now(UTC))
        )
        if record.slot < 0:
            with nullcontext() if drafted.must_be_stored else suppress(Skipped):
                record = await self._stored(chosen, record, drafted)
        self._revisions.remember(record, chosen.rendered)
        if not self._is_accepted(drafted, changes):
            inventory = replace(
                inventory, spent=tuple(approval.key for approval in self._now.approvals if approval.approves)
            )
        inventory = with_deletions(inventory, drafted, changes, adopted)
        inventory = with_baseline(with_objects_due(inventory, drafted, self._kept, changes), drafted)
        history = with_record(inventory.history, record, spec.history_limit)
        inventory = replace(inventory, digest=self.plan.digest, history=history, staged=None)
        inventory = replace(inventory, revision=inputs.revision, values=inputs.values_version, seen=inputs.parts)
        await self.store.save(inventory, because, required=bool(changes.added or changes.changed or changes.removed))


def _are_approved(changes: Changes, inventory: Inventory) -> bool:
    """One that has not been read yet has no UID."""
    return all(uid in inventory.destroys for uid in changes.destroys.values() if uid)
