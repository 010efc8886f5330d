"""Asks again whether each consent's author holds what it needs: when their RBAC changes, and every hour."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hedgerow.api.install import Approval
from hedgerow.api.kind import AUTHOR_AUTHORIZED, Condition, Kind, Reason, Status
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS, MEANT_FOR
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.access import RbacAuthorizer, frozen, how_to_renew, left_by_giver, not_granted_by_rbac
from hedgerow.authz.acts import effects_of
from hedgerow.authz.arrivals import is_the_givers
from hedgerow.authz.authors import is_used_up, recorded_author, still_authorized, waits_for_renewal
from hedgerow.authz.deputies import ADMIN, is_deputy_if_almighty, listed_deputy
from hedgerow.authz.effects import Effect, accounts_in, gives_away, needs_in
from hedgerow.authz.names import unmeant
from hedgerow.authz.rbac import account_rules, bound_rules, on, rules_of
from hedgerow.authz.tree_acts import handover_effects
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.kube.rbac import MODELS
from hedgerow.model.conditions import ReadyCondition, clipped
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Cluster, Snapshot

_SWEEP_SECONDS = 3000
_UNWATCHED_SECONDS = 30  # for a loss that RBAC does not show, whose end no watch reports
_SECOND_LOOK_SECONDS = 2  # the API server's authorizer may learn of a change a moment after the cache does


class AuthorCheck(NamedTuple):
    identity: tuple[object, ...]
    decision: Decision


def identity_of(meta: Meta) -> tuple[object, ...]:
    """A check is valid for as long as this stays the same."""
    return meta.uid, meta.generation, *map(meta.annotations.get, (AUTHOR, AUTHOR_GROUPS, MEANT_FOR))


class AuthorReconciler(Reconciler[Ref, Kind | None]):
    name, workers, tenant_workers, outcome_type = "authors", 16, 2, AuthorCheck

    def __init__(self, ctx: LeaderContext, kinds: Collection[type[Kind]]) -> None:
        super().__init__(ctx)
        self._kinds = {kind.resource: kind for kind in kinds}
        self._looked_once: set[Ref] = set()
        self._refused: set[Ref] = set()  # by the Writer, which has asked the API server
        self.follows = tuple(self._kinds)
        self.inputs = (Namespace.resource, *(model.resource for model in MODELS))
        ctx.listen(ctx.writer.lost_access_listeners, self._ask_again)

    def start(self) -> None:
        self.ctx.tasks.create_task(self._sweep())

    def _ask_again(self, ref: Ref) -> None:
        self._refused.add(ref)
        self.runner.add(ref)

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        same = old and new and type(old) is type(new) and identity_of(old.metadata) == identity_of(new.metadata)
        return [] if same else [ref]

    def plan(self, view: Snapshot, ref: Ref) -> Kind | None:
        """It reads what the answer depends on, so that a change of any of it brings the key back."""
        consent = self.ctx.cache.get(self._kinds[ref.resource], ref.namespace, ref.name)
        if consent and not is_the_givers(view, consent) and (user := recorded_author(consent.metadata)):
            effects = _watched_effects(view, consent)
            not_granted_by_rbac(view, user, [*on(ref, "create"), *needs_in(effects)])
            if listed_deputy(view.settings, user.username) or is_deputy_if_almighty(view.settings, user.username):
                rules_of(view, ADMIN, "")
            for account in accounts_in(effects):
                view.derive(account_rules, account.namespace, account.name)
                view.derive(bound_rules, user.username, tuple(user.groups))
        return consent

    async def apply(self, ref: Ref, consent: Kind | None) -> Result:
        is_second_look = ref in self._looked_once
        is_doubted = is_second_look or ref in self._refused
        self._looked_once.discard(ref)
        self._refused.discard(ref)
        if consent is None:
            return Result()
        cache, user = self.ctx.cache, recorded_author(consent.metadata)
        decision = by_rbac = await still_authorized(cache, RbacAuthorizer(cache), consent, user)
        if by_rbac.denied or is_doubted or consent.author_lost_access:  # the cluster may have other authorizers
            decision = await still_authorized(cache, LiveAuthorizer(self.ctx.client), consent, user)
        check = AuthorCheck(identity_of(consent.metadata), decision)
        if decision.verdict is not by_rbac.verdict and not is_second_look:
            self._looked_once.add(ref)
            return Result(check, _SECOND_LOOK_SECONDS)
        is_unwatched = by_rbac.allowed or (isinstance(consent, Handover) and not is_used_up(cache, consent))
        return Result(check, _UNWATCHED_SECONDS if decision.denied and is_unwatched else None)

    def failed(self, ref: Ref, consent: Kind | None, problem: Outcome) -> AuthorCheck | None:
        """A check that fails does not end a freeze or a suspension."""
        stored = self.ctx.cache.informers[ref.resource].store.get(ref.namespace, ref.name)
        if not isinstance(stored, Kind) or (stored.author_lost_access and problem.reason is not Reason.TOO_LARGE):
            return None
        answer = deny if problem.reason is Reason.TOO_LARGE else unknown  # admission refuses too large an account too
        return AuthorCheck(
            identity_of(stored.metadata),
            answer(f"The author cannot be checked: {problem.message}", reason=Reason.SUSPENDED),
        )

    def gauges(self) -> Iterator[Gauge]:
        lost = Counter(
            (type(consent).__name__, consent.metadata.namespace)
            for consent in self._consents()
            if consent.author_lost_access
        )
        yield Gauge("authors_unauthorized", "Consents whose author has lost access.", lost, ("kind", "namespace"))

    def _consents(self) -> list[Kind]:
        stores = (self.ctx.cache.informers[resource].store for resource in self._kinds)
        return [each for store in stores for each in store if isinstance(each, Kind)]

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for consent in self._consents():
                self.runner.add(consent.ref)


def _watched_effects(view: Snapshot, consent: Kind) -> list[Effect]:
    """All of a Handover's take too long for the event loop. The Writer asks for those before it acts."""
    if not isinstance(consent, Handover):
        return effects_of(view, consent, consent)
    name, to = consent.spec.namespace, consent.spec.to
    if to:
        view.meta(Ref(SubNamespace.resource, to, name))
    return [next(handover_effects(view, consent)), *gives_away(view, name, "")]


