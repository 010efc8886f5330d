"""The status of a ReferencePolicy, from the outcomes of the feature's reconcilers."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from hedgerow.api.kind import MOST_LISTED, Reason
from hedgerow.api.references import ANNOTATED, ReferencePolicy, ReferencePolicySpec, ReferencePolicyStatus, Violator
from hedgerow.api.uses import INGRESSES, SERVICES
from hedgerow.authz.policies import Policy, policy_of, resources_of
from hedgerow.features.references.schemas import no_such_paths
from hedgerow.kube.objects import CRDS, Ref
from hedgerow.model.conditions import ReadyCondition, clipped, counted
from hedgerow.model.kinds import is_among
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

AGGREGATION_LABEL = "hedgerow.dev/aggregate-to-references"
SCANNED_BUILT_INS = (INGRESSES, SERVICES)  # the others hold values that the operator has no need to read


class Published(NamedTuple):
    covered: Mapping[str, list[Policy]]
    problem: Outcome | None


class Scanned(NamedTuple):
    """The outcome for one resource."""

    policies: list[Policy]
    readable: bool
    violators: Mapping[str, Mapping[Ref, str]] = {}  # by policy


class SchemaCheck(NamedTuple):
    """The outcome for one policy."""

    spec: ReferencePolicySpec
    lacking: list[str]


def policy_status(view: Snapshot, stored: ReferencePolicy) -> ReferencePolicyStatus | None:
    policy, resources = policy_of(view.settings, stored.metadata.name, stored.spec), resources_of(view, stored.spec)
    published = view.result(Published, "")
    checked = view.result(SchemaCheck, stored.ref)
    defined = [each for each in resources if each in SCANNED_BUILT_INS or view.meta(Ref(CRDS, "", each))]
    scans = {each: view.result(Scanned, each) for each in defined}
    current = {resource: scan for resource, scan in scans.items() if scan and policy in scan.policies}
    if published is None or checked is None or checked.spec != stored.spec or len(current) < len(scans):
        return None
    if not all(policy in published.covered.get(each, ()) for each in resources):
        return None
    found = {ref: text for scan in current.values() for ref, text in scan.violators.get(policy.name, {}).items()}
    unread = [resource for resource, scan in current.items() if not scan.readable]
    undefined = [name for name in sorted(stored.spec.resources) if not any(is_among(one, [name]) for one in defined)]
    condition = _condition(view, policy, len(found), unread, undefined)
    if checked.lacking:
        message = f"The rest is in force, but {no_such_paths(checked.lacking, defined)}"
        condition = ReadyCondition(Reason.PATH_NOT_FOUND, message, stalled=True)
    if published.problem:
        condition = ReadyCondition(*published.problem)
    return ReferencePolicyStatus(
        conditions=condition.conditions(),
        violation_count=len(found),
        violations=tuple(
            Violator(resource=ref.resource, namespace=ref.namespace, name=ref.name, message=clipped(found[ref]))
            for ref in heapq.nsmallest(MOST_LISTED, found)
        ),
        unread=tuple(unread[:MOST_LISTED]),
    )


def _condition(view: Snapshot, policy: Policy, count: int, unread: list[str], undefined: list[str]) -> ReadyCondition:
    """Ready means that the policy is enforced. No tenant's object can make it False."""
    message = f"In force, with action {policy.action(view.settings)}; {counted(count, 'violating object')}."
    if unread:
        message += f" {how_to_read(unread)}"
    if absent := [resource for resource in undefined if resource not in ANNOTATED]:
        message += f" There is no CRD for {', '.join(absent)} yet."
    if unscanned := [resource for resource in undefined if resource in ANNOTATED]:
        message += f" Only `hedgerow audit` checks stored {', '.join(unscanned)}."
    return ReadyCondition(Reason.ENFORCED, message, ready=True)


def how_to_read(resources: list[str]) -> str:
    return (
        f"Stored {', '.join(resources[:5])} are not checked, as Hedgerow may not read them: "
        f'allow list and watch in a ClusterRole labelled {AGGREGATION_LABEL}: "true".'
    )


def newly_unread(old: ReferencePolicyStatus, new: ReferencePolicyStatus) -> list[tuple[str, str]]:
    added = set(new.unread) - set(old.unread)
    return [(Reason.MISSING_PERMISSIONS.value, how_to_read(list(new.unread)))] if added else []
