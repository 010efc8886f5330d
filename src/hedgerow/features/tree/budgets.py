"""The ResourceQuotas that count a namespace's use for the budgets over it."""

from collections.abc import Iterator, Sequence

import msgspec

from hedgerow.api.labels import BUDGET, BUDGETS
from hedgerow.api.tree import Handover
from hedgerow.authz.budgets import budgets_gained, may_enforce_budgets
from hedgerow.authz.tree import is_agreed
from hedgerow.features.tree.inherited import FEATURE
from hedgerow.features.tree.namespaces import is_completed, subject
from hedgerow.kube.objects import Meta, Ref, ResourceQuota
from hedgerow.model.budgets import NAMESPACES, Scoped, budget_quotas, budgets_over, counts, enforced_in
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.hierarchy import ancestry, living, outlived
from hedgerow.model.quantities import UNLIMITED, amount_of, counters_for
from hedgerow.model.snapshot import Snapshot, usually

RECOUNT = "count/recounts.hedgerow.dev"  # Kubernetes counts again when spec.hard changes, and this matches nothing


class RecountRequest(str):
    """A new value for RECOUNT."""

    __slots__ = ()


def budget_objects(view: Snapshot, here: Meta, consents: tuple[Ref, ...]) -> list[DesiredObject]:
    if not view.settings.tree.quotas:
        return []
    binding = budgets_over(view, here)
    if deleted := outlived(view, here):
        current = {each.budget.key for each in binding}
        kept = view.derive(_enforced, here.name)
        binding += (each for each in kept if each.budget.namespace in deleted and each.budget.key not in current)
    line = (here.name, *ancestry(view, here).names)
    awaited = [each for name in line for each in view.derive(_awaited, name)]
    names = sorted({each.quota_name for each in (*binding, *awaited)})
    because = may_enforce_budgets(view, here)
    objects = []
    for name in names:
        target, origin = Ref(ResourceQuota.resource, here.name, name), Origin(FEATURE, f"{here.name}/{name}")
        own, counted = ([each for each in some if each.quota_name == name] for some in (binding, awaited))
        recount = view.result(RecountRequest, target) or view.derive(_recounts, here.name).get(name)
        sources = (each.source for each in own if each.source)
        objects.append(
            DesiredObject(
                target, (*consents, *sources), origin, _content(origin, own, counted, recount), because=because
            )
        )
    return objects


def _enforced(view: Snapshot, namespace: str) -> list[Scoped]:
    return list(enforced_in(view, namespace))


def _recounts(view: Snapshot, namespace: str) -> dict[str, str | None]:
    return {quota.metadata.name: quota.spec.get("hard", {}).get(RECOUNT) for quota in budget_quotas(view, namespace)}


@usually([])
def _awaited(view: Snapshot, name: str) -> list[Scoped]:
    """The budgets that an agreed move would bring. Use is counted first, so that the move can wait for room."""

    def gained(handover: Handover) -> Iterator[Scoped]:
        here, parent = living(view, name), living(view, handover.spec.to) if handover.spec.to else None
        if here and parent and not is_completed(view, handover) and is_agreed(view, handover, here).allowed:
            yield from budgets_gained(view, here, parent)

    return [each for handover in view.find(Handover, subject, name) for each in gained(handover)]


def _content(origin: Origin, binding: Sequence[Scoped], counted: Sequence[Scoped], recount: str | None) -> Content:
    hard = dict.fromkeys((key for each in counted for key in each.budget.hard), UNLIMITED)
    budgets = sorted((each.budget for each in binding), key=lambda each: each.key)
    for key, limit in (pair for budget in budgets for pair in budget.hard.items()):
        hard[key] = min(hard.get(key, limit), limit, key=amount_of)
    hard.pop(NAMESPACES, None)
    hard |= dict.fromkeys(counters_for(hard), UNLIMITED) | ({RECOUNT: str(recount)} if recount else {})
    annotations = {BUDGETS: msgspec.json.encode(budgets, order="sorted").decode()}
    spec = ({"hard": hard} if hard else {}) | (*binding, *counted)[0].scopes
    return Content.build(origin, {"spec": spec}, {BUDGET: "true" if budgets else "counting"}, annotations)


def is_in_force(view: Snapshot, desired: DesiredObject) -> bool:
    assert desired.content
    body = desired.content.body
    resources = tuple(key for key in body.get("spec", {}).get("hard", ()) if key != RECOUNT)
    return view.derive(_holds, desired.target, resources, body["metadata"]["annotations"][BUDGETS])


def _holds(view: Snapshot, target: Ref, resources: tuple[str, ...], budgets: str) -> bool:
    """Derived, so that a change of use plans nothing again."""
    quota = view.get(ResourceQuota, target.namespace, target.name)
    return quota is not None and counts(quota, resources) and quota.metadata.annotations.get(BUDGETS) == budgets
