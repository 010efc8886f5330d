"""Grants that reach further than their authors meant: by glob, by label, or to a name that is free."""

from collections.abc import Callable, Iterator

from hedgerow.analysis import reflector
from hedgerow.analysis.audit.findings import Finding, Rule, Severity
from hedgerow.analysis.projects import Entry, entries_of, overlap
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
from hedgerow.features.argocd.argocd_types import IN_CLUSTER, AppProject
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import ClusterRoleBinding, RoleBinding
from hedgerow.model.memory import MemorySnapshot

Exists = Callable[[str], bool]

_BY_SUBTREE = "List exact names, or let an ArgoProject follow a subtree; `hedgerow convert` writes one."
_SHARE = "Name the receivers, or share it with an Export and Imports; `hedgerow convert` writes them."


def grant_findings(snapshot: MemorySnapshot, exists: Exists) -> Iterator[Finding]:
    for ref, at, chosen in _namespace_sets(snapshot):
        if chosen.selector:
            severity: Severity = "medium" if chosen.allow_unprotected_labels else "high"
            yield from _labels(snapshot, ref, (*at, "selector"), chosen.selector, severity)
        for field, names in (("names", chosen.names), ("subtreeOf", chosen.subtree_of)):
            for index, name in enumerate(names if ref.resource != InstallPolicy.resource else ()):
                yield from _missing(exists, ref, (*at, field, index), name)
    for binding in (*snapshot.every(RoleBinding), *snapshot.every(ClusterRoleBinding)):
        for index, subject in enumerate(binding.subjects or ()):
            if subject.kind == "ServiceAccount" and subject.namespace:
                yield from _missing(exists, binding.ref, ("subjects", index, "namespace"), subject.namespace)
    for grant in snapshot.every(ReferenceGrant):
        for index, source in enumerate(grant.spec.from_):
            yield from _missing(exists, grant.ref, ("spec", "from", index, "namespace"), source.namespace)
    yield from _projects(snapshot, exists)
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


def _missing(exists: Exists, ref: Ref, at: At, name: str) -> Iterator[Finding]:
    if not exists(name):
        message = f"There is no namespace {name}, so whoever creates it gets this grant."
        fix = "Remove the name, or create the namespace."
        yield Finding(Rule.MISSING_NAMESPACE, "medium", ref, at, name, message, fix)


def _projects(snapshot: MemorySnapshot, exists: Exists) -> Iterator[Finding]:
    entries = [each for ref, body in snapshot.everything(AppProject.resource) for each in entries_of(ref, body)]
    # A pattern that admits everything is reported once, not as overlapping every other.
    rivals = [each for each in entries if (each.is_exact or each.is_plain_glob) and not each.is_everything]
    for entry in entries:
        project, at, pattern = entry[:3]
        if entry.is_exact:
            yield from _missing(exists, project, at, pattern) if entry.cluster == IN_CLUSTER else ()
            continue
        broad = entry.is_everything or pattern.startswith("!")
        reach = "every other namespace" if broad else "any namespace named to fit"
        message = f"{pattern} admits {'every namespace' if entry.is_everything else reach}."
        about = f"{entry.cluster} {pattern}"
        yield Finding(Rule.SQUATTABLE_GLOB, "high" if broad else "medium", project, at, about, message, _BY_SUBTREE)
        is_narrow_glob = entry.is_plain_glob and not broad
        if is_narrow_glob and (rival := next((each for each in rivals if _collide(entry, each)), None)):
            message = f"{pattern} also matches {rival.pattern} of {rival.project}."
            yield Finding(Rule.OVERLAPPING_GLOBS, "high", project, at, about, message, _BY_SUBTREE)


def _collide(one: Entry, other: Entry) -> bool:
    if one.pattern[0] != other.pattern[0] and one.pattern[0] not in "*?" and other.pattern[0] not in "*?":
        return False
    same_cluster = one.cluster == other.cluster or "*" in (one.cluster, other.cluster)
    return one.project != other.project and same_cluster and overlap(one.pattern, other.pattern)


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
            yield from _missing(exists, ref, listed, pattern)
        else:
            message = f"Any namespace named to fit {pattern} may reflect it."
            yield Finding(Rule.REFLECTOR_OPEN, "medium", ref, listed, pattern, message, _SHARE)
    if audience.selector:
        yield from _labels(snapshot, ref, (*switch[:2], f"{switch[2]}-namespaces-selector"), audience.selector, "high")
