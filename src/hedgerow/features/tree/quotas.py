"""A TreeQuota's validation, status and metrics."""

import heapq
import re
from collections.abc import Iterator

from hedgerow.api.kind import Reason, Status
from hedgerow.api.quota import MOST_NAMESPACES_LISTED, BudgetStatus, NamespaceUse, TreeQuota, TreeQuotaStatus
from hedgerow.authz.namespaces import is_included
from hedgerow.authz.review import Denied, Review
from hedgerow.kube.objects import ResourceQuota
from hedgerow.model.budgets import Scoped, Use, is_for_budgets, of_tree_quota, subtree, use_of
from hedgerow.model.conditions import ReadyCondition, clipped, counted
from hedgerow.model.hierarchy import living
from hedgerow.model.quantities import OF_CLAIMS, OF_PODS, amount_of, amounts_of, fault_in, quantities_of
from hedgerow.model.snapshot import Snapshot

MOST_TREE_QUOTAS = 8  # in one namespace
_OPPOSITES = ({"BestEffort", "NotBestEffort"}, {"Terminating", "NotTerminating"})
_WITH_VALUES = ("PriorityClass", "VolumeAttributesClass")


def _scope_faults(quota: TreeQuota) -> Iterator[str]:
    spec = quota.spec
    requirements = spec.scope_selector.match_expressions if spec.scope_selector else ()
    scopes = {*spec.scopes, *(each.scope_name for each in requirements)}
    yield from (f"the scopes {' and '.join(sorted(pair))} exclude each other." for pair in _OPPOSITES if pair <= scopes)
    for each in requirements:
        if each.scope_name not in _WITH_VALUES and each.operator != "Exists":
            yield f"the scope {each.scope_name} takes only the operator Exists."
        if bool(each.values) != (each.operator in ("In", "NotIn")):
            yield f"the operator {each.operator} takes {'no values' if each.values else 'values'}."
    for scope in sorted(scopes):
        pattern = {"BestEffort": "pods", "VolumeAttributesClass": OF_CLAIMS.pattern}.get(scope, OF_PODS.pattern)
        for key in spec.hard:
            if "/" not in key and not re.fullmatch(pattern, key):
                yield f"the scope {scope} does not apply to {key}. Put that in a TreeQuota of its own."


async def validate_tree_quota(quota: TreeQuota, review: Review) -> None:
    home, cluster = quota.metadata.namespace, review.cluster
    is_included(cluster, home).require()
    if not quota.spec.hard:
        raise Denied("spec.hard is empty. Name what it limits, such as pods or requests.cpu.")
    if fault := fault_in(quota.spec.hard) or next(_scope_faults(quota), ""):
        raise Denied(fault)
    if not review.previous and len(cluster.metas(TreeQuota.resource, home)) >= MOST_TREE_QUOTAS:
        raise Denied(f"{home} has {MOST_TREE_QUOTAS} TreeQuotas, which is the most. Merge those with the same scopes.")
    for plain in cluster.all(ResourceQuota, home):
        if not is_for_budgets(plain) and (both := plain.spec.get("hard", {}).keys() & quota.spec.hard):
            review.warn(
                f"a ResourceQuota here also counts {min(both)}. It is charged for what this budget refuses, "
                "for up to five minutes, so keep only one of the two"
            )


def budget_status(view: Snapshot, scoped: Scoped) -> tuple[BudgetStatus, Use, ReadyCondition]:
    hard, members = scoped.budget.hard, view.derive(subtree, scoped.budget.namespace)
    use = use_of(view, scoped, members, enforced=True)
    total = use.total
    used = quantities_of({key: total[key] for key in hard})
    pairs = {key: f"{key}: {used[key]}/{limit}" for key, limit in hard.items()}
    if over := [pairs[key] for key, limit in hard.items() if total[key] > amount_of(limit)]:
        message = (
            f"More is used than the budget allows ({', '.join(over)}), so that cannot grow. Free some, or raise it."
        )
        condition = ReadyCondition(Reason.LIMIT_EXCEEDED, message)
    elif use.uncounted:
        message = f"It is not in force in {counted(len(use.uncounted), 'namespace')} yet, such as {use.uncounted[0]}."
        condition = ReadyCondition(Reason.WAITING, message)
    elif use.unknown:
        message = (
            f"Kubernetes does not count {min(use.unknown)}, so that is not limited. Correct it, or install its CRD."
        )
        condition = ReadyCondition(Reason.UNSUPPORTED, message)
    else:
        condition = ReadyCondition(Reason.ENFORCED, f"In force in {counted(len(members), 'namespace')}.", ready=True)
    return BudgetStatus(hard, used, clipped(", ".join(pairs.values()))), use, condition


def tree_quota_status(view: Snapshot, quota: TreeQuota) -> Status | None:
    if (home := living(view, quota.metadata.namespace)) is None:
        return None
    scoped = of_tree_quota(quota, home)
    status, use, condition = budget_status(view, scoped)
    failures = [each.outcome for each in view.copies(quota.ref) or () if each.outcome.failed] if use.uncounted else []
    hard = amounts_of(scoped.budget.hard)

    def rank(name: str) -> tuple[float, str]:
        return -max((used / max(hard[key], 1) for key, used in use.by_namespace[name].items()), default=0), name

    return TreeQuotaStatus(
        conditions=(ReadyCondition(*min(failures)) if failures else condition).conditions(),
        hard=status.hard,
        used=status.used,
        summary=status.summary,
        namespaces=tuple(
            NamespaceUse(name, quantities_of({key: used for key, used in use.by_namespace[name].items() if used}))
            for name in heapq.nsmallest(MOST_NAMESPACES_LISTED, use.by_namespace, key=rank)
        ),
    )