def with_author(cluster: Cluster, consent: Kind, status: Status, decision: Decision) -> Status:
    """Adds `AuthorAuthorized`, and the names that wait. A consent that has no effect because of it is not Ready."""
    reason = "Authorized" if decision.allowed else "AccessLost" if decision.denied else "NotChecked"
    holds: Any = "True" if decision.allowed else "False" if decision.denied else "Unknown"
    others = tuple(condition for condition in status.conditions if condition.type != AUTHOR_AUTHORIZED)
    on_lost_access = cluster.settings.authors.on_lost_access
    if is_the_givers(cluster, consent):
        if _is_held_back(consent, status) or isinstance(consent, Handover):
            others = ReadyCondition(*left_by_giver(consent).outcome, stalled=True).conditions()
    elif decision.denied and (on_lost_access == "Suspend" or isinstance(consent, Handover | Approval)):
        others = ReadyCondition(*decision.outcome, stalled=True).conditions()
    elif decision.denied and on_lost_access == "Freeze" and _is_held_back(consent, status):
        others = ReadyCondition(*frozen(consent).outcome, stalled=True).conditions()
    elif others and how_to_renew(consent) not in others[0].message and (waiting := unmeant(cluster, consent)):
        message = clipped(f"{others[0].message} {waits_for_renewal(consent, waiting)}")
        others = (replace(others[0], message=message), *others[1:])
    own = Condition(type=AUTHOR_AUTHORIZED, status=holds, reason=reason, message=clipped(str(decision)))
    return replace(status, conditions=(*others, own))


def _is_held_back(consent: Kind, status: Status) -> bool:
    """Another failure says more than that it is frozen, and a SubNamespace that has its namespace asks for nothing."""
    ready = status.condition("Ready")
    return (
        ready is None or ready.reason == Reason.FROZEN or (ready.status == "True" and type(consent) is not SubNamespace)
    )
