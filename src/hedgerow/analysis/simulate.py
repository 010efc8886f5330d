"""Simulates the operator on a `MemorySnapshot`, with the operator's own planners."""

from collections.abc import Iterator, Sequence

from hedgerow.analysis.offline import namespace_body
from hedgerow.api.labels import ARRIVING, BUNDLE_TARGET, MANAGED, PARENT
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.tree import may_place_below
from hedgerow.features.registry import wirings_of
from hedgerow.features.tree.namespaces import NamespacePlan, plan_namespace
from hedgerow.kube.objects import Json, Namespace, Ref, ResourceQuota
from hedgerow.model.copies import CopyAction, Observed, Operation, decide, observed_from
from hedgerow.model.desired import Content, DesiredObject
from hedgerow.model.hierarchy import hierarchy_state, living
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.planners import CopyPlanner
from hedgerow.model.problem import PENDING

_MOST_ROUNDS = 40  # a tree gains a level in each, and is at most 32 deep


def planners_of(snapshot: MemorySnapshot) -> list[CopyPlanner]:
    return [planner for feature in wirings_of(snapshot.settings) for planner in feature.planners]


def observed_at(snapshot: MemorySnapshot, ref: Ref) -> Observed | None:
    managed = {planner.name: planner.resources for planner in snapshot.derive(planners_of)}
    return observed_from(ref, meta, managed, snapshot.settings) if (meta := snapshot.meta(ref)) else None


def actions_in(
    snapshot: MemorySnapshot, planners: Sequence[CopyPlanner], namespace: Namespace
) -> Iterator[tuple[Ref, list[DesiredObject], Observed | None, CopyAction]]:
    """Yields the action for each address in the namespace that has a desired object or a copy."""
    name, by_target = namespace.metadata.name, dict[Ref, list[DesiredObject]]()
    for desired in (each for planner in planners if planner.plan for each in planner.plan(snapshot, namespace)):
        by_target.setdefault(desired.target, []).append(desired)
    for resource in {resource for planner in planners for resource in planner.resources}:
        for meta in snapshot.metas(resource, name):
            if MANAGED in meta.labels:
                by_target.setdefault(Ref(resource, name, meta.name), [])
    for ref, objects in sorted(by_target.items()):
        present = observed_at(snapshot, ref)
        yield ref, objects, present, decide([desired for desired in objects if desired.origin], present)


def shape_tree(snapshot: MemorySnapshot) -> None:
    epochs = (hierarchy_state(namespace.metadata).crd_epoch for namespace in snapshot.every(Namespace))
    snapshot.crd_epoch = next(filter(None, epochs), snapshot.crd_epoch)
    for _ in range(_MOST_ROUNDS if snapshot.settings.tree.enabled else 0):
        if not _apply_namespace_plans(snapshot):
            return


def settle(snapshot: MemorySnapshot) -> None:
    """A namespace that changes tenants is opened only once its old copies are gone."""
    for _ in range(_MOST_ROUNDS):
        shape_tree(snapshot)
        is_last = not any(ARRIVING in namespace.metadata.labels for namespace in snapshot.every(Namespace))
        _settle_copies(snapshot)
        if is_last:
            return


def _settle_copies(snapshot: MemorySnapshot) -> None:
    planners, unsettled = planners_of(snapshot), snapshot.every(Namespace)
    for _ in range(_MOST_ROUNDS):
        operations = [
            (ref, action)
            for namespace in unsettled
            for ref, _, present, action in actions_in(snapshot, planners, namespace)
            if _changes(action, present)
        ]
        if not operations:
            return
        for ref, action in operations:
            _take(snapshot, ref, action)
        unsettled = snapshot.every(Namespace) if _feeds_others(operations) else _holders(snapshot, operations)


def _feeds_others(operations: list[tuple[Ref, CopyAction]]) -> bool:
    """Whether a bundle's target was written. It may be exported, so other namespaces need another round."""
    return any(
        each.winner and each.winner.origin and each.winner.origin.feature == BUNDLE_TARGET for _, each in operations
    )


