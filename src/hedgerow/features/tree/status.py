"""The status of SubNamespaces and Handovers."""

from collections.abc import Iterator

from msgspec.structs import asdict

from hedgerow.api.kind import Reason, Status
from hedgerow.api.labels import HIERARCHY
from hedgerow.api.tree import UNDECODABLE_STATE, Handover, SubNamespace, SubNamespaceStatus
from hedgerow.authz.lifetimes import came_expired, expires_soon, expiry_of, has_expired
from hedgerow.authz.namespaces import not_excluded
from hedgerow.authz.tree import is_moved, may_place_below
from hedgerow.authz.uses import change_of_listing
from hedgerow.features.tree.namespaces import NamespacePlan, is_completed, living_children, plan_namespace, subject
from hedgerow.features.tree.preview import is_offered
from hedgerow.features.tree.quotas import budget_status
from hedgerow.kube.objects import Meta, Namespace, timestamp
from hedgerow.model.budgets import of_child
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status
from hedgerow.model.hierarchy import ancestry, hierarchy_state, living
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.uses import ListingProblem


class NamespaceProblem(Outcome):
    """Why the reconciler could not write a namespace."""


def subnamespace_status(view: Snapshot, subns: SubNamespace) -> Status | None:
    name, parent = subns.metadata.name, subns.metadata.namespace
    planned, namespace = view.derive(plan_namespace, name), view.get(Namespace, "", name)
    refused = view.result(NamespaceProblem, name)
    if planned.writes and not refused:
        return None
    here, expires_at = namespace.metadata if namespace else None, timestamp(at) if (at := expiry_of(subns)) else ""
    line = ancestry(view, here) if here else None
    if here is None or line is None or line.names[:1] != (parent,) or here.deletion_timestamp or is_moved(subns, here):
        condition = _unbound(view, subns, here, planned)
        wanted = here is None and planned.writes and condition.reason is Reason.PENDING
        conditions = (ReadyCondition(*refused) if wanted and refused else condition).conditions()
        return SubNamespaceStatus(conditions=conditions, expires_at=expires_at)
    copies = view.copies(subns.ref)
    if copies is None:
        return None
    state, children = hierarchy_state(here), len(living_children(view, name))
    if state is UNDECODABLE_STATE:
        message = f"The annotation {HIERARCHY} of {name} cannot be decoded. Have a restorer correct or remove it."
        condition = ReadyCondition(Reason.UNDECODABLE, message)
    elif not line.whole:
        missing = f"One of {', '.join(line.names)} is missing or excluded. Restore it."
        condition = ReadyCondition(Reason.WAITING, missing)
    elif refused:
        condition = ReadyCondition(*refused)
    elif has_expired(view, subns):
        why = "it has children and cascade is not set" if state.deletes else "its deletion policy is Keep"
        if state.deletes and came_expired(subns):
            why = "this was created after its expiresAt, as by a restore. Change expiresAt, or delete this"
        condition = ReadyCondition(Reason.EXPIRED, f"It has expired, but {name} stays: {why}.", stalled=True)
    else:
        condition = copies_condition(copies)
    is_first = condition.ready and subns.status.reason != Reason.PLACED and not view.settings.observe_only
    if is_first and change_of_listing(view, name):  # until then, its first Pod or Ingress may be refused
        if (unlisted := view.result(ListingProblem, name)) is None:
            return None
        condition = ReadyCondition(*unlisted)
    quota = None
    for scoped in of_child(subns.spec.quota, here) if view.settings.tree.quotas else ():
        quota, _, of_quota = budget_status(view, scoped)
        is_faulty = of_quota.reason in (Reason.LIMIT_EXCEEDED, Reason.UNSUPPORTED)
        condition = of_quota if condition.ready and is_faulty else condition
    return SubNamespaceStatus(
        **asdict(copies_status(condition, copies)),
        children=children,
        adopted=not state.created,
        deletion_policy="Delete" if state.deletes else "Keep",
        expires_at=expires_at,
        expires_soon=state.deletes and expires_soon(view, subns),
        quota=quota,
    )


def expiry_warnings(old: SubNamespaceStatus, new: SubNamespaceStatus) -> Iterator[tuple[str, str]]:
    if new.expires_soon and (old.expires_soon, old.expires_at) != (True, new.expires_at):
        yield "Expiring", f"The namespace is deleted at {new.expires_at}. To keep it, run `hedgerow ns renew`."


def _unbound(view: Snapshot, subns: SubNamespace, here: Meta | None, planned: NamespacePlan) -> ReadyCondition:
    name, parent = subns.metadata.name, subns.metadata.namespace
    blockers = dict(planned.blockers)
    if (excluded := not_excluded(view.settings, name, parent)).denied:
        return ReadyCondition(*excluded.outcome, stalled=True)
    for handover in view.find(Handover, subject, name):
        if handover.spec.to == parent and (why := blockers.get(handover.ref)) and why.reason is Reason.TOO_LARGE:
            return ReadyCondition(*why)
    if is_moved(subns, here):
        message = f"{name} was moved away. This counts for nothing now. To take the namespace back, create it anew."
        return ReadyCondition(Reason.MOVED, message, stalled=True)
    if has_expired(view, subns):
        expired = "It has expired. To have the namespace again, run `hedgerow ns renew`, or change expiresAt."
        return ReadyCondition(Reason.EXPIRED, expired, stalled=True)
    if here and here.deletion_timestamp:
        return ReadyCondition(Reason.TERMINATING, f"A namespace {name} is still being deleted.")
    if here and (there := living(view, parent)) and is_offered(view, here, there):
        message = f"{name} is offered to {parent}, but its Handover does not act. Its owner sees why in its status."
        return ReadyCondition(Reason.CONFLICT, message)
    if here:
        return ReadyCondition(
            Reason.CONFLICT,
            f"A namespace {name} exists and is not below {parent}. "
            f"Choose another name, or ask its owner for a Handover to {parent}.",
        )
    if subns.spec.adopt_only:
        return ReadyCondition(Reason.SOURCE_NOT_FOUND, f"There is no namespace {name} to adopt, and adoptOnly is set.")
    return ReadyCondition(*blockers.get(subns.ref, (Reason.PENDING, "The namespace is about to be created.")))


def handover_status(view: Snapshot, handover: Handover) -> Status | None:
    name = handover.spec.namespace
    if is_completed(view, handover):
        place = f"put under {handover.spec.to}" if handover.spec.to else "made a root"
        condition = ReadyCondition(Reason.SPENT, f"{name} was {place}. This is spent and can be deleted.", ready=True)
        return Status(conditions=condition.conditions())
    planned = view.derive(plan_namespace, name)
    why = view.result(NamespaceProblem, name) if planned.writes else dict(planned.blockers).get(handover.ref)
    if why is None and planned.writes:
        return None
    target = living(view, handover.spec.to) if handover.spec.to else None
    if (
        why
        and target
        and why.reason in (Reason.TOO_LARGE, Reason.FORBIDDEN)
        and (why.reason is Reason.TOO_LARGE or why == may_place_below(view, name, target).outcome)
    ):
        # The cause would name namespaces of the other tree.
        why = Outcome(why.reason, f"{target.name} cannot take it now. The SubNamespace there says why.")
    reason, message = why or (Reason.WAITING, f"{name} is missing, being deleted or being restored.")
    return Status(conditions=ReadyCondition(reason, message, stalled=reason is Reason.EXPIRED).conditions())
