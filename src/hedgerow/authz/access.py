"""The author check: whether the user who writes an object holds what that object needs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import msgspec

from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import GROUP
from hedgerow.api.settings import Settings
from hedgerow.authz.namespaces import is_within
from hedgerow.authz.rbac import Permission, account_privileges, bound_rules, described, grouped, rules_within, uncovered
from hedgerow.kube.objects import Namespace
from hedgerow.model.decision import ALLOW, Decision, allow, deny
from hedgerow.model.snapshot import AsyncCluster, Cluster

_NEVER_DELEGATED = ("label", "override", "approve")
_MOST_QUESTIONS = 64
_MOST_NAMED = 100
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
    for namespace in sorted({"", *(each.namespace for each in needs)}):
        if rest:
            rest = uncovered(rest, cluster.derive(rules_within, namespace, user.username, tuple(user.groups)))
    return rest


def not_suspended(settings: Settings, consent: Kind) -> Decision:
    return author_has_access(consent) if settings.authors.on_lost_access == "Suspend" else ALLOW


def author_has_access(consent: Kind) -> Decision:
    """By the consent's status, which every replica and the command line can read."""
    if not consent.author_lost_access:
        return ALLOW
    message = f"The author of {type(consent).__name__} {consent.ref.path} no longer holds what it needs."
    return deny(message, how_to_renew(consent), Reason.SUSPENDED)


def acts_once(consent: Kind) -> Decision:
    """For a consent that waited: it never acts for an author who has lost access, whatever the settings say."""
    return author_has_access(consent) & allow(consent.version)._replace(acting_once=(consent.ref,))


def how_to_renew(consent: Kind) -> str:
    meta = consent.metadata
    where = f" -n {meta.namespace}" if meta.namespace else ""
    return f"Someone entitled can run `hedgerow renew {type(consent).__name__.lower()}/{meta.name}{where}`."


def label_need(key: str) -> Permission:
    return Permission("label", GROUP, "namespacelabels", key)


def attest_need(signer: str) -> Permission:
    return Permission("attest", "certificates.k8s.io", "signers", signer)


def gitops_holds(cluster: Cluster, controller: str, need: Permission, home: str) -> bool:
    """A GitOps controller writes for whoever controls `home`. It holds everything there and below, and no more."""
    if need.verb in _NEVER_DELEGATED:
        return need == label_need(need.name) and cluster.settings.gitops_may_set(controller, need.name)
    if need.resource == Namespace.resource and need.namespace != home:  # or a tenant could turn a child into a root
        return False
    return is_within(cluster, need.namespace, home).allowed


def beyond_subtree(home: str, namespace: str, name: str, cluster: Cluster) -> list[Permission]:
    """What that ServiceAccount holds outside `home` and the namespaces below it."""
    privileges = account_privileges(cluster, namespace, name)
    within = {each: is_within(cluster, each, home) for each in {one.namespace for one in privileges}}
    return [each for each in privileges if not within[each.namespace].allowed]


class Author(NamedTuple):
    """Who writes an object of that `kind` in the namespace `home`."""

    user: UserInfo
    kind: str
    home: str
    cluster: AsyncCluster
    authorizer: Authorizer

    @property
    def is_gitops_controller(self) -> bool:
        """A cluster-scoped object has no tenant to write for, so there the controller's own rights count."""
        return bool(self.home) and self.cluster.settings.is_gitops_controller(self.user.username)

    async def holds(self, *needs: Permission, to: str = "") -> Decision:
        """Whether the author holds every permission. A denial ends with "and so may not `to`"."""
        name = self.user.username
        if self.is_gitops_controller:
            missing = [each for each in needs if not gitops_holds(self.cluster, name, each, self.home)]
            who = f"{name} is a deputy, which holds nothing outside the {self.kind}'s own namespace and below. It"
            fix = f"Have someone who holds that apply the {self.kind}."
        else:
            missing, who = await self._missing(needs), name
            fix = f"Ask for that permission, or have someone who holds it create the {self.kind}."
        return deny(f"{who} may not {' or '.join(map(str, missing))}, and so may not {to}.", fix) if missing else ALLOW

    async def may_use_account(self, namespace: str, name: str) -> Decision:
        """The author must hold all that the ServiceAccount holds, or be allowed to impersonate it."""
        if self.is_gitops_controller:
            missing = await self.cluster.in_thread(partial(beyond_subtree, self.home, namespace, name))
            why = "it is a deputy, and outside this namespace and those below it the account may"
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
            "Use an account with less, or have someone who holds that write this.",
        )

    async def _missing(self, needs: Sequence[Permission]) -> list[Permission]:
        """As for the API server, the right to attest for `example.com/*` covers each signer of that domain."""
        missing = await self.authorizer.missing(self.user, needs)
        for each in [each for each in missing if each == attest_need(each.name)]:
            if not await self.authorizer.missing(self.user, [attest_need(f"{each.name.partition('/')[0]}/*")]):
                missing.remove(each)
        return missing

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
