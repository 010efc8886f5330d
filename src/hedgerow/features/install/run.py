"""One run of one install: fetch, plan, check permissions and approval, record the inventory, and roll out."""

import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any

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
from hedgerow.authz.rbac import described, grouped, on, uncovered
from hedgerow.authz.retention import Retention, is_owned
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.writer import AuthorLostAccess, Skipped
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.bundles import Bundles, Caller
from hedgerow.features.install.compare import against_live
from hedgerow.features.install.inventory import InventoryStore
from hedgerow.features.install.losses import by_inventory, why_it_waits, with_losses
from hedgerow.features.install.names import with_resources_resolved
from hedgerow.features.install.plan import Changes, InstallPlan, InstallState, Storage, draft, lacking, plan_of
from hedgerow.features.install.revisions import Chosen, Revisions
from hedgerow.features.install.rollout import Rollout
from hedgerow.features.install.sources import Inputs
from hedgerow.kube.errors import Stale
from hedgerow.kube.objects import CRDS, Ref, timestamp
from hedgerow.model.bundle import Bundle, unpacked
from hedgerow.model.decision import Decision
from hedgerow.model.history import accepted, secrets_of, wanted_record, with_record
from hedgerow.model.inventory import Inventory, Record, rows_of, spec_hash
from hedgerow.model.manifests import Item, addressed, asks_to_be_kept
from hedgerow.model.problem import Outcome, Problem


@dataclass
class Shared:
    """State that persists across runs."""

    bundles: Bundles
    verified: dict[Ref, dict[Ref, tuple[str, str]]] = field(default_factory=dict)
    reserved: dict[Ref, Ref] = field(default_factory=dict)  # the objects of runs in progress, and their installs