def _holders(snapshot: MemorySnapshot, operations: list[tuple[Ref, CopyAction]]) -> list[Namespace]:
    return [found for name in {ref.namespace for ref, _ in operations} if (found := snapshot.get(Namespace, "", name))]


def _changes(action: CopyAction, present: Observed | None) -> bool:
    """A source that may not be read is taken to be fit for copying."""
    unread = present is None and action.winner is not None and action.winner.problem == PENDING
    return unread or action.operation in (Operation.CREATE, Operation.ADOPT, Operation.DELETE)


def _take(snapshot: MemorySnapshot, ref: Ref, action: CopyAction) -> None:
    desired = action.winner
    if desired is None or desired.origin is None:
        snapshot.remove(ref)
        return
    body = (desired.content or Content.build(desired.origin, {}, {}, {})).body
    status = (
        {"status": {"hard": body.get("spec", {}).get("hard", {})}} if ref.resource == ResourceQuota.resource else {}
    )
    metadata = {**body["metadata"], "name": ref.name, "namespace": ref.namespace}
    kind = "ConfigMap" if ref.resource == "configmaps" else ""
    snapshot.put(ref, {**body, **status, "kind": kind, "metadata": metadata}, brief=desired.content is None)


def _apply_namespace_plans(snapshot: MemorySnapshot) -> bool:
    names = {each.metadata.name for kind in (Namespace, SubNamespace) for each in snapshot.every(kind)}
    # Label changes can be applied together. Creations and moves count toward limits, so they are replanned.
    plans = {name: planned for name in sorted(names) if (planned := plan_namespace(snapshot, name)).writes}
    reshaped = {root for planned in plans.values() if not planned.create for root in planned.trees}
    growing: dict[frozenset[str], list[str]] = {}
    for name, early in plans.items():
        if early.create and reshaped.isdisjoint(early.trees):
            growing.setdefault(early.trees, []).append(name)
        else:
            _carry_out(snapshot, name, plan_namespace(snapshot, name) if early.trees else early)
    for new in growing.values():
        _create(snapshot, new)
    return bool(plans)


def _create(snapshot: MemorySnapshot, names: Sequence[str]) -> None:
    """As if one by one, but at once where all fit: each change of a tree has it counted again."""
    plans = {name: planned for name in names if (planned := plan_namespace(snapshot, name)).create}
    new = list(plans)
    if len(new) > 1 and not all(_fits(snapshot, name, plans[name], len(new) - 1) for name in new):
        _create(snapshot, new[: len(new) // 2])
        _create(snapshot, new[len(new) // 2 :])
        return
    for name, planned in plans.items():
        _carry_out(snapshot, name, planned)


def _fits(snapshot: MemorySnapshot, name: str, planned: NamespacePlan, beside: int) -> bool:
    parent = living(snapshot, planned.create["labels"][PARENT]) if planned.create else None
    return parent is not None and may_place_below(snapshot, name, parent, beside=beside).allowed


def _carry_out(snapshot: MemorySnapshot, name: str, planned: NamespacePlan) -> None:
    ref = Ref(Namespace.resource, "", name)
    if change := planned.create or planned.patch:
        snapshot.put(ref, _patched(snapshot.raw(ref) or namespace_body(snapshot, name), change))
    for patch in planned.suspend:
        binding = _patched(snapshot.raw(patch.ref) or {}, patch.body["metadata"])
        snapshot.put(patch.ref, {key: value for key, value in binding.items() if key != "subjects"})
    for to_delete in planned.delete:
        delete(snapshot, Ref(Namespace.resource, "", to_delete.name))


def _patched(namespace: Json, change: Json) -> Json:
    metadata = dict(namespace["metadata"])
    for part in ("labels", "annotations"):
        merged = metadata.get(part, {}) | change.get(part, {})
        metadata[part] = {key: value for key, value in merged.items() if value is not None}
    return {**namespace, "metadata": metadata}


def delete(snapshot: MemorySnapshot, ref: Ref) -> None:
    snapshot.remove(ref)
    if ref.resource == Namespace.resource:
        for resource in snapshot.resources():
            for meta in snapshot.metas(resource, ref.name):
                snapshot.remove(Ref(resource, ref.name, meta.name))
