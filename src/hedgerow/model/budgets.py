"""Which budgets cover a namespace, and what is used of them.

Kubernetes does the counting: each namespace under a budget has one ResourceQuota for each set of scopes. Nested budgets
share it, as Kubernetes does not undo its charge to one quota when another refuses the same object.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import msgspec

from hedgerow.api.labels import BUDGET, BUDGETS, MANAGED
from hedgerow.api.quota import Budget, TreeQuota, decode_budgets
from hedgerow.api.settings import Settings
from hedgerow.api.tree import SubNamespace
from hedgerow.kube.objects import Json, Meta, Ref, ResourceQuota
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import ancestry, children, hierarchy_state, levels_below, living
from hedgerow.model.problem import UndecodableError
from hedgerow.model.quantities import Amounts, amount_of, amounts_of, quantities_of
from hedgerow.model.snapshot import Cluster, usually

QUOTA_NAME = "hedgerow-budget"  # of the one without scopes
# Hedgerow counts this itself, as the namespaces that exist. Kubernetes would count expired SubNamespaces too.
NAMESPACES = f"count/{SubNamespace.resource}"


class Scoped(NamedTuple):
    budget: Budget
    scopes: Json  # `scopes` and `scopeSelector`, as in a ResourceQuota's spec
    source: Ref | None = None  # the TreeQuota

    @property
    def quota_name(self) -> str:
        return f"{QUOTA_NAME}-{fingerprint(self.scopes)}" if self.scopes else QUOTA_NAME


class Use(NamedTuple):
    by_namespace: dict[str, Amounts]
    uncounted: list[str]  # namespaces for which Kubernetes has not counted it yet
    unknown: set[str]  # resources that it has counted nowhere, as it does not know them

    @property
    def total(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for each in self.by_namespace.values():
            total.update(each)
        return total


def of_tree_quota(quota: TreeQuota, home: Meta) -> Scoped:
    spec, hard = quota.spec, quantities_of(amounts_of(quota.spec.hard))
    scopes: Json = {"scopes": sorted(set(spec.scopes))} if spec.scopes else {}
    if spec.scope_selector and spec.scope_selector.match_expressions:
        scopes["scopeSelector"] = msgspec.json.decode(msgspec.json.encode(spec.scope_selector))
    budget = Budget(
        home.name, home.uid, quota.metadata.name, hard, denies_when_unavailable=spec.when_unavailable == "Deny"
    )
    return Scoped(budget, scopes, quota.ref)


def of_child(quota: dict[str, int | str], child: Meta) -> list[Scoped]:
    return [Scoped(Budget(child.name, child.uid, hard=quantities_of(amounts_of(quota))), {})] if quota else []


def budgets_at(cluster: Cluster, name: str) -> list[Scoped]:
    """Those whose subtree starts at this namespace."""
    if not cluster.settings.tree.quotas or (home := living(cluster, name)) is None:
        return []
    state, above = hierarchy_state(home), ancestry(cluster, home).names
    subns = cluster.get(SubNamespace, above[0], name) if above else None
    quota = subns.spec.quota if subns and subns.metadata.uid == state.subnamespace_uid else state.quota
    own = sorted(cluster.all(TreeQuota, name), key=lambda each: each.metadata.name)
    return [*of_child(quota, home), *(of_tree_quota(each, home) for each in own)]


def budgets_over(cluster: Cluster, namespace: Meta) -> list[Scoped]:
    above = (each for name in ancestry(cluster, namespace).names for each in cluster.derive(budgets_at, name))
    return [*cluster.derive(_own_budgets, namespace.name), *above]


@usually([])
def _own_budgets(cluster: Cluster, name: str) -> list[Scoped]:
    """An ancestor's are kept even if there are none, or each write of its status would replan all below it."""
    return budgets_at(cluster, name)


def is_for_budgets(quota: ResourceQuota) -> bool:
    """Anyone who writes quotas can set the one label. An admission policy guards the other."""
    return BUDGET in quota.metadata.labels and quota.metadata.labels.get(MANAGED) == "tree"


def budget_quotas(cluster: Cluster, namespace: str) -> list[ResourceQuota]:
    return [each for each in cluster.all(ResourceQuota, namespace) if is_for_budgets(each)]


def recorded_budgets(quota: Meta) -> tuple[Budget, ...]:
    if (budgets := decode_budgets(quota.annotations.get(BUDGETS, ""))) is None:
        raise UndecodableError(ResourceQuota.resource)
    return budgets


def enforced_in(cluster: Cluster, namespace: str) -> Iterator[Scoped]:
    """By its ResourceQuotas, which still say so when a budget's own namespace is gone."""
    for quota in budget_quotas(cluster, namespace):
        scopes = {key: value for key, value in quota.spec.items() if key != "hard"}
        yield from (Scoped(each, scopes) for each in recorded_budgets(quota.metadata))


def subtree(cluster: Cluster, name: str) -> list[str]:
    """With the namespaces that are being deleted, whose objects count until they are gone."""
    return [name, *sorted(each.name for level in levels_below(cluster, name) for each in level)]


def use_of(cluster: Cluster, scoped: Scoped, namespaces: Iterable[str], *, enforced: bool = False) -> Use:
    """With `enforced`, a namespace is uncounted until the budget also binds it."""
    hard, name = scoped.budget.hard.keys() - {NAMESPACES}, scoped.quota_name
    use = Use({}, [], set(hard))
    for namespace in namespaces:
        quota = cluster.get(ResourceQuota, namespace, name)
        is_counted = (
            quota and counts(quota, hard) and (not enforced or scoped.budget in recorded_budgets(quota.metadata))
        )
        if not is_counted and living(cluster, namespace):
            use.uncounted.append(namespace)
        if quota:
            used = amounts_of({key: value for key, value in quota.status.used.items() if key in hard})
            if NAMESPACES in scoped.budget.hard and not scoped.scopes:
                used[NAMESPACES] = amount_of(len(children(cluster, namespace)))
            use.by_namespace[namespace] = used
            use.unknown.difference_update(used)
    return use


def counts(quota: ResourceQuota, resources: Collection[str]) -> bool:
    """The quota controller writes status.hard together with its count."""
    return is_for_budgets(quota) and all(each in quota.status.hard for each in resources)


def budget_inputs(settings: Settings) -> tuple[str, ...]:
    """The caches that this module reads, besides those of the tree's shape."""
    return (TreeQuota.resource, ResourceQuota.resource) if settings.tree.quotas else ()
