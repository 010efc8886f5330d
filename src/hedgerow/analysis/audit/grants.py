"""Grants that reach further than their authors meant: by glob, by label, or to a name that is free."""

from collections.abc import Callable, Iterator

from hedgerow.analysis.audit.findings import AuditRule, Finding, Severity
from hedgerow.analysis.copiers.openings import unprotected_labels
from hedgerow.api.argocd import ArgoProject
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.generate import KINDS
from hedgerow.api.install import InstallPolicy
from hedgerow.api.kind import AUTHOR_AUTHORIZED
from hedgerow.api.paths import At
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import ClusterImport, Export
from hedgerow.authz.access import how_to_renew
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import ClusterRoleBinding, RoleBinding
from hedgerow.model.memory import MemorySnapshot

Exists = Callable[[str], bool | None]  # None: no file that was read creates it, but not all were read


def grant_findings(snapshot: MemorySnapshot, exists: Exists) -> Iterator[Finding]:
    for ref, at, chosen in _namespace_sets(snapshot):
        if chosen.selector:
            severity: Severity = "medium" if chosen.allow_unprotected_labels else "high"
            for key, refusal in unprotected_labels(snapshot, chosen.selector):
                yield Finding(
                    AuditRule.UNPROTECTED_LABEL, severity, ref, (*at, "selector"), key, refusal.message, refusal.fix
                )
        for field, names in (("names", chosen.names), ("subtreeOf", chosen.subtree_of)):
            for index, name in enumerate(names if ref.resource != InstallPolicy.resource else ()):
                yield from missing(exists, ref, (*at, field, index), name)
    for binding in (*snapshot.every(RoleBinding), *snapshot.every(ClusterRoleBinding)):
        for index, subject in enumerate(binding.subjects or ()):
            if subject.kind == "ServiceAccount" and subject.namespace:
                yield from missing(exists, binding.ref, ("subjects", index, "namespace"), subject.namespace)
    for grant in snapshot.every(ReferenceGrant):
        for index, source in enumerate(grant.spec.from_):
            yield from missing(exists, grant.ref, ("spec", "from", index, "namespace"), source.namespace)
    yield from _lost_authors(snapshot)


def _lost_authors(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """As the operator reports it, because only the cluster's own authorizers know."""
    for consent in (each for kind in KINDS for each in snapshot.every(kind) if each.author_lost_access):
        message = next(
            condition.message for condition in consent.status.conditions if condition.type == AUTHOR_AUTHORIZED
        )
        cause = message.removesuffix(how_to_renew(consent)).strip()
        yield Finding(AuditRule.AUTHOR_LOST_ACCESS, "medium", consent.ref, (), "", cause, how_to_renew(consent))


def _namespace_sets(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, At, NamespaceSet]]:
    yield from ((export.ref, ("spec", "to"), export.spec.to) for export in snapshot.every(Export))
    yield from ((offer.ref, ("spec", "to"), offer.spec.to) for offer in snapshot.every(ClusterExport))
    yield from (
        (cluster_import.ref, ("spec", "namespaces"), cluster_import.spec.namespaces)
        for cluster_import in snapshot.every(ClusterImport)
    )
    yield from (
        (install_policy.ref, ("spec", "namespaces"), install_policy.spec.namespaces)
        for install_policy in snapshot.every(InstallPolicy)
    )
    for project in snapshot.every(ArgoProject):
        if project.spec.source_namespaces:
            yield project.ref, ("spec", "sourceNamespaces"), project.spec.source_namespaces
        for index, each in enumerate(project.spec.destinations or ()):
            yield project.ref, ("spec", "destinations", index, "namespaces"), each.namespaces


def missing(exists: Exists, ref: Ref, at: At, name: str) -> Iterator[Finding]:
    if (is_there := exists(name)) is None:
        message = f"Nothing that was read creates the namespace {name}. If it is missing, its creator gets this grant."
        fix = "Check that it exists. If not, remove the name or create the namespace."
        yield Finding(AuditRule.MISSING_NAMESPACE, "low", ref, at, name, message, fix)
    elif not is_there:
        message = f"There is no namespace {name}, so whoever creates it gets this grant."
        fix = "Remove the name, or create the namespace."
        yield Finding(AuditRule.MISSING_NAMESPACE, "medium", ref, at, name, message, fix)
