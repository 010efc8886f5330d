"""The plan of one revision, and the cluster state that it depends on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import msgspec

from hedgerow.api.install import MOST_PLAN_LINES, Approval, Grant, Plan, ScopedInstall, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.uses import POD_SPECS
from hedgerow.authz.access import is_in_force
from hedgerow.authz.escalation import Existing, NeededRule, analyse, recipients
from hedgerow.authz.installs import ApprovalRecord, Policies, escalation, policies_for
from hedgerow.authz.least import least
from hedgerow.authz.rbac import (
    BoundRule,
    Permission,
    account_rules,
    account_user,
    described,
    grouped,
    held_by,
    on,
    uncovered,
)
from hedgerow.authz.retention import DATA, may_manage
from hedgerow.features.install.drift import crd_upgrade_problem
from hedgerow.features.install.health import REFUSED_IN_EVENTS
from hedgerow.kube.objects import Json, Namespace, Object, Ref
from hedgerow.kube.rbac import MODELS
from hedgerow.model.bundle import Bundle
from hedgerow.model.conditions import clipped, counted
from hedgerow.model.decision import Decision
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import BundleObject
from hedgerow.model.problem import Outcome, Problem, invalid
from hedgerow.model.snapshot import Cluster

OPERATOR = "hedgerow"  # its ServiceAccount
_LARGEST_LIST = 128 << 10  # bytes of each list of rules in status


class Surroundings(NamedTuple):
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


def read_surroundings(cluster: Cluster, ref: Ref, operator_namespace: str) -> Surroundings | None:
    install = cluster.get(ScopedInstall, ref.namespace, ref.name)
    return surroundings_of(cluster, install, operator_namespace) if install else None


def surroundings_of(cluster: Cluster, install: ScopedInstall, operator_namespace: str) -> Surroundings:
    ref = install.ref
    meta, spec, here = install.metadata, install.spec, cluster.get(Namespace, "", ref.namespace)
    account, unusable = Ref("serviceaccounts", ref.namespace, spec.service_account_name), ""
    if cluster.meta(account) is None:
        unusable = f"{account} does not exist."
    elif uncovered(on(account, "impersonate"), cluster.derive(account_rules, operator_namespace, OPERATOR)):
        unusable = f"No Role lets {account_user(operator_namespace, OPERATOR)} impersonate {account}."
    approvals = cluster.all(Approval, ref.namespace)
    named = (*spec.source.config_maps, *(value.config_map for value in spec.values_from if value.config_map))
    sources = (cluster.meta(Ref("configmaps", ref.namespace, each.name)) for each in named)
    return Surroundings(
        meta.uid,
        meta.generation,
        spec,
        leaving=meta.deletion_timestamp is not None,
        namespace_is_leaving=here is None or here.metadata.deletion_timestamp is not None,
        unusable=unusable,
        bound_rules=cluster.derive(account_rules, account.namespace, account.name),
        policies=policies_for(cluster, ref.namespace),
        approvals=sorted(
            ApprovalRecord.of(cluster, install, approval) for approval in approvals if approval.spec.install == ref.name
        ),
        source_versions=[source.resource_version if source else "" for source in sources],
        in_force=is_in_force(cluster, install),
        inventory_is_readable=not isinstance(Inventory.of(meta), Outcome),
    )


class InstallPlan(NamedTuple):
    """The part of a plan that does not depend on the installed objects."""

    digest: str
    hashes: dict[Ref, str]
    needed: list[Grant]
    missing: list[Grant]
    kinds_of_need: list[Grant]  # without object names: another object of an installed kind is no escalation
    granted: list[Grant]
    recipients: list[str]
    optional: list[Grant]
    hooks: list[str]
    must_be_stored: bool

    def digest_removing(self, removed: Sequence[Ref], with_data: Iterable[str] = ()) -> str:
        """The digest covers removals, and the UIDs of those with data, so that an old approval authorises no others."""
        parts = (self.digest, sorted(removed), *sorted(with_data))
        return f"sha256:{hashlib.sha256(msgspec.json.encode(parts)).hexdigest()}" if any(parts[1:]) else self.digest

    def escalation_over(self, inventory: Inventory) -> str:
        needed, granted = (
            [permission for grant in grants for permission in held_by(grant).permissions()]
            for grants in (self.kinds_of_need, self.granted)
        )
        return escalation(inventory, needed, granted, self.recipients)


class Storage(NamedTuple):
    """Where revisions are stored, and what asks for that."""

    secrets: Sequence[Ref] = ()
    bundle: Bundle = Bundle()
    rolls_back: bool = False


_NO_STORAGE = Storage()


def draft(
    items: Sequence[BundleObject],
    account: str,
    reads: Sequence[Permission],
    existing: Existing,
    storage: Storage = _NO_STORAGE,
) -> InstallPlan:
    """It takes seconds for the largest bundle, so the operator runs it in a worker thread."""
    (managing, *others), granted = analyse(items, existing)
    bundle, hooks = storage.bundle, [item for item in items if item.role == "hook"]
    needs = [
        managing,
        *others,
        NeededRule([*reads, *(one for read in bundle.reads for one in held_by(read).permissions())]),
    ]
    kinds = {each._replace(name="") for each in managing.least} | {each for need in needs[1:] for each in need.least}
    if taken := [item.ref for item in items if item.ref in storage.secrets]:
        raise invalid(f"The manifests hold {taken[0]}, which is for the install's history. Rename it.")
    runs_at_deletion = any(event.endswith("-delete") for hook in hooks for event in hook.events)
    must_be_stored = bool(bundle.generates or bundle.reads or runs_at_deletion or storage.rolls_back)
    storing = [each for ref in storage.secrets for each in on(ref, "get", "create", "patch")]
    needs += [NeededRule(storing)] * must_be_stored
    homes = sorted({item.ref.namespace for item in items if item.ref.resource in POD_SPECS})
    lists = [Ref("pods", home) for home in homes]
    lists += sorted({Ref("events", item.ref.namespace) for item in items if item.ref.resource in REFUSED_IN_EVENTS})
    useful, needed = [*storing, *(need for listed in lists for need in on(listed, "list"))], least(needs)
    return InstallPlan(
        _digest(account + bundle.salt, items),
        {item.ref: item.hash for item in items if item.role != "hook"},
        needed,
        _missing(needs, existing.account_rules),
        grouped(kinds),
        grouped(granted),
        recipients(items),
        grouped(uncovered(useful, list(map(held_by, needed)))),
        [clipped(f"{', '.join(hook.events)}: {hook.ref}") for hook in hooks],
        must_be_stored,
    )


def _digest(account: str, items: Sequence[BundleObject]) -> str:
    """Of the JSON `[account, [bodies]]`. One body is encoded at a time, as other threads wait meanwhile."""
    digest = hashlib.sha256(b"[%b,[" % msgspec.json.encode(account))
    for position, item in enumerate(items):
        digest.update(b"," * bool(position) + msgspec.json.encode(item.body, order="sorted"))
    digest.update(b"]]")
    return f"sha256:{digest.hexdigest()}"


def _missing(needs: Sequence[NeededRule], bound_rules: Sequence[BoundRule]) -> list[Grant]:
    lacked = set(uncovered({each for need in needs for each in (*need.least, *need.instead)}, bound_rules))
    unmet = (need for need in needs if not need.instead or lacked.intersection(need.instead))
    return grouped(each for need in unmet for each in need.least if each in lacked)


def _for_status(grants: Sequence[Grant]) -> tuple[Grant, ...]:
    """The first rules, for as long as each fits the schema and all fit a budget."""
    listed, room = [], _LARGEST_LIST
    for grant in grants[:MOST_PLAN_LINES]:
        try:
            room -= len(encoded := msgspec.json.encode(grant))
            msgspec.json.decode(encoded, type=Grant)
        except msgspec.ValidationError:
            break
        listed += [grant] if room >= 0 else []
    return tuple(listed)


class Changes(NamedTuple):
    added: Sequence[Ref] = ()
    changed: Sequence[Ref] = ()
    removed: Sequence[Ref] = ()
    recreated: Sequence[Ref] = ()  # among those that change
    retained: Sequence[Ref] = ()
    diff: Sequence[str] = ()
    transient: Sequence[Ref] = ()  # hooks that are deleted on the way
    destroys: Mapping[Ref, str] = {}  # among all those deletions, each with its UID


def plan_of(drafted: InstallPlan, digest: str, changes: Changes, missing: Sequence[Grant]) -> Plan:
    def lines(refs: Iterable[object]) -> tuple[str, ...]:
        return tuple(clipped(str(each)) for each in islice(refs, MOST_PLAN_LINES))

    needed = [*drafted.needed, *grouped(each for ref in changes.removed for each in on(ref, "get", "delete"))]
    destroys = [f"{ref}, {DATA[ref.resource]}" for ref in changes.destroys]
    return Plan(
        digest=digest,
        summary=f"{counted(len(destroys), 'deletion')} with data; "
        * bool(destroys)
        + f"{len(changes.added)} to add, {len(changes.changed)} to change, {len(changes.removed)} to remove; "
        f"{counted(len(needed), 'rule')} needed, {len(drafted.granted)} granted",
        destroys=lines(destroys),
        added=lines(changes.added),
        changed=lines(changes.changed),
        removed=lines(changes.removed),
        recreated=lines(changes.recreated),
        retained=lines(changes.retained),
        hooks=lines(drafted.hooks),
        diff=lines(changes.diff),
        needed=_for_status(needed),
        optional=_for_status(drafted.optional),
        missing=_for_status(missing),
        granted=_for_status(drafted.granted),
        recipients=lines(drafted.recipients),
    )


def lists_every_need(plan: Plan) -> bool:
    return f"; {counted(len(plan.needed), 'rule')} needed" in plan.summary


def lacking(install: ScopedInstall, missing: Sequence[Grant]) -> Problem:
    meta, rules = install.metadata, "; ".join(map(described, missing[:MOST_PLAN_LINES]))
    return Problem(
        Reason.MISSING_PERMISSIONS,
        f"Nothing is written. `hedgerow plan {meta.name} -n {meta.namespace} --rbac` prints the RBAC that "
        f"{install.spec.service_account_name} needs. It may not: {rules}.",
    )


def check_live(items: Sequence[BundleObject], live: Mapping[Ref, Json | None], install: ScopedInstall) -> None:
    present = [(item, found) for item in items if (found := live[item.ref])]
    if taken := [str(item.ref) for item, found in present if not may_manage(found, install)]:
        way_out = "They belong to another install, release or controller" if install.spec.adopt else "Set adopt"
        message = (
            f"Nothing is written, as these exist and are not this install's: {', '.join(taken)}. "
            f"{way_out}. Otherwise delete them, or rename yours."
        )
        raise Problem(Reason.CONFLICT, message)
    for item, found in present:
        if why := crd_upgrade_problem(item, found):
            raise Problem(Reason.UNSAFE_UPGRADE, f"Nothing is written: {why}")


WATCHES: dict[str, type[Object]] = {
    "serviceaccounts": Object,
    "configmaps": Object,
    **{model.resource: model for model in MODELS},
}
