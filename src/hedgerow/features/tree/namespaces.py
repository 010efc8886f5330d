"""What should become of one namespace name: created, moved, relabelled, deleted, or left alone."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from hedgerow.api.kind import Reason
from hedgerow.api.labels import DEPTH_SUFFIX, IDENTITY, PARENT, SUSPENDED_SUBJECTS
from hedgerow.api.tree import Handover, HierarchyState, SubNamespace, SubNamespaceSpec
from hedgerow.authz.arrivals import leaves_access_behind, may_end_arrival, may_suspend_bindings, own_bindings
from hedgerow.authz.lifetimes import may_delete_expired
from hedgerow.authz.tree import is_done, is_moved, may_create, may_reparent, may_start_tree, outdated_by
from hedgerow.authz.withdrawals import may_end_child
from hedgerow.kube.changes import Patch
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.adoption import is_still_in_hnc_tree
from hedgerow.model.decision import UNDECIDED, Decision, Grounds, Housekeeping
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import (
    ancestry,
    arrival_of,
    children,
    hierarchy_state,
    is_restored,
    living,
    outlived_itself,
)
from hedgerow.model.metadata import wanted_metadata
from hedgerow.model.placing import bound, metadata_below, unbound, uprooted
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot, usually

C = TypeVar("C", SubNamespace, Handover)

DELETION_POLICY = Ref("validatingadmissionpolicies.admissionregistration.k8s.io", "", "hedgerow-subnamespace-deletion")
SHAPE = (Namespace.resource, SubNamespace.resource, Handover.resource, DELETION_POLICY.resource)  # what plans read
RESTORE_PATIENCE = timedelta(minutes=10)
_MOST_REMEMBERED_PARENTS = 8


class NamespacePlan(NamedTuple):
    create: Json | None = None  # metadata
    patch: Json | None = None  # metadata
    over: Meta | None = None
    delete: tuple[Meta, ...] = ()  # deepest first
    suspend: tuple[Patch, ...] = ()  # the giver's RoleBindings
    because: Grounds = UNDECIDED
    trees: frozenset[str] = frozenset()  # roots whose size or shape it relies on
    blockers: tuple[tuple[Ref, Outcome], ...] = ()  # why a SubNamespace or Handover is blocked

    @property
    def writes(self) -> bool:
        return bool(self.create or self.patch or self.delete or self.suspend)


def own_name(subns: SubNamespace) -> str:
    return subns.metadata.name


def subject(handover: Handover) -> str:
    return handover.spec.namespace


@usually(NamespacePlan())
def plan_namespace(view: Snapshot, name: str, tombstone: SubNamespaceSpec | None = None) -> NamespacePlan:
    """`tombstone` is the last spec of its deleted SubNamespace, which may be newer than the stored state."""
    namespace = view.get(Namespace, "", name)
    if namespace is None:
        return _creation(view, name)
    here = namespace.metadata
    line = ancestry(view, here)
    if here.deletion_timestamp or not line.whole or name in view.settings.excluded_namespaces:
        return NamespacePlan()
    if is_being_restored(view, here, line.names):
        return NamespacePlan()
    ancestors, state = _metas(view, line.names), _carried_over(view, here)
    if arrival_step := _arrival(view, here, ancestors, state):
        return arrival_step

    blockers: list[tuple[Ref, Outcome]] = []
    for handover in _oldest_first(view.find(Handover, subject, name)):
        if not is_completed(view, handover):
            if (decision := may_reparent(view, handover, here)).allowed:
                return _move(view, here, ancestors, state, handover, decision)
            blockers.append((handover.ref, decision.outcome))
    if is_still_in_hnc_tree(here, view.settings):  # NetworkPolicies may rest on its labels
        return NamespacePlan(blockers=tuple(blockers))
    if tombstone:
        state = replace(state, deletion_policy=tombstone.deletion_policy, cascade=tombstone.cascade)
    return _upkeep(view, here, ancestors, state)._replace(blockers=tuple(blockers))


def is_being_restored(view: Snapshot, here: Meta, ancestors: Sequence[str]) -> bool:
    """Whether the namespace is restored but its SubNamespace is not yet. Nothing is changed meanwhile."""
    if not (is_restored(here) and hierarchy_state(here).subnamespace_uid and ancestors and here.creation_timestamp):
        return False
    deadline = datetime.fromisoformat(here.creation_timestamp) + RESTORE_PATIENCE
    return view.get(SubNamespace, ancestors[0], here.name) is None and not view.passed(deadline)


def is_completed(view: Snapshot, handover: Handover) -> bool:
    namespace = view.get(Namespace, "", handover.spec.namespace)
    return is_done(handover, namespace.metadata) if namespace else handover.status.reason == Reason.SPENT


def _creation(view: Snapshot, name: str) -> NamespacePlan:
    blockers = []
    for subns in _oldest_first(view.find(SubNamespace, own_name, name)):
        if (decision := may_create(view, subns)).allowed:
            ancestors = _line_from(view, subns.metadata.namespace)
            state = _bound(view, HierarchyState(created=True, ancestors=_pairs(ancestors)), subns)
            wanted = wanted_metadata(view.settings, Meta(name=name), ancestors, state, subns.spec)
            return NamespacePlan(create=wanted._asdict(), because=decision, trees=frozenset([ancestors[-1].name]))
        blockers.append((subns.ref, decision.outcome))
    return NamespacePlan(blockers=tuple(blockers))


def _move(
    view: Snapshot, here: Meta, above: list[Meta], state: HierarchyState, handover: Handover, because: Decision
) -> NamespacePlan:
    to, old_parent = handover.spec.to, above[0].name if above else None
    state = replace(state, completed={**state.completed, handover.ref.path: handover.metadata.uid})
    state = replace(state, outlived=())
    if to == old_parent:  # it counts as completed, or it could still act later
        return _upkeep(view, here, above, state)
    left = view.meta(Ref(SubNamespace.resource, old_parent, here.name)) if old_parent else None
    moved = ((left.uid, *state.moved) if left else state.moved)[:_MOST_REMEMBERED_PARENTS]
    state = replace(uprooted(state), moved=moved)
    subns, ancestors = view.get(SubNamespace, to, here.name) if to else None, _line_from(view, to) if to else []
    if subns:
        state = _bound(view, state, subns)
    if ancestors and leaves_access_behind(view, here, ancestors[0], subns):
        state = replace(state, arrival=fingerprint(handover.metadata.uid), arriving=True)
    planned = _relabelling(view, here, ancestors, state, subns.spec if subns else SubNamespaceSpec())
    return planned._replace(because=because, trees=frozenset([[here, *above][-1].name, [here, *ancestors][-1].name]))


def _arrival(view: Snapshot, here: Meta, ancestors: list[Meta], state: HierarchyState) -> NamespacePlan | None:
    """A namespace that changes tenants is marked, then its bindings lose their subjects, and then it is opened."""
    arrival = arrival_of(view, here)
    if arrival != state.arrival:
        return _relabelling(view, here, ancestors, replace(state, arrival=arrival, arriving=True), None)
    if not state.arriving:
        return None
    if bindings := own_bindings(view, here.name):
        return NamespacePlan(suspend=tuple(map(_suspension, bindings)), because=may_suspend_bindings(view, here))
    ends = may_end_arrival(view, here)
    if not ends.allowed:
        return None
    return _relabelling(view, here, ancestors, replace(state, arriving=False), None)._replace(because=ends)


def _suspension(binding: RoleBinding) -> Patch:
    subjects = [{key: value for key, value in asdict(subject).items() if value} for subject in binding.subjects or ()]
    annotations = {SUSPENDED_SUBJECTS: msgspec.json.encode(subjects).decode()}
    return Patch(binding.ref, {"metadata": {"annotations": annotations}, "subjects": None}, binding.metadata)


def _upkeep(view: Snapshot, here: Meta, ancestors: list[Meta], state: HierarchyState) -> NamespacePlan:
    parent = ancestors[0] if ancestors else None
    same_parent = parent is not None and parent.name == here.labels.get(PARENT)
    subns = view.get(SubNamespace, parent.name, here.name) if parent and same_parent else None
    if subns and is_moved(subns, here):
        subns = None
    if parent and not same_parent:  # it outlived the ancestor that limited it, so it gets no new children
        state = replace(state, max_namespaces=0)
    if subns is None or subns.metadata.deletion_timestamp:
        if parent and same_parent and state.subnamespace_uid and not is_restored(here):
            return _without_subnamespace(view, here, ancestors, state)
        return _relabelling(view, here, ancestors, unbound(state), None)
    state = _bound(view, state, subns)
    expired = may_delete_expired(view, subns)
    to_delete = _to_delete(view, here, state) if expired.allowed else ()
    if to_delete:
        return NamespacePlan(delete=to_delete, because=expired, trees=frozenset([ancestors[-1].name]))
    return _relabelling(view, here, ancestors, state, subns.spec)


def _without_subnamespace(view: Snapshot, here: Meta, ancestors: list[Meta], state: HierarchyState) -> NamespacePlan:
    """Its SubNamespace was deleted. That deletes the namespace unless it went with the parent or with the CRD."""
    parent = ancestors[0]
    gone = _to_delete(view, here, state) if state.crd_epoch == view.derive(_crd_epoch) else ()
    planned = NamespacePlan(delete=gone) if gone else _relabelling(view, here, ancestors, unbound(state), None)
    return planned._replace(because=may_end_child(parent, here.name), trees=frozenset([ancestors[-1].name]))


def _crd_epoch(view: Snapshot) -> str:
    policies = view.metas(DELETION_POLICY.resource, "")
    return "/".join([view.crd_uid(SubNamespace), *(policy.uid for policy in policies)])


def living_children(view: Snapshot, name: str) -> list[Meta]:
    return [child for child in children(view, name) if not child.deletion_timestamp]


def _to_delete(view: Snapshot, here: Meta, state: HierarchyState) -> tuple[Meta, ...]:
    """A cascade spares a namespace that is to be kept, and all below it."""
    below = living_children(view, here.name)
    if not state.deletes or (below and not state.cascade):
        return ()
    to_delete: list[Meta] = []
    for child in below:
        subns = view.get(SubNamespace, here.name, child.name)
        child_state = _bound(view, hierarchy_state(child), subns) if subns else hierarchy_state(child)
        to_delete += _to_delete(view, child, replace(child_state, cascade=True))
    return (*to_delete, here)


def _relabelling(
    view: Snapshot, here: Meta, ancestors: list[Meta], state: HierarchyState, spec: SubNamespaceSpec | None
) -> NamespacePlan:
    wanted = metadata_below(view, here, ancestors, state, spec)
    own_label = f"{here.name}{DEPTH_SUFFIX}"
    if not (ancestors or own_label in here.labels or may_start_tree(view, here).allowed or children(view, here.name)):
        del wanted.labels[own_label]
        wanted.annotations.pop(IDENTITY, None)
    patch = wanted.patch_over(here)
    return NamespacePlan(patch=patch, over=here, because=Housekeeping.TREE_LABELS) if patch else NamespacePlan()


def _carried_over(view: Snapshot, here: Meta) -> HierarchyState:
    """The stored state, with ancestors just deleted, and only the Handovers that still exist."""
    handovers = view.find(Handover, subject, here.name)
    too_old = (old for old in handovers if not is_done(old, here) and outdated_by(view, old, here))
    outdated = {fingerprint(old.ref.path): old.metadata.uid for old in too_old}
    state = replace(hierarchy_state(here), outlived=outlived_itself(view, here), outdated=outdated)
    if not state.completed:
        return state
    metas = {path: view.meta(Ref(Handover.resource, *path.split("/", 1))) for path in state.completed}
    kept = {path: meta.uid for path, meta in metas.items() if meta and meta.uid == state.completed[path]}
    completed = kept | {
        handover.ref.path: handover.metadata.uid for handover in handovers if is_completed(view, handover)
    }
    return replace(state, completed=completed)


def _line_from(view: Snapshot, name: str) -> list[Meta]:
    parent = living(view, name)
    return [parent, *_metas(view, ancestry(view, parent).names)] if parent else []


def _bound(view: Snapshot, state: HierarchyState, subns: SubNamespace) -> HierarchyState:
    return replace(bound(state, subns), crd_epoch=view.derive(_crd_epoch))


def _metas(view: Snapshot, names: Sequence[str]) -> list[Meta]:
    return [meta for name in names if (meta := living(view, name))]


def _pairs(ancestors: Sequence[Meta]) -> tuple[tuple[str, str], ...]:
    return tuple((ancestor.name, ancestor.uid) for ancestor in ancestors)


def _oldest_first(consents: Iterable[C]) -> list[C]:
    live = (consent for consent in consents if not consent.metadata.deletion_timestamp)
    return sorted(live, key=lambda each: (each.metadata.creation_timestamp or "", each.ref))
