"""Whether a plan may be applied: policies, denials and approvals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from hedgerow.api.install import Approval, InstallPolicy, InstallPolicySpec, Mode, ScopedInstallSpec, Source
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR, MAY_APPROVE
from hedgerow.authz.namespaces import Membership, membership
from hedgerow.authz.rbac import Permission, described, grouped, held_by, uncovered
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.inventory import Inventory
from hedgerow.model.problem import Problem
from hedgerow.model.snapshot import Cluster

Policies = Sequence[tuple[str, InstallPolicySpec]]


class ApprovalRecord(NamedTuple):
    name: str
    digest: str
    approves: bool
    author: str
    holds_verb: bool

    @classmethod
    def of(cls, approval: Approval) -> "ApprovalRecord":
        spec, stamps = approval.spec, approval.metadata.annotations
        author, holds_verb = stamps.get(AUTHOR, ""), stamps.get(MAY_APPROVE) == "true"
        return cls(approval.metadata.name, spec.plan_digest, spec.decision == "Approve", author, holds_verb)


def policies_for(cluster: Cluster, namespace: str) -> Policies:
    here = cluster.get(Namespace, "", namespace)
    return sorted(
        (each.metadata.name, each.spec)
        for each in cluster.all(InstallPolicy)
        if here and membership(cluster, each.spec.namespaces, here.metadata) is not Membership.OUT
    )


def check_source(policies: Policies, source: Source) -> None:
    address = source.address or "configMaps"
    plain = ".." not in unquote(address).split("/")
    for name, policy in policies:
        allowed = policy.allowed_sources
        if allowed is not None and not (plain and any(_is_under(address, each.rstrip("/")) for each in allowed)):
            raise Problem(
                Reason.POLICY_VIOLATION, f"InstallPolicy {name} allows as sources only: {', '.join(allowed) or 'none'}."
            )


def _is_under(address: str, prefix: str) -> bool:
    ends = ("/",) if "://" in prefix or "/" not in prefix else ("/", ":", "@")  # an image's tag, but never a port
    return address == prefix or address.startswith(tuple(prefix + end for end in ends))


def check_resources(policies: Policies, refs: Iterable[Ref]) -> None:
    used = {ref.resource for ref in refs}
    for name, policy in policies:
        if policy.allowed_resources is not None and (others := sorted(used - set(policy.allowed_resources))):
            message = f"InstallPolicy {name} does not allow {', '.join(others)}. Leave them out, or have it changed."
            raise Problem(Reason.POLICY_VIOLATION, message)


def check_confinement(install: Ref, refs: Iterable[Ref]) -> None:
    if outside := [str(ref) for ref in refs if ref.namespace != install.namespace]:
        message = f"A confined operator installs only into {install.namespace}. Leave out: {', '.join(outside)}."
        raise Problem(Reason.UNSUPPORTED, message)


def escalation(
    inventory: Inventory, needed: Iterable[Permission], granted: Iterable[Permission], recipients: Iterable[str]
) -> str:
    """What a revision needs or grants beyond the last; empty if nothing."""
    for verb, now, before in (("needs", needed, inventory.needed), ("grants", granted, inventory.granted)):
        if more := grouped(uncovered(now, list(map(held_by, before)))):
            return f"it {verb} more than the last: {'; '.join(map(described, more[:5]))}"
    newcomers = sorted(set(recipients) - set(inventory.recipients))
    return f"it grants to others than the last: {'; '.join(newcomers[:5])}" if newcomers else ""


class Wait(NamedTuple):
    problem: Problem | None = None
    by_policy: bool = False


def judge(
    install: Ref,
    spec: ScopedInstallSpec,
    author: str,
    policies: Policies,
    approvals: Sequence[ApprovalRecord],
    change: "PlanChange",
) -> Wait:
    about = [each for each in approvals if each.digest == change.digest]
    if denial := next((each for each in approvals if each.digest in change[:2] and not each.approves), None):
        message = f"{denial.author} denied this plan. Change the source, or delete the Approval {denial.name}."
        return Wait(Problem(Reason.DENIED, message))
    if change.accepted:
        return Wait()

    def demands(mode: Mode) -> str:
        return "approval is Manual" if mode == "Manual" else change.escalation if mode == "OnEscalation" else ""

    by_policy = next(
        (f"{why} (InstallPolicy {name})" for name, policy in policies if (why := demands(policy.approval))), ""
    )
    swapped = "the ConfigMaps changed under the same spec" if change.moved and spec.source.config_maps else ""
    why, separate = (
        by_policy or swapped or demands(spec.approval),
        any(policy.separate_approver for _, policy in policies),
    )
    if not why or any(
        (each.holds_verb or not by_policy) and not (separate and each.author == author) for each in about
    ):
        return Wait()
    who = " by someone who holds the verb approve" if by_policy else ""
    message = (
        f"The plan waits for an Approval{who}, as {why}. Run `hedgerow approve {install.name} -n {install.namespace}`."
    )
    return Wait(Problem(Reason.AWAITING_APPROVAL, message), bool(by_policy))


class PlanChange(NamedTuple):
    digest: str
    content: str  # the digest if it removed nothing
    accepted: bool  # this very plan was let through before
    moved: bool  # no author checked this revision
    escalation: str  # empty unless it moved
