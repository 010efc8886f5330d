"""Grants that reach further than their authors meant: by glob, by label, or to a name that is free."""

from collections.abc import Callable, Iterator

from hedgerow.analysis import reflector
from hedgerow.analysis.audit.findings import Finding, Rule, Severity
from hedgerow.api.argocd import ArgoProject
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.generate import KINDS
from hedgerow.api.install import InstallPolicy
from hedgerow.api.kind import AUTHOR_AUTHORIZED
from hedgerow.api.labels import REFLECTOR_PREFIX
from hedgerow.api.paths import At
from hedgerow.api.selectors import NamespaceSet, Selector
from hedgerow.api.sharing import ClusterImport, Export
from hedgerow.authz.access import how_to_renew
from hedgerow.authz.namespaces import is_protected
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import ClusterRoleBinding, RoleBinding
from hedgerow.model.memory import MemorySnapshot

Exists = Callable[[str], bool | None]  # None: no file that was read creates it, but not all were read

_SHARE = "Name the receivers, or share it with an Export and Imports; `hedgerow convert` writes them."


def grant_findings(snapshot: MemorySnapshot, exists: Exists) -> Iterator[Finding]:
    for ref, at, chosen in _namespace_sets(snapshot):
        if chosen.selector:
            severity: Severity = "medium" if chosen.allow_unprotected_labels else "high"
            yield from _labels(snapshot, ref, (*at, "selector"), chosen.selector, severity)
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
    for ref, _ in snapshot.everything(*reflector.RESOURCES):
        yield from _reflected(snapshot, exists, ref)


def _lost_authors(snapshot: MemorySnapshot) -> Iterator[Finding]:
    """As the operator reports it, because only the cluster's own authorizers know."""
    for consent in (each for kind in KINDS for each in snapshot.every(kind) if each.author_lost_access):
        message = next(each.message for each in consent.status.conditions if each.type == AUTHOR_AUTHORIZED)
        cause = message.removesuffix(how_to_renew(consent)).strip()
        yield Finding(Rule.AUTHOR_LOST_ACCESS, "medium", consent.ref, (), "", cause, how_to_renew(consent))


def _namespace_sets(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, At, NamespaceSet]]:
    yield from ((each.ref, ("spec", "to"), each.spec.to) for each in snapshot.every(Export))
    yield from ((each.ref, ("spec", "namespaces"), each.spec.namespaces) for each in snapshot.every(ClusterImport))
    yield from ((each.ref, ("spec", "namespaces"), each.spec.namespaces) for each in snapshot.every(InstallPolicy))
    for project in snapshot.every(ArgoProject):
        if project.spec.source_namespaces:
            yield project.ref, ("spec", "sourceNamespaces"), project.spec.source_namespaces
        for index, each in enumerate(project.spec.destinations or ()):
            yield project.ref, ("spec", "destinations", index, "namespaces"), each.namespaces


def _labels(snapshot: MemorySnapshot, ref: Ref, at: At, selector: Selector, severity: Severity) -> Iterator[Finding]:
    fix = "Have it added to the chart's protectedLabels, or list names."
    fix += "" if snapshot.settings_are_known else " If it is protected, pass the chart's values with --values."
    for key in sorted(key for key in selector.keys if not is_protected(key, snapshot.settings)):
        message = f"It chooses namespaces by {key}, which whoever may label a namespace can set."
        yield Finding(Rule.UNPROTECTED_LABEL, severity, ref, at, key, message, fix)


def missing(exists: Exists, ref: Ref, at: At, name: str) -> Iterator[Finding]:
    if (is_there := exists(name)) is None:
        message = f"Nothing that was read creates the namespace {name}. If it is missing, its creator gets this grant."
        fix = "Check that it exists. If not, remove the name or create the namespace."
        yield Finding(Rule.MISSING_NAMESPACE, "low", ref, at, name, message, fix)
    elif not is_there:
        message = f"There is no namespace {name}, so whoever creates it gets this grant."
        fix = "Remove the name, or create the namespace."
        yield Finding(Rule.MISSING_NAMESPACE, "medium", ref, at, name, message, fix)


def _reflected(snapshot: MemorySnapshot, exists: Exists, ref: Ref) -> Iterator[Finding]:
    meta, switch = snapshot.meta(ref), ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed")
    listed: At = (*switch[:2], f"{switch[2]}-namespaces")
    try:
        audience = reflector.allowed(meta) if meta else None
    except ValueError as error:
        unclear = f"Who may reflect it is unclear: {error}."
        yield Finding(Rule.REFLECTOR_OPEN, "medium", ref, listed, "unclear", unclear, _SHARE)
        return
    if audience is None:
        return
    if audience.is_everyone:
        severity: Severity = "high" if ref.resource == "secrets" else "medium"
        exposed = "Any namespace may reflect it, and so read it."
        yield Finding(Rule.REFLECTOR_OPEN, severity, ref, switch, "all", exposed, _SHARE)
        return
    for pattern in audience.patterns:
        if pattern in audience.names:
            yield from missing(exists, ref, listed, pattern)
        else:
            message = f"Any namespace named to fit {pattern} may reflect it."
            yield Finding(Rule.REFLECTOR_OPEN, "medium", ref, listed, pattern, message, _SHARE)
    if audience.selector:
        yield from _labels(snapshot, ref, (*switch[:2], f"{switch[2]}-namespaces-selector"), audience.selector, "high")
