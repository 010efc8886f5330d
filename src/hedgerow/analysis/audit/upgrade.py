"""What this version would change in a cluster that runs an earlier one."""

from collections.abc import Iterator

from hedgerow import __version__
from hedgerow.analysis.audit.findings import AuditRule, Finding, Severity
from hedgerow.analysis.crossings import source_of
from hedgerow.analysis.simulate import actions_in, planners_of
from hedgerow.api.generate import KINDS
from hedgerow.api.install import InstallPolicy, ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.labels import AUTHOR, PARENT, PROPAGATE_PREFIX, TEAM
from hedgerow.api.paths import steps_of, value_at
from hedgerow.api.quota import TreeQuota
from hedgerow.api.settings import Deputy
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.access import how_to_renew
from hedgerow.authz.acts import effects_of
from hedgerow.authz.authors import is_used_up
from hedgerow.authz.deputies import almighty_accounts, beyond_deputy, home_of, listed_deputy
from hedgerow.authz.effects import accounts_in, needs_in
from hedgerow.authz.inheritance import reach_of
from hedgerow.authz.outsiders import passes_outsiders_down
from hedgerow.authz.rbac import account_privileges
from hedgerow.features.tree.crossings import access_by
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.copies import Operation
from hedgerow.model.desired import is_copy
from hedgerow.model.hierarchy import children
from hedgerow.model.kinds import unserved
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.quantities import fault_in
from hedgerow.model.teams import is_team
from hedgerow.model.versions import version_numbers

_TRUST = "If only admins feed that account, list it in trustedAccounts; if it restores backups, in restorers."


def is_behind(snapshot: MemorySnapshot) -> bool:
    return () < version_numbers(snapshot.installed_version) < version_numbers(__version__)


def upgrade_findings(snapshot: MemorySnapshot) -> list[Finding]:
    finders = (
        (_authors, _deputies, _copies, _budgets, _names, _teams, _bindings, _operator) if is_behind(snapshot) else ()
    )
    return [each for finder in finders for each in finder(snapshot)]


def _finding(severity: Severity, ref: Ref, about: str, message: str, fix: str) -> Finding:
    return Finding(AuditRule.CHANGED_BY_UPGRADE, severity, ref, (), about, message, f"{fix} See CHANGELOG.md.")


def _consents(snapshot: MemorySnapshot) -> Iterator[Kind]:
    found = (each for kind in KINDS if kind.is_consent for each in snapshot.every(kind))
    return (each for each in found if not is_used_up(snapshot, each))


def _authors(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for consent in _consents(snapshot) if snapshot.settings.authors.on_lost_access == "Report" else ():
        if consent.author_lost_access:
            message = "Its author has lost access, so it will be frozen: what is in place stays, and nothing new flows."
            yield _finding("high", consent.ref, "frozen", message, how_to_renew(consent))


def _deputies(snapshot: MemorySnapshot) -> Iterator[Finding]:
    almighty = almighty_accounts(snapshot)
    for name, binding in almighty.items():
        message = f"{name} will hold only what admin holds where it writes, and so will write no TreeQuota."
        yield _finding("medium", binding, name, message, _TRUST)
    for consent in _consents(snapshot):
        author, home = consent.metadata.annotations.get(AUTHOR, ""), consent.metadata.namespace
        deputy = listed_deputy(snapshot.settings, author) or (Deputy(author) if author in almighty else None)
        if deputy is None or home in ("", home_of(author)) or consent.author_lost_access:
            continue
        effects = effects_of(snapshot, consent, consent)
        needs = needs_in(effects)
        for account in accounts_in(effects):
            needs += account_privileges(snapshot, home, account.name)
        if missing := beyond_deputy(snapshot, deputy, home, needs):
            message = f"Its author {author} is a deputy that may not {missing[0]}, so it will be frozen."
            yield _finding("high", consent.ref, "deputy", message, f"{_TRUST} Or add that resource to its may.")


def _copies(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """At rest the installed version wants exactly the copies that exist, so a planned deletion is a difference."""
    planners = planners_of(snapshot)
    for namespace in (
        namespace for namespace in snapshot.every(Namespace) if not namespace.metadata.deletion_timestamp
    ):
        for ref, _, present, action in actions_in(snapshot, planners, namespace):
            if action.operation is Operation.DELETE and present and present.origin:
                message = f"This copy of {source_of(ref, present.origin)} will be deleted."
                yield _finding("high", ref, "deleted", message, "Have its users take their own namespace's instead.")


def _budgets(snapshot: MemorySnapshot) -> Iterator[Finding]:
    limits = [(tree_quota.ref, tree_quota.spec.hard) for tree_quota in snapshot.every(TreeQuota)]
    for ref, hard in (
        *limits,
        *((sub_namespace.ref, sub_namespace.spec.quota) for sub_namespace in snapshot.every(SubNamespace)),
    ):
        if fault := fault_in(hard):
            yield _finding(
                "medium", ref, "uncounted", "It will stop being Ready, as it limits less than it says.", fault
            )


def _names(snapshot: MemorySnapshot) -> Iterator[Finding]:
    fix = "Write it as `kubectl api-resources -o name` does, or take it out."
    for install in snapshot.every(ScopedInstall):
        for name in unserved(install.spec.named_resources, snapshot.served):
            yield _finding("high", install.ref, name, f"It will stop, as the cluster has no resource {name}.", fix)
    for policy in snapshot.every(InstallPolicy):
        for name in unserved(policy.spec.retain, snapshot.served):
            yield _finding("medium", policy.ref, name, f"It retains {name}, which the cluster does not have.", fix)


def _teams(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for root in (
        namespace for namespace in snapshot.every(Namespace) if not {PARENT, TEAM} & namespace.metadata.labels.keys()
    ):
        if is_team(snapshot, root.metadata):
            name = root.metadata.name
            message = "This team has no label, so the isolation of new teams will admit its traffic."
            yield _finding("medium", root.ref, "team", message, f"Afterwards, label the namespace {TEAM}={name}.")


def _bindings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    is_inherited = snapshot.settings.tree.enabled and RoleBinding.resource in snapshot.settings.tree.inherit
    for binding in snapshot.every(RoleBinding) if is_inherited else ():
        meta = binding.metadata
        flows = not is_copy(meta) and children(snapshot, meta.namespace) and reach_of(binding.ref, meta)[0] is not None
        if flows and not passes_outsiders_down(meta, binding.role_ref.name):
            for crossing in access_by(snapshot, binding):
                message = f"It will give {crossing.detail} here, and no longer below, as that is outside this tree."
                fix = f"If it is to flow down, annotate it {PROPAGATE_PREFIX}all=true."
                yield _finding("high", binding.ref, crossing.detail, message, fix)


def _operator(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for ref, body in snapshot.everything("deployments.apps"):
        if value_at(body, steps_of('metadata.labels["app.kubernetes.io/name"]')) != "hedgerow":
            continue
        if "--metrics-auth-port" not in str(value_at(body, steps_of("spec.template.spec.containers[*].args"))):
            message = "Its metrics will need a token, and will move to the port metrics-auth."
            yield _finding("low", ref, "metrics", message, "Bind hedgerow-metrics-reader to whoever scrapes.")
        if snapshot.settings.install.enabled and not snapshot.settings.install.require_sandbox:
            message = "It will refuse every install where the kernel lacks Landlock or seccomp."
            yield _finding("low", ref, "sandbox", message, "Check that hedgerow_install_sandbox_enforced is 1.")
