"""What this version would change in a cluster that runs an earlier one."""

from collections.abc import Iterator

from msgspec.structs import replace

from hedgerow.analysis.audit.findings import Finding, Rule, Severity
from hedgerow.analysis.edges import source_of
from hedgerow.analysis.projects import entries_of
from hedgerow.analysis.simulate import actions_in, planners_of
from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import PROPAGATE_PREFIX
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.escalation import recipients
from hedgerow.authz.exports import may_create_bundle_target
from hedgerow.authz.installs import policies_for
from hedgerow.authz.namespaces import selects
from hedgerow.authz.policies import all_policies
from hedgerow.features.argocd.argocd_types import IN_CLUSTER, AppProject
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.references.plan import violations
from hedgerow.kube.objects import Namespace, Ref, Resource, meta_of
from hedgerow.kube.rbac import RBAC
from hedgerow.model.copies import Operation
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import living
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import Item
from hedgerow.model.memory import MemorySnapshot

_TO_KEEP = {"tree": f'To keep it, annotate its source {PROPAGATE_PREFIX}all: "true", or correct its annotations.'}
_SEE = "See docs/upgrading.md."


def upgrade_findings(snapshot: MemorySnapshot) -> list[Finding]:
    if not snapshot.runs_format_1:
        return []
    settings = snapshot.settings
    finders = (
        (True, _copies),
        (settings.tree.enabled, _moved),
        (settings.trust.enabled, _excluded_targets),
        (settings.install.enabled, _installs),
        (settings.argocd.enabled, _listings),
        (settings.references.enabled, _newly_covered),
    )
    return [each for enabled, finder in finders if enabled for each in finder(snapshot)]


def _finding(severity: Severity, ref: Ref, about: str, message: str, fix: str) -> Finding:
    return Finding(Rule.CHANGED_BY_UPGRADE, severity, ref, (), about, message, f"{fix} {_SEE}")


def _copies(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """At rest the installed version wants exactly the copies that exist, so each planned write is a difference."""
    planners = planners_of(snapshot)
    for namespace in (each for each in snapshot.every(Namespace) if not each.metadata.deletion_timestamp):
        for ref, _, present, action in actions_in(snapshot, planners, namespace):
            wanted = action.winner.origin if action.winner else None
            if action.operation is Operation.DELETE and present and present.origin:
                message = f"This copy of {source_of(ref, present.origin)} will be deleted."
                fix = _TO_KEEP.get(present.origin.feature, "To keep it, name its namespace outright in both consents.")
                yield _finding("high", ref, "deleted", message, fix)
            elif action.operation is Operation.CREATE and wanted and wanted.feature == "tree":
                message = f"{source_of(ref, wanted)} will be inherited here, if it is not about to be already."
                fix = f"To leave the namespace out, name it in the source's {PROPAGATE_PREFIX}treeSelect, after a !."
                yield _finding("medium", ref, "created", message, fix)


def _moved(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for subns in (each for each in snapshot.every(SubNamespace) if each.was_moved):
        message = "Its namespace was moved away, and it will no longer count as consent to take it back."
        yield _finding("low", subns.ref, "moved", message, "Delete it, and create it anew if you want the namespace.")


def _excluded_targets(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for ref, body in snapshot.everything("configmaps", "secrets"):
        origin = Origin.of(meta_of(body))
        is_record = ref.namespace == snapshot.settings.trust.namespace and ref.name.startswith("hedgerow-bundle-")
        if (
            origin
            and origin.feature == "trust"
            and not is_record
            and may_create_bundle_target(snapshot, ref.namespace).denied
        ):
            message = (
                "This bundle is in an excluded namespace. It stays current, but will not be made again if deleted."
            )
            yield _finding("medium", ref, "excluded", message, f"Add {ref.namespace} to the chart's trust.alsoWriteIn.")


def _newly_covered(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """Format 1's presets had no parts."""
    for policy in (each for each in all_policies(snapshot) if each.part):
        refuses = policy.action(snapshot.settings) == "Deny"
        outcome = "be refused by" if refuses else "break"
        for ref, body in snapshot.everything(*policy.spec.resources):
            fields = field_matches(policy.spec, ref, body)
            for field, problem, fix in violations(snapshot, policy, ref, fields):
                message = f"{field.path} {problem}, so the next change to this object will {outcome} {policy}."
                yield _finding("high" if refuses else "low", ref, field.path, message, fix)
            for field in (each for each in fields if each.type is FieldType.ACCOUNT and refuses):
                message = f"Whoever changes this object will need all that the account {field.target.name} holds."
                yield _finding("low", ref, field.path, message, "Or let them impersonate that account.")


def _installs(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for install in snapshot.every(ScopedInstall):
        here = living(snapshot, install.metadata.namespace)
        for name, policy in policies_for(snapshot, install.metadata.namespace):
            if here and selects(snapshot, replace(policy.namespaces, except_=()), here).denied:
                message = f"InstallPolicy {name} covers an ancestor of {here.name}, and will apply to this install."
                fix = f"Make the install obey it, or add {here.name} to the policy's spec.namespaces.except."
                yield _finding("high", install.ref, name, message, fix)
        if isinstance(inventory := Inventory.of(install.metadata), Inventory) and (
            lines := _uncounted(snapshot, inventory)
        ):
            message = f"It hands out access that was not counted so far, so its next revision may wait: {lines[0]}."
            yield _finding("low", install.ref, "recipients", message, "Approve that revision once.")


def _uncounted(snapshot: MemorySnapshot, inventory: Inventory) -> list[str]:
    """Bindings were counted already."""
    refs = (ref for ref in inventory.hashes if not ref.resource.endswith(RBAC))
    items = [Item(ref, Resource("", "", "", True), body) for ref in refs if (body := snapshot.raw(ref))]
    return [each for each in recipients(items) if each not in inventory.recipients]


def _listings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for project in snapshot.all(ArgoProject, snapshot.settings.argocd.namespace):
        spec, ref = project.spec, project.ref._replace(resource=AppProject.resource)
        managed = {
            "sourceNamespaces": [spec.source_namespaces] if spec.source_namespaces else None,
            "destinations": None if spec.destinations is None else [each.namespaces for each in spec.destinations],
        }
        static = {*spec.extra_source_namespaces, *(each.namespace for each in spec.extra_destinations)}
        for entry in entries_of(ref, snapshot.raw(ref) or {}):
            here, sets = living(snapshot, entry.pattern), managed[str(entry.at[1])]
            if (
                here
                and sets
                and entry.cluster == IN_CLUSTER
                and here.name not in static
                and all(selects(snapshot, each, here).denied for each in sets)
            ):
                message = f"{here.name} will be taken off spec.{entry.at[1]}."
                yield _finding(
                    "high", ref, f"{entry.at[1]} {here.name}", message, "To keep it, name it in the ArgoProject."
                )
