"""The plan of one revision, and the cluster state that it depends on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from hedgerow.api.install import MOST_PLAN_LINES, Approval, Grant, Plan, ScopedInstall, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INSTALL
from hedgerow.authz.access import not_suspended
from hedgerow.authz.escalation import Existing, Requirement, analyse, least, recipients
from hedgerow.authz.installs import ApprovalRecord, Policies, policies_for
from hedgerow.authz.rbac import BoundRule, Permission, account_rules, account_user, described, grouped, on, uncovered
from hedgerow.features.install.health import crd_upgrade_problem
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.conditions import clipped, counted
from hedgerow.model.decision import Decision
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import Item
from hedgerow.model.problem import Outcome, Problem
from hedgerow.model.snapshot import Cluster

OPERATOR = "hedgerow"  # its ServiceAccount


class InstallState(NamedTuple):
    """The install is reconciled again when any of this changes."""

    uid: str
    generation: int
    spec: ScopedInstallSpec
    leaving: bool
    namespace_is_leaving: bool
    unusable: str  # why Hedgerow cannot act as the account
    bound_rules: tuple[BoundRule, ...]
    policies: Policies
    approvals: list[ApprovalRecord]
    source_versions: list[str]
    inventory_is_readable: bool
    in_force: Decision


def install_state(cluster: Cluster, ref: Ref, operator_namespace: str) -> InstallState | None:
    install = cluster.get(ScopedInstall, ref.namespace, ref.name)
    return state_of(cluster, install, operator_namespace) if install else None


def state_of(cluster: Cluster, install: ScopedInstall, operator_namespace: str) -> InstallState:
    ref = install.ref
    meta, spec, here = install.metadata, install.spec, cluster.get(Namespace, "", ref.namespace)
    account, unusable = Ref("serviceaccounts", ref.namespace, spec.service_account_name), ""
    if cluster.meta(account) is None:
        unusable = f"{account} does not exist."
    elif uncovered(on(account, "impersonate"), cluster.derive(account_rules, operator_namespace, OPERATOR)):
        unusable = f"No Role lets {account_user(operator_namespace, OPERATOR)} impersonate {account}."
    approvals = cluster.all(Approval, ref.namespace)
    sources = (cluster.meta(Ref("configmaps", ref.namespace, each.name)) for each in spec.source.config_maps)
    return InstallState(
        meta.uid,
        meta.generation,
        spec,
        leaving=meta.deletion_timestamp is not None,
        namespace_is_leaving=here is None or here.metadata.deletion_timestamp is not None,
        unusable=unusable,
        bound_rules=cluster.derive(account_rules, account.namespace, account.name),
        policies=policies_for(cluster, ref.namespace),
        approvals=sorted(
            ApprovalRecord.of(cluster, install, each) for each in approvals if each.spec.install == ref.name
        ),
        source_versions=[each.resource_version if each else "" for each in sources],
        in_force=not_suspended(cluster.settings, install),
        inventory_is_readable=not isinstance(Inventory.of(meta), Outcome),
    )


class InstallPlan(NamedTuple):
    """The part of a plan that does not depend on the installed objects."""

    digest: str
    needs: list[Requirement]
    needed: list[Grant]
    granted: list[Permission]
    recipients: list[str]

    @property
    def kinds_of_need(self) -> set[Permission]:
        """The needs without object names: another object of an already installed kind is no escalation."""
        managed = {each._replace(name="") for each in self.needs[0].least}
        return managed | {each for need in self.needs[1:] for each in need.least}

    def digest_removing(self, removed: Sequence[Ref]) -> str:
        """The digest covers removals too, so that an old approval cannot authorise new deletions."""
        if not removed:
            return self.digest
        return f"sha256:{hashlib.sha256(msgspec.json.encode((self.digest, sorted(removed)))).hexdigest()}"

    def missing(self, bound_rules: Sequence[BoundRule]) -> list[Grant]:
        return grouped(each for need in self.needs for each in need.lacking(bound_rules))


def draft(items: Sequence[Item], account: str, reads: Sequence[Permission], existing: Existing) -> InstallPlan:
    needs, granted = analyse(items, existing)
    needs.append(Requirement(reads))
    content = msgspec.json.encode((account, [item.body for item in items]), order="sorted")
    needed = _least(tuple(Requirement(tuple(each.least), tuple(each.instead)) for each in needs))
    return InstallPlan(f"sha256:{hashlib.sha256(content).hexdigest()}", needs, needed, granted, recipients(items))


# The search is quadratic, runs on the event loop, and would give the same answer at every pass.
_least = lru_cache(maxsize=64)(least)


def plan_of(
    drafted: InstallPlan,
    digest: str,
    added: Sequence[Ref],
    changed: Sequence[Ref],
    removed: Sequence[Ref],
    missing: Sequence[Grant],
) -> Plan:
    def lines(refs: Iterable[Ref]) -> tuple[str, ...]:
        return tuple(map(str, refs))[:MOST_PLAN_LINES]

    def rules(grants: Sequence[Grant]) -> tuple[Grant, ...]:
        return tuple(grants[:MOST_PLAN_LINES])

    granted = grouped(drafted.granted)
    needed = [*drafted.needed, *grouped(each for ref in removed for each in on(ref, "get", "delete"))]
    return Plan(
        digest=digest,
        summary=f"{len(added)} to add, {len(changed)} to change, {len(removed)} to remove; "
        f"{counted(len(needed), 'rule')} needed, {len(granted)} granted",
        added=lines(added),
        changed=lines(changed),
        removed=lines(removed),
        needed=rules(needed),
        missing=rules(missing),
        granted=rules(granted),
        recipients=tuple(map(clipped, drafted.recipients[:MOST_PLAN_LINES])),
    )


def lacking(install: ScopedInstall, missing: Sequence[Grant]) -> Problem:
    meta = install.metadata
    return Problem(
        Reason.MISSING_PERMISSIONS,
        f"Nothing is written. `hedgerow plan {meta.name} -n {meta.namespace} --rbac` prints the RBAC that "
        f"{install.spec.service_account_name} needs. It may not: {'; '.join(map(described, missing))}.",
    )


def is_owned(live: Json, install: Ref) -> bool:
    return bool(live["metadata"].get("annotations", {}).get(INSTALL) == install.path)


def check_live(items: Sequence[Item], live: Mapping[Ref, Json | None], install: Ref) -> None:
    present = [(item, found) for item in items if (found := live[item.ref])]
    if taken := [str(item.ref) for item, found in present if not is_owned(found, install)]:
        message = (
            f"Nothing is written, as these exist and are not this install's: {', '.join(taken)}. "
            "Delete them, or rename yours."
        )
        raise Problem(Reason.CONFLICT, message)
    for item, found in present:
        if why := crd_upgrade_problem(item, found):
            raise Problem(Reason.UNSAFE_UPGRADE, f"Nothing is written: {why}")
