"""Everything that crosses a namespace boundary in a `MemorySnapshot`, and on whose consent."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from hedgerow.analysis.simulate import actions_in, planners_of
from hedgerow.api.argocd import ArgoProject
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.kind import Reason
from hedgerow.api.labels import GROUP, PROXY
from hedgerow.api.sharing import Export
from hedgerow.api.trust import GLOBAL_ORIGIN, GlobalBundle, NamespacedBundle
from hedgerow.authz.bundles import bundle_reaches
from hedgerow.authz.exports import Route, export_reaches
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.references import may_refer
from hedgerow.authz.referents import EVERY_NAME
from hedgerow.features.argocd.matching import Listing, matches
from hedgerow.features.references.explain import granted_openings
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.references.plan import violations
from hedgerow.features.registry import enabled_features, watches_of
from hedgerow.kube.objects import Json, Namespace, ObjectVersion, Ref
from hedgerow.model.copies import Operation, desired_outcome
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import ancestry, subnamespace_of
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PLACED, Outcome


class EdgeType(StrEnum):
    COPY = "copy"
    PROXY = "stand-in"
    INHERITED = "inherited"
    BUNDLE = "bundle"
    CHILD = "child"
    MAY_REFER = "may-refer"
    REFERENCE = "reference"
    ARGOCD = "argocd"


_TYPE_BY_FEATURE = {
    "sharing": EdgeType.COPY,
    PROXY: EdgeType.PROXY,
    "tree": EdgeType.INHERITED,
    "trust": EdgeType.BUNDLE,
}
_NOT_DESIRED = Outcome(Reason.NOT_EXPORTED, "No consent covers this copy any more. The operator deletes it.")


class Edge(NamedTuple):
    type: EdgeType
    source: Ref
    target: Ref  # with no name: the namespace as a whole
    consents: tuple[Ref, ...] = ()
    outcome: Outcome = PLACED
    detail: str = ""
    active: bool = True  # whether anything crosses now
    digest: bytes = b""  # of a copy's content. It must not be shown.

    def as_json(self) -> Json:
        return {
            "way": self.type.value,
            "source": self.source._asdict(),
            "target": self.target._asdict(),
            "consents": [each._asdict() for each in self.consents],
            "detail": self.detail,
        }


def inputs_of(snapshot: MemorySnapshot) -> list[Ref]:
    """The resources that the enabled planners watch, except those that cannot affect an edge."""
    features = [each for each in enabled_features(snapshot.settings) if each.planners or each.foreign_validators]
    idle = ("validating", "clusterrole")
    watched = [each for each in watches_of(features) if not each.startswith(idle)]
    return [Ref(each) for each in (*watched, ArgoProject.resource)]


def edges(snapshot: MemorySnapshot) -> list[Edge]:
    finders = (_children, _copies, _included_bundles, _references, _projects)
    return sorted({edge for finder in finders for edge in finder(snapshot)})


def _children(snapshot: MemorySnapshot) -> Iterator[Edge]:
    for namespace in snapshot.every(Namespace) if snapshot.settings.tree.enabled else ():
        name, line = namespace.metadata.name, ancestry(snapshot, namespace.metadata)
        if line.names:
            subns = subnamespace_of(name, line)
            consents = (subns,) if snapshot.raw(subns) else ()
            yield Edge(EdgeType.CHILD, Ref(Namespace.resource, "", line.names[0]), namespace.ref, consents)


def _copies(snapshot: MemorySnapshot) -> Iterator[Edge]:
    planners = planners_of(snapshot)
    for namespace in snapshot.every(Namespace):
        for ref, objects, present, action in actions_in(snapshot, planners, namespace):
            if action.operation is Operation.DELETE and present and present.origin:
                yield from _copy(ref, present.origin, (), _NOT_DESIRED)
            for desired in objects:
                if desired.origin:
                    outcome, active = desired_outcome(desired, present, action)
                    digest = desired.content.digest if desired.content else b""
                    found = _copy(ref, desired.origin, desired.consents, outcome)
                    yield from (each._replace(active=active, digest=digest) for each in found)


def source_of(target: Ref, origin: Origin) -> Ref:
    namespace, _, name = origin.source.partition("/")
    if origin.feature != "trust":
        return Ref(target.resource, namespace, name)
    if namespace == GLOBAL_ORIGIN:
        return Ref(GlobalBundle.resource, "", name)
    return Ref(NamespacedBundle.resource, namespace, name)


def _copy(target: Ref, origin: Origin, consents: tuple[Ref, ...], outcome: Outcome) -> Iterator[Edge]:
    source = source_of(target, origin)
    is_record = origin.feature == "trust" and not consents and outcome != _NOT_DESIRED
    if source.namespace != target.namespace and not is_record:
        yield Edge(_TYPE_BY_FEATURE[origin.feature], source, target, consents, outcome)


def _included_bundles(snapshot: MemorySnapshot) -> Iterator[Edge]:
    for bundle in snapshot.every(NamespacedBundle) if snapshot.settings.trust.enabled else ():
        here = snapshot.get(Namespace, "", bundle.metadata.namespace)
        for reference in (each.bundle_ref for each in bundle.spec.sources if each.bundle_ref):
            included = snapshot.get(GlobalBundle, "", reference.name) if reference.group == GROUP else None
            if here and included and bundle_reaches(included.spec.target, here.metadata).allowed:
                yield Edge(EdgeType.BUNDLE, included.ref, bundle.ref, (bundle.ref, included.ref), detail="bundleRef")


def _references(snapshot: MemorySnapshot) -> Iterator[Edge]:
    if not snapshot.settings.references.enabled:
        return
    namespaces = snapshot.every(Namespace)
    for export in snapshot.every(Export):
        spec, owner = export.spec, export.metadata.namespace
        if spec.mode == "Reference":
            source = Ref(spec.resource, owner, spec.name or "*")
            details = ["by selector"] * bool(spec.selector) + [f"from {each}" for each in spec.referrers]
            for here in (each.metadata for each in namespaces if each.metadata.name != owner):
                if export_reaches(snapshot, export.ref, here, Route.REFERENCE).allowed:
                    target = Ref(Namespace.resource, "", here.name)
                    yield Edge(EdgeType.MAY_REFER, source, target, (export.ref,), detail=", ".join(details))
    for grant in snapshot.every(ReferenceGrant) if snapshot.settings.references.reference_grants else ():
        for referrers, source in granted_openings(snapshot, grant):
            if source.name == EVERY_NAME or not may_refer(snapshot, source, referrers).denied:
                target = Ref(Namespace.resource, "", referrers.namespace)
                yield Edge(EdgeType.MAY_REFER, source, target, (grant.ref,), detail=f"from {referrers.resource}")
    for resource, policies in coverage(snapshot).items():
        for ref, body in snapshot.everything(resource):
            yield from (each for policy in policies for each in references_of(snapshot, policy, ref, body))


def references_of(snapshot: MemorySnapshot, policy: Policy, ref: Ref, body: Json) -> Iterator[Edge]:
    for field in field_matches(policy.spec, ref, body):
        source, consents = Ref(Namespace.resource, "", field.target.namespace), tuple[ObjectVersion, ...]()
        if field.type is FieldType.REFERENCE:
            source, consents = field.target, may_refer(snapshot, field.target, ref, writes=field.writes).depends_on[:1]
        elif field.type is not FieldType.NAMESPACE:
            continue
        fault = next(violations(snapshot, policy, ref, [field]), None)
        outcome = Outcome(Reason.FORBIDDEN, str(fault)) if fault else PLACED
        yield Edge(
            EdgeType.REFERENCE, source, ref, tuple(each.ref for each in consents), outcome, field.path, not fault
        )


def _projects(snapshot: MemorySnapshot) -> Iterator[Edge]:
    listing = Listing((), lambda view, name: True, finalizes=False, hosts_applications=False)
    for project in (
        snapshot.all(ArgoProject, snapshot.settings.argocd.namespace) if snapshot.settings.argocd.enabled else ()
    ):
        sets = [("destination", each.namespaces) for each in project.spec.destinations or ()]
        for role, chosen in (*sets, *([("source", source)] if (source := project.spec.source_namespaces) else ())):
            for match in matches(snapshot, chosen, role, listing):
                outcome = Outcome(Reason.WAITING, f"Withheld: {match.withheld}.") if match.withheld else PLACED
                target = Ref(Namespace.resource, "", match.namespace)
                yield Edge(EdgeType.ARGOCD, project.ref, target, (project.ref,), outcome, role, not match.withheld)


def namespace_of(ref: Ref) -> str:
    return ref.name if ref.resource == Namespace.resource else ref.namespace
