"""One pass over one install: fetch, plan, preflight, gate, record, apply, prune."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.install import Grant, Plan, ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR, INSTALL_FINALIZER, INVENTORY
from hedgerow.authz.escalation import Existing, on, to_read
from hedgerow.authz.installs import PlanChange, check_confinement, check_resources, check_source, escalation, judge
from hedgerow.authz.rbac import account_privileges, account_user, described, grouped, rules_of, uncovered
from hedgerow.controller.context import LeaderContext
from hedgerow.features.install.account import Account
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.bundles import Bundle, Bundles
from hedgerow.features.install.plan import InstallPlan, InstallState, check_live, draft, lacking, plan_of
from hedgerow.kube.errors import Conflict
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.conditions import counted
from hedgerow.model.desired import Outcome
from hedgerow.model.inventory import Inventory, spec_hash
from hedgerow.model.manifests import Item, addressed
from hedgerow.model.problem import Problem, too_large

_LARGEST_RECORD = 200_000  # all annotations together may have 256 KiB


@dataclass
class Shared:
    """What outlasts a pass."""

    bundles: Bundles
    verified: dict[Ref, dict[Ref, tuple[str, str]]] = field(default_factory=dict)
    reserved: dict[Ref, Ref] = field(default_factory=dict)  # objects of passes under way, and their installs


class _Work(NamedTuple):
    digest: str
    due: set[Ref]
    removed: list[Ref]
    unprunable: list[Grant]


class InstallRun:
    def __init__(self, ctx: LeaderContext, shared: Shared, install: ScopedInstall, now: InstallState) -> None:
        self.revision = ""
        self.plan: Plan | None = None
        self.inventory = Inventory.of(install.metadata)
        self._ctx, self._shared, self._install, self._now = ctx, shared, install, now
        self._account = Account(ctx.client, account_user(install.metadata.namespace, now.spec.service_account_name))
        self._applier = Applier(self._account, install.ref, shared.verified.setdefault(install.ref, {}))

    async def install(self) -> Outcome:
        """Raises `Problem` where it cannot go on."""
        install, now = self._install, self._now
        check_source(now.policies, now.spec.source)
        if now.unusable:
            raise Problem(
                Reason.MISSING_PERMISSIONS,
                f"{now.unusable} `hedgerow plan PATH --rbac` prints the account and its RBAC.",
            )
        confined = self._ctx.settings.confined
        if confined:
            now = self._now = now._replace(bound_rules=await self._account.bound_rules(install.metadata.namespace))
        reads = to_read(now.spec.source, install.metadata.namespace)
        if unreadable := grouped(uncovered(reads, now.bound_rules)):
            what = "; ".join(map(described, unreadable))
            raise Problem(
                Reason.MISSING_PERMISSIONS, f"There is no plan until {now.spec.service_account_name} may {what}."
            )
        bundle, unavailable = await self._bundle()
        self.revision, manifests, cache = bundle.revision, bundle.manifests, self._ctx.cache
        served = await self._ctx.client.discovery.kinds({each["apiVersion"] for each in manifests})
        items = addressed(manifests, served, install.ref)
        if confined:
            check_confinement(install.ref, (item.ref for item in items))
        existing = Existing(partial(rules_of, cache), partial(account_privileges, cache))
        drafted = draft(items, now.spec.service_account_name, reads, existing)
        try:
            outcome = await self._apply(items, drafted, await self._plan(items, drafted))
        finally:
            for item in items:
                if self._shared.reserved.get(item.ref) == install.ref:
                    del self._shared.reserved[item.ref]
        return unavailable or outcome

    async def uninstall(self) -> dict[Ref, Outcome]:
        return await self._applier.prune(list(self.inventory.hashes))

    async def _bundle(self) -> tuple[Bundle, Outcome | None]:
        """While a source is down, drift is still repaired from what it last held."""
        bundles = self._shared.bundles
        try:
            return await bundles.current(self._install, self._account, self._pin), None
        except Problem as problem:
            if problem.reason is Reason.SOURCE_UNAVAILABLE and (last := bundles.last(self._install)):
                return last, Outcome(problem.reason, str(problem))
            raise

    async def _pin(self, revision: str) -> None:
        """The first reading under a spec is the one that its author checked."""
        self.revision = revision
        if self.inventory.terms != (terms := spec_hash(self._now.spec)):
            await self._store(
                replace(self.inventory, terms=terms, revision=revision, needed=(), granted=(), recipients=())
            )

    async def _plan(self, items: Sequence[Item], drafted: InstallPlan) -> _Work:
        """Sets `plan` as early as it can, so that status shows one also where the pass ends in a `Problem`."""
        install, now, applier = self._install, self._now, self._applier
        await self._pin(self.revision)
        if self.inventory.revision == self.revision and not self.inventory.needed:
            await self._store(self._with_baseline(drafted))
        recorded, hashes = self.inventory.hashes, {item.ref: item.hash for item in items}
        added = [ref for ref in hashes if ref not in recorded]
        changed = [ref for ref in hashes if recorded.get(ref, hashes[ref]) != hashes[ref]]
        removed, missing = [ref for ref in recorded if ref not in hashes], drafted.missing(now.bound_rules)
        digest = self.inventory.digest if self.inventory.content == drafted.digest else drafted.digest_removing(removed)
        # Rights to prune are listed but hold nothing up, or taking one away would freeze the install.
        unprunable = grouped(uncovered((each for ref in removed for each in on(ref, "get", "delete")), now.bound_rules))
        self.plan = plan_of(drafted, digest, added, changed, removed, [*missing, *unprunable])
        check_resources(now.policies, hashes)
        if missing:
            raise lacking(install, missing)
        self._reserve(items)
        await applier.read(items)
        check_live(items, applier.live, install.ref)
        added, changed = await self._against_live(items, drafted)
        self.plan = plan_of(drafted, digest, added, changed, removed, unprunable)
        self._pass_gate(drafted, digest)
        if self._ctx.settings.observe_only and (added or changed or removed):
            raise Problem(Reason.OBSERVE_ONLY, f"observeOnly is set. The plan: {self.plan.summary}.")
        return _Work(digest, {*added, *changed}, removed, unprunable)

    async def _against_live(self, items: Sequence[Item], drafted: InstallPlan) -> tuple[list[Ref], list[Ref]]:
        """What is to be added, and what changed."""
        applier, recorded, may_ask = self._applier, self.inventory.hashes, not self._ctx.settings.observe_only
        # A plan that was cut short goes on where it stopped, or an operator that keeps dying would never finish it.
        resuming = may_ask and self.inventory.content == drafted.digest
        added: list[Ref] = []
        changed: list[Ref] = []
        for item in items:
            was_applied = recorded.get(item.ref) == item.hash
            if applier.live[item.ref] is None:
                added += [] if item.expires and was_applied else [item.ref]
            elif was_applied:
                changed += [item.ref] if await applier.differs(item, drafted.digest, may_ask) else []
            elif not resuming or await applier.would_change(item):
                changed.append(item.ref)
        return added, changed

    async def _apply(self, items: Sequence[Item], drafted: InstallPlan, work: _Work) -> Outcome:
        applier, recorded, hashes = self._applier, self.inventory.hashes, {item.ref: item.hash for item in items}
        # Until it is applied an object keeps its old hash, so that a crash leaves it tracked and due.
        ahead = _rows({**dict.fromkeys(hashes, ""), **recorded})
        await self._store(
            replace(self._with_baseline(drafted), objects=ahead, digest=work.digest, content=drafted.digest)
        )
        await applier.apply(items, work.due, drafted.digest)
        left = await applier.prune(work.removed)
        await self._store(replace(self.inventory, objects=_rows({**hashes, **{ref: recorded[ref] for ref in left}})))
        self.plan = plan_of(drafted, work.digest, (), (), list(left), work.unprunable if left else ())
        installed = Outcome(Reason.INSTALLED, f"{counted(len(items), 'object')} installed.")
        return next(iter(left.values()), None) or applier.health() or installed

    def _with_baseline(self, drafted: InstallPlan) -> Inventory:
        """What later revisions are compared with."""
        needed, granted = tuple(grouped(drafted.kinds_of_need)), tuple(grouped(drafted.granted))
        return replace(
            self.inventory, revision=self.revision, needed=needed, granted=granted, recipients=tuple(drafted.recipients)
        )

    def _reserve(self, items: Sequence[Item]) -> None:
        """An apply cannot say "only if absent", so two installs must not race for a new object."""
        for item in items:
            if self._shared.reserved.setdefault(item.ref, self._install.ref) != self._install.ref:
                raise Conflict(409, "Conflict", f"another install is at work on {item.ref}")

    def _pass_gate(self, drafted: InstallPlan, digest: str) -> None:
        install, now, inventory = self._install, self._now, self.inventory
        moved = inventory.revision != self.revision
        gained = escalation(inventory, drafted.kinds_of_need, drafted.granted, drafted.recipients) if moved else ""
        change = PlanChange(digest, drafted.digest, inventory.content == drafted.digest, moved, gained)
        author = install.metadata.annotations.get(AUTHOR, "")
        wait = judge(install.ref, now.spec, author, now.policies, now.approvals, change)
        if wait.problem and self.plan:
            self.plan = replace(self.plan, needs_approve_verb=wait.by_policy)
            raise wait.problem

    async def _store(self, inventory: Inventory) -> None:
        """Also sets the finalizer, once there is something to clean up."""
        # A confined operator goes with its namespace, and a finalizer would then hold that for ever.
        hold = bool(inventory.objects) and not self._ctx.settings.confined
        finalized = INSTALL_FINALIZER in self._install.metadata.finalizers or not hold
        if (inventory != self.inventory or not finalized) and not self._ctx.settings.observe_only:
            text = msgspec.json.encode(inventory).decode()
            if len(text) > _LARGEST_RECORD:
                raise too_large(f"The names and rules of the bundle come to more than {_LARGEST_RECORD // 1000} KB.")
            await self._patch({"annotations": {INVENTORY: text}}, hold)
        self.inventory = inventory

    async def release(self) -> None:
        await self._patch({}, hold=False)

    async def _patch(self, metadata: Json, hold: bool) -> None:
        """Our own status writes move the version meanwhile, so the latest one of the same generation is taken."""
        install, informer = self._install, self._ctx.cache.informers[ScopedInstall.resource]
        latest = self._ctx.cache.meta(install.ref)
        if latest is None or (latest.uid, latest.generation) != (install.metadata.uid, install.metadata.generation):
            raise Conflict(409, "Conflict", f"{install.ref} has changed")
        finalizers = latest.finalizers_with(INSTALL_FINALIZER, hold)
        reply = await self._ctx.client.patch(install.ref, {"metadata": {**metadata, "finalizers": finalizers}}, latest)
        informer.assume(reply)
        self._install = replace(install, metadata=meta_of(reply))


def _rows(hashes: dict[Ref, str]) -> tuple[tuple[str, str, str, str], ...]:
    return tuple((*ref, hashed) for ref, hashed in hashes.items())
