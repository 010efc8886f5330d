"""Which users write on behalf of tenants, and what such a deputy holds. The chart's policies repeat the first."""

from collections.abc import Iterable

from hedgerow.api.labels import GROUP
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.settings import Deputy, Settings
from hedgerow.authz.namespaces import is_within
from hedgerow.authz.rbac import (
    BoundRule,
    Permission,
    account_privileges,
    account_user,
    rules_of,
    subject_keys,
    uncovered,
)
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.rbac import ClusterRoleBinding, RbacName
from hedgerow.model.snapshot import Cluster

EVERYTHING = Permission("*", "*", "*")
NEVER_DELEGATED = ("label", "override", "approve")
ADMIN = RbacName("ClusterRole", "admin")
_ACCOUNTS = "system:serviceaccounts"


def home_of(user: str) -> str:
    """The namespace of a ServiceAccount; empty for any other user."""
    return user.split(":")[2] if user.startswith("system:serviceaccount:") else ""


def listed_deputy(settings: Settings, user: str) -> Deputy | None:
    if not (entries := [deputy for deputy in settings.deputies if deputy.user == user]):
        return None
    labels, may = (key for entry in entries for key in entry.labels), (one for entry in entries for one in entry.may)
    return Deputy(user, tuple(labels), tuple(may))


def is_deputy_if_almighty(settings: Settings, user: str) -> bool:
    """Whether holding `EVERYTHING` makes this user a deputy."""
    return home_of(user) not in ("", "kube-system") and user not in (*settings.trusted_accounts, *settings.restorers)


def beyond_deputy(cluster: Cluster, deputy: Deputy, home: str, needs: Iterable[Permission]) -> list[Permission]:
    """It writes for whoever controls `home`, so it holds what `admin` holds there and below, and its `may`."""
    needs = list(needs)
    as_admin = [BoundRule("", rule) for rule in rules_of(cluster, ADMIN, "") or ()]
    above_admin = set(uncovered(needs, as_admin))
    within = {name: is_within(cluster, name, home).allowed for name in {each.namespace for each in needs}}

    def holds(need: Permission) -> bool:
        if need.verb in NEVER_DELEGATED:
            return (need.verb, need.resource) == ("label", "namespacelabels") and need.name in deputy.labels
        if _is_added(deputy, need):
            is_to_open_an_ancestors = f"{need.resource}.{need.group}" == NetworkPolicy.resource
            is_on_namespaces = need.resource == Namespace.resource and not need.namespace
            return within[need.namespace] or is_on_namespaces or is_to_open_an_ancestors
        return within[need.namespace] and need not in above_admin

    return [each for each in needs if not holds(each)]


def _is_added(deputy: Deputy, need: Permission) -> bool:
    """Hedgerow's own resources need no group."""
    plural = need.resource.partition("/")[0]
    return f"{plural}.{need.group}" in deputy.may or (need.group in ("", GROUP) and plural in deputy.may)


def beyond_subtree(cluster: Cluster, home: str, namespace: str, name: str) -> list[Permission]:
    """What that ServiceAccount holds outside `home` and the namespaces below it."""
    privileges = account_privileges(cluster, namespace, name)
    within = {each: is_within(cluster, each, home) for each in {one.namespace for one in privileges}}
    return [privilege for privilege in privileges if not within[privilege.namespace].allowed]


def almighty_accounts(cluster: Cluster) -> dict[str, Ref]:
    """The ServiceAccounts, and groups of them, that a ClusterRoleBinding gives `EVERYTHING`; with that binding."""
    found = {}
    for binding in cluster.all(ClusterRoleBinding):
        if not uncovered([EVERYTHING], [BoundRule("", rule) for rule in rules_of(cluster, binding.role_ref, "") or ()]):
            for name in (key.partition(":")[2] for key in subject_keys(binding)):
                is_group = name == _ACCOUNTS or name.startswith(f"{_ACCOUNTS}:")
                found[account_user(name[len(_ACCOUNTS) + 1 :] or "*", "*") if is_group else name] = binding.ref
    return {name: ref for name, ref in sorted(found.items()) if is_deputy_if_almighty(cluster.settings, name)}
