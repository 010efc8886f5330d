"""Whether a plan may be applied: policies, denials and approvals."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple
from urllib.parse import unquote

from hedgerow.api.install import Approval, InstallPolicy, InstallPolicySpec, Mode, ScopedInstall, Source
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR, MAY_APPROVE, RENEWED, VERB_ONLY
from hedgerow.api.settings import Settings
from hedgerow.authz.access import acts_once
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.deputies import home_of, listed_deputy
from hedgerow.authz.namespaces import restricts
from hedgerow.authz.rbac import Permission, described, grouped, held_by, uncovered
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.desired import fingerprint
from hedgerow.model.inventory import Inventory
from hedgerow.model.snapshot import Cluster

Policies = Sequence[tuple[str, InstallPolicySpec]]
_PEOPLE = 2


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
    answers_for_account: bool = True
    renewal: str = ""
    created: str = ""

    @classmethod
    def of(cls, cluster: Cluster, install: ScopedInstall, approval: Approval) -> "ApprovalRecord":
        meta, spec = approval.metadata, approval.spec
        author, stamp = meta.annotations.get(AUTHOR, ""), meta.annotations.get(MAY_APPROVE)
        return cls(
            meta.name,
            spec.plan_digest,
            spec.decision == "Approve",
            author,
            holds_verb=stamp in ("true", VERB_ONLY),
            counts=may_approve(cluster, install, author) & acts_once(cluster, approval),
            answers_for_account=stamp != VERB_ONLY,
            renewal=meta.annotations.get(RENEWED, ""),
            created=meta.creation_timestamp or "",
        )

    @property
    def key(self) -> str:
        """A restore keeps it, and a renewal changes it."""
        return fingerprint((self.name, self.renewal))

    def is_spent(self, install: Meta, inventory: Inventory) -> bool:
        """It counts for the next plan that is accepted, and no later one. A denial is never spent."""
        if not self.approves:
            return False
        if self.created and self.created < (install.creation_timestamp or ""):
            return True
        if inventory.spent is None and inventory.history:  # no plan was accepted since format 2
            return not self.renewal and self.created <= inventory.history[-1].started_at
        return self.key in (inventory.spent or ())


def is_spent(cluster: Cluster, install: ScopedInstall, approval: Approval) -> bool:
    inventory = cluster.derive(_inventory_of, install.ref)
    return ApprovalRecord.of(cluster, install, approval).is_spent(install.metadata, inventory)


def _inventory_of(cluster: Cluster, install: Ref) -> Inventory:
    """Only what tells which Approvals are spent."""
    inventory = Inventory.of(cluster.meta(install) or Meta())
    return (
        Inventory(spent=inventory.spent, history=inventory.history[-1:])
        if isinstance(inventory, Inventory)
        else Inventory()
    )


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
    plain = ".." not in re.split("[/?#]", unquote(address))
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


def wants_two_people(policies: Policies) -> str:
    """The name of an InstallPolicy that does; empty if there is none."""
    return next((name for name, policy in policies if policy.separate_approver), "")


def is_demanded(cluster: Cluster, install: ScopedInstall) -> bool:
    """Whether an InstallPolicy demands an approval of its present plan."""
    modes = {policy.approval for _, policy in policies_for(cluster, install.metadata.namespace)}
    return "Manual" in modes or bool(install.status.plan and install.status.plan.needs_approve_verb)


def may_approve(cluster: Cluster, install: ScopedInstall, approver: str) -> Decision:
    """One person can act as any number of ServiceAccounts, and feed a deputy."""
    strict = wants_two_people(policies_for(cluster, install.metadata.namespace))
    if strict and (home_of(approver) or listed_deputy(cluster.settings, approver)):
        return deny(f"{approver} is no person, and InstallPolicy {strict} wants two people to approve.")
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
    by_itself = change.loss or swapped or change.waits_under(spec.approval)
    if change.accepted or not (by_policy or by_itself):
        return allow(install.version)
    signed = [approval for approval in approvals if approval.digest == change.digest and approval.counts.allowed]
    lacking = _lacking(install, policies, signed, by_policy, by_itself)
    if lacking:
        fix = f"Run `hedgerow approve {meta.name} -n {meta.namespace}`."
        return deny(f"The plan waits for {lacking}.", fix, Reason.AWAITING_APPROVAL)
    return reduce(and_, (approval.counts for approval in signed), allow(install.version))


def _lacking(
    install: ScopedInstall, policies: Policies, signed: Sequence[ApprovalRecord], by_policy: str, by_itself: str
) -> str:
    """Which Approval is missing, and why it is needed; empty if none is."""
    strict, author = wants_two_people(policies), install.metadata.annotations.get(AUTHOR)
    holders = {approval.author for approval in signed if approval.holds_verb}
    if by_policy and not (holders - {author} if strict else holders):
        who = "someone who holds the verb approve" + (", and did not write the install" if strict else "")
        return f"an Approval by {who}, as {by_policy}"
    if by_itself and not any(approval.answers_for_account for approval in signed):
        who = f" by someone who may use the account {install.spec.service_account_name}" if signed else ""
        return f"an Approval{who}, as {by_itself}"
    if strict and len({approval.author for approval in signed}) < _PEOPLE:
        return f"an Approval by someone other than {signed[0].author}, as InstallPolicy {strict} wants two people"
    return ""
