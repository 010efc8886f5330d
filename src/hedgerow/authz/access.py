"""The author check: whether the user who writes an object holds what that object needs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import msgspec

from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import GROUP
from hedgerow.api.settings import Deputy
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.arrivals import is_the_givers
from hedgerow.authz.deputies import (
    EVERYTHING,
    NEVER_DELEGATED,
    beyond_deputy,
    beyond_subtree,
    home_of,
    is_deputy_if_almighty,
    listed_deputy,
)
from hedgerow.authz.effects import Deed, Effect, attest_need
from hedgerow.authz.rbac import Permission, account_privileges, bound_rules, described, grouped, rules_within, uncovered
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.snapshot import AsyncCluster, Cluster

OVERRIDE = Permission("override", GROUP, "copies")
HOW_TO_TRUST = "If only admins feed it, have it listed in the chart's trustedAccounts, or give it more in deputies."
_MOST_QUESTIONS = 64
_MOST_NAMED = 100
_MOST_LACKED = 3
_MOST_ALWAYS_ASKED = 16
_LONGEST_LIST = 16 << 10  # characters


class UserInfo(msgspec.Struct, omit_defaults=True):
    username: str = ""
    uid: str = ""
    groups: list[str] = []
    extra: dict[str, list[str]] = {}


class Authorizer(Protocol):
    async def missing(self, user: UserInfo, needs: Sequence[Permission]) -> list[Permission]:
        """Those of the needs that the user does not hold. Raises if it cannot tell."""


class RbacAuthorizer(NamedTuple):
    """Answers from the Roles and bindings in a snapshot."""

    cluster: Cluster

    async def missing(self, user: UserInfo, needs: Sequence[Permission]) -> list[Permission]:
        return not_granted_by_rbac(self.cluster, user, needs)


def not_granted_by_rbac(cluster: Cluster, user: UserInfo, needs: Sequence[Permission]) -> list[Permission]:
    """It reads only the bindings that can matter, so that one new binding does not recheck all of a user's objects."""
    rest = list(needs)
    for namespace in sorted({"", *(need.namespace for need in needs)}):
        if rest:
            rest = uncovered(rest, cluster.derive(rules_within, namespace, user.username, tuple(user.groups)))
    return rest


def is_in_force(cluster: Cluster, consent: Kind) -> Decision:
    """Unknown while it is frozen, so that it grants nothing and removes nothing."""
    on_lost_access = cluster.settings.authors.on_lost_access
    if is_the_givers(cluster, consent):
        return left_by_giver(consent)
    if not consent.author_lost_access or on_lost_access == "Report":
        return ALLOW
    return author_has_access(consent) if on_lost_access == "Suspend" else frozen(consent)


def left_by_giver(consent: Kind) -> Decision:
    message = (
        f"{type(consent).__name__} {consent.ref.path} is frozen, as it is from before its namespace was handed over."
    )
    return unknown(message, how_to_renew(consent), Reason.FROZEN)


def frozen(consent: Kind) -> Decision:
    """The other side reads this too, so it does not name the author."""
    message = (
        f"{type(consent).__name__} {consent.ref.path} is frozen, as its author no longer holds what it needs. "
        "What is in place stays, and nothing new arrives."
    )
    return unknown(message, how_to_renew(consent), Reason.FROZEN)


def author_has_access(consent: Kind) -> Decision:
    """By the consent's status, which every replica and the command line can read."""
    if not consent.author_lost_access:
        return ALLOW
    message = f"The author of {type(consent).__name__} {consent.ref.path} no longer holds what it needs."
    return deny(message, how_to_renew(consent), Reason.SUSPENDED)


def acts_once(cluster: Cluster, consent: Kind) -> Decision:
    """For a consent that waited: it never acts for an author who has lost access, whatever the settings say."""
    if is_the_givers(cluster, consent):
        return left_by_giver(consent)
    return author_has_access(consent) & allow(consent.version, acting_once=(consent.ref,))


def how_to_renew(consent: Kind) -> str:
    meta = consent.metadata
    where = f" -n {meta.namespace}" if meta.namespace else ""
    return f"Someone entitled can run `hedgerow renew {type(consent).__name__.lower()}/{meta.name}{where}`."


