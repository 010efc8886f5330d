"""Declares the tree, and its budgets."""

from dataclasses import replace

from hedgerow.api.quota import TreeQuota
from hedgerow.api.settings import Settings
from hedgerow.api.tree import Handover, NamespaceReview, SubNamespace
from hedgerow.features.contract import Copies, Feature, Finder, Gate, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.tree.crossings import CHILD, children
from hedgerow.features.tree.explain import explain_object, explain_subnamespace
from hedgerow.features.tree.inherited import FEATURE
from hedgerow.features.tree.listing import answer_review
from hedgerow.features.tree.namespaces import DELETION_POLICY, SHAPE
from hedgerow.features.tree.plan import copied_resources, limits_are_enforced, may_withdraw_inherited, plan
from hedgerow.features.tree.quotas import tree_quota_status, validate_tree_quota
from hedgerow.features.tree.status import expiry_warnings, handover_status, subnamespace_status
from hedgerow.features.tree.validate import mutate_subnamespace, validate_handover, validate_subnamespace
from hedgerow.kube.objects import MUTATING_WEBHOOKS, Object, Ref, ResourceQuota
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.budgets import budget_inputs
from hedgerow.model.crossing import Way
from hedgerow.model.planners import CopyPlanner, StatusPlanner

INHERITED = Way(
    name="inherited",
    noun="inherited object",
    plural="inherited objects",
    carries_value=True,
    breaks_receiver=False,
    is_ours=True,
)


def _has_quota(subns: SubNamespace) -> bool:
    return bool(subns.spec.quota)


def _tree(settings: Settings) -> Wiring:
    resources, shape = copied_resources(settings), (*SHAPE, *budget_inputs(settings))
    status = StatusPlanner(
        subnamespace_status, (*shape, *resources), lambda ref: ref.name, expiry_warnings, reports_use=_has_quota
    )
    inputs = (SubNamespace.resource, Handover.resource, RoleBinding.resource, *resources, *budget_inputs(settings))
    policies = ["hedgerow-operator-rbac", "hedgerow-operator-namespaces", "hedgerow-arrivals"]
    return Wiring(
        watches={
            resource: ResourceQuota if resource == ResourceQuota.resource else Object
            for resource in (*resources, DELETION_POLICY.resource)
        },
        scopes={DELETION_POLICY.resource: DELETION_POLICY},
        handlers={
            SubNamespace: Handlers(validate_subnamespace, status, mutate_subnamespace, explain_subnamespace),
            Handover: Handlers(validate_handover, StatusPlanner(handover_status, shape)),
        },
        planners=(CopyPlanner(FEATURE, resources, inputs, may_withdraw_inherited, plan),),
        policies=[*(["hedgerow-copies"] if resources else []), *policies, DELETION_POLICY.name],
        gate=Gate(limits_are_enforced, (*shape, *resources)),
    )


def _budgets(settings: Settings) -> Wiring:
    status = StatusPlanner(tree_quota_status, (*SHAPE, *budget_inputs(settings)), reports_use=lambda quota: True)
    reported = Wiring(handlers={TreeQuota: Handlers(validate_tree_quota, status)}, policies=["hedgerow-tree-quotas"])
    if settings.observe_only:
        return reported
    webhook = Ref(MUTATING_WEBHOOKS, "", "hedgerow-budgets")
    return replace(reported, policies=[*reported.policies, "hedgerow-budgets"], webhooks=[webhook])


TREE = Feature(
    name="tree",
    on_when=("tree.enabled",),
    kinds=(SubNamespace, Handover),
    crossings=(Copies(FEATURE, INHERITED, Templated("treeResources")), Finder(CHILD, children)),
    rbac=Rbac(
        [
            OperatorRule(
                "namespaces", "", "create patch delete", why="The hedgerow-operator-* policies confine these."
            ),
            OperatorRule(SubNamespace.resource, "", "patch"),
            Templated("treeRules"),
        ],
        view=[SubNamespace, Handover],
        admin=[SubNamespace, Handover],
    ),
    wiring=_tree,
    reviews={NamespaceReview: answer_review},
    runtime="hedgerow.features.tree.runtime:TREE",
    explain=explain_object,
)

BUDGETS = Feature(
    name="budgets",
    on_when=("tree.enabled tree.quotas",),
    kinds=(TreeQuota,),
    crossings=(),
    rbac=Rbac(
        [
            OperatorRule(MUTATING_WEBHOOKS, "list watch patch", names=("hedgerow-budgets",)),
            OperatorRule("resourcequotas/status", "", "patch", why="The policy hedgerow-budgets confines it."),
        ],
        view=[TreeQuota],  # no built-in role writes one
    ),
    wiring=_budgets,
    runtime="hedgerow.features.tree.runtime:BUDGETS",
)