class InstallRun:
    def __init__(self, ctx: LeaderContext, shared: Shared, install: ScopedInstall, now: InstallState) -> None:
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
        account = Caller(self._applier.account, self._now.bound_rules)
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
        if self.store.corrupt:
            return self.store.corrupt
        if spec.suspend:
            self.revision = self.inventory.revision
            return Outcome(
                Reason.SUSPENDED, "spec.suspend is set, so nothing is applied or repaired. Run `hedgerow resume`."
            )
        await self._require_account()
        now, reads = self._now, to_read(spec.source, install.ref.namespace, spec.values_from)
        if unreadable := grouped(uncovered(reads, now.bound_rules)):
            message = f"There is no plan until {spec.service_account_name} may {'; '.join(map(described, unreadable))}."
            raise Problem(Reason.MISSING_PERMISSIONS, message)
        with tempfile.TemporaryDirectory(prefix="hedgerow-source-") as root:
            inputs = await self._inputs(root)
            record = wanted_record(install, self.inventory, inputs.revision, inputs.values_version)
            await self._pin(inputs)
            chosen = await self._revisions.bundle_for(record, self.inventory, inputs)
        self.revision, items = record.revision, await self._items(chosen.bundle)
        await self._resolve_names(items)
        self._kept = [
            each.ref for each in items if each.role == "crd" or (each.role == "object" and asks_to_be_kept(each.body))
        ]
        existing = Existing(self._ctx.cache, install.ref.namespace, now.bound_rules)
        storage = Storage(secrets_of(install.ref, spec.history_limit), chosen.bundle, spec.on_failure == "Rollback")
        drafted = await self._ctx.cache.in_thread(
            lambda cluster: draft(items, spec.service_account_name, reads, existing._replace(cluster=cluster), storage)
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
        return inputs.unavailable or outcome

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
        if not self._now.in_force.allowed and any(event.endswith("-delete") for each in hooks for event in each.events):
            return {self._install.ref: self._now.in_force.outcome}  # one of them may be what saves the data
        return await self._rollout().uninstall(hooks, because)

    async def _deletion_hooks(self) -> list[Item]:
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
                hooks = [each for each in await self._items(bundle) if each.role == "hook"]
                may_use_resources(now.policies, (each.ref for each in hooks)).require()
                return hooks
        return []

    async def _resolve_names(self, items: Sequence[Item] | None) -> None:
        self._now = await with_resources_resolved(self._ctx.client.discovery, self._now, items)
        self._install = replace(self._install, spec=self._now.spec)

    async def _require_account(self) -> None:
        now = self._now
        (now.in_force & may_use_source(now.policies, now.spec.source)).require()
        if now.unusable:
            message = f"{now.unusable} `hedgerow plan PATH --rbac` prints the account and its RBAC."
            raise Problem(Reason.MISSING_PERMISSIONS, message)
        if self._ctx.settings.confined:
            own_rules = await LiveAuthorizer(self._applier.account).own_rules(self._install.metadata.namespace)
            self._now = now._replace(bound_rules=own_rules)

    async def _inputs(self, root: str) -> Inputs:
        if self._now.spec.rollback_to:
            return Inputs(root, self.inventory.revision, values_version=self.inventory.values)  # as last accepted
        inputs = await self._shared.bundles.sources.read(self._install, self.inventory, self._applier.account, root)
        self.revision = inputs.revision
        return inputs

    async def _pin(self, inputs: Inputs) -> None:
        """Records what is first read under a spec, which counts as checked by its author."""
        if self.inventory.terms != (terms := spec_hash(self._now.spec)):
            await self.store.update(
                terms=terms,
                revision=inputs.revision,
                values=inputs.values_version,
                needed=(),
                granted=(),
                recipients=(),
                **self._migrated(),
            )

    def _migrated(self) -> dict[str, Any]:
        """Under a new spec, what format 1 applied can no longer be rendered. It becomes the first record."""
        inventory = self.inventory
        if not inventory.is_format_1:
            return {}
        first = Record(
            number=1,
            inputs="",
            revision=inventory.revision,
            event="install",
            state="Deployed",
            content=inventory.content,
        )
        return {
            "history": (first,),
            "installed": True,
            "kept": tuple(ref for ref in inventory.hashes if ref.resource == CRDS),
        }

    async def _items(self, bundle: Bundle) -> list[Item]:
        cache, ref = self._ctx.cache, self._install.ref
        may_use_address(self._now.policies, bundle.address).require()
        self._applier.is_confidential = bool(bundle.salt)
        manifests = await cache.in_thread(lambda _: bundle.decoded())
        served = await self._ctx.client.discovery.kinds({each["apiVersion"] for each in manifests})
        items = await cache.in_thread(lambda _: addressed(manifests, served, ref, bundle.crds))
        is_in_reach(self._ctx.settings, ref, (item.ref for item in items)).require()
        return items

    async def _carry_out(self, chosen: Chosen, inputs: Inputs, items: Sequence[Item], drafted: InstallPlan) -> Outcome:
        """Sets `plan` early, so that status shows one even if the run ends in a `Problem`."""
        install, now, record = self._install, self._now, chosen.record
        if (self.inventory.revision, self.inventory.values) == (
            inputs.revision,
            inputs.values_version,
        ) and not self.inventory.needed:
            await self.store.update(**_baseline(drafted))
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
        if (
            record.state == "Pending" and record.slot < 0 and drafted.must_be_stored
        ):  # an approval must outlast a restart
            record = await self._stored(chosen, record, drafted)
            await self.store.update(required=True, staged=record)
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

    def _reserve(self, items: Sequence[Item]) -> None:
        """An apply cannot say "only if absent", so two installs must not race for a new object."""
        for item in items:
            if self._shared.reserved.setdefault(item.ref, self._install.ref) != self._install.ref:
                raise Stale(f"another install is at work on {item.ref}")

    async def _approval(
        self, drafted: InstallPlan, digest: str, changes: Changes, record: Record, inputs: Inputs
    ) -> Decision:
        """Undoing a failure returns to what was accepted before, so it waits for nobody."""
        now, inventory = self._now, self.inventory
        moved, values_moved = inventory.revision != inputs.revision, inventory.values != inputs.values_version
        gained = (
            await self._ctx.cache.in_thread(lambda _: drafted.escalation_over(inventory))
            if moved or values_moved
            else ""
        )
        goes_back = record.undoes_a_failure and record.content == drafted.digest and not changes.destroys
        is_same_source = record.state != "Pending" or (record.is_format_1 and inventory.is_format_1)
        is_rendered_again = is_same_source and inventory.content != drafted.digest
        is_accepted, loss = goes_back or self._is_accepted(drafted, changes), why_it_waits(changes, is_rendered_again)
        change = PlanChange(digest, drafted.digest, is_accepted, moved, gained, values_moved, loss)
        decision = may_install(self._install, now.policies, now.approvals, change)
        if self.plan and decision.reason is Reason.AWAITING_APPROVAL:
            self.plan = replace(self.plan, needs_approve_verb=bool(change.policy_demand(now.policies)))
            if is_rendered_again:  # the next run may find the cluster as it was
                self._shared.bundles.drop(self._install.ref)
        return decision.require()

    async def _stored(self, chosen: Chosen, record: Record, drafted: InstallPlan) -> Record:
        taken = {
            each.slot
            for each in self.inventory.history[-self._now.spec.history_limit :]
            if each.number != record.number
        }
        taken |= {
            each.slot for each in self.inventory.history if each.state == "Deployed" and each.number != record.number
        }
        return await self._revisions.store(
            self._applier, record, chosen.rendered.packed, taken - {-1}, drafted.must_be_stored
        )

    async def _accept(
        self, chosen: Chosen, inputs: Inputs, drafted: InstallPlan, changes: Changes, because: Decision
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
        if record.slot < 0 and (drafted.must_be_stored or not record.is_format_1):  # an upgrade of ours creates nothing
            with nullcontext() if drafted.must_be_stored else suppress(Skipped):
                record = await self._stored(chosen, record, drafted)
        self._revisions.remember(record, chosen.rendered)
        former = (ref for ref in dict.fromkeys((*inventory.kept, *changes.retained)) if ref not in drafted.hashes)
        await self.store.update(
            because,
            required=bool(changes.added or changes.changed or changes.removed),
            # Until it is applied an object keeps its old hash, so that a crash leaves it tracked and due.
            objects=rows_of({**dict.fromkeys(drafted.hashes, ""), **inventory.hashes}),
            digest=self.plan.digest,
            content=drafted.digest,
            revision=inputs.revision,
            values=inputs.values_version,
            kept=(*self._kept, *former),
            **_deletions(inventory, changes, adopted, is_same_plan=inventory.content == drafted.digest),
            installed=inventory.installed or inventory.is_format_1,
            history=with_record(inventory.history, record, spec.history_limit),
            staged=None,
            **_baseline(drafted),
        )


def _baseline(drafted: InstallPlan) -> dict[str, Any]:
    """The permissions that later revisions are compared with."""
    return {
        "needed": tuple(drafted.kinds_of_need),
        "granted": tuple(drafted.granted),
        "recipients": tuple(drafted.recipients),
    }


def _are_approved(changes: Changes, inventory: Inventory) -> bool:
    """One that has not been read yet has no UID."""
    return all(uid in inventory.destroys for uid in changes.destroys.values() if uid)


def _deletions(inventory: Inventory, changes: Changes, adopted: Sequence[Ref], is_same_plan: bool) -> dict[str, Any]:
    """What the accepted plan may delete, and what it and a rollback leave."""
    before = inventory if is_same_plan else Inventory()
    states = [each.state for each in inventory.history]
    at_risk = (*(inventory.adopted if states[-1:] != ["Deployed"] else ()), *adopted) if states else ()
    return {
        "recreated": tuple(dict.fromkeys((*changes.recreated, *before.recreated))),
        "destroys": tuple(dict.fromkeys((*before.destroys, *changes.destroys.values()))),
        "retained": tuple(dict.fromkeys((*before.retained, *changes.retained))),
        "adopted": tuple(dict.fromkeys(at_risk)),
    }
