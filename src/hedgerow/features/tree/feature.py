"""Wires the tree into the operator."""

from collections.abc import Iterator

from hedgerow.api.kind import Kind
from hedgerow.api.quota import TreeQuota
from hedgerow.api.settings import Settings
from hedgerow.api.tree import Handover, NamespaceReview, SubNamespace
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge
from hedgerow.controller.status import StatusPlanner
from hedgerow.features.contract import Feature, Handlers
from hedgerow.features.tree.explain import explain_subnamespace
from hedgerow.features.tree.inherited import FEATURE
from hedgerow.features.tree.listing import answer_review
from hedgerow.features.tree.namespaces import DELETION_POLICY
from hedgerow.features.tree.plan import copied_resources, may_withdraw_inherited, plan
from hedgerow.features.tree.quotas import tree_quota_status, validate_tree_quota
from hedgerow.features.tree.reconcile import MovedMarkerReconciler, NamespaceReconciler
from hedgerow.features.tree.recounts import RecountReconciler
from hedgerow.features.tree.shares import ShareReconciler
from hedgerow.features.tree.status import expiry_warnings, handover_status, subnamespace_status
from hedgerow.features.tree.validate import mutate_subnamespace, validate_handover, validate_subnamespace
from hedgerow.kube.objects import MUTATING_WEBHOOKS, Object, Ref, ResourceQuota
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.budgets import budget_inputs
from hedgerow.model.quantities import amounts_of
from hedgerow.propagation.plans import CopyPlanner


def tree(settings: Settings) -> Feature:
    resources, quotas = copied_resources(settings), settings.tree.quotas
    enforces = quotas and not settings.observe_only
    shape = (*NamespaceReconciler.inputs, *budget_inputs(settings))
    status = StatusPlanner(
        subnamespace_status, (*shape, *resources), lambda ref: ref.name, expiry_warnings, reports_use=_has_quota
    )
    kinds: dict[type[Kind], Handlers] = {
        SubNamespace: Handlers(validate_subnamespace, status, mutate_subnamespace, explain_subnamespace),
        Handover: Handlers(validate_handover, StatusPlanner(handover_status, shape)),
    }
    of_quota = StatusPlanner(tree_quota_status, shape, reports_use=lambda quota: True)
    inputs = (SubNamespace.resource, Handover.resource, RoleBinding.resource, *resources, *budget_inputs(settings))
    return Feature(
        watches={
            each: ResourceQuota if each == ResourceQuota.resource else Object
            for each in (*resources, DELETION_POLICY.resource)
        },
        scopes={DELETION_POLICY.resource: DELETION_POLICY},
        kinds=kinds | ({TreeQuota: Handlers(validate_tree_quota, of_quota)} if quotas else {}),
        reviews={NamespaceReview: answer_review},
        planners=(CopyPlanner(FEATURE, resources, inputs, may_withdraw_inherited, plan),),
        reconcilers=(NamespaceReconciler, MovedMarkerReconciler, *[RecountReconciler, ShareReconciler] * enforces),
        policies=(
            *(["hedgerow-copies"] if resources else []),
            *(f"hedgerow-operator-{each}" for each in ("rbac", "subnamespaces", "namespaces")),
            DELETION_POLICY.name,
            *["hedgerow-tree-quotas"] * quotas,
            *["hedgerow-budgets"] * enforces,
        ),
        webhooks=(Ref(MUTATING_WEBHOOKS, "", "hedgerow-budgets"),) * enforces,
        gauges=_budget_gauges if quotas else lambda cache: (),
    )


def _has_quota(subns: SubNamespace) -> bool:
    return bool(subns.spec.quota)


def _budget_gauges(cache: Cache) -> Iterator[Gauge]:
    """Of TreeQuotas alone: a tenant can make as many quotas of SubNamespaces as it has namespaces."""
    quotas = [each for each in cache.informers[TreeQuota.resource].store if isinstance(each, TreeQuota)]

    def values(field: str) -> dict[tuple[str, ...], float]:
        return {
            (each.metadata.namespace, each.metadata.name, key): amount / 1000
            for each in quotas
            for key, amount in amounts_of(getattr(each.status, field)).items()
        }

    labels = ("root", "name", "resource")
    yield Gauge("tree_quota_used", "What the namespaces under a TreeQuota use together.", values("used"), labels)
    yield Gauge("tree_quota_hard", "What they may use.", values("hard"), labels)
