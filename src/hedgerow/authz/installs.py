"""Whether a plan may be applied: policies, denials and approvals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from hedgerow.api.install import Approval, InstallPolicy, InstallPolicySpec, Mode, ScopedInstall, Source
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR, MAY_APPROVE
from hedgerow.api.settings import Settings
from hedgerow.authz.access import acts_once
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.deputies import home_of
from hedgerow.authz.namespaces import is_within, restricts
from hedgerow.authz.rbac import Permission, described, grouped, held_by, uncovered
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.inventory import Inventory
from hedgerow.model.snapshot import Cluster

Policies = Sequence[tuple[str, InstallPolicySpec]]


def policies_for(cluster: Cluster, namespace: str) -> Policies:
    here = cluster.get(Namespace, "", namespace)
    return sorted(
        (install_policy.metadata.name, install_policy.spec)
        for install_policy in cluster.all(InstallPolicy)
        if here and restricts(cluster, install_policy.spec.namespaces, here.metadata)
    )


def _is_under(address: str, prefix: str) -> bool:
    ends = ("/",) if "://" in prefix or "/" not in prefix else ("/", ":", "@")  # an image's tag, but never a port
    return address == prefix or address.startswith(tuple(prefix + end for end in ends))


def escalation(
    inventory: Inventory, needed: Iterable[Permission], granted: Iterable[Permission], recipients: Iterable[str]
) -> str:
    """What a revision needs or grants beyond the last; empty if nothing."""
    for verb, now, before in (("needs", needed, inventory.needed), ("grants", granted, inventory.granted)):
        if more := grouped(uncovered(now, list(map(held_by, before)))):
            return f"it {verb} more than the last: {'; '.join(map(described, more[:5]))}"
    newcomers = sorted(set(recipients) - set(inventory.recipients))
    return f"it grants to others than the last: {'; '.join(newcomers[:5])}" if newcomers else ""


class ApprovalRecord(NamedTuple):
    name: str
    digest: str
    approves: bool
    author: str
    holds_verb: bool
    counts: Decision

    @classmethod
    def of(cls, cluster: Cluster, install: ScopedInstall, approval: Approval) -> "ApprovalRecord":
        spec, stamps = approval.spec, approval.metadata.annotations
        author, holds_verb = stamps.get(AUTHOR, ""), stamps.get(MAY_APPROVE) == "true"
        counts = may_approve(cluster, install, author) & acts_once(approval)
        return cls(approval.metadata.name, spec.plan_digest, spec.decision == "Approve", author, holds_verb, counts)


class PlanChange(NamedTuple):
    """How a plan differs from the last accepted one."""

    digest: str
    content: str  # the digest that it would have if it removed nothing
    accepted: bool  # this same plan was accepted before
    moved: bool  # the source has changed since an author checked it
    escalation: str  # empty unless the source or valuesFrom has changed
    values_moved: bool = False
    loss: str = ""  # why it waits in every mode

    def waits_under(self, mode: Mode) -> str:
        return "approval is Manual" if mode == "Manual" else self.escalation if mode == "OnEscalation" else ""

    def policy_demand(self, policies: Policies) -> str:
        """Why an InstallPolicy demands an approval; empty if none does."""
        whys = (f"{why} (InstallPolicy {name})" for name, each in policies if (why := self.waits_under(each.approval)))
        return next(whys, "")


def may_use_source(policies: Policies, source: Source) -> Decision:
    return may_use_address(policies, source.address)


def may_use_address(policies: Policies, address: str) -> Decision:
    address = address or "configMaps"
    plain = ".." not in unquote(address).split("/")
    for name, policy in policies:
        allowed = policy.allowed_sources
        if allowed is not None and not (plain and any(_is_under(address, each.rstrip("/")) for each in allowed)):
            message = f"InstallPolicy {name} allows as sources only: {', '.join(allowed) or 'none'}."
            return deny(message, reason=Reason.POLICY_VIOLATION)
    return ALLOW


def may_use_resources(policies: Policies, refs: Iterable[Ref]) -> Decision:
    used = {ref.resource for ref in refs}
    for name, policy in policies:
        if policy.allowed_resources is not None and (others := sorted(used - set(policy.allowed_resources))):
            message = f"InstallPolicy {name} does not allow {', '.join(others)}."
            return deny(message, "Leave them out, or have it changed.", Reason.POLICY_VIOLATION)
    return ALLOW


def is_in_reach(settings: Settings, install: Ref, refs: Iterable[Ref]) -> Decision:
    if settings.confined and (outside := [str(ref) for ref in refs if ref.namespace != install.namespace]):
        message = f"A confined operator installs only into {install.namespace}."
        return deny(message, f"Leave out: {', '.join(outside)}.", Reason.UNSUPPORTED)
    return ALLOW


def may_approve(cluster: Cluster, install: ScopedInstall, approver: str) -> Decision:
    """The author of an install can act as the ServiceAccounts of its namespace, so none of those is someone else."""
    meta = install.metadata
    strict = [name for name, policy in policies_for(cluster, meta.namespace) if policy.separate_approver]
    home = home_of(approver)
    if strict and approver == meta.annotations.get(AUTHOR, ""):
        return deny(f"{approver} wrote this install, and InstallPolicy {strict[0]} wants someone else to approve it.")
    if strict and home and not is_within(cluster, home, meta.namespace).denied:
        return deny(
            f"{approver} is at the author's disposal, and InstallPolicy {strict[0]} wants someone else to approve it."
        )
    return ALLOW


def may_install(
    install: ScopedInstall, policies: Policies, approvals: Sequence[ApprovalRecord], change: PlanChange
) -> Decision:
    meta, spec = install.metadata, install.spec
    for approval in approvals:
        if approval.digest in (change.digest, change.content) and not approval.approves:
            fix = f"Change the source, or delete the Approval {approval.name}."
            return deny(f"{approval.author} denied this plan.", fix, Reason.DENIED)
    by_policy = change.policy_demand(policies)
    swapped = "the ConfigMaps changed under the same spec" if change.moved and spec.source.config_maps else ""
    if change.values_moved and spec.approval != "Automatic":  # whoever edits the values is not checked as an author
        swapped = swapped or "valuesFrom changed under the same spec"
    if change.accepted or not (why := by_policy or change.loss or swapped or change.waits_under(spec.approval)):
        return allow(install.version)
    for each in approvals:
        if each.digest == change.digest and each.counts.allowed and (each.holds_verb or not by_policy):
            return allow(install.version) & each.counts
    who = " by someone who holds the verb approve" if by_policy else ""
    fix = f"Run `hedgerow approve {meta.name} -n {meta.namespace}`."
    return deny(f"The plan waits for an Approval{who}, as {why}.", fix, Reason.AWAITING_APPROVAL)