class Author(NamedTuple):
    """Who writes an object of that `kind` in the namespace `home`."""

    user: UserInfo
    kind: str
    home: str
    cluster: AsyncCluster
    authorizer: Authorizer

    async def as_deputy(self) -> Deputy | None:
        settings, name = self.cluster.settings, self.user.username
        if (listed := listed_deputy(settings, name)) or not is_deputy_if_almighty(settings, name):
            return listed
        return None if await self.authorizer.missing(self.user, [EVERYTHING]) else Deputy(name)

    @property
    def _writes_for_a_tenant(self) -> bool:
        """Only admins feed a deputy's own namespace and the cluster scope, so there its own rights count."""
        return self.home not in ("", home_of(self.user.username))

    async def may_cause(self, effect: Effect) -> Decision:
        if effect.deed is Deed.USES:
            return await self.may_use_account(effect.needs[0].namespace, effect.needs[0].name)
        if effect.instead and (await self.holds(*effect.instead)).allowed:
            return ALLOW
        decision = await self.holds(*effect.needs, to=effect.to)
        if decision.allowed:
            return decision
        if effect.is_private:
            return deny(f"{self.user.username} may not {effect.to}.", "Have its owner or a cluster admin do this.")
        return deny(decision.message, effect.fix or decision.fix)

    async def holds(self, *needs: Permission, to: str = "") -> Decision:
        """Whether the author holds every permission. A denial ends with "and so may not `to`"."""
        name = self.user.username
        is_limited = any(self._writes_for_a_tenant or need.verb in NEVER_DELEGATED for need in needs)
        if is_limited and (deputy := await self.as_deputy()):
            missing = beyond_deputy(self.cluster, deputy, self.home, needs)
            who = f"{name} is a deputy, which holds what the role admin holds in {self.home or 'a namespace'}. It"
            fix = f"Have someone who holds that apply the {self.kind}. {HOW_TO_TRUST}"
        else:
            missing, who = await self._missing(needs), name
            fix = f"Ask for that permission, or have someone who holds it create the {self.kind}."
        lacked = " or ".join(map(str, missing[:_MOST_LACKED])) + (", among others" if missing[_MOST_LACKED:] else "")
        return deny(f"{who} may not {lacked}, and so may not {to}.", fix) if missing else ALLOW

    async def may_use_account(self, namespace: str, name: str) -> Decision:
        """The author must hold all that the ServiceAccount holds, or be allowed to impersonate it."""
        fix = "Use an account with less, or have someone who holds that write this."
        if self._writes_for_a_tenant and (deputy := await self.as_deputy()):
            missing = await self.cluster.in_thread(partial(self._beyond_deputy, deputy, namespace, name))
            why = f"it is a deputy, which holds what the role admin holds in {self.home}, and the account may also"
            fix += f" {HOW_TO_TRUST}"
        else:
            missing = await self._beyond_author(namespace, name)
            why = "they may not impersonate it, and unlike it may not"
        if not missing:
            return ALLOW
        rules = await self.cluster.in_thread(lambda cluster: grouped(missing))
        more = f"; and {len(rules) - _MOST_NAMED} more" if len(rules) > _MOST_NAMED else ""
        return deny(
            f"{self.user.username} may not use the account {name}: {why}: "
            f"{'; '.join(map(described, rules[:_MOST_NAMED]))[:_LONGEST_LIST]}{more}.",
            fix,
        )

    def _beyond_deputy(self, deputy: Deputy, namespace: str, name: str, cluster: Cluster) -> list[Permission]:
        """Like an admin, it may give another operator any account of the subtree. Flux's tenants hold `*` there."""
        if self.kind in (ScopedInstall.__name__, Approval.__name__):
            return beyond_deputy(cluster, deputy, self.home, account_privileges(cluster, namespace, name))
        return beyond_subtree(cluster, self.home, namespace, name)

    async def _missing(self, needs: Sequence[Permission]) -> list[Permission]:
        """As for the API server, the right to attest for `example.com/*` covers each signer of that domain."""
        if len(needs) > _MOST_ALWAYS_ASKED:
            return await self._some_missing(needs)
        missing = await self.authorizer.missing(self.user, needs)
        for each in [each for each in missing if each == attest_need(each.name)]:
            if not await self.authorizer.missing(self.user, [attest_need(f"{each.name.partition('/')[0]}/*")]):
                missing.remove(each)
        return missing

    async def _some_missing(self, needs: Sequence[Permission]) -> list[Permission]:
        """For a whole role. Cached RBAC answers first, and the authorizer is asked until it refuses one."""
        rest = await self.cluster.in_thread(lambda cluster: not_granted_by_rbac(cluster, self.user, needs))
        for start in range(0, len(rest), _MOST_QUESTIONS):
            missing = await self.authorizer.missing(self.user, rest[start : start + _MOST_QUESTIONS])
            if missing:
                return missing
        return []

    async def _beyond_author(self, namespace: str, name: str) -> list[Permission]:
        """The account's permissions that the author lacks. Cached RBAC answers first, then the authorizer."""
        impersonate = [Permission("impersonate", "", "serviceaccounts", name, namespace)]

        def by_cached_rbac(cluster: Cluster) -> list[Permission]:
            held = bound_rules(cluster, self.user.username, self.user.groups)
            if not uncovered(impersonate, held):
                return []
            return uncovered(account_privileges(cluster, namespace, name, beyond=held), held)

        missing = await self.cluster.in_thread(by_cached_rbac)
        if not missing or not await self.authorizer.missing(self.user, impersonate):
            return []
        return missing if len(missing) > _MOST_QUESTIONS else await self.authorizer.missing(self.user, missing)
